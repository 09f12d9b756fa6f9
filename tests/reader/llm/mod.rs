//! The LLM route, with answers that are written here.

mod answers;
mod changes;
mod flags;
mod wire;

use casewright::llm::{Conversation, Errand, Outcome, Turn};
use casewright::project::{Feature, Source};
use casewright::reader::{Reading, Status};

const FARES: &str = "Age is a whole number from 0 to 120.
The fare is 9 euros.
If the age is under 18, the fare is 5 euros.
If the age is over 65, the fare is 6 euros.";

const FARES_READ: &str = "R1: input age: integer 0..120
R2: output fare: number unit euros
R2: fare = 9
R3: if age < 18 then fare = 5
R4: if age > 65 then fare = 6
";

fn source(requirements: &str) -> Source {
    Feature::from_requirements(requirements).source("Fares", Vec::new())
}

fn begin(source: &Source, everything: bool) -> Conversation {
    Conversation::begin(Errand::Read { source: Box::new(source.clone()), everything }).unwrap()
}

fn fenced(lines: &str) -> String {
    format!("```\n{}\n@end\n```", lines.trim_end())
}

/// The source once an LLM has given a faultless answer for what it had not read.
fn answered(source: &Source, lines: &str) -> Source {
    match begin(source, false).answered(&fenced(lines), "a model") {
        Turn::Done(Outcome::Read(translation), problems) if problems.is_empty() => {
            Source { translation, ..source.clone() }
        }
        Turn::Again(next) => panic!("{:#?}", next.problems),
        other => panic!("{other:#?}"),
    }
}

fn reading(source: &Source) -> Reading {
    source.read().0
}

fn statuses(reading: &Reading) -> Vec<Status> {
    reading.sentences.iter().map(|sentence| sentence.status).collect()
}

/// The findings about one requirement.
fn said(reading: &Reading, id: &str) -> String {
    let own = reading.findings.iter().filter(|finding| finding.requirements.iter().any(|own| own == id));
    own.map(|finding| finding.message.clone() + "\n").collect()
}
