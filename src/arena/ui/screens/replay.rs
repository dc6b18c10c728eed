//! What the wizard saw while away: acted out on the map, or told as a story.

use std::time::Duration;

use crate::arena::tiles::Tile;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::scene::animation::{self, Frame};
use crate::arena::ui::scene::{Foot, MESSAGE_ROWS, Overlay, Past};
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::Pager;
use crate::arena::world::{Area, CreatureId, Deed, Event, Figure, Form, Map, Pos, Report};
use crate::door::Stop;
use crate::term::{Colour, Style, Text};

/// How long an event lasts if there are no words for it, and if there are.
const STEP: Duration = Duration::from_millis(70);
const DEED: Duration = Duration::from_millis(420);
/// However busy the night, its replay takes no longer.
const LONGEST_REPLAY: Duration = Duration::from_secs(14);

/// Plays until it ends or a key skips it. The words go into the history either way.
pub fn show(session: &mut Session, report: &Report) -> Result<(), Stop> {
    let narrator = session.pov().narrator();
    let lines: Vec<Option<Text>> = report.events.iter().map(|event| narrator.tell(event).map(Text::from)).collect();
    let told: Vec<Text> = lines.iter().flatten().cloned().collect();
    let is_a_sight = |event: &Event| {
        matches!(event.who.form, Form::Monster(_)) || !is_for_the_card(event) && narrator.tell(event).is_some()
    };
    if session.renderer().animates() && report.events.iter().any(is_a_sight) {
        Replay::new(session.pov(), report, &lines).play(session, report.events.iter().zip(lines))?;
        session.discard_typed_ahead();
    } else if report
        .events
        .iter()
        .any(|event| !is_for_the_card(event) && session.pov().narrator().tell(event).is_some())
    {
        let story = told.iter().cloned().fold(Text::default(), |story, line| story.append(line).plain(" "));
        Pager::new(if session.seat.desk().is_some() { "The night" } else { "While you slept" }, story).show(session)?;
    }
    session.interface.messages.add_to_history(told);
    Ok(())
}

/// What the morning card tells, and is no reason by itself for a replay.
pub fn is_for_the_card(event: &Event) -> bool {
    matches!(
        event.deed,
        Deed::Ended(..)
            | Deed::Completed(_)
            | Deed::Paid { .. }
            | Deed::Received(_)
            | Deed::Honoured(_)
            | Deed::Taught(_)
            | Deed::Improved { .. }
    )
}

/// The night, as far as it has been played.
struct Replay {
    me: CreatureId,
    bed: Pos,
    sight: Area,
    old_map: Option<Map>,
    hp: i32,
    figures: Vec<Figure>,
    captions: Vec<Text>,
    /// What each frame's time is multiplied by: 1, or less for a busy night.
    pace: f64,
}

impl Replay {
    fn new(pov: Viewpoint, report: &Report, lines: &[Option<Text>]) -> Self {
        let unhurried: Duration = lines.iter().map(|line| if line.is_some() { DEED } else { STEP }).sum();
        let old_map = (*pov.world.previous).clone().filter(|_| report.last_season);
        let map = old_map.as_ref().unwrap_or(&pov.world.map);
        Self {
            me: pov.me,
            bed: report.bed,
            sight: pov
                .world
                .exam_room
                .clone()
                .unwrap_or_else(|| map.field_of_view(report.bed, report.bed.district().sight)),
            old_map,
            hp: report.hp,
            figures: figures_at_dusk(pov, report),
            captions: Vec::new(),
            pace: LONGEST_REPLAY.div_duration_f64(unhurried.max(LONGEST_REPLAY)),
        }
    }

    fn play<'a>(
        mut self,
        session: &mut Session,
        script: impl Iterator<Item = (&'a Event, Option<Text>)>,
    ) -> Result<(), Stop> {
        if !self.draw(session, &Frame::still(DEED))? {
            return Ok(());
        }
        for (event, line) in script {
            let frames = frames(event, line.is_some());
            self.captions.extend(line);
            self.apply(event);
            for frame in &frames {
                if !self.draw(session, frame)? {
                    return Ok(());
                }
            }
        }
        session.pause(DEED).map(drop)
    }

    fn apply(&mut self, event: &Event) {
        self.hp -= event.hp_lost_by(self.me);
        self.figures.retain(|figure| figure.id != event.who.id);
        let pos = match event.deed {
            Deed::Died { .. } | Deed::Vanished | Deed::Admitted => return,
            Deed::Moved(pos) => pos,
            Deed::Triggered { .. } if event.who.id == self.me => self.bed,
            _ => event.who.pos,
        };
        self.figures.push(Figure { pos, ..event.who });
    }

    /// Returns false if a key cut the frame short.
    fn draw(&self, session: &mut Session, frame: &Frame) -> Result<bool, Stop> {
        let latest = &self.captions[self.captions.len().saturating_sub(MESSAGE_ROWS as usize)..];
        session.draw_frame(&Overlay {
            flashes: &frame.flashes,
            caption: Some(latest.iter().cloned().collect()),
            foot: Some(Foot::Keys("Enter) skips the replay")),
            past: Some(Past {
                bed: self.bed,
                hp: self.hp,
                sight: &self.sight,
                figures: &self.figures,
                old_map: self.old_map.as_ref(),
            }),
            ..Overlay::default()
        });
        session.pause(frame.lasts.mul_f64(self.pace))
    }
}

/// Everyone starts where they are first heard of, unless that is by appearing.
fn figures_at_dusk(pov: Viewpoint, report: &Report) -> Vec<Figure> {
    // An Examination's night is watched from its dusk.
    if pov.world.is_examination() {
        return pov.world.population().filter_map(|(id, _)| pov.world.figure(id)).collect();
    }
    let sleeper = pov.world.figure(pov.me).map(|me| Figure { pos: report.bed, hidden: false, ..me });
    let mut figures = Vec::from_iter(sleeper);
    for figure in report.events.iter().flat_map(|event| [Some(event.who), event.other()]).flatten() {
        let appears = |event: &Event| event.who.id == figure.id && event.deed == Deed::Appeared;
        if !figure.hidden && figures.iter().all(|known| known.id != figure.id) && !report.events.iter().any(appears) {
            figures.push(figure);
        }
    }
    figures
}

/// Any spell in flight, any damage done, and then time to read.
fn frames(event: &Event, is_told: bool) -> Vec<Frame> {
    let mut frames = animation::frames(event);
    if let Deed::Hurt { damage: damage @ 1.., .. } = event.deed {
        let number = Tile::new(&format!("{:>2}", damage.min(99)), Style::new(Colour::Yellow, Colour::Red));
        frames.push(Frame { flashes: vec![(event.who.pos, number)], lasts: DEED / 2 });
    }
    frames.push(Frame::still(match (is_told, frames.is_empty()) {
        (true, true) => DEED,
        (true, false) => DEED / 2,
        (false, _) => STEP,
    }));
    frames
}
