//! The marks for a paper that has been handed in.

use super::page::Page;
use super::{answer, board};
use crate::arena::exam::desk::Desk;
use crate::arena::exam::marking::{FOR_A_FOE, FOR_AN_AP, FOR_THE_TASK, Grade, Outcome};
use crate::arena::exam::results::Results;
use crate::arena::ui::knowledge::examination as words;
use crate::arena::ui::scene;
use crate::arena::ui::screens::parts::sections::Heading;
use crate::arena::ui::session::Session;
use crate::arena::world::{Act, CandidateId, Paper};
use crate::door::Stop;
use crate::term::Colour::{Brown, Green, HiGreen, HiMagenta, HiRed, Magenta, Red, White, Yellow};
use crate::term::{Key, Text, counted};

pub enum Standing {
    Ranked(Ranked),
    /// It was begun for a rank, but another node has handed in since, or moved on to the next day.
    TooLate,
    Practice,
}

pub struct Ranked {
    pub board: Results,
    pub candidate: CandidateId,
    /// In marks, to their wizard.
    pub paid: i32,
}

pub fn heading(grade: Grade) -> Heading {
    match grade {
        Grade::Fail => Heading { words: "FAIL", upright: &["FAIL"], inks: [HiRed, HiRed, Red] },
        Grade::Pass => Heading { words: "PASS", upright: &["PASS"], inks: [White, HiGreen, Green] },
        Grade::Par => Heading { words: "PAR", upright: &["PAR"], inks: [White, Yellow, Brown] },
        Grade::AbovePar => {
            Heading { words: "ABOVE PAR", upright: &["ABOVE", "PAR"], inks: [White, HiMagenta, Magenta] }
        }
    }
}

fn breakdown(outcome: Outcome) -> String {
    let Outcome { foes_beaten, ap_left, hp_lost, .. } = outcome;
    let for_foes = format!("{} for {} beaten", FOR_A_FOE * foes_beaten, counted(foes_beaten, "foe"));
    let for_foes = (foes_beaten > 0).then_some(for_foes);
    if let Some(failure) = outcome.failure {
        let consolation = for_foes.map(|marks| format!(" You get {marks}.")).unwrap_or_default();
        return format!("The task is not done: {}.{consolation}", words::failure(failure, outcome));
    }
    let parts = [
        Some(format!("{FOR_THE_TASK} for the task")),
        for_foes,
        (ap_left > 0).then(|| format!("{} for {ap_left} AP left", FOR_AN_AP * ap_left)),
        (hp_lost > 0).then(|| format!("less {hp_lost} for HP lost")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ") + "."
}

/// Returns whether the caller wants to try the paper again.
pub fn show(session: &mut Session, paper: &Paper, acts: &[Act], standing: Standing) -> Result<bool, Stop> {
    let desk = Desk::new(paper.clone(), String::new(), acts);
    let outcome = desk.outcome();
    let (score, par) = (outcome.score(), paper.par);
    let grade = desk.grade();
    let remark = match grade {
        Grade::Fail => "There is a way, and A shows it.".into(),
        Grade::Pass => format!("The examiners found {} more.", par - score),
        Grade::Par => "The examiners could do no better.".into(),
        Grade::AbovePar => format!(
            "You have beaten the examiners by {}! They ask to keep your script, and to be left alone for a while.",
            score - par
        ),
    };
    loop {
        let mut page = Page::new(&paper.title(), heading(grade), "Enter) goes on  A)nswer  T)ry it again");
        let headline =
            Text::from((White, format!("{score}, against a par of {par}. "))).with(words::colour(grade), &remark);
        page.sections.add("Score", headline.plain("\n").plain(breakdown(outcome)));
        page.sections.gap();
        match &standing {
            Standing::Practice => page.sections.add("Rank", "None: this was practice."),
            Standing::TooLate => {
                page.sections.add("Rank", "None: this sitting was closed by another call of yours, or by the sysop.")
            }
            Standing::Ranked(Ranked { board, candidate, paid }) => {
                if *paid > 0 {
                    page.sections.add("Reward", (HiGreen, format!("Your wizard is paid {paid} marks.")));
                }
                board
                    .placing_of(*candidate)
                    .into_iter()
                    .for_each(|own| page.sections.add("To paste", (White, board.line_to_paste(own))));
                page.sections.gap();
                page.sections.add("The board", board::leaders(board, *candidate));
            }
        }
        page.picture = scene::picture(paper, &desk.dawn);
        match page.ask(session)? {
            Key::Char('A') => answer::play(session, paper)?,
            key => return Ok(key == Key::Char('T')),
        }
    }
}
