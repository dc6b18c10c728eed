//! The table between our wording and the classic server's, which it knows only by key words.

use super::pattern::fits;
use super::tally::Ours;

/// One recorded line.
#[derive(Clone, Copy)]
pub enum Theirs {
    /// Must be there, with the facts that our line has.
    Line(&'static str),
    /// Says nothing new, and may be there any number of times.
    Filler(&'static str),
}

use Theirs::{Filler, Line};

pub const TELEPORTING: &str = "The world folds up~";
pub const TELEPORTED: &str = "Teleported~";
pub const GOING_HOME: &str = "{who} ~ home.";

/// Each line of ours, and what stands in its place. The first row that fits is used.
pub const REPLIES: &[(&str, &[Theirs])] = &[
    // Speech comes first, since it may quote any other row.
    ("You say, \"{words}\"", &[Line("~ say~\"{words}\"")]),
    ("You whisper to {whom}, \"{words}\"", &[Line("You ~\"{words}\" to {whom}.")]),
    ("{who} says, \"{words}\"", &[Line("{who} says~\"{words}\"")]),
    ("{who} whispers, \"{words}\"", &[Line("{who} whispers~\"{words}\"")]),
    ("{who} proclaims to all, \"{words}\"", &[Line("{who} shouts~\"{words}\"")]),
    ("{who} pages you from ~: \"{words}\"", &[Line("{who} pages~ {words}")]),
    ("{who} whispers something to {whom}.", &[Line("{who} whispers ~ to {whom}.")]),
    ("{who} would like to see you in {room}.", &[Line("~ {who} is looking ~ in {room}.")]),
    ("You page ~", &[Line("~message ~ sent~")]),
    // Looking.
    ("Nobody has described ~", &[Line("~nothing special~")]),
    ("Your hands are empty.", &[Line("~n't carrying~")]),
    ("Your purse holds {sum} penn~", &[Line("~ have {sum} penn~")]),
    ("~ found.", &[Line("~End ~")]),
    (
        "Objects: {all}. Rooms: {rooms}, exits: {exits}, things: {things}, players: {players}.",
        &[Line("{all} obj~ {rooms} room~ {exits} exit~ {things} thing~ {players} player~|~universe~ {all} obj~")],
    ),
    // Things.
    ("You take ~", &[Line("Taken~|~ taken~")]),
    ("You drop ~", &[Line("Dropped~")]),
    ("You fit the exit ~", &[Line("Exit drop~")]),
    (
        "You offer up {thing}, and it ~ pays you {sum} penn~",
        &[Line("{thing} is consumed~"), Line("~received {sum} penn~")],
    ),
    ("You offer up {thing}, and it ~ pays nothing~", &[Line("{thing} is consumed~")]),
    // Money.
    ("You hand {sum} penn~ to {whom}.", &[Line("~ give {sum} penn~ {whom}.")]),
    ("{who} hands you {sum} penn~", &[Line("{who} gives ~ {sum} penn~")]),
    ("You lift 1 penny ~", &[Line("You stole~")]),
    ("{who} lifts 1 penny ~", &[Line("{who} stole ~ your~")]),
    ("{whom} has nothing worth stealing.", &[Line("{whom} ~penniless~")]),
    ("{who} goes through your empty pockets.", &[Line("{who} tried ~ rob~")]),
    ("You lunge at ~", &[Line("~murder~failed~")]),
    ("{who} lunges at you~", &[Line("{who} tried ~ kill~")]),
    ("You strike {whom} dead.", &[Line("You kill~ {whom}!")]),
    ("{who} strikes {whom} dead!", &[Line("{who} kill~ {whom}!")]),
    ("Your insurers send {sum} penn~", &[Line("~insurance~ {sum} penn~")]),
    ("Your insurers consider ~", &[Line("~insurance~revoked~")]),
    // Building.
    ("You make ~", &[Line("Created~")]),
    ("You dig {room}. Its number is #{number}.", &[Line("{room} created ~ {number}.")]),
    ("You open ~", &[Line("Opened~"), Filler("Trying ~")]),
    ("The exit ~ now leads to ~", &[Line("Linked~")]),
    ("The home of ~", &[Line("Home s~")]),
    ("The dropto of ~", &[Line("Dropto s~")]),
    ("~ leads nowhere now~", &[Line("Unlinked~")]),
    ("~ has no dropto now.", &[Line("Dropto rem~")]),
    ("Description of ~", &[Line("Description ~")]),
    ("~ message of ~ saved.|~ message of ~ cleared.", &[Line("Message ~")]),
    ("~ is now called ~", &[Line("Name s~")]),
    ("You lock ~", &[Line("Locked~")]),
    ("You unlock ~", &[Line("Unlocked~")]),
    ("~ now has the ~ flag.", &[Line("Flag s~")]),
    ("~ no longer has the ~ flag.", &[Line("Flag re~")]),
    // Passwords and wizards.
    ("Your new password ~|~ has a new password.|~ has no password now~", &[Line("Password ch~")]),
    ("{who} has changed your password.", &[Line("Your password ~ by {who}.")]),
    ("~ now belongs to ~", &[Line("Owner ch~")]),
    ("{whom} is now a toad~", &[Line("You ~ {whom} ~ toad~")]),
    ("{who} points at you. ~", &[Line("~ toad by {who}.")]),
    // Moving.
    (TELEPORTING, &[Line("~wrenching~")]),
    ("You teleport ~", &[Line(TELEPORTED)]),
    ("You head home~", &[Filler("~ like home~"), Line("~ back home~")]),
    ("{who} sets off for home.", &[Line(GOING_HOME)]),
    ("{who} leaves.", &[Line("{who} ~ left.")]),
    ("{who} arrives.", &[Line("{who} ~ arrived.")]),
    // Last, since a name in another row may hold these words.
    ("{who} drops {thing}.", &[Line("{who} drop~ {thing}.")]),
    ("{who} offers up {thing}.", &[Line("{who} sacrific~ {thing}.")]),
];

/// Our lines that the classic server has nothing for.
pub const ADDITIONS: &[(&str, Ours)] = &[
    ("", Ours::Blank),
    ("Exits:  ~", Ours::Exits),
    ("~ wakes up.|~ falls asleep.", Ours::Presence),
    ("Until you @link it~", Ours::Unlinked),
];

/// What the door says in the classic server's place.
pub const GRIPE_TAKEN: &str = "~complaint~";
pub const BACKING_UP: &str = "Dumping~";
pub const SHUT_DOWN: &str = "Going down~";
pub const HUNG_UP: &str = "~Disconnected~";
pub const LOGIN_REFUSED: &str = "Either ~";

/// A recorded refusal's second line.
pub const REFUSAL_FILLER: &str = "~understand~|E.g.~";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    NoSuchCommand,
    NoWay,
    NotFound,
    Ambiguous,
    TooPoor,
    Asleep,
    Locked,
    BadName,
    Password,
    /// Permission, and every other rule about what may be done to what.
    NotAllowed,
}

use Reason::{Ambiguous, Asleep, BadName, Locked, NoSuchCommand, NoWay, NotAllowed, NotFound, Password, TooPoor};

/// Our refusals, with the recorded reasons that each may stand for. Any other is `NotAllowed`.
const OUR_REFUSALS: &[(&str, &[Reason])] = &[
    ("That is not a command~|That is neither a command~|Type ~ in small letters.", &[NoSuchCommand]),
    ("No exit here leads~", &[NoWay, NoSuchCommand]),
    ("That way is locked~|That exit leads nowhere~", &[NoWay]),
    ("~ within reach.|~Name who or what~|You are not carrying ~|The destination must ~", &[NotFound]),
    ("No player has the name ~|Give a player's whole name.", &[NotFound]),
    ("~ a key is missing.", &[NotFound, NotAllowed]),
    ("~Type more of ~", &[Ambiguous]),
    ("~ See help money.~", &[TooPoor]),
    ("~ is asleep.", &[Asleep]),
    ("It will not come with you.|That purse is locked~", &[Locked]),
    ("A name ~|No word of a name ~|~ cannot be a name.|A player's name ~|There is already a player ~", &[BadName]),
    ("That needs the password~|That is not the password.|A password is ~", &[Password]),
];

/// The first row that fits is used.
const THEIR_REFUSALS: &[(&str, Reason)] = &[
    ("Huh?~", NoSuchCommand),
    ("~go that way~", NoWay),
    ("~n't see ~|~ whom?|~n't have that!|Send ~ where?", NotFound),
    ("No such ~|~n't find ~|~not exist~|~recognize that name~", NotFound),
    ("~n't know wh~", Ambiguous),
    ("~enough penn~|~n't have ~ pennies~|It costs ~", TooPoor),
    ("~not connected~", Asleep),
    ("~pick that up~", Locked),
    ("~silly name~|~ player that name~|~ new name?|Create ~?|Dig ~?|Open ~?", BadName),
    ("Incorrect pass~|~specify a password~|Sorry", Password),
    ("Permission ~|~n't link~|~n't lock~|~n't take~|~n't put~|~n't create~|~n't need~|~n't set~", NotAllowed),
    ("~ only ~|Only ~|~delusions~|~ wall?|~ dumping~|~ holding ~|~ own themselves~|Bad dest~", NotAllowed),
    ("~ linked~|~not a room~|~ flag~|~ positive ~|~\"rob\"~|~understand~", NotAllowed),
];

pub fn our_reasons(refusal: &str) -> &'static [Reason] {
    OUR_REFUSALS.iter().find(|(pattern, _)| fits(pattern, refusal)).map_or(&[NotAllowed], |&(_, reasons)| reasons)
}

pub fn their_reason(line: &str) -> Option<Reason> {
    THEIR_REFUSALS.iter().find(|(pattern, _)| fits(pattern, line)).map(|&(_, reason)| reason)
}

/// Whether a recorded line tells of something that was done.
pub fn is_their_reply(line: &str) -> bool {
    let mut rows = REPLIES.iter().flat_map(|(_, theirs)| *theirs);
    rows.any(|&(Line(pattern) | Filler(pattern))| fits(pattern, line))
}
