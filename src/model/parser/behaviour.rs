//! Statements about actions, states and processes.

use super::VERDICT_WORDS;
use super::cursor::{Cursor, Parsed};
use crate::model::behaviour::syntax::*;
use crate::model::lexer::TokenKind;
use crate::model::syntax::Expr;
use crate::value::{Value, Values};

impl Cursor<'_> {
    /// `None`, with nothing taken, if the line is of another kind.
    pub fn behaviour(&mut self) -> Parsed<Option<Behaviour>> {
        let (start, first) = (self.at, self.peek(0).map(|token| token.text.to_lowercase()).unwrap_or_default());
        self.at += 1;
        Ok(Some(match first.as_str() {
            "state" => {
                let name = self.word("a name for the state")?;
                self.expect(":")?;
                Behaviour::States { name, states: self.words("a state", "|")? }
            }
            "initially" => self.assignment().map(|(name, value)| Behaviour::Initially(name, value))?,
            "carry" => self.assignment().map(|(name, value)| Behaviour::Carry(name, value))?,
            "action" => {
                let name = self.word("an action")?;
                Behaviour::Action {
                    name,
                    inputs: if self.eat(":") { self.words("an input", ",")? } else { Vec::new() },
                }
            }
            "once" => Behaviour::Once(self.word("an input")?),
            "on" => Behaviour::Step(self.step()?),
            "otherwise" if self.peek(1).is_none() && self.eat(VERDICT_WORDS[0]) => Behaviour::OtherwiseRefused,
            "otherwise" if self.peek(1).is_none() && self.eat(VERDICT_WORDS[1]) => Behaviour::OtherwiseImpossible,
            "node" => {
                let name = self.word("a name")?;
                self.expect(":")?;
                let kind = self.eat_any(&NodeKind::ALL.map(|kind| (kind.name(), kind)));
                Behaviour::Node(name, kind.ok_or_else(|| self.expected("start, activity, decision, parallel or end"))?)
            }
            "flow" => Behaviour::Flow(self.flow()?),
            "publish" => {
                let (state, condition) = (self.word("a state")?, self.guard(&[":"]));
                Behaviour::Publish { state, condition, description: self.label("a description")? }
            }
            "unpublish" => Behaviour::Unpublish(self.word("a state")?),
            "given" => Behaviour::Given { state: self.word("a state")?, feature: self.label("a feature")? },
            "before" => {
                let action = self.word("an action")?;
                Behaviour::Before { action, inputs: self.assignments(":")?, expected: self.assignments("=>")? }
            }
            _ => {
                self.at = start;
                return Ok(None);
            }
        }))
    }

    fn word(&mut self, what: &str) -> Parsed<String> {
        Ok(self.name(what)?.0)
    }

    fn words(&mut self, what: &str, between: &str) -> Parsed<Vec<String>> {
        let mut words = vec![self.word(what)?];
        while self.eat(between) {
            words.push(self.word(what)?);
        }
        Ok(words)
    }

    fn label(&mut self, what: &str) -> Parsed<Option<String>> {
        self.eat(":").then(|| self.word(what)).transpose()
    }

    fn guard(&mut self, stops: &[&str]) -> Option<Expr<String>> {
        self.eat("if").then(|| self.expression_up_to(stops))
    }

    /// `name = literal`, or a bare name for yes.
    fn assignment(&mut self) -> Parsed<(String, Value)> {
        let name = self.word("a name")?;
        if !self.eat("=") {
            return Ok((name, Value::Flag(true)));
        }
        let alone = self.peek(1).is_none_or(|next| next.kind == TokenKind::Symbol);
        let flags = [("yes", true), ("true", true), ("no", false), ("false", false)];
        let value = match alone.then(|| self.eat_any(&flags)).flatten() {
            Some(flag) => Value::Flag(flag),
            None => Value::Text(self.choice_value()?),
        };
        Ok((name, value))
    }

    fn assignments(&mut self, lead: &str) -> Parsed<Values> {
        let mut values = Values::default();
        while self.eat(if values.is_empty() { lead } else { "," }) {
            values.extend([self.assignment()?]);
        }
        Ok(values)
    }

    fn step(&mut self) -> Parsed<StepSyntax> {
        let mut step = StepSyntax { action: self.word("an action")?, ..StepSyntax::default() };
        if self.eat("while") {
            step.sources = self.words("a state", "|")?;
        }
        step.guard = self.guard(&["=>"]);
        self.expect("=>")?;
        step.condition = self.guard(&["then"]);
        if step.condition.is_some() {
            self.expect("then")?;
        } else if self.peek(1).is_none_or(|next| next.text == ",") {
            let verdicts = [(VERDICT_WORDS[0], Verdict::Refused), (VERDICT_WORDS[1], Verdict::Impossible)];
            step.verdict = self.eat_any(&verdicts).unwrap_or_default();
        }
        while self.peek(0).is_some() && !self.sees(0, "->") {
            if (!step.effects.is_empty() || step.verdict != Verdict::Accepted) && !self.eat("and") {
                self.expect(",")?;
            }
            step.effects.push(self.effect()?);
        }
        step.target = self.eat("->").then(|| self.word("a state")).transpose()?;
        Ok(step)
    }

    fn flow(&mut self) -> Parsed<Flow> {
        let from = self.word("a node")?;
        self.expect("->")?;
        let (to, label, guard) = (self.word("a node")?, self.label("a label")?, self.guard(&[]));
        Ok(Flow { from, to, label, is_else: guard.is_none() && self.eat("else"), guard })
    }
}
