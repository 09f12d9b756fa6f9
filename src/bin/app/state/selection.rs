//! What the user has picked, and what every view should highlight with it.

use casewright::suite::{Suite, Test};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    None,
    Requirement(String),
    Test(String),
    /// Anything else that comes from requirements: a node, a column, a finding. `key` is its view's own name for it.
    Node {
        key: String,
        requirements: Vec<String>,
    },
}

/// The ids to highlight.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Related {
    pub requirements: BTreeSet<String>,
    pub tests: BTreeSet<String>,
}

impl Selection {
    pub fn test(&self) -> Option<&str> {
        if let Self::Test(id) = self { Some(id) } else { None }
    }

    pub(super) fn related(&self, suite: Option<&Suite>) -> Related {
        let tests = suite.iter().flat_map(|suite| &suite.tests);
        let requirements: BTreeSet<String> = match self {
            Self::None => BTreeSet::new(),
            Self::Requirement(id) => [id.clone()].into(),
            Self::Node { requirements, .. } => requirements.iter().cloned().collect(),
            Self::Test(id) => {
                tests.clone().filter(|test| test.id == *id).flat_map(|test| test.requirements.clone()).collect()
            }
        };
        let belongs = |test: &&Test| match self.test() {
            Some(id) => test.id == id,
            None => test.requirements.iter().any(|id| requirements.contains(id)),
        };
        Related { tests: tests.filter(belongs).map(|test| test.id.clone()).collect(), requirements }
    }
}

impl Related {
    /// Whether something from these requirements is to be highlighted.
    pub fn touches(&self, requirements: &[String]) -> bool {
        requirements.iter().any(|id| self.requirements.contains(id))
    }
}
