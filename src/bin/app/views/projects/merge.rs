//! Merging a colleague's copy into the open project, through the Changes view.

use crate::state::{Entry, Library, Notice, Pair, Review, Workspace};
use crate::widgets::{Dialog, file_button};
use casewright::project::{Comparison, Content, Difference, Documentation, Feature, Id, Item, Project};
use casewright::text::listing;
use leptos::prelude::*;
use std::rc::Rc;
use std::sync::Arc;

/// How many features a notice names.
const NAMED: usize = 5;

#[component]
pub fn MergeDialog(open: RwSignal<bool>) -> impl IntoView {
    let (workspace, library): (Workspace, Library) = (expect_context(), expect_context());
    let problem = RwSignal::new(None::<String>);
    let begin = move |copy: Project| {
        open.set(false);
        compare(workspace, copy);
    };
    let on_file = move |name: String, text: Result<String, String>| match text
        .and_then(|json| Project::from_json(&json).map_err(|why| why.to_string()))
    {
        Ok(copy) => begin(copy),
        Err(why) => _ = problem.try_set(Some(format!("“{name}” cannot be merged. {why}"))),
    };
    let row = move |entry: Entry| {
        let (name, key) = (entry.label(), entry.key);
        let pick = move |_| library.read(&key).map_or_else(|| open.set(false), |stored| begin(stored.project));
        view! {
            <li>
                <div class="stored-name"><b class="truncate">{name.clone()}</b></div>
                <button class="button is-quiet" aria-label=format!("Compare with {name}") on:click=pick>"Compare"</button>
            </li>
        }
    };
    let others = library.entries().into_iter().rev().filter(|entry| entry.key != *library.key.read_untracked());
    let others: Vec<_> = others.map(row).collect();
    let is_alone = others.is_empty();
    view! {
        <Dialog title="Merge a colleague's copy" on_close=move || open.set(false)>
            <div class="storage">
                <p>"You see what differs, feature by feature, and choose what to take into this project. Nothing is deleted, and you can undo it."</p>
                <p>{file_button(("is-primary", "Choose a project file…"), ".json", Rc::new(on_file))}</p>
                {move || problem.get().map(|text| view! { <p class="merge-problem" role="alert">{text}</p> })}
                <h3 hidden=is_alone>"Or a project in this browser"</h3>
                <ul class="stored-projects" hidden=is_alone>{others}</ul>
            </div>
            <form method="dialog" class="dialog-actions"><button class="button">"Cancel"</button></form>
        </Dialog>
    }
}

fn compare(workspace: Workspace, copy: Project) {
    let project = workspace.project.get_untracked();
    let comparison = Comparison::new(&project, copy);
    let copy = &comparison.copy;
    let (behind, offered): (Vec<Difference>, Vec<_>) =
        comparison.differences(&project).into_iter().partition(|each| each.is_behind);

    let mut news = if offered.is_empty() {
        format!("“{}” has nothing that this project lacks. ", copy.name)
    } else {
        String::new()
    };
    if !behind.is_empty() {
        let names = behind.iter().filter_map(|each| Some(format!("“{}”", project.item(each.ours?)?.name)));
        let more = behind.len().checked_sub(NAMED).filter(|more| *more > 0).map(|more| format!("{more} more"));
        let names: Vec<String> = names.take(NAMED).chain(more).collect();
        news += &format!("The copy has an earlier version of {}, so yours stays.", listing(&names, "and"));
    }
    workspace.notices.clear("merge");
    if !news.is_empty() {
        workspace.notices.show(Notice::news("merge", news));
    }

    let pair = |difference: &Difference| {
        let (theirs, ours) = (copy.item(difference.theirs)?, difference.ours.and_then(|id| project.item(id)));
        let is_context = matches!(theirs.content, Content::Context(_));
        let name = format!("{}{}", ours.unwrap_or(theirs).name, if is_context { " (context)" } else { "" });
        let before = ours.map(as_feature).unwrap_or_default();
        let after = Arc::new(as_feature(theirs).in_place_of(&before));
        Some((difference.theirs, Pair { id: difference.ours, name, before, after }))
    };
    let (ids, pairs): (Vec<Id>, Vec<Pair>) = offered.iter().filter_map(pair).unzip();
    if pairs.is_empty() {
        return;
    }
    let title = format!("Changes in “{}”", copy.name);
    let then = move |accepted: Vec<(usize, Feature)>| {
        let content = |(at, feature): (usize, Feature)| match comparison.copy.documentation(ids[at]) {
            Some(_) => {
                (ids[at], Content::Context(Arc::new(Documentation { text: feature.requirements, features: None })))
            }
            None => (ids[at], Content::Feature(Arc::new(feature))),
        };
        workspace.rearrange("merging a copy", |project| {
            comparison.merge(project, accepted.into_iter().map(content).collect())
        });
    };
    workspace.review(Review { title, accept: "Merge", pairs, then: Arc::new(then) });
}

/// A context is reviewed as a feature that has only text.
fn as_feature(item: &Item) -> Arc<Feature> {
    match &item.content {
        Content::Feature(feature) => feature.clone(),
        Content::Context(shared) => Arc::new(Feature::from_requirements(&shared.text)),
        Content::Folder => Arc::default(),
    }
}
