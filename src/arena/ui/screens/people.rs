//! A menu of the screens about other wizards.

use super::fraternity::Fraternity;
use super::mail::Mail;
use super::news::News;
use super::pests;
use super::rankings::Rankings;
use super::say::Say;
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{Menu, Row};
use crate::door::Stop;

pub struct People;

impl Screen for People {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let world = session.pov().world;
        let online: Vec<&str> = session.seat.online()?.into_iter().map(|id| world.wizard_name(id)).collect();
        let detail = format!("Online now: {}.\nR, N, E, F and Y also work from the map.", online.join(", "));
        let row = |key, screen: Box<dyn Screen>, label: &str| Row::new(key, screen, label, &detail);
        let mut rows = vec![
            row('r', Box::new(Rankings), "Rankings, and who is online"),
            row('n', Box::new(News), "News: The Arcane Times"),
            row('e', Box::new(Mail::All), "Mail"),
            row('f', Box::new(Fraternity), "Fraternity"),
            row('y', Box::new(Say), "Say something to all online"),
        ];
        rows.extend(pests::rows());
        Menu::new("People", rows).pick(session)?.map_or(Ok(()), |mut screen| screen.open(session))
    }
}
