//! The meaning of rules: when each fires, and how their effects make a result.

use super::Logic;
use super::number::Num;
use super::terms::Lit;
use super::value::{Data, Truth, Val};
use crate::model::syntax::Arith;
use crate::model::{Implied, Level, StageKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RuleState {
    /// That no branch before it fires.
    pub reached: Truth,
    pub condition: Truth,
    pub fires: Truth,
}

impl RuleState {
    pub(super) const OPEN: Self = Self { reached: Truth::OPEN, condition: Truth::OPEN, fires: Truth::OPEN };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StageState {
    pub value: Val,
    /// That no rule gives a base value.
    pub gap: Lit,
    /// That the strongest rules that apply disagree.
    pub conflict: Lit,
}

impl StageState {
    pub(super) const fn of(value: Val) -> Self {
        Self { value, gap: Lit::FALSE, conflict: Lit::FALSE }
    }
}

/// What some rules of one level say about a result, taken together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Vote {
    applies: Lit,
    data: Data,
    conflict: Lit,
    /// That one of them may apply with an open condition or value.
    open: Lit,
}

/// An effect's rule firing or not, with the effect's value.
type Offer = (Truth, Val);

impl Logic<'_> {
    pub(super) fn rule_state(&mut self, rule: usize, condition: Truth) -> RuleState {
        let reached = self.model.rules[rule].after.map_or(Truth::YES, |before| {
            let before = self.rules[before];
            self.terms.all(&[!before.condition, before.reached])
        });
        RuleState { reached, condition, fires: self.terms.all(&[condition, reached]) }
    }

    pub(super) fn stage_state(&mut self, stage: usize) -> StageState {
        let model = self.model;
        let stage = &model.stages[stage];
        let offer = |logic: &Self, &(rule, effect): &(usize, usize)| {
            logic.effects[rule][effect].map(|value| (logic.rules[rule].fires, value))
        };
        let op = |&(rule, effect): &(usize, usize)| model.rules[rule].effects[effect].op;
        match stage.kind {
            StageKind::Base(implied) => {
                let mut state = self.implied(implied);
                for level in [Level::Default, Level::Otherwise, Level::OtherwiseIf, Level::If] {
                    let of_level = stage.effects.iter().filter(|(rule, _)| model.rules[*rule].level == level);
                    let offers: Vec<Option<Offer>> = of_level.map(|at| offer(self, at)).collect();
                    if !offers.is_empty() {
                        let vote = self.vote(&offers);
                        state = self.overruled(state, vote);
                    }
                }
                state
            }
            StageKind::Sum(before) => {
                let offers: Vec<_> = stage.effects.iter().map(|at| (offer(self, at), op(at))).collect();
                let change = self.total(&offers);
                StageState::of(self.calculate(Arith::Add, self.stages[before].value, change))
            }
            StageKind::Replace(before) => {
                let (before, at) = (self.stages[before].value, &stage.effects[0]);
                let Some((fires, value)) = offer(self, at) else { return StageState::of(before) };
                let value = op(at).map_or(value, |op| self.calculate(op, before, value));
                StageState::of(self.where_fired(fires, value, before))
            }
        }
    }

    fn implied(&self, implied: Implied) -> StageState {
        match implied {
            Implied::Nothing => StageState { gap: Lit::TRUE, ..StageState::of(Val::OPEN) },
            Implied::Flag(value) => StageState::of(Val::flag(Lit::TRUE.is(value))),
            Implied::Zero => StageState::of(Val::of(Num::ZERO)),
        }
    }

    fn where_fired(&mut self, fires: Truth, then: Val, otherwise: Val) -> Val {
        let terms = &mut self.terms;
        let ways = [terms.and([fires.yes, then.known]), terms.and([fires.no, otherwise.known])];
        Val { known: terms.or(ways), data: terms.pick(fires.yes, then.data, otherwise.data) }
    }

    /// Halving keeps terms shallow, and lets a faulty copy share all but one path with the original.
    fn vote(&mut self, offers: &[Option<Offer>]) -> Vote {
        if let [offer] = offers {
            let (fires, value) = offer.unwrap_or((Truth::NO, Val::OPEN));
            let settled = self.terms.and([fires.yes, value.known]);
            let open = self.terms.and([!fires.no, !settled]);
            return Vote { applies: settled, data: value.data, conflict: Lit::FALSE, open };
        }
        let (first, second) = offers.split_at(offers.len() / 2);
        let (a, b) = (self.vote(first), self.vote(second));
        let terms = &mut self.terms;
        *self.votes.entry((a, b)).or_insert_with(|| {
            let different = terms.differ(a.data, b.data);
            let clash = terms.and([a.applies, b.applies, different]);
            Vote {
                applies: terms.or([a.applies, b.applies]),
                data: if a.data == b.data { a.data } else { terms.pick(a.applies, a.data, b.data) },
                conflict: terms.or([clash, a.conflict, b.conflict]),
                open: terms.or([a.open, b.open]),
            }
        })
    }

    fn overruled(&mut self, weaker: StageState, vote: Vote) -> StageState {
        let terms = &mut self.terms;
        let silent = terms.and([!vote.applies, !vote.open]);
        let covered = terms.or([vote.applies, weaker.value.known]);
        let known = terms.and([covered, !vote.open, !vote.conflict]);
        let earlier = terms.and([silent, weaker.conflict]);
        StageState {
            value: Val { known, data: terms.pick(vote.applies, vote.data, weaker.value.data) },
            gap: terms.and([silent, weaker.gap]),
            conflict: terms.or([vote.conflict, earlier]),
        }
    }

    fn total(&mut self, offers: &[(Option<Offer>, Option<Arith>)]) -> Val {
        let nothing = Val::of(Num::ZERO);
        if let [(offer, op)] = *offers {
            let Some((fires, value)) = offer else { return nothing };
            let signed =
                if op == Some(Arith::Subtract) { self.calculate(Arith::Subtract, nothing, value) } else { value };
            return self.where_fired(fires, signed, nothing);
        }
        let (first, second) = offers.split_at(offers.len() / 2);
        let halves = (self.total(first), self.total(second));
        if let Some(known) = self.totals.get(&halves) {
            return *known;
        }
        let total = self.calculate(Arith::Add, halves.0, halves.1);
        self.totals.insert(halves, total);
        total
    }
}
