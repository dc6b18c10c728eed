//! One web page with everything in it: no script, and nothing fetched.

use std::fmt::{self, Display, Formatter, Write};

use super::digest::{Digest, NO_CHAMPIONS, NO_EXAMINATIONS, NO_NEWS, NO_SCRIPTS, NO_WIZARDS, victory};

pub struct Page<'a>(pub &'a Digest);

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            _ => f.write_char(c),
        })
    }
}

fn rival_tag(rival: bool) -> &'static str {
    if rival { " <small class=\"rival\">rival</small>" } else { "" }
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let digest = self.0;
        let board = Escaped(&digest.board);
        writeln!(f, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
        writeln!(f, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
        writeln!(f, "<title>Wizard's Arena: {board}</title>\n<style>\n{}</style>\n</head>", include_str!("page.css"))?;
        writeln!(f, "<body>\n<header>\n<p>{board}</p>\n<h1>Wizard's Arena</h1>\n<p>{}</p>", digest.dateline())?;
        let elapsed = (u64::from(digest.day) * 100 / u64::from(digest.season_days.max(1))).min(100);
        writeln!(f, "<div class=\"bar\"><span style=\"width:{elapsed}%\"></span></div>\n</header>\n<main>\n<div>")?;
        self.rankings(f)?;
        self.examinations(f)?;
        self.fraternities(f)?;
        self.hall_of_fame(f)?;
        writeln!(f, "</div>")?;
        self.news(f)?;
        writeln!(f, "</main>\n<footer>Call {board} to take your place.</footer>\n</body>\n</html>")
    }
}

impl Page<'_> {
    fn rankings(&self, f: &mut Formatter) -> fmt::Result {
        let rows = self.0.wizards.iter().zip(1..).map(|(wizard, rank)| {
            let (symbol, name, house) = (Escaped(&wizard.symbol), Escaped(&wizard.name), Escaped(&wizard.house));
            let (rival, state, share) = (rival_tag(wizard.rival), wizard.state, self.0.share(wizard, 100));
            [
                rank.to_string(),
                format!("<code>{symbol}</code> <bdi>{name}</bdi>{rival} <small><bdi>{house}</bdi></small>"),
                format!("{}<div class=\"bar\"><span style=\"width:{share}%\"></span></div>", wizard.renown),
                wizard.monsters_slain.to_string(),
                wizard.duels_won.to_string(),
                wizard.deaths.to_string(),
                format!("<span class=\"{state}\">{state}</span>"),
            ]
        });
        table(f, "Rankings", ["Rank", "Wizard", "Renown", "Slain", "Duels", "Deaths", "State"], rows, NO_WIZARDS)
    }

    fn examinations(&self, f: &mut Formatter) -> fmt::Result {
        const HEADINGS: [&str; 5] = ["Place", "Candidate", "Score", "Result", "Streak"];
        if self.0.examinations.is_empty() {
            return table(f, "The Examination", HEADINGS, std::iter::empty(), NO_EXAMINATIONS);
        }
        self.0.examinations.iter().try_for_each(|board| {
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
        let rows = self.0.houses.iter().zip(1..).map(|(house, rank)| {
            [rank.to_string(), Escaped(&house.name).to_string(), house.renown.to_string(), house.members.to_string()]
        });
        table(f, "Fraternities", ["Rank", "Fraternity", "Renown", "Members"], rows, "None has been founded.")
    }

    fn hall_of_fame(&self, f: &mut Formatter) -> fmt::Result {
        let rows = self.0.champions.iter().map(|champion| {
            let name = format!("<bdi>{}</bdi>{}", Escaped(&champion.name), rival_tag(champion.rival));
            [champion.season.to_string(), name, champion.renown.to_string(), victory(champion)]
        });
        table(f, "Hall of Fame", ["Season", "Champion", "Renown", "Victory"], rows, NO_CHAMPIONS)
    }

    fn news(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "<article>\n<h2>The Arcane Times</h2>")?;
        if self.0.editions.is_empty() {
            writeln!(f, "<p>{NO_NEWS}</p>")?;
        }
        for edition in &self.0.editions {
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
