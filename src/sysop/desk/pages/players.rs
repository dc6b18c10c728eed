//! Every door's players, with their figures and their posts.

use anyhow::Result;

use super::moderation;
use crate::door::{Ban, Listed, Usage};
use crate::dropfile::Character;
use crate::sysop::bans;
use crate::sysop::desk::browser::{Depth, browse};
use crate::sysop::desk::console::Console;
use crate::sysop::desk::sheet::{Action, Row, Sheet, Told};
use crate::sysop::people::{Bearer, Whose};
use crate::sysop::player::list::{self, Player, Section};
use crate::sysop::player::posts::{self, Found};
use crate::sysop::player::{figures, naming, relink};
use crate::term::{Colour, LineEditor, Text, counted, safe_text};

const LONGEST_NAME: usize = 40;
const LONGEST_PATH: usize = 1000;

pub fn players(console: &Console) -> Result<Sheet> {
    let bans = bans::in_force(&console.board)?;
    let sections = list::sections(&console.board)?;
    let mut all =
        Vec::from_iter(sections.iter().flat_map(|section| section.players.iter().map(move |one| (section, one))));
    all.sort_by_key(|(_, player)| player.listed.caller.is_none());
    Ok(Sheet {
        title: "Players".into(),
        heading: format!("{:<21}Door   {:<15}{:<12}State", "Name", "Alias", "Last call"),
        rows: all.into_iter().map(|(section, player)| row(section, player, &bans)).collect(),
        if_empty: "Nobody has played yet.",
        ..Sheet::default()
    })
}

fn row(section: &Section, player: &Player, bans: &[Ban]) -> Row {
    let Listed { name, caller, figures, states } = &player.listed;
    let name = safe_text(name);
    let ban = caller.as_ref().and_then(|caller| bans.iter().find(|ban| ban.caller.same_caller(caller)));
    let tone = match (ban, states.contains(&"online".into())) {
        (Some(_), _) => Colour::HiRed,
        (None, true) => Colour::HiGreen,
        (None, false) => Colour::Dingy,
    };
    let states = states.join(", ");
    let alias = player.alias.as_deref().unwrap_or("-");
    let last_call = player.last_call.map_or("-".into(), |time| time.date().to_string());
    let line = Text::from((if caller.is_some() { Colour::White } else { Colour::Gray }, format!("{name:<21}")));
    let line = line.plain(format!("{:<7}{alias:<15.14}{last_call:<12}", player.door.name())).with(tone, &states);
    let has_figures = !figures.trim().is_empty();
    let place = format!(", in {}{}{states}.", section.title, if states.is_empty() { "" } else { ": " });
    let detail = [
        Some(Text::from((Colour::White, &name)).plain(place)),
        has_figures.then(|| Text::from((Colour::HiMagenta, &section.heading)).plain(format!("\n{figures}"))),
        ban.map(|ban| (Colour::HiRed, bans::describe(ban)).into()),
    ];
    let as_caller = caller.clone().map(|caller| Character { name, caller });
    let actions = [
        has_figures.then(|| Action::on("E)dit", player, edit)),
        Some(Action::on("R)ename", player, rename)),
        caller.as_ref().map(|_| {
            Action::on("P)osts", player, |console, player| {
                posts(console, &player.listed.name, &Whose::in_door(player.door))
            })
        }),
        caller.as_ref().map(|_| Action::on("L)ink anew", player, link_anew)),
        ban.map(|ban| Action::on("U)nban", ban, moderation::unban))
            .or(as_caller.map(|caller| Action::on("B)an", &caller, moderation::ban))),
        Some(Action::on("D)elete", player, delete)),
    ];
    Row::new(line, detail.into_iter().flatten().collect::<Text>()).offering(actions.into_iter().flatten())
}

fn edit(console: &mut Console, player: &Player) -> Told {
    let read = |console: &Console| {
        let row = |(field, value): (String, i32)| {
            let line = Text::from(format!("{field:<12}")).with(Colour::White, format!("{value:>8}"));
            let change = Action::on("Enter) change", &(player.clone(), field, value), change_figure);
            Row::new(line, "A change is made at once, even while they are online.").offering([change])
        };
        Ok(Sheet {
            title: format!("Edit {}", safe_text(&player.listed.name)),
            heading: format!("{:<12}{:>8}", "Figure", "Value"),
            rows: player.door.figures(&console.board, &player.listed.name)?.into_iter().map(row).collect(),
            ..Sheet::default()
        })
    };
    browse(console, Depth::Nested, &read).map(|_| None)
}

fn change_figure(console: &mut Console, (player, field, value): &(Player, String, i32)) -> Told {
    let question = format!("{field} is {value}. Give a number, or +N or -N to move it by that much.");
    let answer = console.ask_for(&format!("Edit {}", player.listed.name), question, LineEditor::new(10))?;
    let set = |answer| figures::set(&console.board, player.door, &player.listed.name, &[format!("{field}={answer}")]);
    Ok(answer.map(set).transpose()?)
}

fn rename(console: &mut Console, player: &Player) -> Told {
    let name = &player.listed.name;
    let question = "The new name, which takes the old one's place wherever that is shown:";
    let new = console.ask_for(&format!("Rename {name}"), question, LineEditor::new(LONGEST_NAME))?;
    Ok(new.map(|new| naming::rename(&console.board, name, &new, &Whose::in_door(player.door), false)).transpose()?)
}

fn link_anew(console: &mut Console, player: &Player) -> Told {
    let title = format!("Relink {}", player.listed.name);
    let question = "All that they have goes to another account. Give the path of a drop file that describes it, or only \
                    its record number if nothing else has changed:";
    let Some(account) = console.ask_for(&title, question, LineEditor::new(LONGEST_PATH))? else { return Ok(None) };
    let mut realm = None;
    if account.parse::<u32>().is_err() {
        let question = "The --realm of the board that wrote the file. Leave it blank for your own.";
        let Some(name) = console.ask(&title, question, LineEditor::new(LONGEST_PATH))? else { return Ok(None) };
        realm = (!name.is_empty()).then(|| name.parse()).transpose().map_err(Usage)?;
    }
    Ok(Some(relink::Arguments::for_desk(&player.listed.name, player.door, &account, realm).run(&console.board)?))
}

fn delete(console: &mut Console, Player { door, listed, .. }: &Player) -> Told {
    let is_confirmed =
        console.confirm("Delete", format!("Take {} out of {}?", safe_text(&listed.name), door.title()))?;
    let bearer = Bearer { name: listed.name.clone(), caller: listed.caller.clone(), door: Some(*door), is_here: true };
    Ok(is_confirmed.then(|| naming::remove(&console.board, &bearer, false)).transpose()?)
}

pub fn posts(console: &mut Console, name: &str, whose: &Whose) -> Told {
    let read = |console: &Console| {
        let found = posts::of_player(&console.board, name, whose)?;
        let row = |one: &Found| {
            let text = safe_text(&one.post.text);
            let line = Text::from(format!("{:<12}{:<23.22}", one.post.kind.to_string(), safe_text(&one.post.place)));
            let read = Action::on("Enter) read", one, |console, one| {
                console.tell(&one.post.place, (Colour::White, safe_text(&one.post.text))).map(|()| None)
            });
            Row::new(line.with(Colour::White, &text), (Colour::White, &text))
                .offering([read, Action::on("E)rase", &vec![one.clone()], |console, one| erase(console, one))])
        };
        Ok(Sheet {
            title: format!("What {} has written", safe_text(name)),
            heading: format!("{:<12}{:<23}Text", "Kind", "Where"),
            rows: found.iter().map(row).collect(),
            if_empty: posts::NONE,
            actions: Vec::from_iter(
                (found.len() > 1).then(|| Action::on("A)ll erased", &found, |console, all| erase(console, all))),
            ),
            is_live: false,
        })
    };
    browse(console, Depth::Nested, &read).map(|_| None)
}

fn erase(console: &mut Console, chosen: &[Found]) -> Told {
    let is_confirmed = console.confirm("Erase", format!("Erase {}?", counted(chosen.len() as u32, "post")))?;
    Ok(is_confirmed.then(|| posts::erase(&console.board, chosen)).transpose()?)
}
