//! AUTOSAVE, which must never put a faulty world in place of a sound one.

use crate::arena::keeper::Keeper;
use crate::arena::validate;
use crate::door::Call;

pub fn autosave(call: &Call, keeper: &Keeper) {
    if call.config().autosave && !validate::faults(keeper.store.state()).is_empty() {
        call.log().error("no AUTOSAVE was made, because the world has faults; run `wa-util validate`");
    } else {
        call.autosave(&keeper.store);
    }
}
