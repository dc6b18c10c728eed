//! Why a command was not carried out. A refused command changes nothing.

use super::mail::UNREAD_FROM_ONE_SENDER;
use super::rationing::{SPEECH, WRITING};
use crate::arena::content::{Class, School, Spell};
use crate::arena::world::{CreatureId, MAX_WIZARDS};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("The dead must wait for morning.")]
    Dead,
    #[error("That takes {0} AP, more than you have left today.")]
    NeedsAp(i32),
    #[error("That takes {0} fatigue points, more than you have left.")]
    NeedsFp(i32),
    #[error("You are exhausted, and can do no more until tomorrow.")]
    Exhausted,
    #[error("Training costs {0} XP.")]
    NeedsXp(i32),
    #[error("The {0} is in the way.")]
    Blocked(&'static str),
    #[error("It is locked. You need an iron key, or Knock.")]
    Locked,
    #[error("The Crypt stays shut until day {0}.")]
    CryptShut(u32),
    #[error("Another wizard is in the way.")]
    WizardInTheWay(CreatureId),
    #[error("There is no room to slip past.")]
    NoWayPast,
    #[error("There is no open door there, or something is in it.")]
    NothingToClose,
    #[error("The fountain will do you no more good today.")]
    NotThirsty,
    #[error("Nobody attacks or casts in a sanctuary. Step outside first.")]
    InSanctuary,
    #[error("Nobody can be harmed in a sanctuary.")]
    TargetSheltered,
    #[error("A newcomer cannot be harmed by other wizards.")]
    Newcomer,
    #[error("He has withdrawn behind his dignity. Nothing can harm him until tomorrow.")]
    Unassailable,
    #[error("The dumb waiter runs only between sanctuaries that you have found.")]
    NoWaiter,
    #[error("That takes {0} marks, more than you have.")]
    NeedsMarks(i32),
    #[error("That takes {0} HP, which would be the end of you.")]
    NeedsHp(i32),
    #[error("You carry no spare {0}.")]
    NeedsObject(Class),
    #[error("You know no {0} spell.")]
    NeedsSchool(School),
    #[error("The Bursar buys only in a sanctuary, or through a pedlar.")]
    NoCounter,
    #[error("The Bursar will not touch that.")]
    Unsaleable,
    #[error("Collect your parcels first, in a sanctuary or from a pedlar.")]
    TooManyParcels,
    #[error("A bounty must be on another wizard, who is no ally or newcomer.")]
    BadBounty,
    #[error("That is not on your transcript.")]
    NotEarned,
    #[error("You have no nemesis to win over, or have tried too lately.")]
    NotCourting,
    #[error("That one is on your side.")]
    Ally,
    #[error("You are too afraid, until tomorrow.")]
    Afraid,
    #[error("The Staff will not let its bearer hide or flee.")]
    StaffForbids,
    #[error("Nobody is there.")]
    NobodyThere,
    #[error("Out of range: it reaches {0}.")]
    OutOfRange(i32),
    #[error("There is no clear line to it.")]
    NoClearLine,
    #[error("Aim it at {0}.")]
    NeedsTarget(&'static str),
    #[error("That spell has no hold on such a creature.")]
    Immune,
    #[error("Two servants are all that you can keep in hand.")]
    TooManyServants,
    #[error("You wear and wield nothing that could be enchanted further.")]
    NothingToEnchant,
    #[error("You do not know that spell yet. Study it first.")]
    UnknownSpell,
    #[error("First bring {} up to {threshold}.", spell.name)]
    Prerequisite { spell: Spell, threshold: i32 },
    #[error("There is nothing more to learn there.")]
    Mastered,
    #[error("That is no longer there.")]
    Gone,
    #[error("Your pack is full. Drop something first.")]
    PackFull,
    #[error("Let the dead lie.")]
    Corpse,
    #[error("That would do nothing just now.")]
    NoUse,
    #[error("Only a spell that you know, aimed at a foe or at yourself, can be held ready.")]
    CannotPrepare,
    #[error("The arena has its full {MAX_WIZARDS} wizards.")]
    ArenaFull,
    #[error("A name is 1 to 20 characters.")]
    BadName,
    #[error("That name is taken, or looks too like one that is.")]
    NameTaken,
    #[error("That would be taken for the game's own words. Please choose another name.")]
    GamesOwnName,
    #[error("That is not allowed on this board. Please choose another.")]
    RefusedName,
    #[error("A symbol is two keyboard characters, with a letter or digit among them.")]
    BadSymbol,
    #[error("A wizard or monster already has that symbol, or one just like it.")]
    SymbolTaken,
    #[error("There is no such wizard.")]
    NoSuchWizard,
    #[error("There is nothing to send.")]
    Blank,
    #[error("They have not read your last {UNREAD_FROM_ONE_SENDER} letters yet, and no more can wait.")]
    TooManyLetters,
    #[error("Their pigeonhole is full until they call.")]
    MailboxFull,
    #[error("Draw breath! The limit on lines of speech is {SPEECH}.")]
    TalkingTooFast,
    #[error("Rest your pen! The limit on letters, invitations and notices is {WRITING}.")]
    WritingTooFast,
    #[error("Only another caller can be ignored.")]
    CannotIgnore,
    #[error("Fraternities are not open to you on this board.")]
    NoFraternities,
    #[error("You belong to no fraternity.")]
    NoHouse,
    #[error("A wizard belongs to one fraternity at most.")]
    AlreadyInHouse,
    #[error("You need an invitation.")]
    NotInvited,
    #[error("Only the head of the fraternity can expel, and only other members.")]
    NotHead,
    #[error("That fraternity is full.")]
    HouseFull,
    #[error("The chest can be reached only from a sanctuary.")]
    ChestOutOfReach,
    #[error("The chest is full.")]
    ChestFull,
}
