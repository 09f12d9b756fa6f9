//! Equivalence partitions: the stretches of each input that the model treats alike.

use super::design::Design;
use super::goal::{Goal, Measure, Source};
use super::sites::{Owner, Site};
use crate::logic::{Gate, Interval, Lit, Logic, Terms, UNBOUNDED};
use crate::model::syntax::Type;
use crate::model::{ConstraintKind, Field};
use crate::suite::Technique;

pub const WHY: &str = "Values that the requirements treat alike form a partition. Each partition, valid or invalid, is \
                       tested at least once.";

/// The comparisons of one input with a number that a simple condition consists of.
fn cuts(terms: &Terms, lit: Lit, depth: usize, found: &mut impl FnMut(usize, i128, bool)) {
    match terms.gate(lit.gate()) {
        Gate::AtMost(sum, limit) => {
            terms.sole_input(*sum).into_iter().for_each(|input| found(input, *limit, lit.is_positive()))
        }
        Gate::And(parts) if depth > 0 => parts.iter().for_each(|part| cuts(terms, *part, depth - 1, found)),
        Gate::And(_) => {}
    }
}

pub fn of_inputs(logic: &mut Logic, sites: &[Site]) -> Vec<Vec<(Interval, bool)>> {
    let model = logic.model;
    let mut valid: Vec<Interval> = logic.terms.inputs.iter().map(|input| input.range).collect();
    let mut ends = vec![Vec::new(); model.fields.len()];
    for site in sites.iter().filter(|site| site.is_simple()) {
        let is_limit =
            matches!(site.owner, Owner::Constraint(at) if model.constraints[at].kind != ConstraintKind::Require);
        let read = model.fields_in(site.expr);
        cuts(&logic.terms, site.truth.yes, 1, &mut |input, limit, at_most| {
            if is_limit && model.fields[input].choices().is_empty() {
                let side = if at_most { Interval::new(-UNBOUNDED, limit) } else { Interval::new(limit + 1, UNBOUNDED) };
                valid[input] = valid[input].meet(side);
            } else if read == [input] {
                ends[input].push(limit);
            }
        });
    }
    let fields = model.fields.iter().zip(&logic.terms.inputs).zip(valid).zip(ends);
    fields.map(|(((field, input), valid), ends)| split(field, input.range, valid, ends)).collect()
}

fn split(field: &Field, all: Interval, valid: Interval, mut ends: Vec<i128>) -> Vec<(Interval, bool)> {
    if !field.is_input() {
        return Vec::new();
    }
    if let Type::Flag | Type::Choice(_) = field.kind {
        let listed = |position: i128| field.kind == Type::Flag || position < field.choices().len() as i128;
        return (all.low..=all.high).map(|position| (Interval::only(position), listed(position))).collect();
    }
    ends.retain(|end| valid.contains(*end));
    ends.extend([valid.low - 1, valid.high, all.high]);
    ends.retain(|end| all.contains(*end));
    ends.sort_unstable();
    ends.dedup();
    let starts = std::iter::once(all.low).chain(ends.iter().map(|end| end + 1));
    let intervals = starts.zip(&ends).map(|(start, end)| Interval::new(start, *end));
    intervals.map(|interval| (interval, !interval.meet(valid).is_empty())).collect()
}

impl Design<'_> {
    /// The ends of a partition as values, where it has ends.
    pub fn partition_ends(&self, field: usize, interval: Interval) -> (Option<String>, Option<String>) {
        let number_at = |position| self.model.fields[field].number_at(position);
        let open_above = interval.high == self.logic.terms.inputs[field].range.high;
        (interval.lowest().map(number_at), (!open_above).then(|| number_at(interval.high)))
    }

    /// "age from 18 to 65", or "tier is gold".
    pub(super) fn partition_text(&self, at: usize, interval: Interval) -> String {
        let field = &self.model.fields[at];
        let name = match field.kind {
            Type::Number { .. } => field.name.clone(),
            Type::Text(_) => format!("length({})", field.name),
            _ => return field.describe(interval.low),
        };
        match self.partition_ends(at, interval) {
            (Some(from), Some(to)) if from == to => format!("{name} = {from}"),
            (Some(from), Some(to)) => format!("{name} from {from} to {to}"),
            (Some(from), None) => format!("{name} from {from} up"),
            (None, Some(to)) => format!("{name} up to {to}"),
            (None, None) => format!("any {name}"),
        }
    }

    pub(super) fn is_in(&mut self, field: usize, interval: Interval) -> Lit {
        let input = self.logic.terms.input(field);
        self.logic.terms.within(input, interval)
    }
}

pub fn goals(design: &mut Design) {
    let model = design.model;
    let mut one_limit_broken = vec![Vec::new(); model.fields.len()];
    for (at, constraint) in model.constraints.iter().enumerate() {
        if let ConstraintKind::Limit(field) = constraint.kind {
            one_limit_broken[field].push(design.logic.breaks_only(at));
        }
    }
    for (at, field) in model.fields.iter().enumerate() {
        for (interval, valid) in design.partitions[at].clone() {
            let given = if valid {
                design.valid(Source::Field(at))
            } else {
                design.logic.terms.or(one_limit_broken[at].clone())
            };
            let (text, wanted) = (design.partition_text(at, interval), design.is_in(at, interval));
            let goal = Goal::new(Technique::Partition, Source::Field(at), text, given, wanted).explaining(Some(at));
            design.goals.push(match field.kind {
                Type::Flag => goal.because("each of its two values is tested"),
                Type::Choice(_) if valid => goal.because("each of its values is tested"),
                Type::Choice(_) => goal.because("that is not in its list, so it must be rejected"),
                _ => Goal {
                    text: format!("in the {}valid partition “{}”", if valid { "" } else { "in" }, goal.text),
                    ..goal.measuring(measure(&design.logic, at)).because("it stands for all values there")
                },
            });
        }
    }
}

fn measure(logic: &Logic, at: usize) -> Measure {
    let field = &logic.model.fields[at];
    let label = if let Type::Text(_) = field.kind { format!("length({})", field.name) } else { field.name.clone() };
    Measure { label, number: logic.field(at).number(), places: field.grid.step.scale() }
}
