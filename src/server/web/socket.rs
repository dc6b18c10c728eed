//! A browser's call. Binary messages are the terminal's bytes. Text messages are JSON: the page gives its size, which
//! is answered so that it can tell a dead line, and the server names the door that the caller is in.

use std::io;
use std::sync::Arc;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::extract::{Query, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use tokio::time::timeout;

use super::browser::Browser;
use crate::server::arrival::Arrival;
use crate::server::host::Host;
use crate::server::link::Link;
use crate::server::lobby::entry_named;
use crate::server::profile::Profile;
use crate::server::wire::{BoxFuture, End, Incoming, LINGER, READ_SIZE, Window, Wire};
use crate::term::{Charset, TerminalKind};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PageOptions {
    columns: u32,
    rows: u32,
    plain: bool,
    door: String,
}

pub async fn upgrade(browser: Browser, Query(options): Query<PageOptions>, request: WebSocketUpgrade) -> Response {
    let longest = browser.shared.host.limits().message_size as usize;
    let request = request.max_message_size(longest).max_frame_size(longest).read_buffer_size(READ_SIZE);
    request.write_buffer_size(0).on_upgrade(move |socket| answer(browser, options, socket))
}

async fn answer(browser: Browser, options: PageOptions, socket: WebSocket) {
    let mut wire = PageWire { socket, door: None, owes_answer: false, host: browser.shared.host.clone() };
    let arrival = match Arrival::admit(&browser.shared.host, &browser.shared.credentials, "web", browser.source) {
        Ok(arrival) => arrival,
        Err(crowded) => return drop(timeout(LINGER, wire.close_with(close_code::AGAIN, &crowded.to_string())).await),
    };
    let window = Window::new(options.columns, options.rows);
    let profile = Profile { kind: TerminalKind::Page, charset: Charset::Utf8, is_plain: options.plain, window };
    let mut link = Link::new(arrival, Box::new(wire), profile);
    let call = async {
        let account = browser.account().await?.ok_or(End::told("You are signed out. Sign in on the front page."))?;
        let account = browser.shared.credentials.welcome(&account, browser.token()).await?;
        link.lobby(account, entry_named(&options.door)).await
    };
    let outcome = call.await;
    link.finish(outcome).await;
}

struct PageWire {
    socket: WebSocket,
    door: Option<String>,
    owes_answer: bool,
    host: Arc<Host>,
}

impl PageWire {
    async fn name_door(&mut self) {
        let _ = timeout(LINGER, self.socket.send(Message::text(json!({"door": self.door}).to_string()))).await;
    }

    async fn close_with(&mut self, code: u16, reason: &str) {
        if self.socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.is_ok() {
            while let Some(Ok(_)) = self.socket.recv().await {}
        }
    }
}

impl Wire for PageWire {
    fn receive(&mut self) -> BoxFuture<'_, Result<Incoming, End>> {
        Box::pin(async {
            if self.owes_answer {
                self.name_door().await;
                self.owes_answer = false;
            }
            Ok(match self.socket.recv().await {
                Some(Ok(Message::Binary(bytes))) => Incoming { size: bytes.len(), typed: bytes.into(), window: None },
                Some(Ok(Message::Text(text))) => {
                    self.owes_answer = true;
                    let size: PageOptions = serde_json::from_str(&text).unwrap_or_default();
                    Incoming { size: text.len(), typed: Vec::new(), window: Window::new(size.columns, size.rows) }
                }
                Some(Ok(Message::Ping(bytes) | Message::Pong(bytes))) => {
                    Incoming { size: bytes.len(), ..Incoming::default() }
                }
                Some(Ok(Message::Close(_)) | Err(_)) | None => return Err(End::Gone),
            })
        })
    }

    fn send<'a>(&'a mut self, bytes: &'a [u8]) -> BoxFuture<'a, io::Result<()>> {
        Box::pin(async { self.socket.send(Message::binary(bytes.to_vec())).await.map_err(io::Error::other) })
    }

    /// The page rings back by itself after any close but an ordinary one.
    fn close(mut self: Box<Self>) -> BoxFuture<'static, ()> {
        Box::pin(async move {
            self.close_with(if self.host.is_closing() { close_code::RESTART } else { close_code::NORMAL }, "").await;
        })
    }

    fn note_door(&mut self, code: Option<&str>) -> BoxFuture<'_, ()> {
        self.door = code.map(String::from);
        Box::pin(self.name_door())
    }
}
