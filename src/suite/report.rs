//! The figures and tables that describe a finished suite.

use super::aims::Aims;
use super::types::*;
use super::verify::Case;
use crate::data::Verdict as Judged;
use crate::limits::MAX_LEVELS;
use crate::logic::Evaluator;
use crate::model::ConstraintKind;
use crate::model::syntax::Type;
use crate::solver::Proof;
use crate::techniques::blame::blockers;
use crate::techniques::{Design, Source};
use crate::text::{capitalised, roughly};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;

/// For each goal. `first` gives the first case that covers it.
pub fn outcomes(design: &mut Design, aims: &Aims, cases: &[Case], first: &[Option<usize>]) -> Vec<Outcome> {
    let outcome = |(goal, first): (usize, &Option<usize>)| match (first, &aims.proofs[goal], design.goals[goal].source)
    {
        (Some(case), ..) => Outcome::Covered(cases[*case].id.clone()),
        (_, Proof::Possible(_), _) => Outcome::Missed,
        (_, Proof::NotDecided, _) => Outcome::NotDecided,
        (.., Source::Rule(rule)) if design.logic.is_obscured(rule) => Outcome::NotDecided,
        (.., source) if design.goals[goal].fault.is_some() => Outcome::Impossible(design.requirements(source).to_vec()),
        _ => Outcome::Impossible(blockers(design, goal)),
    };
    first.iter().enumerate().map(outcome).collect()
}

pub fn coverage(design: &Design, outcomes: &[Outcome], first: &[Option<usize>], cases: usize) -> Coverage {
    let reports = design.goals.iter().zip(outcomes).map(|(goal, outcome)| GoalReport {
        technique: goal.technique,
        kind: goal.fault.map(str::to_owned),
        text: capitalised(&goal.text),
        requirements: design.requirements(goal.source).to_vec(),
        outcome: outcome.clone(),
    });
    Coverage::of(reports.zip(first.iter().copied()), cases)
}

impl Coverage {
    /// Takes each goal and fault with the index of the first of `tests` tests that covers it.
    pub(crate) fn of(reports: impl Iterator<Item = (GoalReport, Option<usize>)>, tests: usize) -> Self {
        let mut coverage = Self { curve: vec![Reached::default(); tests], ..Self::default() };
        for (report, first) in reports {
            let is_fault = report.technique == Technique::Fault;
            if is_fault { &mut coverage.faults } else { &mut coverage.goals }.push(report);
            if let Some(reached) = first.map(|test| &mut coverage.curve[test]) {
                *if is_fault { &mut reached.faults } else { &mut reached.goals } += 1;
            }
        }
        let mut so_far = Reached::default();
        for reached in &mut coverage.curve {
            so_far = Reached { goals: so_far.goals + reached.goals, faults: so_far.faults + reached.faults };
            *reached = so_far;
        }
        coverage
    }
}

pub fn domains(design: &Design, outcomes: &[Outcome], first: &[Option<usize>], cases: &[Case]) -> Vec<DomainRow> {
    let mut at = Evaluator::default();
    let mut point = |(role, wanted, goal): &(Role, String, usize)| {
        let value = first[*goal].zip(design.goals[*goal].measure.as_ref()).and_then(|(case, measure)| {
            at.go_to(&cases[case].point);
            measure.value(&design.logic.terms, &mut at)
        });
        DomainPoint { role: *role, wanted: wanted.clone(), value, outcome: outcomes[*goal].clone() }
    };
    let rows = design.domains.iter().map(|plan| DomainRow {
        condition: plan.condition.clone(),
        requirements: design.requirements(plan.source).to_vec(),
        points: plan.points.iter().map(&mut point).collect(),
    });
    rows.collect()
}

/// A test that is rejected for another input's sake puts no point on the line.
pub fn lines(design: &Design, fields: &[usize], cases: &[Case]) -> Vec<NumberLine> {
    let model = design.model;
    let at_fault: Vec<Vec<usize>> = cases
        .iter()
        .map(|case| {
            case.broken.iter().flat_map(|broken| model.fields_in(&model.constraints[*broken].condition)).collect()
        })
        .collect();
    let line = |at: usize| {
        let field = &model.fields[at];
        let mut used: BTreeMap<i128, Vec<String>> = BTreeMap::new();
        for (case, _) in cases.iter().zip(&at_fault).filter(|(_, fields)| fields.is_empty() || fields.contains(&at)) {
            used.entry(case.point[at]).or_default().push(case.id.clone());
        }
        let partitions = design.partitions[at].iter().map(|&(interval, valid)| {
            let (from, to) = design.partition_ends(at, interval);
            let points = used.range(interval.low..=interval.high);
            let points =
                points.map(|(position, tests)| TestPoint { value: field.number_at(*position), tests: tests.clone() });
            Partition { from, to, valid, points: points.collect() }
        });
        NumberLine {
            field: field.name.clone(),
            length: matches!(field.kind, Type::Text(_)),
            counted: field.details.is_selection(),
            partitions: partitions.collect(),
        }
    };
    let measured = |at: &usize| model.fields[*at].is_input() && model.fields[*at].is_measured();
    fields.iter().copied().filter(measured).map(line).collect()
}

pub fn columns(model: &crate::model::Model, fields: &[usize]) -> Vec<Column> {
    let column = |at: usize, field: &crate::model::Field| Column {
        name: field.name.clone(),
        input: field.is_input(),
        numeric: matches!(field.kind, Type::Number { .. }) && field.details.calendar().is_none(),
        unit: field.unit.clone(),
        requirements: field.requirements.clone(),
        set_by: set_by(model, at),
    };
    fields.iter().map(|at| column(*at, &model.fields[*at])).collect()
}

fn set_by(model: &crate::model::Model, result: usize) -> Vec<String> {
    let (mut fields, mut ids) =
        (IndexSet::<_, FxBuildHasher>::from_iter([result]), IndexSet::<_, FxBuildHasher>::default());
    let mut done = 0;
    while let Some(&field) = fields.get_index(done) {
        done += 1;
        for &(rule, effect) in model.stages_of(field).flat_map(|at| &model.stages[at].effects) {
            let rule = &model.rules[rule];
            ids.extend(&rule.requirements);
            let read =
                rule.condition.iter().chain([&rule.effects[effect].value]).flat_map(|expr| model.fields_in(expr));
            fields.extend(read.filter(|at| model.fields[*at].role != crate::model::syntax::Role::Output));
        }
    }
    ids.into_iter().cloned().collect()
}

impl Suite {
    /// Adds a column for each expected result that comes from the inputs' own details, if some test has it.
    pub(crate) fn add_data_columns(&mut self) {
        for name in [crate::data::MESSAGE, crate::data::KEPT] {
            let is_used = self.tests.iter().flat_map(|test| &test.steps).any(|step| step.expected.contains_key(name));
            if is_used && self.fields.iter().all(|column| column.name != name) {
                self.fields.push(Column { name: name.to_owned(), ..Column::default() });
            }
        }
    }
}

/// Texts count once for each length.
pub fn exhaustive(design: &Design, fields: &[usize]) -> String {
    let model = design.model;
    let mut own_rules = vec![Vec::new(); model.fields.len()];
    for (at, constraint) in
        model.constraints.iter().enumerate().filter(|(_, each)| each.kind == ConstraintKind::Require)
    {
        if let [only] = model.fields_in(&constraint.condition)[..] {
            own_rules[only].push(design.logic.kept[at]);
        }
    }
    let (mut count, mut point, mut evaluator) = (1.0, vec![0; model.fields.len()], Evaluator::default());
    for &at in fields.iter().filter(|at| model.fields[**at].is_input()) {
        let (field, Some(range)) = (&model.fields[at], design.valid_range(at)) else { continue };
        let ranged = matches!(field.kind, Type::Number { .. } | Type::Text(_));
        if ranged && !matches!(design.partition_ends(at, range), (Some(_), Some(_))) {
            return super::INFINITE.to_owned();
        }
        let is_valid = |position: &i128| {
            point[at] = *position;
            evaluator.go_to(&point);
            own_rules[at].iter().all(|kept| evaluator.holds(&design.logic.terms, *kept))
        };
        let values = match own_rules[at].is_empty() || range.width() as f64 >= MAX_LEVELS as f64 {
            true => range.width() as f64 + 1.0,
            false => (range.low..=range.high).filter(is_valid).count() as f64,
        };
        count *= values + field.stock.specials().filter(|class| class.verdict == Judged::Omitted).count() as f64;
    }
    roughly(count)
}
