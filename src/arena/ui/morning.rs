//! Waking up, and going to sleep.

use std::collections::BTreeSet;

use super::outlook::Outlook;
use super::session::Session;
use crate::arena::night;
use crate::arena::world::{Condition, Deed, Fate, Report};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

impl Session<'_> {
    /// On entry and after each night: the replay, then the mail.
    pub fn wake(&mut self) -> Result<(), Stop> {
        let me = self.me;
        self.take_stock()?;
        // Forgotten only once it has been shown, so that a hang-up loses none of it.
        let report = self.world().reports.get(&me).cloned();
        if let Some(report) = &report {
            self.replay(report)?;
            self.mourn(&report.events)?;
        }
        if self.wizard.fate == Fate::Waiting {
            self.close_the_season()?;
        }
        let has_slept = self.wizard.absences > 0 || self.today != (0, 0);
        let (fate, _) = self.transact(|play| {
            play.world.reports.remove(&me);
            play.enter(me)
        })?;
        let calendar = &self.world().calendar;
        self.today = (calendar.season, calendar.day);
        if self.world().mail.get(&me).is_some_and(|letters| letters.iter().any(|letter| !letter.read)) {
            self.read_mail(true)?;
        }
        (self.fresh_messages, self.opponent, self.deepest) = (0, None, self.body.pos.district());
        let day = Text::from((Colour::Yellow, format!("Day {}. ", self.today.1)));
        match fate {
            Some(Fate::Returning(_)) => self
                .note(day.with(Colour::HiRed, "You wake in a sanctuary, empty-handed. W can lead you to your corpse.")),
            Some(Fate::Fallen(_)) => {
                self.note(day.with(Colour::HiRed, "You have been killed today. You will return tomorrow."))
            }
            Some(Fate::Alive) if has_slept || report.is_some() => {
                self.note(day.plain(self.night_in_brief(&report.unwrap_or_default())))
            }
            Some(Fate::Alive) => self.note(day.plain("Welcome back.")),
            Some(Fate::Waiting) | None => {
                self.note(day.plain(format!("Season {}. The Founder's Staff lies far to the east.", self.today.0)))
            }
        }
        let paper = self.world().gazette.editions.first().filter(|_| fate != Some(Fate::Waiting));
        if let Some(story) = paper.and_then(|edition| edition.stories.first()) {
            self.note(Text::from((Colour::Cyan, "N)ews: ")).plain(story));
        }
        Ok(())
    }

    fn night_in_brief(&self, report: &Report) -> String {
        let mine = || report.events.iter().filter(|event| event.who.id == self.me);
        let attacks = mine().filter(|event| matches!(event.deed, Deed::Hurt { .. } | Deed::Evaded { .. })).count();
        let lost: i32 = mine().map(|event| event.hp_lost_by(self.me).max(0)).sum();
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

    pub fn greet(&mut self) {
        if let Some(greeting) = self.call.config().hello_msg.clone() {
            self.note((Colour::HiMagenta, greeting));
        }
        self.note((Colour::White, "You are in Wizard's Arena."));
    }

    pub fn tell_outlook(&mut self) {
        let Some(warning) = self.outlook().warning() else { return };
        let refuge = self
            .nearest_safe_square()
            .map(|(pos, ap)| format!(" The nearest square out of reach is {}, {ap} AP away.", self.bearing(pos)));
        self.note((Colour::HiRed, warning + &refuge.unwrap_or_default()));
    }

    /// In the solo game the player ends each day.
    pub fn sleep(&mut self) -> Result<(), Stop> {
        if !self.is_solo() {
            self.refuse("Here the day ends for everyone at once. Q leaves you asleep until your next call.");
            return Ok(());
        }
        let outlook = self.outlook();
        if let (Outlook::Threatened { grave: true, .. }, Some(warning)) = (&outlook, outlook.warning()) {
            let answer = self.ask_key(Some((Colour::HiRed, warning).into()), "Sleep here anyway?", "Y)es N)o")?;
            if !matches!(answer, Key::Char('Y' | 'Z') | Key::Enter) {
                return Ok(());
            }
        }
        let (config, dice) = (self.call.config(), &mut self.dice);
        self.keeper.store.act(|world| night::run(world, config, dice, 1, &|_| true))?;
        self.keeper.store.prune()?;
        self.wake()
    }

    /// Returns whether the caller is leaving.
    pub fn quit(&mut self) -> Result<bool, Stop> {
        let warning = self
            .outlook()
            .warning()
            .filter(|_| !self.is_solo())
            .map(|warning| Text::from((Colour::HiRed, warning)).plain("\n"));
        let state = match (self.is_solo(), self.is_alive()) {
            (true, _) => "The game is saved, and will wait for you.".to_owned(),
            (false, true) => format!(
                "Your orders: {}. Your {} spare AP go to dodging.",
                super::orders::name(self.wizard.orders),
                self.body.ap
            ),
            (false, false) => "You will return to life at your first call tomorrow.".to_owned(),
        };
        self.confirm(Some(warning.unwrap_or_default().plain(state)), "Leave the arena?")
    }

    pub fn say_farewell(&mut self) {
        let ranking = self.world().ranking();
        let place = ranking.iter().position(|&(id, _)| id == self.me).map_or(0, |index| index + 1);
        let standing = format!(
            "{} stands number {place} of {}, with {} renown.",
            self.wizard.name,
            ranking.len(),
            self.wizard.renown
        );
        let parting = match (self.is_solo(), self.is_alive()) {
            (true, _) => "The cellars will keep.",
            (false, true) => "You put out the lamp. Call tomorrow to learn what found you.",
            (false, false) => "Call tomorrow. The porters will have swept you up by then.",
        };
        self.call.clear();
        self.call.say(standing);
        self.call.say((Colour::HiCyan, parting));
    }
}
