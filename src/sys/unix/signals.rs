//! Signals that end a call or resize its window. Each also wakes a process that is waiting on its port.

use std::fmt;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGWINCH};

const ENDINGS: [i32; 5] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1];

static CAUGHT: OnceLock<Caught> = OnceLock::new();

struct Caught {
    told_to_end: Arc<AtomicBool>,
    replaced: Arc<AtomicBool>,
    /// A byte for each signal, so that one that comes just before a wait still ends it.
    arrivals: UnixStream,
}

/// From now on these signals no longer kill the process.
pub fn catch_signals() -> io::Result<()> {
    if CAUGHT.get().is_some() {
        return Ok(());
    }
    let told_to_end = Arc::new(AtomicBool::new(false));
    let replaced = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGUSR1, Arc::clone(&replaced))?;
    let (arrivals, sender) = UnixStream::pair()?;
    arrivals.set_nonblocking(true)?;
    for signal in ENDINGS {
        signal_hook::flag::register(signal, Arc::clone(&told_to_end))?;
    }
    for signal in ENDINGS.into_iter().chain([SIGWINCH]) {
        signal_hook::low_level::pipe::register(signal, sender.try_clone()?)?;
    }
    CAUGHT.get_or_init(|| Caught { told_to_end, replaced, arrivals });
    unblock_signals();
    Ok(())
}

/// A board that starts its door with signals blocked would hang up in vain.
#[expect(unsafe_code, reason = "no crate here wraps the signal mask")]
fn unblock_signals() {
    let mut none = std::mem::MaybeUninit::uninit();
    // SAFETY: the first call fills the set, and the second only reads it.
    unsafe {
        libc::sigemptyset(none.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, none.as_ptr(), std::ptr::null_mut());
    }
}

/// Another of this machine's processes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Process(pub(super) Pid);

impl Process {
    /// Ends its call, even if it has been stopped. Another user's process cannot be told.
    pub fn tell_it_is_replaced(self) -> io::Result<()> {
        self.end_with(Signal::USR1)
    }

    /// The same, as a board that has lost its caller would.
    pub fn tell_to_end(self) -> io::Result<()> {
        self.end_with(Signal::HUP)
    }

    fn end_with(self, ending: Signal) -> io::Result<()> {
        Ok([ending, Signal::CONT].into_iter().try_for_each(|signal| kill_process(self.0, signal))?)
    }
}

impl fmt::Display for Process {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "process {}", self.0.as_raw_nonzero())
    }
}

pub fn was_replaced() -> bool {
    CAUGHT.get().is_some_and(|caught| caught.replaced.load(Ordering::Relaxed))
}

pub fn was_told_to_end() -> bool {
    CAUGHT.get().is_some_and(|caught| caught.told_to_end.load(Ordering::Relaxed))
}

pub(super) fn arrivals() -> Option<BorrowedFd<'static>> {
    CAUGHT.get().map(|caught| caught.arrivals.as_fd())
}

pub(super) fn forget_arrivals() {
    if let Some(caught) = CAUGHT.get() {
        // Any that are left end the next wait early, which is harmless.
        let _ = (&caught.arrivals).read(&mut [0; 64]);
    }
}
