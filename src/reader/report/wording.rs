//! Model statements in plain words.

use crate::model::syntax::*;
use crate::text::listing;

pub fn field(field: &Declaration) -> String {
    let unit = field.unit.as_ref().map_or_else(String::new, |unit| format!(", in {unit}"));
    let kind = match &field.kind {
        _ if field.details != Default::default() => format!("of this kind: {}", crate::model::describe(field)),
        Type::Number { integer, range, step } => {
            let step = step.map_or_else(String::new, |step| format!(", in steps of {step}"));
            format!("{}{}{step}{unit}", if *integer { "a whole number" } else { "a number" }, limits(range))
        }
        Type::Text(range) if *range == Range::default() => "text".to_owned(),
        Type::Text(range) => format!("text with a length{}", limits(range)),
        Type::Choice(values) => listing(values, "or"),
        Type::Flag | Type::Unknown => "yes or no".to_owned(),
    };
    format!("the {} “{}” is {kind}", ["input", "result", "hidden result"][field.role as usize], field.name)
}

fn limits(range: &Range) -> String {
    let end = |bound: Option<Bound>, words: [&str; 2]| {
        bound.map(|bound| format!("{} {}", words[usize::from(bound.excluded)], bound.value))
    };
    let ends: Vec<String> = [end(range.low, ["at least", "more than"]), end(range.high, ["at most", "less than"])]
        .into_iter()
        .flatten()
        .collect();
    if ends.is_empty() { String::new() } else { format!(" of {}", ends.join(" and ")) }
}

pub fn statement(kind: &StatementKind) -> String {
    match kind {
        StatementKind::Rule(rule) => {
            let lead = ["", "otherwise, ", "as an exception, ", "otherwise, "][rule.lead as usize];
            let branch = |branch: &Branch| {
                let condition = branch
                    .condition
                    .as_ref()
                    .map_or_else(String::new, |condition| format!("if {}, then ", expression(condition)));
                condition + &listing(&branch.effects.iter().map(effect).collect::<Vec<_>>(), "and")
            };
            lead.to_owned() + &rule.branches.iter().map(branch).collect::<String>()
        }
        StatementKind::Require(condition) => format!("input is valid only if {}", expression(condition)),
        StatementKind::Class(class) => {
            let verdict = if class.valid { "valid" } else { "invalid" };
            format!("every {} is tested with the {verdict} class “{}”", class.target, class.name)
        }
        StatementKind::Never(condition) => format!("it never happens that {}", expression(condition)),
        StatementKind::Test(condition) => format!("there is a test in which {}", expression(condition)),
        StatementKind::Option(Setting::ThreeValue(three)) => {
            format!("boundaries are tested with {} values", 2 + u8::from(*three))
        }
        StatementKind::Option(Setting::Skip(technique)) => format!("“{}” is left out", technique.label()),
        StatementKind::Option(Setting::Columns) => "every column of the decision tables is tested".to_owned(),
        StatementKind::Option(Setting::Strength(strength)) => {
            format!("every combination of {strength} inputs is tested")
        }
        StatementKind::Option(Setting::Criterion(criterion)) => {
            format!("the tests cover {}", criterion.label().to_lowercase())
        }
        StatementKind::Behaviour(behaviour) => super::behaviour::statement(behaviour),
        other => other.to_string(),
    }
}

pub fn effect(effect: &Effect<String>) -> String {
    let (target, value) = (&effect.target, expression(&effect.value));
    match (&effect.value.kind, effect.op) {
        (ExprKind::Flag(true), _) => format!("“{target}” holds"),
        (ExprKind::Flag(false), _) => format!("“{target}” does not hold"),
        (ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) | ExprKind::Compare(..), _) => {
            format!("“{target}” means that {value}")
        }
        (_, Some(Arith::Add)) => format!("{target} goes up by {value}"),
        (_, Some(Arith::Subtract)) => format!("{target} goes down by {value}"),
        (_, Some(_)) => format!("{target} is multiplied by {value}"),
        (_, None) => format!("{target} is {value}"),
    }
}

pub fn expression(whole: &Expr<String>) -> String {
    let part = |part: &Expr<String>| match part.kind {
        ExprKind::And(_) | ExprKind::Or(_) => format!("({})", expression(part)),
        _ => expression(part),
    };
    match &whole.kind {
        ExprKind::And(parts) => parts.iter().map(part).collect::<Vec<_>>().join(" and "),
        ExprKind::Or(parts) => parts.iter().map(part).collect::<Vec<_>>().join(" or "),
        ExprKind::Not(inner) if matches!(inner.kind, ExprKind::Name(_)) => {
            format!("“{}” does not hold", expression(inner))
        }
        ExprKind::Not(inner) if let ExprKind::Applies(id) = &inner.kind => format!("{id} does not apply"),
        ExprKind::Not(inner) => format!("not ({})", expression(inner)),
        ExprKind::Applies(id) => format!("{id} applies"),
        ExprKind::Unknown => "not known".to_owned(),
        ExprKind::Compare(relation @ (Relation::Equal | Relation::Unequal), left, right)
            if let (ExprKind::Arith(Arith::Remainder, number, divisor), ExprKind::Number(rest)) =
                (&left.kind, &right.kind)
                && rest.is_zero() =>
        {
            let not = if *relation == Relation::Equal { "" } else { "not " };
            format!("{} is {not}a multiple of {}", operand(number), operand(divisor))
        }
        ExprKind::Compare(relation, left, right) => {
            let words =
                ["is", "is not", "is less than", "is at most", "is more than", "is at least"][*relation as usize];
            format!("{} {words} {}", expression(left), expression(right))
        }
        ExprKind::Name(name) => name.clone(),
        ExprKind::Arith(op, left, right) => calculation(*op, left, right),
        ExprKind::Call(function, parts) if !parts.is_empty() => call(*function, parts),
        _ => whole.written(&String::clone),
    }
}

/// A part of a calculation, in brackets unless it is a single value.
fn operand(part: &Expr<String>) -> String {
    match part.kind {
        ExprKind::Arith(Arith::PercentOf, ..) | ExprKind::Call(Function::Length, _) => expression(part),
        ExprKind::Arith(..) | ExprKind::Call(..) => format!("({})", expression(part)),
        _ => expression(part),
    }
}

fn calculation(op: Arith, left: &Expr<String>, right: &Expr<String>) -> String {
    let is_sum = |op| matches!(op, Arith::Add | Arith::Subtract);
    let goes_on = matches!(left.kind, ExprKind::Arith(first, ..) if is_sum(first) && is_sum(op));
    let (left, right) = (if goes_on { expression(left) } else { operand(left) }, operand(right));
    match op {
        Arith::Add => format!("{left} plus {right}"),
        Arith::Subtract => format!("{left} minus {right}"),
        Arith::Multiply => format!("{left} times {right}"),
        Arith::Divide => format!("{left} divided by {right}"),
        Arith::Remainder => format!("the remainder of {left} divided by {right}"),
        Arith::PercentOf => format!("{left}% of {right}"),
    }
}

fn call(function: Function, parts: &[Expr<String>]) -> String {
    let all: Vec<String> = parts.iter().map(operand).collect();
    let places = match all.get(1).map(String::as_str) {
        None | Some("0") => "a whole number".to_owned(),
        Some("1") => "1 decimal".to_owned(),
        Some(places) => format!("{places} decimals"),
    };
    match function {
        Function::Round => format!("{} rounded to {places}", all[0]),
        Function::Floor => format!("{} rounded down to {places}", all[0]),
        Function::Ceil => format!("{} rounded up to {places}", all[0]),
        Function::Min => format!("the smaller of {}", listing(&all, "and")),
        Function::Max => format!("the larger of {}", listing(&all, "and")),
        Function::Abs => format!("{} without its sign", all[0]),
        Function::Length => format!("the length of {}", all[0]),
        Function::Count => format!("the number of {}", all[0]),
        Function::Negate => format!("minus {}", all[0]),
    }
}
