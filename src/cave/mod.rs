//! Colossal Cave: the 350-point Adventure as a door.

mod data;
mod names;
#[cfg(test)]
mod reference;
mod rules;
mod speech;
mod visit;
mod wizardry;

/// Not built yet.
pub fn main() -> std::process::ExitCode {
    std::process::ExitCode::FAILURE
}
