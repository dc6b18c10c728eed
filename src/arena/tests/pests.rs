//! What one player can put before another, and what that other can do about it.

use super::*;
use crate::arena::content::Temperament;
use crate::arena::rules::names::{check_name, check_symbol};
use crate::arena::rules::{Business, suggest_symbol};

fn at(scene: &mut Scene, seconds: i64, id: CreatureId, command: Command) -> Result<(), Refusal> {
    scene.play(|play| {
        play.now = Some(Moment(1_000_000 + 1000 * seconds));
        play.perform(id, command)
    })
}

fn social(scene: &mut Scene, id: CreatureId, social: Social) -> Result<(), Refusal> {
    scene.play(|play| play.perform(id, Command::Social(social)))
}

fn sign_up(scene: &mut Scene, record: u32, name: &str) -> CreatureId {
    let (symbol, player) =
        (suggest_symbol(&scene.world, name), Player::Person(Identity::on_board(Some(record), [name])));
    scene.play(|play| play.enrol(name, &symbol, player)).unwrap()
}

fn unread(scene: &Scene, who: char) -> Vec<&str> {
    let mail = scene.world.mail.get(&scene.id(who)).into_iter().flatten();
    mail.filter(|letter| !letter.read).map(|letter| letter.text.as_str()).collect()
}

#[test]
fn a_flood_of_speech_is_refused_even_under_a_new_name_and_a_quick_typist_never_is() {
    let mut scene = Scene::new("A");
    let say = |length: usize| Command::Social(Social::Say("x".repeat(length)));
    let pest = sign_up(&mut scene, 7, "Pest");
    assert_eq!((0..50).filter(|_| at(&mut scene, 0, pest, say(200)).is_ok()).count(), 8);
    let again = sign_up(&mut scene, 7, "Pest Again");
    assert_eq!(at(&mut scene, 1, again, say(5)), Err(Refusal::TalkingTooFast));
    assert_eq!(at(&mut scene, -3600, pest, say(5)), Ok(()), "the clock was put back");
    let typist = scene.id('A');
    assert!((0..200).all(|line| at(&mut scene, 3 * line, typist, say(40)).is_ok()));
}

#[test]
fn slamming_doors_and_ringing_again_soon_go_untold() {
    let mut scene = Scene::new("A+");
    scene.config.free_move = true;
    let id = scene.id('A');
    for _ in 0..100 {
        at(&mut scene, 0, id, Command::Step(Dir::East)).unwrap();
        at(&mut scene, 0, id, Command::Close(Dir::East)).unwrap();
        scene.play(|play| {
            play.now = Some(Moment(0));
            play.tell(id, Deed::Arrived);
        });
    }
    assert_eq!(scene.world.happenings.latest(), 20 + 6);
}

#[test]
fn no_number_of_sign_ups_pushes_out_a_letter_shuts_out_a_friend_or_fills_the_disk() {
    let mut scene = Scene::new("ABC");
    let [reader, friend, late] = ['A', 'B', 'C'].map(|who| scene.id(who));
    (0..5).for_each(|_| social(&mut scene, friend, Social::Write(reader, "At the well".into())).unwrap());
    for number in 0..50 {
        let pest = sign_up(&mut scene, 100 + number, &format!("Pest {number}"));
        (0..6).for_each(|_| _ = social(&mut scene, pest, Social::Write(reader, "Spam".into())));
    }
    social(&mut scene, late, Social::Write(reader, "Late".into())).unwrap();
    let unread = unread(&scene, 'A');
    assert_eq!((&unread[..5], unread.len(), unread[100]), (&["At the well"; 5][..], 101, "Late"));
}

#[test]
fn a_fraternity_that_is_dissolved_leaves_no_invitation_and_no_news() {
    let mut scene = Scene::new("AB");
    let [pest, guest] = ['A', 'B'].map(|who| scene.id(who));
    for number in 0..20 {
        for step in [Social::Found(format!("Junk {number}")), Social::Invite(guest), Social::Leave] {
            social(&mut scene, pest, step).unwrap();
        }
    }
    assert!(unread(&scene, 'B').is_empty() && scene.world.gazette.desk.is_empty());
}

#[test]
fn sign_ups_and_their_fraternities_leave_room_in_the_paper_and_bounties_in_the_mail() {
    let mut scene = Scene::new("AB");
    for number in 0..20 {
        let pest = sign_up(&mut scene, number, &format!("Pest {number}"));
        social(&mut scene, pest, Social::Found(format!("Junk {number}"))).unwrap();
    }
    assert_eq!(scene.world.gazette.desk.len(), 5 + 3);
    scene.wizard_mut('A').studies.marks = 1000;
    for _ in 0..10 {
        scene.wizard_mut('B').studies.bounty = 0;
        scene.act('A', Command::University(Business::Bounty(scene.id('B'), 25)));
    }
    assert_eq!(unread(&scene, 'B').len(), 5);
}

#[test]
fn a_members_notices_take_down_only_their_own() {
    let mut scene = Scene::new("AB");
    let (house, [member, pest]) = (scene.fraternity('A', &['B']), ['A', 'B'].map(|who| scene.id(who)));
    social(&mut scene, member, Social::Post("At   the \u{2800}\u{2800} well".into())).unwrap();
    let post = |_: &i32| at(&mut scene, 0, pest, Command::Social(Social::Post("Spam".into()))).is_ok();
    assert_eq!((0..100).filter(post).count(), 30);
    let board = &scene.world.houses[&house].board;
    assert_eq!((board.len(), board[0].text.as_str()), (1 + 8, "At the well"));
}

#[test]
fn nothing_comes_from_one_who_is_ignored_even_in_another_season_or_as_another_wizard() {
    let mut scene = Scene::new("AB");
    let [reader, pest] = ['A', 'B'].map(|who| scene.id(who));
    social(&mut scene, reader, Social::Ignore(pest)).unwrap();
    let house = scene.fraternity('B', &[]);
    social(&mut scene, pest, Social::Invite(reader)).unwrap();
    assert_eq!(social(&mut scene, reader, Social::Join(house)), Err(Refusal::NotInvited));
    scene.play(|play| play.die_of_absence(pest));
    let pest = scene.play(|play| play.enrol("Reborn", "Re", person("Wizard B"))).unwrap();
    scene.play(night::season::begin);
    social(&mut scene, pest, Social::Write(reader, "Spam".into())).unwrap();
    social(&mut scene, reader, Social::StopIgnoring(pest)).unwrap();
    social(&mut scene, pest, Social::Write(reader, "Sorry".into())).unwrap();
    assert_eq!(unread(&scene, 'A'), ["Sorry"]);
}

#[test]
fn no_name_passes_for_the_game_or_for_another_player() {
    let mut scene = Scene::new("AB");
    let gone = sign_up(&mut scene, 1, "Ann");
    scene.play(|play| play.die_of_absence(gone));
    scene.world.candidates.insert(99.into(), Candidate { name: "Tom".into(), sat: 1, ..Candidate::default() });
    let games =
        "The Registrar|the Reg1strar 2|Bursar|The F0under|You|Y o u|You die. Al|Somebody|The cellar rat|a ghoul|Al: hi";
    for name in games.split('|') {
        assert_eq!(check_name(&scene.world, name, None), Err(Refusal::GamesOwnName), "{name}");
        assert_eq!(scene.attempt('A', Command::Social(Social::Found(name.into()))), Err(Refusal::GamesOwnName));
    }
    for name in ["W\u{456}zard A", "WizardA.", "\u{410}nn", "T0m"] {
        assert_eq!(check_name(&scene.world, name, None), Err(Refusal::NameTaken), "{name}");
    }
    for name in ["Young Al", "Rat", "Ann Lee", "Dr. Who", "Ghoul Hunter", "Иван"] {
        assert_eq!(check_name(&scene.world, name, None), Ok(()), "{name}");
    }
    assert_eq!(check_name(&scene.world, "Ann", Some(&Identity::on_board(Some(1), ["Ann"]))), Ok(()));
    assert_eq!(scene.attempt('A', Command::Social(Social::Found("Wizard B".into()))), Err(Refusal::NameTaken));
    assert!(["Al", "AI", "r*", "0g"].iter().all(|symbol| check_symbol(&scene.world, symbol).is_err()));
}

#[test]
fn every_rivals_name_is_allowed() {
    let names = Temperament::rivals().flat_map(|rival| &rival.data().names);
    names.for_each(|(name, _)| assert_eq!(check_name(&World::default(), name, None), Ok(()), "{name}"));
}

fn arena(rivals: u32) -> Scene {
    let mut scene = Scene::new("");
    scene.config.rivals = rivals;
    scene.world = World::create(&scene.config, 1);
    scene
}

#[test]
fn sign_ups_on_one_record_push_out_only_each_other_and_leave_the_way_in_clear() {
    let mut scene = arena(4);
    let first: Vec<CreatureId> = scene.world.wizards.keys().copied().collect();
    let (monsters, things) = (scene.world.monster_count(), scene.world.items().count());
    for number in 0..90 {
        let id = sign_up(&mut scene, 7, &format!("Ghost {number}"));
        scene.play(|play| play.enter(id));
    }
    let newcomer = sign_up(&mut scene, 8, "Newcomer");
    scene.play(|play| play.enter(newcomer));
    let world = &scene.world;
    assert!(first.iter().all(|id| world.wizards.contains_key(id)) && world.is_sheltered(&world.creatures[&newcomer]));
    let litter = (world.monster_count() - monsters, world.items().count() - things);
    assert!(litter.0 <= 16 && litter.1 <= 16, "{litter:?}");
    let (&patient, _) = world.wizards.iter().find(|(_, wizard)| wizard.fate == Fate::Infirmary).unwrap();
    scene.world.alter(patient, |body| body.ap -= 40);
    scene.play(|play| play.enter(patient));
    assert_eq!(scene.world.creatures[&patient].ap, 2, "the Infirmary gives no second day");
    assert_sound(&scene.world);
}

#[test]
fn rivals_who_gave_way_to_sign_ups_come_back_as_they_were() {
    let mut scene = arena(2);
    let rivals: Vec<CreatureId> = scene.world.wizards.keys().copied().collect();
    scene.world.alter_wizard(rivals[0], |rival| rival.renown = 5000);
    scene.away = (0..64).map(|number| sign_up(&mut scene, number, &format!("Ghost {number}"))).collect();
    assert!(!scene.world.wizards.values().any(Wizard::is_rival));
    scene.nights(3);
    assert!(scene.world.wizards.contains_key(&rivals[1]) && scene.world.leader() == Some(rivals[0]));
}

#[test]
fn a_file_of_newcomers_bars_no_passage() {
    let mut scene = Scene::new("ABCp");
    assert_eq!(scene.attempt('A', Command::Slip(Dir::East)), Err(Refusal::NoWayPast));
    ['B', 'C'].into_iter().for_each(|who| scene.wizard_mut(who).protection = 3);
    scene.act('A', Command::Slip(Dir::East));
    assert_eq!(scene.at('A'), scene.start('p'));
}

#[test]
fn wizards_of_one_record_share_their_rations_and_their_room_in_a_pigeonhole() {
    let mut scene = Scene::new("A");
    let victim = scene.id('A');
    let ghosts = Vec::from_iter((2..6).map(|number| sign_up(&mut scene, 7, &format!("Ghost {number}"))));
    let mut allowed = |social: Social| {
        let tries = ghosts.iter().flat_map(|&ghost| [ghost; 30]);
        tries.filter(|&ghost| at(&mut scene, 0, ghost, Command::Social(social.clone())).is_ok()).count()
    };
    assert_eq!([allowed(Social::Say("spam".into())), allowed(Social::Write(victim, "spam".into()))], [24, 5]);
}

#[test]
fn calling_again_keeps_no_place_for_sign_ups_that_never_play_or_that_share_a_record() {
    let newcomer = Identity::on_board(Some(999), ["Newcomer"]);
    let days_until_a_place = |record: fn(u32) -> u32, renown: i32| {
        let mut scene = Scene::new("A");
        let ghosts = Vec::from_iter((2..65).map(|number| sign_up(&mut scene, record(number), &format!("G {number}"))));
        (1..9).find(|_| {
            scene.world.calendar.day += 1;
            for &ghost in &ghosts {
                scene.play(|play| play.enter(ghost));
                scene.world.alter_wizard(ghost, |wizard| wizard.renown = renown);
            }
            let first = scene.id('A');
            crate::arena::rules::has_place(&scene.world, &newcomer, &|id| id == first)
        })
    };
    let cases = [days_until_a_place(|_| 7, 0), days_until_a_place(|_| 7, 5), days_until_a_place(|own| own, 0)];
    assert_eq!((cases, days_until_a_place(|own| own, 5)), ([Some(1), Some(1), Some(3)], None));
}
