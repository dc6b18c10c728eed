//! Players' text stays text.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::codes::{Certainty, code_at};

/// One line of `text` without any terminal's or board's codes, which go whole.
///
/// Other control codes and invisible characters go too, and white space becomes spaces. A code that forms only later,
/// from a neighbour or a stand-in, is the [`Encoder`](super::Encoder)'s to deal with.
pub fn safe_text(text: &str) -> String {
    let mut safe = text.to_owned();
    // Taking one code out can close up another.
    loop {
        let safer = without_codes(&safe);
        if safer == safe {
            return safe;
        }
        safe = safer;
    }
}

/// The same, with no spaces at its ends. Nothing, if nothing is left.
pub fn safe_name(text: &str) -> Option<String> {
    Some(safe_text(text).trim().to_owned()).filter(|name| !name.is_empty())
}

fn without_codes(text: &str) -> String {
    let text: String = if text.is_ascii() { text.into() } else { text.nfc().collect() };
    let mut kept = String::with_capacity(text.len());
    let mut rest = text.as_str();
    let mut is_coloured = false;
    while let Some(glyph) = rest.chars().next() {
        match code_at(&kept, rest) {
            Some((length, certainty))
                if certainty == Certainty::Sure || (is_coloured && certainty == Certainty::AmongCodes) =>
            {
                is_coloured = true;
                rest = &rest[length..];
                continue;
            }
            _ if glyph.is_whitespace() => kept.push(' '),
            _ if glyph.width().is_some_and(|width| width > 0) => kept.push(glyph),
            _ => {}
        }
        rest = &rest[glyph.len_utf8()..];
    }
    kept
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_code_goes_whole_in_every_dialect() {
        let codes = "\x1b[1;31m \u{9b}2J \x1b]0;title\x07 \x1b(B \x1bc \x01r \x01H ☺R \x035 ♥5 \x0f\x0fN \x0b[1F \x06A \
                     \x16\x01\x1f \x19c1 \x11z2} |04 |23 |#1 |@N |[X20 |$R20 |CL |CF10 |B1 |r |W ^3 @X0F @x0f @1F@ @CLS@ \
                     @TYPE:a/b.txt@ @ALIAS-L20@ %UN %TL1(8,2) ||0404 @@X07X07 |\u{200b}04";
        for code in codes.split(' ') {
            assert_eq!(safe_text(&format!("{code}Red {code}fox{code}s")), "Red foxs", "{code:?}");
        }
        assert_eq!(["Red|rFox", "BOB|CLhi", "BOB|B1hi"].map(safe_text), ["RedFox", "BOBhi", "BOBhi"]);
        assert_eq!(safe_text("a\tb\r\n\u{202e}Zoe\u{308}"), "a b  Zoë");
    }

    #[test]
    fn what_only_resembles_a_code_stays_as_typed() {
        let ordinary = "Zoë says: try @dig, or mail me@example.org, bob@xface.com or @ann@example.org @ 5 (100%), @Bob! \
                        cat|dog a | b || c 1|2 YES|NO 50%OFF 5%off %d 2^8 x^2y ^_^ I ♥ you ☺ :-| @@ | \
                        ls |grep |b0b| %PATH% 20 %OFF (a)^2b http://example.org/%C3%A9%EF%BB%BF";
        assert_eq!(safe_text(ordinary), ordinary);
    }

    proptest! {
        #[test]
        fn nothing_survives_and_a_second_pass_changes_nothing(text in "([@|%Xx0F \x01\x1b\\[m\u{9b}\u{200b}]|\\PC){0,24}") {
            let safe = safe_text(&text);
            let has_colour = |(_, rest): (&str, &str)| rest.bytes().take(2).filter(u8::is_ascii_digit).count() == 2;
            prop_assert!(!safe.contains(char::is_control) && !safe.contains("@X0F") && !safe.contains("@0F@"));
            prop_assert!(!safe.match_indices('|').any(|(at, _)| has_colour(safe.split_at(at + 1))));
            prop_assert_eq!(safe_text(&safe), safe);
        }
    }
}
