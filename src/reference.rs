//! What the tests on reference data and on released files share.

use std::fmt::{self, Display};
use std::path::PathBuf;

use serde_json::Value;

/// One test's part of `$WA_REFERENCE_DATA`.
pub fn folder(part: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("WA_REFERENCE_DATA").expect("WA_REFERENCE_DATA is not set")).join(part)
}

#[derive(Clone, Copy, Default)]
pub struct Results {
    pub passed: usize,
    pub total: usize,
}

impl Results {
    pub fn of(cases: impl Iterator<Item = (impl Display, Result<(), impl Display>)>) -> Self {
        let mut results = Self::default();
        cases.for_each(|(name, outcome)| results.add(name, outcome));
        results
    }

    /// Prints a failure.
    pub fn add(&mut self, name: impl Display, outcome: Result<(), impl Display>) {
        self.total += 1;
        match outcome {
            Ok(()) => self.passed += 1,
            Err(mismatch) => println!("FAILED {name}: {mismatch:#}"),
        }
    }

    pub fn is_success(self) -> bool {
        self.total > 0 && self.passed == self.total
    }
}

impl Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "passed {} of {}", self.passed, self.total)
    }
}

/// Everything in `old` is still in `new`, which may have gained fields.
pub fn preserves(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(field, old)| new.get(field).is_some_and(|new| preserves(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| preserves(new, old))
        }
        _ => new == old,
    }
}
