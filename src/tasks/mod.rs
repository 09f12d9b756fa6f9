//! What the page can ask of its worker. Both sides use these types, as JSON.

mod readings;

pub use readings::{Draft, OfferReadings, TryReading};

use crate::automation::ReadFlow;
use crate::changes::Text;
use crate::changes::graph::CompareGraphs;
use crate::finding::Finding;
use crate::formats::export::Render;
use crate::llm;
use crate::model::Model;
use crate::options::Options;
use crate::project::importing::{self, ReadDocument};
use crate::project::links::{self, Memory, Standing};
use crate::project::{Generated, Opened, Source};
use crate::reader::Reading;
use crate::runs::TraceRequirements;
use crate::suite::{Score, Suite, Test};
use crate::views::combinations::pairs::MapPairs;
use crate::views::tasks::{FindGaps, LayOutDiagram, LayOutGraph, Tabulate, TraceTests};
use crate::{Mode, Progress, check, regenerate, score};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

thread_local! {
    /// Saves time from task to task, and changes no answer.
    static MEMORY: RefCell<Memory> = RefCell::default();
}

/// Work that is too slow for the page's thread. List each one in `serve`.
pub trait Task: Serialize + DeserializeOwned {
    const NAME: &'static str;
    type Output: Serialize + DeserializeOwned + 'static;

    fn run(self, progress: &mut dyn FnMut(Progress)) -> Self::Output;

    /// As `run`, and gives `draft` each complete answer that the rest of the work may still improve on.
    fn run_drafting(self, progress: &mut dyn FnMut(Progress), _draft: &mut dyn FnMut(Self::Output)) -> Self::Output {
        self.run(progress)
    }

    /// The suite in an answer, whose long lists travel ahead of it in pieces.
    fn suite(_answer: &mut Self::Output) -> Option<&mut Suite> {
        None
    }
}

/// Writes a draft as JSON, which is wasted on one that the next soon replaces.
pub type Drafted = Box<dyn FnOnce() -> serde_json::Result<String>>;

/// What a task sends before its answer.
pub struct Ahead<'a> {
    pub progress: &'a mut dyn FnMut(Progress),
    pub draft: &'a mut dyn FnMut(Drafted),
    /// Gets each of [`Suite::take_pieces`] as JSON.
    pub piece: &'a mut dyn FnMut(String),
}

/// Runs the task of this name, from JSON to JSON.
pub fn serve(name: &str, request: &str, ahead: Ahead) -> Result<String, String> {
    fn run<T: Task>(request: &str, ahead: Ahead) -> serde_json::Result<String> {
        let draft = &mut |answer: T::Output| (ahead.draft)(Box::new(move || serde_json::to_string(&answer)));
        let mut answer = serde_json::from_str::<T>(request)?.run_drafting(ahead.progress, draft);
        for piece in T::suite(&mut answer).map(Suite::take_pieces).unwrap_or_default() {
            (ahead.piece)(serde_json::to_string(&piece)?);
        }
        serde_json::to_string(&answer)
    }
    let run = match name {
        Analyse::NAME => run::<Analyse>,
        Generate::NAME => run::<Generate>,
        Survey::NAME => run::<Survey>,
        Explain::NAME => run::<Explain>,
        Verify::NAME => run::<Verify>,
        ReadTexts::NAME => run::<ReadTexts>,
        CompareGraphs::NAME => run::<CompareGraphs>,
        ScoreSuite::NAME => run::<ScoreSuite>,
        OpenFile::NAME => run::<OpenFile>,
        ReadFlow::NAME => run::<ReadFlow>,
        ReadDocument::NAME => run::<ReadDocument>,
        importing::Request::NAME => run::<importing::Request>,
        OfferReadings::NAME => run::<OfferReadings>,
        TryReading::NAME => run::<TryReading>,
        LayOutGraph::NAME => run::<LayOutGraph>,
        LayOutDiagram::NAME => run::<LayOutDiagram>,
        FindGaps::NAME => run::<FindGaps>,
        TraceTests::NAME => run::<TraceTests>,
        TraceRequirements::NAME => run::<TraceRequirements>,
        Tabulate::NAME => run::<Tabulate>,
        MapPairs::NAME => run::<MapPairs>,
        Render::NAME => run::<Render>,
        llm::Begin::NAME => run::<llm::Begin>,
        llm::Continue::NAME => run::<llm::Continue>,
        _ => return Err(format!("there is no task “{name}”")),
    };
    run(request, ahead).map_err(|error| error.to_string())
}

/// Reads and checks a feature, as the user types.
#[derive(Serialize, Deserialize)]
pub struct Analyse(pub Source);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// Its findings are in `findings`.
    pub reading: Reading,
    /// With the hand edits merged in.
    pub model: String,
    /// What follows `model` for checking and generating, if the feature starts from a published state.
    pub precondition: String,
    /// The reader's, then the model's.
    pub findings: Vec<Finding>,
    /// Whether its tests are sequences.
    pub has_actions: bool,
}

impl Task for Analyse {
    const NAME: &'static str = "analyse";
    type Output = Analysis;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Analysis {
        let (mut reading, model) = self.0.read();
        let mut findings = std::mem::take(&mut reading.findings);
        let link = MEMORY.with_borrow_mut(|memory| links::link(&self.0, &model, memory));
        findings.extend(crate::messages::translated(link.findings, &model));
        if !model.trim().is_empty() {
            findings.extend(check(&format!("{model}{}", link.precondition)));
        }
        // The user can neither see nor change a place in the precondition.
        for finding in findings.iter_mut().filter(|finding| finding.span.is_some_and(|span| span.end > model.len())) {
            (finding.span, finding.fixes) = (None, Vec::new());
        }
        Analysis {
            reading,
            has_actions: Model::new(&model).has_behaviour(),
            model,
            precondition: link.precondition,
            findings,
        }
    }
}

/// Reads a feature and generates its tests.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Generate {
    pub source: Source,
    /// The model and precondition that `Analyse` gave for `source`, which saves reading it again.
    pub analysed: Option<String>,
    pub options: Options,
    pub previous: Generated,
    pub mode: Mode,
}

impl Task for Generate {
    const NAME: &'static str = "generate";
    type Output = Suite;

    fn run(self, progress: &mut dyn FnMut(Progress)) -> Suite {
        self.run_drafting(progress, &mut |_| {})
    }

    fn run_drafting(self, progress: &mut dyn FnMut(Progress), draft: &mut dyn FnMut(Self::Output)) -> Self::Output {
        let model = self.analysed.unwrap_or_else(|| {
            let (_, model) = self.source.read();
            let link = MEMORY.with_borrow_mut(|memory| links::link(&self.source, &model, memory));
            model + &link.precondition
        });
        regenerate(&model, &self.options, &self.previous, self.mode, &mut |mut now| {
            if let Some(suite) = now.draft.take() {
                draft(*suite);
            }
            progress(now);
        })
    }

    fn suite(answer: &mut Suite) -> Option<&mut Suite> {
        Some(answer)
    }
}

/// Finds what each feature of a project publishes and uses.
#[derive(Serialize, Deserialize)]
pub struct Survey(pub Vec<Source>);

impl Task for Survey {
    const NAME: &'static str = "survey";
    type Output = Vec<Standing>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Vec<Standing> {
        MEMORY.with_borrow_mut(|memory| links::survey(&self.0, memory))
    }
}

/// Gives saved tests their reasons and coverage back, unless this engine would change them.
#[derive(Serialize, Deserialize)]
pub struct Explain(pub Generated);

impl Task for Explain {
    const NAME: &'static str = "explain";
    type Output = Option<Suite>;

    fn run(self, progress: &mut dyn FnMut(Progress)) -> Option<Suite> {
        Some(Verify(self.0.clone()).run(progress)).filter(|suite| self.0.matches(suite))
    }

    fn suite(answer: &mut Option<Suite>) -> Option<&mut Suite> {
        answer.as_mut()
    }
}

/// Works out the results, reasons and coverage of tests that were edited by hand.
#[derive(Serialize, Deserialize)]
pub struct Verify(pub Generated);

impl Task for Verify {
    const NAME: &'static str = "verify";
    type Output = Suite;

    fn run(self, progress: &mut dyn FnMut(Progress)) -> Suite {
        regenerate(&self.0.model, &self.0.options, &self.0, Mode::Verify, progress)
    }

    fn suite(answer: &mut Suite) -> Option<&mut Suite> {
        Some(answer)
    }
}

/// Reads states of features for comparing them; each is what `Text::read` takes.
#[derive(Serialize, Deserialize)]
pub struct ReadTexts(pub Vec<(Source, Option<String>)>);

impl Task for ReadTexts {
    const NAME: &'static str = "read texts";
    type Output = Vec<Text>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Vec<Text> {
        self.0.iter().map(|(source, model)| Text::read(source, model.as_deref())).collect()
    }
}

/// Scores tests that the user already has.
#[derive(Serialize, Deserialize)]
pub struct ScoreSuite {
    pub model: String,
    pub options: Options,
    pub tests: Vec<Test>,
}

impl Task for ScoreSuite {
    const NAME: &'static str = "score";
    type Output = Score;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Score {
        score(&self.model, &self.options, &self.tests)
    }
}

/// Turns a file into a feature.
#[derive(Serialize, Deserialize)]
pub struct OpenFile {
    pub name: String,
    pub text: String,
}

impl Task for OpenFile {
    const NAME: &'static str = "open";
    type Output = Result<Opened, String>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        Opened::from_file(&self.name, self.text)
    }
}
