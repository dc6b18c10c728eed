//! What a wizard, a candidate or a fraternity may be called, and a wizard's symbol.

use std::sync::LazyLock;

use super::Refusal;
use crate::arena::content::Species;
use crate::arena::world::{CreatureId, World};
use crate::door::RefusedNames;
use crate::dropfile::Identity;
use crate::term::{Looks, look_alike};

pub const LONGEST_NAME: usize = 20;

/// Those who write and speak for the game. No name may have one among its words.
const OFFICERS: [&str; 6] = ["Registrar", "Bursar", "Founder", "Examiners", "Arcane Times", "departed wizard"];
/// What the game's own lines begin with, or call people.
const VOICES: [&str; 26] = [
    "System",
    "Server",
    "Operator",
    "Announcement",
    "Notice",
    "Warning",
    "Error",
    "News",
    "Somebody",
    "Someone",
    "Something",
    "Nobody",
    "Everyone",
    "It",
    "Hint",
    "Here",
    "Tonight",
    "University",
    "Examination",
    "Examiner",
    "Chaplain",
    "Porters",
    "Rival",
    "Decoy",
    "Misadventure",
    "departed candidate",
];

/// Whether a line that began with this name could be taken for the game's own, or for two lines.
fn passes_for_the_game(name: &str) -> bool {
    static OFFICE: LazyLock<RefusedNames> = LazyLock::new(|| RefusedNames::listed(OFFICERS));
    static RESERVED: LazyLock<Vec<Looks>> = LazyLock::new(|| {
        let monsters = Species::all().map(|species| without_article(&species.data().name));
        VOICES.into_iter().chain(monsters).map(Looks::of).collect()
    });
    let first_word = name.split(|glyph: char| !glyph.is_alphanumeric()).find(|word| !word.is_empty());
    let is_an_opening = |word: &str| ["you", "your", "from"].iter().any(|opening| look_alike(word, opening));
    let is_reserved = |name: &str| {
        let looks = Looks::of(name);
        RESERVED.iter().any(|reserved| looks.passes_for(reserved))
    };
    // A colon is what ends a speaker's name.
    name.chars().any(|glyph| look_alike(glyph.encode_utf8(&mut [0; 4]), ":"))
        || first_word.into_iter().chain([name]).any(is_an_opening)
        || [name, without_article(name)].into_iter().any(is_reserved)
        || OFFICE.refuses(name)
        || Looks::has_word_nearly(name, OFFICERS[0])
}

fn without_article(name: &str) -> &str {
    let is_article = |word: &str| ["the", "a", "an"].iter().any(|article| look_alike(word, article));
    name.split_once(' ').filter(|(first, _)| is_article(first)).map_or(name, |(_, rest)| rest)
}

/// The names that others hold: wizards, those who can be revived, and candidates who have sat a paper.
#[derive(Default)]
pub struct TakenNames(Vec<Looks>);

impl TakenNames {
    /// A `caller` may take a name that is their own already.
    pub fn for_caller(world: &World, caller: Option<&Identity>) -> Self {
        let is_own = |owner: Option<&Identity>| owner.zip(caller).is_some_and(|(one, other)| one.same_caller(other));
        let revivable = world.absentees.values().filter(|gone| gone.can_be_revived(world)).map(|gone| &gone.wizard);
        let wizards = world.wizards.values().chain(revivable.filter(|wizard| !is_own(wizard.caller())));
        let candidates = world.candidates.values().filter(|other| other.sat > 0 && !is_own(Some(&other.caller)));
        let names = wizards.map(|wizard| &wizard.name).chain(candidates.map(|candidate| &candidate.name));
        Self(names.map(|name| Looks::of(name)).collect())
    }

    pub fn and<'a>(mut self, names: impl Iterator<Item = &'a str>) -> Self {
        self.0.extend(names.map(Looks::of));
        self
    }

    pub fn has(&self, name: &str) -> bool {
        let looks = Looks::of(name);
        self.0.iter().any(|taken| looks.passes_for(taken))
    }

    /// As much of the name as fits, numbered from 2 if it is taken.
    pub fn first_free(&self, wanted: &str) -> String {
        let stem = |length: usize| wanted.chars().take(length).collect::<String>().trim().to_owned();
        let numbered =
            (2_usize..).map(|number| format!(" {number}")).map(|tail| stem(LONGEST_NAME - tail.len()) + &tail);
        [stem(LONGEST_NAME)].into_iter().chain(numbered).find(|name| !self.has(name)).unwrap_or_default()
    }

    /// The same, unless a caller may have no name like it.
    pub fn offer(&self, wanted: &str, refused: &RefusedNames) -> Option<String> {
        let name = self.first_free(wanted);
        [wanted, &name].iter().all(|name| !passes_for_the_game(name) && !refused.refuses(name)).then_some(name)
    }
}

pub fn check_length(name: &str) -> Result<(), Refusal> {
    if (1..=LONGEST_NAME).contains(&name.trim().chars().count()) { Ok(()) } else { Err(Refusal::BadName) }
}

/// Whatever it names.
fn check_form(name: &str) -> Result<(), Refusal> {
    check_length(name)?;
    if passes_for_the_game(name) { Err(Refusal::GamesOwnName) } else { Ok(()) }
}

pub fn check_name(world: &World, name: &str, caller: Option<&Identity>) -> Result<(), Refusal> {
    check_form(name)?;
    if TakenNames::for_caller(world, caller).has(name) { Err(Refusal::NameTaken) } else { Ok(()) }
}

/// It may be its founder's name, but no other wizard's.
pub(super) fn check_house_name(world: &World, name: &str, founder: CreatureId) -> Result<(), Refusal> {
    check_form(name)?;
    let wizards = world.wizards.iter().filter(|&(&id, _)| id != founder).map(|(_, wizard)| &wizard.name);
    let others = wizards.chain(world.houses.values().map(|house| &house.name));
    if TakenNames::default().and(others.map(String::as_str)).has(name) { Err(Refusal::NameTaken) } else { Ok(()) }
}

/// Characters that begin BBS colour codes are left out, since two symbols can stand side by side.
pub fn check_symbol(world: &World, symbol: &str) -> Result<(), Refusal> {
    const RANK_MARKS: [char; 3] = ['*', ']', '+'];
    let allowed = |mark: u8| mark.is_ascii_graphic() && !b"|@`".contains(&mark);
    if symbol.len() != 2 || !symbol.bytes().all(allowed) || !symbol.bytes().any(|mark| mark.is_ascii_alphanumeric()) {
        return Err(Refusal::BadSymbol);
    }
    // On the map, case tells symbols apart.
    let shape = |symbol: &str| symbol.replace(['I', '1'], "l").replace('0', "O");
    let own_shape = shape(symbol);
    let is_a_monsters = |monsters: &str| {
        shape(monsters) == own_shape || symbol.strip_suffix(RANK_MARKS).is_some_and(|first| monsters.starts_with(first))
    };
    let taken = world.wizards.values().any(|wizard| shape(&wizard.symbol) == own_shape)
        || Species::all().any(|species| is_a_monsters(&species.symbol));
    if taken { Err(Refusal::SymbolTaken) } else { Ok(()) }
}

/// The free symbols, beginning with those that recall the name.
pub fn free_symbols(world: &World, name: &str) -> impl Iterator<Item = String> {
    let letters = || name.chars().filter(char::is_ascii_alphanumeric).chain('a'..='z');
    let pairs = letters().flat_map(move |first| {
        letters()
            .skip(1)
            .map(move |second| String::from_iter([first.to_ascii_uppercase(), second.to_ascii_lowercase()]))
    });
    pairs.filter(|symbol| check_symbol(world, symbol).is_ok())
}

pub fn suggest_symbol(world: &World, name: &str) -> String {
    free_symbols(world, name).next().unwrap_or_default()
}
