//! Tonight's forecast in words, and where a better bed is.

use super::describe::{direction, listed};
use super::routes;
use super::viewpoint::Viewpoint;
use crate::arena::forecast::{Beds, Doubt};
use crate::arena::rules::warnings::Motive;
use crate::arena::world::{CreatureId, Figure, Pos, Verdict, capitalised, definite};
use crate::term::{Colour, Text};

/// A bed that is more AP away than this is no help tonight.
const FURTHEST_BED: i32 = 30;

pub fn colour(verdict: Verdict) -> Colour {
    match verdict {
        Verdict::Safe => Colour::HiGreen,
        Verdict::Risky => Colour::Yellow,
        Verdict::Danger => Colour::HiRed,
    }
}

/// Whether bad luck could make the night fatal.
pub fn is_grave(pov: Viewpoint) -> bool {
    pov.is_alive() && 2 * pov.forecast().damage >= pov.body.hp
}

/// "Risky", or "DANGER, ~12 HP"
pub fn summary(pov: Viewpoint) -> Text {
    let forecast = pov.forecast();
    match forecast.verdict() {
        _ if !pov.is_alive() => (Colour::Red, "dead").into(),
        Verdict::Danger if forecast.damage >= pov.body.hp => {
            (Colour::HiRed, format!("DEATH, ~{} HP", forecast.damage)).into()
        }
        Verdict::Danger => (Colour::HiRed, format!("Danger, ~{} HP", forecast.damage)).into(),
        verdict => (colour(verdict), verdict.to_string()).into(),
    }
}

fn name_of(pov: Viewpoint, id: CreatureId) -> String {
    pov.world.figure(id).map(|figure| pov.narrator().name(figure)).unwrap_or_default()
}

fn way_to(pov: Viewpoint, pos: Pos) -> &'static str {
    pov.body.pos.towards(pos).map_or("near", direction)
}

/// The reason, to fit the sidebar. The list of creatures says who the danger is from.
pub fn reason_in_brief(pov: Viewpoint) -> String {
    let reason: String = match pov.forecast().doubt {
        Some(Doubt::Staff) => "you bear the Staff".into(),
        Some(Doubt::TurnedOut) => "you will be put out".into(),
        Some(Doubt::Within(_)) => "a monster can reach you".into(),
        Some(Doubt::Shriek(_)) => "a shriek will carry".into(),
        Some(Doubt::Stalker(rival, ..)) => format!("{} is near", pov.world.wizard_name(rival)),
        Some(Doubt::BehindDoor(door)) => format!("shut door {}", way_to(pov, door)),
        Some(Doubt::Unseen(pos)) => format!("blind spot {}", way_to(pov, pos)),
        None if pov.is_alive() && pov.world.is_sheltered(pov.body) => "in sanctuary".into(),
        None => return String::new(),
    };
    if pov.forecast().verdict() == Verdict::Danger { format!("also {reason}") } else { reason }
}

fn attackers(pov: Viewpoint, by: &[Option<Figure>]) -> String {
    let mut names: Vec<(String, usize)> = Vec::new();
    for name in by.iter().map(|by| by.map_or("the flames".into(), |by| pov.narrator().name(by))) {
        match names.iter_mut().find(|(listed, _)| *listed == name) {
            Some((_, count)) => *count += 1,
            None => names.push((name, 1)),
        }
    }
    listed(names.into_iter().map(|(name, count)| if count > 1 { format!("{name} (x{count})") } else { name }))
}

fn reason(pov: Viewpoint) -> String {
    let forecast = pov.forecast();
    let odds = match is_grave(pov) {
        _ if forecast.damage >= pov.body.hp => " That would kill you.",
        true => " With bad luck, that would kill you.",
        false => "",
    };
    let harm = format!("About {} damage, from {}.{odds}", forecast.damage, attackers(pov, &forecast.harm));
    match (forecast.harm.is_empty(), forecast.doubt) {
        (false, Some(doubt)) => format!("{harm} It may be worse. {}", doubt_in_words(pov, doubt)),
        (false, None) => harm,
        (true, Some(doubt)) => doubt_in_words(pov, doubt),
        (true, None) if pov.world.is_sheltered(pov.body) => "You are in a sanctuary.".into(),
        (true, None) => "No monster or rival will hurt you here.".into(),
    }
}

fn doubt_in_words(pov: Viewpoint, doubt: Doubt) -> String {
    match doubt {
        Doubt::Staff => "You bear the Staff, and everyone knows where you are.".into(),
        Doubt::TurnedOut => "You slept in a sanctuary last night, so tonight you will be put outside.".into(),
        Doubt::Within(monster) => {
            format!("{} can reach you, though it should do no harm.", capitalised(&name_of(pov, monster)))
        }
        Doubt::Shriek(monster) => format!("{} will shriek, and bring others.", capitalised(&name_of(pov, monster))),
        Doubt::Stalker(rival, motive, steps) => {
            let why = match motive {
                Motive::Staff => "wants the Staff",
                Motive::Bounty => "wants the bounty on you",
                Motive::Feud => "is hunting you",
                Motive::Grudge => "bears you a grudge",
                Motive::Sport => "is spoiling for a duel",
            };
            format!("{}, who {why}, is {steps} steps away.", pov.world.wizard_name(rival))
        }
        Doubt::BehindDoor(door) => {
            let name = definite(pov.world.map.at(door).name());
            format!("You have not looked behind {name} {} today.", pov.bearing(door))
        }
        Doubt::Unseen(pos) => format!("You have not seen the ground {} today.", pov.bearing(pos)),
    }
}

/// "Tonight: Risky. You have not looked behind the door 2 east today."
pub fn in_full(pov: Viewpoint) -> Text {
    let verdict = pov.forecast().verdict();
    Text::from("Tonight: ").with(colour(verdict), format!("{verdict}. {}", reason(pov)))
}

pub fn beds(pov: Viewpoint<'_>) -> Beds<'_> {
    Beds::new(pov.world, pov.config, pov.me, pov.sight)
}

/// The nearest bed with a better forecast than here, by preference one that today's AP can reach, and the AP to get there.
pub fn better_bed(pov: Viewpoint) -> Option<(Verdict, Pos, i32)> {
    let here = Some(pov.forecast().verdict()).filter(|&verdict| verdict != Verdict::Safe)?;
    let (beds, ways) = (beds(pov), routes::ways(pov));
    let nearest = |verdict: Verdict, limit: i32| {
        let free = ways.squares.iter().copied().skip(1).filter(|&pos| pov.noticed_at(pos).is_none());
        let mut near = free.filter_map(|pos| Some((verdict, pos, ways.cost(pos)?))).take_while(|&(.., ap)| ap <= limit);
        near.find(|&(_, pos, _)| verdict != here && beds.verdict_at(pos) == verdict)
    };
    let today = if routes::moves_freely(pov) { FURTHEST_BED } else { pov.body.ap.min(FURTHEST_BED) };
    nearest(Verdict::Safe, today)
        .or_else(|| nearest(Verdict::Risky, today))
        .or_else(|| nearest(Verdict::Safe, FURTHEST_BED))
}

/// The forecast, and where to go instead.
pub fn with_advice(pov: Viewpoint) -> Text {
    let advice = better_bed(pov).map(|(verdict, pos, ap)| {
        let bed = if verdict == Verdict::Safe { "safe bed" } else { "square out of reach" };
        format!(" The nearest {bed} is {}, {ap} AP away.", pov.bearing(pos))
    });
    in_full(pov).plain(advice.unwrap_or_default())
}
