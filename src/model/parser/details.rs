//! Typed fields: their formats, the clauses after their type, dates, and the user's own classes.

use super::cursor::{Cursor, Parsed};
use crate::data::{Calendar, Cause, Characters, Details, Format, OwnClass, Period, Timing};
use crate::model::lexer::TokenKind;
use crate::model::syntax::*;
use rust_decimal::Decimal;

impl Cursor<'_> {
    /// A type that has a format, with nothing taken if there is none.
    pub fn formatted_type(&mut self, details: &mut Details) -> Parsed<Option<Type>> {
        if self.sees(0, "any") && self.sees(1, "of") {
            self.at += 2;
            (details.format, details.options) = (Some(Format::Selection), self.choice_values()?);
            let counted = self.sees(0, ",") && self.sees(1, "choose");
            self.at += 2 * usize::from(counted);
            return Ok(Some(Type::Text(if counted { self.range(None)? } else { Range::default() })));
        }
        let word = self.peek(0).filter(|token| token.kind == TokenKind::Word && !self.has_ahead("|"));
        let word = word.map(|token| if token.text.eq_ignore_ascii_case("color") { "colour" } else { token.text });
        let Some(format) = word.and_then(Format::named).filter(|format| *format != Format::Selection) else {
            return Ok(None);
        };
        self.at += 1;
        details.format = Some(format);
        let range = self.range(details.calendar())?;
        Ok(Some(match format.is_text() {
            true => Type::Text(range),
            false => Type::Number { integer: details.calendar().is_some(), range, step: self.precision()? },
        }))
    }

    /// What follows the type, each after a comma.
    pub fn clauses(&mut self, details: &mut Details) -> Parsed<()> {
        while self.eat(",") {
            if let Some(required) = self.eat_any(&[("required", true), ("optional", false)]) {
                details.required = Some(required);
            } else if self.eat("pattern") {
                details.pattern = Some(self.quoted("a pattern")?);
            } else if self.eat("needs") {
                let kinds = Characters::ALL.map(|kind| (kind.word(), kind));
                details.needs.insert(
                    self.eat_any(&kinds).ok_or_else(|| self.expected("upper, lower, letter, digit or symbol"))?,
                );
                details.needs.extend(std::iter::from_fn(|| self.eat_any(&kinds)));
            } else if self.eat("error") {
                let cause = self.eat_any(&Cause::ALL.map(|cause| (cause.word(), cause))).unwrap_or(Cause::Any);
                details.messages.insert(cause, self.quoted("a message")?);
            } else if self.eat("compares") {
                let (first, _) = self.name("the name of an input")?;
                self.expect("and")?;
                details.compares = vec![first, self.name("the name of an input")?.0];
            } else if self.eat("rejection") {
                details.rejection = true;
            } else if self.eat("classes") {
                let answer = self.eat_any(&[("all", true), ("none", false)]);
                details.classes = Some(answer.ok_or_else(|| self.expected("all or none"))?);
            } else {
                return Err(self.expected("required, optional, pattern, needs, compares, error, rejection or classes"));
            }
        }
        Ok(())
    }

    pub fn quoted(&mut self, what: &str) -> Parsed<String> {
        match self.peek(0) {
            Some(token) if token.kind == TokenKind::Quoted => Ok(self.name(what)?.0),
            _ => Err(self.expected(&format!("{what} in double quotes"))),
        }
    }

    /// A date or a time, with nothing taken if there is none.
    pub fn moment(&mut self) -> Parsed<Option<(Calendar, Decimal)>> {
        let Some(token) = self.peek(0).filter(|token| token.kind == TokenKind::Moment) else { return Ok(None) };
        let read = Calendar::read(token.text).ok_or_else(|| self.expected("a date or a time"))?;
        let (calendar, value) = read.map_err(|problem| self.error(problem.message(token.text)))?;
        self.at += 1;
        Ok(Some((calendar, value.into())))
    }

    /// A number, with the period that may follow it.
    pub fn quantity(&mut self) -> Parsed<ExprKind<String>> {
        let number = self.number()?;
        let period = self.peek(0).and_then(|token| Period::named(token.text));
        self.at += usize::from(period.is_some());
        Ok(period.map_or(ExprKind::Number(number), |period| ExprKind::Timed(number, Timing::Span(period))))
    }

    /// `test class "plus sign" for email: valid "a+b@example.com"`, with nothing taken on another line.
    pub fn own_class(&mut self) -> Parsed<Option<OwnClass>> {
        let is_named = self.peek(2).is_some_and(|token| token.kind == TokenKind::Quoted);
        if !(self.sees(0, "test") && self.sees(1, "class") && is_named) {
            return Ok(None);
        }
        self.at += 2;
        let name = self.quoted("a name")?;
        self.expect("for")?;
        let (target, _) = self.name("a type or the name of an input")?;
        self.expect(":")?;
        let valid =
            self.eat_any(&[("valid", true), ("invalid", false)]).ok_or_else(|| self.expected("valid or invalid"))?;
        let mut values = vec![self.quoted("a value")?];
        while self.eat(",") {
            values.push(self.quoted("a value")?);
        }
        Ok(Some(OwnClass { name, target, valid, values }))
    }
}
