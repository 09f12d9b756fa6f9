//! Reads the columns and rules of a decision table.

use super::feel::{self, Feel, Term};
use super::variables::{self, Kind};
use super::xml::{self, Element};
use super::{Decision, Importer};
use crate::model::syntax::{ExprKind, Role};

#[derive(Clone)]
pub struct Row {
    pub id: String,
    /// As model text; `None` if every input entry is `-`.
    pub condition: Option<String>,
    pub outputs: Vec<Feel>,
    pub comment: String,
}

impl<'a> Importer<'a> {
    pub(super) fn table(&mut self, decision: &Decision<'a>, table: Element<'a>) {
        let policy = [table.attribute("hitPolicy").or(Some("UNIQUE")), table.attribute("aggregation")];
        let policy = xml::one_line(&policy.into_iter().flatten().collect::<Vec<_>>().join(" ")).to_uppercase();
        self.lines.push(format!("# {} (hit policy {policy})", decision.name));
        let inputs: Vec<Feel> = xml::children(table, "input").map(|input| self.input(decision, input)).collect();
        let rules = xml::children(table, "rule").enumerate();
        let rows: Vec<Row> = rules.map(|(index, rule)| self.row(decision, &inputs, index + 1, rule)).collect();
        let place = format!("the default output of “{}”", decision.name);
        let mut defaults = Vec::new();
        for output in xml::children(table, "output") {
            let text = xml::feel(output, "defaultOutputEntry").filter(|text| text != "null");
            defaults.push(text.map(|text| self.checked(feel::expression(&text, &self.names), &text, &place, &[])));
        }
        self.apply_policy(decision, table, &policy, rows, &defaults);
    }

    fn input(&mut self, decision: &Decision, input: Element) -> Feel {
        let place = format!("an input column of “{}”", decision.name);
        let text = xml::feel(input, "inputExpression").or(xml::attribute(input, "label")).unwrap_or_default();
        let declared = xml::child(input, "inputExpression").map(|element| variables::parts(self.root, element));
        let declared = declared.into_iter().flatten().next().unwrap_or_default().1;
        let allowed = xml::feel(input, "inputValues").or(declared.allowed.clone());
        let parsed = feel::expression(&text, &self.names);
        if let Ok(parsed) = &parsed
            && let ExprKind::Name(Term::Variable(name)) = &parsed.kind
            && self.variables.obstacle(parsed).is_none()
        {
            self.variables.declare(name, Role::Input, declared).used = true;
        }
        let subject = self.checked(parsed, &text, &place, &[]);
        let computed = matches!(&subject.kind, ExprKind::Name(Term::Variable(name))
            if self.variables.get(name).is_some_and(|variable| variable.role != Role::Input));
        if let Some(allowed) = allowed.filter(|_| subject.kind != ExprKind::Unknown && !computed) {
            self.allow(&subject, &allowed, &place);
        }
        subject
    }

    fn row(&mut self, decision: &Decision, inputs: &[Feel], number: usize, rule: Element) -> Row {
        let id = [format!("{}{number}", decision.prefix)];
        let place = format!("rule {number} of “{}”", decision.name);
        let entries = |name| xml::children(rule, name).map(|entry| xml::content(entry, "text")).collect::<Vec<_>>();
        let (tests, values) = (entries("inputEntry"), entries("outputEntry"));
        let unknown = || Feel::from(ExprKind::Unknown);
        let (mut conditions, mut outputs) = (Vec::new(), Vec::new());
        if tests.len() == inputs.len() && values.len() == decision.results.len() {
            for (input, text) in inputs.iter().zip(&tests).filter(|(_, text)| !["", "-"].contains(&text.as_str())) {
                conditions.push(match input.kind {
                    ExprKind::Unknown => unknown(),
                    _ => self.checked(feel::unary_tests(text, &self.names, input), text, &place, &id),
                });
            }
            for text in &values {
                let parsed = match text.as_str() {
                    _ if rule.parent().is_some_and(super::policy::counts) => {
                        Ok(ExprKind::Name(Term::Text(text.clone())).into())
                    }
                    "" | "-" => Err("an empty output".to_owned()),
                    _ => feel::expression(text, &self.names),
                };
                outputs.push(self.checked(parsed, text, &place, &id));
            }
        } else {
            self.unsupported("a rule with more or fewer entries than the table has columns", "", &place, &id);
            conditions.push(unknown());
            outputs.resize_with(decision.results.len(), unknown);
        }
        let condition = (!conditions.is_empty()).then(|| feel::group(conditions, true));
        let remarks = [xml::content(rule, "description")].into_iter().chain(entries("annotationEntry"));
        let remarks = xml::one_line(&remarks.collect::<Vec<_>>().join(" "));
        let [id] = id;
        Row {
            id,
            condition: condition.map(|condition| self.variables.write(&condition, Some(Kind::Flag), None)),
            outputs,
            comment: if remarks.is_empty() { remarks } else { format!("  # {remarks}") },
        }
    }
}
