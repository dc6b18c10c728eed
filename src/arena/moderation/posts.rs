//! What a wizard has left for others to read: listing it, erasing it and putting it back.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::mentions;
use crate::arena::world::{CreatureId, Deed, Event, House, HouseId, Letter, World};
use crate::door::{Post, PostKind, Usage};
use crate::term::counted;

/// With a number, what a fraternity is called once its name is erased.
const NAMELESS: &str = "Fraternity No. ";

/// A list of letters, in the world.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Shelf {
    Mail(CreatureId),
    Board(HouseId),
    LastWords(CreatureId),
}

impl Shelf {
    fn all(world: &World) -> Vec<(Self, &[Letter], String)> {
        let wizards = world.wizards.iter().map(|(&id, wizard)| (id, wizard, world.mail.get(&id)));
        let absentees = world.absentees.iter().map(|(&id, gone)| (id, &gone.wizard, Some(&gone.mail)));
        let personal = wizards.chain(absentees).flat_map(|(id, wizard, mail)| {
            [
                (Self::Mail(id), mail.map_or(&[][..], Vec::as_slice), format!("to {}", wizard.name)),
                (Self::LastWords(id), &wizard.last_words[..], "said".into()),
            ]
        });
        let boards = world.houses.iter().map(|(&id, house)| (Self::Board(id), &house.board[..], "on a board".into()));
        personal.chain(boards).collect()
    }

    fn kind(self) -> PostKind {
        match self {
            Self::Mail(_) => PostKind::Mail,
            Self::Board(_) => PostKind::Note,
            Self::LastWords(_) => PostKind::LastWords,
        }
    }

    /// A wizard's are theirs still when they have lost their place.
    fn letters(self, world: &mut World) -> Option<&mut Vec<Letter>> {
        match self {
            Self::Mail(id) => world.mail.get_mut(&id).or(world.absentees.get_mut(&id).map(|gone| &mut gone.mail)),
            Self::Board(id) => world.houses.get_mut(&id).map(|house| &mut house.board),
            Self::LastWords(id) => mentions::wizard_mut(world, id).map(|wizard| &mut wizard.last_words),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Shelved {
    shelf: Shelf,
    place: usize,
    letter: Letter,
}

#[derive(Serialize, Deserialize)]
struct Unnamed {
    name: String,
    stand_in: String,
    /// One that held nothing of anyone else's is dissolved too.
    dissolved: Option<(HouseId, House)>,
}

#[derive(Serialize, Deserialize)]
pub struct Erasure {
    name: String,
    letters: Vec<Shelved>,
    houses: Vec<Unnamed>,
}

fn letters_of(world: &World, name: &str) -> Vec<(Post, Shelved)> {
    let mut found = Vec::new();
    for (shelf, letters, place_in_words) in Shelf::all(world) {
        for (place, letter) in letters.iter().enumerate() {
            if letter.sender.is_some() && letter.from == name {
                let post = Post {
                    kind: shelf.kind(),
                    place: format!("{place_in_words}, day {}", letter.day),
                    text: letter.text.clone(),
                };
                found.push((post, Shelved { shelf, place, letter: letter.clone() }));
            }
        }
    }
    found
}

/// Those that the wizard founded or heads, and any that are left only in the news.
fn fraternities_of(world: &World, name: &str) -> Vec<Post> {
    let is_named =
        |id: &CreatureId| mentions::all_wizards(world).any(|(other, wizard)| other == *id && wizard.name == name);
    let standing =
        world.houses.values().filter(|house| house.founder.iter().chain(house.members.first()).any(is_named));
    let mut titles: Vec<String> =
        standing.map(|house| house.name.clone()).chain(mentions::founded_by(world, name)).collect();
    titles.retain(|title| title.strip_prefix(NAMELESS).is_none_or(|number| number.parse::<u32>().is_err()));
    titles.sort();
    titles.dedup();
    titles.into_iter().map(|text| Post { kind: PostKind::Fraternity, place: "its name".into(), text }).collect()
}

pub fn list(world: &World, name: &str) -> Vec<Post> {
    letters_of(world, name).into_iter().map(|(post, _)| post).chain(fraternities_of(world, name)).collect()
}

pub fn erase(world: &mut World, name: &str, chosen: &dyn Fn(&Post) -> bool) -> Result<Erasure, Usage> {
    let fraternities: Vec<Post> = fraternities_of(world, name).into_iter().filter(chosen).collect();
    let letters: Vec<Shelved> =
        letters_of(world, name).into_iter().filter(|(post, _)| chosen(post)).map(|(_, shelved)| shelved).collect();
    if letters.is_empty() && fraternities.is_empty() {
        return Err(Usage(format!("{name} has left nothing of that kind in the Arena")));
    }
    for Shelved { shelf, place, .. } in letters.iter().rev() {
        shelf.letters(world).map(|letters| letters.remove(*place));
    }
    if let Some(id) =
        letters.iter().find_map(|erased| if let Shelf::LastWords(id) = erased.shelf { Some(id) } else { None })
    {
        erase_speech(world, id);
    }
    let houses = fraternities.into_iter().map(|post| erase_fraternity_name(world, post.text, name)).collect();
    Ok(Erasure { name: name.into(), letters, houses })
}

/// Takes all their speech off the screens of those online, and out of what those have yet to hear.
fn erase_speech(world: &mut World, id: CreatureId) {
    let is_theirs = |event: &Event| event.who.id == id && matches!(event.deed, Deed::Said(_));
    world.happenings.edit(|events| events.iter().any(is_theirs), |events| events.retain(|event| !is_theirs(event)));
    if let Some(who) = world.figure(id) {
        world.happenings.push(vec![Event { who, deed: Deed::Unsaid }]);
    }
}

fn erase_fraternity_name(world: &mut World, name: String, owner: &str) -> Unnamed {
    let is_free = |title: &String| {
        world.houses.values().all(|house| house.name != *title) && !mentions::is_in_the_news(world, title)
    };
    let stand_in = (1..).map(|number| format!("{NAMELESS}{number}")).find(is_free).unwrap_or_default();
    mentions::rename_house(world, &name, &stand_in);
    let is_theirs_alone = |house: &House| {
        let is_alone = house.members.iter().all(|&id| world.wizard_name(id) == owner);
        house.name == stand_in && is_alone && house.chest.is_empty() && house.board.is_empty()
    };
    let id = world.houses.iter().find(|(_, house)| is_theirs_alone(house)).map(|(&id, _)| id);
    let dissolved = id.and_then(|id| Some((id, world.houses.remove(&id)?)));
    Unnamed { name, stand_in, dissolved }
}

impl Erasure {
    /// What belonged in a pigeonhole or on a board that has gone since stays gone.
    pub fn undo(self, world: &mut World) -> String {
        let mut restored = 0;
        for Unnamed { name, stand_in, dissolved } in self.houses {
            if world.houses.values().any(|house| house.name == name) {
                continue;
            }
            let is_free = |id: &CreatureId| world.wizards.contains_key(id) && world.house_of(*id).is_none();
            if let Some((id, house)) = dissolved.filter(|(_, house)| house.members.iter().all(is_free)) {
                world.houses.insert(id, house);
            }
            mentions::rename_house(world, &stand_in, &name);
            restored += 1;
        }
        for Shelved { shelf, place, mut letter } in self.letters {
            // They may have been renamed since.
            if let Some(sender) = letter.sender.and_then(|id| world.wizards.get(&id)) {
                letter.from = sender.name.clone();
            }
            if let Some(letters) = shelf.letters(world) {
                letters.insert(place.min(letters.len()), letter);
                restored += 1;
            }
        }
        format!("Put back {} by {}.", counted(restored, "post"), self.name)
    }
}

impl fmt::Display for Erasure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kinds = [(PostKind::Mail, "letter"), (PostKind::Note, "note"), (PostKind::LastWords, "remark")];
        let count = |kind| self.letters.iter().filter(|erased| erased.shelf.kind() == kind).count() as u32;
        let erased =
            kinds.into_iter().filter(|&(kind, _)| count(kind) > 0).map(|(kind, noun)| counted(count(kind), noun));
        let erased = erased.collect::<Vec<_>>().join(", ");
        let houses = self.houses.iter().map(|Unnamed { name, stand_in, dissolved }| match dissolved {
            Some(_) => format!("The fraternity {name} is dissolved, and the news calls it {stand_in}."),
            None => format!("The fraternity {name} is now {stand_in}."),
        });
        let letters = (!erased.is_empty()).then(|| format!("Erased {erased} by {}.", self.name));
        f.write_str(&letters.into_iter().chain(houses).collect::<Vec<_>>().join(" "))
    }
}
