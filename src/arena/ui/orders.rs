//! Standing orders, for the wizard and for servants.

use super::popup::{Menu, Row};
use super::session::Session;
use crate::arena::rules::threat::can_prepare;
use crate::arena::rules::{Command, formulas};
use crate::arena::world::{Duty, Orders};
use crate::door::Stop;
use crate::term::{Colour, Text};

pub fn name(orders: Orders) -> &'static str {
    match orders {
        Orders::Dodge => "dodge",
        Orders::FightBack => "fight back",
        Orders::Flee => "flee when hurt",
        Orders::Release(spell) => &spell.data().name,
    }
}

fn ticked(label: &str, is_set: bool) -> Text {
    Text::from(label).with(Colour::HiGreen, if is_set { " (now)" } else { "" })
}

impl Session<'_> {
    pub fn orders(&mut self) -> Result<(), Stop> {
        let (now, body) = (self.wizard.orders, &self.body);
        let spare = format!(
            "\nWhatever the order, your {} spare AP take {}% off attackers' chance.",
            body.ap,
            formulas::dodging(body, Orders::FightBack)
        );
        let order = |key, orders: Orders, label: &str, about: String| {
            Row::new(key, Some(Command::Order(orders)), ticked(label, now == orders), about + &spare)
        };
        let prepared =
            if let Orders::Release(spell) = now { format!("Release {}", spell.name) } else { "Release a spell".into() };
        let mut rows = vec![
            Row::heading((Colour::White, "If attacked while you are away:")),
            order(
                'b',
                Orders::FightBack,
                "Fight back",
                format!(
                    "Answer each blow with one of yours. You have the fatigue for {}.",
                    body.fp / formulas::COUNTER_FP
                ),
            ),
            order(
                'd',
                Orders::Dodge,
                "Dodge",
                format!(
                    "Do nothing but get out of the way: {}% off attackers' chance.",
                    formulas::dodging(body, Orders::Dodge)
                ),
            ),
            order(
                'f',
                Orders::Flee,
                "Flee when hurt",
                "Once badly hurt, run: to a sanctuary if one is near. You may be followed.".into(),
            ),
            Row::new(
                'r',
                None,
                ticked(&prepared, matches!(now, Orders::Release(_))),
                "An attack spell answers each attacker while your fatigue lasts. Any other is cast once, when it is needed.",
            ),
        ];
        if self.world().servants(self.me).next().is_some() {
            let duty = |key, duty: Duty, label: &str, about: &str| {
                Row::new(key, Some(Command::Assign(duty)), ticked(label, self.wizard.duty == duty), about)
            };
            rows.extend([
                Row::heading((Colour::White, "Your servants:")),
                duty('w', Duty::Follow, "Follow", "They come to your side at nightfall, and fight what comes near."),
                duty('g', Duty::Guard, "Guard", "They stay where they are, and fight what comes near."),
                duty('h', Duty::Hunt, "Hunt", "They go after any monster that they can find. The XP is yours."),
            ]);
        }
        let command = match self.choose(Menu::new("Standing orders", rows))? {
            Some((_, Some(command))) => Some(command),
            Some((_, None)) => self
                .pick("Hold which spell ready?", self.spell_rows(can_prepare))?
                .map(|spell| Command::Order(Orders::Release(spell))),
            None => None,
        };
        if command.map_or(Ok(false), |command| self.perform(command))? {
            let servants = self
                .world()
                .servants(self.me)
                .next()
                .map(|_| format!(" Servants: {}.", self.wizard.duty))
                .unwrap_or_default();
            self.note((Colour::HiGreen, format!("Standing orders: {}.{servants}", name(self.wizard.orders))));
        }
        Ok(())
    }
}
