//! The rival who takes a lasting interest in a person: it writes, remembers, hunts, and can be beaten or won over.

use std::cmp::Ordering;

use crate::arena::content::Occasion;
use crate::arena::rules::{Outcome, Play, Refusal};
use crate::arena::world::{Award, CreatureId, Feud, Nemesis, World};

pub const GIFT_MARKS: i32 = 30;
pub const REGARD_NEEDED: u32 = 5;
const DAYS_BETWEEN_KINDNESSES: u32 = 3;
const DAYS_BETWEEN_LETTERS: u32 = 4;
const DAYS_BETWEEN_HUNTS: u32 = 11;
/// It makes no threat that it is too far off to carry out.
const HUNTING_RANGE: i32 = 20;
const HUNTING_DAYS: u32 = 2;
const VICTORY_RENOWN: i32 = 300;

/// What is left of it in a new season.
pub fn carried_over(nemesis: Nemesis) -> Option<Nemesis> {
    (nemesis.feud == Feud::Open).then_some(Nemesis { courted_on: 0, hunts_until: 0, wrote_on: 0, ..nemesis })
}

fn nemesis_of(world: &World, id: CreatureId) -> Option<&Nemesis> {
    world.wizards.get(&id)?.nemesis.as_ref()
}

fn open_feud(world: &World, id: CreatureId, rival: CreatureId) -> Option<&Nemesis> {
    nemesis_of(world, id).filter(|nemesis| nemesis.rival == rival && nemesis.feud == Feud::Open)
}

/// Whether a letter or a gift would count today.
pub fn may_court(world: &World, nemesis: &Nemesis) -> bool {
    nemesis.feud == Feud::Open && world.calendar.day >= next_kindness(nemesis)
}

/// The first day on which one will.
pub fn next_kindness(nemesis: &Nemesis) -> u32 {
    if nemesis.courted_on == 0 { 0 } else { nemesis.courted_on + DAYS_BETWEEN_KINDNESSES }
}

/// As the rival tells it.
fn score(Nemesis { victories, defeats, .. }: &Nemesis) -> String {
    match defeats.cmp(victories) {
        Ordering::Greater => format!("{defeats}-{victories} to me"),
        Ordering::Less => format!("{victories}-{defeats} to you"),
        Ordering::Equal => format!("{defeats} all"),
    }
}

impl Play<'_> {
    fn alter_nemesis(&mut self, id: CreatureId, change: impl FnOnce(&mut Nemesis)) -> Option<Nemesis> {
        let nemesis = self.world.wizards.get_mut(&id)?.nemesis.as_mut()?;
        change(nemesis);
        Some(nemesis.clone())
    }

    /// At dawn, for a person who called yesterday.
    pub fn pursue_feud(&mut self, id: CreatureId) {
        let (world, day) = (&*self.world, self.world.calendar.day);
        let Some(wizard) = world.wizards.get(&id).filter(|wizard| wizard.protection == 0) else { return };
        let held = wizard.nemesis.as_ref().and_then(|nemesis| Some((nemesis, world.wizards.get(&nemesis.rival)?)));
        let Some((nemesis, rival)) = held else { return self.choose_nemesis(id) };
        if nemesis.feud != Feud::Open || day < nemesis.wrote_on + DAYS_BETWEEN_LETTERS {
            return;
        }
        let (from, lead) = (nemesis.rival, rival.renown - wizard.renown);
        let is_restless = day >= nemesis.hunts_until.max(1) + DAYS_BETWEEN_HUNTS && 2 * nemesis.regard < REGARD_NEEDED;
        let apart = world.living(id).zip(world.living(from)).map(|(own, theirs)| own.pos.distance(theirs.pos));
        let is_near = apart.is_some_and(|apart| apart <= HUNTING_RANGE);
        let occasion = match lead > 0 {
            _ if is_restless && is_near && !world.are_allies(id, from) => Occasion::Hunting,
            is_ahead if is_ahead == nemesis.was_ahead || lead == 0 => return,
            true => Occasion::Overtook,
            false => Occasion::Overtaken,
        };
        self.alter_nemesis(id, |nemesis| {
            nemesis.wrote_on = day;
            match occasion {
                Occasion::Hunting => nemesis.hunts_until = day + HUNTING_DAYS,
                _ => nemesis.was_ahead = lead > 0,
            }
        });
        self.send_letter(from, id, occasion, &format!("{} renown", lead.abs()));
    }

    /// Whoever has killed them, or else the rival nearest in renown.
    fn choose_nemesis(&mut self, id: CreatureId) {
        let (world, day) = (&*self.world, self.world.calendar.day);
        let Some(renown) = world.wizards.get(&id).map(|wizard| wizard.renown) else { return };
        let rivals = world.wizards.iter().filter(|&(&other, rival)| rival.is_rival() && !world.are_allies(id, other));
        let chosen = rivals.min_by_key(|(_, rival)| (!rival.victims.contains_key(&id), (rival.renown - renown).abs()));
        let Some((&rival, wizard)) = chosen else { return };
        let nemesis = Nemesis {
            rival,
            feud: Feud::Open,
            victories: 0,
            defeats: wizard.victims.get(&id).copied().unwrap_or(0),
            regard: 0,
            courted_on: 0,
            hunts_until: day.saturating_sub(1),
            was_ahead: wizard.renown > renown,
            wrote_on: day,
        };
        self.world.alter_wizard(id, |wizard| wizard.nemesis = Some(nemesis));
        self.send_letter(rival, id, Occasion::Introduction, "");
    }

    /// Returns whether the killing was between a person and their nemesis. It yields once it is behind.
    pub(in crate::arena::rules) fn score_feud(&mut self, victor: CreatureId, victim: CreatureId) -> bool {
        if open_feud(self.world, victim, victor).is_some() {
            let day = self.world.calendar.day;
            let nemesis = self.alter_nemesis(victim, |nemesis| {
                nemesis.defeats += 1;
                nemesis.hunts_until = day.saturating_sub(1);
            });
            self.send_letter(victor, victim, Occasion::KilledYou, &nemesis.as_ref().map(score).unwrap_or_default());
            return true;
        }
        let is_feud = open_feud(self.world, victor, victim).is_some();
        let Some(nemesis) = is_feud.then(|| self.alter_nemesis(victor, |nemesis| nemesis.victories += 1)).flatten()
        else {
            return false;
        };
        if nemesis.victories > nemesis.defeats {
            self.send_letter(victim, victor, Occasion::Beaten, &score(&nemesis));
            self.end_feud(victor, victim, Feud::Beaten);
        } else {
            self.send_letter(victim, victor, Occasion::KilledByYou, &score(&nemesis));
        }
        true
    }

    /// The beaten pay all their purse, and a new friend half.
    fn end_feud(&mut self, id: CreatureId, rival: CreatureId, feud: Feud) {
        self.alter_nemesis(id, |nemesis| nemesis.feud = feud);
        let (award, share) = if feud == Feud::Beaten { (Award::BeatNemesis, 1) } else { (Award::BefriendedNemesis, 2) };
        let purse = self.world.alter_studies(rival, |studies| {
            let given = studies.marks / share;
            studies.marks -= given;
            given
        });
        self.pay_marks(id, purse.unwrap_or(0), VICTORY_RENOWN);
        self.honour(id, award);
    }

    /// An attack undoes every kindness, and a friendship too.
    pub(in crate::arena::rules) fn lose_regard(&mut self, id: CreatureId, rival: CreatureId) {
        if nemesis_of(self.world, id).is_some_and(|nemesis| nemesis.rival == rival) {
            self.alter_nemesis(id, |nemesis| {
                nemesis.regard = 0;
                nemesis.feud = if nemesis.feud == Feud::Open { Feud::Open } else { Feud::Beaten };
            });
        }
    }

    /// A letter earns 1 regard, and a gift 2.
    pub(in crate::arena::rules) fn earn_regard(&mut self, id: CreatureId, rival: CreatureId, regard: u32) -> Outcome {
        open_feud(self.world, id, rival)
            .filter(|nemesis| may_court(self.world, nemesis))
            .ok_or(Refusal::NotCourting)?;
        let day = self.world.calendar.day;
        let nemesis =
            self.alter_nemesis(id, |nemesis| (nemesis.regard, nemesis.courted_on) = (nemesis.regard + regard, day));
        if nemesis.is_some_and(|nemesis| nemesis.regard >= REGARD_NEEDED) {
            self.send_letter(rival, id, Occasion::WonOver, "");
            self.end_feud(id, rival, Feud::WonOver);
        } else {
            self.send_letter(rival, id, Occasion::Warming, "");
        }
        Ok(())
    }

    pub(super) fn send_gift(&mut self, id: CreatureId) -> Outcome {
        let nemesis = nemesis_of(self.world, id);
        let rival = nemesis.filter(|nemesis| may_court(self.world, nemesis)).ok_or(Refusal::NotCourting)?.rival;
        self.spend_marks(id, GIFT_MARKS)?;
        self.world.alter_studies(rival, |studies| studies.marks = studies.marks.saturating_add(GIFT_MARKS));
        self.earn_regard(id, rival, 2)
    }
}
