//! What a player can do about another: ignore them, or report them to the sysop.

use super::parts::wizard_picker::pick_wizard;
use crate::arena::rules::{Command, Social};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{Menu, Question, Row, long_list_hotkey};
use crate::arena::world::{CreatureId, House, Letter, World};
use crate::door::Stop;
use crate::term::{Colour, Text};

const IGNORING: &str =
    "Their speech, letters, invitations, notices and comings and goings stop reaching you. They are not told.";
const REPORTING: &str = "Sends the sysop a letter, a notice, something said or a name, just as it reached you.";
/// Of those whom the caller has heard from, so many have a row of their own.
const SUSPECTS: usize = 5;
const LABEL_WIDTH: usize = 42;

pub fn rows() -> Vec<Row<Box<dyn Screen>>> {
    vec![
        Row::new('i', Box::new(Ignore), "Ignore a wizard, or stop", IGNORING),
        Row::new('t', Box::new(Report), "Tell the sysop: report abuse", REPORTING),
    ]
}

/// The choice between the two, for a screen that has one key to spare.
pub struct Pests;

impl Screen for Pests {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        Menu::new("Ignore or report", rows()).pick(session)?.map_or(Ok(()), |mut screen| screen.open(session))
    }
}

/// Something that a caller has put before this one.
#[derive(Clone)]
struct Exhibit {
    sender: Option<CreatureId>,
    about: String,
    /// Such as "said". It reads on from the name.
    how: &'static str,
    quote: String,
}

/// Speech, letters and notices in turn, the latest first, so that much of one kind hides none of another.
fn received(session: &Session) -> Vec<Exhibit> {
    let (world, me) = (session.pov().world, session.pov().me);
    let heard = session.interface.messages.heard().filter(|(id, _)| world.is_person(*id)).map(|(id, words)| Exhibit {
        sender: Some(id),
        about: world.wizard_name(id).into(),
        how: "said",
        quote: words.into(),
    });
    let is_a_callers = |id: CreatureId| id != me && world.wizards.get(&id).is_none_or(|wizard| !wizard.is_rival());
    let written = |letters: Option<&Vec<Letter>>, how| -> Vec<Exhibit> {
        let letters = letters.into_iter().flatten().rev().filter(|letter| letter.sender.is_some_and(is_a_callers));
        letters
            .map(|letter| Exhibit {
                sender: letter.sender,
                about: letter.from.clone(),
                how,
                quote: letter.text.clone(),
            })
            .collect()
    };
    let board = world.house_of(me).map(|(_, house)| &house.board);
    let kinds = [heard.collect(), written(world.mail.get(&me), "wrote"), written(board, "posted")];
    let mut all: Vec<_> = kinds.into_iter().flat_map(|kind| kind.into_iter().enumerate()).collect();
    all.sort_by_key(|&(age, _)| age);
    all.into_iter().map(|(_, exhibit)| exhibit).collect()
}

struct Ignore;

#[derive(Clone, Copy)]
enum Change {
    Begin(Option<CreatureId>),
    Stop(CreatureId),
}

impl Screen for Ignore {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let (world, me) = (session.pov().world, session.pov().me);
        let people = world.wizards.keys().copied().filter(|&id| id != me && world.is_person(id));
        let (ignored, others): (Vec<_>, Vec<_>) = people.partition(|&id| world.ignores(me, id));
        if ignored.is_empty() && others.is_empty() {
            session.refuse("No other caller has a wizard.");
            return Ok(());
        }
        let mut suspects = Vec::new();
        for id in received(session).iter().filter_map(|exhibit| exhibit.sender) {
            if others.contains(&id) && !suspects.contains(&id) && suspects.len() < SUSPECTS {
                suspects.push(id);
            }
        }
        let another = if suspects.is_empty() { "Ignore a wizard" } else { "Ignore another wizard" };
        let changes = (suspects
            .iter()
            .map(|&id| (Change::Begin(Some(id)), format!("Ignore {}", world.wizard_name(id)))))
        .chain((others.len() > suspects.len()).then(|| (Change::Begin(None), another.into())))
        .chain(ignored.iter().map(|&id| (Change::Stop(id), format!("Stop ignoring {}", world.wizard_name(id)))));
        let row = |(index, (change, label)): (usize, (Change, String))| {
            let detail = if matches!(change, Change::Stop(_)) { "What they sent meanwhile is lost." } else { IGNORING };
            let row = Row::new(long_list_hotkey(index)?, change, label, detail);
            Some(row.holding_players_text(!matches!(change, Change::Begin(None))))
        };
        match Menu::new("Ignoring", changes.enumerate().filter_map(row).collect()).pick(session)? {
            Some(Change::Stop(id)) => set_ignoring(session, id, false),
            Some(Change::Begin(Some(id))) => set_ignoring(session, id, true),
            Some(Change::Begin(None)) => pick_wizard(session, "Ignore", |id| others.contains(&id))?
                .map_or(Ok(()), |id| set_ignoring(session, id, true)),
            None => Ok(()),
        }
    }
}

fn set_ignoring(session: &mut Session, id: CreatureId, ignores: bool) -> Result<(), Stop> {
    if session.perform(Command::Social(if ignores { Social::Ignore(id) } else { Social::StopIgnoring(id) }))? {
        let name = session.pov().world.wizard_name(id);
        let done = match ignores {
            true => format!("You are ignoring {name}. To stop, press P and then I."),
            false => format!("You hear {name} again."),
        };
        session.note((Colour::HiGreen, done));
    }
    Ok(())
}

struct Report;

enum Complaint {
    Message(Exhibit),
    WizardsName,
    FraternitysName,
}

impl Screen for Report {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let mut rows = vec![
            Row::new('a', Complaint::WizardsName, "A wizard's name", REPORTING),
            Row::new('b', Complaint::FraternitysName, "A fraternity's name", REPORTING),
        ];
        for (key, exhibit) in (rows.len()..).map_while(long_list_hotkey).zip(received(session)) {
            let (label, detail) = (exhibit.in_brief(), exhibit.in_full());
            rows.push(Row::new(key, Complaint::Message(exhibit), label, detail).holding_players_text(true));
        }
        let exhibit = match Menu::new("Report to the sysop", rows).pick(session)? {
            Some(Complaint::Message(exhibit)) => Some(exhibit),
            Some(Complaint::WizardsName) => pick_name(session)?,
            Some(Complaint::FraternitysName) => pick_fraternity(session)?,
            None => None,
        };
        let Some(exhibit) = exhibit else { return Ok(()) };
        if Question::new("Send this to the sysop?").explained(exhibit.in_full()).confirm(session)? {
            let world = session.pov().world;
            let accused = exhibit.sender.and_then(|id| world.wizards.get(&id)?.caller().cloned());
            let answer = session.call.report(&exhibit.about, accused, &exhibit.quote)?;
            session.note((Colour::HiGreen, answer));
        }
        Ok(())
    }
}

impl Exhibit {
    fn in_brief(&self) -> Text {
        let label = Text::from((Colour::Yellow, &self.about)).plain(format!(" {}: {}", self.how, self.quote));
        if label.width() > LABEL_WIDTH { label.clipped(LABEL_WIDTH - 3).plain("...") } else { label }
    }

    fn in_full(&self) -> Text {
        Text::from((Colour::Yellow, &self.about)).plain(format!(" {}:\n  {}", self.how, self.quote))
    }
}

fn pick_name(session: &mut Session) -> Result<Option<Exhibit>, Stop> {
    let world = session.pov().world;
    let people: Vec<CreatureId> = world.wizards.keys().copied().filter(|&id| world.is_person(id)).collect();
    let sender = pick_wizard(session, "Report", |id| people.contains(&id))?;
    Ok(sender.and_then(|id| session.pov().world.wizards.get(&id)).map(|wizard| Exhibit {
        sender,
        about: wizard.name.clone(),
        how: "has taken",
        quote: format!("The name {}, and the symbol {}", wizard.name, wizard.symbol),
    }))
}

fn pick_fraternity(session: &mut Session) -> Result<Option<Exhibit>, Stop> {
    let world = session.pov().world;
    let houses = world.houses.values().filter_map(|house| Some((house, naming_of(world, house)?)));
    let row = |(key, (house, exhibit)): (char, (&House, Exhibit))| {
        let detail = exhibit.in_full();
        Row::new(key, exhibit, &house.name, detail).holding_players_text(true)
    };
    let rows: Vec<_> = (0..).map_while(long_list_hotkey).zip(houses).map(row).collect();
    if rows.is_empty() {
        session.refuse("No caller has a fraternity.");
        return Ok(None);
    }
    Menu::new("Report", rows).pick(session)
}

/// Its founder answers for its name, or its head once they have gone.
fn naming_of(world: &World, house: &House) -> Option<Exhibit> {
    let founder = house.founder.filter(|id| world.wizards.contains_key(id));
    let id = founder.or(house.members.first().copied()).filter(|&id| world.is_person(id))?;
    let quote = format!("The fraternity {}", house.name);
    Some(Exhibit { sender: Some(id), about: world.wizard_name(id).into(), how: "answers for", quote })
}
