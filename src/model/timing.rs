//! Checks that dates, times and periods are combined in ways that make sense, and brings periods to one unit.

use super::checked::{Expr, Field, Model, Ref};
use super::syntax::{Arith, ExprKind, Function};
use crate::data::{Calendar, Format, Period, Timing};
use rust_decimal::Decimal;

/// What a number counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Counts {
    Anything,
    /// A field whose unit is a period. That matters only beside dates and times.
    Unit(Period),
    Span(Period),
    Point(Calendar),
    /// Whatever is needed.
    Unknown,
}

impl Counts {
    pub fn of(field: &Field) -> Self {
        let unit = || field.unit.as_deref().and_then(Period::named).map_or(Self::Anything, Self::Unit);
        field.details.calendar().map_or_else(unit, Self::Point)
    }

    fn words(self) -> String {
        if let Self::Point(calendar) = self { Format::Moment(calendar).one() } else { "a number".to_owned() }
    }
}

/// Brings `expr`, which counts `own`, to the unit of `wanted`.
pub fn fit(expr: &mut Expr, own: Counts, wanted: Counts) -> Result<(), String> {
    match (own, wanted) {
        (Counts::Unknown, _) | (_, Counts::Unknown) | (Counts::Unit(_), Counts::Unit(_)) => Ok(()),
        _ if own == wanted => Ok(()),
        (Counts::Point(calendar), _) | (_, Counts::Point(calendar)) => Err(format!(
            "Here {} meets {}. Use one kind on both sides, written like {}.",
            own.words(),
            wanted.words(),
            calendar.example()
        )),
        (Counts::Unit(from) | Counts::Span(from), Counts::Unit(to) | Counts::Span(to)) if from != to => {
            convert(expr, from, to)
        }
        _ => Ok(()),
    }
}

fn convert(expr: &mut Expr, from: Period, to: Period) -> Result<(), String> {
    let literal = if let ExprKind::Timed(count, _) = expr.kind { from.convert(count, to) } else { None };
    let scaled = |op, by| ExprKind::Arith(op, expr.clone().into(), Expr::new(expr.span, ExprKind::Number(by)).into());
    expr.kind = match (literal, from.convert(Decimal::ONE, to), to.convert(Decimal::ONE, from)) {
        (Some(count), ..) => ExprKind::Timed(count, Timing::Span(to)),
        (_, Some(factor), _) => scaled(Arith::Multiply, factor),
        (.., Some(divisor)) => scaled(Arith::Divide, divisor),
        _ => return Err(format!("A {} is no fixed number of {}s. Write it in {1}s.", from.singular(), to.singular())),
    };
    Ok(())
}

/// Brings two numbers that are compared, added or chosen between to one unit, and gives that.
pub fn align(fields: &[Field], left: &mut Expr, right: &mut Expr) -> Result<Counts, String> {
    let (a, b) = (counts(fields, left)?, counts(fields, right)?);
    meet((left, a), (right, b))
}

fn meet((left, a): (&mut Expr, Counts), (right, b): (&mut Expr, Counts)) -> Result<Counts, String> {
    match left.kind {
        ExprKind::Timed(..) | ExprKind::Number(_) if b != Counts::Anything => fit(left, a, b).map(|()| b),
        _ => fit(right, b, a).map(|()| if a == Counts::Anything { b } else { a }),
    }
}

pub fn counts(fields: &[Field], expr: &mut Expr) -> Result<Counts, String> {
    let no_point = |counts: Counts| match counts {
        Counts::Point(_) => Err(format!("Only a period can be added to or taken from {}.", counts.words())),
        _ => Ok(counts),
    };
    match &mut expr.kind {
        ExprKind::Unknown => Ok(Counts::Unknown),
        ExprKind::Timed(_, Timing::Point(calendar)) => Ok(Counts::Point(*calendar)),
        ExprKind::Timed(_, Timing::Span(period)) => Ok(Counts::Span(*period)),
        ExprKind::Name(Ref::Field(field)) => Ok(Counts::of(&fields[*field])),
        ExprKind::Arith(op, left, right) => match (*op, counts(fields, left)?, counts(fields, right)?) {
            (_, Counts::Unknown, _) | (.., Counts::Unknown) => Ok(Counts::Unknown),
            (Arith::Subtract, a @ Counts::Point(calendar), b @ Counts::Point(_)) => {
                fit(right, b, a).map(|()| Counts::Span(calendar.period()))
            }
            (Arith::Add | Arith::Subtract, date @ Counts::Point(Calendar::Date), _) if years(right).is_some() => {
                Ok(date)
            }
            (Arith::Add | Arith::Subtract, point @ Counts::Point(calendar), span) => {
                fit(right, no_point(span)?, Counts::Span(calendar.period())).map(|()| point)
            }
            (Arith::Add, span, point @ Counts::Point(calendar)) => {
                fit(left, span, Counts::Span(calendar.period())).map(|()| point)
            }
            (Arith::Add | Arith::Subtract, a, b) => meet((left, a), (right, no_point(b)?)),
            (Arith::Multiply, span @ Counts::Span(_), Counts::Anything)
            | (Arith::Multiply, Counts::Anything, span @ Counts::Span(_)) => Ok(span),
            (_, a, b) => no_point(a).and(no_point(b)).map(|_| Counts::Anything),
        },
        ExprKind::Call(Function::Min | Function::Max, parts) => {
            let Some((first, rest)) = parts.split_first_mut() else { return Ok(Counts::Anything) };
            let own = counts(fields, first)?;
            rest.iter_mut().try_fold(own, |own, next| {
                let other = counts(fields, next)?;
                meet((first, own), (next, other))
            })
        }
        ExprKind::Call(_, parts) => no_point(counts(fields, &mut parts[0])?),
        _ => Ok(Counts::Anything),
    }
}

/// The whole number of years that an expression consists of.
pub fn years(expr: &Expr) -> Option<i128> {
    let ExprKind::Timed(count, Timing::Span(Period::Years)) = expr.kind else { return None };
    count.is_integer().then(|| count.normalize().mantissa())
}

impl Model {
    /// The calendar of an expression whose value is a date or a time.
    pub fn calendar_of(&self, expr: &Expr) -> Option<Calendar> {
        match &expr.kind {
            ExprKind::Timed(_, Timing::Point(calendar)) => Some(*calendar),
            ExprKind::Name(name) => self.fields[self.field_of(*name)?].details.calendar(),
            ExprKind::Arith(_, left, right) => self.calendar_of(left).xor(self.calendar_of(right)),
            ExprKind::Call(_, parts) => self.calendar_of(&parts[0]),
            _ => None,
        }
    }
}
