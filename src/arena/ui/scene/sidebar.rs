//! The figures beside the map.

use super::creatures::creature_tile;
use crate::arena::night::season::STAFF_NIGHTS;
use crate::arena::rules::formulas;
use crate::arena::tiles::Tile;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::knowledge::describe::{self, health};
use crate::arena::ui::knowledge::outlook::{self, Outlook};
use crate::arena::world::Condition;
use crate::term::{Canvas, Colour, Text};

const BAR_CELLS: i32 = 10;

/// During the replay it shows the hit points of the time, and nothing that would give the ending away.
pub fn draw(pov: Viewpoint, canvas: &mut Canvas, x: i32, rows: i32, replayed_hp: Option<i32>) {
    let mut lines = replayed_hp.map_or_else(|| day(pov), |hp| night(pov, hp));
    if let Some(left_out @ 1..) = lines.len().checked_sub(rows as usize) {
        lines[rows as usize - 1] = (Colour::Gray, format!("   and {} more: press L", left_out + 1)).into();
    }
    for (y, line) in (1..=rows).zip(lines) {
        canvas.write(x, y, &line);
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
    let mut lines = vec![
        badge(creature_tile(pov, pov.me, body)).with(Colour::White, &wizard.name),
        hit_points(body.hp, body.max_hp()),
        gauge("FP", body.fp, body.max_fp(), Colour::HiMagenta),
        gauge("AP", body.ap, formulas::daily_action_points(body.agility, config), Colour::HiCyan),
        Text::from(format!("XP {:<6}", wizard.xp)).with(Colour::Yellow, if can_train { "Train ready" } else { "" }),
    ];
    let conditions: Vec<String> = body.statuses.iter().map(|status| status.condition.to_string()).collect();
    lines.extend(Text::from((Colour::HiCyan, conditions.join(", "))).wrap(26).into_iter().take(4));
    lines.push(Text::from("Tonight: ").append(Outlook::of(pov).summary()));
    if let Some(bearer) = world.bearer() {
        let left = STAFF_NIGHTS.saturating_sub(world.calendar.staff_nights);
        let who =
            if bearer == pov.me { "yours" } else { world.wizards.get(&bearer).map_or("", |bearer| &bearer.symbol) };
        lines.push((Colour::HiMagenta, format!("Staff: {who}, {left} to go")).into());
    }
    lines.push(Text::default());
    lines.extend(in_sight(pov));
    lines
}

fn in_sight(pov: Viewpoint) -> Vec<Text> {
    let Viewpoint { world, body, .. } = pov;
    let threats = outlook::threats(pov);
    let mut noticed = pov.noticed();
    let mut lines = Vec::new();
    // In order of distance, the list would be sent again at every step.
    noticed.sort_by_key(|&(id, other)| (!pov.sight.contains(other.pos), !other.is_wild(), id));
    if !noticed.is_empty() {
        lines.push((Colour::Gray, "In sight").into());
    }
    for (id, other) in noticed {
        let reaches = threats.iter().any(|(threat, reach)| *threat == id && reach.attacks_at(world, body.pos) > 0);
        let held = [Condition::Asleep, Condition::Frozen, Condition::Afraid]
            .into_iter()
            .find(|&condition| other.is(condition));
        let state = held.map(|held| held.to_string()).or(health(pov.apparent(other)).map(String::from));
        let name = pov.short_name(id, other);
        let label =
            state.map(|state| format!("{name}, {state}")).filter(|label| label.chars().count() <= 21).unwrap_or(name);
        lines.push(
            badge(creature_tile(pov, id, other)).plain(label).with(Colour::HiRed, if reaches { " !" } else { "" }),
        );
    }
    lines
}
