use crate::random;
use casewright::project::{Comparison, Content, Documentation, Feature, Generated, Id, Place, Project, Shared};
use fastrand::Rng;
use std::sync::Arc;

// The example's items.
const PRICE: Id = 2;
const UNLOCKING: Id = 3;
const ACCOUNTS: Id = 4;
const DEPOSIT: Id = 5;

fn feature(text: &str) -> Content {
    Content::Feature(Arc::new(Feature::from_requirements(text)))
}

fn differences(project: &Project, copy: &Project) -> Vec<(Id, Option<Id>)> {
    let all = Comparison::new(project, copy.clone()).differences(project);
    all.into_iter().map(|each| (each.theirs, each.ours)).collect()
}

fn merge_all(project: &mut Project, copy: &Project) {
    let taken = differences(project, copy).into_iter().map(|(id, _)| (id, copy.item(id).unwrap().content.clone()));
    let taken = taken.collect();
    Comparison::new(project, copy.clone()).merge(project, taken).unwrap();
}

#[test]
fn moved_and_renamed_features_are_known_and_new_ones_with_one_id_are_not_confused() {
    let (mut ours, mut theirs) = (Project::example(), Project::example());
    let id = ours.add(None, "Refunds", feature("A ride can be refunded.")).unwrap();
    assert_eq!(theirs.add(None, "Vouchers", feature("A voucher is worth 5.")), Ok(id));
    theirs.rename(PRICE, "Tariff");
    theirs.relocate(UNLOCKING, Place::Inside(Some(ACCOUNTS))).unwrap();
    assert_eq!(differences(&ours, &theirs), [(id, None)]);

    theirs.feature_mut(PRICE).unwrap().requirements += "The tip is 1.";
    theirs.remove(DEPOSIT);
    assert_eq!(differences(&ours, &theirs), [(PRICE, Some(PRICE)), (id, None)]);
    merge_all(&mut ours, &theirs);
    let names = |project: &Project| project.features().map(|item| item.name.clone()).collect::<Vec<_>>();
    assert_eq!(names(&ours), [names(&Project::example()), vec!["Refunds".into(), "Vouchers".into()]].concat());
    assert_eq!(ours.feature(PRICE), theirs.feature(PRICE));
}

#[test]
fn a_new_feature_gets_its_folders_and_contexts_and_a_new_context_reaches_no_feature_of_ours_alone() {
    let (mut ours, mut theirs) = (Project::example(), Project::example());
    let own = ours.add(None, "Refunds", feature("A ride can be refunded.")).unwrap();
    let folder = theirs.add(Some(ACCOUNTS), "Offers", Content::Folder).unwrap();
    let new = theirs.add(Some(folder), "Vouchers", feature("A voucher is worth 5.")).unwrap();
    let riders = theirs.outline().iter().find(|(_, item)| item.name == "Riders").unwrap().1.id;
    theirs.documentation_mut(riders).unwrap().features.as_mut().unwrap().push(new);
    theirs
        .add(None, "Terms", Content::Context(Arc::new(Documentation { text: "Terms.".into(), features: None })))
        .unwrap();
    merge_all(&mut ours, &theirs);

    let added = ours.features().find(|item| item.name == "Vouchers").unwrap().id;
    assert_eq!(ours.ancestors(added).map(|folder| &*folder.name).collect::<Vec<_>>(), ["Offers", "Accounts"]);
    for (here, there) in [(added, new), (PRICE, PRICE), (DEPOSIT, DEPOSIT)] {
        assert_eq!(ours.contexts(here), theirs.contexts(there));
    }
    assert_eq!(ours.contexts(own), []);
}

#[test]
fn a_feature_that_comes_back_as_a_link_finds_its_place() {
    let ours = Project::example();
    let mut theirs = Shared::new(&ours, UNLOCKING, &[], true).project;
    assert_eq!(differences(&ours, &theirs), []);
    theirs.feature_mut(UNLOCKING).unwrap().requirements = "All new.".into();
    assert_eq!(differences(&ours, &theirs), [(UNLOCKING, Some(UNLOCKING))]);
}

#[test]
fn a_copy_that_is_only_older_is_told_from_one_that_was_changed() {
    let generated = |requirements: &str, model: &str| Generated {
        requirements: requirements.into(),
        model: model.into(),
        tests: crate::suite_of(model).tests.iter().map(|test| test.bare()).collect(),
        ..Generated::default()
    };
    let (old, new) = (generated("Old.", "input a: integer 1..5"), generated("New.", "input a: integer 1..9"));
    let with = |requirements: &str, generated: &Generated| {
        let mut project = Project::example();
        let feature = project.feature_mut(PRICE).unwrap();
        (feature.requirements, feature.generated) = (requirements.into(), Some(Arc::new(generated.clone())));
        project
    };
    let is_behind = |ours: &Project, theirs: Project| Comparison::new(ours, theirs).differences(ours)[0].is_behind;
    let later = with("New.", &old.followed_by(new, Some(1)));
    assert!(is_behind(&later, with("Old.", &old)));
    assert!(is_behind(&with("Typed.", &old), with("Old.", &old)));
    assert!(!is_behind(&later, with("Typed by them.", &old)));
    assert!(!is_behind(&with("Old.", &old), later));
}

#[test]
fn merging_all_of_a_random_copy_takes_every_text_and_deletes_nothing() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let mut ours = random::project(&mut rng);
        let mut theirs = ours.clone();
        assert_eq!(differences(&ours, &theirs), [], "seed {seed}");
        for _ in 0..6 {
            random::edit(&mut rng, &mut ours);
            random::edit(&mut rng, &mut theirs);
        }
        let before = ours.clone();
        merge_all(&mut ours, &theirs);
        assert_eq!(Project::from_json(&ours.to_json()).as_ref(), Ok(&ours), "seed {seed}");
        assert!(before.outline().iter().all(|(_, item)| ours.item(item.id).is_some_and(|now| now.name == item.name)));
        let texts =
            |project: &Project| project.sources().into_iter().map(|(_, each)| each.requirements).collect::<Vec<_>>();
        assert!(texts(&theirs).iter().all(|text| texts(&ours).contains(text)), "seed {seed}");
    }
}

#[test]
fn an_older_copy_with_work_of_its_own_is_not_behind() {
    let mut ours = Project::example();
    let own = ours.feature_mut(PRICE).unwrap();
    own.generated = Some(Arc::new(Generated { requirements: own.requirements.clone(), ..Generated::default() }));
    let mut theirs = ours.clone();
    ours.feature_mut(PRICE).unwrap().requirements += "The tip is 1.";
    let is_behind = |theirs: &Project| Comparison::new(&ours, theirs.clone()).differences(&ours)[0].is_behind;
    assert!(is_behind(&theirs));
    theirs.feature_mut(PRICE).unwrap().wording.precondition = "The app is open.".into();
    assert!(!is_behind(&theirs));
}

#[test]
fn a_link_has_no_reading_of_a_deleted_sentence() {
    let mut project = Project::example();
    let own = project.feature_mut(PRICE).unwrap();
    own.requirements += "\nRiders like\n  it.";
    for sentence in ["Riders like it.", "Our margin is thin."] {
        own.guidance.choose(sentence, Some(casewright::reader::Taken::Background));
    }
    let shared = Shared::new(&project, PRICE, &[], false).project;
    let kept: Vec<&str> = shared.feature(PRICE).unwrap().guidance.choices.iter().map(|each| &*each.sentence).collect();
    assert_eq!(kept, ["Riders like it"]);
}
