//! Replays the sequences of an earlier suite in the model as it is now.

use super::explain;
use super::record::{Move, Reaction};
use super::walk::{Walk, Walker};
use crate::suite::steps::{is_one_step, own};
use crate::suite::{Start, Step, Test};
use fixedbitset::FixedBitSet;

/// Two sequences are much the same test if this share of their actions match.
const LIKENESS: f32 = 0.5;

#[derive(Clone)]
pub struct Earlier<'a> {
    pub test: &'a Test,
    pub walk: Walk,
    /// Whether it has all its steps, and all that it expects still holds.
    pub right: bool,
    /// Whether it is right, and has nothing more to expect either.
    pub is_same: bool,
    /// Whether a result that was set by hand contradicts the model.
    pub disputed: bool,
}

/// The sequences among `tests` that can be run. One that may change loses the steps that cannot.
pub fn carried_over<'a>(walker: &mut Walker, tests: &'a [Test], start: &mut Start) -> Vec<Earlier<'a>> {
    let mut all = Vec::new();
    for test in tests.iter().filter(|test| !own(test).iter().all(is_one_step)) {
        let (moves, obstacle) = moves_of(walker, own(test));
        // Results that were set by hand are known by their step.
        let must_be_whole = start.fixes(test) || !test.hand.results.is_empty() || !test.hand.irrelevant.is_empty();
        if let Some(why) = obstacle.filter(|_| must_be_whole || moves.is_empty()) {
            start.obstacles.insert(test.id.clone(), why);
            continue;
        }
        let walk = walker.walk(test.id.clone(), moves, None);
        let actual = explain::steps(walker, &walk);
        let right = test.is_borne_out(&actual);
        let is_same = right && own(test).iter().zip(&actual).all(|(old, new)| old.expected.len() == new.expected.len());
        all.push(Earlier { test, walk, right, is_same, disputed: test.contradicts(&actual) });
    }
    all
}

/// The moves for the steps whose outcome is stated, and what is wrong with the first of the others.
fn moves_of(walker: &mut Walker, steps: &[Step]) -> (Vec<Move>, Option<String>) {
    let (study, mut runner) = (walker.study, walker.study.runner());
    let (mut situation, mut moves, mut obstacle) = (study.map.situations[0].clone(), Vec::new(), None);
    for (at, step) in steps.iter().enumerate() {
        let taken = move_of(walker, step).and_then(|made| {
            let record = runner.run(&situation, &made);
            match record.is_stated() && runner.repeats_what_was_given(&situation, &made) {
                true => Ok((made, record.after)),
                false => Err(format!("They do not say what “{}” does there.", step.action)),
            }
        });
        match taken {
            Ok((made, after)) => {
                moves.push(made);
                situation = after;
            }
            Err(why) => _ = obstacle.get_or_insert_with(|| format!("Step {}: {why}", at + 1)),
        }
    }
    (moves, obstacle)
}

/// An input that the step lacks gets a value with which the action is accepted somewhere.
fn move_of(walker: &Walker, step: &Step) -> Result<Move, String> {
    let (study, fields) = (walker.study, &walker.study.design.model.fields);
    let action = study.program.actions.iter().position(|action| action.name == step.action);
    let action = action.ok_or_else(|| format!("There is no action “{}”.", step.action))?;
    let usual = |input: usize| {
        let mut arcs = study.map.arcs.iter();
        let arc = arcs.find(|arc| arc.made.action == action && arc.record.reaction == Reaction::Accepted);
        arc.map_or(0, |arc| arc.made.inputs[input])
    };
    let value = |(input, at): (usize, &usize)| {
        step.inputs
            .get(&fields[*at].name)
            .map_or_else(|| Ok(usual(input)), |value| study.design.model.position_of(*at, value))
    };
    Ok(Move {
        action,
        inputs: study.program.actions[action].inputs.iter().enumerate().map(value).collect::<Result<_, _>>()?,
    })
}

/// Gives each new walk the id of the dropped test that is most like it, if any is.
pub fn inherit_ids(walks: &mut [Walk], dropped: &[&Walk]) {
    let actions = |walk: &Walk| walk.moves.iter().map(|made| made.action).collect::<Vec<_>>();
    let mut pairs = Vec::new();
    for (new, walk) in walks.iter().enumerate().filter(|(_, walk)| walk.id.is_empty()) {
        for (old, other) in dropped.iter().enumerate() {
            let (a, b) = (actions(other), actions(walk));
            if a.iter().any(|action| b.contains(action)) {
                let changes = similar::capture_diff_slices(similar::Algorithm::Myers, &a, &b);
                let likeness = similar::get_diff_ratio(&changes, a.len(), b.len());
                pairs.extend((likeness >= LIKENESS).then_some((other.moves == walk.moves, likeness, new, old)));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    let mut given = FixedBitSet::with_capacity(dropped.len());
    for (.., new, old) in pairs {
        if walks[new].id.is_empty() && !given.put(old) {
            walks[new].id.clone_from(&dropped[old].id);
        }
    }
}

/// Whether another valid value for an input of a step would change what the test expects.
pub fn depends_on(walker: &mut Walker, walk: &Walk, step: usize, name: &str) -> bool {
    let (study, fields) = (walker.study, &walker.study.design.model.fields);
    let Some(made) = walk.moves.get(step) else { return false };
    let Some(input) = study.program.actions[made.action].inputs.iter().position(|at| fields[*at].name == name) else {
        return false;
    };
    let valid = study.map.arcs.iter().filter(|arc| arc.made.action == made.action && arc.record.broken.is_empty());
    let values: std::collections::BTreeSet<i128> = valid.map(|arc| arc.made.inputs[input]).collect();
    let (actual, no_faults) = (explain::steps(walker, walk), FixedBitSet::with_capacity(walker.size()));
    values.into_iter().any(|value| {
        let mut moves = walk.moves.clone();
        moves[step].inputs[input] = value;
        let other = walker.walk(String::new(), moves, Some(&no_faults));
        let results = |steps: &[Step]| steps.iter().map(|step| (step.valid, step.expected.clone())).collect::<Vec<_>>();
        results(&explain::steps(walker, &other)) != results(&actual)
    })
}
