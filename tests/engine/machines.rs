//! Sequences for random machines, checked by an independent interpreter and an exhaustive search.

use casewright::options::{Criterion, Options};
use casewright::suite::{Outcome, Suite, Test};
use fastrand::Rng;
use std::collections::BTreeSet;

const STATES: u8 = 4;
const ACTIONS: u8 = 3;
/// The hidden count goes round, which keeps the search finite.
const WRAP: i8 = 4;

#[derive(Clone, Copy, Debug)]
struct Step {
    action: u8,
    from: u8,
    to: u8,
    /// It applies only while the count is below this (true), or at least this.
    guard: Option<(bool, i8)>,
    /// The count becomes this (true), or grows by it.
    update: Option<(bool, i8)>,
}

type Situation = (u8, i8);

fn machine(seed: u64) -> Vec<Step> {
    let mut random = Rng::with_seed(seed);
    let mut steps = Vec::new();
    for (from, action) in (0..STATES).flat_map(|state| (0..ACTIONS).map(move |action| (state, action))) {
        let limit = random.i8(1..WRAP);
        let guards = [&[][..], &[None], &[None], &[Some((true, limit))], &[Some((true, limit)), Some((false, limit))]];
        for &guard in guards[usize::from(random.u8(..5))] {
            let update = [None, Some((false, 1)), Some((false, 1)), Some((true, 0))][usize::from(random.u8(..4))];
            steps.push(Step { action, from, to: random.u8(..STATES), guard, update });
        }
    }
    steps
}

fn text(steps: &[Step]) -> String {
    let line = |step: &Step| {
        let guard = step
            .guard
            .map_or(String::new(), |(below, limit)| format!("if n {} {limit}", if below { "<" } else { ">=" }));
        let update = step.update.map_or(String::new(), |(set, by)| {
            if set { format!("n = {by}") } else { format!("n = (n + {by}) mod {WRAP}") }
        });
        format!("on a{} while s{} {guard} => {update} -> s{}\n", step.action, step.from, step.to)
    };
    let head = "state s: s0 | s1 | s2 | s3\nhidden n: integer\ninitially n = 0\naction a0\naction a1\naction a2\notherwise refused\n";
    head.to_owned() + &steps.iter().map(line).collect::<String>()
}

/// Whether the action is accepted, and the situation after it.
fn run(steps: &[Step], (state, count): Situation, action: u8) -> (bool, Situation) {
    let applies = |step: &&Step| {
        (step.from, step.action) == (state, action) && step.guard.is_none_or(|(below, limit)| (count < limit) == below)
    };
    let updated = |step: &Step| step.update.map_or(count, |(set, by)| if set { by } else { (count + by) % WRAP });
    steps.iter().find(applies).map_or((false, (state, count)), |step| (true, (step.to, updated(step))))
}

/// Each step's state before it, action, whether it is accepted, and state after it.
fn trace(steps: &[Step], test: &Test) -> Vec<(u8, u8, bool, u8)> {
    let mut situation = (0, 0);
    let one = |step: &casewright::suite::Step| {
        let (before, action) = (situation.0, step.action[1..].parse().unwrap());
        let accepted;
        (accepted, situation) = run(steps, situation, action);
        (before, action, accepted, situation.0)
    };
    test.steps.iter().map(one).collect()
}

/// The pairs of situations that two machines reach together, or `None` if some sequence tells them apart.
fn together(right: &[Step], other: &[Step]) -> Option<BTreeSet<(Situation, Situation)>> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![((0, 0), (0, 0))]);
    while let Some(pair) = pending.pop() {
        for action in (0..ACTIONS).take(if seen.insert(pair) { usize::MAX } else { 0 }) {
            let (a, b) = (run(right, pair.0, action), run(other, pair.1, action));
            ((a.0, a.1.0) == (b.0, b.1.0)).then(|| pending.push((a.1, b.1)))?;
        }
    }
    Some(seen)
}

fn generate(steps: &[Step], criterion: Criterion) -> Suite {
    casewright::generate(&text(steps), &Options { criterion, ..Options::default() }, &[], &mut |_| {})
}

#[test]
fn expected_states_are_right_and_every_fault_that_can_show_is_caught() {
    let mut caught = 0;
    for steps in (0..40).map(machine) {
        let suite = generate(&steps, Criterion::Faults);
        for test in &suite.tests {
            let stated: Vec<_> = test.steps.iter().map(|step| (step.valid, step.expected["s"].to_string())).collect();
            let right: Vec<_> =
                trace(&steps, test).into_iter().map(|(.., accepted, after)| (accepted, format!("s{after}"))).collect();
            assert_eq!(stated, right, "{}", text(&steps));
        }
        let mut reports = suite.coverage.goals.iter().chain(&suite.coverage.faults);
        assert!(
            reports.all(|each| matches!(each.outcome, Outcome::Covered(_) | Outcome::Impossible(_))),
            "{}",
            text(&steps)
        );
        for (at, step) in steps.iter().copied().enumerate() {
            let faults = [
                Step { update: None, ..step },
                Step { update: step.update.map(|(set, by)| (set, by + 1)), ..step },
                Step { to: (step.to + 1) % STATES, ..step },
                Step { guard: step.guard.map(|(below, limit)| (below, limit + if below { -1 } else { 1 })), ..step },
            ];
            for faulty in faults.map(|step| [&steps[..at], &[step], &steps[at + 1..]].concat()) {
                let shown = suite.tests.iter().any(|test| trace(&steps, test) != trace(&faulty, test));
                assert_eq!(shown, together(&steps, &faulty).is_none(), "{:?} in\n{}", faulty[at], text(&steps));
                caught += usize::from(shown);
            }
        }
    }
    assert!(caught > 500, "{caught}");
}

#[test]
fn each_criterion_covers_all_that_can_be_reached() {
    for steps in (0..25).map(machine) {
        let moves = |from: Situation| {
            (0..ACTIONS).map(move |action| (from, action)).collect::<Vec<_>>().into_iter().map(|(from, action)| {
                let (accepted, to) = run(&steps, from, action);
                ((from.0, action, accepted, to.0), to)
            })
        };
        let reach = |from: Situation| {
            (0..16).fold(BTreeSet::from([from]), |seen, _| {
                seen.iter().flat_map(|each| moves(*each).map(|(_, to)| to).chain([*each])).collect()
            })
        };
        let all: Vec<_> = reach((0, 0)).into_iter().flat_map(moves).collect();
        let traces =
            |criterion| generate(&steps, criterion).tests.iter().map(|test| trace(&steps, test)).collect::<Vec<_>>();

        let states: BTreeSet<u8> =
            traces(Criterion::States).concat().iter().flat_map(|each| [each.0, each.3]).collect();
        assert_eq!(states, all.iter().map(|(each, _)| each.0).collect(), "{}", text(&steps));
        let transitions: BTreeSet<_> = traces(Criterion::Transitions).concat().into_iter().collect();
        assert_eq!(transitions, all.iter().map(|(each, _)| *each).collect(), "{}", text(&steps));
        let pairs: BTreeSet<_> = traces(Criterion::TransitionPairs)
            .iter()
            .flat_map(|own| own.windows(2).map(|pair| (pair[0], pair[1])))
            .collect();
        assert_eq!(
            pairs,
            all.iter().flat_map(|(first, to)| moves(*to).map(|(second, _)| (*first, second))).collect(),
            "{}",
            text(&steps)
        );
        let traces = traces(Criterion::TransitionStatePairs);
        let onward: BTreeSet<_> = traces
            .iter()
            .flat_map(|own| {
                (0..own.len())
                    .flat_map(move |at| own[at..].iter().map(move |later| (own[at], later.3)).collect::<Vec<_>>())
            })
            .collect();
        assert_eq!(
            onward,
            all.iter().flat_map(|(first, to)| reach(*to).into_iter().map(|later| (*first, later.0))).collect(),
            "{}",
            text(&steps)
        );
    }
}

#[test]
fn the_end_of_a_happy_path_is_published_with_the_way_there() {
    let model = "state s: out | inside | blocked\noutput credit: integer\ninitially credit = 1\nbefore open: page = 2\ncarry theme = dark\n\
                 on enter while out => credit += 4 -> inside\non leave while inside => -> out\non fail while out => -> blocked\n\
                 unpublish blocked\npublish rich if credit > 8: \"Has entered twice\"";
    let published = casewright::published(model);
    let way = |at: usize| published[at].steps.iter().map(|step| step.action.as_str()).collect::<Vec<_>>();
    assert_eq!(published.iter().map(|each| each.name.as_str()).collect::<Vec<_>>(), ["rich", "inside"]);
    assert_eq!((way(0), way(1)), (vec!["open", "enter", "leave", "enter"], vec!["open", "enter"]));
    let values: Vec<String> = published[1].values.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(values, ["theme=dark", "s=inside", "credit=5"]);
}
