//! The user's choices of readings, and merged and split fields.

use casewright::project::Source;
use casewright::reader::{Guidance, Reading, Status, Taken, read, read_guided};
use casewright::tasks::OfferReadings;
use casewright::tasks::Task;

const MIXED: &str = "If the door is open or the window is open and the alarm is armed, the siren sounds.";

fn guided(text: &str, guide: impl FnOnce(&mut Guidance)) -> Reading {
    let mut guidance = Guidance::default();
    guide(&mut guidance);
    read_guided(text, &[], &guidance)
}

fn wordings(reading: &Reading, field: &str) -> Vec<String> {
    let name = reading.names.iter().find(|name| name.field == field).unwrap_or_else(|| panic!("{:#?}", reading.names));
    name.wordings.iter().map(|wording| format!("{} {}", wording.text, wording.requirements.join(","))).collect()
}

#[test]
fn a_choice_follows_its_sentence() {
    let offered = read(MIXED, &[]).sentences.remove(0).readings;
    assert_eq!(offered.len(), 2);
    let wrapped = MIXED.replace("open and ", "open and\n");
    for text in [format!("R1: {MIXED}"), format!("Größe is 1 to 5.\nREQ-9: {wrapped} Age is 1 to 9.")] {
        let reading = guided(&text, |guidance| guidance.choose(MIXED, Some(Taken::As(offered[1].clone()))));
        assert!(
            reading.model.contains("if (the door is open or the window is open) and the alarm"),
            "{}",
            reading.model
        );
        assert!(reading.sentences.iter().all(|sentence| sentence.status != Status::Doubt));
        let places = |reading: &Reading| reading.sentences.iter().map(|sentence| sentence.span).collect::<Vec<_>>();
        assert_eq!(places(&reading), places(&read(&text, &[])));
    }
}

#[test]
fn a_fix_after_a_chosen_sentence_lands_in_the_right_place() {
    let text = format!("Old folk ride free.\n{MIXED}");
    let taken = Taken::As("If the age is over 65, then the fare is 0".to_owned());
    let reading = guided(&text, |guidance| guidance.choose("Old folk ride free.", Some(taken)));
    let fix = reading.findings.iter().flat_map(|finding| &finding.fixes).next().unwrap();
    assert_eq!(
        fix.requirements.as_ref().unwrap().apply(&text).unwrap(),
        "Old folk ride free.\nIf the door is open or (the window is open and the alarm is armed), the siren sounds."
    );
}

#[test]
fn background_keeps_its_id_and_adds_nothing() {
    let text = "If it rains, the picnic is cancelled. Age is an integer from 1 to 9.";
    let reading = guided(text, |guidance| guidance.choose(&text[..37], Some(Taken::Background)));
    assert_eq!(reading.model, "R2: input age: integer 1..9\n");
    assert_eq!((reading.sentences[0].status, reading.sentences[0].span.end), (Status::Background, 37));
}

#[test]
fn a_word_with_two_meanings_offers_both() {
    let text = "The lab score is an integer from 0 to 50. The exam score is an integer from 0 to 50. If the score is over 40, a prize is given.";
    let offered = read(text, &[]).sentences.remove(2).readings;
    assert_eq!(offered, ["lab", "exam"].map(|kind| format!("If the {kind} score is over 40, a prize is given.")));
}

#[test]
fn merged_quantities_are_one_field() {
    let text = "If the basket is over 50, a gift is added.\nThe turnover is an integer from 1 to 500.\nIf the basket is under 5, a warning is shown.";
    let reading = guided(text, |guidance| guidance.merge(&["basket value".to_owned()], "turnover", false));
    assert!(
        reading.model.contains("input turnover: integer 1..500") && !reading.model.contains("basket"),
        "{}",
        reading.model
    );
    assert_eq!(wordings(&reading, "turnover"), ["turnover R2", "basket value R1,R3"]);
}

#[test]
fn a_statement_can_be_the_opposite_of_another() {
    let text = "If the user is a guest, a banner is shown.\nIf the user has an account, a greeting is shown.";
    let reading =
        guided(text, |guidance| guidance.merge(&["the user is a guest".to_owned()], "the user has an account", true));
    assert!(reading.model.contains("R1: if not the user has an account then a banner"), "{}", reading.model);
}

#[test]
fn a_split_wording_gets_a_field_of_its_own() {
    let text = "Age is an integer from 18 to 65.\nIf the driver's age is under 25, a deposit is needed.\nIf the age is over 60, a form is needed.";
    assert_eq!(wordings(&read(text, &[]), "age"), ["age R1,R3", "driver's age R2"]);
    let reading = guided(text, |guidance| guidance.split("driver's age"));
    assert_eq!(wordings(&reading, "age"), ["age R1,R3"]);
    assert!(reading.model.contains("if driver's age < 25"), "{}", reading.model);
    let undone = guided(text, |guidance| {
        guidance.split("driver's age");
        guidance.forget("driver's age");
    });
    assert_eq!(undone, read(text, &[]));
}

#[test]
fn a_name_that_may_be_another_is_settled_either_way() {
    let text = "The order value is from 1 to 500 euros.\nIf the turnover is over 50 euros, a gift is added.";
    let unsure = read(text, &[]).names.into_iter().find(|name| name.is_unsure).unwrap();
    assert_eq!((&*unsure.field, unsure.maybe.as_deref()), ("turnover", Some("order value")));
    assert_eq!(unsure.wordings[0].requirements, ["R2"]);
    let merged = guided(text, |guidance| guidance.merge(&["turnover".to_owned()], "order value", false));
    assert!(merged.model.contains("if order value > 50") && !merged.flagged, "{}", merged.model);
    let apart = guided(text, |guidance| guidance.split("turnover"));
    assert!(apart.model.contains("if turnover > 50") && !apart.flagged, "{}", apart.model);
}

#[test]
fn a_doubt_about_a_link_is_settled_either_way() {
    let echo = "If the seal is intact, the crate is cleared for export. Once cleared, the manifest is printed.";
    let denial = "Abandoned lockers are listed for auction. A locker rented by a charity must never be auctioned.";
    for (text, merged_rule) in [(echo, "if the crate is cleared for export then"), (denial, "R2: except if")] {
        let unsure = read(text, &[]).names.into_iter().find(|name| name.is_unsure).unwrap();
        let wordings: Vec<String> = unsure.wordings.iter().map(|wording| wording.text.clone()).collect();
        let merged = guided(text, |guidance| guidance.merge(&wordings, unsure.maybe.as_ref().unwrap(), false));
        assert!(merged.model.contains(merged_rule) && !merged.flagged, "{}", merged.model);
        let apart = guided(text, |guidance| guidance.split(&unsure.field));
        assert!(!apart.model.contains(merged_rule) && !apart.flagged, "{}", apart.model);
    }
}

#[test]
fn german_gets_offers_in_german() {
    let offers = |text: &str| {
        let source = Source { requirements: text.to_owned(), ..Source::default() };
        let all = OfferReadings(source, read(text, &[]).sentences[0].span).run(&mut |_| {});
        let model = |taken| guided(text, |guidance| guidance.choose(text.lines().next().unwrap(), Some(taken))).model;
        all.into_iter().filter_map(|offer| offer.taken).map(model).collect::<Vec<_>>()
    };
    let found = offers("Die Glocke läutet, wenn:\n- das Tor offen ist\n- der Laden geschlossen ist");
    assert!(
        matches!(&found[..], [all, any] if all.contains(" and der Laden") && any.contains(" or der Laden")),
        "{found:?}"
    );
}

#[test]
fn calculations_are_told_in_words() {
    let reading = read("The total is price times quantity, rounded to 2 decimals.", &[]);
    assert_eq!(reading.sentences[0].explanation, "Total is (price times quantity) rounded to 2 decimals.");
}

/// Whatever the wordings view offers, on every text of the cases. The few that fail are words from which the reader
/// builds the same name again, such as "claims" for "number of claims".
#[test]
fn nineteen_in_twenty_offered_splits_and_merges_have_their_effect() {
    let (mut tried, mut failed) = (0, Vec::new());
    for case in crate::cases::all() {
        let before = read(&case.text, &[]);
        let has =
            |reading: &Reading, field: &str| reading.names.iter().any(|name| name.field == field && !name.is_unsure);
        for (at, name) in before.names.iter().enumerate() {
            for wording in &name.wordings[1..] {
                tried += 1;
                let after = guided(&case.text, |guidance| guidance.split(&wording.text));
                failed.extend(
                    (!has(&after, &wording.text)).then(|| format!("split {} from {}", wording.text, name.field)),
                );
            }
            let Some(other) = before.names[..at].iter().find(|other| other.sort == name.sort && !other.is_unsure)
            else {
                continue;
            };
            tried += 1;
            let all: Vec<String> = name.wordings.iter().map(|wording| wording.text.clone()).collect();
            let after = guided(&case.text, |guidance| guidance.merge(&all, &other.field, false));
            let is_merged = !has(&after, &name.field) && has(&after, &other.field);
            failed.extend((!is_merged).then(|| format!("merge {} into {}", name.field, other.field)));
        }
    }
    assert!(tried > 100 && failed.len() * 20 <= tried, "{} of {tried}: {failed:#?}", failed.len());
}
