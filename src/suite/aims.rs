//! Decides which goals are possible, and turns those into the distinct conditions that tests must meet.

use crate::logic::{Gate, Lit, Point, Terms};
use crate::solver::Proof;
use crate::techniques::Design;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// A condition that some test must meet.
#[derive(Clone)]
pub struct Aim {
    pub given: Lit,
    /// The whole condition, `given` included.
    pub lit: Lit,
    /// A part of `lit` that many aims share, so that ruling it out once rules them all out.
    pub screen: Lit,
    pub witness: Rc<Point>,
}

impl Aim {
    pub fn new(terms: &Terms, given: Lit, lit: Lit, witness: Rc<Point>) -> Self {
        // Goals put what they share with their neighbours first, three conjunctions deep.
        let first_part = |lit: Lit| match terms.gate(lit.gate()) {
            Gate::And(parts) if lit.is_positive() => parts.first().copied().unwrap_or(lit),
            _ => lit,
        };
        Self { given, lit, screen: first_part(first_part(first_part(lit))), witness }
    }
}

pub struct Aims {
    /// For each goal.
    pub proofs: Vec<Proof>,
    /// For each group of the model.
    pub groups: Vec<GroupAims>,
}

#[derive(Default)]
pub struct GroupAims {
    /// Indices of the design's goals.
    pub goals: Vec<usize>,
    pub aims: Vec<Aim>,
    /// For each aim, what it asks beyond what is given.
    pub wanted: Vec<Lit>,
    /// Some valid input. A group without any is left out of the tests.
    pub ordinary: Option<Rc<Point>>,
}

impl Aims {
    /// `progress` is told how many goals are decided.
    pub fn new(design: &mut Design, progress: &mut dyn FnMut(usize)) -> Self {
        let mut groups: Vec<GroupAims> = design.logic.groups.all.iter().map(|_| GroupAims::default()).collect();
        for (at, goal) in design.goals.iter().enumerate() {
            groups[design.group_of(goal.source)].goals.push(at);
        }
        let mut proofs = vec![Proof::NotDecided; design.goals.len()];
        let mut done = 0;
        for (number, group) in groups.iter_mut().enumerate() {
            let valid = design.logic.groups.all[number].valid;
            let ordinary = design.ask(valid, Lit::TRUE);
            group.ordinary = ordinary.point().cloned();
            if group.ordinary.is_none() {
                group.goals.iter().for_each(|goal| proofs[*goal] = ordinary.clone());
                continue;
            }
            // Goals about one rule are about the same inputs, so that one solution often serves the next.
            let mut order = group.goals.clone();
            order.sort_by_key(|at| (design.goals[*at].given, design.goals[*at].source));
            let mut wanted = vec![Lit::FALSE; order.len()];
            for at in order {
                let place = group.goals.partition_point(|other| *other < at);
                (wanted[place], proofs[at]) = decide(design, at);
                done += 1;
                progress(done);
            }
            let mut seen = FxHashSet::default();
            for (&at, wanted) in group.goals.iter().zip(wanted) {
                let (Some(witness), given) = (proofs[at].point(), design.goals[at].given) else { continue };
                let lit = design.logic.terms.and([wanted, given]);
                if seen.insert(lit) {
                    group.aims.push(Aim::new(&design.logic.terms, given, lit, witness.clone()));
                    group.wanted.push(wanted);
                }
            }
        }
        Self { proofs, groups }
    }
}

fn decide(design: &mut Design, goal: usize) -> (Lit, Proof) {
    let goal = &design.goals[goal];
    let (given, wanted, terms) = (goal.given, goal.wanted, &design.logic.terms);
    if let Some(preferred) = goal.preferred
        && let proof @ Proof::Possible(_) = design.prover.ask_within(terms, given, preferred, design.prover.budget / 10)
    {
        return (preferred, proof);
    }
    (wanted, design.ask(given, wanted))
}
