//! Joining the arena, fraternities and mail.

use super::*;
use crate::arena::rules::{has_place, suggest_symbol};

fn social(scene: &mut Scene, who: char, social: Social) -> Result<(), Refusal> {
    scene.attempt(who, Command::Social(social))
}

fn enrol(scene: &mut Scene, name: &str) -> Result<CreatureId, Refusal> {
    let symbol = suggest_symbol(&scene.world, name);
    scene.play(|play| play.enrol(name, &symbol, person(name)).inspect(|&id| _ = play.enter(id)))
}

#[test]
fn names_and_symbols_are_unique_and_legible() {
    let mut scene = Scene::new("A");
    let rat = &Species::first_foe().data().symbol;
    for (name, symbol, refusal) in [
        ("wizard a", "Zz", Refusal::NameTaken),
        (" ", "Zz", Refusal::BadName),
        ("Twenty-one characters", "Zz", Refusal::BadName),
        ("Zed", "A1", Refusal::SymbolTaken),
        ("Zed", rat, Refusal::SymbolTaken),
        ("Zed", "|4", Refusal::BadSymbol),
        ("Zed", "Z", Refusal::BadSymbol),
    ] {
        assert_eq!(scene.play(|play| play.enrol(name, symbol, person(name))), Err(refusal));
    }
}

#[test]
fn everyone_starts_equal_in_a_sanctuary_with_two_spells_a_weapon_to_find_and_a_foe_in_sight() {
    for seed in 0..4 {
        let mut scene = Scene::new("");
        scene.world = World::create(&scene.config, seed);
        let id = enrol(&mut scene, "Zed").unwrap();
        let (world, sight) = (&scene.world, scene.world.sight(id));
        let (body, wizard) = (&world.creatures[&id], &world.wizards[&id]);
        assert_eq!([body.physique, body.agility, body.intellect, body.ap, wizard.xp], [30, 30, 30, 22 + 20, 800]);
        assert!(world.is_sheltered(body) && wizard.spells.len() == 2);
        assert!(world.noticed(id, &sight).iter().any(|(_, other)| other.is_wild()));
        assert!(world.piles.iter().any(|(&pos, pile)| sight.contains(pos) && pile[0].kind.class == Class::Weapon));
    }
}

#[test]
fn rivals_give_up_their_places_lowest_rank_first_and_the_sixty_fifth_person_is_refused() {
    let mut scene = Scene::new("");
    scene.config.rivals = 3;
    scene.world = World::create(&scene.config, 1);
    let rivals: Vec<CreatureId> = scene.world.wizards.keys().copied().collect();
    for (&id, renown) in rivals.iter().zip([200, 100, 300]) {
        scene.world.alter_wizard(id, |wizard| wizard.renown = renown);
    }
    for number in 0..64 {
        assert!(has_place(&scene.world, &Identity::default(), &|_| false));
        enrol(&mut scene, &format!("Caller {number}")).unwrap();
        let staying: Vec<bool> = rivals.iter().map(|id| scene.world.wizards.contains_key(id)).collect();
        assert_eq!(staying, [number < 62, number < 61, number < 63], "after caller {number}");
    }
    assert!(!has_place(&scene.world, &Identity::default(), &|_| false));
    assert_eq!(enrol(&mut scene, "Latecomer"), Err(Refusal::ArenaFull));
    scene.night();
    assert!(scene.world.wizards.len() == 64 && !scene.world.wizards.values().any(Wizard::is_rival));
}

/// Wizards stored before first days were marked, with so many places left.
fn nearly_full(places: usize) -> Scene {
    let mut scene = Scene::new("");
    scene.world = World::create(&scene.config, 1);
    for number in places..MAX_WIZARDS {
        let id = scene.world.add_creature(Creature { physique: 30, agility: 30, intellect: 30, ..Creature::default() });
        let name = format!("Regular {number}");
        let stored = serde_json::json!({ "name": name, "symbol": format!("{number:02}"), "player": person(&name) });
        scene.world.wizards.insert(id, serde_json::from_value(stored).unwrap());
    }
    scene
}

#[test]
fn places_are_given_up_by_onlookers_then_rivals_then_after_some_days_those_who_played_once() {
    let mut scene = nearly_full(4);
    let [loyal, player, onlooker] = ["Loyal", "Player", "Onlooker"].map(|name| enrol(&mut scene, name).unwrap());
    scene.world.alter_wizard(player, |wizard| wizard.renown = 14);
    // A second call on the first day is not coming back.
    scene.play(|play| play.enter(player));
    (scene.away, scene.config.rivals) = (vec![player, onlooker], 1);
    scene.night();
    scene.play(|play| play.enter(loyal));
    let (&rival, _) = scene.world.wizards.iter().find(|(_, wizard)| wizard.is_rival()).unwrap();
    let staying = |scene: &Scene| [onlooker, rival, player].map(|id| scene.world.wizards.contains_key(&id));

    let ada = enrol(&mut scene, "Ada").unwrap();
    assert_eq!(staying(&scene), [false, true, true]);
    let bob = enrol(&mut scene, "Bob").unwrap();
    assert_eq!((staying(&scene), enrol(&mut scene, "Cy")), ([false, false, true], Err(Refusal::ArenaFull)));
    scene.nights(3);
    scene.play(|play| [ada, bob].map(|id| play.enter(id)));
    enrol(&mut scene, "Cy").unwrap();
    assert_eq!(staying(&scene), [false; 3]);
    assert_eq!(scene.world.absentees.values().map(|gone| gone.parting).collect::<Vec<_>>(), [Parting::GaveWay; 3]);
    assert_sound(&scene.world);
}

#[test]
fn nobody_gives_up_a_place_while_online_or_bearing_the_staff() {
    let mut scene = nearly_full(1);
    let visitor = enrol(&mut scene, "Visitor").unwrap();
    scene.night();
    scene.online = vec![visitor];
    assert!(
        has_place(&scene.world, &Identity::default(), &|_| false)
            && !has_place(&scene.world, &Identity::default(), &|id| id == visitor)
    );
    assert_eq!(enrol(&mut scene, "Ada"), Err(Refusal::ArenaFull));
    scene.online.clear();
    let staff = scene.world.new_item(ItemKind::staff());
    scene.world.alter(visitor, |body| body.pack.push(staff));
    assert_eq!(enrol(&mut scene, "Ada"), Err(Refusal::ArenaFull));
}

#[test]
fn a_new_season_remembers_who_came_back() {
    let mut scene = nearly_full(2);
    let [loyal, visitor] = ["Loyal", "Visitor"].map(|name| enrol(&mut scene, name).unwrap());
    scene.play(night::season::begin);
    scene.play(|play| play.enter(loyal));
    enrol(&mut scene, "Ada").unwrap();
    assert!(!scene.world.wizards.contains_key(&visitor));
    assert_eq!(enrol(&mut scene, "Bob"), Err(Refusal::ArenaFull));
}

#[test]
fn one_who_gave_up_a_place_and_is_revived_or_begins_again_keeps_the_next() {
    for is_revived in [true, false] {
        let mut scene = nearly_full(1);
        let visitor = enrol(&mut scene, "Visitor").unwrap();
        scene.night();
        enrol(&mut scene, "Ada").unwrap();
        assert_eq!(scene.play(|play| play.revive(visitor)), Err(Refusal::ArenaFull));
        scene.night();
        if is_revived {
            scene.play(|play| play.revive(visitor)).unwrap();
        } else {
            enrol(&mut scene, "Visitor").unwrap();
        }
        scene.night();
        assert_eq!(enrol(&mut scene, "Bob"), Err(Refusal::ArenaFull));
    }
}

#[test]
fn joining_a_fraternity_takes_an_invitation_and_expelling_takes_its_head() {
    let mut scene = Scene::new("ABC");
    let (house, [a, b, c]) = (scene.fraternity('A', &['B']), ['A', 'B', 'C'].map(|who| scene.id(who)));
    assert_eq!(social(&mut scene, 'C', Social::Join(house)), Err(Refusal::NotInvited));
    assert_eq!(social(&mut scene, 'C', Social::Found("house a".into())), Err(Refusal::NameTaken));
    assert_eq!(social(&mut scene, 'B', Social::Found("Another".into())), Err(Refusal::AlreadyInHouse));
    social(&mut scene, 'B', Social::Invite(c)).unwrap();
    social(&mut scene, 'C', Social::Join(house)).unwrap();
    assert_eq!(social(&mut scene, 'B', Social::Expel(a)), Err(Refusal::NotHead));
    social(&mut scene, 'A', Social::Leave).unwrap();
    social(&mut scene, 'B', Social::Expel(c)).unwrap();
    assert_eq!(scene.world.houses[&house].members, [b]);
    assert_eq!(social(&mut scene, 'C', Social::Join(house)), Err(Refusal::NotInvited));
    assert_eq!(scene.world.mail[&c].len(), 2, "the invitation and the expulsion");
}

#[test]
fn members_are_spared_by_each_others_spells_and_traps() {
    let mut scene = Scene::new("A..Bp ...C.");
    scene.fraternity('A', &['B']);
    assert_eq!(scene.try_cast('A', Spell::named("spark"), 'B'), Err(Refusal::Ally));
    scene.cast('A', Spell::named("fireball"), 'B');
    scene.assert_hit('C', Spell::named("fireball"));
    scene.cast('A', Spell::named("wall-of-flame"), 'p');
    scene.walk('B', Dir::East, 1);
    assert_eq!(scene.wounds('B'), 0);
}

#[test]
fn members_share_a_map_and_a_board_while_they_belong() {
    let mut scene = Scene::new("A#B");
    let (house, a, b) = (scene.fraternity('A', &['B']), scene.id('A'), scene.id('B'));
    scene.play(|play| play.look_around(b));
    social(&mut scene, 'B', Social::Post("Meet at the well".into())).unwrap();
    assert_eq!(scene.world.houses[&house].board[0].text, "Meet at the well");
    assert!(scene.world.known_ground(a).contains(scene.at('B')));
    social(&mut scene, 'B', Social::Leave).unwrap();
    assert!(!scene.world.known_ground(a).contains(scene.at('B')));
}

#[test]
fn the_chest_opens_from_a_sanctuary_and_is_tipped_out_when_the_last_member_leaves() {
    let mut scene = Scene::new("A_#_B");
    scene.fraternity('A', &['B']);
    let [dagger, key] = ["dagger", "iron-key"].map(|key| scene.give('A', key));
    assert_eq!(social(&mut scene, 'A', Social::Deposit(dagger)), Err(Refusal::ChestOutOfReach));
    scene.walk('A', Dir::East, 1);
    scene.walk('B', Dir::West, 1);
    for (who, step) in [
        ('A', Social::Deposit(dagger)),
        ('A', Social::Deposit(key)),
        ('B', Social::Withdraw(dagger)),
        ('A', Social::Leave),
        ('B', Social::Leave),
    ] {
        social(&mut scene, who, step).unwrap();
    }
    assert!(scene.body('B').item(dagger).is_some() && scene.world.houses.is_empty());
    assert_eq!(scene.world.pile(scene.at('B'))[0].id, key);
}

#[test]
fn with_fraternities_off_a_caller_can_neither_found_nor_join_but_can_leave() {
    let mut scene = Scene::new("AB");
    let (house, guest) = (scene.fraternity('A', &[]), scene.id('B'));
    social(&mut scene, 'A', Social::Invite(guest)).unwrap();
    scene.config.fraternity = false;
    for attempt in [Social::Join(house), Social::Found("Another".into())] {
        assert_eq!(social(&mut scene, 'B', attempt), Err(Refusal::NoFraternities));
    }
    assert_eq!(social(&mut scene, 'A', Social::Leave), Ok(()));
}

#[test]
fn one_sender_cannot_flood_a_mailbox_and_a_letter_that_comes_during_reading_stays_new() {
    let mut scene = Scene::new("ABC");
    let (reader, mut sent) = (scene.id('B'), 0);
    scene.until(|scene| {
        sent += 1;
        social(scene, 'A', Social::Write(reader, format!("Letter {sent}"))) == Err(Refusal::TooManyLetters)
    });
    let last_shown = scene.world.mail[&reader].last().cloned();
    social(&mut scene, 'C', Social::Write(reader, "Late".into())).unwrap();
    social(&mut scene, 'B', Social::ReadMail(last_shown)).unwrap();
    let unread: Vec<&str> =
        scene.world.mail[&reader].iter().filter(|letter| !letter.read).map(|letter| &*letter.text).collect();
    assert_eq!(unread, ["Late"]);
    assert_eq!(social(&mut scene, 'A', Social::Write(reader, "Again".into())), Ok(()));
}
