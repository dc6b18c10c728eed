//! A socket that the board hands over, or one on which it waits.

use std::net::{Ipv4Addr, TcpStream};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io};

use rustix::net::{SocketType, getpeername, sockopt};

use super::Line;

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

pub(super) fn is_connected(fd: impl AsFd) -> bool {
    sockopt::socket_type(&fd) == Ok(SocketType::STREAM) && getpeername(&fd).is_ok()
}

/// A copy of the descriptor with this number, if it is a connected socket.
#[expect(unsafe_code, reason = "an inherited descriptor is known only by its number")]
pub(super) fn duplicate(handle: i32) -> Option<OwnedFd> {
    // SAFETY: the number is not -1, and is borrowed for one fcntl, which fails harmlessly if it is not open.
    let inherited = (handle >= 0).then(|| unsafe { BorrowedFd::borrow_raw(handle) })?;
    inherited.try_clone_to_owned().ok().filter(|fd| is_connected(fd))
}

pub(super) fn inherit(handle: i32) -> io::Result<Line> {
    line(duplicate(handle).ok_or_else(|| io::Error::other("the board did not pass a connected socket there"))?)
}

pub(super) fn connect(endpoint: &Endpoint) -> io::Result<Line> {
    line(match endpoint {
        Endpoint::Loopback(port) => {
            TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, *port).into(), CONNECT_TIME)?.into()
        }
        Endpoint::Unix(path) => UnixStream::connect(path)?.into(),
    })
}

fn line(socket: OwnedFd) -> io::Result<Line> {
    // A Unix socket has no delay to turn off.
    let _ = sockopt::set_tcp_nodelay(&socket, true);
    Ok(Line::new(socket.try_clone()?, socket))
}
