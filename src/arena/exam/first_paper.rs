//! The paper that teaches intents, before a candidate's first real one.

use crate::arena::content::{ExamTask, Species, Spell};
use crate::arena::world::{Act, Examinee, Foe, Paper, Pos};

/// Stepping off the drayman's marks leaves the rat. Swapping with the rat answers both.
pub fn first_paper() -> Paper {
    let corner = Pos::new(1, 1);
    let at = |x, y| Pos::new(corner.x + x, corner.y + y);
    let foe = |key, pos| {
        let species = Species::named(key);
        Foe { species, pos, hp: species.hp, rank: None }
    };
    let swap = Spell::named("swap");
    Paper {
        room: "The Lodge".into(),
        task: ExamTask::Unhurt,
        corner,
        plan: ["###########", "#o.......x#", "#.........#", "#.........#", "#.........#", "#o.......x#", "###########"]
            .map(String::from)
            .into(),
        wizard: Examinee { pos: at(4, 3), hp: 40 },
        ap: 2,
        spells: vec![swap],
        foes: vec![foe("drayman", at(2, 3)), foe("cellar-rat", at(9, 3))],
        fresher: None,
        tome: None,
        exit: None,
        par: 110,
        answer: vec![Act::Cast(swap, at(9, 3))],
    }
}
