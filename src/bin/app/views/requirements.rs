//! The requirements, and how each sentence was read.

use crate::browser::reveal_soon;
use crate::state::{FeatureState, Selection};
use crate::widgets::{Change, Editor, Mark, step_through};
use casewright::reader::{Sentence, Status};
use leptos::html;
use leptos::prelude::*;

const PLACEHOLDER: &str = "Paste or type requirements, such as:

Age is a whole number from 18 to 65.
If the age is over 60, the discount is 10%. Otherwise it is 0.

Or leave this empty, and build the model in the Graph, Fields or Model tab.";

/// A status as a sign, a word and a class.
type Looks = (&'static str, &'static str, &'static str);

fn looks(status: Status) -> Looks {
    match status {
        Status::Read => ("✓", "read", "is-read"),
        Status::Doubt => ("?", "in doubt", "is-doubt"),
        Status::Unread => ("✕", "unread", "is-unread"),
        Status::Background => ("–", "background", "is-background"),
    }
}

#[component]
pub fn Requirements() -> impl IntoView {
    let feature: FeatureState = expect_context();
    // At their places in the text as it is now, though that may not have been read yet.
    let placed = Memo::new(move |_| {
        let (source, analysis) = &**feature.analysis.read();
        let change = Change::between(&source.requirements, &feature.requirements.read());
        let carry = |sentence: &Sentence| Some(Sentence { span: change.carry(sentence.span)?, ..sentence.clone() });
        analysis.reading.sentences.iter().filter_map(carry).collect::<Vec<_>>()
    });
    let marks = Signal::derive(move || {
        let related = feature.related.read();
        let mut marks = Vec::new();
        for Sentence { requirement, span, status, .. } in placed.read().iter() {
            let (sign, _, class) = looks(*status);
            let tag = (*status != Status::Background).then(|| format!("{sign} {requirement}"));
            marks.push(Mark { span: *span, class, tag });
            marks.extend(related.requirements.contains(requirement).then(|| Mark::new(*span, "is-related")));
        }
        marks
    });
    let on_caret = move |at: usize| {
        let under = placed.get().into_iter().rfind(|sentence| (sentence.span.start..=sentence.span.end).contains(&at));
        let id = under.map(|sentence| sentence.requirement).filter(|id| !id.is_empty());
        feature.selection.set(id.map_or(Selection::None, Selection::Requirement));
    };
    let contexts = move || {
        let names: Vec<String> =
            feature.analysis.read().0.contexts.iter().map(|context| context.name.clone()).collect();
        (!names.is_empty()).then(|| format!("with {}", casewright::text::listing(&names, "and")))
    };
    view! {
        <section class="requirements">
            <div class="pane-head"><h2>"Requirements"</h2><span class="muted truncate" title="The documentation contexts that apply">{contexts}</span></div>
            <super::combinations::PictOffer />
            <Editor
                label="Requirements"
                kind="prose"
                placeholder=PLACEHOLDER
                text=feature.requirements
                marks
                on_input=move |text| feature.type_requirements(text)
                on_caret
            />
            <Reading />
        </section>
    }
}

#[component]
fn Reading() -> impl IntoView {
    let feature: FeatureState = expect_context();
    let list = NodeRef::<html::Ul>::new();
    let rows = Memo::new(move |_| {
        let analysis = feature.analysis.read();
        let rules = analysis.1.reading.sentences.iter().filter(|sentence| sentence.status != Status::Background);
        rules
            .map(|sentence| (sentence.requirement.clone(), looks(sentence.status), sentence.explanation.clone()))
            .collect::<Vec<_>>()
    });
    let tally = move |status| {
        let (sign, word, class) = looks(status);
        let count = rows.read().iter().filter(|(_, looks, _)| looks.1 == word).count();
        (count > 0).then(|| view! { <span class=format!("tally {class}")><b aria-hidden="true">{sign}</b>{format!(" {count} {word}")}</span> })
    };
    Effect::new(move |_| {
        feature.related.track();
        list.get().map(|list| reveal_soon(list.into(), ".is-related"))
    });
    let on_key = move |event| {
        let mut ids: Vec<String> = rows.get().into_iter().map(|(id, ..)| id).collect();
        ids.dedup();
        let at = ids.iter().position(|id| feature.related.read().requirements.contains(id));
        if let Some(next) = step_through(&event, ["ArrowUp", "ArrowDown"], at, ids.len()) {
            feature.selection.set(Selection::Requirement(ids.swap_remove(next)));
        }
    };
    let row = move |(_, (id, (sign, word, class), explanation)): (usize, (String, Looks, String))| {
        let key = StoredValue::new(id.clone());
        view! {
            <li
                class=class
                class:is-related=move || feature.related.read().requirements.contains(&*key.read_value())
                on:click=move |_| feature.selection.set(Selection::Requirement(key.get_value()))
            >
                <b role="img" aria-label=word title=word>{sign}</b>
                <span class="id">{id}</span>
                <span>{explanation}</span>
            </li>
        }
    };
    view! {
        <details class="reading" open hidden=move || rows.read().is_empty()>
            <summary>
                <span>"How it was read"</span>
                {move || [Status::Read, Status::Doubt, Status::Unread].map(tally).collect_view()}
            </summary>
            <ul aria-label="How it was read" tabindex="0" node_ref=list on:keydown=on_key>
                <For each=move || rows.get().into_iter().enumerate() key=Clone::clone children=row />
            </ul>
        </details>
    }
}
