//! How much one player may do, so that a pest spoils nothing. Wizards are exempt.

use super::{Done, Guards, Turn, require};
use crate::mud::command::{self, Command};
use crate::mud::conduct::Ration;
use crate::mud::names::eq_ignoring_case;
use crate::mud::object::{Id, Kind, Object};
use crate::mud::text::{Ink, phrase};
use crate::mud::{accounts, impostors, vacancies};

const MAX_OWNED: usize = 1000;
/// Of one player's things, in one room that is not theirs.
const MAX_LEFT: usize = 20;
/// Of the vacant exits of one room.
const MAX_TAKEN: usize = 6;
/// About what a line costs in colours and in drawing the prompt again, besides its text.
const BYTES_A_LINE: usize = 40;

impl Turn<'_> {
    pub(super) fn is_guarded(&self) -> bool {
        self.context.tuning.guards == Guards::On
    }

    /// What is forced is a wizard's doing.
    pub(super) fn is_limited(&self) -> bool {
        self.is_guarded() && self.forced == 0 && !self.is_wizard()
    }

    pub(super) fn seconds_to_wait(&mut self, ration: Ration) -> Option<i64> {
        self.is_limited().then(|| self.world.seconds_to_wait(self.me, ration, self.context.now))?
    }

    pub(super) fn require_ration(&mut self, ration: Ration) -> Done {
        let Some(seconds) = self.seconds_to_wait(ration) else { return Ok(()) };
        let (at_once, hourly) = ration.allowance();
        let limit = |what: &str| format!("The limit is {at_once} {what} at once, then {hourly} an hour.");
        let limit = match ration {
            Ration::Noise => {
                format!(
                    "Too fast. The limit on what others see of you is {at_once} characters, then {} a second.",
                    hourly / 3600
                )
            }
            Ration::Building => limit("new objects"),
            Ration::Thefts => limit("thefts"),
            Ration::Kills => limit("kills"),
            Ration::Renames => limit("changes of name"),
            Ration::Gripes => limit("gripes"),
        };
        Err(format!("{limit} Try again in {}.", wait_in_words(seconds)).into())
    }

    pub(super) fn use_ration(&mut self, ration: Ration) {
        if self.is_limited() {
            self.world.use_ration(self.me, ration, 1.0, self.context.now);
        }
    }

    /// A player who has made too much noise can still play alone, and leave company.
    pub(super) fn require_ration_to_disturb(&mut self, room: Id) -> Done {
        let has_company = self.world.awake_in(room).any(|player| player != self.me);
        if has_company { self.require_ration(Ration::Noise) } else { Ok(()) }
    }

    /// Charges for the most that any one other player has been sent.
    pub(super) fn count_noise(&mut self) {
        let notices = &self.outcome.notices;
        let sent_to = |player: &Id| -> usize {
            let theirs = notices.iter().filter(|notice| notice.to.contains(player));
            theirs.map(|notice| notice.text.bare().len() + BYTES_A_LINE).sum()
        };
        let most = self.world.awake.keys().filter(|&&player| player != self.me).map(sent_to).max().unwrap_or(0);
        if most > 0 && self.is_limited() {
            self.world.use_ration(self.me, Ration::Noise, most as f64, self.context.now);
        }
    }

    /// Counts what all of a caller's characters own.
    pub(super) fn require_quota(&mut self) -> Done {
        if !self.is_limited() {
            return Ok(());
        }
        let characters = accounts::characters_held_with(self.world, self.me);
        let owned = characters.iter().flat_map(|&player| self.world.owned_by(player).filter(move |&id| id != player));
        let refusal = format!("The limit is {MAX_OWNED} objects for each caller. Rename and reuse something instead.");
        require(owned.count() < MAX_OWNED, refusal)?;
        self.require_ration(Ration::Building)
    }

    pub(super) fn require_share_of_vacancies(&mut self, exit: Id) -> Done {
        if !self.is_limited() || !vacancies::is_vacant(self.world, exit) {
            return Ok(());
        }
        let characters = accounts::characters_held_with(self.world, self.me);
        let exits = self.world.exits(self.world.room_of(exit));
        let taken = exits.filter(|&exit| characters.contains(&self.world[exit].owner)).count();
        require(taken < MAX_TAKEN, format!("The limit is {MAX_TAKEN} of this room's exits for each caller."))?;
        self.require_quota()
    }

    fn has_space_for(&self, thing: Id, room: Id) -> bool {
        let owner = self.world[thing].owner;
        let is_alike = |&id: &Id| id != thing && self.world[id].owner == owner && self.world[id].kind == Kind::Thing;
        !self.is_limited()
            || self.world[owner].kind != Kind::Player
            || self.world.is_fixture(thing, room)
            || self.world.contents(room).filter(is_alike).count() < MAX_LEFT
    }

    pub(super) fn require_space_for(&self, thing: Id, room: Id) -> Done {
        let refusal = format!("The limit is {MAX_LEFT} of one player's things in a room that is not theirs.");
        require(self.has_space_for(thing, room), refusal)
    }

    /// Sends a thing to a room, or back to its owner if the room has its fill of theirs.
    pub(super) fn deliver(&mut self, thing: Id, room: Id) {
        let place = if self.has_space_for(thing, room) { room } else { self.world[thing].owner };
        self.world.put(thing, place);
    }

    /// Things that could not go home are still in hand, which wants explaining.
    pub(super) fn explain_returns(&mut self) {
        if self.world.contents(self.me).next().is_some() {
            let limit = format!("The limit is {MAX_LEFT} of your things in a room that is not yours, ");
            self.reply(phrase![Ink::Refusal.on(limit + "so some stay with you.")]);
        }
    }

    pub(super) fn approve_object_name(&self, kind: Kind, name: &str) -> Done {
        if self.is_limited() {
            impostors::check_object(self.world, self.context.refused, kind, name, self.me)?;
        }
        Ok(())
    }

    /// An exit is tried before any command, so a guest's could take over another's room.
    pub(super) fn approve_exit_names(&self, exit: Id, name: &str) -> Done {
        let room = self.world.room_of(exit);
        if !self.is_limited() || self.world[room].kind != Kind::Room || self.controls(room) {
            return Ok(());
        }
        let others = || self.world.exits(room).filter(|&other| other != exit && self.world[other].owner != self.me);
        for alias in Object::new(Kind::Exit, name, self.me).aliases() {
            let is_command = Command::parse(alias).is_ok() && !command::is_direction(alias);
            require(!is_command, format!("\"{alias}\" is a command, so only the room's owner may call an exit that."))?;
            let is_taken =
                others().any(|other| self.world[other].aliases().any(|taken| eq_ignoring_case(taken, alias)));
            require(!is_taken, format!("Another exit here is called \"{alias}\". Choose another name."))?;
        }
        Ok(())
    }
}

pub(super) fn wait_in_words(seconds: i64) -> String {
    if seconds < 60 { format!("{seconds} s") } else { format!("{} min", (seconds + 59) / 60) }
}
