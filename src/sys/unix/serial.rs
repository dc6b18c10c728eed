//! Finding a serial port, and opening it without dropping the caller.

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::{Mode, OFlags};
use rustix::termios::{ControlModes, OptionalActions, Termios, tcgetattr, tcsetattr};
use serialport::SerialPort;

use super::{Port, stdio};

struct SavedSettings {
    port: OwnedFd,
    termios: Termios,
}

impl Drop for SavedSettings {
    fn drop(&mut self) {
        let _ = tcsetattr(&self.port, OptionalActions::Now, &self.termios);
    }
}

/// The port's data, and its wires. Drop the wires first.
pub fn open_serial(device: &Path, rate: Option<u32>) -> io::Result<(Port, Box<dyn SerialPort>)> {
    // The serialport crate restores nothing, so the settings are saved through a descriptor opened before its own.
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let port = rustix::fs::open(device, flags, Mode::empty())?;
    let mut termios = tcgetattr(&port).map_err(|_| io::Error::other("it is not a serial port"))?;
    if !stdio::is_stdin(&port) {
        // Ours may be the last close, which with this flag would drop DTR and the caller.
        termios.control_modes -= ControlModes::HUPCL;
    }
    let rate = rate.unwrap_or(termios.output_speed());
    let settings = SavedSettings { port: port.try_clone()?, termios };
    let wires = serialport::new(device.to_string_lossy(), rate).exclusive(false).preserve_dtr_on_open().open()?;
    Ok((Port::new(port.try_clone()?, port).restoring(settings), wires))
}

/// The usual device for COM1, COM2 and so on.
pub fn serial_device(com_number: u8) -> PathBuf {
    format!("/dev/ttyS{}", com_number.saturating_sub(1)).into()
}

/// The device whose UART has this I/O address.
pub fn serial_device_at(address: u16) -> Option<PathBuf> {
    at_address(Path::new("/sys/class/tty"), address)
}

fn at_address(ttys: &Path, address: u16) -> Option<PathBuf> {
    let wanted = format!("0x{address:X}");
    let has_address =
        |tty: &fs::DirEntry| fs::read_to_string(tty.path().join("port")).is_ok_and(|at| at.trim() == wanted);
    // Unused slots have the address 0.
    let tty = fs::read_dir(ttys).ok()?.flatten().find(has_address).filter(|_| address != 0)?;
    Some(Path::new("/dev").join(tty.file_name()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_is_found_by_its_address() {
        let ttys = tempfile::tempdir().unwrap();
        fs::create_dir(ttys.path().join("ttyS7")).unwrap();
        fs::write(ttys.path().join("ttyS7/port"), "0x2A0\n").unwrap();
        assert_eq!(at_address(ttys.path(), 0x2A0), Some("/dev/ttyS7".into()));
        assert_eq!(at_address(ttys.path(), 0x2A8), None);
    }
}
