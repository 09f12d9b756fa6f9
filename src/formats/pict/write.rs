//! A model as a PICT file.

use super::parameters::number;
use crate::finding::Severity;
use crate::model::syntax::{Arith, ExprKind, Function, Relation, Type};
use crate::model::{ConstraintKind, Expr, Field, Model, Ref};

/// The inputs of a model and the constraints on them. The error says what PICT has no way to say.
pub fn write(text: &str) -> Result<String, String> {
    let model = Model::new(text);
    if let Some(error) = model.findings.iter().find(|finding| finding.severity == Severity::Error) {
        return Err(format!("The model has an error. {}", error.message));
    }
    let mut writer = Writer { model: &model, invalid: Vec::new(), is_extended: false };
    let (mut constraints, mut left_out) = (Vec::new(), Vec::new());
    for constraint in &model.constraints {
        match constraint.kind {
            ConstraintKind::Limit(_) => {}
            ConstraintKind::Test => left_out.push("required rows"),
            ConstraintKind::Never => constraints.push(writer.forbidden(&constraint.condition)?),
            ConstraintKind::Require => match excluded_values(&constraint.condition) {
                Some(values) => writer.invalid.extend(values),
                None => {
                    left_out.push("tests of rows that break a validity rule");
                    constraints.push(writer.predicate(&constraint.condition, true, false)? + ";");
                }
            },
        }
    }
    left_out.extend((!model.rules.is_empty()).then_some("results and their rules"));
    left_out.extend((!model.steered.seeds.is_empty()).then_some("seed rows"));
    left_out.sort_unstable();
    left_out.dedup();
    let (flags, parameters) = writer.parameters()?;
    let mut comments: Vec<String> = left_out.iter().map(|what| format!("# Left out: {what}.")).collect();
    comments.extend(
        writer
            .is_extended
            .then(|| "# The constraints calculate, which Casewright reads and PICT itself does not.".to_owned()),
    );
    comments.extend((!flags.is_empty()).then(|| format!("# Run with: pict MODEL{flags}")));
    let groups = model.steered.groups.iter().map(|group| {
        let names: Vec<&str> = group.fields.iter().map(|field| model.fields[*field].name.as_str()).collect();
        format!(
            "{{ {} }}{}",
            names.join(", "),
            group.strength.map(|strength| format!(" @ {strength}")).unwrap_or_default()
        )
    });
    let sections = [comments, parameters, groups.collect(), constraints].into_iter().filter(|lines| !lines.is_empty());
    Ok(sections.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n"))
}

/// The fields and values of `a != x and a != y`.
fn excluded_values(condition: &Expr) -> Option<Vec<(usize, usize)>> {
    match &condition.kind {
        ExprKind::Compare(Relation::Unequal, _, right)
            if let ExprKind::Name(Ref::Choice(field, value)) = right.kind =>
        {
            Some(vec![(field, value)])
        }
        ExprKind::And(parts) => parts.iter().map(excluded_values).collect::<Option<Vec<_>>>().map(|all| all.concat()),
        _ => None,
    }
}

fn values(field: &Field) -> Result<Vec<String>, String> {
    match &field.kind {
        Type::Choice(values) => Ok(values.clone()),
        Type::Flag => Ok(vec!["yes".to_owned(), "no".to_owned()]),
        _ => Err(format!("PICT needs a list of values for each input, and “{}” has none.", field.name)),
    }
}

fn escaped(text: &str, closer: char) -> String {
    text.replace('\\', "\\\\").replace(closer, &format!("\\{closer}"))
}

struct Writer<'a> {
    model: &'a Model,
    invalid: Vec<(usize, usize)>,
    /// Whether a constraint has arithmetic.
    is_extended: bool,
}

impl Writer<'_> {
    /// The flags that the marks need, and a line for each input.
    fn parameters(&self) -> Result<(String, Vec<String>), String> {
        let steered = &self.model.steered;
        let inputs = self.model.fields.iter().enumerate().filter(|(_, field)| field.is_input());
        let inputs = inputs.map(|(at, field)| Ok((at, field, values(field)?))).collect::<Result<Vec<_>, String>>()?;
        let aliases = steered.aliases.iter().flat_map(|(_, names)| names);
        let names: Vec<&String> = inputs.iter().flat_map(|(.., values)| values).chain(aliases).collect();
        let mut flags = String::new();
        let mut mark = |flag: char, marks: &str, clashes: fn(&str, char) -> bool| {
            let free = marks.chars().find(|mark| !names.iter().any(|name| clashes(name, *mark)));
            let free = free.ok_or_else(|| format!("The values hold every mark that could separate them: {marks}"))?;
            flags.extend((!marks.starts_with(free)).then(|| format!(" /{flag}:{free}")));
            Ok::<_, String>(free)
        };
        let between = mark('d', ",;^`", |name, mark| name.contains(mark))?;
        let alias = mark('a', "|+=&", |name, mark| name.contains(mark))?;
        let negative = mark('n', "~!?%", |name, mark| name.starts_with(mark))?;
        let mut lines = Vec::new();
        for (at, field, values) in &inputs {
            if field.name.contains(':') || field.name.starts_with(['#', '[', '{', '$']) {
                return Err(format!("PICT would not read “{}” as the name of a parameter.", field.name));
            }
            let value = |(index, name): (usize, &String)| {
                let mut written =
                    if self.invalid.contains(&(*at, index)) { format!("{negative}{name}") } else { name.clone() };
                written.extend(steered.aliases_of(*at, index).map(|other| format!(" {alias} {other}")));
                // A weight keeps the value's own brackets from being taken for one.
                let weight = steered.weight(*at, index);
                if weight > 1 || written.ends_with([')', '>']) { format!("{written} ({weight})") } else { written }
            };
            let values: Vec<String> = values.iter().enumerate().map(value).collect();
            lines.push(format!("{}: {}", field.name, values.join(&format!("{between} "))));
        }
        let differs_in_case = |values: &[String]| {
            values.iter().map(|value| value.to_lowercase()).collect::<rustc_hash::FxHashSet<_>>().len() < values.len()
        };
        flags.extend(inputs.iter().any(|(.., values)| differs_in_case(values)).then_some(" /c"));
        if lines.is_empty() { Err("The model has no inputs.".to_owned()) } else { Ok((flags, lines)) }
    }

    fn forbidden(&mut self, condition: &Expr) -> Result<String, String> {
        match &condition.kind {
            ExprKind::And(parts) if let [first @ .., last] = &parts[..] => {
                let first = first.iter().map(|part| self.predicate(part, true, true)).collect::<Result<Vec<_>, _>>()?;
                Ok(format!("IF {} THEN {};", first.join(" AND "), self.predicate(last, false, false)?))
            }
            _ => Ok(self.predicate(condition, false, false)? + ";"),
        }
    }

    /// What is true when the condition is `wanted`, with no NOT: PICT does not take one at the start of a line.
    fn predicate(&mut self, condition: &Expr, wanted: bool, is_inner: bool) -> Result<String, String> {
        let symbol = |relation: Relation| match if wanted { relation } else { relation.negated() } {
            Relation::Unequal => "<>",
            other => other.symbol(),
        };
        match &condition.kind {
            ExprKind::Not(inner) => self.predicate(inner, !wanted, is_inner),
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let between = if matches!(condition.kind, ExprKind::And(_)) == wanted { " AND " } else { " OR " };
                let all = parts
                    .iter()
                    .map(|part| self.predicate(part, wanted, true))
                    .collect::<Result<Vec<_>, _>>()?
                    .join(between);
                Ok(if is_inner { format!("({all})") } else { all })
            }
            ExprKind::Name(_) => Ok(format!("{} {} \"yes\"", self.operand(condition)?, symbol(Relation::Equal))),
            ExprKind::Compare(relation, left, right) => {
                let swapped = matches!(left.kind, ExprKind::Number(_));
                let (left, relation, right) =
                    if swapped { (right, relation.mirrored(), left) } else { (left, *relation, right) };
                Ok(format!("{} {} {}", self.operand(left)?, symbol(relation), self.operand(right)?))
            }
            _ => Err(self.unsayable(condition)),
        }
    }

    fn operand(&mut self, operand: &Expr) -> Result<String, String> {
        let fields = &self.model.fields;
        self.is_extended |= !operand.children().is_empty();
        match &operand.kind {
            ExprKind::Number(number) => Ok(number.to_string()),
            ExprKind::Name(Ref::Field(field)) if fields[*field].is_input() => {
                Ok(format!("[{}]", escaped(&fields[*field].name, ']')))
            }
            ExprKind::Name(Ref::Choice(field, value)) => {
                let (all, value) = (fields[*field].choices(), &fields[*field].choices()[*value]);
                match all.iter().map(|each| number(each)).collect::<Option<Vec<f64>>>() {
                    None => Ok(format!("\"{}\"", escaped(value, '"'))),
                    Some(all) if all.iter().filter(|each| Some(**each) == number(value)).count() == 1 => {
                        Ok(value.clone())
                    }
                    Some(_) => Err(format!(
                        "PICT takes “{value}” for the same number as another value of “{}”.",
                        fields[*field].name
                    )),
                }
            }
            ExprKind::Arith(op, left, right) if *op != Arith::PercentOf => {
                let symbol = if *op == Arith::Remainder { "%" } else { op.symbol() };
                Ok(format!("({} {symbol} {})", self.operand(left)?, self.operand(right)?))
            }
            ExprKind::Call(Function::Negate, parts) => Ok(format!("-({})", self.operand(&parts[0])?)),
            _ => Err(self.unsayable(operand)),
        }
    }

    fn unsayable(&self, part: &Expr) -> String {
        format!("A constraint of PICT has no way to say “{}”.", self.model.show(part))
    }
}
