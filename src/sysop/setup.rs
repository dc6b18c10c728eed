//! `wa-util setup`: the entries to paste into a board's configuration.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::door::Board;
use crate::doors::{DOORS, Entry};
use crate::sys::shell_quoted;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Host {
    Synchronet,
    Enigma,
    Wwiv,
    Mystic,
    Talisman,
}

const SYNCHRONET_COMMAND_LIMIT: usize = 100;

pub fn run(board: &Board, host: Host, out: &mut dyn std::io::Write) -> anyhow::Result<()> {
    let mut programs = std::env::current_exe()?;
    programs.pop();
    let installation = Installation { programs, game: board.dir.path().canonicalize()? };
    Ok(write!(out, "{}", installation.entries(host)?)?)
}

/// Where the programs and the game directory are, as absolute paths.
struct Installation {
    programs: PathBuf,
    game: PathBuf,
}

impl Installation {
    fn entries(&self, host: Host) -> Result<String, fmt::Error> {
        let mut text = String::new();
        match host {
            Host::Synchronet => self.synchronet(&mut text),
            Host::Enigma => self.enigma(&mut text),
            Host::Wwiv => self.wwiv(&mut text),
            Host::Mystic => self.mystic(&mut text),
            Host::Talisman => self.talisman(&mut text),
        }?;
        Ok(text)
    }

    /// A program with the game directory, as a shell reads it.
    fn command(&self, program: &str) -> String {
        format!("{} --dir {}", shell_quoted(&self.programs.join(program)), shell_quoted(&self.game))
    }

    /// Commands are short here, so the start-up directory stands in for `--dir`.
    fn synchronet(&self, out: &mut String) -> fmt::Result {
        let game = self.game.join("");
        let game = game.display();
        writeln!(out, "; Synchronet: add these to ctrl/xtrn.ini. GAMES is the code of your door section.")?;
        writeln!(out, "; In SCFG they are: native, multi-user, I/O method Standard, drop file DOOR32.SYS.")?;
        for entry @ Entry { program, title, .. } in Entry::all() {
            let command = format!("{}{} --stdio %f", synchronet_quoted(&self.programs.join(program)), entry.option());
            writeln!(out, "\n[prog:GAMES:{}]\nname={title}", entry.code().to_uppercase())?;
            if command.len() > SYNCHRONET_COMMAND_LIMIT {
                writeln!(
                    out,
                    "; Synchronet keeps {SYNCHRONET_COMMAND_LIMIT} characters: move {program} to a shorter path."
                )?;
            }
            writeln!(out, "cmd={command}\nstartup_dir={game}\ntype=12\nsettings=0x4005")?;
        }
        writeln!(
            out,
            "\n; The night, at 00:05.\n[event:WANIGHT]\ncmd={}",
            synchronet_quoted(&self.programs.join("wa-util"))
        )?;
        writeln!(out, "startup_dir={game}\ndays=255\ntime=5\nnode_num=1\nsettings=0x4004")
    }

    fn enigma(&self, out: &mut String) -> fmt::Result {
        let string = |path: &Path| json!(path.to_string_lossy());
        let game = string(&self.game);
        writeln!(out, "// ENiGMA 1/2: add these to the menus in your menu file, and point a key at each,")?;
        writeln!(out, "// as in  action: @menu:{}", enigma_menu(DOORS[0].title()))?;
        for Entry { program, title, flag, .. } in Entry::all() {
            let menu = enigma_menu(title);
            let flag = flag.map(|flag| format!("\"--{flag}\", ")).unwrap_or_default();
            writeln!(out, "\n{menu}: {{\n    module: abracadabra\n    config: {{")?;
            writeln!(out, "        name: \"{title}\"\n        dropFileType: DOOR32\n        io: stdio")?;
            writeln!(out, "        cmd: {}", string(&self.programs.join(program)))?;
            writeln!(out, "        args: [ \"--dir\", {game}, {flag}\"--stdio\", \"{{dropFilePath}}\" ]\n    }}\n}}")?;
        }
        let action = json!(format!("@execute:{}", self.programs.join("wa-util").display()));
        writeln!(out, "\n// The night: add this to eventScheduler.events in config.hjson.\n")?;
        writeln!(out, "wizardsArenaNight: {{\n    schedule: at 12:05am\n    action: {action}")?;
        writeln!(out, "    args: [ \"--dir\", {game} ]\n}}")
    }

    /// WWIV's stdio relay eats keys and can lose the last screen, so the door takes the socket itself.
    fn wwiv(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "WWIV: add these to the list in data/chains.json, or enter them with //CHEDIT.\n")?;
        let chains = Entry::all().map(|entry @ Entry { program, title, .. }| {
            let command = json!(format!("{}{} --socket %H %E", self.command(program), entry.option()));
            format!(
                "{{\n    \"description\": \"{title}\",\n    \"filename\": {command},\n    \"exec_mode\": \"none\",\n    \
                 \"dir\": \"bbs\",\n    \"multi_user\": true,\n    \"acs\": \"user.sl >= 10\"\n}}"
            )
        });
        writeln!(out, "{}", chains.collect::<Vec<_>>().join(",\n"))?;
        writeln!(out, "\nThe night: set this in wwiv.ini, or add the command to the script already there.\n")?;
        writeln!(out, "BEGINDAY_CMD = {}", self.command("wa-util"))
    }

    fn mystic(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "Mystic: in the menu editor, add an item for each door.")?;
        for entry @ Entry { program, title, .. } in Entry::all() {
            writeln!(out, "\n{title}\n    Command  D3")?;
            writeln!(out, "    Data     {}{} --stdio --node %3 %Pdoor32.sys", self.command(program), entry.option())?;
        }
        writeln!(out, "\nThe night: in the event editor, add an event for every day.\n")?;
        writeln!(out, "    Type     Shell\n    Time     00:05\n    Shell    {}", self.command("wa-util"))
    }

    /// Talisman passes only the node number, so what is printed is a wrapper, with the entries as its comments.
    fn talisman(&self, out: &mut String) -> fmt::Result {
        let wrapper = |code| self.game.join(format!("{code}.sh"));
        writeln!(out, "#!/bin/sh\n# Talisman: save this as each of the files named below, and make them executable.")?;
        writeln!(out, "# It starts the door that it is named after. Add the items to your doors menu.")?;
        for (entry @ Entry { title, .. }, key) in Entry::all().zip(1..) {
            writeln!(out, "#\n#   [[menuitem]]  # {title}\n#   command = \"RUNDOOR\"")?;
            writeln!(out, "#   data = {}\n#   hotkey = \"{key}\"", json!(wrapper(entry.code()).to_string_lossy()))?;
        }
        writeln!(out, "#\n# The night: add this to the crontab of the board's user.")?;
        writeln!(out, "#\n#   5 0 * * * {} >/dev/null\n", self.command("wa-util"))?;
        writeln!(out, "# Talisman's temp path, as in talisman.ini; relative to the board's directory.\ntemp=temp\n")?;
        let programs = shell_quoted(&self.programs);
        let game = shell_quoted(&self.game);
        writeln!(out, "door=$(basename \"$0\" .sh)\npart=")?;
        for entry in Entry::all().filter(|entry| entry.flag.is_some()) {
            let (code, program, option) = (entry.code(), entry.program, entry.option());
            writeln!(out, "[ \"$door\" = {code} ] && door={program} part={}", option.trim())?;
        }
        writeln!(out, "exec {programs}/\"$door\" --dir {game} $part --stdio --node \"$1\" \"$temp/$1/door32.sys\"")
    }
}

/// Synchronet expands `%` and then splits a command at every space, unless it holds a double quote or one of `<>|;`.
/// Only then does a shell read it.
fn synchronet_quoted(path: &Path) -> String {
    let text = path.to_string_lossy().replace('%', "%%");
    if !text.contains([' ', '"', '<', '>', '|', ';', '\'', '$', '`', '\\', '&', '(', ')', '*', '?', '[']) {
        return text;
    }
    let escaped = text.chars().flat_map(|mark| "\"$`\\".contains(mark).then_some('\\').into_iter().chain([mark]));
    format!("\"{}\"", String::from_iter(escaped))
}

/// In ENiGMA's camel case, where a run of capitals is one word.
fn enigma_menu(title: &str) -> String {
    let mut menu = String::from("door");
    let mut follows_capital = false;
    for letter in title.chars().filter(char::is_ascii_alphanumeric) {
        menu.push(if follows_capital { letter.to_ascii_lowercase() } else { letter });
        follows_capital = letter.is_ascii_uppercase();
    }
    menu
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn synchronet_gets_its_own_kind_of_quoting() {
        let commands = |dir: &str| {
            let entries = Installation { programs: dir.into(), game: dir.into() }.entries(Host::Synchronet).unwrap();
            assert!(entries.contains(&format!("\nstartup_dir={dir}/\n")));
            entries.lines().filter_map(|line| line.strip_prefix("cmd=")).map(String::from).collect::<Vec<_>>()
        };
        assert_eq!(commands("/my doors")[0], r#""/my doors/wizard" --stdio %f"#);
        assert_eq!(commands("/ann's $1")[4], r#""/ann's \$1/wa-util""#);
        assert_eq!(commands("/100%@home")[0], "/100%%@home/wizard --stdio %f");
    }

    #[test]
    fn the_samples_are_what_setup_prints_for_opt_arena() {
        let installation = Installation { programs: "/opt/arena".into(), game: "/opt/arena".into() };
        for (host, sample) in [
            (Host::Synchronet, include_str!("../../samples/synchronet.ini")),
            (Host::Enigma, include_str!("../../samples/enigma.hjson")),
            (Host::Wwiv, include_str!("../../samples/wwiv.txt")),
            (Host::Mystic, include_str!("../../samples/mystic.txt")),
            (Host::Talisman, include_str!("../../samples/talisman.sh")),
        ] {
            assert_eq!(installation.entries(host).unwrap(), sample);
        }
    }
}
