//! Signals that end a call or resize its window. Each also wakes a process that is waiting on its port.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};

const ENDINGS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

static CAUGHT: OnceLock<Caught> = OnceLock::new();

struct Caught {
    told_to_end: Arc<AtomicBool>,
    /// A byte for each signal, so that one that comes just before a wait still ends it.
    arrivals: UnixStream,
}

/// From now on these signals no longer kill the process.
pub fn catch_signals() -> io::Result<()> {
    if CAUGHT.get().is_some() {
        return Ok(());
    }
    let told_to_end = Arc::new(AtomicBool::new(false));
    let (arrivals, sender) = UnixStream::pair()?;
    arrivals.set_nonblocking(true)?;
    for signal in ENDINGS {
        signal_hook::flag::register(signal, Arc::clone(&told_to_end))?;
    }
    for signal in ENDINGS.into_iter().chain([SIGWINCH]) {
        signal_hook::low_level::pipe::register(signal, sender.try_clone()?)?;
    }
    CAUGHT.get_or_init(|| Caught { told_to_end, arrivals });
    Ok(())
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
