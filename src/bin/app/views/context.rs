//! A documentation context: its text, and the features that it applies to.

use super::feature::Progress;
use super::reading::ContextReading;
use crate::state::Workspace;
use crate::widgets::Editor;
use casewright::project::Id;
use leptos::prelude::*;

const PLACEHOLDER: &str = "Fields, terms and instructions that several features share, such as:

Age is a whole number from 0 to 120.
The tier is bronze, silver or gold.
Please use 3-value boundaries.";

#[component]
pub fn ContextScreen(id: Id) -> impl IntoView {
    let workspace: Workspace = expect_context();
    let project = workspace.project;
    let shared = Memo::new(move |_| project.read().documentation(id).cloned().unwrap_or_default());
    let features =
        Memo::new(move |_| project.read().features().map(|item| (item.id, item.name.clone())).collect::<Vec<_>>());
    let text = Signal::derive(move || shared.read().text.clone());
    let for_all = move || shared.read().features.is_none();
    let on_input = move |text| {
        workspace
            .type_in("typing a context", |project| _ = project.documentation_mut(id).map(|shared| shared.text = text));
    };
    let apply_to = move |features: Option<Vec<Id>>| {
        workspace.change("choosing features", |project| {
            project.documentation_mut(id).map(|shared| shared.features = features)
        });
    };
    let choice = move |(feature, name): (Id, String)| {
        let toggle = move |event| {
            let mut chosen = shared.get().features.clone().unwrap_or_default();
            chosen.retain(|&other| other != feature);
            chosen.extend(event_target_checked(&event).then_some(feature));
            apply_to(Some(chosen));
        };
        let checked = move || shared.read().features.as_ref().is_none_or(|chosen| chosen.contains(&feature));
        view! { <label class="check"><input type="checkbox" prop:checked=checked disabled=for_all on:change=toggle />{name}</label> }
    };
    view! {
        <div class="screen-head">
            <h1 class="truncate">{move || project.read().item(id).map(|item| item.name.clone())}</h1>
            <span class="badge">"Documentation context"</span>
            <span class="spacer"></span>
            <Progress />
        </div>
        <div class="context">
            <div class="context-text">
                <Editor label="Context" kind="prose" placeholder=PLACEHOLDER text on_input />
                <ContextReading text />
            </div>
            <fieldset class="context-scope">
                <legend>"Applies to"</legend>
                <p class="muted">"These features are read as if they also held this text."</p>
                <label class="check">
                    <input type="radio" name="scope" prop:checked=for_all on:change=move |_| apply_to(None) />
                    "All features"
                </label>
                <label class="check">
                    <input type="radio" name="scope" prop:checked=move || !for_all() on:change=move |_| apply_to(Some(Vec::new())) />
                    "Chosen features"
                </label>
                <div class="context-features"><For each=move || features.get() key=Clone::clone children=choice /></div>
            </fieldset>
        </div>
    }
}
