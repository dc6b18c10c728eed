//! Which column, and which page, each row of a menu goes in.

use crate::arena::ui::widgets::menu::row::Entry;

/// As many as fit over the map on a screen of 24 rows.
pub const COLUMN_HEIGHT: usize = 17;

/// How much of a menu one page holds.
#[derive(Clone, Copy, PartialEq)]
pub struct Page {
    pub columns: usize,
    pub lines: usize,
}

impl Page {
    pub const FULL: Self = Self { columns: 3, lines: COLUMN_HEIGHT };
}

/// Rows, by their index in the menu.
type Group = Vec<usize>;

/// Where a row is, counting columns across all the pages.
#[derive(Clone, Copy)]
pub struct Place {
    pub row: usize,
    pub column: usize,
    pub line: usize,
    pub page: usize,
}

/// In reading order: down each column in turn. Groups are kept whole, unless that would take another page.
pub fn arrange(rows: &[Entry], page: Page) -> Vec<Place> {
    let indices: Vec<usize> = (0..rows.len()).collect();
    let groups: Vec<&[usize]> = indices.chunk_by(|_, &next| !rows[next].is_heading()).collect();
    let pages = |columns: &[Vec<Group>]| columns.len().div_ceil(page.columns);
    let whole = pack_level(&groups, page.lines);
    let run_on = run_on(&groups, page.lines);
    let columns = if pages(&run_on) < pages(&whole) { run_on } else { whole };
    let tallest = columns.iter().map(|column| height(column)).max().unwrap_or(0);
    let mut places = Vec::new();
    for (column, groups) in columns.into_iter().enumerate() {
        // A blank line parts the groups, where that hides no more of the map.
        let gap = usize::from(height(&groups) + groups.len() - 1 <= tallest);
        let mut top = 0;
        for group in groups {
            places.extend(group.iter().zip(top..).map(|(&row, line)| Place {
                row,
                column,
                line,
                page: column / page.columns,
            }));
            top += group.len() + gap;
        }
    }
    places
}

/// One column to a page, of rows that may take several lines each. No heading is left alone at the foot of one.
pub fn stack(rows: &[Entry], heights: &[usize], lines: usize) -> Vec<Place> {
    let (mut page, mut line) = (0, 0);
    let place = |(row, &height): (usize, &usize)| {
        let follower = heights.get(row + 1).filter(|_| rows[row].is_heading()).unwrap_or(&0);
        // A page is reached through its choices, so words stay with the choice above them.
        let words_after = (row + 1..rows.len()).take_while(|&next| rows[next].is_text()).map(|next| heights[next]);
        if line > 0 && !rows[row].is_text() && line + height + follower + words_after.sum::<usize>() > lines {
            (page, line) = (page + 1, 0);
        }
        let place = Place { row, column: page, line, page };
        line += height;
        place
    };
    heights.iter().enumerate().map(place).collect()
}

fn height(column: &[Group]) -> usize {
    column.iter().map(Vec::len).sum()
}

/// The fewest columns that keep the groups whole, as level as they can be.
fn pack_level(groups: &[&[usize]], lines: usize) -> Vec<Vec<Group>> {
    let parts: Vec<&[usize]> = groups.iter().flat_map(|group| group.chunks(lines)).collect();
    let fewest = pack(&parts, lines);
    let mut lowest_first = (1..lines).map(|limit| pack(&parts, limit));
    lowest_first.find(|columns| columns.len() == fewest.len()).unwrap_or(fewest)
}

/// Starts a new column for each group that would take the last one past `limit`.
fn pack(groups: &[&[usize]], limit: usize) -> Vec<Vec<Group>> {
    let mut columns: Vec<Vec<Group>> = Vec::new();
    for group in groups {
        match columns.last_mut().filter(|column| height(column) + group.len() <= limit) {
            Some(column) => column.push(group.to_vec()),
            None => columns.push(vec![group.to_vec()]),
        }
    }
    columns
}

/// Fills each column before the next, but leaves no heading alone at the foot of one.
fn run_on(groups: &[&[usize]], lines: usize) -> Vec<Vec<Group>> {
    let mut columns: Vec<Vec<Group>> = Vec::new();
    for &group in groups {
        let room = columns.last().map_or(0, |column| lines - height(column));
        let (start, rest) = group.split_at(if room < 2 { 0 } else { room.min(group.len()) });
        if let Some(column) = columns.last_mut().filter(|_| !start.is_empty()) {
            column.push(start.to_vec());
        }
        columns.extend(rest.chunks(lines).map(|part| vec![part.to_vec()]));
    }
    columns
}
