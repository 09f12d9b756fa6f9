//! Hit policies, as the model's kinds of rule.

use super::feel::{self, Feel, Term};
use super::table::Row;
use super::variables::{self, Declared, Kind, variable};
use super::xml::Element;
use super::{Decision, Importer};
use crate::finding::{Finding, Kind as FindingKind, Severity};
use crate::model::quote;
use crate::model::syntax::{ExprKind, Function, Role};
use indexmap::IndexSet;

pub fn gives_list(table: Element) -> bool {
    match table.attribute("hitPolicy") {
        Some("COLLECT") => table.attribute("aggregation").is_none(),
        policy => matches!(policy, Some("RULE ORDER" | "OUTPUT ORDER")),
    }
}

pub fn counts(table: Element) -> bool {
    table.attribute("hitPolicy") == Some("COLLECT") && table.attribute("aggregation") == Some("COUNT")
}

fn any_applies(rows: &[Row]) -> String {
    rows.iter().map(|row| format!("applies({})", row.id)).collect::<Vec<_>>().join(" or ")
}

impl Importer<'_> {
    pub(super) fn apply_policy(
        &mut self,
        decision: &Decision,
        table: Element,
        policy: &str,
        mut rows: Vec<Row>,
        defaults: &[Option<Feel>],
    ) {
        if gives_list(table) {
            return self.list(decision, &rows, defaults);
        }
        let place = format!("the table “{}”", decision.name);
        for result in &decision.results {
            if let Some(what) = self.variables.obstacle(&variable(result)) {
                self.unsupported(&format!("the result {what}"), "", &place, &[]);
            }
        }
        let single = decision.results.len() == 1 && defaults.len() == 1;
        match policy {
            "UNIQUE" | "ANY" => self.rules(decision, &rows, false),
            "FIRST" => self.rules(decision, &rows, true),
            "PRIORITY" => {
                let ranked = self.rank(decision, &mut rows);
                if !ranked {
                    self.unsupported("a priority that no list of output values settles", "", &place, &[]);
                }
                self.rules(decision, &rows, ranked);
            }
            "COLLECT SUM" | "COLLECT COUNT" if single => {
                self.total(decision, &rows, counts(table), defaults[0].is_some())
            }
            "COLLECT MIN" if single => self.extreme(decision, rows.clone(), Function::Min),
            "COLLECT MAX" if single => self.extreme(decision, rows.clone(), Function::Max),
            _ => {
                self.unsupported(&format!("the hit policy {policy} with these outputs"), "", &place, &[]);
                rows.iter_mut().for_each(|row| row.outputs.fill(ExprKind::Unknown.into()));
                self.rules(decision, &rows, true);
            }
        }
        for (index, (result, default)) in decision.results.iter().zip(defaults).enumerate() {
            // The model would take a yes/no result to be the opposite elsewhere, but in DMN it is null.
            let always = |value| rows.iter().all(|row| row.outputs[index].kind == ExprKind::Flag(value));
            let open = (always(true) || always(false)).then(|| ExprKind::Unknown.into());
            if let Some(effect) = default.clone().or(open).and_then(|value| self.assignment(result, "=", &value)) {
                self.lines.push(format!("{}0: otherwise {effect}  # no rule matches", decision.prefix));
            }
        }
    }

    fn rule(&mut self, row: &Row, lead: &str, effects: &str) {
        let condition = row.condition.as_deref().unwrap_or("yes");
        self.lines.push(format!("{}: {lead}if {condition} then {effects}{}", row.id, row.comment));
    }

    /// One rule for each row. If they are `ordered`, the first that holds counts.
    fn rules(&mut self, decision: &Decision, rows: &[Row], ordered: bool) {
        for (index, row) in rows.iter().enumerate() {
            let pairs = decision.results.iter().zip(&row.outputs);
            let effects: Vec<String> =
                pairs.filter_map(|(result, value)| self.assignment(result, "=", value)).collect();
            let continues = ordered && index > 0;
            if effects.is_empty() {
                return;
            } else if continues && row.condition.is_none() && index + 1 == rows.len() {
                self.lines.push(format!("{}: else {}{}", row.id, effects.join(", "), row.comment));
            } else {
                self.rule(row, if continues { "else " } else { "" }, &effects.join(", "));
            }
        }
    }

    /// Sorts rows by the place of their outputs in the lists of output values, if those settle it.
    fn rank(&self, decision: &Decision, rows: &mut [Row]) -> bool {
        let listed = |(column, result): (usize, &String)| {
            let text = self.variables.get(result)?.declared.allowed.as_ref()?;
            Some((column, variables::literals(&feel::unary_tests(text, &self.names, &variable(result)).ok()?)?))
        };
        let lists: Vec<(usize, Vec<Feel>)> = decision.results.iter().enumerate().filter_map(listed).collect();
        let rank = |row: &Row| -> Option<Vec<usize>> {
            lists
                .iter()
                .map(|(column, values)| values.iter().position(|value| *value == row.outputs[*column]))
                .collect()
        };
        let settled = !lists.is_empty() && rows.iter().all(|row| rank(row).is_some());
        if settled {
            rows.sort_by_cached_key(rank);
        }
        settled
    }

    fn total(&mut self, decision: &Decision, rows: &[Row], count: bool, has_default: bool) {
        let result = &decision.results[0];
        let Some(start) = self.assignment(result, "=", &ExprKind::Number(0.into()).into()) else { return };
        // A count of nothing is 0, but a sum of nothing is null.
        if count && !has_default {
            self.lines.push(start);
        } else if !rows.is_empty() {
            self.lines.push(format!("if {} then {start}", any_applies(rows)));
        }
        let one = ExprKind::Number(1.into()).into();
        for row in rows {
            let effect = self.assignment(result, "+=", if count { &one } else { &row.outputs[0] });
            self.rule(row, "", &effect.unwrap_or_default());
        }
        let distinct: IndexSet<String> = rows.iter().map(|row| shown(&row.outputs[0])).collect();
        if distinct.len() < rows.len() {
            let message = format!(
                "Some rules of “{}” have the same output. Each rule that matches is counted here, \
                 but some DMN engines count equal outputs once.",
                decision.name
            );
            self.report(Finding::new(FindingKind::Ambiguous, Severity::Warning, message));
        }
    }

    fn extreme(&mut self, decision: &Decision, mut rows: Vec<Row>, function: Function) {
        let number = |row: &Row| match row.outputs[0].kind {
            ExprKind::Number(number) => Some(if function == Function::Max { -number } else { number }),
            _ => None,
        };
        let constant = rows.iter().all(|row| number(row).is_some());
        rows.sort_by_key(number);
        self.rules(decision, &rows, true);
        for row in rows.iter().skip(1).filter(|_| !constant) {
            let result = &decision.results[0];
            let both = ExprKind::Call(function, vec![variable(result), row.outputs[0].clone()]).into();
            if let Some(effect) = self.assignment(result, "=", &both) {
                self.rule(&Row { comment: String::new(), ..row.clone() }, "", &effect);
            }
        }
    }

    /// A yes/no result for each entry that the list can hold.
    fn list(&mut self, decision: &Decision, rows: &[Row], defaults: &[Option<Feel>]) {
        let message = format!(
            "“{}” gives a list. Tests check which entries are in it, but not their order or how often each occurs.",
            decision.name
        );
        self.report(Finding::new(FindingKind::Assumption, Severity::Note, message));
        let mut rows = rows.to_vec();
        if let Some(outputs) = defaults.iter().cloned().collect::<Option<Vec<Feel>>>().filter(|_| !rows.is_empty()) {
            let condition = Some(format!("not ({})", any_applies(&rows)));
            rows.push(Row {
                id: format!("{}0", decision.prefix),
                condition,
                outputs,
                comment: "  # the default".to_owned(),
            });
        }
        let mut entries = IndexSet::new();
        for row in &rows {
            let entry = row.outputs.iter().map(shown).collect::<Vec<_>>().join(", ");
            let flag = Declared { kind: Some(Kind::Flag), ..Declared::default() };
            let name =
                quote(&self.variables.declare(&format!("{} includes {entry}", decision.name), Role::Output, flag).name);
            self.rule(row, "", &name);
            entries.insert(name);
        }
        self.lines.extend(entries.iter().map(|name| format!("not {name}")));
    }
}

fn shown(value: &Feel) -> String {
    super::xml::one_line(&value.written(&|(Term::Variable(name) | Term::Text(name))| name.clone()))
}
