//! The bulletins that a board shows, 79 columns wide.

use super::digest::{Digest, NO_CHAMPIONS, NO_EXAMINATIONS, NO_NEWS, NO_SCRIPTS, NO_WIZARDS, Standing, State, victory};
use crate::arena::exam::marking::Grade;
use crate::arena::lettering;
use crate::term::Colour::{
    self, Blue, Brown, Cyan, Dingy, Gray, Green, HiBlue, HiCyan, HiGreen, HiMagenta, HiRed, Magenta, Red, White, Yellow,
};
use crate::term::{Text, counted};

const WIDTH: usize = 79;
const BAR_CELLS: usize = 9;

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Ansi,
    Plain,
}

pub type Draw = fn(&Digest, Medium) -> Bulletin;

/// In parts, because the sysop may have a header of their own.
pub struct Bulletin {
    /// In large letters, where there is colour.
    pub banner: Text,
    /// The same words on one line.
    pub title: Text,
    pub body: Text,
}

/// By file name.
pub const SCREENS: [(&str, Draw); 4] = [("SCORES", scores), ("NEWS", news), ("FAME", fame), ("EXAM", exam)];

struct Sheet {
    /// From the lightest to the darkest.
    inks: [Colour; lettering::ROWS],
    banner: Text,
    title: Text,
    lines: Vec<Text>,
}

impl Sheet {
    fn new(heading: &str, inks: [Colour; lettering::ROWS], digest: &Digest, medium: Medium) -> Self {
        let spaced: String = heading.chars().flat_map(|letter| [letter, ' ']).collect();
        let title = Text::from((inks[0], format!("{spaced:^WIDTH$}")));
        let banner = match medium {
            Medium::Ansi => lettering::banner(heading, inks, WIDTH).into_iter().collect(),
            Medium::Plain => title.clone(),
        };
        let mut sheet = Self { inks, banner, title, lines: Vec::new() };
        let dateline = digest.dateline();
        let room = WIDTH.saturating_sub(dateline.len() + 3);
        sheet.add(Text::from((White, format!(" {:room$.room$} ", digest.board))).with(inks[1], dateline));
        sheet.add((inks[2], "═".repeat(WIDTH)));
        sheet
    }

    fn add(&mut self, line: impl Into<Text>) {
        self.lines.push(line.into());
    }

    fn section(&mut self, title: &str) {
        let rule = "─".repeat(WIDTH.saturating_sub(title.len() + 4));
        self.add("");
        self.add(Text::from((self.inks[2], "── ")).with(self.inks[0], title).with(self.inks[2], format!(" {rule}")));
    }

    fn notice(&mut self, text: &str) {
        self.add(format!("\n{text:^WIDTH$}\n"));
    }

    fn finish(mut self) -> Bulletin {
        self.add((self.inks[2], "═".repeat(WIDTH)));
        self.add("");
        Bulletin { banner: self.banner, title: self.title, body: self.lines.into_iter().collect() }
    }
}

pub fn scores(digest: &Digest, medium: Medium) -> Bulletin {
    let mut sheet = Sheet::new("WIZARD'S ARENA", [White, HiMagenta, Magenta], digest, medium);
    // There is room for the boards or for the bars, but not for both.
    let (headings, name_cells) = if digest.boards.is_empty() {
        (format!("{:29}Renown {:BAR_CELLS$}", "Wizard", ""), 28)
    } else {
        (format!("{:21}{:18}Renown", "Wizard", "Board"), 38)
    };
    if digest.wizards.is_empty() {
        sheet.notice(NO_WIZARDS);
    } else {
        sheet.add((Cyan, format!("{:7}{headings} Slain Duels Deaths  State", "")));
    }
    for (wizard, rank) in digest.wizards.iter().zip(1..) {
        sheet.add(standing(digest, wizard, rank));
    }
    let team = |rank: usize, name: &str, renown: i32, size: usize, noun: &str| {
        Text::from((medal(rank), format!("{rank:3}    {name:name_cells$.name_cells$}")))
            .with(White, format!("{renown:7} "))
            .plain(counted(size as i64, noun))
    };
    if !digest.boards.is_empty() {
        sheet.section("Boards");
    }
    for (board, rank) in digest.boards.iter().zip(1..) {
        sheet.add(team(rank, &board.name, board.renown, board.wizards, "wizard"));
    }
    if !digest.houses.is_empty() {
        sheet.section("Fraternities");
    }
    for (house, rank) in digest.houses.iter().zip(1..) {
        sheet.add(team(rank, &house.name, house.renown, house.members, "member"));
    }
    sheet.finish()
}

fn name_and_bar(digest: &Digest, wizard: &Standing, rank: usize) -> Text {
    let name = format!("{:.20}", wizard.name);
    let (tag, room) = (if wizard.rival { " (rival)" } else { "" }, 28 - name.chars().count());
    let filled = digest.share(wizard, BAR_CELLS as u64) as usize;
    Text::from((medal(rank), name))
        .with(Gray, format!("{tag:room$}"))
        .with(White, format!("{:7} ", wizard.renown))
        .with(HiMagenta, "■".repeat(filled))
        .with(Gray, "·".repeat(BAR_CELLS - filled))
}

fn name_and_board(wizard: &Standing, rank: usize) -> Text {
    let (ink, board) = wizard.board.as_deref().map_or((Gray, "(rival)"), |board| (HiMagenta, board));
    Text::from((medal(rank), format!("{:21.20}", wizard.name)))
        .with(ink, format!("{board:17.17}"))
        .with(White, format!("{:7}", wizard.renown))
}

fn standing(digest: &Digest, wizard: &Standing, rank: usize) -> Text {
    let middle =
        if digest.boards.is_empty() { name_and_bar(digest, wizard, rank) } else { name_and_board(wizard, rank) };
    let row =
        Text::from((medal(rank), format!("{rank:3} "))).with(HiCyan, format!("{:2.2} ", wizard.symbol)).append(middle);
    let ink = match wizard.state {
        State::Alive => Green,
        State::Dead => HiRed,
        State::Away => Gray,
        State::Staff => Yellow,
    };
    row.plain(format!("{:6}{:6}{:7}  ", wizard.monsters_slain, wizard.duels_won, wizard.deaths))
        .with(ink, wizard.state.to_string())
}

fn medal(rank: usize) -> Colour {
    match rank {
        1 => Yellow,
        2 | 3 => White,
        _ => Dingy,
    }
}

fn news(digest: &Digest, medium: Medium) -> Bulletin {
    let mut sheet = Sheet::new("THE ARCANE TIMES", [HiCyan, HiBlue, Blue], digest, medium);
    let bullet = if medium == Medium::Ansi { " ■ " } else { " * " };
    if digest.editions.is_empty() {
        sheet.notice(NO_NEWS);
    }
    for (age, edition) in digest.editions.iter().enumerate() {
        if age > 0 {
            sheet.section(&format!("Season {}, day {}", edition.season, edition.day));
        }
        for (place, story) in edition.stories.iter().enumerate() {
            let ink = if age + place == 0 { Yellow } else { [White, Dingy][age.min(1)] };
            for (line, words) in Text::from(story).wrap(WIDTH - 4).iter().enumerate() {
                sheet.add(Text::from((Red, if line == 0 { bullet } else { "   " })).with(ink, words.to_string()));
            }
        }
    }
    sheet.finish()
}

fn fame(digest: &Digest, medium: Medium) -> Bulletin {
    let mut sheet = Sheet::new("HALL OF FAME", [White, Yellow, Brown], digest, medium);
    if digest.champions.is_empty() {
        sheet.notice(NO_CHAMPIONS);
    } else {
        sheet.add((Cyan, format!(" Season  {:30}Renown  Victory", "Champion")));
    }
    for champion in &digest.champions {
        let name = format!("{:.20}{}", champion.name, if champion.rival { " (rival)" } else { "" });
        let row = Text::from((Brown, format!("{:7}  ", champion.season))).with(Yellow, format!("{name:29}"));
        sheet.add(row.with(White, format!("{:7}  ", champion.renown)).plain(victory(champion)));
    }
    sheet.finish()
}

fn exam(digest: &Digest, medium: Medium) -> Bulletin {
    let mut sheet = Sheet::new("THE EXAMINATION", [White, HiGreen, Green], digest, medium);
    if digest.examinations.is_empty() {
        sheet.notice(NO_EXAMINATIONS);
    }
    for board in &digest.examinations {
        sheet.section(&format!("{}: {:.44}, par {}", board.date.format("%a %-d %b %Y"), board.title, board.par));
        if board.results.is_empty() {
            sheet.notice(NO_SCRIPTS);
        } else {
            sheet.add((Cyan, format!("{:7}{:24}Score  {:12}Streak", "", "Candidate", "Result")));
        }
        for result in &board.results {
            let ink = if result.grade == Grade::Fail { Gray } else { medal(result.place) };
            let row = Text::from((ink, format!("{:3}    {:24.24}", result.place, result.name)));
            let streak = if result.streak > 0 { format!("{:6}", result.streak) } else { String::new() };
            sheet.add(
                row.with(White, format!("{:5}  ", result.score))
                    .with(ink, format!("{:12}", result.grade))
                    .with(HiGreen, streak),
            );
        }
    }
    sheet.finish()
}
