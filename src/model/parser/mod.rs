//! Model text to statements. An error costs at most its own line.

mod behaviour;
mod combining;
mod cursor;
mod details;
mod expression;

use super::lexer::{Token, TokenKind, tokens};
use super::syntax::*;
use crate::data::{Calendar, Classes, Details, Format};
use crate::finding::Finding;
use crate::options::Criterion;
use crate::technique::Technique;
use cursor::{Cursor, Parsed};
use rust_decimal::Decimal;

pub(super) const FLAG_WORDS: [&str; 4] = ["yes", "true", "no", "false"];
pub(super) const TYPE_WORDS: [&str; 4] = ["integer", "decimal", "number", "text"];
pub(super) const VERDICT_WORDS: [&str; 2] = ["refused", "impossible"];

/// The statements of `text`, and its syntax errors.
pub fn parse(text: &str) -> (Vec<Statement>, Vec<Finding>) {
    let mut all = tokens(text);
    all.retain(|token| token.kind != TokenKind::Comment);
    let mut findings = Vec::new();
    let lines = all.split(|token| token.kind == TokenKind::LineBreak).filter(|line| !line.is_empty());
    let statements = lines.map(|line| statement(line, &mut findings)).collect();
    (statements, findings)
}

/// One expression, such as a condition typed into a form.
pub fn parse_expression(text: &str) -> Result<Expr<String>, Box<Finding>> {
    let all = tokens(text);
    let mut cursor = Cursor::new(&all);
    let expression = cursor.expression()?;
    cursor.end()?;
    Ok(expression)
}

fn statement(line: &[Token], findings: &mut Vec<Finding>) -> Statement {
    let tags = line.iter().filter(|token| token.kind == TokenKind::Tag);
    let requirements: Vec<String> = tags.map(|token| token.text.to_owned()).collect();
    let body = &line[2 * requirements.len()..];
    let mut cursor = Cursor::new(body);
    let kind = cursor.statement().unwrap_or_else(|error| {
        cursor.errors.push(*error);
        StatementKind::Broken(Cursor::new(body).names())
    });
    let span = line[0].span.to(line[line.len() - 1].span);
    findings.extend(
        cursor
            .errors
            .into_iter()
            .take(1)
            .map(|error| if body.is_empty() { error.at(span) } else { error }.about(&requirements)),
    );
    Statement { span, requirements, kind, message: cursor.message }
}

impl Cursor<'_> {
    fn statement(&mut self) -> Parsed<StatementKind> {
        let roles = [("input", Role::Input), ("output", Role::Output), ("hidden", Role::Hidden)];
        let kind = if let Some(role) = self.eat_any(&roles) {
            StatementKind::Field(self.declaration(role)?)
        } else if self.eat("require") {
            let condition = self.expression_up_to(if self.has_ahead(",") { &[","] } else { &[] });
            if self.eat(",") {
                self.expect("error")?;
                self.message = Some(self.quoted("a message")?);
            }
            StatementKind::Require(condition)
        } else if let Some(class) = self.own_class()? {
            StatementKind::Class(class)
        } else if self.eat("never") {
            StatementKind::Never(self.expression_up_to(&[]))
        } else if self.eat("test") {
            StatementKind::Test(self.expression_up_to(&[]))
        } else if let Some(steering) = self.steering()? {
            StatementKind::Steering(steering)
        } else if self.eat("option") {
            StatementKind::Option(self.setting()?)
        } else if let Some(behaviour) = self.behaviour()? {
            StatementKind::Behaviour(behaviour)
        } else {
            StatementKind::Rule(self.rule()?)
        };
        self.end()?;
        Ok(kind)
    }

    fn declaration(&mut self, role: Role) -> Parsed<Declaration> {
        let (name, _) = self.name("a name")?;
        let mut details = Details::default();
        let (kind, unit) = self.type_and_unit(&mut details).unwrap_or_else(|error| {
            let example = "Write it like `input age: integer 18..65`. The types are integer, decimal, \
                           text, yes/no, a list such as `red | green`, and special ones such as email and date.";
            self.errors.push(error.suggest(example));
            self.skip_to(&[]);
            details = Details::default();
            (Type::Unknown, None)
        });
        Ok(Declaration { role, name, kind, unit, details })
    }

    fn type_and_unit(&mut self, details: &mut Details) -> Parsed<(Type, Option<String>)> {
        self.expect(":")?;
        let kind = if let Some(kind) = self.formatted_type(details)? {
            kind
        } else if self.has_ahead("|") {
            Type::Choice(self.choice_values()?)
        } else if let Some(integer) = self.eat_any(&[("integer", true), ("decimal", false), ("number", false)]) {
            Type::Number { integer, range: self.range(None)?, step: self.precision()? }
        } else if self.eat("text") {
            Type::Text(self.range(None)?)
        } else if self.eat("yes") {
            self.expect("/")?;
            self.expect("no")?;
            Type::Flag
        } else if self.eat("?") {
            Type::Unknown
        } else {
            return Err(self.expected("a type"));
        };
        let unit = if self.eat("unit") { Some(self.name("a unit")?.0) } else { None };
        self.clauses(details)?;
        self.end()?;
        Ok((kind, unit))
    }

    fn precision(&mut self) -> Parsed<Option<Decimal>> {
        self.eat("step").then(|| self.number()).transpose()
    }

    fn choice_values(&mut self) -> Parsed<Vec<String>> {
        self.eat("|");
        let mut values = vec![self.choice_value()?];
        while self.eat("|") {
            values.push(self.choice_value()?);
        }
        Ok(values)
    }

    fn choice_value(&mut self) -> Parsed<String> {
        if self.at_number() { Ok(self.number()?.to_string()) } else { Ok(self.name("a value")?.0) }
    }

    fn range(&mut self, calendar: Option<Calendar>) -> Parsed<Range> {
        if !self.has_ahead("..") {
            return Ok(Range::default());
        }
        let low = self.bound(">", calendar)?;
        self.expect("..")?;
        Ok(Range { low, high: self.bound("<", calendar)? })
    }

    fn bound(&mut self, mark: &str, calendar: Option<Calendar>) -> Parsed<Option<Bound>> {
        let excluded = self.eat(mark);
        if let Some(calendar) = calendar {
            let wrong = self.expected(&format!("{} such as {}", Format::Moment(calendar).one(), calendar.example()));
            return match self.moment()? {
                Some((own, value)) if own == calendar => Ok(Some(Bound { value, excluded })),
                None if !excluded && !self.at_number() => Ok(None),
                _ => Err(wrong),
            };
        }
        if !excluded && !self.at_number() {
            return Ok(None);
        }
        Ok(Some(Bound { value: self.number()?, excluded }))
    }

    fn setting(&mut self) -> Parsed<Setting> {
        if self.eat("boundaries") {
            self.eat_any(&[("2", false), ("3", true)]).map(Setting::ThreeValue).ok_or_else(|| self.expected("2 or 3"))
        } else if self.eat("strength") {
            self.strength().map(Setting::Strength)
        } else if self.eat("skip") {
            let named = Technique::STANDARD.map(|technique| (technique.name(), technique));
            let names = crate::text::listing(&named.map(|(name, _)| name), "or");
            self.eat_any(&named).map(Setting::Skip).ok_or_else(|| self.expected(&names))
        } else if self.eat("criterion") {
            let named = Criterion::ALL.map(|criterion| (criterion.name(), criterion));
            let names = crate::text::listing(&named.map(|(name, _)| name), "or");
            self.eat_any(&named).map(Setting::Criterion).ok_or_else(|| self.expected(&names))
        } else if self.eat("classes") {
            let named = Classes::ALL.map(|classes| (classes.name(), classes));
            self.eat_any(&named).map(Setting::Classes).ok_or_else(|| self.expected("auto, all or none"))
        } else if self.eat("language") {
            let named: Vec<_> = ["en"].into_iter().chain(crate::messages::CODES).map(|code| (code, code)).collect();
            let names = crate::text::listing(&named.iter().map(|(code, _)| code).collect::<Vec<_>>(), "or");
            self.eat_any(&named).map(Setting::Language).ok_or_else(|| self.expected(&names))
        } else if self.eat("columns") {
            Ok(Setting::Columns)
        } else {
            Err(self.expected("boundaries, skip, classes, columns, strength, only, language or criterion"))
        }
    }

    fn rule(&mut self) -> Parsed<RuleSyntax> {
        let leads = [("otherwise", Lead::Otherwise), ("except", Lead::Except), ("else", Lead::Else)];
        let lead = self.eat_any(&leads).unwrap_or(Lead::None);
        let mut branches = vec![self.branch()?];
        while branches[branches.len() - 1].condition.is_some() && self.eat("else") {
            branches.push(self.branch()?);
        }
        Ok(RuleSyntax { lead, branches })
    }

    fn branch(&mut self) -> Parsed<Branch> {
        let start = self.here();
        let mut condition = None;
        if self.eat("if") {
            condition = Some(self.expression_up_to(&["then"]));
            self.expect("then")?;
        }
        let mut effects = vec![self.effect()?];
        while self.eat(",") || self.eat("and") {
            effects.push(self.effect()?);
        }
        Ok(Branch { span: self.since(start), condition, effects })
    }

    fn effect(&mut self) -> Parsed<Effect<String>> {
        let start = self.here();
        let negated = self.eat("not");
        let (target, span) = self.name("the name of a result")?;
        let signs =
            [("=", None), ("+=", Some(Arith::Add)), ("-=", Some(Arith::Subtract)), ("*=", Some(Arith::Multiply))];
        let sign = if negated { None } else { self.eat_any(&signs) };
        let value = match sign {
            Some(_) => self.expression_up_to(&[",", "else", "->"]),
            None => Expr::new(span, ExprKind::Flag(!negated)),
        };
        Ok(Effect { span: self.since(start), target, op: sign.flatten(), value })
    }
}
