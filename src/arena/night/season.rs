//! The Crypt, the Staff, and the turn of the seasons.

use crate::arena::content::{District, Headline};
use crate::arena::generate;
use crate::arena::rules::Play;
use crate::arena::rules::formulas::{STAFF_NIGHTS, crypt_opening_day};
use crate::arena::world::{Award, Champion, Condition, CreatureId, Pos, Standing, Status, Terrain, Wizard, World};

/// Each dawn the Staff wards its bearer for so many times their hit points. With less, nobody lasts five nights.
const STAFF_WARD: i32 = 2;

/// A night counts for the Staff only if its bearer is among the `callers` of the day before it.
pub fn advance(play: &mut Play, callers: &[CreatureId]) {
    let bearer = play.world.bearer();
    let calendar = &mut *play.world.calendar;
    calendar.staff_nights =
        bearer.map_or(0, |bearer| calendar.staff_nights.saturating_add(callers.contains(&bearer).into()));
    let nights_to_go = STAFF_NIGHTS.saturating_sub(calendar.staff_nights);
    if nights_to_go == 0 || calendar.day >= play.config.season_days {
        return end(play, bearer.filter(|_| nights_to_go == 0));
    }
    calendar.day += 1;
    if !calendar.crypt_open && calendar.day >= crypt_opening_day(play.config) {
        open_crypt(play);
    }
    super::siege::besiege(play, bearer);
    if let Some(bearer) = bearer {
        play.world.alter(bearer, |body| {
            body.gain(Status {
                condition: Condition::Warded,
                power: STAFF_WARD * body.max_hp(),
                nights: 1,
                source: None,
            })
        });
        play.file_story_about(bearer, Headline::StaffHeld, &nights_to_go.to_string());
    }
}

/// Crowns whoever has won by the Staff, or else the leader, and begins the next season.
pub fn end(play: &mut Play, staff_winner: Option<CreatureId>) {
    play.world.gazette.final_standings.clear();
    if let Some(winner) = staff_winner.or(play.world.leader()) {
        crown(play, winner, staff_winner.is_some());
    }
    begin(play);
}

fn open_crypt(play: &mut Play) {
    play.world.calendar.crypt_open = true;
    for pos in Pos::all() {
        if play.world.map.at(pos) == Terrain::Gate {
            play.world.map.set(pos, Terrain::Floor);
        }
    }
    play.file_story(Headline::CryptOpen, "", "");
}

fn crown(play: &mut Play, winner: CreatureId, by_staff: bool) {
    let (calendar, Some(wizard)) = (&play.world.calendar, play.world.wizards.get(&winner)) else { return };
    let (name, season) = (wizard.name.clone(), calendar.season);
    let champion = Champion {
        season,
        name: name.clone(),
        rival: wizard.is_rival(),
        by_staff,
        day: calendar.day,
        renown: wizard.renown,
    };
    play.world.fame.push(champion);
    play.honour(winner, Award::Champion);
    let how =
        if by_staff { "having held the Founder's Staff for five nights" } else { "standing first when time ran out" };
    play.file_story(Headline::SeasonWon, &name, how);
    let standing =
        |(id, wizard): (CreatureId, &Wizard)| Standing { wizard: id, name: wizard.name.clone(), renown: wizard.renown };
    play.world.gazette.final_standings = play.world.ranking().into_iter().map(standing).collect();
}

/// The replays that are still to be seen need the old map. Those of the season before that are lost.
fn keep_last_night(world: &mut World) {
    for id in world.reports.keys().copied().collect::<Vec<_>>() {
        if world.reports.get_mut(&id).is_some_and(|report| std::mem::replace(&mut report.last_season, true)) {
            world.reports.remove(&id);
        }
    }
    *world.previous = (!world.reports.is_empty()).then(|| (*world.map).clone());
}

/// A new map, on which everyone is equal again. Names, mail and fraternities carry over.
pub fn begin(play: &mut Play) {
    let calendar = &mut *play.world.calendar;
    (calendar.season, calendar.day, calendar.crypt_open, calendar.staff_nights) =
        (calendar.season.saturating_add(1), 1, false, 0);
    (calendar.siege_nights, calendar.furthest) = (0, District::Cellars);
    play.world.gazette.leader = None;
    keep_last_night(play.world);
    for id in play.world.wizards.keys().copied().collect::<Vec<_>>() {
        play.start_afresh(id);
    }
    for id in play.world.houses.keys().copied().collect::<Vec<_>>() {
        play.world.houses.get_mut(&id).into_iter().for_each(|house| house.chest.clear());
    }
    generate::lay_out(play.world);
}
