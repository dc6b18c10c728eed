//! The map, while it waits for a key.

use crate::arena::ui::interface::asks_again;
use crate::arena::ui::knowledge::surroundings::{self, Detail};
use crate::arena::ui::knowledge::{Viewpoint, hints, outlook};
use crate::arena::ui::scene::{self, Overlay};
use crate::arena::ui::view::{Context, Next, View};
use crate::arena::world::{Hint, Pos, Verdict};
use crate::door::{Call, Stop};
use crate::term::{Canvas, Key};

#[derive(Default)]
pub struct MapView {
    /// A hint is drawn for as long as it applies, but said only once.
    pub new_hint: Option<Hint>,
    last_described: Option<Description>,
}

#[derive(PartialEq)]
struct Description {
    from: Pos,
    surroundings: Vec<String>,
    /// The verdict, and the damage to expect.
    tonight: Option<(Verdict, i32)>,
    figures: String,
}

impl Description {
    fn of(pov: Viewpoint) -> Self {
        let surroundings =
            if pov.is_alive() { surroundings::in_sight(pov, Detail::Brief) } else { vec!["You are dead.".into()] };
        let tonight = pov.is_alive().then(|| (pov.forecast().verdict(), pov.forecast().damage));
        Self { from: pov.body.pos, surroundings, tonight, figures: surroundings::figures(pov) }
    }
}

impl View for MapView {
    /// The key to obey, if any.
    type Outcome = Option<Key>;

    fn draw(&mut self, context: Context, canvas: &mut Canvas) {
        scene::draw(context, &Overlay::default(), canvas);
    }

    /// Says only what would come out differently from last time.
    fn describe(&mut self, context: Context, call: &mut Call) -> Result<Next<Self::Outcome>, Stop> {
        if let Some(hint) = self.new_hint {
            call.say(format!("Hint: {}", hints::advice(hint, context.is_solo)));
        }
        let now = Description::of(context.pov);
        let before = self.last_described.as_ref();
        let is_new = |sentence: &&String| {
            before.is_none_or(|before| before.from != now.from || !before.surroundings.contains(sentence))
        };
        let news: Vec<&str> = now.surroundings.iter().filter(is_new).map(String::as_str).collect();
        if !news.is_empty() {
            call.say(news.join(" "));
        }
        if now.tonight.is_some() && before.is_none_or(|before| before.tonight != now.tonight) {
            call.say(outlook::in_full(context.pov));
        }
        if before != Some(&now) {
            call.say(&now.figures);
        }
        self.last_described = Some(now);
        call.offer(context.interface.keys.buttons(context.pov));
        Ok(Next::Stay)
    }

    fn press(&mut self, key: Key) -> Next<Self::Outcome> {
        if asks_again(key) {
            self.last_described = None;
            return Next::Close(None);
        }
        Next::Close(Some(key))
    }

    /// The change may be a new day or the wizard's death, which have screens of their own.
    fn world_changed(&mut self) -> Next<Self::Outcome> {
        Next::Close(None)
    }
}
