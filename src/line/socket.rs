//! A socket on which the board waits for its door.

use std::net::{Ipv4Addr, TcpStream};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io};

use crate::sys::{self, Port};

const CONNECT_TIME: Duration = Duration::from_secs(5);

/// Where on this machine a board waits for its door.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Loopback(u16),
    Unix(PathBuf),
}

impl FromStr for Endpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Self::Unix(text.into()));
        }
        text.parse().ok().filter(|&port| port > 0).map(Self::Loopback).ok_or("a port must be from 1 to 65535")
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loopback(port) => write!(f, "127.0.0.1:{port}"),
            Self::Unix(path) => path.display().fmt(f),
        }
    }
}

impl Endpoint {
    pub(super) fn connect(&self) -> io::Result<Port> {
        match self {
            Self::Loopback(port) => {
                sys::take_socket(TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, *port).into(), CONNECT_TIME)?)
            }
            Self::Unix(path) => sys::connect_by_path(path),
        }
    }
}
