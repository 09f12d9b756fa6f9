//! The defaults that were applied where the requirements are silent, each with the words that would state it.

use crate::data::{Calendar, Details, Format, Test};
use crate::finding::{Finding, Fix, Kind, Severity};
use crate::logic::Data;
use crate::model::syntax::{Bound, Declaration, ExprKind, Range, Role, Statement, StatementKind, Type};
use crate::model::{Field, Implied, Level, Model, Ref, StageKind, quote};
use crate::techniques::Design;
use crate::text::{TextEdit, capitalised, listing};
use rust_decimal::Decimal;

pub fn all(design: &mut Design) -> Vec<Finding> {
    let fields = design.model.fields.iter().enumerate();
    let of_field = |(at, field): (usize, &Field)| match field.role {
        Role::Input => [precision(field), open_range(field), presence(design.model, at), alphabet(field)],
        _ => [implied(design, at), endless_decimals(design, at), None, None],
    };
    let mut all: Vec<Finding> = fields.flat_map(of_field).flatten().collect();
    all.extend(design.model.rejections().into_iter().map(|(at, amounts)| rejection(design.model, at, &amounts)));
    all
}

fn rejection(model: &Model, at: usize, amounts: &[usize]) -> Finding {
    let names: Vec<String> = amounts.iter().map(|amount| format!("“{}”", model.fields[*amount].name)).collect();
    let message = format!("Where “{}” holds, tests leave out {}.", model.fields[at].name, listing(&names, "and"));
    assumption(&model.fields[at], message).suggest("If an amount is due even then, add a rule that says so.")
}

fn assumption(field: &Field, message: String) -> Finding {
    Finding::new(Kind::Assumption, Severity::Note, message).about(&field.requirements).at(field.span)
}

/// A fix that adds `sentence` to the requirements, or makes `edit` to the model.
fn stating(sentence: String, edit: TextEdit) -> Fix {
    Fix { label: format!("Add “{sentence}”"), requirements: Some(TextEdit::Append(sentence)), model: Some(edit) }
}

fn retyped(field: &Field, predicate: &str, kind: Type) -> Fix {
    redeclared(field, predicate, kind, field.details.clone())
}

fn redeclared(field: &Field, predicate: &str, kind: Type, details: Details) -> Fix {
    let declaration =
        Declaration { unit: field.unit.clone(), details, ..Declaration::new(field.role, &field.name, kind) };
    let line = Statement::new(field.requirements.clone(), StatementKind::Field(declaration));
    stating(format!("{} is {predicate}.", capitalised(&field.name)), TextEdit::Replace(field.span, line.to_string()))
}

fn precision(field: &Field) -> Option<Finding> {
    let Type::Number { integer: false, range, step: None } = field.kind else { return None };
    let step = Some(field.grid.step).filter(|_| field.details.format != Some(Format::Currency))?;
    let message = format!("The precision of “{}” is not stated, so it is tested in steps of {step}.", field.name);
    let stepped =
        retyped(field, &format!("given in steps of {step}"), Type::Number { integer: false, range, step: Some(step) });
    let finding =
        assumption(field, message).suggest("State its precision, or that it is a whole number.").fixed_by(stepped);
    let could_be_whole =
        step == Decimal::new(1, 2) && [range.low, range.high].iter().flatten().all(|end| end.value.is_integer());
    let whole = could_be_whole.then(|| retyped(field, "an integer", Type::Number { integer: true, range, step: None }));
    Some(whole.into_iter().fold(finding, Finding::fixed_by))
}

/// What an empty field means, where a form leaves that unsaid.
fn presence(model: &Model, at: usize) -> Option<Finding> {
    let (field, name) = (&model.fields[at], &model.fields[at].name);
    if field.details.required.is_none() && field.size().is_some() && field.positions().low > 0 {
        let finding =
            assumption(field, format!("Can “{name}” be left empty? That is not stated, so it is not tested."));
        let stated = |(word, required)| {
            redeclared(field, word, field.kind.clone(), Details { required: Some(required), ..field.details.clone() })
        };
        let fixes = [("required", true), ("optional", false)].map(stated);
        return Some(fixes.into_iter().fold(finding.suggest("Say whether it is required."), Finding::fixed_by));
    }
    let is_number = matches!(field.kind, Type::Number { .. }) && field.details.required == Some(false);
    let (mut is_read, mut is_asked) = (false, false);
    let rules = model.rules.iter().filter(|_| is_number);
    for expr in rules.flat_map(|rule| rule.expressions()) {
        expr.walk(&mut |part| {
            is_read |= part.kind == ExprKind::Name(Ref::Field(at));
            is_asked |= part.kind == ExprKind::Name(Ref::Is(at, Test::Empty));
        });
    }
    let message = format!(
        "What holds when “{name}” is left empty? Rules need its value, so tests leave their results open there."
    );
    (is_read && !is_asked).then(|| assumption(field, message).suggest(format!("Add a rule: “If {name} is empty, …”.")))
}

fn alphabet(field: &Field) -> Option<Finding> {
    let message = format!("“{}” is taken to allow only letters, digits, dots, hyphens and underscores.", field.name);
    (field.details.format == Some(Format::Username) && field.details.pattern.is_none())
        .then(|| assumption(field, message).suggest("State which characters it may contain."))
}

fn open_range(field: &Field) -> Option<Finding> {
    let name = &field.name;
    let (missing, question) = match field.kind {
        Type::Text(_) if field.ends_of(field.valid_positions()).1.is_some() => return None,
        Type::Number { range, .. } if let Some(calendar) = field.details.calendar() => {
            let is_open = (range.low.is_none() || range.high.is_none()) && !field.is_clock();
            let message = format!("How early and how late can “{name}” be? An end that is not stated is not tested.");
            return (is_open && calendar != Calendar::Time)
                .then(|| assumption(field, message).suggest("State its range."));
        }
        Type::Text(Range { high: None, .. }) => ("maximum length", format!("How long can “{name}” be?")),
        Type::Number { range: Range { low: None, high: None }, .. } => {
            ("range", format!("How small and how large can “{name}” be?"))
        }
        Type::Number { range: Range { low: None, .. }, .. } => ("lower limit", format!("How small can “{name}” be?")),
        Type::Number { range: Range { high: None, .. }, .. } => ("upper limit", format!("How large can “{name}” be?")),
        _ => return None,
    };
    let finding = assumption(field, format!("{question} No {missing} is stated, so none is tested."));
    let finding = finding.suggest(format!("State its {missing}."));
    let Type::Number { integer, range: Range { low: None, high }, step } = field.kind else { return Some(finding) };
    let range = Range { low: Some(Bound { value: Decimal::ZERO, excluded: false }), high };
    let not_negative = high
        .is_none_or(|high| high.value > Decimal::ZERO)
        .then(|| retyped(field, "at least 0", Type::Number { integer, range, step }));
    Some(not_negative.into_iter().fold(finding, Finding::fixed_by))
}

fn default_fix(field: &Field, value: Implied) -> Fix {
    let (name, written) = (&field.name, quote(&field.name));
    let (sentence, line) = match value {
        Implied::Flag(value) => {
            (format!("By default, \"{name}\" is {value}."), format!("{}{written}", if value { "" } else { "not " }))
        }
        _ => (format!("By default, {name} is 0."), format!("{written} = 0")),
    };
    stating(sentence, TextEdit::Append(line))
}

/// The defaults that could close a gap in a result.
pub fn defaults(field: &Field) -> Vec<Fix> {
    match field.kind {
        Type::Flag => [false, true].map(|value| default_fix(field, Implied::Flag(value))).into(),
        Type::Number { .. } if field.details.calendar().is_none() => vec![default_fix(field, Implied::Zero)],
        _ => Vec::new(),
    }
}

fn implied(design: &mut Design, at: usize) -> Option<Finding> {
    let model = design.model;
    let field = &model.fields[at];
    let base = &model.stages[model.stages_of(at).last()?];
    let StageKind::Base(value) = base.kind else { return None };
    if base.effects.iter().any(|(rule, _)| model.rules[*rule].level <= Level::Otherwise) {
        return None;
    }
    let message = match value {
        Implied::Nothing => return None,
        Implied::Zero => format!(
            "Rules add to or take from “{}”, but none says what it starts at. It is taken to start at 0.",
            field.name
        ),
        Implied::Flag(value) => format!(
            "The requirements only say when “{}” is {}. It is taken to be {value} in all other cases.",
            field.name, !value
        ),
    };
    let rules = model.rules_setting(at).map(|rule| &model.rules[rule].requirements);
    let finding = rules.fold(assumption(field, message), |finding, ids| finding.about(ids));
    Some(finding.suggest("Say what holds in all other cases.").fixed_by(default_fix(field, value)))
}

fn endless_decimals(design: &mut Design, at: usize) -> Option<Finding> {
    let field = &design.model.fields[at];
    let Data::Number(number) = design.logic.field(at).data else { return None };
    let ends =
        number.bottom.constant().and_then(|bottom| crate::logic::decimal(1, bottom)).is_some_and(|(_, exact)| exact);
    let places = crate::logic::APPROXIMATE_PLACES;
    let message =
        format!("“{}” comes from a division and is not rounded, so tests may give it to {places} places.", field.name);
    (field.role == Role::Output && !ends)
        .then(|| assumption(field, message).suggest("Add “rounded to 2 decimals” to its rule, or what fits."))
}
