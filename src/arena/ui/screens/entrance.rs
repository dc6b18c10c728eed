//! From the title screen to a seat in the arena.

use std::time::{Duration, Instant};

use super::title;
use crate::arena::dice::Dice;
use crate::arena::keeper::Keeper;
use crate::arena::rules::names::{self, TakenNames};
use crate::arena::rules::{self, LONGEST_NAME, Play, Refusal};
use crate::arena::world::{Absentee, CreatureId, MAX_WIZARDS, Parting, Player, Wizard, World};
use crate::door::{Arrival, Call, RefusedNames, Stop};
use crate::dropfile::Identity;
use crate::store::Pass;
use crate::term::{Colour, LineEditor, safe_name};

const LONGEST_WAIT: Duration = Duration::from_secs(120);
const STORY: &str = "Under Arcane University lie the storerooms, and under the storerooms things get worse. \
At the far end the Founder sits with his Staff. Take it, keep it for five nights, and the season is yours.\n\n\
Each day you have a few action points to spend. Each night the monsters move, and you do not. Choose your bed with care.\n";

/// Where a caller goes from the entrance.
pub enum Admission {
    Arena(CreatureId, Arrival),
    /// The arena is full, and they would like this instead.
    Examination,
    Leaving,
}

pub fn has_title(call: &Call) -> bool {
    !call.is_by_side_door() && !call.is_hurried()
}

/// Waits out wa-util's night, if it is running.
pub fn wait_for_semaphore(call: &mut Call, keeper: &Keeper) -> Result<Pass, Stop> {
    let started = Instant::now();
    let mut has_waited = false;
    loop {
        if let Some(pass) = keeper.try_enter()? {
            if has_waited && has_title(call) {
                title::show(call)?;
            }
            return Ok(pass);
        }
        if !std::mem::replace(&mut has_waited, true) {
            call.say((Colour::Yellow, "The nightly maintenance is running. Please wait."));
        }
        if started.elapsed() > LONGEST_WAIT {
            return Err(Stop::Maintenance);
        }
        call.key_within(Duration::from_millis(200))?;
    }
}

/// The alias if it will do, else something like it; with none that is allowed, a made-up name.
fn suggest_name(taken: &TakenNames, alias: Option<&str>, refused: &RefusedNames, dice: &mut Dice) -> String {
    const TRIES: usize = 20;
    let mut part = |parts: &[&'static str]| dice.pick(parts).copied().unwrap_or_default();
    let made_up = std::iter::repeat_with(|| {
        [
            part(&["Al", "Bel", "Cor", "Dru", "Fen", "Gal", "Mor", "Ory", "Tal", "Zan"]),
            part(&["a", "e", "i", "o"]),
            part(&["dric", "mund", "wen", "thra", "vane", "lix"]),
        ]
        .concat()
    });
    let mut wanted = alias.map(str::to_owned).into_iter().chain(made_up.take(TRIES));
    wanted.find_map(|name| taken.offer(&name, refused)).unwrap_or_else(|| taken.first_free("Apprentice"))
}

fn suggest_symbol(world: &World, name: &str, refused: &RefusedNames) -> String {
    names::free_symbols(world, name).find(|symbol| !refused.refuses(symbol)).unwrap_or_default()
}

/// Asks until the answer passes. Escape gives `None`.
fn ask(
    call: &mut Call,
    prompt: &str,
    limit: usize,
    suggestion: &str,
    refused: &RefusedNames,
    check: impl Fn(&str) -> Result<(), Refusal>,
) -> Result<Option<String>, Stop> {
    loop {
        let Some(answer) =
            call.read_line((Colour::HiCyan, prompt), &mut LineEditor::new(limit).with_text(suggestion))?
        else {
            return Ok(None);
        };
        let answer = if answer.is_empty() { suggestion.to_owned() } else { safe_name(&answer).unwrap_or_default() };
        let is_refused = answer != suggestion && refused.refuses(&answer);
        match if is_refused { Err(Refusal::RefusedName) } else { check(&answer) } {
            Ok(()) => return Ok(Some(answer)),
            Err(refusal) => call.say((Colour::Yellow, refusal.to_string())),
        }
    }
}

/// Keeps up with a new record number or name, so that the next change can be followed too.
fn remember_account(keeper: &mut Keeper, id: CreatureId, caller: &Identity) -> Result<(), Stop> {
    let known = keeper.store.state().wizards.get(&id).and_then(Wizard::caller);
    if let Some(updated) = known.map(|known| known.updated(caller)).filter(|updated| Some(updated) != known) {
        keeper.store.act(|world| world.alter_wizard(id, |wizard| wizard.player = Player::Person(updated)))?;
    }
    Ok(())
}

/// Returns whether the caller has a wizard that the sysop can bring back.
fn tell_of_absentee(call: &mut Call, world: &World) -> bool {
    let Some((_, gone)) = world.absentees_of(&call.player().identity).pop() else { return false };
    let Absentee { wizard: Wizard { name, .. }, season, parting, .. } = gone;
    let why = match parting {
        Parting::Died => "You were away too long",
        Parting::GaveWay => "The arena filled up while you were away after your first day",
    };
    call.say((Colour::HiRed, format!("{why}: {name} {parting} in season {season}.")));
    if !gone.can_be_revived(world) {
        call.say("That season is over, and everyone has started afresh.\n");
        return false;
    }
    call.say(format!("Until the season ends, the sysop can bring {name} back: please ask.\n"));
    let command = call.sysops_command("player revive", name, "--replace");
    call.log().error(format!("a caller is back whose wizard {parting}. To undo that: {command}"));
    true
}

fn offer_examination(call: &mut Call) -> Result<Admission, Stop> {
    call.note_refusal("the arena is full");
    let advice = "Places come free when wizards stay away, so please call again in a few days.";
    call.say((Colour::White, format!("We are sorry: the arena is full, with {MAX_WIZARDS} wizards. {advice}\n")));
    call.say("The Examination, a new puzzle every day, needs no place.");
    let is_wanted = call.confirm((Colour::HiCyan, "Go to it now?"), true)?;
    Ok(if is_wanted { Admission::Examination } else { Admission::Leaving })
}

/// A symbol that is missing, or has just been taken, is replaced by one that suits the name.
fn enrol(
    call: &Call,
    keeper: &mut Keeper,
    name: &str,
    symbol: Option<String>,
) -> Result<Result<CreatureId, Refusal>, Stop> {
    let caller = &call.player().identity;
    let seats = keeper.store.seats();
    let refused = call.refused_names()?;
    keeper.store.act(|world| {
        // They were signing up on two nodes at once.
        if let Some(id) = world.wizard_of(caller) {
            return Ok(Ok(id));
        }
        let symbol = symbol
            .filter(|symbol| names::check_symbol(world, symbol).is_ok())
            .unwrap_or_else(|| suggest_symbol(world, name, &refused));
        let online = seats.online::<CreatureId>()?;
        let is_online = |id| online.contains(&id);
        Ok(Play::new(world, call.config(), &mut Dice::unpredictable(), &is_online).enrol(
            name,
            &symbol,
            Player::Person(caller.clone()),
        ))
    })?
}

/// Finds the caller's wizard, enrolling one if need be.
pub fn find_or_enrol(call: &mut Call, keeper: &mut Keeper) -> Result<Admission, Stop> {
    let player = call.player().clone();
    let mut dice = Dice::unpredictable();
    keeper.store.refresh()?;
    if let Some(id) = keeper.store.state().wizard_of(&player.identity) {
        remember_account(keeper, id, &player.identity)?;
        return Ok(Admission::Arena(id, Arrival::Returning));
    }
    let refused = call.refused_names()?;
    call.clear();
    let world = keeper.store.state();
    let may_have_one = tell_of_absentee(call, world) || call.tell_of_namesake(world.characters());
    // Whoever has been told of an older wizard needs time to read it.
    let is_stranger = !may_have_one && world.absentees_of(&player.identity).is_empty();
    if call.is_hurried()
        && is_stranger
        && let Some(alias) = &player.alias
        && !refused.refuses(alias)
        && let Ok(id) = enrol(call, keeper, alias, None)?
    {
        return Ok(Admission::Arena(id, Arrival::New));
    }
    if may_have_one {
        if !call.confirm((Colour::HiCyan, "Begin a new wizard meanwhile?"), true)? {
            return Ok(Admission::Leaving);
        }
        call.say("");
    }
    call.say((Colour::Yellow, "A new wizard\n"));
    let mut told_the_story = false;
    loop {
        let world = keeper.store.state();
        let online = keeper.store.seats().online::<CreatureId>()?;
        if !rules::has_place(world, &player.identity, &|id| online.contains(&id)) {
            return offer_examination(call);
        }
        if !std::mem::replace(&mut told_the_story, true) {
            call.say(STORY);
        }
        let taken = TakenNames::for_caller(world, Some(&player.identity));
        let suggestion = suggest_name(&taken, player.alias.as_deref(), &refused, &mut dice);
        let check = |name: &str| names::check_name(world, name, Some(&player.identity));
        if let Some(alias) = player.alias.as_ref().filter(|alias| !alias.starts_with(&suggestion)) {
            let refusal = if refused.refuses(alias) { Some(Refusal::RefusedName) } else { check(alias).err() };
            refusal.into_iter().for_each(|refusal| call.say((Colour::Yellow, format!("{alias}? {refusal}"))));
        }
        let Some(name) = ask(call, "Your wizard's name: ", LONGEST_NAME, &suggestion, &refused, check)? else {
            return Ok(Admission::Leaving);
        };
        let suggestion = suggest_symbol(world, &name, &refused);
        let check = |symbol: &str| names::check_symbol(world, symbol);
        let Some(symbol) = ask(call, "Your two characters on the map: ", 2, &suggestion, &refused, check)? else {
            return Ok(Admission::Leaving);
        };
        match enrol(call, keeper, &name, Some(symbol))? {
            Ok(id) => return Ok(Admission::Arena(id, Arrival::New)),
            Err(refusal) => call.say((Colour::Yellow, refusal.to_string())),
        }
    }
}
