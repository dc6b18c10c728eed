//! What changed in arena.db from each format to the next.

use serde_json::{Value, json};

use crate::dropfile::Identity;
use crate::store::{Contents, Result};

/// Callers have a realm, and events hold objects in place of their names.
pub fn to_format_2(file: &mut Contents) -> Result<()> {
    file.edit("wizard", |wizard| Identity::give_realm(wizard, "/player/person"))?;
    file.edit("report", |report| mark_names(report.get_mut("events")))?;
    file.edit("happening", |happening| mark_names(happening.get_mut("event")))
}

/// The names are kept as they are, because only that release's data could say which object each meant.
fn mark_names(events: Option<&mut Value>) {
    const NAMES_AT: [&str; 8] =
        ["robbed/item", "corroded", "enchanted", "took", "dropped", "equipped", "unequipped", "used"];
    for event in events.and_then(Value::as_array_mut).into_iter().flatten() {
        for place in NAMES_AT {
            if let Some(name) = event.pointer_mut(&format!("/deed/{place}")).filter(|name| name.is_string()) {
                *name = json!({ "named": name.take() });
            }
        }
    }
}
