//! The map's keys, and the loop that obeys them.

use super::describe::direction;
use super::hints;
use super::session::{Polled, Session};
use crate::arena::rules::formulas::BLOW_FP;
use crate::arena::rules::movement::is_closable;
use crate::arena::rules::{Command, LONGEST_LETTER, Refusal, Social};
use crate::arena::world::{Dir, Pos};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

pub fn direction_of(key: Key) -> Option<Dir> {
    Some(match key {
        Key::Up | Key::Char('8') => Dir::North,
        Key::PageUp | Key::Char('9') => Dir::NorthEast,
        Key::Right | Key::Char('6') => Dir::East,
        Key::PageDown | Key::Char('3') => Dir::SouthEast,
        Key::Down | Key::Char('2') => Dir::South,
        Key::End | Key::Char('1') => Dir::SouthWest,
        Key::Left | Key::Char('4') => Dir::West,
        Key::Home | Key::Char('7') => Dir::NorthWest,
        _ => return None,
    })
}

impl Session<'_> {
    pub fn play(&mut self) -> Result<(), Stop> {
        let mut described = None;
        loop {
            if self.is_a_new_day() {
                self.wake()?;
            }
            if let Some(death) = self.unmourned.take() {
                self.mourn(&[death])?;
                let when = if self.is_solo() { "Press Z to return tomorrow." } else { "Call tomorrow to return." };
                self.note((Colour::White, format!("You are dead, and your things lie with your corpse. {when}")));
            }
            let hint = self.next_hint();
            let new_hint = hint.filter(|_| hint != self.hint);
            self.hint = hint;
            if self.call.is_plain() {
                new_hint
                    .into_iter()
                    .for_each(|hint| self.call.say(format!("Hint: {}", hints::advice(hint, self.is_solo()))));
                self.describe_changes(&mut described);
            } else {
                self.show(&Default::default());
            }
            let key = loop {
                match self.poll()? {
                    Polled::Key(key) => break Some(key),
                    Polled::Change => break None,
                    Polled::Nothing => {}
                }
            };
            match key.map(Key::upper) {
                Some(Key::Char('Q')) if self.quit()? => return Ok(()),
                Some(Key::Enter | Key::Char('5' | ' ')) => described = None,
                Some(Key::Char('Q')) | None => {}
                Some(key) => self.obey(key)?,
            }
        }
    }

    /// Plain mode's map: said again only when it would come out differently.
    fn describe_changes(&mut self, described: &mut Option<(String, String)>) {
        let danger = self.outlook().warning().map(|warning| format!(" {warning}")).unwrap_or_default();
        let now = (
            if self.is_alive() { self.surroundings(2) + &danger } else { "You are dead.".into() },
            self.figures_in_words(),
        );
        if described.as_ref().is_none_or(|before| before.0 != now.0) {
            self.call.say(&now.0);
        }
        if described.as_ref() != Some(&now) {
            self.call.say(&now.1);
        }
        *described = Some(now);
    }

    fn obey(&mut self, key: Key) -> Result<(), Stop> {
        if let Some(dir) = direction_of(key) {
            return self.step(dir);
        }
        match key {
            Key::Char('C') => self.cast()?,
            Key::Char('G') => self.get()?,
            Key::Char('I') => self.items()?,
            Key::Char('L') => self.look()?,
            Key::Char('W') => self.travel()?,
            Key::Char('M') => self.chart()?,
            Key::Char('T') => self.train()?,
            Key::Char('S') => self.study()?,
            Key::Char('O') => self.orders()?,
            Key::Char('X') => self.shut_door()?,
            Key::Char('Z') => self.sleep()?,
            Key::Char('P') => self.people()?,
            Key::Char('N') => self.news()?,
            Key::Char('R') => self.rankings()?,
            Key::Char('E') => self.mail()?,
            Key::Char('F') => self.fraternity()?,
            Key::Char('Y' | '"') => self.speak()?,
            Key::Char('H') => self.history()?,
            Key::Char('?') => self.help()?,
            Key::Char('=') => self.call.terminal_settings()?,
            Key::Char('D') => self.toggle_danger(),
            Key::Char('&') if !self.call.config().paranoid => self.diagnose()?,
            Key::Char(_) => self.refuse("That key does nothing here. Press ? for the keys."),
            _ => {}
        }
        Ok(())
    }

    fn step(&mut self, dir: Dir) -> Result<(), Stop> {
        let (from, to) = (self.body.pos, self.body.pos + dir);
        match self.world().creature_at(to).filter(|(_, other)| other.master() != Some(self.me) && self.is_alive()) {
            // As a step, so that a wizard who takes the monster's square just then is not struck unasked.
            Some((_, other)) if other.is_wild() => self.exert(BLOW_FP, Command::Step(dir)),
            Some((id, _)) if self.opponent == Some(id) && self.world().may_attack(self.me, id).is_ok() => {
                self.exert(BLOW_FP, Command::Attack(to))
            }
            Some((id, other)) => {
                let name = self.short_name(id, other);
                let answer = match self.world().may_attack(self.me, id) {
                    Ok(()) => self.ask_key(
                        Some(self.describe_square(to)),
                        &format!("Attack {name}?"),
                        "Y)es  N)o  S)lip past for 3 AP",
                    )?,
                    Err(why) => self.ask_key(
                        Some(why.to_string().into()),
                        &format!("{name} is in the way."),
                        "S)lip past for 3 AP  N)o",
                    )?,
                };
                match answer {
                    Key::Char('Y') => {
                        self.opponent = Some(id);
                        self.exert(BLOW_FP, Command::Attack(to))
                    }
                    Key::Char('S') => self.perform(Command::Slip(dir)).map(drop),
                    _ => Ok(()),
                }
            }
            None => self.perform(Command::Step(dir)).map(|_| self.notice_arrival(from)),
        }
    }

    pub fn notice_arrival(&mut self, from: Pos) {
        let district = self.body.pos.district();
        if district > self.deepest {
            self.deepest = district;
            self.note(Text::from((district.bright, format!("{}. ", district.name))).plain(&district.about));
        }
        if let Some(things) = self.things_underfoot().filter(|_| self.body.pos != from && self.is_alive()) {
            self.note(things);
        }
    }

    /// Asks first if it would take the very last fatigue point with AP still to spend.
    pub fn exert(&mut self, fp: i32, command: Command) -> Result<(), Stop> {
        let warning = (
            Colour::Yellow,
            "That would take your last fatigue point. You could not move, dodge or fight back until tomorrow.",
        );
        if self.body.fp != fp || self.body.ap < 2 || self.confirm(Some(warning.into()), "Go ahead?")? {
            self.perform(command)?;
        }
        Ok(())
    }

    fn shut_door(&mut self) -> Result<(), Stop> {
        let doors: Vec<Dir> =
            Dir::STRAIGHT_FIRST.into_iter().filter(|&dir| is_closable(self.world(), self.body.pos + dir)).collect();
        let dir = match doors[..] {
            [] => {
                self.refuse(Refusal::NothingToClose);
                None
            }
            [only] => Some(only),
            _ => {
                let choices = doors.iter().map(|&dir| direction(dir)).collect::<Vec<_>>().join(" or ");
                direction_of(self.ask_key(None, &format!("Shut which door, {choices}?"), "Press its direction")?)
            }
        };
        dir.map_or(Ok(()), |dir| self.perform(Command::Close(dir)).map(drop))
    }

    fn toggle_danger(&mut self) {
        self.shows_danger = !self.shows_danger || self.call.is_plain();
        match (self.shows_danger, self.outlook().warning()) {
            (false, _) => self.note("Danger marks are off."),
            (true, Some(_)) => self.tell_outlook(),
            (true, None) if self.call.is_plain() => self.note("Nothing in sight can reach you here tonight."),
            (true, None) => self.note("An x marks each square that a monster in sight can reach tonight."),
        }
    }

    pub fn speak(&mut self) -> Result<(), Stop> {
        let words = self.ask_line("Say:", LONGEST_LETTER)?;
        words.map_or(Ok(()), |words| self.perform(Command::Social(Social::Say(words))).map(drop))
    }

    fn history(&mut self) -> Result<(), Stop> {
        self.page("Messages, latest first", self.messages.iter().rev().cloned().collect(), "").map(drop)
    }
}
