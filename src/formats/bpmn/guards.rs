//! Conditions on flows: how they are read, made to exclude each other, and kept the same along a path.

use super::graph::{Graph, Kind, Link};
use crate::formats::import::conditions::{Conditions, mentioned, not};
use crate::formats::import::feel::{Feel, group};
use crate::formats::import::script::{self, Dialect};
use crate::formats::import::variables::variable;
use crate::formats::import::{Remarks, excerpt};
use crate::model::behaviour::syntax::Behaviour;
use crate::model::lexer::is_one_of;
use crate::model::syntax::ExprKind;
use indexmap::IndexMap;
use petgraph::Direction::Outgoing;
use petgraph::algo::kosaraju_scc;
use petgraph::stable_graph::NodeIndex;
use petgraph::visit::{Dfs, EdgeRef, IntoEdgeReferences, Walker};
use rustc_hash::FxHashSet;

/// The expression within `${…}`, `#{…}`, `=…` or `return …`.
fn code(text: &str) -> Option<&str> {
    let braced = text.strip_prefix(['$', '#']).and_then(|rest| rest.strip_prefix('{')?.strip_suffix('}'));
    braced.or(text.strip_prefix('=')).or(text.strip_prefix("return ")).map(str::trim)
}

/// Gives `link` a guard or, where `text` is only words for people, a label.
pub fn read(text: &str, source: &str, link: &mut Link, conditions: &mut Conditions, remarks: &mut Remarks) {
    let (code, shown) = (code(text), excerpt(text));
    let parsed = script::expression(code.unwrap_or(text), Dialect::Condition);
    let is_name = parsed.as_ref().is_ok_and(|parsed| matches!(parsed.kind, ExprKind::Name(_)));
    let is_answer =
        is_one_of(text, &["yes", "no", "true", "false"]) || is_name && shown.eq_ignore_ascii_case(&link.label);
    if code.is_some() || !is_answer {
        match (parsed.and_then(|parsed| conditions.accept(parsed)), code) {
            (Ok(guard), _) => link.guard = Some(guard),
            (Err(what), code) => {
                link.guard = code.and_then(|code| conditions.accept(stand_in(code)).ok());
                let outcome = if link.guard.is_some() {
                    "A yes/no input stands for it."
                } else {
                    "Tests choose the flow freely."
                };
                remarks.unsupported(format!("{what} (in a condition after {source}, “{shown}”). {outcome}"));
            }
        }
    }
    if link.guard.is_none() && link.label.is_empty() {
        link.label = shown;
    }
}

/// An input named by the code, so that the code and its opposite exclude each other wherever they stand.
fn stand_in(code: &str) -> Feel {
    let mut depth = 0_usize;
    let outermost = script::tokens(code).filter(|token| {
        depth = (depth + usize::from(*token == "(")).saturating_sub(usize::from(*token == ")"));
        depth == 0
    });
    let operators: Vec<&str> = outermost.filter(|token| !script::is_string(token) && *token != ")").collect();
    let has = |any: &[&str]| operators.iter().filter(|token| any.contains(token)).count();
    let joins = has(&["&&", "||", "and", "or", "?", "<", ">", "<=", ">=", "=", "==", "eq", "ne"]);
    let opposite = match (joins, has(&["!="]), code.strip_prefix('!').or(code.strip_prefix("not "))) {
        (0, 0, Some(rest)) => Some(rest.to_owned()),
        (0, 1, None) if code.matches("!=").count() == 1 => {
            Some(code.replace("!=", if code.contains("==") { "=" } else { "==" }))
        }
        _ => None,
    };
    opposite.map_or_else(|| variable(&excerpt(code)), |opposite| not(variable(&excerpt(&opposite))))
}

/// BPMN takes the first flow whose condition holds; in the model, only one may hold.
pub fn make_exclusive(graph: &mut Graph, conditions: &mut Conditions) {
    for gateway in graph.of_kind(Kind::Exclusive) {
        let flows: Vec<_> = graph.flows(gateway, Outgoing).into_iter().map(|(flow, _)| flow).collect();
        let mut earlier: Vec<Feel> = Vec::new();
        for &flow in &flows {
            let Some(guard) = graph.all[flow].guard.clone() else { continue };
            let mut overlaps = |other: &Feel| conditions.can_hold(&group(vec![guard.clone(), other.clone()], true));
            if !earlier.is_empty() && overlaps(&group(earlier.clone(), false)) {
                let excluded = earlier.iter().filter(|other| overlaps(other)).cloned().map(not);
                graph.all[flow].guard = Some(group([guard.clone()].into_iter().chain(excluded).collect(), true));
            }
            earlier.push(guard);
        }
        let open: Vec<_> = flows.into_iter().filter(|flow| graph.all[*flow].guard.is_none()).collect();
        for &flow in &open {
            let link = &mut graph.all[flow];
            link.is_default = !earlier.is_empty() && (link.is_default || open.len() == 1);
        }
    }
}

/// A `once` statement for each input that cannot change along a path.
pub fn constants(graph: &Graph, conditions: &Conditions, remarks: &mut Remarks) -> Vec<String> {
    let mut testers: IndexMap<&String, Vec<NodeIndex>> = IndexMap::new();
    for flow in graph.all.edge_references() {
        for name in flow.weight().guard.iter().flat_map(mentioned) {
            testers.entry(name).or_default().push(flow.source());
        }
    }
    let loops =
        kosaraju_scc(&graph.all).into_iter().filter(|part| part.len() > 1 || graph.all.contains_edge(part[0], part[0]));
    let looping: FxHashSet<NodeIndex> = loops.flatten().collect();
    let mut lines = Vec::new();
    for (key, variable) in &conditions.variables.all {
        let (Some(testers), name) = (testers.get(key), &variable.name) else { continue };
        if testers.iter().any(|tester| looping.contains(tester)) {
            remarks.assumed(format!("“{name}” is tested in a loop, so it can have a new value at each decision."));
        } else if testers.iter().any(|tester| *tester != testers[0]) && is_set_between(graph, key, testers) {
            remarks.assumed(format!("A task sets “{name}” between two decisions, so it can have a new value at each."));
        } else {
            lines.push(Behaviour::Once(name.clone()).to_string());
        }
    }
    lines
}

fn is_set_between(graph: &Graph, name: &str, testers: &[NodeIndex]) -> bool {
    let after = |stack: Vec<NodeIndex>| Dfs { stack, ..Dfs::empty(&graph.all) }.iter(&graph.all);
    let sets =
        |node: &NodeIndex| graph.all[*node].writes.iter().any(|set| set == name || name.split('.').next() == Some(set));
    after(after(testers.to_vec()).filter(sets).collect()).any(|node| testers.contains(&node))
}
