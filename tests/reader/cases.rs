//! Each case in `cases/` is requirements, `---`, the model, `---` and the status of each sentence.
//! A line `=====` separates cases.

use crate::checked;
use casewright::reader::Status;
use std::fs;

pub struct Case {
    pub text: String,
    model: String,
    statuses: String,
}

pub fn all() -> Vec<Case> {
    in_folder("cases")
}

pub fn in_folder(name: &str) -> Vec<Case> {
    let folder = format!("{}/tests/reader/{name}", env!("CARGO_MANIFEST_DIR"));
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    let case = |text: &str| {
        let parts: Vec<&str> = text.split("\n---\n").map(str::trim).collect();
        Case { text: parts[0].to_owned(), model: parts[1].to_owned(), statuses: parts[2].to_owned() }
    };
    files
        .iter()
        .flat_map(|file| fs::read_to_string(file).unwrap().split("\n=====\n").map(case).collect::<Vec<_>>())
        .collect()
}

pub fn assert_reads(text: &str, case: &Case) {
    let reading = checked(text);
    let statuses: Vec<String> =
        reading.sentences.iter().map(|sentence| format!("{:?}", sentence.status).to_lowercase()).collect();
    assert_eq!(reading.model.trim(), case.model, "{text}");
    assert_eq!(statuses.join(" "), case.statuses, "{text}");
    assert_eq!(reading.flagged, case.statuses.contains("doubt") || case.statuses.contains("unread"), "{text}");
}

#[test]
fn texts_give_their_models() {
    all().iter().for_each(|case| assert_reads(&case.text, case));
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    all().iter().for_each(|case| assert_reads(&format!("\u{feff}{}\r\n\r\n", case.text.replace('\n', " \r\n")), case));
}

#[test]
fn the_guide_is_true() {
    assert_guide(include_str!("../../docs/writing-requirements.md"));
}

/// A row of a guide's tables is a text in italics, and model statements in code.
pub fn assert_guide(guide: &str) {
    let rows: Vec<_> = guide.lines().filter_map(|line| line.strip_prefix("| *")?.split_once("* | ")).collect();
    assert!(rows.len() > 20);
    for (text, statements) in rows {
        let reading = checked(text);
        assert!(
            reading.sentences.iter().all(|sentence| sentence.status == Status::Read),
            "{text}: {:#?}",
            reading.findings
        );
        for statement in statements.split('`').skip(1).step_by(2).map(|statement| statement.replace("\\|", "|")) {
            let found =
                reading.model.lines().any(|line| line.split_once(": ").is_some_and(|(_, rest)| rest == statement));
            assert!(found, "{text}\nwanted: {statement}\n{}", reading.model);
        }
    }
}
