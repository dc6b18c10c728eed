//! Buying, selling and bounties.

use crate::arena::rules::university::bursar::{self, BOUNTIES};
use crate::arena::rules::{Business, Command, Refusal};
use crate::arena::ui::knowledge::Viewpoint;
use crate::arena::ui::screens::parts::item_rows::item_row;
use crate::arena::ui::screens::parts::wizard_picker::pick_wizard;
use crate::arena::ui::session::Session;
use crate::arena::ui::widgets::{Menu, Row, hotkey};
use crate::arena::world::{CreatureId, Goods, Item, ItemId, definite};
use crate::door::Stop;
use crate::term::{Colour, Text};

/// What has changed hands keeps its line, so that no key comes to mean something else.
fn row<T>(pov: Viewpoint, index: usize, value: Option<T>, item: &Item, (ink, marks): (Colour, i32)) -> Option<Row<T>> {
    let name = format!("{}{}", item.name(), if item.worn { " (in use)" } else { "" });
    let Some(value) = value else { return Some(Row::text((Colour::Gray, format!("     {name:<32} sold")))) };
    item_row(pov, index, value, item, Text::from(format!("{name:<32}")).with(ink, format!("{marks:>4} marks")))
}

pub fn buy(session: &mut Session) -> Result<(), Stop> {
    let stock = |pov: Viewpoint| bursar::stock(pov.world, pov.config, pov.me);
    let shelves = stock(session.pov());
    let can_afford = |pov: Viewpoint, goods: Goods| bursar::price(goods) <= pov.wizard.studies.marks;
    let menu = |pov: Viewpoint| {
        let left = stock(pov);
        let rows = shelves.iter().enumerate().filter_map(|(index, &goods)| {
            let ink = if can_afford(pov, goods) { Colour::HiGreen } else { Colour::Brown };
            row(pov, index, left.contains(&goods).then_some(goods), &goods.made(0.into()), (ink, bursar::price(goods)))
        });
        let delivery = (!bursar::is_at_counter(pov.world, pov.me))
            .then(|| Row::text((Colour::Yellow, "Collect in a sanctuary, or from a pedlar.")));
        Menu::new(
            format!("The Bursar sells: you have {} marks", pov.wizard.studies.marks),
            rows.chain(delivery).collect(),
        )
    };
    let can_go_on = |pov: Viewpoint| stock(pov).into_iter().any(|goods| can_afford(pov, goods));
    Menu::pick_repeatedly(session, can_go_on, menu, |session, goods| {
        if session.perform(Command::University(Business::Buy(goods)))?
            && session.pov().wizard.studies.parcels.contains(&goods)
        {
            let name = definite(&goods.made(0.into()).name());
            session.note((
                Colour::HiGreen,
                format!("You buy {name}. Collect it in a sanctuary or from a pedlar, with room in your pack."),
            ));
        }
        Ok(())
    })
}

pub fn sell(session: &mut Session) -> Result<(), Stop> {
    let pov = session.pov();
    let mut wares: Vec<Item> = pov.body.pack.iter().filter(|item| bursar::offer(item).is_some()).cloned().collect();
    wares.sort_by_key(|item| (item.worn, item.kind.class));
    if !bursar::is_at_counter(pov.world, pov.me) {
        session.refuse(Refusal::NoCounter);
        return Ok(());
    }
    if wares.is_empty() {
        session.refuse("You carry nothing to sell.");
        return Ok(());
    }
    let menu = |pov: Viewpoint| -> Menu<ItemId> {
        let rows = wares.iter().enumerate().filter_map(|(index, item)| {
            row(pov, index, pov.body.item(item.id).map(|held| held.id), item, (Colour::HiGreen, bursar::offer(item)?))
        });
        Menu::new(format!("The Bursar buys: you have {} marks", pov.wizard.studies.marks), rows.collect())
    };
    let can_go_on = |pov: Viewpoint| wares.iter().any(|item| pov.body.item(item.id).is_some());
    Menu::pick_repeatedly(session, can_go_on, menu, |session, item| {
        session.perform(Command::University(Business::Sell(item))).map(drop)
    })
}

pub fn post_bounty(session: &mut Session) -> Result<(), Stop> {
    let Viewpoint { world, me, .. } = session.pov();
    let targets: Vec<CreatureId> =
        world.wizards.keys().copied().filter(|&id| bursar::may_have_bounty(world, me, id)).collect();
    if targets.is_empty() {
        session.refuse(Refusal::BadBounty);
        return Ok(());
    }
    let Some(target) = pick_wizard(session, "A bounty on whom?", |id| targets.contains(&id))? else { return Ok(()) };
    let name = session.pov().world.wizard_name(target).to_owned();
    let about =
        "The Bursar keeps a fifth. Whoever kills them collects the rest, and rivals will try. It shrinks each night.";
    let rows = BOUNTIES
        .into_iter()
        .enumerate()
        .filter_map(|(index, marks)| Some(Row::new(hotkey(index)?, marks, format!("{marks} marks"), about)));
    if let Some(marks) = Menu::new(format!("On {name}"), rows.collect()).pick(session)?
        && session.perform(Command::University(Business::Bounty(target, marks)))?
    {
        let bounty = session.pov().world.wizards.get(&target).map_or(0, |wizard| wizard.studies.bounty);
        session.note((Colour::HiGreen, format!("There is now a bounty of {bounty} marks on {name}.")));
    }
    Ok(())
}
