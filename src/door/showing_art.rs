//! The sysop's own screens, shown to a caller.

use super::{Call, Gallery, Stop};
use crate::term::{Art, Text};

const MORE: &str = "Press Enter for more";
const GO_ON: &str = "Press Enter to go on";

impl Call {
    /// Shows the screen of this name from `art/`, and leaves the cursor below it. Gives false, having shown nothing, if
    /// the sysop has none that suits this caller.
    ///
    /// It waits for a key after each screenful, and at the end if `rows_to_follow` would push it off the screen.
    pub fn show_art(&mut self, name: &str, rows_to_follow: usize) -> Result<bool, Stop> {
        let gallery = self.gallery();
        let picture = if self.is_plain() { None } else { gallery.picture(name, &self.log) };
        if picture.is_none() && !self.is_plain() {
            return Ok(false);
        }
        let rows = match picture.filter(|art| self.terminal.screen.has_room_across(art)) {
            Some(art) => self.page_picture(&art)?,
            None => match gallery.words(name, &self.log) {
                Some(lines) => self.page_words(&lines)?,
                None => return Ok(false),
            },
        };
        if rows + rows_to_follow > self.terminal.screen.height() {
            self.pause_unless_busy(GO_ON)?;
        }
        Ok(true)
    }

    /// Whether `art/` has a file of this name, in either form.
    pub fn has_art(&self, name: &str) -> bool {
        self.gallery().has(name)
    }

    fn gallery(&self) -> &Gallery {
        self.gallery.get_or_init(|| Gallery::of(&self.dir, &self.config))
    }

    fn screenful(&self) -> usize {
        self.terminal.screen.height().saturating_sub(1).max(1)
    }

    /// The last screenful is a full one, which may repeat some rows. Returns its height.
    fn page_picture(&mut self, art: &Art) -> Result<usize, Stop> {
        let mut top = 0;
        while top + self.screenful() < art.height() {
            top += self.terminal.screen.show_art(art, top).max(1);
            if !self.pause_unless_busy(MORE)? {
                break;
            }
        }
        let last_top = art.height().saturating_sub(self.screenful());
        Ok(self.terminal.screen.show_art(art, last_top))
    }

    /// Lines are kept whole wherever the window has room, because they may be a drawing.
    fn page_words(&mut self, lines: &[String]) -> Result<usize, Stop> {
        let width = self.terminal.screen.window().0 as usize;
        let rows: Vec<Text> = lines.iter().flat_map(|line| Text::from(line).wrap(width)).collect();
        self.clear();
        let mut shown = 0;
        for screenful in rows.chunks(self.screenful()) {
            if shown > 0 && !self.pause_unless_busy(MORE)? {
                break;
            }
            screenful.iter().for_each(|row| self.terminal.screen.say_unwrapped(row));
            shown = screenful.len();
        }
        Ok(shown)
    }
}
