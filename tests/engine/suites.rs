//! What holds of every suite, and of scoring and regeneration.

use crate::{cases, suite};
use casewright::finding::Kind;
use casewright::model::{Model, parse};
use casewright::options::Options;
use casewright::project::Generated;
use casewright::suite::{Outcome, Status, Suite, Technique, Test, Value};
use casewright::{Mode, regenerate};

const FARES: &str = "R1: input age: integer 0..99\nR2: input member: yes/no\noutput fare: number\n\
                     R3: if age < 18 or member then fare = 5\nR4: else fare = 9\n";

fn again(model: &str, previous: &[Test]) -> Suite {
    casewright::generate(model, &Options::default(), previous, &mut |_| {})
}

fn steps_by_id(suite: &Suite) -> std::collections::BTreeMap<String, Vec<String>> {
    let steps = |test: &Test| {
        test.steps.iter().map(|step| format!("{} {:?} {:?}", step.action, step.inputs, step.expected)).collect()
    };
    suite.tests.iter().map(|test| (test.id.clone(), steps(test))).collect()
}

#[test]
fn generating_again_changes_nothing() {
    let random = (0..25).map(|seed| crate::random_models::spec(seed).to_string());
    for model in cases::all().into_iter().map(|(_, model)| model.to_owned()).chain(random) {
        let first = suite(&model);
        assert_eq!(first, suite(&model), "{model}");
        assert_eq!(steps_by_id(&first), steps_by_id(&again(&model, &first.tests)), "{model}");
        assert_eq!(steps_by_id(&first).len(), first.tests.len(), "ids repeat in {model}");
    }
}

#[test]
fn a_moved_threshold_takes_its_test_along_and_keeps_the_others() {
    let before = suite(FARES);
    let earlier = Generated::of("", Options::default(), &before);
    let after = regenerate(&FARES.replace("18", "16"), &Options::default(), &earlier, Mode::Update, &mut |_| {});
    let age = |test: &Test| test.steps[0].inputs["age"].to_string();
    for test in before.tests.iter().filter(|test| ["-1", "100"].contains(&age(test).as_str())) {
        assert!(after.tests.iter().any(|kept| (&kept.id, &kept.steps) == (&test.id, &test.steps)));
    }
    let id_at = |suite: &Suite, wanted: &str| suite.tests.iter().find(|test| age(test) == wanted).unwrap().id.clone();
    assert_eq!(id_at(&before, "17"), id_at(&after, "15"));
}

#[test]
fn every_test_has_a_reason_for_each_value_that_matters() {
    for (name, model) in cases::all() {
        for test in suite(model).tests {
            assert!(!test.reasons.is_empty() && !test.title.is_empty(), "{name}: {test:?}");
            let step = test.steps.last().unwrap();
            for input in
                step.inputs.keys().filter(|input| step.action == "enter the inputs" && !step.irrelevant.contains(input))
            {
                assert!(
                    test.reasons.iter().any(|reason| reason.input.as_ref() == Some(input)
                        || reason.technique == casewright::suite::Technique::Combination),
                    "{name}: {input} in {test:?}"
                );
            }
        }
    }
}

#[test]
fn tests_come_in_the_order_of_what_they_add() {
    let coverage = suite(FARES).coverage;
    let reached: Vec<usize> =
        [0].into_iter().chain(coverage.curve.iter().map(|each| each.goals + each.faults)).collect();
    let gains: Vec<usize> = reached.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gains.is_sorted_by(|a, b| a >= b) && !gains.contains(&0), "{gains:?}");
    let covered =
        coverage.goals.iter().chain(&coverage.faults).filter(|each| matches!(each.outcome, Outcome::Covered(_)));
    assert_eq!(reached.last(), Some(&covered.count()));
}

#[test]
fn an_impossible_goal_names_what_blocks_it() {
    let coverage =
        suite("R1: input n: integer 0..9\nR2: input m: integer 0..9\noutput x: yes/no\nR3: if n > 8 and m > 1 then x")
            .coverage;
    let goal = coverage.goals.iter().find(|goal| goal.text == "A value that meets n > 8 (IN point)").unwrap();
    assert_eq!(goal.outcome, Outcome::Impossible(vec!["R3".into(), "R1".into()]));
}

#[test]
fn factors_are_not_zero_or_one_where_the_goals_leave_a_choice() {
    let model = "input a: integer 0..3\ninput b: integer 0..3\noutput x: number\nx = a * b\n\
                 option skip boundary\noption skip extreme\noption skip fault";
    for seed in 0..10 {
        let tests = casewright::generate(model, &Options { seed, ..Options::default() }, &[], &mut |_| {}).tests;
        assert_eq!(tests[0].steps[0].expected["x"], Value::Text("6".into()));
    }
}

#[test]
fn scoring_finds_wrong_redundant_and_missing_tests() {
    let generated = suite(FARES).tests;
    let score = |tests: &[Test]| casewright::score(FARES, &Options::default(), tests);
    let whole = score(&generated);
    assert!(whole.additions.is_empty() && whole.tests.iter().all(|verdict| verdict.status == Status::Needed));

    let mut own = vec![generated[0].clone(), generated[0].clone(), generated[1].clone(), generated[1].clone()];
    own[2].steps[0].expected["fare"] = Value::Text("7".into());
    own[3].steps[0].inputs.clear();
    let partial = score(&own);
    let statuses: Vec<Status> = partial.tests.iter().map(|verdict| verdict.status).collect();
    assert_eq!(statuses, [Status::Needed, Status::Redundant, Status::Wrong, Status::Unusable]);
    assert!(partial.coverage.faults.iter().any(|fault| fault.outcome == Outcome::Missed));
    let completed = score(&[&own[..1], &partial.additions].concat());
    assert!(
        completed.coverage.faults.iter().chain(&completed.coverage.goals).all(|each| each.outcome != Outcome::Missed)
    );
}

#[test]
fn a_test_catches_nothing_through_a_result_that_it_does_not_check() {
    let mut tests = suite(FARES).tests;
    tests.iter_mut().for_each(|test| test.steps[0].expected.clear());
    let faults = casewright::score(FARES, &Options::default(), &tests).coverage.faults;
    let in_rules: Vec<_> = faults.iter().filter(|fault| fault.requirements != ["R1"]).collect();
    assert!(!in_rules.is_empty() && in_rules.iter().all(|fault| !matches!(fault.outcome, Outcome::Covered(_))));
}

#[test]
fn each_fix_to_the_model_removes_its_finding() {
    let mut tried = 0;
    for (name, model) in cases::all() {
        for finding in casewright::check(model) {
            for edit in finding.fixes.iter().filter_map(|fix| fix.model.as_ref()) {
                let after = casewright::check(&edit.apply(model).unwrap());
                assert!(after.iter().all(|other| other.message != finding.message), "{name}: {edit:?}");
                tried += 1;
            }
        }
    }
    assert!(tried > 20, "{tried}");
}

#[test]
fn printing_and_parsing_again_gives_the_same_text() {
    for (name, model) in cases::all().into_iter().filter(|(_, model)| parse(model).1.is_empty()) {
        let print = |text: &str| parse(text).0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
        assert_eq!(print(&print(model)), print(model), "{name}");
        assert_eq!(steps_by_id(&suite(&print(model))), steps_by_id(&suite(model)), "{name}");
    }
}

#[test]
fn mangled_models_never_panic() {
    let cases = cases::all();
    let mut random = fastrand::Rng::with_seed(7);
    let words: Vec<&str> = cases.iter().flat_map(|(_, model)| model.split_inclusive([' ', '\n'])).collect();
    for round in 0..std::env::var("CASEWRIGHT_SEEDS").map_or(400, |count| count.parse().unwrap()) {
        let own =
            cases[round % cases.len()].1.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n");
        let mut parts: Vec<&str> = own.split_inclusive([' ', '\n']).collect();
        for _ in 0..random.u8(1..4) {
            let at = random.u32(..parts.len() as u32) as usize;
            let pool = if random.bool() { &words } else { &parts };
            parts[at] = if random.u8(..4) == 0 { "" } else { pool[random.u32(..pool.len() as u32) as usize] };
        }
        let model = parts.concat();
        let options = Options { effort: casewright::options::Effort::Quick, ..Options::default() };
        let suite = std::panic::catch_unwind(|| casewright::generate(&model, &options, &[], &mut |_| {}));
        let spans = suite.unwrap_or_else(|_| panic!("{model}")).findings.into_iter().filter_map(|finding| finding.span);
        assert!(spans.into_iter().all(|span| model.get(span.range()).is_some()), "{model}");
    }
}

#[test]
fn models_past_a_limit_are_refused() {
    let chain = format!(
        "input n: integer\noutput x: number\nif n = 0 then x = 0\n{}",
        "else if n = 1 then x = 1\n".repeat(1_001)
    );
    for model in [chain, "output x: number\n".to_owned() + &"x = 1\n".repeat(5_001), "#".repeat(1_000_001)] {
        assert_eq!(casewright::check(&model).iter().map(|finding| finding.kind).collect::<Vec<_>>(), [Kind::Limit]);
    }
    let nested = format!("output x: number\nx = {}1{}", "(".repeat(101), ")".repeat(101));
    assert!(Model::new(&nested).findings[0].message.contains("more than 100 deep"));
}

#[test]
fn the_models_in_the_docs_have_no_errors() {
    let docs = [include_str!("../../docs/language.md"), include_str!("../../docs/behaviour.md")].concat();
    let models: Vec<&str> =
        docs.split("```casewright\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert_eq!(models.len(), 3);
    for model in models {
        let suite = suite(model);
        assert!(suite.findings.iter().all(|finding| finding.kind == Kind::Assumption), "{:?}", suite.findings);
        assert!(suite.techniques.iter().any(|each| each.technique == Technique::Fault));
    }
}

#[test]
fn a_title_says_in_plain_words_where_the_value_lies() {
    let age = "input age: integer 0..120\noutput adult: yes/no\nadult = age >= 18";
    let debt = "input due: integer 0..50\ninput paid: integer 0..50\noutput settled: yes/no\nsettled = paid >= due";
    for (model, title) in [
        (age, "Age is 17, just below the limit of 18"),
        (age, "Age is 18, exactly at the limit"),
        (age, "Age is 120, above the limit of 18"),
        (&format!("option language de\n{age}"), "Age ist 17, knapp unter der Grenze von 18"),
        ("input code: text 2..9", "Code has 9 characters, exactly at the limit"),
        ("input size: small | large", "Rejected: size is an unlisted value"),
        (debt, "Paid is just below due"),
        (debt, "Paid is equal to due"),
        (&format!("option language de\n{debt}"), "Paid liegt knapp unter due"),
    ] {
        let titles = Vec::from_iter(suite(model).tests.into_iter().map(|test| test.title));
        assert!(titles.contains(&title.to_owned()), "{title}: {titles:#?}");
    }
}
