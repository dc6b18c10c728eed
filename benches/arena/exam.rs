//! A year of Examinations through the real programs: `cargo bench --bench arena -- exam`.

use serde_json::Value;

use crate::arena::{MAP_KEYS, month_old_board};
use crate::board::Board;
use crate::{LAUNCHES, Sample};

const DAYS: usize = 365;
const DAYS_IN_COMPANY: usize = 14;
const SETTING: &str = "setting the paper";
/// On the key line of a newcomer's first page, and of the hall.
const OPEN: &str = "Q)uit";

pub fn report() {
    let (making, peak_mib, at_par) = year();
    let (map, paper, other) = beside_the_arena();
    println!("| Measure | Target | Measured |\n|---|---|---|");
    let row = |measure: &str, target: &str, ours: String| println!("| {measure} | {target} | {ours} |");
    row("Papers whose `keys` score par in a real call", "all", format!("{at_par} of {DAYS}"));
    let (median, worst) = (making.percentile(50), making.percentile(100));
    row(
        "The day's first call, which makes the paper: median and worst",
        "1 s",
        format!("{median:.0} and {worst:.0} ms"),
    );
    row("Its peak memory, worst", "64 MiB", format!("{peak_mib:.1} MiB"));
    row("Another caller's key meanwhile, 99th percentile", "not held up", format!("{:.1} ms", other.percentile(99)));
    let (paper, map) = (paper.percentile(50), map.percentile(50));
    row("Launch to a paper that is made, median", "as to the map", format!("{paper:.1} ms; the map {map:.1} ms"));
}

/// The world's nights are left out, so that only the paper is timed.
fn year() -> (Sample, f64, usize) {
    let mut board = Board::new("RIVALS = 0\nMIDNIGHT = 23:59");
    let (mut making, mut peak_mib, mut at_par) = (Sample::default(), 0.0_f64, 0);
    for day in 0..DAYS {
        let mut door = board.dial(1 + day % 7, &["--exam", "--plain"]);
        door.wait_for(OPEN);
        making.add_time(door.age());
        peak_mib = peak_mib.max(door.peak_mib());
        let exam = || -> Value { serde_json::from_str(&board.util(&["exam", "--json"])).unwrap() };
        door.press(exam()["keys"].as_str().unwrap());
        door.wait_until(|door| ["A)nswer", "More?", "Enter for more"].iter().any(|prompt| door.shows(prompt)));
        door.hang_up();
        let exam = exam();
        at_par += usize::from(exam["results"][0]["score"] == exam["par"]);
        board.next_day();
    }
    (making, peak_mib, at_par)
}

/// Launches to the map and to a paper, and a wizard's keys while a paper is being made.
fn beside_the_arena() -> (Sample, Sample, Sample) {
    let mut board = month_old_board();
    let (mut map, mut paper, mut other) = (Sample::default(), Sample::default(), Sample::default());
    for _ in 0..DAYS_IN_COMPANY {
        board.next_day();
        board.util(&[]);
        let mut wizard = board.enter(1);
        board.set(1, "ap=99");
        let mut first = board.dial(2, &["--exam"]);
        first.wait_for(SETTING);
        for key in ["4", "6"].into_iter().cycle().take_while(|_| first.receive(Default::default()) == 0) {
            other.add_time(wizard.ask(key).time);
        }
        first.hang_up();
        wizard.hang_up();
    }
    for _ in 0..LAUNCHES {
        let mut door = board.ring(1);
        door.press("\r");
        door.wait_for(MAP_KEYS);
        map.add_time(door.age());
        door.hang_up();
        let mut door = board.dial(1, &["--exam"]);
        door.wait_for(OPEN);
        door.press("T");
        door.wait_for("H)and in");
        paper.add_time(door.age());
        door.hang_up();
    }
    (map, paper, other)
}
