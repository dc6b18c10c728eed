mod bell;
#[cfg(feature = "server")]
mod children;
mod files;
mod inherited;
mod locks;
mod machine;
mod port;
mod serial;
mod signals;
mod socket;
mod stdio;
mod wires;

pub use bell::{Bell, Rung};
#[cfg(feature = "server")]
pub use children::{allow_open_files, request_to_stop, shield_from_console};
pub use files::{
    FileId, Ownership, give_to_owner_of, give_to_owner_of_folder, make_private, make_public, may_read,
    may_read_and_write, sync_directory,
};
pub use locks::{is_deleted, is_locked, lock_holders, try_lock_visibly, visible_holder};
pub use machine::{available_memory_kib, shell_quoted};
pub use port::{Port, Wakening};
pub use serial::{inherit_serial, is_serial_handle, open_serial, serial_device, serial_device_at};
pub use signals::{Process, catch_signals, was_replaced, was_told_to_end};
pub use socket::{connect_by_path, inherit_socket, is_live_socket, is_part_of_stdio, take_socket};
pub use stdio::{has_console_apart_from, open_stdio};
pub use wires::{Signals, Wires};
