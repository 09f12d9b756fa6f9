use casewright::limits::{MAX_FOLDER_DEPTH, MAX_UNDO_STEPS};
use casewright::project::{Content, History, Id, Place, Project, Refusal};
use std::sync::Arc;

fn outline(project: &Project) -> String {
    project.outline().iter().map(|(depth, item)| "-".repeat(*depth) + &item.name).collect::<Vec<_>>().join(" ")
}

/// The folder A with the folder B and in that the feature f, then the feature g and the context c.
fn sample() -> (Project, [Id; 5]) {
    let mut project = Project::new("p");
    let a = project.add(None, "A", Content::Folder).unwrap();
    let b = project.add(Some(a), "B", Content::Folder).unwrap();
    let f = project.add(Some(b), "f", Content::Feature(Arc::default())).unwrap();
    let g = project.add(None, "g", Content::Feature(Arc::default())).unwrap();
    let c = project.add(None, "c", Content::Context(Arc::default())).unwrap();
    (project, [a, b, f, g, c])
}

#[test]
fn moves() {
    let (project, [a, b, f, g, c]) = sample();
    let cases = [
        (g, Place::Inside(Some(b)), Ok("A -B --f --g c")),
        (g, Place::Before(f), Ok("A -B --g --f c")),
        (a, Place::After(g), Ok("g A -B --f c")),
        (b, Place::Inside(None), Ok("A g c B -f")),
        (g, Place::After(g), Ok("A -B --f g c")),
        (a, Place::Inside(Some(b)), Err(Refusal::IntoItself)),
        (a, Place::Before(f), Err(Refusal::IntoItself)),
        (c, Place::Inside(Some(g)), Err(Refusal::NoSuchPlace)),
    ];
    for (id, place, expected) in cases {
        let mut moved = project.clone();
        let result = moved.relocate(id, place).map(|()| outline(&moved));
        assert_eq!(result, expected.map(str::to_owned), "{id} {place:?}");
        assert!(result.is_ok() || moved == project);
    }
}

#[test]
fn a_context_applies_to_all_or_chosen_features_and_forgets_deleted_ones() {
    let (mut project, [a, _, f, g, c]) = sample();
    assert_eq!([f, g].map(|id| project.contexts(id).len()), [1, 1]);
    project.documentation_mut(c).unwrap().features = Some(vec![f]);
    assert_eq!([f, g].map(|id| project.contexts(id).len()), [1, 0]);
    project.remove(a);
    assert_eq!(outline(&project), "g c");
    assert_eq!(project.documentation(c).unwrap().features, Some(vec![]));
}

#[test]
fn the_deepest_tree_still_loads() {
    let (mut project, [a, ..]) = sample();
    let mut folder = None;
    for _ in 0..=MAX_FOLDER_DEPTH {
        folder = Some(project.add(folder, "deep", Content::Folder).unwrap());
    }
    assert_eq!(project.add(folder, "deeper", Content::Folder), Err(Refusal::TooDeep));
    let nearly = project.ancestors(folder.unwrap()).nth(1).unwrap().id;
    assert_eq!(project.relocate(a, Place::Inside(Some(nearly))), Err(Refusal::TooDeep));
    assert_eq!(Project::from_json(&project.to_json()), Ok(project));
}

#[test]
fn a_run_of_typing_is_one_step_and_old_steps_are_dropped() {
    let (mut history, mut project) = (History::default(), Project::new(""));
    for (letter, continued) in [('a', false), ('b', true), ('c', false)] {
        history.record("typing", Some(7), project.clone(), continued);
        project.name.push(letter);
    }
    assert_eq!((history.undo(&mut project), project.name.as_str()), (Some(7), "ab"));
    history.undo(&mut project);
    assert_eq!((project.name.as_str(), history.undo_label()), ("", None));
    history.redo(&mut project);
    assert_eq!(project.name, "ab");

    (0..MAX_UNDO_STEPS + 5).for_each(|_| history.record("change", Some(1), project.clone(), false));
    assert_eq!(history.redo_label(), None);
    assert_eq!(std::iter::from_fn(|| history.undo(&mut project)).count(), MAX_UNDO_STEPS);
}
