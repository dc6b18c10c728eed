//! How many connections are open, in all and from each address.

use std::collections::BTreeMap;
use std::fmt;
use std::net::{IpAddr, Ipv6Addr};

use tokio::sync::watch;

/// Above the nodes of most boards that share the world.
const FIRST_NODE: u32 = 101;

/// An address as the limits count it. One household has a whole IPv6 /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source(IpAddr);

impl From<IpAddr> for Source {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(long) if !long.is_loopback() => Ipv6Addr::from_bits(long.to_bits() >> 64 << 64).into(),
            whole => whole,
        })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Crowded {
    #[error("Every line is busy. Please call again soon.")]
    Server,
    #[error("There are too many connections from your address. Close one, and call again.")]
    Address,
}

/// Each node that is in use, with the address that it counts against.
type Nodes = watch::Sender<BTreeMap<u32, Option<Source>>>;

pub struct Gate {
    most: u32,
    most_per_address: u32,
    nodes: Nodes,
}

/// One connection's place, until it is dropped.
pub struct Ticket {
    pub node: u32,
    nodes: Nodes,
}

impl Gate {
    pub fn new(most: u32, most_per_address: u32) -> Self {
        Self { most, most_per_address, nodes: Nodes::default() }
    }

    /// With no source, it counts only towards the total.
    pub fn admit(&self, source: Option<Source>) -> Result<Ticket, Crowded> {
        let mut node = Err(Crowded::Address);
        self.nodes.send_modify(|nodes| {
            let alike = nodes.values().filter(|other| other.is_some() && **other == source).count();
            if alike < self.most_per_address as usize {
                node =
                    (FIRST_NODE..FIRST_NODE + self.most).find(|node| !nodes.contains_key(node)).ok_or(Crowded::Server);
                nodes.extend(node.map(|node| (node, source)));
            }
        });
        Ok(Ticket { node: node?, nodes: self.nodes.clone() })
    }

    pub async fn until_empty(&self) {
        let _ = self.nodes.subscribe().wait_for(BTreeMap::is_empty).await;
    }
}

impl Ticket {
    /// For a linked board, all of whose callers come from its address.
    pub fn stop_counting_address(&self) {
        self.nodes.send_modify(|nodes| _ = nodes.insert(self.node, None));
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.nodes.send_modify(|nodes| _ = nodes.remove(&self.node));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_household_is_one_address_however_it_is_written() {
        let source = |text: &str| Source::from(text.parse::<IpAddr>().unwrap());
        assert_eq!(source("2001:db8:1:2::1"), source("2001:db8:1:2:ffff::9"));
        assert_ne!(source("2001:db8:1:2::1"), source("2001:db8:1:3::1"));
        assert_eq!(source("::ffff:192.0.2.1"), source("192.0.2.1"));
        assert_ne!(source("::ffff:192.0.2.1"), source("::ffff:192.0.2.2"));
    }
}
