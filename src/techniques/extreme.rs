//! Extreme values: each input at its ends, and each calculation with all its inputs at theirs.

use super::design::Design;
use super::goal::{Goal, Source};
use crate::logic::{Interval, Lit};
use crate::model::syntax::ExprKind;
use crate::technique::Technique;
use crate::text::listing;

pub const WHY: &str = "The smallest and largest valid inputs are where overflow and truncation show, most of all in \
                       calculations.";

pub fn goals(design: &mut Design) {
    let model = design.model;
    for (largest, word) in [(false, "smallest"), (true, "largest")] {
        for (at, field) in model.fields.iter().enumerate() {
            let Some((end, lit)) = at_end(design, at, largest) else { continue };
            let text = format!("{}, its {word} valid value", field.describe(end));
            let goal = Goal::new(Technique::Extreme, Source::Field(at), text, design.valid(Source::Field(at)), lit);
            design.add_if_possible(goal.explaining(Some(at)));
        }
        for (at, rule) in model.rules.iter().enumerate() {
            for effect in rule
                .effects
                .iter()
                .filter(|effect| matches!(effect.value.kind, ExprKind::Arith(..) | ExprKind::Call(..)))
            {
                let fields = model.fields_in(&effect.value).into_iter();
                let (names, mut lits): (Vec<&str>, Vec<Lit>) = fields
                    .filter_map(|at| Some((model.fields[at].name.as_str(), at_end(design, at, largest)?.1)))
                    .unzip();
                if names.is_empty() {
                    continue;
                }
                lits.push(design.logic.rules[at].fires.yes);
                let text =
                    format!("“{}” is worked out with the {word} {}", model.show_effect(effect), listing(&names, "and"));
                let (valid, wanted) = (design.logic.counts(at), design.logic.terms.and(lits));
                design.add_if_possible(Goal::new(Technique::Extreme, Source::Rule(at), text, valid, wanted));
            }
        }
    }
}

/// The position of an input's end, and that the input is there.
fn at_end(design: &mut Design, field: usize, largest: bool) -> Option<(i128, Lit)> {
    let own =
        Some(&design.model.fields[field]).filter(|own| own.is_measured() && own.is_input() && !own.stock.follows)?;
    let (low, high) = own.ends_of(own.valid_positions());
    let end = if largest { high } else { low }?;
    let input = design.logic.terms.input(field);
    Some((end, design.logic.terms.within(input, Interval::only(end))))
}
