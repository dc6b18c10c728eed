//! From a command line to an answered call, or to one line that says why not.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use super::callers::Account;
use super::limits::Limits;
use super::terminal::Terminal;
use super::{
    Call, Clock, DESK, Ending, Exit, Listing, Log, LoggedCall, Options, Player, Program, Role, Setting, Stored, Visitor,
};
use crate::config::{Config, GameDir, Loaded};
use crate::dropfile::{self, Caller, DropFileError, Identity};
use crate::line::{LineError, Plan, Route};
use crate::store::{Doorbell, Nameplate, SeatWatch};
use crate::sys;
use crate::term::{Charset, Size, safe_name, safe_text};

const NO_BOARD: &str = "no game directory was found; name one with --dir, or make one with `wa-util init`";
const FASTEST_SLOW_LINE: u32 = 19_200;

struct Refusal(Exit, String);

fn bad_setup(cause: impl ToString) -> Refusal {
    Refusal(Exit::BadSetup, cause.to_string())
}

fn failure(cause: impl ToString) -> Refusal {
    Refusal(Exit::Failure, cause.to_string())
}

/// All that is known so far, kept so that a refusal can still reach the caller and the log.
struct Start<'a> {
    program: Program,
    options: &'a Options,
    clock: Clock,
    dir: Option<GameDir>,
    loaded: Loaded,
    caller: Option<Caller>,
}

pub(super) fn answer(program: Program, options: &Options) -> Result<Call, Exit> {
    let mut start =
        Start { program, options, clock: Clock::default(), dir: None, loaded: Loaded::default(), caller: None };
    start.call().map_err(|refusal| start.refuse(refusal))
}

impl Start<'_> {
    fn call(&mut self) -> Result<Call, Refusal> {
        let (setting, dir) = self.find_directory()?;
        self.dir = Some(dir.clone());
        self.clock = Clock::from_env().map_err(bad_setup)?;
        if self.options.config.is_some() || dir.is_board() || matches!(setting, Setting::Board | Setting::Local) {
            self.loaded = Config::load(&dir, self.options.config.as_deref()).map_err(bad_setup)?;
        }
        let mut config = self.loaded.config.clone();
        // The server's callers are strangers to the sysop.
        config.paranoid |= self.options.served.is_some();
        if setting == Setting::Board {
            self.caller = Some(self.read_drop_file(&dir)?);
        }
        let player = self.player(setting);
        let log = self.log(&dir);
        self.log_warnings(&log);
        let route = self.route(setting, &log)?;

        let nameplate = Nameplate::put_up(dir.path(), &self.node_name());
        let mut account = Account::open(&dir, &config, self.program.command, &player.identity).map_err(failure)?;
        log.errors(account.take_notices());
        let preferences = account.preferences();
        let usual_charset = self.charset(&route);
        let charset = self.options.charset.or(preferences.charset()).unwrap_or(usual_charset);
        let plain = self.options.plain || preferences.plain.unwrap_or_else(|| self.lacks_ansi());
        log.debug(format!("{charset}, {}", if plain { "plain" } else { "ANSI" }));

        let mut terminal = self.open_terminal(route, charset, plain).map_err(failure)?;
        terminal.overrule_size(preferences.size);
        let limits = self.caller.as_ref().map(|caller| {
            let allowance = config.time_allowed.saturating_sub(account.used(self.clock.today()));
            log.debug(format!("{} gives {} minutes", caller.format, caller.minutes_left()));
            Limits::new(Instant::now(), caller.time_left, allowance, config.idle_time)
        });
        if limits.is_some() && !config.idle_time.is_zero() {
            terminal.limit_patience(config.idle_time);
        }
        let rate = self.caller.as_ref().and_then(|caller| caller.connect_rate).filter(|_| !terminal.is_console());
        if let Some(rate) = rate.filter(|&rate| rate <= FASTEST_SLOW_LINE) {
            terminal.keep_pace_with(rate);
        }
        let for_sysop = self.caller.as_ref().map(|caller| describe(caller, player.node)).unwrap_or_default();
        let is_shared = matches!(setting, Setting::Board | Setting::Local);
        let listing = if is_shared { self.program.listing } else { Listing::Unlisted };
        let visitor = self.visitor(setting);
        let doorbell = (listing != Listing::Unlisted).then(|| Doorbell::new(&DESK.path(&dir)));
        // A call can do without its place on the list.
        let presence = doorbell.as_ref().and_then(|_| visitor.arrive(&dir, SystemTime::now()).ok());
        Ok(Call {
            program: self.program,
            setting,
            is_by_side_door: self.options.is_by_side_door,
            is_hurried: self.options.hurried,
            config,
            dir,
            player,
            clock: self.clock,
            log,
            terminal,
            limits,
            heard: account.heard(),
            account,
            gallery: Default::default(),
            usual_charset,
            for_sysop,
            listing,
            visitor,
            began: Instant::now(),
            noted_ending: None,
            doorbell,
            announced: None,
            ended: None,
            seat: SeatWatch::default(),
            _nameplate: nameplate,
            presence,
        })
    }

    fn expects_caller(&self) -> bool {
        let options = self.options;
        options.dropfile.is_some()
            || options.realm.is_some()
            || options.line.names_a_line()
            || self.loaded.config.door_file.is_some()
            || dropfile::announced().is_some()
    }

    fn find_directory(&self) -> Result<(Setting, GameDir), Refusal> {
        let options = self.options;
        let board = GameDir::locate(options.dir.as_deref(), options.config.as_deref().filter(|_| !options.solo));
        // It would otherwise be refused for naming no drop file, in a window that closes at once.
        let is_clicked = sys::may_be_a_double_click() && !self.expects_caller();
        let names_drop_file = |dir: &GameDir| Config::load(dir, None).is_ok_and(|it| it.config.door_file.is_some());
        match board.filter(|dir| !is_clicked || names_drop_file(dir)) {
            Some(dir) if options.solo => Ok((Setting::Solo, dir)),
            Some(dir) => Ok((if options.local { Setting::Local } else { Setting::Board }, dir)),
            None if self.expects_caller() => Err(bad_setup(NO_BOARD)),
            None => {
                let dir =
                    GameDir::private().ok_or_else(|| bad_setup("there is no home directory to keep a game in"))?;
                Ok((if self.program.has_solo { Setting::Solo } else { Setting::Private }, dir))
            }
        }
    }

    fn read_drop_file(&self, dir: &GameDir) -> Result<Caller, Refusal> {
        let solo = if self.program.has_solo { ", or --solo for a private game" } else { "" };
        if self.options.name.is_some() {
            return Err(bad_setup(format!("on a board, --name needs --local{solo}")));
        }
        let path = self.options.dropfile.clone().or_else(|| dropfile::usual_path(&self.loaded.config, dir));
        let path = path.ok_or_else(|| {
            bad_setup(format!("no drop file was named, here or by DOORFILE; use --local to play at the console{solo}"))
        })?;
        self.read_caller(&path).map_err(bad_setup)
    }

    fn read_caller(&self, path: &Path) -> Result<Caller, DropFileError> {
        Caller::read(path, &self.loaded.config, self.clock.moment().to_utc())
    }

    /// Text that is garbled is always logged, because callers would see it.
    fn log_warnings(&self, log: &Log) {
        let Loaded { warnings, misfit, .. } = &self.loaded;
        warnings.iter().filter(|&warning| Some(warning) != misfit.as_ref()).for_each(|warning| log.debug(warning));
        let in_drop_file = self.caller.as_ref().and_then(|caller| caller.misfit.as_ref());
        misfit.iter().chain(in_drop_file).for_each(|misfit| log.error(format!("warning: {misfit}")));
    }

    fn open_terminal(&self, route: Route, charset: Charset, plain: bool) -> Result<Terminal, LineError> {
        let stated_size = self.caller.as_ref().map(|caller| Size { columns: caller.columns, rows: caller.rows });
        Terminal::open(route, self.options.served, charset, plain, stated_size.unwrap_or_default())
    }

    fn visitor(&self, setting: Setting) -> Visitor {
        let Player { identity, alias, node, .. } = self.player(setting);
        Visitor::new(self.program.name, identity, alias, node, &self.loaded.config, self.clock)
    }

    fn node(&self) -> Option<u32> {
        self.options.node.or(self.caller.as_ref().and_then(|caller| caller.node))
    }

    fn player(&self, setting: Setting) -> Player {
        let (identity, alias) = match &self.caller {
            Some(caller) => {
                let realm = self.options.realm.clone().unwrap_or_default();
                let is_garbled = |alias: &String| caller.misfit.is_some() && !alias.is_ascii();
                (caller.identity.clone().in_realm(realm), caller.alias.clone().filter(|alias| !is_garbled(alias)))
            }
            None => {
                let name = self.options.name.clone().or((setting == Setting::Local).then(|| "Sysop".into()));
                (Identity::local(name.as_deref().unwrap_or("Player")), name)
            }
        };
        Player { identity, role: role_in(setting), alias: alias.as_deref().and_then(safe_name), node: self.node() }
    }

    fn node_name(&self) -> String {
        let node = self.node().map(|node| format!(" node {node}")).unwrap_or_default();
        format!("{}{node}", self.program.command)
    }

    fn log(&self, dir: &GameDir) -> Log {
        Log::new(dir, self.clock, &self.node_name(), self.loaded.config.debug)
    }

    fn route(&self, setting: Setting, log: &Log) -> Result<Route, Refusal> {
        if setting != Setting::Board {
            return Ok(Route::Console);
        }
        let plan = Plan::choose(&self.options.line, &self.loaded.config, self.caller.as_ref()).map_err(bad_setup)?;
        log.debug(format!("using {}, because {}", plan.route, plan.reason));
        plan.warning.iter().for_each(|warning| log.debug(warning));
        plan.fault.iter().for_each(|fault| log.error(fault));
        Ok(plan.route)
    }

    fn charset(&self, route: &Route) -> Charset {
        let usual = if *route == Route::Console { Charset::Utf8 } else { Charset::CP437 };
        let stated = self.caller.as_ref().and_then(|caller| caller.charset);
        self.options.charset.or(stated).or(self.loaded.config.charset).unwrap_or(usual)
    }

    fn lacks_ansi(&self) -> bool {
        self.caller
            .as_ref()
            .map_or_else(|| std::env::var("TERM").is_ok_and(|term| term == "dumb"), |caller| !caller.ansi)
    }

    fn refuse(&mut self, Refusal(exit, cause): Refusal) -> Exit {
        if let Some(dir) = self.dir.as_ref().filter(|dir| dir.is_board() || self.options.config.is_some()) {
            self.log(dir).error(format!("cannot start: {cause}"));
            self.log_refusal(dir, &cause);
        }
        let message = format!("{} cannot start: {cause}", self.program.title);
        let mut terminal = self.reach_caller();
        if !terminal.as_ref().is_some_and(Terminal::shares_stderr) {
            let _ = writeln!(std::io::stderr(), "{message}");
        }
        if let Some(mut terminal) = terminal.take() {
            terminal.screen.say_unwrapped(&message.into());
            terminal.pause_briefly();
            terminal.close(&self.loaded.config);
        }
        exit
    }

    fn log_refusal(&self, dir: &GameDir, cause: &str) {
        if self.program.listing == Listing::Logged && self.expects_caller() {
            let mut visitor = self.visitor(Setting::Board);
            if self.caller.is_none() {
                visitor.caller = Identity::default();
            }
            // Without its settings, it must drop nothing that CALLLOGDAYS would have kept.
            let config = Config { call_log_days: u32::MAX, ..Config::default() };
            // ERRORS.OUT has it too.
            let _ = LoggedCall::new(visitor, Duration::ZERO, Ending::Refused, Some(cause)).append(dir, &config);
        }
    }

    /// The caller's line as far as it can be worked out, even when the configuration could not be read.
    fn reach_caller(&mut self) -> Option<Terminal> {
        if self.options.local || self.options.solo || !self.expects_caller() {
            return None;
        }
        let path = self.options.dropfile.clone().or_else(dropfile::announced);
        self.caller = self.caller.take().or_else(|| self.read_caller(&path?).ok());
        let route = Plan::choose(&self.options.line, &self.loaded.config, self.caller.as_ref()).ok()?.route;
        let charset = self.charset(&route);
        let plain = self.options.plain || self.caller.as_ref().is_none_or(|caller| !caller.ansi);
        self.open_terminal(route, charset, plain).ok()
    }
}

/// The one place where a role is given. Any way of calling but the console's makes a caller.
fn role_in(setting: Setting) -> Role {
    if matches!(setting, Setting::Local | Setting::Private | Setting::Solo) { Role::Sysop } else { Role::Caller }
}

fn describe(caller: &Caller, node: Option<u32>) -> String {
    let node = node.map(|node| format!("Node {node}: ")).unwrap_or_default();
    let alias = caller.alias.as_ref().map(|alias| format!(" ({alias})")).unwrap_or_default();
    safe_text(&format!("{node}{}{alias}", caller.name))
}
