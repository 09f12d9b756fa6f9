//! The flows of a process as transitions.

use super::check::{MachineBuilder, behaviours};
use super::syntax::{Behaviour, Flow, NodeKind};
use super::{Place, Transition};
use crate::model::Expr;
use crate::model::syntax::{ExprKind, Statement};

/// Where a process with several start nodes is before one of them is chosen.
const NOT_STARTED: &str = "not started";

impl<'a> MachineBuilder<'a, '_> {
    pub(super) fn add_flows(&mut self, statements: &'a [Statement]) {
        let several_starts = self.choose_start();
        let mut flows = Vec::new();
        for (statement, behaviour) in behaviours(statements) {
            let Behaviour::Flow(flow) = behaviour else { continue };
            self.names.requirements = &statement.requirements;
            if self.machine.state_field.is_some() {
                self.names
                    .error(statement.span, "States are joined by steps, not flows. Write `on … => -> …`.".to_owned());
            } else if let (Some(from), to) =
                (self.place(&flow.from, statement.span), self.place(&flow.to, statement.span))
            {
                // Without its end it is not known what leaving the node does, so no test may.
                let guard = match to {
                    Some(_) => flow.guard.as_ref().map(|guard| self.condition(guard)),
                    None => Some(self.rule(Expr::new(statement.span, ExprKind::Unknown))),
                };
                flows.push((statement, flow, from, to.unwrap_or(from), guard));
            }
        }
        for &(statement, flow, from, to, own_guard) in &flows {
            self.names.requirements = &statement.requirements;
            let guard = own_guard.or_else(|| {
                let others = flows.iter().filter(|other| flow.is_else && other.2 == from).filter_map(|other| other.4);
                self.none_of(others.collect())
            });
            let node = &self.machine.places[from];
            let chosen_start = several_starts && node.kind == Some(NodeKind::Start);
            let mut requirements = [&statement.requirements[..], &node.requirements].concat();
            requirements.dedup();
            let merges = node.kind == Some(NodeKind::Decision)
                && guard.is_none()
                && flows.iter().filter(|other| other.2 == from).count() == 1;
            let action = action_name(node, flow, guard.is_some(), chosen_start)
                .filter(|_| !merges)
                .map(|name| self.action(&name));
            let sources = vec![if chosen_start { self.machine.start } else { from }];
            let transition = Transition {
                requirements,
                span: statement.span,
                action,
                sources,
                guard,
                target: Some(to),
                ..Transition::default()
            };
            self.machine.transitions.push(transition);
        }
    }

    /// Says whether there are several start nodes.
    fn choose_start(&mut self) -> bool {
        let is_process = self.machine.is_process();
        let places = &mut self.machine.places;
        let starts: Vec<usize> = (0..places.len()).filter(|at| places[*at].kind == Some(NodeKind::Start)).collect();
        match starts[..] {
            [] if is_process => {
                self.names.requirements = &[];
                self.names.error(self.machine.places[0].span, "This process has no start node.".to_owned());
            }
            [] => {}
            [only] => self.machine.start = only,
            [first, ..] => {
                self.machine.start = places.len();
                places.push(Place { name: NOT_STARTED.to_owned(), requirements: Vec::new(), ..places[first].clone() });
            }
        }
        starts.len() > 1
    }

    /// A rule that holds where none of `rules` does.
    fn none_of(&mut self, rules: Vec<usize>) -> Option<usize> {
        let mut guards: Vec<Expr> = rules.iter().filter_map(|rule| self.rules[*rule].condition.clone()).collect();
        let span = guards.first()?.span;
        let any = if guards.len() == 1 { guards.remove(0) } else { Expr::new(span, ExprKind::Or(guards)) };
        Some(self.rule(Expr::new(span, ExprKind::Not(any.into()))))
    }
}

/// What the tester does to take a flow; nothing, if it is taken by itself.
fn action_name(node: &Place, flow: &Flow, guarded: bool, chosen_start: bool) -> Option<String> {
    match (node.kind?, &flow.label) {
        (NodeKind::Start, _) if !chosen_start && !guarded => None,
        (NodeKind::Parallel, _) => None,
        (NodeKind::Activity | NodeKind::Decision, Some(label)) if !guarded => Some(format!("{}: {label}", node.name)),
        (NodeKind::Decision, None) if !guarded => Some(format!("{}: {}", node.name, flow.to)),
        _ => Some(node.name.clone()),
    }
}
