//! Importing into a project, and importing a newer copy.

use casewright::formats::requirements::{Layout, read};
use casewright::project::importing::{Destination, Plan, Request, State};
use casewright::project::{Id, Project};

const FIRST: &str =
    "id,text\nA-1,Age is from 1 to 9.\nA-2,The fee is 5.\nA-3,The system shall log.\nA-4,The system shall beep.\n";

fn request(project: &Project, file: &str, content: &str) -> Request {
    let sheet = read(file, content.as_bytes()).unwrap().sheets.remove(0);
    Request {
        file: file.to_owned(),
        sheet,
        features: project.import_targets(),
        layout: None,
        destination: None,
        ticks: None,
    }
}

fn import(project: &mut Project, request: &Request) -> (Plan, Id) {
    let plan = request.plan().unwrap();
    let id = project.import("Rules", &plan.destination, plan.outcome.clone().unwrap()).unwrap().unwrap();
    // What a later import needs is saved too.
    *project = Project::from_json(&project.to_json()).unwrap();
    (plan, id)
}

fn add(project: &mut Project, file: &str, content: &str) -> (Plan, Id) {
    let request = request(project, file, content);
    import(project, &request)
}

fn changes(plan: &Plan) -> Vec<(&str, State, bool)> {
    let rows = plan.rows.iter().filter(|row| row.state != State::Same);
    rows.map(|row| (row.id.as_deref().unwrap_or(""), row.state, row.ticked)).collect()
}

fn text(project: &Project, id: Id) -> &str {
    &project.feature(id).unwrap().requirements
}

fn edit(project: &mut Project, id: Id, old: &str, new: &str) {
    let text = &mut project.feature_mut(id).unwrap().requirements;
    assert!(text.contains(old));
    *text = text.replace(old, new);
}

#[test]
fn a_newer_copy_updates_by_id_and_leaves_the_rest() {
    let mut project = Project::new("P");
    let (_, id) = add(&mut project, "v1.csv", FIRST);
    edit(&mut project, id, "A-3:", "My own note.\nZ-9: The system shall sing.\nA-3:");
    let newer =
        FIRST.replace("is 5.", "is 6.\nA-7,The system shall blink.").replace("A-4,The system shall beep.\n", "");
    let (plan, updated) = add(&mut project, "v2.csv", &newer);
    assert_eq!(
        changes(&plan),
        [("A-2", State::Changed, true), ("A-7", State::New, true), ("A-4", State::Removed, true)]
    );
    assert_eq!(updated, id);
    assert_eq!(
        text(&project, id),
        "A-1: Age is from 1 to 9.\nA-2: The fee is 6.\nA-7: The system shall blink.\nMy own note.\nZ-9: The system shall sing.\nA-3: The system shall log.\n"
    );
    assert_eq!(changes(&add(&mut project, "v2.csv", &newer).0), []);
}

#[test]
fn by_default_no_edit_of_the_user_is_lost() {
    let mut project = Project::new("P");
    let (_, id) = add(&mut project, "a.csv", FIRST);
    for (old, new) in
        [("to 9", "to 99"), ("is 5", "is 55"), ("A-3: The system shall log.\n", ""), ("beep", "beep twice")]
    {
        edit(&mut project, id, old, new);
    }
    let before = text(&project, id).to_owned();
    let newer = FIRST.replace("is 5", "is 6").replace("A-4,The system shall beep.\n", "");
    for _ in 0..2 {
        let (plan, _) = add(&mut project, "a.csv", &newer);
        let wanted = [("A-1", State::Edited), ("A-2", State::Clash), ("A-3", State::LeftOut), ("A-4", State::Removed)];
        assert_eq!(changes(&plan), wanted.map(|(id, state)| (id, state, false)));
        assert_eq!(text(&project, id), before);
    }
    let all = Request { ticks: Some(vec![true; 4]), ..request(&project, "a.csv", &newer) };
    import(&mut project, &all);
    assert_eq!(text(&project, id), "A-1: Age is from 1 to 9.\nA-2: The fee is 6.\nA-3: The system shall log.\n");
}

#[test]
fn another_file_with_the_same_ids_is_no_update_and_an_excerpt_removes_nothing() {
    let mut project = Project::new("P");
    let (_, id) = add(&mut project, "a.csv", FIRST);
    let other = request(&project, "b.csv", "id,text\nA-1,The lamp is red or green.\nA-2,The system shall dim.");
    assert_eq!(other.plan().unwrap().destination, Destination::Feature);
    let forced = Request { destination: Some(Destination::Existing(vec![id])), ..other };
    assert!(changes(&forced.plan().unwrap()).iter().all(|change| (change.1, change.2) == (State::Clash, false)));
    add(&mut project, "a.csv", "id,text\nA-2,The fee is 7.");
    assert_eq!(text(&project, id).lines().count(), 4);
    assert!(text(&project, id).contains("is 7."));
}

#[test]
fn text_without_ids_is_updated_by_its_paragraphs() {
    let mut project = Project::new("P");
    let first =
        "# Fees\n\nThe fee is 5.\n\nThe bell rings if:\n- it is noon\n- it is Monday\n\nThe system shall log.\n";
    let (_, id) = add(&mut project, "a.md", first);
    assert_eq!(text(&project, id), first);
    edit(&mut project, id, "log.\n", "log.\n\nUse pairwise.\n");
    add(&mut project, "a.md", &first.replace("Monday", "Friday"));
    assert_eq!(text(&project, id), first.replace("Monday", "Friday") + "\nUse pairwise.\n");
}

#[test]
fn sections_become_features_and_are_updated_together() {
    let mut project = Project::new("P");
    let first = "id,module,text\nA-1,Cart,The fee is 5.\nB-1,Login,The system shall lock.\nA-2,Cart,The tax is 2.\n";
    let split = Request { destination: Some(Destination::Sections), ..request(&project, "a.csv", first) };
    import(&mut project, &split);
    add(&mut project, "a.csv", &format!("{first}B-2,Login,The system shall greet.\nC-1,Help,The system shall help.\n"));
    let all: Vec<_> =
        project.import_targets().into_iter().map(|feature| (feature.name, feature.requirements)).collect();
    let wanted = [
        ("Cart", "## Cart\n\nA-1: The fee is 5.\nA-2: The tax is 2.\n"),
        ("Login", "## Login\n\nB-1: The system shall lock.\nB-2: The system shall greet.\n"),
        ("Help", "## Help\n\nC-1: The system shall help.\n"),
    ];
    assert_eq!(all, wanted.map(|(name, text)| (name.to_owned(), text.to_owned())));
    assert!(project.features().all(|item| item.parent.is_some()));
}

#[test]
fn the_chosen_columns_are_found_again_wherever_they_stand() {
    let mut project = Project::new("P");
    let layout = Layout { start: 1, id: Some(1), texts: vec![3], ..Layout::default() };
    let first = "id,Ours,text,Agreed\n1,A-1,The fee may be 4 or so.,The fee is 5.\n";
    let chosen = Request { layout: Some(layout), ..request(&project, "a.csv", first) };
    let (_, id) = import(&mut project, &chosen);
    add(&mut project, "a.csv", "Agreed,id,text,Ours\nThe fee is 6.,1,The fee may be 4 or so.,A-1\n");
    assert_eq!(text(&project, id), "A-1: The fee is 6.\n");
}

#[test]
fn whatever_is_changed_taking_all_of_it_gives_the_newer_copy() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..60 {
        let mut copy = || {
            let texts = [
                "The fee is 5.",
                "The fee is 6.",
                "\"The bell rings if:\n- it is noon\n- it is dark\"",
                "\"It shall log.\nIt shall beep.\"",
            ];
            let row = |at| {
                (at == 4 || random.bool())
                    .then(|| format!("A-{at},{},{}\n", ["", "", "Bells"][random.usize(..3)], texts[random.usize(..4)]))
            };
            format!("id,title,text\n{}", (1..8).filter_map(row).collect::<String>())
        };
        let (mut project, older, newer) = (Project::new("P"), copy(), copy());
        let (_, id) = add(&mut project, "a.csv", &older);
        let all = Request { ticks: Some(vec![true; 20]), ..request(&project, "a.csv", &newer) };
        import(&mut project, &all);
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(words(text(&project, id)), words(&all.sheet.requirements(None)), "{older}\n{newer}");
        assert_eq!(changes(&request(&project, "a.csv", &newer).plan().unwrap()), [], "{}", text(&project, id));
    }
}
