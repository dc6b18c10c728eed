//! Making and changing rooms, exits and things.

use super::money::{MAX_VALUE, amount};
use super::{Done, Stop, Turn, require};
use crate::mud::conduct::Ration;
use crate::mud::lock::Lock;
use crate::mud::matching::Scope;
use crate::mud::names;
use crate::mud::object::{Flag, Id, Kind, Link, Object, Text};
use crate::mud::text::{pennies, phrase};
use crate::mud::vacancies;
use crate::mud::world::MAX_OBJECTS;

const ROOM_COST: i32 = 10;
const LEAST_THING_COST: i32 = 10;
const EXIT_COST: i32 = 1;
const LINK_COST: i32 = 1;
/// Stands for a key that nobody can have, when no object is called that.
const IMPOSSIBLE_KEY: &str = "something_impossible";

fn sacrifice_value(cost: i32) -> i32 {
    (cost / 5 - 1).min(MAX_VALUE)
}

impl Turn<'_> {
    fn make(&mut self, kind: Kind, name: &str, cost: i32) -> Result<Id, Stop> {
        names::check(name)?;
        self.approve_object_name(kind, name)?;
        self.require_quota()?;
        require(self.world.size() < MAX_OBJECTS, "The world is full. Rename and reuse something instead.")?;
        self.charge(cost, &format!("That {kind}"))?;
        self.use_ration(Ration::Building);
        Ok(self.world.add(Object::new(kind, name, self.me)))
    }

    pub(super) fn create(&mut self, name: &str, cost: &str) -> Done {
        let cost = amount(cost)?;
        require(cost >= 0, "A thing cannot cost less than nothing.")?;
        let cost = cost.max(LEAST_THING_COST);
        let thing = self.make(Kind::Thing, name, cost)?;
        let home = if self.controls(self.here()) { self.here() } else { self.world[self.me].home() };
        let value = sacrifice_value(cost);
        self.world.edit(thing, |thing| (thing.link, thing.pennies) = (Some(Link::To(home)), value));
        self.world.put(thing, self.me);
        self.reply(phrase!["You make ", self.label(thing), ", worth ", pennies(value), " at a temple."]);
        Ok(())
    }

    pub(super) fn dig(&mut self, name: &str) -> Done {
        let room = self.make(Kind::Room, name, ROOM_COST)?;
        self.reply(phrase!["You dig ", self.name(room), format!(". Its number is {room}.")]);
        Ok(())
    }

    pub(super) fn open(&mut self, aliases: &str, destination: &str) -> Done {
        require(self.controls(self.here()), "You can only open an exit in a room that you own.")?;
        let exit = self.make(Kind::Exit, aliases, EXIT_COST)?;
        self.world.put(exit, self.here());
        self.reply(phrase!["You open ", self.label(exit), "."]);
        if destination.is_empty() {
            self.reply("Until you @link it, anybody may change it or take it.");
            return Ok(());
        }
        let linked = self.destination(destination).and_then(|link| self.link_exit(exit, link));
        linked.map_err(|stop| match stop {
            Stop::Refused(reason) => format!("{reason} The exit stays unlinked.").into(),
            other => other,
        })
    }

    fn destination(&self, typed: &str) -> Result<Link, Stop> {
        if typed.eq_ignore_ascii_case("home") {
            return Ok(Link::Home);
        }
        let room = match typed.eq_ignore_ascii_case("here") {
            true => self.here(),
            false => Id::from_digits(typed.strip_prefix('#').unwrap_or(typed))
                .ok_or("After the = put \"here\", \"home\" or a room's number, such as #12.")?,
        };
        require(self.world[room].kind == Kind::Room, format!("{room} is not a room."))?;
        Ok(Link::To(room))
    }

    pub(super) fn link(&mut self, name: &str, destination: &str) -> Done {
        let link = self.destination(destination)?;
        let id = self.find(name, &Scope::LINK)?;
        self.require_control(id)?;
        let kind = self.world[id].kind;
        match (kind, link) {
            (Kind::Exit, _) => return self.link_exit(id, link),
            (Kind::Room, Link::Home) => {}
            (_, Link::Home) => return Err("A home must be a room: \"here\", or a number.".into()),
            (_, Link::To(room)) => {
                require(self.world.may_settle_in(self.me, room), "That room is not yours, link_ok or an abode.")?;
            }
        }
        self.world.edit(id, |object| object.link = Some(link));
        let role = if kind == Kind::Room { "The dropto of " } else { "The home of " };
        self.reply(phrase![role, self.name(id), " is now ", self.link_label(link), "."]);
        Ok(())
    }

    fn link_exit(&mut self, exit: Id, link: Link) -> Done {
        require(self.world[exit].link.is_none(), "That exit is linked. Use @unlink on it first.")?;
        require(self.world[self.world.room_of(exit)].kind == Kind::Room, "An exit must be put down to be linked.")?;
        if let Link::To(room) = link {
            require(self.world.may_lead_exit_to(self.me, room), "That room is neither yours nor link_ok.")?;
        }
        self.require_share_of_vacancies(exit)?;
        let (me, opener) = (self.me, self.world[exit].owner);
        if opener == me {
            self.charge(LINK_COST, "Linking an exit")?;
        } else {
            self.charge(LINK_COST + EXIT_COST, "Taking over an exit")?;
            self.world.pay(opener, EXIT_COST);
        }
        self.world.edit(exit, |exit| (exit.link, exit.owner) = (Some(link), me));
        vacancies::replenish(self.world, self.world.room_of(exit));
        self.reply(phrase!["The exit ", self.name(exit), " now leads to ", self.link_label(link), "."]);
        Ok(())
    }

    pub(super) fn unlink(&mut self, name: &str) -> Done {
        let id = self.find_controlled(name, &Scope::UNLINK)?;
        let result = match self.world[id].kind {
            Kind::Exit => " leads nowhere now, so anybody may change it or take it.",
            Kind::Room => " has no dropto now.",
            Kind::Thing | Kind::Player => return Err("Only exits and rooms can be unlinked.".into()),
        };
        self.world.edit(id, |object| object.link = None);
        self.reply(phrase![self.name(id), result]);
        Ok(())
    }

    pub(super) fn write(&mut self, which: Text, name: &str, text: &str) -> Done {
        let id = self.find_controlled(name, &Scope::AT_HAND)?;
        self.world.edit(id, |object| *object.text_mut(which) = text.to_owned());
        let change = if text.is_empty() { " cleared." } else { " saved." };
        self.reply(phrase![format!("{which} of "), self.name(id), change]);
        Ok(())
    }

    pub(super) fn rename(&mut self, name: &str, new_name: &str) -> Done {
        let id = self.find_controlled(name, &Scope::AT_HAND)?;
        let new_name = match self.world[id].kind {
            Kind::Player => self.approve_player_name(id, new_name)?,
            kind => {
                names::check(new_name)?;
                self.approve_object_name(kind, new_name)?;
                if kind == Kind::Exit {
                    self.approve_exit_names(id, new_name)?;
                }
                new_name
            }
        };
        let before = self.name(id);
        self.world.edit(id, |object| object.name = new_name.to_owned());
        self.reply(phrase![before, " is now called ", self.label(id), "."]);
        Ok(())
    }

    pub(super) fn lock(&mut self, name: &str, keys: &str) -> Done {
        let id = self.find_controlled(name, &Scope::AT_HAND)?;
        let lock = Lock::parse(keys, &mut |key| match self.find(key, &Scope::KEY) {
            Err(_) if key == IMPOSSIBLE_KEY => Ok(Lock::never(self.me)),
            found => found.map(Lock::Key),
        });
        let lock =
            lock.map_err(|cause| format!("The lock is unchanged: {}.", cause.to_string().trim_end_matches('.')))?;
        let spelled = lock.spelled(&|key| self.name(key).bare());
        self.world.edit(id, |object| object.lock = Some(lock));
        self.reply(phrase!["You lock ", self.name(id), format!(" to: {spelled}")]);
        Ok(())
    }

    pub(super) fn unlock(&mut self, name: &str) -> Done {
        let id = self.find_controlled(name, &Scope::AT_HAND)?;
        self.world.edit(id, |object| object.lock = None);
        self.reply(phrase!["You unlock ", self.name(id), "."]);
        Ok(())
    }

    pub(super) fn set_flag(&mut self, name: &str, setting: &str) -> Done {
        let id = self.find_controlled(name, &Scope::AT_HAND)?;
        let (on, word) = setting.strip_prefix('!').map_or((true, setting), |word| (false, word.trim_start()));
        let flag = Flag::starting_with(word).ok_or("After the = put a flag, such as sticky. See help flags.")?;
        let restricted = match flag {
            Flag::Wizard | Flag::Temple | Flag::Loan => true,
            Flag::Dark => matches!(self.world[id].kind, Kind::Thing | Kind::Player),
            _ => false,
        };
        require(self.is_wizard() || !restricted, format!("Only a wizard can change its {} flag.", flag.name()))?;
        require(flag != Flag::Wizard || id != self.me, "You cannot change your own wizard flag.")?;
        self.world.edit(id, |object| object.flags.set(flag, on));
        self.reply(phrase![
            self.name(id),
            if on { " now has the " } else { " no longer has the " },
            flag.name(),
            " flag."
        ]);
        Ok(())
    }
}
