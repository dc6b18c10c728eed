//! The keys that a game can be given.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Never a control character.
    Char(char),
    /// With a lower-case letter.
    Ctrl(char),
    Enter,
    /// The Enter with which a client in line mode sent the keys before it. It ends a line of text, and is no key else.
    LineEnd,
    Escape,
    Backspace,
    Delete,
    /// 7F, from a terminal whose Backspace is 08. It is Delete, but at the end of a line Backspace.
    Rubout,
    Tab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// The same key with a letter in upper case, for matching commands.
    pub fn upper(self) -> Self {
        if let Self::Char(glyph) = self { Self::Char(glyph.to_ascii_uppercase()) } else { self }
    }
}
