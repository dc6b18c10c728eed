//! Players' text stays text.

use unicode_width::UnicodeWidthChar;

/// One line of `text` that no terminal or BBS will obey, even when other text is put next to it.
///
/// Escape sequences, control codes and invisible characters go, and other white space becomes a space. Every `|`
/// becomes `/`. An `@` becomes `*` unless it stands alone or is as in `name@host` and `@command`.
pub fn safe_text(text: &str) -> String {
    let mut visible = String::with_capacity(text.len());
    let mut glyphs = text.chars().peekable();
    while let Some(glyph) = glyphs.next() {
        match glyph {
            '\x1b' if glyphs.next_if_eq(&'[').is_some() => {
                while glyphs.next_if(|part| (' '..='?').contains(part)).is_some() {}
                glyphs.next_if(|last| ('@'..='~').contains(last));
            }
            '|' => visible.push('/'),
            // CP437 keeps these pictures at Ctrl-A and Ctrl-C, which start Synchronet's and WWIV's codes.
            '☺' | '♥' => visible.push('*'),
            _ if glyph.is_whitespace() => visible.push(' '),
            _ if glyph.width().is_some_and(|width| width > 0) => visible.push(glyph),
            _ => {}
        }
    }
    let disarm = |word: &str| if has_at_code(word) { word.replace('@', "*") } else { word.into() };
    visible.split(' ').map(disarm).collect::<Vec<_>>().join(" ")
}

/// Whether the word holds `@CLS@`, `@X0F` or `@1F@`, or a part of one that a neighbour could complete.
fn has_at_code(word: &str) -> bool {
    let Some((_, after)) = word.split_once('@').filter(|_| word != "@") else { return false };
    let colour = after.strip_prefix('x').is_some_and(|digits| digits.chars().take(2).all(|c| c.is_ascii_hexdigit()));
    colour || after.contains('@') || !after.starts_with(|first: char| first.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn codes_are_disarmed_and_ordinary_text_is_kept() {
        assert_eq!(safe_text("\x1b[1;31mred\x01r\x035|04 @CLS@ @X0F @x0f\r\n\u{202e}!"), "redr5/04 *CLS* *X0F *x0f  !");
        let ordinary = "Zoë says: try @dig, or mail me@example.org @ 5 o'clock (100%)";
        assert_eq!(safe_text(ordinary), ordinary);
    }

    proptest! {
        #[test]
        fn nothing_survives_and_a_second_pass_changes_nothing(text in "([@|Xx0F \x01\x1b\\[m\u{9b}\u{200b}]|\\PC){0,24}") {
            let safe = safe_text(&text);
            prop_assert!(!safe.contains(|c: char| c.is_control() || c == '|') && !safe.contains("@X"));
            prop_assert!(safe.split(' ').all(|word| word.matches('@').count() < 2));
            prop_assert_eq!(safe_text(&safe), safe);
        }
    }
}
