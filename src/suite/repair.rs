//! Changes earlier tests as little as it can so that they meet the aims that a change to the model has opened.

use super::aims::Aims;
use super::cover::counts;
use super::generate::value_of;
use super::pack::{Fit, Packer};
use super::renew::Earlier;
use super::types::Technique;
use super::verify::Verifier;
use crate::logic::{Evaluator, Interval, Lit, Point, Terms};
use crate::model::Model;
use crate::options::Options;
use crate::suite::steps::own;
use crate::techniques::{self, Design, Goal, Source};
use rustc_hash::FxHashMap;

/// A test is taken to be full once this many aims have failed to fit.
const MAX_MISSES: usize = 40;

/// The goals that pin a value to an edge.
fn edges<'d>(design: &'d Design) -> impl Iterator<Item = (usize, &'d Goal)> {
    let pins =
        |goal: &Goal| goal.technique == Technique::Boundary || goal.technique == Technique::Domain && goal.at_edge;
    design.goals.iter().enumerate().filter(move |(_, goal)| pins(goal))
}

/// What an edge's goal is called wherever the edge lies.
fn likeness(goal: &Goal) -> String {
    goal.text.chars().filter(|letter| letter.is_alphabetic()).collect()
}

/// Tells the test that was there for an edge of `old` where that edge is now.
pub fn moved_edges(old: &Model, design: &Design, earlier: &mut [Earlier]) {
    let mut skip = vec![Technique::Requested, Technique::DecisionTable];
    skip.extend(
        Technique::STANDARD.into_iter().filter(|each| ![Technique::Domain, Technique::Boundary].contains(each)),
    );
    skip.extend(&design.options.skip);
    let mut before = Design::new(old, &Options { skip, ..design.options.clone() });
    techniques::apply(&mut before);

    let mut lost: FxHashMap<&str, isize> = FxHashMap::default();
    edges(&before).for_each(|(_, goal)| *lost.entry(&goal.text).or_default() += 1);
    edges(design).for_each(|(_, goal)| *lost.entry(&goal.text).or_default() -= 1);
    let mut wanted: Vec<(usize, String)> = edges(design)
        .filter(|(at, _)| earlier.iter().all(|each| !each.case.covers[*at]))
        .map(|(at, goal)| (at, likeness(goal)))
        .collect();
    let point = |each: &Earlier| -> Point {
        let inputs = &own(each.test)[0].inputs;
        let position = |at: usize| old.position_of(at, value_of(inputs, &old.fields[at].name)?).ok();
        (0..old.fields.len()).map(|at| position(at).unwrap_or(0)).collect()
    };
    let (points, mut at): (Vec<Point>, _) = (earlier.iter().map(point).collect(), Evaluator::default());
    for (_, goal) in edges(&before).filter(|(_, goal)| lost[&*goal.text] > 0) {
        let Some(place) = wanted.iter().position(|(_, name)| *name == likeness(goal)) else { continue };
        let was_there = |(each, point): &(&mut Earlier, &Point)| {
            at.go_to(point);
            !each.test.hand.pinned
                && (own(each.test)[0].valid || matches!(goal.source, Source::Constraint(_)))
                && [goal.given, goal.wanted].iter().all(|lit| at.holds(&before.logic.terms, *lit))
                && !edges(design).any(|(index, new)| new.text == goal.text && each.case.covers[index])
        };
        if let Some((each, _)) = earlier.iter_mut().zip(&points).find(was_there) {
            each.moved.push(wanted.remove(place).0);
        }
    }
}

/// Moves the tests whose edges moved, gives new inputs telling values, and puts to use the tests that are
/// spare, unless they `are_rows` of combinations, or that change anyway.
/// No test loses an aim that only it meets. What `waived` meets is not asked for.
pub fn repair(design: &mut Design, aims: &Aims, earlier: &mut [Earlier], waived: &[Earlier], are_rows: bool) {
    let size = aims.groups.iter().map(|group| group.aims.len()).sum();
    let mut counts = counts(earlier.iter().filter(|each| !each.spare).map(|each| &each.case.meets), size);
    let asked: Vec<bool> = (0..size).map(|aim| waived.iter().all(|each| !each.case.meets[aim])).collect();
    let mut packer = Packer::new(&design.logic.terms, design.options.seed);
    let inputs = design.model.fields.iter().filter(|field| field.is_input()).count();
    let mut order: Vec<usize> = (0..earlier.len()).collect();
    order.sort_by_key(|at| (earlier[*at].moved.is_empty(), earlier[*at].lacking.is_empty(), !earlier[*at].spare));
    for at in order {
        let each = &mut earlier[at];
        let is_open = |aim: usize| asked[aim] && counts[aim] == 0;
        let is_own = |aim: usize| !each.spare && counts[aim] == 1 && each.case.meets[aim];
        let is_free = !each.moved.is_empty() || each.spare && !are_rows || !each.right && each.test.hand.is_empty();
        if !is_free && each.lacking.is_empty() || !(0..size).any(is_open) {
            continue;
        }
        let point = stretched(design, aims, &mut packer, each, is_free, (&is_own, &is_open));
        let changes = (0..point.len()).filter(|at| point[*at] != each.case.point[*at]).count();
        // An id goes on naming much the same test.
        if changes == 0 || each.moved.is_empty() && changes > each.lacking.len() + inputs.div_ceil(2) {
            continue;
        }
        let mut verifier = Verifier::new(design, aims);
        let Ok(case) = verifier.cases(vec![(each.case.id.clone(), point)], &|_, _| true).remove(0) else { continue };
        if case.meets.ones().any(is_open) && (0..size).all(|aim| !is_own(aim) || case.meets[aim]) {
            each.case.meets.ones().filter(|_| !each.spare).for_each(|aim| counts[aim] -= 1);
            case.meets.ones().for_each(|aim| counts[aim] += 1);
            (each.case, each.spare) = (case, false);
        }
    }
}

type Among<'a> = &'a dyn Fn(usize) -> bool;

/// The test's input, changed group by group for the aims that are open. Unless it `is_free`, only the inputs
/// that it lacks change.
fn stretched(
    design: &mut Design,
    aims: &Aims,
    packer: &mut Packer,
    each: &Earlier,
    is_free: bool,
    (is_own, is_open): (Among, Among),
) -> Point {
    let (mut point, mut first) = (each.case.point.clone(), 0);
    let mut at_fault = each.case.broken.first().map(|broken| design.logic.groups.of_constraint[*broken]);
    for (number, group) in aims.groups.iter().enumerate() {
        let own_aims = (first..).zip(&group.aims);
        first += group.aims.len();
        let open: Vec<Lit> = own_aims.clone().filter(|(at, _)| is_open(*at)).map(|(_, aim)| aim.lit).collect();
        if open.is_empty() || at_fault.is_some_and(|other| other != number) {
            continue;
        }
        let mut kept: Vec<Lit> = own_aims.filter(|(at, _)| is_own(*at)).map(|(_, aim)| aim.lit).collect();
        let moved: Vec<usize> = each.moved.iter().copied().filter(|goal| group.goals.contains(goal)).collect();
        let (fields, valid) = (design.logic.groups.all[number].fields.clone(), design.logic.groups.all[number].valid);
        let terms = &mut design.logic.terms;
        let mut edges = Vec::new();
        for goal in moved.iter().map(|goal| &design.goals[*goal]) {
            edges.extend(goal.preferred.into_iter().chain([goal.wanted]).map(|lit| terms.and([goal.given, lit])));
        }
        for &field in fields.iter().filter(|at| design.model.fields[**at].is_input() && !each.lacking.contains(at)) {
            if !is_free {
                let input = terms.input(field);
                kept.push(terms.within(input, Interval::only(point[field])));
            }
        }
        packer.resume(terms, &point, kept.iter().copied());
        let mut misses = 0;
        // A test stays valid or invalid, unless its edge takes it across.
        for lit in edges.into_iter().chain([valid.is(at_fault.is_none())]).chain(open) {
            match packer.fit(terms, lit, misses < MAX_MISSES) {
                Fit::Met | Fit::Moved => kept.push(lit),
                Fit::Missed => misses += 1,
                Fit::RuledOut => {}
            }
        }
        fields.iter().for_each(|field| point[*field] = packer.point()[*field]);
        pull_back(terms, &mut point, &each.case.point, &fields, &kept);
        at_fault = (!Evaluator::at(&point).holds(terms, valid)).then_some(number);
    }
    point
}

/// Gives each field its old value again where `kept` holds with that too.
fn pull_back(terms: &Terms, point: &mut Point, old: &Point, fields: &[usize], kept: &[Lit]) {
    let mut at = Evaluator::default();
    for &field in fields.iter().chain(fields) {
        let new = std::mem::replace(&mut point[field], old[field]);
        if new != old[field] {
            at.go_to(point);
            if !kept.iter().all(|lit| at.holds(terms, *lit)) {
                point[field] = new;
            }
        }
    }
}
