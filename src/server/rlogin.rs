//! RLogin (RFC 1282), as boards use it: a board vouches for its user with its secret.
//!
//! A board that is set up wrongly sends its user's real password, so no field is ever logged or repeated.

use std::io;
use std::sync::Arc;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use super::arrival::Arrival;
use super::credentials::Refusal;
use super::link::Link;
use super::lobby::entry_named;
use super::profile::Profile;
use super::relay::{Destination, Guest};
use super::wire::{self, BoxFuture, End, Incoming, LINGER, Window, Wire};
use crate::accounts::Tag;
use crate::doors::Entry;
use crate::dropfile::Realm;
use crate::term::{Charset, safe_name};

const ACCEPTED: u8 = 0;
pub const REFUSED: u8 = 1;
const ASK_WINDOW: u8 = 0x80;
const WINDOW_MARK: &[u8] = b"\xff\xffss";
const WINDOW_LENGTH: usize = 12;
const NOT_RLOGIN: &str = "This port is for boards that call by RLogin.";
const TOO_LONG: &str = "A field of the RLogin handshake is too long.";
const NO_TAG: &str = "Your board must send its secret and [TAG]alias. Please tell its sysop.";
const NOT_LINKED: &str = "This server does not know your board's tag and secret. Please tell its sysop.";

pub async fn answer(arrival: Arc<Arrival>, mut stream: TcpStream) {
    let vouched = match arrival.handshake(vouch(&arrival, &mut stream)).await {
        None | Some(Err(End::Gone | End::Dismissed)) => return,
        Some(Ok(vouched)) => Ok(vouched),
        Some(Err(End::Told(why))) => Err(why),
        Some(Err(End::Failed(error))) => {
            arrival.note(format_args!("{error:#}"));
            Err(Refusal::Failed(error).to_string())
        }
    };
    match vouched {
        Ok((guest, handshake)) => {
            arrival.note(format_args!("a caller from {}", guest.realm));
            arrival.ticket.stop_counting_address();
            let Ok(mut link) = accept(&arrival, stream, &handshake).await else { return arrival.note("hung up") };
            match play(&mut link, &guest, &handshake.terminal).await {
                // The board's own menu comes next.
                Ok(()) => _ = tokio::time::timeout(LINGER, link.wire.close()).await,
                ended => link.finish(ended).await,
            }
        }
        Err(why) => {
            arrival.note(&why);
            let _ = stream.write_all(&[&[REFUSED], why.as_bytes(), b"\r\n"].concat()).await;
            let _ = tokio::time::timeout(LINGER, wire::hang_up(stream)).await;
        }
    }
}

async fn vouch(arrival: &Arrival, stream: &mut TcpStream) -> Result<(Guest, Handshake), End> {
    let config = &arrival.host.board.config;
    let mut bytes = Vec::new();
    let handshake = loop {
        bytes.extend(wire::read_some(stream).await?);
        let read = Handshake::read(&bytes, config.server.field_size as usize, config.for_drop_files().charset);
        if let Some(handshake) = read.map_err(End::told)? {
            break handshake;
        }
    };
    let claim = handshake.claim().ok_or(End::told(NO_TAG))?;
    match arrival.credentials.vouch(arrival.source, &claim.tag, claim.secret).await {
        Err(Refusal::WrongPassword) => return Err(End::told(NOT_LINKED)),
        vouched => vouched?,
    }
    let guest = claim.guest().ok_or(End::told(NO_TAG))?;
    Ok((guest, handshake))
}

async fn accept(arrival: &Arc<Arrival>, mut stream: TcpStream, handshake: &Handshake) -> io::Result<Link> {
    stream.write_all(&[ACCEPTED]).await?;
    let _ = socket2::SockRef::from(&stream).send_out_of_band(&[ASK_WINDOW]);
    let mut held = Vec::new();
    let early = without_window_sizes(&mut held, &handshake.rest);
    let profile = Profile::of_terminal(std::slice::from_ref(&handshake.terminal), early.window);
    let mut link = Link::new(arrival.clone(), Box::new(RloginWire { stream, held }), profile);
    link.typed.extend(early.typed);
    Ok(link)
}

async fn play(link: &mut Link, guest: &Guest, terminal: &str) -> Result<(), End> {
    link.probe().await?;
    let code = terminal.to_lowercase();
    let entry = code.strip_prefix("xtrn=").and_then(entry_named).or(Entry::all().next()).ok_or(End::Gone)?;
    link.visit(guest, Destination::Door(entry)).await
}

#[derive(Debug, PartialEq)]
struct Handshake {
    first: String,
    second: String,
    /// Without its speed.
    terminal: String,
    /// What came after it.
    rest: Vec<u8>,
}

struct Claim<'a> {
    tag: Tag,
    secret: &'a str,
    alias: &'a str,
}

impl Handshake {
    /// `None` until it has all come.
    fn read(bytes: &[u8], longest: usize, charset: Charset) -> Result<Option<Self>, &'static str> {
        let parts: Vec<_> = bytes.splitn(5, |&byte| byte == 0).collect();
        let text = |field| charset.decode(field).into_owned();
        match parts[..] {
            [[_, ..], ..] => Err(NOT_RLOGIN),
            _ if parts.iter().take(4).any(|field| field.len() > longest) => Err(TOO_LONG),
            [_, first, second, terminal, rest] => Ok(Some(Self {
                first: text(first),
                second: text(second),
                terminal: text(terminal).split('/').next().unwrap_or_default().into(),
                rest: rest.into(),
            })),
            _ => Ok(None),
        }
    }

    /// Boards disagree about which field is the user's, so the one with the tag is.
    fn claim(&self) -> Option<Claim<'_>> {
        [(&self.second, &self.first), (&self.first, &self.second)].into_iter().find_map(|(user, other)| {
            let (inside, alias) = user.strip_prefix('[')?.split_once(']')?;
            let (tag, secret) = inside.split_once(':').unwrap_or((inside, other));
            Some(Claim { tag: tag.parse().ok()?, secret, alias: alias.trim() })
        })
    }
}

impl Claim<'_> {
    fn guest(&self) -> Option<Guest> {
        Some(Guest {
            realm: Realm::Linked(self.tag.to_string().to_lowercase()),
            alias: safe_name(self.alias)?,
            // Two users whose aliases differ only by a colour code are still two.
            user_key: self.alias.to_lowercase().escape_default().to_string(),
        })
    }
}

struct RloginWire {
    stream: TcpStream,
    /// What may be the start of a window's size.
    held: Vec<u8>,
}

fn without_window_sizes(held: &mut Vec<u8>, bytes: &[u8]) -> Incoming {
    let mut incoming = Incoming { size: bytes.len(), ..Incoming::default() };
    for &byte in bytes {
        held.push(byte);
        while !held.iter().zip(WINDOW_MARK).all(|(one, other)| one == other) {
            incoming.typed.push(held.remove(0));
        }
        if held.len() == WINDOW_LENGTH {
            let number = |at: usize| u16::from_be_bytes([held[at], held[at + 1]]).into();
            incoming.window = Window::new(number(6), number(4)).or(incoming.window);
            held.clear();
        }
    }
    incoming
}

impl Wire for RloginWire {
    fn receive(&mut self) -> BoxFuture<'_, Result<Incoming, End>> {
        Box::pin(async {
            let bytes = wire::read_some(&mut self.stream).await?;
            Ok(without_window_sizes(&mut self.held, &bytes))
        })
    }

    fn send<'a>(&'a mut self, bytes: &'a [u8]) -> BoxFuture<'a, io::Result<()>> {
        Box::pin(self.stream.write_all(bytes))
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, ()> {
        Box::pin(wire::hang_up(self.stream))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(bytes: &[u8]) -> Result<Option<Handshake>, &'static str> {
        Handshake::read(bytes, 32, Charset::CP437)
    }

    #[test]
    fn each_boards_way_of_putting_it_is_the_same_claim() {
        for fields in ["pw\0[DEN]Zed [2]", "root\0[den:pw]Zed [2]", "[Den] Zed [2]\0pw"] {
            let handshake = read(format!("\0{fields}\0xtrn=exam/9600\0").as_bytes()).unwrap().unwrap();
            let Claim { tag, secret, alias } = handshake.claim().unwrap();
            assert_eq!((&*tag.to_string(), secret, alias, &*handshake.terminal), ("DEN", "pw", "Zed [2]", "xtrn=exam"));
        }
    }

    proptest! {
        #![proptest_config(crate::server::seeded())]

        #[test]
        fn a_handshake_is_read_only_when_whole_and_refused_as_soon_as_a_field_is_too_long(
            fields in prop::array::uniform3(prop::collection::vec(1..=255u8, 0..40)),
        ) {
            let bytes = [&[][..], &fields[0], &fields[1], &fields[2], &[]].join(&0);
            let too_long = |part: &[u8]| part.split(|&byte| byte == 0).any(|field| field.len() > 32);
            for end in 0..=bytes.len() {
                let wanted = if too_long(&bytes[..end]) { Err(TOO_LONG) } else { Ok(end == bytes.len()) };
                prop_assert_eq!(read(&bytes[..end]).map(|handshake| handshake.is_some()), wanted);
            }
        }

        #[test]
        fn no_alias_can_add_a_line_to_the_drop_file(alias in "([\r\n \x1b|04\\]]|\\PC){0,12}") {
            if let Some(guest) = (Claim { tag: "DEN".parse().unwrap(), secret: "", alias: alias.trim() }).guest() {
                for line in [guest.alias, guest.user_key] {
                    prop_assert!(!line.trim().is_empty() && !line.contains(char::is_control));
                }
            }
        }

        #[test]
        fn a_windows_size_is_taken_out_of_any_typing(
            before in prop::collection::vec(prop::sample::select(&b"\xffa\r"[..]), 0..9),
            columns in 10..300u16,
            size in 1..9usize,
        ) {
            let stream = [&before[..], WINDOW_MARK, &[0, 30], &columns.to_be_bytes(), &[0xff; 4], b"k"].concat();
            let mut held = Vec::new();
            let read: Vec<_> = stream.chunks(size).map(|bytes| without_window_sizes(&mut held, bytes)).collect();
            prop_assert_eq!(read.iter().find_map(|incoming| incoming.window), Window::new(columns.into(), 30));
            prop_assert_eq!(read.into_iter().flat_map(|incoming| incoming.typed).collect::<Vec<_>>(), [&before[..], b"k"].concat());
        }
    }
}
