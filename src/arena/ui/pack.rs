//! Picking things up, and what is carried.

use super::describe;
use super::popup::{Row, hotkey};
use super::session::Session;
use crate::arena::rules::{Command, PACK_SIZE, formulas};
use crate::arena::tiles;
use crate::arena::world::{Item, ItemId, capitalised, definite};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

impl Session<'_> {
    pub fn item_rows<'b>(&self, items: impl IntoIterator<Item = &'b Item>) -> Vec<Row<ItemId>> {
        let row = |(index, item): (usize, &Item)| {
            let (tile, plain) = (tiles::item(item), self.call.is_plain());
            let name = Text::default()
                .with(tile.style, if plain { String::new() } else { format!("{} ", tile.marks[0]) })
                .plain(item.name());
            let detail = self.compared(item);
            Some(Row::new(
                hotkey(index)?,
                item.id,
                name.with(Colour::HiGreen, if item.worn { " (in use)" } else { "" }),
                detail,
            ))
        };
        items.into_iter().enumerate().map_while(row).collect()
    }

    pub fn get(&mut self) -> Result<(), Stop> {
        let mut things: Vec<&Item> =
            self.world().pile(self.body.pos).iter().filter(|item| item.remains.is_none()).collect();
        things.sort_by_key(|item| (!item.is_staff(), !item.is_interesting(), item.kind.class));
        let choice = match things[..] {
            [] => {
                self.refuse("There is nothing here to take. Stand on a thing to get it.");
                None
            }
            [only] => Some(only.id),
            _ => self.pick("Get, for 1 AP", self.item_rows(things))?,
        };
        let Some(id) = choice else { return Ok(()) };
        self.perform(Command::Take(id))?;
        let Some(item) = self.body.item(id).filter(|item| item.kind.class.is_gear() && !item.worn) else {
            return Ok(());
        };
        let (caption, question) = (self.compared(item), format!("Use {} instead, for 1 AP?", definite(&item.name())));
        if self.body.ap > 0 && self.confirm(Some(caption), &question)? {
            self.perform(Command::Equip(id))?;
        }
        Ok(())
    }

    /// What an object does, beside what it would replace.
    fn compared(&self, item: &Item) -> Text {
        let worn = self.body.worn(item.kind.class).filter(|worn| worn.id != item.id);
        let comparison =
            worn.map(|worn| format!("\nYour {}: {}", worn.name(), describe::item(worn))).unwrap_or_default();
        Text::from((Colour::White, capitalised(&item.name()) + ": "))
            .plain(describe::item(item))
            .with(Colour::Cyan, comparison)
    }

    pub fn items(&mut self) -> Result<(), Stop> {
        let body = &self.body;
        let mut pack: Vec<&Item> = body.pack.iter().collect();
        pack.sort_by_key(|item| (item.kind.class, !item.worn));
        let mut rows = vec![
            Row::heading((
                Colour::White,
                format!("Physique {}  Agility {}  Intellect {}", body.physique, body.agility, body.intellect),
            )),
            Row::heading(format!(
                "Blow {}  Armour {}  Block {}%",
                formulas::force(body),
                formulas::armour(body),
                formulas::block(body)
            )),
            Row::heading(if pack.is_empty() { "You carry nothing." } else { "" }),
        ];
        rows.extend(self.item_rows(pack));
        let title = format!("Items: {} of {PACK_SIZE}", body.pack.len());
        let Some(item) = self.pick(title, rows)?.and_then(|id| self.body.item(id).cloned()) else { return Ok(()) };
        let keys = match item.kind.is_usable().then_some(()) {
            Some(_) => "U)se  D)rop  Q) back",
            None if item.worn => "U) put it away  D)rop  Q) back",
            None if item.kind.class.is_gear() => "U)se it  D)rop  Q) back",
            None => "D)rop  Q) back",
        };
        let command = match (
            self.ask_key(Some(self.compared(&item)), &capitalised(&item.name()), keys)?,
            item.kind.is_usable().then_some(item.kind.casts),
        ) {
            (Key::Char('D'), _) => Some(Command::Drop(item.id)),
            (Key::Char('U') | Key::Enter, Some(Some(spell))) => {
                self.aim(spell)?.map(|target| Command::Use(item.id, target))
            }
            (Key::Char('U') | Key::Enter, Some(_)) => Some(Command::Use(item.id, self.body.pos)),
            (Key::Char('U') | Key::Enter, None) => Some(Command::Equip(item.id)),
            _ => None,
        };
        command.map_or(Ok(()), |command| self.perform(command).map(drop))
    }
}
