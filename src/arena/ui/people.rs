//! Other wizards: who is on, the rankings, the paper and the post.

use std::collections::BTreeSet;

use super::popup::{Row, hotkey};
use super::session::Session;
use crate::arena::rules::formulas::crypt_opening_day;
use crate::arena::rules::{Command, LONGEST_LETTER, LONGEST_NAME, Refusal, Social};
use crate::arena::world::{CreatureId, Letter, Wizard};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

const MASTHEAD: [&str; 3] = [
    "╔╦╗╦ ╦╔═╗  ╔═╗╦═╗╔═╗╔═╗╔╗╔╔═╗  ╔╦╗╦╔╦╗╔═╗╔═╗",
    " ║ ╠═╣║╣   ╠═╣╠╦╝║  ╠═╣║║║║╣    ║ ║║║║║╣ ╚═╗",
    " ╩ ╩ ╩╚═╝  ╩ ╩╩╚═╚═╝╩ ╩╝╚╝╚═╝   ╩ ╩╩ ╩╚═╝╚═╝",
];

pub fn letters<'a>(letters: impl Iterator<Item = &'a Letter>) -> Text {
    letters
        .map(|letter| {
            Text::from((Colour::Yellow, &letter.from))
                .with(Colour::Gray, format!(", day {}", letter.day))
                .plain(format!("\n  {}\n", letter.text))
        })
        .collect()
}

impl Session<'_> {
    pub fn people(&mut self) -> Result<(), Stop> {
        let online: Vec<&str> = self.online()?.into_iter().map(|id| self.world().wizard_name(id)).collect();
        let row = |key, screen: fn(&mut Self) -> Result<(), Stop>, label: &str| {
            Row::new(
                key,
                screen,
                label,
                format!("Online now: {}.\nEach of these keys also works from the map.", online.join(", ")),
            )
        };
        let rows = vec![
            row('r', Self::rankings, "Rankings, and who is online"),
            row('n', Self::news, "News: The Arcane Times"),
            row('e', Self::mail, "Mail"),
            row('f', Self::fraternity, "Fraternity"),
            row('y', Self::speak, "Say something to all online"),
        ];
        self.pick("People", rows)?.map_or(Ok(()), |screen| screen(self))
    }

    pub fn online(&self) -> Result<BTreeSet<CreatureId>, Stop> {
        Ok(self.keeper.store.seats().online()?)
    }

    pub fn rankings(&mut self) -> Result<(), Stop> {
        let (world, online, plain) = (self.world(), self.online()?, self.call.is_plain());
        let (day, last_day) = (world.calendar.day, self.call.config().season_days);
        let crypt = if world.calendar.crypt_open {
            "The Crypt is open.".into()
        } else {
            format!("The Crypt opens on day {}.", crypt_opening_day(self.call.config()))
        };
        let mut lines: Vec<Text> =
            vec![format!("Season {}, day {day} of at most {last_day}. {crypt}\n", world.calendar.season).into()];
        if !plain {
            lines.push((Colour::Cyan, "     Wizard                Renown  Slain  Deaths").into());
        }
        for (place, (id, wizard)) in (1..).zip(world.ranking()) {
            let notes = [
                (wizard.is_rival(), "rival"),
                (online.contains(&id), "ONLINE"),
                (world.bearer() == Some(id), "HAS THE STAFF"),
                (world.living(id).is_none() && wizard.deaths > 0, "dead"),
                (wizard.protection > 0, "newcomer"),
            ];
            let notes =
                notes.iter().filter(|(applies, _)| *applies).map(|(_, note)| *note).collect::<Vec<_>>().join(", ");
            let Wizard { name, renown, monsters_slain, deaths, .. } = wizard;
            let figures = if plain {
                format!("{place}. {name}, {renown} renown. ")
            } else {
                format!("{place:>3}  {name:<21}{renown:>7}{monsters_slain:>7}{deaths:>8}  ")
            };
            lines.push(
                Text::from((
                    if id == self.me {
                        Colour::Yellow
                    } else if wizard.is_rival() {
                        Colour::Dingy
                    } else {
                        Colour::White
                    },
                    figures,
                ))
                .with(Colour::Green, notes),
            );
        }
        if !world.houses.is_empty() {
            lines.push((Colour::Cyan, "\nFraternities").into());
        }
        for (place, (house, renown)) in (1..).zip(world.house_ranking()) {
            lines.push(format!("{place:>3}  {:<21}{renown:>7}  with {}", house.name, house.members.len()).into());
        }
        if !world.fame.is_empty() {
            lines.push((Colour::Cyan, "\nHall of Fame").into());
        }
        for champion in world.fame.iter().rev() {
            let (rival, how) =
                (if champion.rival { " (rival)" } else { "" }, if champion.by_staff { "the Staff" } else { "rank" });
            lines.push(
                format!("  Season {}: {}{rival}, by {how}, on day {}", champion.season, champion.name, champion.day)
                    .into(),
            );
        }
        self.page("Rankings", lines.into_iter().collect(), "").map(drop)
    }

    pub fn news(&mut self) -> Result<(), Stop> {
        let masthead = MASTHEAD
            .iter()
            .filter(|_| !self.call.is_plain())
            .map(|row| Text::from((Colour::White, format!("{:15}{row}", ""))));
        let mut lines: Vec<Text> = masthead.collect();
        for edition in &self.world().gazette.editions {
            lines.push(
                (Colour::Cyan, format!("\nSeason {}, the morning of day {}", edition.season, edition.day)).into(),
            );
            lines.extend((0..).zip(&edition.stories).map(|(index, story)| {
                Text::from((if index == 0 { Colour::Yellow } else { Colour::Dingy }, format!("  {story}")))
            }));
        }
        if self.world().gazette.editions.is_empty() {
            lines.push("\nThe first edition comes out tomorrow morning.".into());
        }
        self.page("The Arcane Times", lines.into_iter().collect(), "").map(drop)
    }

    pub fn mail(&mut self) -> Result<(), Stop> {
        self.read_mail(false)
    }

    pub fn read_mail(&mut self, new_only: bool) -> Result<(), Stop> {
        let all = self.world().mail.get(&self.me).cloned().unwrap_or_default();
        let shown: Vec<&Letter> = all.iter().rev().filter(|letter| !new_only || !letter.read).collect();
        let correspondent =
            shown.iter().find_map(|letter| letter.sender).filter(|sender| self.world().wizards.contains_key(sender));
        let keys = correspondent
            .map_or("W)rite".into(), |sender| format!("W)rite   R)eply to {}", self.world().wizard_name(sender)));
        let text = if shown.is_empty() { "Your pigeonhole is empty.".into() } else { letters(shown.into_iter()) };
        let key = self.page(if new_only { "New mail" } else { "Mail" }, text, &keys)?;
        let (me, seen) = (self.me, all.last().cloned());
        self.transact(|play| play.perform(me, Command::Social(Social::ReadMail(seen))))?.0?;
        let reader = match key {
            Key::Char('W') => self.pick_wizard("Write to", |_| true)?,
            Key::Char('R') => correspondent,
            _ => None,
        };
        let Some(reader) = reader else { return Ok(()) };
        let name = self.world().wizard_name(reader).to_owned();
        let Some(text) = self.ask_line(&format!("To {name}:"), LONGEST_LETTER)? else { return Ok(()) };
        if self.perform(Command::Social(Social::Write(reader, text)))? {
            self.note((Colour::HiGreen, format!("Your letter is on its way to {name}.")));
        }
        Ok(())
    }

    /// From a menu, or by name when there are too many for one.
    pub fn pick_wizard(&mut self, title: &str, suits: impl Fn(CreatureId) -> bool) -> Result<Option<CreatureId>, Stop> {
        let wizards: Vec<_> =
            self.world().ranking().into_iter().filter(|&(id, _)| id != self.me && suits(id)).collect();
        let row = |(index, &(id, wizard)): (usize, &(CreatureId, &Wizard))| {
            Some(Row::new(hotkey(index)?, id, &wizard.name, if wizard.is_rival() { "A rival." } else { "A caller." }))
        };
        let rows: Option<Vec<Row<CreatureId>>> = wizards.iter().enumerate().map(row).collect();
        let found = match rows {
            Some(rows) if rows.is_empty() => None,
            Some(rows) => return self.pick(title, rows),
            None => match self.ask_line(&format!("{title} (name):"), LONGEST_NAME)? {
                Some(name) => self.world().wizard_named(&name).filter(|&id| suits(id)),
                None => return Ok(None),
            },
        };
        if found.is_none() {
            self.refuse(Refusal::NoSuchWizard);
        }
        Ok(found)
    }
}
