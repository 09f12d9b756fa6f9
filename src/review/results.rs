//! Inputs for which the requirements give a result two values, or none.

use super::example;
use crate::finding::{Finding, Kind, Severity};
use crate::logic::{Evaluator, Lit, Num, StageState, Val};
use crate::model::syntax::{Arith, ExprKind, Relation};
use crate::model::{Expr, Stage, StageKind};
use crate::solver::Proof;
use crate::techniques::{Design, Source};
use crate::text::capitalised;
use crate::value::Values;

/// Further conflicts on one result are reported once these are settled.
const MAX_CONFLICTS: usize = 5;
pub const OPEN_CAUSES: &str =
    "Look for an unknown part, a result with no value, a division by zero, or a value that needs rounding.";

fn base_stages<'m>(design: &Design<'m>) -> Vec<(&'m Stage, StageState)> {
    let stages = design.model.stages.iter().zip(design.logic.stages.iter().copied());
    stages.filter(|(stage, _)| matches!(stage.kind, StageKind::Base(_))).collect()
}

/// Looks for valid input with `problem`, where no later rule settles the result.
fn search(design: &mut Design, field: usize, problem: Lit) -> Proof {
    let unsettled = design.logic.terms.and([problem, !design.logic.field(field).known, !design.logic.void[field]]);
    design.ask(design.valid(Source::Field(field)), unsettled)
}

fn not_decided(design: &Design, field: usize, what: &str) -> Finding {
    let field = &design.model.fields[field];
    let message =
        format!("The search for {what} in the rules for “{}” ran out of budget, so there may be one.", field.name);
    Finding::new(Kind::Limit, Severity::Note, message)
        .about(&field.requirements)
        .suggest("Generate with thorough effort.")
}

pub fn conflicts(design: &mut Design) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (stage, state) in base_stages(design) {
        let mut wanted = state.conflict;
        for _ in 0..MAX_CONFLICTS {
            let proof = search(design, stage.field, wanted);
            findings.extend((proof == Proof::NotDecided).then(|| not_decided(design, stage.field, "a conflict")));
            let Some((point, pair)) = proof.point().and_then(|point| Some((point, disagreeing(design, stage, point)?)))
            else {
                break;
            };
            let firing = pair.map(|rule| design.logic.rules[rule].fires.yes);
            findings.push(conflict(design, stage.field, pair, example(design, &firing, point)));
            let both = design.logic.terms.and(firing);
            wanted = design.logic.terms.and([!both, wanted]);
        }
    }
    findings
}

/// The conflict or the gap that leaves a result open at `point`, which comes about as `when` says.
pub fn hole_at(design: &mut Design, field: usize, point: &[i128], when: String) -> Option<Finding> {
    let base = design.model.stages_of(field).last()?;
    match disagreeing(design, &design.model.stages[base], point) {
        Some(pair) => Some(conflict(design, field, pair, (Values::default(), when))),
        None if Evaluator::at(point).holds(&design.logic.terms, design.logic.stages[base].gap) => {
            Some(gap(design, field, (Values::default(), when)))
        }
        None => {
            let field = &design.model.fields[field];
            let message = format!("“{}” cannot be worked out {when}. No test states it there.", field.name);
            let finding = Finding::new(Kind::Gap, Severity::Warning, message).about(&field.requirements).at(field.span);
            Some(finding.suggest(OPEN_CAUSES))
        }
    }
}

/// Two of the strongest rules that fire at `point`, with different values.
fn disagreeing(design: &mut Design, stage: &Stage, point: &[i128]) -> Option<[usize; 2]> {
    let (rules, logic) = (&design.model.rules, &mut design.logic);
    let mut at = Evaluator::at(point);
    let firing = stage.effects.iter().filter(|(rule, _)| at.holds(&logic.terms, logic.rules[*rule].fires.yes));
    let mut firing: Vec<_> = firing.filter_map(|&(rule, effect)| Some((rule, logic.effects[rule][effect]?))).collect();
    firing.retain(|(_, value)| at.holds(&logic.terms, value.known));
    let strongest = firing.iter().map(|(rule, _)| rules[*rule].level).max()?;
    firing.retain(|(rule, _)| rules[*rule].level == strongest);
    let (first, value) = firing[0];
    firing.into_iter().find_map(|(other, other_value)| {
        let different = logic.terms.differ(value.data, other_value.data);
        at.holds(&logic.terms, different).then_some([first, other])
    })
}

fn conflict(design: &Design, field: usize, pair: [usize; 2], (witness, when): (Values, String)) -> Finding {
    let model = design.model;
    let [first, second] = pair.map(|rule| model.rule_name(rule));
    let name = &model.fields[field].name;
    let message = format!(
        "{}, {first} and {second} both apply, and they disagree. No test states “{name}” there.",
        capitalised(&when)
    );
    Finding::new(Kind::Conflict, Severity::Error, message)
        .about(&model.rules[pair[0]].requirements)
        .about(&model.rules[pair[1]].requirements)
        .at(model.rules[pair[1]].span)
        .shown_by(witness)
        .suggest(
            "Narrow one of the conditions so that they do not overlap, or start the rule that wins with “However,”.",
        )
}

fn gap(design: &Design, at: usize, (witness, when): (Values, String)) -> Finding {
    let (model, field) = (design.model, &design.model.fields[at]);
    let message = format!("No rule says what “{}” is {when}. No test states it there.", field.name);
    let finding = Finding::new(Kind::Gap, Severity::Warning, message).shown_by(witness).at(field.span);
    let finding = model.rules_setting(at).fold(finding, |finding, rule| finding.about(&model.rules[rule].requirements));
    let finding = finding.suggest("Add a rule for this case, or say what holds in all other cases.");
    super::assumptions::defaults(field).into_iter().fold(finding, Finding::fixed_by)
}

pub fn gaps(design: &mut Design) -> Vec<Finding> {
    let model = design.model;
    let mut findings = Vec::new();
    for (stage, state) in base_stages(design) {
        // A result with no rules at all is reported as unused.
        let proof = if model.rules_setting(stage.field).next().is_none() {
            Proof::Impossible
        } else {
            search(design, stage.field, state.gap)
        };
        findings.extend((proof == Proof::NotDecided).then(|| not_decided(design, stage.field, "a gap")));
        let Some(point) = proof.point() else { continue };
        findings.push(gap(design, stage.field, example(design, &[state.gap], point)));
    }
    findings.extend(divisions_by_zero(design));
    findings
}

fn divisions_by_zero(design: &mut Design) -> Vec<Finding> {
    let (model, logic) = (design.model, &mut design.logic);
    // Each expression, with when it is needed and has no value.
    let mut uses: Vec<(Source, &Expr, Lit)> = Vec::new();
    for (at, rule) in model.rules.iter().enumerate() {
        let fires = logic.rules[at].fires;
        uses.extend(
            rule.condition
                .iter()
                .map(|condition| (Source::Rule(at), condition, logic.terms.and([!fires.yes, !fires.no]))),
        );
        let effects = rule.effects.iter().zip(logic.effects[at].iter().flatten());
        uses.extend(
            effects
                .map(|(effect, value)| (Source::Rule(at), &effect.value, logic.terms.and([fires.yes, !value.known]))),
        );
    }
    uses.extend(
        model
            .constraints
            .iter()
            .enumerate()
            .map(|(at, each)| (Source::Constraint(at), &each.condition, !logic.settled[at])),
    );
    let mut findings = Vec::new();
    for (source, expr, open) in uses.into_iter().filter(|(.., open)| *open != Lit::FALSE) {
        let given = if let Source::Rule(_) = source { design.valid(source) } else { design.within_limits(source) };
        expr.walk(&mut |part| {
            let ExprKind::Arith(Arith::Divide | Arith::Remainder, _, divisor) = &part.kind else { return };
            let value = design.logic.number(divisor);
            let zero = design.logic.terms.relate(Relation::Equal, value, Val::of(Num::ZERO)).yes;
            let wanted = design.logic.terms.and([zero, open]);
            let Proof::Possible(point) = design.ask(given, wanted) else { return };
            let (witness, when) = example(design, &[zero], &point);
            let message = format!("“{}” divides by zero {when}. No test states a result there.", model.show(part));
            let suggestion = format!("Rule out that {} is 0, or say what holds then.", model.show(divisor));
            let finding = Finding::new(Kind::Gap, Severity::Warning, message).about(design.requirements(source));
            findings.push(finding.at(part.span).shown_by(witness).suggest(suggestion));
        });
    }
    findings
}
