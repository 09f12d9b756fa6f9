//! Which tests pass each part of a diagram, and which parts none can reach.

use super::{Diagram, Shape};
use crate::model::behaviour::syntax::NodeKind;
use crate::model::edit::key;
use crate::suite::{Behaviour, Outcome};
use rustc_hash::FxHashMap;

/// In the order of a diagram's places and arrows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub places: Vec<Mark>,
    pub arrows: Vec<Mark>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    pub standing: Option<Standing>,
    pub tests: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Unreachable,
    Uncovered,
}

impl Standing {
    pub fn name(self) -> &'static str {
        ["unreachable", "uncovered"][self as usize]
    }
}

fn mark(outcome: Option<&Outcome>, tests: Vec<String>) -> Mark {
    let standing = if let Some(Outcome::Impossible(_)) = outcome { Standing::Unreachable } else { Standing::Uncovered };
    Mark { standing: tests.is_empty().then_some(standing), tests }
}

impl Diagram {
    /// `report` must be of this very model. Without one, only what no arrows lead to is marked.
    pub fn marks(&self, report: Option<&Behaviour>) -> Marks {
        let cut_off = |connected: bool| Mark { standing: (!connected).then_some(Standing::Unreachable), tests: vec![] };
        let connected = self.connected();
        let mut marks = Marks {
            places: connected.iter().map(|connected| cut_off(*connected)).collect(),
            arrows: self.arrows.iter().map(|arrow| cut_off(connected[arrow.from])).collect(),
        };
        let Some(report) = report else { return marks };
        for (state, at) in report.states.iter().filter_map(|state| Some((state, self.find(&state.name)?))) {
            marks.places[at] = mark(Some(&state.outcome), state.tests.clone());
        }
        let steps: FxHashMap<usize, _> = report.steps.iter().map(|step| (step.span.start, step)).collect();
        let mut doing: FxHashMap<(Option<usize>, String), Vec<&String>> = FxHashMap::default();
        for each in &report.transitions {
            doing.entry((self.find(&each.from), key(&each.action))).or_default().extend(&each.tests);
        }
        for (arrow, own) in self.arrows.iter().zip(&mut marks.arrows).filter(|(arrow, _)| connected[arrow.from]) {
            if self.is_derived {
                *own =
                    mark(None, report.transitions.get(arrow.line).map(|each| each.tests.clone()).unwrap_or_default());
            } else if let Some(step) = steps.get(&arrow.span.start) {
                // A step of several states has one report, and an arrow for each.
                let is_state = matches!(self.places[arrow.from].shape, Shape::State | Shape::StartState);
                let here = doing.get(&(Some(arrow.from), key(&arrow.name))).filter(|_| is_state);
                let tests = step.tests.iter().filter(|id| here.is_none_or(|here| here.contains(id)));
                *own = match marks.places[arrow.from].standing {
                    Some(standing) if is_state => Mark { standing: Some(standing), tests: Vec::new() },
                    _ => mark(Some(&step.outcome), tests.cloned().collect()),
                };
            }
        }
        marks
    }

    /// For each place, whether arrows lead to it from a start.
    fn connected(&self) -> Vec<bool> {
        let mut next = vec![Vec::new(); self.places.len()];
        self.arrows.iter().for_each(|arrow| next[arrow.from].push(arrow.to));
        let starts = [Shape::StartState, Shape::AnyState, Shape::Node(NodeKind::Start)];
        let mut open: Vec<usize> = (0..next.len()).filter(|at| starts.contains(&self.places[*at].shape)).collect();
        let mut connected = vec![false; next.len()];
        while let Some(place) = open.pop() {
            connected[place] = true;
            open.append(&mut next[place]);
        }
        connected
    }
}
