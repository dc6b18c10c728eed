//! One screen that sums up the night and sets out the day.

use std::collections::BTreeSet;

use chrono::NaiveDate;

use super::parts::sections::{Banner, Emblem, Paging, Sections};
use super::replay::is_for_the_card;
use crate::arena::rules::formulas::{self, STAFF_NIGHTS};
use crate::arena::ui::knowledge::describe::listed;
use crate::arena::ui::knowledge::{Viewpoint, assignments, encounters, examination, outlook};
use crate::arena::ui::session::Session;
use crate::arena::ui::view::{Context, Next, View};
use crate::arena::world::{Condition, CreatureId, Deed, Dusk, Event, Fate, Verdict};
use crate::door::{Call, Stop};
use crate::term::{Button, Canvas, Colour, Key, Text};

const KEYS: &str = "Enter) begins the day   U)niversity   A)ttend the Examination   N)ews";
const CANDLE: Emblem = [(Colour::Yellow, "  · ▐▌ ·"), (Colour::White, "   ▐██▌"), (Colour::Brown, " ▀▀▀▀▀▀▀▀")];

/// All that has happened since the wizard last played.
pub struct Night {
    /// As it was before they came back.
    pub fate: Fate,
    pub dusk: Option<Dusk>,
    pub events: Vec<Event>,
}

impl Night {
    fn deeds(&self, me: CreatureId) -> impl Iterator<Item = &Deed> {
        self.events.iter().filter(move |event| event.who.id == me).map(|event| &event.deed)
    }

    pub fn attacks(&self, pov: Viewpoint) -> Option<String> {
        let me = pov.me;
        let attackers =
            self.events.iter().filter(|event| event.who.id == me).filter_map(Event::other).filter(|by| by.id != me);
        let attackers: BTreeSet<String> = attackers.map(|by| pov.narrator().name(by)).collect();
        let by = match attackers.len() {
            1..=3 => format!(" by {}", listed(attackers)),
            _ => String::new(),
        };
        let lost: i32 = self.events.iter().map(|event| event.hp_lost_by(me).max(0)).sum();
        let times = match self.deeds(me).filter(|deed| matches!(deed, Deed::Hurt { .. } | Deed::Evaded { .. })).count()
        {
            0 => return None,
            1 => "once".into(),
            2 => "twice".into(),
            attacks => format!("{attacks} times"),
        };
        let healing = if lost > pov.body.max_hp() - pov.body.hp { " before the night's healing" } else { "" };
        Some(format!("You were attacked {times}{by}, and lost {lost} HP{healing}."))
    }

    fn against_the_forecast(&self, pov: Viewpoint) -> Text {
        let forecast = self.dusk.as_ref().map(|dusk| {
            let damage =
                if dusk.verdict == Verdict::Danger { format!(", about {} HP", dusk.damage) } else { String::new() };
            let when = match pov.world.calendar.day.saturating_sub(dusk.day) {
                ..=1 => "The forecast was ".into(),
                nights => format!("The forecast for the first of {nights} nights was "),
            };
            Text::from(when).with(outlook::colour(dusk.verdict), format!("{}{damage}. ", dusk.verdict))
        });
        let outcome = match (self.fate, self.attacks(pov)) {
            (Fate::Returning(_), _) => (
                Colour::HiRed,
                "You died. You wake in a sanctuary, empty-handed; W can lead you to your corpse.".into(),
            ),
            (_, Some(attacks)) => (Colour::White, attacks),
            (_, None) => (Colour::White, "Nothing laid a finger on you.".into()),
        };
        let losses = self.deeds(pov.me).filter_map(|deed| match deed {
            Deed::Robbed { item, .. } => Some(format!(" Your {} was stolen.", item.name().trim_start_matches("the "))),
            Deed::Evicted => Some(" You were put out of the sanctuary: one night is the rule.".into()),
            Deed::Became(Condition::Chilled) => Some(" A Chill has cost you AP.".into()),
            Deed::Became(Condition::Poisoned) => Some(" Poison kept you from healing.".into()),
            _ => None,
        });
        let earned: i32 = self.deeds(pov.me).map(|deed| if let Deed::Earned(xp) = deed { *xp } else { 0 }).sum();
        let earnings = (earned > 0).then(|| format!(" You earned {earned} XP in your sleep."));
        let care =
            (self.fate == Fate::Infirmary).then(|| " The Infirmary took you in, and has sent you back mended.".into());
        let rest: String = earnings.into_iter().chain(losses.collect::<BTreeSet<_>>()).chain(care).collect();
        forecast.unwrap_or_default().append(outcome.into()).plain(rest)
    }

    /// What came of yesterday's encounter and assignments, and what the University has sent.
    fn notices(&self, pov: Viewpoint) -> Option<Text> {
        let told =
            self.events.iter().filter(|event| is_for_the_card(event)).filter_map(|event| pov.narrator().tell(event));
        told.map(Text::from).reduce(|all, one| all.plain(" ").append(one))
    }

    fn standing(&self, pov: Viewpoint) -> Text {
        let ranking = pov.world.ranking();
        let place = ranking.iter().position(|&(id, _)| id == pov.me).unwrap_or(0);
        let (ahead, behind) = ranking.split_at(place);
        let names = |wizards: &[(CreatureId, _)], were_ahead: bool| {
            let changed = |id| self.dusk.as_ref().is_some_and(|dusk| dusk.ahead.contains(&id) == were_ahead);
            let names =
                wizards.iter().filter(|&&(id, _)| changed(id)).map(|&(id, _)| pov.world.wizard_name(id).to_owned());
            Some(listed(names.take(3))).filter(|names| !names.is_empty())
        };
        let passed_by = names(ahead, false).map(|names| format!(" {names} passed you."));
        let passed = names(behind, true).map(|names| format!(" You passed {names}."));
        let gap = match (ahead.last(), behind.get(1)) {
            (Some((_, next)), _) => format!(", {} behind {}", next.renown - pov.wizard.renown, next.name),
            (None, Some((_, second))) => format!(", {} ahead of {}", pov.wizard.renown - second.renown, second.name),
            (None, None) => String::new(),
        };
        let tutoring = Some(pov.world.learning_percent(pov.me) - 100).filter(|&bonus| bonus > 0);
        let tutoring = tutoring.map(|bonus| format!(" You earn {bonus}% more until level with the top three."));
        Text::from((Colour::White, format!("Number {} of {}", place + 1, ranking.len())))
            .plain(format!(", with {} renown{gap}.", pov.wizard.renown))
            .with(Colour::Yellow, passed_by.unwrap_or_default())
            .with(Colour::HiGreen, [passed, tutoring].into_iter().flatten().collect::<String>())
    }
}

fn staff(pov: Viewpoint) -> Option<Text> {
    let bearer = pov.world.bearer()?;
    let nights = match STAFF_NIGHTS.saturating_sub(pov.world.calendar.staff_nights) {
        1 => "one more night".into(),
        nights => format!("{nights} more nights"),
    };
    let news = match pov.world.living(bearer).filter(|_| bearer != pov.me) {
        Some(body) => {
            format!("{} has it, {}, and wins in {nights}.", pov.world.wizard_name(bearer), pov.bearing(body.pos))
        }
        None => format!("Hold it for {nights}, calling each day. More bailiffs come each dawn."),
    };
    Some((Colour::HiMagenta, news).into())
}

fn nearby(pov: Viewpoint) -> Option<Text> {
    let is_stale = pov.config.encounters && pov.wizard.studies.last_bed == Some(pov.body.pos);
    encounters::in_full(pov).or_else(|| is_stale.then(|| "Nothing turns up for those who keep to one bed.".into()))
}

/// For a wizard who is a district or more behind their strength.
fn onward(pov: Viewpoint) -> Option<String> {
    let suited = formulas::suited_district(pov.world, pov.config, pov.me, 100).outer();
    (suited > pov.body.pos.district() && pov.world.bearer().is_none())
        .then(|| format!("You have outgrown this place. Monsters pay far more east, in {}.", suited.in_words()))
}

fn sections(pov: Viewpoint, &Card { night, today, .. }: &Card) -> Sections {
    let words = [
        Text::from((Colour::White, format!("Good morning, {}.", pov.wizard.name))),
        format!("You wake in {}.", pov.place_name(pov.body.pos).replacen("The ", "the ", 1)).into(),
        format!("You have {}", figures(pov)).into(),
    ];
    let mut card = Sections::under(Banner::Emblem(CANDLE, words));
    card.add("The night", night.against_the_forecast(pov));
    night.notices(pov).into_iter().for_each(|notices| card.add("Notices", notices));
    card.add("Standing", night.standing(pov));
    staff(pov).into_iter().for_each(|staff| card.add("The Staff", staff));
    card.gap();
    nearby(pov).into_iter().for_each(|nearby| card.add("Nearby", nearby));
    onward(pov).into_iter().for_each(|onward| card.add("Onward", onward));
    card.gap();
    for assignment in assignments::current(pov) {
        card.add(assignments::heading(assignment.term), assignments::with_progress(pov, assignment));
    }
    card.add("Exam", examination::notice(pov, today));
    card.gap();
    let headline = pov.world.gazette.editions.first().and_then(|edition| edition.stories.first());
    headline.into_iter().for_each(|story| card.add("News", story));
    card
}

pub fn show(session: &mut Session, night: &Night) -> Result<(), Stop> {
    let was_typed_ahead = session.is_typed_ahead()?;
    let key = session.show(&mut Card { night, today: session.call.clock().today(), paging: Paging::default() })?;
    // Nobody should take a step without having seen the map, unless they typed it beforehand.
    if matches!(key, Key::Char(typed) if typed.is_ascii_alphabetic() && !"zZ".contains(typed) || was_typed_ahead && typed != ' ')
    {
        session.call.put_back(key);
    }
    Ok(())
}

struct Card<'a> {
    night: &'a Night,
    today: NaiveDate,
    paging: Paging,
}

fn figures(pov: Viewpoint) -> String {
    let Viewpoint { body, wizard, .. } = pov;
    format!("{} of {} HP, {} AP, {} XP and {} marks.", body.hp, body.max_hp(), body.ap, wizard.xp, wizard.studies.marks)
}

impl View for Card<'_> {
    type Outcome = Key;

    fn draw(&mut self, Context { pov, .. }: Context, canvas: &mut Canvas) {
        sections(pov, self).draw_framed(&format!("Day {}", pov.world.calendar.day), KEYS, &mut self.paging, canvas);
    }

    fn describe(&mut self, Context { pov, .. }: Context, call: &mut Call) -> Result<Next<Key>, Stop> {
        let greeting = format!("\nGood morning. You have {}\n", figures(pov));
        call.page_choices(Text::from(greeting).append(sections(pov, self).in_words()))?;
        call.prompt("Press Enter to begin the day. ");
        call.offer(Button::listed_in(KEYS));
        Ok(Next::Stay)
    }

    fn press(&mut self, key: Key) -> Next<Key> {
        if self.paging.turn(key) { Next::Stay } else { Next::Close(key) }
    }
}
