//! A game directory, filled through the programs where they can do it and through SQL where they cannot.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::process::Command;

use chrono::{Days, NaiveDate};
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

use crate::program::Program;

pub type Square = (i64, i64);

pub const KEYS: [(Square, &str); 8] = [
    ((1, 0), "6"),
    ((-1, 0), "4"),
    ((0, 1), "2"),
    ((0, -1), "8"),
    ((1, 1), "3"),
    ((-1, 1), "1"),
    ((1, -1), "9"),
    ((-1, -1), "7"),
];

pub struct Board {
    home: TempDir,
    pub today: NaiveDate,
}

impl Board {
    pub fn new(options: &str) -> Self {
        let board = Self { home: TempDir::new().unwrap(), today: NaiveDate::from_ymd_opt(2027, 1, 1).unwrap() };
        fs::write(board.home.path().join("CONFIG.WA"), format!("BBSNAME = Bench\n{options}\n")).unwrap();
        board.util(&["init", "--seed", "1992"]);
        board
    }

    /// The same world in another directory. Nobody may be online.
    pub fn copy(&self) -> Self {
        let copy = Self { home: TempDir::new().unwrap(), today: self.today };
        for file in ["CONFIG.WA", "arena.db"] {
            fs::copy(self.home.path().join(file), copy.home.path().join(file)).unwrap();
        }
        copy
    }

    pub fn next_day(&mut self) {
        self.today = self.today + Days::new(1);
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home.path()).args(["--dir", "."]).env("WA_NOW", format!("{}T12:00", self.today));
        command
    }

    pub fn util(&self, arguments: &[&str]) -> String {
        let ran = self.command(env!("CARGO_BIN_EXE_wa-util")).args(arguments).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        String::from_utf8(ran.stdout).unwrap()
    }

    /// Rings the door as `Caller<number>`, and waits for the title.
    pub fn ring(&self, number: usize) -> Program {
        let mut door = self.dial(number, &[]);
        door.wait_for("Press Enter");
        door
    }

    pub fn dial(&self, number: usize, options: &[&str]) -> Program {
        let drop_file = format!("0\n-1\n38400\nBench\n{number}\nCaller{number}\nCaller{number}\n50\n60\n1\n1\n");
        fs::write(self.home.path().join("DOOR32.SYS"), drop_file).unwrap();
        let mut command = self.command(env!("CARGO_BIN_EXE_wizard"));
        command.args(options).args(["--stdio", "DOOR32.SYS"]);
        Program::start(command)
    }

    pub fn enter(&self, number: usize) -> Program {
        let mut door = self.ring(number);
        while !door.shows("You are in Wizard's Arena") {
            door.ask("\r");
        }
        door
    }

    pub fn set(&self, number: usize, changes: &str) {
        let name = format!("Caller{number}");
        self.util(&["player", "set", &name].into_iter().chain(changes.split(' ')).collect::<Vec<_>>());
    }

    pub fn database(&self) -> Connection {
        Connection::open(self.home.path().join("arena.db")).unwrap()
    }

    pub fn survey(&self) -> Survey {
        let world: Value = serde_json::from_str(&self.util(&["export"])).unwrap();
        let list = |name: &str| world[name].as_array().unwrap().iter();
        let square = |thing: &Value| (thing["x"].as_i64().unwrap(), thing["y"].as_i64().unwrap());
        let wizards = list("wizards").filter(|wizard| wizard["alive"] == true);
        let rows = list("map").map(|row| row.as_str().unwrap()).zip(0..);
        Survey {
            marks: rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(mark, x)| ((x, y), mark))).collect(),
            wizards: wizards.map(square).collect(),
            monsters: list("monsters").map(square).collect(),
        }
    }
}

pub struct Survey {
    marks: BTreeMap<Square, char>,
    pub wizards: BTreeSet<Square>,
    pub monsters: BTreeSet<Square>,
}

impl Survey {
    fn is_vacant(&self, square: Square) -> bool {
        !self.monsters.contains(&square) && !self.wizards.contains(&square)
    }

    pub fn note_open_door(&mut self, square: Square) {
        self.marks.entry(square).and_modify(|mark| *mark = if *mark == '+' { '/' } else { *mark });
    }

    /// Vacant floor outside the Crypt, which lies in the last fifth of the map.
    pub fn open_floor(&self) -> Vec<Square> {
        let floor = self.marks.iter().filter(|&(square, &mark)| mark == '.' && square.0 < 80);
        floor.map(|(&square, _)| square).filter(|&square| self.is_vacant(square)).collect()
    }

    /// The squares one step away that need no key and hold nobody, with the keys that lead there.
    pub fn exits(&self, here: Square) -> impl Iterator<Item = (Square, Vec<&'static str>)> {
        KEYS.into_iter().filter_map(move |((east, south), key)| {
            let next = (here.0 + east, here.1 + south);
            let mark = self.marks.get(&next).filter(|mark| "./+~-,;_?".contains(**mark) && self.is_vacant(next))?;
            Some((next, vec![key; if *mark == '+' { 2 } else { 1 }]))
        })
    }

    /// The keys of a shortest walk.
    pub fn route(&self, from: Square, to: Square) -> Option<Vec<&'static str>> {
        let (mut routes, mut queue) = (BTreeMap::from([(from, Vec::new())]), VecDeque::from([from]));
        while let Some(here) = queue.pop_front().filter(|_| !routes.contains_key(&to)) {
            for (next, keys) in self.exits(here) {
                if !routes.contains_key(&next) {
                    routes.insert(next, [routes[&here].as_slice(), &keys].concat());
                    queue.push_back(next);
                }
            }
        }
        routes.remove(&to)
    }
}
