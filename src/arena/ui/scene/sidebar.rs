//! The figures beside the map.

use super::creatures::creature_tile;
use crate::arena::forecast::Plan;
use crate::arena::rules::formulas::{self, STAFF_NIGHTS};
use crate::arena::tiles::Tile;
use crate::arena::ui::knowledge::{Viewpoint, assignments, creatures, describe, encounters, outlook};
use crate::arena::world::{Creature, CreatureId, Term};
use crate::term::{Canvas, Colour, Text};

const WIDTH: usize = 26;
const NAME_WIDTH: usize = 12;
const BAR_CELLS: i32 = 10;

/// During the replay it shows the hit points of the time, and nothing that would give the ending away.
pub fn draw(pov: Viewpoint, canvas: &mut Canvas, x: i32, rows: i32, replayed_hp: Option<i32>) {
    let mut lines = replayed_hp.map_or_else(|| day(pov), |hp| night(pov, hp));
    if lines.len() > rows as usize {
        lines.retain(|line| line.width() > 0);
    }
    if let Some(left_out @ 1..) = lines.len().checked_sub(rows as usize) {
        lines[rows as usize - 1] = (Colour::Gray, format!("   and {} more: press L", left_out + 1)).into();
    }
    for (y, line) in (1..=rows).zip(lines) {
        canvas.write(x, y, &line.clipped(WIDTH));
    }
}

fn badge(tile: Tile) -> Text {
    Text::default().with(tile.style, String::from_iter(tile.marks)).plain(" ")
}

fn night(pov: Viewpoint, hp: i32) -> Vec<Text> {
    let sky = ["", "   ·      ▄▀▀    ·", "      ·  █        ·", "  ·       ▀▄▄  ·", ""]
        .map(|row| (Colour::Yellow, row).into());
    let words =
        ["   While you slept".to_owned(), String::new(), format!("   Orders: {}", describe::orders(pov.wizard.orders))];
    let figures = [Text::default(), Text::from("   Hit points: ").with(Colour::White, hp.max(0).to_string())];
    sky.into_iter().chain(words.map(|line| (Colour::HiBlue, line).into())).chain(figures).collect()
}

fn gauge(label: &str, now: i32, most: i32, colour: Colour) -> Text {
    let filled = ((now.max(0) * BAR_CELLS + most - 1) / most.max(1)).min(BAR_CELLS) as usize;
    let bar = Text::from(label)
        .plain(" ")
        .with(colour, "■".repeat(filled))
        .with(Colour::Gray, "·".repeat(BAR_CELLS as usize - filled));
    bar.plain(format!(" {now:>3}/{most}"))
}

fn hit_points(now: i32, most: i32) -> Text {
    let colour = match 100 * now / most.max(1) {
        ..35 => Colour::HiRed,
        35..70 => Colour::Yellow,
        _ => Colour::HiGreen,
    };
    gauge("HP", now, most, colour)
}

fn day(pov: Viewpoint) -> Vec<Text> {
    let Viewpoint { world, body, wizard, config, .. } = pov;
    let can_train = wizard.xp >= pov.training_cost();
    let marks = if pov.is_novice() { String::new() } else { format!("Marks {}", wizard.studies.marks) };
    let mut lines = vec![
        badge(creature_tile(pov, pov.me, body)).with(Colour::White, &wizard.name),
        hit_points(body.hp, body.max_hp()),
        gauge("FP", body.fp, body.max_fp(), Colour::HiMagenta),
        gauge("AP", body.ap, formulas::daily_action_points(body.agility, config).max(body.ap), Colour::HiCyan),
        Text::from((if can_train { Colour::Yellow } else { Colour::Dingy }, format!("XP {:<11}", wizard.xp)))
            .plain(marks),
    ];
    let conditions: Vec<String> = body.statuses.iter().map(|status| status.condition.to_string()).collect();
    lines.extend(Text::from((Colour::HiCyan, conditions.join(", "))).wrap(WIDTH).into_iter().take(3));
    lines.push(Text::from("Tonight: ").append(outlook::summary(pov)));
    lines.push((Colour::Gray, outlook::reason_in_brief(pov)).into());
    if let Some(bearer) = world.bearer() {
        let left = STAFF_NIGHTS.saturating_sub(world.calendar.staff_nights);
        let who =
            if bearer == pov.me { "yours" } else { world.wizards.get(&bearer).map_or("", |bearer| &bearer.symbol) };
        lines.push((Colour::HiMagenta, format!("Staff: {who}, {left} to go")).into());
    }
    lines.extend(goals(pov));
    lines.extend(company(pov));
    lines
}

/// The encounter and today's assignment, until they are done.
fn goals(pov: Viewpoint) -> impl Iterator<Item = Text> {
    let encounter = encounters::open(pov).map(|(encounter, _)| (encounters::COLOUR, encounter.kind.name.clone()));
    let today = assignments::current(pov).find(|assignment| assignment.term == Term::Today && !assignment.is_done());
    let today = today.filter(|_| !pov.is_novice()).map(|today| (Colour::HiCyan, assignments::task_in_brief(today)));
    encounter.into_iter().chain(today).map(|(colour, goal)| (colour, format!("» {goal}")).into())
}

/// Those in sight, and those out of it that have something in mind for tonight.
fn company(pov: Viewpoint) -> Vec<Text> {
    let is_busy = |id| {
        pov.forecast()
            .intent_of(id)
            .is_some_and(|intent| !matches!(intent.plan, Plan::Idles | Plan::LiesStill | Plan::Flees))
    };
    let noticed: Vec<CreatureId> = pov.noticed().into_iter().map(|(id, _)| id).collect();
    let mut known = pov.creatures_at_hand();
    known.retain(|&(id, _)| noticed.contains(&id) || is_busy(id));
    // In order of distance, the list would be sent again at every step.
    known.sort_by_key(|&(id, other)| (!is_busy(id), !pov.sight.contains(other.pos), !other.is_wild(), id));
    let columns = if known.iter().any(|(_, other)| other.is_wild()) { " HP  Intent" } else { "" };
    let heading = (!known.is_empty()).then(|| (Colour::Gray, format!("{columns:─>WIDTH$}")).into());
    heading.into_iter().chain(known.into_iter().map(|(id, other)| row(pov, id, other))).collect()
}

fn row(pov: Viewpoint, id: CreatureId, other: &Creature) -> Text {
    let name = pov.short_name(id, other);
    let badge = badge(creature_tile(pov, id, other));
    if other.species().is_none() {
        return badge.plain(name);
    }
    // The end of a name says most: "leader", "hound".
    let mut ends =
        name.char_indices().filter(|&(at, _)| at == 0 || name[..at].ends_with(' ')).map(|(at, _)| &name[at..]);
    let last_word = name.rsplit(' ').next().unwrap_or_default();
    let name = ends.find(|end| end.len() <= NAME_WIDTH).unwrap_or(last_word).replace("shield-bearer", "shieldbearer");
    let ink = if pov.sight.contains(other.pos) { Colour::Dingy } else { Colour::Gray };
    let figures = badge.with(ink, format!("{name:<NAME_WIDTH$.NAME_WIDTH$}{:>3}  ", other.hp));
    let master = other.master().and_then(|master| Some((master, pov.world.wizards.get(&master)?)));
    match (pov.forecast().intent_of(id), master) {
        (Some(intent), _) => figures.with(creatures::colour(pov, intent), creatures::plan_in_brief(pov, other, intent)),
        (None, Some((master, _))) if master == pov.me => figures.with(Colour::Green, "yours"),
        (None, Some((_, master))) => figures.plain(format!("{}'s", master.symbol)),
        (None, None) => figures,
    }
}
