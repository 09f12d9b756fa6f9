use casewright::finding::{Kind, Severity};
use casewright::project::{Generated, Project};
use casewright::tasks::{Explain, Task};

/// Never change this file: it stands for the files that users have.
const FROZEN: &str = include_str!("data/format-1.json");

#[test]
fn format_1_loads_and_saves_unchanged() {
    let project = Project::from_json(FROZEN).unwrap();
    assert_eq!(project.to_json(), FROZEN);
    assert_eq!(Project::from_json(&project.to_compact_json()).as_ref(), Ok(&project));
    assert_eq!(Project::from_json(&format!("\u{feff}{}", FROZEN.replace('\n', "\r\n"))).as_ref(), Ok(&project));

    let [job] = &project.jobs()[..] else { panic!("one feature") };
    assert_eq!((job.name.as_str(), job.contexts.len(), job.tests.len(), job.options.seed), ("Sign-up", 1, 2, 7));
    assert!(job.model.contains("senior = age > 60"), "{}", job.model);
}

#[test]
fn unusable_files_are_refused_with_the_cause() {
    let cases = [
        (FROZEN.replace("\"casewright\": 1", "\"casewright\": 2, \"more\": 1"), "newer Casewright, in format 2"),
        (FROZEN[..200].to_owned(), "ends too early"),
        (String::new(), "ends too early"),
        ("{\"tests\": []}".to_owned(), "not a Casewright project"),
        ("[".repeat(100_000), "not a Casewright project"),
        (format!("{{\"name\": {}", "[".repeat(100_000)), "damaged"),
        (FROZEN.replace("\"edits\"", "\"edit\""), "unknown field `edit`"),
        (FROZEN.replace("\"id\": 3", "\"id\": 2"), "two items have the id 2"),
        (FROZEN.replace("\"parent\": 1", "\"parent\": 3"), "“Sign-up” is not in a folder"),
        (FROZEN.replace("\"id\": 1,", "\"id\": 1, \"parent\": 1,"), "“Accounts” is not in a folder"),
        (FROZEN.replace("\"17\"", "\"17\", null"), "test T2 does not have one value for each field"),
        (FROZEN.replace("extreme", "extremes"), "“extremes” is no technique"),
    ];
    for (json, cause) in cases {
        let message = Project::from_json(&json).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_example_is_read_whole_and_its_saved_tests_are_explained_again() {
    for job in Project::example().jobs() {
        let suite = super::suite_of(&job.model);
        let findings = || job.findings.iter().chain(&suite.findings);
        if job.name.contains("holes") {
            assert!([Kind::Conflict, Kind::Gap].iter().all(|kind| findings().any(|finding| finding.kind == *kind)));
        } else {
            assert_eq!(findings().find(|finding| finding.severity != Severity::Note), None, "{}", job.name);
        }
        let again = Explain(Generated::new(job.model, job.options, &suite.tests)).run(&mut |_| {});
        assert_eq!(again.map(|again| again.tests), Some(suite.tests), "{}", job.name);
    }
}
