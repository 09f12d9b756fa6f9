//! One box that finds commands, the project's texts and tests, and pages of the help.

mod commands;
mod found;

pub use commands::press_shortcut;
pub use found::{Found, follow_search, follow_search_to_note};

use super::help::Help;
use crate::browser::{Debounce, assets, find, reveal_soon};
use crate::state::{Action, Workspace};
use crate::widgets::{Dialog, later, select_all, step_through};
use casewright::project::search::{Hit, Query};
use casewright::text::counted;
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, KeyboardEvent};

/// Milliseconds without a key before the project is searched.
const PAUSE: u64 = 120;
const MOST_HITS: usize = 100;
const MOST_TOPICS: usize = 8;

#[derive(Clone)]
struct Entry {
    kind: &'static str,
    /// Where in the project or the help it is.
    place: String,
    keys: String,
    action: Action,
}

impl Entry {
    fn new(kind: &'static str, action: Action) -> Self {
        Self { kind, place: String::new(), keys: String::new(), action }
    }
}

#[component]
pub fn PaletteButton() -> impl IntoView {
    let (open, words) = (RwSignal::new(false), RwSignal::new(String::new()));
    view! {
        <button
            class="button search-button"
            aria-label="Search and commands"
            aria-haspopup="dialog"
            aria-keyshortcuts="Control+K"
            on:click=move |_| open.set(true)
        >
            <span>"Search" <span class="when-wide">" and commands"</span></span>
            <kbd>"Ctrl K"</kbd>
        </button>
        <Show when=move || open.get()>
            {later!(|open: RwSignal<bool>, words: RwSignal<String>| view! { <Palette open words /> })}
        </Show>
    }
}

#[component]
fn Palette(open: RwSignal<bool>, words: RwSignal<String>) -> impl IntoView {
    let (list, pause, at) = (NodeRef::<html::Ul>::new(), Debounce::default(), RwSignal::new(0));
    let entries = entries(words);
    let count = move || entries.read().len();
    let look_for = move |text: String| {
        if text != *words.read_untracked() {
            words.set(text);
            at.set(0);
        }
    };
    let go = move |index: usize| {
        let Some(entry) = entries.read_untracked().get(index).cloned() else { return };
        // Closing it first gives the focus back, for the command to keep or move.
        _ = find("dialog[open]").map(|dialog| dialog.unchecked_into::<HtmlDialogElement>().close());
        open.set(false);
        if entry.place.is_empty() {
            words.set(String::new());
        }
        (entry.action.run)();
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !event.is_composing() => {
            event.prevent_default();
            event.stop_propagation();
            look_for(event_target_value(&event));
            go(at.get());
        }
        "ArrowUp" | "ArrowDown" => {
            look_for(event_target_value(&event));
            _ = step_through(&event, ["ArrowUp", "ArrowDown"], Some(at.get()), count()).map(|next| at.set(next));
            _ = list.get().map(|list| reveal_soon(list.into(), "[aria-selected=true]"));
        }
        _ => {}
    };
    let rows = move || {
        let query = Query::new(&words.read());
        let piece = |(text, is_found): (String, bool)| view! { <span class:is-found=is_found>{text}</span> };
        let row = |(index, Entry { kind, place, keys, action })| {
            view! {
                <li role="option" id=format!("hit-{index}") aria-selected=move || (at.get() == index).to_string() on:click=move |_| go(index)>
                    <span class="hit-text">{query.excerpt(&action.label).into_iter().map(piece).collect_view()}</span>
                    {(!keys.is_empty()).then(|| view! { <kbd>{keys}</kbd> })}
                    <span class="badge">{kind}</span>
                    {(!place.is_empty()).then(|| view! { <span class="muted truncate">{place}</span> })}
                </li>
            }
        };
        entries.get().into_iter().enumerate().map(row).collect_view()
    };
    let tally = move || match count() {
        _ if words.read().trim().is_empty() => {
            "Type to find a command, a help page, or words in your project. Quotes keep words together.".to_owned()
        }
        0 => "Nothing has all of these words.".to_owned(),
        count @ ..MOST_HITS => counted(count, "result"),
        count => format!("The first {count} results. Add a word to narrow them."),
    };
    view! {
        <Dialog title="Search and commands" on_close=move || open.set(false)>
            <div class="search">
                <input
                    class="input"
                    role="combobox"
                    aria-label="Words to find"
                    aria-controls="hits"
                    aria-expanded=move || (count() > 0).to_string()
                    aria-activedescendant=move || (count() > 0).then(|| format!("hit-{}", at.get()))
                    value=words.get_untracked()
                    on:focus=select_all
                    on:input=move |event| {
                        let text = event_target_value(&event);
                        pause.call(PAUSE, move || look_for(text));
                    }
                    on:keydown=on_key
                />
                <ul id="hits" class="hits" role="listbox" aria-label="Results" node_ref=list hidden=move || count() == 0>{rows}</ul>
                <p class="muted" role="status">{tally}</p>
            </div>
        </Dialog>
    }
}

/// What has all the words: commands, then the project, then the help. Without words, every command.
fn entries(words: RwSignal<String>) -> Memo<Vec<Entry>> {
    let (workspace, found, help): (Workspace, Found, Help) = (expect_context(), expect_context(), expect_context());
    let commands = untrack(|| commands::on_screen(expect_context()));
    // A line for each topic: its address, its page's title and its own.
    let index = RwSignal::new(String::new());
    assets::load("help/index.tsv", move |text| _ = index.try_set(text.unwrap_or_default()));
    let matching = move |_: Option<&Vec<Entry>>| {
        if words.read().trim().is_empty() {
            return commands.clone();
        }
        let (project, query, index) = (workspace.project.read(), Query::new(&words.read()), index.read());
        let of_hit = |hit: Hit| {
            let name = project.item(hit.item).map(|item| item.name.clone()).unwrap_or_default();
            let place = project.ancestors(hit.item).fold(name, |path, folder| format!("{} / {path}", folder.name));
            let (kind, text) = (found::label(&hit.part), hit.text.clone());
            Entry { place, ..Entry::new(kind, Action::new(text, move || found.go_to(workspace, hit.clone()))) }
        };
        let of_topic = |line: &str| {
            let (topic, titles) = line.split_once('\t')?;
            let (page, title) = titles.split_once('\t').filter(|(_, title)| query.is_in(title))?;
            let topic = topic.to_owned();
            Some(Entry { place: page.to_owned(), ..Entry::new("Help", Action::new(title, move || help.open(&topic))) })
        };
        let is_meant = |entry: &&Entry| query.is_in(&format!("{} {}", entry.kind, entry.action.label));
        let mut entries: Vec<Entry> = commands.iter().filter(is_meant).cloned().collect();
        entries.extend(project.search(&query, MOST_HITS).into_iter().map(of_hit));
        entries.extend(index.lines().filter_map(of_topic).take(MOST_TOPICS));
        entries
    };
    Memo::new_with_compare(matching, |_, _| true)
}
