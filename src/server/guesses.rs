//! The limits on guessing passwords and boards' secrets.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::gate::Source;
use super::tally::Tally;
use crate::accounts::AccountId;

const SPAN: Duration = Duration::from_mins(15);

/// Who is trying, and at which account, if it is at one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Guess {
    pub source: Source,
    pub account: Option<AccountId>,
}

pub struct Guesses {
    most: u32,
    from_address: Tally<Source>,
    at_account: Tally<Option<AccountId>>,
    at_account_from_address: Tally<Guess>,
    /// Where each account's password was last given rightly.
    homes: HashMap<AccountId, Source>,
}

impl Guesses {
    pub fn up_to(most: u32) -> Self {
        Self {
            most,
            from_address: Tally::over(SPAN),
            at_account: Tally::over(SPAN),
            at_account_from_address: Tally::over(SPAN),
            homes: HashMap::new(),
        }
    }

    /// An account under attack is still open to its owner's usual address, and to one try from any other.
    fn allows(&mut self, guess: Guess, now: Instant) -> bool {
        let is_away = guess.account.is_some_and(|id| self.homes.get(&id) != Some(&guess.source));
        let has_had_its_try = is_away
            && self.at_account.count(guess.account, now) >= self.most
            && self.at_account_from_address.count(guess, now) > 0;
        !has_had_its_try && self.from_address.count(guess.source, now) < self.most
    }

    /// It counts as wrong until it is known not to be, so that many at once gain nothing.
    pub fn begin(&mut self, guess: Guess, now: Instant) -> bool {
        let is_allowed = self.allows(guess, now);
        if is_allowed {
            self.from_address.add(guess.source, now);
            self.at_account.add(guess.account, now);
            self.at_account_from_address.add(guess, now);
        }
        is_allowed
    }

    /// For one that was right, or was never checked.
    pub fn take_back(&mut self, guess: Guess, was_right: bool) {
        self.from_address.take_back(guess.source);
        self.at_account.take_back(guess.account);
        self.at_account_from_address.take_back(guess);
        self.homes.extend(guess.account.filter(|_| was_right).map(|id| (id, guess.source)));
    }
}
