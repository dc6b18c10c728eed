//! What the four ways in have in common.

use std::io;
use std::pin::Pin;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub const READ_SIZE: usize = 1024;
/// For a caller's end to take the last words.
pub const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub columns: u16,
    pub rows: u16,
}

impl Window {
    pub const USUAL: Self = Self { columns: 80, rows: 24 };

    /// `None` for a size that no screen has.
    pub fn new(columns: u32, rows: u32) -> Option<Self> {
        let is_real = (10..=1000).contains(&columns) && (3..=500).contains(&rows);
        is_real.then_some(Self { columns: columns as u16, rows: rows as u16 })
    }
}

/// What came in one read, which may be nothing that matters.
#[derive(Debug, Default, PartialEq)]
pub struct Incoming {
    pub typed: Vec<u8>,
    pub window: Option<Window>,
    /// Bytes that it took, with the protocol's own.
    pub size: usize,
}

/// Why a call is over.
#[derive(Debug)]
pub enum End {
    Gone,
    /// In words for the caller.
    Told(String),
    /// By the sysop, in a door, which has said so.
    Dismissed,
    Failed(anyhow::Error),
}

impl End {
    pub fn told(why: impl ToString) -> Self {
        Self::Told(why.to_string())
    }
}

impl From<anyhow::Error> for End {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// A caller's connection, with its protocol taken off. No text that is sent holds 0xFF, so none needs escaping.
///
/// Its futures are boxed, so that the lobby and all else above it is compiled once for the four protocols.
pub trait Wire: Send {
    /// Nothing is lost if this is dropped unfinished.
    fn receive(&mut self) -> BoxFuture<'_, Result<Incoming, End>>;

    fn send<'a>(&'a mut self, bytes: &'a [u8]) -> BoxFuture<'a, io::Result<()>>;

    fn close(self: Box<Self>) -> BoxFuture<'static, ()>;

    /// Names the door that the caller is in, for a client that can ring back to it.
    fn note_door(&mut self, _code: Option<&str>) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }

    /// Whether the terminal has yet to give its names or its size, where it does that during the call.
    fn is_negotiating(&self) -> bool {
        false
    }

    /// Those that it has given during the call.
    fn terminal_names(&self) -> &[String] {
        &[]
    }
}

pub async fn read_some(stream: &mut TcpStream) -> Result<Vec<u8>, End> {
    let mut bytes = Vec::with_capacity(READ_SIZE);
    if let Ok(1..) = stream.read_buf(&mut bytes).await { Ok(bytes) } else { Err(End::Gone) }
}

/// Closing with input unread would reset the connection, and could lose the last words.
pub async fn hang_up(mut stream: TcpStream) {
    let _ = stream.shutdown().await;
    let _ = tokio::io::copy(&mut stream.take(READ_SIZE as u64), &mut tokio::io::sink()).await;
}
