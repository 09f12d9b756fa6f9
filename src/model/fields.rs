//! Checks declarations, and gives each input its precision and its limits.

use super::behaviour::syntax::Behaviour;
use super::checked::*;
use super::resolve::key;
use super::stocking::{self, Stocker};
use super::syntax::{self, Bound, Declaration, ExprKind, Range, Relation, Role, Statement, StatementKind, Type};
use crate::data::{Cause, Classes, Format, Stock, Timing};
use crate::finding::{Finding, Kind, Severity};
use crate::limits::MAX_TEXT_LENGTH;
use crate::value::Value;
use rust_decimal::Decimal;
use rustc_hash::{FxHashMap, FxHashSet};

/// The places of a decimal that states no precision.
const DEFAULT_PLACES: u32 = 2;

pub fn declare(statements: &[Statement], findings: &mut Vec<Finding>) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    let mut index = FxHashMap::default();
    let language = statements.iter().rev().find_map(|statement| match statement.kind {
        StatementKind::Option(syntax::Setting::Language(code)) => Some(code),
        _ => None,
    });
    let labels = crate::messages::Labels::of(language.unwrap_or_default());
    for statement in statements {
        let declaration = &match &statement.kind {
            StatementKind::Field(declaration) => declaration.clone(),
            StatementKind::Behaviour(Behaviour::States { name, states }) => {
                let kind = Type::Choice(states.clone());
                Declaration::new(Role::Output, name, kind)
            }
            StatementKind::Behaviour(Behaviour::Carry(name, value)) if is_used_undeclared(statements, name) => {
                let kind = match value {
                    Value::Flag(_) => Type::Flag,
                    Value::Text(text) => match text.parse::<Decimal>() {
                        Ok(number) => {
                            Type::Number { integer: number.scale() == 0, range: Range::default(), step: None }
                        }
                        Err(_) => Type::Choice(vec![text.clone()]),
                    },
                };
                Declaration::new(Role::Output, name, kind)
            }
            _ => continue,
        };
        let at = *index.entry(key(&declaration.name)).or_insert(fields.len());
        let mut problem = problem(declaration).or_else(|| stocking::problem(declaration));
        if at == fields.len() {
            fields.push(Field {
                name: declaration.name.clone(),
                role: declaration.role,
                kind: declaration.kind.clone(),
                unit: declaration.unit.clone(),
                details: declaration.details.clone(),
                stock: Stock::default(),
                requirements: statement.requirements.clone(),
                span: statement.span,
                grid: Grid { origin: Decimal::ZERO, step: Decimal::ONE },
                stage: None,
                start: None,
                labels,
            });
        } else {
            problem = Some("is declared twice".to_owned());
        }
        if let Some(problem) = problem {
            let finding = Finding::new(Kind::Syntax, Severity::Error, format!("“{}” {problem}.", declaration.name));
            findings.push(finding.about(&fields[at].requirements).about(&statement.requirements).at(statement.span));
            fields[at].kind = Type::Unknown;
        }
    }
    fields
}

/// Whether rules or steps name a carried value that the model does not declare.
fn is_used_undeclared(statements: &[Statement], name: &str) -> bool {
    let name = key(name);
    let reads = |expr: &syntax::Expr<String>| {
        let mut found = false;
        expr.walk(&mut |part| found |= matches!(&part.kind, ExprKind::Name(own) if key(own) == name));
        found
    };
    let uses =
        |effect: &syntax::Effect<String>| reads(&effect.value) || effect.op.is_some() && key(&effect.target) == name;
    let mut used = false;
    for statement in statements {
        match &statement.kind {
            StatementKind::Field(Declaration { name: own, .. })
            | StatementKind::Behaviour(Behaviour::States { name: own, .. })
                if key(own) == name =>
            {
                return false;
            }
            StatementKind::Require(condition)
            | StatementKind::Never(condition)
            | StatementKind::Test(condition)
            | StatementKind::Behaviour(Behaviour::Publish { condition: Some(condition), .. }) => {
                used |= reads(condition)
            }
            StatementKind::Behaviour(Behaviour::Flow(flow)) => used |= flow.guard.iter().any(reads),
            StatementKind::Behaviour(Behaviour::Step(step)) => {
                used |= step.guard.iter().chain(&step.condition).any(reads) || step.effects.iter().any(uses)
            }
            StatementKind::Rule(rule) => {
                used |=
                    rule.branches.iter().any(|each| each.condition.iter().any(reads) || each.effects.iter().any(uses))
            }
            _ => {}
        }
    }
    used
}

fn problem(declaration: &Declaration) -> Option<String> {
    let input = declaration.role == Role::Input;
    let problem = match &declaration.kind {
        _ if declaration.name.trim().is_empty() => "is not a name",
        Type::Text(_) if !input => "is a result, and cannot be free text. List the texts it can be, as `a | b`",
        Type::Number { range, step, .. } if !input && (*range != Range::default() || step.is_some()) => {
            "is a result, and takes no range or step. Use min, max or round in its rule"
        }
        Type::Number { step: Some(step), .. } if *step <= Decimal::ZERO => "needs a step above 0",
        Type::Number { integer: true, step: Some(step), .. } if !step.is_integer() => "needs a whole step",
        Type::Text(range) if ends(*range).any(|end| end < Decimal::ZERO) => "cannot have a length below 0",
        Type::Text(range) if ends(*range).any(|end| end > Decimal::from(MAX_TEXT_LENGTH)) => {
            return Some(format!("can be given a length of at most {MAX_TEXT_LENGTH}"));
        }
        Type::Choice(values) => {
            let mut seen = FxHashSet::default();
            return values.iter().find(|value| !seen.insert(*value)).map(|value| format!("lists “{value}” twice"));
        }
        _ => return None,
    };
    Some(problem.to_owned())
}

fn ends(range: Range) -> impl Iterator<Item = Decimal> {
    [range.low, range.high].into_iter().flatten().map(|bound| bound.value)
}

/// Sets the grids, and adds a constraint for each limit.
pub fn settle(model: &mut Model, classes: Classes) {
    let (places, stocker) = (places_shown(model), Stocker::new(model, classes));
    let mut limits = Vec::new();
    for (at, field) in model.fields.iter_mut().enumerate().filter(|(_, field)| field.role == Role::Input) {
        if let (Type::Number { range, .. }, Some(Format::Percentage)) = (&mut field.kind, field.details.format)
            && *range == Range::default()
        {
            [range.low, range.high] = [0, 100].map(|end| Some(Bound { value: end.into(), excluded: false }));
        }
        if let Type::Number { integer, range, step } = field.kind {
            let places = ends(range).map(|end| end.scale()).fold(places[at], u32::max);
            let step = step.unwrap_or(if integer { Decimal::ONE } else { Decimal::new(1, places) });
            let origin = range.low.filter(|low| !low.excluded && (!integer || low.value.is_integer()));
            field.grid = Grid { origin: origin.map_or(Decimal::ZERO, |low| (low.value % step).normalize()), step };
        }
        match empty_range(field) {
            Some(finding) => {
                model.findings.push(finding);
                field.kind = Type::Unknown;
            }
            None if field.kind == Type::Unknown => {}
            None => stocker.stock(at, field, &mut model.findings),
        }
        if field.kind != Type::Unknown {
            limits.extend(limits_of(at, field).into_iter().chain(stocking::limits_of(at, field)));
        }
    }
    model.constraints.splice(0..0, limits);
}

/// For each field, the most places in a number that it is compared with.
fn places_shown(model: &Model) -> Vec<u32> {
    let mut places = vec![DEFAULT_PLACES; model.fields.len()];
    for condition in model.all_expressions() {
        condition.walk(&mut |part| {
            let ExprKind::Compare(_, left, right) = &part.kind else { return };
            if let (ExprKind::Name(Ref::Field(field)), ExprKind::Number(number))
            | (ExprKind::Number(number), ExprKind::Name(Ref::Field(field))) = (&left.kind, &right.kind)
            {
                places[*field] = places[*field].max(number.scale());
            }
        });
    }
    places
}

impl Grid {
    /// The position of the nearest value inside `bound`, which is the lower end if `up` is true.
    pub(crate) fn inside(self, bound: Bound, up: bool) -> Decimal {
        let place = (bound.value - self.origin) / self.step;
        match (up, bound.excluded) {
            (true, false) => place.ceil(),
            (true, true) => place.floor() + Decimal::ONE,
            (false, false) => place.floor(),
            (false, true) => place.ceil() - Decimal::ONE,
        }
    }
}

fn empty_range(field: &Field) -> Option<Finding> {
    let (Type::Number { range, .. } | Type::Text(range)) = field.kind else { return None };
    let (low, high) = (range.low?, range.high?);
    if field.grid.inside(low, true) <= field.grid.inside(high, false) {
        return None;
    }
    let (name, from, to) = (&field.name, field.details.written(low.value), field.details.written(high.value));
    let message = format!("“{name}” must be between {from} and {to}, and no value is. No test can use it.");
    let suggestion = if low.value > high.value {
        format!("Did you mean between {to} and {from}?")
    } else {
        "Widen the range.".into()
    };
    let finding = Finding::new(Kind::Conflict, Severity::Error, message).suggest(suggestion);
    Some(finding.about(&field.requirements).at(field.span))
}

fn limits_of(at: usize, field: &Field) -> Vec<Constraint> {
    let node = |kind| Expr::new(field.span, kind);
    let name = node(ExprKind::Name(Ref::Field(at)));
    let limit = |relation, subject: &Expr, value, cause| {
        field.limit(at, ExprKind::Compare(relation, subject.clone().into(), node(value).into()), cause)
    };
    let range = match field.kind {
        Type::Number { range, .. } | Type::Text(range) => range,
        Type::Choice(ref values) if field.has_closed_list() => {
            return vec![limit(Relation::Unequal, &name, ExprKind::Name(Ref::Choice(at, values.len())), Cause::Format)];
        }
        _ => return Vec::new(),
    };
    let subject = field.size().map_or(name.clone(), |size| node(ExprKind::Call(size, vec![name])));
    // An end that no value lies beyond limits nothing.
    let (all, stated) = (field.positions(), field.stated_positions());
    let sides = [
        (range.low.filter(|_| stated.low > all.low), [Relation::AtLeast, Relation::Greater], Cause::Low),
        (range.high.filter(|_| stated.high < all.high), [Relation::AtMost, Relation::Less], Cause::High),
    ];
    let written = |value| {
        field.details.calendar().map_or(ExprKind::Number(value), |own| ExprKind::Timed(value, Timing::Point(own)))
    };
    let bounds = sides.into_iter().filter_map(|(bound, relations, cause)| Some((bound?, relations, cause)));
    bounds
        .map(|(b, relations, cause)| limit(relations[usize::from(b.excluded)], &subject, written(b.value), cause))
        .collect()
}
