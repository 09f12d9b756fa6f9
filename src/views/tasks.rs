//! What the views ask of the worker. The layout library and the solver thus stay out of the page.

use super::Sample;
use super::decision_table::{Form, Table, table};
use super::diagram::{self, Diagram, Scope};
use super::graph::{Graph, Layout, Trace, layout, traces};
use crate::Progress;
use crate::model::Model;
use crate::sequences::{Study, missing_steps};
use crate::suite::{MissingStep, TransitionReport};
use crate::tasks::Task;
use crate::techniques::Design;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct LayOutGraph {
    pub model: String,
    /// The label of a part, to show only that.
    pub part: Option<String>,
}

impl Task for LayOutGraph {
    const NAME: &'static str = "lay out graph";
    type Output = Result<Layout, String>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        let graph = Graph::new(&self.model);
        let part = graph.parts().into_iter().find(|part| Some(&part.label) == self.part.as_ref());
        layout(&graph, &part.map_or_else(|| vec![true; graph.nodes.len()], |part| graph.shown_with(&part)))
    }
}

#[derive(Serialize, Deserialize)]
pub struct LayOutDiagram {
    pub model: String,
    /// From the suite, for a model that names no states.
    pub found: Vec<TransitionReport>,
    pub scope: Scope,
}

impl Task for LayOutDiagram {
    const NAME: &'static str = "lay out diagram";
    type Output = Result<Layout, String>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        diagram::layout(&Diagram::new(&self.model, &self.found), &self.scope)
    }
}

/// Finds where the guards of a model's steps or flows leave something open.
#[derive(Serialize, Deserialize)]
pub struct FindGaps(pub String);

impl Task for FindGaps {
    const NAME: &'static str = "find gaps";
    type Output = Vec<MissingStep>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        let model = Model::new(&self.0);
        if model.machine.transitions.iter().all(|transition| transition.guard.is_none()) {
            return Vec::new();
        }
        let mut missing = missing_steps(&Study::new(Design::new(&model, &Default::default())));
        missing.retain(|step| step.guard.is_some());
        missing
    }
}

#[derive(Serialize, Deserialize)]
pub struct TraceTests {
    pub model: String,
    pub tests: Vec<Sample>,
}

impl Task for TraceTests {
    const NAME: &'static str = "trace tests";
    type Output = Vec<Trace>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        traces(&self.model, &self.tests)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Tabulate {
    pub model: String,
    pub results: Vec<String>,
    pub form: Form,
    pub tests: Vec<Sample>,
}

impl Task for Tabulate {
    const NAME: &'static str = "tabulate";
    type Output = Result<Table, String>;

    fn run(self, _: &mut dyn FnMut(Progress)) -> Self::Output {
        table(&self.model, &self.results, self.form, &self.tests)
    }
}
