//! Standing orders, for the wizard and for servants.

use super::parts::spell_list;
use crate::arena::rules::threat::can_prepare;
use crate::arena::rules::{Command, formulas};
use crate::arena::ui::knowledge::{Viewpoint, describe};
use crate::arena::ui::session::{Screen, Session};
use crate::arena::ui::widgets::{Menu, Row};
use crate::arena::world::{Duty, Orders};
use crate::door::Stop;
use crate::term::{Colour, Text};

pub struct StandingOrders;

enum Choice {
    Order(Orders),
    /// The spell is still to be chosen.
    Release,
    Duty(Duty),
}

impl Screen for StandingOrders {
    fn open(&mut self, session: &mut Session) -> Result<(), Stop> {
        let pov = session.pov();
        let mut rows = own_rows(pov);
        if has_servants(pov) {
            rows.extend(servants_rows(pov));
        }
        let command = match Menu::new("Standing orders", rows).pick(session)? {
            Some(Choice::Order(orders)) => Some(Command::Order(orders)),
            Some(Choice::Duty(duty)) => Some(Command::Assign(duty)),
            Some(Choice::Release) => spell_list::menu(session.pov(), "Hold which spell ready?", None, can_prepare)
                .pick(session)?
                .map(|spell| Command::Order(Orders::Release(spell))),
            None => None,
        };
        if let Some(command) = command
            && session.perform(command)?
        {
            session.note((Colour::HiGreen, summary(session.pov())));
        }
        Ok(())
    }
}

fn has_servants(pov: Viewpoint) -> bool {
    pov.world.servants(pov.me).next().is_some()
}

fn ticked(label: &str, is_set: bool) -> Text {
    Text::from(label).with(Colour::HiGreen, if is_set { " (now)" } else { "" })
}

fn own_rows(pov: Viewpoint) -> Vec<Row<Choice>> {
    let Viewpoint { wizard, body, .. } = pov;
    let spare = format!(
        "Whatever the order, your {} spare AP take {}% off attackers' chance.",
        body.ap,
        formulas::dodging(body, Orders::FightBack)
    );
    let row = |key, orders: Orders, label: &str, about: &str| {
        Row::new(key, Choice::Order(orders), ticked(label, wizard.orders == orders), format!("{about}\n{spare}"))
    };
    let fight =
        format!("Answer each blow with one of yours. You have the fatigue for {}.", body.fp / formulas::COUNTER_FP);
    let dodge = format!(
        "Do nothing but get out of the way: {}% off attackers' chance.",
        formulas::dodging(body, Orders::Dodge)
    );
    let flee = "Once badly hurt, run: to a sanctuary if one is near. You may be followed.";
    let release =
        "An attack spell answers each attacker while your fatigue lasts. Any other is cast once, when it is needed.";
    let release_label = match wizard.orders {
        Orders::Release(spell) => ticked(&format!("Release {}", spell.name), true),
        _ => "Release a spell".into(),
    };
    vec![
        Row::text((Colour::White, "If attacked, online or not:")),
        row('b', Orders::FightBack, "Fight back", &fight),
        row('d', Orders::Dodge, "Dodge", &dodge),
        row('f', Orders::Flee, "Flee when hurt", flee),
        Row::new('r', Choice::Release, release_label, release),
    ]
}

fn servants_rows(pov: Viewpoint) -> Vec<Row<Choice>> {
    let row = |key, duty: Duty, label: &str, about: &str| {
        Row::new(key, Choice::Duty(duty), ticked(label, pov.wizard.duty == duty), about)
    };
    vec![
        Row::text((Colour::White, "Your servants:")),
        row('w', Duty::Follow, "Follow", "They come to your side at nightfall, and fight what comes near."),
        row('g', Duty::Guard, "Guard", "They stay where they are, and fight what comes near."),
        row('h', Duty::Hunt, "Hunt", "They go after any monster that they can find. The XP is yours."),
    ]
}

fn summary(pov: Viewpoint) -> String {
    let servants = if has_servants(pov) { format!(" Servants: {}.", pov.wizard.duty) } else { String::new() };
    format!("Standing orders: {}.{servants}", describe::orders(pov.wizard.orders))
}
