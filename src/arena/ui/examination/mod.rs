//! The Examination: its hall, from which today's paper and past ones are sat.

mod answer;
mod board;
mod help;
mod keys;
mod night;
mod page;
mod past;
mod room_view;
mod score;
mod sitting;
mod tutorial;

use chrono::{Datelike, NaiveDate};

use super::interface::Interface;
use super::knowledge::describe::listed;
use super::knowledge::examination as words;
use super::scene;
use super::session::{Seat, Session};
use crate::arena::exam::desk::Desk;
use crate::arena::exam::results::Results;
use crate::arena::exam::room::Room;
use crate::arena::exam::{Difficulty, first_paper, register};
use crate::arena::keeper::Keeper;
use crate::arena::world::{CandidateId, Examination, World};
use crate::door::{Arrival, Call, Stop};
use crate::term::{Colour, Key, Text};
pub use answer::answer_keys;
use page::{HALL, Page};
use sitting::{Ending, Purpose};

/// One caller's time in the Examination.
struct Visit<'a, 'call> {
    session: Session<'call>,
    keeper: &'a mut Keeper,
    candidate: CandidateId,
    today: NaiveDate,
}

/// A whole call, for a board that lists the Examination as a door.
pub fn call(call: &mut Call, keeper: &mut Keeper) -> Result<(), Stop> {
    let result = visit(call, keeper)?;
    call.clear();
    result.into_iter().for_each(|line| call.say((Colour::White, line)));
    call.say((Colour::HiCyan, "There is a new paper every day, the same on every board."));
    call.linger();
    Ok(())
}

/// Gives the line to paste, if today's paper has been handed in.
pub fn visit(call: &mut Call, keeper: &mut Keeper) -> Result<Option<String>, Stop> {
    let (today, candidate) = admit(call, keeper)?;
    let desk = Desk::new(first_paper(), String::new(), &[]);
    let mut session = Session::new(call, Seat::Desk(Box::new(desk)), Interface::default());
    session.refresh_view()?;
    let mut visit = Visit { session, keeper, candidate, today };
    if tutorial::offer(&mut visit)? {
        while visit.hall()? {}
    }
    let board = visit.results(visit.today);
    Ok(board.and_then(|board| Some(board.line_to_paste(board.placing_of(visit.candidate)?))))
}

/// Sees that today has a paper, and the caller a place on the register.
fn admit(call: &mut Call, keeper: &mut Keeper) -> Result<(NaiveDate, CandidateId), Stop> {
    let today = call.clock().today();
    keeper.store.refresh()?;
    if keeper.store.state().examination(today).is_none() {
        call.clear();
        call.say((Colour::Cyan, "You are the first today. The examiners are setting the paper..."));
        call.flush();
    }
    keeper.set_paper(today)?;
    let player = call.player();
    let refused = call.refused_names()?;
    let world = keeper.store.state();
    let is_known = world.candidate_of(&player.identity).is_some() || world.wizard_of(&player.identity).is_some();
    let candidate =
        keeper.store.act(|world| register::admit(world, &player.identity, player.alias.as_deref(), &refused, today))?;
    let arrival = if is_known { Arrival::Returning } else { Arrival::New };
    call.play_as(keeper.store.state().candidate_name(candidate), arrival);
    call.log().errors(keeper.take_notices());
    Ok((today, candidate))
}

impl Visit<'_, '_> {
    fn world(&self) -> &World {
        self.keeper.store.state()
    }

    fn results(&self, date: NaiveDate) -> Option<Results> {
        self.world().examination(date).map(|exam| Results::of(self.world(), exam))
    }

    /// The date may have changed, or the sysop the world, while the caller was reading.
    fn todays_examination(&mut self) -> Result<Examination, Stop> {
        loop {
            (self.today, self.candidate) = admit(self.session.call, self.keeper)?;
            if let Some(exam) = self.world().examination(self.today) {
                return Ok(exam.clone());
            }
        }
    }

    /// Shows the hall, and obeys one key. Returns false when the caller leaves.
    fn hall(&mut self) -> Result<bool, Stop> {
        let exam = self.todays_examination()?;
        let has_sat = exam.script_of(self.candidate).is_some();
        let keys = match has_sat {
            true => "T)ry it again  A)nswer  B)oard  P)ast papers  F)irst paper  Q)uit",
            false => "T)oday's paper, or Enter)  B)oard  P)ast papers  F)irst paper  Q)uit",
        };
        let page = self.hall_page(&exam, keys);
        match page.ask(&mut self.session)? {
            Key::Char('T') => self.sit_today()?,
            Key::Enter if !has_sat => self.sit_today()?,
            Key::Char('A') if has_sat => answer::play(&mut self.session, &exam.paper)?,
            Key::Char('B') => board::show(self)?,
            Key::Char('P') => past::offer(self)?,
            Key::Char('F') => tutorial::sit(&mut self.session)?,
            Key::Char('Q') | Key::Escape => return Ok(false),
            _ => {}
        }
        Ok(true)
    }

    fn hall_page(&self, exam: &Examination, keys: &'static str) -> Page {
        let paper = &exam.paper;
        let board = Results::of(self.world(), exam);
        let mut page = Page::new(&exam.date.format("%A %-d %B %Y").to_string(), HALL, keys);
        let title = Text::from((Colour::Yellow, paper.title()))
            .with(Colour::Gray, format!(" ({})", Difficulty::of(exam.date.weekday())));
        page.sections.add("Today", title.plain("\n").with(Colour::White, words::task(paper)));
        let spells = listed(paper.spells.iter().map(|spell| spell.name.clone()));
        page.sections.add("Lent", format!("{spells}, with {} AP. Par is {}.", paper.ap, paper.par));
        page.sections.gap();
        let candidate = self.world().candidates.get(&self.candidate);
        let record = candidate.and_then(|candidate| words::record(candidate, self.today));
        page.sections.add("You", record.unwrap_or_else(|| "Only your first handing in of a day is ranked.".into()));
        match board.placing_of(self.candidate) {
            Some(own) => page.sections.add("To paste", (Colour::White, board.line_to_paste(own))),
            None if candidate.is_some_and(|candidate| candidate.sitting.is_some()) => {
                page.sections.add("", (Colour::HiGreen, "Your paper is on the desk, just as you left it."));
            }
            None => {}
        }
        page.sections.gap();
        page.sections.add("The board", board::leaders(&board, self.candidate));
        page.picture = scene::picture(paper, &Room::new(paper));
        page
    }

    /// For a rank if this is the first time, and then for practice.
    fn sit_today(&mut self) -> Result<(), Stop> {
        let Examination { date, paper, .. } = self.todays_examination()?;
        let id = self.candidate;
        if !register::is_ranked(self.world(), id, date, &paper) {
            return sitting::practise(&mut self.session, date, &paper);
        }
        let begun = self.world().candidates.get(&id).and_then(|candidate| candidate.sitting.clone());
        let desk = Desk::new(paper.clone(), past::short_date(date), &begun.unwrap_or_default());
        let store = &mut self.keeper.store;
        let mut keep = |acts: &[_]| Ok(store.act(|world| register::keep_place(world, id, date, &paper, acts))?);
        let Ending::HandedIn(acts) = sitting::sit(&mut self.session, desk, Purpose::Rank(&mut keep))? else {
            return Ok(());
        };
        let paid = self.keeper.store.act(|world| register::hand_in(world, id, date, &paper, &acts))?;
        self.keeper.publish_in_passing();
        self.session.call.log().errors(self.keeper.take_notices());
        night::watch_night(&mut self.session)?;
        let ranked = self.results(date).zip(paid).map(|(board, paid)| score::Ranked { board, candidate: id, paid });
        let standing = ranked.map_or(score::Standing::TooLate, score::Standing::Ranked);
        if score::show(&mut self.session, &paper, &acts, standing)? {
            sitting::practise(&mut self.session, date, &paper)?;
        }
        Ok(())
    }
}
