//! What a checked model means, as terms over its inputs. The solver searches these terms and the
//! evaluator computes them, so the language's semantics are written here.

mod change;
mod classes;
mod evaluate;
mod expression;
mod linear;
mod number;
mod results;
mod structure;
mod terms;
mod trace;
mod value;
mod values;

pub use change::{Change, Exposure, Ways};
pub use evaluate::{Evaluator, LANES, Lanes, Point, each_lane};
pub use linear::{Interval, Linear, UNBOUNDED, floor_div, gcd, times};
pub use number::{APPROXIMATE_PLACES, Num, decimal};
pub use results::{RuleState, StageState};
pub use structure::{Groups, has_unknown};
pub use terms::{Gate, Input, Int, Lit, Part, Terms};
pub use trace::Trace;
pub use value::{Data, Truth, Val};

use crate::model::syntax::{Role, Type};
use crate::model::{ConstraintKind, Field, Model, Node};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use rustc_hash::FxHashMap;

/// Input `n` of `terms` belongs to field `n`; that of a result that rules work out is always 0.
pub struct Logic<'m> {
    pub model: &'m Model,
    pub terms: Terms,
    pub rules: Vec<RuleState>,
    pub stages: Vec<StageState>,
    /// The value of each effect of each rule; `None` only in a faulty copy.
    pub effects: Vec<Vec<Option<Val>>>,
    /// For each constraint, that the input keeps to it.
    pub kept: Vec<Lit>,
    /// For each constraint, that it is known whether the input keeps to it. Input is valid only where that is.
    pub settled: Vec<Lit>,
    /// For each limit and validity rule, that the input is valid or else breaks this alone.
    pub others_kept: Vec<Lit>,
    /// For each field, that a rejection leaves it without meaning.
    pub void: Vec<Lit>,
    pub groups: Groups,
    given: Vec<Val>,
    places: FxHashMap<Node, usize>,
    readers: Vec<structure::Readers>,
    votes: FxHashMap<(results::Vote, results::Vote), results::Vote>,
    totals: FxHashMap<(Val, Val), Val>,
}

impl<'m> Logic<'m> {
    pub fn new(model: &'m Model) -> Self {
        let mut terms = Terms::new(model.fields.iter().map(input).collect());
        let given = model.fields.iter().enumerate().map(|(at, field)| given(&mut terms, at, field)).collect();
        let places: FxHashMap<Node, usize> = model.order.iter().enumerate().map(|(at, node)| (*node, at)).collect();
        let mut logic = Self {
            model,
            terms,
            rules: vec![RuleState::OPEN; model.rules.len()],
            stages: vec![StageState::of(Val::OPEN); model.stages.len()],
            effects: model.rules.iter().map(|rule| vec![None; rule.effects.len()]).collect(),
            kept: Vec::new(),
            settled: Vec::new(),
            others_kept: vec![Lit::TRUE; model.constraints.len()],
            void: vec![Lit::FALSE; model.fields.len()],
            groups: Groups::new(model),
            given,
            readers: structure::readers(model, &places),
            places,
            votes: FxHashMap::default(),
            totals: FxHashMap::default(),
        };
        model.order.iter().for_each(|node| logic.work_out(*node));
        logic.constrain();
        for (rejection, amounts) in model.rejections() {
            let rejected = logic.terms.truth(logic.field(rejection)).yes;
            amounts.into_iter().for_each(|at| logic.void[at] = logic.terms.or([logic.void[at], rejected]));
        }
        logic
    }

    /// That the input is valid, and that some result of a rule means something.
    pub fn counts(&mut self, rule: usize) -> Lit {
        let void = self.terms.and(self.model.rules[rule].effects.iter().map(|effect| self.void[effect.target]));
        self.terms.and([self.groups.all[self.groups.of_rule[rule]].valid, !void])
    }

    fn written_condition(&mut self, rule: usize) -> Truth {
        self.model.rules[rule].condition.as_ref().map_or(Truth::YES, |condition| self.condition(condition))
    }

    fn work_out(&mut self, node: Node) {
        let model = self.model;
        match node {
            Node::Rule(rule) => {
                let condition = self.written_condition(rule);
                self.rules[rule] = self.rule_state(rule, condition);
            }
            Node::Stage(stage) => {
                for &(rule, index) in &model.stages[stage].effects {
                    let effect = &model.rules[rule].effects[index];
                    self.effects[rule][index] = Some(self.assigned(&effect.value, effect.target));
                }
                self.stages[stage] = self.stage_state(stage);
            }
        }
    }

    /// That the input keeps to a constraint. One rules input out only where it is known to.
    pub fn keeps(&mut self, constraint: usize) -> Lit {
        let constraint = &self.model.constraints[constraint];
        let truth = self.condition(&constraint.condition);
        match constraint.kind {
            ConstraintKind::Never => !truth.yes,
            ConstraintKind::Test => truth.yes,
            _ => {
                let waived = self.waives(constraint);
                self.terms.or([!truth.no, waived])
            }
        }
    }

    fn constrain(&mut self) {
        let constraints = &self.model.constraints;
        self.kept = (0..constraints.len()).map(|constraint| self.keeps(constraint)).collect();
        for constraint in constraints {
            let truth = self.condition(&constraint.condition);
            // A rule about an optional input has nothing to check where that is left empty.
            let omitted = self.omits(&self.model.fields_in(&constraint.condition));
            let settled = self.terms.or([truth.yes, truth.no, omitted]);
            self.settled.push(if constraint.kind.decides_validity() { settled } else { Lit::TRUE });
        }
        for group in 0..self.groups.all.len() {
            let own = self.groups.all[group].constraints.iter().copied();
            let never = own.clone().filter(|at| constraints[*at].kind == ConstraintKind::Never);
            let possible = self.terms.and(never.map(|at| self.kept[at]));
            let deciding: Vec<usize> = own.filter(|at| constraints[*at].kind.decides_validity()).collect();
            let kept: Vec<Lit> = deciding.iter().map(|at| self.kept[*at]).collect();
            let all = self.terms.and_in_halves(&kept);
            let settled = self.terms.and(deciding.iter().map(|at| self.settled[*at]));
            self.groups.all[group].valid = self.terms.and([all, possible, settled]);
            for (at, others) in deciding.into_iter().zip(self.terms.all_but_each(&kept, possible)) {
                let judged = self.terms.or([settled, !self.kept[at]]);
                self.others_kept[at] = self.terms.and([others, judged]);
            }
        }
    }

    /// That the input breaks this limit or validity rule, and no other.
    pub fn breaks_only(&mut self, constraint: usize) -> Lit {
        self.terms.and([!self.kept[constraint], self.others_kept[constraint]])
    }

    /// Whether a validity rule depends on a rule, however remotely.
    pub fn feeds_validity(&self, rule: usize) -> bool {
        self.readers[self.places[&Node::Rule(rule)]].constrained
    }

    /// Whether an error in the model, or a `?`, may keep the results of a rule from being known.
    pub fn is_obscured(&self, rule: usize) -> bool {
        let targets = || self.model.rules[rule].effects.iter().map(|effect| &self.model.fields[effect.target]);
        let mut nodes = targets().filter_map(|field| field.stage).map(Node::Stage).chain([Node::Rule(rule)]);
        // A hidden result shows only through what reads it, and anything unknown may be a reader.
        nodes.any(|node| self.readers[self.places[&node]].unknown)
            || targets().any(|field| field.role == Role::Hidden) && self.readers.iter().any(|node| node.unknown)
    }
}

fn input(field: &Field) -> Input {
    let usual = match &field.kind {
        _ if !field.is_variable() => return Input { range: Interval::only(0), usual: 1 },
        _ if field.details.calendar().is_some() => (field.stock.usual.abs() / 8).clamp(10, 30_000),
        Type::Number { integer, .. } => {
            let usual = Decimal::from(if *integer { 20 } else { 100 }) / field.grid.step;
            usual.to_i128().unwrap_or(0).max(10)
        }
        Type::Text(_) => 10,
        _ => 0,
    };
    let ordinary = field.positions();
    Input { range: Interval::new(ordinary.low - field.stock.specials().count() as i128, ordinary.high), usual }
}

fn given(terms: &mut Terms, at: usize, field: &Field) -> Val {
    let position = terms.input(at);
    let ordinary = match field.kind {
        _ if !field.is_variable() => return Val::OPEN,
        Type::Flag => Val::flag(!terms.at_most(position, Int::ZERO, 0)),
        _ => {
            let steps = terms.multiply(Num::whole(position), field.grid.step.into());
            Val::of(terms.add(steps, field.grid.origin.into(), 1))
        }
    };
    terms.with_specials(field, position, ordinary)
}
