//! Changing one setting in CONFIG.WA, as a careful hand would.

#[cfg(test)]
mod tests;

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::key::Key;
use super::options::Syntax;
use super::parse::{Line, bare, classify, nearest_key, parse, quote};
use super::source::{Edit, Source};
use super::text::SMALL;
use super::{Charset, Config, ConfigError, Forbidden, Limit, any_case, read_bytes};
use crate::sys;

/// `None` is a setting with no line, which has its default. Saving `before` undoes the change.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    pub key: &'static str,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// Sets `key`, or with `None` gives it its default. After an error the file is as it was.
pub fn save_setting(file: &Path, key: &str, value: Option<&str>) -> Result<Saved, ConfigError> {
    let key = Key::named(key).ok_or_else(|| {
        let typed = quote(&key.trim().to_uppercase());
        ConfigError(format!("{typed} is not an option; the nearest is {}", nearest_key(&typed)))
    })?;
    let after = checked(key, value).map_err(ConfigError)?;

    let file = any_case(file);
    let failed = |error: io::Error| match Forbidden::explain(&file, &error) {
        Some(refusal) => ConfigError(refusal.to_string()),
        None => ConfigError(format!("cannot change {}: {error}", file.display())),
    };
    let target = fs::canonicalize(&file).map_err(failed)?;
    let directory = target.parent().unwrap_or(&target);
    // Two saves at once would lose one. The file itself is replaced, so it cannot hold the lock.
    let _turn = sys::lock_folder(directory);
    let old = read_bytes(&target, Limit::Small).map_err(failed)?;
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let (new, before) = change(&name, &old, key, after.as_deref())
        .map_err(|cause| ConfigError(format!("{} was not saved: {cause}", key.name())))?;
    if new != old {
        replace(&target, directory, &new).map_err(failed)?;
    }
    Ok(Saved { key: key.name(), before, after })
}

fn checked(key: Key, value: Option<&str>) -> Result<Option<String>, String> {
    let name = key.name();
    let value = value.map(str::trim);
    if name == "BBSNAME" && value.is_none_or(str::is_empty) {
        return Err("BBSNAME has no default, and must be your board's name".into());
    }
    let Some(value) = value else { return Ok(None) };
    if value.contains(|glyph: char| (glyph.is_control() && glyph != '\t') || ['\u{2028}', '\u{2029}'].contains(&glyph))
    {
        return Err(format!("{name} must be one line of text, with no control characters"));
    }
    let value = match key.syntax() {
        Syntax::Prose => value.nfc().collect(),
        _ => value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value).to_owned(),
    };
    key.read(&value).map_err(|rule| format!("{name} cannot be {}: it {rule}", quote(&value)))?;
    Ok(Some(value))
}

/// The file's new bytes, and the value that it had.
fn change(name: &str, old: &[u8], key: Key, value: Option<&str>) -> Result<(Vec<u8>, Option<String>), String> {
    let charset = declared_charset(old);
    let source = Source::new(old, charset);
    let lines = lines_setting(&source, key);
    let before = lines.last().map(|line| &source.text[line.value.clone()]).map(|value| match key.syntax() {
        Syntax::OffUnlessYes if key.read(value).is_err() => "N".into(),
        _ => value.to_owned(),
    });
    let wanted = value.map_or_else(|| Ok(key.get(&Config::default())), |value| key.read(value))?;
    let ways = match value {
        Some(value) => [value.into(), format!("\"{value}\"")].map(|text| vec![set(&source, key, &lines, text)]).into(),
        None => vec![unset(&source, key, &lines)],
    };
    let mut cause = None;
    // The second way has quotation marks, for a value that would be taken for a comment or run into one.
    for edits in ways {
        let new = source.edited(&edits).map_err(|glyph| {
            format!("{name} is in {charset}, which has no {glyph}; save it as UTF-8 and take out its FILECHARSET")
        })?;
        if new.len() as u64 > SMALL {
            return Err(format!("{name} would be larger than the limit of {} KiB", SMALL >> 10));
        }
        match parse(name, &new) {
            Ok(loaded) if key.get(&loaded.config) != wanted => {}
            Ok(loaded) => {
                let was_sound = parse(name, old).is_ok_and(|earlier| earlier.misfit.is_none());
                return loaded.misfit.filter(|_| was_sound).map_or(Ok((new, before)), Err);
            }
            Err(error) => cause = cause.or(Some(error.to_string())),
        }
    }
    Err(cause.unwrap_or_else(|| format!("{name} cannot hold a value with both a quotation mark and a comment's mark")))
}

/// Found without loading the file, so that a file with a wrong line can be mended.
fn declared_charset(bytes: &[u8]) -> Charset {
    let source = Source::new(bytes, Charset::Utf8);
    let line = Key::named("FILECHARSET").and_then(|key| lines_setting(&source, key).pop());
    line.and_then(|line| source.text[line.value].parse().ok()).unwrap_or(Charset::Utf8)
}

struct SettingLine {
    /// With the line's end.
    whole: Range<usize>,
    /// Without quotation marks or a comment.
    value: Range<usize>,
}

fn lines_setting(source: &Source, wanted: Key) -> Vec<SettingLine> {
    let setting = |(line, whole): (Range<usize>, Range<usize>)| {
        let text = &source.text[line.clone()];
        let Line::Setting { key, value } = classify(text.trim()) else { return None };
        Key::named(key).filter(|key| key.name() == wanted.name())?;
        let kept = if wanted.syntax() == Syntax::Prose { value } else { bare(value) };
        let is_quoted = value.starts_with('"') && !kept.starts_with('"');
        let start = line.end - text.split_once('=')?.1.trim_start().len() + usize::from(is_quoted);
        Some(SettingLine { whole, value: start..start + kept.len() })
    };
    source.lines().into_iter().filter_map(setting).collect()
}

/// Of several lines for one key, the last is the one that counts.
fn set(source: &Source, key: Key, lines: &[SettingLine], value: String) -> Edit {
    if let Some(line) = lines.last() {
        let meets_comment = line.value.is_empty() && source.text[line.value.end..].starts_with([';', '#']);
        return Edit { place: line.value.clone(), text: if meets_comment { value + " " } else { value } };
    }
    let all = source.lines();
    let line_end = all.first().map(|(line, whole)| &source.text[line.end..whole.end]).filter(|end| !end.is_empty());
    let line_end = line_end.unwrap_or("\n");
    let after = commented_out(source, key).or(all.last().map(|(_, whole)| whole.end)).unwrap_or(0);
    let line = format!("{} = {value}", key.name());
    let starts_a_line = after == 0 || source.text[..after].ends_with(['\r', '\n']);
    Edit { place: after..after, text: if starts_a_line { line + line_end } else { line_end.to_owned() + &line } }
}

/// The end of the line that shows `key` in a comment.
fn commented_out(source: &Source, key: Key) -> Option<usize> {
    let shows_key = |line: &str| {
        matches!(classify(line), Line::Comment) && Key::shown_in(line).is_some_and(|shown| shown.name() == key.name())
    };
    source.lines().into_iter().find(|(line, _)| shows_key(source.text[line.clone()].trim())).map(|(_, whole)| whole.end)
}

/// A line such as `set` adds is taken out. Any other becomes a comment, which keeps its place and its remark.
fn unset(source: &Source, key: Key, lines: &[SettingLine]) -> Vec<Edit> {
    if let [SettingLine { whole, value }] = lines
        && commented_out(source, key).map_or(whole.end == source.text.len(), |end| end == whole.start)
        && source.text[value.end..whole.end].trim_matches(['"', '\r', '\n']).is_empty()
    {
        let above = &source.text[..whole.start];
        let start = match source.text[whole.clone()].ends_with(['\r', '\n']) {
            true => whole.start,
            false => above.strip_suffix("\r\n").or(above.strip_suffix(['\r', '\n'])).unwrap_or(above).len(),
        };
        return vec![Edit { place: start..whole.end, text: String::new() }];
    }
    lines.iter().map(|line| Edit { place: line.whole.start..line.whole.start, text: ";".into() }).collect()
}

/// In one step, so that a call that starts meanwhile reads the old file or the new.
fn replace(target: &Path, directory: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would get round a file that its owner made read-only.
    let old = OpenOptions::new().write(true).open(target)?.metadata()?;
    let mut draft = tempfile::NamedTempFile::new_in(directory)?;
    draft.write_all(bytes)?;
    sys::give_to_owner_of(draft.as_file(), &old);
    draft.as_file().set_permissions(old.permissions())?;
    draft.as_file().sync_all()?;
    let (_, draft) = draft.keep()?;
    sys::rename_over(&draft, target).inspect_err(|_| drop(fs::remove_file(&draft)))
}
