//! Finding the object that a player means.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::names::{eq_ignoring_case, has_word_starting};
use super::object::{Flag, Id, Kind};
use super::rules::Guards;
use super::world::World;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Exits,
    /// The room's contents.
    Near,
    Carried,
    Me,
    Here,
    /// `#12`, wherever that is.
    AnyNumber,
    /// `*name`, wherever that player is.
    AnyPlayer,
}

/// Where a command looks for its object.
pub struct Scope {
    anyone: &'static [Source],
    wizards: &'static [Source],
    /// The kind that wins among equal names.
    expects: Option<Kind>,
    /// Whether, among equal names, one whose lock passes wins.
    tries_locks: bool,
}

use Source::{AnyNumber, AnyPlayer, Carried, Exits, Here, Me, Near};

impl Scope {
    pub const AT_HAND: Scope = Scope::new(&[Exits, Near, Carried, Me, Here], &[AnyNumber, AnyPlayer], None);
    pub const LINK: Scope = Scope { expects: Some(Kind::Exit), ..Scope::AT_HAND };
    pub const EXAMINE: Scope = Scope::new(&[Exits, Near, Carried, Me, Here, AnyNumber], &[AnyPlayer], None);
    pub const GO: Scope = Scope { tries_locks: true, ..Scope::new(&[Exits], &[], Some(Kind::Exit)) };
    pub const GET: Scope = Scope { tries_locks: true, ..Scope::new(&[Near, Exits], &[AnyNumber], Some(Kind::Thing)) };
    pub const DROP: Scope = Scope::new(&[Carried], &[], Some(Kind::Thing));
    pub const NEIGHBOUR: Scope = Scope::new(&[Near, Me], &[AnyNumber, AnyPlayer], Some(Kind::Player));
    pub const UNLINK: Scope = Scope::new(&[Exits, Here], &[AnyNumber], Some(Kind::Exit));
    pub const KEY: Scope = Scope::new(&[Near, Carried, Me, AnyNumber, AnyPlayer], &[], Some(Kind::Thing));
    pub const TELEPORTED: Scope = Scope { expects: None, ..Scope::KEY };
    pub const DESTINATION: Scope = Scope::new(&[Here, AnyNumber], &[Near, Me, AnyPlayer], Some(Kind::Player));
    pub const TOAD: Scope = Scope::new(&[], &[Near, AnyNumber, AnyPlayer], Some(Kind::Player));

    const fn new(anyone: &'static [Source], wizards: &'static [Source], expects: Option<Kind>) -> Scope {
        Scope { anyone, wizards, expects, tries_locks: false }
    }
}

#[derive(Debug, PartialEq)]
pub enum Miss {
    Nothing,
    Ambiguous(Vec<Id>),
}

/// A whole name beats partial matches, and two partial matches are ambiguous. Exits match only whole aliases.
pub fn find(
    world: &World,
    seeker: Id,
    name: &str,
    scope: &Scope,
    guards: Guards,
    rng: &mut dyn Rng,
) -> Result<Id, Miss> {
    let searches =
        |source| scope.anyone.contains(&source) || (world.is_wizard(seeker) && scope.wizards.contains(&source));
    let room = world.room_of(seeker);
    let number = name.strip_prefix('#').and_then(Id::from_digits).filter(|&id| world.has(id));
    let starred = name.strip_prefix('*').and_then(|player| world.player_named(player.trim_start()));
    let direct = [
        (Me, name.eq_ignore_ascii_case("me").then_some(seeker)),
        (Here, name.eq_ignore_ascii_case("here").then_some(room)),
        (AnyNumber, number),
        (AnyPlayer, starred),
    ];
    if let Some(id) = direct.into_iter().find_map(|(source, id)| id.filter(|_| searches(source))) {
        return Ok(id);
    }

    // Counting upwards must not find a secret.
    let is_in_plain_sight = |id: Id| {
        let is_lit = |id: Id| !world[id].is(Flag::Dark);
        world[id].kind != Kind::Exit && (world[id].place == Some(seeker) || (is_lit(id) && is_lit(room)))
    };
    let by_number = |id| number == Some(id) && (world.controls(seeker, id) || is_in_plain_sight(id));
    let (mut whole, mut partial) = (Vec::new(), Vec::new());
    if searches(Exits) {
        let named = |exit: Id| world[exit].aliases().any(|alias| eq_ignoring_case(alias, name));
        whole.extend(world.exits(room).filter(|&exit| by_number(exit) || named(exit)));
    }
    let near = searches(Near).then(|| world.contents(room)).into_iter().flatten();
    let carried = searches(Carried).then(|| world.carried(seeker)).into_iter().flatten();
    for id in near.chain(carried) {
        if by_number(id) || eq_ignoring_case(&world[id].name, name) {
            whole.push(id);
        } else if has_word_starting(&world[id].name, name) {
            partial.push(id);
        }
    }

    if guards == Guards::On {
        pass_over_litter(world, seeker, scope, &mut whole, &mut partial);
    }
    let merit = |&id: &Id| (Some(world[id].kind) == scope.expects, scope.tries_locks && world.can_use(seeker, id));
    let best = whole.iter().map(merit).max();
    whole.retain(|id| Some(merit(id)) == best);
    match (whole.choose(rng), partial.as_slice()) {
        (Some(&id), _) | (None, &[id]) => Ok(id),
        (None, []) => Err(Miss::Nothing),
        (None, _) => Err(Miss::Ambiguous(partial)),
    }
}

/// What a guest has left in a room, or named after what is there, does not get in the way of the real thing.
fn pass_over_litter(world: &World, seeker: Id, scope: &Scope, whole: &mut Vec<Id>, partial: &mut Vec<Id>) {
    let room = world.room_of(seeker);
    let is_fixture =
        |id: Id| world[id].kind == Kind::Thing && world[id].place == Some(room) && world.is_fixture(id, room);
    let is_litter = |id: Id| match world[id].kind {
        Kind::Thing => world[id].place == Some(room) && !is_fixture(id) && world[id].owner != seeker,
        Kind::Player => scope.tries_locks,
        Kind::Room | Kind::Exit => false,
    };
    let is_wanted = |id: Id| match scope.expects {
        Some(Kind::Player) => world[id].kind == Kind::Player,
        _ => is_fixture(id),
    };
    // Litter that can be picked up still can be, if the fixture cannot.
    let can_take = |id: Id| scope.tries_locks && world[id].kind == Kind::Thing && world.can_use(seeker, id);
    let has_loose_litter = whole.iter().any(|&id| is_litter(id) && can_take(id));
    let wins = |&id: &Id| is_wanted(id) && (can_take(id) || !has_loose_litter);
    if whole.iter().any(|&id| !is_litter(id)) || partial.iter().any(wins) {
        whole.retain(|&id| !is_litter(id));
        partial.retain(|&id| !is_litter(id));
    }
    if scope.expects != Some(Kind::Player) && whole.iter().any(|&id| is_fixture(id)) {
        whole.retain(|&id| world[id].kind != Kind::Player);
    }
}
