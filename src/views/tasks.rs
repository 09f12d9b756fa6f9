//! What the views ask of the worker. The layout library and the solver thus stay out of the page.

use super::Sample;
use super::decision_table::{Form, Table, table};
use super::graph::{Graph, Layout, Trace, layout, traces};
use crate::Progress;
use crate::tasks::Task;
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
