//! The copy-and-paste route through an LLM. The command line itself makes no call.

use crate::arguments::Input;
use crate::{Done, has_error, input, output};
use casewright::llm::{Conversation, Errand, Outcome, Turn};
use casewright::project::Source;
use std::path::PathBuf;

/// With no answer, the prompt. Else what the answers, in their order, come to.
pub fn converse(input: &Input, answers: &[PathBuf], json: bool) -> Result<Done, String> {
    let jobs = input::jobs(input)?;
    let [job] = &jobs[..] else { return Err(input::choose_one(jobs.iter().map(|job| &job.name))) };
    let source = job.source();
    let mut conversation = Conversation::begin(Errand::Read { source: Box::new(source.clone()), everything: true })?;
    if answers.is_empty() {
        return Ok((conversation.to_paste(), false));
    }
    for path in answers {
        let reply =
            std::fs::read_to_string(path).map_err(|error| format!("{} cannot be read: {error}.", path.display()))?;
        conversation = match conversation.answered(&reply, "an LLM in a chat") {
            Turn::Again(next) => *next,
            Turn::Done(outcome, _) => return Ok(report(source, Some(outcome), None, json)),
            Turn::Refused(why) => return Err(why),
        };
    }
    let repair = conversation.to_paste();
    Ok(report(source, conversation.best.map(|(outcome, _)| outcome), Some(repair), json))
}

fn report(source: Source, outcome: Option<Outcome>, repair: Option<String>, json: bool) -> Done {
    let translation = if let Some(Outcome::Read(translation)) = outcome { translation } else { Default::default() };
    let (mut reading, model) = Source { translation, ..source }.read();
    reading.findings.extend(casewright::check(&model));
    reading.model = model;
    let failed = repair.is_some() || has_error(&reading.findings);
    if json {
        return (output::json(&serde_json::json!({ "reading": reading, "repair": repair })), failed);
    }
    if reading.by_llm.is_empty() {
        eprintln!("The answer cannot be used as it is, so this is the built-in reader's model.\n");
    }
    eprint!("{}", output::listed(&reading.findings));
    repair.iter().for_each(|repair| {
        eprintln!("Paste this into the same chat, and add its answer as a further file:\n\n{repair}\n")
    });
    (reading.model, failed)
}
