//! Regeneration, hand edits to tests, the changes between two states, and earlier versions.

use casewright::changes::graph::CompareGraphs;
use casewright::changes::{Changes, Fate, Rejected, Renames, State, Text};
use casewright::formats::export::FORMATS;
use casewright::options::Options;
use casewright::project::{Content, Edits, Feature, Generated, Project};
use casewright::suite::{Outcome, Stated, Suite, Test, Value};
use casewright::views::TestForm;
use casewright::{Mode, regenerate};
use std::sync::Arc;

const RIDE: &str = include_str!("../../src/project/example/ride-price.txt");
const FARES: &str = "R1: input age: integer 0..99\nR2: input member: yes/no\noutput fare: number\n\
                     R3: if age < 18 or member then fare = 5\nR4: else fare = 9\n";
const TILL: &str = "input amount: integer 1..50\ninput gift: yes/no\noutput total: integer\ninitially total = 0\n\
                    action add: amount, gift\nR1: on add => total += amount\nR2: on add if total >= 20 => refused\n\
                    R3: on clear => total = 0\n";

fn suite(model: &str, earlier: &Generated, mode: Mode) -> Suite {
    regenerate(model, &Options::default(), earlier, mode, &mut |_| {})
}

fn kept(suite: &Suite) -> Generated {
    Generated::of("", Options::default(), suite)
}

fn updated(model: &str, earlier: &Generated) -> Generated {
    kept(&suite(model, earlier, Mode::Update))
}

fn fresh(model: &str) -> Generated {
    updated(model, &Generated::default())
}

fn verified(tests: &Generated) -> Suite {
    suite(&tests.model, tests, Mode::Verify)
}

fn with(tests: &[Test], name: &str, value: &str) -> usize {
    tests.iter().position(|test| test.steps[0].inputs[name].to_string() == value).expect(value)
}

fn text(value: &str) -> Value {
    Value::Text(value.to_owned())
}

fn missed(suite: &Suite) -> usize {
    suite.coverage.goals.iter().chain(&suite.coverage.faults).filter(|goal| goal.outcome == Outcome::Missed).count()
}

/// The feature with these requirements and its tests regenerated.
fn rewritten(feature: &Feature, requirements: &str) -> Feature {
    let mut feature = Feature { requirements: requirements.to_owned(), ..feature.clone() };
    let earlier = feature.generated.as_deref().cloned().unwrap_or_default();
    let next = Generated::of(
        requirements,
        Options::default(),
        &suite(&feature.job("", Vec::new()).model, &earlier, Mode::Update),
    );
    feature.generated = Some(Arc::new(earlier.followed_by(next, Some(1))));
    feature
}

fn changes(before: &Feature, after: &Feature) -> Changes {
    let state = |feature: &Feature| State {
        text: Text::read(&feature.source("", Vec::new()), None),
        options: feature.options.clone(),
        tests: verified(feature.generated.as_ref().unwrap()).tests,
    };
    Changes::between(state(before), state(after))
}

#[test]
fn a_test_moves_with_its_boundary_and_names_the_edit() {
    let before = rewritten(&Feature::default(), RIDE);
    let after = rewritten(&before, &RIDE.replace("30", "45"));
    for (old, new) in [("30", "45"), ("31", "46")] {
        let old = &before.tests()[with(before.tests(), "duration", old)];
        let new = &after.tests()[with(after.tests(), "duration", new)];
        assert_eq!((&old.id, &old.steps[0].inputs["bike type"]), (&new.id, &new.steps[0].inputs["bike type"]));
    }
    let report = changes(&before, &after).report();
    assert!(report.contains("modified: duration 30 → 45 (R5: 30 → 45)") && !report.contains("removed"), "{report}");
}

#[test]
fn each_change_names_its_own_of_several_edits() {
    let before = rewritten(&Feature::default(), RIDE);
    let rule = "If the duration is over 200 minutes, the price increases by 5 euros.";
    let changes = changes(&before, &rewritten(&before, &(RIDE.replace("30", "45") + rule)));
    assert!(changes.tests.len() > 3);
    for change in &changes.tests {
        let duration: u32 = changes.test(change).steps[0].inputs["duration"].to_string().parse().unwrap();
        let causes = Vec::from_iter(change.causes.iter().map(|cause| cause.text.as_str()));
        assert_eq!(causes, [if duration < 100 { "R5: 30 → 45" } else { "R7 added" }], "{}", changes.report());
    }
}

#[test]
fn rows_of_combinations_are_kept_too() {
    let model =
        |last: &str| format!("option strength 2\ninput os: a | b | c\ninput db: x | y\ninput ui: p | q{last}\n");
    let mut before = fresh(&model(""));
    before.tests[0].hand.note = "Slow".to_owned();
    let gone = before.tests[1].clone();
    before.remove(&gone.id);
    let after = updated(&model(" | r"), &before);
    assert!(before.tests.iter().all(|test| after.tests.contains(test)) && after.tests.len() > before.tests.len());
    assert!(after.tests.iter().all(|test| test.id != gone.id && test.steps != gone.steps));
}

#[test]
fn inserting_reordering_renumbering_and_renaming_disturb_no_test() {
    let mut before = rewritten(&Feature::default(), RIDE);
    let model = before.job("", Vec::new()).model;
    before.edits = Some(Edits { text: format!("{model}R5: test duration = 77\n"), base: model });
    let before = rewritten(&before, RIDE);
    let parts: Vec<&str> = RIDE.trim_end().split("\n\n").collect();
    let numbered: String = RIDE
        .lines()
        .filter(|line| !line.is_empty())
        .zip(10..)
        .map(|(line, id)| format!("REQ-{id}: {line}\n"))
        .collect();
    for requirements in [
        format!("Background: rides are paid by the minute.\n{RIDE}"),
        format!("{}\n\n{}\n\n{}\n", parts[0], parts[2], parts[1]),
        numbered,
        RIDE.replace("duration", "ride time").replace("price", "charge"),
    ] {
        let after = rewritten(&before, &requirements);
        let changes = changes(&before, &after);
        assert!(changes.tests.is_empty(), "{requirements}{}", changes.report());
        assert_eq!(changes.renames.pairs().count(), if requirements.contains("charge") { 2 } else { 0 });
        assert!(after.job("", Vec::new()).model.contains(" = 77"));
    }
}

#[test]
fn only_true_renames_are_found() {
    let cases: [(_, _, &[_]); 5] = [
        (FARES, FARES.replace("age", "\"age, in years\"").replace("18", "21"), &[("age", "age, in years")]),
        (FARES, FARES.replace("integer", "decimal"), &[]),
        (FARES, FARES.replace("member: ", "student: ").replace(" or member", ""), &[]),
        (TILL, TILL.replace("clear", "empty the till"), &[("clear", "empty the till")]),
        (TILL, TILL.replace("refused", "impossible"), &[]),
    ];
    for (old, new, wanted) in cases {
        let renames = Renames::between(old, &new);
        assert_eq!(Vec::from_iter(renames.pairs().map(|(old, new)| (old.as_str(), new.as_str()))), wanted, "{new}");
    }
}

#[test]
fn a_new_input_is_given_values_in_the_tests_that_are_there() {
    let before = fresh(FARES);
    let after = updated(&format!("{FARES}input day: weekday | weekend\n"), &before);
    assert_eq!(after.tests.len(), before.tests.len() + 1, "only the unlisted day needs a test");
    for (old, new) in before.tests.iter().zip(&after.tests) {
        assert_eq!((&old.id, &old.steps[0].inputs["age"]), (&new.id, &new.steps[0].inputs["age"]));
    }
}

#[test]
fn an_id_is_never_given_out_again() {
    let with_rule = |age| format!("{FARES}R5: except if age > {age} then fare = 1\n");
    let grown = updated(&with_rule(60), &fresh(FARES));
    let shrunk = updated(FARES, &grown);
    assert!(shrunk.tests.len() < grown.tests.len());
    let is_in = |tests: &Generated, test: &Test| tests.tests.iter().any(|other| other.id == test.id);
    for mode in [Mode::Update, Mode::Optimise, Mode::Afresh] {
        let again = suite(&with_rule(70), &shrunk, mode);
        assert!(again.tests.iter().all(|test| is_in(&shrunk, test) || !is_in(&grown, test)), "{mode:?}");
    }
}

#[test]
fn a_changed_value_is_worked_out_counted_and_kept() {
    let mut tests = fresh(FARES);
    let at = with(&tests.tests, "age", "18");
    tests.tests[at].steps[0].inputs["age"] = text("3");
    tests.tests[at].hand.pinned = true;
    let checked = verified(&tests);
    assert_eq!(
        (checked.tests[at].steps[0].expected["fare"].clone(), checked.tests.len()),
        (text("5"), tests.tests.len())
    );
    assert!(missed(&checked) > 0);

    let mut added = kept(&checked);
    added.put(&TestForm::like(&fresh(FARES).tests[at]).test());
    let added = kept(&verified(&added));
    assert_eq!(missed(&verified(&added)), 0);
    assert_eq!(updated(FARES, &added), added, "a test that was added by hand counts");
    for mode in [Mode::Update, Mode::Optimise, Mode::Afresh] {
        let after = suite(&FARES.replace("18", "2"), &added, mode);
        let test = &after.tests[with(&after.tests, "age", "3")];
        assert_eq!((&test.id, &test.steps[0].expected["fare"], missed(&after)), (&tests.tests[at].id, &text("9"), 0));
    }
}

#[test]
fn a_removed_test_stays_away_until_it_is_brought_back() {
    for model in [FARES, TILL] {
        let whole = fresh(model);
        let mut tests = whole.clone();
        tests.remove(&whole.tests[0].id);
        assert_eq!(updated(model, &tests).tests, tests.tests);
        assert!(missed(&verified(&tests)) > 0);
        tests.bring_back();
        assert_eq!(missed(&verified(&tests)), 0);
    }
}

#[test]
fn a_result_set_by_hand_collides_until_the_user_chooses_and_is_in_every_export() {
    let mut tests = fresh(FARES);
    let at = with(&tests.tests, "age", "17");
    let test = &mut tests.tests[at];
    test.steps[0].expected["fare"] = text("777");
    test.hand.results.push(Stated::new(0, Some("fare")));
    (test.hand.title, test.hand.note) = ("The last child".to_owned(), "Ask sales".to_owned());
    let mut checked = verified(&tests);
    assert_eq!(checked.tests[at].collisions, ["“fare” was set to 777 by hand, but the requirements give 5."]);
    assert!(missed(&checked) > 0, "a test that contradicts the model shows nothing of it");
    // These have no place for a test's words.
    for format in FORMATS.iter().filter(|format| !["pict", "matrix", "svg", "mermaid"].contains(&format.name)) {
        let previews = format.of_suite("Fares", &checked).unwrap().into_iter().flat_map(|file| file.previews());
        let file: String = previews.map(|preview| preview.body).collect();
        assert!(["777", "The last child", "Ask sales"].iter().all(|part| file.contains(part)), "{}", format.name);
    }
    checked.tests[at].hand.confirm();
    let collisions =
        |fare| suite(&FARES.replace("= 5", fare), &kept(&checked), Mode::Update).tests[at].collisions.len();
    assert_eq!(["= 5", "= 6", "= 777"].map(collisions), [0, 1, 0]);
}

#[test]
fn a_value_marked_as_irrelevant_is_checked() {
    let collides = |model, name: &str, age: Option<&str>| {
        let mut tests = fresh(model);
        let adds = |test: &Test| test.steps[0].valid && test.steps[0].inputs.contains_key(name);
        let at = age.map_or_else(|| tests.tests.iter().position(adds).unwrap(), |age| with(&tests.tests, "age", age));
        tests.tests[at].hand.irrelevant.push((0, name.to_owned()));
        let test = verified(&tests).tests.remove(at);
        assert!(test.steps[0].irrelevant.contains(&name.to_owned()));
        !test.collisions.is_empty()
    };
    assert_eq!([collides(FARES, "member", Some("18")), collides(FARES, "member", Some("100"))], [true, false]);
    assert_eq!([collides(TILL, "amount", None), collides(TILL, "gift", None)], [true, false]);
}

#[test]
fn a_pinned_test_that_no_longer_fits_is_kept_and_flagged() {
    let cases = [(FARES, format!("{FARES}never age = 17\n")), (TILL, TILL.replace("R3: on clear => total = 0\n", ""))];
    for (old, new) in cases {
        let mut tests = fresh(old);
        tests.tests.iter_mut().for_each(|test| test.hand.pinned = true);
        let after = suite(&new, &tests, Mode::Update);
        let stranded = after.tests.iter().find(|test| !test.collisions.is_empty()).expect(&new);
        assert!(tests.tests.contains(&stranded.bare()));
        assert!(kept(&after).matches(&verified(&kept(&after))));
    }
}

#[test]
fn a_text_that_was_typed_stays_as_typed() {
    let mut tests = fresh("input name: text 2..5\n");
    tests.tests[0].steps[0].inputs["name"] = text("Zoë");
    assert_eq!(verified(&tests).tests[0].steps[0].inputs["name"], text("Zoë"));
}

#[test]
fn optimising_gives_back_what_stability_cost() {
    let mut tests = fresh(FARES);
    for (age, mut copy) in (30..34).zip(tests.tests.clone()) {
        copy.steps[0].inputs["age"] = text(&age.to_string());
        copy.id = format!("T{age}");
        tests.tests.push(copy);
    }
    assert_eq!(updated(FARES, &tests).tests.len(), tests.tests.len());
    let optimised = suite(FARES, &tests, Mode::Optimise);
    assert!(optimised.tests.len() <= fresh(FARES).tests.len() && missed(&optimised) == 0);
}

#[test]
fn changes_are_accepted_one_by_one() {
    let before = rewritten(&Feature::default(), RIDE);
    let after = rewritten(&before, &RIDE.replace("30", "45").replace("0.25", "0.40"));
    let changes = changes(&before, &after);
    assert_eq!(changes.accepted(&before, &after, &Rejected::default()), after);
    let line = |lines: &[casewright::changes::Line]| {
        lines.iter().position(|line| line.new.as_ref().unwrap().contains("45")).unwrap()
    };

    let rejected = Rejected { requirements: [line(&changes.requirements)].into(), ..Rejected::default() };
    let feature = changes.accepted(&before, &after, &rejected);
    let wanted = Feature::from_requirements(&RIDE.replace("0.25", "0.40"));
    let job = feature.job("", Vec::new());
    assert_eq!(
        (&feature.requirements, job.model, job.findings.len()),
        (&wanted.requirements, wanted.job("", Vec::new()).model, wanted.job("", Vec::new()).findings.len())
    );

    let rejected = Rejected { model: [line(&changes.model)].into(), ..Rejected::default() };
    let feature = changes.accepted(&before, &after, &rejected);
    assert_eq!(
        (&feature.requirements, feature.job("", Vec::new()).model),
        (&after.requirements, wanted.job("", Vec::new()).model)
    );

    let rejected = Rejected { tests: (0..changes.tests.len()).collect(), ..Rejected::default() };
    let feature = changes.accepted(&before, &after, &rejected);
    let steps = |tests: &[Test]| Vec::from_iter(tests.iter().map(|test| (test.id.clone(), test.bare().steps)));
    let checked = verified(feature.generated.as_ref().unwrap());
    assert_eq!(steps(&checked.tests), steps(before.tests()));
    assert!(checked.tests.iter().any(|test| !test.collisions.is_empty()), "the old rate is wrong now");
}

#[test]
fn the_graph_shows_what_became_of_each_node() {
    let changed = |before: &str, after: String| {
        let compared = CompareGraphs { before: before.to_owned(), after }.compared();
        let nodes = compared.graph.nodes.into_iter().zip(compared.nodes).filter(|(_, fate)| *fate != Fate::Same);
        Vec::from_iter(nodes.map(|(node, _)| format!("{}: {}", node.caption, node.label)))
    };
    assert_eq!(changed(FARES, FARES.replace("18", "16")), ["was 18: age < 16"]);
    assert!(changed(FARES, FARES.replace("R3", "R7")).is_empty());
    assert_eq!(changed(TILL, TILL.replace("R3: on clear => total = 0\n", "")), ["removed: clear: total = 0"]);
}

#[test]
fn versions_are_kept_within_bounds_and_saved() {
    let mut feature = rewritten(&Feature::default(), RIDE);
    let (mut all, size) = (Vec::new(), |feature: &Feature| project(feature).to_compact_json().len());
    let first = size(&feature);
    for limit in 31..50 {
        all.insert(0, feature.generated.clone().unwrap());
        feature = rewritten(&feature, &RIDE.replace("30", &limit.to_string()));
    }
    let own = feature.generated.clone().unwrap();
    let mut edited = (*own).clone();
    edited.remove("T1");
    edited.tests[0] = edited.tests[0].clone().held();
    edited.tests[1].hand.irrelevant.push((0, "duration".to_owned()));
    feature.generated = Some(Arc::new(own.followed_by(edited, None)));
    feature.requirements += "More to come.";

    let versions = feature.generated.as_ref().unwrap().versions();
    assert!(
        (3..=10).contains(&versions.len()) && size(&feature) < first + 5_000,
        "{} in {}",
        versions.len(),
        size(&feature)
    );
    for ((_, version), was) in versions.iter().zip(all) {
        assert_eq!(
            (&version.requirements, &version.model, &version.tests),
            (&was.requirements, &was.model, &was.tests)
        );
    }
    assert_eq!(Project::from_json(&project(&feature).to_json()), Ok(project(&feature)));
}

fn project(feature: &Feature) -> Project {
    let mut project = Project::new("");
    project.add(None, "Ride", Content::Feature(Arc::new(feature.clone()))).unwrap();
    project
}

#[test]
fn a_new_input_gets_the_value_that_leaves_most_results_alone() {
    let old = "input weight: integer 1..30\noutput price: integer\n\
        if weight <= 2 then price = 5 else if weight <= 10 then price = 8 else price = 12\n";
    let earlier = super::suite_of(old);
    for condition in ["island", "not island"] {
        let model = format!("{old}input island: yes/no\nif {condition} then price += 8\n");
        let suite = casewright::generate(&model, &Default::default(), &earlier.tests, &mut |_| {});
        let valid = || earlier.tests.iter().zip(&suite.tests).filter(|(old, _)| old.steps[0].valid);
        let changed = valid().filter(|(old, new)| old.steps[0].expected != new.steps[0].expected).count();
        assert!(changed <= 2 && valid().count() >= 6, "{condition}: {changed}");
    }
}

#[test]
fn a_reworded_requirement_is_modified_and_not_removed_and_new() {
    use Fate::*;
    let [age, young, member] =
        ["Age is an integer from 0 to 120.", "If the age is under 18, the fare is 5.", "Members pay no fee."];
    let [children, joined] = ["Children below 16 years get a fare of 4.", "The fee is waived for a member."];
    let fates = |old: &[&str], new: &[&str]| {
        let [old, new] = [old, new].map(|lines| rewritten(&Feature::default(), &lines.join("\n")));
        let lines = changes(&old, &new).requirements;
        lines.iter().map(|line| line.fate).filter(|fate| *fate != Same).collect::<Vec<_>>()
    };
    assert_eq!(fates(&[age, young, member], &[age, children, joined]), [Modified, Modified]);
    assert_eq!(fates(&[age, "", young, "", member], &[age, "", children, "", joined]), [Modified, Modified]);
    assert_eq!(
        fates(&[age, young], &[age, joined, "The fare is 4 for anyone whose age is under 16."]),
        [New, Modified]
    );
    assert_eq!(fates(&[young, age], &[age, joined]), [Removed, New]);
    let with = |id: &str, text: &str| format!("{id}: {text}");
    let (first, second) = (with("FARE-1", age), with("FARE-2", young));
    assert_eq!(fates(&[&first, &second], &[&with("FARE-2", children), &first]), [Modified]);

    let [old, new] = [young, children].map(|text| rewritten(&Feature::default(), text));
    let shown = changes(&old, &new).requirements[0].shown();
    assert_eq!(shown, [(Removed, young.into()), (Same, " ".into()), (New, children.into())]);
}

#[test]
fn a_comment_or_an_id_of_the_users_own_is_not_lost_unasked() {
    let rules = "input age: integer 0..9\nREQ-1: output old: yes/no\nREQ-1: old = age > 5\n";
    let [before, after] = [format!("# Agreed in May\n{rules}"), rules.replace("REQ-1", "REQ-9")]
        .map(|model| rewritten(&Feature::from_model(&model), ""));
    let changes = changes(&before, &after);
    let fates = Vec::from_iter(changes.model.iter().map(|line| line.fate));
    assert_eq!(fates, [Fate::Removed, Fate::Same, Fate::Modified, Fate::Modified]);
    let kept = changes.accepted(&before, &after, &Rejected { model: (0..4).collect(), ..Rejected::default() });
    assert_eq!(kept.job("", Vec::new()).model, before.job("", Vec::new()).model);
}

#[test]
fn only_an_order_that_changes_results_makes_another_model() {
    use casewright::model::lines::says_the_same;
    let model = |rules: [&str; 2]| format!("input a: yes/no\noutput x: number\nx = 1\n{}", rules.join("\n"));
    assert!(says_the_same(&model(["if a then x += 5", "x -= 2"]), &model(["x -= 2", "if a then x += 5"])));
    assert!(!says_the_same(&model(["if a then x += 5", "x *= 2"]), &model(["x *= 2", "if a then x += 5"])));
    let cited = |id: &str| model([&format!("{id}: if a then x += 5"), &format!("if applies({id}) then x *= 2")]);
    assert!(says_the_same(&cited("REQ-1.2"), &cited("REQ-1.3")));
}

#[test]
fn a_test_never_gets_the_other_name_of_another_choice() {
    let model = |limit: &str| {
        let names = "alias c = red: crimson\nalias c = blue: navy";
        format!(
            "input c: red | blue\ninput n: integer 0..9\noutput x: yes/no\n{names}\nif c = {limit} and n > 4 then x"
        )
    };
    for test in updated(&model("blue"), &fresh(&model("red"))).tests.iter().filter(|test| test.steps[0].valid) {
        let [c, n] = ["c", "n"].map(|name| test.steps[0].inputs[name].to_string());
        assert_eq!(test.steps[0].expected["x"], Value::Flag(["blue", "navy"].contains(&&*c) && &*n > "4"), "{test:?}");
    }
}
