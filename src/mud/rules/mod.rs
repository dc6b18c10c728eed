//! What each command does. The rules do no I/O: time, chance and password hashes are handed in.

mod audience;
mod build;
mod finding;
mod identity;
mod inspect;
mod limits;
mod listing;
mod loans;
mod look;
mod money;
mod protection;
mod reports;
mod speech;
mod things;
mod travel;
mod wizard;

use rand::Rng;

use super::command::{self, Command, Verb};
use super::conduct::Ration;
use super::help;
use super::matching::Scope;
use super::object::{Id, Kind};
use super::password::{FinishedJobs, Job};
use super::text::{Ink, Phrase, phrase};
use super::world::{Notice, Presence, Time, World};
use crate::door::RefusedNames;

/// The figures that a replay of recorded play has to change.
#[derive(Clone, Copy)]
pub struct Tuning {
    pub find_cost: i32,
    /// The chance, in 100, of finding a penny on arriving in somebody else's room.
    pub penny_percent: u32,
    pub guards: Guards,
}

/// Whether the limits on pests apply. The classic server had none.
#[derive(Clone, Copy, PartialEq)]
pub enum Guards {
    On,
    #[cfg(test)]
    Off,
}

impl Tuning {
    pub const STANDARD: Tuning = Tuning { find_cost: 1, penny_percent: 10, guards: Guards::On };
}

pub struct Context<'a> {
    pub now: Time,
    pub rng: &'a mut dyn Rng,
    pub tuning: Tuning,
    pub jobs: &'a FinishedJobs,
    pub refused: &'a RefusedNames,
}

/// What a command asks of the door, beyond showing text.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Quit,
    ConfirmQuit,
    News,
    Terminal,
    Backup,
    Gripe {
        from: String,
        text: String,
    },
    Report {
        about: String,
        quote: String,
    },
    /// The caller has proved a right to this character.
    Become(Id),
    /// `connect` came without the password that this character needs.
    AskPassword(String),
    /// `@password` came alone. It says whether there is an old one to ask for.
    AskNewPassword {
        has_old: bool,
    },
    /// Nothing has happened: do this job and run the command again.
    Work(Job),
}

#[derive(Default)]
pub struct Outcome {
    pub notices: Vec<Notice>,
    pub requests: Vec<Request>,
}

/// Runs one line that `player` typed.
pub fn perform(world: &mut World, player: Id, typed: &str, context: Context) -> Outcome {
    if let Some(presence) = world.awake.get_mut(&player) {
        presence.last_command = context.now;
    }
    let mut turn = Turn::new(world, player, context);
    match command::tidy(typed).as_str() {
        "QUIT" => turn.request(Request::Quit),
        "WHO" => turn.who(),
        line => turn.run(line),
    }
    turn.finish()
}

/// Starts a player's call, and shows the room.
pub fn wake(world: &mut World, player: Id, context: Context) -> Outcome {
    world.awake.insert(player, Presence { since: context.now, last_command: context.now });
    let mut turn = Turn::new(world, player, context);
    turn.announce(phrase![turn.name(player), Ink::Faint.on(" wakes up.")]);
    turn.show_room(turn.here());
    turn.finish()
}

/// Ends a player's call. The player stays in the world, asleep.
pub fn sleep(world: &mut World, player: Id, context: Context) -> Outcome {
    let mut turn = Turn::new(world, player, context);
    if turn.world.awake.remove(&player).is_some() {
        turn.announce(phrase![turn.name(player), Ink::Faint.on(" falls asleep.")]);
        turn.return_loans();
    }
    turn.finish()
}

/// Why a command went no further.
enum Stop {
    Refused(String),
    Needs(Job),
}

impl From<&str> for Stop {
    fn from(reason: &str) -> Stop {
        Stop::Refused(reason.to_owned())
    }
}

impl From<String> for Stop {
    fn from(reason: String) -> Stop {
        Stop::Refused(reason)
    }
}

impl From<Job> for Stop {
    fn from(job: Job) -> Stop {
        Stop::Needs(job)
    }
}

type Done = Result<(), Stop>;

fn require(condition: bool, otherwise: impl Into<Stop>) -> Done {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}

/// One command in progress.
struct Turn<'a> {
    world: &'a mut World,
    me: Id,
    context: Context<'a>,
    /// How many `@force`s deep this is.
    forced: usize,
    /// The player has used up their ration of noise, so the others are told nothing.
    is_hushed: bool,
    outcome: Outcome,
}

impl<'a> Turn<'a> {
    fn new<'c: 'a>(world: &'a mut World, me: Id, context: Context<'c>) -> Self {
        let Context { now, rng, tuning, jobs, refused } = context;
        let context = Context { now, rng, tuning, jobs, refused };
        let mut turn = Turn { world, me, context, forced: 0, is_hushed: false, outcome: Outcome::default() };
        turn.is_hushed = turn.seconds_to_wait(Ration::Noise).is_some();
        turn
    }

    fn finish(mut self) -> Outcome {
        self.count_noise();
        self.outcome
    }

    fn run(&mut self, line: &str) {
        match self.dispatch(line) {
            Ok(()) => {}
            Err(Stop::Refused(reason)) => self.reply(Ink::Refusal.on(reason)),
            Err(Stop::Needs(job)) => self.outcome = Outcome { notices: Vec::new(), requests: vec![Request::Work(job)] },
        }
    }

    fn dispatch(&mut self, line: &str) -> Done {
        if line.is_empty() {
            return Ok(());
        }
        if let Some(words) = line.strip_prefix('"') {
            return self.say(words);
        }
        if let Some(action) = line.strip_prefix(':') {
            return self.pose(action);
        }
        if line.eq_ignore_ascii_case("home") {
            return self.go(line);
        }
        let command = Command::parse(line);
        if !command.as_ref().is_ok_and(|command| self.outranks_exits(command))
            && let Ok(exit) = self.search(line, &Scope::GO)
        {
            return self.take_exit(exit);
        }
        self.run_command(&command?)
    }

    fn run_command(&mut self, command: &Command) -> Done {
        let Command { verb, rest, first, second } = *command;
        match verb {
            Verb::Chown => self.chown(first, second)?,
            Verb::Connect => self.connect(rest)?,
            Verb::Create => self.create(first, second)?,
            Verb::Dig => self.dig(first)?,
            Verb::Drop => self.drop(first)?,
            Verb::Dump => self.dump()?,
            Verb::Examine => self.examine(first)?,
            Verb::Find => self.find_owned(first)?,
            Verb::Force => self.force(first, second)?,
            Verb::Get => self.get(first)?,
            Verb::Give => self.give(first, second)?,
            Verb::Go => self.go(first)?,
            Verb::Gripe => self.gripe(command.message())?,
            Verb::Help => help::page(rest)?.into_iter().for_each(|paragraph| self.reply(paragraph)),
            Verb::Ignore => self.ignore(first)?,
            Verb::Inventory => self.inventory(),
            Verb::Kill => self.kill(first, second)?,
            Verb::Link => self.link(first, second)?,
            Verb::Lock => self.lock(first, second)?,
            Verb::Look => self.look(first)?,
            Verb::Name => self.rename(first, second)?,
            Verb::NewPassword => self.new_password(first, second)?,
            Verb::News => self.request(Request::News),
            Verb::Open => self.open(first, second)?,
            Verb::Page => self.page(first, second)?,
            Verb::Password => self.change_password(command)?,
            Verb::Quit => self.request(Request::ConfirmQuit),
            Verb::Report => self.report(first, second)?,
            Verb::Rob => self.rob(first)?,
            Verb::Say => self.say(&command.message())?,
            Verb::Score => self.score(),
            Verb::Set => self.set_flag(first, second)?,
            Verb::Shutdown => self.shutdown()?,
            Verb::Stats => self.stats(first)?,
            Verb::Teleport => self.teleport(first, second)?,
            Verb::Terminal => self.request(Request::Terminal),
            Verb::Toad => self.toad(first, second)?,
            Verb::Unignore => self.unignore(first)?,
            Verb::Unlink => self.unlink(first)?,
            Verb::Unlock => self.unlock(first)?,
            Verb::Wall => self.wall(&command.message())?,
            Verb::Whisper => self.whisper(first, second)?,
            Verb::Who => self.who(),
            Verb::Write(which) => self.write(which, first, second)?,
        }
        Ok(())
    }

    /// A forced command may reach the sysop, but must not take over the forcing wizard's own call.
    fn request(&mut self, request: Request) {
        if self.forced == 0 || matches!(request, Request::Backup | Request::Gripe { .. }) {
            self.outcome.requests.push(request);
        }
    }

    fn as_player(&mut self, player: Id, act: impl FnOnce(&mut Self)) {
        let actor = std::mem::replace(&mut self.me, player);
        act(self);
        self.me = actor;
    }

    fn here(&self) -> Id {
        self.world.room_of(self.me)
    }

    fn is_wizard(&self) -> bool {
        self.world.is_wizard(self.me)
    }

    fn controls(&self, id: Id) -> bool {
        self.world.controls(self.me, id)
    }

    /// An object's name in its kind's colour. An exit goes by its first alias.
    fn name(&self, id: Id) -> Phrase {
        let object = &self.world[id];
        let alias = object.aliases().next().filter(|_| object.kind == Kind::Exit);
        let name = Ink::of(object.kind).on(alias.unwrap_or(&object.name));
        if self.is_guarded() { name.with_name_cut(listing::LONGEST_NAME) } else { name }
    }
}
