//! Resolves the names in expressions and checks their types.

use super::checked::{Effect, Expr, Field, Ref};
use super::quote;
use super::syntax::{self, ExprKind, Function, Relation, Role, Statement, StatementKind, Type};
use super::timing::{self, Counts};
use crate::data::Test;
use crate::finding::{Finding, Fix, Kind, Severity};
use crate::limits::MAX_PLACES;
use crate::text::spaced;
use crate::text::{Span, TextEdit, closest, listing};
use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

type Written = syntax::Expr<String>;

/// Past this many errors, looking for a similar name is not worth its time.
const MAX_SUGGESTIONS: usize = 200;

/// What two spellings of one name have in common.
pub fn key(name: &str) -> String {
    spaced(name).to_lowercase()
}

pub struct Resolver<'a> {
    pub fields: &'a [Field],
    index: FxHashMap<String, usize>,
    /// The ids that `applies` can ask about.
    conditional: Vec<&'a str>,
    /// Those of the statement in hand.
    pub requirements: &'a [String],
    pub findings: Vec<Finding>,
}

impl<'a> Resolver<'a> {
    pub fn new(fields: &'a [Field], statements: &'a [Statement]) -> Self {
        let conditional = statements.iter().filter(|statement| match &statement.kind {
            StatementKind::Rule(rule) => rule.branches[0].condition.is_some(),
            kind => matches!(kind, StatementKind::Broken(_)),
        });
        Self {
            fields,
            index: fields.iter().enumerate().map(|(at, field)| (key(&field.name), at)).collect(),
            conditional: conditional.flat_map(|statement| &statement.requirements).map(String::as_str).collect(),
            requirements: &[],
            findings: Vec::new(),
        }
    }

    pub fn error(&mut self, span: Span, message: String) -> ExprKind<Ref> {
        self.findings.push(Finding::new(Kind::Syntax, Severity::Error, message).about(self.requirements).at(span));
        ExprKind::Unknown
    }

    /// `likely` is the name that was probably meant, and the text that `span` would have with it.
    fn undefined(
        &mut self,
        span: Span,
        message: String,
        likely: Option<(&str, String)>,
        advice: String,
    ) -> ExprKind<Ref> {
        let finding = Finding::new(Kind::Undefined, Severity::Error, message).about(self.requirements).at(span);
        self.findings.push(match likely {
            Some((name, text)) => finding.suggest(format!("Did you mean “{name}”?")).fixed_by(Fix {
                label: format!("Use “{name}”"),
                requirements: None,
                model: Some(TextEdit::Replace(span, text)),
            }),
            None => finding.suggest(advice),
        });
        ExprKind::Unknown
    }

    /// Reports a name that no field has, and gives the field that was probably meant.
    pub fn undeclared(
        &mut self,
        name: &str,
        span: Span,
        example: [&str; 2],
        with: impl Fn(&str) -> String,
    ) -> Option<usize> {
        let names = self.fields.iter().map(|field| field.name.as_str());
        let likely = (self.findings.len() < MAX_SUGGESTIONS).then(|| closest(name, names)).flatten();
        let declare = format!("Declare it, for example with `{} {}: {}`.", example[0], quote(name), example[1]);
        self.undefined(span, format!("“{name}” is not defined."), likely.map(|name| (name, with(name))), declare);
        likely.and_then(|name| self.find(name))
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.index.get(&key(name)).copied()
    }

    fn named(&self, expr: &Written) -> Option<usize> {
        if let ExprKind::Name(name) = &expr.kind { self.find(name) } else { None }
    }

    /// A field of the wanted type.
    fn field(&mut self, expr: &Written, name: &str, wanted: &str, fits: impl Fn(&Field) -> bool) -> ExprKind<Ref> {
        let Some(at) = self.named(expr) else {
            self.undeclared(name, expr.span, ["input", wanted], quote);
            return ExprKind::Unknown;
        };
        let field = &self.fields[at];
        let actual = match field.kind {
            Type::Unknown => return ExprKind::Unknown,
            _ if fits(field) => return ExprKind::Name(Ref::Field(at)),
            Type::Number { .. } if field.details.calendar().is_some() => "a date or a time",
            Type::Number { .. } => "a number",
            Type::Flag => "yes or no",
            Type::Choice(_) => "a choice",
            Type::Text(_) if field.details.is_selection() => {
                "a multiple choice, of which rules can use count(…) and “has”"
            }
            Type::Text(_) => "text, of which rules can only use length(…)",
        };
        self.error(expr.span, format!("A {wanted} value is needed here, but “{name}” is {actual}."))
    }

    /// What an undeclared name such as "code is empty" or "toppings has ham" asks about an input.
    fn asked(&self, name: &str) -> Option<(usize, Test)> {
        let name = Some(key(name)).filter(|name| !self.index.contains_key(name))?;
        let input = |name: &str| self.index.get(name).copied().filter(|at| self.fields[*at].role == Role::Input);
        let option = |(at, _): (usize, &str)| {
            let field = input(&name[..at])?;
            let option = self.fields[field].details.options.iter().position(|option| key(option) == name[at + 5..]);
            Some((field, Test::Has(option?)))
        };
        let empty = name.strip_suffix(" is empty").and_then(input).map(|field| (field, Test::Empty));
        empty.or_else(|| name.match_indices(" has ").find_map(option))
    }

    pub fn condition(&mut self, expr: &Written) -> Expr {
        let kind = match &expr.kind {
            ExprKind::Name(name) if let Some((at, test)) = self.asked(name) => match &self.fields[at] {
                Field { kind: Type::Unknown, .. } => ExprKind::Unknown,
                field if field.details.required.is_none() && field.size().is_none() => {
                    self.error(expr.span, format!("“{}” is never empty, as it is not declared optional.", field.name))
                }
                _ => ExprKind::Name(Ref::Is(at, test)),
            },
            ExprKind::Flag(value) => ExprKind::Flag(*value),
            ExprKind::Unknown => ExprKind::Unknown,
            ExprKind::Name(name) => self.field(expr, name, "yes/no", |field| field.kind == Type::Flag),
            ExprKind::Not(inner) => ExprKind::Not(self.condition(inner).into()),
            ExprKind::And(parts) => ExprKind::And(parts.iter().map(|part| self.condition(part)).collect()),
            ExprKind::Or(parts) => ExprKind::Or(parts.iter().map(|part| self.condition(part)).collect()),
            ExprKind::Compare(relation, left, right) => self.comparison(*relation, left, right),
            ExprKind::Applies(id) if self.conditional.iter().any(|known| known.eq_ignore_ascii_case(id)) => {
                ExprKind::Applies(id.clone())
            }
            ExprKind::Applies(id) => {
                let advice = "Name a requirement that has an “if”.".to_owned();
                self.undefined(expr.span, format!("No conditional rule has the id {id}."), None, advice)
            }
            _ => self.error(expr.span, format!("“{expr}” is a number, but a condition is needed. Compare it.")),
        };
        Expr::new(expr.span, kind)
    }

    fn is_condition(&self, expr: &Written) -> bool {
        match expr.kind {
            ExprKind::Number(_)
            | ExprKind::Timed(..)
            | ExprKind::Arith(..)
            | ExprKind::Call(..)
            | ExprKind::Unknown => false,
            ExprKind::Name(ref name) if self.asked(name).is_some() => true,
            ExprKind::Name(_) => self.named(expr).is_some_and(|at| self.fields[at].kind == Type::Flag),
            _ => true,
        }
    }

    fn comparison(&mut self, relation: Relation, left: &Written, right: &Written) -> ExprKind<Ref> {
        let broken = |side| self.named(side).is_some_and(|at| self.fields[at].kind == Type::Unknown);
        if broken(left) || broken(right) {
            return ExprKind::Unknown;
        }
        if relation.is_equality() {
            for (side, other) in [(left, right), (right, left)] {
                let Some(list) = self.named(side).filter(|at| !self.fields[*at].choices().is_empty()) else { continue };
                if self.fields[list].numeric_choices().is_none() || self.listed(list, other).is_some() {
                    let field = Expr::new(side.span, ExprKind::Name(Ref::Field(list)));
                    return ExprKind::Compare(relation, field.into(), self.choice(list, other).into());
                }
            }
            if self.is_condition(left) || self.is_condition(right) {
                return self.same_truth(relation == Relation::Equal, left, right);
            }
        }
        let (mut left, mut right) = (self.number(left), self.number(right));
        match timing::align(self.fields, &mut left, &mut right) {
            Ok(_) => ExprKind::Compare(relation, left.into(), right.into()),
            Err(problem) => self.error(left.span.to(right.span), problem),
        }
    }

    /// `a = yes` is `a`, and `a = b` is "both or neither".
    fn same_truth(&mut self, equal: bool, left: &Written, right: &Written) -> ExprKind<Ref> {
        let not = |expr: Expr| Expr::new(expr.span, ExprKind::Not(expr.into()));
        let simple = |side: &Written| matches!(side.kind, ExprKind::Name(_));
        match (&left.kind, &right.kind) {
            (_, ExprKind::Flag(value)) if *value == equal => self.condition(left).kind,
            (_, ExprKind::Flag(_)) => not(self.condition(left)).kind,
            (ExprKind::Flag(_), _) => self.same_truth(equal, right, left),
            _ if simple(left) && simple(right) => {
                let span = left.span.to(right.span);
                let (a, b) = (self.condition(left), self.condition(right));
                let (with, without) = if equal { (b.clone(), not(b)) } else { (not(b.clone()), b) };
                let both = |x, y| Expr::new(span, ExprKind::And(vec![x, y]));
                ExprKind::Or(vec![both(a.clone(), with), both(not(a), without)])
            }
            _ => self.error(left.span.to(right.span), "Join conditions with “and” or “or”, not “=”.".to_owned()),
        }
    }

    fn listed(&self, list: usize, expr: &Written) -> Option<usize> {
        let values = self.fields[list].choices();
        let wanted = match &expr.kind {
            ExprKind::Name(name) => name.clone(),
            ExprKind::Number(number) => {
                // Version 1.10 is not version 1.1, where both are listed.
                let digits = number.to_string();
                let same = values.iter().position(|value| *value == digits);
                return same.or_else(|| values.iter().position(|value| value.parse() == Ok(*number)));
            }
            ExprKind::Flag(_) => expr.to_string(),
            _ => return None,
        };
        let same = values.iter().position(|value| *value == wanted);
        let wanted = key(&wanted);
        same.or_else(|| values.iter().position(|value| key(value) == wanted))
    }

    /// One of the values of the field `list`, or another choice field.
    fn choice(&mut self, list: usize, expr: &Written) -> Expr {
        let field = &self.fields[list];
        let kind = match (self.listed(list, expr), self.named(expr), &expr.kind) {
            (Some(value), ..) => ExprKind::Name(Ref::Choice(list, value)),
            (_, Some(other), _) if !self.fields[other].choices().is_empty() => ExprKind::Name(Ref::Field(other)),
            (.., ExprKind::Unknown) => ExprKind::Unknown,
            _ => {
                let written = expr.written(&String::clone);
                let likely =
                    closest(&written, field.choices().iter().map(String::as_str)).map(|value| (value, quote(value)));
                let advice = format!("Use {}, or add it to the list.", listing(field.choices(), "or"));
                self.undefined(expr.span, format!("“{written}” is not a value of “{}”.", field.name), likely, advice)
            }
        };
        Expr::new(expr.span, kind)
    }

    fn number(&mut self, expr: &Written) -> Expr {
        let numeric = |field: &Field| matches!(field.kind, Type::Number { .. }) || field.numeric_choices().is_some();
        let kind = match &expr.kind {
            ExprKind::Number(number) => ExprKind::Number(*number),
            ExprKind::Timed(number, timing) => ExprKind::Timed(*number, *timing),
            ExprKind::Unknown => ExprKind::Unknown,
            ExprKind::Name(name) => self.field(expr, name, "number", numeric),
            ExprKind::Arith(op, left, right) => {
                ExprKind::Arith(*op, self.number(left).into(), self.number(right).into())
            }
            ExprKind::Call(function, arguments) => self.call(expr.span, *function, arguments),
            _ => self.error(expr.span, format!("“{expr}” is a condition, but a number is needed.")),
        };
        Expr::new(expr.span, kind)
    }

    fn call(&mut self, span: Span, function: Function, arguments: &[Written]) -> ExprKind<Ref> {
        let is_places = |expr: &Written| matches!(expr.kind, ExprKind::Number(n) if n.is_integer() && n.abs() <= Decimal::from(MAX_PLACES));
        let (fits, takes) = match (function, arguments) {
            (Function::Length | Function::Count, [text @ Written { kind: ExprKind::Name(name), .. }]) => {
                let wanted = if function == Function::Length { "text" } else { "multiple-choice" };
                return match self.field(text, name, wanted, |field| field.size() == Some(function)) {
                    ExprKind::Unknown => ExprKind::Unknown,
                    field => ExprKind::Call(function, vec![Expr::new(text.span, field)]),
                };
            }
            (Function::Length, _) => (false, "the name of a text input"),
            (Function::Count, _) => (false, "the name of a multiple choice"),
            (Function::Min | Function::Max, _) => (arguments.len() >= 2, "two or more numbers"),
            (Function::Abs | Function::Negate, _) => (arguments.len() == 1, "one number"),
            (_, [_, places]) if is_places(places) => (true, ""),
            _ => (arguments.len() == 1, "a number, and optionally a whole number of places up to 9"),
        };
        if !fits {
            return self.error(span, format!("{}(…) takes {takes}.", function.name()));
        }
        ExprKind::Call(function, arguments.iter().map(|argument| self.number(argument)).collect())
    }

    /// An effect of a rule.
    pub fn effect(&mut self, effect: &syntax::Effect<String>) -> Option<Effect> {
        let effect = self.assignment(effect)?;
        let field = &self.fields[effect.target];
        if field.start.is_some() {
            self.error(
                effect.span,
                format!("“{}” is a remembered value, so only a step of an action can change it.", field.name),
            );
        }
        field.start.is_none().then_some(effect)
    }

    /// An effect of a step.
    pub fn update(&mut self, effect: &syntax::Effect<String>) -> Option<Effect> {
        let effect = self.assignment(effect)?;
        let field = &self.fields[effect.target];
        if field.start.is_none() {
            let example = format!("initially {} = …", quote(&field.name));
            self.error(
                effect.span,
                format!("A step changes “{}”, so it needs a start value: `{example}`.", field.name),
            );
        }
        field.start.is_some().then_some(effect)
    }

    fn assignment(&mut self, effect: &syntax::Effect<String>) -> Option<Effect> {
        let span = effect.span;
        let unknown = |target| Effect { span, target, op: None, value: Expr::new(span, ExprKind::Unknown) };
        let Some(target) = self.find(&effect.target) else {
            let kind = if self.is_condition(&effect.value) { "yes/no" } else { "number" };
            let with = |name: &str| syntax::Effect { target: name.to_owned(), ..effect.clone() }.to_string();
            let likely = self.undeclared(&effect.target, span, ["output", kind], with);
            return likely.filter(|at| self.fields[*at].role != Role::Input).map(unknown);
        };
        let field = &self.fields[target];
        if field.role == Role::Input {
            self.error(span, format!("“{}” is an input, so a rule cannot set it.", field.name));
            return None;
        }
        let value = match (&field.kind, effect.op) {
            (Type::Number { .. }, op) => {
                let mut value = self.number(&effect.value);
                let wanted = match Counts::of(field) {
                    Counts::Point(calendar) if op.is_some() => Counts::Span(calendar.period()),
                    wanted => wanted,
                };
                if let Err(problem) =
                    timing::counts(self.fields, &mut value).and_then(|own| timing::fit(&mut value, own, wanted))
                {
                    value.kind = self.error(value.span, problem);
                }
                value
            }
            (Type::Flag, None) => self.condition(&effect.value),
            (Type::Choice(_), None) => self.assigned_choice(target, &effect.value),
            (Type::Unknown, _) => return Some(unknown(target)),
            _ => {
                self.error(span, format!("“{}” is not a number, so it cannot be adjusted.", field.name));
                return Some(unknown(target));
            }
        };
        Some(Effect { span, target, op: effect.op, value })
    }

    fn assigned_choice(&mut self, target: usize, written: &Written) -> Expr {
        let mut value = self.choice(target, written);
        if let ExprKind::Name(Ref::Field(source)) = value.kind {
            let (target, source) = (&self.fields[target], &self.fields[source]);
            let lacks = |value: &&String| !target.choices().iter().any(|own| key(own) == key(value));
            if let Some(extra) = source.choices().iter().find(lacks) {
                let message = format!("“{}” can be “{extra}”, which “{}” cannot.", source.name, target.name);
                value.kind = self.error(value.span, message);
            }
        }
        value
    }
}
