//! The `wizard` door: keys become commands, and events become screens.
//!
//! Imports point down this list, and never round in a circle.
//!
//! - `play`: the map's loop.
//! - `examination`: its hall, and the loop of a sitting, which uses the map's screens.
//! - `keymap`, `urgency`: the one table of the map's keys, and when each is on the key line.
//! - `screens`: what each key opens, and what comes before and after play.
//! - `widgets`: the menus, pages, questions and pointer that screens are made of.
//! - `session`: the seat, with the road from a command to the screen and the loop that shows a view.
//! - `scene`: the map and its sidebar, over which most views are drawn.
//! - `view`: `draw` and `describe`, and the only code that picks between them.
//! - `interface`: what screens share and the world does not store.
//! - `knowledge`: what the wizard knows, and all that can be worked out from it.
//! - `narration`: events in words.

mod examination;
mod interface;
mod keymap;
mod knowledge;
mod narration;
mod play;
mod scene;
mod screens;
mod session;
mod urgency;
mod view;
mod widgets;

use super::keeper::Keeper;
use crate::door::{Call, Setting, Stop};
pub use examination::answer_keys;
use screens::entrance::{self, Admission};
use screens::title;
use session::WizardSeat;

pub const ART: [&str; 2] = [title::ART, screens::leaving::ART];

pub fn answer(call: &mut Call) -> Result<(), Stop> {
    // The caller reads the title while the world is opened and seen to.
    if entrance::has_title(call) {
        title::show(call)?;
    }
    let mut keeper = match call.setting() {
        Setting::Solo => Keeper::open_solo(call.dir(), call.config())?,
        _ => Keeper::open(call.dir(), call.config(), call.clock().now())?,
    };
    let _semaphore = entrance::wait_for_semaphore(call, &keeper)?;
    let prepared = keeper.prepare_call(call.clock().now());
    call.log().errors(keeper.take_notices());
    prepared?;
    if call.is_by_side_door() {
        return sit_examination(call, keeper);
    }
    if entrance::has_title(call) {
        call.key()?;
    }

    match entrance::find_or_enrol(call, &mut keeper)? {
        Admission::Arena(me, arrival) => {
            call.play_as(keeper.store.state().wizard_name(me), arrival);
            let seat = WizardSeat::take(call, keeper, me)?;
            play::run(call, seat)
        }
        Admission::Examination => sit_examination(call, keeper),
        Admission::Leaving => Ok(()),
    }
}

fn sit_examination(call: &mut Call, mut keeper: Keeper) -> Result<(), Stop> {
    session::autosave(call, &mut keeper)?;
    examination::call(call, &mut keeper)
}
