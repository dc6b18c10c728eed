//! Boolean locks. `!` binds tightest, then `&`, then `|`, and chains nest to the right.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::object::Id;

/// How deep brackets, negations and chains may nest.
pub const MAX_DEPTH: usize = 100;
/// The longest stored form that the classic server can load.
const MAX_STORED: usize = 510;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Lock {
    Key(Id),
    Not(Box<Lock>),
    And(Box<Lock>, Box<Lock>),
    Or(Box<Lock>, Box<Lock>),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LockError {
    #[error("a key is missing")]
    MissingKey,
    #[error("a bracket is never closed")]
    Unclosed,
    #[error("\"{0}\" needs & or | before it")]
    Surplus(String),
    #[error("it nests more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("it has too many keys")]
    TooLong,
    #[error("{0}")]
    BadKey(String),
}

impl Lock {
    /// Reads a lock as a builder types it. `find` turns a key's name into a lock, or says why it cannot.
    pub fn parse(typed: &str, find: &mut dyn FnMut(&str) -> Result<Lock, String>) -> Result<Lock, LockError> {
        let (rest, lock) = Grammar { find }.any(typed, 0)?;
        let rest = rest.trim();
        if !rest.is_empty() && !rest.starts_with(')') {
            return Err(LockError::Surplus(rest.to_owned()));
        }
        if lock.to_string().len() > MAX_STORED {
            return Err(LockError::TooLong);
        }
        lock.within_depth()
    }

    /// Reads the stored form, whose keys are numbers.
    pub fn from_stored(stored: &str) -> Result<Lock, LockError> {
        let find = &mut |key: &str| {
            Id::from_digits(key).map(Lock::Key).ok_or_else(|| format!("{key:?} is not an object's number"))
        };
        let (rest, lock) = Grammar { find }.any(stored, 0)?;
        match rest.trim() {
            "" => lock.within_depth(),
            rest => Err(LockError::Surplus(rest.to_owned())),
        }
    }

    /// A lock that nobody passes.
    pub fn never(key: Id) -> Lock {
        Lock::And(Lock::Key(key).into(), Lock::Key(key).negated().into())
    }

    pub fn negated(self) -> Lock {
        Lock::Not(self.into())
    }

    pub fn passes(&self, has: &impl Fn(Id) -> bool) -> bool {
        match self {
            Lock::Key(key) => has(*key),
            Lock::Not(inner) => !inner.passes(has),
            Lock::And(left, right) => left.passes(has) && right.passes(has),
            Lock::Or(left, right) => left.passes(has) || right.passes(has),
        }
    }

    pub fn highest_key(&self) -> Id {
        match self {
            Lock::Key(key) => *key,
            Lock::Not(inner) => inner.highest_key(),
            Lock::And(left, right) | Lock::Or(left, right) => left.highest_key().max(right.highest_key()),
        }
    }

    /// The lock as a builder would type it, with only the brackets that it needs.
    pub fn spelled(&self, name: &impl Fn(Id) -> String) -> String {
        let operand = |inner: &Lock| match (self, inner) {
            (Lock::Not(_), Lock::And(..) | Lock::Or(..)) | (Lock::And(..), Lock::Or(..)) => {
                format!("({})", inner.spelled(name))
            }
            _ => inner.spelled(name),
        };
        match self {
            Lock::Key(key) => name(*key),
            Lock::Not(inner) => format!("!{}", operand(inner)),
            Lock::And(left, right) => format!("{} & {}", operand(left), operand(right)),
            Lock::Or(left, right) => format!("{} | {}", operand(left), operand(right)),
        }
    }

    /// Whatever passes this can be read back from its stored form, where every operator has its brackets.
    pub fn within_depth(self) -> Result<Lock, LockError> {
        if self.depth() > MAX_DEPTH { Err(LockError::TooDeep) } else { Ok(self) }
    }

    fn depth(&self) -> usize {
        match self {
            Lock::Key(_) => 0,
            Lock::Not(inner) => 1 + inner.depth(),
            Lock::And(left, right) | Lock::Or(left, right) => 1 + left.depth().max(right.depth()),
        }
    }
}

/// The stored form, as in a dump.
impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Lock::Key(key) => write!(f, "{}", key.0),
            Lock::Not(inner) => write!(f, "(!{inner})"),
            Lock::And(left, right) => write!(f, "({left}&{right})"),
            Lock::Or(left, right) => write!(f, "({left}|{right})"),
        }
    }
}

impl From<Lock> for String {
    fn from(lock: Lock) -> String {
        lock.to_string()
    }
}

impl TryFrom<String> for Lock {
    type Error = LockError;

    fn try_from(stored: String) -> Result<Lock, LockError> {
        Lock::from_stored(&stored)
    }
}

/// What is left of the input, and the lock that was read from its start.
type Parsed<'a> = Result<(&'a str, Lock), LockError>;

struct Grammar<'f> {
    find: &'f mut dyn FnMut(&str) -> Result<Lock, String>,
}

/// The input after `symbol`, if that comes next.
fn after(symbol: char, input: &str) -> Option<&str> {
    input.trim_start().strip_prefix(symbol)
}

impl Grammar<'_> {
    fn any<'a>(&mut self, input: &'a str, depth: usize) -> Parsed<'a> {
        let (rest, left) = self.all(input, depth)?;
        let Some(rest) = after('|', rest) else { return Ok((rest, left)) };
        self.any(rest, depth + 1).map(|(rest, right)| (rest, Lock::Or(left.into(), right.into())))
    }

    fn all<'a>(&mut self, input: &'a str, depth: usize) -> Parsed<'a> {
        let (rest, left) = self.factor(input, depth)?;
        let Some(rest) = after('&', rest) else { return Ok((rest, left)) };
        self.all(rest, depth + 1).map(|(rest, right)| (rest, Lock::And(left.into(), right.into())))
    }

    fn factor<'a>(&mut self, input: &'a str, depth: usize) -> Parsed<'a> {
        // The stored form spends two steps a level: the bracket and the operator.
        if depth > 2 * MAX_DEPTH {
            return Err(LockError::TooDeep);
        }
        if let Some(rest) = after('!', input) {
            return self.factor(rest, depth + 1).map(|(rest, inner)| (rest, inner.negated()));
        }
        if let Some(rest) = after('(', input) {
            let (rest, inner) = self.any(rest, depth + 1)?;
            return Ok((after(')', rest).ok_or(LockError::Unclosed)?, inner));
        }
        let (name, rest) = input.split_at(input.find(['&', '|', ')']).unwrap_or(input.len()));
        match name.trim() {
            "" => Err(LockError::MissingKey),
            name => Ok((rest, (self.find)(name).map_err(LockError::BadKey)?)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn typed(text: &str) -> Result<Lock, LockError> {
        Lock::parse(text, &mut |key| Id::from_digits(key).map(Lock::Key).ok_or_else(|| key.to_owned()))
    }

    fn locks() -> impl Strategy<Value = Lock> {
        (0..4i64).prop_map(|key| Lock::Key(Id(key))).prop_recursive(5, 24, 2, |inner| {
            prop_oneof![
                inner.clone().prop_map(Lock::negated),
                (inner.clone(), inner.clone()).prop_map(|(left, right)| Lock::And(left.into(), right.into())),
                (inner.clone(), inner).prop_map(|(left, right)| Lock::Or(left.into(), right.into())),
            ]
        })
    }

    #[test]
    fn not_binds_tightest_then_and_then_or_and_chains_nest_rightwards() {
        assert_eq!(typed("1 | !2 & 3 & 4").unwrap().to_string(), "(1|((!2)&(3&4)))");
        assert_eq!(typed("(1|2)&3 ) anything").unwrap().to_string(), "((1|2)&3)");
    }

    #[test]
    fn mistakes_are_named() {
        assert_eq!(typed("(1 & 2"), Err(LockError::Unclosed));
        assert_eq!(typed("1 &"), Err(LockError::MissingKey));
        assert_eq!(typed("(1) 2"), Err(LockError::Surplus("2".into())));
        assert_eq!(typed(&"(".repeat(100_000)), Err(LockError::TooDeep));
        assert_eq!(typed(&["1000"; 90].join("|")), Err(LockError::TooLong));
    }

    #[test]
    fn the_deepest_lock_that_can_be_set_can_be_loaded() {
        let deepest = typed(&format!("{}1", "!".repeat(MAX_DEPTH))).unwrap();
        assert_eq!(Lock::from_stored(&deepest.to_string()), Ok(deepest));
        assert_eq!(typed(&format!("{}1", "!".repeat(MAX_DEPTH + 1))), Err(LockError::TooDeep));
    }

    proptest! {
        #![proptest_config(crate::mud::tests::seeded(64))]

        #[test]
        fn stored_and_spelled_forms_mean_what_the_lock_means(lock in locks(), held in 0..16i64) {
            prop_assert_eq!(Lock::from_stored(&lock.to_string()), Ok(lock.clone()));
            let has = |key: Id| held >> key.0 & 1 == 1;
            let retyped = typed(&lock.spelled(&|key| key.0.to_string())).unwrap();
            prop_assert_eq!(retyped.passes(&has), lock.passes(&has));
        }
    }
}
