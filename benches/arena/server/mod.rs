//! wa-server on loopback: what it adds to a key, and what a crowd and many calls cost it.

mod calling;
mod process;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crate::Sample;
use crate::arena::{CALLERS, CROWD_STEPS, in_step, scatter, step};
use crate::board::Board;
use crate::program::Program;
use calling::{Door, Server, WAYS, Way};

const OPTIONS: &str = "RIVALS = 0\nPERADDRESS = 256\nSIGNUPS = 10000";
const ROUNDS: usize = 5;
const REST: Duration = Duration::from_millis(10);
const IN_OTHER_DOORS: usize = 190;
const CROWD_KEYS: u32 = 60;
const IDLERS: usize = 250;
/// A door does its last work for a key within this.
const BEFORE_IDLE: Duration = Duration::from_secs(15);
const IDLE: Duration = Duration::from_secs(60);
const CALLS: usize = 10_000;

pub fn report() {
    println!("\n| Measure | Target | wa-server |\n|---|---|---|");
    let row = |measure: &str, target: &str, ours: String| println!("| {measure} | {target} | {ours} |");
    let (direct, ways) = keys();
    row("Key to screen in a direct call, median", "", format!("{direct:.2} ms"));
    for (way, time) in WAYS.iter().zip(ways) {
        row(&format!("The same by {way:?}"), "1 ms more", format!("{:+.2} ms", time - direct));
    }
    let (times, idle) = crowd();
    row("Key to screen with 254 callers, 99th percentile", "25 ms", format!("{:.1} ms", times.percentile(99)));
    row("Idle CPU with 254 callers, doors included", "1%", format!("{idle:.2}%"));
    let memory = WAYS.map(memory);
    row("The server's memory, idle", "15 MiB", format!("{:.1} MiB", memory[0].0 / 1024.0));
    for (way, (_, each)) in WAYS.iter().zip(memory) {
        row(&format!("For each caller by {way:?}"), "200 KiB", format!("{each:.0} KiB"));
    }
    row("The front page and the game's, with all that they load", "150 KiB", format!("{:.0} KiB", first_load()));
    for (calls, footprint) in churn() {
        row(&format!("After {calls} calls made and dropped"), "", footprint);
    }
}

/// Median milliseconds, direct and by each way. Each has a world of its own from one seed, and they take turns.
fn keys() -> (f64, [f64; 4]) {
    let servers = WAYS.map(|_| Server::start(Board::new(OPTIONS)));
    let direct = Board::new(OPTIONS);
    let served = servers.iter().zip(WAYS).map(|(server, way)| (&server.board, server.enter(way, 1, Door::Arena)));
    let callers = [(&direct, direct.enter(1))].into_iter().chain(served);
    let mut callers: Vec<_> = callers.map(|(board, door)| (board, door, Sample::default())).collect();
    for _ in 0..ROUNDS {
        callers.iter().for_each(|(board, ..)| scatter(board, 1));
        for number in 1..=CROWD_STEPS {
            for (_, door, times) in &mut callers {
                while door.receive(REST) > 0 {}
                let pressed = Instant::now();
                step(door, number);
                times.add_time(pressed.elapsed());
            }
        }
    }
    let median = |place: usize| callers[place].2.percentile(50);
    let medians = (median(0), [1, 2, 3, 4].map(median));
    callers.into_iter().for_each(|(_, door, _)| door.kill());
    medians
}

/// The time of each key, and then the percentage of a core that the same callers take when idle.
fn crowd() -> (Sample, f64) {
    let board = Board::new(OPTIONS);
    board.util(&["cave", "install", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/doors/cave/pocket.dat")]);
    board.util(&["cave", "set", "--closed-weekdays", "never"]);
    let server = Server::start(board);
    let door_of = |number: usize| if number <= CALLERS { Door::Arena } else { [Door::Cave, Door::Mud][number / 4 % 2] };
    // Shuffled, so that the Arena's callers do not all press in the same part of each second.
    let everyone = CALLERS + IN_OTHER_DOORS;
    let numbers: Vec<_> = (0..everyone).map(|place| place * 67 % everyone + 1).collect();
    let mut callers: Vec<_> =
        numbers.iter().map(|&number| server.enter(WAYS[number % 4], number, door_of(number))).collect();
    scatter(&server.board, CALLERS);
    let pace = (CROWD_KEYS, Duration::from_secs(1));
    let times = in_step(&mut callers, pace, |place, caller, count| match door_of(numbers[place]) {
        Door::Arena => step(caller, count),
        Door::Cave | Door::Mud => type_look(caller, count as usize + place % 5, count == 1),
    });
    std::thread::sleep(BEFORE_IDLE);
    let idle = server.process.percent_busy(IDLE);
    callers.into_iter().for_each(Program::kill);
    (times, idle)
}

/// The next key of "look" and Enter. It ends with the echo, or with the prompt after the reply.
fn type_look(caller: &mut Program, count: usize, is_first: bool) {
    let typed = count % 5;
    let keys = match typed {
        0 if is_first => "look\r",
        0 => "\r",
        _ => &"look"[if is_first { 0 } else { typed - 1 }..typed],
    };
    caller.press(keys);
    caller.receive(IDLE);
    caller.wait_until(|caller| calling::has_typed(caller, &"look"[..typed]));
}

/// KiB with nobody on, and for each of many callers at the Arena's title.
fn memory(way: Way) -> (f64, f64) {
    let server = Server::start(Board::new(OPTIONS));
    let idle = server.process.resident_kib();
    let callers: Vec<_> = (1..=IDLERS).map(|number| server.ring(way, number, Door::Arena)).collect();
    let each = (server.process.resident_kib() - idle) / IDLERS as f64;
    callers.into_iter().for_each(Program::kill);
    (idle, each)
}

/// KiB, headers included, of a full arena's two pages and every file that they or their scripts name.
fn first_load() -> f64 {
    let board = Board::new(OPTIONS);
    (1..=CALLERS).for_each(|number| board.enter(number).hang_up());
    let server = Server::start(board);
    let mut answers = vec![server.request("GET /", "", ""), server.request("GET /play", &server.cookie(100), "")];
    let (mut fetched, mut bytes) = (BTreeSet::new(), 0);
    while let Some(answer) = answers.pop() {
        bytes += answer.len();
        let text = String::from_utf8_lossy(&answer);
        let names = text.split(['"', '/']).filter(|word| {
            !word.contains(' ') && [".css", ".js", ".json", ".png", ".svg"].iter().any(|end| word.ends_with(end))
        });
        for name in names.filter(|name| fetched.insert(name.to_string())) {
            answers.push(server.request(&format!("GET /assets/{name}"), "", ""));
        }
    }
    assert!(fetched.contains("font.json"));
    bytes as f64 / 1024.0
}

/// The four ways ring at once. A call is dropped at the Arena's title, or one in five as soon as it connects.
fn churn() -> Vec<(usize, String)> {
    let server = Server::start(Board::new(OPTIONS));
    let mut made = 0;
    let footprint_after = |calls: usize| {
        let each = (calls - std::mem::replace(&mut made, calls)) / WAYS.len();
        let ring = |way, number| {
            for count in 1..=each {
                if count % 5 == 0 { drop(server.connect(way)) } else { server.ring(way, number, Door::Arena).kill() }
            }
        };
        std::thread::scope(|scope| {
            WAYS.into_iter().zip(1..).for_each(|(way, n)| _ = scope.spawn(move || ring(way, n)))
        });
        (calls, server.process.footprint_at_rest())
    };
    [0, CALLS / 10, CALLS / 2, CALLS].map(footprint_after).into()
}
