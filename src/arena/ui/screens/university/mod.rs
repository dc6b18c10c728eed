//! The University's notice board, from which its offices open.

mod bursar;
mod transcript;

use chrono::NaiveDate;

use super::mail::Mail;
use super::parts::sections::{Banner, Emblem, Sections};
use crate::arena::rules::university::{GIFT_MARKS, REGARD_NEEDED, bursar as stores, may_court, next_kindness};
use crate::arena::rules::{Business, Command};
use crate::arena::ui::knowledge::describe::listed;
use crate::arena::ui::knowledge::{Viewpoint, assignments, encounters, examination};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{PageSize, Pager, Question};
use crate::arena::world::{Assignment, Award, Feud, Goods, Nemesis, Task, capitalised, indefinite};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

const MORTARBOARD: Emblem = [(Colour::HiBlue, "▄▄▄███▄▄▄"), (Colour::Blue, " ▀█████▀│"), (Colour::Yellow, "        ¡")];

pub struct University;

impl Screen for University {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let pov = session.pov();
        let may_give = pov.wizard.nemesis.as_ref().is_some_and(|nemesis| may_court(pov.world, nemesis));
        let keys =
            format!("A)ttend  B)uy  S)ell  P)ost a bounty  T)ranscript{}", if may_give { "  G)ift" } else { "" });
        let notices = notices(pov, session.call.clock().today());
        let page = session.renderer().render(notices.on_page(PageSize::of(&session.call.canvas())));
        let title = format!("The University: you have {} marks", pov.wizard.studies.marks);
        match Pager::new(title, page).ask(session, &keys)? {
            // The map's loop opens it.
            key @ Key::Char('A') => {
                session.call.put_back(key);
                Ok(())
            }
            Key::Char('B') => bursar::buy(session),
            Key::Char('S') => bursar::sell(session),
            Key::Char('P') => bursar::post_bounty(session),
            Key::Char('T') => transcript::show(session),
            Key::Char('G') if may_give => {
                if Question::new(format!("Send your nemesis {GIFT_MARKS} marks?")).confirm(session)? {
                    session.perform(Command::University(Business::Gift))?;
                }
                Mail::Unread.open(session)
            }
            _ => Ok(()),
        }
    }
}

fn notices(pov: Viewpoint, today: NaiveDate) -> Sections {
    let title = pov.wizard.transcript.title.map_or("Undergraduate".into(), Award::title);
    let words = [
        (Colour::White, format!("{}, {title}", pov.wizard.name)).into(),
        "Assignments pay marks, to spend with the Bursar, and renown.".into(),
        Text::default(),
    ];
    let mut page = Sections::under(Banner::Emblem(MORTARBOARD, words));
    for assignment in assignments::current(pov) {
        let text = assignments::with_progress(pov, assignment).with(Colour::Green, reward(assignment));
        page.add(assignments::heading(assignment.term), text);
    }
    page.add("Exam", examination::notice(pov, today));
    page.gap();
    encounters::in_full(pov).into_iter().for_each(|encounter| page.add("Nearby", encounter));
    page.gap();
    page.add("The Bursar", from_the_bursar(pov));
    page.gap();
    nemesis(pov).into_iter().for_each(|nemesis| page.add("Nemesis", nemesis));
    page
}

fn reward(assignment: &Assignment) -> String {
    let Assignment { marks, renown, task, .. } = assignment;
    match task {
        _ if assignment.is_done() => String::new(),
        Task::Degree(degree) => format!(" Pays {marks} marks, {renown} renown and a title: {}.", degree.title),
        _ => format!(" Pays {marks} marks and {renown} renown."),
    }
}

fn name_of(goods: Goods) -> String {
    indefinite(&goods.made(0.into()).name())
}

fn from_the_bursar(pov: Viewpoint) -> Text {
    let studies = &pov.wizard.studies;
    let dear = stores::dear_thing(pov.world, pov.me)
        .map(|goods| format!(" In the window: {}, at {} marks.", name_of(goods), stores::price(goods)));
    let parcels = (!studies.parcels.is_empty()).then(|| {
        let parcels = listed(studies.parcels.iter().copied().map(name_of));
        format!(" {} can be collected in a sanctuary, or from a pedlar.", capitalised(&parcels))
    });
    let bounty = (studies.bounty > 0).then(|| format!(" There is a bounty of {} marks on you.", studies.bounty));
    Text::from("The stock changes daily.")
        .plain(dear.unwrap_or_default())
        .with(Colour::Yellow, parcels.unwrap_or_default())
        .with(Colour::HiRed, bounty.unwrap_or_default())
}

fn nemesis(pov: Viewpoint) -> Option<Text> {
    let nemesis = pov.wizard.nemesis.as_ref()?;
    let rival = pov.world.wizards.get(&nemesis.rival)?;
    let state = match nemesis.feud {
        Feud::Beaten => " is beaten, and will leave you alone this season.".into(),
        Feud::WonOver => " is won over, and would join your fraternity.".into(),
        Feud::Open => {
            let place =
                pov.world.living(nemesis.rival).map(|body| format!(", {},", pov.bearing(body.pos))).unwrap_or_default();
            let mood =
                if pov.world.calendar.day <= nemesis.hunts_until { "is hunting you" } else { "has an eye on you" };
            let when = match may_court(pov.world, nemesis) {
                true => format!("a letter earns 1, and a gift of {GIFT_MARKS} marks 2"),
                false => format!("no letter or gift counts before day {}", next_kindness(nemesis)),
            };
            let Nemesis { victories, defeats, regard, .. } = nemesis;
            format!(
                "{place} {mood}. Get ahead in duels won ({victories} to {defeats}), or earn their regard ({regard} of {REGARD_NEEDED}): {when}."
            )
        }
    };
    Some(Text::from((Colour::White, &rival.name)).plain(state))
}
