//! Which nodes a test makes true.

use super::{Graph, Node, NodeKind, Subject};
use crate::logic::{Logic, Truth};
use crate::model::Effect;
use crate::model::edit::{Draft, key, mentions};
use crate::model::{Level, Model, quote};
use crate::text::Span;
use crate::views::probe::{Sample, decide, model_with, truths};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// The state of every node in one test, a letter each to keep messages small.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub test: String,
    states: String,
    /// The causes on inputs that do not matter in it.
    pub free: Vec<usize>,
}

impl Trace {
    /// `None` for a variable, for an effect of rejected input, and for what the requirements leave open.
    pub fn holds(&self, node: usize) -> Option<bool> {
        self.states.as_bytes().get(node).filter(|state| **state != b'?').map(|state| *state == b'1')
    }
}

/// One for each test that fits the model.
pub fn traces(text: &str, tests: &[Sample]) -> Vec<Trace> {
    let (graph, mut draft) = (Graph::new(text), Draft::new(text));
    let condition = |node: &Node| match &node.subject {
        Subject::Flag(name) => Some(quote(name)),
        Subject::Condition(condition) | Subject::Bracket(condition) => Some(condition.to_string()),
        Subject::Validity(place) => draft.expression_mut(*place, &[]).ok().map(|condition| condition.to_string()),
        _ => None,
    };
    let conditions: Vec<Option<String>> = graph.nodes.iter().map(condition).collect();
    let model = model_with(text, conditions.iter().flatten());
    let mut logic = Logic::new(&model);
    let mut asked = truths(&mut logic, conditions.iter().flatten().count()).into_iter();
    let rules: FxHashMap<Span, usize> =
        model.rules.iter().enumerate().map(|(index, rule)| (rule.span, index)).collect();
    let mut of_nodes = Vec::new();
    for (node, condition) in graph.nodes.iter().zip(&conditions) {
        let own = node.branches.iter().filter_map(|span| rules.get(span));
        let counting: Vec<Truth> = own.map(|rule| counts(&mut logic, *rule, node)).collect();
        of_nodes.push(match condition {
            Some(_) => asked.next().unwrap_or(Truth::OPEN),
            None if counting.is_empty() => Truth::OPEN,
            None => logic.terms.any(&counting),
        });
    }
    let inputs = |node: &Node| match &node.subject {
        Subject::Flag(name) => vec![key(name)],
        Subject::Condition(condition) => mentions(condition),
        _ => Vec::new(),
    };
    let inputs: Vec<Vec<String>> = graph.nodes.iter().map(inputs).collect();
    let trace = |test: &Sample| {
        let mut at = test.evaluator(&model)?;
        let state = |(node, truth): (&Node, &Truth)| match decide(&logic, &mut at, *truth) {
            Some(holds) if test.valid || node.kind != NodeKind::Effect => char::from(b'0' + u8::from(holds)),
            _ => '?',
        };
        let irrelevant: Vec<String> = test.irrelevant.iter().map(|name| key(name)).collect();
        let free =
            (0..inputs.len()).filter(|node| inputs[*node].iter().any(|name| irrelevant.contains(name))).collect();
        Some(Trace { test: test.id.clone(), free, states: graph.nodes.iter().zip(&of_nodes).map(state).collect() })
    };
    tests.iter().filter_map(trace).collect()
}

/// That a rule fires and, if the node is one of its effects, that no stronger rule overrides it.
fn counts(logic: &mut Logic, rule: usize, node: &Node) -> Truth {
    let model: &Model = logic.model;
    let mut parts = vec![logic.rules[rule].fires];
    if let Subject::Effect(effect) = &node.subject
        && let Some(own) = model.rules[rule]
            .effects
            .iter()
            .find(|own| model.fields[own.target].name.eq_ignore_ascii_case(&effect.target))
    {
        let (level, sets_anew) = (model.rules[rule].level, |effect: &Effect| model.sets_anew(effect));
        for (index, other) in model.rules.iter().enumerate() {
            let stronger = match other.level {
                Level::Exception => index > rule || level != Level::Exception && sets_anew(own),
                other => other > level && sets_anew(own),
            };
            let replaces = |effect: &Effect| effect.target == own.target && sets_anew(effect);
            if stronger && other.effects.iter().any(replaces) {
                parts.push(!logic.rules[index].fires);
            }
        }
    }
    logic.terms.all(&parts)
}
