//! The command words, their abbreviations, and how a line splits into arguments.

use super::object::Text;

pub const MAX_LINE: usize = 511;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Chown,
    Connect,
    Create,
    Dig,
    Drop,
    Dump,
    Examine,
    Find,
    Force,
    Get,
    Give,
    Go,
    Gripe,
    Help,
    Ignore,
    Inventory,
    Kill,
    Link,
    Lock,
    Look,
    Name,
    NewPassword,
    News,
    Open,
    Page,
    Password,
    /// `quit` in small letters, which asks first.
    Quit,
    Report,
    Rob,
    Say,
    Score,
    Set,
    Shutdown,
    Stats,
    Teleport,
    Terminal,
    Toad,
    Unignore,
    Unlink,
    Unlock,
    Wall,
    Whisper,
    Who,
    Write(Text),
}

/// Each word, with the length of its shortest abbreviation.
pub const WORDS: &[(&str, usize, Verb)] = &[
    ("connect", 7, Verb::Connect),
    ("drop", 1, Verb::Drop),
    ("examine", 2, Verb::Examine),
    ("get", 2, Verb::Get),
    ("give", 2, Verb::Give),
    ("goto", 2, Verb::Go),
    ("gripe", 2, Verb::Gripe),
    ("help", 1, Verb::Help),
    ("?", 1, Verb::Help),
    ("ignore", 6, Verb::Ignore),
    ("inventory", 1, Verb::Inventory),
    ("kill", 1, Verb::Kill),
    ("look", 1, Verb::Look),
    ("move", 1, Verb::Go),
    ("news", 4, Verb::News),
    ("page", 1, Verb::Page),
    ("quit", 4, Verb::Quit),
    ("read", 2, Verb::Look),
    ("report", 6, Verb::Report),
    ("rob", 2, Verb::Rob),
    ("say", 2, Verb::Say),
    ("score", 2, Verb::Score),
    ("take", 2, Verb::Get),
    ("terminal", 8, Verb::Terminal),
    ("throw", 2, Verb::Drop),
    ("unignore", 8, Verb::Unignore),
    ("whisper", 1, Verb::Whisper),
    ("who", 3, Verb::Who),
    ("@chown", 3, Verb::Chown),
    ("@create", 3, Verb::Create),
    ("@describe", 3, Verb::Write(Text::Description)),
    ("@dig", 3, Verb::Dig),
    ("@dump", 3, Verb::Dump),
    ("@fail", 3, Verb::Write(Text::Fail)),
    ("@find", 3, Verb::Find),
    ("@force", 3, Verb::Force),
    ("@link", 3, Verb::Link),
    ("@lock", 3, Verb::Lock),
    ("@name", 3, Verb::Name),
    ("@newpassword", 12, Verb::NewPassword),
    ("@ofail", 3, Verb::Write(Text::OthersFail)),
    ("@open", 3, Verb::Open),
    ("@osuccess", 3, Verb::Write(Text::OthersSuccess)),
    ("@password", 3, Verb::Password),
    ("@set", 3, Verb::Set),
    ("@shutdown", 9, Verb::Shutdown),
    ("@stats", 3, Verb::Stats),
    ("@success", 3, Verb::Write(Text::Success)),
    ("@teleport", 3, Verb::Teleport),
    ("@toad", 5, Verb::Toad),
    ("@unlink", 5, Verb::Unlink),
    ("@unlock", 5, Verb::Unlock),
    ("@wall", 5, Verb::Wall),
];

/// The first 511 characters that are not control codes, trimmed, with runs of spaces squeezed.
pub fn tidy(typed: &str) -> String {
    let kept: String = typed.chars().filter(|c| !c.is_control()).take(MAX_LINE).collect();
    kept.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The command that a word stands for, in any case, with its full spelling.
pub fn look_up(word: &str) -> Option<(&'static str, Verb)> {
    let word = word.to_ascii_lowercase();
    let entry = WORDS.iter().find(|(full, shortest, _)| word.len() >= *shortest && full.starts_with(&word));
    entry.map(|&(full, _, verb)| (full, verb))
}

/// Where the password begins, in a line that is being typed by a player who goes by `own_names`.
pub fn password_start(line: &[char], own_names: &[String]) -> Option<usize> {
    let after_word = |from: usize| {
        let word = from + line[from..].iter().position(|&glyph| glyph != ' ')?;
        Some(word + line[word..].iter().position(|&glyph| glyph == ' ')? + 1)
    };
    let after_equals = || Some(line.iter().position(|&glyph| glyph == '=')? + 1);
    let arguments = after_word(0)?;
    match look_up(String::from_iter(&line[..arguments]).trim())?.1 {
        Verb::Password => Some(arguments),
        Verb::NewPassword => after_equals(),
        Verb::Connect => after_word(arguments),
        Verb::Name => {
            let new_name = after_equals()?;
            let target = String::from_iter(line.get(arguments..new_name - 1)?);
            let is_own = |name: &str| name.eq_ignore_ascii_case(target.trim().trim_start_matches('*'));
            after_word(new_name).filter(|_| is_own("me") || own_names.iter().any(|name| is_own(name)))
        }
        _ => None,
    }
}

pub struct Command<'a> {
    pub verb: Verb,
    /// Everything after the command word.
    pub rest: &'a str,
    /// `rest` before and after its first `=`.
    pub first: &'a str,
    pub second: &'a str,
}

impl<'a> Command<'a> {
    /// Reads a tidied line, or says what is wrong with its first word.
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (full, verb) = look_up(word).ok_or_else(|| unknown(word))?;
        let small_only = matches!(verb, Verb::Wall | Verb::Shutdown | Verb::NewPassword);
        if word.starts_with("@F") || (small_only && word != full) {
            return Err(format!("Type {full} in small letters."));
        }
        let (first, second) = rest.split_once('=').unwrap_or((rest, ""));
        Ok(Command { verb, rest, first: first.trim(), second: second.trim() })
    }

    /// The arguments as one message.
    pub fn message(&self) -> String {
        if self.second.is_empty() { self.first.to_owned() } else { format!("{} = {}", self.first, self.second) }
    }
}

/// Whether a typed line may give something a name.
pub fn may_name(typed: &str) -> bool {
    Command::parse(&tidy(typed)).is_ok_and(|it| matches!(it.verb, Verb::Create | Verb::Dig | Verb::Open | Verb::Name))
}

pub fn is_direction(word: &str) -> bool {
    const DIRECTIONS: &str = "n s e w u d ne nw se sw north south east west up down in out";
    DIRECTIONS.split(' ').any(|direction| direction.eq_ignore_ascii_case(word))
}

fn unknown(word: &str) -> String {
    let word = word.to_ascii_lowercase();
    if is_direction(&word) {
        return "No exit here leads that way.".into();
    }
    let near_miss = |full: &&str| word.len() > 2 && (strsim::osa_distance(&word, full) == 1 || full.starts_with(&word));
    match WORDS.iter().map(|&(full, ..)| full).find(near_miss) {
        Some(full) => format!("That is not a command. Did you mean {full}?"),
        None => "That is neither a command nor an exit here. Type help, or QUIT to leave.".into(),
    }
}
