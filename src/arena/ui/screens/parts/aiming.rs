//! Choosing where a spell is cast, whether from memory or from an object.

use crate::arena::content::{Aim, Habit, HazardKind, Spell};
use crate::arena::rules::{Refusal, is_prop_for, magic, set_off};
use crate::arena::ui::interface::Interface;
use crate::arena::ui::knowledge::{Viewpoint, creatures, examination};
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::{Pointing, pick_square};
use crate::arena::world::{Creature, CreatureId, Pos, World};
use crate::door::Stop;
use crate::term::{Colour, Text};

const KEYS: &str = "Enter) cast   Space) next target   1-9) any square   Q) think again";
/// How far to look for squares that suit a spell which is not aimed at a creature.
const SEARCH_RADIUS: i32 = 6;

/// The square to cast at, starting from the nearest that makes sense; `None` if the caller thinks again.
pub fn aim(session: &mut Session, spell: Spell) -> Result<Option<Pos>, Stop> {
    let pov = session.pov();
    if let Err(refusal) = magic::may_cast(pov.world, pov.me, spell) {
        session.refuse(refusal);
        return Ok(None);
    }
    if !needs_aiming(pov.world, pov.me, spell) {
        return Ok(Some(pov.body.pos));
    }
    let targets = likely_targets(pov, &session.interface, spell);
    if targets.is_empty() && is_aimed_at_ground(spell) && spell.range <= SEARCH_RADIUS {
        session.refuse(format!("There is nowhere in range to cast {}. {}", spell.name, spell.about));
        return Ok(None);
    }
    let target = pick_square(session, KEYS, &|pov, pos| point_at(pov, spell, pos), targets)?;
    if let Some(pos) = target.filter(|_| spell.wounds()) {
        session.interface.quarry = session.pov().noticed_at(pos).map(|(id, _)| id);
    }
    Ok(target)
}

fn is_aimed_at_ground(spell: Spell) -> bool {
    matches!(spell.aim, Aim::Ground | Aim::Door | Aim::Rock)
}

/// A healing spell needs none unless a neighbour could use it.
pub fn needs_aiming(world: &World, me: CreatureId, spell: Spell) -> bool {
    let mut neighbours = world.living(me).into_iter().flat_map(|body| world.creatures_around(body.pos, 1));
    spell.aim.needs_target()
        && (!spell.heals() || neighbours.any(|(id, other)| id != me && !other.is_wild() && other.hp < other.max_hp()))
}

/// The likeliest first.
fn likely_targets(pov: Viewpoint, interface: &Interface, spell: Spell) -> Vec<Pos> {
    let Viewpoint { world, me, body, .. } = pov;
    if spell.heals() {
        return vec![body.pos];
    }
    let can_aim_at = |pos: Pos| magic::footprint(world, me, spell, pos).is_ok();
    let is_duelling = |id| interface.opponent == Some(id) || body.grudge == Some(id);
    let mut foes = pov.noticed();
    foes.retain(|&(id, other)| {
        !other.has(Habit::Bystander) && !world.are_allies(me, id) && world.may_harm(me, id).is_ok()
    });
    let is_clean = |pos: Pos| covered(pov, spell, pos).is_ok_and(|squares| warning(pov, spell, &squares).is_none());
    foes.sort_by_key(|&(id, foe)| {
        let is_quarry = spell.wounds() && interface.quarry == Some(id);
        (!(foe.is_wild() || is_duelling(id)), !is_clean(foe.pos), !can_aim_at(foe.pos), !is_quarry, !is_duelling(id))
    });
    if !is_aimed_at_ground(spell) {
        let is_useful = |&pos: &Pos| {
            let catches_a_foe = || {
                set_off(world, spell, body.pos, pos, &[pos])
                    .iter()
                    .any(|&hit| foes.iter().any(|(_, foe)| foe.pos == hit))
            };
            pov.sight.contains(pos) && is_prop_for(spell, world.map.at(pos)) && can_aim_at(pos) && catches_a_foe()
        };
        let mut props: Vec<Pos> = body.pos.around(spell.range.min(SEARCH_RADIUS)).filter(is_useful).collect();
        props.sort_by_key(|pos| pos.distance_squared(body.pos));
        return foes.iter().map(|(_, foe)| foe.pos).chain(props.into_iter().take(2)).collect();
    }
    let towards = foes.first().map_or(body.pos, |(_, foe)| foe.pos);
    let nearby = body.pos.around(spell.range.min(SEARCH_RADIUS));
    let mut squares: Vec<Pos> = nearby.filter(|&pos| pov.sight.contains(pos) && can_aim_at(pos)).collect();
    squares.sort_by_key(|pos| (pos.distance(body.pos), pos.distance_squared(towards)));
    squares
}

fn point_at(pov: Viewpoint, spell: Spell, pos: Pos) -> Pointing {
    let title = Text::from((Colour::HiCyan, format!("{}: ", spell.name)));
    match covered(pov, spell, pos) {
        Ok(marked) if pov.world.is_examination() => {
            let (told, moves) = examination::rehearsal(pov, spell, pos);
            Pointing {
                caption: title.append(whom_it_catches(pov, spell, pos, &marked)).append(told),
                marked: [marked, moves].concat(),
            }
        }
        Ok(marked) => Pointing { caption: title.append(catch_and_odds(pov, spell, pos, &marked)), marked },
        Err(refusal) => Pointing { caption: title.with(Colour::Yellow, refusal.to_string()), marked: Vec::new() },
    }
}

/// By the spell itself, and by whatever in the room it would set off.
fn covered(pov: Viewpoint, spell: Spell, target: Pos) -> Result<Vec<Pos>, Refusal> {
    let squares = magic::footprint(pov.world, pov.me, spell, target)?;
    Ok([set_off(pov.world, spell, pov.body.pos, target, &squares), squares].concat())
}

/// A warning, if the spell would hurt the wizard or a bystander.
fn warning(pov: Viewpoint, spell: Spell, squares: &[Pos]) -> Option<String> {
    let is_harmful = spell.wounds() || spell.pushes() || spell.hazard() == Some(HazardKind::Ember);
    let bystander = pov
        .known_creatures()
        .into_iter()
        .find(|(_, other)| other.has(Habit::Bystander) && squares.contains(&other.pos));
    match bystander {
        _ if !is_harmful => None,
        _ if squares.contains(&pov.body.pos) => Some(" It would catch YOU too.".into()),
        bystander => bystander.map(|(id, other)| format!(" It would hurt the {}!", pov.short_name(id, other))),
    }
}

/// Whom the spell would catch, if it covered these squares.
fn whom_it_catches(pov: Viewpoint, spell: Spell, target: Pos, squares: &[Pos]) -> Text {
    let mut caught = pov.known_creatures();
    caught.retain(|&(id, other)| squares.contains(&other.pos) && !pov.world.are_allies(pov.me, id));
    let names =
        caught.iter().map(|&(id, other)| format!("{} ({} HP)", pov.short_name(id, other), pov.apparent(other).hp));
    let effect = if !pov.known.contains(target) {
        "aimed into the dark.".into()
    } else if caught.is_empty() || spell.aim == Aim::Far {
        format!("aimed at the {}.", pov.world.map.at(target).name())
    } else {
        format!("catches {}.", names.collect::<Vec<_>>().join(", "))
    };
    Text::from(effect).with(Colour::HiRed, warning(pov, spell, squares).unwrap_or_default())
}

/// The same, with the odds against the foe that it is aimed at.
fn catch_and_odds(pov: Viewpoint, spell: Spell, target: Pos, squares: &[Pos]) -> Text {
    let caught = whom_it_catches(pov, spell, target, squares);
    let is_its_mark = |&(id, foe): &(CreatureId, &Creature)| {
        foe.pos == target
            && squares.contains(&target)
            && !foe.has(Habit::Bystander)
            && !pov.world.are_allies(pov.me, id)
    };
    match pov.known_creatures().into_iter().find(is_its_mark).filter(|_| spell.wounds()) {
        Some((id, foe)) => caught
            .plain("\n")
            .append(creatures::verdict(pov, id, pov.apparent(foe)))
            .with(Colour::HiCyan, foe.species().map(creatures::elements).unwrap_or_default()),
        None => caught,
    }
}
