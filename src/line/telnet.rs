//! Takes telnet's commands out of a socket's input.
//!
//! The board has done the negotiating, so nothing is answered. A socket that the board has already decoded passes
//! through unharmed, because an IAC that no command follows is data.

const IAC: u8 = 0xFF;
const WILL: u8 = 0xFB;
const DONT: u8 = 0xFE;
const BEGIN_SUBNEGOTIATION: u8 = 0xFA;
const END_SUBNEGOTIATION: u8 = 0xF0;

#[derive(Clone, Copy, Default)]
pub(super) enum Telnet {
    #[default]
    Data,
    Command,
    Option,
    /// One that never ends would swallow the rest of the call, so it has only so much `room`.
    Subnegotiation {
        room: u8,
        after_iac: bool,
    },
}

impl Telnet {
    pub fn strip(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut data = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            *self = match (*self, byte) {
                (Self::Data, IAC) => Self::Command,
                (Self::Data, _) | (Self::Command, IAC) => {
                    data.push(byte);
                    Self::Data
                }
                (Self::Command, WILL..=DONT) => Self::Option,
                (Self::Command, BEGIN_SUBNEGOTIATION) => Self::Subnegotiation { room: u8::MAX, after_iac: false },
                (Self::Command, ..END_SUBNEGOTIATION) => {
                    data.extend([IAC, byte]);
                    Self::Data
                }
                (Self::Command | Self::Option | Self::Subnegotiation { room: 0, .. }, _)
                | (Self::Subnegotiation { after_iac: true, .. }, END_SUBNEGOTIATION) => Self::Data,
                (Self::Subnegotiation { room, after_iac }, _) => {
                    Self::Subnegotiation { room: room - 1, after_iac: byte == IAC && !after_iac }
                }
            };
        }
        data
    }
}

#[cfg(test)]
mod tests {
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
}
