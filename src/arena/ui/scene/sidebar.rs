//! The figures beside the map.

use super::creatures::creature_tile;
use super::desk;
use super::gauges::{BAR_CELLS, WIDTH, badge, conditions, gauge, hit_points, name_within};
use crate::arena::forecast::Plan;
use crate::arena::rules::formulas::{self, STAFF_NIGHTS};
use crate::arena::ui::knowledge::{Viewpoint, assignments, creatures, describe, encounters, outlook};
use crate::arena::ui::view::Context;
use crate::arena::world::{Creature, CreatureId, Term};
use crate::term::{Canvas, Colour, Text};

const NAME_WIDTH: usize = 12;

/// During the replay it shows the hit points of the time, and nothing that would give the ending away.
pub fn draw(Context { pov, desk, .. }: Context, canvas: &mut Canvas, x: i32, rows: i32, replayed_hp: Option<i32>) {
    let mut lines = match (replayed_hp, desk) {
        (Some(hp), _) => night(pov, hp),
        (None, Some(desk)) => desk::sidebar(pov, desk),
        (None, None) => day(pov),
    };
    if lines.len() > rows as usize {
        lines.retain(|line| line.width() > 0);
    }
    for (y, line) in (1..).zip(at_most(rows as usize, lines, "   ")) {
        canvas.write(x, y, &line.clipped(WIDTH));
    }
}

/// If there are more lines than `most`, the last says how many are left out.
pub fn at_most(most: usize, mut lines: Vec<Text>, indent: &str) -> Vec<Text> {
    let left_out = lines.len().saturating_sub(most);
    lines.truncate(most);
    if let Some(last) = lines.last_mut().filter(|_| left_out > 0) {
        *last = (Colour::Gray, format!("{indent}and {} more: press L", left_out + 1)).into();
    }
    lines
}

fn night(pov: Viewpoint, hp: i32) -> Vec<Text> {
    let sky = ["", "   ·      ▄▀▀    ·", "      ·  █        ·", "  ·       ▀▄▄  ·", ""]
        .map(|row| (Colour::Yellow, row).into());
    let [title, state] = night_words(pov).map(|words| (Colour::HiBlue, format!("   {words}")).into());
    let words = [title, Text::default(), state, Text::default(), Text::from("   ").append(night_hp(hp))];
    sky.into_iter().chain(words).collect()
}

pub fn night_words(pov: Viewpoint) -> [String; 2] {
    match pov.world.is_examination() {
        true => ["Pens down".into(), "The night takes over".into()],
        false => ["While you slept".into(), format!("Orders: {}", describe::orders(pov.wizard.orders))],
    }
}

pub fn night_hp(hp: i32) -> Text {
    Text::from("Hit points: ").with(Colour::White, hp.max(0).to_string())
}

fn day(pov: Viewpoint) -> Vec<Text> {
    let mut lines = vec![name(pov)];
    lines.extend(gauges(pov, BAR_CELLS));
    lines.push(earnings(pov, 11));
    lines.extend(Text::from((Colour::HiCyan, conditions(pov.body).join(", "))).wrap(WIDTH).into_iter().take(3));
    lines.extend(tonight(pov));
    lines.extend(staff(pov));
    lines.extend(goals(pov));
    let company = company(pov);
    let columns = if company.iter().any(|(_, other)| other.is_wild()) { " HP  Intent" } else { "" };
    lines.extend((!company.is_empty()).then(|| (Colour::Gray, format!("{columns:─>WIDTH$}")).into()));
    lines.extend(company.into_iter().map(|(id, other)| row(pov, id, other, NAME_WIDTH, "  ")));
    lines
}

pub fn name(pov: Viewpoint) -> Text {
    badge(creature_tile(pov, pov.me, pov.body)).with(Colour::White, &pov.wizard.name)
}

/// HP, FP and AP, with bars of so many cells.
pub fn gauges(Viewpoint { body, config, .. }: Viewpoint, cells: i32) -> [Text; 3] {
    [
        hit_points(body.hp, body.max_hp(), cells),
        gauge("FP", body.fp, body.max_fp(), Colour::HiMagenta, cells),
        gauge("AP", body.ap, formulas::daily_action_points(body.agility, config), Colour::HiCyan, cells),
    ]
}

/// XP, padded to `xp_width`, and then marks.
pub fn earnings(pov: Viewpoint, xp_width: usize) -> Text {
    let wizard = pov.wizard;
    let ink = if wizard.xp >= pov.training_cost() { Colour::Yellow } else { Colour::Dingy };
    let marks = if pov.is_novice() { String::new() } else { format!("Marks {}", wizard.studies.marks) };
    Text::from((ink, format!("XP {:<xp_width$}", wizard.xp))).plain(marks)
}

/// The forecast, and its reason.
pub fn tonight(pov: Viewpoint) -> [Text; 2] {
    [Text::from("Tonight: ").append(outlook::summary(pov)), (Colour::Gray, outlook::reason_in_brief(pov)).into()]
}

pub fn staff(Viewpoint { world, me, .. }: Viewpoint) -> Option<Text> {
    let bearer = world.bearer()?;
    let left = STAFF_NIGHTS.saturating_sub(world.calendar.staff_nights);
    let who = if bearer == me { "yours" } else { world.wizards.get(&bearer).map_or("", |bearer| &bearer.symbol) };
    Some((Colour::HiMagenta, format!("Staff: {who}, {left} to go")).into())
}

/// The encounter and today's assignment, until they are done.
pub fn goals(pov: Viewpoint) -> impl Iterator<Item = Text> {
    let encounter = encounters::open(pov).map(|(encounter, _)| (encounters::COLOUR, encounter.kind.name.clone()));
    let today = assignments::current(pov).find(|assignment| assignment.term == Term::Today && !assignment.is_done());
    let today = today.filter(|_| !pov.is_novice()).map(|today| (Colour::HiCyan, assignments::task_in_brief(today)));
    encounter.into_iter().chain(today).map(|(colour, goal)| (colour, format!("» {goal}")).into())
}

/// Those in sight, and those out of it that have something in mind for tonight.
pub fn company(pov: Viewpoint<'_>) -> Vec<(CreatureId, &Creature)> {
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
    known
}

/// `gap` goes before the intent.
pub fn row(pov: Viewpoint, id: CreatureId, other: &Creature, name_width: usize, gap: &str) -> Text {
    let name = pov.short_name(id, other);
    let badge = badge(creature_tile(pov, id, other));
    if other.species().is_none() {
        return badge.plain(name);
    }
    let ink = if pov.sight.contains(other.pos) { Colour::Dingy } else { Colour::Gray };
    let figures = badge.with(ink, format!("{}{:>3}{gap}", name_within(&name, name_width), other.hp));
    let master = other.master().and_then(|master| Some((master, pov.world.wizards.get(&master)?)));
    match (pov.forecast().intent_of(id), master) {
        (Some(intent), _) => figures.with(creatures::colour(pov, intent), creatures::plan_in_brief(pov, other, intent)),
        (None, Some((master, _))) if master == pov.me => figures.with(Colour::Green, "yours"),
        (None, Some((_, master))) => figures.plain(format!("{}'s", master.symbol)),
        (None, None) => figures,
    }
}
