//! SSH, which offers a terminal and nothing else.

mod handler;
mod settings;

use std::io;
use std::sync::Arc;

use russh::server::{Config, Msg};
use russh::{Channel, ChannelMsg};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::arrival::Arrival;
use super::link::Link;
use super::profile::Profile;
use super::wire::{BoxFuture, End, Incoming, LINGER, Window, Wire};
use handler::{Event, Handler, Proof};
pub use settings::settings;

/// NetRunner, which claims 80 x 48 whatever it has.
const MISREPORTS_SIZE: &[u8] = b"SSH-2.0-cryptlib";
/// What a packet costs besides its data.
const PACKET_SIZE: usize = 32;

pub async fn answer(arrival: Arc<Arrival>, stream: TcpStream, settings: Arc<Config>) {
    let (sender, events) = mpsc::unbounded_channel();
    let handler = Handler::new(arrival.clone(), sender);
    let Some(Ok((_, protocol))) = arrival.handshake(russh::server::start_stream(settings, stream, handler)).await
    else {
        return;
    };
    let mut protocol = Box::pin(protocol);
    let mut call = Box::pin(call(arrival, events));
    // Each is let finish after the other: the door must be waited for, and the last words sent.
    tokio::select! {
        _ = &mut protocol => {
            drop(protocol);
            call.await;
        }
        () = &mut call => drop(timeout(LINGER, protocol).await),
    }
}

async fn call(arrival: Arc<Arrival>, mut events: mpsc::UnboundedReceiver<Event>) {
    if arrival.handshake(events.recv()).await.flatten().is_none() {
        return;
    }
    let opened = tokio::select! {
        opened = timeout(arrival.host.limits().sign_in_time, open_terminal(&mut events)) => opened,
        () = arrival.host.until_closing() => return,
    };
    let Ok(Some((wire, profile, proof))) = opened else { return arrival.note("no terminal was opened") };
    drop(events);
    let mut link = Link::new(arrival, Box::new(wire), profile);
    let outcome = converse(&mut link, proof).await;
    link.finish(outcome).await;
}

/// Waits for a channel that asks for a shell. The handler has refused whatever else was asked.
async fn open_terminal(events: &mut mpsc::UnboundedReceiver<Event>) -> Option<(SshWire, Profile, Proof)> {
    loop {
        let Event::Session { mut channel, proof, client } = events.recv().await? else { continue };
        let mut profile = Profile::of_terminal(&["dumb".into()], None);
        loop {
            match channel.wait().await {
                Some(ChannelMsg::RequestPty { term, col_width, row_height, .. }) => {
                    let window = Window::new(col_width, row_height).filter(|_| client != MISREPORTS_SIZE);
                    profile = Profile::of_terminal(&[term], window);
                }
                Some(ChannelMsg::RequestShell { .. }) => return Some((SshWire(channel), profile, *proof)),
                Some(ChannelMsg::Exec { .. } | ChannelMsg::RequestSubsystem { .. } | ChannelMsg::Close) | None => break,
                Some(_) => {}
            }
        }
    }
}

async fn converse(link: &mut Link, proof: Proof) -> Result<(), End> {
    link.probe().await?;
    let account = match proof {
        Proof::Owner(account, token) => link.arrival.credentials.welcome(&account, token).await?,
        Proof::Stranger(stranger) => link.sign_in(stranger).await?,
    };
    link.lobby(account, None).await
}

struct SshWire(Channel<Msg>);

impl Wire for SshWire {
    fn receive(&mut self) -> BoxFuture<'_, Result<Incoming, End>> {
        Box::pin(async {
            let packet = Incoming { size: PACKET_SIZE, ..Incoming::default() };
            Ok(match self.0.wait().await {
                Some(ChannelMsg::Data { data }) => Incoming { size: data.len(), typed: data.into(), ..packet },
                Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                    Incoming { window: Window::new(col_width, row_height), ..packet }
                }
                Some(ChannelMsg::Eof | ChannelMsg::Close) | None => return Err(End::Gone),
                Some(_) => packet,
            })
        })
    }

    fn send<'a>(&'a mut self, bytes: &'a [u8]) -> BoxFuture<'a, io::Result<()>> {
        Box::pin(async { self.0.data_bytes(bytes.to_vec()).await.map_err(io::Error::other) })
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, ()> {
        Box::pin(async move {
            let _ = self.0.exit_status(0).await;
            let _ = self.0.eof().await;
            let _ = self.0.close().await;
        })
    }
}
