//! From a name that the sysop types to whoever has it.

use anyhow::{Result, bail};

use super::databases::door_by_name;
use crate::accounts::{Account, SERVER};
use crate::door::{Act, Board, Door, JOURNAL, LoggedCall, Usage, Visitor, did_you_mean};
use crate::doors::{self, DOORS};
use crate::dropfile::{Character, Identity};
use crate::term::safe_text;

/// For a name that more than one person has.
#[derive(clap::Args, Clone, Default)]
pub struct Whose {
    /// The door that NAME is in, if it is somebody else's in another
    #[arg(long, value_parser = door_by_name())]
    pub door: Option<&'static dyn Door>,
    /// NAME is an account on the server
    #[arg(long, conflicts_with = "door")]
    pub account: bool,
}

/// A name, where it is found, and whose it is.
#[derive(Clone)]
pub struct Bearer {
    pub name: String,
    /// A rival, or a player who has long gone, has none.
    pub caller: Option<Identity>,
    /// `None` for the server's accounts.
    pub door: Option<&'static dyn Door>,
    /// Whether it is a caller's character or account now, and not what is left of one.
    pub is_here: bool,
}

impl Whose {
    pub fn in_door(door: &'static dyn Door) -> Self {
        Self { door: Some(door), account: false }
    }

    pub fn covers(&self, bearer: &Bearer) -> bool {
        match self.door {
            Some(only) => bearer.door.is_some_and(|door| door.name() == only.name()),
            None => !self.account || bearer.door.is_none(),
        }
    }
}

impl Bearer {
    pub fn is_of(&self, caller: &Identity) -> bool {
        self.caller.as_ref().is_some_and(|own| own.same_caller(caller))
    }

    pub fn is_same_person(&self, other: &Self) -> bool {
        let is_itself = self.name == other.name && self.flag() == other.flag() && self.caller == other.caller;
        is_itself || other.caller.as_ref().is_some_and(|caller| self.is_of(caller))
    }

    fn flag(&self) -> String {
        self.door.map_or("--account".into(), |door| format!("--door {}", door.name()))
    }
}

pub fn is_same_name(name: &str, typed: &str) -> bool {
    name.to_lowercase() == typed.trim().to_lowercase()
}

/// Those that have a world, so that looking makes none.
pub fn open_doors(board: &Board) -> impl Iterator<Item = &'static dyn Door> {
    DOORS.into_iter().filter(|door| door.path(&board.dir).exists())
}

/// Every name in the doors' worlds, and the server's accounts.
pub fn everyone(board: &Board) -> Result<Vec<Bearer>> {
    let mut all = Vec::new();
    let acted_on = acted_on(board)?;
    for door in open_doors(board) {
        let characters = door.callers(board)?;
        let mut others = door.other_names(board)?;
        others.retain(|other| characters.iter().all(|character| !is_same_name(&character.name, other)));
        others.sort();
        others.dedup();
        let owner = |name: &str| {
            acted_on.iter().find(|one| one.name == name && Whose::in_door(door).covers(one))?.caller.clone()
        };
        let door = Some(door);
        all.extend(characters.into_iter().map(|Character { name, caller }| Bearer {
            name,
            caller: Some(caller),
            door,
            is_here: true,
        }));
        all.extend(others.into_iter().map(|name| Bearer { caller: owner(&name), name, door, is_here: false }));
    }
    let bearer = |account: &Account| Bearer {
        name: account.name.clone(),
        caller: Some(account.identity()),
        door: None,
        is_here: true,
    };
    all.extend(SERVER.read(board, |register| Vec::from_iter(register.accounts.values().map(bearer)))?);
    Ok(all)
}

/// Whose the names were that the sysop has removed or changed, which the doors have forgotten. The latest first.
fn acted_on(board: &Board) -> Result<Vec<Bearer>> {
    let bearers = |act: &Act| {
        let doors = DOORS.into_iter().filter(|door| act.stands_in(door.name()));
        let bearer = |door| {
            let (name, caller) = act.about.clone()?;
            Some(Bearer { name, caller: Some(caller), door: Some(door), is_here: false })
        };
        Vec::from_iter(doors.filter_map(bearer))
    };
    JOURNAL.read(board, |journal| journal.acts.values().rev().flat_map(bearers).collect())
}

/// The first that has the name, even if somebody else has it in a later door.
pub fn first_named(name: &str, known: &[Bearer], whose: &Whose) -> Result<Bearer> {
    let known = || known.iter().filter(|bearer| whose.covers(bearer));
    let unknown = || {
        let advice = did_you_mean(name, known().map(|bearer| bearer.name.as_str()), "player list");
        Usage(format!("nobody is called {name:?}; {advice}"))
    };
    Ok(known().find(|bearer| is_same_name(&bearer.name, name)).cloned().ok_or_else(unknown)?)
}

pub fn only_one_named(name: &str, known: &[Bearer], whose: &Whose) -> Result<Bearer> {
    let first = first_named(name, known, whose)?;
    let namesakes = || known.iter().filter(|bearer| whose.covers(bearer) && is_same_name(&bearer.name, name));
    if namesakes().any(|other| !other.is_same_person(&first)) {
        let choice = |bearer: &Bearer| match &bearer.caller {
            Some(caller) => {
                let record = caller.record().map(|record| format!(" (record {record})")).unwrap_or_default();
                format!("{} for {}, of {}{record}", bearer.flag(), bearer.name, caller.realm())
            }
            None => format!("{} for {}, who is no caller", bearer.flag(), bearer.name),
        };
        let choices = Vec::from_iter(namesakes().map(choice)).join(", or ");
        bail!(Usage(safe_text(&format!("more than one player has the name {name:?}; add {choices}"))));
    }
    Ok(first)
}

/// By a character, even one that the sysop has removed, or an account; failing those, by a name in the call log.
pub fn caller_named(board: &Board, name: &str, whose: &Whose) -> Result<Character> {
    let (mut known, others): (Vec<_>, Vec<_>) = everyone(board)?.into_iter().partition(|bearer| bearer.is_here);
    for former in acted_on(board)?.into_iter().filter(|former| is_same_name(&former.name, name)) {
        if !known.iter().any(|other| is_same_name(&other.name, name) && other.flag() == former.flag()) {
            known.push(former);
        }
    }
    if first_named(name, &known, whose).is_err() {
        let remembered = remembered(board);
        for bearer in remembered.into_iter().filter(|bearer| whose.covers(bearer)) {
            // A name that has changed hands means its latest bearer on each board.
            let is_listed = |listed: &Bearer| {
                let realms = [listed, &bearer].map(|one| one.caller.as_ref().map(Identity::realm));
                listed.name == bearer.name && realms[0] == realms[1] && whose.covers(listed)
            };
            if !is_same_name(&bearer.name, name) || !known.iter().any(is_listed) {
                known.push(bearer);
            }
        }
    }
    if let (Err(_), Ok(other)) = (first_named(name, &known, whose), first_named(name, &others, whose)) {
        bail!(Usage(format!("{} is a rival, or a name that some caller has left behind", safe_text(&other.name))));
    }
    let Bearer { name, caller, .. } = only_one_named(name, &known, whose)?;
    Ok(Character { name, caller: caller.unwrap_or_default() })
}

/// The latest first.
fn remembered(board: &Board) -> Vec<Bearer> {
    let online = board.online().into_iter().map(|online| online.visitor);
    let visitors = online.chain(LoggedCall::all(&board.dir).rev().map(|call| call.visitor));
    let mut seen = std::collections::HashSet::new();
    let mut bearers = Vec::new();
    for Visitor { door, caller, alias, character, .. } in visitors.filter(Visitor::is_known) {
        for name in character.map(|(name, _)| name).into_iter().chain(alias) {
            if seen.insert((name.clone(), door.clone(), caller.clone())) {
                let door = doors::named(&door);
                bearers.push(Bearer { name, caller: Some(caller.clone()), door, is_here: false });
            }
        }
    }
    bearers
}
