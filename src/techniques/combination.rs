//! Every combination of the valid partitions of any few inputs.

use super::design::Design;
use super::goal::{Goal, Source};
use crate::finding::{Finding, Kind, Severity};
use crate::limits::MAX_COMBINATIONS;
use crate::logic::Lit;
use crate::suite::Technique;
use crate::text::listing;

pub const WHY: &str = "Combinations were asked for: inputs can interact in ways that no requirement mentions.";

/// An input, and each of its valid partitions in words and as a condition.
type Parameter = (usize, Vec<(String, Lit)>);

pub fn goals(design: &mut Design) {
    let Some(strength) = design.options.strength else { return };
    let mut parameters: Vec<Parameter> = Vec::new();
    for field in 0..design.model.fields.len() {
        let valid = design.partitions[field].clone().into_iter().filter(|(_, valid)| *valid);
        let values: Vec<_> =
            valid.map(|(each, _)| (design.partition_text(field, each), design.is_in(field, each))).collect();
        parameters.extend((!values.is_empty()).then_some((field, values)));
    }
    let strength = strength.min(parameters.len());
    let count = count(&parameters, strength);
    if count > MAX_COMBINATIONS as u64 {
        let message = format!(
            "Strength {strength} has {count} combinations here, and the limit is {MAX_COMBINATIONS}. They were left out."
        );
        return design
            .findings
            .push(Finding::new(Kind::Limit, Severity::Error, message).suggest("Use a lower strength."));
    }
    extend(design, &parameters, strength, &mut Vec::new());
}

fn count(parameters: &[Parameter], strength: usize) -> u64 {
    let mut of_size = vec![0_u64; strength + 1];
    of_size[0] = 1;
    for (_, values) in parameters {
        for size in (1..=strength).rev() {
            of_size[size] = of_size[size].saturating_add(of_size[size - 1].saturating_mul(values.len() as u64));
        }
    }
    of_size[strength]
}

fn extend<'p>(design: &mut Design, parameters: &'p [Parameter], missing: usize, chosen: &mut Vec<&'p (String, Lit)>) {
    for (at, (field, values)) in
        parameters.iter().enumerate().take((parameters.len() + 1).saturating_sub(missing.max(1)))
    {
        for value in values {
            chosen.push(value);
            if missing > 1 {
                extend(design, &parameters[at + 1..], missing - 1, chosen);
            } else {
                let texts: Vec<&str> = chosen.iter().map(|(text, _)| text.as_str()).collect();
                let (source, wanted) =
                    (Source::Field(*field), design.logic.terms.and(chosen.iter().map(|(_, lit)| *lit)));
                let text = format!("the combination {}", listing(&texts, "and"));
                design.goals.push(Goal::new(Technique::Combination, source, text, design.valid(source), wanted));
            }
            chosen.pop();
        }
    }
}
