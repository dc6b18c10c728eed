//! Founding, joining and living in a fraternity.

use super::people::letters;
use super::popup::{Row, hotkey};
use super::session::Session;
use crate::arena::rules::{Command, LONGEST_LETTER, LONGEST_NAME, Refusal, Social};
use crate::arena::world::{CreatureId, House, HouseId};
use crate::door::Stop;
use crate::term::{Colour, Key};

const BENEFITS: &str =
    "Members share a map, a board and a chest, learn faster from each other, and are spared by each other's spells.";

#[derive(Clone, Copy)]
enum Choice {
    Found,
    Join(HouseId),
    Board,
    Invite,
    Deposit,
    Withdraw,
    Expel,
    Leave,
}

impl Session<'_> {
    pub fn fraternity(&mut self) -> Result<(), Stop> {
        let (own, allowed) =
            (self.world().house_of(self.me).map(|(_, house)| house.clone()), self.call.config().fraternity);
        let (title, rows) = match &own {
            Some(house) => (house.name.clone(), self.members_rows(house, allowed)),
            None if allowed => ("Fraternities".to_owned(), self.outsiders_rows()),
            None => {
                self.refuse(Refusal::NoFraternities);
                return Ok(());
            }
        };
        let Some(choice) = self.pick(title, rows)? else { return Ok(()) };
        let Some((social, done)) = self.spell_out(choice, &own.unwrap_or_default())? else { return Ok(()) };
        if self.perform(Command::Social(social))? {
            self.note((Colour::HiGreen, done));
        }
        Ok(())
    }

    fn roll(&self, house: &House) -> String {
        house.members.iter().map(|&id| self.world().wizard_name(id)).collect::<Vec<_>>().join(", ")
    }

    fn outsiders_rows(&self) -> Vec<Row<Choice>> {
        let invitations = self.world().houses.iter().filter(|(_, house)| house.invited.contains(&self.me)).take(10);
        let join = |(index, (&id, house)): (usize, (&HouseId, &House))| {
            Some(Row::new(
                hotkey(index + 9)?,
                Choice::Join(id),
                format!("Join {}", house.name),
                format!("{BENEFITS}\nIt has {}.", self.roll(house)),
            ))
        };
        invitations
            .enumerate()
            .map_while(join)
            .chain([Row::new('f', Choice::Found, "Found one of your own", BENEFITS)])
            .collect()
    }

    fn members_rows(&self, house: &House, allowed: bool) -> Vec<Row<Choice>> {
        let row = |key, choice, label: String| {
            Row::new(key, choice, label, format!("Members, the head first: {}.", self.roll(house)))
        };
        let mut rows = Vec::new();
        if allowed {
            rows.extend([
                row('b', Choice::Board, format!("Message board ({})", house.board.len())),
                row('i', Choice::Invite, "Invite a wizard".into()),
                row('p', Choice::Deposit, "Put something in the chest".into()),
                row('t', Choice::Withdraw, format!("Take from the chest ({})", house.chest.len())),
            ]);
            rows.extend(
                (house.members.first() == Some(&self.me)).then(|| row('e', Choice::Expel, "Expel a member".into())),
            );
        }
        rows.push(row('l', Choice::Leave, "Leave".into()));
        rows
    }

    /// Asks whatever more the choice needs, and gives the command with what to say once it is done.
    fn spell_out(&mut self, choice: Choice, house: &House) -> Result<Option<(Social, &'static str)>, Stop> {
        let is_member = |id: CreatureId| house.members.contains(&id);
        Ok(match choice {
            Choice::Found => self
                .ask_line("Its name:", LONGEST_NAME)?
                .map(|name| (Social::Found(name), "It is founded. Press F to invite others.")),
            Choice::Join(id) => Some((Social::Join(id), "You are admitted. Your map has grown: press M.")),
            Choice::Board => {
                let posts = if house.board.is_empty() {
                    "Nothing is pinned up.".into()
                } else {
                    letters(house.board.iter().rev())
                };
                let wants_to_post = self.page(&house.name, posts, "P)ost")? == Key::Char('P');
                let text = if wants_to_post { self.ask_line("Post:", LONGEST_LETTER)? } else { None };
                text.map(|text| (Social::Post(text), "It is pinned up."))
            }
            Choice::Invite => self
                .pick_wizard("Invite", |id| !is_member(id))?
                .map(|id| (Social::Invite(id), "The invitation is sent.")),
            Choice::Expel => self.pick_wizard("Expel", is_member)?.map(|id| (Social::Expel(id), "They are expelled.")),
            Choice::Deposit => self
                .pick("Put in, from a sanctuary", self.item_rows(&self.body.pack))?
                .map(|item| (Social::Deposit(item), "It is in the chest.")),
            Choice::Withdraw => self
                .pick("Take out, from a sanctuary", self.item_rows(&house.chest))?
                .map(|item| (Social::Withdraw(item), "It is in your pack.")),
            Choice::Leave => {
                self.confirm(None, &format!("Leave {}?", house.name))?.then_some((Social::Leave, "You have left."))
            }
        })
    }
}
