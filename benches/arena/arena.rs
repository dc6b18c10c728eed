//! Wizard's Arena, alone, in a crowd and at night.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64Mcg;

use crate::board::{Board, Square};
use crate::program::Program;
use crate::{Figures, IDLE, LAUNCHES, STEPS, STEPS_A_WANDER, Sample};

pub const CALLERS: usize = 64;
const PACE: Duration = Duration::from_millis(200);
pub const CROWD_STEPS: u32 = 100;
const SHOUTS_EACH: u64 = 20;
const SHOUTS: u64 = 100;
const NIGHTS: usize = 21;
/// The end of the map's key line, whatever else is on it.
pub const MAP_KEYS: &str = "Q)uit";

fn luck() -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(137)
}

/// A world that six rivals have played for 30 days.
pub fn month_old_board() -> Board {
    let mut board = Board::new("");
    for _ in 0..30 {
        board.next_day();
        board.util(&[]);
    }
    board
}

/// The bytes of each step of long walks, with a terminal that can insert and delete and with one that cannot.
pub struct Travel {
    pub shifting: Sample,
    pub repainting: Sample,
}

/// One caller.
pub fn alone() -> (Figures, Travel) {
    let (board, mut figures) = (month_old_board(), Figures::default());
    board.enter(1).hang_up();
    for _ in 0..LAUNCHES {
        let mut door = board.ring(1);
        figures.first_screen.add_time(door.age());
        door.press("\r");
        door.wait_for(MAP_KEYS);
        figures.map_screen.add_time(door.age());
        door.hang_up();
    }
    let mut door = board.enter(1);
    let shifting = long_walks(&board, &mut door, &mut figures);
    let mut luck = luck();
    while figures.step_bytes.0.len() < STEPS {
        wander(&board, &mut door, &mut figures, &mut luck);
    }
    figures.idle = door.idle(IDLE);
    figures.peak_mib = door.peak_mib();
    door.hang_up();
    let mut door = board.ring(1);
    door.model = None;
    door.press("\r");
    door.wait_for(MAP_KEYS);
    let repainting = long_walks(&board, &mut door, &mut Figures::default());
    door.hang_up();
    (figures, Travel { shifting, repainting })
}

fn long_walks(board: &Board, door: &mut Program, figures: &mut Figures) -> Sample {
    let (mut luck, mut bytes) = (luck(), Sample::default());
    while bytes.0.len() < STEPS {
        travel(board, door, &mut bytes, figures, &mut luck);
    }
    bytes
}

/// Counts only the keys that moved the wizard, and gives up where anything but a door stops them.
fn walk(board: &Board, door: &mut Program, keys: &[&str], bytes: &mut Sample, times: &mut Sample) {
    const POSITION: &str = "SELECT body ->> 'pos' FROM entities WHERE kind = 'creature'
        AND id = (SELECT id FROM entities WHERE kind = 'wizard' AND body ->> 'name' = 'Caller1')";
    const CURE: &str = "BEGIN IMMEDIATE; UPDATE meta SET revision = revision + 1;
        UPDATE entities SET body = json_remove(body, '$.effects'), revision = (SELECT revision FROM meta)
        WHERE kind = 'creature' AND body ->> 'form' = 'wizard'; COMMIT";
    let database = board.database();
    let position = || database.query_row(POSITION, [], |row| row.get::<_, String>(0)).unwrap();
    for (step, key) in keys.iter().enumerate() {
        // Monsters strike at whoever passes.
        if step % 10 == 0 {
            database.execute_batch(CURE).unwrap();
            board.set(1, "physique=99 hp=99 fp=30 ap=60");
            while door.receive(Duration::from_millis(80)) > 0 {}
        }
        let (before, reply) = (position(), door.ask(key));
        if position() != before {
            bytes.0.push(reply.bytes as f64);
            times.add_time(reply.time);
        } else if !door.shows(MAP_KEYS) {
            door.press("\x1b");
            return door.wait_for(MAP_KEYS);
        } else if keys.get(step + 1) != Some(key) {
            return;
        }
    }
}

/// From a random place, steps onto whichever neighbouring ground was trodden least, as in NetHack.
fn wander(board: &Board, door: &mut Program, figures: &mut Figures, luck: &mut Pcg64Mcg) {
    let mut survey = board.survey();
    let (mut here, mut visits, mut keys) = (*survey.open_floor().choose(luck).unwrap(), BTreeMap::new(), Vec::new());
    board.set(1, &format!("x={} y={}", here.0, here.1));
    while keys.len() < STEPS_A_WANDER {
        let Some((next, presses)) = survey.exits(here).min_by_key(|(square, _)| visits.get(square).copied()) else {
            break;
        };
        *visits.entry(next).or_insert(0) += 1;
        survey.note_open_door(next);
        keys.extend(presses);
        here = next;
    }
    walk(board, door, &keys, &mut figures.step_bytes, &mut figures.step_time);
    figures.redraw_bytes.0.push(door.ask("\x0c").bytes as f64);
}

/// Takes the shortest way from one random place to another.
fn travel(board: &Board, door: &mut Program, bytes: &mut Sample, figures: &mut Figures, luck: &mut Pcg64Mcg) {
    let survey = board.survey();
    let [from, to] = [(); 2].map(|()| *survey.open_floor().choose(luck).unwrap());
    if let Some(keys) = survey.route(from, to) {
        board.set(1, &format!("x={} y={}", from.0, from.1));
        walk(board, door, &keys, bytes, &mut figures.step_time);
        figures.redraw_bytes.0.push(door.ask("\x0c").bytes as f64);
    }
}

fn enrol(board: &Board, callers: usize) {
    (1..=callers).for_each(|number| board.enter(number).hang_up());
    scatter(board, callers);
}

/// Stands each caller on open floor, with room to step east and the AP for [`step`].
pub fn scatter(board: &Board, callers: usize) {
    let survey = board.survey();
    let mut floor = survey.open_floor();
    floor.shuffle(&mut luck());
    let mut taken: Vec<Square> = survey.monsters.iter().chain(&survey.wizards).copied().collect();
    for number in 1..=callers {
        let is_clear = |&(x, y): &Square| taken.iter().all(|other| (other.0 - x).abs().max((other.1 - y).abs()) > 2);
        let (x, y) =
            floor.iter().copied().find(|square| is_clear(square) && floor.contains(&(square.0 + 1, square.1))).unwrap();
        board.set(number, &format!("x={x} y={y} ap={}", CROWD_STEPS + 100));
        taken.push((x, y));
    }
}

/// One of a scattered caller's steps to and fro, counting from 1. It ends when the new AP is on their screen.
pub fn step(door: &mut Program, number: u32) {
    door.press(if number % 2 == 1 { "6" } else { "4" });
    door.wait_for(&format!(" {}/", CROWD_STEPS + 100 - number));
}

/// Each caller acts so many times at this pace, and they are spread evenly over it. Gives the time of each act.
pub fn in_step(
    callers: &mut [Program],
    (acts, pace): (u32, Duration),
    act: impl Fn(usize, &mut Program, u32) + Sync,
) -> Sample {
    let (start, count) = (Instant::now() + pace, callers.len() as u32);
    let play = |place: usize, caller: &mut Program| {
        let mut times = Sample::default();
        for number in 1..=acts {
            let due = start + pace * number + pace * place as u32 / count;
            while let Some(wait) = due.checked_duration_since(Instant::now()) {
                caller.receive(wait);
            }
            let pressed = Instant::now();
            act(place, caller, number);
            times.add_time(pressed.elapsed());
        }
        times.0
    };
    std::thread::scope(|scope| {
        let threads = callers.iter_mut().enumerate().map(|(place, caller)| scope.spawn(move || play(place, caller)));
        Sample(Vec::from_iter(threads).into_iter().flat_map(|thread| thread.join().unwrap()).collect())
    })
}

/// The time from one caller's Enter to their words on the screen of another, who presses nothing.
pub fn shouts() -> Sample {
    let board = Board::new("RIVALS = 0");
    let [mut speaker, mut hearer] = [1, 2].map(|number| board.enter(number));
    let mut times = Sample::default();
    for shout in 0..SHOUTS {
        // Speech is rationed.
        if shout % SHOUTS_EACH == SHOUTS_EACH - 1 {
            std::mem::replace(&mut speaker, board.enter(3 + (shout / SHOUTS_EACH) as usize)).hang_up();
        }
        let words = format!("Shout {shout}.");
        speaker.ask(&format!("y{words}"));
        // Some shouts follow so closely that the hearer is still resting from the last.
        std::thread::sleep(Duration::from_millis(shout % 5 * 20));
        let pressed = Instant::now();
        speaker.press("\r");
        hearer.wait_for(&words);
        times.add_time(pressed.elapsed());
    }
    [speaker, hearer].into_iter().for_each(Program::hang_up);
    times
}

/// The time from each key to the new AP on its caller's screen, with every caller stepping to and fro.
pub fn crowd() -> Sample {
    let board = Board::new("RIVALS = 0");
    enrol(&board, CALLERS);
    let mut doors: Vec<_> = (1..=CALLERS).map(|number| board.enter(number)).collect();
    let times = in_step(&mut doors, (CROWD_STEPS, PACE), |_, door, number| step(door, number));
    doors.into_iter().for_each(Program::hang_up);
    times
}

/// Milliseconds for the whole nightly job, and for what it takes beyond a job that finds no night due.
pub fn night(wizards: usize, monsters: usize) -> (f64, f64) {
    let rivals = wizards.div_ceil(11);
    let board = Board::new(&format!("RIVALS = {rivals}"));
    enrol(&board, wizards - rivals);
    breed(&board, monsters);
    let (mut without, mut with) = (Sample::default(), Sample::default());
    for _ in 0..NIGHTS {
        let mut board = board.copy();
        board.util(&[]);
        for (times, outcome) in [(&mut without, "No night"), (&mut with, "has run")] {
            let started = Instant::now();
            let report = board.util(&[]);
            times.add_time(started.elapsed());
            assert!(report.contains(outcome) && !report.contains("Repaired"), "{report}");
            board.next_day();
        }
    }
    (with.percentile(50), with.percentile(50) - without.percentile(50))
}

/// Brings the monsters to `count`, each newcomer a copy of the nearest ordinary monster that walks on floor.
fn breed(board: &Board, count: usize) {
    const COPY: &str = "
        INSERT INTO entities SELECT kind, ?1, 0, json_remove(json_set(body, '$.pos', json_array(?2, ?3)), '$.pack')
        FROM entities WHERE kind = 'creature' AND id < 100000 AND body ->> '$.form.monster' NOT NULL
            AND body ->> 'post' IS NULL
            AND (SELECT substr(map.body ->> (entities.body ->> '$.pos[1]'), 1 + (entities.body ->> '$.pos[0]'), 1)
                 FROM entities map WHERE map.kind = 'map') = '.'
        ORDER BY abs((body ->> '$.pos[0]') - ?2) + abs((body ->> '$.pos[1]') - ?3) LIMIT 1";
    let (survey, database) = (board.survey(), board.database());
    let mut floor = survey.open_floor();
    floor.shuffle(&mut luck());
    database.execute_batch("BEGIN; UPDATE entities SET body = '200000' WHERE kind = 'last-id'").unwrap();
    for ((x, y), id) in floor.into_iter().take(count.saturating_sub(survey.monsters.len())).zip(100_000..) {
        database.execute(COPY, [id, x, y]).unwrap();
    }
    database.execute_batch("COMMIT").unwrap();
    drop(database);
    assert_eq!(board.survey().monsters.len(), count.max(survey.monsters.len()));
}
