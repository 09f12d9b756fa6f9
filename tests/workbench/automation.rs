//! Recordings: what they learn from one test, and what they then do in the others.

use super::suite_of;
use casewright::automation::{
    Flow, Kind, Line, Part, Planner, Recording, Scope, State, Step, learn, parse, playwright, web_address,
};
use casewright::options::Options;
use casewright::project::{Content, Feature, Generated, Id, Project};
use casewright::suite::{self, Test, Value, Values};
use std::sync::Arc;

/// A project, and the feature in hand.
struct Bench(Project, Id);

fn values(text: &str) -> Values {
    let value = |text: &str| match text {
        "yes" | "no" => Value::Flag(text == "yes"),
        _ => Value::Text(text.to_owned()),
    };
    text.split("; ")
        .filter_map(|pair| pair.split_once('='))
        .map(|(name, text)| (name.to_owned(), value(text)))
        .collect()
}

fn steps(text: &str) -> Vec<Step> {
    parse(text).unwrap().into_iter().map(|line| line.step).collect()
}

fn written(part: &Part) -> String {
    match &part.state {
        State::Ready(steps) => steps.iter().map(Step::to_string).collect::<Vec<_>>().join("\n"),
        _ => part.problem().unwrap(),
    }
}

impl Bench {
    /// Each test is `inputs => results`, with `!` in front if it is refused.
    fn of(tests: &[&str]) -> Self {
        let test = |(at, text): (usize, &&str)| {
            let (inputs, expected) =
                text.trim_start_matches('!').split_once(" =>").unwrap_or((text.trim_start_matches('!'), ""));
            let (inputs, expected) = (values(inputs), values(expected.trim()));
            let step = suite::Step {
                action: "order".into(),
                valid: !text.starts_with('!'),
                inputs,
                expected,
                ..Default::default()
            };
            Test { id: format!("T{}", at + 1), steps: vec![step], ..Test::default() }
        };
        let mut project = Project::new("Shop");
        let id = project.add(None, "Order", Content::Feature(Arc::default())).unwrap();
        let mut bench = Self(project, id);
        bench.generated("", &tests.iter().enumerate().map(test).collect::<Vec<_>>());
        Arc::make_mut(&mut bench.feature().automation).address = "https://shop.example/".into();
        bench
    }

    fn feature(&mut self) -> &mut Feature {
        self.0.feature_mut(self.1).unwrap()
    }

    fn generated(&mut self, model: &str, tests: &[Test]) {
        self.feature().generated = Some(Arc::new(Generated::new(model.to_owned(), Options::default(), tests)));
    }

    fn planner(&self) -> Planner {
        Planner::new(&self.0, self.1)
    }

    /// The action of a test, counted from 1, or the check of this name.
    fn part(&self, test: usize, name: &str) -> Part {
        let planner = self.planner();
        let parts = planner.parts(&planner.tests()[test - 1]);
        parts
            .into_iter()
            .find(|part| {
                if name.is_empty() { part.kind == Kind::Action } else { part.kind != Kind::Action && part.name == name }
            })
            .unwrap()
    }

    fn keep(&mut self, part: &Part, steps: &[Step]) -> Result<String, String> {
        let mut automation = self.planner().automation(part.owner).clone();
        let recording = learn(&automation, part, steps)?.recording;
        automation.put(recording.clone());
        self.0.feature_mut(part.owner).unwrap().automation = Arc::new(automation);
        Ok(recording.text)
    }

    fn record(&mut self, test: usize, name: &str, text: &str) -> String {
        self.keep(&self.part(test, name), &steps(text)).unwrap()
    }

    fn plays(&self, test: usize, name: &str) -> String {
        written(&self.part(test, name))
    }
}

#[test]
fn one_recording_enters_the_inputs_of_every_test() {
    let mut bench = Bench::of(&[
        "width=5; height=5; price=12.50; day=2025-03-04; size=large; gift wrap=yes",
        "width=7; height=9; price=0.99; day=2025-12-31; size=small; gift wrap=no",
    ]);
    let form = |height, width, price, day, size, tick| {
        format!(
            "fill label \"Height\" with \"{height}\"\nfill label \"Width\" with \"{width}\"\nfill label \"Preis\" with \"{price}\"\n\
             fill label \"When\" with \"{day}\"\nclick button \"Add {size} box\"\n{tick} checkbox \"Wrap as a gift\"\nclick button \"Send\""
        )
    };
    bench.record(1, "", &form(5, 5, "12,5", "04.03.2025", "Large", "tick"));
    assert_eq!(bench.plays(2, ""), form(9, 7, "0,99", "31.12.2025", "Small", "untick"));
}

#[test]
fn a_choice_that_is_other_clicks_is_learnt_value_by_value() {
    let mut bench = Bench::of(&[
        "n=1; payment=card",
        "n=2; payment=cash",
        "n=3; payment=card",
        "n=4; payment=cash",
        "n=5; payment=voucher",
    ]);
    let form = |n, how| format!("fill label \"N\" with \"{n}\"\nclick button \"{how}\"\nclick button \"Send\"");
    bench.record(1, "", &form(1, "Visa"));
    assert_eq!(bench.plays(3, ""), form(3, "Visa"));
    assert_eq!(bench.plays(4, ""), "Not recorded yet for payment = cash.");
    bench.record(2, "", &form(2, "At the door"));
    assert_eq!([3, 4].map(|test| bench.plays(test, "")), [form(3, "Visa"), form(4, "At the door")]);
    assert_eq!(bench.plays(5, ""), "Not recorded yet for payment = voucher.");
    bench.record(1, "", &form(1, "Visa").replace("Send", "Order"));
    assert_eq!(bench.plays(4, ""), form(4, "At the door").replace("Send", "Order"));
    bench.record(1, "", &form(1, "Any card").replace("Send", "Order"));
    assert_eq!(
        [3, 4].map(|test| bench.plays(test, "").replace("Order", "Send")),
        [form(3, "Any card"), form(4, "At the door")]
    );
}

/// A made-up form whose labels give nothing away, recorded in a random order of its tests.
#[test]
fn a_test_is_either_played_as_a_person_would_do_it_or_not_at_all() {
    let (mut shared, mut all) = (0, 0);
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let rows: Vec<[usize; 4]> =
            (0..14).map(|_| [random.usize(2..50), random.usize(..2), random.usize(..2), random.usize(..3)]).collect();
        let text = |[n, a, b, c]: &[usize; 4]| {
            format!(
                "n={n}; alpha={}; beta={}; colour={}",
                ["no", "yes"][*a],
                ["no", "yes"][*b],
                ["red", "green", "blue"][*c]
            )
        };
        let by_hand = |[n, a, b, c]: &[usize; 4]| {
            let clicks = [
                ["", "tick checkbox \"One\""][*a],
                ["", "click button \"Two\""][*b],
                ["", "click link \"G\"", "click link \"B\""][*c],
            ];
            steps(&format!("fill label \"N\" with \"{n}\"\n{}\nclick button \"Send\"", clicks.join("\n")))
        };
        let texts: Vec<String> = rows.iter().map(text).collect();
        let mut bench = Bench::of(&texts.iter().map(String::as_str).collect::<Vec<_>>());
        for (at, row) in rows.iter().enumerate() {
            all += 1;
            match bench.part(at + 1, "") {
                part if part.is_ready() => shared += 1,
                part => _ = bench.keep(&part, &by_hand(row)).unwrap(),
            }
            for (at, row) in rows.iter().enumerate() {
                let sorted =
                    |steps: &[Step]| steps.iter().map(Step::to_string).collect::<std::collections::BTreeSet<_>>();
                if let State::Ready(played) = bench.part(at + 1, "").state {
                    assert_eq!(
                        (sorted(&played), played.last()),
                        (sorted(&by_hand(row)), by_hand(row).last()),
                        "seed {seed}"
                    );
                }
            }
        }
    }
    assert!(shared * 2 > all, "{shared} of {all}");
}

#[test]
fn clicks_that_depend_on_a_number_stay_with_their_test_and_go_stale() {
    let mut bench = Bench::of(&["total=40", "total=24", "total=40"]);
    let clicks = "click button \"Add\"\nclick button \"Add\"";
    bench.record(1, "", clicks);
    assert!(matches!(bench.part(1, "").source.unwrap().scope, Scope::Own { .. }));
    assert_eq!([1, 2, 3].map(|test| bench.plays(test, "")), [clicks, "Not recorded yet.", clicks]);
    bench.feature().generated = Bench::of(&["total=41"]).feature().generated.clone();
    assert_eq!(bench.plays(1, ""), "Out of date: it was recorded for total = 40.");
}

#[test]
fn a_value_that_no_list_offers_is_asked_for_and_can_be_declared_impossible() {
    let mut bench = Bench::of(&["size=small", "!size=huge", "!size=huge"]);
    bench.record(1, "", "select \"Small\" in combobox \"Size\"");
    assert_eq!(bench.plays(2, ""), "Not recorded yet for size = huge.");
    let impossible = bench.part(2, "").impossible();
    Arc::make_mut(&mut bench.feature().automation).put(impossible);
    assert_eq!((bench.part(1, "").is_ready(), bench.part(3, "").state), (true, State::Impossible));
    assert_eq!(bench.planner().survey().skipped_tests, 2);
}

#[test]
fn a_refused_action_is_tried_even_if_disabled_and_can_have_steps_of_its_own() {
    let mut bench = Bench::of(&[" => n=1", "! => n=1", "!"]);
    bench.record(1, "", "click button \"Add\"");
    assert!(matches!(bench.part(2, "").state, State::Ready(steps) if steps[0].refused));
    assert_eq!((bench.part(3, "order").kind, &*bench.plays(3, "order")), (Kind::Refusal, "Not recorded yet."));
    bench.record(2, "", "hover button \"Add\"");
    assert_eq!([1, 2].map(|test| bench.plays(test, "")), ["click button \"Add\"", "hover button \"Add\""]);
}

#[test]
fn a_check_finds_its_value_in_the_text_of_the_page() {
    for (value, shown, template) in [
        ("12.50", "EUR 12.50", "EUR {r}"),
        ("1250.00", "1.250,00 €", "{r} €"),
        ("1250.5", "$1,250.50 for 3 items", "${r} for {*} items"),
        ("100.00", "100 points", "{r} points"),
        ("-4", "Balance: −4", "Balance: {r}"),
        ("-5", "Refund: -$5.00", "Refund: ${r}"),
        ("-5", "−EUR 5", "EUR {r}"),
        ("5", "Non-EUR 5", "Non-EUR {r}"),
        ("3.3333333333", "3.33 each", "{r} each"),
        ("2", "12 of 2", "{*} of {r}"),
        ("signed in", "You are Signed in", "You are {r|Capitalised}"),
        ("2025-03-04", "Due March 4, 2025", "Due {r|MMMM D, YYYY}"),
    ] {
        let text = Bench::of(&[&format!(" => r={value}")]).record(
            1,
            "r",
            &format!("expect test id \"x\" to have text \"{shown}\""),
        );
        assert_eq!(text, format!("expect test id \"x\" to have text \"{template}\""));
    }
}

#[test]
fn a_wrong_value_on_the_page_is_not_recorded_as_the_right_one() {
    let mut bench = Bench::of(&[" => total=25.00", " => total=0", "! => error message=Too far"]);
    let check = |text| steps(&format!("expect test id \"x\" to have text \"{text}\""));
    assert!(bench.keep(&bench.part(1, "total"), &check("EUR 25.10")).unwrap_err().contains("found a fault"));
    assert!(bench.keep(&bench.part(1, "total"), &check("-$25.00")).unwrap_err().contains("found a fault"));
    assert!(bench.keep(&bench.part(3, "error message"), &check("Too near")).is_err());
    bench.keep(&bench.part(2, "total"), &check("Free")).unwrap();
    assert_eq!(bench.plays(1, "total"), "Not recorded yet for total = 25.00.");
}

#[test]
fn a_check_that_would_pass_for_any_value_is_refused() {
    let mut bench = Bench::of(&[" => order total=25.00; state=paid", " => order total=0; state=open"]);
    let mut refusal = |test, name, check| bench.keep(&bench.part(test, name), &steps(check)).err().unwrap_or_default();
    for (test, name, check, why) in [
        (1, "order total", r#"expect css "dt" to have text "Total""#, "the label"),
        (2, "order total", r#"expect css "dt" to have text "Total""#, "the label"),
        (2, "order total", r#"expect css "dt" to have text "To pay:""#, "the label"),
        (2, "order total", r#"expect test id "total" to be visible"#, "the label"),
        (1, "order total", r#"expect css "dt" to have text "Sum""#, "does not see “25.00”"),
        (1, "order total", r#"expect text "EUR 26.00" to be visible"#, "does not see “25.00”"),
        (1, "order total", r#"expect button "Pay" to be enabled"#, "does not see “25.00”"),
        (1, "state", r#"expect heading "State" to be visible"#, "the label"),
        (1, "state", r#"expect css "dt" to have text "Progress""#, ""),
        (2, "state", r#"expect css "dt" to have text "Progress""#, "recorded for “paid”"),
        (1, "order total", r#"expect text "EUR 25" to be visible"#, ""),
        (2, "order total", r#"expect text "Total" to be not visible"#, ""),
    ] {
        let said = refusal(test, name, check);
        assert!(said.contains(why) && said.is_empty() == why.is_empty(), "{check}: {said}");
    }
}

#[test]
fn a_right_check_replaces_a_wrong_one_and_a_saved_label_counts_for_nothing() {
    let mut bench = Bench::of(&[" => total=25.00", " => total=30.00", " => total=0", " => total=7"]);
    let text = r#"if {total} is "25.00": expect css "dt" to have text "Total"
if {total} is "30.00": expect css "dt" to have text "Sum"
if {total} is "0": expect css "em" to have text "Free""#;
    let recording = Recording { kind: Kind::Check, name: "total".into(), scope: Scope::All, text: text.into() };
    Arc::make_mut(&mut bench.feature().automation).put(recording);
    assert_eq!(bench.plays(1, "total"), "Not recorded yet for total = 25.00.");
    bench.record(4, "total", r#"expect css "dd" to have text "EUR 7""#);
    let expected = [("dd", "EUR 25.00"), ("dd", "EUR 30.00"), ("em", "Free")];
    assert_eq!(
        [1, 2, 3].map(|test| bench.plays(test, "total")),
        expected.map(|(css, text)| format!("expect css \"{css}\" to have text \"{text}\""))
    );
}

#[test]
fn a_yes_or_no_is_checked_both_ways_and_absence_comes_last() {
    let mut bench = Bench::of(&[" => can pay=no; gift=no; n=1", " => can pay=yes; gift=yes; n=2"]);
    bench.record(1, "can pay", "expect button \"Pay\" to be disabled");
    bench.record(2, "gift", "expect text \"A gift\" to be visible");
    assert_eq!(bench.plays(2, "can pay"), "expect button \"Pay\" to be enabled");
    assert_eq!(bench.plays(1, "gift"), "expect text \"A gift\" to be not visible");
    let planner = bench.planner();
    assert_eq!(planner.parts(&planner.tests()[0]).pop().unwrap().name, "gift");
}

#[test]
fn the_test_that_supplies_the_most_is_suggested() {
    let mut bench = Bench::of(&["n=1 => a=1", "n=2 => a=1; gift=no", "n=3 => a=1; gift=yes"]);
    let survey = bench.planner().survey();
    assert_eq!(
        (survey.steps, survey.automated_steps, survey.gaps.len(), survey.next),
        (8, 0, 3, Some(("T3".into(), 8)))
    );
    bench.record(1, "", "fill label \"N\" with \"1\"");
    bench.record(1, "a", "expect test id \"a\" to have text \"1\"");
    let survey = bench.planner().survey();
    assert_eq!((survey.recordings, survey.automated_steps, survey.automated_tests), (2, 6, 1));
}

#[test]
fn recordings_follow_renamed_fields_and_are_saved() {
    let model = "input age: integer 1..99\noutput fare: number\nif age < 18 then fare = 4 else fare = 9";
    let mut bench = Bench::of(&[]);
    bench.generated(model, &suite_of(model).tests.into_iter().filter(|test| test.steps[0].valid).collect::<Vec<_>>());
    let (age, fare) = (bench.part(1, "").values["age"].clone(), bench.part(1, "fare").values["fare"].clone());
    bench.record(1, "", &format!("fill label \"Years\" with \"{age}\""));
    bench.record(1, "fare", &format!("expect test id \"x\" to have text \"{fare}\""));
    let model = model.replace("age", "rider age").replace("fare", "price").replace("18", "16");
    bench.generated(&model, &suite_of(&model).tests.into_iter().filter(|test| test.steps[0].valid).collect::<Vec<_>>());
    let saved = Project::from_json(&bench.0.to_json()).unwrap();
    assert_eq!(saved.feature(bench.1).unwrap().automation, bench.feature().automation);
    let survey = Planner::new(&saved, bench.1).survey();
    assert_eq!((survey.automated_tests, survey.recordings, survey.unused.len()), (survey.tests, 2, 0));
}

#[test]
fn the_shop_is_read_in_full_and_a_precondition_uses_the_recordings_of_its_own_feature() {
    let mut bench = Bench(Project::shop_example("https://shop.example/"), 0);
    let ids: Vec<Id> = bench.0.features().map(|item| item.id).collect();
    for (id, job) in ids.iter().zip(bench.0.jobs()) {
        assert!(
            job.findings.iter().all(|finding| finding.severity == casewright::finding::Severity::Note),
            "{:?}",
            job.findings
        );
        bench.1 = *id;
        bench.generated(&job.model, &suite_of(&job.model).tests);
    }
    let sign_in = bench.part(1, "");
    assert_eq!(sign_in.owner, ids[2]);
    let typed = Step {
        value: "oregano".into(),
        secret: Some(String::new()),
        ..steps("fill label \"Password\" with \"\"").remove(0)
    };
    assert_eq!(bench.keep(&sign_in, &[typed]).unwrap(), "fill label \"Password\" with secret RIGHT_PASSWORD");
    let planner = bench.planner();
    let starts = planner.parts(&planner.tests()[0]).into_iter().filter(|part| part.kind == Kind::Start);
    assert_eq!(
        starts.map(|part| written(&part)).collect::<Vec<_>>(),
        ["account", "points"].map(|page| format!("open \"https://shop.example/?page={page}\""))
    );
    assert_eq!(Planner::new(&bench.0, ids[2]).survey().recordings, 1);
}

#[test]
fn a_colleagues_copy_adds_its_recordings_to_ours() {
    let [mut ours, mut theirs] = [(); 2].map(|()| Bench::of(&["n=1 => a=1"]));
    ours.record(1, "", "fill label \"N\" with \"1\"");
    theirs.record(1, "a", "expect test id \"a\" to have text \"1\"");
    *ours.feature() = theirs.feature().in_place_of(ours.feature());
    assert_eq!(ours.planner().survey().automated_tests, 1);

    let mut behind = ours.feature().clone();
    ours.record(1, "", "fill label \"Count\" with \"1\"");
    ours.feature().wording.precondition = "The shop is open".into();
    ours.feature().requirements = "Typed since.".into();
    *ours.feature() = behind.in_place_of(ours.feature());
    assert_eq!(ours.plays(1, ""), "fill label \"Count\" with \"1\"");
    behind.requirements = "Theirs.".into();
    assert_eq!(behind.in_place_of(ours.feature()).wording.precondition, "The shop is open");
}

#[test]
fn every_step_has_a_check_that_can_fail() {
    use casewright::runs::{Anchor, Edited, Rewrite, StepEdit};
    let mut bench = Bench::of(&["n=1", "n=2 => thanks=yes", "n=3 => stock=1", "!n=4 => stock=1"]);
    let mut tests = bench.planner().tests().to_vec();
    tests[1].steps[0].responses = vec!["thanks".into()];
    let expected =
        Some(Rewrite { base: vec!["Stock is 1".into()], text: vec!["One is left".into(), "A mail comes".into()] });
    let edit =
        StepEdit { anchor: Anchor { action: "order".into(), ..Anchor::default() }, expected, ..StepEdit::default() };
    tests[2].hand.procedure = Some(Box::new(Edited { steps: vec![edit], ..Edited::default() }));
    bench.generated("", &tests);
    bench.record(2, "thanks", "expect alert to have text \"Thank you\"");
    let planner = bench.planner();
    let checks = |test: &Test| {
        planner.parts(test)[2..].iter().map(Part::title).collect::<Vec<_>>().join("; ").replace("Check: ", "")
    };
    assert_eq!(
        tests.iter().map(checks).collect::<Vec<_>>(),
        [
            "“order” is accepted; thanks = no",
            "thanks",
            "stock = 1; A mail comes; thanks = no",
            "stock = 1; “order” is refused; thanks = no"
        ]
    );
    assert_eq!(bench.plays(1, "thanks"), "expect text \"Thank you\" to be not visible");
}

#[test]
fn a_test_that_cannot_be_run_takes_no_other_with_it() {
    let mut bench = Bench::of(&["!n=1", "n=1", "n=2"]);
    let impossible = bench.part(1, "").impossible();
    Arc::make_mut(&mut bench.feature().automation).put(impossible);
    assert_eq!(bench.planner().survey().skipped_tests, 1);
    bench.record(2, "", "fill label \"N\" with \"1\"");
    assert_eq!(bench.plays(3, ""), "fill label \"N\" with \"2\"");
}

#[test]
fn steps_read_back_as_they_are_written() {
    let text = r#"open "/cart?a=1"
if {pay by} is "a \"card\"": click button "Add" number 2 in listitem containing "{{x}}\n\\" in css ".a > b"
fill label "PIN" with secret PIN_2
select "{size|UPPER CASE}" in combobox
untick checkbox "Gift" exactly if {gift}
expect test id "t" to be not visible
nothing"#;
    assert_eq!(parse(text).unwrap().iter().map(Line::to_string).collect::<Vec<_>>().join("\n"), text);
    assert_eq!(parse("\r\n# Why\r\n  Click  Button “Add”  \r\n"), parse("click button \"Add\""));
    for (text, why) in [
        ("\nclick buton \"Add\"", "Line 2: Expected an element"),
        ("click buton \"Add\"", "Did you mean “button”?"),
        ("fill label \"A\"", "Expected “with” at the end."),
        ("click button \"Add", "A quote is not closed."),
        ("klick button", "Expected a step such as"),
        ("open \"javascript:alert(1)\"", "An address starts with"),
        ("fill label \"A\" with \"{a|bold}\"", "“bold” is no format."),
        (&"hover link\n".repeat(1001), "at most 1000 steps"),
    ] {
        assert!(parse(text).unwrap_err().contains(why), "{:?}", parse(text));
    }
}

#[test]
fn only_web_addresses_are_opened() {
    for (typed, whole) in [
        ("shop.example/a", "https://shop.example/a"),
        (" localhost:3000", "http://localhost:3000"),
        ("HTTP://[::1]:8/", "http://[::1]:8/"),
    ] {
        assert_eq!(web_address(typed).as_deref(), Ok(whole));
    }
    for typed in [
        "",
        "javascript:alert(1)",
        "javascript://x/%0Aalert(1)",
        "data:text/html,x",
        "file:///a",
        "/cart",
        "https://ann:secret@shop.example",
    ] {
        assert!(web_address(typed).is_err(), "{typed}");
    }
}

#[test]
fn a_devtools_recording_becomes_steps_without_its_password() {
    let flow = Flow::read(include_str!("data/devtools.json")).unwrap();
    let expected = r##"set css "#distance" to "11"
set css "#pw" to secret
press "Enter" in css "#pw"
click button "Work it out"
expect test id "fee" to have text "EUR 4.50"
expect css ".spinner" to be not visible"##;
    assert_eq!(flow.steps.iter().map(Step::to_string).collect::<Vec<_>>().join("\n"), expected);
    assert_eq!(flow.address.as_deref(), Some("https://shop.example/delivery"));
    assert_eq!(flow.notes.len(), 3, "{:?}", flow.notes);
    assert!(!format!("{flow:?}").contains("hunter"));
    let spaced = Flow::read(&include_str!("data/devtools.json").replace("EUR 4.50", "EUR\u{a0}4.50\\n")).unwrap();
    assert_eq!(spaced, flow);
    let visit = |page| format!(r#"{{"type": "navigate", "url": "https://shop.example/{page}"}}"#);
    let both = Flow::read(&format!(r#"{{"steps": [{}, {}]}}"#, visit("reset"), visit("cart"))).unwrap();
    assert_eq!(
        Vec::from_iter(both.steps.iter().map(|step| &*step.value)),
        ["https://shop.example/reset", "https://shop.example/cart"]
    );
    assert!(Flow::read("const a = 1;").unwrap_err().contains("export the recording as JSON"));
}

#[test]
fn a_step_without_a_recording_fails_in_playwright() {
    let mut bench = Bench::of(&["n=1 => total=1250.50; gift=yes"]);
    bench.record(1, "", "fill label \"N\" with \"1\"");
    bench.record(1, "total", "expect test id \"x\" to have text \"a/b (1,250.5)\"");
    let planner = bench.planner();
    let (code, _) = playwright::spec(&planner, "Order", planner.tests().iter(), &mut Default::default());
    assert!(code.contains(r#"toHaveText(/^\s*a\/b\s+\(1[.,'’\s]?250[.,]50*\)\s*$/)"#), "{code}");
    assert!(
        code.contains("notAutomated(\"1. Check: gift = yes. Not recorded yet.\"") && code.contains("@not-automated"),
        "{code}"
    );
}

#[test]
fn a_sign_may_stand_on_either_side_of_the_currency() {
    let mut bench = Bench::of(&[" => r=7", " => r=-5"]);
    bench.record(1, "r", r#"expect test id "x" to have text "$7""#);
    let State::Ready(steps) = bench.part(2, "r").state else { panic!() };
    assert_eq!(steps[0].pattern.as_deref(), Some(r"^\s*([-−]\$|\$[-−])5([.,](0|00|0000+))?\s*$"));
}

#[test]
fn passwords_with_names_in_another_script_stay_apart() {
    let mut bench = Bench::of(&[""]);
    let typed =
        |label| Step { secret: Some(String::new()), ..steps(&format!("fill label \"{label}\" with \"\"")).remove(0) };
    bench.keep(&bench.part(1, ""), &["Старый пароль", "Новый пароль"].map(typed)).unwrap();
    let State::Ready(steps) = bench.part(1, "").state else { panic!() };
    assert_ne!(steps[0].secret, steps[1].secret);
}

#[test]
fn each_step_of_a_precondition_is_its_own_features_though_actions_share_a_name() {
    for names in [["cart", "payment"], ["status", "status"]] {
        let mut bench = Bench(Project::new("Shop"), 0);
        let models = [
            format!("state {}: filled | ordered\non confirm while filled => -> ordered\notherwise refused", names[0]),
            format!(
                "given ordered\nstate {}: due | paid\non confirm while due => -> paid\notherwise refused",
                names[1]
            ),
            "given paid\nstate parcel: packed | sent\non ship while packed => -> sent\notherwise refused".to_owned(),
        ];
        let add =
            |model: String| bench.0.add(None, "Part", Content::Feature(Arc::new(Feature::from_model(&model)))).unwrap();
        let ids = models.map(add);
        for (id, job) in ids.iter().zip(bench.0.jobs()) {
            bench.1 = *id;
            bench.generated(&job.model, &suite_of(&job.model).tests);
        }
        let planner = bench.planner();
        let actions = planner.parts(&planner.tests()[0]).into_iter().filter(|part| part.kind == Kind::Action);
        assert_eq!(Vec::from_iter(actions.map(|part| part.owner).take(3)), ids);
    }
}
