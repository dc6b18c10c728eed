//! The one list of doors.

use crate::door::Door;
use crate::{arena, cave, mud};

/// The first is the one that a command means when it names none.
pub const DOORS: [&dyn Door; 3] = [&arena::Arena, &cave::ColossalCave, &mud::TinyMud];
