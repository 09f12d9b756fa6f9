//! The meaning of expressions.

use super::Logic;
use super::number::Num;
use super::terms::{Int, Lit};
use super::value::{Data, Truth, Val};
use crate::data::Calendar;
use crate::model::syntax::{Arith, ExprKind, Function, Relation, Type};
use crate::model::timing::years;
use crate::model::{Expr, Ref};

fn position(index: usize) -> Num {
    Num::whole(Int::of(index as i128))
}

impl Logic<'_> {
    /// The value of an input or a result.
    pub fn field(&self, field: usize) -> Val {
        self.model.fields[field].stage.map_or(self.given[field], |stage| self.stages[stage].value)
    }

    fn named(&mut self, name: Ref) -> Val {
        match name {
            Ref::Field(field) => self.field(field),
            Ref::Stage(stage) => self.stages[stage].value,
            Ref::Choice(_, index) => Val::of(position(index)),
            Ref::Is(field, test) => Val::flag(self.passes(field, test)),
        }
    }

    pub fn condition(&mut self, expr: &Expr) -> Truth {
        match &expr.kind {
            ExprKind::Flag(value) => Truth { yes: Lit::TRUE.is(*value), no: Lit::FALSE.is(*value) },
            ExprKind::Name(name) => {
                let value = self.named(*name);
                self.terms.truth(value)
            }
            ExprKind::Not(inner) => !self.condition(inner),
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let parts: Vec<Truth> = parts.iter().map(|part| self.condition(part)).collect();
                if matches!(expr.kind, ExprKind::And(_)) { self.terms.all(&parts) } else { self.terms.any(&parts) }
            }
            ExprKind::Applies(id) => {
                let firing: Vec<Truth> = self.model.rules_of(id).map(|rule| self.rules[rule].fires).collect();
                self.terms.any(&firing)
            }
            ExprKind::Compare(relation, left, right) => {
                let Some(list) = self.model.compared_choice(*relation, left, right) else {
                    let [left, right] = [left, right].map(|side| self.number(side));
                    return self.terms.relate(*relation, left, right);
                };
                let is_listed = matches!(right.kind, ExprKind::Name(Ref::Choice(..)));
                let [left, right] = [left, right].map(|side| self.choice(side, list));
                // A choice that is left empty is none of its values.
                let omitted = if is_listed { self.omits(&[list]) } else { Lit::FALSE };
                let left = Val { known: self.terms.or([left.known, omitted]), ..left };
                self.terms.relate(*relation, left, right)
            }
            _ => Truth::OPEN,
        }
    }

    /// The value of `expr` as one of the result `field`.
    pub fn assigned(&mut self, expr: &Expr, field: usize) -> Val {
        match self.model.fields[field].kind {
            Type::Flag => {
                let truth = self.condition(expr);
                self.terms.flag_value(truth)
            }
            Type::Choice(_) => self.choice(expr, field),
            _ => self.number(expr),
        }
    }

    /// The entry of `table` at the position that `value` holds.
    fn looked_up(&mut self, value: Val, table: &[Num], first: usize) -> Num {
        if let [only] = table {
            return *only;
        }
        let (low, high) = table.split_at(table.len() / 2);
        let early = self.terms.compare(Relation::Less, value.number(), position(first + low.len()));
        let (low, high) = (self.looked_up(value, low, first), self.looked_up(value, high, first + low.len()));
        self.terms.choose(early, low, high)
    }

    /// A position in the list of the field `list`; -1 for a value that is not in it.
    fn choice(&mut self, expr: &Expr, list: usize) -> Val {
        let ExprKind::Name(name) = expr.kind else { return Val::OPEN };
        let value = self.named(name);
        let wanted = self.model.fields[list].choices();
        let own = self.model.field_of(name).map_or(wanted, |field| self.model.fields[field].choices());
        if own == wanted {
            return value;
        }
        let place = |text: &String| wanted.iter().position(|other| other.to_lowercase() == text.to_lowercase());
        let table: Vec<Num> = own.iter().map(|text| place(text).map_or(Num::whole(Int::of(-1)), position)).collect();
        Val { data: Data::Number(self.looked_up(value, &table, 0)), ..value }
    }

    pub fn number(&mut self, expr: &Expr) -> Val {
        match &expr.kind {
            ExprKind::Number(number) | ExprKind::Timed(number, _) => Val::of((*number).into()),
            ExprKind::Arith(op, date, span)
                if let Some(years) = years(span).filter(|_| self.model.calendar_of(date) == Some(Calendar::Date)) =>
            {
                let date = self.number(date);
                self.terms.years_later(date, if *op == Arith::Subtract { -years } else { years })
            }
            ExprKind::Name(name) => {
                let value = self.named(*name);
                let listed = self.model.field_of(*name).and_then(|field| self.model.fields[field].numeric_choices());
                let Some(numbers) = listed else { return value };
                let table: Vec<Num> = numbers.into_iter().map(Num::from).collect();
                Val { data: Data::Number(self.looked_up(value, &table, 0)), ..value }
            }
            ExprKind::Arith(op, left, right) => {
                let (left, right) = (self.number(left), self.number(right));
                self.calculate(*op, left, right)
            }
            ExprKind::Call(function, arguments) => {
                let values: Vec<Val> = arguments.iter().map(|argument| self.number(argument)).collect();
                let numbers: Vec<Num> = values.iter().map(|value| value.number()).collect();
                let known = self.terms.and(values.iter().map(|value| value.known));
                Val { known, data: Data::Number(self.call(*function, numbers[0], &numbers[1..])) }
            }
            _ => Val::OPEN,
        }
    }

    pub fn calculate(&mut self, op: Arith, left: Val, right: Val) -> Val {
        let terms = &mut self.terms;
        let (a, b) = (left.number(), right.number());
        let mut exists = Lit::TRUE;
        let number = match op {
            Arith::Add => terms.add(a, b, 1),
            Arith::Subtract => terms.add(a, b, -1),
            Arith::Multiply => terms.multiply(a, b),
            Arith::PercentOf => {
                let share = terms.multiply(a, Num::ratio(1, 100));
                terms.multiply(share, b)
            }
            Arith::Divide | Arith::Remainder => {
                let inverse;
                (inverse, exists) = terms.inverse(b);
                let quotient = terms.multiply(a, inverse);
                if op == Arith::Divide {
                    quotient
                } else {
                    let times = terms.rounded_down(quotient);
                    let used = terms.multiply(times, b);
                    terms.add(a, used, -1)
                }
            }
        };
        Val { known: terms.and([left.known, right.known, exists]), data: Data::Number(number) }
    }

    fn call(&mut self, function: Function, first: Num, rest: &[Num]) -> Num {
        let terms = &mut self.terms;
        match function {
            Function::Length | Function::Count => first,
            Function::Negate => terms.negate(first),
            Function::Abs => {
                let (negative, opposite) = (terms.compare(Relation::Less, first, Num::ZERO), terms.negate(first));
                terms.choose(negative, opposite, first)
            }
            Function::Min | Function::Max => rest.iter().fold(first, |best, &next| {
                let keep = if function == Function::Min { Relation::AtMost } else { Relation::AtLeast };
                let keep = terms.compare(keep, best, next);
                terms.choose(keep, best, next)
            }),
            Function::Round | Function::Floor | Function::Ceil => {
                let places = rest.first().map_or(0, |places| places.top.offset);
                let power = 10_i128.pow(places.unsigned_abs() as u32);
                let (top, bottom) = if places < 0 { (1, power) } else { (power, 1) };
                let shifted = terms.multiply(first, Num::ratio(top, bottom));
                let whole = match function {
                    Function::Floor => terms.rounded_down(shifted),
                    Function::Ceil => terms.rounded_up(shifted),
                    _ => terms.rounded(shifted),
                };
                terms.multiply(whole, Num::ratio(bottom, top))
            }
        }
    }
}
