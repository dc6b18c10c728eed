//! `wa-util simulate`: tries a configuration on rivals, leaving the real world alone.

use std::io::{self, Write};

use anyhow::bail;
use clap::builder::PossibleValuesParser;
use clap::{Args, value_parser};
use indicatif::ProgressIterator;

use crate::arena::simulation::{Figures, Outcome, Share, Trial};
use crate::config::Config;

#[derive(Args)]
pub struct Arguments {
    /// The most days to play of each season [default: SEASONDAYS]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    days: Option<u32>,
    /// Decides the first season; each later one takes the next number
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// How many seasons to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=10_000))]
    seasons: u32,
    /// Add one wizard: a caller, who plays as a person would, or one who tries a cheap trick
    #[arg(long, value_name = "WIZARD", value_parser = PossibleValuesParser::new(Trial::all().map(|(name, _)| name)))]
    trial: Option<String>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(config: &Config, arguments: &Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let trial = Trial::all().find(|&(name, _)| Some(name) == arguments.trial.as_deref()).map(|(_, trial)| trial);
    // Somebody has to play, even on a board that has no rivals.
    let config =
        Config { rivals: if config.rivals == 0 { Config::default().rivals } else { config.rivals }, ..config.clone() };
    let mut outcome = Outcome::new();
    for season in (0..arguments.seasons).progress() {
        outcome.play_season(
            &config,
            arguments.seed.wrapping_add(season.into()),
            arguments.days.unwrap_or(config.season_days),
            trial,
        );
    }
    if arguments.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&outcome)?)?;
    } else if let Some(Share { part, whole }) = outcome.stunt {
        writeln!(out, "The trick came off in {part} of {whole} tries.")?;
    } else {
        report(&outcome, out)?;
    }
    if let Some(fault) = outcome.faults.first() {
        bail!("the simulated world failed validation: {fault}");
    }
    Ok(())
}

fn report(outcome: &Outcome, out: &mut dyn Write) -> io::Result<()> {
    let percent = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole.max(1));
    let Outcome { seasons, nights, seasons_finished, won_by_staff, .. } = *outcome;
    writeln!(
        out,
        "Seasons: {seasons} played over {nights} nights; {seasons_finished} finished, {won_by_staff} of them won by the Staff."
    )?;
    let mut days = outcome.staff_days.clone();
    days.sort_unstable();
    if let Some((first, last)) = days.first().zip(days.last()) {
        writeln!(
            out,
            "The Staff won between day {first} and day {last}; the median was day {}.",
            days[days.len() / 2]
        )?;
    }
    writeln!(out, "\nTemperament  Wizards  Seasons   Outlived  Dead within  Deaths  Renown  Trainings")?;
    writeln!(out, "                          won   3 nights    10 nights    each    each       each")?;
    for (name, record) in &outcome.temperaments {
        let each = |total: f64| total / f64::from(record.wizards.max(1));
        writeln!(
            out,
            "{name:<12} {:>7} {:>7.1}% {:>9.1}% {:>11.1}% {:>7.1} {:>7.0} {:>10.0}",
            record.wizards,
            percent(record.wins, seasons),
            percent(record.survived_three_nights, record.wizards),
            percent(record.died_within_ten_nights, record.wizards),
            each(record.deaths.into()),
            each(record.total_renown as f64),
            each(record.total_trainings.into()),
        )?;
    }
    writeln!(out)?;
    if let Some(figures) = &outcome.caller {
        report_caller(figures, out)?;
    }
    tally(out, "Killed by", outcome.killers.iter().map(|(name, &count)| (name.as_str(), count)))?;
    tally(out, "Spells cast", outcome.spells_cast.iter().map(|(spell, &count)| (spell.data().name.as_str(), count)))?;
    tally(out, "Attacks on and by monsters", outcome.monsters_met.iter().map(|(name, &count)| (name.as_str(), count)))?;
    writeln!(out, "At most {} monsters and {} objects at once.", outcome.most_monsters, outcome.most_objects)?;
    writeln!(out, "Faults found by validating after every night: {}.", outcome.faults.len())
}

fn report_caller(figures: &Figures, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "The caller")?;
    for (measure, share) in [
        ("AP spent walking", figures.walking_share),
        ("Empty days, in a season's last third", figures.empty_days),
        ("Safe nights, outside a sanctuary", figures.safe_nights),
        ("Hurt on a safe night", figures.hurt_when_safe),
        ("Mornings with a goal in reach", figures.goal_in_reach),
        ("Days on which a goal was finished", figures.goal_finished),
        ("Castings that were of its top four spells", figures.top_four_spells),
        ("Dead after a missed weekend", figures.dead_after_weekend),
        ("  when not bearing the Staff", figures.dead_after_weekend_without_staff),
        ("Seasons won", figures.seasons_won),
        ("Seasons ended in the top three", figures.in_top_three),
    ] {
        writeln!(out, "  {measure:<42}{:>6.1}%  ({} of {})", 100.0 * f64::from(share), share.part, share.whole)?;
    }
    writeln!(out)
}

fn tally<'a>(out: &mut dyn Write, title: &str, counts: impl Iterator<Item = (&'a str, u32)>) -> io::Result<()> {
    let mut counts: Vec<_> = counts.collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let list: Vec<String> = counts.iter().map(|(name, count)| format!("{name} {count}")).collect();
    let list = if list.is_empty() { "nothing".to_owned() } else { list.join(", ") };
    writeln!(
        out,
        "{}\n",
        textwrap::fill(&format!("{title}: {list}."), textwrap::Options::new(78).subsequent_indent("  "))
    )
}
