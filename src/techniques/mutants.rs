//! The ways in which a programmer could get one expression slightly wrong.

use crate::model::syntax::{Arith, ExprKind, Function, Relation, Type};
use crate::model::{Expr, Model, Ref};
use rust_decimal::Decimal;

pub const WRONG_COMPARISON: &str = "wrong comparison";
pub const BOUNDARY_OFF: &str = "boundary off by a step";
pub const AND_OR_SWAPPED: &str = "and/or swapped";
pub const CONDITION_DROPPED: &str = "condition dropped";
pub const CONDITION_NEGATED: &str = "condition negated";
pub const WRONG_VARIABLE: &str = "wrong variable";
pub const WRONG_CONSTANT: &str = "wrong constant";
pub const WRONG_OPERATOR: &str = "wrong operator";
pub const RULE_DROPPED: &str = "rule dropped";

/// A kind of fault, and the expression with that fault.
pub type Mutant = (&'static str, Expr);

/// A yes/no input is mistaken for this many others, and a number or a choice value for `FEW`.
/// Longer lists of conditions than this have their `and` or `or` swapped only as a whole.
const MANY: usize = 15;
const FEW: usize = 2;

pub struct Mutator<'a> {
    pub model: &'a Model,
    /// The inputs that could be used by mistake, the likeliest first.
    pub nearby: &'a [usize],
}

impl Mutator<'_> {
    /// Faults in the outermost part of a condition. `step` is that of a comparison of numbers.
    pub fn of_condition(&self, expr: &Expr, step: Option<Decimal>) -> Vec<Mutant> {
        let mut all: Vec<Mutant> = Vec::new();
        match &expr.kind {
            ExprKind::And(parts) => all.extend(swapped(parts, true)),
            ExprKind::Or(parts) => all.extend(swapped(parts, false)),
            ExprKind::Name(_) => all.extend(self.of_value(expr)),
            ExprKind::Compare(relation, left, right) => {
                let of_numbers = self.model.compared_choice(*relation, left, right).is_none();
                for other in Relation::ALL
                    .into_iter()
                    .filter(|other| of_numbers && other != relation && *other != relation.negated())
                {
                    all.push((WRONG_COMPARISON, ExprKind::Compare(other, left.clone(), right.clone()).into()));
                }
                let moved = usize::from(!is_constant(left));
                for shift in step.into_iter().flat_map(|step| [step, -step]) {
                    all.push((BOUNDARY_OFF, with_child(expr, moved, shifted(expr.children()[moved], shift))));
                }
                for (side, operand) in [left, right].into_iter().enumerate() {
                    let inner = if is_constant(operand) { Vec::new() } else { self.of_value(operand) };
                    all.extend(inner.into_iter().map(|(kind, operand)| (kind, with_child(expr, side, operand))));
                }
            }
            _ => {}
        }
        all
    }

    /// Faults anywhere in a calculation, a name or a constant.
    pub fn of_value(&self, expr: &Expr) -> Vec<Mutant> {
        let mut all: Vec<Mutant> = self.own_faults(expr).into_iter().map(|(kind, own)| (kind, own.into())).collect();
        let is_rounding = matches!(expr.kind, ExprKind::Call(Function::Round | Function::Floor | Function::Ceil, _));
        if matches!(
            expr.kind,
            ExprKind::Call(Function::Floor | Function::Ceil, _) | ExprKind::Arith(Arith::Remainder, ..)
        ) {
            all.extend(
                [true, false]
                    .into_iter()
                    .filter_map(|up| Some((BOUNDARY_OFF, with_child(expr, 0, self.stepped(expr.children()[0], up)?)))),
            );
        }
        // Rounding to other places is a fault of the rounding, not of a constant.
        for (at, child) in expr.children().into_iter().enumerate().take(if is_rounding { 1 } else { usize::MAX }) {
            all.extend(self.of_value(child).into_iter().map(|(kind, child)| (kind, with_child(expr, at, child))));
        }
        all
    }

    /// `expr` with its first number input off by a step, which moves every stair of a rounding around it.
    fn stepped(&self, expr: &Expr, up: bool) -> Option<Expr> {
        match expr.kind {
            ExprKind::Name(Ref::Field(field)) => {
                let field = &self.model.fields[field];
                (field.is_input() && matches!(field.kind, Type::Number { .. }))
                    .then(|| shifted(expr, if up { field.grid.step } else { -field.grid.step }))
            }
            _ => expr
                .children()
                .into_iter()
                .enumerate()
                .find_map(|(at, child)| Some(with_child(expr, at, self.stepped(child, up)?))),
        }
    }

    fn own_faults(&self, expr: &Expr) -> Vec<(&'static str, ExprKind<Ref>)> {
        let tagged = |kind, all: Vec<ExprKind<Ref>>| all.into_iter().map(|each| (kind, each)).collect();
        match &expr.kind {
            ExprKind::Flag(value) => vec![(WRONG_CONSTANT, ExprKind::Flag(!value))],
            ExprKind::Number(number) | ExprKind::Timed(number, _) => {
                let last_place = Decimal::new(1, number.scale());
                tagged(WRONG_CONSTANT, vec![shifted(expr, last_place).kind, shifted(expr, -last_place).kind])
            }
            ExprKind::Name(Ref::Choice(field, value)) => {
                let count = self.model.fields[*field].choices().len();
                let others = (1..count).take(FEW).filter(|_| *value < count);
                tagged(
                    WRONG_CONSTANT,
                    others.map(|ahead| ExprKind::Name(Ref::Choice(*field, (value + ahead) % count))).collect(),
                )
            }
            ExprKind::Name(Ref::Field(field)) => tagged(
                WRONG_VARIABLE,
                self.mistaken_for(*field).map(|other| ExprKind::Name(Ref::Field(other))).collect(),
            ),
            // Nobody adds two dates.
            ExprKind::Arith(_, _, right) if self.model.calendar_of(right).is_some() => Vec::new(),
            ExprKind::Arith(op, left, right) => {
                vec![(WRONG_OPERATOR, ExprKind::Arith(mistaken(*op), left.clone(), right.clone()))]
            }
            ExprKind::Call(function, arguments) => tagged(WRONG_OPERATOR, other_calls(*function, arguments)),
            _ => Vec::new(),
        }
    }

    fn mistaken_for(&self, field: usize) -> impl Iterator<Item = usize> {
        let own = &self.model.fields[field].kind;
        let alike = move |other: &usize| {
            let [a, b] =
                [field, *other].map(|at| (self.model.fields[at].details.calendar(), self.model.fields[at].size()));
            *other != field
                && a == b
                && match (own, &self.model.fields[*other].kind) {
                    (Type::Number { .. }, Type::Number { .. }) | (Type::Text(_), Type::Text(_)) => true,
                    (own, other) => own == other,
                }
        };
        self.nearby.iter().copied().filter(alike).take(if *own == Type::Flag { MANY } else { FEW })
    }
}

/// An `and` (true) or `or` of `parts` with the other word throughout, and at each single place.
fn swapped(parts: &[Expr], and: bool) -> Vec<Mutant> {
    let joined = |and: bool, parts: Vec<Expr>| match parts.len() {
        1 => parts[0].clone(),
        _ => if and { ExprKind::And(parts) } else { ExprKind::Or(parts) }.into(),
    };
    let mut all = vec![joined(!and, parts.to_vec())];
    for at in (1..parts.len()).filter(|_| parts.len() > 2 && parts.len() <= MANY) {
        let (before, after) = parts.split_at(at);
        // The word takes in just its neighbours, or all that stands before it.
        for start in [at - 1, 0].into_iter().take(at) {
            let pair = joined(!and, vec![joined(and, before[start..].to_vec()), after[0].clone()]);
            all.push(joined(and, [&before[..start], &[pair], &after[1..]].concat()));
        }
        // An `or` among `and`s binds loosest, and so can take in both sides.
        all.extend(
            (and && after.len() > 1)
                .then(|| joined(false, vec![joined(true, before.to_vec()), joined(true, after.to_vec())])),
        );
    }
    all.into_iter().map(|mutant| (AND_OR_SWAPPED, mutant)).collect()
}

/// The operator that is written in place of `op`.
pub fn mistaken(op: Arith) -> Arith {
    match op {
        Arith::Add => Arith::Subtract,
        Arith::Subtract | Arith::Multiply => Arith::Add,
        Arith::Divide | Arith::PercentOf => Arith::Multiply,
        Arith::Remainder => Arith::Divide,
    }
}

fn other_calls(function: Function, arguments: &[Expr]) -> Vec<ExprKind<Ref>> {
    let call = |function| ExprKind::Call(function, arguments.to_vec());
    let left_out = arguments[0].kind.clone();
    match function {
        Function::Length | Function::Count => Vec::new(),
        Function::Abs | Function::Negate => vec![left_out],
        Function::Min | Function::Max => {
            let opposite = call(if function == Function::Min { Function::Max } else { Function::Min });
            arguments.iter().map(|only| only.kind.clone()).chain([opposite]).collect()
        }
        Function::Floor | Function::Ceil => vec![left_out, call(Function::Round)],
        Function::Round => {
            let places = match arguments.get(1).map(|places| &places.kind) {
                Some(ExprKind::Number(places)) => i32::try_from(*places).unwrap_or(0),
                _ => 0,
            };
            let unit = if places < 0 {
                Decimal::from(10_i64.pow(places.unsigned_abs()))
            } else {
                Decimal::new(1, places.unsigned_abs())
            };
            // This differs from rounding only on a tie, which it sends down.
            let mut ties_down = arguments.to_vec();
            ties_down[0] = shifted(&arguments[0], -unit / Decimal::TWO);
            vec![left_out, call(Function::Floor), call(Function::Ceil), ExprKind::Call(Function::Ceil, ties_down)]
        }
    }
}

fn is_constant(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Number(_) | ExprKind::Timed(..))
}

fn shifted(expr: &Expr, by: Decimal) -> Expr {
    let mut moved = expr.clone();
    if let ExprKind::Number(number) | ExprKind::Timed(number, _) = &mut moved.kind
        && let Some(sum) = number.checked_add(by)
    {
        *number = sum;
        return moved;
    }
    let op = if by.is_sign_negative() { Arith::Subtract } else { Arith::Add };
    ExprKind::Arith(op, expr.clone().into(), Box::new(ExprKind::Number(by.abs()).into())).into()
}

fn with_child(expr: &Expr, at: usize, child: Expr) -> Expr {
    let mut changed = expr.clone();
    *changed.children_mut()[at] = child;
    changed
}
