//! The values that an action is given, where its own phrase states them: "deposits an amount (1 to 200)".

use super::super::Meaning;
use super::super::logic::{any, compare, number};
use super::event::Event;
use super::{Draft, Response};
use crate::model::behaviour::syntax::Verdict;
use crate::model::syntax::{Bound, Range, Relation};
use crate::reader::grammar::{Amount, Facet, predicate};
use crate::reader::language::Class as C;
use crate::reader::words::Words;
use rust_decimal::Decimal;

pub struct Parameter {
    entry: usize,
    action: usize,
    field: usize,
    low: Decimal,
    high: Decimal,
}

impl Meaning<'_> {
    /// Takes the event's limit as the range of its parameter, if it has both ends.
    pub(super) fn parameter(&mut self, event: &Event) -> Option<()> {
        let stated = event.limit.without(&[C::Open, C::Close, C::Comma]);
        let found = predicate(stated.skipping(&[C::Of, C::Relative, C::Be]))?;
        let end = |wanted| {
            found.facets.iter().find_map(|facet| match facet {
                Facet::Compare(relation, Amount::Quantity(value, ..)) if *relation == wanted => Some(*value),
                _ => None,
            })
        };
        let (low, high) = (end(Relation::AtLeast)?, end(Relation::AtMost)?);
        let action = self
            .text
            .steps
            .action
            .filter(|_| event.limit.has(C::Open) || found.states_type() || !self.has_rival_range(event))?;
        let noun = if event.object.is_empty() { self.words("amount") } else { event.object.clone() };
        let noun = &noun[..noun.find(&[C::To, C::Scope, C::AtLeast]).filter(|at| *at > 0).unwrap_or(noun.len())];
        let field = self.number(noun).filter(|at| !self.fields[*at].assigned)?;
        let own = &mut self.fields[field];
        own.declared = true;
        for facet in &found.facets {
            match facet {
                Facet::Integer => own.integer = Some(true),
                Facet::Step(step) => own.step = Some(*step),
                _ => {}
            }
        }
        found.unit().into_iter().for_each(|unit| self.fields.set_unit(field, unit));
        self.text.steps.parameters.push(Parameter { entry: self.here, action, field, low, high });
        Some(())
    }

    /// Whether a sentence of its own gives the range, so that this one picks a part of it.
    fn has_rival_range(&self, event: &Event) -> bool {
        let found = self.fields.meant_by(&event.object, &|field| field.range != Range::default());
        !found.is_empty() || self.text.steps.parameters.iter().any(|known| Some(known.action) == self.text.steps.action)
    }

    /// A parameter's range spans those of all its actions, and each action refuses what lies outside its own.
    pub(super) fn settle_parameters(&mut self, drafts: &mut Vec<Draft>) {
        let all = std::mem::take(&mut self.text.steps.parameters);
        for own in &all {
            let namesakes = || all.iter().filter(|other| other.field == own.field);
            let low = namesakes().map(|other| other.low).fold(own.low, Decimal::min);
            let high = namesakes().map(|other| other.high).fold(own.high, Decimal::max);
            let bound = |value| Some(Bound { value, excluded: false });
            self.fields[own.field].range = Range { low: bound(low), high: bound(high) };
            self.fields[own.field].described_in.push(own.entry);
            let ends = [(own.low > low, Relation::Less, own.low), (own.high < high, Relation::Greater, own.high)];
            let outside: Vec<_> = ends
                .into_iter()
                .filter(|end| end.0)
                .map(|(_, relation, end)| compare(self.name(own.field), relation, number(end)))
                .collect();
            if !outside.is_empty() {
                let response = Response { verdict: Verdict::Refused, ..Response::default() };
                drafts.push(Draft {
                    entry: own.entry,
                    action: own.action,
                    guard: Some(any(outside)),
                    response,
                    ..Draft::default()
                });
            }
        }
    }
}
