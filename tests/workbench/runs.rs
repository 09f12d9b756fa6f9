//! Procedures, the user's edits to them, and the results of running them.

use super::suite_of;
use casewright::project::{Comparison, Content, Feature, Generated, Project};
use casewright::runs::*;
use casewright::suite::{Suite, Test};
use casewright::views::TestForm;
use casewright::{Mode, regenerate};

const FARE: &str = "R1: input age: integer 0..120\nR2: input member: yes/no\nR3: output fare: integer\n\
    R3: if age < 18 then fare = 5 else fare = 9\nR4: output lounge: yes/no\nR4: lounge = member";
const DOOR: &str = "R1: state door: closed | open\nR2: on unlock while closed => a light shows -> open\n\
    R3: on unlock while open => refused\nR4: on shut while open => -> closed";

fn after(suite: &Suite, model: &str) -> Suite {
    regenerate(model, &suite.options, &Generated::of("", suite.options.clone(), suite), Mode::Update, &mut |_| {})
}

fn writer(suite: &Suite) -> Writer {
    Writer::new(suite, &Wording::default())
}

fn aged(suite: &Suite, age: &str) -> usize {
    suite.tests.iter().position(|test| test.steps[0].inputs["age"].to_string() == age).unwrap()
}

fn same<'a>(suite: &'a Suite, test: &Test) -> &'a Test {
    suite.tests.iter().find(|each| each.id == test.id).unwrap()
}

fn reword(suite: &mut Suite, at: usize, edit: impl FnOnce(&mut Draft)) -> Test {
    let (writer, test) = (writer(suite), &mut suite.tests[at]);
    let mut draft = Draft::of(&writer.procedure(test));
    edit(&mut draft);
    test.hand.procedure = writer.edited(test, &draft);
    assert_eq!(Draft::of(&writer.procedure(test)), draft);
    test.clone()
}

fn keys(suite: &Suite, test: &Test) -> Vec<StepKey> {
    writer(suite).procedure(test).steps.iter().map(|step| step.key).collect()
}

#[test]
fn a_procedure_says_what_to_enter_and_what_to_expect() {
    let suite = suite_of(FARE);
    let step = |age| writer(&suite).procedure(&suite.tests[aged(&suite, age)]).steps.remove(0);
    let child = step("17");
    assert_eq!([&child.action, &child.data[0].text, &child.expected[0].text], ["Enter the data", "Age: 17", "Fare: 5"]);
    assert_eq!(&child.data[0].text[child.data[0].slot.clone().unwrap().range], "17");
    assert_eq!(Line::texts(&step("121").expected), ["The input is rejected (age must be at most 120)"]);
    assert!(step("121").data[1].text.ends_with("(any valid value will do)"));
}

#[test]
fn a_german_feature_has_german_procedures() {
    let suite = suite_of("option language de\ninput age: integer 0..120\ninput Mitglied: yes/no");
    let step = writer(&suite).procedure(&suite.tests[aged(&suite, "-1")]).steps.remove(0);
    assert_eq!(step.action, "Daten eingeben");
    assert!(["Mitglied: ja", "Mitglied: nein"].iter().any(|start| step.data[1].text.starts_with(start)));
    assert_eq!(Line::texts(&step.expected), ["Die Eingabe wird abgelehnt (age muss mindestens 0 sein)"]);
}

#[test]
fn the_frozen_procedure_and_its_result_still_fit_their_test() {
    let project = Project::from_json(super::saved::FROZEN).unwrap();
    let door = project.feature(4).unwrap();
    let suite = door.generated.as_ref().unwrap().unexplained();
    let procedure = Writer::new(&suite, &door.wording).procedure(&suite.tests[0]);
    assert_eq!(procedure.precondition, ["The door has power", "Use the back door", "The starting state is “closed”"]);
    let steps = procedure.steps.iter().map(|step| format!("{} {}", step.number, step.action));
    let unlock = "Type the code and press the key";
    assert_eq!(Vec::from_iter(steps), ["P1 Log in", &format!("1 {unlock}"), &format!("2 {unlock}"), "2a Open the log"]);
    assert_eq!((procedure.parts().0.len(), procedure.outdated), (1, false));
    let standing = standings(Some(&door.runs[0]), door.tests()).remove(0);
    assert_eq!((standing.status, standing.notes), (Status::Failed, vec!["2: One entry only.".to_owned()]));
}

#[test]
fn an_edit_survives_regeneration_and_the_lines_left_alone_follow_the_test() {
    let mut suite = suite_of(FARE);
    let at = aged(&suite, "17");
    let test = reword(&mut suite, at, |draft| draft.steps[0].expected += "\nA receipt is printed");
    let untouched = after(&suite, &FARE.replace("= 9", "= 8"));
    assert!(!writer(&untouched).procedure(same(&untouched, &test)).outdated);

    let changed = after(&suite, &FARE.replace("= 5", "= 6"));
    let procedure = writer(&changed).procedure(same(&changed, &test));
    let lines = Line::texts(&procedure.steps[0].expected);
    assert_eq!((lines.len(), &*lines[0], &*lines[2]), (3, "Fare: 6", "A receipt is printed"));
    assert!(procedure.outdated && procedure.set_aside.is_empty());
}

#[test]
fn words_for_a_result_that_has_changed_are_set_aside() {
    let mut suite = suite_of(FARE);
    let at = aged(&suite, "17");
    let five =
        |draft: &mut Draft| draft.steps[0].expected = draft.steps[0].expected.replace("Fare: 5", "It costs five");
    let test = reword(&mut suite, at, five);
    let changed = after(&suite, &FARE.replace("= 5", "= 6"));
    let (writer, test) = (writer(&changed), same(&changed, &test));
    let procedure = writer.procedure(test);
    assert_eq!(procedure.steps[0].expected[0].text, "Fare: 6");
    assert_eq!(procedure.set_aside, [SetAside { step: "1".into(), lines: vec!["It costs five".into()] }]);
    let own = Line::texts(&writer.as_worded(test).steps[0].expected);
    assert_eq!((own.len(), &*own[0]), (2, "It costs five"));
}

#[test]
fn an_edit_stays_with_its_action_when_steps_come_before_it() {
    let mut suite = suite_of(DOOR);
    let has_shut = |test: &Test| test.steps.iter().position(|step| step.action == "shut");
    let (at, step) = suite.tests.iter().enumerate().find_map(|(at, test)| Some((at, has_shut(test)?))).unwrap();
    let mut test = reword(&mut suite, at, |draft| {
        draft.steps[step].action = "Push it shut".to_owned();
        draft.add_after(step);
        draft.steps[step + 1].action = "Listen".to_owned();
    });
    test.steps.insert(0, test.steps[0].clone());
    let steps = writer(&suite).procedure(&test).steps;
    assert_eq!([&steps[step + 1].action, &steps[step + 2].action], ["Push it shut", "Listen"]);
    assert_eq!(steps[step + 2].number, format!("{}a", step + 2));

    test.steps.retain(|step| step.action != "shut");
    let procedure = writer(&suite).procedure(&test);
    assert_eq!(procedure.set_aside, [SetAside { step: "shut".into(), lines: vec!["Push it shut".into()] }]);
    assert!(procedure.steps.iter().any(|step| step.action == "Listen"));
}

#[test]
fn one_failed_or_blocked_step_decides_and_a_pass_takes_all() {
    let suite = suite_of(DOOR);
    let test = suite.tests.iter().find(|test| test.steps.len() > 1).unwrap();
    let (keys, mut run) = (keys(&suite, test), Run::default());
    let mut status = |keys: &[StepKey], verdict| {
        run.mark(test, keys, verdict, 1);
        run.status(test)
    };
    assert_eq!(status(&keys[..1], Some(Verdict::Pass)), Status::Started);
    assert_eq!(status(&keys[1..], Some(Verdict::Pass)), Status::Passed);
    assert_eq!(status(&keys[1..2], Some(Verdict::Blocked)), Status::Blocked);
    assert_eq!(status(&keys[..1], Some(Verdict::Fail)), Status::Failed);
    assert_eq!(status(&keys, None), Status::NotRun);
    assert_eq!(run, Run::default());
}

#[test]
fn just_the_results_of_changed_tests_go_stale() {
    let (suite, mut run) = (suite_of(FARE), Run::default());
    suite.tests.iter().for_each(|test| run.mark(test, &keys(&suite, test), Some(Verdict::Pass), 1));
    let stale = |model: &str| {
        let tests = after(&suite, model).tests;
        tests.into_iter().filter(|test| run.status(test) == Status::Stale).map(|test| test.id).collect::<Vec<_>>()
    };
    let is_child = |test: &&Test| test.steps[0].expected.get("fare").is_some_and(|fare| fare.to_string() == "5");
    let children: Vec<String> = suite.tests.iter().filter(is_child).map(|test| test.id.clone()).collect();
    assert!(!children.is_empty());
    assert_eq!(stale(&FARE.replace("= 5", "= 6")), children);
    assert!(stale(&FARE.replace("age", "years")).is_empty(), "a renamed field");
    let (first, rest) = FARE.split_once('\n').unwrap();
    assert!(stale(&format!("{rest}\n{first}")).is_empty(), "another order");
    assert!(suite.tests.iter().all(|test| run.status(&test.bare()) == Status::Passed));
}

#[test]
fn a_new_check_calls_for_a_new_verdict_but_a_reworded_action_does_not() {
    let (mut suite, mut run) = (suite_of(FARE), Run::default());
    let key = StepKey::default();
    run.mark(&suite.tests[0], &[key], Some(Verdict::Pass), 1);
    run.note(&suite.tests[0], key, "Slow.".to_owned());
    assert_eq!(run.status(&reword(&mut suite, 0, |draft| draft.steps[0].action = "Buy".into())), Status::Passed);
    let longer = reword(&mut suite, 0, |draft| {
        draft.add_after(0);
        draft.steps[1].action = "Leave".into();
    });
    assert_eq!(run.status(&longer), Status::Started);
    let test = reword(&mut suite, 0, |draft| draft.steps[0].expected += "\nIt beeps");
    assert_eq!(run.status(&test), Status::Stale);
    run.mark(&test, &keys(&suite, &test), Some(Verdict::Pass), 2);
    assert_eq!(
        standings(Some(&run), &[test])[0],
        Standing { status: Status::Passed, was: None, time: Some(2), notes: vec!["Slow.".into()] }
    );
}

#[test]
fn a_requirement_has_passed_only_when_all_its_tests_have() {
    use Status::*;
    let all: [&[Status]; 5] = [&[Passed], &[Passed, Failed], &[Passed, NotRun], &[NotRun], &[Passed, Inconclusive]];
    let counts = all.map(|statuses| Counts::from_iter(statuses.iter().copied()));
    assert_eq!(counts.map(Counts::status), [Passed, Failed, Started, NotRun, Inconclusive]);
    assert_eq!(counts[1].text(), "1 passed, 1 failed");
}

/// The requirements that count as failed once this step has, with the expected results that start so ticked as wrong.
fn failed(suite: &Suite, test: &Test, step: usize, wrong: &[&str]) -> Vec<String> {
    let (step, mut run) = (writer(suite).procedure(test).steps.remove(step), Run::default());
    let texts =
        Line::texts(&step.expected).into_iter().filter(|text| wrong.iter().any(|start| text.starts_with(start)));
    let note = Note { wrong: texts.collect(), remark: "It was\nwrong\n".into() };
    assert_eq!((note.wrong.len(), &Note::read(&note.text(), &step.expected)), (wrong.len(), &note));
    run.mark(test, &[step.key], Some(Verdict::Fail), 1);
    run.note(test, step.key, note.text());
    let blames = Blames::new(suite, &run.failures(&suite.tests));
    run.mark(test, &[step.key], Some(Verdict::Pass), 2);
    assert_eq!(run.result(test).unwrap().marks[&step.key].note, note.remark);
    test.requirements.iter().filter(|id| blames.status(test, Status::Failed, id) == Status::Failed).cloned().collect()
}

#[test]
fn a_failure_counts_against_the_requirements_of_the_wrong_results() {
    let suite = suite_of(&format!(
        "{FARE}\nR5: hidden tax: integer\nR5: tax = fare * 2\nR6: output sum: integer\nR6: sum = fare + tax"
    ));
    let test = &suite.tests[aged(&suite, "17")];
    assert_eq!(failed(&suite, test, 0, &[]), test.requirements);
    assert_eq!(failed(&suite, test, 0, &["Fare"]), ["R3"]);
    assert_eq!(failed(&suite, test, 0, &["Lounge", "Sum"]), ["R4", "R5", "R6"]);
}

#[test]
fn a_failed_step_of_a_sequence_counts_against_its_own_requirements() {
    let suite = suite_of(DOOR);
    for test in &suite.tests {
        for (at, step) in test.steps.iter().enumerate() {
            let own = if step.action == "shut" {
                "R4"
            } else if step.valid {
                "R2"
            } else {
                "R3"
            };
            assert_eq!(failed(&suite, test, at, &[]), [own]);
        }
    }
}

#[test]
fn a_stale_result_says_what_it_was() {
    let (suite, mut run) = (suite_of(FARE), Run::default());
    let test = &suite.tests[aged(&suite, "17")];
    run.mark(test, &keys(&suite, test), Some(Verdict::Fail), 1);
    let changed = same(&after(&suite, &FARE.replace("= 5", "= 6")), test).clone();
    let standing = standings(Some(&run), &[changed]).remove(0);
    let said = ["en", "de"].map(|code| Words::of(code).standing(&standing));
    assert_eq!(said, ["Stale, was failed", "Veraltet, zuvor fehlgeschlagen"]);
}

fn feature_of(suite: &Suite) -> Feature {
    Feature {
        generated: Some(Generated::of("", suite.options.clone(), suite).into()),
        ..Feature::from_model(&suite.model)
    }
}

fn judge(feature: &mut Feature, at: usize, verdict: Verdict, time: u64, note: &str) {
    let test = feature.tests()[at].clone();
    feature.current_run(time).mark(&test, &[StepKey::default()], Some(verdict), time);
    feature.current_run(time).note(&test, StepKey::default(), note.to_owned());
}

fn statuses(feature: &Feature, run: usize) -> Vec<Status> {
    feature.tests()[..3].iter().map(|test| feature.runs[run].status(test)).collect()
}

#[test]
fn a_new_run_keeps_the_last_and_can_keep_its_passes() {
    use Status::*;
    let mut feature = feature_of(&suite_of(FARE));
    judge(&mut feature, 0, Verdict::Pass, 1, "");
    judge(&mut feature, 1, Verdict::Fail, 2, "");
    feature.start_run("Empty", 3, false);
    assert_eq!(statuses(&feature, 0), [NotRun; 3]);
    feature.start_run("Build 2", 4, true);
    assert_eq!(Vec::from_iter(feature.runs.iter().map(|run| run.title())), ["Build 2", "Run 1"]);
    assert_eq!([statuses(&feature, 0), statuses(&feature, 1)], [[Passed, NotRun, NotRun], [Passed, Failed, NotRun]]);
}

#[test]
fn merging_a_copy_joins_the_results_and_notes_of_both_even_if_the_copy_is_behind() {
    use Status::*;
    let mut mine = feature_of(&suite_of(FARE));
    let mut theirs = mine.clone();
    mine.requirements = "Typed since.".to_owned();
    judge(&mut mine, 0, Verdict::Pass, 1, "");
    judge(&mut mine, 1, Verdict::Fail, 2, "Wrong fare.");
    judge(&mut theirs, 1, Verdict::Pass, 3, "Fixed.");
    judge(&mut theirs, 2, Verdict::Blocked, 4, "");
    let offered = |mine: &Feature, theirs: &Feature| {
        let [own, copy] = [mine, theirs].map(|feature| {
            let mut project = Project::new("Shop");
            project.add(None, "Fare", Content::Feature(feature.clone().into())).unwrap();
            project
        });
        Comparison::new(&own, copy).differences(&own).iter().filter(|each| !each.is_behind).count()
    };
    let merged = theirs.in_place_of(&mine);
    assert_eq!((offered(&mine, &theirs), offered(&merged, &theirs)), (1, 0));
    assert_eq!((statuses(&merged, 0), &*merged.requirements), (vec![Passed, Passed, Blocked], "Typed since."));
    assert_eq!(standings(Some(&merged.runs[0]), merged.tests())[1].notes, ["Fixed.\nWrong fare."]);
    assert_eq!(mine.other_differences(&merged), ["Results of runs"]);

    theirs.start_run("Build 2", 5, false);
    let merged = theirs.in_place_of(&merged);
    assert_eq!(Vec::from_iter(merged.runs.iter().map(|run| run.title())), ["Build 2", "Run 1"]);
    assert_eq!(offered(&merged, &theirs), 0);
}

#[test]
fn in_a_merge_a_result_for_the_test_as_it_is_counts_before_a_later_stale_one() {
    let (suite, key) = (suite_of(FARE), StepKey::default());
    let old = &suite.tests[aged(&suite, "17")];
    let new = same(&after(&suite, &FARE.replace("= 5", "= 6")), old).clone();
    let [mut mine, mut theirs] = [Run::default(), Run::default()];
    mine.mark(&new, &[key], Some(Verdict::Pass), 10);
    theirs.mark(old, &[key], Some(Verdict::Fail), 11);
    theirs.note(old, key, Note { wrong: vec!["Fare: 5".into()], remark: "It is 6.".into() }.text());
    let tests = [new];
    mine.absorb(&theirs, &tests);
    let standing = standings(Some(&mine), &tests).remove(0);
    assert_eq!((standing.status, standing.notes), (Status::Passed, vec!["It is 6.".to_owned()]));
}

#[test]
fn editing_a_test_keeps_the_edits_to_its_procedure() {
    let test = reword(&mut suite_of(FARE), 0, |draft| draft.precondition = "The till is open".to_owned());
    assert_eq!(TestForm::of(&test).test().hand.procedure.unwrap().summary(), "The till is open");
}
