//! A creature in words: what it is, how a fight with it would go, and what it means to do tonight.

use super::describe::listed;
use super::viewpoint::Viewpoint;
use crate::arena::content::{Element, Habit, Rank, Shape, Species};
use crate::arena::dice::Dice;
use crate::arena::forecast::{Intent, Plan};
use crate::arena::rules::odds::{Odds, odds};
use crate::arena::rules::threat::reactions_left;
use crate::arena::rules::{formulas, windups};
use crate::arena::world::{Condition, Creature, CreatureId, Figure, Form, Terrain, Wizard, capitalised};
use crate::term::{Colour, Text};

/// All that Look has to say of it.
pub fn in_full(pov: Viewpoint, id: CreatureId, real: &Creature) -> Text {
    let Viewpoint { world, body, .. } = pov;
    let other = pov.apparent(real);
    let conditions: String = other.statuses.iter().map(|status| format!(", {}", status.condition)).collect();
    let state = format!(", {}/{} HP{conditions}. ", other.hp, other.max_hp());
    let title = Text::from((Colour::White, capitalised(&pov.short_name(id, real)))).plain(state);
    let wizard = world.patron(id).filter(|_| other.is_wizard()).and_then(|id| Some((id, world.wizards.get(&id)?)));
    let about = match (wizard, other.species()) {
        (Some((id, wizard)), _) => about_wizard(pov, id, wizard).into(),
        (None, Some(species)) => {
            Text::from(other.rank.map_or(&*species.data().about, about_rank)).with(Colour::HiCyan, elements(species))
        }
        (None, None) => Text::default(),
    };
    if world.are_allies(pov.me, id) {
        return title.append(about).with(Colour::HiGreen, "\nOn your side.");
    }
    if other.has(Habit::Bystander) {
        return title.append(about);
    }
    if world.is_examination() {
        let rank = other.rank.map(|rank| format!("{} ", about_rank(rank))).unwrap_or_default();
        let elements = other.species().map(elements).unwrap_or_default();
        return title.plain(rank).with(Colour::HiCyan, elements.trim_start()).append(exactly(pov, id, other));
    }
    let dodging = wizard.map_or(0, |(_, wizard)| formulas::dodging(other, wizard.orders));
    let blows = format!(
        " You hit {}% for {}, and are hit {}% for {}.",
        formulas::hit_chance(body, other, -dodging),
        formulas::damage(body, other),
        formulas::hit_chance(other, body, 0),
        formulas::damage(other, body),
    );
    let remark = match (wizard, pov.forecast().intent_of(id)) {
        (Some((id, _)), _) => {
            Text::from((Colour::Cyan, world.may_harm(pov.me, id).err().map(|why| why.to_string()).unwrap_or_default()))
        }
        (None, intent) => {
            let tonight =
                intent.map(|intent| (colour(pov, intent), format!("Tonight it {}.", plan(pov, other, intent))));
            Text::from(format!("Hits back {} more today. ", reactions_left(other)))
                .append(tonight.map(Text::from).unwrap_or_default())
        }
    };
    title
        .append(about)
        .plain(" ")
        .append(verdict_and_way(pov, id, other))
        .with(Colour::Brown, blows)
        .plain(" ")
        .append(remark)
}

/// With no luck there are no odds, and small print matters.
fn exactly(pov: Viewpoint, id: CreatureId, foe: &Creature) -> Text {
    let range = foe.species().map_or(0, |species| species.shoots);
    let terrain = pov.world.map.at(foe.pos);
    let traits = [
        (Habit::Flies, "flies"),
        (Habit::Mindless, "has no mind"),
        (Habit::Undead, "is undead"),
        (Habit::Keen, "smells the invisible"),
        (Habit::Hands, "opens doors"),
        (Habit::Breaker, "breaks doors"),
        (Habit::Seeps, "seeps under doors"),
    ];
    let traits = traits.into_iter().filter(|&(habit, _)| foe.has(habit)).map(|(_, words)| words.to_owned());
    let ground = matches!(terrain, Terrain::Oil | Terrain::Water).then(|| format!("stands in {}", terrain.name()));
    let blow = |attacker, defender| Dice::certain().roll(formulas::damage(attacker, defender));
    let from_afar = if range > 0 { format!(" from {range} away") } else { String::new() };
    let hits = format!("hits for {} a blow{from_afar}", blow(foe, pov.body));
    let bursts =
        foe.species().is_some_and(|species| !species.on_death.is_empty()).then(|| "explodes if killed".to_owned());
    let facts = listed(ground.into_iter().chain(traits).chain(bursts).chain([hits]));
    let lure = foe.wound_up_move().filter(|_| foe.windup.is_none());
    let lure =
        lure.map(|attack| format!(" Come within {}, and it winds up for {}.", attack.range, windups::power(foe)));
    let tonight = pov
        .forecast()
        .intent_of(id)
        .map(|intent| (colour(pov, intent), format!(" Tonight it {}.", plan(pov, foe, intent))));
    Text::from((
        Colour::Brown,
        format!(" It {facts}.{} You hit for {}.", lure.unwrap_or_default(), blow(pov.body, foe)),
    ))
    .append(tonight.map(Text::from).unwrap_or_default())
}

fn about_wizard(pov: Viewpoint, id: CreatureId, wizard: &Wizard) -> String {
    let kind = wizard.temperament().map_or("A wizard".into(), |temperament| format!("A rival {}", temperament.key));
    let house = pov.world.house_of(id).map(|(_, house)| format!(" of {}", house.name)).unwrap_or_default();
    let title = wizard.transcript.title.map(|award| format!("{}. ", award.title())).unwrap_or_default();
    let bounty =
        Some(wizard.studies.bounty).filter(|&bounty| bounty > 0).map(|bounty| format!(" Bounty: {bounty} marks."));
    format!("{title}{kind}{house}, with {} renown.{}", wizard.renown, bounty.unwrap_or_default())
}

fn about_rank(rank: Rank) -> &'static str {
    match rank {
        Rank::Leader => "Those near it hit harder, and lose heart if it dies.",
        Rank::ShieldBearer => "Those beside it take half damage.",
        Rank::Healer => "Mends those near it whenever they are attacked.",
    }
}

/// " Weak to Fire. Resists blows."
pub fn elements(species: Species) -> String {
    let sentence = |verb: &str, elements: &[Element]| {
        (!elements.is_empty()).then(|| format!(" {verb} {}.", listed(elements.iter().map(Element::to_string))))
    };
    [sentence("Weak to", &species.weak_to), sentence("Resists", &species.resists)].into_iter().flatten().collect()
}

/// How a fight to the finish would go, by the best means that the wizard has.
pub fn verdict(pov: Viewpoint, id: CreatureId, foe: &Creature) -> Text {
    judge(pov, id, foe, odds(pov.world, pov.config, pov.me, foe))
}

/// "Easy prey. About 4 AP with Spark."
pub fn verdict_and_way(pov: Viewpoint, id: CreatureId, foe: &Creature) -> Text {
    let odds = odds(pov.world, pov.config, pov.me, foe);
    let means = odds.spell.map_or("blows", |spell| &spell.data().name);
    judge(pov, id, foe, odds).plain(format!(" About {} AP with {means}.", odds.ap))
}

/// A fight that cannot be finished today costs what the foe means to do tonight.
fn judge(pov: Viewpoint, id: CreatureId, foe: &Creature, odds: Odds) -> Text {
    let is_short = odds.ap <= formulas::daily_action_points(pov.body.agility, pov.config) / 2;
    let threat = |intent: &Intent| intent.damage_to(pov.me).unwrap_or(0);
    let own = pov.forecast().intent_of(id).map_or(0, threat);
    let harm = if odds.fits_today(pov.body, 0) { odds.harm } else { odds.harm.max(own as f32) };
    let percent = |damage: f32| (100.0 * damage) as i32 / pov.body.hp.max(1);
    let company = pov.forecast().intents.iter().map(threat).sum::<i32>() - own;
    let has_company = percent(company as f32) >= 15;
    match percent(harm) {
        _ if foe.is(Condition::Unassailable) => (Colour::Cyan, "Out of reach until tomorrow."),
        ..15 if is_short && has_company => (Colour::Yellow, "Easy, but not alone."),
        ..15 if is_short => (Colour::HiGreen, "Easy prey."),
        ..45 if has_company => (Colour::Yellow, "A fair fight, but not alone."),
        ..45 => (Colour::White, "A fair fight."),
        45..120 => (Colour::Yellow, "A hard fight."),
        _ => (Colour::HiRed, "Too strong for you now."),
    }
    .into()
}

pub fn is_aimed_at_me(pov: Viewpoint, intent: &Intent) -> bool {
    intent.damage_to(pov.me).is_some()
}

pub fn colour(pov: Viewpoint, intent: &Intent) -> Colour {
    match intent.plan {
        _ if is_aimed_at_me(pov, intent) => Colour::HiRed,
        Plan::Attacks { .. } | Plan::WindsUp | Plan::Shrieks => Colour::Yellow,
        Plan::Dies | Plan::Flees | Plan::LiesStill | Plan::Idles => Colour::Green,
    }
}

/// What follows "it": "goes for you, for about 12".
pub fn plan(pov: Viewpoint, monster: &Creature, intent: &Intent) -> String {
    let wound_up = monster.wound_up_move().filter(|_| !intent.marked.is_empty()).map(|attack| &attack.name);
    let is_its_last = monster.wound_up_move().is_some_and(|attack| attack.shape == Shape::Burst);
    let end = if is_its_last { ", and is gone" } else { "" };
    match (intent.plan, wound_up) {
        (Plan::Attacks { victim, damage }, Some(attack)) => {
            format!("lands its {attack} on {}, for {damage}{end}", pov.narrator().name(victim))
        }
        (Plan::Attacks { victim, damage: 0 }, None) => {
            format!("goes for {}, but should do no harm", pov.narrator().name(victim))
        }
        (Plan::Attacks { victim, damage }, None) => {
            let about = if pov.world.is_examination() { "" } else { "about " };
            format!("goes for {}, for {about}{damage}", pov.narrator().name(victim))
        }
        (_, Some(attack)) => format!("lands its {attack} on the marked squares, for {}{end}", intent.power),
        (Plan::Dies, _) => "is killed before it can do harm".into(),
        (Plan::Shrieks, _) => "shrieks".into(),
        (Plan::Flees, _) => "flees".into(),
        (Plan::LiesStill, _) => "lies still".into(),
        (Plan::WindsUp | Plan::Idles, _) => "leaves you alone".into(),
    }
}

/// The same in six characters.
pub fn plan_in_brief(pov: Viewpoint, monster: &Creature, intent: &Intent) -> String {
    match intent.plan {
        Plan::Attacks { victim, damage } if victim.id == pov.me => format!("you {}", damage.min(99)),
        Plan::Attacks { victim: Figure { form: Form::Monster(species), .. }, damage }
            if species.has(Habit::Bystander) =>
        {
            format!("{} {}", species.symbol, damage.min(99))
        }
        Plan::Attacks { .. } if intent.marked.is_empty() => "others".into(),
        Plan::Attacks { .. } | Plan::WindsUp => format!("!! {}", intent.power),
        Plan::Dies => "dies".into(),
        Plan::Shrieks => "shriek".into(),
        Plan::Flees => "flees".into(),
        Plan::LiesStill if monster.is(Condition::Frozen) => "frozen".into(),
        Plan::LiesStill => "asleep".into(),
        Plan::Idles => "-".into(),
    }
}
