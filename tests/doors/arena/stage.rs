//! A world with nothing in it but what a test puts there.

use std::path::Path;

use rusqlite::{Connection, params};

use super::*;

pub type Square = (i64, i64);

/// The middle of a bare hall, 17 squares by 7.
pub const HALL: Square = (10, 25);
/// West of here the generated world is cleared away.
const FRONTIER: usize = 50;

/// A world's file, for reading at any time and for changing while nobody is online.
pub struct Rows(Connection);

impl Rows {
    pub fn of(board: &Board) -> Self {
        Self::open(&board.file("arena.db"))
    }

    pub fn open(path: &Path) -> Self {
        Self(Connection::open(path).unwrap())
    }

    pub fn all(&self, kind: &str) -> Vec<(i64, Value)> {
        let mut query = self.0.prepare("SELECT id, body FROM entities WHERE kind = ? AND body NOT NULL").unwrap();
        let rows = query.query_map([kind], |row| Ok((row.get(0)?, row.get::<_, String>(1)?))).unwrap();
        rows.map(Result::unwrap).map(|(id, body)| (id, serde_json::from_str(&body).unwrap())).collect()
    }

    pub fn put(&self, kind: &str, id: i64, body: &Value) {
        let statement = "REPLACE INTO entities (kind, id, revision, body) VALUES (?, ?, 1, ?)";
        self.0.execute(statement, params![kind, id, body.to_string()]).unwrap();
    }

    /// Changes every row of a kind.
    pub fn alter(&self, kind: &str, change: impl Fn(&mut Value)) {
        for (id, mut body) in self.all(kind) {
            change(&mut body);
            self.put(kind, id, &body);
        }
    }

    fn new_id(&self) -> i64 {
        self.alter("last-id", |last| *last = json!(last.as_i64().unwrap() + 1));
        self.all("last-id")[0].1.as_i64().unwrap()
    }

    /// A rat with 20 AP, which takes several blows to kill.
    pub fn add_rat(&self, pos: Square) {
        self.add_monster(pos, "cellar-rat", 40);
    }

    pub fn add_monster(&self, pos: Square, kind: &str, hp: i64) {
        let monster = json!({ "form": { "monster": kind }, "pos": pos, "physique": hp, "hp": hp, "agility": 25 });
        self.put("creature", self.new_id(), &monster);
    }

    pub fn add_object(&self, (x, y): Square, kind: &str) {
        self.put("pile", y * 100 + x, &json!([{ "id": self.new_id(), "kind": kind }]));
    }

    /// One who has enrolled, and not been on the map yet.
    pub fn add_wizard(&self, name: &str) {
        let id = self.new_id();
        self.put("creature", id, &json!({ "physique": 30, "agility": 30, "intellect": 30 }));
        self.put("wizard", id, &json!({ "name": name, "symbol": "W1" }));
    }
}

/// A board whose new wizards arrive in a walled-in sanctuary, to be `set` in the hall from there. Unless the options
/// say otherwise it has no rivals, and generates nothing.
pub fn hall(options: &str) -> Board {
    let quiet = ["RIVALS = 0", "MONSTERPROB = 0", "OBJECTPROB = 0", "ENCOUNTERS = N"];
    let quiet =
        quiet.into_iter().filter(|setting| setting.split(" = ").next().is_some_and(|key| !options.contains(key)));
    let board = Board::with_config(&(quiet.map(|setting| format!("{setting}\n")).collect::<String>() + options));
    board.util(&["init", "--seed", "1"]).ok();
    let rows = Rows::of(&board);
    rows.0.execute_batch("BEGIN").unwrap();
    for kind in ["map", "original-map"] {
        rows.alter(kind, |map| {
            for (y, row) in (0_i64..).zip(map.as_array_mut().unwrap()) {
                let west = match y {
                    1..=3 => "#___".into(),
                    _ if (y - HALL.1).abs() <= 3 => format!("##{}", ".".repeat(17)),
                    _ => String::new(),
                };
                *row = json!(format!("{west:#<FRONTIER$}{}", &row.as_str().unwrap()[FRONTIER..]));
            }
        });
    }
    rows.alter("rooms", |rooms| {
        rooms.as_array_mut().unwrap().retain(|room| room["plot"]["column"].as_i64() >= Some(5))
    });
    let clearance = "DELETE FROM entities WHERE kind = 'pile' AND id % 100 < ?1 \
                     OR kind = 'creature' AND body ->> '$.pos[0]' < ?1";
    rows.0.execute(clearance, [FRONTIER as i64]).unwrap();
    rows.0.execute_batch("COMMIT").unwrap();
    board
}
