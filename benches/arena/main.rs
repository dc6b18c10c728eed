//! The Arena's speed and size, through the real programs, with NetHack beside it where that is installed.

mod arena;
mod board;
mod exam;
mod nethack;
mod program;
#[cfg(feature = "server")]
mod server;

use std::time::Duration;

const LAUNCHES: usize = 41;
const STEPS: usize = 1000;
const STEPS_A_WANDER: usize = 100;
const IDLE: Duration = Duration::from_secs(10);

/// Measurements of one kind.
#[derive(Default)]
struct Sample(Vec<f64>);

impl Sample {
    fn add_time(&mut self, time: Duration) {
        self.0.push(time.as_secs_f64() * 1000.0);
    }

    fn median_and(&self, percent: usize) -> String {
        format!("{} and {}", self.percentile(50), self.percentile(percent))
    }

    fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[(sorted.len() * percent).div_ceil(100).max(1) - 1]
    }
}

/// What is measured of both games.
#[derive(Default)]
struct Figures {
    first_screen: Sample,
    map_screen: Sample,
    step_bytes: Sample,
    step_time: Sample,
    redraw_bytes: Sample,
    peak_mib: f64,
    idle: program::Idle,
}

impl Figures {
    fn cells(&self) -> [String; 7] {
        [
            format!("{:.1} ms", self.first_screen.percentile(50)),
            format!("{:.1} ms", self.map_screen.percentile(50)),
            format!("{:.1} MiB", self.peak_mib),
            self.step_bytes.median_and(95),
            self.redraw_bytes.median_and(100),
            format!("{:.2}% and {}", self.idle.percent, self.idle.wakes),
            format!("{:.1} ms", self.step_time.percentile(99)),
        ]
    }
}

const SHARED_ROWS: [(&str, &str); 7] = [
    ("Launch to first screen, median", "0.9 of NetHack's"),
    ("Launch to the map, median", "1.5 of NetHack's"),
    ("Peak memory", "7 MiB"),
    ("Bytes for a step when wandering, median and 95th percentile", "60 and 400"),
    ("Bytes for a full redraw, median and most", "1900"),
    ("Idle CPU, and wakes in 10 s", "0.2% and 2"),
    ("Key to screen alone, 99th percentile", "2 ms"),
];
const HEADING: &str = "| Measure | Target | Wizard's Arena | NetHack |\n|---|---|---|---|";

fn main() {
    match std::env::args().skip(1).find(|argument| !argument.starts_with('-')).as_deref() {
        None => {
            report();
            #[cfg(feature = "server")]
            server::report();
        }
        Some("doors") => report(),
        Some("night") => {
            println!("{HEADING}");
            report_night();
        }
        Some("exam") => exam::report(),
        #[cfg(feature = "server")]
        Some("server") => server::report(),
        Some(other) => eprintln!("{other} is not doors, night, exam or, with --features server, server"),
    }
}

fn row(measure: &str, target: &str, ours: String) {
    println!("| {measure} | {target} | {ours} | |");
}

fn report() {
    println!("{HEADING}");
    let (ours, travel) = arena::alone();
    let theirs = nethack::measure().map_or([(); 7].map(|()| "not installed".into()), |figures| figures.cells());
    for (((measure, target), ours), theirs) in SHARED_ROWS.iter().zip(ours.cells()).zip(theirs) {
        println!("| {measure} | {target} | {ours} | {theirs} |");
    }
    row("Bytes for a step on long walks, median and 95th percentile", "90 and 500", travel.shifting.median_and(95));
    row("The same for a terminal that cannot shift", "", travel.repainting.median_and(95));
    let shouts = arena::shouts();
    row("A shout reaches an idle caller, 99th percentile", "50 ms", format!("{:.1} ms", shouts.percentile(99)));
    let crowd = arena::crowd();
    row("Key to screen with 64 callers, 99th percentile", "10 ms", format!("{:.1} ms", crowd.percentile(99)));
    report_night();
}

fn report_night() {
    let ((job, night), (_, tenth)) = (arena::night(64, 1000), arena::night(6, 100));
    row("A night of 64 wizards and 1,000 monsters, median", "50 ms", format!("{night:.1} ms"));
    row("The same over a night of a tenth of that world", "12 times", format!("{:.1} times", night / tenth));
    row("The whole nightly job on the large world", "", format!("{job:.1} ms"));
}
