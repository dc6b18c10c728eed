//! Every place where the world spells out a wizard's name or a fraternity's.
//!
//! A name is found in a story by the line that the story was made from, never by its letters. So a change to "Al" or
//! "rat" leaves "Al Lee", and the game's own rats, alone. What players have written about each other is their own.

use std::collections::BTreeSet;

use strum::IntoEnumIterator;

use crate::arena::content::{Headline, Occasion, blanks};
use crate::arena::world::{CreatureId, EXPULSION, INVITATION, Letter, Wizard, World, capitalised};
use crate::store::Table;

const WHO: &str = "{who}";
const WHAT: &str = "{what}";

/// A kind of story, and a blank in it.
type Blank = (Headline, &'static str);

fn wizards_blanks() -> Vec<Blank> {
    Headline::iter().map(|headline| (headline, WHO)).chain([(Headline::Duel, WHAT)]).collect()
}

fn stories(world: &World) -> impl Iterator<Item = &String> {
    let printed = world.gazette.editions.iter().flat_map(|edition| &edition.stories);
    world.gazette.desk.iter().map(|(_, story)| story).chain(printed)
}

/// With those who have lost their places.
pub fn all_wizards(world: &World) -> impl Iterator<Item = (CreatureId, &Wizard)> {
    let absentees = world.absentees.iter().map(|(id, gone)| (id, &gone.wizard));
    world.wizards.iter().chain(absentees).map(|(&id, wizard)| (id, wizard))
}

/// Whether or not they have lost their place.
pub fn wizard_mut(world: &mut World, id: CreatureId) -> Option<&mut Wizard> {
    world.wizards.get_mut(&id).or(world.absentees.get_mut(&id).map(|gone| &mut gone.wizard))
}

/// Every wizard's or candidate's name that can be shown, whether or not they are still here.
pub fn all_names(world: &World) -> BTreeSet<String> {
    let letters = world.mail.values().chain(world.houses.values().map(|house| &house.board)).flatten();
    let mut names: BTreeSet<String> = all_wizards(world)
        .map(|(_, wizard)| &wizard.name)
        .chain(world.candidates.values().map(|candidate| &candidate.name))
        .chain(world.fame.iter().map(|champion| &champion.name))
        .chain(world.gazette.final_standings.iter().map(|standing| &standing.name))
        .chain(letters.filter(|letter| letter.sender.is_some()).map(|letter| &letter.from))
        .chain(
            world
                .items()
                .filter_map(|item| item.remains.as_ref().filter(|body| body.is_a_wizards()))
                .map(|body| &body.of),
        )
        .cloned()
        .collect();
    let blanks = wizards_blanks();
    for (story, (headline, blank)) in stories(world).flat_map(|story| blanks.iter().map(move |blank| (story, blank))) {
        for place in blanks::fillings(headline.lines(), story, blank) {
            let name = &story[place];
            if names.iter().all(|known| capitalised(known) != capitalised(name)) {
                names.insert(name.into());
            }
        }
    }
    names
}

/// The fraternities that the news says this wizard has founded.
pub fn founded_by(world: &World, name: &str) -> Vec<String> {
    let lines = Headline::HouseFounded.lines();
    let own = stories(world).filter(|story| blanks::place_of(lines, story, WHO, name).is_some());
    own.filter_map(|story| Some(story[blanks::fillings(lines, story, WHAT).pop()?].to_owned())).collect()
}

pub fn is_in_the_news(world: &World, words: &str) -> bool {
    stories(world).any(|story| story.contains(words))
}

/// Writes only the rows that `change` says it has changed.
pub fn edit_rows<K: Ord + Copy, V: Clone>(table: &mut Table<K, V>, mut change: impl FnMut(K, &mut V) -> bool) {
    for (id, mut row) in table.iter().map(|(&id, row)| (id, row.clone())).collect::<Vec<_>>() {
        if change(id, &mut row) {
            table.insert(id, row);
        }
    }
}

/// Like `any`, but it goes through them all.
fn each<T>(things: impl IntoIterator<Item = T>, change: impl FnMut(T) -> bool) -> bool {
    things.into_iter().map(change).filter(|&is_changed| is_changed).count() > 0
}

fn edit_mail(world: &mut World, change: impl Fn(&mut Letter) -> bool) {
    edit_rows(&mut world.mail, |_, letters| each(letters, &change));
    edit_rows(&mut world.absentees, |_, gone| each(&mut gone.mail, &change));
}

/// Returns whether `old` filled that blank.
fn refill(text: &mut String, lines: &[impl AsRef<str>], blank: &str, old: &str, new: &str) -> bool {
    let Some(place) = blanks::place_of(lines, text, blank, old) else { return false };
    text.replace_range(place, new);
    true
}

fn refill_stories(world: &mut World, blanks: &[Blank], old: &str, new: &str) {
    let refill =
        |story: &mut String| each(blanks, |(headline, blank)| refill(story, headline.lines(), blank, old, new));
    each(&mut world.gazette.desk, |(_, story)| refill(story));
    for story in world.gazette.editions.iter_mut().flat_map(|edition| &mut edition.stories) {
        if refill(story) {
            *story = capitalised(story);
        }
    }
}

pub fn rename_wizard(world: &mut World, old: &str, new: &str) {
    let swap = |name: &mut String| (name == old).then(|| *name = new.into()).is_some();
    let sign = |letter: &mut Letter| letter.sender.is_some() && swap(&mut letter.from);
    let rename = |wizard: &mut Wizard| swap(&mut wizard.name) | each(&mut wizard.last_words, sign);
    edit_rows(&mut world.wizards, |_, wizard| rename(wizard));
    edit_rows(&mut world.absentees, |_, gone| rename(&mut gone.wizard));
    edit_rows(&mut world.candidates, |_, candidate| swap(&mut candidate.name));
    edit_rows(&mut world.houses, |_, house| each(&mut house.board, sign));
    edit_rows(&mut world.piles, |_, pile| {
        each(pile.iter_mut().filter_map(|item| item.remains.as_mut()), |body| body.is_a_wizards() && swap(&mut body.of))
    });
    edit_mail(world, sign);
    each(&mut *world.fame, |champion| swap(&mut champion.name));
    each(&mut world.gazette.final_standings, |standing| swap(&mut standing.name));
    refill_stories(world, &wizards_blanks(), old, new);
}

pub fn rename_house(world: &mut World, old: &str, new: &str) {
    let answers = [Occasion::Accepts, Occasion::Declines].into_iter().flat_map(Occasion::lines).map(String::as_str);
    let lines: Vec<&str> = answers.chain([INVITATION, EXPULSION]).collect();
    edit_rows(&mut world.houses, |_, house| (house.name == old).then(|| house.name = new.into()).is_some());
    edit_mail(world, |letter| refill(&mut letter.text, &lines, WHAT, old, new));
    refill_stories(world, &[(Headline::HouseFounded, WHAT), (Headline::HouseJoined, WHAT)], old, new);
}
