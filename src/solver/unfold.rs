//! Turns a comparison of sums into plain linear facts, by settling the choices inside it.

use super::circuit::Circuit;
use super::search::{Search, Step};
use crate::logic::{Interval, Linear, Lit, Part, Terms};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
pub enum Task {
    /// A true literal, and the sum and limit that its variable compares.
    Compare(Lit, u32, i128),
    /// A quotient or product that some fact uses.
    Define(u32),
}

/// `row >= 0`, because these literals are true.
pub struct Fact {
    pub row: Linear,
    pub because: Vec<Lit>,
}

/// A part is the product of two linear expressions, or their quotient rounded down.
pub struct Definition {
    pub part: u32,
    pub quotient: bool,
    pub operands: [Linear; 2],
    pub because: Vec<Lit>,
}

/// The condition of an `Either` as a literal of the circuit, negated if it is false; `Err` if it is open.
fn taken(circuit: &Circuit, condition: Lit) -> Result<(Lit, bool), Lit> {
    let local = circuit.local(condition).unwrap_or(Lit::TRUE);
    circuit.clauses.value(local).map(|value| (local.is(value), value)).ok_or(local)
}

/// Replaces each `Either` whose condition has a value by the branch that it takes. Later parts go first,
/// so that what they have in common cancels.
fn expand(terms: &Terms, circuit: &mut Circuit, mut linear: Linear, because: &mut Vec<Lit>) -> Option<Linear> {
    let mut kept = Vec::with_capacity(linear.terms.len());
    while let Some((part, factor)) = linear.terms.pop() {
        circuit.clauses.work += 1;
        let Part::Either(condition, then, otherwise) = *terms.part(part) else {
            kept.push((part, factor));
            continue;
        };
        let Ok((reason, holds)) = taken(circuit, condition) else {
            kept.push((part, factor));
            continue;
        };
        because.push(reason);
        let branch = if holds { then } else { otherwise };
        linear.constant = linear.constant.checked_add(crate::logic::times(branch.offset, factor)?)?;
        if branch.constant().is_none() {
            linear = linear.combined(1, terms.sum(branch.sum), factor)?;
        }
    }
    kept.reverse();
    Some(Linear { terms: kept, constant: linear.constant })
}

impl Search {
    pub fn unfold(&mut self, terms: &Terms, circuit: &mut Circuit, task: Task) -> Option<Step> {
        let mut because = Vec::new();
        let written = match task {
            Task::Compare(lit, sum, limit) => {
                because.push(lit);
                let above = terms.sum(sum).clone().plus(-limit - 1);
                vec![if lit.is_positive() { above.negated().plus(-1) } else { above }]
            }
            Task::Define(part) => match *terms.part(part) {
                Part::Floor(a, b) | Part::Product(a, b) => vec![terms.linear(a), terms.linear(b)],
                _ => return None,
            },
        };
        let mut ranges = Ranges { terms, circuit, search: self, known: FxHashMap::default(), because: Vec::new() };
        if let Some(blamed) = matches!(task, Task::Compare(..)).then(|| ranges.shortfall(&written[0])).flatten() {
            return Some(Step::Conflict(because.into_iter().chain(blamed).map(|lit| !lit).collect()));
        }
        let expanded: Option<Vec<Linear>> =
            written.into_iter().map(|row| expand(terms, circuit, row, &mut because)).collect();
        let negated = |because: Vec<Lit>| because.into_iter().map(|lit| !lit).collect();
        let Some(mut rows) = expanded else { return Some(Step::GaveUp(negated(because))) };
        let is_choice = |term: &(u32, i128)| matches!(terms.part(term.0), Part::Either(..));
        let open = rows.iter().position(|row| row.terms.iter().any(is_choice));
        let mut ranges = Ranges { terms, circuit, search: self, known: FxHashMap::default(), because: Vec::new() };
        if matches!(task, Task::Compare(..)) && ranges.of(&rows[0]).high < 0 {
            because.append(&mut ranges.because);
            return Some(Step::Conflict(negated(because)));
        }
        if let Some(open) = open {
            self.plan = ranges.plan(&rows[open], matches!(task, Task::Compare(..)));
            self.tasks.push(task);
            return None;
        }
        self.needed.extend_from_slice(&because);
        for &(part, _) in rows.iter().flat_map(|row| &row.terms) {
            if part as usize >= terms.inputs.len() && self.defined.insert(part) {
                self.tasks.push(Task::Define(part));
            }
        }
        match (task, rows.pop()?, rows.pop()) {
            (Task::Define(part), second, Some(first)) => {
                let quotient = matches!(terms.part(part), Part::Floor(..));
                self.definitions.push(Definition { part, quotient, operands: [first, second], because });
            }
            (_, row, _) if row.terms.is_empty() => {}
            (_, row, _) => self.facts.push(Fact { row, because }),
        }
        None
    }
}

/// The values that sums can still take, and the literals that confine them.
struct Ranges<'a> {
    terms: &'a Terms,
    circuit: &'a mut Circuit,
    search: &'a Search,
    known: FxHashMap<u32, Interval>,
    because: Vec<Lit>,
}

impl Ranges<'_> {
    fn of(&mut self, linear: &Linear) -> Interval {
        linear.range(|part| self.of_part(part))
    }

    fn of_int(&mut self, int: crate::logic::Int) -> Interval {
        self.of(self.terms.sum(int.sum)).plus(Interval::only(int.offset))
    }

    fn of_part(&mut self, part: u32) -> Interval {
        self.circuit.clauses.work += 2;
        match *self.terms.part(part) {
            Part::Input(input) => {
                self.because.extend(self.search.reasons_of(input as usize));
                self.search.bounds[input as usize]
            }
            // A switch between two numbers is quicker to look at than to remember.
            Part::Either(condition, then, otherwise) if then.sum == otherwise.sum => {
                match taken(self.circuit, condition) {
                    Ok((reason, holds)) => {
                        self.because.push(reason);
                        Interval::only(if holds { then } else { otherwise }.offset)
                    }
                    Err(_) => self.terms.part_range(part),
                }
            }
            _ if self.known.contains_key(&part) => self.known[&part],
            Part::Floor(a, b) => self.remembered(part, |this| this.of_int(a).floor_div(this.of_int(b))),
            Part::Product(a, b) => self.remembered(part, |this| this.of_int(a).times(this.of_int(b))),
            Part::Either(condition, then, otherwise) => {
                self.remembered(part, |this| match taken(this.circuit, condition) {
                    Ok((reason, holds)) => {
                        this.because.push(reason);
                        this.of_int(if holds { then } else { otherwise })
                    }
                    Err(_) => this.of_int(then).hull(this.of_int(otherwise)),
                })
            }
        }
    }

    fn remembered(&mut self, part: u32, find: impl FnOnce(&mut Self) -> Interval) -> Interval {
        let range = find(self);
        self.known.insert(part, range);
        range
    }

    /// If `row` is sure to be negative: few true literals that make it so.
    fn shortfall(&mut self, row: &Linear) -> Option<Vec<Lit>> {
        let mut spare = -1 - self.of(row).highest().filter(|high| *high < 0)?;
        let mut blamed = Vec::new();
        for &(part, factor) in &row.terms {
            self.known.clear();
            self.because.clear();
            let [now, ever] = [self.of_part(part), self.terms.part_range(part)].map(|range| range.scaled(factor));
            match ever.highest().map(|ever| ever - now.high) {
                Some(lost) if lost <= spare => spare -= lost,
                _ => blamed.append(&mut self.because),
            }
        }
        Some(blamed)
    }

    /// A decision for each open choice in `row`, to be taken from the end. Each goes the way it last went,
    /// unless `row` is to be non-negative and that would put this out of reach.
    fn plan(&mut self, row: &Linear, non_negative: bool) -> Vec<Lit> {
        let mut room = self.of(row).highest().filter(|_| non_negative);
        let mut plan = Vec::new();
        for &(part, factor) in row.terms.iter().rev() {
            let Part::Either(condition, then, otherwise) = *self.terms.part(part) else { continue };
            let Err(local) = taken(self.circuit, condition) else { continue };
            let [then, otherwise] = [then, otherwise].map(|branch| self.of_int(branch).scaled(factor).high);
            let mut way = self.circuit.clauses.history(local).0.unwrap_or(false);
            let loss = then.max(otherwise) - if way { then } else { otherwise };
            match &mut room {
                Some(room) if loss > *room => way = !way,
                Some(room) => *room -= loss,
                None => {}
            }
            plan.push(local.is(way));
        }
        plan.reverse();
        plan
    }
}
