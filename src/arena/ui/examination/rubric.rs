//! What a candidate can read in a sitting: the room, any square of it, and the rules.

use strum::IntoEnumIterator;

use crate::arena::exam::desk::Desk;
use crate::arena::exam::marking::{FOR_A_FOE, FOR_AN_AP, FOR_THE_TASK};
use crate::arena::tiles;
use crate::arena::ui::interface::{HelpRow, asks_again};
use crate::arena::ui::knowledge::{Viewpoint, creatures, examination as words};
use crate::arena::ui::scene::{self, Overlay};
use crate::arena::ui::screens::look;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::view::{Context, Next, StaticView, View};
use crate::arena::ui::widgets::{PageSize, Pager, pick_square};
use crate::arena::world::{Act, Paper, Pos, Terrain, capitalised};
use crate::door::{Call, Stop};
use crate::term::{Canvas, Colour, Key, Text};

/// The room, while it waits for a key.
#[derive(Default)]
pub struct RoomView {
    /// The acts after which it was last described.
    described: Option<Vec<Act>>,
    coaching: Option<&'static str>,
}

impl View for RoomView {
    /// The key to obey, if any.
    type Outcome = Option<Key>;

    fn draw(&mut self, context: Context, canvas: &mut Canvas) {
        scene::draw(context, &Overlay::default(), canvas);
    }

    /// All of it at first, and when asked again. After a move, the creatures and what dawn would bring.
    fn describe(
        &mut self,
        Context { pov, desk, interface, .. }: Context,
        call: &mut Call,
    ) -> Result<Next<Self::Outcome>, Stop> {
        let Some(desk) = desk else { return Ok(Next::Stay) };
        let before = self.described.replace(desk.acts.clone());
        let mut lines = Vec::new();
        if before.is_none() {
            let spells: Vec<String> =
                desk.paper.spells.iter().map(|spell| format!("{} {} AP", spell.name, spell.ap)).collect();
            lines.push(format!(
                "{} Par {}. Spells: {}. What is not named is floor.",
                words::task(&desk.paper),
                desk.paper.par,
                spells.join(", ")
            ));
            lines.extend(words::room(pov, &desk.paper));
        }
        if before.as_ref() != Some(&desk.acts) {
            lines.extend(company(pov, desk));
            lines.push(prospect(pov, desk));
        }
        let coaching = std::mem::replace(&mut self.coaching, interface.coaching);
        lines.extend(
            interface
                .coaching
                .filter(|&now| before.is_none() || Some(now) != coaching)
                .map(|now| format!("Hint: {now}")),
        );
        lines.extend(before.is_none().then(|| "Enter reads the room again; ? lists the keys.".to_owned()));
        if !lines.is_empty() {
            call.page_choices(lines.into_iter().map(Text::from).collect::<Text>())?;
        }
        call.offer(interface.keys.buttons(pov));
        Ok(Next::Stay)
    }

    fn press(&mut self, key: Key) -> Next<Self::Outcome> {
        if asks_again(key) {
            self.described = None;
            return Next::Close(None);
        }
        Next::Close(Some(key))
    }
}

/// "Cellar rat, 9 HP, 2 north, goes for you, for 12."
fn company(pov: Viewpoint, desk: &Desk) -> Vec<String> {
    let others = pov.world.population().filter(|&(id, _)| id != pov.me);
    let sentences = others.map(|(id, other)| {
        let plan = pov.forecast().intent_of(id).map(|intent| format!(", {}", creatures::plan(pov, other, intent)));
        let dawn = match desk.hp_at_dawn(id) {
            0 => " Dead by dawn.".into(),
            hp if hp != other.hp => format!(" {hp} HP by dawn."),
            _ => String::new(),
        };
        let name = capitalised(&pov.short_name(id, other));
        format!("{name}, {} HP, {}{}.{dawn}", other.hp, pov.bearing(other.pos), plan.unwrap_or_default())
    });
    sentences.collect()
}

fn prospect(pov: Viewpoint, desk: &Desk) -> String {
    let outcome = desk.outcome();
    let grade = desk.grade();
    let detail = outcome
        .failure
        .map_or_else(|| format!("score {}", outcome.score()), |failure| words::failure(failure, outcome));
    format!("AP {}. HP {}. At dawn: {grade}, {detail}.", pov.body.ap, pov.body.hp)
}

/// The arena's Look, without its walk.
pub struct Look;

impl Screen for Look {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let sights = look::worth_a_look(session.pov());
        pick_square(session, "Space) next thing   1-9) any square   Q) done", &look::point_at, sights).map(drop)
    }
}

pub struct Rubric;

impl Screen for Rubric {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let Some(Desk { paper, .. }) = session.seat.desk() else { return Ok(()) };
        let marking = format!(
            "A pass scores {FOR_THE_TASK}, plus {FOR_AN_AP} for each AP left, less 1 for each HP lost. \
             Each foe beaten adds {FOR_A_FOE}. Par is {}.",
            paper.par
        );
        let rules = "There is no luck. Some foes wind up when you first come near, and mark squares (!!). That lands at \
                     dusk, on foes too, and the marks move with their maker. By day a foe hits back if struck or left.";
        let key = |row: Text, HelpRow { keys, about }: &HelpRow| {
            row.with(Colour::HiCyan, format!("{keys:4}")).plain(format!("{about:21}"))
        };
        let columns = (session.call.width().saturating_sub(4) / 25).clamp(1, 3);
        let keys =
            session.interface.keys.help.chunks(columns).map(|row| row.iter().fold(Text::default(), key)).collect();
        let head = [Text::from((Colour::White, words::task(paper))).plain(format!(" {marking}")), Text::default()];
        let tail = [
            Text::default(),
            rules.into(),
            session.renderer().render(Legend(paper, PageSize::of(&session.call.canvas()))),
            keys,
        ];
        let text: Text =
            head.into_iter().chain(paper.spells.iter().map(|&spell| words::spell(spell))).chain(tail).collect();
        Pager::new(paper.title(), text).show(session)
    }
}

/// What this room's ground looks like.
struct Legend<'a>(&'a Paper, PageSize);

impl StaticView for Legend<'_> {
    type Output = Text;

    fn draw(self) -> Text {
        let needs_naming = |terrain: &Terrain| !matches!(terrain, Terrain::Floor | Terrain::Wall);
        let present = Terrain::iter()
            .filter(needs_naming)
            .filter_map(|kind| self.0.squares().find(|&(pos, terrain)| terrain == kind && self.0.exit != Some(pos)));
        let entries = present.map(|(pos, terrain): (Pos, Terrain)| {
            Text::from(tiles::in_exam_room(terrain, pos, None)).plain(format!(" {}", terrain.name()))
        });
        let legend = match self.1 {
            PageSize { is_upright: true, width } => Text::flowed(entries, width).into_iter().collect(),
            _ => entries.fold(Text::default(), |legend, entry| legend.append(entry).plain("  ")),
        };
        legend.plain("\n")
    }

    fn describe(self) -> Text {
        Text::default()
    }
}
