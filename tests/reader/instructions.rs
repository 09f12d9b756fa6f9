//! Instructions, in the ways that people word them.

use crate::checked;
use casewright::reader::{Context, Role, Status, read};

const AGE: &str = "Age is an integer from 18 to 65.\n\n";

#[test]
fn each_is_understood_or_said_not_to_be() {
    let cases = include_str!("instructions.txt").lines().filter(|line| !line.starts_with('#'));
    let mut wrong = Vec::new();
    for (text, wanted) in cases.filter_map(|line| line.split_once(" => ")) {
        let reading = checked(&format!("{AGE}{text}"));
        let last = reading.sentences.last().unwrap();
        let statements: Vec<&str> = reading.model.lines().skip(1).map(|line| line.trim_start_matches("R2: ")).collect();
        let found = match (last.role, last.status) {
            (Role::Instruction, Status::Read) if statements.is_empty() => "anyway".to_owned(),
            (Role::Instruction, Status::Unread) if statements.is_empty() => "?".to_owned(),
            (Role::Instruction, _) => statements.join("; "),
            _ => "product".to_owned(),
        };
        wrong.extend((found != wanted).then(|| format!("{text} => {found}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn those_of_a_context_are_listed_with_the_feature() {
    let text = "Cover all transitions.\nWrite the tests in French.\nThe tier is gold or silver.".to_owned();
    let reading = read(AGE, &[Context { name: "House rules".to_owned(), text }]);
    let listed: Vec<_> = reading.inherited.iter().map(|each| (each.requirement.as_str(), each.status)).collect();
    assert_eq!(listed, [("House-rules", Status::Read), ("House-rules", Status::Unread)]);
    assert!(reading.model.contains("option criterion transitions"));
}

#[test]
fn states_are_explained() {
    let reading = checked(
        "The door is open or closed. It starts as closed. While the door is closed, when the user pulls it, the door becomes open. Explain the states.",
    );
    let said = &reading.sentences.last().unwrap().explanation;
    assert!(
        said.starts_with("“closed” is the start and is left by “pull”. “open” is reached by “pull” and is never left."),
        "{said}"
    );
}
