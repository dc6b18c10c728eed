//! The `wizard` door: keys become commands, and events become screens.

mod aiming;
mod animation;
mod book;
mod ceremony;
mod chart;
mod describe;
mod diagnostics;
mod entrance;
mod epitaph;
mod fraternity;
mod help;
mod hints;
mod keys;
mod morning;
mod narration;
mod orders;
mod outlook;
mod pack;
mod people;
mod popup;
mod scene;
mod session;
mod sidebar;
mod spells;
mod title;
mod travel;

use super::keeper::Keeper;
use super::world::Deed;
use crate::door::{Call, Setting, Stop};
use crate::term::Colour;
use session::Session;

pub fn answer(call: &mut Call) -> Result<(), Stop> {
    // The caller reads the title while the world is opened and seen to.
    title::show(call);
    let mut keeper = match call.setting() {
        Setting::Solo => Keeper::open_solo(call.dir(), call.config())?,
        _ => Keeper::open(call.dir(), call.config(), call.clock().now())?,
    };
    let _semaphore = entrance::wait_for_semaphore(call, &keeper)?;
    let prepared = keeper.prepare_call(call.clock().now());
    call.log().errors(keeper.take_notices());
    prepared?;
    call.key()?;

    let Some(me) = entrance::find_or_enrol(call, &mut keeper)? else { return Ok(()) };
    let Some(_seat) = keeper.store.seats().claim(me)? else {
        call.say((
            Colour::Yellow,
            "Your wizard is already in the arena, on another node. Please finish that call first.",
        ));
        call.linger();
        return Ok(());
    };
    let mut session = Session::new(call, keeper, me);
    session.transact(|play| play.tell(me, Deed::Arrived))?;
    session.wake()?;
    session.greet();
    session.play()?;
    session.transact(|play| play.tell(me, Deed::Left))?;
    session.say_farewell();
    Ok(())
}
