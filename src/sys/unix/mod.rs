mod bell;
mod files;
mod locks;
mod machine;
mod port;
mod serial;
mod signals;
mod socket;
mod stdio;

pub use bell::{Bell, Rung};
pub use files::{FileId, Ownership, make_public, may_read, may_read_and_write};
pub use locks::{is_deleted, is_locked, try_lock_visibly};
pub use machine::{available_memory_kib, shell_quoted};
pub use port::{Port, Wakening};
pub use serial::{open_serial, serial_device, serial_device_at};
pub use signals::{catch_signals, was_told_to_end};
pub use socket::{connect_by_path, inherit_socket, is_live_socket, is_part_of_stdio, take_socket};
pub use stdio::{has_console_apart_from, open_stdio};
