//! A position in the tokens of one line.

use crate::finding::{Finding, Kind, Severity};
use crate::limits::{MAX_DIGITS, MAX_PLACES};
use crate::model::lexer::{Token, TokenKind, is_one_of};
use crate::text::Span;
use rust_decimal::Decimal;

pub type Parsed<T> = Result<T, Box<Finding>>;

pub struct Cursor<'a> {
    tokens: &'a [Token<'a>],
    pub at: usize,
    pub depth: usize,
    /// Errors that parsing has recovered from.
    pub errors: Vec<Finding>,
    /// That of the validity rule on the line.
    pub message: Option<String>,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> Self {
        Self { tokens, at: 0, depth: 0, errors: Vec::new(), message: None }
    }

    pub fn peek(&self, ahead: usize) -> Option<&'a Token<'a>> {
        self.tokens.get(self.at + ahead)
    }

    pub fn sees(&self, ahead: usize, text: &str) -> bool {
        self.peek(ahead).is_some_and(|token| token.text.eq_ignore_ascii_case(text))
    }

    pub fn has_ahead(&self, text: &str) -> bool {
        self.tokens[self.at..].iter().any(|token| token.text == text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(0, text);
        self.at += usize::from(found);
        found
    }

    pub fn eat_any<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices.iter().find(|(text, _)| self.eat(text)).map(|(_, value)| *value)
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("“{text}”"))) }
    }

    pub fn end(&self) -> Parsed<()> {
        self.peek(0).map_or(Ok(()), |_| Err(self.expected("the end of the line")))
    }

    /// Moves to the first of `stops` outside brackets, or to the end.
    pub fn skip_to(&mut self, stops: &[&str]) {
        let mut open = 0;
        while let Some(token) = self.peek(0) {
            if is_one_of(token.text, stops) && (open <= 0 || token.kind == TokenKind::Keyword) {
                return;
            }
            open += i32::from(token.text == "(") - i32::from(token.text == ")");
            self.at += 1;
        }
    }

    /// The next token, or the last where the line has ended.
    pub fn here(&self) -> Span {
        self.peek(0).or(self.tokens.last()).map_or_else(Span::default, |token| token.span)
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        let end = self.tokens[..self.at].last().map_or(start.end, |token| token.span.end);
        Span::new(start.start, end.max(start.end))
    }

    pub fn error(&self, message: String) -> Box<Finding> {
        Box::new(Finding::new(Kind::Syntax, Severity::Error, message).at(self.here()))
    }

    pub fn expected(&self, what: &str) -> Box<Finding> {
        self.error(match self.peek(0) {
            Some(token) if token.kind == TokenKind::Invalid && token.text.starts_with('"') => {
                "This quote is never closed.".to_owned()
            }
            Some(token) => format!("Expected {what}, but found “{}”.", token.text),
            None => format!("Expected {what}, but the line ends."),
        })
    }

    pub fn at_number(&self) -> bool {
        self.peek(usize::from(self.sees(0, "-"))).is_some_and(|token| token.kind == TokenKind::Number)
    }

    pub fn number(&mut self) -> Parsed<Decimal> {
        let negative = self.eat("-");
        let token = self.peek(0).filter(|token| token.kind == TokenKind::Number);
        let text = token.ok_or_else(|| self.expected("a number"))?.text;
        let (whole, places) = text.split_once('.').unwrap_or((text, ""));
        let number: Option<Decimal> = text.parse().ok();
        let number = number.filter(|_| whole.len() <= MAX_DIGITS && places.len() <= MAX_PLACES).ok_or_else(|| {
            self.error(format!("A number can have {MAX_DIGITS} digits before the point and {MAX_PLACES} after it."))
        })?;
        self.at += 1;
        Ok(if negative && !number.is_zero() { -number } else { number })
    }

    /// A quoted name, or words up to the next keyword or symbol.
    pub fn name(&mut self, what: &str) -> Parsed<(String, Span)> {
        let start = self.here();
        match self.peek(0) {
            Some(token) if token.kind == TokenKind::Quoted => {
                self.at += 1;
                Ok((token.text[1..token.text.len() - 1].replace("\"\"", "\""), start))
            }
            Some(token) if token.kind == TokenKind::Word => {
                let mut name = token.text.to_owned();
                self.at += 1;
                while let Some(next) = self.peek(0)
                    && matches!(next.kind, TokenKind::Word | TokenKind::Number)
                    && !(self.sees(0, "in") && self.sees(1, "("))
                {
                    name.push(' ');
                    name.push_str(next.text);
                    self.at += 1;
                }
                Ok((name, self.since(start)))
            }
            _ => Err(self.expected(what)),
        }
    }

    /// Every name on the rest of the line.
    pub fn names(&mut self) -> Vec<String> {
        let mut names = Vec::new();
        while let Some(token) = self.peek(0) {
            match token.kind {
                TokenKind::Word | TokenKind::Quoted => names.extend(self.name("").map(|(name, _)| name)),
                _ => self.at += 1,
            }
        }
        names
    }
}
