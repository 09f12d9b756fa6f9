//! The requirements of a feature that is not open, whose saved tests do not name theirs, and those
//! that its failures tell against.

use super::{Blames, Failure};
use crate::project::{Generated, Source};
use crate::tasks::Task;
use crate::views::{Requirement, requirements};
use crate::{Mode, Progress, regenerate};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct TraceRequirements(pub Source, pub Generated, pub Vec<Failure>);

impl Task for TraceRequirements {
    const NAME: &'static str = "trace requirements";
    type Output = (Vec<Requirement>, Blames);

    fn run(self, progress: &mut dyn FnMut(Progress)) -> Self::Output {
        let Self(source, mut saved, failures) = self;
        let suite = regenerate(&saved.model, &saved.options, &saved, Mode::Verify, progress);
        let blames = Blames::new(&suite, &failures);
        let mut traces: FxHashMap<_, _> = suite.tests.into_iter().map(|test| (test.id, test.requirements)).collect();
        saved.tests.iter_mut().for_each(|test| test.requirements = traces.remove(&test.id).unwrap_or_default());
        let (reading, model) = source.read();
        (requirements(&source.requirements, &reading.sentences, &model, &saved.tests), blames)
    }
}
