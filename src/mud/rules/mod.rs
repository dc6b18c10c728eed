//! What each command does. The rules do no I/O: time, chance and password hashes are handed in.

mod build;
mod identity;
mod inspect;
mod look;
mod money;
mod speech;
mod things;
mod travel;
mod wizard;

use rand::Rng;

use super::command::{self, Command, Verb};
use super::help;
use super::matching::{self, Miss, Scope};
use super::object::{Flag, Id, Kind, Text};
use super::password::{Job, Worked};
use super::text::{Ink, Phrase, phrase};
use super::vacancies;
use super::world::{Notice, Presence, Time, World};

/// The figures that a replay of recorded play has to change.
#[derive(Clone, Copy)]
pub struct Tariff {
    pub find_cost: i32,
    /// The chance, in 100, of finding a penny on arriving in somebody else's room.
    pub penny_percent: u32,
}

impl Tariff {
    pub const STANDARD: Tariff = Tariff { find_cost: 1, penny_percent: 10 };
}

pub struct Context<'a> {
    pub now: Time,
    pub luck: &'a mut dyn Rng,
    pub tariff: Tariff,
    pub worked: &'a Worked,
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
    turn.outcome
}

/// Starts a player's call, and shows the room.
pub fn wake(world: &mut World, player: Id, context: Context) -> Outcome {
    world.awake.insert(player, Presence { since: context.now, last_command: context.now });
    let mut turn = Turn::new(world, player, context);
    turn.announce(phrase![turn.name(player), Ink::Faint.on(" wakes up.")]);
    turn.show_room(turn.here());
    turn.outcome
}

/// Ends a player's call. The player stays in the world, asleep.
pub fn sleep(world: &mut World, player: Id, context: Context) -> Outcome {
    let mut turn = Turn::new(world, player, context);
    if turn.world.awake.remove(&player).is_some() {
        turn.announce(phrase![turn.name(player), Ink::Faint.on(" falls asleep.")]);
        turn.return_loans();
    }
    turn.outcome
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
    outcome: Outcome,
}

impl<'a> Turn<'a> {
    fn new<'c: 'a>(world: &'a mut World, me: Id, context: Context<'c>) -> Self {
        let context = Context { now: context.now, luck: context.luck, tariff: context.tariff, worked: context.worked };
        Turn { world, me, context, forced: 0, outcome: Outcome::default() }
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
        if let Ok(exit) = self.search(line, &Scope::GO) {
            self.take_exit(exit);
            return Ok(());
        }
        self.obey(&Command::parse(line)?)
    }

    fn obey(&mut self, command: &Command) -> Done {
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
            Verb::Rob => self.rob(first)?,
            Verb::Say => self.say(&command.message())?,
            Verb::Score => self.score(),
            Verb::Set => self.set_flag(first, second)?,
            Verb::Shutdown => self.shutdown()?,
            Verb::Stats => self.stats(first)?,
            Verb::Teleport => self.teleport(first, second)?,
            Verb::Terminal => self.request(Request::Terminal),
            Verb::Toad => self.toad(first, second)?,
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

    fn search(&mut self, name: &str, scope: &Scope) -> Result<Id, Miss> {
        matching::find(self.world, self.me, name, scope, self.context.luck)
    }

    fn find(&mut self, name: &str, scope: &Scope) -> Result<Id, String> {
        self.search(name, scope).map_err(|miss| match miss {
            Miss::Nothing if name.is_empty() => "Name who or what you mean, after the command.".into(),
            Miss::Nothing => format!("There is no \"{name}\" within reach."),
            Miss::Ambiguous(ids) => {
                let seen = ids.into_iter().filter(|&id| self.can_see(id, self.world.room_of(id)));
                let names: Vec<&str> = seen.take(5).map(|id| self.world[id].name.as_str()).collect();
                match names.len() {
                    0 | 1 => format!("\"{name}\" fits more than one name here. Type more of it."),
                    _ => format!("\"{name}\" could be {}. Type more of the name.", names.join(" or ")),
                }
            }
        })
    }

    fn find_controlled(&mut self, name: &str, scope: &Scope) -> Result<Id, Stop> {
        let id = self.find(name, scope)?;
        self.require_not_vacant(id)?;
        self.require_control(id)
    }

    fn require_control(&self, id: Id) -> Result<Id, Stop> {
        require(self.controls(id), "You can only change what you own.").map(|()| id)
    }

    fn require_not_vacant(&self, id: Id) -> Done {
        let is_free = self.is_wizard() || !vacancies::is_vacant(self.world, id);
        require(is_free, "That exit is part of the building. To make it yours, @link it to a room: see help building.")
    }

    fn find_player(&self, name: &str) -> Result<Id, String> {
        self.world.player_named(name).ok_or_else(|| match name {
            "" => "Give a player's whole name.".into(),
            _ => format!("No player has the name \"{name}\"."),
        })
    }

    /// An object's name in its kind's colour. An exit goes by its first alias.
    fn name(&self, id: Id) -> Phrase {
        let object = &self.world[id];
        let alias = object.aliases().next().filter(|_| object.kind == Kind::Exit);
        Ink::of(object.kind).on(alias.unwrap_or(&object.name))
    }

    fn notify(&mut self, to: Vec<Id>, text: Phrase) {
        if !to.is_empty() {
            self.outcome.notices.push(Notice { to, text });
        }
    }

    fn tell(&mut self, player: Id, text: impl Into<Phrase>) {
        self.notify(Vec::from_iter(self.world.is_awake(player).then_some(player)), text.into());
    }

    fn reply(&mut self, text: impl Into<Phrase>) {
        self.tell(self.me, text);
    }

    fn tell_room_except(&mut self, except: &[Id], text: Phrase) {
        self.notify(self.world.awake_in(self.here()).filter(|player| !except.contains(player)).collect(), text);
    }

    fn tell_others(&mut self, text: Phrase) {
        self.tell_room_except(&[self.me], text);
    }

    /// Tells the others of a coming or going, unless darkness hides it.
    fn announce(&mut self, text: Phrase) {
        if !self.world[self.me].is(Flag::Dark) && !self.world[self.here()].is(Flag::Dark) {
            self.tell_others(text);
        }
    }

    /// Tests an object's lock and shows its messages. `refusal` stands in for a missing failure message.
    fn attempt(&mut self, id: Id, refusal: Option<&str>) -> bool {
        let passed = self.world.can_use(self.me, id);
        let (mine, theirs) = if passed { (Text::Success, Text::OthersSuccess) } else { (Text::Fail, Text::OthersFail) };
        match (self.world[id].text(mine), refusal) {
            ("", Some(refusal)) if !passed => self.reply(Ink::Refusal.on(refusal)),
            ("", _) => {}
            (message, _) => self.reply(Ink::Prose.on(message)),
        }
        let seen = self.world[id].text(theirs);
        if !seen.is_empty() && !self.world[self.me].is(Flag::Dark) {
            self.tell_others(phrase![self.name(self.me), " ", Ink::Prose.on(seen)]);
        }
        passed
    }
}
