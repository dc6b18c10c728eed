//! What the sidebar says, laid across an upright screen.

use super::gauges::{self, hit_points};
use super::layout::RULES;
use super::overlay::Overlay;
use super::{desk, sidebar};
use crate::arena::exam::desk::Desk;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::view::Context;
use crate::term::{Colour, Text};

const BAR_CELLS: i32 = 8;
/// For a creature's name, when there are two to a row.
const SHORT_NAME: usize = 7;
const LONG_NAME: usize = 20;
const BADGE_WIDTH: usize = 3;

/// At most `most` rows.
pub fn rows(Context { pov, desk, .. }: Context, overlay: &Overlay, width: usize, most: usize) -> Vec<Text> {
    let mut rows = match (&overlay.past, desk) {
        (Some(past), _) => night(pov, past.hp, width),
        (None, Some(desk)) => sitting(pov, desk, width, most),
        (None, None) => day(pov, width, most),
    };
    rows.truncate(most);
    rows
}

fn rule(title: Text, width: usize) -> Text {
    Text::from((RULES, "─ ")).append(title).plain(" ").with(RULES, "─".repeat(width)).clipped(width)
}

fn side_by_side(left: Text, right: Text, width: usize) -> Text {
    left.padded(width / 2).append(right)
}

fn night(pov: Viewpoint, hp: i32, width: usize) -> Vec<Text> {
    let [title, state] = sidebar::night_words(pov).map(|words| Text::from((Colour::HiBlue, words)));
    [vec![rule(title, width)], Text::flowed([sidebar::night_hp(hp), state], width)].concat()
}

fn day(pov: Viewpoint, width: usize, most: usize) -> Vec<Text> {
    let [hp, fp, ap] = sidebar::gauges(pov, BAR_CELLS);
    let mut rows = vec![
        rule(sidebar::name(pov), width),
        side_by_side(hp, fp, width),
        side_by_side(ap, sidebar::earnings(pov, 6), width),
    ];
    rows.extend(Text::flowed(sidebar::tonight(pov), width));
    let conditions = (Colour::HiCyan, gauges::conditions(pov.body).join(", ")).into();
    rows.extend(Text::flowed([conditions].into_iter().chain(sidebar::staff(pov)), width));

    // Who is near matters more than the goals, which the University's page also has.
    let room = most.saturating_sub(rows.len());
    let goals = Text::flowed(sidebar::goals(pov), width);
    let listed = |name_width, gap| {
        sidebar::company(pov).into_iter().map(move |(id, other)| sidebar::row(pov, id, other, name_width, gap))
    };
    let count = sidebar::company(pov).len();
    let is_in_pairs = count + goals.len() > room && count > 1;
    if goals.len() + if is_in_pairs { count.div_ceil(2) } else { count } <= room {
        rows.extend(goals);
    }
    if is_in_pairs {
        let entries = sidebar::at_most(2 * room, listed(SHORT_NAME, " ").collect(), "");
        let entry = |entry: Option<&Text>| entry.cloned().unwrap_or_default().clipped(width / 2);
        rows.extend(entries.chunks(2).map(|pair| side_by_side(entry(pair.first()), entry(pair.get(1)), width)));
    } else {
        rows.extend(listed(LONG_NAME, "  "));
    }
    rows
}

fn sitting(pov: Viewpoint, desk: &Desk, width: usize, most: usize) -> Vec<Text> {
    let [grade, reason, par] = desk::prospect(desk);
    let mut rows = vec![rule(par, BADGE_WIDTH + LONG_NAME).with(Colour::Gray, desk::COLUMNS)];
    let foes = desk::others(pov, desk, LONG_NAME);
    let gauges = [hit_points(pov.body.hp, pov.body.max_hp(), BAR_CELLS), desk::action_points(pov, desk, 0)];
    let mut figures = Text::flowed(gauges, width);
    figures.extend(Text::flowed([grade, reason, desk::state(pov)], width));
    rows.extend(sidebar::at_most(most.saturating_sub(1 + figures.len()), foes, "   "));
    rows.extend(figures);
    // The menu of spells has these too.
    let spells = Text::flowed(desk.paper.spells.iter().map(|&spell| desk::lent_spell(pov, spell)), width);
    if rows.len() + spells.len() <= most {
        rows.extend(spells);
    }
    rows
}
