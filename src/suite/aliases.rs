//! The further names that a choice can have.

use super::types::{Test, Value};
use crate::model::Model;
use rustc_hash::FxHashMap;

/// Gives tests the names of each choice in turn. One that is among `earlier` keeps the name that it has there.
pub fn in_turn(model: &Model, tests: &mut [Test], earlier: &[Test]) {
    let earlier: FxHashMap<&str, &Test> = earlier.iter().map(|test| (test.id.as_str(), test)).collect();
    let mut picks: Vec<(usize, usize)> =
        model.steered.aliases.iter().filter_map(|(pick, _)| Some((pick.field, pick.choice?))).collect();
    picks.sort_unstable();
    picks.dedup();
    for (at, choice) in picks {
        let field = &model.fields[at];
        let names = std::iter::once(&field.choices()[choice]).chain(model.steered.aliases_of(at, choice));
        let names: Vec<Value> = names.cloned().map(Value::Text).collect();
        let mut turns = names.iter().cycle();
        for test in tests.iter_mut() {
            let old = earlier.get(test.id.as_str()).and_then(|old| old.steps.last()?.inputs.get(&field.name));
            let own = test.steps.last_mut().and_then(|step| step.inputs.get_mut(&field.name));
            if let Some(own) = own.filter(|own| **own == names[0])
                && let Some(turn) = turns.next()
            {
                own.clone_from(old.filter(|old| names.contains(old)).unwrap_or(turn));
            }
        }
    }
}
