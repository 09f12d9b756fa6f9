//! What each action does in each state, and where nothing says so.

use super::described;
use crate::model::behaviour::syntax::{Behaviour, Verdict};
use crate::model::edit::{Draft, key};
use crate::suite::MissingStep;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

/// A cell is known by its action and its state, in that order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StateTable {
    /// Only `None`, in a model without named states.
    pub states: Vec<Option<String>>,
    pub actions: Vec<String>,
    /// What the model says of all that no step states.
    pub otherwise: Option<Verdict>,
    /// By action and state; with no state, for all of them.
    entries: FxHashMap<(usize, Option<usize>), Vec<Entry>>,
    gaps: FxHashMap<(usize, usize), MissingStep>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// An index into [`Draft::lines`].
    pub line: usize,
    pub guard: String,
    pub verdict: Verdict,
    /// What happens, in a few words.
    pub outcome: String,
    pub requirements: Vec<String>,
}

impl StateTable {
    /// `gaps` are where the guards of a cell's steps leave something open, which takes a search to find.
    pub fn new(text: &str, gaps: &[MissingStep]) -> Self {
        let (draft, mut table) = (Draft::new(text), Self::default());
        let named = draft.state_field().into_iter().flat_map(|(_, states)| states);
        let states: IndexMap<String, &String> = named.map(|state| (key(state), state)).collect();
        let mut actions: IndexMap<String, &String> = IndexMap::new();
        for (line, statement, behaviour) in draft.behaviours() {
            match behaviour {
                Behaviour::OtherwiseRefused => table.otherwise = Some(Verdict::Refused),
                Behaviour::OtherwiseImpossible => table.otherwise = Some(Verdict::Impossible),
                Behaviour::Action { name, .. } => _ = actions.entry(key(name)).or_insert(name),
                Behaviour::Step(step) => {
                    let action = actions.entry(key(&step.action));
                    let (row, (guard, effects)) = (action.index(), described(step));
                    action.or_insert(&step.action);
                    let verdict = ["", "refused", "cannot happen"][step.verdict as usize].to_owned();
                    let target = step.target.as_ref().map(|state| format!("→ {state}")).unwrap_or_default();
                    let parts: Vec<String> = [verdict, target, effects].into_iter().filter(|p| !p.is_empty()).collect();
                    let outcome = if parts.is_empty() { "no change".to_owned() } else { parts.join(", ") };
                    let requirements = statement.requirements.clone();
                    let entry = Entry { line, guard, verdict: step.verdict, outcome, requirements };
                    let columns = step.sources.iter().filter_map(|state| states.get_index_of(&key(state)).map(Some));
                    for column in columns.chain(step.sources.is_empty().then_some(None)) {
                        table.entries.entry((row, column)).or_default().push(entry.clone());
                    }
                }
                _ => {}
            }
        }
        for gap in gaps {
            let column = gap.state.as_ref().map_or(Some(0), |state| states.get_index_of(&key(state)));
            table.gaps.extend(actions.get_index_of(&key(&gap.action)).zip(column).map(|cell| (cell, gap.clone())));
        }
        table.states = states.values().map(|state| Some((*state).clone())).collect();
        table.states.resize(states.len().max(1), None);
        table.actions = actions.into_values().cloned().collect();
        table
    }

    /// In text order.
    pub fn entries(&self, (action, state): (usize, usize)) -> Vec<&Entry> {
        let own = [Some(state), None].into_iter().filter_map(|state| self.entries.get(&(action, state)));
        let mut entries: Vec<&Entry> = own.flatten().collect();
        entries.sort_unstable_by_key(|entry| entry.line);
        entries
    }

    pub fn is_missing(&self, cell @ (action, state): (usize, usize)) -> bool {
        let is_stated = [Some(state), None].iter().any(|state| self.entries.contains_key(&(action, *state)));
        self.otherwise.is_none() && (!is_stated || self.gaps.contains_key(&cell))
    }

    pub fn missing(&self, cell @ (action, state): (usize, usize)) -> Option<MissingStep> {
        let (action, state) = (self.actions.get(action)?.clone(), self.states.get(state)?.clone());
        let unstated = || MissingStep { state, action, guard: None, reason: "No step says what happens.".to_owned() };
        self.is_missing(cell).then(|| self.gaps.get(&cell).cloned().unwrap_or_else(unstated))
    }

    /// The cells of one state in which a step is missing.
    pub fn missing_in(&self, state: usize) -> impl Iterator<Item = (usize, usize)> {
        let actions = if state < self.states.len() { self.actions.len() } else { 0 };
        (0..actions).map(move |action| (action, state)).filter(|cell| self.is_missing(*cell))
    }

    pub fn count_missing(&self) -> usize {
        (0..self.states.len()).map(|state| self.missing_in(state).count()).sum()
    }

    /// The first cell with a missing step from `cell` on, row by row and round again.
    pub fn next_missing(&self, (action, state): (usize, usize)) -> Option<(usize, usize)> {
        let (width, all) = (self.states.len(), self.states.len() * self.actions.len());
        let cells = (0..all).map(|ahead| (action * width + state + ahead) % all).map(|at| (at / width, at % width));
        cells.into_iter().find(|cell| self.is_missing(*cell))
    }
}
