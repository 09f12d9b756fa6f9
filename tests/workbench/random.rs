//! Seeded projects, with text that is awkward for JSON, and edits to them.

use casewright::options::{Criterion, Effort, Options};
use casewright::project::{Content, Documentation, Edits, Feature, Generated, Id, Place, Project};
use casewright::suite::{Step, Technique, Test, Value, Values};
use fastrand::Rng;
use std::sync::Arc;

const PIECES: [&str; 18] = [
    "age",
    " ",
    "\n",
    "\"",
    "\\",
    "steps",
    "true",
    "0.10",
    "Größe",
    "日本",
    "🚲",
    "\u{0}",
    "\u{2028}",
    "\u{feff}",
    "\t",
    "</script>",
    "[{",
    "=1+1",
];

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(..8)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}

fn values(rng: &mut Rng, names: &[String]) -> Values {
    let value = |name: &String| match rng.u8(..4) {
        0 => None,
        1 => Some((name.clone(), Value::Flag(rng.bool()))),
        _ => Some((name.clone(), Value::Text(text(rng)))),
    };
    names.iter().filter_map(value).collect()
}

fn options(rng: &mut Rng) -> Options {
    Options {
        three_value: rng.bool(),
        columns: rng.bool(),
        strength: rng.bool().then(|| rng.usize(1..7)),
        criterion: rng.choice(Criterion::ALL).unwrap(),
        skip: Technique::STANDARD.into_iter().filter(|_| rng.bool()).collect(),
        effort: rng.choice([Effort::Quick, Effort::Normal, Effort::Thorough]).unwrap(),
        seed: rng.u64(..),
        ..Options::default()
    }
}

fn tests(rng: &mut Rng) -> Generated {
    let names: Vec<String> = (0..rng.usize(..5)).map(|_| text(rng)).collect();
    let step = |rng: &mut Rng| {
        let responses: Vec<String> = (0..rng.usize(..3)).map(|at| format!("response {at}")).collect();
        let mut expected = values(rng, &names);
        expected.extend(responses.iter().map(|name| (name.clone(), Value::Flag(true))));
        let (action, inputs, state) = (text(rng), values(rng, &names), rng.bool().then(|| text(rng)));
        Step {
            action,
            valid: rng.bool(),
            inputs,
            expected,
            responses,
            state,
            precondition: rng.bool(),
            ..Step::default()
        }
    };
    let test =
        |at| Test { id: format!("T{at}"), steps: (0..1 + at % 3).map(|_| step(rng)).collect(), ..Test::default() };
    let tests: Vec<Test> = (0..names.len() * 2).map(test).collect();
    Generated::new(text(rng), options(rng), &tests)
}

/// Starts from one of the frozen sample, which has every field of the format.
fn feature(rng: &mut Rng) -> Feature {
    let frozen = Project::from_json(super::saved::FROZEN).unwrap();
    let ids: Vec<Id> = frozen.features().map(|item| item.id).collect();
    let mut feature = (**frozen.feature(rng.choice(ids).unwrap()).unwrap()).clone();
    feature.requirements = text(rng);
    if rng.u8(..4) > 0 {
        feature.edits = rng.bool().then(|| Edits { base: text(rng), text: text(rng) });
        feature.options = options(rng);
        feature.generated = rng.bool().then(|| Arc::new(tests(rng)));
        feature.own_suite = text(rng);
    }
    feature
}

/// Some are refused or change nothing, as a user's are.
pub fn edit(rng: &mut Rng, project: &mut Project) {
    let ids: Vec<Id> = project.outline().iter().map(|(_, item)| item.id).collect();
    let (id, other) = (rng.choice(&ids).copied().unwrap_or(0), rng.choice(&ids).copied());
    let folder = other.filter(|id| project.item(*id).is_some_and(|item| item.content == Content::Folder));
    match rng.u8(..12) {
        0 => project.remove(id),
        1 => project.rename(id, &text(rng)),
        2 => _ = project.relocate(id, other.map_or(Place::Inside(None), Place::Before)),
        3 => project.name = text(rng),
        4 | 5 => _ = project.feature_mut(id).map(|feature| feature.requirements = text(rng)),
        6 => _ = project.feature_mut(id).map(|feature| feature.generated = Some(Arc::new(tests(rng)))),
        7 => _ = project.add(folder, &text(rng), Content::Folder),
        8 => {
            let features = rng.bool().then(|| project.features().map(|item| item.id).filter(|_| rng.bool()).collect());
            let shared = Documentation { text: text(rng), features };
            _ = project.add(folder, &text(rng), Content::Context(Arc::new(shared)));
        }
        _ => _ = project.add(folder, &text(rng), Content::Feature(Arc::new(feature(rng)))),
    }
}

pub fn project(rng: &mut Rng) -> Project {
    let mut project = Project::new(text(rng));
    (0..rng.usize(..25)).for_each(|_| edit(rng, &mut project));
    project
}
