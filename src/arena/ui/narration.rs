//! Events as sentences, from one wizard's point of view.

use crate::arena::content::{EncounterKind, Goal, Species};
use crate::arena::world::{
    CreatureId, Deed, Ending, Event, Figure, Form, Lesson, Means, Term, Terrain, Toll, World, capitalised, definite,
    indefinite, monster_name,
};
use crate::term::Colour;

const GOOD: Colour = Colour::HiGreen;
const BAD: Colour = Colour::HiRed;
const PLAIN: Colour = Colour::Dingy;
const NOTABLE: Colour = Colour::White;
const MAGIC: Colour = Colour::HiCyan;
const STORY: Colour = Colour::HiMagenta;

pub struct Narrator<'a> {
    pub world: &'a World,
    pub me: CreatureId,
}

impl Narrator<'_> {
    pub fn name(&self, figure: Figure) -> String {
        match figure.form {
            _ if figure.id == self.me => "you".into(),
            Form::Decoy(wizard) if wizard == self.me => "your decoy".into(),
            Form::Decoy(wizard) => self.world.wizard_name(wizard).into(),
            Form::Wizard => self.world.wizard_name(figure.id).into(),
            Form::Monster(species) if self.world.patron(figure.id) == Some(self.me) => format!("your {}", species.name),
            Form::Monster(species) => definite(&monster_name(species, figure.rank)),
        }
    }

    /// The subject, with whichever form of the verb agrees with it.
    fn does(&self, figure: Figure, you: &str, other: &str) -> String {
        let name = self.name(figure);
        let is_own_name = figure.id != self.me && figure.form == Form::Wizard;
        format!(
            "{} {}",
            if is_own_name { name } else { capitalised(&name) },
            if figure.id == self.me { you } else { other }
        )
    }

    fn regular(&self, figure: Figure, verb: &str) -> String {
        self.does(figure, verb, &format!("{verb}s"))
    }

    fn whose(&self, figure: Figure) -> String {
        if figure.id == self.me { "Your".into() } else { format!("{}'s", capitalised(&self.name(figure))) }
    }

    /// One command's events. A slaughter is told more briefly, with its XP in one sum.
    pub fn tell_all(&self, events: &[Event]) -> Vec<(Colour, String)> {
        let is_kill = |event: &Event| matches!((&event.deed, event.who.form), (Deed::Died { .. }, Form::Monster(species)) if species != Species::founder());
        if events.iter().filter(|event| is_kill(event)).count() < 2 {
            return events.iter().filter_map(|event| self.tell(event)).collect();
        }
        let xp: i32 = events.iter().map(|event| if let Deed::Earned(xp) = event.deed { xp } else { 0 }).sum();
        let told = events.iter().filter(|event| !matches!(event.deed, Deed::Earned(_))).filter_map(|event| {
            if is_kill(event) { Some((Colour::Yellow, "It dies!".into())) } else { self.tell(event) }
        });
        told.chain((xp > 0).then(|| (GOOD, format!("+{xp} XP.")))).collect()
    }

    pub fn tell(&self, event: &Event) -> Option<(Colour, String)> {
        let (who, mine) = (event.who, event.who.id == self.me);
        let (for_me, against_me) = if mine { (GOOD, BAD) } else { (PLAIN, PLAIN) };
        let is = || self.does(who, "are", "is");
        Some(match &event.deed {
            Deed::Hurt { by, damage, means, toll } => (
                if by.is_some_and(|by| by.id == self.me) && !mine { NOTABLE } else { against_me },
                self.hurt(who, *by, *damage, *means, *toll),
            ),
            Deed::Evaded { by, .. } => (PLAIN, format!("{} {}.", self.does(*by, "miss", "misses"), self.name(who))),
            Deed::Died { .. } if who.form == Form::Monster(Species::founder()) => {
                (STORY, "The Founder says \"Well, really,\" and falls to dust! His Staff rings on the flagstones, and every wizard in the arena hears it.".into())
            }
            Deed::Took(item) if mine && item.is_staff() => {
                (STORY, "You lift the Founder's Staff. Everyone now knows where you are. Call on five days and live through their nights, and the season is yours.".into())
            }
            Deed::Cast { spell, .. } if mine && spell.result.is_some() => (MAGIC, spell.result.clone()?),
            Deed::Died { .. } => (if mine { BAD } else { Colour::Yellow }, format!("{}!", self.regular(who, "die"))),
            Deed::Cast { spell, .. } if spell.wounds() => return None,
            Deed::Cast { spell, .. } => (MAGIC, format!("{} {}.", self.regular(who, "cast"), spell.name)),
            Deed::Fizzled(spell) => {
                (if mine { Colour::Brown } else { PLAIN }, format!("{} {} fizzles.", self.whose(who), spell.name))
            }
            Deed::Triggered { spell, .. } => (MAGIC, format!("A {} goes off!", spell.name)),
            Deed::Resisted { .. } => (PLAIN, format!("{} it off.", self.regular(who, "shrug"))),
            Deed::Reflected { .. } => (MAGIC, format!("{} it back!", self.regular(who, "turn"))),
            Deed::Became(condition) => {
                (if condition.is_affliction() { against_me } else { for_me }, format!("{} {condition}.", is()))
            }
            Deed::Healed(points) => (for_me, format!("{} {points} HP.", self.regular(who, "recover"))),
            Deed::Refreshed(points) => (GOOD, format!("You recover {points} FP.")),
            Deed::Quickened(points) => (GOOD, format!("You gain {points} AP.")),
            Deed::Appeared if mine => return None,
            Deed::Appeared => (MAGIC, format!("{}.", self.regular(who, "appear"))),
            Deed::Vanished => (MAGIC, format!("{} away.", self.regular(who, "fade"))),
            Deed::Sprang => (BAD, format!("{} out of hiding!", self.regular(who, "spring"))),
            Deed::Split => (NOTABLE, format!("{} in two!", self.regular(who, "split"))),
            Deed::Shrieked => (BAD, format!("{}, and the dark answers.", self.regular(who, "shriek"))),
            Deed::Fed => (PLAIN, format!("{} a corpse, and swells.", self.regular(who, "devour"))),
            Deed::Fled => (PLAIN, format!("{}.", self.regular(who, "flee"))),
            Deed::ShookFree => (NOTABLE, format!("{} off the spell.", self.regular(who, "shake"))),
            Deed::Robbed { by, item } => {
                (against_me, format!("{} {} from {}!", self.regular(*by, "steal"), definite(&item.name()), self.name(who)))
            }
            Deed::Sapped(points) if mine => (BAD, format!("You lose {points} FP.")),
            Deed::Corroded(armour) => (against_me, format!("{} {} corrodes.", self.whose(who), armour.plain_name())),
            Deed::Enchanted(item) => (for_me, format!("{} {}.", self.does(who, "now have", "now has"), indefinite(&item.name()))),
            Deed::Marked => (MAGIC, "You will know this place again. Cast it once more to come back.".into()),
            Deed::Took(item) => (NOTABLE, format!("{} {}.", self.regular(who, "take"), definite(&item.name()))),
            Deed::Dropped(item) => (PLAIN, format!("{} {}.", self.regular(who, "drop"), definite(&item.name()))),
            Deed::Equipped(item) if mine => (GOOD, format!("You ready {}.", definite(&item.name()))),
            Deed::Unequipped(item) if mine => (PLAIN, format!("You put away {}.", definite(&item.name()))),
            Deed::Used(item) => (PLAIN, format!("{} {}.", self.regular(who, "use"), definite(&item.name()))),
            Deed::Earned(xp) => (GOOD, format!("+{xp} XP.")),
            Deed::Improved { lesson: Lesson::Characteristic(which), to } => {
                (GOOD, format!("Your {which} rises to {to}."))
            }
            Deed::Improved { lesson: Lesson::Spell(spell), to } => {
                (GOOD, format!("Your {} rises to {to}.", spell.name))
            }
            Deed::Opened(Terrain::LockedDoor) if mine => (PLAIN, "Your key turns, and stays in the lock.".into()),
            Deed::Opened(_) if !mine => (PLAIN, format!("{} a door.", self.regular(who, "open"))),
            Deed::Smashed(terrain) => {
                (NOTABLE, format!("{} through the {}.", self.regular(who, "break"), terrain.name()))
            }
            Deed::ClosedDoor => (PLAIN, format!("{} the door.", self.regular(who, "shut"))),
            Deed::FoundDoor => (GOOD, "You find a secret door!".into()),
            Deed::Said(words) => (Colour::HiMagenta, format!("{}: {words}", self.world.wizard_name(who.id))),
            Deed::Evicted => (against_me, format!("{} put out of the sanctuary: one night is the rule.", is())),
            Deed::Arrived if !mine => (Colour::Cyan, format!("{} has come online.", self.name(who))),
            Deed::Left if !mine => (Colour::Cyan, format!("{} has gone to sleep.", self.name(who))),
            Deed::WoundUp => (Colour::Yellow, format!("{} up, and marks where it will strike at dusk!", self.regular(who, "wind"))),
            Deed::Unleashed(_) => (NOTABLE, format!("{} fly.", self.regular(who, "let"))),
            Deed::Blazed(_) => (Colour::Yellow, "Flames roar up!".into()),
            Deed::Toppled(terrain) => (NOTABLE, format!("The {} goes over!", terrain.name())),
            Deed::Rallied(1) => (STORY, "\"That will do for today,\" says the Founder. \"Tomorrow I shall ask the questions.\"".into()),
            Deed::Rallied(_) => (STORY, "\"Adjourned,\" says the Founder. \"Tomorrow I have the last word, with all who hang back.\"".into()),
            Deed::Tended(patient) => (PLAIN, format!("{} {}.", self.regular(who, "tend"), self.name(*patient))),
            Deed::Rode => (PLAIN, format!("{} into the dumb waiter.", self.regular(who, "fold"))),
            Deed::Ended(kind, ending) => (STORY, ended(*kind, *ending)),
            Deed::Completed(Term::Today) => (STORY, "Today's assignment is done!".into()),
            Deed::Completed(Term::Week) => (STORY, "The week's assignment is done!".into()),
            Deed::Completed(Term::Degree) => (STORY, "You have your degree!".into()),
            Deed::Paid { marks, renown: 0 } => (GOOD, format!("+{marks} marks.")),
            Deed::Paid { marks, renown } => (GOOD, format!("+{marks} marks, +{renown} renown.")),
            Deed::Received(item) => (GOOD, format!("You are given {}.", indefinite(&item.name()))),
            Deed::Honoured(award) => (STORY, format!("For your transcript: {}.", award.title())),
            Deed::Taught(spell) => (GOOD, format!("A tutor has shown you {}.", spell.name)),
            Deed::Admitted => (PLAIN, format!("Porters carry {} off to the Infirmary.", self.name(who))),
            Deed::Moved(_)
            | Deed::Sapped(_)
            | Deed::Equipped(_)
            | Deed::Unequipped(_)
            | Deed::Opened(_)
            | Deed::Unsaid
            | Deed::Arrived
            | Deed::Left => return None,
        })
    }

    fn hurt(&self, who: Figure, by: Option<Figure>, damage: i32, means: Means, toll: Option<Toll>) -> String {
        let victim = self.name(who);
        let cause = match (means, by) {
            (Means::Fall, _) => return format!("{} into the chasm.", self.regular(who, "tumble")),
            (Means::Blow | Means::Missile, Some(by)) => match by.form {
                Form::Monster(species) => self.does(by, "", &species.verb),
                _ => self.regular(by, "hit"),
            },
            (Means::Spell(spell), Some(by)) => format!("{} {} strikes", self.whose(by), spell.name),
            (Means::Thorns, _) => "Thorns prick".into(),
            (Means::Burning | Means::Blaze, _) => "The flames burn".into(),
            (Means::Crush, _) => "The shelf crushes".into(),
            (Means::WoundUp, _) => "It lands on".into(),
            (Means::Rebuke, Some(by)) => self.regular(by, "rebuke"),
            _ => "The blast catches".into(),
        };
        if damage == 0 {
            format!("{cause} {victim}, but the ward holds.")
        } else {
            format!("{cause} {victim} for {damage}{}.", toll.map_or("", toll_in_words))
        }
    }
}

fn toll_in_words(toll: Toll) -> &'static str {
    match toll {
        Toll::Weakness => " (its weakness)",
        Toll::Resistance => " (resisted)",
        Toll::Shielded => " (shielded)",
        Toll::Damped => " (halved by water)",
    }
}

fn ended(kind: EncounterKind, ending: Ending) -> String {
    let outcome = match ending {
        Ending::Chose(choice) => {
            return kind.choices.get(choice).map(|choice| choice.result.clone()).unwrap_or_default();
        }
        Ending::Won => "settled!",
        Ending::Lost => "too late.",
        Ending::MovedOn if kind.goal == Goal::Choose => "the chance has passed.",
        Ending::MovedOn => "they have moved on.",
        Ending::Worsened => "they have settled in, and grown.",
    };
    format!("{}: {outcome}", kind.name)
}
