//! Holes in a model's behaviour: what cannot be reached, what is not stated, and what cannot be left.

use super::Study;
use super::explain::{describe, history};
use super::explore::reaching;
use super::publish::situation_of;
use super::run::Reaction;
use super::tour::has_ended;
use crate::finding::{Finding, Fix, Kind, Severity};
use crate::limits::MAX_MISSING_STEPS;
use crate::model::Expr;
use crate::model::behaviour::Place;
use crate::model::behaviour::syntax::{NodeKind, Verdict};
use crate::model::syntax::ExprKind;
use crate::solver::Proof;
use crate::suite::MissingStep;
use crate::techniques::Source;
use crate::text::{TextEdit, capitalised, listing};

/// Past this many, findings or names of one kind are counted and not listed.
const MAX_LISTED: usize = 20;

pub fn review(study: &mut Study) -> Vec<Finding> {
    let mut findings = unstated(study);
    findings.extend(missing(study));
    findings.extend(unreached(study));
    findings.extend(dead_ends(study).into_iter().take(MAX_LISTED));
    findings.extend(lasting_refusals(study));
    findings.extend(crate::review::assumptions::all(&mut study.design));
    if study.map.bounded {
        let message = format!(
            "The search for sequences stopped after {} situations, because remembered values can take too many. \
             What it did not reach counts as not decided.",
            study.map.nodes.len()
        );
        findings.push(
            Finding::new(Kind::Limit, Severity::Note, message)
                .suggest("State upper and lower limits for the counters."),
        );
    }
    findings
}

fn at_place(kind: Kind, severity: Severity, message: String, place: &Place) -> Finding {
    Finding::new(kind, severity, message).about(&place.requirements).at(place.span)
}

/// Conflicts, and moves whose outcome cannot be worked out.
fn unstated(study: &Study) -> Vec<Finding> {
    let (program, mut findings) = (&study.program, Vec::new());
    for (node, made, reaction) in &study.map.unstated {
        let example = || format!("{} {}", describe(study, made), history(study, *node));
        let (finding, involved) = match *reaction {
            Reaction::Conflict(first, second) => {
                let [one, other] = [first, second]
                    .map(|at| program.transitions[at].target.map_or("", |to| &program.machine.places[to].name));
                let message = format!(
                    "Two guards overlap: {} leads both to {one} and to {other}. No test takes that step.",
                    example()
                );
                (
                    Finding::new(Kind::Conflict, Severity::Error, message).suggest("Narrow one of the two conditions."),
                    vec![first, second],
                )
            }
            Reaction::Open(at) => {
                let message = format!("The outcome of {} cannot be worked out. No test takes that step.", example());
                let advice = "Look for an unknown part, a result with no value, a division by zero, or a value that needs rounding.";
                (Finding::new(Kind::Gap, Severity::Warning, message).suggest(advice), at.into_iter().collect())
            }
            _ => continue,
        };
        findings.push(
            involved
                .iter()
                .map(|at| &program.transitions[*at])
                .fold(finding, |finding, own| finding.about(&own.requirements).at(own.span)),
        );
    }
    findings.truncate(MAX_LISTED);
    let mut told = rustc_hash::FxHashSet::default();
    for arc in &study.map.arcs {
        for (at, _) in program.actions[arc.made.action]
            .results
            .iter()
            .zip(&arc.record.results)
            .filter(|(at, value)| value.is_none() && told.insert(**at))
        {
            let field = &program.model.fields[*at];
            let message = format!(
                "The rules give “{}” no value, or two, for {} {}. No test states it there.",
                field.name,
                describe(study, &arc.made),
                history(study, arc.from)
            );
            findings.push(
                Finding::new(Kind::Gap, Severity::Warning, message)
                    .about(&field.requirements)
                    .at(field.span)
                    .suggest("Say what holds in all other cases."),
            );
        }
    }
    findings
}

/// For each place, whether some sequence reaches it.
fn reached(study: &Study) -> Vec<bool> {
    let (map, machine) = (&study.map, study.program.machine);
    let mut reached: Vec<bool> = machine.places.iter().map(|place| place.kind == Some(NodeKind::Start)).collect();
    let passed = map.arcs.iter().flat_map(|arc| &arc.record.fired).chain(&map.opening).filter(|_| machine.is_process());
    let passed = passed.filter_map(|flow| study.program.transitions[*flow].target);
    map.situations
        .iter()
        .flat_map(|situation| situation.places.iter().copied())
        .chain(passed)
        .for_each(|place| reached[place] = true);
    reached
}

pub fn missing_steps(study: &Study) -> Vec<MissingStep> {
    let (program, model) = (&study.program, study.design.model);
    if program.machine.otherwise_impossible {
        return Vec::new();
    }
    let name = |place: Option<usize>| place.map(|place| program.machine.places[place].name.clone());
    let concerned = |action: usize, places: &'_ [usize]| -> Vec<_> {
        let own = program.actions[action].transitions.iter().map(|at| &program.transitions[*at]);
        own.filter(|each| each.sources.is_empty() || each.sources.iter().any(|source| places.contains(source)))
            .collect()
    };
    let mut missing = Vec::new();
    for (node, made, _) in study.map.unstated.iter().filter(|(.., reaction)| *reaction == Reaction::Missing) {
        let steps = concerned(made.action, &study.map.situations[*node].places);
        let mut guards: Vec<Expr> =
            steps.iter().filter_map(|each| model.rules[each.guard?].condition.clone()).collect();
        let any = if guards.len() == 1 { guards.remove(0) } else { ExprKind::Or(guards).into() };
        missing.extend(steps.first().map(|first| {
            MissingStep {
                state: name(
                    if program.machine.is_process() {
                        first.sources.first()
                    } else {
                        study.map.situations[*node].places.first()
                    }
                    .copied(),
                ),
                action: program.actions[made.action].name.clone(),
                guard: Some(model.source(&ExprKind::Not(any.into()).into())),
                reason: format!("No guard holds for {} {}.", describe(study, made), history(study, *node)),
            }
        }));
    }
    if program.machine.is_process() || program.machine.otherwise_refused.is_some() {
        return missing;
    }
    let reached = reached(study);
    let places = (0..reached.len()).filter(|place| reached[*place]).map(Some).chain(reached.is_empty().then_some(None));
    let cells = places.flat_map(|place| (0..program.actions.len()).map(move |action| (place, action)));
    let reason = format!(
        "No step says, and “{}” needs every action in every state.",
        study.design.options.criterion.label().to_lowercase()
    );
    let empty = cells.filter(|(place, action)| concerned(*action, place.as_slice()).is_empty());
    missing.extend(empty.take(MAX_MISSING_STEPS).map(|(place, action)| MissingStep {
        state: name(place),
        action: program.actions[action].name.clone(),
        guard: None,
        reason: reason.clone(),
    }));
    missing.truncate(MAX_MISSING_STEPS);
    missing
}

fn missing(study: &Study) -> Vec<Finding> {
    let (guarded, empty): (Vec<_>, Vec<_>) = missing_steps(study).into_iter().partition(|step| step.guard.is_some());
    let refusing = Fix {
        label: "Refuse every missing step".to_owned(),
        requirements: Some(TextEdit::Append("Any other action is refused.".to_owned())),
        model: Some(TextEdit::Append("otherwise refused".to_owned())),
    };
    let gap = |message: String, step: &MissingStep| {
        let own = study
            .program
            .actions
            .iter()
            .filter(|action| action.name == step.action)
            .flat_map(|action| &action.transitions);
        let finding = own.take(MAX_LISTED).fold(Finding::new(Kind::Gap, Severity::Warning, message), |finding, at| {
            finding.about(&study.program.transitions[*at].requirements)
        });
        match study.program.machine.is_process() {
            true => finding.suggest("Add a flow for this case, or an “else” flow."),
            false => finding
                .suggest("Say what happens, or accept or reject each missing step in the States tab.")
                .fixed_by(refusing.clone()),
        }
    };
    let mut findings: Vec<Finding> = guarded
        .iter()
        .take(MAX_LISTED)
        .map(|step| gap(format!("{} No test takes that step.", step.reason), step))
        .collect();
    let cell = |step: &MissingStep| {
        format!("“{}”{}", step.action, step.state.as_ref().map_or_else(String::new, |state| format!(" while {state}")))
    };
    let mut named: Vec<String> = empty.iter().take(3).map(cell).collect();
    let more = if empty.len() + guarded.len() >= MAX_MISSING_STEPS {
        "many".to_owned()
    } else {
        empty.len().saturating_sub(3).to_string()
    };
    named.extend((empty.len() > 3).then(|| format!("{more} more")));
    findings.extend(empty.first().map(|step| {
        gap(format!("Nothing says what happens on {}. No test takes those steps.", listing(&named, "and")), step)
    }));
    findings
}

/// For each place, whether steps lead to it from the start if guards are left aside.
pub fn connected(study: &Study) -> Vec<bool> {
    let machine = study.program.machine;
    let mut leading = vec![Vec::new(); machine.places.len()];
    let mut pending = vec![machine.start];
    for transition in &machine.transitions {
        transition.sources.iter().for_each(|source| leading[*source].extend(transition.target));
        pending.extend(transition.target.filter(|_| transition.sources.is_empty()));
    }
    let mut connected: Vec<bool> = machine.places.iter().map(|place| place.kind == Some(NodeKind::Start)).collect();
    while let Some(place) = pending.pop().filter(|_| !connected.is_empty()) {
        connected[place] = true;
        pending.append(&mut leading[place]);
    }
    connected
}

/// Why a transition cannot be taken whatever happens before, if that is plain without a search.
pub fn why_never(study: &mut Study, at: usize, connected: &[bool]) -> Option<&'static str> {
    let (transition, design) = (&study.program.transitions[at], &mut study.design);
    if !transition.sources.is_empty() && transition.sources.iter().all(|source| !connected[*source]) {
        return Some("nothing leads to where it starts");
    }
    let mut rules = [transition.guard, transition.condition].into_iter().flatten();
    let never = rules.any(|rule| {
        design.ask(design.valid(Source::Rule(rule)), !design.logic.rules[rule].condition.no) == Proof::Impossible
    });
    never.then_some("its condition can never hold")
}

fn unreached(study: &mut Study) -> Vec<Finding> {
    let (machine, connected, reached) = (study.program.machine, connected(study), reached(study));
    let verdict = |surely: bool| {
        if surely {
            (Severity::Warning, "can never be")
        } else {
            (Severity::Note, "was, within the search's bound, never")
        }
    };
    let mut findings = Vec::new();
    for (at, place) in machine.places.iter().enumerate().filter(|(at, _)| !reached[*at]).take(MAX_LISTED) {
        let (severity, verb) = verdict(study.map.complete || !connected[at]);
        let finding = at_place(Kind::Unreachable, severity, format!("“{}” {verb} reached.", place.name), place);
        findings.push(finding.suggest(if connected[at] {
            "Check the conditions on the way there."
        } else {
            "Add a step that leads there, or remove it."
        }));
    }
    let mut fired = vec![false; study.program.transitions.len()];
    study.map.arcs.iter().flat_map(|arc| &arc.record.fired).chain(&study.map.opening).for_each(|at| fired[*at] = true);
    let open: Vec<usize> = study
        .map
        .unstated
        .iter()
        .flat_map(|(.., reaction)| match *reaction {
            Reaction::Open(at) => [at, None],
            Reaction::Conflict(first, second) => [Some(first), Some(second)],
            _ => [None; 2],
        })
        .flatten()
        .collect();
    let idle = machine.transitions.iter().enumerate().filter(|(at, each)| {
        !fired[*at]
            && !open.contains(at)
            && each.verdict != Verdict::Impossible
            && (each.sources.is_empty() || each.sources.iter().any(|source| reached[*source]))
    });
    for (at, transition) in idle.take(MAX_LISTED) {
        let reason = why_never(study, at, &connected);
        let (severity, verb) = verdict(reason.is_some() || study.map.complete);
        let message = format!(
            "{} {verb} taken: {}.",
            capitalised(&study.program.describe(at)),
            reason.unwrap_or("no sequence leads to where it applies")
        );
        findings.push(
            Finding::new(Kind::Unreachable, severity, message)
                .about(&transition.requirements)
                .at(transition.span)
                .suggest("Check its condition, and the steps before it."),
        );
    }
    for each in machine.publications.iter().filter(|each| situation_of(study, each).is_none()) {
        let message = format!("“{}” is published, but no sequence reaches it.", each.name);
        findings
            .push(Finding::new(Kind::Unreachable, Severity::Warning, message).about(&each.requirements).at(each.span));
    }
    findings
}

/// States that nothing leaves, and places from which a process cannot end.
fn dead_ends(study: &Study) -> Vec<Finding> {
    let (map, machine) = (&study.map, study.program.machine);
    if !machine.is_process() {
        let (reached, mut left) = (reached(study), vec![false; machine.places.len()]);
        let moving = map
            .arcs
            .iter()
            .map(|arc| [arc.from, arc.to].map(|node| &map.situations[node].places))
            .filter(|[from, to]| from != to);
        moving.for_each(|[from, _]| left[from[0]] = true);
        let stuck =
            machine.places.iter().enumerate().filter(|(at, _)| reached[*at] && !left[*at] && machine.places.len() > 1);
        let finding = |(_, place): (usize, &Place)| {
            at_place(
                Kind::Gap,
                Severity::Note,
                format!("“{}” is a dead end: no step was found that leaves it.", place.name),
                place,
            )
        };
        return stuck
            .map(finding)
            .map(|finding| finding.suggest("If it is not meant to be final, say how it is left."))
            .collect();
    }
    let can_end = reaching(map.situations.iter().map(|each| has_ended(study, &each.places)).collect(), &map.entering());
    let stuck = (0..map.nodes.len()).filter(|node| !can_end[*node] && !map.bounded);
    let last = stuck.clone().find(|node| map.nodes[*node].arcs.is_empty()).or(stuck.clone().next());
    let finding = |node: usize| {
        let place = map.situations[node]
            .places
            .iter()
            .map(|at| &machine.places[*at])
            .find(|place| place.kind != Some(NodeKind::End))?;
        let message = format!(
            "The process can get stuck: {} it is at “{}”, and can reach no end.",
            history(study, node),
            place.name
        );
        Some(at_place(Kind::Gap, Severity::Warning, message, place).suggest("Add a flow that leads on from there."))
    };
    last.and_then(finding).into_iter().collect()
}

/// A requirement that forbids an action, where nothing makes it possible again.
fn lasting_refusals(study: &Study) -> Vec<Finding> {
    let (map, entering, mut findings) = (&study.map, study.map.entering(), Vec::new());
    let refusing = study.program.transitions.iter().enumerate().filter(|(_, each)| each.verdict == Verdict::Refused);
    for (at, transition, action) in
        refusing.filter_map(|(at, each)| Some((at, each, each.action?))).take(MAX_LISTED * 5)
    {
        let accepts =
            |arc: usize| map.arcs[arc].made.action == action && map.arcs[arc].record.reaction == Reaction::Accepted;
        let allowed = reaching(map.nodes.iter().map(|node| node.arcs.clone().any(accepts)).collect(), &entering);
        let mut refused = map.arcs.iter().filter(|arc| arc.record.fired.contains(&at)).peekable();
        if let Some(first) = refused.peek().copied()
            && allowed[0]
            && refused.all(|arc| !allowed[arc.from])
        {
            let name = &study.program.actions[action].name;
            let message = format!(
                "“{name}” is refused {}, and no sequence was found that makes it possible again. When is it allowed again?",
                history(study, first.from)
            );
            findings.push(
                Finding::new(Kind::Gap, Severity::Note, message)
                    .about(&transition.requirements)
                    .at(transition.span)
                    .suggest("Say when it is allowed again, if ever."),
            );
        }
    }
    findings
}
