//! The nightly job, once a date, as soon as MIDNIGHT has come.

use std::sync::Arc;
use std::time::Duration;

use super::chores::Chore;
use super::host::Host;

/// The wall clock can jump, so no sleep is longer.
const LONGEST_SLEEP: Duration = Duration::from_secs(60);

pub async fn run_when_due(host: Arc<Host>) {
    let midnight = host.board.config.midnight;
    let mut last_run = None;
    loop {
        let now = host.clock.now();
        if now.time() >= midnight && last_run != Some(now.date()) {
            match host.launcher.run(&Chore::Night).await {
                Ok(()) => last_run = Some(now.date()),
                Err(error) => host.log.note(format_args!("the night will be tried again: {error:#}")),
            }
        }
        let now = host.clock.now();
        let next = now.date().iter_days().take(2).find_map(|day| (day.and_time(midnight) - now).to_std().ok());
        tokio::time::sleep(next.map_or(LONGEST_SLEEP, |next| next.min(LONGEST_SLEEP))).await;
    }
}
