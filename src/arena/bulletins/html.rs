//! One web page with everything in it: no script, and nothing fetched.

use std::fmt::{self, Display, Formatter};

use super::digest::{Digest, NO_CHAMPIONS, NO_EXAMINATIONS, NO_NEWS, NO_SCRIPTS, NO_WIZARDS, victory};
use crate::term::{Escaped, PAGE_STYLE};

pub struct Page<'a> {
    pub digest: &'a Digest,
    /// The lines of the sysop's own.
    pub header: Option<&'a [String]>,
}

/// The page's `<main>`. It has no inline style, so that it can be shown under a strict content security policy.
pub struct Standings<'a> {
    pub digest: &'a Digest,
    /// For a page whose header does not give the day.
    pub has_dateline: bool,
}

/// It only pictures a figure that stands beside it, so a screen reader can skip it.
fn bar(percent: u64) -> String {
    format!("<progress max=\"100\" value=\"{percent}\" aria-hidden=\"true\"></progress>")
}

fn rival_tag(rival: bool) -> &'static str {
    if rival { " <small class=\"rival\">rival</small>" } else { "" }
}

fn board_tag(board: &str) -> String {
    format!(" <small class=\"board\"><bdi>{}</bdi></small>", Escaped(board))
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let digest = self.digest;
        let board = Escaped(&digest.board);
        writeln!(f, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
        writeln!(f, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
        writeln!(f, "<title>Wizard's Arena: {board}</title>\n<style>\n{PAGE_STYLE}</style>\n</head>")?;
        writeln!(f, "<body>\n<header>")?;
        if let Some(lines) = self.header {
            writeln!(f, "<pre>\n{}</pre>", Escaped(&lines.join("\n")))?;
        }
        writeln!(f, "<p>{board}</p>\n<h1>Wizard's Arena</h1>\n<p>{}</p>", digest.dateline())?;
        let elapsed = (u64::from(digest.day) * 100 / u64::from(digest.season_days.max(1))).min(100);
        writeln!(f, "{}\n</header>", bar(elapsed))?;
        Standings { digest, has_dateline: false }.fmt(f)?;
        writeln!(f, "<footer>Call {board} to take your place.</footer>\n</body>\n</html>")
    }
}

impl Display for Standings<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "<main>\n<div>")?;
        self.rankings(f)?;
        self.boards(f)?;
        self.examinations(f)?;
        self.fraternities(f)?;
        self.hall_of_fame(f)?;
        writeln!(f, "</div>")?;
        self.news(f)?;
        writeln!(f, "</main>")
    }
}

impl Standings<'_> {
    fn rankings(&self, f: &mut Formatter) -> fmt::Result {
        let rows = self.digest.wizards.iter().zip(1..).map(|(wizard, rank)| {
            let (symbol, name, house) = (Escaped(&wizard.symbol), Escaped(&wizard.name), Escaped(&wizard.house));
            let (rival, state, share) = (rival_tag(wizard.rival), wizard.state, self.digest.share(wizard, 100));
            let board = wizard.board.as_deref().map(board_tag).unwrap_or_default();
            [
                rank.to_string(),
                format!("<code>{symbol}</code> <bdi>{name}</bdi>{rival}{board} <small><bdi>{house}</bdi></small>"),
                format!("{}{}", wizard.renown, bar(share)),
                wizard.monsters_slain.to_string(),
                wizard.duels_won.to_string(),
                wizard.deaths.to_string(),
                format!("<span class=\"{state}\">{state}</span>"),
            ]
        });
        let dateline =
            if self.has_dateline { format!(" <small>{}</small>", self.digest.dateline()) } else { String::new() };
        let headings = ["Rank", "Wizard", "Renown", "Slain", "Duels", "Deaths", "State"];
        table(f, &format!("Rankings{dateline}"), headings, rows, NO_WIZARDS)
    }

    fn boards(&self, f: &mut Formatter) -> fmt::Result {
        if self.digest.boards.is_empty() {
            return Ok(());
        }
        let rows = self.digest.boards.iter().zip(1..).map(|(board, rank)| {
            [rank.to_string(), Escaped(&board.name).to_string(), board.renown.to_string(), board.wizards.to_string()]
        });
        table(f, "Boards", ["Rank", "Board", "Renown", "Wizards"], rows, "")
    }

    fn examinations(&self, f: &mut Formatter) -> fmt::Result {
        const HEADINGS: [&str; 5] = ["Place", "Candidate", "Score", "Result", "Streak"];
        if self.digest.examinations.is_empty() {
            return table(f, "The Examination", HEADINGS, std::iter::empty(), NO_EXAMINATIONS);
        }
        self.digest.examinations.iter().try_for_each(|board| {
            let rows = board.results.iter().map(|result| {
                let name = format!("<bdi>{}</bdi>", Escaped(&result.name));
                [
                    result.place.to_string(),
                    name,
                    result.score.to_string(),
                    result.grade.to_string(),
                    result.streak.to_string(),
                ]
            });
            let date = board.date.format("%-d %B");
            let title = format!("The Examination <small>{date}: {}, par {}</small>", Escaped(&board.title), board.par);
            table(f, &title, HEADINGS, rows, NO_SCRIPTS)
        })
    }

    fn fraternities(&self, f: &mut Formatter) -> fmt::Result {
        let rows = self.digest.houses.iter().zip(1..).map(|(house, rank)| {
            [rank.to_string(), Escaped(&house.name).to_string(), house.renown.to_string(), house.members.to_string()]
        });
        table(f, "Fraternities", ["Rank", "Fraternity", "Renown", "Members"], rows, "None has been founded.")
    }

    fn hall_of_fame(&self, f: &mut Formatter) -> fmt::Result {
        let rows = self.digest.champions.iter().map(|champion| {
            let name = format!("<bdi>{}</bdi>{}", Escaped(&champion.name), rival_tag(champion.rival));
            [champion.season.to_string(), name, champion.renown.to_string(), victory(champion)]
        });
        table(f, "Hall of Fame", ["Season", "Champion", "Renown", "Victory"], rows, NO_CHAMPIONS)
    }

    fn news(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "<article>\n<h2>The Arcane Times</h2>")?;
        if self.digest.editions.is_empty() {
            writeln!(f, "<p>{NO_NEWS}</p>")?;
        }
        for edition in &self.digest.editions {
            writeln!(f, "<h3>Season {}, day {}</h3>", edition.season, edition.day)?;
            edition.stories.iter().try_for_each(|story| writeln!(f, "<p>{}</p>", Escaped(story)))?;
        }
        writeln!(f, "</article>")
    }
}

/// The title and the cells are HTML already.
fn table<const COLUMNS: usize>(
    f: &mut Formatter,
    title: &str,
    headings: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
    if_empty: &str,
) -> fmt::Result {
    let rows: String = rows.map(|cells| format!("<tr><td>{}</td></tr>\n", cells.join("</td><td>"))).collect();
    writeln!(f, "<section>\n<h2>{title}</h2>")?;
    if rows.is_empty() {
        return writeln!(f, "<p>{if_empty}</p>\n</section>");
    }
    writeln!(f, "<table>\n<thead><tr><th>{}</th></tr></thead>", headings.join("</th><th>"))?;
    writeln!(f, "<tbody>\n{rows}</tbody>\n</table>\n</section>")
}
