//! The command line: a thin shell over the library. `docs/command-line.md` describes it.

mod arguments;
mod combining;
mod input;
mod llm;
mod output;

use arguments::{Arguments, Command, Generate, Input};
use casewright::Mode;
use casewright::changes::{Changes, State, Text};
use casewright::finding::{Finding, Severity};
use casewright::project::Job;
use casewright::suite::Suite;
use clap::{CommandFactory, Parser};
use std::io::{ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

/// What to print, and whether it holds a finding of severity error.
type Done = (String, bool);

fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let done = match command {
        None if std::io::stdin().is_terminal() => Ok((Arguments::command().render_help().to_string(), false)),
        None => generate(&Generate::parse_from(["casewright", "-"])),
        Some(Command::Generate(arguments)) => generate(&arguments),
        Some(Command::Read { input, format }) => read(&input, format.is_json()),
        Some(Command::Llm { input, answers, format }) => llm::converse(&input, &answers, format.is_json()),
        Some(Command::Check { input, format }) => check(&input, format.is_json()),
    };
    let printed = done.and_then(|(text, failed)| match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("The result cannot be written: {error}.")),
        _ => Ok(failed),
    });
    printed.map(|failed| ExitCode::from(u8::from(failed))).unwrap_or_else(|message| {
        eprintln!("casewright: {message}");
        ExitCode::from(2)
    })
}

fn has_error(findings: &[Finding]) -> bool {
    findings.iter().any(|finding| finding.severity == Severity::Error)
}

fn generate(arguments: &Generate) -> Result<Done, String> {
    let mut jobs = input::jobs(&arguments.input)?;
    if let Some(sheet) = arguments.combining.seed_rows.as_deref().map(input::text).transpose()? {
        jobs.iter_mut().try_for_each(|job| combining::add_seeds(job, &sheet))?;
    }
    let previous = arguments.previous.as_deref().map(input::previous).transpose()?;
    let run = |job: Job| {
        let options = arguments.applied_to(job.options);
        let earlier = previous.as_ref().map_or(job.generated, |previous| previous.of(&job.name, &options));
        let mut suite = casewright::regenerate(&job.model, &options, &earlier, Mode::Update, &mut |_| {});
        if previous.is_some() {
            let state = |model, tests| State { text: Text::of_model(model), tests, ..State::default() };
            let before = state(if earlier.model.is_empty() { &job.model } else { &earlier.model }, earlier.tests);
            eprint!("{}: {}", job.name, Changes::between(before, state(&job.model, suite.tests.clone())).report());
        }
        suite.findings.splice(0..0, job.findings);
        if arguments.format == "pict" {
            eprint!("{}", output::listed(&suite.findings));
        }
        (job.name, suite)
    };
    let suites: Vec<(String, Suite)> = jobs.into_iter().map(run).collect();
    Ok((output::suites(&suites, &arguments.format)?, suites.iter().any(|(_, suite)| has_error(&suite.findings))))
}

fn findings(job: &Job) -> Vec<Finding> {
    [job.findings.clone(), casewright::check(&job.model)].concat()
}

fn check(input: &Input, json: bool) -> Result<Done, String> {
    let all: Vec<_> = input::jobs(input)?.iter().map(|job| (job.name.clone(), findings(job))).collect();
    Ok((output::findings(&all, json), all.iter().any(|(_, findings)| has_error(findings))))
}

fn read(input: &Input, json: bool) -> Result<Done, String> {
    let jobs = input::jobs(input)?;
    let [job] = &jobs[..] else { return Err(input::choose_one(jobs.iter().map(|job| &job.name))) };
    let reading = job.source().read().0;
    let reading = casewright::reader::Reading { model: job.model.clone(), findings: findings(job), ..reading };
    if !json {
        eprint!("{}", output::listed(&job.findings));
    }
    Ok((if json { output::json(&reading) } else { job.model.clone() }, has_error(&reading.findings)))
}
