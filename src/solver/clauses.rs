//! Unit propagation and clause learning. The caller makes the decisions, which is what lets the solver
//! follow a circuit and stop at a partial assignment; general SAT libraries assign every variable.

use crate::logic::Lit;

#[derive(Clone, Copy)]
enum Reason {
    Decision,
    /// The other literal of a clause of two.
    Binary(Lit),
    Clause(u32),
}

#[derive(Clone, Copy)]
struct Watch {
    /// A literal of the clause; while it is true the clause need not be looked at.
    blocker: Lit,
    clause: Option<u32>,
}

#[derive(Clone, Copy)]
struct Variable {
    level: u32,
    reason: Reason,
    /// The last conflict that it took part in.
    conflict: u32,
    last_value: Option<bool>,
}

/// Variable 0 is true, as in `Lit::TRUE`.
#[derive(Default)]
pub struct Clauses {
    /// By literal.
    values: Vec<Option<bool>>,
    /// By literal: the clauses to visit when it turns false. Lists are kept for reuse.
    watches: Vec<Vec<Watch>>,
    variables: Vec<Variable>,
    literals: Vec<Lit>,
    /// Where each clause starts and ends in `literals`.
    spans: Vec<(u32, u32)>,
    trail: Vec<Lit>,
    /// Where each decision is in the trail.
    decisions: Vec<usize>,
    propagated: usize,
    conflicts: u32,
    /// Whether the clauses have no solution at all.
    pub contradictory: bool,
    /// Assignments made so far.
    pub work: u64,
}

impl Clauses {
    pub fn clear(&mut self) {
        self.watches[..self.values.len()].iter_mut().for_each(Vec::clear);
        self.values.clear();
        self.variables.clear();
        self.literals.clear();
        self.spans.clear();
        self.trail.clear();
        self.decisions.clear();
        (self.propagated, self.conflicts, self.contradictory) = (0, 0, false);
        let truth = self.variable();
        self.assign(truth, Reason::Decision);
    }

    pub fn variable(&mut self) -> Lit {
        self.variables.push(Variable { level: 0, reason: Reason::Decision, conflict: 0, last_value: None });
        self.values.extend([None, None]);
        if self.watches.len() < self.values.len() {
            self.watches.resize_with(self.values.len(), Vec::new);
        }
        self.work += 2;
        Lit::new(self.variables.len() - 1)
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.values[lit.index()]
    }

    /// Whether `lit` was true when it last had a value, and how recently it was in a conflict.
    pub fn history(&self, lit: Lit) -> (Option<bool>, u32) {
        let variable = &self.variables[lit.gate()];
        (variable.last_value.map(|value| value == lit.is_positive()), variable.conflict)
    }

    fn level(&self, lit: Lit) -> u32 {
        self.variables[lit.gate()].level
    }

    #[inline]
    fn assign(&mut self, lit: Lit, reason: Reason) {
        self.values[lit.index()] = Some(true);
        self.values[(!lit).index()] = Some(false);
        let variable = &mut self.variables[lit.gate()];
        (variable.level, variable.reason) = (self.decisions.len() as u32, reason);
        variable.last_value = Some(lit.is_positive());
        self.trail.push(lit);
        self.work += 1;
    }

    pub fn decide(&mut self, lit: Lit) {
        self.decisions.push(self.trail.len());
        self.assign(lit, Reason::Decision);
    }

    pub fn backtrack(&mut self, level: u32) {
        let Some(&start) = self.decisions.get(level as usize) else { return };
        for lit in self.trail.drain(start..) {
            self.values[lit.index()] = None;
            self.values[(!lit).index()] = None;
        }
        self.decisions.truncate(level as usize);
        self.propagated = self.propagated.min(start);
    }

    /// Adds a clause while no decision stands.
    pub fn add(&mut self, clause: &[Lit]) {
        if clause.iter().all(|lit| self.value(*lit).is_none()) && clause.len() > 1 {
            self.attach(clause);
        } else if clause.iter().all(|lit| self.value(*lit) != Some(true)) {
            let open: Vec<Lit> = clause.iter().copied().filter(|lit| self.value(*lit).is_none()).collect();
            match open[..] {
                [] => self.contradictory = true,
                [unit] => {
                    self.assign(unit, Reason::Decision);
                    self.contradictory |= self.propagate().is_some();
                }
                _ => _ = self.attach(&open),
            }
        }
    }

    /// Watches the first two literals, and gives the reason that the clause would be for the first.
    fn attach(&mut self, clause: &[Lit]) -> Reason {
        let id = (clause.len() > 2).then(|| {
            let start = self.literals.len() as u32;
            self.literals.extend_from_slice(clause);
            self.spans.push((start, self.literals.len() as u32));
            self.spans.len() as u32 - 1
        });
        self.watches[clause[0].index()].push(Watch { blocker: clause[1], clause: id });
        self.watches[clause[1].index()].push(Watch { blocker: clause[0], clause: id });
        id.map_or(Reason::Binary(clause[1]), Reason::Clause)
    }

    fn clause(&self, id: u32) -> &[Lit] {
        let (start, end) = self.spans[id as usize];
        &self.literals[start as usize..end as usize]
    }

    /// Assigns all that follows, or gives a clause that has become false.
    pub fn propagate(&mut self) -> Option<Vec<Lit>> {
        while let Some(&lit) = self.trail.get(self.propagated) {
            self.propagated += 1;
            let mut watches = std::mem::take(&mut self.watches[(!lit).index()]);
            let mut conflict = None;
            watches.retain_mut(|watch| {
                conflict.is_some() || self.value(watch.blocker) == Some(true) || self.visit(!lit, watch, &mut conflict)
            });
            self.watches[(!lit).index()] = watches;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Deals with a clause in which `lost` has turned false, and says whether it still watches `lost`.
    #[inline]
    fn visit(&mut self, lost: Lit, watch: &mut Watch, conflict: &mut Option<Vec<Lit>>) -> bool {
        if let Some(id) = watch.clause {
            let (start, end) = self.spans[id as usize];
            let clause = &mut self.literals[start as usize..end as usize];
            if clause[0] == lost {
                clause.swap(0, 1);
            }
            watch.blocker = clause[0];
            if self.values[clause[0].index()] == Some(true) {
                return true;
            }
            if let Some(other) = (2..clause.len()).find(|at| self.values[clause[*at].index()] != Some(false)) {
                clause.swap(1, other);
                self.watches[clause[1].index()].push(*watch);
                return false;
            }
        }
        match self.value(watch.blocker) {
            None => self.assign(watch.blocker, watch.clause.map_or(Reason::Binary(lost), Reason::Clause)),
            _ => *conflict = Some(watch.clause.map_or(vec![lost, watch.blocker], |id| self.clause(id).to_vec())),
        }
        true
    }

    /// Takes a clause that must hold but is false, learns its first unique implication point, and jumps back.
    pub fn learn(&mut self, mut clause: Vec<Lit>) {
        let level = clause.iter().map(|lit| self.level(*lit)).max().unwrap_or(0);
        self.backtrack(level);
        if level == 0 {
            self.contradictory = true;
            return;
        }
        self.conflicts += 1;
        let mut learnt = vec![Lit::FALSE];
        let (mut open, mut at) = (0, self.trail.len());
        learnt[0] = loop {
            for lit in clause.drain(..) {
                let variable = &mut self.variables[lit.gate()];
                if variable.conflict != self.conflicts && variable.level > 0 {
                    variable.conflict = self.conflicts;
                    if variable.level == level { open += 1 } else { learnt.push(lit) }
                }
            }
            at -= 1;
            while self.variables[self.trail[at].gate()].conflict != self.conflicts {
                at -= 1;
            }
            open -= 1;
            match self.variables[self.trail[at].gate()].reason {
                Reason::Binary(other) if open > 0 => clause.push(other),
                Reason::Clause(id) if open > 0 => clause.extend_from_slice(self.clause(id)),
                _ => break !self.trail[at],
            }
        };
        let Some(deepest) = (1..learnt.len()).max_by_key(|at| self.level(learnt[*at])) else {
            self.backtrack(0);
            return self.assign(learnt[0], Reason::Decision);
        };
        learnt.swap(1, deepest);
        self.backtrack(self.level(learnt[1]));
        let reason = self.attach(&learnt);
        self.assign(learnt[0], reason);
    }
}
