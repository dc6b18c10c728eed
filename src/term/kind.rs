//! What sort of terminal is at the far end, which decides how much of it is trusted.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum TerminalKind {
    /// SyncTERM and its like, and whatever a board may have in front of it.
    Bbs,
    /// An xterm or its like, across a network.
    Modern,
    /// wa-server's own page.
    Page,
    #[value(skip)]
    Console,
}
