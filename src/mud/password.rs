//! Argon2 hashes. They are slow on purpose, so the rules never compute one: they name the `Job` that they need,
//! the door does it with the world unlocked, and the command runs again.

use anyhow::Result;

use crate::door::PasswordHash;

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Hash(String),
    Check(PasswordHash, String),
}

/// The jobs done so far for one command.
#[derive(Default)]
pub struct FinishedJobs {
    hashes: Vec<(String, PasswordHash)>,
    checks: Vec<(Job, bool)>,
}

impl FinishedJobs {
    pub fn work(&mut self, job: Job) -> Result<()> {
        match &job {
            Job::Hash(password) => self.hashes.push((password.clone(), PasswordHash::of(password)?)),
            Job::Check(hash, guess) => {
                let admitted = hash.admits(guess);
                self.checks.push((job, admitted));
            }
        }
        Ok(())
    }

    pub fn hash(&self, password: &str) -> Result<PasswordHash, Job> {
        let done = self.hashes.iter().find(|(hashed, _)| hashed == password);
        done.map(|(_, hash)| hash.clone()).ok_or_else(|| Job::Hash(password.to_owned()))
    }

    pub fn check(&self, hash: &PasswordHash, guess: &str) -> Result<bool, Job> {
        let job = Job::Check(hash.clone(), guess.to_owned());
        self.checks.iter().find(|(done, _)| *done == job).map(|&(_, admitted)| admitted).ok_or(job)
    }
}
