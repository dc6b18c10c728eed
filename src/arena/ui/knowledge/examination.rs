//! An Examination in words.

use chrono::NaiveDate;

use super::describe::{direction, listed};
use super::viewpoint::Viewpoint;
use crate::arena::content::{Aim, Spell};
use crate::arena::dice::Dice;
use crate::arena::exam::interplay::Interplay;
use crate::arena::exam::marking::{Failure, Grade, Outcome};
use crate::arena::exam::register::MARKS_FOR_A_PASS;
use crate::arena::exam::results::Results;
use crate::arena::exam::room::Room;
use crate::arena::world::{Act, Candidate, Deed, Paper, Pos, Terrain, capitalised, definite, monster_name};
use crate::term::{Colour, Text};

pub fn task(paper: &Paper) -> String {
    let bully = paper.foes.first().map(|foe| definite(&monster_name(foe.species, foe.rank))).unwrap_or_default();
    paper.task.statement.replace("{foe}", &bully) + if paper.exit.is_some() { " End the day in the exit." } else { "" }
}

/// What a lent wizard's casting does: just the middle of the book's figures.
fn power(spell: Spell) -> Option<i32> {
    Some(Dice::certain().roll(spell.power())).filter(|&power| power > 0)
}

pub fn spell(spell: Spell) -> Text {
    let figures = [
        Some(format!("{} AP", spell.ap)),
        (spell.range > 1).then(|| format!("range {}", spell.range)),
        matches!(spell.aim, Aim::Burst | Aim::Around).then(|| format!("covers {0} by {0}", 2 * spell.radius + 1)),
        power(spell).map(|power| format!("power {power}")),
        spell.element().filter(|_| spell.wounds() || spell.pushes()).map(|element| element.to_string()),
    ];
    let figures = figures.into_iter().flatten().collect::<Vec<_>>().join(", ");
    Text::from((Colour::White, format!("{}: ", spell.name)))
        .with(Colour::Cyan, format!("{figures}. "))
        .plain(&spell.about)
}

/// What a casting would do, told as it would be, and the squares that it would move foes over.
pub fn rehearsal(pov: Viewpoint, spell: Spell, target: Pos) -> (Text, Vec<Pos>) {
    let mut room = Room { world: pov.world.clone(), hurt: 0 };
    let mut events = room.perform(Act::Cast(spell, target)).unwrap_or_default();
    events.retain(|event| !matches!(event.deed, Deed::Cast { .. }));
    let moves = events.iter().filter_map(|event| if let Deed::Moved(pos) = event.deed { Some(pos) } else { None });
    let told: Vec<String> = pov.narrator().tell_all(&events).into_iter().map(|(_, sentence)| sentence).collect();
    let told = (!told.is_empty()).then(|| Text::from((Colour::Cyan, " If cast: ")).plain(told.join(" ")));
    (told.unwrap_or_default(), moves.collect())
}

pub fn colour(grade: Grade) -> Colour {
    match grade {
        Grade::Fail => Colour::HiRed,
        Grade::Pass => Colour::HiGreen,
        Grade::Par => Colour::Yellow,
        Grade::AbovePar => Colour::HiMagenta,
    }
}

/// Short enough for the sidebar.
pub fn failure(failure: Failure, outcome: Outcome) -> String {
    match failure {
        Failure::Dead => "you are killed".into(),
        Failure::FoesStand(1) => "a foe still stands".into(),
        Failure::FoesStand(foes) => format!("{foes} foes still stand"),
        Failure::Hurt => format!("you lose {} HP", outcome.hp_lost),
        Failure::FresherDead => "the fresher is killed".into(),
        Failure::BullyStands => "the leader lives".into(),
        Failure::NoTome => "you have no tome".into(),
        Failure::NotAtExit => "you are not in the exit".into(),
    }
}

/// "Step east." "Gust at the cellar rat, 2 north."
pub fn act(pov: Viewpoint, act: Act) -> String {
    let here = pov.body.pos;
    let name = |pos| {
        let creature = pov.world.creature_at(pos).map(|(id, body)| pov.short_name(id, body));
        definite(&creature.unwrap_or_else(|| pov.world.map.at(pos).name().into()))
    };
    match act {
        Act::Step(dir) if pov.world.creature_at(here + dir).is_some_and(|(_, body)| body.is_wild()) => {
            format!("Hit {}.", name(here + dir))
        }
        Act::Step(dir) if pov.world.map.at(here + dir).is_shut_door() => "Open the door.".into(),
        Act::Step(dir) => format!("Step {}.", direction(dir)),
        Act::Slip(dir) => format!("Slip past {}.", name(here + dir)),
        Act::Attack(pos) => format!("Hit {}.", name(pos)),
        Act::Close(_) => "Shut the door.".into(),
        Act::Take(_) => "Get the tome.".into(),
        Act::Cast(spell, pos) if pos == here => format!("Cast {}.", spell.name),
        Act::Cast(spell, pos) => format!("{} at {}, {}.", spell.name, name(pos), pov.bearing(pos)),
    }
}

pub fn idea(interplays: &[Interplay]) -> String {
    let in_words = |interplay: &Interplay| match interplay {
        Interplay::Crossfire => "one foe's blow lands on another",
        Interplay::Chasm => "the chasm does the work",
        Interplay::Collision => "one foe is thrown at another",
        Interplay::Blaze => "the room itself burns",
        Interplay::Shelf => "a shelf comes down",
        Interplay::Water => "water carries the lightning",
        Interplay::Burst => "a dying foe's blast catches another",
        Interplay::Trap => "a trap lies just where a foe must go",
        Interplay::Lure => "a foe is given something else to fight",
        Interplay::Reflection => "a shot goes back where it came from",
        Interplay::Rout => "the leader's fall scatters the rest",
        Interplay::Barrier => "the only way in is stopped",
        Interplay::ShortCut => "you make a short cut",
    };
    listed(interplays.iter().map(|interplay| in_words(interplay).to_owned()))
}

/// Every square but bare floor, a row at a time, for plain mode.
pub fn room(pov: Viewpoint, paper: &Paper) -> Vec<String> {
    let here = pov.body.pos;
    let (near, far) = (paper.corner, paper.far_corner());
    let column = |x: i32| if x == here.x { "in line".into() } else { pov.bearing(Pos::new(x, here.y)) };
    let marked: Vec<Pos> = pov.forecast().intents.iter().flat_map(|intent| intent.marked.clone()).collect();
    let ground = |pos: Pos| match pov.world.map.at(pos) {
        _ if paper.exit == Some(pos) => Some("the exit"),
        Terrain::Floor | Terrain::Void | Terrain::Bones => None,
        terrain => Some(terrain.name()),
    };
    let lying = |pos: Pos| {
        let tome = pov.world.things_at(pos).next().is_some().then_some("the tome");
        pov.visible_hazard(pos).map(|spell| spell.data().name.as_str()).or(tome)
    };
    let marks = |pos: Pos| marked.contains(&pos).then_some("marked");
    let layers: [&dyn Fn(Pos) -> Option<&'static str>; 3] = [&ground, &lying, &marks];
    let rows = (near.y..=far.y).filter_map(|y| {
        let runs = layers.iter().flat_map(|layer| {
            let row: Vec<(i32, Option<&str>)> = (near.x..=far.x).map(|x| (x, layer(Pos::new(x, y)))).collect();
            let run = |run: &[(i32, Option<&str>)]| match *run {
                [(x, name)] => Some(format!("{} {}", name?, column(x))),
                [(first, name), .., (last, _)] => Some(format!("{} from {} to {}", name?, column(first), column(last))),
                [] => None,
            };
            row.chunk_by(|one, next| one.1 == next.1).filter_map(run).collect::<Vec<_>>()
        });
        let runs = runs.collect::<Vec<_>>().join("; ");
        let row = if y == here.y { "Your row".into() } else { format!("Row {}", pov.bearing(Pos::new(here.x, y))) };
        (!runs.is_empty()).then(|| format!("{row}: {runs}."))
    });
    let walls =
        [(here.y - near.y, "north"), (far.x - here.x, "east"), (far.y - here.y, "south"), (here.x - near.x, "west")];
    let walls = listed(walls.map(|(steps, way)| format!("{steps} {way}")));
    [format!("The outer walls are {walls}.")].into_iter().chain(rows).collect()
}

/// "Streak 3, best 5. Passed 9 of 11, 4 at par."
pub fn record(candidate: &Candidate, today: NaiveDate) -> Option<String> {
    let Candidate { sat, passes, pars, best_streak, .. } = candidate;
    let streak = candidate.streak_on(today);
    (*sat > 0).then(|| format!("Streak {streak}, best {best_streak}. Passed {passes} of {sat}, {pars} at par."))
}

/// For a wizard in the arena. It makes no paper.
pub fn notice(pov: Viewpoint, today: NaiveDate) -> Text {
    let candidate = pov.wizard.caller().and_then(|caller| pov.world.candidate_of(caller));
    let board = pov.world.examination(today).map(|exam| Results::of(pov.world, exam));
    let own = board.as_ref().zip(candidate).and_then(|(board, (id, _))| Some((board, board.placing_of(id)?)));
    if let Some((board, own)) = own {
        let place = format!(" {} of par {}, number {} of {}.", own.score, board.par, own.place, board.results.len());
        return Text::from((colour(own.grade), format!("{}:", own.grade))).plain(place);
    }
    let stake = match candidate.map_or(0, |(_, candidate)| candidate.streak_on(today)) {
        streak @ 2.. => format!("your streak is {streak}"),
        _ => format!("a pass pays {MARKS_FOR_A_PASS} marks"),
    };
    Text::from((Colour::White, "Press A for today's puzzle.")).plain(format!(" {}.", capitalised(&stake)))
}
