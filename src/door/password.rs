//! A password as it is stored: an Argon2 hash, which is slow on purpose.

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PasswordHash(String);

impl PasswordHash {
    pub fn of(password: &str) -> anyhow::Result<Self> {
        Ok(Self(Argon2::default().hash_password(password.as_bytes())?.to_string()))
    }

    pub fn admits(&self, guess: &str) -> bool {
        phc::PasswordHash::new(&self.0)
            .is_ok_and(|hash| Argon2::default().verify_password(guess.as_bytes(), &hash).is_ok())
    }
}
