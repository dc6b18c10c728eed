//! A cursor on the map, for picking a square.

use crate::arena::ui::interface::direction_of;
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::scene::{self, Foot, Overlay};
use crate::arena::ui::session::Session;
use crate::arena::ui::view::{Context, Next, View};
use crate::arena::world::{HEIGHT, Pos, WIDTH, capitalised};
use crate::door::{Call, Stop};
use crate::term::{Button, Canvas, Key, Text};

/// What is shown while the cursor is on a square.
pub struct Pointing {
    pub caption: Text,
    pub marked: Vec<Pos>,
}

/// The cursor starts on the first of the `stops`, and Space takes it to the next. Gives `None` if the caller backs out.
pub fn pick_square(
    session: &mut Session,
    keys: &'static str,
    point_at: &dyn Fn(Viewpoint, Pos) -> Pointing,
    stops: Vec<Pos>,
) -> Result<Option<Pos>, Stop> {
    let home = session.pov().body.pos;
    let at = stops.first().copied().unwrap_or(home);
    session.show(&mut Pointer { keys, point_at, stops, stop: 0, home, at, last_described: None })
}

struct Pointer<'a> {
    keys: &'static str,
    point_at: &'a dyn Fn(Viewpoint, Pos) -> Pointing,
    stops: Vec<Pos>,
    stop: usize,
    /// Where the wizard stands.
    home: Pos,
    at: Pos,
    last_described: Option<Pos>,
}

impl View for Pointer<'_> {
    type Outcome = Option<Pos>;

    fn draw(&mut self, context: Context, canvas: &mut Canvas) {
        let Pointing { caption, marked } = (self.point_at)(context.pov, self.at);
        let overlay = Overlay {
            cursor: Some(self.at),
            preview: &marked,
            caption: Some(caption),
            foot: Some(Foot::Keys(self.keys)),
            ..Overlay::default()
        };
        scene::draw(context, &overlay, canvas);
    }

    fn describe(&mut self, Context { pov, .. }: Context, call: &mut Call) -> Result<Next<Self::Outcome>, Stop> {
        if self.last_described.is_none() {
            call.say(format!("Digits move the pointer, and 0 puts it on you. {}", self.keys));
        }
        if self.last_described.replace(self.at) == Some(self.at) {
            call.say(self.keys);
        } else {
            let place = Text::from(format!("{}: ", capitalised(&pov.bearing(self.at))));
            call.say(place.append((self.point_at)(pov, self.at).caption));
        }
        call.offer(Button::listed_in(self.keys));
        Ok(Next::Stay)
    }

    fn press(&mut self, key: Key) -> Next<Self::Outcome> {
        match (direction_of(key), key.upper()) {
            (Some(dir), _) => {
                let to = self.at + dir;
                self.at = Pos::new(to.x.clamp(0, WIDTH - 1), to.y.clamp(0, HEIGHT - 1));
            }
            (_, Key::Tab | Key::Char(' ')) if !self.stops.is_empty() => {
                self.stop = (self.stop + 1) % self.stops.len();
                self.at = self.stops[self.stop];
            }
            (_, Key::Char('0')) => self.at = self.home,
            (_, Key::Enter | Key::Char('5')) => return Next::Close(Some(self.at)),
            (_, Key::Escape | Key::Char('Q' | 'L')) => return Next::Close(None),
            _ => {}
        }
        Next::Stay
    }
}
