//! Search across the project.

use super::select_all;
use crate::browser::{Debounce, find, reveal_soon, select};
use crate::state::{FeatureState, Selection, Workspace};
use crate::widgets::{Dialog, step_through};
use casewright::formats::summary::counted;
use casewright::project::search::{Hit, Part, Query};
use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

/// Milliseconds without a key before the project is searched.
const PAUSE: u64 = 120;
const MOST: usize = 100;

/// A test that was picked, until its feature's screen has selected it.
#[derive(Clone, Copy, Default)]
pub struct Found(RwSignal<Option<Hit>>);

pub fn follow_search(feature: FeatureState) {
    let Found(found) = expect_context();
    Effect::new(move || {
        if let Some(Hit { part: Part::Test(test), .. }) = found.get().filter(|hit| hit.item == feature.id) {
            feature.selection.set(Selection::Test(test));
            found.set(None);
        }
    });
}

#[component]
pub fn SearchButton() -> impl IntoView {
    let (open, words) = (RwSignal::new(false), RwSignal::new(String::new()));
    window_event_listener(ev::keydown, move |event| {
        let is_shortcut =
            (event.ctrl_key() || event.meta_key()) && !event.alt_key() && event.key().eq_ignore_ascii_case("k");
        if is_shortcut && find("dialog[open]").is_none() {
            event.prevent_default();
            open.set(true);
        }
    });
    view! {
        <button class="button search-button" aria-label="Search" aria-haspopup="dialog" aria-keyshortcuts="Control+K" on:click=move |_| open.set(true)>
            "Search"
            <kbd>"Ctrl K"</kbd>
        </button>
        <Show when=move || open.get()><SearchDialog open words /></Show>
    }
}

#[component]
fn SearchDialog(open: RwSignal<bool>, words: RwSignal<String>) -> impl IntoView {
    let (workspace, Found(found)): (Workspace, Found) = (expect_context(), expect_context());
    let (list, pause, at) = (NodeRef::<html::Ul>::new(), Debounce::default(), RwSignal::new(0));
    let hits = Memo::new(move |_| workspace.project.read().search(&Query::new(&words.read()), MOST + 1));
    let shown = move || hits.read().len().min(MOST);
    let look_for = move |text: String| {
        if text != *words.read_untracked() {
            words.set(text);
            at.set(0);
        }
    };
    let go = move |index: usize| {
        let Some(hit) = hits.read_untracked().get(index).cloned() else { return };
        open.set(false);
        workspace.show(Some(hit.item));
        match hit.part {
            Part::Name => {}
            Part::Requirements => select_soon("Requirements", hit.text),
            Part::Context => select_soon("Context", hit.text),
            Part::Model => {
                workspace.tab.set("Model");
                select_soon("Model", hit.text);
            }
            Part::Test(_) => {
                workspace.tab.set("Tests");
                found.set(Some(hit));
            }
        }
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !event.is_composing() => {
            event.prevent_default();
            look_for(event_target_value(&event));
            go(at.get());
        }
        "ArrowUp" | "ArrowDown" => {
            _ = step_through(&event, ["ArrowUp", "ArrowDown"], Some(at.get()), shown()).map(|next| at.set(next));
            _ = list.get().map(|list| reveal_soon(list.into(), "[aria-selected=true]"));
        }
        _ => {}
    };
    let rows = move || {
        let (project, query) = (workspace.project.read(), Query::new(&words.read()));
        let piece = |(text, is_found): (String, bool)| view! { <span class:is-found=is_found>{text}</span> };
        let row = |(index, hit): (usize, &Hit)| {
            let name = project.item(hit.item).map(|item| item.name.clone()).unwrap_or_default();
            let place = project.ancestors(hit.item).fold(name, |path, folder| format!("{} / {path}", folder.name));
            view! {
                <li role="option" id=format!("hit-{index}") aria-selected=move || (at.get() == index).to_string() on:click=move |_| go(index)>
                    <span class="muted truncate">{place}</span>
                    <span class="badge">{label(&hit.part)}</span>
                    <span class="hit-text">{query.excerpt(&hit.text).into_iter().map(piece).collect_view()}</span>
                </li>
            }
        };
        hits.read().iter().take(MOST).enumerate().map(row).collect_view()
    };
    let tally = move || match hits.read().len() {
        0 if words.read().trim().is_empty() => {
            "Finds names, requirements, contexts, models and tests. Quotes keep words together.".to_owned()
        }
        0 => "Nothing has all of these words.".to_owned(),
        count @ ..=MOST => counted(count, "result"),
        _ => format!("The first {MOST} results. Add a word to narrow them."),
    };
    view! {
        <Dialog title="Search the project" on_close=move || open.set(false)>
            <div class="search">
                <input
                    class="input"
                    role="combobox"
                    aria-label="Words to find"
                    aria-controls="hits"
                    aria-expanded=move || (shown() > 0).to_string()
                    aria-activedescendant=move || (shown() > 0).then(|| format!("hit-{}", at.get()))
                    value=words.get_untracked()
                    on:focus=select_all
                    on:input=move |event| {
                        let text = event_target_value(&event);
                        pause.call(PAUSE, move || look_for(text));
                    }
                    on:keydown=on_key
                />
                <ul id="hits" class="hits" role="listbox" aria-label="Results" node_ref=list hidden=move || shown() == 0>{rows}</ul>
                <p class="muted" role="status">{tally}</p>
            </div>
        </Dialog>
    }
}

fn label(part: &Part) -> &'static str {
    match part {
        Part::Name => "Name",
        Part::Requirements => "Requirements",
        Part::Context => "Context",
        Part::Model => "Model",
        Part::Test(_) => "Test",
    }
}

/// Selects a line in the text box of this name, once the screen that has it is drawn.
fn select_soon(name: &'static str, line: String) {
    let run = move || {
        let area: HtmlTextAreaElement = find(&format!("textarea[aria-label={name}]"))?.dyn_into().ok()?;
        let text = area.value();
        _ = area.focus();
        let start = text[..text.find(&line)?].encode_utf16().count() as u32;
        select(&area, start, start + line.encode_utf16().count() as u32);
        Some(())
    };
    request_animation_frame(move || _ = run());
}
