//! What the bulletins say of boards, and what another page may embed.

use super::*;
use crate::arena::dice::Dice;
use crate::arena::rules::{Play, suggest_symbol};
use crate::arena::world::Player;
use crate::dropfile::{Identity, Realm};

fn config() -> Config {
    Config { bbs_name: "Bar BBS".into(), rivals: 1, ..Config::default() }
}

fn world_of(people: &[(&str, Realm, i32)]) -> World {
    let mut world = World::create(&config(), 1);
    for (name, realm, renown) in people {
        let player = Player::Person(Identity::on_board(None, [*name]).in_realm(realm.clone()));
        let symbol = suggest_symbol(&world, name);
        let id = Play::new(&mut world, &config(), &mut Dice::seeded(1), &|_| false).enrol(name, &symbol, player);
        world.alter_wizard(id.unwrap(), |wizard| wizard.renown = *renown);
    }
    world
}

fn linked(tag: &str) -> Realm {
    tag.parse().unwrap()
}

fn fragment(world: &World) -> String {
    standings(world, &config(), NaiveDate::default())
}

#[test]
fn boards_are_named_only_when_there_are_several_or_one_is_linked() {
    for (realms, is_named) in [
        ([Realm::Home, Realm::Console], false),
        ([Realm::Server, Realm::Server], false),
        ([Realm::Console, Realm::Server], true),
        ([linked("owl"), linked("owl")], true),
    ] {
        let world = world_of(&[("Ada", realms[0].clone(), 1), ("Zed", realms[1].clone(), 2)]);
        let texts = [rankings(&world, &config()), fragment(&world)];
        assert_eq!(texts.map(|text| text.contains("Board")), [is_named; 2]);
    }
}

#[test]
fn boards_rank_by_their_peoples_renown_and_the_console_is_of_the_home_board() {
    let world = world_of(&[
        ("Ada", Realm::Server, 500),
        ("Bob", Realm::Home, 300),
        ("Cy", Realm::Console, 400),
        ("Di", linked("Night Owl"), 600),
    ]);
    let text = rankings(&world, &config());
    let rows: Vec<String> = text.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let boards = ["1 Bar BBS 700 2 wizards", "2 NIGHT OWL 600 1 wizard", "3 Internet 500 1 wizard"];
    assert!(rows.windows(3).any(|three| three == boards), "{text}");
    assert!(["Di NIGHT OWL 600", "Ada Internet 500", "Cy Bar BBS 400"].iter().all(|row| rows.concat().contains(row)));
    let page = fragment(&world);
    assert!(page.contains("<tr><td>1</td><td>Bar BBS</td><td>700</td><td>2</td></tr>"), "{page}");
    assert!(page.contains("<bdi>Di</bdi> <small class=\"board\"><bdi>NIGHT OWL</bdi>"), "{page}");
}

#[test]
fn a_boards_name_stays_text_and_fits_the_screen() {
    let world = world_of(&[("Twenty characters ok", linked(&format!("|04<i>{}", "w".repeat(58))), 9_999_999)]);
    let text = rankings(&world, &config());
    assert!(text.lines().all(|row| row.chars().count() <= 79) && !text.contains("|04"), "{text}");
    let page = fragment(&world);
    assert!(page.matches("&lt;I&gt;WWW").count() == 2 && !page.contains("<I>"), "{page}");
}

#[test]
fn the_standings_are_one_dated_main_element_with_no_inline_style() {
    let page = fragment(&world_of(&[("Ada", Realm::Home, 400), ("Zed", Realm::Home, 100)]));
    assert!(page.starts_with("<main>") && page.ends_with("</main>\n") && !page.contains("style"), "{page}");
    assert!(page.contains("<h2>Rankings <small>Season 1, day 1 of 60</small></h2>"), "{page}");
    assert!(page.contains("100<progress max=\"100\" value=\"25\""), "{page}");
}
