//! AUTOSAVE, which must never put a faulty world in place of a sound one.

use crate::arena::keeper::Keeper;
use crate::arena::validate;
use crate::door::{Call, Stop};

/// It checks the world as it is now, and returns whether that took in any change.
pub fn autosave(call: &Call, keeper: &mut Keeper) -> Result<bool, Stop> {
    let has_changed = keeper.store.refresh()?;
    if call.config().autosave && !validate::faults(keeper.store.state()).is_empty() {
        call.log().error("no AUTOSAVE was made, because the world has faults; run `wa-util validate`");
    } else {
        call.autosave(&keeper.store);
    }
    Ok(has_changed)
}
