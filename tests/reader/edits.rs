//! Ids, contexts, findings, and what one-click fixes add to the text.

use crate::{cases, checked};
use casewright::finding::{Kind, Severity};
use casewright::model::syntax::{Role, StatementKind, Type};
use casewright::model::{Model, parse, quote};
use casewright::reader::{Context, Status, read};

fn ids(text: &str) -> Vec<String> {
    read(text, &[]).sentences.into_iter().map(|sentence| sentence.requirement).collect()
}

#[test]
fn ids_are_taken_from_the_text_and_never_collide() {
    let text = "Age is at least 1.\nREQ-1.2: Age is at most 90.\n[AC3] Size is 1-5. It is an integer.\n\nID-4\nThe fee is 5.\n\n1. The tax is 2.";
    assert_eq!(ids(text), ["S1", "REQ-1.2", "AC3", "AC3", "ID-4", "R1"]);
}

#[test]
fn an_appended_sentence_changes_no_id() {
    for case in cases::all() {
        let (before, after) = (ids(&case.text), ids(&format!("{}\nThe margin is at least 0.\n", case.text)));
        assert_eq!(before, after[..after.len() - 1], "{}", case.text);
    }
}

#[test]
fn a_reversed_range_is_left_to_the_checker() {
    let model = read("Age is between 65 and 18.", &[]).model;
    assert!(model.contains("65..18"));
    assert!(Model::new(&model).findings.iter().any(|finding| finding.severity == Severity::Error));
}

#[test]
fn each_reading_of_and_beside_or_has_a_fix() {
    let text = "If the door is open or the lid is up and the key is turned, the lamp flashes.";
    let reading = checked(text);
    assert_eq!(reading.sentences[0].status, Status::Doubt);
    let fixed =
        reading.findings[0].fixes.iter().map(|fix| checked(&fix.requirements.as_ref().unwrap().apply(text).unwrap()));
    let formulas: Vec<_> = fixed.map(|reading| (reading.flagged, reading.effects[0].when.clone())).collect();
    assert_eq!(formulas, [(false, "c1 or (c2 and c3)".to_owned()), (false, "(c1 or c2) and c3".to_owned())]);
}

#[test]
fn unread_and_vague_words_are_quoted() {
    let findings = checked("The fee is 5 euros give or take 2. The page shall load quickly.").findings;
    let quotes = |kind, words| {
        findings.iter().any(|found| found.kind == kind && found.message.contains(words) && found.suggestion.is_some())
    };
    assert!(quotes(Kind::Unread, "take 2") && quotes(Kind::Vague, "quickly"), "{findings:#?}");
}

#[test]
fn a_context_adds_what_the_feature_uses_and_its_instructions() {
    let text = "Age is an integer from 0 to 120. Weight is from 1 to 30 kg. A senior is a customer aged 65 or more. Use 3-value boundaries.";
    let context = Context { name: "Shop terms".to_owned(), text: text.to_owned() };
    let reading = read("Seniors pay 5 euros.", &[context]);
    let model = "Shop-terms: input age: integer 0..120\nR1: output price: number unit euros\nShop-terms: hidden senior: yes/no\n\
                 Shop-terms: senior = age >= 65\nShop-terms: option boundaries 3\nR1: if senior then price = 5\n";
    assert_eq!(reading.model, model);
    assert_eq!(reading.sentences.len(), 1);
}

/// The sentences that fixes append must fit every name that the reader itself makes.
#[test]
fn appended_fixes_apply_to_the_field_that_they_name() {
    let mut failures = Vec::new();
    for case in cases::all() {
        let before = checked(&case.text);
        let declarations = |model: &str| -> Vec<_> {
            parse(model)
                .0
                .into_iter()
                .filter_map(|line| if let StatementKind::Field(field) = line.kind { Some(field) } else { None })
                .collect()
        };
        for field in declarations(&before.model) {
            let (name, quoted) = (&field.name, quote(&field.name));
            let fixes = match (field.role, &field.kind) {
                // A remembered value has no gaps, so no default is offered for it.
                _ if before.model.contains(&format!("initially {quoted} =")) => Vec::new(),
                // Dates, amounts of money and other typed fields have fixes of their own.
                (Role::Input, _) if field.details != Default::default() => Vec::new(),
                (Role::Input, Type::Number { range, .. }) => {
                    let mut fixes = vec![
                        (format!("{name} is an integer."), format!("input {quoted}: integer")),
                        (format!("{name} is given in steps of 0.01."), "step 0.01".to_owned()),
                    ];
                    fixes.extend(range.low.is_none().then(|| (format!("{name} is at least 0."), " 0..".to_owned())));
                    fixes.extend(range.high.is_none().then(|| (format!("{name} is at most 120."), "..120".to_owned())));
                    fixes
                }
                (Role::Output, Type::Number { .. }) => {
                    vec![(format!("By default, {name} is 0."), format!(": {quoted} = 0"))]
                }
                (Role::Output, Type::Flag) if !name.contains('"') => {
                    vec![(format!("By default, \"{name}\" is false."), format!(": not {quoted}"))]
                }
                _ => Vec::new(),
            };
            for (sentence, wanted) in fixes {
                let after = read(&format!("{}\n{}\n", case.text, casewright::text::capitalised(&sentence)), &[]);
                let same_fields = declarations(&after.model).len() == declarations(&before.model).len();
                if !same_fields
                    || !after.model.to_lowercase().contains(&wanted.to_lowercase())
                    || after.sentences.last().unwrap().status != Status::Read
                {
                    failures.push(sentence);
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
