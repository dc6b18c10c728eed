//! A paper's room, while it waits for a key.

use crate::arena::exam::desk::Desk;
use crate::arena::ui::interface::asks_again;
use crate::arena::ui::knowledge::{Viewpoint, creatures, examination as words};
use crate::arena::ui::scene::{self, Overlay};
use crate::arena::ui::view::{Context, Next, View};
use crate::arena::world::{Act, capitalised};
use crate::door::{Call, Stop};
use crate::term::{Canvas, Key, Text};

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
            lines.extend(creatures_in_words(pov, desk));
            lines.push(dawn_in_words(pov, desk));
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
fn creatures_in_words(pov: Viewpoint, desk: &Desk) -> Vec<String> {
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

fn dawn_in_words(pov: Viewpoint, desk: &Desk) -> String {
    let outcome = desk.outcome();
    let grade = desk.grade();
    let detail = outcome
        .failure
        .map_or_else(|| format!("score {}", outcome.score()), |failure| words::failure(failure, outcome));
    format!("AP {}. HP {}. At dawn: {grade}, {detail}.", pov.body.ap, pov.body.hp)
}
