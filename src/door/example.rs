//! A whole door, to start a new one from: a guest book that every caller online sees grow.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Board, Call, Door, Moderated, Relink, Stop, Stored, StoredAs, Woken};
use crate::dropfile::{Character, Identity};
use crate::store::{Migration, Rows, State, Table};
use crate::term::{Colour, Key, Style, Text};

#[derive(Default)]
struct Book(Table<i64, Signature>);

#[derive(Serialize, Deserialize)]
struct Signature {
    caller: Identity,
    name: String,
}

impl State for Book {
    const MIGRATIONS: &[Migration] = &[];

    fn collections(&mut self) -> Vec<(&'static str, &mut dyn Rows)> {
        vec![("signature", &mut self.0)]
    }
}

impl Book {
    fn sign(&mut self, caller: &Identity, name: &str) {
        self.0.insert(self.0.len() as i64, Signature { caller: caller.clone(), name: name.into() });
    }
}

fn show_cover(call: &mut Call) -> Result<Key, Stop> {
    // It is 79 x 24, or more on a large console.
    let mut canvas = call.canvas();
    canvas.put(1, 1, '▓', Style::new(Colour::Brown, Colour::Blue));
    canvas.text(3, 1, "THE GUEST BOOK. Press a key.", Colour::Yellow);
    call.show(&canvas);
    call.key()
}

struct GuestBook;

impl StoredAs for GuestBook {
    const NAME: &str = "guests";
    type State = Book;
}

/// Its methods let the sysop rename and remove players, and erase what they wrote.
impl Moderated for GuestBook {}

impl Door for GuestBook {
    fn program(&self) -> &'static str {
        "guestbook"
    }

    fn title(&self) -> &'static str {
        "The Guest Book"
    }

    fn blurb(&self) -> &'static str {
        "Sign your name"
    }

    fn play(&self, call: &mut Call) -> Result<(), Stop> {
        let mut store = call.open_store::<Book>(&self.file())?;
        let player = call.player().clone();
        if !call.is_plain() {
            show_cover(call)?;
        }
        call.say("S signs the book, and Q leaves.");
        let mut shown = 0;
        loop {
            // `?` passes up a hang-up, or the end of the caller's time.
            match call.wait(store.listener(), None)? {
                Woken::Key(Key::Char('q')) => return Ok(()),
                Woken::Key(Key::Char('s')) => {
                    store.act(|book| book.sign(&player.identity, player.alias.as_deref().unwrap_or("A stranger")))?;
                }
                _ => _ = store.refresh()?,
            }
            // After `act`, never inside it: a slow line must not hold up the other nodes.
            for signature in store.state().0.values().skip(shown) {
                call.say(Text::from((Colour::Yellow, signature.name.as_str())).plain(" was here."));
            }
            shown = store.state().0.len();
        }
    }

    fn callers(&self, board: &Board) -> Result<Vec<Character>> {
        let store = board.open::<Book>(&self.file())?;
        let signatures = store.state().0.values();
        Ok(signatures.map(|one| Character { name: one.name.clone(), caller: one.caller.clone() }).collect())
    }

    fn relink(&self, board: &Board, relink: &Relink) -> Result<Vec<String>> {
        Ok(board.open::<Book>(&self.file())?.act(|book| {
            let own = relink.from.own(book.0.iter().map(|(&id, one)| (id, &one.caller)));
            let mut move_one = |id| {
                let signature = book.0.get_mut(&id)?;
                signature.caller = relink.to.clone();
                Some(format!("{}'s signature", signature.name))
            };
            own.into_iter().filter_map(&mut move_one).collect()
        })?)
    }

    fn reset(&self, board: &Board, _seed: Option<u64>) -> Result<PathBuf> {
        Ok(board.open(&self.file())?.replace(Book::default())?)
    }
}

#[test]
fn the_example_is_looked_after_like_any_door() {
    use crate::config::{Config, GameDir};
    use crate::store::Backups;

    let home = tempfile::tempdir().unwrap();
    let board = Board { dir: GameDir::new(home.path()), config: Config::default() };
    board.open::<Book>("guests.db").unwrap().act(|book| book.sign(&Identity::local("Ada"), "Ada")).unwrap();
    let mut job = super::Upkeep { board: &board, wait: Default::default(), out: &mut Vec::new() };
    GuestBook.upkeep(&mut job).unwrap();
    let relink = Relink { from: Identity::local("Ada"), to: Identity::local("Countess"), replace: false };
    assert_eq!(GuestBook.relink(&board, &relink).unwrap(), ["Ada's signature"]);
    GuestBook.reset(&board, None).unwrap();
    assert_eq!(GuestBook.callers(&board).unwrap(), []);
    let nightly = Backups::new(&board.dir.file("guests.db")).list().unwrap().pop().unwrap();
    GuestBook.restore(&board, &nightly.path).unwrap();
    assert_eq!(GuestBook.callers(&board).unwrap()[0].name, "Ada");
}
