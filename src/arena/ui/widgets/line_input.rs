//! A line of the caller's own words.

use crate::arena::ui::scene::{self, Foot, Overlay};
use crate::arena::ui::session::Session;
use crate::arena::ui::view::{Context, Next, View};
use crate::door::{Call, Stop};
use crate::term::{Canvas, Edit, Key, LineEditor, safe_name};

/// The line is made safe. Escape or an empty line gives `None`.
pub fn ask_line(session: &mut Session, prompt: &str, limit: usize) -> Result<Option<String>, Stop> {
    let mut input = LineInput { prompt, editor: LineEditor::new(limit), is_confirmed: false };
    let Some(line) = session.show(&mut input)? else { return Ok(None) };
    Ok(safe_name(&if input.is_confirmed { line } else { session.call.as_meant(line, &input.editor)? }))
}

struct LineInput<'a> {
    prompt: &'a str,
    editor: LineEditor,
    /// Whether the call has read the line, and so has already asked about its character set.
    is_confirmed: bool,
}

impl View for LineInput<'_> {
    type Outcome = Option<String>;

    fn draw(&mut self, context: Context, canvas: &mut Canvas) {
        let foot = Foot::Input { prompt: self.prompt, editor: &self.editor };
        scene::draw(context, &Overlay { foot: Some(foot), ..Overlay::default() }, canvas);
    }

    /// Reads the whole line, so that no message breaks into it.
    fn describe(&mut self, _: Context, call: &mut Call) -> Result<Next<Self::Outcome>, Stop> {
        self.is_confirmed = true;
        call.read_line(format!("{} ", self.prompt), &mut self.editor).map(Next::Close)
    }

    fn reads_lines(&self) -> bool {
        true
    }

    fn press(&mut self, key: Key) -> Next<Self::Outcome> {
        match self.editor.press(key) {
            Edit::Editing => Next::Stay,
            Edit::Done(line) => Next::Close(Some(line)),
            Edit::Cancelled => Next::Close(None),
        }
    }
}
