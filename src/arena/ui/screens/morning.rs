//! Waking up: on entry, and after each night.

use super::mail::Mail;
use super::morning_card::{self, Night};
use super::{ceremony, epitaph, replay};
use crate::arena::ui::knowledge::{Viewpoint, encounters};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::StaticView;
use crate::arena::world::{Fate, World};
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

    /// The replay, then the mail, then the card.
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
        let is_first_call = session.pov().wizard.last_played != session.pov().world.calendar.day;
        let ((fate, dusk), arrival) = session.transact(|play| {
            play.world.reports.remove(&me);
            let dusk = play.world.alter_wizard(me, |wizard| wizard.dusk.take()).flatten();
            (play.enter(me).unwrap_or_default(), dusk)
        })?;
        let today = Date::of(session.pov().world);
        self.last_shown = Some(today);
        Mail::Unread.open(session)?;

        let night =
            Night { fate, dusk, events: report.into_iter().flat_map(|report| report.events).chain(arrival).collect() };
        let has_card = is_first_call && fate != Fate::Waiting && session.pov().is_alive();
        if has_card {
            morning_card::show(session, &night)?;
        }
        session.interface.messages.mark_read();
        session.interface.opponent = None;
        session.interface.deepest_district = session.pov().body.pos.district();
        let greeting: Text = match fate {
            Fate::Waiting => format!("Season {}. The Founder's Staff lies far to the east.", today.season).into(),
            Fate::Fallen(_) => (Colour::HiRed, "You have been killed today. You will return tomorrow.").into(),
            _ if has_card => session.renderer().render(Reminder(session.pov())),
            _ => format!("Welcome back. {}", night.attacks(session.pov()).unwrap_or_default()).trim_end().into(),
        };
        session.note(Text::from((Colour::Yellow, format!("Day {}. ", today.day))).append(greeting));
        Ok(())
    }
}

/// The encounter again, for when the card has gone from the screen.
struct Reminder<'a>(Viewpoint<'a>);

impl StaticView for Reminder<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        encounters::in_full(self.0).unwrap_or_else(|| "Good morning.".into())
    }

    fn describe(self) -> Text {
        Text::default()
    }
}
