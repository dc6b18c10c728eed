//! The options that only wa-server reads.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub struct ServerConfig {
    pub telnet: Option<SocketAddr>,
    pub ssh: Option<SocketAddr>,
    pub web: Option<SocketAddr>,
    pub rlogin: Option<SocketAddr>,
    /// Whose word is taken for a browser's address.
    pub proxies: Vec<IpAddr>,
    pub connections: u32,
    pub connections_per_address: u32,
    pub sign_ups: u32,
    pub wrong_passwords: u32,
    pub hashes: u32,
    pub handshake_time: Duration,
    pub sign_in_time: Duration,
    pub send_time: Duration,
    pub field_size: u32,
    pub message_size: u32,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Self {
            telnet: Some(on_loopback(2323)),
            ssh: Some(on_loopback(2222)),
            web: Some(on_loopback(8080)),
            rlogin: None,
            proxies: Vec::new(),
            connections: 256,
            connections_per_address: 8,
            sign_ups: 5,
            wrong_passwords: 10,
            hashes: 2,
            handshake_time: Duration::from_secs(10),
            sign_in_time: Duration::from_secs(60),
            send_time: Duration::from_secs(30),
            field_size: 256,
            message_size: 4096,
        }
    }
}

fn on_loopback(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

/// Where to listen, or `None` for N. A port alone is on loopback, so that nothing is opened by accident.
pub fn listening_address(text: &str) -> Result<Option<SocketAddr>, String> {
    let port = text.strip_prefix("localhost:").unwrap_or(text).parse().map(on_loopback);
    match port.ok().or(text.parse().ok()) {
        None if super::values::switch(text) != Ok(false) => {
            Err("must be N, a port on this machine alone, or an address and port such as 0.0.0.0:2323".into())
        }
        address => Ok(address),
    }
}

pub(super) fn addresses(text: &str) -> Result<Vec<IpAddr>, String> {
    let words = text.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    let addresses = words.map(|word| word.parse().map(|address: IpAddr| address.to_canonical()));
    addresses.collect::<Result<_, _>>().map_err(|_| "must be addresses such as 127.0.0.1, with no ports".into())
}
