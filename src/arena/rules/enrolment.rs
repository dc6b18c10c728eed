//! Joining the arena, coming back to it, and leaving it for good.

use super::{Play, Refusal, formulas, names};
use crate::arena::content::{Class, District, Headline, ItemKind, Species, Spell};
use crate::arena::generate::stock;
use crate::arena::world::{Creature, CreatureId, Deed, Fate, MAX_WIZARDS, Player, Pos, Terrain, Wizard};

pub const NEWCOMER_NIGHTS: i32 = 3;
/// A newcomer who can see so many weapons is left no other, and likewise foes. Or sign-ups would heap them up.
const PLENTY: usize = 4;

impl Play<'_> {
    /// Adds a wizard, who is put on the map by `enter`.
    pub fn enrol(&mut self, name: &str, symbol: &str, player: Player) -> Result<CreatureId, Refusal> {
        let mut wizard = Wizard { name: name.to_owned(), symbol: symbol.to_owned(), player, ..Wizard::default() };
        let caller = wizard.caller().cloned();
        names::check_name(self.world, name, caller.as_ref())?;
        names::check_symbol(self.world, symbol)?;
        match &caller {
            Some(caller) => self.make_place(Some(caller))?,
            None if self.world.wizards.len() >= MAX_WIZARDS => return Err(Refusal::ArenaFull),
            None => {}
        }
        let id = self.world.add_creature(Creature::default());
        // A transcript outlives even a wizard who died of absence, as does ignoring and being ignored.
        if let Some((former, gone)) = caller.and_then(|caller| self.world.absentees_of(&caller).pop()) {
            wizard.transcript = gone.wizard.transcript.clone();
            wizard.ignored = gone.wizard.ignored.clone();
            let readers = self.world.wizards.keys().copied().filter(|&reader| self.world.ignores(reader, former));
            for reader in readers.collect::<Vec<_>>() {
                self.world.alter_wizard(reader, |reader| reader.ignored.insert(id));
            }
        } else if !wizard.is_rival() {
            // One who has had a wizard before has come back already.
            wizard.only_day = Some(self.world.calendar.date());
        }
        if !wizard.is_rival() {
            wizard.enrolled = Some(self.world.calendar.date());
            self.file_story(Headline::Arrival, name, "");
        }
        self.world.wizards.insert(id, wizard);
        self.start_afresh(id);
        Ok(id)
    }

    /// Everyone starts equal, and starts so again each season.
    pub fn start_afresh(&mut self, id: CreatureId) {
        let today = self.world.calendar.date();
        self.world.lift(id);
        self.world.alter(id, |body| *body = formulas::starting_body());
        self.world.alter_wizard(id, |wizard| {
            let old = std::mem::take(wizard);
            *wizard = Wizard {
                name: old.name,
                symbol: old.symbol,
                player: old.player,
                absences: old.absences,
                only_day: old.only_day,
                enrolled: old.enrolled.filter(|_| old.renown == 0).map(|_| today),
                hints_seen: old.hints_seen,
                transcript: old.transcript,
                nemesis: old.nemesis.and_then(super::university::carried_over),
                ignored: old.ignored,
                rations: old.rations,
                last_words: old.last_words,
                spells: Spell::all().filter(|spell| spell.starts > 0).map(|spell| (spell, spell.starts)).collect(),
                ..Wizard::default()
            };
        });
    }

    /// The player is here: a wizard who is due on the map is put in a sanctuary. Returns the fate that they had.
    pub fn enter(&mut self, id: CreatureId) -> Option<Fate> {
        let fate = self.world.wizards.get(&id)?.fate;
        let today = self.world.calendar.date();
        self.world.alter_wizard(id, |wizard| {
            wizard.absences = 0;
            wizard.only_day.take_if(|day| *day != today);
        });
        match fate {
            Fate::Alive | Fate::Fallen(_) => {}
            Fate::Infirmary => self.discharge(id),
            Fate::Returning(district) => self.place(id, district.outer(), 0),
            Fate::Waiting => {
                let xp = formulas::starting_xp(self.config);
                self.world.alter_wizard(id, |wizard| (wizard.xp, wizard.protection) = (xp, NEWCOMER_NIGHTS));
                self.place(id, District::Cellars, self.config.start_bonus as i32);
                if self.world.is_person(id) {
                    self.stock_first_day(id);
                }
            }
        }
        self.begin_day(id, fate == Fate::Waiting);
        self.look_around(id);
        Some(fate)
    }

    /// What a wizard finds at the first call of a day. Their very first day has enough in it without an encounter.
    fn begin_day(&mut self, id: CreatureId, is_first: bool) {
        let day = self.world.calendar.day;
        if self.world.living(id).is_none() || self.world.wizards.get(&id).is_none_or(|wizard| wizard.last_played == day)
        {
            return;
        }
        self.world.alter_wizard(id, |wizard| wizard.last_played = day);
        if !is_first {
            self.lay_out_encounter(id);
            self.find_encounter(id);
        }
        self.open_university(id, is_first);
    }

    pub(super) fn place(&mut self, id: CreatureId, district: District, bonus_ap: i32) {
        let is_sanctuary = |pos: &Pos| self.world.map.at(*pos) == Terrain::Sanctuary && pos.district() == district;
        let mut sanctuary: Vec<Pos> = Pos::all().filter(is_sanctuary).collect();
        self.make_room_in(&sanctuary);
        let (map, is_free) = (&self.world.map, |pos| self.world.occupant(pos).is_none());
        self.dice.shuffle(&mut sanctuary);
        let crowding = |&pos: &Pos| (!is_free(pos), self.world.creatures_around(pos, 1).count());
        let near = sanctuary.into_iter().min_by_key(crowding).unwrap_or_default();
        let Some(pos) = self.world.nearest(near, |pos| map.at(pos).is_walkable() && is_free(pos)) else { return };
        let config = self.config;
        self.world.alter(id, |body| {
            (body.hp, body.fp, body.reacted) = (body.max_hp(), body.max_fp(), 0);
            body.ap = formulas::daily_action_points(body.agility, config) + bonus_ap;
        });
        self.world.alter_wizard(id, |wizard| wizard.fate = Fate::Alive);
        self.world.relocate(id, pos);
        self.tell(id, Deed::Appeared);
    }

    /// However picked over the Cellars are, a first day has something to pick up and something to fight.
    fn stock_first_day(&mut self, id: CreatureId) {
        let Some(here) = self.world.living(id).map(|body| body.pos) else { return };
        let sight = self.world.sight(id);
        let mut spots: Vec<Pos> =
            here.around(7).filter(|&pos| sight.contains(pos) && stock::is_vacant(self.world, pos)).collect();
        spots.sort_by_key(|pos| pos.distance_squared(here));
        let in_view = || here.around(7).filter(|&pos| sight.contains(pos));
        let lying = in_view().flat_map(|pos| self.world.pile(pos)).filter(|item| item.kind.class == Class::Weapon);
        let foes = in_view().filter_map(|pos| self.world.creature_at(pos)).filter(|(_, other)| other.is_wild());
        let (needs_weapon, needs_foe) = (lying.count() < PLENTY, foes.count() < PLENTY);
        let weapons = ItemKind::all().filter(|kind| kind.class == Class::Weapon && kind.district == District::Cellars);
        if needs_weapon
            && let Some((&spot, kind)) = spots.first().zip(self.dice.pick_weighted(weapons, |kind| kind.frequency))
        {
            let weapon = self.world.new_item(kind);
            self.world.put_down(spot, [weapon]);
        }
        if needs_foe && let Some(&spot) = spots.iter().skip(1).find(|spot| spot.distance(here) >= 3).or(spots.last()) {
            self.world.add_creature(Creature::monster(Species::first_foe(), spot));
        }
    }

    /// Frees a wizard's place for good. One who is alive leaves a corpse.
    pub fn delete_wizard(&mut self, id: CreatureId) {
        self.discharge(id);
        self.withdraw_encounter(id);
        if self.world.living(id).is_some() {
            self.tell(id, Deed::Died { by: None });
            self.remove_from_map(id);
        }
        self.leave_house(id);
        let world = &mut *self.world;
        for pos in
            world.hazards.iter().filter(|(_, hazard)| hazard.caster == id).map(|(&pos, _)| pos).collect::<Vec<_>>()
        {
            world.hazards.remove(&pos);
        }
        world.remove_creature(id);
        world.wizards.remove(&id);
        world.memories.remove(&id);
        world.watches.remove(&id);
        world.reports.remove(&id);
        world.mail.remove(&id);
        let inviting = world.houses.iter().filter(|(_, house)| house.invited.contains(&id)).map(|(&house, _)| house);
        for house in inviting.collect::<Vec<_>>() {
            world.houses.get_mut(&house).into_iter().for_each(|house| house.invited.retain(|&guest| guest != id));
        }
    }
}
