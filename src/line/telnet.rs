//! Tells telnet's commands from the data in a socket's input.
//!
//! A socket that a board has already decoded passes through unharmed, because an IAC that no command follows is data.

pub const IAC: u8 = 0xFF;
pub const WILL: u8 = 0xFB;
pub const DONT: u8 = 0xFE;
pub const BEGIN_SUBNEGOTIATION: u8 = 0xFA;
pub const END_SUBNEGOTIATION: u8 = 0xF0;

const USUAL_ROOM: usize = 255;

#[derive(Debug, PartialEq)]
pub enum Piece {
    Data(u8),
    Negotiation {
        verb: u8,
        option: u8,
    },
    /// Its option comes first.
    Subnegotiation(Vec<u8>),
    /// One that has used up its room. What follows is taken for data, or it would swallow the rest of the call.
    Endless,
}

#[derive(Default)]
enum State {
    #[default]
    Data,
    Command,
    Verb(u8),
    Subnegotiation {
        bytes: Vec<u8>,
        after_iac: bool,
    },
}

pub struct Telnet {
    state: State,
    room: usize,
}

impl Default for Telnet {
    fn default() -> Self {
        Self::with_room(USUAL_ROOM)
    }
}

impl Telnet {
    /// `room` is for the bytes of one subnegotiation.
    pub fn with_room(room: usize) -> Self {
        Self { state: State::Data, room }
    }

    /// For a door, whose board has done the negotiating.
    pub fn strip(&mut self, bytes: &[u8]) -> Vec<u8> {
        let data = |piece| if let Piece::Data(byte) = piece { Some(byte) } else { None };
        self.read(bytes).into_iter().filter_map(data).collect()
    }

    pub fn read(&mut self, bytes: &[u8]) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            match (std::mem::take(&mut self.state), byte) {
                (State::Data, IAC) => self.state = State::Command,
                (State::Data, _) | (State::Command, IAC) => pieces.push(Piece::Data(byte)),
                (State::Command, WILL..=DONT) => self.state = State::Verb(byte),
                (State::Command, BEGIN_SUBNEGOTIATION) => {
                    self.state = State::Subnegotiation { bytes: Vec::new(), after_iac: false }
                }
                (State::Command, ..END_SUBNEGOTIATION) => pieces.extend([IAC, byte].map(Piece::Data)),
                (State::Command, _) => {}
                (State::Verb(verb), option) => pieces.push(Piece::Negotiation { verb, option }),
                (State::Subnegotiation { bytes, after_iac: true }, END_SUBNEGOTIATION) => {
                    pieces.push(Piece::Subnegotiation(bytes))
                }
                (State::Subnegotiation { bytes, after_iac: false }, IAC) => {
                    self.state = State::Subnegotiation { bytes, after_iac: true }
                }
                (State::Subnegotiation { bytes, .. }, _) if bytes.len() >= self.room => pieces.push(Piece::Endless),
                (State::Subnegotiation { mut bytes, .. }, _) => {
                    bytes.push(byte);
                    self.state = State::Subnegotiation { bytes, after_iac: false };
                }
            }
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn commands_vanish_wherever_the_reads_divide_them() {
        let stream = b"a\xff\xfd\x01b\xff\xfa\x1f\x00\xff\xff\xf0\x18\xff\xf0c\xff\xf1\xff\xffd\xffe";
        for cut in 0..stream.len() {
            let mut telnet = Telnet::default();
            assert_eq!([telnet.strip(&stream[..cut]), telnet.strip(&stream[cut..])].concat(), b"abc\xffd\xffe");
        }
    }

    #[test]
    fn an_endless_subnegotiation_gives_the_keyboard_back() {
        let stream = [&b"\xff\xfa"[..], &[b'x'; 300]].concat();
        assert!(Telnet::default().strip(&stream).ends_with(b"xxx"));
    }

    proptest! {
        #[test]
        fn a_subnegotiation_comes_out_as_it_went_in(
            inside in prop::collection::vec(prop_oneof![any::<u8>(), Just(IAC), Just(END_SUBNEGOTIATION)], 0..20),
            size in 1..9usize,
        ) {
            let doubled = inside.iter().flat_map(|&byte| vec![byte; 1 + usize::from(byte == IAC)]);
            let stream: Vec<u8> = [IAC, BEGIN_SUBNEGOTIATION].into_iter().chain(doubled).chain(*b"\xff\xf0k").collect();
            let mut telnet = Telnet::with_room(20);
            let pieces: Vec<_> = stream.chunks(size).flat_map(|bytes| telnet.read(bytes)).collect();
            prop_assert_eq!(pieces, [Piece::Subnegotiation(inside), Piece::Data(b'k')]);
        }
    }
}
