//! A way to answer a paper, in terms that still make sense after the paper has been changed a little.

use crate::arena::content::Spell;
use crate::arena::exam::room::Room;
use crate::arena::rules::movement::passage;
use crate::arena::world::{Act, CreatureId, Flood, Paper, Pos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Wherever it stands by then.
    Creature(CreatureId),
    Square(Pos),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// By the shortest way.
    Go(Pos),
    Cast(Spell, Target),
    Strike(CreatureId),
    Shut(Pos),
    Take,
}

pub type Scheme = Vec<Stage>;

impl Stage {
    pub fn spell(self) -> Option<Spell> {
        if let Self::Cast(spell, _) = self { Some(spell) } else { None }
    }

    /// What an act means, in the room as it is before it.
    pub fn of(act: Act, room: &Room) -> Option<Self> {
        let here = room.wizard()?.pos;
        Some(match act {
            Act::Step(dir) => room.world.occupant(here + dir).map_or(Self::Go(here + dir), Self::Strike),
            Act::Slip(dir) => Self::Go(here + dir + dir),
            Act::Attack(pos) => Self::Strike(room.world.occupant(pos)?),
            Act::Close(dir) => Self::Shut(here + dir),
            Act::Take(_) => Self::Take,
            Act::Cast(spell, pos) => {
                Self::Cast(spell, room.world.occupant(pos).map_or(Target::Square(pos), Target::Creature))
            }
        })
    }

    /// Gives each of its acts to `perform`. `None` if any cannot be done.
    pub fn carry_out(self, room: &mut Room, perform: &mut impl FnMut(&mut Room, Act) -> Option<()>) -> Option<()> {
        let body = room.wizard()?;
        let (world, here) = (&room.world, body.pos);
        let act = match self {
            Self::Go(goal) => {
                let entry = |pos| passage(world, body, pos).filter(|_| world.occupant(pos).is_none());
                let (flood, goal) = Flood::until(here, body.ap, entry, |pos| pos == goal);
                for next in flood.path(goal?) {
                    // A door takes one step to open and another to enter.
                    while let Some(dir) = room.wizard()?.pos.towards(next) {
                        perform(room, Act::Step(dir))?;
                    }
                }
                return Some(());
            }
            Self::Cast(spell, Target::Square(pos)) => Act::Cast(spell, pos),
            Self::Cast(spell, Target::Creature(id)) => Act::Cast(spell, world.living(id)?.pos),
            Self::Strike(id) => {
                let foe = world.living(id).filter(|foe| foe.is_wild() && foe.pos.distance(here) == 1)?;
                Act::Step(here.towards(foe.pos)?)
            }
            Self::Shut(door) => Act::Close(here.towards(door)?),
            Self::Take => Act::Take(world.things_at(here).next()?.id),
        };
        perform(room, act)
    }
}

/// Does as much of it as can be done.
pub fn follow(scheme: &[Stage], room: &mut Room) {
    for stage in scheme {
        stage.carry_out(room, &mut |room, act| room.perform(act).ok().map(drop));
    }
}

pub fn scheme_of(paper: &Paper, acts: &[Act], room: &mut Room) -> Scheme {
    room.lay_out(paper);
    acts.iter().filter_map(|&act| Stage::of(act, room).filter(|_| room.perform(act).is_ok())).collect()
}
