//! Short games in Pocket Cave, where each message of the rules is little more than its own name.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::cave::data::tests::POCKET_CAVE;

static CAVE: LazyLock<Cave> = LazyLock::new(|| Cave::parse(POCKET_CAVE).unwrap());

/// Every roll lands this many thousandths of the way up its range.
struct Luck(u32);

/// No dwarf appears, nobody falls in the dark, and a dwarf who is already there misses.
const QUIET: u32 = 500;
const HIGHEST: u32 = 999;
const LOWEST: u32 = 0;

impl Dice for Luck {
    fn roll(&mut self, sides: u32) -> u32 {
        sides * self.0 / 1000
    }
}

struct Player {
    game: Game,
    luck: Luck,
    heard: String,
    outcome: Outcome,
}

impl Player {
    fn new() -> Self {
        let mut player =
            Self { game: Game::new(&CAVE, false), luck: Luck(QUIET), heard: String::new(), outcome: Outcome::Playing };
        player.turn(|turn| turn.begin());
        player.types("no");
        player
    }

    fn in_the_hub() -> Self {
        let mut player = Self::new();
        player.types("in, take lamp, on, take keys, take food, take bottle, plugh").hears("hub");
        player
    }

    fn turn(&mut self, act: impl FnOnce(Turn) -> Reply) {
        let settings = Settings::default();
        let reply = act(Turn::new(&mut self.game, &CAVE, &settings, NaiveDate::default(), &mut self.luck));
        self.outcome = reply.outcome;
        self.heard.extend(reply.passages.iter().map(|passage| format!("{passage}\n")));
    }

    fn with_luck(&mut self, luck: u32) -> &mut Self {
        self.luck = Luck(luck);
        self
    }

    fn types(&mut self, commands: &str) -> &mut Self {
        self.heard.clear();
        for command in commands.split(", ") {
            assert_eq!(self.outcome, Outcome::Playing, "before {command:?}:\n{}", self.heard);
            self.turn(|turn| turn.play(command));
        }
        self
    }

    #[track_caller]
    fn hears(&mut self, text: &str) -> &mut Self {
        assert!(self.heard.contains(text), "no {text:?} in:\n{}", self.heard);
        self
    }

    /// How many times the command had to be given.
    #[track_caller]
    fn repeats_until(&mut self, command: &str, text: &str) -> usize {
        (1..=1100).find(|_| self.types(command).heard.contains(text)).unwrap_or_else(|| panic!("never heard {text:?}"))
    }

    /// Sees every treasure, and brings none home.
    fn sees_everything() -> Self {
        let mut player = Self::in_the_hub();
        player.types("up, take cage, take finch, down, throne, drop finch, north, out, out, drop cage");
        player.types("up, take stick, down, crack, wave stick, drop stick, over, take trident, over, out");
        player.types("beach, open clam, drop trident, down, up, out, nook, out, parlour, out, gully, out");
        player.types("roost, take eggs, out, bridge, throw eggs, over, in, out, fee, fie, foe, foo");
        player.types("in, feed bear, open chain, take bear, out, over, drop bear, over, out, drop keys, drop bottle");
        player.types("mouth, drop lamp, in, out, take lamp, out");
        player.game.things.put(Object::CHEST, Room::PIRATES_LAIR);
        player.types("lair").hears("A chest bulges");
        player
    }

    fn in_the_repository() -> Self {
        let mut player = Self::sees_everything();
        player.repeats_until("wait", "Cave closed");
        player
    }
}

#[test]
fn a_missing_verb_or_object_is_asked_for_and_remembered() {
    let mut player = Player::new();
    player.types("in, lamp").hears("The LAMP: what shall").types("take").hears("Ok");
    player.types("take").hears("like to TAKE?").types("keys").hears("Ok");
    player.types("take emeralds").hears("no sign of any EMERALDS");
    player.types("inventory").hears("Holding.\nRing of keys\nTin lamp\n");
    player.types("say, hello").hears("\"HELLO\"").types("say xyzzy").hears("Pitch dark");
}

#[test]
fn a_room_is_described_in_full_on_every_fifth_visit_until_brief() {
    let mut player = Player::new();
    assert_eq!(player.repeats_until("wait", "A lane ends"), 5);
    assert!(!player.types("brief, wait, wait, wait, wait, wait, wait").heard.contains("A lane ends"));
    player.types("look").hears("A lane ends");
}

#[test]
fn back_retraces_one_move() {
    Player::new().types("back").hears("No way back").types("south, back").hears("The lane again");
}

#[test]
fn the_hatch_needs_the_keys_and_a_hint_says_so_for_two_points() {
    let mut player = Player::new();
    player.types("south, down").hears("hatch is shut").types("open").hears("No keys");
    player.types("wait").hears("Stuck at the hatch?").types("maybe").hears("a yes or a no");
    player.types("yes").hears("2 points").types("yes").hears("The keys are in the hut");
    player.types("north, in, take keys, out, south, open hatch, down").hears("Pitch dark");
    player.types("score").hears("30 of 282");
}

#[test]
fn moving_in_the_dark_twice_risks_a_pit_and_belongings_stay_there() {
    let mut player = Player::new();
    player.types("in, take keys, take lamp").with_luck(349).types("xyzzy").hears("Pitch dark");
    player.with_luck(350).types("wait").hears("Pitch dark");
    player.with_luck(349).types("wait").hears("Fell into pit").types("yes").hears("hut");
    player.types("out").hears("tin lamp").types("take lamp, on, in, xyzzy").hears("Keys hang");
}

#[test]
fn the_third_death_is_the_last() {
    let mut player = Player::new();
    player.types("south, east").hears("First death").types("yes, out, south, east").hears("Second death");
    player.types("yes, out, south, east, yes").hears("No third revival");
    assert_eq!(player.outcome, Outcome::Finished(Score { points: 6, turns: 8 }));
}

#[test]
fn the_lamp_dims_after_300_commands_and_dies_after_330() {
    let mut player = Player::new();
    player.types("in, take lamp, on");
    assert_eq!(player.repeats_until("nothing", "Lamp dim buy batteries"), 300);
    assert_eq!(player.repeats_until("nothing", "Lamp dead"), 30);
    player.types("nothing").hears("No lamp no point");
}

#[test]
fn coins_buy_batteries_for_a_dim_lamp() {
    let mut player = Player::in_the_hub();
    player.game.things.hold(Object::COINS);
    player.types("shop, drop coins").hears("New batteries").repeats_until("nothing", "Batteries replaced");
    player.types("look").hears("Old batteries");
}

#[test]
fn the_finch_needs_a_cage_fears_the_stick_and_routs_the_snake() {
    let mut player = Player::in_the_hub();
    player
        .types("up, take finch")
        .hears("Bird needs cage")
        .types("take cage, take stick, take finch")
        .hears("frightened");
    player.types("finch").hears("trouble with the finch?").types("no, drop stick");
    player.types("take finch, down, throne, north").hears("Snake too dangerous");
    player.types("drop finch").hears("Bird routs snake").types("north").hears("Coins");
}

#[test]
fn water_grows_the_plant_and_oil_frees_the_door() {
    let mut player = Player::in_the_hub();
    player.types("garden, water plant").hears("sapling").types("fill, pour").hears("A tree");
    player.types("take water, water plant").hears("It drowns");
    player.types("out, porch, fill bottle").hears("Filled with oil").types("oil door, look").hears("swings freely");
}

#[test]
fn the_vase_survives_only_on_the_cushion() {
    let mut player = Player::in_the_hub();
    player.types("parlour, take vase, take cushion, out, drop cushion, drop vase").hears("lands on the cushion");
    player.types("take vase, nook, drop vase").hears("smashes").types("take vase").hears("Cannot be serious");
}

#[test]
fn only_yes_kills_the_dragon() {
    let mut player = Player::in_the_hub();
    player.types("gully, kill").hears("Bare hands").types("take rug").hears("Cannot be serious");
    player.types("kill dragon, yes").hears("gully.\nA rug is unrolled here!\nA dead dragon");
}

#[test]
fn the_emerald_fits_the_tunnel_but_cannot_travel_by_magic() {
    let mut player = Player::new();
    player.types("in, take lamp, on, plugh, mouth, in").hears("Tunnel too tight");
    player.types("drop lamp, in, take emerald, out, in, plover, inventory").hears("Carrying nothing");
}

#[test]
fn the_troll_is_paid_for_one_crossing_and_the_bear_is_too_heavy() {
    let mut player = Player::in_the_hub();
    player
        .types("roost, take eggs, out, bridge, over")
        .hears("wants paying")
        .types("throw eggs, over")
        .hears("far end");
    player.types("in, open chain").hears("Bear guards chain").types("throw food, open chain, take bear, out");
    player.types("over").hears("climbs back up").types("drop bear").hears("Bear routs troll");
    player.types("take bear, over").hears("Bridge collapses.\nFirst death");
}

#[test]
fn the_chant_must_be_unbroken_to_fetch_the_eggs() {
    let mut player = Player::in_the_hub();
    player.types("roost, take eggs, out, fee, foe").hears("Chant spoiled");
    player.types("fee, fie, look, foe").hears("Nothing happens").types("fee, fie, foe, foo").hears("eggs are gone");
}

#[test]
fn the_first_dwarf_leaves_an_axe_that_kills_the_next() {
    let mut player = Player::in_the_hub();
    player.with_luck(HIGHEST).types("wait").hears("First dwarf").types("take axe");
    player.repeats_until("wait", "thrown");
    player.types("take knife").hears("Knives vanish").types("throw axe").hears("First dwarf killed");
}

#[test]
fn after_the_first_volley_knives_can_hit() {
    let mut player = Player::in_the_hub();
    player.with_luck(HIGHEST).types("wait").with_luck(LOWEST).repeats_until("wait", "Knife misses");
    player.types("wait").hears("struck by 2 of the blades!\nFirst death");
}

#[test]
fn the_pirate_takes_treasure_to_his_chest() {
    let mut player = Player::in_the_hub();
    player.types("nook, take gold, out").with_luck(HIGHEST).repeats_until("wait", "Pirate robs you");
    assert_eq!(player.game.things.in_room(Room::PIRATES_LAIR), [Object::GOLD, Object::CHEST]);
}

#[test]
fn the_cave_starts_closing_30_commands_after_the_last_treasure_and_closes_50_later() {
    let mut player = Player::sees_everything();
    assert_eq!(player.repeats_until("wait", "Closing soon"), 30);
    assert_eq!(player.repeats_until("wait", "Cave closed"), 50);
    player.types("inventory").hears("Carrying nothing");
}

#[test]
fn trying_to_leave_brings_the_closing_within_15_commands() {
    let mut player = Player::sees_everything();
    player.repeats_until("wait", "Closing soon");
    player.types("out, plugh").hears("Exit closed");
    assert_eq!(player.repeats_until("plugh", "Cave closed"), 15);
}

#[test]
fn the_ending_decides_the_last_points() {
    let endings = [
        ("down, take stick, up, drop stick, down, blast", "Blast victory", 45),
        ("down, take stick, drop stick, up, blast", "Blast lava", 30),
        ("down, take stick, blast", "Blast self", 25),
        ("break mirror", "Dwarves wake", 10),
        ("take oyster, read, yes, wake dwarf", "Oyster clue", 0),
    ];
    for (commands, message, bonus) in endings {
        let mut player = Player::in_the_repository();
        // Ten treasures seen, three lives, no quitting, going deep, the closing, and turning up.
        let points = 20 + 30 + 4 + 25 + 25 + 2 + bonus;
        player.types(commands).hears(message).hears(&format!("{points} of 282"));
    }
}

#[test]
fn treasure_scores_in_full_in_the_hut() {
    let mut player = Player::in_the_hub();
    player.types("nook, take gold, score").hears("59 of").types("no, out, plugh, drop gold, quit, yes").hears("69 of");
    player.hears("potholer").hears("82 points away");
}

fn any_line() -> impl Strategy<Value = String> {
    let section = POCKET_CAVE.split("\n-1\n").nth(3).unwrap();
    let words: Vec<&str> = section.lines().filter_map(|line| Some(line.split_once('\t')?.1)).collect();
    let word = || prop::sample::select(words.clone());
    prop_oneof![
        6 => word().prop_map(String::from),
        6 => (word(), word()).prop_map(|(first, second)| format!("{first} {second}")),
        3 => prop::sample::select(vec!["yes", "no", "out"]).prop_map(String::from),
        1 => ".{0,30}",
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1977), ..ProptestConfig::default() })]

    #[test]
    fn a_game_stored_at_any_prompt_carries_on_unchanged(
        lines in prop::collection::vec((any_line(), 0..1000_u32), 150),
    ) {
        let mut player = Player::in_the_hub();
        for (line, luck) in lines {
            player.with_luck(luck).turn(|turn| turn.play(&line));
            if player.outcome != Outcome::Playing {
                break;
            }
            let before = player.game.clone();
            player.game = serde_json::from_str(&serde_json::to_string(&before).unwrap()).unwrap();
            player.turn(|turn| turn.carry_on());
            player.game.sentence = before.sentence;
            prop_assert_eq!(&player.game, &before);
            prop_assert!(before.things.load().len() <= 7);
        }
    }
}
