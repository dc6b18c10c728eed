//! Telnet: RFCs 854 to 858, with the window's size (1073) and the terminal's type (1091).

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};

use super::arrival::Arrival;
use super::link::Link;
use super::profile::Profile;
use super::sign_in::Stranger;
use super::wire::{self, BoxFuture, End, Incoming, Window, Wire};
use crate::line::telnet::{BEGIN_SUBNEGOTIATION, DONT, END_SUBNEGOTIATION, IAC, Piece, Telnet, WILL};

const WONT: u8 = 0xFC;
const DO: u8 = 0xFD;

const BINARY: u8 = 0;
const ECHO: u8 = 1;
const NO_GO_AHEAD: u8 = 3;
const TERMINAL_TYPE: u8 = 24;
const WINDOW_SIZE: u8 = 31;

const OFFERS: [(u8, u8); 7] = [
    (WILL, ECHO),
    (WILL, NO_GO_AHEAD),
    (DO, NO_GO_AHEAD),
    (WILL, BINARY),
    (DO, BINARY),
    (DO, TERMINAL_TYPE),
    (DO, WINDOW_SIZE),
];
const ASK_TYPE: [u8; 6] = [IAC, BEGIN_SUBNEGOTIATION, TERMINAL_TYPE, 1, IAC, END_SUBNEGOTIATION];
/// A MUD client says what it can do in its third.
const MOST_NAMES: usize = 3;
/// Some clients answer nothing, and are let in all the same.
const TIME_TO_NEGOTIATE: Duration = Duration::from_millis(700);
const WARNING: &str = "Telnet does not hide your password from the network. Use one that you use nowhere else.";

pub async fn answer(arrival: Arc<Arrival>, stream: TcpStream) {
    let negotiation = Negotiation::new(arrival.host.limits().field_size as usize);
    let mut link = Link::new(arrival, Box::new(TelnetWire { stream, negotiation }), Profile::of_terminal(&[], None));
    let outcome = converse(&mut link).await;
    link.finish(outcome).await;
}

async fn converse(link: &mut Link) -> Result<(), End> {
    link.send(OFFERS.map(|(verb, option)| [IAC, verb, option]).as_flattened()).await?;
    let deadline = Instant::now() + TIME_TO_NEGOTIATE;
    while link.wire.is_negotiating()
        && let Ok(received) = timeout_at(deadline, link.receive()).await
    {
        received?;
    }
    link.profile = Profile::of_terminal(link.wire.terminal_names(), link.profile.window);
    link.probe().await?;
    let account = link.sign_in(Stranger { token: None, suggested_name: String::new(), warning: Some(WARNING) }).await?;
    link.lobby(account, None).await
}

struct TelnetWire {
    stream: TcpStream,
    negotiation: Negotiation,
}

impl Wire for TelnetWire {
    fn receive(&mut self) -> BoxFuture<'_, Result<Incoming, End>> {
        Box::pin(async {
            let (incoming, replies) = self.negotiation.read(&wire::read_some(&mut self.stream).await?)?;
            if !replies.is_empty() {
                // A client that has left no room for these is not reading.
                let _ = self.stream.try_write(&replies);
            }
            Ok(incoming)
        })
    }

    fn send<'a>(&'a mut self, bytes: &'a [u8]) -> BoxFuture<'a, io::Result<()>> {
        Box::pin(self.stream.write_all(bytes))
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, ()> {
        Box::pin(wire::hang_up(self.stream))
    }

    fn is_negotiating(&self) -> bool {
        !self.negotiation.is_settled()
    }

    fn terminal_names(&self) -> &[String] {
        &self.negotiation.names
    }
}

struct Negotiation {
    decoder: Telnet,
    names: Vec<String>,
    has_asked_type: bool,
    knows_type: bool,
    knows_size: bool,
}

impl Negotiation {
    fn new(room: usize) -> Self {
        let decoder = Telnet::with_room(room);
        Self { decoder, names: Vec::new(), has_asked_type: false, knows_type: false, knows_size: false }
    }

    fn is_settled(&self) -> bool {
        self.knows_type && self.knows_size
    }

    /// With what to send back. Neither an answer nor a refusal is answered, so no loop can start.
    fn read(&mut self, bytes: &[u8]) -> Result<(Incoming, Vec<u8>), End> {
        let mut incoming = Incoming { size: bytes.len(), ..Incoming::default() };
        let mut replies = Vec::new();
        for piece in self.decoder.read(bytes) {
            match piece {
                Piece::Data(byte) => incoming.typed.push(byte),
                Piece::Negotiation { verb, option } => match (verb, option) {
                    (WILL, TERMINAL_TYPE) if !std::mem::replace(&mut self.has_asked_type, true) => {
                        replies.extend(ASK_TYPE)
                    }
                    (WONT, TERMINAL_TYPE) => self.knows_type = true,
                    (WONT, WINDOW_SIZE) => self.knows_size = true,
                    (WILL, _) if !OFFERS.contains(&(DO, option)) => replies.extend([IAC, DONT, option]),
                    (DO, _) if !OFFERS.contains(&(WILL, option)) => replies.extend([IAC, WONT, option]),
                    _ => {}
                },
                Piece::Subnegotiation(inside) => match inside[..] {
                    [WINDOW_SIZE, a, b, c, d] => {
                        self.knows_size = true;
                        let window = Window::new(u16::from_be_bytes([a, b]).into(), u16::from_be_bytes([c, d]).into());
                        incoming.window = window.or(incoming.window);
                    }
                    [TERMINAL_TYPE, 0, ref name @ ..] if !self.knows_type => {
                        let name = String::from_utf8_lossy(name).into_owned();
                        self.knows_type = self.names.contains(&name) || self.names.len() + 1 == MOST_NAMES;
                        self.names.push(name);
                        replies.extend(ASK_TYPE.iter().filter(|_| !self.knows_type));
                    }
                    _ => {}
                },
                Piece::Endless => return Err(End::told("Your telnet client sent a setting that is too long.")),
            }
        }
        Ok((incoming, replies))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn what_was_not_offered_is_refused_and_no_answer_is_answered() {
        let replies = |bytes: &[u8]| Negotiation::new(64).read(bytes).unwrap().1;
        assert_eq!(replies(&[IAC, WILL, 34, IAC, DO, 5]), [IAC, DONT, 34, IAC, WONT, 5]);
        assert_eq!(replies(&[IAC, DO, ECHO, IAC, WILL, WINDOW_SIZE, IAC, WONT, 34, IAC, DONT, 5]), b"");
        assert_eq!(replies(&[IAC, WILL, TERMINAL_TYPE, IAC, WILL, TERMINAL_TYPE]), ASK_TYPE);
    }

    proptest! {
        #![proptest_config(crate::server::seeded())]

        #[test]
        fn noise_reads_alike_however_it_is_divided(
            noise in prop::collection::vec(
                prop_oneof![any::<u8>(), prop::sample::select(&b"\xff\xff\xff\xfa\xf0\xfb\xfd\x18\x1f\0P"[..])],
                0..200,
            ),
            size in 1..9usize,
        ) {
            let read = |size| {
                let mut negotiation = Negotiation::new(64);
                let mut whole = (Vec::new(), Vec::new(), None);
                for bytes in noise.chunks(size) {
                    let (incoming, replies) = negotiation.read(bytes).ok()?;
                    whole.0.extend(incoming.typed);
                    whole.1.extend(replies);
                    whole.2 = incoming.window.or(whole.2);
                }
                assert!(negotiation.names.len() <= MOST_NAMES && whole.1.len() <= noise.len() + ASK_TYPE.len());
                Some(whole)
            };
            prop_assert_eq!(read(size), read(200));
        }
    }
}
