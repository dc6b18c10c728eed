//! Moving pictures: a spell in flight, and the replay of the night.

use super::scene::{Overlay, Past, key_line};
use super::session::Session;
use crate::arena::content::{Aim, Spell};
use crate::arena::tiles::Tile;
use crate::arena::world::{Deed, Event, Figure, Form, Pos, Report};
use crate::door::Stop;
use crate::term::{Colour, Style, Text};

const FLIGHT_MS: u64 = 28;
const BLAST_MS: u64 = 110;
const STEP_MS: u64 = 70;
const DEED_MS: u64 = 420;
/// However busy the night, its replay takes no longer.
const LONGEST_REPLAY_MS: u64 = 14_000;

type Frame = (Vec<(Pos, Tile)>, u64);

fn spell_frames(spell: Spell, from: Pos, squares: &[Pos]) -> Vec<Frame> {
    let all = |marks: &str| squares.iter().map(|&pos| (pos, Tile::new(marks, spell.colour))).collect::<Vec<_>>();
    match spell.aim {
        Aim::Bolt => squares.iter().map(|&pos| (vec![(pos, Tile::new("*∙", spell.colour))], FLIGHT_MS)).collect(),
        Aim::Beam | Aim::Rock => vec![(all("≡≡"), BLAST_MS), (all("──"), FLIGHT_MS)],
        Aim::Burst | Aim::Across | Aim::Around => vec![(all("▓▓"), BLAST_MS), (all("░░"), BLAST_MS)],
        _ if squares == [from] => {
            vec![(from.neighbours().map(|pos| (pos, Tile::new("∙∙", spell.colour))).into(), BLAST_MS)]
        }
        _ => vec![(all("**"), BLAST_MS)],
    }
}

fn frames(event: &Event) -> Vec<Frame> {
    match &event.deed {
        Deed::Cast { spell, squares } | Deed::Triggered { spell, squares } => {
            spell_frames(*spell, event.who.pos, squares)
        }
        _ => Vec::new(),
    }
}

impl Session<'_> {
    pub fn animates(&self) -> bool {
        !self.call.is_plain() && !self.call.is_slow()
    }

    pub fn animate(&mut self, events: &[Event]) -> Result<(), Stop> {
        for (mut flashes, milliseconds) in
            events.iter().filter(|_| self.animates()).flat_map(frames).collect::<Vec<_>>()
        {
            flashes.retain(|&(pos, _)| self.sight.contains(pos));
            self.show(&Overlay { flashes: &flashes, ..Overlay::default() });
            if !self.hold(milliseconds)? {
                break;
            }
        }
        Ok(())
    }

    /// Plays what the wizard saw while away, until it ends or a key skips it. The words go into the history either way.
    pub fn replay(&mut self, report: &Report) -> Result<(), Stop> {
        let lines: Vec<Option<Text>> =
            report.events.iter().map(|event| self.narrator().tell(event).map(Text::from)).collect();
        let told: Vec<Text> = lines.iter().flatten().cloned().collect();
        if !self.animates() {
            let story = told.iter().cloned().fold(Text::default(), |story, line| story.append(line).plain(" "));
            if !told.is_empty() {
                self.page("While you slept", story, "")?;
            }
        } else if !told.is_empty() || report.events.iter().any(|event| matches!(event.who.form, Form::Monster(_))) {
            self.act_out(report, &lines)?;
            self.forget_typed_ahead();
        }
        self.messages.extend(told);
        Ok(())
    }

    fn act_out(&mut self, report: &Report, lines: &[Option<Text>]) -> Result<(), Stop> {
        let sight = self.world().map.field_of_view(report.bed, report.bed.district().sight);
        // Everyone starts where they are first heard of, unless that is by appearing.
        let mut figures: Vec<Figure> = self
            .world()
            .figure(self.me)
            .map(|me| Figure { pos: report.bed, hidden: false, ..me })
            .into_iter()
            .collect();
        for figure in report.events.iter().flat_map(|event| [Some(event.who), event.other()]).flatten() {
            let appears = |event: &Event| event.who.id == figure.id && event.deed == Deed::Appeared;
            if !figure.hidden && figures.iter().all(|known| known.id != figure.id) && !report.events.iter().any(appears)
            {
                figures.push(figure);
            }
        }
        let natural: u64 = lines.iter().map(|line| if line.is_some() { DEED_MS } else { STEP_MS }).sum();
        let paced = |milliseconds: u64| milliseconds * LONGEST_REPLAY_MS / natural.max(LONGEST_REPLAY_MS);
        let (mut captions, mut hp) = (Vec::<Text>::new(), report.hp);
        let mut shots: Vec<Frame> = vec![(Vec::new(), DEED_MS)];
        for step in report.events.iter().zip(lines).map(Some).chain([None]) {
            for (flashes, milliseconds) in shots.drain(..) {
                let caption = captions[captions.len().saturating_sub(4)..].iter().cloned().collect();
                let past = Past { bed: report.bed, hp, sight: &sight, figures: &figures };
                self.show(&Overlay {
                    flashes: &flashes,
                    caption: Some(caption),
                    keys: Some(key_line("Enter) skips the replay")),
                    past: Some(past),
                    ..Overlay::default()
                });
                if !self.hold(paced(milliseconds))? {
                    return Ok(());
                }
            }
            let Some((event, line)) = step else { break };
            captions.extend(line.clone());
            hp -= event.hp_lost_by(self.me);
            shots = frames(event);
            figures.retain(|figure| figure.id != event.who.id);
            match event.deed {
                Deed::Died { .. } | Deed::Vanished => {}
                Deed::Moved(pos) => figures.push(Figure { pos, ..event.who }),
                Deed::Triggered { .. } if event.who.id == self.me => {
                    figures.push(Figure { pos: report.bed, ..event.who })
                }
                _ => figures.push(event.who),
            }
            if let Deed::Hurt { damage: damage @ 1.., .. } = event.deed {
                shots.push((
                    vec![(
                        event.who.pos,
                        Tile::new(&format!("{:>2}", damage.min(99)), Style::new(Colour::Yellow, Colour::Red)),
                    )],
                    DEED_MS / 2,
                ));
            }
            shots.push((
                Vec::new(),
                if line.is_some() { DEED_MS - shots.len().min(1) as u64 * DEED_MS / 2 } else { STEP_MS },
            ));
        }
        self.hold(DEED_MS).map(drop)
    }
}
