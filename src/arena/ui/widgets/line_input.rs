//! A line of the caller's own words.

use crate::arena::ui::scene::{self, Overlay};
use crate::arena::ui::session::Session;
use crate::arena::ui::view::{Context, Next, View};
use crate::door::{Call, Stop};
use crate::term::{Canvas, Colour, Edit, Key, LineEditor, safe_text};

/// The line is made safe. Escape or an empty line gives `None`.
pub fn ask_line(session: &mut Session, prompt: &str, limit: usize) -> Result<Option<String>, Stop> {
    let line = session.show(&mut LineInput { prompt, editor: LineEditor::new(limit) })?;
    Ok(line.map(|line| safe_text(&line)).filter(|line| !line.is_empty()))
}

struct LineInput<'a> {
    prompt: &'a str,
    editor: LineEditor,
}

impl View for LineInput<'_> {
    type Outcome = Option<String>;

    fn draw(&mut self, context: Context, canvas: &mut Canvas) {
        scene::draw(
            context,
            &Overlay { keys: Some((Colour::White, self.prompt).into()), ..Overlay::default() },
            canvas,
        );
        let (x, y) = (self.prompt.chars().count() as i32 + 2, canvas.height() - 1);
        self.editor.draw(canvas, x, y, canvas.width() - x, Colour::Yellow);
    }

    /// Reads the whole line, so that no message breaks into it.
    fn describe(&mut self, _: Context, call: &mut Call) -> Result<Next<Self::Outcome>, Stop> {
        call.read_line(format!("{} ", self.prompt), &mut self.editor).map(Next::Close)
    }

    fn press(&mut self, key: Key) -> Next<Self::Outcome> {
        match self.editor.press(key) {
            Edit::Editing => Next::Stay,
            Edit::Done(line) => Next::Close(Some(line)),
            Edit::Cancelled => Next::Close(None),
        }
    }
}
