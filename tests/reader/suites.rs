//! From prose to the generated tests and findings.

use crate::{cases, checked};
use casewright::finding::{Finding, Kind, Severity};
use casewright::options::Options;
use casewright::reader::{Status, read};
use casewright::suite::{Step, Suite};

/// The suite of a text that is fully read.
fn suite(text: &str) -> Suite {
    let reading = checked(text);
    assert!(
        reading.sentences.iter().all(|sentence| sentence.status == Status::Read),
        "{text}: {:#?}",
        reading.findings
    );
    generated(&reading.model)
}

fn generated(model: &str) -> Suite {
    casewright::generate(model, &Options::default(), &[], &mut |_| {})
}

fn steps(suite: &Suite) -> impl Iterator<Item = &Step> {
    suite.tests.iter().flat_map(|test| &test.steps)
}

/// What the valid or the invalid tests give an input.
fn values(suite: &Suite, input: &str, valid: bool) -> Vec<String> {
    steps(suite).filter(|step| step.valid == valid).map(|step| step.inputs[input].to_string()).collect()
}

fn numbers(suite: &Suite, input: &str, valid: bool) -> Vec<f64> {
    values(suite, input, valid).iter().filter_map(|value| value.parse().ok()).collect()
}

#[track_caller]
fn assert_tests(suite: &Suite, input: &str, valid: bool, wanted: &[&str]) {
    let found = values(suite, input, valid);
    assert!(wanted.iter().all(|value| found.iter().any(|own| own == value)), "{wanted:?} in {found:?}");
}

/// What the tests with this input expect of a result.
fn expected(suite: &Suite, (input, value): (&str, &str), result: &str) -> Vec<String> {
    let steps = steps(suite).filter(|step| step.inputs[input].to_string() == value);
    steps.filter_map(|step| step.expected.get(result)).map(ToString::to_string).collect()
}

fn findings(suite: &Suite, kind: Kind) -> Vec<&Finding> {
    suite.findings.iter().filter(|finding| finding.kind == kind).collect()
}

fn says(suite: &Suite, kind: Kind, words: &str) -> bool {
    findings(suite, kind).iter().any(|finding| finding.message.contains(words))
}

#[test]
fn a_multiple_is_kept_by_valid_tests_and_broken_by_one() {
    let suite = suite("Discount is an integer from 0 to 50 and must be divisible by 10.");
    assert_tests(&suite, "discount", true, &["0", "50"]);
    assert!(numbers(&suite, "discount", true).iter().all(|value| value % 10.0 == 0.0));
    let is_no_multiple = |value: &f64| (0.0..50.0).contains(value) && value.fract() == 0.0 && value % 10.0 != 0.0;
    assert!(numbers(&suite, "discount", false).iter().any(is_no_multiple));
}

#[test]
fn precision_follows_the_range_and_is_stated() {
    let suite = suite("Dose is between 0.001 and 0.005.");
    assert_tests(&suite, "dose", false, &["0.000", "0.006"]);
    assert!(says(&suite, Kind::Assumption, "steps of 0.001"));
}

#[test]
fn a_range_of_one_value_repeats_no_test() {
    let suite = suite("Level is an integer from 5 to 5.");
    assert_eq!(values(&suite, "level", true), ["5"]);
    assert_tests(&suite, "level", false, &["4", "6"]);
    let invalid = values(&suite, "level", false);
    assert_eq!(invalid.iter().collect::<std::collections::BTreeSet<_>>().len(), invalid.len());
}

#[test]
fn excluded_ends_are_invalid() {
    let suite = suite("Count is an integer greater than 0 and less than 10.");
    assert_tests(&suite, "count", true, &["1", "9"]);
    assert_tests(&suite, "count", false, &["0", "10"]);
}

#[test]
fn lengths_are_tested_with_real_strings() {
    let suite = suite("Username must be 3–50 characters.");
    for (valid, length) in [(false, 2), (true, 3), (true, 50), (false, 51)] {
        assert!(values(&suite, "username", valid).iter().any(|text| text.chars().count() == length), "{length}");
    }
}

#[test]
fn a_reversed_range_is_an_error_that_quotes_it() {
    let found = casewright::check(&read("Age is between 65 and 18.", &[]).model);
    let quotes = |finding: &Finding| finding.message.contains("65") && finding.message.contains("18");
    assert!(found.iter().any(|finding| finding.severity == Severity::Error && quotes(finding)), "{found:#?}");
}

#[test]
fn an_open_range_raises_a_question() {
    let suite = suite("Age is an integer of at least 18.");
    assert_tests(&suite, "age", true, &["18"]);
    assert_tests(&suite, "age", false, &["17"]);
    assert!(says(&suite, Kind::Assumption, "upper limit"));
}

#[test]
fn a_huge_range_has_exact_values() {
    let suite = suite("Price is a multiple of 0.01 up to 1,000,000,000.");
    assert_tests(&suite, "price", true, &["1000000000.00"]);
    assert_tests(&suite, "price", false, &["1000000000.01"]);
    assert!(
        values(&suite, "price", true)
            .iter()
            .all(|value| value.split_once('.').is_some_and(|(_, cents)| cents.len() == 2))
    );
}

#[test]
fn valid_values_lie_in_the_range() {
    let suite = suite("Quantity is an integer from 1 to 9.");
    assert_tests(&suite, "quantity", true, &["1", "9"]);
    assert!(numbers(&suite, "quantity", true).iter().all(|value| (1.0..=9.0).contains(value)));
}

#[test]
fn a_result_that_another_rule_reads_is_no_contradiction() {
    let suite = suite("B holds if A holds. C holds if A does not hold or B does not hold.");
    assert_eq!(expected(&suite, ("A", "yes"), "C"), ["no"]);
    assert_eq!(expected(&suite, ("A", "no"), "C"), ["yes"]);
    assert!(findings(&suite, Kind::Conflict).is_empty());
}

#[test]
fn a_value_that_no_rule_names_is_tested() {
    let suite = suite(
        "The tier is bronze, silver or gold. If the tier is gold, a gift is sent. If the tier is silver, a card is sent.",
    );
    assert_tests(&suite, "tier", true, &["bronze", "silver", "gold"]);
    assert_eq!(suite.fields.iter().filter(|field| field.input).count(), 1);
}

#[test]
fn overlapping_rules_are_a_conflict() {
    let suite = suite("If age is at most 18 the fare is 5. If age is at least 18 the fare is 9.");
    let conflict = findings(&suite, Kind::Conflict)[0];
    assert_eq!(conflict.requirements, ["R1", "R2"]);
    assert_eq!(conflict.witness["age"].to_string(), "18");
    assert!(expected(&suite, ("age", "18"), "fare").is_empty());
}

#[test]
fn a_value_between_two_rules_is_a_gap() {
    let suite = suite("If age is under 18 the fare is 5. If age is over 18 the fare is 9.");
    assert_eq!(findings(&suite, Kind::Gap)[0].witness["age"].to_string(), "18");
    assert!(expected(&suite, ("age", "18"), "fare").is_empty());
    assert_eq!(expected(&suite, ("age", "17"), "fare"), ["5"]);
}

#[test]
fn and_beside_or_is_read_one_way_and_flagged() {
    let reading = checked("If A or B and C, then D.");
    assert!(reading.flagged && reading.findings[0].kind == Kind::Ambiguous);
    for step in steps(&generated(&reading.model)) {
        let holds = |name: &str| step.inputs[name].to_string() == "yes";
        assert_eq!(step.expected["D"].to_string() == "yes", holds("A") || holds("B") && holds("C"));
    }
}

#[test]
fn an_invalid_test_breaks_one_validity_rule() {
    let suite = suite("The width must not be 0. The height must be at least 4 times the width.");
    let broken = |step: &Step| {
        let number = |name: &str| step.inputs[name].to_string().parse::<f64>().ok();
        Some((number("width")? == 0.0, number("height")? < 4.0 * number("width")?))
    };
    let all: std::collections::BTreeSet<_> = steps(&suite).filter(|step| !step.valid).filter_map(broken).collect();
    assert!(all.contains(&(true, false)) && all.contains(&(false, true)) && !all.contains(&(true, true)), "{all:?}");
}

#[test]
fn a_limit_on_a_calculation_is_tested_from_both_sides() {
    let suite = suite(
        "Price is from 0.01 to 1000. Quantity is an integer from 1 to 20. \
         The total is price times quantity. If the total is over 500, a voucher is sent.",
    );
    let totals: Vec<f64> =
        steps(&suite).filter_map(|step| step.expected.get("total")?.to_string().parse().ok()).collect();
    assert!(totals.contains(&500.0) && totals.contains(&500.01), "{totals:?}");
}

#[test]
fn checkout_is_tested_at_the_precision_of_the_price() {
    let sentence = "Checkout is not possible until the total price reaches 10 euros.";
    for (added, below, at) in [("", "9.99", "10.00"), (" Total price is an integer.", "9", "10")] {
        let suite = suite(&format!("{sentence}{added}"));
        assert_eq!(expected(&suite, ("total price", below), "checkout is possible"), ["no"]);
        assert_eq!(expected(&suite, ("total price", at), "checkout is possible"), ["yes"]);
    }
}

#[test]
fn three_causes_need_four_tests() {
    let suite = suite("If the card is inserted, the PIN is right and an amount is entered, the ATM pays out.");
    let mut failing: Vec<usize> =
        steps(&suite).map(|step| step.inputs.values().filter(|value| value.to_string() == "no").count()).collect();
    failing.sort_unstable();
    assert_eq!(failing, [0, 1, 1, 1]);
}

#[test]
fn no_test_states_what_unread_words_could_change() {
    let reading = checked("The weight is from 1 to 30 kg. The fee is 5. Bulky goods bump it by about 2.");
    let suite = generated(&reading.model);
    assert!(reading.flagged && steps(&suite).any(|step| step.valid));
    assert!(steps(&suite).all(|step| step.expected.is_empty()));
}

#[test]
fn each_offered_fix_removes_its_finding_and_is_read() {
    let (mut applied, mut failures) = (0, Vec::new());
    for case in cases::all().iter().filter(|case| !read(&case.text, &[]).flagged) {
        for finding in casewright::check(&read(&case.text, &[]).model) {
            for (fix, edit) in finding.fixes.iter().filter_map(|fix| Some((fix, fix.requirements.as_ref()?))) {
                let after = checked(&edit.apply(&case.text).unwrap());
                let remains = casewright::check(&after.model).iter().any(|other| other.message == finding.message);
                if remains || after.flagged || after.sentences.last().unwrap().status != Status::Read {
                    failures.push(format!("{}: {}", case.text, fix.label));
                }
                applied += 1;
            }
        }
    }
    assert!(applied > 50 && failures.is_empty(), "{applied} {failures:#?}");
}
