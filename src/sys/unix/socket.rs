//! A socket that the board hands over, or one on which it waits.

use std::io;
use std::net::TcpStream;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;

use rustix::net::{SocketType, getpeername, sockopt};

use super::{Port, inherited};

pub(super) fn is_connected(fd: impl AsFd) -> bool {
    sockopt::socket_type(&fd) == Ok(SocketType::STREAM) && getpeername(&fd).is_ok()
}

/// A copy of the descriptor with this number, if it is a connected socket.
fn duplicate(handle: i32) -> Option<OwnedFd> {
    inherited::duplicate(handle).filter(|fd| is_connected(fd))
}

pub fn is_live_socket(handle: i32) -> bool {
    duplicate(handle).is_some()
}

/// Where input and output are both sockets, a handle of 0 may be only half of the line.
pub fn is_part_of_stdio(handle: i32) -> bool {
    handle == 0 && is_connected(io::stdout())
}

pub fn inherit_socket(handle: i32) -> io::Result<Port> {
    port(duplicate(handle).ok_or_else(|| io::Error::other("the board did not pass a connected socket there"))?)
}

pub fn take_socket(stream: TcpStream) -> io::Result<Port> {
    port(stream.into())
}

pub fn connect_by_path(path: &Path) -> io::Result<Port> {
    port(UnixStream::connect(path)?.into())
}

fn port(socket: OwnedFd) -> io::Result<Port> {
    // A Unix socket has no delay to turn off.
    let _ = sockopt::set_tcp_nodelay(&socket, true);
    Ok(Port::new(socket.try_clone()?, socket))
}
