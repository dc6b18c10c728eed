//! Waking up: on entry, and after each night.

use std::collections::BTreeSet;

use super::mail::Mail;
use super::{ceremony, epitaph, replay};
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::world::{Condition, CreatureId, Deed, Fate, Report, World};
use crate::door::Stop;
use crate::term::{Colour, Text};

#[derive(Clone, Copy, PartialEq)]
struct Date {
    season: u32,
    day: u32,
}

impl Date {
    fn of(world: &World) -> Self {
        Self { season: world.calendar.season, day: world.calendar.day }
    }
}

#[derive(Default)]
pub struct Morning {
    last_shown: Option<Date>,
}

impl Morning {
    pub fn is_due(&self, world: &World) -> bool {
        self.last_shown != Some(Date::of(world))
    }

    /// The replay, then the mail, then the night in brief.
    pub fn show(&mut self, session: &mut Session) -> Result<(), Stop> {
        let me = session.seat.me();
        session.refresh_view()?;
        // Forgotten only once it has been shown, so that a hang-up loses none of it.
        let report = session.pov().world.reports.get(&me).cloned();
        if let Some(report) = &report {
            replay::show(session, report)?;
            if let Some(death) = report.events.iter().find(|event| event.is_death_of(me)) {
                epitaph::show(session, death)?;
            }
        }
        if session.pov().wizard.fate == Fate::Waiting {
            ceremony::show(session)?;
        }
        let has_slept = report.is_some() || session.pov().wizard.absences > 0 || self.last_shown.is_some();
        let (fate, _) = session.transact(|play| {
            play.world.reports.remove(&me);
            play.enter(me)
        })?;
        let today = Date::of(session.pov().world);
        self.last_shown = Some(today);
        Mail::Unread.open(session)?;

        session.interface.messages.mark_read();
        session.interface.opponent = None;
        session.interface.deepest_district = session.pov().body.pos.district();
        let greeting: Text = match fate {
            Some(Fate::Returning(_)) => {
                (Colour::HiRed, "You wake in a sanctuary, empty-handed. W can lead you to your corpse.").into()
            }
            Some(Fate::Fallen(_)) => (Colour::HiRed, "You have been killed today. You will return tomorrow.").into(),
            Some(Fate::Alive) if has_slept => night_in_brief(me, &report.unwrap_or_default()).into(),
            Some(Fate::Alive) => "Welcome back.".into(),
            Some(Fate::Waiting) | None => {
                format!("Season {}. The Founder's Staff lies far to the east.", today.season).into()
            }
        };
        session.note(Text::from((Colour::Yellow, format!("Day {}. ", today.day))).append(greeting));
        if let Some(headline) = headline(session.pov()).filter(|_| fate != Some(Fate::Waiting)) {
            session.note(headline);
        }
        Ok(())
    }
}

fn headline(pov: Viewpoint) -> Option<Text> {
    let story = pov.world.gazette.editions.first()?.stories.first()?;
    Some(Text::from((Colour::Cyan, "N)ews: ")).plain(story))
}

fn night_in_brief(me: CreatureId, report: &Report) -> String {
    let mine = || report.events.iter().filter(|event| event.who.id == me);
    let attacks = mine().filter(|event| matches!(event.deed, Deed::Hurt { .. } | Deed::Evaded { .. })).count();
    let lost: i32 = mine().map(|event| event.hp_lost_by(me).max(0)).sum();
    let earned: i32 = mine().map(|event| if let Deed::Earned(xp) = event.deed { xp } else { 0 }).sum();
    let earnings = (earned > 0).then(|| format!(" You earned {earned} XP in your sleep."));
    let losses = mine().filter_map(|event| match &event.deed {
        Deed::Robbed { item, .. } => Some(format!(" Your {} was stolen.", item.name().trim_start_matches("the "))),
        Deed::Became(Condition::Chilled) => Some(" A Chill has cost you AP.".into()),
        Deed::Became(Condition::Poisoned) => Some(" Poison kept you from healing.".into()),
        _ => None,
    });
    let spoils: String = earnings.into_iter().chain(losses.collect::<BTreeSet<_>>()).collect();
    match attacks {
        0 => format!("Nothing laid a finger on you.{spoils}"),
        1 => format!("You were attacked once, and lost {lost} HP.{spoils}"),
        2 => format!("You were attacked twice, and lost {lost} HP.{spoils}"),
        _ => format!("You were attacked {attacks} times, and lost {lost} HP.{spoils}"),
    }
}
