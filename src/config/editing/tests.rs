use proptest::prelude::*;

use super::super::EXAMPLE;
use super::super::options::OPTIONS;
use super::*;

fn saved(old: &[u8], key: &str, value: Option<&str>) -> Result<(Vec<u8>, Option<String>), String> {
    let key = Key::named(key).unwrap();
    change("f", old, key, checked(key, value)?.as_deref())
}

fn load(text: &str) -> Config {
    parse("f", text.as_bytes()).unwrap().config
}

#[test]
fn every_option_is_explained_and_its_value_reads_back() {
    let odd = "BBSNAME = A #1; B\nIDLETIME = 100s\nMIDNIGHT = 1:02:03\nWEB = N\nPROXY = ::1 10.0.0.1\nMAPPING = off\n\
               BULLETINS = \"a ;b\"\nCOM1 = /dev/a\nCOM4 = /dev/b\nPORT = 2f8:3\nCHARSET = latin1\nHELLOMSG = \"Hi\"";
    for config in [load(EXAMPLE), load(odd)] {
        let settings = config.settings();
        assert_eq!(settings.len(), OPTIONS.len() + config.devices.len().max(1));
        let mut file = b"BBSNAME = x\n".to_vec();
        let mut written = String::new();
        for setting in settings {
            assert!(setting.meaning.ends_with('.') && !setting.meaning.contains('\n'), "{setting:?}");
            assert!(!setting.range.is_empty(), "{setting:?}");
            if setting.range.split(" to ").all(|bound| bound.parse::<u32>().is_ok()) {
                assert!(setting.meaning.contains(&format!("from {}", setting.range)), "{setting:?}");
            }
            if !setting.value.is_empty() {
                file = saved(&file, setting.key, Some(&setting.value)).unwrap().0;
                written += &format!("{} = {}\n", setting.key, setting.value);
            }
        }
        assert_eq!(parse("f", &file).unwrap().config, config);
        assert_eq!(load(&written), config);
    }
    let changed = load("BBSNAME = x\nAPDIV = 2\nRIVALS = 3").settings().into_iter().filter(|it| !it.is_default);
    let changed: Vec<_> = changed.map(|it| format!("{}/{}", it.key, it.value)).collect();
    assert_eq!(changed, ["BBSNAME/x", "RIVALS/3"]);
}

#[test]
fn only_the_value_changes_and_saving_the_old_one_undoes_it() {
    let cases: [(&[u8], _, _, &[u8]); 12] = [
        (b"\tapDiv\t=  03 ; was 2\r\n", "APDIV", "7", b"\tapDiv\t=  7 ; was 2\r\n"),
        (b"mapping=\"off\"// x\r", "Mapping", "Y", b"mapping=\"Y\"// x\r"),
        (b"APDIV=3\nAPDIV=4\n\x1aAPDIV=5", "APDIV", "7", b"APDIV=3\nAPDIV=7\n\x1aAPDIV=5"),
        (b"; \xdb\xff\n;RIVALS = 6\n\n; end", "rivals", "2", b"; \xdb\xff\n;RIVALS = 6\nRIVALS = 2\n\n; end"),
        (b"; Example: PORT = F:2\n;\n", "PORT", "F:1", b"; Example: PORT = F:2\nPORT = F:1\n;\n"),
        (b"; end", "RIVALS", "2", b"; end\nRIVALS = 2"),
        (b"; end\n\x1a", "RIVALS", "2", b"; end\nRIVALS = 2\n\x1a"),
        (
            b"FILECHARSET=CP437\n;\xdb\n",
            "HELLOMSG",
            "Zo\u{eb} ; hi",
            b"FILECHARSET=CP437\n;\xdb\nHELLOMSG = Zo\x89 ; hi\n",
        ),
        (b"", "BULLETINS", "a #1", b"BULLETINS = \"a #1\"\n"),
        (b"com2: = /dev/a # fax", "COM2", "/dev/b", b"com2: = /dev/b # fax"),
        (b"HELLOMSG =\n", "HELLOMSG", "Hi", b"HELLOMSG =Hi\n"),
        (b"RIVALS\xc2\xa0=\xc2\xa01\n", "RIVALS", "2", b"RIVALS\xc2\xa0=\xc2\xa02\n"),
    ];
    for (old, key, value, new) in cases {
        let [old, new] = [old, new].map(|rest| [b"BBSNAME = x\n", rest].concat());
        let (changed, before) = saved(&old, key, Some(value)).unwrap();
        assert_eq!(changed.escape_ascii().to_string(), new.escape_ascii().to_string());
        assert_eq!(saved(&changed, key, before.as_deref()).unwrap().0, old, "{key}");
    }
}

#[test]
fn a_file_keeps_its_mark_its_encoding_and_its_line_ends() {
    let forms: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (form, end) in forms.into_iter().zip(["\r\n", "\r", "\n"]) {
        let file = |text: &str| form(&format!("\u{feff}{text}").replace('\n', end));
        let (new, _) = saved(&file("BBSNAME = 𝐀é\nFILECHARSET = CP437"), "HELLOMSG", Some("Жук")).unwrap();
        let (new, before) = saved(&new, "BBSNAME", Some("ø")).unwrap();
        assert_eq!(new, file("BBSNAME = ø\nFILECHARSET = CP437\nHELLOMSG = Жук"));
        assert_eq!(before.as_deref(), Some("𝐀é"));
    }
}

#[test]
fn a_default_leaves_the_sysops_own_lines_as_comments() {
    let (new, before) = saved(b"RIVALS = 1\nBBSNAME = x\nrivals = 2 ; few\n", "RIVALS", None).unwrap();
    assert_eq!(new, b";RIVALS = 1\nBBSNAME = x\n;rivals = 2 ; few\n");
    assert_eq!(before.as_deref(), Some("2"));
}

#[cfg(unix)]
#[test]
fn the_file_is_replaced_through_a_link_or_else_left_alone() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let dir = tempfile::tempdir().unwrap();
    let [real, link] = ["real", "config.wa"].map(|name| dir.path().join(name));
    let old = b"BBSNAME = Caf\x82\nFILECHARSET = CP437\nAPDIV = 0\n";
    fs::write(&real, old).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&real, &link).unwrap();
    let save = |key, value| save_setting(&dir.path().join("CONFIG.WA"), key, value).map_err(|error| error.to_string());
    for (key, value, cause) in [
        ("monstrspeed", Some("1"), "MONSTRSPEED is not an option; the nearest is MONSTERSPEED"),
        ("MONSTERSPEED", Some("25"), "MONSTERSPEED cannot be 25: it must be from 0 to 20"),
        ("DEBUG", Some("maybe"), "must be Y or N"),
        ("HELLOMSG", Some("a\nDEBUG = Y"), "must be one line"),
        ("HELLOMSG", Some("Жук"), "config.wa is in CP437, which has no Ж"),
        ("BBSNAME", None, "has no default"),
        ("RIVALS", Some("1"), "RIVALS was not saved: config.wa line 3: APDIV is 0"),
    ] {
        let error = save(key, value).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(&real).unwrap(), old);
    }
    assert_eq!(save("apdiv", Some("3")), Ok(Saved { key: "APDIV", before: Some("0".into()), after: Some("3".into()) }));
    assert!(save("FILECHARSET", None).unwrap_err().contains("line 1: some bytes are not UTF-8"));
    assert!(link.is_symlink() && fs::read(&real).unwrap().ends_with(b"APDIV = 3\n"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 2);
}

proptest! {
    #[test]
    fn any_line_takes_any_value_or_refuses_it(old in "[a/;#\" é\r\n]{0,8}", value in "[a/;#\" é]{0,6}") {
        let old = format!("BBSNAME = x\nBULLETINS ={old}\nRIVALS = 1");
        match saved(old.as_bytes(), "BULLETINS", Some(&value)) {
            Ok((new, _)) => prop_assert_eq!(parse("f", &new).unwrap().config.rivals, 1),
            Err(cause) => prop_assert!(cause.contains("quotation mark"), "{}", cause),
        }
    }
}
