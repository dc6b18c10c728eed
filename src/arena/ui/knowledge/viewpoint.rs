//! The world as one wizard sees it.

use std::cell::OnceCell;

use crate::arena::content::Spell;
use crate::arena::forecast::Forecast;
use crate::arena::rules::{NEWCOMER_NIGHTS, formulas};
use crate::arena::ui::narration::Narrator;
use crate::arena::world::{Area, Creature, CreatureId, Form, Hint, Item, Plot, Pos, Wizard, World, monster_name};
use crate::config::Config;

/// About half of the view's width, in squares.
const AT_HAND: i32 = 12;

/// What is kept from the last look at the world.
pub struct Knowledge {
    me: CreatureId,
    wizard: Wizard,
    body: Creature,
    sight: Area,
    known: Area,
    lit: Area,
    lit_plot: Plot,
    recalled: Area,
    /// Worked out when it is first asked for.
    forecast: OnceCell<Forecast>,
}

impl Knowledge {
    /// Blank, until it is first refreshed.
    pub fn new(me: CreatureId) -> Self {
        Self {
            me,
            wizard: Wizard::default(),
            body: Creature::default(),
            sight: Area::default(),
            known: Area::default(),
            lit: Area::default(),
            lit_plot: Plot::default(),
            recalled: Area::default(),
            forecast: OnceCell::new(),
        }
    }

    pub fn refresh(&mut self, world: &World, config: &Config, wizard: &Wizard, body: &Creature) {
        self.wizard = wizard.clone();
        self.body = body.clone();
        self.sight = world.sight(self.me);
        self.known = if config.mapping { world.known_ground(self.me) } else { Area::default() };
        self.known.include(&self.sight);
        self.recalled = self.known.clone();
        world.watches.get(&self.me).into_iter().for_each(|watch| self.recalled.include(&watch.seen));
        self.forecast = OnceCell::new();
        let plot = Plot::of(body.pos);
        if plot != self.lit_plot || !config.mapping || body.hp == 0 {
            self.lit = Area::default();
        }
        self.lit_plot = plot;
        self.lit.include(&self.sight);
    }

    pub fn viewpoint<'a>(&'a self, world: &'a World, config: &'a Config) -> Viewpoint<'a> {
        let Self { me, wizard, body, sight, known, lit, recalled, forecast, .. } = self;
        Viewpoint { world, config, me: *me, wizard, body, sight, known, lit, recalled, forecast }
    }
}

/// A wizard's [`Knowledge`], with the world that it is about. Its usual name is `pov`.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub world: &'a World,
    pub config: &'a Config,
    pub me: CreatureId,
    pub wizard: &'a Wizard,
    pub body: &'a Creature,
    pub sight: &'a Area,
    /// The ground to draw: all that is remembered, or with MAPPING off just what is in sight.
    pub known: &'a Area,
    /// What has been in sight since entering this plot. Dimming only at its edge keeps a step to a few bytes.
    pub lit: &'a Area,
    /// The ground to find a way by. With MAPPING off it is still all that was seen today.
    pub recalled: &'a Area,
    forecast: &'a OnceCell<Forecast>,
}

impl<'a> Viewpoint<'a> {
    pub fn narrator(self) -> Narrator<'a> {
        Narrator { world: self.world, me: self.me }
    }

    pub fn is_alive(self) -> bool {
        self.body.hp > 0
    }

    /// On their very first day, which is busy enough without the University.
    pub fn is_novice(self) -> bool {
        self.wizard.protection >= NEWCOMER_NIGHTS && !self.wizard.hints_seen.contains(&Hint::University)
    }

    pub fn forecast(self) -> &'a Forecast {
        self.forecast.get_or_init(|| Forecast::of(self.world, self.config, self.me, self.sight))
    }

    pub fn training_cost(self) -> i32 {
        formulas::training_cost(self.wizard.times_trained, self.config)
    }

    pub fn noticed(self) -> Vec<(CreatureId, &'a Creature)> {
        self.world.noticed(self.me, self.sight)
    }

    /// Those noticed now, and then the monsters met earlier today.
    pub fn known_creatures(self) -> Vec<(CreatureId, &'a Creature)> {
        self.world.known_creatures(self.me, self.sight)
    }

    /// The same, without the monsters that have been left far behind and will not follow.
    pub fn creatures_at_hand(self) -> Vec<(CreatureId, &'a Creature)> {
        let noticed = self.noticed().len();
        let is_coming = |id| self.forecast().intent_of(id).is_some_and(|intent| intent.damage_to(self.me).is_some());
        let mut known = self.known_creatures();
        let met = known.split_off(noticed);
        known.extend(
            met.into_iter().filter(|&(id, other)| other.pos.distance(self.body.pos) <= AT_HAND || is_coming(id)),
        );
        known
    }

    pub fn noticed_at(self, pos: Pos) -> Option<(CreatureId, &'a Creature)> {
        self.noticed().into_iter().find(|(_, other)| other.pos == pos)
    }

    /// Another's decoy passes for its wizard in every way.
    pub fn apparent(self, body: &'a Creature) -> &'a Creature {
        match body.form {
            Form::Decoy(wizard) if wizard != self.me => self.world.living(wizard).unwrap_or(body),
            _ => body,
        }
    }

    pub fn visible_hazard(self, pos: Pos) -> Option<Spell> {
        self.world
            .hazards
            .get(&pos)
            .filter(|_| self.world.is_hazard_known(self.me, self.sight, pos))
            .map(|hazard| hazard.spell)
    }

    /// What can be picked up from the wizard's square.
    pub fn things_underfoot(self) -> impl Iterator<Item = &'a Item> {
        self.world.things_at(self.body.pos)
    }

    pub fn short_name(self, id: CreatureId, body: &Creature) -> String {
        match body.form {
            Form::Monster(species) => match body.master() {
                Some(master) if master == self.me => format!("your {}", species.name),
                Some(master) if self.world.wizards.contains_key(&master) => {
                    format!("{}'s {}", self.world.wizard_name(master), species.name)
                }
                _ => monster_name(species, body.rank),
            },
            Form::Decoy(wizard) if wizard == self.me => "your decoy".into(),
            Form::Decoy(wizard) => self.world.wizard_name(wizard).into(),
            Form::Wizard => self.world.wizard_name(id).into(),
        }
    }

    /// The landmark at a square, if it has been seen, or else the district.
    pub fn place_name(self, pos: Pos) -> &'a str {
        let landmark = self.world.landmark_at(pos).filter(|_| self.known.contains(pos));
        landmark.map_or(&pos.district().data().name, |landmark| &landmark.data().name)
    }

    /// "2 north 1 west", from where the wizard stands.
    pub fn bearing(self, pos: Pos) -> String {
        let here = self.body.pos;
        let leg = |offset: i32, back: &str, forward: &str| {
            (offset != 0).then(|| format!("{} {}", offset.abs(), if offset < 0 { back } else { forward }))
        };
        let legs = [leg(pos.y - here.y, "north", "south"), leg(pos.x - here.x, "west", "east")];
        let legs: Vec<String> = legs.into_iter().flatten().collect();
        if legs.is_empty() { "here".into() } else { legs.join(" ") }
    }
}
