//! Decides which inputs are tested with their data classes, and checks what declarations say besides a range.

use super::checked::*;
use super::resolve::key;
use super::syntax::{Arith, Declaration, ExprKind, Range, Relation, Role, Setting, Type};
use super::timing;
use crate::data::{Classes, Format, OwnClass, Test, Verdict, Wanted};
use crate::finding::{Finding, Kind, Severity};
use crate::limits::{MAX_OPTIONS, MAX_OPTIONS_IN_RULES};
use crate::text::Span;
use rust_decimal::prelude::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};

/// What is wrong with the details of a declaration; it follows the field's name.
pub fn problem(declaration: &Declaration) -> Option<String> {
    let Declaration { details, kind, .. } = declaration;
    let has_form = details.pattern.is_some() || !details.needs.is_empty();
    let is_fixed = details.format.is_some_and(Format::is_fixed);
    let mut seen = FxHashSet::default();
    Some(match kind {
        _ if details.rejection && (declaration.role == Role::Input || *kind != Type::Flag) => {
            "is no yes/no result, so it cannot be a rejection".to_owned()
        }
        _ if declaration.role != Role::Input && *details != details.of_result() => {
            "is a result, and only an input can be required, have a pattern or have a message".to_owned()
        }
        Type::Text(range) if is_fixed && *range != Range::default() => "is of a type that takes no length".to_owned(),
        _ if has_form && (!matches!(kind, Type::Text(_)) || is_fixed || details.is_selection()) => {
            "is no free text, so it takes no pattern or kinds of character".to_owned()
        }
        _ if details.options.len() > MAX_OPTIONS => format!("can have at most {MAX_OPTIONS} options"),
        _ if details.options.iter().any(|option| option.contains(';') || option.trim().is_empty()) => {
            "has an option that is empty or holds a semicolon".to_owned()
        }
        _ => format!("lists “{}” twice", details.options.iter().find(|option| !seen.insert(key(option)))?),
    })
}

pub struct Stocker {
    classes: Classes,
    is_form: bool,
    own: Vec<(OwnClass, Span)>,
    /// The multiple choices of which some condition asks what is chosen.
    asked: FxHashSet<usize>,
    /// For each date or time that validity rules limit, a value that they are likely to accept.
    likely: FxHashMap<usize, i64>,
}

/// About what an expression of dates comes to, where each has its likely value.
fn estimate(model: &Model, likely: &FxHashMap<usize, i64>, expr: &Expr) -> Option<i64> {
    match &expr.kind {
        _ if let Some(years) = timing::years(expr) => i64::try_from(years * 1461 / 4).ok(),
        ExprKind::Timed(value, _) | ExprKind::Number(value) => value.to_i64(),
        ExprKind::Name(Ref::Field(at)) => {
            Some(likely.get(at).copied().unwrap_or(model.fields[*at].details.calendar()?.usual()))
        }
        ExprKind::Arith(op @ (Arith::Add | Arith::Subtract), left, right) => {
            let (left, right) = (estimate(model, likely, left)?, estimate(model, likely, right)?);
            left.checked_add(if *op == Arith::Add { right } else { -right })
        }
        _ => None,
    }
}

/// An impossible date should have nothing else wrong with it, so it is made from one that the rules accept.
fn likely_moments(model: &Model) -> FxHashMap<usize, i64> {
    let (mut likely, mut allowed) = (FxHashMap::default(), FxHashMap::default());
    let rules =
        model.constraints.iter().filter(|each| each.kind == ConstraintKind::Require).map(|each| &each.condition);
    for part in rules
        .flat_map(|rule| if let ExprKind::And(parts) = &rule.kind { &parts[..] } else { std::slice::from_ref(rule) })
    {
        let ExprKind::Compare(relation, left, right) = &part.kind else { continue };
        let (ExprKind::Name(Ref::Field(at)), Some(calendar)) = (&left.kind, model.calendar_of(left)) else { continue };
        let Some(end) = estimate(model, &likely, right) else { continue };
        let (low, high): &mut (Option<i64>, Option<i64>) = allowed.entry(*at).or_default();
        match relation {
            Relation::Greater | Relation::AtLeast => *low = (*low).max(Some(end)),
            Relation::Less | Relation::AtMost => *high = Some(high.map_or(end, |high| high.min(end))),
            _ => continue,
        }
        let margin = [45, 120, 3 * 1440, 4, 3][calendar as usize];
        let value = match (*low, *high) {
            (Some(low), Some(high)) => low.midpoint(high),
            (Some(low), None) => calendar.usual().max(low + margin),
            (None, high) => calendar.usual().min(high.unwrap_or(end) - margin),
        };
        likely.insert(*at, value);
    }
    likely
}

impl Stocker {
    pub fn new(model: &Model, classes: Classes) -> Self {
        let stated = model
            .settings
            .iter()
            .rev()
            .find_map(|each| if let Setting::Classes(own) = each { Some(*own) } else { None });
        let mut asked = FxHashSet::default();
        for expr in model.all_expressions() {
            expr.walk(&mut |part| {
                if let ExprKind::Name(Ref::Is(field, Test::Has(_))) = part.kind {
                    asked.insert(field);
                }
            });
        }
        let is_form = model.fields.iter().any(|field| field.details.marks_a_form());
        Self {
            classes: stated.unwrap_or(classes),
            is_form,
            own: model.own_classes.clone(),
            asked,
            likely: likely_moments(model),
        }
    }

    /// Gives an input its stock. One that has none is given up, with an error.
    pub fn stock(&self, at: usize, field: &mut Field, findings: &mut Vec<Finding>) {
        let by_type = matches!(field.kind, Type::Text(_)) || field.details.calendar().is_some();
        let classes = self.classes != Classes::None
            && field.details.classes.unwrap_or(self.classes == Classes::All || self.is_form || by_type);
        let is_named = |own: &OwnClass, field: &Field| key(&own.target) == key(&field.name);
        let is_own = |own: &OwnClass| {
            let typed = key(&own.target) == field.type_word() && classes;
            self.classes != Classes::None && field.choices().is_empty() && (typed || is_named(own, field))
        };
        let own: Vec<&(OwnClass, Span)> = self.own.iter().filter(|(own, _)| is_own(own)).collect();
        let wanted = Wanted {
            classes,
            own: own.iter().map(|(own, _)| own).collect(),
            likely: self.likely.get(&at).copied(),
            every_selection: self.asked.contains(&at),
        };
        let stocked = match wanted.every_selection && field.details.options.len() > MAX_OPTIONS_IN_RULES {
            true => Err(format!("has more than {MAX_OPTIONS_IN_RULES} options, so rules cannot ask which are chosen")),
            false => field.take_stock(&wanted),
        };
        if let Err(problem) = stocked {
            let finding = Finding::new(Kind::Syntax, Severity::Error, format!("“{}” {problem}.", field.name));
            findings.push(finding.about(&field.requirements).at(field.span));
            return field.kind = Type::Unknown;
        }
        for (own, span) in own {
            let is_used = |text: &&String| {
                field.stock.classes.iter().any(|class| class.text == **text && class.verdict.is_valid() == own.valid)
            };
            for text in own.values.iter().filter(|text| !is_used(text)) {
                let message = format!(
                    "“{text}” ({}) is not tested on “{}”, whose own limits or pattern decide about it.",
                    own.name, field.name
                );
                findings.push(Finding::new(Kind::Unused, Severity::Note, message).about(&field.requirements).at(*span));
            }
        }
    }
}

impl Model {
    /// The text inputs that a yes/no input compares, the one that follows the other first.
    pub(crate) fn compared_by(&self, flag: &Field) -> Option<[usize; 2]> {
        let input = |name: &String| {
            let is_it = |field: &Field| matches!(field.kind, Type::Text(_)) && key(&field.name) == key(name);
            self.fields.iter().position(is_it)
        };
        let [first, second] = &flag.details.compares[..] else { return None };
        Some([input(first)?, input(second)?]).filter(|[first, second]| first != second && flag.kind == Type::Flag)
    }

    /// Checks each `compares`, and marks the texts that only follow another.
    pub(super) fn link_comparisons(&mut self) {
        for at in 0..self.fields.len() {
            let flag = &self.fields[at];
            if let Some([first, _]) = self.compared_by(flag) {
                let Field { kind, details, stock, .. } = &mut self.fields[first];
                stock.follows = *kind == Type::Text(Range::default()) && details.classes == Some(false);
            } else if !flag.details.compares.is_empty() {
                let message = format!("“{}” must be a yes/no input, and compare two text inputs.", flag.name);
                let finding = Finding::new(Kind::Syntax, Severity::Error, message);
                self.findings.push(finding.about(&flag.requirements).at(flag.span));
            }
        }
    }
}

/// The limits that reject what is no ordinary value.
pub fn limits_of(at: usize, field: &Field) -> impl Iterator<Item = Constraint> {
    let rejects = [
        (Test::Empty, field.stock.has(Verdict::Missing), crate::data::Cause::Empty),
        (Test::Malformed, !field.positions_where(Test::Malformed).is_empty(), crate::data::Cause::Format),
    ];
    rejects.into_iter().filter(|(_, rejects, _)| *rejects).map(move |(test, _, cause)| {
        let is = Expr::new(field.span, ExprKind::Name(Ref::Is(at, test)));
        field.limit(at, ExprKind::Not(is.into()), cause)
    })
}
