//! Pennies, and the ways of parting people from them.

use rand::RngExt;

use super::{Done, Stop, Turn, require};
use crate::mud::conduct::Ration;
use crate::mud::matching::Scope;
use crate::mud::object::{Flag, Id, Kind};
use crate::mud::text::{Ink, pennies, phrase};

/// Luck, gifts and insurance stop at this many pennies.
pub const RICH: i32 = 10_000;
/// The most that a temple pays for one thing.
pub const MAX_VALUE: i32 = 100;
const LEAST_KILL_COST: i32 = 10;
const CERTAIN_KILL_COST: i32 = 100;
const INSURANCE: i32 = 50;

/// A sum as typed: `25` or `25 pennies`. Nothing at all is 0.
pub(super) fn amount(typed: &str) -> Result<i32, Stop> {
    let Some(figure) = typed.split_whitespace().next() else { return Ok(0) };
    figure.parse().map_err(|_| format!("\"{figure}\" is not a sum of pennies. Use plain digits, nine at most.").into())
}

impl Turn<'_> {
    /// Wizards never pay.
    pub(super) fn charge(&mut self, cost: i32, purchase: &str) -> Done {
        if self.is_wizard() {
            return Ok(());
        }
        let purse = self.world[self.me].pennies;
        let price = pennies(cost).bare();
        require(purse >= cost, format!("{purchase} costs {price}, and you have {purse}. See help money."))?;
        self.world.pay(self.me, -cost);
        Ok(())
    }

    pub(super) fn score(&mut self) {
        self.reply(phrase!["Your purse holds ", pennies(self.world[self.me].pennies), "."]);
    }

    pub(super) fn find_neighbour(&mut self, name: &str) -> Result<Id, Stop> {
        let id = self.find(name, &Scope::NEIGHBOUR)?;
        require(self.world[id].kind == Kind::Player, "That is not a player.")?;
        Ok(id)
    }

    fn require_contact_with(&mut self, other: Id) -> Done {
        self.require_dealings_with(other)?;
        self.require_ration(Ration::Noise)
    }

    pub(super) fn give(&mut self, name: &str, sum: &str) -> Done {
        let sum = amount(sum)?;
        require(sum > 0 || (sum < 0 && self.is_wizard()), "Say how many pennies, from 1 up: give NAME = 5")?;
        let to = if self.is_wizard() { self.find(name, &Scope::NEIGHBOUR)? } else { self.find_neighbour(name)? };
        self.require_contact_with(to)?;
        let fits = self.is_wizard() || self.world[to].pennies.saturating_add(sum) <= RICH;
        require(fits, format!("No gift may take a player past {RICH} pennies."))?;
        self.charge(sum, "That gift")?;
        self.world.pay(to, sum);
        self.reply(phrase!["You hand ", pennies(sum), " to ", self.name(to), "."]);
        self.tell(to, phrase![self.name(self.me), " hands you ", pennies(sum), "."]);
        Ok(())
    }

    pub(super) fn rob(&mut self, name: &str) -> Done {
        let victim = self.find_neighbour(name)?;
        self.require_contact_with(victim)?;
        self.require_ration(Ration::Thefts)?;
        if self.world[victim].pennies < 1 {
            self.reply(phrase![self.name(victim), " has nothing worth stealing."]);
            self.tell(victim, phrase![self.name(self.me), " goes through your empty pockets."]);
        } else if self.attempt(victim, Some("That purse is locked against you.")) {
            self.use_ration(Ration::Thefts);
            self.world.pay(victim, -1);
            self.world.pay(self.me, 1);
            self.reply(phrase!["You lift ", pennies(1), " from ", self.name(victim), "."]);
            self.tell(victim, phrase![self.name(self.me), " lifts ", pennies(1), " from your purse!"]);
        }
        Ok(())
    }

    pub(super) fn kill(&mut self, name: &str, stake: &str) -> Done {
        let victim = self.find_neighbour(name)?;
        require(
            self.is_wizard() || !self.world[self.here()].is(Flag::Haven),
            "This room is a haven: nobody dies here.",
        )?;
        self.require_contact_with(victim)?;
        self.require_ration(Ration::Kills)?;
        let cost = amount(stake)?.max(LEAST_KILL_COST);
        self.charge(cost, "That attempt")?;
        let killer = self.name(self.me);
        if self.context.rng.random_range(0..CERTAIN_KILL_COST) >= cost || self.world.is_wizard(victim) {
            self.reply(phrase!["You lunge at ", self.name(victim), ", and miss."]);
            self.tell(victim, phrase![killer, Ink::Refusal.on(" lunges at you, and misses!")]);
            return Ok(());
        }
        self.use_ration(Ration::Kills);
        self.reply(phrase!["You strike ", self.name(victim), " dead."]);
        self.tell(victim, phrase![killer.clone(), Ink::Refusal.on(" strikes you dead!")]);
        if self.world[victim].pennies < RICH {
            self.world.pay(victim, INSURANCE);
            self.tell(victim, phrase!["Your insurers send ", pennies(INSURANCE), " and their sympathy."]);
        } else {
            self.tell(victim, "Your insurers consider you too rich to need paying.");
        }
        self.as_player(victim, Self::send_home);
        self.tell_others(phrase![killer, " strikes ", self.name(victim), " dead!"]);
        Ok(())
    }
}
