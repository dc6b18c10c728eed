//! The menu that a caller with an account comes to, and comes back to from each door.

use super::dialogs::Choice;
use super::link::Link;
use super::relay::{Destination, Guest};
use super::wire::{End, Wire};
use crate::accounts::Account;
use crate::door::{Ban, Preferences, Presence, Visitor};
use crate::doors::{DOORS, Entry};
use crate::dropfile::Realm;
use crate::term::{Colour, Text, safe_text};

const LOBBY: &str = "lobby";
/// Of the heading, and the lines under a list.
const ROWS_ROUND_A_LIST: usize = 9;

enum Wish {
    Visit(Destination),
    Who,
    Account,
    Quit,
}

/// What the game directory says as the lobby is drawn.
struct Noticeboard {
    preferences: Preferences,
    entries: Vec<Entry>,
    others: usize,
    _presence: Option<Presence>,
}

/// The door that a code names, by its program or as wa-util calls it.
pub fn entry_named(code: &str) -> Option<Entry> {
    let named = |name: &str| name.eq_ignore_ascii_case(code);
    Entry::all().find(|entry| named(entry.code()) || named(entry.door().name()))
}

impl<W: Wire> Link<W> {
    /// Goes first to the door that is named, if one is.
    pub async fn lobby(&mut self, mut account: Account, first: Option<Entry>) -> Result<(), End> {
        self.arrival.note(format_args!("{} signed in", account.name));
        let guest = Guest { realm: Realm::Server, alias: account.name.clone(), user_key: account.user_key.clone() };
        self.refuse_if_banned(&account).await?;
        if let Some(entry) = first {
            self.visit(&guest, Destination::Hurried(entry)).await?;
        }
        loop {
            self.refuse_if_banned(&account).await?;
            let noticeboard = self.read_noticeboard(&account).await?;
            self.adopt(&noticeboard.preferences);
            match self.ask_wish(&account, &noticeboard).await? {
                Wish::Visit(destination) => {
                    drop(noticeboard);
                    self.visit(&guest, destination).await?;
                }
                Wish::Who => self.show_who().await?,
                Wish::Account => account = self.account_menu(account).await?,
                Wish::Quit => return Ok(()),
            }
        }
    }

    async fn refuse_if_banned(&mut self, account: &Account) -> Result<(), End> {
        let caller = account.identity();
        let ban = self
            .arrival
            .host
            .on_disk(move |host| Ok(Ban::on(&caller, &host.board.dir, &host.board.config, host.clock.today())?));
        ban.await?.map_or(Ok(()), |ban| Err(End::told(ban)))
    }

    async fn read_noticeboard(&mut self, account: &Account) -> anyhow::Result<Noticeboard> {
        let caller = account.identity();
        let visitor = Visitor {
            door: LOBBY.into(),
            name: account.name.clone(),
            board: Realm::Server.board_name(""),
            node: Some(self.arrival.ticket.node),
            since: self.arrival.host.clock.moment(),
        };
        let read = self.arrival.host.on_disk(move |host| {
            let board = &host.board;
            let mut entries: Vec<_> = Entry::all().filter(|entry| entry.door().is_installed(board)).collect();
            entries.sort_by_key(|entry| entry.program != DOORS[0].program());
            Ok(Noticeboard {
                preferences: Preferences::of(&caller, board)?,
                entries,
                others: Visitor::all(&board.dir).len(),
                _presence: visitor.arrive(&board.dir).ok(),
            })
        });
        read.await
    }

    async fn ask_wish(&mut self, account: &Account, noticeboard: &Noticeboard) -> Result<Wish, End> {
        self.heading("The lobby");
        let company = match noticeboard.others {
            0 => "Nobody else is on.".into(),
            1 => "One other caller is on.".into(),
            others => format!("{others} other callers are on."),
        };
        self.say(Text::from(" Welcome, ").with(Colour::White, &account.name).plain(format!(". {company}\n")));
        if account.password.is_none() {
            self.say((Colour::Brown, " To come back from another device, set a password under Your account.\n"));
        }
        let doors = noticeboard.entries.iter().map(|&entry| {
            let initial = entry.flag.unwrap_or(entry.door().name()).chars().next().unwrap_or_default();
            let wish = Wish::Visit(Destination::Door(entry));
            Choice { blurb: entry.blurb, ..Choice::new(initial.to_ascii_uppercase(), entry.title, wish) }
        });
        let others = [
            Choice::new('W', "Who is on", Wish::Who),
            Choice::new('Y', "Your account", Wish::Account),
            Choice::new('T', "Terminal settings", Wish::Visit(Destination::TerminalSettings)),
            Choice::new('Q', "Quit", Wish::Quit),
        ];
        self.menu(doors.chain(others).collect(), 0).await
    }

    async fn show_who(&mut self) -> Result<(), End> {
        let visitors = self.arrival.host.on_disk(|host| Ok(Visitor::all(&host.board.dir))).await?;
        let now = self.arrival.host.clock.moment();
        for page in visitors.chunks(self.screen.height().saturating_sub(ROWS_ROUND_A_LIST).max(1)) {
            self.heading("Who is on");
            for visitor in page {
                let place =
                    DOORS.iter().find(|door| door.name() == visitor.door).map_or("The lobby", |door| door.title());
                let row = Text::from((Colour::White, format!(" {:<21.20}", safe_text(&visitor.name))));
                let row = row.with(Colour::Cyan, format!("{place:<16}"));
                let more = format!("{:>3} min  {:.20}", visitor.minutes_on(now), safe_text(&visitor.board));
                self.say(if row.width() + more.len() <= self.screen.width() { row.plain(more) } else { row });
            }
            self.pause().await?;
        }
        Ok(())
    }
}
