//! Names that are declared and then play no part.

use crate::finding::{Finding, Kind, Severity};
use crate::model::ConstraintKind;
use crate::model::syntax::{Role, Type};
use crate::techniques::Design;

pub fn unused(design: &mut Design) -> Vec<Finding> {
    let model = design.model;
    let mut read = vec![false; model.fields.len()];
    let rules = model.rules.iter().flat_map(|rule| rule.expressions());
    let constraints =
        model.constraints.iter().filter(|constraint| !matches!(constraint.kind, ConstraintKind::Limit(_)));
    let expressions: Vec<_> = rules.chain(constraints.map(|constraint| &constraint.condition)).collect();
    expressions.iter().flat_map(|expr| model.fields_in(expr)).for_each(|field| read[field] = true);
    // An unknown part may well be where a name is used.
    let all_known = !expressions.into_iter().any(crate::logic::has_unknown);

    let is_form = model.fields.iter().any(|field| field.is_input() && field.details.required.is_some());
    let mut is_limited = vec![false; model.fields.len()];
    for constraint in &model.constraints {
        if let ConstraintKind::Limit(field) = constraint.kind {
            is_limited[field] = true;
        }
    }

    let finding = |(at, field): (usize, &crate::model::Field)| {
        let (severity, problem, suggestion) = match field.role {
            _ if field.kind == Type::Unknown => return None,
            Role::Output | Role::Hidden if model.rules_setting(at).next().is_none() => (
                Severity::Warning,
                "is a result, but no rule gives it a value",
                "Add a rule for it, or make it an input.",
            ),
            _ if read[at] || !all_known => return None,
            Role::Hidden => {
                (Severity::Warning, "is worked out, but never used or shown", "Use it in a rule, or make it an output.")
            }
            // A field of a form is there to be checked, whether or not a rule reads it.
            Role::Input if field.details != Default::default() || is_form && is_limited[at] => return None,
            Role::Input if model.rules.iter().any(|rule| rule.is_conditional()) => (
                Severity::Note,
                "is an input, but no rule depends on it",
                "If a rule should, check that it uses the same name. Otherwise only the input's own limits are tested.",
            ),
            _ => return None,
        };
        let finding = Finding::new(Kind::Unused, severity, format!("“{}” {problem}.", field.name));
        Some(finding.about(&field.requirements).at(field.span).suggest(suggestion))
    };
    model.fields.iter().enumerate().filter_map(finding).collect()
}
