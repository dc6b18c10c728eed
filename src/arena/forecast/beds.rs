//! The forecast for many squares at once: rougher than a rehearsal, and quick enough to choose a bed by.

use crate::arena::content::{Habit, HazardKind};
use crate::arena::rules::threat::Reach;
use crate::arena::rules::warnings::{blind_spots, stalkers, would_shriek_at};
use crate::arena::rules::windups;
use crate::arena::world::{Area, Creature, CreatureId, Pos, Terrain, Verdict, World};
use crate::config::Config;

pub struct Beds<'a> {
    world: &'a World,
    id: CreatureId,
    /// The monsters that might come, with where each is.
    pub reaches: Vec<(Pos, Reach<'a>)>,
    /// What will be struck at nightfall, and for how much.
    marks: Vec<(Area, i32)>,
    shriekers: Vec<&'a Creature>,
}

impl<'a> Beds<'a> {
    pub fn new(world: &'a World, config: &Config, id: CreatureId, sight: &Area) -> Self {
        let known = world.known_creatures(id, sight);
        let monsters = || known.iter().map(|&(_, other)| other).filter(|other| other.is_wild());
        let reaches = monsters().filter_map(|monster| Some((monster.pos, Reach::of(world, config, monster, id)?)));
        let wound_up = monsters().filter(|monster| monster.windup.is_some());
        let wound_up = wound_up.map(|monster| (windups::marked_squares(world, monster), windups::power(monster)));
        let embers = world.hazards.iter().filter(|&(&pos, hazard)| {
            hazard.spell.hazard() == Some(HazardKind::Ember) && world.is_hazard_known(id, sight, pos)
        });
        let blasts = embers.map(|(&pos, ember)| (world.burst(pos, ember.spell.radius), ember.power));
        Self {
            world,
            id,
            reaches: reaches.collect(),
            marks: wound_up.chain(blasts).map(|(squares, power)| (squares.into_iter().collect(), power)).collect(),
            shriekers: monsters().filter(|monster| monster.has(Habit::Shrieks)).collect(),
        }
    }

    /// The damage to expect there, before dodging and standing orders.
    pub fn damage_at(&self, bed: Pos) -> f32 {
        let struck: i32 = self.marks.iter().filter(|(squares, _)| squares.contains(bed)).map(|(_, power)| power).sum();
        struck as f32 + self.reaches.iter().map(|(_, reach)| reach.damage_at(bed)).sum::<f32>()
    }

    pub fn verdict_at(&self, bed: Pos) -> Verdict {
        let world = self.world;
        let Some((body, wizard)) = world.living(self.id).zip(world.wizards.get(&self.id)) else {
            return Verdict::Risky;
        };
        if world.map.at(bed) == Terrain::Sanctuary {
            return if wizard.slept_in_sanctuary { Verdict::Risky } else { Verdict::Safe };
        }
        let is_given_away = |&shrieker| would_shriek_at(world, shrieker, &Creature { pos: bed, ..body.clone() });
        if self.damage_at(bed) > 0.0 {
            Verdict::Danger
        } else if body.bears_staff()
            || self.shriekers.iter().any(is_given_away)
            || !stalkers(world, self.id, bed).is_empty()
            || !blind_spots(world, self.id, bed).is_empty()
        {
            Verdict::Risky
        } else {
            Verdict::Safe
        }
    }
}
