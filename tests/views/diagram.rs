//! State graphs, processes and the table of states and actions.

use casewright::model::behaviour::syntax::{NodeKind, Verdict};
use casewright::model::edit::fields::{self, FieldForm, Memory};
use casewright::model::edit::places::{self, PlaceForm};
use casewright::model::edit::steps::{self, FlowForm, StepForm};
use casewright::model::edit::{Draft, Edited};
use casewright::suite::Behaviour;
use casewright::tasks::Task;
use casewright::views::diagram::{Diagram, Scope, Standing, StateTable, layout};
use casewright::views::graph::{self, Edit, Frame, Graph};
use casewright::views::tasks::FindGaps;

const LOGIN: &str = "\
R1: state account: out | signed | locked
R2: hidden tries: integer
R2: initially tries = 0
input code: integer 0..9
once code
R3: on sign while out if code = 7 => tries = 0, welcome -> signed  # the happy path
R4: on fail while out => tries += 1
R4: on fail while out => if tries >= 3 then -> locked
R5: on leave while signed | locked => -> out
R6: on peek if account = locked => refused, \"No, sorry\"
unpublish locked
";

fn state(name: &str) -> PlaceForm {
    PlaceForm { name: name.into(), ..PlaceForm::default() }
}

fn report(text: &str) -> Behaviour {
    casewright::generate(text, &Default::default(), &[], &mut |_| {}).behaviour.unwrap()
}

fn table(text: &str) -> StateTable {
    StateTable::new(text, &FindGaps(text.into()).run(&mut |_| {}))
}

fn refusal(edited: Edited) -> String {
    edited.unwrap_err()
}

#[test]
fn a_state_machine_is_drawn_from_nothing() {
    let text = ["closed", "open"].iter().fold(String::new(), |text, name| places::add(&text, &state(name)).unwrap());
    let form = StepForm {
        action: " pay  in ".into(),
        sources: vec!["closed".into()],
        guard: "amount > 5 and tier = gold and paid < 3 and awake".into(),
        updates: "paid += 1, lamp = green".into(),
        responses: "it clicks, and opens\n\nit beeps".into(),
        target: Some("open".into()),
        ..StepForm::default()
    };
    let expected = "\
state current state: closed | open
output paid: integer
initially paid = 0
output lamp: none | green
initially lamp = none
input amount: number
input tier: gold | other
input awake: yes/no
M1: on pay in while closed if amount > 5 and tier = gold and paid < 3 and awake => \
paid += 1, lamp = green, \"it clicks, and opens\", it beeps -> open
";
    assert_eq!(form.save(&text).unwrap(), expected);
}

#[test]
fn saving_an_unchanged_step_changes_nothing() {
    for line in 5..10 {
        assert_eq!(StepForm::at(LOGIN, line).unwrap().save(LOGIN).unwrap(), LOGIN);
    }
}

#[test]
fn a_state_is_renamed_everywhere_and_deleted_with_its_steps() {
    assert_eq!(places::change(LOGIN, "Locked", &state("shut")).unwrap(), LOGIN.replace("locked", "shut"));
    assert!(places::make_start(LOGIN, "locked").unwrap().starts_with("R1: state account: locked | out | signed\n"));
    let text = places::delete(LOGIN, "signed").unwrap();
    assert!(!text.contains("signed") && text.contains("on leave while locked => -> out\n"), "{text}");
    assert_eq!(places::delete("state s: only\non go while only =>\n", "only").unwrap(), "");
}

#[test]
fn an_edit_that_cannot_be_made_says_why() {
    let step = StepForm { action: "go".into(), ..StepForm::default() };
    let cases = [
        (places::add(LOGIN, &state(" OUT ")), "there already"),
        (places::add(LOGIN, &state("")), "name"),
        (places::delete(LOGIN, "locked"), "condition"),
        (StepForm::default().save(LOGIN), "action"),
        (StepForm { guard: "code >".into(), ..step.clone() }.save(LOGIN), "cannot be read"),
        (StepForm { updates: "tries = 1 -> out".into(), ..step.clone() }.save(LOGIN), "cannot be read"),
        (StepForm { updates: "code += 1".into(), ..step.clone() }.save(LOGIN), "is an input"),
        (StepForm { requirements: "R1: x".into(), ..step.clone() }.save(LOGIN), "requirement id"),
        (StepForm { line: Some(0), ..step }.save(LOGIN), "no longer"),
    ];
    for (edited, reason) in cases {
        let message = refusal(edited);
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn deleting_a_step_in_one_state_keeps_it_in_the_others() {
    assert!(steps::delete(LOGIN, 8, Some("locked")).unwrap().contains("R5: on leave while signed => -> out"));
    assert!(steps::delete(LOGIN, 9, Some("out")).unwrap().contains("on peek while signed | locked if"));
    assert!(!steps::delete(LOGIN, 9, None).unwrap().contains("peek"));
}

#[test]
fn a_process_is_drawn_from_nothing_and_all_its_flows_are_tested() {
    let nodes = [
        ("order", NodeKind::Activity, "R1"),
        ("", NodeKind::Decision, ""),
        ("approve", NodeKind::Activity, "R2 R3"),
        ("", NodeKind::End, ""),
    ];
    let mut text = String::new();
    for (name, kind, ids) in nodes {
        text =
            places::add(&text, &PlaceForm { name: name.into(), kind: Some(kind), requirements: ids.into() }).unwrap();
    }
    let flow = |from: &str, to: &str| FlowForm { from: from.into(), to: to.into(), ..FlowForm::default() };
    let large = FlowForm { guard: "amount > 1000".into(), ..flow("decision", "approve") };
    let rest = FlowForm { is_else: true, ..flow("decision", "end") };
    for form in [flow("start", "order"), flow("order", "decision"), large, rest, flow("approve", "end")] {
        text = form.save(&text).unwrap();
    }
    assert!(text.contains("R2, R3: node approve: activity\n") && text.contains("once amount\n"), "{text}");
    assert!(refusal(flow("start", "order").save(&text)).contains("there already"));
    let marks = Diagram::new(&text, &[]).marks(Some(&report(&text)));
    assert_eq!((marks.places.len(), marks.arrows.len()), (5, 5));
    assert!(marks.places.iter().chain(&marks.arrows).all(|mark| !mark.tests.is_empty()), "{marks:?}");
    assert!(!places::delete(&text, "approve").unwrap().contains("approve"));
}

#[test]
fn steps_follow_a_field() {
    let form = |name: &str| FieldForm::of(Draft::new(LOGIN).field(name).unwrap().1);
    for (was, name) in [("tries", "misses"), ("code", "pin")] {
        let renamed = fields::save(LOGIN, Some(was), &FieldForm { name: name.into(), ..form(was) });
        assert_eq!(renamed.unwrap(), LOGIN.replace(was, name));
        assert!(!fields::delete(LOGIN, was).unwrap().contains(was));
    }
    assert!(fields::delete(LOGIN, "tries").unwrap().contains("if code = 7 => welcome -> signed"));
    let kept = |name: &str, start: Option<&str>| {
        let memory = Some(Memory { start: start.map(String::from), once: false });
        fields::save(LOGIN, Some(name), &FieldForm { memory, ..form(name) })
    };
    assert_eq!(kept("tries", Some("2")).unwrap(), LOGIN.replace("initially tries = 0", "initially tries = 2"));
    assert_eq!(kept("code", None).unwrap(), LOGIN.replace("once code\n", ""));
    assert!(refusal(kept("tries", None)).contains("start value"));
}

#[test]
fn deleting_a_cause_spares_a_guard_that_reads_the_same() {
    let text = format!("{LOGIN}output lucky: yes/no\nR7: if code = 7 then lucky\n");
    let node = Graph::new(&text).nodes.iter().position(|node| node.label == "code = 7").unwrap();
    let edited = graph::apply(&text, &Edit::Delete { node }).unwrap();
    assert!(edited.contains("on sign while out if code = 7") && !edited.contains("then lucky"), "{edited}");
}

#[test]
fn each_answer_settles_one_missing_step() {
    let mut text = LOGIN.to_owned();
    let all = table(&text).count_missing();
    assert_eq!(all, report(&text).missing.len());
    assert_eq!(table(&text).missing((0, 0)).unwrap().guard.as_deref(), Some("not (code = 7)"));
    let verdicts = [Verdict::Refused, Verdict::Accepted, Verdict::Impossible].into_iter().cycle();
    for (left, verdict) in (0..all).rev().zip(verdicts) {
        let before = table(&text);
        let missing = before.missing(before.next_missing((1, 1)).unwrap()).unwrap();
        text = StepForm::filling(&missing, verdict).save(&text).unwrap();
        assert_eq!(table(&text).count_missing(), left, "{text}");
    }
    assert_eq!(report(&text).missing, []);
    let refusing = steps::set_otherwise(LOGIN, Some(Verdict::Refused)).unwrap();
    assert_eq!(table(&refusing).count_missing(), 0);
    assert_eq!(steps::set_otherwise(&refusing, None).unwrap(), LOGIN);
}

#[test]
fn what_cannot_be_reached_is_marked() {
    let text =
        "state s: a | b | c | d\ninput n: integer 0..5\non go while a => -> b\non jump while b if n > 9 => -> c\n";
    let standings = |report: Option<&Behaviour>| -> Vec<_> {
        Diagram::new(text, &[]).marks(report).places.iter().map(|mark| mark.standing).collect()
    };
    assert_eq!(standings(None), [None, None, None, Some(Standing::Unreachable)]);
    assert!(standings(Some(&report(text)))[2].is_some());
}

#[test]
fn derived_states_stand_in_for_named_ones() {
    let text = "output n: integer\ninitially n = 0\non add if n < 2 => n += 1\non clear => n = 0\notherwise refused\n";
    let diagram = Diagram::new(text, &report(text).transitions);
    assert!(diagram.is_derived);
    assert_eq!(diagram.places.values().map(|place| &*place.name).collect::<Vec<_>>(), ["n < 2", "n >= 2"]);
}

fn ring(states: usize, actions: usize) -> Diagram {
    let names: Vec<String> = (0..states).map(|state| format!("s{state}")).collect();
    let step = |at: usize| {
        let (from, action) = (at / actions, at % actions);
        format!("on a{action} while s{from} => -> s{}\n", (from + action * action) % states)
    };
    Diagram::new(
        &format!("state s: {}\n{}", names.join(" | "), (0..states * actions).map(step).collect::<String>()),
        &[],
    )
}

#[test]
fn no_state_or_label_covers_another() {
    let diagram = ring(9, 5);
    let layout = layout(&diagram, &Scope::Readable).unwrap();
    let outer = layout.labels.iter().zip(&diagram.arrows).filter(|(_, arrow)| !diagram.is_inner(arrow));
    let frames: Vec<Frame> = layout.nodes.iter().chain(outer.map(|(label, _)| label)).map(|at| at.unwrap()).collect();
    for (at, a) in frames.iter().enumerate() {
        let apart = |b: &Frame| {
            (a.x - b.x).abs() * 2.0 + 0.1 >= a.width + b.width || (a.y - b.y).abs() * 2.0 + 0.1 >= a.height + b.height
        };
        assert!(frames[..at].iter().all(apart), "{a:?}");
    }
}

#[test]
fn a_large_graph_is_shown_around_one_state() {
    let diagram = ring(300, 5);
    assert!(layout(&diagram, &Scope::Whole).is_err());
    for (scope, centre) in [(Scope::Readable, 0), (Scope::Around("s150".into()), 150)] {
        let layout = layout(&diagram, &scope).unwrap();
        assert!(layout.nodes.iter().flatten().count() < 20);
        let mut own = diagram.arrows.iter().enumerate().filter(|(_, arrow)| arrow.from == centre || arrow.to == centre);
        assert!(own.all(|(at, _)| layout.label(at).is_some()));
    }
}
