//! What a model's text says about states, which takes no search to learn.

use crate::model::behaviour::syntax::{Behaviour, NodeKind};
use crate::model::syntax::{Statement, StatementKind};
use crate::model::{key, parse};
use indexmap::IndexMap;

#[derive(Default)]
pub struct Declared {
    /// What the model calls its states.
    pub subject: String,
    /// By key, in the model's order.
    pub states: IndexMap<String, State>,
    pub givens: Vec<Given>,
}

#[derive(Default)]
pub struct State {
    pub name: String,
    pub is_start: bool,
    /// Whether a `publish` line names it.
    pub asked: bool,
    pub withdrawn: bool,
}

pub struct Given {
    pub state: String,
    pub feature: Option<String>,
    pub statement: Statement,
}

pub fn behaviours(model: &str) -> impl Iterator<Item = (Statement, Behaviour)> {
    parse(model).0.into_iter().filter_map(|statement| match statement.kind.clone() {
        StatementKind::Behaviour(behaviour) => Some((statement, behaviour)),
        _ => None,
    })
}

impl Declared {
    pub fn of(model: &str) -> Self {
        let (mut all, mut withdrawn) = (Self::default(), Vec::new());
        for (statement, behaviour) in behaviours(model) {
            match behaviour {
                Behaviour::States { name, states } => {
                    all.subject = name;
                    states.into_iter().enumerate().for_each(|(at, state)| all.state(state).is_start = at == 0);
                }
                Behaviour::Node(name, NodeKind::Activity | NodeKind::End) => _ = all.state(name),
                Behaviour::Publish { state, .. } => all.state(state).asked = true,
                Behaviour::Unpublish(state) => withdrawn.push(key(&state)),
                Behaviour::Given { state, feature } => all.givens.push(Given { state, feature, statement }),
                _ => {}
            }
        }
        for state in withdrawn {
            all.states.entry(state).and_modify(|state| state.withdrawn = true);
        }
        all
    }

    fn state(&mut self, name: String) -> &mut State {
        self.states.entry(key(&name)).or_insert_with(|| State { name, ..State::default() })
    }
}
