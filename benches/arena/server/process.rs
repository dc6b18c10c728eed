//! What the kernel says about the server and its doors.

use std::fs;
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

/// The runtime keeps a spare thread for ten seconds.
const TIME_TO_SETTLE: Duration = Duration::from_secs(12);

/// Dropping it kills the server.
pub struct Process(pub Child);

fn numbers_in(dir: &str) -> Vec<u32> {
    fs::read_dir(dir).unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect()
}

fn status(process: u32, field: &str) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once(field)?.1.split_whitespace().next()?.parse().ok()
}

/// Of all its threads.
fn nanoseconds_run(process: u32) -> u64 {
    let of_thread = |thread| {
        let counts = fs::read_to_string(format!("/proc/{process}/task/{thread}/schedstat")).ok()?;
        counts.split(' ').next()?.parse::<u64>().ok()
    };
    numbers_in(&format!("/proc/{process}/task")).into_iter().filter_map(of_thread).sum()
}

impl Process {
    pub fn resident_kib(&self) -> f64 {
        status(self.0.id(), "VmRSS:").unwrap().into()
    }

    fn children(&self) -> Vec<u32> {
        numbers_in("/proc").into_iter().filter(|&other| status(other, "PPid:") == Some(self.0.id())).collect()
    }

    /// Of one core, with its children.
    pub fn percent_busy(&self, period: Duration) -> f64 {
        let family = [self.children(), vec![self.0.id()]].concat();
        let run = || family.iter().copied().map(nanoseconds_run).sum::<u64>();
        let before = run();
        sleep(period);
        (run() - before) as f64 / period.as_nanos() as f64 * 100.0
    }

    pub fn footprint_at_rest(&self) -> String {
        sleep(TIME_TO_SETTLE);
        let descriptors = numbers_in(&format!("/proc/{}/fd", self.0.id())).len();
        let (all, own) = (self.resident_kib() / 1024.0, f64::from(status(self.0.id(), "RssAnon:").unwrap()) / 1024.0);
        format!("{all:.1} MiB ({own:.1} not code), {descriptors} descriptors, {} children", self.children().len())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}
