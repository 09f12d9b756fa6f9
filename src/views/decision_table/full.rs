//! The table of every combination of a result's simple conditions.

use super::{Column, Condition, Entry, Form, Table, collapse};
use crate::limits::MAX_TABLE_CONDITIONS;
use crate::logic::{Evaluator, Lit};
use crate::model::edit::key;
use crate::model::syntax::{ExprKind, Type};
use crate::model::{Effect, Model, StageKind};
use crate::options::Options;
use crate::techniques::{Design, Site, decision_table};
use crate::views::probe::{Sample, decide};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

pub fn combinations(text: &str, results: &[String], form: Form, tests: &[Sample]) -> Result<Table, String> {
    let model = Model::new(text);
    let index = |name: &String| model.fields.iter().position(|field| key(&field.name) == key(name));
    let fields: Vec<usize> =
        results.iter().map(index).collect::<Option<_>>().ok_or("The model has errors. See Findings.")?;
    let mut design = Design::new(&model, &Options::default());
    let sites = decision_table::conditions(&design, &fields);
    if sites.len() > MAX_TABLE_CONDITIONS
        && (form == Form::Full || most_columns(&model, &sites) > 1 << MAX_TABLE_CONDITIONS)
    {
        return Err(format!(
            "This result depends on {} conditions. A full table can have {MAX_TABLE_CONDITIONS}, and a collapsed one is made \
             from at most {} possible columns. The Rules form has no such limit.",
            sites.len(),
            1 << MAX_TABLE_CONDITIONS
        ));
    }
    let mut found = decision_table::columns(&mut design, &sites);
    if sites.is_empty() {
        found.push(decision_table::Column {
            cells: Vec::new(),
            lit: Lit::TRUE,
            proof: design.ask(Lit::TRUE, Lit::TRUE),
        });
    }
    let mut possible: IndexMap<Vec<bool>, Column> =
        found.into_iter().map(|each| (each.cells.clone(), column(&mut design, &fields, &each))).collect();
    for test in tests.iter().filter(|test| test.valid) {
        let Some(mut at) = test.evaluator(&model) else { continue };
        let cells: Option<Vec<bool>> = sites.iter().map(|site| decide(&design.logic, &mut at, site.truth)).collect();
        if let Some(column) = cells.and_then(|cells| possible.get_mut(&cells)) {
            column.tests.push(test.id.clone());
        }
    }
    let columns = match form {
        Form::Full => with_impossible(possible.into_iter().collect(), sites.len()),
        _ => collapse(&possible.into_values().collect::<Vec<_>>()),
    };
    let conditions =
        sites.iter().map(|site| Condition { source: model.source(site.expr), label: model.show(site.expr) });
    Ok(Table { conditions: conditions.collect(), results: results.to_vec(), columns })
}

/// A bound on the possible columns: `n` comparisons of a field with constants cut it into `2n + 1` parts at most.
fn most_columns(model: &Model, sites: &[Site]) -> usize {
    let mut counts: FxHashMap<Result<usize, usize>, u32> = FxHashMap::default();
    for (index, site) in sites.iter().enumerate() {
        let sides = site.expr.children();
        let field = sides.iter().find_map(|side| model.sole_field(side));
        let constant = sides.iter().any(|side| model.fields_in(side).is_empty());
        *counts.entry(field.filter(|_| constant).ok_or(index)).or_default() += 1;
    }
    let parts = counts.values().map(|count| (2 * *count as usize + 1).min(2_usize.saturating_pow(*count)));
    parts.fold(1, usize::saturating_mul)
}

fn with_impossible(mut possible: FxHashMap<Vec<bool>, Column>, rows: usize) -> Vec<Column> {
    let column = |number: usize| {
        let cells: Vec<bool> = (0..rows).rev().map(|row| number >> row & 1 == 0).collect();
        possible
            .remove(&cells)
            .unwrap_or_else(|| Column { cells: cells.into_iter().map(Some).collect(), ..Column::default() })
    };
    (0..1 << rows).map(column).collect()
}

/// The cells settle which rules fire, so one input from the column shows it.
fn column(design: &mut Design, fields: &[usize], found: &decision_table::Column) -> Column {
    let mut requirements = IndexSet::new();
    let entries = fields.iter().map(|field| {
        let Some(point) = found.proof.point() else { return Entry::Unknown };
        let mut at = Evaluator::at(point);
        let (base, later) = deciding(design, *field, &mut at);
        requirements
            .extend(base.iter().chain(&later).flat_map(|(rule, _)| design.model.rules[*rule].requirements.clone()));
        entry(design, *field, &mut at, &base, &later)
    });
    let entries = entries.collect();
    let cells = found.cells.iter().copied().map(Some).collect();
    Column { cells, entries, requirements: requirements.into_iter().collect(), ..Column::default() }
}

type Fired<'m> = Vec<(usize, &'m Effect)>;

/// The effects that give the result a value here, each with its rule, and those that then adjust it.
fn deciding<'m>(design: &Design<'m>, field: usize, at: &mut Evaluator) -> (Fired<'m>, Fired<'m>) {
    let (model, logic) = (design.model, &design.logic);
    let (mut base, mut later) = (Vec::new(), Vec::new());
    for stage in model.stages.iter().filter(|stage| stage.field == field) {
        let firing = stage.effects.iter().filter(|(rule, _)| at.holds(&logic.terms, logic.rules[*rule].fires.yes));
        let mut fired: Fired = firing.map(|&(rule, effect)| (rule, &model.rules[rule].effects[effect])).collect();
        let replaces = |(_, effect): &(usize, &Effect)| model.sets_anew(effect);
        if let StageKind::Base(_) = stage.kind {
            let strongest = fired.iter().map(|(rule, _)| model.rules[*rule].level).max();
            fired.retain(|(rule, _)| Some(model.rules[*rule].level) == strongest);
            base = fired;
        } else if fired.iter().any(replaces) {
            (base, later) = (fired, Vec::new());
        } else {
            later.extend(fired);
        }
    }
    (base, later)
}

fn entry(design: &Design, field: usize, at: &mut Evaluator, base: &Fired, later: &Fired) -> Entry {
    let (model, logic) = (design.model, &design.logic);
    let first = model.stages.iter().position(|stage| stage.field == field).map(|stage| logic.stages[stage]);
    let varies = |(_, effect): &(usize, &Effect)| model.fields_in(&effect.value).iter().any(|read| *read != field);
    let calculated = model.fields[field].kind != Type::Flag && base.iter().chain(later).any(varies);
    let formulas: IndexSet<String> = base.iter().map(|(_, effect)| model.source(&effect.value)).collect();
    let known = base.iter().all(|(_, effect)| effect.value.kind != ExprKind::Unknown);
    match logic.result(field, at) {
        _ if at.holds(&logic.terms, logic.void[field]) => Entry::Rejected,
        None if base.is_empty() && first.is_some_and(|first| at.holds(&logic.terms, first.gap)) => Entry::Gap,
        None if base.len() > 1 && first.is_some_and(|first| at.holds(&logic.terms, first.conflict)) => Entry::Conflict,
        Some((value, _)) if !calculated => Entry::Value(value.to_string()),
        // Two formulas may agree for this input, but cannot be stated as one.
        _ if calculated && known && formulas.len() > 1 => Entry::Conflict,
        _ if calculated && known => {
            let steps = later.iter().map(|(_, effect)| model.show_effect(effect));
            Entry::Value(formulas.into_iter().chain(steps).collect::<Vec<_>>().join(", then "))
        }
        _ => Entry::Unknown,
    }
}
