//! How long TinyMUD takes to open and to obey, in small and large worlds, through the real programs.

use std::fmt::Write as _;
use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

const SIZES: [usize; 3] = [200, 2_000, 20_000];
const RUNS: usize = 21;
/// Keeps under the flood limit, which would otherwise be all that is measured.
const PACE: Duration = Duration::from_millis(105);
const FLOODERS: usize = 8;
const COMMANDS: [&str; 6] = ["look", "east", "say hello", "examine #17", "@create pebble", "page Ann"];

fn main() {
    println!("Median milliseconds of {RUNS} runs, with the slowest in brackets.\n");
    let columns = SIZES.map(measure);
    println!("| Objects |{}", SIZES.map(|size| format!(" {size} |")).concat());
    println!("|---|{}", "---|".repeat(SIZES.len()));
    for (row, (label, _)) in columns[0].iter().enumerate() {
        println!("| {label} |{}", columns.iter().map(|column| format!(" {} |", column[row].1)).collect::<String>());
    }
}

fn measure(size: usize) -> Vec<(String, String)> {
    let home = tempfile::tempdir().unwrap();
    let dir = home.path();
    fs::write(dir.join("CONFIG.WA"), "BBSNAME = Bench\n").unwrap();
    fs::write(dir.join("world.dump"), world(size)).unwrap();
    util(dir, &["import", "world.dump"]);

    let opening = |first_command: Option<&str>| {
        timed(|| {
            let started = Instant::now();
            let mut caller = Caller::ring(dir, "Ann");
            first_command.map(|line| caller.obey(line));
            started.elapsed()
        })
    };
    let mut rows = vec![
        ("Start to first prompt".to_owned(), opening(None)),
        ("Start to first reply, after AUTOSAVE's backup".to_owned(), opening(Some("look"))),
    ];
    util(dir, &["wizard", "Ann"]);
    let mut ann = Caller::ring(dir, "Ann");
    rows.extend(COMMANDS.map(|line| (format!("`{line}`"), timed(|| ann.obey(line)))));

    let mut bob = Caller::ring(dir, "Bob");
    ann.obey("home");
    let speech = timed(|| {
        let started = Instant::now();
        ann.send("say ping\r");
        bob.read_until(|output| output.contains("ping"));
        started.elapsed()
    });
    rows.push(("Speech reaches another node".into(), speech));

    drop(ann);
    let mut ann = Caller::ring(dir, "Ann");
    ann.obey("east");
    let flood = |number| {
        let mut flooder = Caller::ring(dir, &format!("Flood{number}"));
        flooder.send(&":x\r".repeat(100));
        flooder
    };
    let _flooders: Vec<Caller> = (0..FLOODERS).map(flood).collect();
    rows.push((format!("`look` while {FLOODERS} callers flood"), timed(|| ann.obey("look"))));
    rows
}

fn timed(mut run: impl FnMut() -> Duration) -> String {
    let mut times: Vec<f64> = (0..RUNS).map(|_| sleep(PACE)).map(|()| run().as_secs_f64() * 1000.0).collect();
    times.sort_by(f64::total_cmp);
    format!("{:.1} ({:.1})", times[RUNS / 2], times[RUNS - 1])
}

/// A ring of rooms. Each has a sleeping player, a locked thing and two exits, all described in 200 characters.
fn world(size: usize) -> String {
    let (size, description) = (size as i64, "Some words of the sort that builders use. ".repeat(5));
    let mut dump = String::new();
    for room in (0..size).step_by(5) {
        let (east, west) = ((room + 5) % size, (room + size - 5) % size);
        // Name, location, first content, first exit or home, next, lock, flags.
        let objects = [
            (format!("Room {room}"), -1, room + 1, room + 3, -1, String::new(), 0),
            (format!("Sleeper{room}"), room, -1, room, room + 2, String::new(), 3),
            (format!("thing {room}"), room, -1, room, -1, format!("({}|(!0))", room + 1), 1),
            ("east;e".into(), east, -1, -1, room + 4, String::new(), 2),
            ("west;w".into(), west, -1, -1, -1, String::new(), 2),
        ];
        for (id, (name, location, contents, exits, next, lock, flags)) in (room..).zip(objects) {
            let (description, owner) = (&description[..200], room + 1);
            write!(dump, "#{id}\n{name}\n{description}\n{location}\n{contents}\n{exits}\n{next}\n{lock}\n").unwrap();
            write!(dump, "\n\n\n\n{owner}\n0\n{flags}\n\n").unwrap();
        }
    }
    dump + "***END OF DUMP***\n"
}

fn util(dir: &Path, arguments: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wa-util"));
    let ran = command.current_dir(dir).args(["--dir", ".", "mud"]).args(arguments).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
}

struct Caller(Child);

impl Caller {
    /// Returns at the first prompt.
    fn ring(dir: &Path, alias: &str) -> Self {
        fs::write(dir.join("DOOR32.SYS"), format!("2\n-1\n38400\nBench\n1\n{alias}\n{alias}\n50\n60\n0\n1\n")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_tinymud"));
        command.current_dir(dir).args(["DOOR32.SYS", "--dir", ".", "--stdio"]);
        let mut caller = Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        caller.read_until(|output| output.contains("\n> "));
        caller
    }

    fn send(&mut self, keys: &str) {
        self.0.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    /// The time from sending a line to the prompt after its echo.
    fn obey(&mut self, line: &str) -> Duration {
        let started = Instant::now();
        self.send(&format!("{line}\r"));
        self.read_until(|output| output.split_once(line).is_some_and(|(_, reply)| reply.ends_with("\n> ")));
        started.elapsed()
    }

    fn read_until(&mut self, done: impl Fn(&str) -> bool) {
        let (mut output, mut buffer) = (String::new(), [0; 4096]);
        while !done(&output) {
            let count = self.0.stdout.as_mut().unwrap().read(&mut buffer).unwrap();
            assert!(count > 0, "the door ended after:\n{output}");
            output += &String::from_utf8_lossy(&buffer[..count]);
        }
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        (self.0.stdin, self.0.stdout) = (None, None);
        self.0.wait().unwrap();
    }
}
