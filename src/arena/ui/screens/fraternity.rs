//! Founding, joining and living in a fraternity.

use super::parts::item_rows::item_rows;
use super::parts::letters::letters;
use super::parts::wizard_picker::pick_wizard;
use super::pests::Pests;
use crate::arena::rules::{Command, LONGEST_LETTER, LONGEST_NAME, Refusal, Social};
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{Menu, Pager, Question, Row, ask_line, long_list_hotkey};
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

pub struct Fraternity;

impl Screen for Fraternity {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let pov = session.pov();
        let own = pov.world.house_of(pov.me).map(|(_, house)| house.clone());
        let menu = match &own {
            Some(house) => members_menu(pov, house),
            None if pov.config.fraternity => outsiders_menu(pov),
            None => {
                session.refuse(Refusal::NoFraternities);
                return Ok(());
            }
        };
        let Some(choice) = menu.pick(session)? else { return Ok(()) };
        let Some((social, done)) = ask_details(session, choice, &own.unwrap_or_default())? else { return Ok(()) };
        if matches!(&social, Social::Found(name) if session.call.refused_names()?.refuses(name)) {
            session.refuse(Refusal::RefusedName);
        } else if session.perform(Command::Social(social))? {
            session.note((Colour::HiGreen, done));
        }
        Ok(())
    }
}

fn member_names(pov: Viewpoint, house: &House) -> String {
    house.members.iter().map(|&id| pov.world.wizard_name(id)).collect::<Vec<_>>().join(", ")
}

fn outsiders_menu(pov: Viewpoint) -> Menu<Choice> {
    let invitations = pov.world.houses.iter().filter(|(_, house)| house.invited.contains(&pov.me));
    let join = |(key, (&id, house)): (char, (&HouseId, &House))| {
        let detail = format!("{BENEFITS}\nIt has {}.", member_names(pov, house));
        Row::new(key, Choice::Join(id), format!("Join {}", house.name), detail).holding_players_text(true)
    };
    let found = Row::new('f', Choice::Found, "Found one of your own", BENEFITS);
    // From J, and enough for an invitation from every wizard.
    let keys = (0..).map_while(long_list_hotkey).skip_while(|&key| key != 'j');
    Menu::new("Fraternities", keys.zip(invitations).map(join).chain([found]).collect())
}

fn members_menu(pov: Viewpoint, house: &House) -> Menu<Choice> {
    let detail = format!("Members, the head first: {}.", member_names(pov, house));
    let row = |key, choice, label: &str| Row::new(key, choice, label, &detail);
    let mut rows = Vec::new();
    if pov.config.fraternity {
        rows.extend([
            row('b', Choice::Board, &format!("Message board ({})", pov.world.heeded(pov.me, &house.board).len())),
            row('i', Choice::Invite, "Invite a wizard"),
            row('p', Choice::Deposit, "Put something in the chest"),
            row('t', Choice::Withdraw, &format!("Take from the chest ({})", house.chest.len())),
        ]);
        if house.members.first() == Some(&pov.me) {
            rows.push(row('e', Choice::Expel, "Expel a member"));
        }
    }
    rows.push(row('l', Choice::Leave, "Leave"));
    Menu::new(&house.name, rows)
}

/// Asks whatever more the choice needs, and gives the command with what to say once it is done.
fn ask_details(session: &mut Session, choice: Choice, house: &House) -> Result<Option<(Social, &'static str)>, Stop> {
    let pov = session.pov();
    let is_member = |id: CreatureId| house.members.contains(&id);
    Ok(match choice {
        Choice::Found => ask_line(session, "Its name:", LONGEST_NAME)?
            .map(|name| (Social::Found(name), "It is founded. Press F to invite others.")),
        Choice::Join(id) => Some((Social::Join(id), "You are admitted. Your map has grown: press M.")),
        Choice::Board => show_board(session, house)?.map(|text| (Social::Post(text), "It is pinned up.")),
        Choice::Invite => pick_wizard(session, "Invite", |id| !is_member(id))?
            .map(|id| (Social::Invite(id), "The invitation is sent.")),
        Choice::Expel => pick_wizard(session, "Expel", is_member)?.map(|id| (Social::Expel(id), "They are expelled.")),
        Choice::Deposit => Menu::new("Put in, from a sanctuary", item_rows(pov, &pov.body.pack))
            .pick(session)?
            .map(|item| (Social::Deposit(item), "It is in the chest.")),
        Choice::Withdraw => Menu::new("Take out, from a sanctuary", item_rows(pov, &house.chest))
            .pick(session)?
            .map(|item| (Social::Withdraw(item), "It is in your pack.")),
        Choice::Leave => Question::new(format!("Leave {}?", house.name))
            .confirm(session)?
            .then_some((Social::Leave, "You have left.")),
    })
}

/// Gives what the caller wants to post, if anything.
fn show_board(session: &mut Session, house: &House) -> Result<Option<String>, Stop> {
    let notices = session.pov().world.heeded(session.pov().me, &house.board);
    let posts = if notices.is_empty() { "Nothing is pinned up.".into() } else { letters(notices.into_iter().rev()) };
    match Pager::new(&house.name, posts).ask(session, "P)ost   I)gnore or report")? {
        Key::Char('P') => ask_line(session, "Post:", LONGEST_LETTER),
        Key::Char('I') => Pests.open(session).map(|()| None),
        _ => Ok(None),
    }
}
