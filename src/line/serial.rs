//! A serial port that the board has already answered.

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use rustix::fs::{Mode, OFlags};
use rustix::termios::{ControlModes, OptionalActions, Termios, tcgetattr, tcsetattr};
use serialport::{ClearBuffer, FlowControl, SerialPort, TTYPort};

use super::{Hangup, Line, LineError, stdio};
use crate::config::{ComPort, Config, PortSpec};

/// COM1 to COM4 on a PC.
const STANDARD_ADDRESSES: [u16; 4] = [0x3F8, 0x2F8, 0x3E8, 0x2E8];
const DRAIN_STEP: Duration = Duration::from_millis(20);
/// Long enough for a modem to notice.
const DTR_LOW: Duration = Duration::from_millis(500);

/// The wires beside the data. A pty has none: it reads as all low, and ignores what is set.
trait ModemLines {
    fn carrier(&mut self) -> bool;
    fn clear_to_send(&mut self) -> bool;
    fn set_dtr(&mut self, high: bool);
    fn use_rts_cts(&mut self);
    fn unsent(&self) -> u32;
    fn purge_output(&self);
}

impl ModemLines for TTYPort {
    fn carrier(&mut self) -> bool {
        self.read_carrier_detect().unwrap_or(false)
    }

    fn clear_to_send(&mut self) -> bool {
        // Where there are no wires to read, there are none to hold output back.
        self.read_clear_to_send().unwrap_or(true)
    }

    fn set_dtr(&mut self, high: bool) {
        let _ = self.write_data_terminal_ready(high);
    }

    fn use_rts_cts(&mut self) {
        let _ = self.set_flow_control(FlowControl::Hardware);
    }

    fn unsent(&self) -> u32 {
        self.bytes_to_write().unwrap_or(0)
    }

    fn purge_output(&self) {
        let _ = self.clear(ClearBuffer::Output);
    }
}

pub(super) struct Modem {
    lines: Box<dyn ModemLines>,
    /// A three-wire cable never shows carrier, so only its loss means anything.
    had_carrier: bool,
    _settings: Option<SavedSettings>,
}

impl Modem {
    fn new(mut lines: Box<dyn ModemLines>, settings: Option<SavedSettings>) -> Self {
        let had_carrier = lines.carrier();
        // On a three-wire cable CTS never rises, and RTS/CTS would stop all output.
        if had_carrier || lines.clear_to_send() {
            lines.use_rts_cts();
        }
        Self { lines, had_carrier, _settings: settings }
    }

    pub fn status(&mut self) -> Result<(), Hangup> {
        let carrier = self.lines.carrier();
        self.had_carrier |= carrier;
        if self.had_carrier && !carrier { Err(Hangup::NoCarrier) } else { Ok(()) }
    }

    /// Unlike `tcdrain`, gives up when nothing moves.
    pub fn drain(&mut self, patience: Duration) {
        let (mut unsent, mut progressed) = (self.lines.unsent(), Instant::now());
        while unsent > 0 && progressed.elapsed() < patience && self.status().is_ok() {
            thread::sleep(DRAIN_STEP);
            let now_unsent = self.lines.unsent();
            if now_unsent < unsent {
                (unsent, progressed) = (now_unsent, Instant::now());
            }
        }
    }

    pub fn drop_dtr(&mut self) {
        self.lines.set_dtr(false);
        thread::sleep(DTR_LOW);
        self.lines.set_dtr(true);
    }
}

impl Drop for Modem {
    fn drop(&mut self) {
        // Closing a port waits for output that can no longer leave.
        if self.lines.unsent() > 0 {
            self.lines.purge_output();
        }
    }
}

struct SavedSettings {
    port: OwnedFd,
    termios: Termios,
}

impl Drop for SavedSettings {
    fn drop(&mut self) {
        let _ = tcsetattr(&self.port, OptionalActions::Now, &self.termios);
    }
}

pub(super) fn open(device: &Path, rate: Option<u32>) -> io::Result<Line> {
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
    let lines =
        serialport::new(device.to_string_lossy(), rate).exclusive(false).preserve_dtr_on_open().open_native()?;
    Ok(Line { modem: Some(Modem::new(Box::new(lines), Some(settings))), ..Line::new(port.try_clone()?, port) })
}

pub(super) fn device(spec: &PortSpec, config: &Config) -> Result<PathBuf, LineError> {
    let numbered = |port: ComPort| {
        config.devices.get(&port).cloned().unwrap_or_else(|| format!("/dev/ttyS{}", port.number() - 1).into())
    };
    match spec {
        PortSpec::Device(path) => Ok(path.clone()),
        PortSpec::Com(port) => Ok(numbered(*port)),
        PortSpec::Uart { address, .. } => {
            let standard = STANDARD_ADDRESSES.iter().zip(1..).find(|(standard, _)| *standard == address);
            let standard = standard.and_then(|(_, number)| ComPort::new(number)).map(numbered);
            standard.or_else(|| at_address(Path::new("/sys/class/tty"), *address)).ok_or_else(|| {
                LineError(format!("no serial port has the address {address:04X}; give the device's path instead"))
            })
        }
    }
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
    use std::cell::RefCell;
    use std::os::unix::net::UnixStream;
    use std::rc::Rc;

    use super::*;

    #[derive(Default)]
    struct Wires {
        carrier: bool,
        rts_cts: bool,
        dtr_changes: Vec<bool>,
        unsent: u32,
    }

    impl ModemLines for Rc<RefCell<Wires>> {
        fn carrier(&mut self) -> bool {
            self.borrow().carrier
        }

        fn clear_to_send(&mut self) -> bool {
            false
        }

        fn set_dtr(&mut self, high: bool) {
            self.borrow_mut().dtr_changes.push(high);
        }

        fn use_rts_cts(&mut self) {
            self.borrow_mut().rts_cts = true;
        }

        fn unsent(&self) -> u32 {
            self.borrow().unsent
        }

        fn purge_output(&self) {
            self.borrow_mut().unsent = 0;
        }
    }

    fn line(carrier: bool) -> (Line, Rc<RefCell<Wires>>, UnixStream) {
        let wires = Rc::new(RefCell::new(Wires { carrier, ..Wires::default() }));
        let (near, far) = UnixStream::pair().unwrap();
        let modem = Some(Modem::new(Box::new(Rc::clone(&wires)), None));
        (Line { modem, ..Line::new(near.try_clone().unwrap().into(), near.into()) }, wires, far)
    }

    #[test]
    fn loss_of_carrier_is_a_hang_up_even_while_output_is_held_back() {
        let (mut line, wires, _far) = line(true);
        assert_eq!((line.status(), wires.borrow().rts_cts), (Ok(()), true));
        wires.borrow_mut().carrier = false;
        assert_eq!(line.status(), Err(Hangup::NoCarrier));
        assert_eq!(line.send(&vec![b'x'; 8 << 20]), Err(Hangup::NoCarrier));
    }

    #[test]
    fn a_three_wire_cable_needs_no_carrier_and_gets_no_flow_control() {
        let (mut line, wires, _far) = line(false);
        assert_eq!((line.status(), wires.borrow().rts_cts), (Ok(()), false));
    }

    #[test]
    fn leaving_gives_up_on_stuck_output_and_never_touches_dtr() {
        let (mut line, wires, _far) = line(true);
        wires.borrow_mut().unsent = 100;
        line.limit_patience(DRAIN_STEP);
        line.drain();
        drop(line);
        assert_eq!((wires.borrow().unsent, wires.borrow().dtr_changes.len()), (0, 0));
    }

    #[test]
    fn the_sysops_hang_up_lowers_dtr_and_raises_it_for_the_next_call() {
        let (mut line, wires, _far) = line(true);
        line.drop_dtr();
        assert_eq!(wires.borrow().dtr_changes, [false, true]);
    }

    #[test]
    fn ports_are_found_by_number_and_address() {
        let config = Config { devices: [(ComPort::new(2).unwrap(), "/dev/modem".into())].into(), ..Config::default() };
        for (spec, path) in
            [("F:2", "/dev/modem"), ("02F8:3", "/dev/modem"), ("F:1", "/dev/ttyS0"), ("3e8:4", "/dev/ttyS2")]
        {
            assert_eq!(device(&spec.parse().unwrap(), &config).unwrap(), Path::new(path));
        }
        let ttys = tempfile::tempdir().unwrap();
        fs::create_dir(ttys.path().join("ttyS7")).unwrap();
        fs::write(ttys.path().join("ttyS7/port"), "0x2A0\n").unwrap();
        assert_eq!(at_address(ttys.path(), 0x2A0), Some("/dev/ttyS7".into()));
        assert_eq!(at_address(ttys.path(), 0x2A8), None);
    }
}
