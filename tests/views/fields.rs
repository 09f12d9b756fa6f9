use casewright::model::edit::Draft;
use casewright::model::edit::fields::{Choice, End, FieldForm, FieldKind, delete, save};
use casewright::model::edit::rules::{self, ConditionForm, Validity};
use casewright::model::syntax::{Relation, Role};

const MODEL: &str = "\
# Fees
R1: input tier: bronze | gold  # from the CRM
R2: input age:   integer 0..120
R3: input gold: yes/no
output fee: number

R4: if tier = gold and age >= 18 then fee = age * 2  # adults
R5: else if   gold then fee = 1
R6: else fee = 9
R7: never age < 5 and gold
";

fn form(name: &str) -> FieldForm {
    FieldForm::of(Draft::new(MODEL).field(name).unwrap().1)
}

#[test]
fn saving_an_unchanged_field_changes_nothing() {
    for name in ["tier", "age", "gold", "fee"] {
        assert_eq!(save(MODEL, Some(name), &form(name)).unwrap(), MODEL);
    }
}

#[test]
fn rules_follow_a_renamed_field_but_not_a_choice_of_the_same_name() {
    let text = save(MODEL, Some("gold"), &FieldForm { name: "old or new".into(), ..form("gold") }).unwrap();
    let expected = MODEL
        .replace("input gold", "input \"old or new\"")
        .replace("if   gold", "if \"old or new\"")
        .replace("and gold", "and \"old or new\"");
    assert_eq!(text, expected);
}

#[test]
fn a_class_of_test_data_follows_its_renamed_field() {
    let text = format!("{MODEL}\ntest class \"odd\" for age: invalid \"1e1\"\n");
    let text = save(&text, Some("age"), &FieldForm { name: "years".into(), ..form("age") }).unwrap();
    assert!(text.contains("test class \"odd\" for years:"), "{text}");
}

#[test]
fn rules_follow_a_renamed_choice_and_keep_a_used_one_from_going() {
    let mut tier = form("tier");
    tier.choices[1].name = "platinum".into();
    let expected = MODEL.replace("| gold", "| platinum").replace("= gold", "= platinum");
    assert_eq!(save(MODEL, Some("tier"), &tier).unwrap(), expected);
    tier.choices.pop();
    assert!(save(MODEL, Some("tier"), &tier).unwrap_err().contains("uses the choice “gold”"));
}

#[test]
fn a_deleted_field_leaves_its_conditions_and_is_unknown_in_calculations() {
    let text = delete(MODEL, "age").unwrap();
    assert!(text.contains("R4: if tier = gold then fee = ? * 2  # adults\nR5: else if   gold"), "{text}");
    assert!(text.ends_with("R7: never gold\n"), "{text}");
}

#[test]
fn an_else_takes_the_place_of_a_deleted_rule_whose_comment_stays() {
    let text = rules::delete(MODEL, 4).unwrap();
    assert!(text.contains("\n# adults\nR5: if gold then fee = 1\nR6: else fee = 9\n"), "{text}");
}

#[test]
fn a_new_field_joins_the_others_and_line_breaks_are_kept() {
    let mut weight = FieldForm::new(" net  weight ", Role::Input, FieldKind::Decimal);
    weight.low = End { value: "0".into(), excluded: true };
    (weight.high.value, weight.step, weight.unit) = ("30".into(), "0.1".into(), "kg".into());
    let text = save(&MODEL.replace('\n', "\r\n"), None, &weight).unwrap();
    assert!(text.contains("fee: number\r\ninput net weight: decimal >0..30 step 0.1 unit kg\r\n\r\nR4"), "{text}");
}

#[test]
fn bad_entries_are_refused_with_their_cause() {
    let end = |value: &str| End { value: value.into(), excluded: false };
    let twice = vec![Choice { was: None, name: "a".into() }, Choice { was: None, name: "A".into() }];
    let cases = [
        (FieldForm { name: " ".into(), ..form("age") }, "name"),
        (FieldForm { name: "Fee".into(), ..form("age") }, "already"),
        (FieldForm { low: end("130"), ..form("age") }, "above the upper limit"),
        (FieldForm { low: end("1,5"), ..form("age") }, "“1,5” cannot be read"),
        (FieldForm { low: end("1.5"), ..form("age") }, "whole number"),
        (FieldForm { step: "0".into(), ..form("age") }, "step"),
        (FieldForm { kind: FieldKind::Choice, choices: twice, ..form("age") }, "twice"),
        (FieldForm { kind: FieldKind::Flag, ..form("age") }, "is yes or no"),
    ];
    for (form, cause) in cases {
        let message = save(MODEL, Some("age"), &form).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_line_with_a_syntax_error_is_never_rewritten() {
    let broken = format!("{MODEL}if age > then fee = 3\n");
    let message = save(&broken, Some("fee"), &FieldForm { name: "price".into(), ..form("fee") }).unwrap_err();
    assert!(message.starts_with("Line 11"), "{message}");
    assert!(delete(&broken, "tier").unwrap().ends_with("if age > then fee = 3\n"));
}

#[test]
fn validity_rules_are_added_changed_and_checked() {
    let new = |condition: &str| Validity {
        line: None,
        requirements: Vec::new(),
        never: false,
        condition: condition.into(),
        ..Validity::default()
    };
    assert!(rules::save_validity(MODEL, &new("age != 13")).unwrap().ends_with("M1: require age != 13\n"));
    assert!(rules::save_validity(MODEL, &new("agee > 1")).unwrap_err().contains("Did you mean “age”"));
    let changed = Validity { condition: "age < 6".into(), ..rules::validity_rules(MODEL).remove(0) };
    assert!(rules::save_validity(MODEL, &changed).unwrap().ends_with("R7: never age < 6\n"));
}

#[test]
fn a_threshold_changes_only_in_the_requirements_given() {
    let text = format!("{MODEL}R8: except if 18 <= age then fee = 0\n");
    let form = ConditionForm { field: "age".into(), operator: Relation::Greater, value: "21".into() };
    let changed = rules::change_condition(
        &text,
        &casewright::model::parse_expression("age >= 18").unwrap(),
        &["R8".into()],
        &form,
    )
    .unwrap();
    assert_eq!(changed, text.replace("18 <= age", "age > 21"));
}
