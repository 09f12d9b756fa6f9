//! The ways in to the LLM: its menu, the bar that says who read the requirements, and the dialogs.

mod errands;
mod exchange;
mod log;
mod paste;
mod settings;

use crate::state::llm::{Intent, Llm};
use crate::state::{FeatureState, Workspace};
use crate::widgets::{Icon, MenuButton, MenuItem, button};
use casewright::llm::wire::Usage;
use casewright::llm::{Kept, Rewording, Translation};
use casewright::text::{counted, listing};
use leptos::prelude::*;
use std::sync::Arc;

/// Those that belong to no feature.
#[component]
pub fn LlmDialogs() -> impl IntoView {
    let llm: Llm = expect_context();
    view! {
        {move || llm.settings_shown.get().then(settings::Settings)}
        {move || llm.log_shown.get().then(log::GenerationLog)}
    }
}

fn kept(feature: FeatureState) -> Arc<Kept> {
    feature.workspace.project.read().feature(feature.id).map(|own| own.llm.clone()).unwrap_or_default()
}

#[component]
pub fn LlmButton() -> impl IntoView {
    let (feature, llm): (FeatureState, Llm) = (expect_context(), expect_context());
    let intend = move |label: &str, intent: Intent| MenuItem::new(label, move || llm.intent.set(Some(intent.clone())));
    let items = move || {
        let kept = kept(feature);
        let mut items = Vec::new();
        if kept.translation.entries.is_empty() {
            items.push(intend("Read with an LLM…", Intent::Read { everything: true }));
        } else {
            let waits = !feature.analysis.read().1.reading.waiting.is_empty();
            items.extend(waits.then(|| intend("Read the changes…", Intent::Read { everything: false })));
            items.push(intend("Read everything again…", Intent::Read { everything: true }));
            items.push(MenuItem::new("Go back to the built-in reader", move || {
                llm.keep(feature.id, "going back to the built-in reader", |kept| {
                    kept.translation = Translation::default()
                });
            }));
        }
        items.extend([MenuItem::Separator, intend("Translate the explanations…", Intent::Reword)]);
        items.extend((!kept.rewording.texts.is_empty()).then(|| {
            MenuItem::new("Show the original explanations", move || {
                llm.keep(feature.id, "showing the original explanations", |kept| kept.rewording = Rewording::default());
            })
        }));
        items.extend([
            MenuItem::Separator,
            MenuItem::new("Generation log", move || llm.log_shown.set(true)),
            MenuItem::new("LLM settings…", move || llm.settings_shown.set(true)),
        ]);
        items
    };
    on_cleanup(move || _ = llm.intent.try_set(None));
    view! {
        <MenuButton label="LLM" class="button" items>"LLM" {Icon::Chevron.view()}</MenuButton>
        {move || llm.intent.get().map(|intent| untrack(|| errands::dialog(intent)))}
    }
}

/// Who has read the requirements, or how far a call has got. It is absent while the built-in reader reads alone.
#[component]
pub fn LlmBar() -> impl IntoView {
    let (feature, llm): (FeatureState, Llm) = (expect_context(), expect_context());
    let readers = Memo::new(move |_| {
        let names: indexmap::IndexSet<String> =
            kept(feature).translation.entries.iter().map(|entry| entry.by.clone()).collect();
        listing(&Vec::from_iter(names), "and")
    });
    let waiting = Memo::new(move |_| feature.analysis.read().1.reading.waiting.len());
    let busy = Memo::new(move |_| llm.call.read().is_some() && !matches!(*llm.intent.read(), Some(Intent::Ask(_))));
    move || match (busy.get(), readers.get(), waiting.get()) {
        (true, ..) => Some(view! { <div class="llm-bar"><CallProgress /></div> }.into_any()),
        (_, readers, _) if readers.is_empty() => None,
        (_, readers, count) => {
            let rest = (count > 0).then(|| format!(", but for {}", counted(count, "requirement")));
            let again = move |_| llm.intent.set(Some(Intent::Read { everything: false }));
            let bar = view! {
                <div class="llm-bar" class:is-warning={count > 0} role="status" aria-label="Reader">
                    <p>{format!("Read by {readers}{}.", rest.unwrap_or_default())}</p>
                    {(count > 0).then(|| view! { <button class="button" on:click=again>"Read the changes…"</button> })}
                </div>
            };
            Some(bar.into_any())
        }
    }
}

#[component]
fn CallProgress() -> impl IntoView {
    let (workspace, llm): (Workspace, Llm) = (expect_context(), expect_context());
    let stage = move || {
        let call = llm.call.get()?;
        let elsewhere = (workspace.open.get() != Some(call.subject.id)).then(|| format!("{}: ", call.subject.name));
        Some(elsewhere.unwrap_or_default() + &call.stage)
    };
    let usage = move || llm.call.get().filter(|call| call.usage != Usage::default()).map(|call| call.usage.to_string());
    view! {
        <progress aria-label="LLM progress"></progress>
        <p>{stage} <small class="muted">{usage}</small></p>
        {button("", "Cancel", move || llm.cancel())}
    }
}

/// Which of the two read a requirement, in a feature that an LLM has read.
pub fn reader_badge(feature: FeatureState, id: String) -> impl IntoView {
    move || {
        let reading = &feature.analysis.read().1.reading;
        let is_mixed = !(id.is_empty() || reading.by_llm.is_empty() && reading.waiting.is_empty());
        let (text, class) = if reading.by_llm.contains(&id) {
            ("LLM", "badge reader")
        } else {
            ("built-in", "badge reader is-warning")
        };
        is_mixed.then(|| view! { <span class=class>{text}</span> })
    }
}

#[component]
pub fn AskButton(test: String) -> impl IntoView {
    let llm: Llm = expect_context();
    let ask = move |_| llm.intent.set(Some(Intent::Ask(test.clone())));
    view! { <button class="button is-quiet" aria-haspopup="dialog" on:click=ask>"Ask an LLM…"</button> }
}
