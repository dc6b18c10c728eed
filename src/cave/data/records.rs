//! Splits advent.dat into its twelve sections of numbered records.
//!
//! Once tabs are expanded, the tab-delimited and the fixed-width form are the same thing: a number
//! somewhere in the first eight columns, and the rest of the record from column nine.

use std::fmt::Display;

pub const SECTIONS: usize = 12;
const TAB_STOP: usize = 8;
const END_OF_SECTION: i32 = -1;
const END_OF_FILE: i32 = 0;

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct DataError {
    line: usize,
    problem: String,
}

pub struct Record {
    line: usize,
    pub number: i32,
    pub text: String,
}

pub struct Section {
    pub records: Vec<Record>,
    closing_line: usize,
}

impl Section {
    /// For what is missing, and so has no line of its own.
    pub fn lacks(&self, what: impl Display) -> DataError {
        DataError { line: self.closing_line, problem: format!("the section ends here without {what}") }
    }
}

impl Record {
    fn read(line: usize, raw: &str) -> Result<Self, DataError> {
        let error = |problem| DataError { line, problem };
        let mut columns = Vec::new();
        for c in raw.trim_end().chars() {
            match c {
                '\t' => columns.resize((columns.len() + 1).next_multiple_of(TAB_STOP), ' '),
                c if c.is_control() || c == char::REPLACEMENT_CHARACTER => {
                    return Err(error(format!("column {} holds a byte that is not text", columns.len() + 1)));
                }
                c => columns.push(c),
            }
        }
        let (head, rest) = columns.split_at(columns.len().min(TAB_STOP));
        let head = String::from_iter(head);
        let number = head.trim().parse().map_err(|_| {
            error(format!("expected a number, followed by a tab or filling 8 columns, but found {:?}", head.trim()))
        })?;
        Ok(Self { line, number, text: String::from_iter(rest) })
    }

    pub fn error(&self, problem: impl Display) -> DataError {
        DataError { line: self.line, problem: problem.to_string() }
    }

    /// The numbers that follow the record's own.
    pub fn fields(&self) -> Result<Vec<i32>, DataError> {
        let parse =
            |field: &str| field.parse().map_err(|_| self.error(format!("expected a number, but found {field:?}")));
        self.text.split_whitespace().map(parse).collect()
    }

    pub fn within(&self, what: &str, value: i32, low: u16, high: u16) -> Result<u16, DataError> {
        u16::try_from(value)
            .ok()
            .filter(|value| (low..=high).contains(value))
            .ok_or_else(|| self.error(format!("the {what} is {value}, but must be from {low} to {high}")))
    }
}

/// The sections in order of their numbers. Whatever follows section 0 is ignored.
pub fn split(file: &str) -> Result<[Section; SECTIONS], DataError> {
    let lines = (1..).zip(file.lines()).filter(|(_, raw)| !raw.trim().is_empty());
    let mut records = lines.map(|(line, raw)| Record::read(line, raw));
    let mut next = |place: &str| {
        records.next().unwrap_or_else(|| {
            let problem = format!("the file stops {place}; it may have been cut short");
            Err(DataError { line: file.lines().count().max(1), problem })
        })
    };

    let mut sections = std::array::from_fn(|_| Section { records: Vec::new(), closing_line: 0 });
    for (number, section) in (1..).zip(&mut sections) {
        let heading = next(&format!("before section {number}"))?;
        if heading.number != number || !heading.text.is_empty() {
            return Err(heading.error(format!("expected a line with only the number {number}, to open that section")));
        }
        let place = format!("inside section {number}");
        section.closing_line = loop {
            match next(&place)? {
                record if record.number == END_OF_SECTION => break record.line,
                record if record.text.is_empty() => {
                    return Err(record.error(format!("nothing follows the number {}, {place}", record.number)));
                }
                record => section.records.push(record),
            }
        };
    }
    match next("before its closing 0")? {
        last if last.number == END_OF_FILE => Ok(sections),
        last => Err(last.error("expected the closing 0: the 350-point game has twelve sections")),
    }
}
