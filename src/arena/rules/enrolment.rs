//! Joining the arena, coming back to it, and leaving it for good.

use super::formulas::{self, STARTING_CHARACTERISTIC};
use super::{Play, Refusal};
use crate::arena::content::{Class, District, Headline, ItemKind, Species, Spell};
use crate::arena::generate::stock;
use crate::arena::world::{
    Creature, CreatureId, Deed, Fate, MAX_WIZARDS, Parting, Player, Pos, Terrain, Wizard, World,
};

pub const LONGEST_NAME: usize = 20;
pub const NEWCOMER_NIGHTS: i32 = 3;

pub fn check_name(world: &World, name: &str) -> Result<(), Refusal> {
    if !(1..=LONGEST_NAME).contains(&name.trim().chars().count()) {
        return Err(Refusal::BadName);
    }
    world.wizard_named(name).map_or(Ok(()), |_| Err(Refusal::NameTaken))
}

/// As much of the name as fits, numbered if it is taken.
pub fn free_name(world: &World, wanted: &str) -> String {
    names_like(wanted, 2).find(|name| world.wizard_named(name).is_none()).unwrap_or_default()
}

/// As much of the name as fits, and then the same numbered from 2, with room left for so many `digits`.
pub fn names_like(wanted: &str, digits: usize) -> impl Iterator<Item = String> {
    let stem = move |length: usize| wanted.chars().take(length).collect::<String>().trim().to_owned();
    let numbered = (2..).map(move |number| format!("{} {number}", stem(LONGEST_NAME - 1 - digits)));
    [stem(LONGEST_NAME)].into_iter().chain(numbered)
}

/// Characters that begin BBS colour codes are left out, since two symbols can stand side by side.
pub fn check_symbol(world: &World, symbol: &str) -> Result<(), Refusal> {
    let allowed = |mark: u8| mark.is_ascii_graphic() && !b"|@`".contains(&mark);
    if symbol.len() != 2 || !symbol.bytes().all(allowed) || !symbol.bytes().any(|mark| mark.is_ascii_alphanumeric()) {
        return Err(Refusal::BadSymbol);
    }
    let taken = world.wizards.values().any(|wizard| wizard.symbol == symbol)
        || Species::all().any(|species| species.symbol == symbol);
    if taken { Err(Refusal::SymbolTaken) } else { Ok(()) }
}

/// A free symbol that recalls the name.
pub fn suggest_symbol(world: &World, name: &str) -> String {
    let letters = || name.chars().filter(char::is_ascii_alphanumeric).chain('a'..='z');
    let pairs = letters().flat_map(|first| {
        letters()
            .skip(1)
            .map(move |second| String::from_iter([first.to_ascii_uppercase(), second.to_ascii_lowercase()]))
    });
    pairs.into_iter().find(|symbol| check_symbol(world, symbol).is_ok()).unwrap_or_default()
}

/// A person can join if a place is free, or somebody can give one up.
pub fn has_place(world: &World, is_online: &dyn Fn(CreatureId) -> bool) -> bool {
    world.wizards.len() < MAX_WIZARDS
        || world.wizards.values().any(Wizard::is_rival)
        || longest_gone_visitor(world, is_online).is_some()
}

/// Of the people who never came back after their first day, the one who gives up a place first.
fn longest_gone_visitor(world: &World, is_online: &dyn Fn(CreatureId) -> bool) -> Option<CreatureId> {
    let bearer = world.bearer();
    let visitors = world.wizards.iter().filter_map(|(&id, wizard)| Some((wizard.only_day?, id)));
    visitors
        .filter(|&(day, id)| day < world.calendar.date() && Some(id) != bearer && !is_online(id))
        .min()
        .map(|(_, id)| id)
}

impl Play<'_> {
    /// Adds a wizard, who is put on the map by `enter`.
    pub fn enrol(&mut self, name: &str, symbol: &str, player: Player) -> Result<CreatureId, Refusal> {
        check_name(self.world, name)?;
        check_symbol(self.world, symbol)?;
        match player {
            Player::Person(_) => self.make_place_for_person()?,
            Player::Rival(_) if self.world.wizards.len() >= MAX_WIZARDS => return Err(Refusal::ArenaFull),
            Player::Rival(_) => {}
        }
        let id = self.world.add_creature(Creature::default());
        let mut wizard = Wizard { name: name.to_owned(), symbol: symbol.to_owned(), player, ..Wizard::default() };
        // A transcript outlives even a wizard who died of absence.
        if let Some((_, gone)) = wizard.caller().and_then(|caller| self.world.absentees_of(caller).pop()) {
            wizard.transcript = gone.wizard.transcript.clone();
        } else if !wizard.is_rival() {
            // One who has had a wizard before has come back already.
            wizard.only_day = Some(self.world.calendar.date());
        }
        if !wizard.is_rival() {
            self.file_story(Headline::Arrival, name, "");
        }
        self.world.wizards.insert(id, wizard);
        self.start_afresh(id);
        Ok(id)
    }

    pub(super) fn make_place_for_person(&mut self) -> Result<(), Refusal> {
        if self.world.wizards.len() < MAX_WIZARDS {
            return Ok(());
        }
        match self.lowest_rival() {
            Some(rival) => self.delete_wizard(rival),
            None => {
                let visitor = longest_gone_visitor(self.world, self.is_online).ok_or(Refusal::ArenaFull)?;
                self.make_absentee(visitor, Parting::GaveWay);
            }
        }
        Ok(())
    }

    pub fn lowest_rival(&self) -> Option<CreatureId> {
        self.world.ranking().into_iter().rfind(|(_, wizard)| wizard.is_rival()).map(|(id, _)| id)
    }

    /// Everyone starts equal, and starts so again each season.
    pub fn start_afresh(&mut self, id: CreatureId) {
        let level = STARTING_CHARACTERISTIC;
        self.world.lift(id);
        self.world.alter(id, |body| {
            *body = Creature { physique: level, agility: level, intellect: level, ..Creature::default() }
        });
        self.world.alter_wizard(id, |wizard| {
            let Wizard { name, symbol, player, absences, only_day, hints_seen, transcript, nemesis, .. } =
                std::mem::take(wizard);
            let nemesis = nemesis.and_then(super::university::carried_over);
            let spells = Spell::all().filter(|spell| spell.starts > 0).map(|spell| (spell, spell.starts)).collect();
            *wizard = Wizard {
                name,
                symbol,
                player,
                absences,
                only_day,
                hints_seen,
                transcript,
                nemesis,
                spells,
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
                    self.welcome(id);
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
        let (map, is_free) = (&self.world.map, |pos| self.world.occupant(pos).is_none());
        let mut sanctuary: Vec<Pos> =
            Pos::all().filter(|&pos| map.at(pos) == Terrain::Sanctuary && pos.district() == district).collect();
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
    fn welcome(&mut self, id: CreatureId) {
        let Some(here) = self.world.living(id).map(|body| body.pos) else { return };
        let sight = self.world.sight(id);
        let mut spots: Vec<Pos> =
            here.around(7).filter(|&pos| sight.contains(pos) && stock::is_vacant(self.world, pos)).collect();
        spots.sort_by_key(|pos| pos.distance_squared(here));
        let weapons = ItemKind::all().filter(|kind| kind.class == Class::Weapon && kind.district == District::Cellars);
        if let Some((&spot, kind)) = spots.first().zip(self.dice.pick_weighted(weapons, |kind| kind.frequency)) {
            let weapon = self.world.new_item(kind);
            self.world.put_down(spot, [weapon]);
        }
        if let Some(&spot) = spots.iter().skip(1).find(|spot| spot.distance(here) >= 3).or(spots.last()) {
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
    }
}
