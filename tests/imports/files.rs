//! Which reader a file goes to, and what bad files give.

use crate::bpmn::{file, parts};
use crate::graphwalker::model;
use casewright::limits::{MAX_BRANCHES, MAX_IMPORT_BYTES, MAX_IMPORT_ELEMENTS};
use casewright::project::{Opened, Project};
use serde_json::json;

fn open(name: &str, text: &str) -> Result<Opened, String> {
    Opened::from_file(name, text.to_owned())
}

#[test]
fn files_are_told_apart_by_their_content() {
    let json = format!(
        "\u{feff}/* It's \"free\" */\r\n{}",
        json!({"models": [model("Door", "", &[["A", "a//b", "B", "", ""]])]})
    );
    assert!(!Opened::is_project("door.JSON", &json));
    assert!(Opened::is_project("door.json", &Project::example().to_json()));
    let opened = open("file.JSON", &json).unwrap();
    assert_eq!(opened.name, "Door");
    assert!(opened.model.unwrap().contains("on \"a//b\" while A => -> B"));
    let xml = file(&format!("<process>{}</process>", parts("task A", &[])));
    assert!(open("order.xml", &xml).unwrap().model.unwrap().contains("node A: activity"));
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let process = |content: &str| file(&format!("<process>{content}</process>"));
    let vertices = |vertices: &str| format!(r#"{{"models": [{{"vertices": [{vertices}]}}]}}"#);
    for (name, text, cause) in [
        ("a.bpmn", "<definitions>".to_owned(), "XML"),
        ("a.bpmn", process(""), "no BPMN process"),
        ("a.bpmn", process(&parts("task A, task A", &[])), "the id “A”"),
        ("a.bpmn", process(&"<subProcess>".repeat(5_000)), "nested"),
        ("a.bpmn", process(&"<task/>".repeat(MAX_IMPORT_ELEMENTS + 1)), "at most"),
        ("a.bpmn", process(&parts("task A, task B", &["A B"; MAX_BRANCHES + 1])), "branches"),
        ("a.json", "/* one\n*/\n{\"models\": 3}".to_owned(), "line 3"),
        ("a.json", vertices(""), "no GraphWalker model"),
        ("a.json", vertices(r#"{"id": 1}, {"id": "1"}"#), "the id “1”"),
        ("a.json", vertices(&format!("{{\"id\": {}", "[".repeat(5_000))), "recursion"),
        ("a.json", vertices(&["{}"; MAX_IMPORT_ELEMENTS + 1].join(",")), "at most"),
        ("a.json", " ".repeat(MAX_IMPORT_BYTES + 1), "MB"),
    ] {
        let error = open(name, &text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

fn assert_sound(name: &str, text: &str) {
    let model = open(name, text).unwrap().model.unwrap();
    let mut findings = casewright::model::Model::new(&model).findings;
    findings.retain(|finding| finding.severity == casewright::finding::Severity::Error);
    assert!(findings.is_empty(), "{findings:#?} in\n{model}\nfrom\n{text}");
}

#[test]
fn random_diagrams_give_models_without_errors() {
    let kinds = [
        "task",
        "task",
        "exclusiveGateway",
        "inclusiveGateway",
        "inclusiveGateway",
        "parallelGateway",
        "intermediateThrowEvent",
    ];
    let conditions = ["", "", "", ": ${x > 1}", ": ${x > 5}", ": ${y}", ": ${x}", ": ${f(x)}"];
    for seed in 0..1_000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let nodes: String = (1..8).map(|at| format!(", {} n{at}", kinds[random.usize(..kinds.len())])).collect();
        let mut flow = |at: usize| {
            let (from, to) = if at < 8 { (random.usize(..at), at) } else { (random.usize(1..8), random.usize(1..8)) };
            format!("n{from} n{to}{}", conditions[random.usize(..conditions.len())])
        };
        let flows: Vec<String> = (1..12).map(&mut flow).collect();
        let parts = parts(&format!("startEvent n0{nodes}"), &flows.iter().map(String::as_str).collect::<Vec<_>>());
        assert_sound("a.bpmn", &file(&format!("<process>{parts}</process>")));
    }
}

#[test]
fn random_scripts_give_models_without_errors() {
    let values = [
        "a", "b", "A", "global.a", "a.b", "1", "-0.5", "true", "'é'", "''", "\"a\"", "'1'", "'yes'", "!a", "(b)",
        "f()", "'", "no",
    ];
    let signs = ["=", "=", "=", "+=", "/=", "==", "<", "&&", "+", ";", "++", "\n"];
    for seed in 0..3_000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut script = |signs: &[&str]| {
            let mut text = values[random.usize(..5)].to_owned();
            for _ in 0..1 + random.usize(..4) / 3 {
                text += &format!(" {} {}", signs[random.usize(..signs.len())], values[random.usize(..values.len())]);
            }
            text
        };
        let (opening, guard, first, second) =
            (script(&signs[..1]), script(&signs[5..]), script(&signs), script(&signs));
        let model = model("M", &opening, &[["A", "a", "B", &guard, &first], ["A", "a", "A", "b", &second]]);
        assert_sound("a.json", &json!({"models": [model]}).to_string());
    }
}
