//! `wa-util player list`.

use anyhow::Result;
use chrono::NaiveDateTime;

use crate::door::{Board, Door, Listed, Online, Roster};
use crate::doors::DOORS;
use crate::dropfile::Realm;
use crate::sysop::calls::LastCalls;
use crate::sysop::text;
use crate::sysop::{bans, people};
use crate::term::safe_text;

#[derive(Clone)]
pub struct Player {
    pub door: &'static dyn Door,
    /// With the states that every door shares.
    pub listed: Listed,
    pub alias: Option<String>,
    pub last_call: Option<NaiveDateTime>,
}

/// One door's.
pub struct Section {
    pub title: &'static str,
    pub heading: String,
    pub players: Vec<Player>,
    pub notes: Vec<String>,
}

pub fn sections(board: &Board) -> Result<Vec<Section>> {
    let last_calls = LastCalls::read(board)?;
    let online = board.online();
    let bans = bans::in_force(board)?;
    let player = |door: &'static dyn Door, mut listed: Listed| {
        let (alias, last_call) = listed.caller.as_ref().map(|caller| last_calls.of(caller)).unwrap_or_default();
        if let Some(caller) = &listed.caller {
            let is_guest = !matches!(caller.realm(), Realm::Home | Realm::Console);
            let is_playing = |Online { visitor, .. }: &Online| {
                visitor.door == door.name() && visitor.character.is_some() && visitor.name() == listed.name
            };
            let is_online = !listed.states.contains(&"online".into()) && online.iter().any(is_playing);
            let states = [
                is_guest.then(|| safe_text(&format!("of {}", caller.realm()))),
                bans.iter().any(|ban| ban.caller.same_caller(caller)).then(|| "banned".into()),
                is_online.then(|| "online".into()),
            ];
            listed.states.splice(..0, states.into_iter().flatten());
        }
        Player { door, listed, alias, last_call }
    };
    let others = people::open_doors(board).filter(|door| door.name() != DOORS[0].name());
    let section = |door: &'static dyn Door| {
        let Roster { heading, players, notes } = door.roster(board)?;
        let players = players.into_iter().map(|listed| player(door, listed)).collect();
        Ok(Section { title: door.title(), heading, players, notes })
    };
    [DOORS[0]].into_iter().chain(others).map(section).collect()
}

impl Player {
    fn alias_and_last_call(&self) -> String {
        let last_call = self.last_call.map_or("-".into(), |time| time.format("%F %R").to_string());
        format!("{:<16} {last_call:<16}", self.alias.as_deref().unwrap_or("-"))
    }
}

pub fn run(board: &Board) -> Result<String> {
    let mut paragraphs = Vec::new();
    for Section { title, heading, players, notes } in sections(board)? {
        if paragraphs.is_empty() || !players.is_empty() {
            let heading = format!("{title:<20}{heading}  {:<16} {:<16}  State", "Alias", "Last call");
            let row = |player: &Player| {
                let Listed { name, figures, states, .. } = &player.listed;
                format!("{:<20}{figures}  {}  {}", safe_text(name), player.alias_and_last_call(), states.join(", "))
            };
            paragraphs.push(text::lines([heading].into_iter().chain(players.iter().map(row)).chain(notes), ""));
        }
    }
    Ok(paragraphs.join("\n\n"))
}
