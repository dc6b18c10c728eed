//! A connection that has been let in, before its protocol has said who is calling.

use std::fmt::{self, Display};
use std::sync::Arc;

use tokio::time::timeout;

use super::credentials::Credentials;
use super::gate::{Crowded, Source, Ticket};
use super::host::Host;

pub struct Arrival {
    pub host: Arc<Host>,
    pub credentials: Arc<Credentials>,
    /// The way in, for the log.
    pub way: &'static str,
    pub source: Source,
    pub ticket: Ticket,
}

impl Arrival {
    pub fn admit(
        host: &Arc<Host>,
        credentials: &Arc<Credentials>,
        way: &'static str,
        source: Source,
    ) -> Result<Arc<Self>, Crowded> {
        let note = |crowded: &Crowded| host.log.note(format_args!("{way} {source}: {crowded}"));
        let ticket = host.gate.admit(Some(source)).inspect_err(note)?;
        Ok(Arc::new(Self { host: host.clone(), credentials: credentials.clone(), way, source, ticket }))
    }

    pub fn note(&self, what: impl Display) {
        self.host.log.note(format_args!("{self}: {what}"));
    }

    /// For the part of a call that comes before there is anybody to tell why it ends.
    pub async fn handshake<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            done = timeout(self.host.limits().handshake_time, work) => {
                done.inspect_err(|_| self.note("the handshake took too long")).ok()
            }
            () = self.host.until_closing() => None,
        }
    }
}

impl Display for Arrival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} node {}", self.way, self.source, self.ticket.node)
    }
}
