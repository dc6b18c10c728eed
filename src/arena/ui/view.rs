//! Every view has two forms: `draw` for ANSI, and `describe` for plain mode. Only [`Renderer`] knows which is wanted.

use super::interface::Interface;
use super::knowledge::Viewpoint;
use crate::arena::exam::desk::Desk;
use crate::door::{Call, Stop};
use crate::term::{Canvas, Key, Text};

/// What a view may read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub pov: Viewpoint<'a>,
    pub interface: &'a Interface,
    /// In an Examination.
    pub desk: Option<&'a Desk>,
    pub is_solo: bool,
    pub minutes_left: Option<u32>,
}

/// What ends a wait.
#[derive(Clone, Copy)]
pub enum Input {
    Key(Key),
    /// The world has changed, or the minutes left, or the window.
    Change,
}

/// Whether a view stays open.
pub enum Next<T> {
    Stay,
    Close(T),
}

/// Something that is shown until keys close it. Pass it to `Session::show`.
pub trait View {
    type Outcome;

    /// Fills a blank canvas: on opening, after each key, and whenever the world changes.
    fn draw(&mut self, context: Context, canvas: &mut Canvas);

    /// Says the same in prose: on opening and after each key. It may close the view, if that leaves nothing to ask.
    fn describe(&mut self, context: Context, call: &mut Call) -> Result<Next<Self::Outcome>, Stop>;

    fn press(&mut self, key: Key) -> Next<Self::Outcome>;

    /// For a view whose keys depend on something that is only drawn, such as a highlight.
    fn press_described(&mut self, key: Key) -> Next<Self::Outcome> {
        self.press(key)
    }

    /// Whether it is to be given [`Key::LineEnd`], as only an editor is.
    fn reads_lines(&self) -> bool {
        false
    }

    fn world_changed(&mut self) -> Next<Self::Outcome> {
        Next::Stay
    }
}

/// Something with two forms that takes no keys, such as the text of a page. Pass it to [`Renderer::render`].
pub trait StaticView {
    type Output;

    fn draw(self) -> Self::Output;

    fn describe(self) -> Self::Output;
}

/// Picks the form that the caller's terminal needs. That can change during a call, so do not keep one.
#[derive(Clone, Copy)]
pub struct Renderer {
    plain: bool,
    slow: bool,
}

impl Renderer {
    pub fn of(call: &Call) -> Self {
        Self { plain: call.is_plain(), slow: call.is_slow() }
    }

    pub fn animates(self) -> bool {
        !self.plain && !self.slow
    }

    pub fn render<V: StaticView>(self, view: V) -> V::Output {
        if self.plain { view.describe() } else { view.draw() }
    }

    /// Plain mode has no message rows to draw, so it says each message as it comes. Returns whether it did.
    pub fn announce(self, call: &mut Call, message: &Text) -> bool {
        if self.plain {
            call.say_aside(message);
        }
        self.plain
    }

    /// Gives a view its input, which is `None` on opening, and shows the result if it stays open.
    pub fn update<V: View>(
        self,
        view: &mut V,
        input: Option<Input>,
        context: Context,
        call: &mut Call,
    ) -> Result<Next<V::Outcome>, Stop> {
        let next = match input {
            Some(Input::Key(key)) if self.plain => view.press_described(key),
            Some(Input::Key(key)) => view.press(key),
            Some(Input::Change) => view.world_changed(),
            None => Next::Stay,
        };
        match (next, input) {
            (Next::Close(outcome), _) => Ok(Next::Close(outcome)),
            // Prose cannot be changed in place, and would be said all over again.
            (Next::Stay, Some(Input::Change)) if self.plain => Ok(Next::Stay),
            (Next::Stay, _) if self.plain => view.describe(context, call),
            (Next::Stay, _) => {
                let mut canvas = call.canvas();
                view.draw(context, &mut canvas);
                call.show(&canvas);
                Ok(Next::Stay)
            }
        }
    }
}
