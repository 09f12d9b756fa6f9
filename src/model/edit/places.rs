//! Adding, changing and deleting states and the nodes of a process.

use super::names::Meaning;
use super::typed::tags;
use super::{Draft, Edited, gone, key};
use crate::model::behaviour::syntax::{Behaviour, NodeKind};
use crate::model::syntax::{ExprKind, Statement, StatementKind};
use crate::text::spaced;

/// A state, or a node of a process, as typed into a form.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlaceForm {
    pub name: String,
    /// `None` for a state.
    pub kind: Option<NodeKind>,
    /// Of a node: ids between commas.
    pub requirements: String,
}

/// A process cannot be without a start, so its first node brings one. A node that is only a junction needs no name.
pub fn add(text: &str, form: &PlaceForm) -> Edited {
    let mut draft = Draft::new(text);
    let name = match form.kind {
        Some(kind) if kind != NodeKind::Activity && form.name.trim().is_empty() => draft.free_name(kind.name()),
        _ => draft.new_name(&form.name, None)?,
    };
    if let Some(kind) = form.kind {
        if kind != NodeKind::Start && draft.places().is_empty() {
            let start = if key(&name) == "start" { "begin" } else { "start" };
            draft.add_behaviour(Behaviour::Node(start.to_owned(), NodeKind::Start), Vec::new());
        }
        draft.add_behaviour(Behaviour::Node(name, kind), tags(&form.requirements)?);
    } else if let Some(states) = draft.states_mut() {
        states.push(name);
    } else {
        let field = draft.free_name("current state");
        draft.add_behaviour(Behaviour::States { name: field, states: vec![name] }, Vec::new());
    }
    draft.finish()
}

/// Steps, flows, conditions and publications follow the new name.
pub fn change(text: &str, was: &str, form: &PlaceForm) -> Edited {
    let mut draft = Draft::new(text);
    let (name, was) = (draft.new_name(&form.name, Some(was))?, key(was));
    let state_field = draft.state_field().map(|(field, _)| key(field));
    draft.each_name(&mut |used, meaning| {
        if state_field.as_ref().is_some_and(|field| meaning == Meaning::Value { field, value: &was }) {
            used.kind = ExprKind::Name(name.clone());
        }
    });
    for Statement { kind, requirements, .. } in draft.lines.iter_mut().flatten() {
        let StatementKind::Behaviour(behaviour) = kind else { continue };
        if let Behaviour::Node(own, kind) = behaviour
            && key(own) == was
        {
            (*kind, *requirements) = (form.kind.unwrap_or(*kind), tags(&form.requirements)?);
        }
        places_in(behaviour).into_iter().filter(|used| key(used) == was).for_each(|used| used.clone_from(&name));
    }
    draft.finish()
}

/// Takes with it the steps and flows that start or end there.
pub fn delete(text: &str, name: &str) -> Edited {
    let mut draft = Draft::new(text);
    let (doomed, mut is_read) = (key(name), false);
    let state_field = draft.state_field().map(|(field, _)| key(field));
    draft.each_name(&mut |_, meaning| {
        is_read |= state_field.as_ref().is_some_and(|field| meaning == Meaning::Value { field, value: &doomed });
    });
    if is_read {
        return Err(format!("A condition asks for the state “{name}”. Change that condition first."));
    }
    let empties = |names: &mut Vec<String>| {
        let had_any = !names.is_empty();
        names.retain(|name| key(name) != doomed);
        had_any && names.is_empty()
    };
    draft.remove_behaviours(|behaviour| match behaviour {
        Behaviour::States { states, .. } => empties(states),
        Behaviour::Step(step) => empties(&mut step.sources) || step.target.as_ref().is_some_and(|to| key(to) == doomed),
        Behaviour::Publish { condition: Some(_), .. } => false,
        other => places_in(other).iter().any(|used| key(used) == doomed),
    });
    draft.finish()
}

pub fn make_start(text: &str, name: &str) -> Edited {
    let mut draft = Draft::new(text);
    let states = draft.states_mut().ok_or_else(gone)?;
    let at = states.iter().position(|state| key(state) == key(name)).ok_or_else(gone)?;
    states[..=at].rotate_right(1);
    draft.finish()
}

/// The names of states and nodes in a statement, outside its conditions.
fn places_in(behaviour: &mut Behaviour) -> Vec<&mut String> {
    match behaviour {
        Behaviour::States { states, .. } => states.iter_mut().collect(),
        Behaviour::Step(step) => step.sources.iter_mut().chain(&mut step.target).collect(),
        Behaviour::Flow(flow) => vec![&mut flow.from, &mut flow.to],
        Behaviour::Node(name, _) | Behaviour::Publish { state: name, .. } | Behaviour::Unpublish(name) => vec![name],
        _ => Vec::new(),
    }
}

impl Draft<'_> {
    /// The name under which tests check the state, and the states.
    pub fn state_field(&self) -> Option<(&String, &Vec<String>)> {
        self.behaviours().find_map(|(.., behaviour)| match behaviour {
            Behaviour::States { name, states } => Some((name, states)),
            _ => None,
        })
    }

    fn states_mut(&mut self) -> Option<&mut Vec<String>> {
        self.behaviours_mut()
            .find_map(|each| if let Behaviour::States { states, .. } = each { Some(states) } else { None })
    }

    /// The states or the nodes.
    pub fn places(&self) -> Vec<&String> {
        let named = self.behaviours().flat_map(|(.., behaviour)| match behaviour {
            Behaviour::States { states, .. } => &states[..],
            Behaviour::Node(name, _) => std::slice::from_ref(name),
            _ => &[],
        });
        named.collect()
    }

    fn new_name(&self, typed: &str, was: Option<&str>) -> Result<String, String> {
        let name = spaced(typed);
        match self.places().into_iter().find(|other| key(other) == key(&name) && was.map(key) != Some(key(other))) {
            _ if name.is_empty() => Err("Give it a name.".to_owned()),
            Some(other) => Err(format!("“{other}” is there already.")),
            None => Ok(name),
        }
    }

    fn free_name(&self, stem: &str) -> String {
        let names = (1..).map(|number| if number == 1 { stem.to_owned() } else { format!("{stem} {number}") });
        let mut free = names.filter(|name| self.field(name).is_none() && self.new_name(name, None).is_ok());
        free.next().unwrap_or_default()
    }
}
