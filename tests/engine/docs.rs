//! The examples in the docs that no test of their own topic runs.

use crate::command_line::{run, save};
use casewright::formats::own_suite;
use casewright::reader::{Context, read};

/// The first block of this kind that starts so.
fn block(page: &str, kind: &str, start: &str) -> String {
    let page = page.replace("\r\n", "\n");
    let fence = format!("```{kind}\n");
    let mut blocks = page.split(&fence).skip(1).filter_map(|rest| Some(rest.split_once("```")?.0));
    blocks.find(|block| block.starts_with(start)).unwrap().to_owned()
}

#[test]
fn the_piped_sentences_give_tests() {
    for page in [include_str!("../../README.md"), include_str!("../../docs/command-line.md")] {
        let sentence = page.split_once("echo \"").unwrap().1.split_once('"').unwrap().0;
        let (status, tests, _) = run(&[], sentence);
        assert!(status == 0 && tests.contains("4 tests"), "{tests}");
    }
}

#[test]
fn the_pict_command_and_its_comment_work() {
    let page = include_str!("../../docs/combinations.md");
    save("model.txt", &(block(page, "text", "# pict") + "A: a1 / a2\nB: b1 / b2\nC: c1 / c2 / !bad\n"));
    save("old.tsv", "A\tB\tC\na2\tb1\tc2\n");
    let command = block(page, "sh", "casewright");
    let (status, rows, remarks) = run(&command.split_whitespace().skip(1).collect::<Vec<_>>(), "");
    assert_eq!(status, 0, "{remarks}");
    assert!(rows.starts_with("A\tB\tC\na2\tb1\tc2\n"), "{rows}");
    assert_eq!(rows.lines().skip(1).filter(|row| !row.contains("bad")).count(), 8, "{rows}");
}

#[test]
fn the_report_of_a_change_is_the_real_one() {
    let text = include_str!("../../src/project/example/ride-price.txt");
    save("ride-price.txt", text);
    save("ride-price.json", &run(&["generate", "ride-price.txt", "--format", "json"], "").1);
    save("ride-price.txt", &text.replace("30", "45"));
    let (_, _, report) = run(&["generate", "ride-price.txt", "--previous", "ride-price.json"], "");
    assert_eq!(report, block(include_str!("../../docs/changes.md"), "text", "ride-price"));
}

#[test]
fn the_data_classes_are_tested() {
    let text = block(include_str!("../../docs/fields.md"), "text", "- Valid");
    let reading =
        read("Email is required. The username is required.", &[Context { name: "Data classes".into(), text }]);
    let suite = crate::suite(&reading.model);
    let is_valid = |value: &str| {
        let mut steps = suite.tests.iter().flat_map(|test| &test.steps);
        steps.find(|step| step.inputs.values().any(|input| input.to_string() == value)).map(|step| step.valid)
    };
    assert_eq!(["o'example@example.com", "admin", "root"].map(is_valid), [Some(true), Some(false), Some(false)]);
}

#[test]
fn the_suite_to_be_scored_is_read() {
    let table = block(include_str!("../../docs/formats.md"), "csv", "ID;Age");
    let suite = crate::suite(
        "input age: integer 0..99\ninput member: yes/no\noutput fare: number unit euros\nif member then fare = 4.5 else fare = 9",
    );
    let own = own_suite::read(&table, &suite).unwrap();
    assert_eq!(own.tests.iter().map(|test| test.steps[0].valid).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn the_engine_never_uses_the_workbench() {
    const WORKBENCH: [&str; 8] = ["project", "changes", "views", "llm", "runs", "automation", "formats", "tasks"];
    let is_engine = |path: &std::path::PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        !WORKBENCH.contains(&name) && !["bin", "lib"].contains(&name)
    };
    let inside = |path: &std::path::Path| std::fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    let mut pending: Vec<_> = inside(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref()).filter(is_engine).collect();
    assert!(pending.len() > 10);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(inside(&path));
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        assert_eq!(WORKBENCH.iter().find(|name| text.contains(&format!("crate::{name}"))), None, "{path:?}");
    }
}
