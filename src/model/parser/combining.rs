//! Statements that steer combinations.

use super::cursor::{Cursor, Parsed};
use crate::limits::MAX_WEIGHT;
use crate::model::combining::syntax::Steering;
use crate::model::syntax::{Expr, ExprKind};

impl Cursor<'_> {
    /// `None`, with nothing taken, if the line is of another kind.
    pub fn steering(&mut self) -> Parsed<Option<Steering>> {
        Ok(Some(if self.sees(0, "option") && self.sees(1, "only") {
            self.at += 2;
            self.expect("combinations")?;
            Steering::Only
        } else if self.eat("combine") {
            let inputs =
                self.list(",", |this| this.name("an input").map(|(name, span)| Expr::new(span, ExprKind::Name(name))))?;
            let strength = self.eat(":").then(|| self.expect("strength").and_then(|()| self.strength()));
            Steering::Group(inputs, strength.transpose()?)
        } else if self.eat("prefer") {
            let value = self.expression()?;
            let example = "Write it like `prefer colour = red: weight 10`.";
            self.expect(":").and_then(|()| self.expect("weight")).map_err(|error| error.suggest(example))?;
            let weight = self.peek(0).and_then(|token| token.text.parse().ok());
            let weight = weight.filter(|weight| (1..=MAX_WEIGHT).contains(weight));
            let weight = weight.ok_or_else(|| self.expected(&format!("a whole number from 1 to {MAX_WEIGHT}")))?;
            self.at += 1;
            Steering::Weight(value, weight)
        } else if self.eat("alias") {
            let value = self.expression()?;
            self.expect(":").map_err(|error| error.suggest("Write it like `alias colour = red: crimson | ruby`."))?;
            let mut names = vec![self.choice_value()?];
            while self.eat("|") {
                names.push(self.choice_value()?);
            }
            Steering::Alias(value, names)
        } else if self.eat("seed") {
            Steering::Seed(self.list(",", Self::expression)?)
        } else {
            return Ok(None);
        }))
    }

    pub fn strength(&mut self) -> Parsed<usize> {
        let strengths = [("1", 1), ("2", 2), ("3", 3), ("4", 4), ("5", 5), ("6", 6)];
        self.eat_any(&strengths).ok_or_else(|| self.expected("a strength from 1 to 6"))
    }
}
