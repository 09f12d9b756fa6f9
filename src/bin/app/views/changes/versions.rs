//! The list of a feature's earlier versions.

use crate::state::FeatureState;
use crate::widgets::{Dialog, close_dialog};
use casewright::project::Generated;
use casewright::text::counted;
use leptos::prelude::*;

#[component]
pub fn Versions(open: RwSignal<bool>) -> impl IntoView {
    let FeatureState { workspace, id, .. } = expect_context();
    let item = move |title: String, detail: String, version: Generated| {
        let (heading, size) = (format!("Going back to: {title}"), counted(version.tests.len(), "test"));
        let compare = move |_| {
            close_dialog();
            workspace.review_version(id, heading.clone(), version.clone());
        };
        view! {
            <li>
                <span><b>{title.clone()}</b> <br /> <span class="muted">{format!("{size}, {detail}")}</span></span>
                <button class="button" aria-label=format!("Compare: {title}") on:click=compare>"Compare"</button>
            </li>
        }
    };
    let list = move || {
        let tests = workspace.project.read_untracked().feature(id)?.generated.clone()?;
        let earlier = tests.versions().into_iter().zip(1..).map(|((until, version), back)| {
            let time = crate::browser::local_time(until);
            item(format!("{} back", counted(back, "version")), format!("replaced on {time}"), version)
        });
        let last =
            item("Last generated".to_owned(), "with the text that they were made from".to_owned(), (*tests).clone());
        Some(view! { <ul class="versions rows card is-flush">{last} {earlier.collect_view()}</ul> })
    };
    view! {
        <Show when=move || open.get()>
            <Dialog title="Earlier versions" on_close=move || open.set(false)>
                <p class="muted">"A version is kept each time the tests are generated after a change. Compare one with the feature as it is now, and restore all of it or a part."</p>
                {list()}
                <form method="dialog" class="dialog-actions"><button class="button">"Close"</button></form>
            </Dialog>
        </Show>
    }
}
