//! Two ways of sitting a paper without thinking, by which papers are judged.

use super::marking::Outcome;
use super::options::{castings, moves};
use super::room::{Room, me};
use crate::arena::dice::Dice;
use crate::arena::rules::magic;
use crate::arena::world::{Act, Paper};

/// Hits the nearest foe with the strongest spell that reaches it, or else steps at it, for as long as it can.
pub fn greedy(paper: &Paper, room: &mut Room) -> Outcome {
    room.lay_out(paper);
    let mut spells = paper.spells.clone();
    spells.retain(|spell| spell.is_hostile() && (spell.wounds() || spell.pushes() || spell.hazard().is_some()));
    spells.sort_by_key(|spell| std::cmp::Reverse(spell.power().0 + spell.power().1));
    while let Some(here) = room.wizard().map(|body| body.pos) {
        let Some(nearest) = room.foes().map(|(_, foe)| foe.pos).min_by_key(|pos| pos.distance_squared(here)) else {
            break;
        };
        let casts = spells.iter().filter(|&&spell| magic::threatens(&room.world, me(), spell, nearest));
        let acts: Vec<Act> =
            casts.map(|&spell| Act::Cast(spell, nearest)).chain(here.towards(nearest).map(Act::Step)).collect();
        if !acts.into_iter().any(|act| room.perform(act).is_ok()) {
            break;
        }
    }
    room.night();
    Outcome::at_dawn(paper, room)
}

/// Picks evenly between moving and each spell, and then among the different things that that could do, until the AP
/// are gone.
pub fn random(paper: &Paper, room: &mut Room, dice: &mut Dice) -> Outcome {
    room.lay_out(paper);
    let mut kinds: Vec<_> = paper.spells.iter().copied().map(Some).chain([None]).collect();
    let mut act = || {
        dice.shuffle(&mut kinds);
        kinds.iter().any(|kind| {
            let mut options = kind.map_or_else(|| moves(room), |spell| castings(room, spell));
            dice.shuffle(&mut options);
            options.into_iter().any(|act| room.perform(act).is_ok())
        })
    };
    while act() {}
    room.night();
    Outcome::at_dawn(paper, room)
}
