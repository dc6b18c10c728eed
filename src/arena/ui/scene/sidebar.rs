//! The figures beside the map.

use super::creatures::creature_tile;
use super::desk;
use super::gauges::{WIDTH, badge, gauge, hit_points, name_within};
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
    if let Some(left_out @ 1..) = lines.len().checked_sub(rows as usize) {
        lines[rows as usize - 1] = (Colour::Gray, format!("   and {} more: press L", left_out + 1)).into();
    }
    for (y, line) in (1..=rows).zip(lines) {
        canvas.write(x, y, &line.clipped(WIDTH));
    }
}

fn night(pov: Viewpoint, hp: i32) -> Vec<Text> {
    let sky = ["", "   ·      ▄▀▀    ·", "      ·  █        ·", "  ·       ▀▄▄  ·", ""]
        .map(|row| (Colour::Yellow, row).into());
    let orders = format!("   Orders: {}", describe::orders(pov.wizard.orders));
    let words = match pov.world.is_examination() {
        true => ["   Pens down".to_owned(), String::new(), "   The night takes over".into()],
        false => ["   While you slept".to_owned(), String::new(), orders],
    };
    let figures = [Text::default(), Text::from("   Hit points: ").with(Colour::White, hp.max(0).to_string())];
    sky.into_iter().chain(words.map(|line| (Colour::HiBlue, line).into())).chain(figures).collect()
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
    let ink = if pov.sight.contains(other.pos) { Colour::Dingy } else { Colour::Gray };
    let figures = badge.with(ink, format!("{}{:>3}  ", name_within(&name, NAME_WIDTH), other.hp));
    let master = other.master().and_then(|master| Some((master, pov.world.wizards.get(&master)?)));
    match (pov.forecast().intent_of(id), master) {
        (Some(intent), _) => figures.with(creatures::colour(pov, intent), creatures::plan_in_brief(pov, other, intent)),
        (None, Some((master, _))) if master == pov.me => figures.with(Colour::Green, "yours"),
        (None, Some((_, master))) => figures.plain(format!("{}'s", master.symbol)),
        (None, None) => figures,
    }
}
