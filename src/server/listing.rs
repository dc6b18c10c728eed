//! A caller in the lobby, as the sysop's desk knows them.

use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;
use tokio::sync::watch;

use super::host::Host;
use super::wire::End;
use crate::accounts::Account;
use crate::door::{Announcement, CallersEntry, Ending, LOBBY, LoggedCall, Preferences, Presence, Visitor};

/// They are on the list of who is on until this is dropped.
pub struct Listing {
    visitor: Visitor,
    began: SystemTime,
    pub account: Account,
    pub desk_changes: watch::Receiver<()>,
    pub presence: Option<Presence>,
}

pub struct DeskNews {
    pub preferences: Preferences,
    /// Those that are new to the caller, and now count as heard.
    pub announcements: Vec<Announcement>,
}

impl Listing {
    pub async fn begin(host: &Arc<Host>, account: Account, node: u32, began: SystemTime) -> Result<Self> {
        let alias = Some(account.name.clone());
        let visitor = Visitor::new(LOBBY, account.identity(), alias, Some(node), &host.board.config, host.clock);
        let desk_changes = host.desk_changes.subscribe();
        // A call can do without its place on the list.
        host.on_disk(move |host| {
            Ok(Self { presence: visitor.arrive(&host.board.dir, began).ok(), visitor, began, account, desk_changes })
        })
        .await
    }

    /// Follows a rename.
    pub fn update(&mut self, account: Account) {
        if account.name != self.account.name {
            self.visitor.alias = Some(account.name.clone());
            self.presence.take_if(|presence| presence.update(&self.visitor).is_err());
        }
        self.account = account;
    }

    /// Ends the call if the sysop has said so. `is_arriving` makes that a refusal in the call log.
    pub async fn check_desk(&self, host: &Arc<Host>, is_arriving: bool) -> Result<DeskNews, End> {
        let visitor = self.visitor.clone();
        let length = self.began.elapsed().unwrap_or_default();
        let collected = host.on_disk(move |host| {
            let (dir, config, today) = (&host.board.dir, &host.board.config, host.clock.today());
            let mut entry = CallersEntry::open(dir, config, LOBBY, &visitor.caller)?;
            let orders = host.read_desk(|desk| desk.orders_for(&visitor, entry.heard(), today))?;
            if let Some(dismissal) = orders.dismissal {
                let ending = if is_arriving { Ending::Refused } else { Ending::Kicked };
                let call = LoggedCall::new(visitor, length, ending, dismissal.reason().as_deref());
                call.append(dir, config).unwrap_or_else(|error| host.log.note(error));
                return Ok(Err(End::told(dismissal)));
            }
            let (ids, announcements): (Vec<_>, _) = orders.announcements.into_iter().unzip();
            ids.last().map(|&latest| entry.hear(today, latest)).transpose()?;
            Ok(Ok(DeskNews { preferences: entry.preferences(), announcements }))
        });
        collected.await?
    }
}
