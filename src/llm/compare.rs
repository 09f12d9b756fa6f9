//! Looks for input on which an LLM's model and the built-in reader's differ.
//!
//! The two become one model over the LLM's inputs, in which the built-in reader's results are hidden ones with marked
//! names. An input that only the built-in reader has is `?` there, so a difference holds whatever its value.

use super::align::{each_name, each_part};
use super::lines::{Line, written};
use super::passages::Passages;
use crate::finding::{Finding, Kind, Severity};
use crate::logic::{Data, Evaluator, Lit, Num};
use crate::model::behaviour::syntax::Behaviour;
use crate::model::syntax::{Declaration, ExprKind, Role, StatementKind, Type};
use crate::model::{ConstraintKind, Model, key, quote};
use crate::options::{Effort, Options};
use crate::review::example;
use crate::sequences;
use crate::techniques::{Design, Source};
use crate::text::capitalised;
use rustc_hash::FxHashMap;
use std::fmt::Write;
use std::mem::discriminant;

/// In front of the built-in reader's names, and of its requirement ids.
const MARK: &str = "§ ";
const ID_MARK: &str = "_.";
/// The name of a result that says whether input keeps to one of the built-in reader's limits or validity rules.
const VALID: &str = "§§ ";

pub fn disagreements(model: &str, built_in: &[Line], passages: &Passages) -> Vec<Finding> {
    let own = Model::new(model);
    let options = Options { effort: Effort::Quick, ..Options::default() };
    let both = Model::new(&format!("{model}{}", shadow(&own, built_in, passages)));
    let mut design = Design::new(&both, &options);
    let mut findings = results(&mut design);
    findings.extend(validity(&mut design));
    if own.has_behaviour() {
        let other = Model::new(&written(built_in, passages));
        for found in sequences::differences(Design::new(&own, &options), Design::new(&other, &options)) {
            findings.push(
                disagreement(&format!("after {}", found.steps), &found.one, &found.other).about(&found.requirements),
            );
        }
    }
    findings
}

fn disagreement(when: &str, llm: &str, built_in: &str) -> Finding {
    let message =
        format!("{}, the LLM's reading says that {llm}, and the built-in reader's that {built_in}.", capitalised(when));
    Finding::new(Kind::Ambiguous, Severity::Warning, message)
        .suggest("The tests follow the LLM. If it is wrong, reword the requirement or correct the model.")
}

/// The built-in reader's rules, as more lines for the LLM's model.
fn shadow(own: &Model, built_in: &[Line], passages: &Passages) -> String {
    let theirs: FxHashMap<String, _> = own.fields.iter().map(|field| (key(&field.name), field)).collect();
    let starts = |line: &Line| match &line.kind {
        StatementKind::Behaviour(Behaviour::Initially(name, _)) => Some(key(name)),
        _ => None,
    };
    let remembered: Vec<String> = built_in.iter().filter_map(starts).collect();
    // By key: whether it is worked out by rules, and whether the LLM's model has it too.
    let mut fields: FxHashMap<String, (bool, bool)> = FxHashMap::default();
    for line in built_in {
        if let StatementKind::Field(Declaration { name, role, kind, .. }) = &line.kind {
            let shared = theirs.get(&key(name)).is_some_and(|field| discriminant(&field.kind) == discriminant(kind));
            fields.insert(key(name), (*role != Role::Input && !remembered.contains(&key(name)), shared));
        }
    }
    let mut text = String::new();
    for (number, line) in built_in.iter().enumerate() {
        let ids: Vec<String> =
            passages.ids(line.cites.iter().copied()).iter().map(|id| format!("{ID_MARK}{id}")).collect();
        let mut write = |statement: String| {
            _ = writeln!(text, "{}: {statement}", if ids.is_empty() { ID_MARK.to_owned() } else { ids.join(", ") })
        };
        let mut kind = line.kind.clone();
        each_part(&mut kind, &mut |part| match &mut part.kind {
            ExprKind::Name(name) if fields.get(&key(name)) == Some(&(false, false)) => part.kind = ExprKind::Unknown,
            ExprKind::Applies(id) => id.insert_str(0, ID_MARK),
            _ => {}
        });
        each_name(&mut kind, &mut |name| {
            _ = fields.get(&key(name)).filter(|field| field.0).map(|_| name.insert_str(0, MARK))
        });
        let valid = match kind {
            StatementKind::Field(field) if field.name.starts_with(MARK) => {
                write(Declaration { role: Role::Hidden, ..field }.to_string());
                continue;
            }
            StatementKind::Rule(_) => {
                write(kind.to_string());
                continue;
            }
            StatementKind::Field(field) if fields.get(&key(&field.name)) == Some(&(false, true)) => {
                within_limits(&field)
            }
            StatementKind::Require(condition) if !own.has_behaviour() => condition.to_string(),
            _ => continue,
        };
        if !valid.is_empty() {
            write(format!("hidden \"{VALID}{number}\": yes/no"));
            write(format!("\"{VALID}{number}\" = ({valid})"));
        }
    }
    text
}

fn within_limits(field: &Declaration) -> String {
    let (measure, range) = match &field.kind {
        Type::Number { range, .. } => (quote(&field.name), range),
        Type::Text(range) => (format!("length({})", quote(&field.name)), range),
        _ => return String::new(),
    };
    let ends = [(range.low, '>'), (range.high, '<')].into_iter().filter_map(|(end, sign)| {
        end.map(|end| format!("{measure} {sign}{} {}", if end.excluded { "" } else { "=" }, end.value))
    });
    ends.collect::<Vec<_>>().join(" and ")
}

fn unmarked(ids: &[String]) -> Vec<String> {
    ids.iter().map(|id| id.trim_start_matches(ID_MARK).to_owned()).filter(|id| !id.is_empty()).collect()
}

fn results(design: &mut Design) -> Vec<Finding> {
    let fields = design.model.fields.iter().enumerate();
    let places: FxHashMap<String, usize> = fields.clone().map(|(at, field)| (key(&field.name), at)).collect();
    let pairs = fields.filter_map(|(at, field)| Some([*places.get(&key(field.name.strip_prefix(MARK)?))?, at]));
    pairs.filter_map(|pair| difference(design, pair)).collect()
}

fn difference(design: &mut Design, pair: [usize; 2]) -> Option<Finding> {
    let model = design.model;
    let [one, other] = pair.map(|at| &model.fields[at]);
    let [a, b] = pair.map(|at| design.logic.field(at));
    let valid = pair.map(|at| design.valid(Source::Field(at)));
    if one.is_variable() || discriminant(&one.kind) != discriminant(&other.kind) {
        return None;
    }
    // A gap or a conflict that only the built-in reader has: the LLM may have made up an answer to it.
    let is_clear = |rule: usize| !design.logic.is_obscured(rule);
    let is_all_read = model.rules_setting(pair[1]).next().is_some() && model.rules_setting(pair[1]).all(is_clear);
    let base = model.stages_of(pair[1]).last().filter(|_| is_all_read).map(|stage| design.logic.stages[stage]);
    let terms = &mut design.logic.terms;
    let hole = base.map_or(Lit::FALSE, |base| terms.or([base.gap, base.conflict]));
    let mut differ = terms.differ(a.data, b.data);
    if !one.choices().is_empty() {
        // The two lists need not be in one order, and a value that only one has may be another's under a new name.
        let mut ways = Vec::new();
        for (at, value) in other.choices().iter().enumerate() {
            let Some(same) = one.choices().iter().position(|own| key(own) == key(value)) else { continue };
            let [is_one, is_other] = [(a, same), (b, at)]
                .map(|(value, at)| !terms.differ(value.data, Data::Number(Num::ratio(at as i128, 1))));
            ways.push(terms.and([!is_one, is_other]));
        }
        differ = terms.or(ways);
    }
    let (valid, ways) =
        (terms.and(valid), [terms.and([a.known, b.known, differ]), terms.and([a.known, !b.known, hole])]);
    let (wanted, point) = ways.into_iter().find_map(|way| Some((way, design.ask(valid, way).point()?.clone())))?;
    let mut at = Evaluator::at(&point);
    let [llm, built_in] = pair.map(|field| match design.logic.result(field, &mut at) {
        Some((value, _)) => format!("“{}” is {value}", one.name),
        None => format!("the text does not settle “{}”", one.name),
    });
    let [fired, also_fired] = pair.map(|field| {
        let fired = model
            .rules_setting(field)
            .filter(|rule| at.holds(&design.logic.terms, design.logic.rules[*rule].fires.yes));
        fired.flat_map(|rule| unmarked(&model.rules[rule].requirements)).collect::<Vec<_>>()
    });
    let all = [&fired[..], &also_fired].concat();
    let alone: Vec<String> = all.iter().filter(|id| fired.contains(id) != also_fired.contains(id)).cloned().collect();
    let (witness, when) = example(design, &[wanted], &point);
    let blamed = [alone, all, one.requirements.clone()].into_iter().find(|ids| !ids.is_empty()).unwrap_or_default();
    Some(disagreement(&when, &llm, &built_in).about(&blamed).shown_by(witness))
}

/// Input that one reading takes and the other rejects, where the built-in reader has seen a limit or a rule for it.
fn validity(design: &mut Design) -> Vec<Finding> {
    let model = design.model;
    let rules: Vec<usize> = (0..model.fields.len()).filter(|at| model.fields[*at].name.starts_with(VALID)).collect();
    let mut findings = Vec::new();
    let mut ask = |design: &mut Design, given: Lit, shown: &[Lit], ids: &[String], [llm, built_in]: [&str; 2]| {
        let wanted = design.logic.terms.and(shown.iter().copied());
        if let Some(point) = design.ask(given, wanted).point() {
            let (witness, when) = example(design, &shown[..1], point);
            findings.push(disagreement(&when, llm, built_in).about(&unmarked(ids)).shown_by(witness));
        }
    };
    let truths: Vec<_> = rules.iter().map(|at| design.logic.field(*at)).collect();
    let truths: Vec<_> = truths.into_iter().map(|value| design.logic.terms.truth(value)).collect();
    for (at, truth) in rules.iter().zip(&truths) {
        let valid = design.valid(Source::Field(*at));
        ask(design, valid, &[truth.no], &model.fields[*at].requirements, ["the input is valid", "it must be rejected"]);
    }
    let reads = |rule: usize| model.effects_on(rule).into_iter().flat_map(|effect| model.fields_in(&effect.value));
    let read: Vec<Vec<usize>> = rules.iter().map(|rule| reads(*rule).collect()).collect();
    for (at, constraint) in model.constraints.iter().enumerate() {
        let is_list =
            matches!(constraint.kind, ConstraintKind::Limit(field) if !model.fields[field].choices().is_empty());
        let fields = model.fields_in(&constraint.condition);
        let covered = !fields.is_empty() && fields.iter().all(|field| read.iter().any(|own| own.contains(field)));
        if constraint.kind.decides_validity() && !is_list && covered {
            let group = design.group_of(Source::Constraint(at));
            let concerned =
                rules.iter().zip(&truths).filter(|(rule, _)| design.group_of(Source::Field(**rule)) == group);
            let mut shown = vec![!design.logic.kept[at], design.logic.others_kept[at]];
            shown.extend(concerned.map(|(_, truth)| truth.yes));
            ask(design, Lit::TRUE, &shown, &constraint.requirements, ["the input must be rejected", "it is valid"]);
        }
    }
    findings
}
