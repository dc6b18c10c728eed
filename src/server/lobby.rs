//! The menu that a caller with an account comes to, and comes back to from each door.

use std::time::SystemTime;

use super::dialogs::Choice;
use super::link::Link;
use super::listing::{DeskNews, Listing};
use super::relay::{Destination, Guest};
use super::wire::End;
use crate::accounts::Account;
use crate::door::Online;
use crate::doors::{self, DOORS, Entry};
use crate::dropfile::Realm;
use crate::term::{Colour, Text};

/// Of the heading, and the lines under a list.
const ROWS_ROUND_A_LIST: usize = 9;

enum MenuItem {
    Visit(Destination),
    Who,
    Account,
    Quit,
}

/// What the game directory says as the lobby is drawn.
struct LobbyState {
    news: DeskNews,
    entries: Vec<Entry>,
    others: usize,
}

/// The door that a code names, by its program or as wa-util calls it.
pub fn entry_named(code: &str) -> Option<Entry> {
    let named = |name: &str| name.eq_ignore_ascii_case(code);
    Entry::all().find(|entry| named(entry.code()) || named(entry.door().name()))
}

fn guest(account: &Account) -> Guest {
    Guest { realm: Realm::Server, alias: account.name.clone(), user_key: account.user_key.clone() }
}

impl Link {
    /// Goes first to the door that is named, if one is.
    pub async fn lobby(&mut self, mut account: Account, first: Option<Entry>) -> Result<(), End> {
        self.arrival.note(format_args!("{} signed in", account.name));
        let began = SystemTime::now();
        if let Some(entry) = first {
            // The door shows any announcement, and turns away the banned.
            self.visit(&guest(&account), Destination::Hurried(entry)).await?;
        }
        let mut is_arriving = first.is_none();
        loop {
            // The sysop may have renamed it.
            account = self.arrival.credentials.current(account).await?;
            let state = self.read_lobby_state(&account, began, std::mem::take(&mut is_arriving)).await?;
            self.adopt(&state.news.preferences);
            match self.lobby_menu(&account, &state).await? {
                MenuItem::Visit(destination) => {
                    account = self.arrival.credentials.current(account).await?;
                    self.visit(&guest(&account), destination).await?;
                }
                MenuItem::Who => self.show_who().await?,
                MenuItem::Account => account = self.account_menu(account).await?,
                MenuItem::Quit => return Ok(()),
            }
        }
    }

    async fn read_lobby_state(
        &mut self,
        account: &Account,
        began: SystemTime,
        is_arriving: bool,
    ) -> Result<LobbyState, End> {
        self.listing = None;
        let host = &self.arrival.host;
        let read = host.on_disk(|host| {
            let mut entries: Vec<_> = Entry::all().filter(|entry| host.is_installed(entry.door())).collect();
            entries.sort_by_key(|entry| entry.program != DOORS[0].program());
            Ok((entries, host.board.online().len()))
        });
        let (entries, others) = read.await?;
        let listing = Listing::begin(host, account.clone(), self.arrival.ticket.node, began).await?;
        let news = listing.check_desk(host, is_arriving).await?;
        self.listing = Some(listing);
        Ok(LobbyState { news, entries, others })
    }

    async fn lobby_menu(&mut self, account: &Account, state: &LobbyState) -> Result<MenuItem, End> {
        if !state.news.announcements.is_empty() {
            self.heading("The lobby");
            state.news.announcements.iter().for_each(|announcement| self.say(announcement.with_date()));
            self.pause().await?;
        }
        self.heading("The lobby");
        let company = match state.others {
            0 => "Nobody else is on.".into(),
            1 => "One other caller is on.".into(),
            others => format!("{others} other callers are on."),
        };
        self.say(Text::from(" Welcome, ").with(Colour::White, &account.name).plain(format!(". {company}\n")));
        if account.password.is_none() {
            self.say((Colour::Brown, " To come back from another device, set a password under Your account.\n"));
        }
        let doors = state.entries.iter().map(|&entry| {
            let initial = entry.flag.unwrap_or(entry.door().name()).chars().next().unwrap_or_default();
            let item = MenuItem::Visit(Destination::Door(entry));
            Choice { blurb: entry.blurb, ..Choice::new(initial.to_ascii_uppercase(), entry.title, item) }
        });
        let others = [
            Choice::new('W', "Who is on", MenuItem::Who),
            Choice::new('Y', "Your account", MenuItem::Account),
            Choice::new('T', "Terminal settings", MenuItem::Visit(Destination::TerminalSettings)),
            Choice::new('Q', "Quit", MenuItem::Quit),
        ];
        self.menu(doors.chain(others).collect(), 0).await
    }

    async fn show_who(&mut self) -> Result<(), End> {
        let visitors = self.arrival.host.on_disk(|host| Ok(host.board.online())).await?;
        for page in visitors.chunks(self.screen.height().saturating_sub(ROWS_ROUND_A_LIST).max(1)) {
            self.heading("Who is on");
            for Online { visitor, time_on, .. } in page {
                // Another board's alias has passed none of the tests that a name must.
                let is_vetted = visitor.character.is_some() || *visitor.caller.realm() == Realm::Server;
                let name = if is_vetted { visitor.name() } else { "(arriving)" };
                let place = doors::named(&visitor.door).map_or("The lobby", |door| door.title());
                let row = Text::from((Colour::White, format!(" {:<21.20}", name)));
                let row = row.with(Colour::Cyan, format!("{place:<16}"));
                let more = format!("{:>3} min  {:.20}", time_on.as_secs() / 60, visitor.board);
                self.say(if row.width() + more.len() <= self.screen.width() { row.plain(more) } else { row });
            }
            self.pause().await?;
        }
        Ok(())
    }
}
