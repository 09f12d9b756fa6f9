//! Faulty copies of the model, and the conditions under which they give another result.

use super::Logic;
use super::number::Num;
use super::terms::Lit;
use super::value::{Truth, Val};
use crate::model::syntax::{Arith, Role};
use crate::model::{Effect, Node};
use std::collections::BTreeSet;
use std::rc::Rc;

#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// A rule has another condition.
    Condition(usize, Truth),
    /// One of a rule's effects has another value, or is left out.
    Effect(usize, usize, Option<Val>),
    /// All of a rule's effects are left out.
    Silence(usize),
}

impl Change {
    pub fn rule(self) -> usize {
        let (Self::Condition(rule, _) | Self::Effect(rule, ..) | Self::Silence(rule)) = self;
        rule
    }
}

/// Each way in which a change can show: in a result, or (for `None`) in whether the input is accepted.
pub type Ways = Rc<[(Option<usize>, Lit)]>;

/// The inputs for which a change shows.
#[derive(Clone, Debug)]
pub struct Exposure {
    /// What holds wherever it shows: that the input is valid, unless the change can affect that.
    pub given: Lit,
    /// Any visible result differs, or the input is accepted in one copy and rejected in the other.
    pub anywhere: Lit,
    /// The input is valid, and a result that feeds no other differs. A tester may be unable to see the rest.
    pub at_the_end: Option<Lit>,
    pub ways: Ways,
}

/// A change is followed past the first visible results only while it has met fewer effects than this.
const MAX_FOLLOWED: usize = 40;

impl Logic<'_> {
    /// The change that writes one of a rule's effects as `faulty`, which may swap `+=` and `-=`.
    pub fn rewritten(&mut self, rule: usize, index: usize, faulty: &Effect) -> Change {
        let mut value = self.assigned(&faulty.value, faulty.target);
        if faulty.op != self.model.rules[rule].effects[index].op {
            value = self.calculate(Arith::Subtract, Val::of(Num::ZERO), value);
        }
        Change::Effect(rule, index, Some(value))
    }

    pub fn exposure(&mut self, change: Change) -> Exposure {
        let rule = change.rule();
        let group = self.groups.of_rule[rule];
        let mut ways = Vec::new();
        let mut ends = Vec::new();
        let mut constraints = BTreeSet::new();
        let mut undo = Undo::default();
        let mut pending = BTreeSet::from([self.places[&Node::Rule(rule)]]);
        let mut followed = 0;
        while let Some(place) = pending.pop_first() {
            let node = self.model.order[place];
            let changed = self.redo(node, change, &mut undo);
            if !changed && node != Node::Rule(rule) {
                continue;
            }
            let readers = &self.readers[place];
            constraints.extend(readers.constraints.iter().copied());
            let mut follow = true;
            if let Node::Stage(stage) = node {
                let at = self.model.stages[stage].field;
                let field = &self.model.fields[at];
                followed += self.model.stages[stage].effects.len();
                if field.role == Role::Output && field.stage == Some(stage) {
                    let before = undo.stages[undo.stages.len() - 1].1;
                    let differs = self.terms.exposes(before.value, self.stages[stage].value);
                    let shows = self.terms.and([differs, !self.void[at]]);
                    ways.push((Some(at), shows));
                    follow = readers.constrained || followed + readers.effects < MAX_FOLLOWED;
                    if readers.nodes.is_empty() || !follow {
                        ends.push(shows);
                    }
                }
            }
            if follow {
                pending.extend(readers.nodes.iter().copied());
            }
        }
        let flips = self.validity_flips(group, &constraints);
        undo.apply(self);

        let valid = self.groups.all[group].valid;
        let shown = self.terms.or(ways.iter().map(|way| way.1));
        let given = if flips == Lit::FALSE { valid } else { Lit::TRUE };
        let unless_given = if given == valid { Lit::TRUE } else { valid };
        let shown = self.terms.and([shown, unless_given]);
        let ended = self.terms.or(ends);
        let ended = self.terms.and([ended, unless_given]);
        let anywhere = self.terms.or([shown, flips]);
        ways.iter_mut().for_each(|way| way.1 = self.terms.and([way.1, unless_given]));
        ways.push((None, flips));
        Exposure {
            given,
            anywhere,
            at_the_end: (ended != anywhere && ended != Lit::FALSE).then_some(ended),
            ways: ways.into(),
        }
    }

    /// What `look` finds in the copy of the model that has `change`.
    pub fn under<T>(&mut self, change: Change, look: impl FnOnce(&mut Self) -> T) -> T {
        let mut undo = Undo::default();
        let first = self.places[&Node::Rule(change.rule())];
        for &node in &self.model.order[first..] {
            self.redo(node, change, &mut undo);
        }
        let found = look(self);
        undo.apply(self);
        found
    }

    /// Works out `node` again under `change`, and says whether it came out differently.
    fn redo(&mut self, node: Node, change: Change, undo: &mut Undo) -> bool {
        let model = self.model;
        match node {
            Node::Rule(rule) => {
                let condition = match change {
                    Change::Condition(at, condition) if at == rule => condition,
                    _ if !self.readers[self.places[&node]].reads_results => self.rules[rule].condition,
                    _ => self.written_condition(rule),
                };
                let state = self.rule_state(rule, condition);
                let before = std::mem::replace(&mut self.rules[rule], state);
                undo.rules.push((rule, before));
                before != state
            }
            Node::Stage(stage) => {
                let reads_results = self.readers[self.places[&node]].reads_results;
                for &(rule, index) in &model.stages[stage].effects {
                    let effect = &model.rules[rule].effects[index];
                    let value = match change {
                        Change::Effect(at, which, value) if (at, which) == (rule, index) => value,
                        Change::Silence(at) if at == rule => None,
                        _ if reads_results => Some(self.assigned(&effect.value, effect.target)),
                        _ => continue,
                    };
                    undo.effects.push((rule, index, std::mem::replace(&mut self.effects[rule][index], value)));
                }
                let state = self.stage_state(stage);
                let before = std::mem::replace(&mut self.stages[stage], state);
                undo.stages.push((stage, before));
                before.value != state.value
            }
        }
    }

    /// That the changed model accepts what the model rejects, or the reverse.
    fn validity_flips(&mut self, group: usize, touched: &BTreeSet<usize>) -> Lit {
        if touched.is_empty() {
            return Lit::FALSE;
        }
        let kept: Vec<Lit> = touched.iter().map(|at| self.keeps(*at)).collect();
        let accepted = self.terms.and(kept);
        let one_broken: Vec<Lit> = touched.iter().map(|at| self.breaks_only(*at)).collect();
        let rejected = self.terms.or(one_broken);
        self.terms.select(accepted, rejected, self.groups.all[group].valid)
    }
}

/// The original values of what a change overwrote.
#[derive(Default)]
struct Undo {
    rules: Vec<(usize, super::RuleState)>,
    stages: Vec<(usize, super::StageState)>,
    effects: Vec<(usize, usize, Option<Val>)>,
}

impl Undo {
    fn apply(self, logic: &mut Logic) {
        self.rules.into_iter().for_each(|(at, state)| logic.rules[at] = state);
        self.stages.into_iter().for_each(|(at, state)| logic.stages[at] = state);
        self.effects.into_iter().for_each(|(rule, at, value)| logic.effects[rule][at] = value);
    }
}
