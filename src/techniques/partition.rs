//! Equivalence partitions: the stretches of each input that the model treats alike.

use super::design::Design;
use super::goal::{Goal, Measure, Source};
use super::sites::{Owner, Site};
use crate::logic::{Gate, Interval, Lit, Logic, Terms};
use crate::model::syntax::Type;
use crate::model::{ConstraintKind, Field};
use crate::technique::Technique;

pub const WHY: &str = "Values that the requirements treat alike form a partition. Each partition, valid or invalid, is \
                       tested at least once.";

/// The comparisons of one input with a number that a simple condition consists of.
fn cuts(terms: &Terms, lit: Lit, depth: usize, found: &mut impl FnMut(usize, i128)) {
    match terms.gate(lit.gate()) {
        Gate::AtMost(sum, limit) => terms.sole_input(*sum).into_iter().for_each(|input| found(input, *limit)),
        Gate::And(parts) if depth > 0 => parts.iter().for_each(|part| cuts(terms, *part, depth - 1, found)),
        Gate::And(_) => {}
    }
}

pub fn of_inputs(logic: &mut Logic, sites: &[Site]) -> Vec<Vec<(Interval, bool)>> {
    let model = logic.model;
    let mut ends = vec![Vec::new(); model.fields.len()];
    for site in sites.iter().filter(|site| site.is_simple()) {
        let is_limit =
            matches!(site.owner, Owner::Constraint(at) if model.constraints[at].kind != ConstraintKind::Require);
        let ([read], false) = (&model.fields_in(site.expr)[..], is_limit) else { continue };
        // Special values wrap a comparison in the question of whether the value is an ordinary one.
        let depth = if model.fields[*read].stock.specials().next().is_some() { 5 } else { 1 };
        cuts(&logic.terms, site.truth.yes, depth, &mut |input, limit| {
            ends[input].extend((input == *read).then_some(limit))
        });
    }
    model.fields.iter().zip(ends).map(|(field, ends)| split(field, ends)).collect()
}

fn split(field: &Field, mut ends: Vec<i128>) -> Vec<(Interval, bool)> {
    let (all, valid) = (field.positions(), field.valid_positions());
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
    pub fn valid_partitions(&self, field: usize) -> impl Iterator<Item = Interval> {
        self.partitions[field].iter().filter(|(_, valid)| *valid).map(|(interval, _)| *interval)
    }

    /// From the lowest valid value of an input to the highest.
    pub fn valid_range(&self, field: usize) -> Option<Interval> {
        self.valid_partitions(field).reduce(Interval::hull)
    }

    /// The ends of a partition as values, where it has ends.
    pub fn partition_ends(&self, field: usize, interval: Interval) -> (Option<String>, Option<String>) {
        let field = &self.model.fields[field];
        let (from, to) = field.ends_of(interval);
        (from.map(|from| field.number_at(from)), to.map(|to| field.number_at(to)))
    }

    /// "age from 18 to 65", or "tier is gold".
    pub(super) fn partition_text(&self, at: usize, interval: Interval) -> String {
        let field = &self.model.fields[at];
        if !field.is_measured() {
            return field.describe(interval.low);
        }
        let name = label(field);
        match self.partition_ends(at, interval) {
            (Some(from), Some(to)) if from == to => format!("{name} = {from}"),
            (Some(from), Some(to)) => format!("{name} from {from} to {to}"),
            (Some(from), None) if field.details.calendar().is_some() => format!("{name} from {from} on"),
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
    for (at, field) in model.fields.iter().enumerate().filter(|(_, field)| !field.stock.follows) {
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
                _ if !field.is_measured() => goal.because("it stands for all well-formed values"),
                _ => Goal {
                    text: format!("in the {}valid partition “{}”", if valid { "" } else { "in" }, goal.text),
                    ..goal.measuring(measure(&design.logic, at)).because("it stands for all values there")
                },
            });
        }
    }
}

/// What the partitions of a number, a date or a text are stretches of.
fn label(field: &Field) -> String {
    field.size().map_or_else(|| field.name.clone(), |size| format!("{}({})", size.name(), field.name))
}

fn measure(logic: &Logic, at: usize) -> Measure {
    let field = &logic.model.fields[at];
    let (places, calendar) = (field.grid.step.scale(), field.details.calendar());
    Measure { label: label(field), number: logic.field(at).number(), places, calendar, moment: None, limit: None }
}
