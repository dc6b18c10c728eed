//! How the board's callers did.

use super::{Visit, past};
use crate::arena::exam::results::{PLACINGS_SHOWN, Placing, Results};
use crate::arena::ui::knowledge::examination as words;
use crate::arena::ui::widgets::Pager;
use crate::arena::world::CandidateId;
use crate::door::Stop;
use crate::term::{Colour, Key, Text, safe_text};

const LEADERS: usize = 5;
const LONGEST_STREAKS: usize = 10;

fn row(placing: &Placing, me: CandidateId) -> Text {
    let (ink, mark) = if placing.candidate == me { (Colour::White, '>') } else { (Colour::Dingy, ' ') };
    Text::from((ink, format!("{:<2}{mark}{:20}{:4} ", placing.place, placing.name, placing.score)))
        .with(words::colour(placing.grade), placing.grade.to_string())
}

pub fn leaders(board: &Results, me: CandidateId) -> Text {
    if board.results.is_empty() {
        return "Nobody has handed it in yet.".into();
    }
    first(LEADERS, board, me)
}

/// So many placings, and the caller's wherever they came.
fn first(count: usize, board: &Results, me: CandidateId) -> Text {
    let shown = board.results.iter().enumerate().filter(|&(index, placing)| index < count || placing.candidate == me);
    let mut rows: Vec<Text> = shown.map(|(_, placing)| row(placing, me)).collect();
    let more = board.results.len() - rows.len();
    rows.extend((more > 0).then(|| (Colour::Gray, format!("and {more} more")).into()));
    rows.into_iter().collect()
}

/// Today's and yesterday's results, and the longest streaks.
pub fn show(visit: &mut Visit) -> Result<(), Stop> {
    let mut lines: Vec<Text> = Vec::new();
    for board in
        [Some(visit.today), visit.today.pred_opt()].into_iter().flatten().filter_map(|date| visit.results(date))
    {
        lines.push((Colour::Cyan, format!("{}: {}, par {}", board.date.format("%A"), board.title, board.par)).into());
        lines.push(if board.results.is_empty() {
            "No results.".into()
        } else {
            first(PLACINGS_SHOWN, &board, visit.candidate)
        });
        lines.push(Text::default());
    }
    let mut streaks: Vec<_> =
        visit.world().candidates.values().map(|other| (other.streak_on(visit.today), other)).collect();
    streaks.retain(|&(streak, _)| streak > 0);
    streaks.sort_by_key(|&(streak, _)| std::cmp::Reverse(streak));
    lines.extend(streaks.first().map(|_| (Colour::Cyan, "Streaks").into()));
    lines.extend(
        streaks
            .iter()
            .take(LONGEST_STREAKS)
            .map(|(streak, other)| format!("   {:20}{streak:4}", safe_text(&other.name)).into()),
    );
    match Pager::new("The Examination board", lines.into_iter().collect::<Text>())
        .ask(&mut visit.session, "P)ast papers")?
    {
        Key::Char('P') => past::offer(visit),
        _ => Ok(()),
    }
}
