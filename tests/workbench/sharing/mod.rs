mod colleague;

use super::random;
use base64::Engine;
use casewright::limits::MAX_LINK_BYTES;
use casewright::project::search::{Part, Query};
use casewright::project::{Content, Documentation, LoadError, Project, Shared};
use fastrand::Rng;
use std::sync::Arc;

#[test]
fn a_link_gives_the_same_feature_with_the_same_contexts() {
    let mut shared_in_all = 0;
    for seed in 0..40 {
        let project = random::project(&mut Rng::with_seed(seed));
        for id in project.features().map(|item| item.id) {
            let shared = Shared::new(&project, id, &[], true);
            let opened = Shared::from_fragment(&shared.to_fragment().unwrap()).unwrap().unwrap();
            assert_eq!(opened, shared);
            let (theirs, mine) = (opened.project.feature(id).unwrap(), project.feature(id).unwrap());
            assert_eq!((theirs.tests(), &theirs.options, &*theirs.own_suite), (mine.tests(), &mine.options, ""));
            assert_eq!(opened.project.source(id).contexts, project.contexts(id));
            assert_eq!(opened.project.outline().len(), 1 + project.contexts(id).len(), "and nothing else");
            shared_in_all += 1;
        }
    }
    assert!(shared_in_all > 50);
}

#[test]
fn a_link_survives_mail_and_is_refused_if_it_is_cut_short() {
    let shared = Shared::new(&Project::example(), 3, &[2], true);
    let link = shared.to_fragment().unwrap();
    assert_eq!(shared.project.features().count(), 2);
    let mailed = format!("{}%0D%0A{}).", &link[..76], &link[76..]);
    assert_eq!(Shared::from_fragment(&mailed), Some(Ok(shared)));
    for end in "#feature=".len()..link.len() {
        assert!(matches!(Shared::from_fragment(&link[..end]), Some(Err(LoadError::Damaged(_)))), "{end}");
    }
    assert_eq!(Shared::from_fragment("#top"), None);
}

#[test]
fn a_link_that_swells_is_neither_made_nor_unpacked() {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; MAX_LINK_BYTES + 1], 1);
    let link = format!("#feature=1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    assert_eq!(Shared::from_fragment(&link), Some(Err(LoadError::Swells(MAX_LINK_BYTES))));

    let mut project = Project::example();
    let long = Documentation { text: " ".repeat(MAX_LINK_BYTES), features: None };
    project.add(None, "Long", Content::Context(Arc::new(long))).unwrap();
    assert_eq!(Shared::new(&project, 2, &[], true).to_fragment(), None);
}

#[test]
fn search_finds_all_words_in_any_case_in_every_part() {
    let project = Project::from_json(super::saved::FROZEN).unwrap();
    let parts = |words| {
        let hits = project.search(&Query::new(words), 100).into_iter().filter(|hit| hit.item <= 3);
        hits.map(|hit| (hit.item, hit.part)).collect::<Vec<_>>()
    };
    assert_eq!(parts("SIGN"), [(2, Part::Name)]);
    assert_eq!(parts("65 age"), [(2, Part::Requirements), (2, Part::Model)]);
    assert_eq!(parts("gold bronze"), [(3, Part::Context)]);
    assert_eq!(parts("\"age = 17\""), [(2, Part::Test("T2".into()))]);
    assert_eq!(parts("\"gold bronze\""), []);
    assert_eq!(parts(" "), []);
    let noted = project.search(&Query::new("only ENTRY one"), 100).remove(0);
    assert!(noted.item == 4 && matches!(noted.part, Part::Note(..)) && noted.text.ends_with(" · One entry only."));
    assert_eq!(project.search(&Query::new("age"), 2).len(), 2);

    let pieces = Query::new("größe").excerpt(&format!("{} GRÖẞE İst", "İ".repeat(100)));
    let expected = [(format!("…{} ", "İ".repeat(39)), false), ("GRÖẞE".into(), true), (" İst".into(), false)];
    assert_eq!(pieces, expected);
}
