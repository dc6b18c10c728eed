use std::time::SystemTime;

use proptest::prelude::*;

use super::*;

const DOOR32: &str = "2|7|38400|Some BBS|12|Ada Byron|Countess|50|45|1|3";
const DORINFO: &str = "Some BBS|The|Sysop|COM2|2400 BAUD,N,8,1|0|ADA|BYRON|London| -1 |50| 45 ";
const CHAIN: &str = "12|COUNTESS|Ada Byron||36|F|0|01/01/27|80|25|50|0|0|1|1|  2759.58|g|d|log|2400|2|BBS|Sysop";
const DOOR_SYS: &str = "COM2:|2400|8|3|19200|Y|N|Y|Y|Ada Byron|London|1|2|SECRET|50|9|01/01/27|2730|45|GR|24|N|||\
                        01/01/99|12|Z|0|0|0|99";
const DOOR_SYS_TAIL: &str = "|12/10/15|a|b|Sysop|Countess|00:00|Y|N|Y|7|0|01/01/27|10:00|10:00|99|0|0|0||0|0";

fn read(name: &str, lines: &str) -> Result<Caller, String> {
    parse(Path::new(name), lines.replace('|', "\r\n").as_bytes(), Charset::Cp437)
}

fn pcboard() -> Vec<u8> {
    let mut bytes = vec![b' '; 128];
    for (at, field) in [(11, &b"Y 192002400 \x0c\0"[..]), (84, b"ADA BYRON"), (109, b"\x2d\0\x03"), (125, b"2")] {
        bytes[at..at + field.len()].copy_from_slice(field);
    }
    bytes
}

fn every_format() -> [(&'static str, Vec<u8>); 6] {
    let text = |lines: &str| lines.replace('|', "\n").into_bytes();
    [
        ("door32.sys", text(DOOR32)),
        ("DOOR.SYS", text(DOOR_SYS)),
        ("Door.Sys", text("Ada Byron|2|2400|45|G")),
        ("chain.txt", text(CHAIN)),
        ("DORINFO3.DEF", text(DORINFO)),
        ("PCBOARD.SYS", pcboard()),
    ]
}

#[test]
fn every_format_describes_the_same_caller() {
    let known = read("DOOR32.SYS", DOOR32).unwrap();
    assert_eq!(known.attachment, Attachment::Handle(7));
    for (name, bytes) in &every_format()[1..] {
        let caller = parse(Path::new(name), bytes, Charset::Cp437).unwrap();
        assert!(caller.identity.same_caller(&known.identity), "{name}");
        assert_eq!((caller.minutes_left(), caller.ansi, caller.connect_rate), (45, true, Some(2400)), "{name}");
        assert_eq!((caller.attachment, caller.node.unwrap_or(3)), (Attachment::port(2), 3), "{name}");
    }
}

#[test]
fn line_36_is_an_alias_only_in_a_full_file_and_never_an_identity() {
    let full = read("DOOR.SYS", &format!("{DOOR_SYS}{DOOR_SYS_TAIL}")).unwrap();
    assert_eq!((full.alias.as_deref(), full.locked_rate), (Some("Countess"), Some(19200)));
    assert!(!full.identity.same_caller(&Identity::on_board(Some(12), ["Countess"])));
    assert_eq!(read("DOOR.SYS", &format!("{DOOR_SYS}|||; a|; few|; notes")).unwrap().alias, None);
}

#[test]
fn odd_times_are_understood() {
    let minutes = |lines: String| read("DOOR32.SYS", &lines).unwrap().minutes_left();
    assert_eq!(minutes(DOOR32.replace("Some BBS", "WWIV 5.9").replace("45", "2880")), 48);
    assert_eq!(minutes(DOOR32.replace("45", "-3")), 0);
    assert_eq!(minutes(DOOR32.replace("45", "2147483647")), 2_147_483_647);
    assert_eq!(read("DOOR.SYS", &DOOR_SYS.replace("2730|45", "32767|900")).unwrap().minutes_left(), 900);
}

#[test]
fn callers_match_by_record_and_a_common_name() {
    let ada = Identity::on_board(Some(12), ["Ada Byron", "Countess"]);
    assert!(ada.same_caller(&Identity::on_board(Some(12), ["Ada King", "COUNTESS"])));
    assert!(ada.same_caller(&Identity::on_board(None, ["ADA  BYRON"])));
    assert!(!ada.same_caller(&Identity::on_board(Some(13), ["Ada Byron"])));
    assert!(!ada.same_caller(&Identity::on_board(Some(12), ["Newcomer", ""])));
    assert!(!Identity::local("Ada Byron").same_caller(&Identity::on_board(None, ["Ada Byron"])));
    assert!(!Identity::default().same_caller(&Identity::default()));
}

#[test]
fn errors_name_the_line_without_quoting_it() {
    let error = read("DOOR.SYS", &DOOR_SYS.replace("|45|", "|SECRET|")).unwrap_err();
    assert_eq!(error, "line 19 must be a number: the minutes left");
    assert_eq!(read("DOOR32.SYS", "0|0|0").unwrap_err(), "the file is cut short: it has 3 lines, but needs 11");
    assert!(read("NOTES.TXT", DOOR32).unwrap_err().contains(KNOWN_NAMES));
}

#[test]
fn a_directory_gives_the_best_of_its_newest_files() {
    let dir = tempfile::tempdir().unwrap();
    let now = SystemTime::now();
    for (name, lines, age) in [("DOOR32.SYS", DOOR32, 60), ("door.sys", DOOR_SYS, 1), ("DORINFO1.DEF", DORINFO, 0)] {
        let path = dir.path().join(name);
        fs::write(&path, lines.replace('|', "\n")).unwrap();
        fs::File::open(path).unwrap().set_modified(now - Duration::from_secs(age)).unwrap();
    }
    assert_eq!(Caller::read(dir.path(), None).unwrap().format, Format::DoorSys);
    assert_eq!(Caller::read(&dir.path().join("Door32.sys"), None).unwrap().format, Format::Door32);

    fs::write(dir.path().join("CHAIN.TXT"), vec![b'\n'; 65537]).unwrap();
    assert!(Caller::read(&dir.path().join("CHAIN.TXT"), None).unwrap_err().to_string().contains("64 KiB"));
}

proptest! {
    #[test]
    fn a_damaged_file_is_refused_or_gives_a_usable_caller(
        format in 0..6usize,
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..8),
        keep in 0..300usize,
    ) {
        let (name, mut bytes) = every_format()[format].clone();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(keep);
        match parse(Path::new(name), &bytes, Charset::Cp437) {
            Ok(caller) => {
                prop_assert!(caller.identity.same_caller(&caller.identity));
                prop_assert!(!caller.name.contains(char::is_control));
            }
            Err(error) => prop_assert!(!error.contains("SECRET")),
        }
    }

    #[test]
    fn line_ends_and_padding_change_nothing(end in "\r\n|\n|\r", pad in " {0,3}", tail in "(\r\n)?\x1a?") {
        let text = DOOR32.replace('|', &format!("{pad}{end}{pad}")) + &tail;
        prop_assert_eq!(parse(Path::new("door32.sys"), text.as_bytes(), Charset::Cp437), read("DOOR32.SYS", DOOR32));
    }
}
