//! A cursor on the map: for Look, and for aiming spells.

use super::keys::direction_of;
use super::scene::{Overlay, key_line};
use super::session::Session;
use crate::arena::content::{Aim, Spell};
use crate::arena::rules::magic;
use crate::arena::world::{HEIGHT, Pos, WIDTH, capitalised};
use crate::door::Stop;
use crate::term::{Colour, Key, Text};

impl Session<'_> {
    /// Moves a cursor until Enter picks a square. `describe` gives the caption and the squares to mark.
    fn point(
        &mut self,
        stops: &[Pos],
        keys: &str,
        describe: impl Fn(&Self, Pos) -> (Text, Vec<Pos>),
    ) -> Result<Option<Pos>, Stop> {
        let (mut at, mut stop) = (stops.first().copied().unwrap_or(self.body.pos), 0);
        if self.call.is_plain() {
            self.call.say(format!("Digits move the pointer. {keys}"));
        }
        let mut said = None;
        loop {
            let key = self.key_after(|session| {
                let (caption, preview) = describe(session, at);
                if session.call.is_plain() && said.replace(at) == Some(at) {
                    session.call.say(keys);
                } else if session.call.is_plain() {
                    session.call.say(Text::from(format!("{}: ", capitalised(&session.bearing(at)))).append(caption));
                } else {
                    session.show(&Overlay {
                        cursor: Some(at),
                        preview: &preview,
                        caption: Some(caption),
                        keys: Some(key_line(keys)),
                        ..Overlay::default()
                    });
                }
            })?;
            match (direction_of(key), key.upper()) {
                (Some(dir), _) => at = Pos::new((at + dir).x.clamp(0, WIDTH - 1), (at + dir).y.clamp(0, HEIGHT - 1)),
                (_, Key::Tab | Key::Char(' ')) if !stops.is_empty() => {
                    stop = (stop + 1) % stops.len();
                    at = stops[stop];
                }
                (_, Key::Enter | Key::Char('5')) => return Ok(Some(at)),
                (_, Key::Escape | Key::Char('Q' | 'L')) => return Ok(None),
                _ => {}
            }
        }
    }

    pub fn look(&mut self) -> Result<(), Stop> {
        let here = self.body.pos;
        let mut things: Vec<Pos> = self.world().piles.keys().copied().filter(|&pos| self.sight.contains(pos)).collect();
        things.sort_by_key(|pos| pos.distance_squared(here));
        let mut stops: Vec<_> = self.noticed().into_iter().map(|(_, other)| (!other.is_wild(), other.pos)).collect();
        stops.sort_by_key(|&(is_tame, _)| is_tame);
        let stops: Vec<Pos> = stops.into_iter().map(|(_, pos)| pos).chain(things).collect();
        if self.call.is_plain() {
            let place =
                self.world().landmark_at(here).map_or(&here.district().data().name, |landmark| &landmark.data().name);
            self.call.say(format!("{place}. {} {}", self.figures_in_words(), self.surroundings(6)));
            self.tell_outlook();
        }
        let keys = "Space) next thing   Enter) walk there   Q) done";
        match self.point(&stops, keys, |session, pos| (session.describe_square(pos), Vec::new()))? {
            Some(pos) if pos != here => self.walk_to(pos),
            _ => Ok(()),
        }
    }

    /// The square to cast at, starting from the nearest that makes sense; `None` if the caller thinks again.
    pub fn aim(&mut self, spell: Spell) -> Result<Option<Pos>, Stop> {
        let (world, me, here) = (self.world(), self.me, self.body.pos);
        if let Err(refusal) = magic::may_cast(world, me, spell) {
            self.refuse(refusal);
            return Ok(None);
        }
        let has_neighbour = world
            .creatures_around(here, 1)
            .any(|(id, other)| id != me && !other.is_wild() && other.hp < other.max_hp());
        if !spell.aim.needs_target() || spell == Spell::named("heal") && !has_neighbour {
            return Ok(Some(here));
        }
        let mut foes: Vec<_> = self
            .noticed()
            .into_iter()
            .filter(|&(id, _)| !world.are_allies(me, id) && world.may_harm(me, id).is_ok())
            .collect();
        let is_duelling = |id| self.opponent == Some(id) || self.body.grudge == Some(id);
        foes.sort_by_key(|&(id, foe)| {
            (magic::footprint(world, me, spell, foe.pos).is_err(), !is_duelling(id), !foe.is_wild())
        });
        let stops = if spell == Spell::named("heal") {
            vec![here]
        } else if matches!(spell.aim, Aim::Ground | Aim::Door | Aim::Rock) {
            let towards = foes.first().map_or(here, |(_, foe)| foe.pos);
            let mut squares: Vec<Pos> = here
                .around(spell.range.min(6))
                .filter(|&pos| self.sight.contains(pos) && magic::footprint(world, me, spell, pos).is_ok())
                .collect();
            squares.sort_by_key(|pos| (pos.distance(here), pos.distance_squared(towards)));
            squares
        } else {
            foes.iter().map(|(_, foe)| foe.pos).collect()
        };
        if stops.is_empty() && matches!(spell.aim, Aim::Door | Aim::Rock | Aim::Ground) && spell.range <= 6 {
            self.refuse(format!("There is nowhere in range to cast {}. {}", spell.name, spell.about));
            return Ok(None);
        }
        self.point(&stops, "Enter) cast   Space) next target   Q) think again", |session, pos| {
            let title = Text::from((Colour::HiCyan, format!("{}: ", spell.name)));
            match magic::footprint(session.world(), me, spell, pos) {
                Ok(squares) => (title.append(session.describe_casting(spell, pos, &squares)), squares),
                Err(refusal) => (title.with(Colour::Yellow, refusal.to_string()), Vec::new()),
            }
        })
    }

    fn describe_casting(&self, spell: Spell, target: Pos, squares: &[Pos]) -> Text {
        let caught = self
            .noticed()
            .into_iter()
            .filter(|(id, other)| squares.contains(&other.pos) && !self.world().are_allies(self.me, *id));
        let names: Vec<String> = caught
            .map(|(id, other)| format!("{} ({} HP)", self.short_name(id, other), self.apparent(other).hp))
            .collect();
        let effect = if names.is_empty() || spell == Spell::named("scry") {
            format!("aimed at the {}.", self.world().map.at(target).name())
        } else {
            format!("catches {}.", names.join(", "))
        };
        let backfires = squares.contains(&self.body.pos) && (spell.wounds() || spell == Spell::named("delayed-blast"));
        let seen = if self.known.contains(target) { effect } else { "aimed into the dark.".into() };
        let warned = Text::from(seen).with(Colour::HiRed, if backfires { " It would catch YOU too." } else { "" });
        match self.noticed_at(target).filter(|_| spell.wounds()) {
            Some((_, foe)) => warned.plain("\n").append(self.verdict(self.apparent(foe))),
            None => warned,
        }
    }
}
