//! The panel that shows a page of the manual. It is not modal, so that the user can read and type.

use super::{CONTENTS, Help};
use crate::browser::{assets, find, find_all, focus_soon};
use crate::state::Workspace;
use crate::widgets::{Icon, button};
use casewright::project::search::Query;
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent, MouseEvent};

const MISSING: &str = "<p role=\"alert\">This page could not be loaded. Check your connection.</p>";

#[component]
pub fn HelpPanel() -> impl IntoView {
    let (help, workspace): (Help, Workspace) = (expect_context(), expect_context());
    let (html, said) = (RwSignal::new(String::new()), RwSignal::new(""));
    let topic = move || help.trail.read().last().cloned();
    Effect::new(move || {
        let Some(wanted) = topic() else { return };
        let page = wanted.split('#').next().unwrap_or_default();
        assets::load(&format!("help/{page}.html"), move |text| {
            if untrack(topic).as_ref() == Some(&wanted) {
                html.try_set(text.unwrap_or_else(|| MISSING.to_owned()));
                said.try_set("");
                request_animation_frame(move || go_to(&wanted));
            }
        });
    });
    let follow = move |topic: &str| help.trail.write().push(topic.to_owned());
    let on_click = move |event: MouseEvent| {
        let clicked = |name: &str| {
            event_target::<Element>(&event).closest(&format!("[{name}]")).ok().flatten()?.get_attribute(name)
        };
        if let Some(topic) = clicked("data-topic") {
            event.prevent_default();
            follow(&topic);
        } else if let Some(phrase) = clicked("data-phrase") {
            said.set(if add(workspace, &phrase) { "Added to your text." } else { "Add a feature first." });
        }
    };
    let on_input = move |event| {
        let words = event_target_value(&event);
        let query = Query::new(&words);
        for phrase in find_all(".help .phrase") {
            phrase.set_hidden(!words.trim().is_empty() && !query.is_in(&phrase.text_content().unwrap_or_default()));
        }
    };
    let back = move |_| {
        help.trail.write().pop();
        focus_soon(".help-page");
    };
    view! {
        <aside class="help" aria-label="Help" on:keydown=move |event: KeyboardEvent| _ = (event.key() == "Escape").then(|| help.close())>
            <div class="pane-head">
                <button class="button is-quiet" disabled=move || help.trail.read().len().lt(&2) on:click=back>"Back"</button>
                {button("is-quiet", "Contents", move || follow(CONTENTS))}
                <span class="spacer muted truncate" role="status">{said}</span>
                <button class="icon-button" aria-label="Close the help" on:click=move |_| help.close()>{Icon::Close.view()}</button>
            </div>
            // The build writes this markup from the project's own docs.
            <article class="help-page" aria-label="Help page" tabindex="0" inner_html=html on:click=on_click on:input=on_input></article>
        </aside>
    }
}

/// Scrolls to a topic's heading, or to the top of its page.
fn go_to(topic: &str) {
    let Some(page) = find(".help-page") else { return };
    let heading = topic.split_once('#').and_then(|(_, anchor)| find(&format!("[id=\"help-{anchor}\"]")));
    page.set_scroll_top(heading.map_or(0, |heading| heading.offset_top() - 12));
    _ = page.focus();
}

/// Puts a phrase at the end of the text on screen, if there is one.
fn add(workspace: Workspace, phrase: &str) -> bool {
    let append = |text: &mut String| {
        text.extend((!text.is_empty() && !text.ends_with('\n')).then_some('\n'));
        text.push_str(phrase);
    };
    let Some(id) = workspace.open.get_untracked() else { return false };
    workspace.change("adding a phrase", |project| match project.feature_mut(id) {
        Some(feature) => append(&mut feature.requirements),
        None => _ = project.documentation_mut(id).map(|context| append(&mut context.text)),
    });
    true
}
