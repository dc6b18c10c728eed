//! A world as its file holds it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;
use crate::arena::content::{Landmark, Temperament};
use crate::reference::preserves;
use crate::store::{Contents, State};

/// JSON bodies by kind and id.
#[derive(Default)]
pub struct Stored(pub BTreeMap<(String, i64), String>);

impl Stored {
    /// Takes in the rows that the world has touched, and says whether any differs.
    pub fn update(&mut self, world: &mut World) -> bool {
        let mut differs = false;
        for (kind, rows) in world.collections() {
            for (id, body) in rows.take_changes().unwrap() {
                differs |= self.0.get(&(kind.into(), id)) != body.as_ref();
                match body {
                    Some(body) => self.0.insert((kind.into(), id), body),
                    None => self.0.remove(&(kind.into(), id)),
                };
            }
        }
        differs
    }

    pub fn load(&self) -> World {
        let mut world = World::default();
        for ((kind, id), body) in &self.0 {
            let (_, rows) = world.collections().into_iter().find(|(name, _)| name == kind).expect(kind);
            rows.load(*id, Some(body)).unwrap_or_else(|error| panic!("{kind} {id}: {error}"));
        }
        world.reindex(&[]);
        world
    }
}

/// Lines of kind, id and body, in the format of release 0.1. Add to it, and never change what is there.
const RELEASED_ROWS: &str = include_str!("released-rows.txt");

/// Those rows after the migrations.
fn released() -> Stored {
    let mut contents = Contents::of_first_format(RELEASED_ROWS);
    contents.upgrade::<World>().unwrap();
    Stored(contents.rows.into_iter().map(|row| ((row.kind, row.id), row.body.unwrap())).collect())
}

#[test]
fn a_released_world_loads_with_every_field_understood() {
    fn rows<K: Copy + Into<i64>, V: Serialize>(table: &BTreeMap<K, V>) -> Value {
        table.iter().map(|(&id, row)| (id.into().to_string(), json!(row))).collect()
    }
    let stored = released();
    let mut world = stored.load();
    // A renamed field would load as its default, so each row is written out again and compared.
    let rewritten = json!({
        "calendar": { "0": *world.calendar }, "last-id": { "0": *world.last_id }, "map": { "0": *world.map },
        "original-map": { "0": *world.original }, "rooms": { "0": *world.rooms }, "gazette": { "0": *world.gazette },
        "fame": { "0": *world.fame }, "creature": rows(&world.creatures), "wizard": rows(&world.wizards),
        "memory": rows(&world.memories), "report": rows(&world.reports), "mail": rows(&world.mail),
        "pile": rows(&world.piles), "hazard": rows(&world.hazards), "alteration": rows(&world.alterations),
        "house": rows(&world.houses), "happening": { "1": { "number": 1, "event": world.happenings.since(0).next() } },
    });
    for ((kind, id), body) in &stored.0 {
        let new = &rewritten[kind][id.to_string()];
        assert!(preserves(new, &serde_json::from_str(body).unwrap()), "{kind} {id} came back as {new}");
    }
    let unreleased = ["absentee", "encounter", "examination", "candidate", "previous-map", "watch"];
    for (kind, _) in world.collections().into_iter().filter(|(kind, _)| !unreleased.contains(kind)) {
        assert!(stored.0.keys().any(|(pinned, _)| pinned == kind), "released-rows.txt has no {kind}");
    }
}

#[test]
fn format_1_gains_realms_and_keeps_the_names_in_its_events() {
    // Undoing by hand what the migration means to do must give back every row.
    fn undone(json: Value) -> Value {
        match json {
            Value::Array(items) => items.into_iter().map(undone).collect(),
            Value::Object(fields) if fields.contains_key("named") => fields["named"].clone(),
            Value::Object(fields) => Value::from_iter(fields.into_iter().map(|(name, value)| match name.as_str() {
                "realm" => ("console".into(), json!(value == "console")),
                _ => (name, undone(value)),
            })),
            other => other,
        }
    }
    let original = Contents::of_first_format(RELEASED_ROWS);
    let mut migrated = Contents::of_first_format(RELEASED_ROWS);
    World::MIGRATIONS[0](&mut migrated).unwrap();
    let bodies = |file: Contents| file.rows.into_iter().map(|row| row.body.unwrap().parse::<Value>().unwrap());
    assert!(bodies(migrated).map(undone).eq(bodies(original)));

    let world = released().load();
    assert_eq!(world.wizard_of(&Identity::local("Ada")), Some(5.into()));
    assert_eq!(world.wizard_of(&Identity::on_board(None, ["Ada"])), None);
    assert_eq!(world.wizard_of(&Identity::on_board(Some(7), ["Zed"]).in_realm("elsewhere".parse().unwrap())), None);
    let events = &world.reports[&1.into()].events;
    assert!(events.iter().any(|event| matches!(&event.deed, Deed::Took(SeenItem::Named(name)) if !name.is_empty())));
}

#[test]
fn a_released_world_is_sound_knows_its_caller_and_plays_on() {
    let mut scene = Scene::new("");
    scene.world = released().load();
    assert_sound(&scene.world);
    let zed = Some(1.into());
    assert_eq!([scene.world.wizard_of(&Identity::on_board(Some(7), ["Zed"])), scene.world.bearer()], [zed; 2]);
    scene.night();
    assert_eq!((scene.world.calendar.season, scene.world.calendar.day), (2, 13));
}

#[test]
fn every_released_key_still_names_something() {
    fn reads<T: DeserializeOwned>(key: &str) -> bool {
        serde_json::from_value::<T>(key.into()).is_ok()
    }
    for paragraph in include_str!("released-keys.txt").split("\n\n") {
        let (sort, keys) = paragraph.split_once(':').unwrap();
        let reads = match sort {
            "monsters" => reads::<Species>,
            "objects" => reads::<ItemKind>,
            "spells" => reads::<Spell>,
            "landmarks" => reads::<Landmark>,
            "temperaments" => reads::<Temperament>,
            "districts" => reads::<District>,
            "headlines" => reads::<Headline>,
            "characteristics" => reads::<Characteristic>,
            "virtues" => reads::<Virtue>,
            "conditions" => reads::<Condition>,
            "terrain" => reads::<Terrain>,
            "hints" => reads::<Hint>,
            "duties" => reads::<Duty>,
            "orders" => reads::<Orders>,
            "means" => reads::<Means>,
            _ => panic!("unknown sort of key: {sort}"),
        };
        assert_eq!(keys.split_whitespace().find(|key| !reads(key)), None, "among the {sort}");
    }
}
