//! The flags for combinations, and those that stand for PICT's.

use casewright::finding::{Finding, Kind, Severity};
use casewright::formats::pict;
use casewright::options::{Combining, Mode, Strategy};
use casewright::project::Job;
use casewright::views::combinations::{Table, paste, rows};
use clap::builder::PossibleValuesParser;
use clap::{Args, value_parser};
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "Combinations")]
pub struct CombiningFlags {
    /// How the rows are chosen
    #[arg(long, value_parser = PossibleValuesParser::new(Strategy::ALL.map(Strategy::name)))]
    strategy: Option<String>,
    /// Which tests are kept
    #[arg(long, value_parser = PossibleValuesParser::new(Mode::ALL.map(Mode::name)))]
    mode: Option<String>,
    /// Let one row hold several invalid values
    #[arg(long)]
    several_invalid: bool,
    /// Rows to start from: the names of parameters, and a line for each row, with tabs between
    #[arg(long, value_name = "FILE")]
    pub seed_rows: Option<PathBuf>,
    /// How many rows a cut or the colony keeps
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), conflicts_with = "final_share")]
    rows: Option<u32>,
    /// The share of the rows that a cut or the colony keeps
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(1..=100))]
    final_share: Option<u8>,
    /// The colony's generations
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    generations: Option<u16>,
    /// The share of a suite's rows that a bee may change in one visit
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(..=100))]
    mutation_rate: Option<u8>,
    /// The share of the colony's suites that is never abandoned
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(..=100))]
    elite_share: Option<u8>,
}

impl CombiningFlags {
    pub fn applied_to(&self, own: Combining) -> Combining {
        let named = |given: &Option<String>, name: &str| given.as_deref() == Some(name);
        let strategy = Strategy::ALL.into_iter().find(|each| named(&self.strategy, each.name()));
        // A size with no strategy that cuts would do nothing.
        let is_sized = self.rows.is_some() || self.final_share.is_some();
        let implied = if is_sized && !own.strategy.cuts() { Strategy::CoveringCut } else { own.strategy };
        Combining {
            strategy: strategy.unwrap_or(implied),
            mode: Mode::ALL.into_iter().find(|each| named(&self.mode, each.name())).unwrap_or(own.mode),
            several_invalid: self.several_invalid || own.several_invalid,
            rows: if is_sized { self.rows } else { own.rows },
            final_share: self.final_share.unwrap_or(own.final_share),
            generations: self.generations.unwrap_or(own.generations),
            mutation_rate: self.mutation_rate.unwrap_or(own.mutation_rate),
            elite_share: self.elite_share.unwrap_or(own.elite_share),
        }
    }
}

/// Adds the rows of a seed file to a feature's model.
pub fn add_seeds(job: &mut Job, sheet: &str) -> Result<(), String> {
    let failed = |why| format!("The seed rows cannot be used for “{}”. {why}", job.name);
    let (seeds, remarks) = paste::seeds(sheet, &Table::of(&job.model)).map_err(failed)?;
    job.model = rows::save(&job.model, &seeds).map_err(failed)?;
    job.findings.extend(
        remarks
            .iter()
            .map(|remark| Finding::new(Kind::Undefined, Severity::Warning, format!("In the seed rows, {remark}"))),
    );
    Ok(())
}

#[derive(Args)]
pub struct PictFlags {
    /// The mark between values, as PICT's /d
    #[arg(long, value_name = "MARK")]
    separator: Option<char>,
    /// The mark between the names of one value, as PICT's /a
    #[arg(long, value_name = "MARK")]
    alias_separator: Option<char>,
    /// The mark in front of an invalid value, as PICT's /n
    #[arg(long, value_name = "MARK")]
    negative_prefix: Option<char>,
    /// Tell names and values apart by their case, as PICT's /c
    #[arg(long)]
    case_sensitive: bool,
}

impl PictFlags {
    /// Any of them says that the file is a PICT model.
    pub fn given(&self) -> Option<pict::Flags> {
        let Self { separator: values, alias_separator: aliases, negative_prefix: negative, case_sensitive } = *self;
        Some(pict::Flags { values, aliases, negative, case_sensitive }).filter(|flags| *flags != pict::Flags::default())
    }
}
