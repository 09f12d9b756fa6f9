//! Rules and conditions that cannot have any effect.

use super::example;
use crate::finding::{Finding, Kind, Severity};
use crate::logic::{Change, Lit, has_unknown};
use crate::model::ConstraintKind;
use crate::solver::Proof;
use crate::techniques::blame::{clashing, rivals, upstream};
use crate::techniques::{Design, Owner, Source};
use crate::text::{capitalised, listing};

fn limiting(design: &Design, group: usize) -> Vec<usize> {
    let all = design.logic.groups.all[group].constraints.iter().copied();
    all.filter(|at| design.model.constraints[*at].kind != ConstraintKind::Test).collect()
}

fn quoted(design: &Design, constraints: &[usize]) -> String {
    let text = |at: &usize| {
        let constraint = &design.model.constraints[*at];
        let never = if constraint.kind == ConstraintKind::Never { "never " } else { "" };
        format!("“{never}{}”", design.model.show(&constraint.condition))
    };
    listing(&constraints.iter().map(text).collect::<Vec<_>>(), "and")
}

fn involving(design: &Design, finding: Finding, sources: impl IntoIterator<Item = Source>) -> Finding {
    sources.into_iter().fold(finding, |finding, source| finding.about(design.requirements(source)))
}

fn has_valid_input(design: &mut Design, source: Source) -> bool {
    design.ask(design.valid(source), Lit::TRUE).point().is_some()
}

/// Limits and validity rules that no input keeps to.
pub fn contradictions(design: &mut Design) -> Vec<Finding> {
    let mut findings = Vec::new();
    for group in 0..design.logic.groups.all.len() {
        let all = limiting(design, group);
        let kept = design.logic.terms.and(all.iter().map(|at| design.logic.kept[*at]));
        let open: Vec<usize> = all.iter().copied().filter(|at| design.logic.settled[*at] != Lit::TRUE).collect();
        let (kind, constraints, message) = match design.ask(design.logic.groups.all[group].valid, Lit::TRUE) {
            Proof::Possible(_) => continue,
            Proof::NotDecided => (Kind::Limit, all, "No input was found that keeps to"),
            // Whatever is unknown has a finding of its own, and here it costs no tests.
            Proof::Impossible if design.logic.groups.all[group].fields.is_empty() && !open.is_empty() => continue,
            Proof::Impossible if design.ask(Lit::TRUE, kept).point().is_some() => {
                (Kind::Gap, open, "No input is known to keep to")
            }
            Proof::Impossible => (Kind::Conflict, clashing(design, Lit::TRUE, &all), "No input can keep to"),
        };
        let message = format!("{message} {}. These fields are left out of the tests.", quoted(design, &constraints));
        let mut finding = Finding::new(kind, Severity::Error, message).suggest("Correct or remove one of these.");
        finding.span = constraints.last().map(|last| design.model.constraints[*last].span);
        findings.push(involving(design, finding, constraints.into_iter().map(Source::Constraint)));
    }
    findings
}

pub fn idle_rules(design: &mut Design) -> Vec<Finding> {
    let rules = (0..design.model.rules.len()).filter(|at| !design.model.rules[*at].effects.is_empty());
    rules.collect::<Vec<_>>().into_iter().filter_map(|rule| idle_rule(design, rule)).collect()
}

fn idle_rule(design: &mut Design, rule: usize) -> Option<Finding> {
    let (source, state) = (Source::Rule(rule), design.logic.rules[rule]);
    if design.logic.is_obscured(rule) || !has_valid_input(design, source) {
        return None;
    }
    let name = capitalised(&design.model.rule_name(rule));
    let counts = design.logic.counts(rule);
    let finding = match design.ask(design.valid(source), state.fires.yes) {
        Proof::Possible(point) if design.ask(counts, state.fires.yes) == Proof::Impossible => {
            let (witness, when) = example(design, &[state.fires.yes, !counts], &point);
            let message = format!("{name} only applies to cases that are rejected, for example {when}.");
            let finding = Finding::new(Kind::Unreachable, Severity::Warning, message).shown_by(witness);
            involving(design, finding, [source]).suggest("Check its numbers against those of the rule that rejects.")
        }
        Proof::NotDecided => return None,
        Proof::Impossible => (!rejects(design, rule)).then(|| unreachable(design, rule, &name))?,
        Proof::Possible(point) => overridden(design, rule, &name, &point)?,
    };
    Some(finding.at(design.model.rules[rule].span))
}

/// Whether a rule can apply to input that a validity rule then rejects because of it.
fn rejects(design: &mut Design, rule: usize) -> bool {
    let given = design.within_limits(Source::Rule(rule));
    design.logic.feeds_validity(rule) && design.ask(given, design.logic.rules[rule].fires.yes) != Proof::Impossible
}

fn unreachable(design: &mut Design, rule: usize, name: &str) -> Finding {
    let (source, condition) = (Source::Rule(rule), design.logic.rules[rule].condition.yes);
    let finding = |message| {
        Finding::new(Kind::Unreachable, Severity::Warning, message).about(&design.model.rules[rule].requirements)
    };
    if let Proof::Possible(point) = design.prover.ask(&design.logic.terms, design.valid(source), condition) {
        let earlier = rivals(design, rule, &point);
        let (witness, when) = example(design, &[condition, design.logic.rules[rule].reached.no], &point);
        let message = format!("{name} can never apply, because an earlier branch always does, for example {when}.");
        return involving(design, finding(message), earlier)
            .shown_by(witness)
            .suggest("Move it before that branch, or remove it.");
    }
    let model = design.model;
    let written = model.rules[rule].condition.as_ref().map_or_else(String::new, |condition| model.show(condition));
    let start = finding(format!("{name} can never apply: no input meets “{written}”"));
    let constraints = clashing(design, condition, &limiting(design, design.group_of(source)));
    let ending =
        if constraints.is_empty() { ".".to_owned() } else { format!(" as well as {}.", quoted(design, &constraints)) };
    let sources = constraints.into_iter().map(Source::Constraint).chain(upstream(design, rule));
    involving(design, Finding { message: start.message.clone() + &ending, ..start }, sources)
        .suggest("Check its numbers, and whether an “and” should be an “or”.")
}

/// A rule that fires, but without which every result would be the same.
fn overridden(design: &mut Design, rule: usize, name: &str, point: &[i128]) -> Option<Finding> {
    let written = &design.model.rules[rule];
    // A default or an `else` that only spells out what holds anyway is good writing.
    written.condition.as_ref()?;
    let others = rivals(design, rule, point);
    let conditional =
        |source: &Source| matches!(source, Source::Rule(other) if design.model.rules[*other].is_conditional());
    if !others.iter().any(conditional) {
        return None;
    }
    let exposure = design.logic.exposure(Change::Silence(rule));
    let fires = design.logic.rules[rule].fires.yes;
    let seen = design.logic.terms.and([fires, exposure.anywhere]);
    let results: Vec<Lit> = written.effects.iter().map(|effect| design.logic.field(effect.target).known).collect();
    let unsettled = !design.logic.terms.and(results);
    let unsettled = design.logic.terms.and([fires, unsettled]);
    if design.ask(exposure.given, seen) != Proof::Impossible
        || design.ask(exposure.given, unsettled) != Proof::Impossible
    {
        return None;
    }
    let (witness, when) = example(design, &[fires], point);
    let message = format!(
        "{name} never changes a result. Wherever it applies, other rules repeat or override it, for example {when}."
    );
    let finding = Finding::new(Kind::Redundant, Severity::Note, message).about(&written.requirements).shown_by(witness);
    Some(involving(design, finding, others).suggest("Remove it, or check which rule should win."))
}

/// Parts of a condition that make no difference to it.
pub fn redundant_conditions(design: &mut Design) -> Vec<Finding> {
    let model = design.model;
    let limits: rustc_hash::FxHashSet<Lit> = design.logic.kept.iter().copied().collect();
    let mut findings = Vec::new();
    let mut reported = None;
    for site in design.sites.clone().iter().filter(|site| !has_unknown(site.whole)) {
        let source = Source::from(site.owner);
        let Some(neutral) = site.neutral.or(site.is_whole().then_some(true)) else { continue };
        let (given, restates_limit) = match site.owner {
            Owner::Constraint(at) => (design.logic.others_kept[at], design.limited_input(site).is_some()),
            _ => (design.valid(source), limits.contains(&site.truth.yes)),
        };
        let feeds_validity = matches!(source, Source::Rule(rule) if design.logic.feeds_validity(rule));
        let given = if feeds_validity { design.within_limits(source) } else { given };
        if restates_limit || reported == Some(site.owner) {
            continue;
        }
        let matters = design.logic.terms.and([!site.truth.is(neutral), site.decisive]);
        let whole = design.logic.condition(site.whole).yes;
        if design.ask(given, matters) != Proof::Impossible || design.ask(given, whole).point().is_none() {
            continue;
        }
        reported = Some(site.owner);
        let (part, all) = (model.show(site.expr), model.show(site.whole));
        let message = match site.is_whole() {
            true => format!("“{part}” holds for every input that is otherwise valid, so it tells no cases apart."),
            false => {
                format!("In “{all}”, the part “{part}” makes no difference: the rest always gives the same answer.")
            }
        };
        let finding = Finding::new(Kind::Redundant, Severity::Note, message)
            .about(design.requirements(source))
            .at(site.expr.span);
        findings.push(finding.suggest("Remove it, or check its number and whether “and” or “or” was meant."));
    }
    findings
}
