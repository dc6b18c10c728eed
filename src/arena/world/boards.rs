//! The boards that people call from, and how they rank.

use super::{Wizard, World};
use crate::dropfile::Realm;
use crate::term::safe_text;

pub struct BoardStanding {
    /// Safe to show.
    pub name: String,
    pub wizards: usize,
    pub renown: i32,
}

impl Wizard {
    /// Safe to show. `home` is the name of the board whose game this is. A rival has none.
    pub fn board_name(&self, home: &str) -> Option<String> {
        self.board().map(|board| safe_text(&board.board_name(home)))
    }

    fn board(&self) -> Option<&Realm> {
        self.caller().map(|caller| match caller.realm() {
            Realm::Console => &Realm::Home,
            realm => realm,
        })
    }
}

impl World {
    /// Boards with their wizards' total renown, best first. Empty when naming boards would tell nobody anything:
    /// that is, when everyone is of the home board, or everyone of the server.
    pub fn board_ranking(&self, home: &str) -> Vec<BoardStanding> {
        let mut boards: Vec<&Realm> = Vec::new();
        for board in self.wizards.values().filter_map(Wizard::board) {
            if !boards.contains(&board) {
                boards.push(board);
            }
        }
        if matches!(boards[..], [Realm::Home | Realm::Server]) {
            return Vec::new();
        }
        let standing = |board: &Realm| {
            let wizards = || self.wizards.values().filter(|wizard| wizard.board() == Some(board));
            BoardStanding {
                name: safe_text(&board.board_name(home)),
                wizards: wizards().count(),
                renown: wizards().fold(0, |sum, wizard| wizard.renown.saturating_add(sum)),
            }
        };
        let mut ranking: Vec<_> = boards.into_iter().map(standing).collect();
        ranking.sort_by_key(|board| std::cmp::Reverse(board.renown));
        ranking
    }
}
