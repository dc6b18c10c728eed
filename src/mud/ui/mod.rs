//! One call: the title, signing in, and the loop that reads a line while others talk.

mod files;
mod node;
mod paint;
mod throttle;

use std::time::Instant;

use rand::seq::IndexedRandom;

use super::command::{MAX_LINE, may_name, password_start};
use super::object::Id;
use super::rules::Request;
use super::text::{Ink, Phrase, phrase, with_commands};
use super::world::World;
use super::{DATABASE, accounts, starter};
use crate::door::{Arrival, Call, RefusedNames, Stop, Woken};
use crate::store::Reason;
use crate::term::{Colour, Edit, LineEditor};
use node::{Node, Parting};
pub use paint::ART;
use paint::{paint, paragraphs};
use throttle::Throttle;

const PROMPT: (Colour, &str) = (Colour::HiBlue, "> ");
/// For callers whose board knows only their real name.
const MADE_UP_NAMES: [&str; 8] = ["Quill", "Ember", "Sorrel", "Juniper", "Tallow", "Wren", "Bramble", "Cinder"];

pub fn play(call: &mut Call) -> Result<(), Stop> {
    paint::title(call)?;
    call.flush();
    let mut store = call.open_store::<World>(DATABASE)?;
    if store.state().status.shut {
        call.note_refusal("a wizard has shut TinyMUD");
        turn_away(call, Parting::Shut.words());
        return Ok(());
    }
    let mut refused = RefusedNames::default();
    if accounts::character_of(store.state(), &call.player().identity).is_none() {
        refused = call.refused_names()?;
        call.tell_of_namesake(accounts::characters(store.state()));
    }
    let (me, arrival, greeting) =
        store.try_act(|world| starter::build_if_empty(world).map(|()| sign_in(world, call, &refused)))??;
    call.play_as(&store.state()[me].name, arrival);
    let node = Node::seated(store, me, call)?;
    greeting.iter().chain(&files::reminders(call)).for_each(|paragraph| call.say(paint(paragraph)));

    let mut visit = Visit { call, node, throttle: Throttle::new(Instant::now()), over: false };
    let ended = visit.run();
    let Visit { mut node, .. } = visit;
    node.sleep()?;
    call.log().errors(node.store.take_notices());
    // In a new world the seat may be wanted at once, for somebody else's character.
    drop(node);
    match ended? {
        Some(parting) => {
            if let Parting::Gone = parting {
                call.note_removal();
            }
            turn_away(call, parting.words());
        }
        None => {
            paint::farewell(call)?;
            call.linger();
        }
    }
    Ok(())
}

/// A board repaints as soon as the door ends, so the reason waits a moment to be read.
fn turn_away(call: &mut Call, reason: &str) {
    call.say((Colour::Yellow, reason));
    call.linger();
}

/// Finds or makes the character for this call, with the words that greet it.
fn sign_in(world: &mut World, call: &Call, refused: &RefusedNames) -> (Id, Arrival, Vec<Phrase>) {
    let player = call.player();
    let is_sysop = call.is_sysop();
    let name = |world: &World, id: Id| Ink::Player.on(&world[id].name);
    let mut greeting = Vec::new();
    let first_wizard = is_sysop.then(|| accounts::appoint_sysop(world)).filter(|&wizard| {
        player.alias.as_ref().is_none_or(|alias| alias == "Sysop" || world.player_named(alias) == Some(wizard))
    });
    let (me, arrival) = if let Some(known) = first_wizard.or_else(|| accounts::character_of(world, &player.identity)) {
        if first_wizard.is_none() {
            accounts::hold(world, &player.identity, known);
        }
        greeting.push(phrase![
            if is_sysop { "You are the wizard " } else { "Welcome back, " },
            name(world, known),
            "."
        ]);
        (known, Arrival::Returning)
    } else {
        let alias = player.alias.as_deref().or(MADE_UP_NAMES.choose(&mut rand::rng()).copied()).unwrap_or_default();
        let namesake = world.player_named(&alias.replace(' ', "")).filter(|&other| world[other].password.is_some());
        let me = accounts::enrol(world, &player.identity, alias, refused);
        greeting.push(phrase![
            "Welcome! Here you are ",
            name(world, me),
            with_commands(". To change that, type `@name me = NAME`.")
        ]);
        if let Some(other) = namesake {
            greeting.push(phrase![
                "If ",
                name(world, other),
                with_commands(" is yours too, claim it with `connect NAME`.")
            ]);
        }
        (me, Arrival::New)
    };
    if is_sysop {
        world.make_wizard(&world[me].name.clone());
    }
    greeting.push(with_commands("Type `help` for the commands, `WHO` to see who is on, or `QUIT` to leave."));
    (me, arrival, greeting)
}

struct Visit<'a> {
    call: &'a mut Call,
    node: Node,
    throttle: Throttle,
    over: bool,
}

impl Visit<'_> {
    /// Gives `None` if the caller chose to leave.
    fn run(&mut self) -> Result<Option<Parting>, Stop> {
        let room = self.node.wake()?;
        self.call.say("");
        self.show(&room)?;
        let mut editor = LineEditor::new(MAX_LINE);
        self.call.show_input(PROMPT, &editor);
        // Copying a large world takes a moment, so it is done while the caller reads the first room.
        self.call.flush();
        self.call.autosave(&self.node.store);
        while !self.over {
            self.note_name();
            let own_names = self.node.own_names();
            editor = editor.hidden_from(move |line| password_start(line, &own_names));
            if let Some(line) = self.listen_and_read(&mut editor)? {
                self.command(&line)?;
            }
            if let Some(parting) = self.node.parting() {
                return Ok(Some(parting));
            }
        }
        Ok(None)
    }

    fn note_name(&mut self) {
        if let Some(name) = self.node.name() {
            self.call.play_as(name, Arrival::Returning);
        }
    }

    /// Gives `None` for an empty line, and when the call must end.
    fn listen_and_read(&mut self, editor: &mut LineEditor) -> Result<Option<String>, Stop> {
        self.call.show_input(PROMPT, editor);
        loop {
            if let Woken::Key(key) = self.call.wait(self.node.store.listener(), None)? {
                match self.call.edit(PROMPT, editor, key) {
                    Edit::Editing => continue,
                    Edit::Done(line) => {
                        return Ok(Some(self.call.as_meant(line, editor)?).filter(|line| !line.is_empty()));
                    }
                    Edit::Cancelled => return Ok(None),
                }
            }
            let heard = self.node.listen()?;
            if !heard.is_empty() {
                self.call.interject(paragraphs(&heard, self.call.width()));
            }
            self.note_name();
            if self.node.parting().is_some() {
                return Ok(None);
            }
        }
    }

    fn command(&mut self, line: &str) -> Result<(), Stop> {
        let wait = self.throttle.wait_from(Instant::now());
        if !wait.is_zero() {
            self.call.flush();
            std::thread::sleep(wait);
        }
        let refused = if may_name(line) { self.call.refused_names()? } else { RefusedNames::default() };
        let (seen, requests) = self.node.perform(line, &refused)?;
        // Requests come first, so that hanging up at the pager loses no gripe or backup.
        requests.into_iter().try_for_each(|request| self.grant(request))?;
        self.show(&seen)
    }

    fn grant(&mut self, request: Request) -> Result<(), Stop> {
        match request {
            Request::Quit => self.over = true,
            Request::ConfirmQuit => self.over = self.call.confirm("Leave TinyMUD?", true)?,
            Request::Terminal => self.call.terminal_settings()?,
            Request::News => self.show(&files::news(self.call))?,
            Request::Backup => match self.node.store.back_up(Reason::Manual) {
                Ok(_) => self.call.say("The world is backed up."),
                Err(error) => {
                    self.call.log().error(format!("No backup was made: {:#}", anyhow::Error::from(error)));
                    self.refuse("No backup was made. The cause is in the sysop's log.");
                }
            },
            Request::Gripe { from, text } => {
                let answer = self.call.report("", None, &text)?;
                match files::file_gripe(self.call, &from, &text) {
                    Ok(()) => self.call.say("Your gripe is on the sysop's desk."),
                    Err(error) => {
                        self.call.log().error(format!("a gripe was not written: {error:#}"));
                        self.call.say(answer);
                    }
                }
            }
            Request::Report { about, quote } => {
                let world = self.node.store.state();
                let holder = world.player_named(&about).and_then(|player| world.holders.get(&player));
                let answer = self.call.report(&about, holder.map(|holder| holder.caller.clone()), &quote)?;
                self.call.say(answer);
            }
            Request::AskPassword(name) => {
                if let Some(password) = self.read_password("Password: ")? {
                    self.command(&format!("connect {name} {password}"))?;
                }
            }
            Request::AskNewPassword { has_old } => self.ask_new_password(has_old)?,
            Request::Become(player) => match self.node.switch_to(player, self.call)? {
                Some(seen) => self.show(&seen)?,
                None => self.refuse("That character is awake on another node."),
            },
            Request::Work(_) => {}
        }
        Ok(())
    }

    /// Gives `None` if the caller thinks better of it.
    fn read_password(&mut self, prompt: &str) -> Result<Option<String>, Stop> {
        let password = self.call.read_line(prompt, &mut LineEditor::new(MAX_LINE).hidden())?;
        Ok(password.filter(|password| !password.is_empty()))
    }

    fn ask_new_password(&mut self, has_old: bool) -> Result<(), Stop> {
        let old = if has_old { self.read_password("Old password: ")? } else { Some(String::new()) };
        let Some(old) = old else { return Ok(()) };
        let Some(new) = self.read_password("New password: ")? else { return Ok(()) };
        if self.read_password("Once more: ")?.as_ref() != Some(&new) {
            self.refuse("Those differ, so nothing has changed.");
            return Ok(());
        }
        self.command(&format!("@password {old} = {new}"))
    }

    fn show(&mut self, phrases: &[Phrase]) -> Result<(), Stop> {
        if phrases.is_empty() {
            return Ok(());
        }
        self.call.page(paragraphs(phrases, self.call.width()))
    }

    fn refuse(&mut self, reason: &str) {
        self.call.say(paint(&Ink::Refusal.on(reason)));
    }
}
