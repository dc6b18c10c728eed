//! What the web pages share.

use std::fmt::{self, Display, Formatter, Write};

/// The style sheet of every page.
pub const PAGE_STYLE: &str = include_str!("page.css");

/// Shows text as HTML that is safe in an element, or in a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => f.write_char(c),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_can_leave_neither_an_element_nor_an_attribute() {
        assert_eq!(Escaped("<a b='c' d=\"Zoë\">&lt;").to_string(), "&lt;a b=&#39;c&#39; d=&quot;Zoë&quot;&gt;&amp;lt;");
    }
}
