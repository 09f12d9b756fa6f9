//! Which wordings became which field, with merging and splitting.

use super::guide;
use crate::browser::focus_soon;
use crate::state::FeatureState;
use crate::widgets::{Empty, RequirementChips, afresh, button, paged};
use casewright::reader::{Name, Sort, Wording};
use leptos::prelude::*;

/// The most requirements that are named beside a wording.
const MOST_CHIPS: usize = 6;

#[component]
pub fn Wordings() -> impl IntoView {
    let feature: FeatureState = expect_context();
    let read = Memo::new(move |_| {
        let (source, analysis) = &**feature.analysis.read();
        (analysis.reading.names.clone(), source.guidance.aliases.clone())
    });
    // The field that is being merged into another.
    let merging = RwSignal::new(None::<String>);
    let done = move || {
        merging.set(None);
        focus_soon(".wordings");
    };
    let wording = move |field: &str, Wording { text, mut requirements }: Wording| {
        let alias = read.read_untracked().1.iter().find(|alias| alias.wording == text).cloned();
        let note = alias.as_ref().map(|alias| match (alias.wording == alias.field, alias.opposite) {
            (true, _) => "Split off by you",
            (_, true) => "Its opposite",
            _ => "Merged by you",
        });
        let verb = if alias.is_some() { Some("Take back") } else { (text != field).then_some("Split off") };
        let words = StoredValue::new(text.clone());
        let act = move |_| {
            match note {
                Some(_) => guide(feature, "taking back a name", |guidance| guidance.forget(&words.read_value())),
                None => guide(feature, "splitting a field", |guidance| guidance.split(&words.read_value())),
            }
            done();
        };
        requirements.truncate(MOST_CHIPS);
        view! {
            <div class="wording">
                <span>{format!("“{text}” ")}<RequirementChips ids=requirements />" "{note.map(|note| view! { <span class="badge is-good">{note}</span> })}</span>
                {verb.map(|verb| view! { <button class="button is-quiet" aria-label=format!("{verb}: {text}") on:click=act>{verb}</button> })}
            </div>
        }
    };
    let field = move |mut name: Name| {
        // What the user has merged is listed even where the text no longer has it, so that it can be taken back.
        for alias in read.read_untracked().1.iter().filter(|alias| alias.field == name.field) {
            let is_missing = name.wordings.iter().all(|wording| wording.text != alias.wording);
            name.wordings.extend(is_missing.then(|| Wording { text: alias.wording.clone(), requirements: Vec::new() }));
        }
        let own = StoredValue::new(name.clone());
        let is_merging = move || merging.read().as_ref() == Some(&own.read_value().field);
        let start = move |_| {
            merging.set(Some(own.read_value().field.clone()));
            focus_soon(".wordings select");
        };
        let others = move || {
            let is_fit = |other: &&Name| other.sort == own.read_value().sort && other.field != own.read_value().field;
            read.read().0.iter().filter(is_fit).map(|other| other.field.clone()).collect::<Vec<_>>()
        };
        let has_peer = read.read_untracked().0.iter().any(|other| other.sort == name.sort && other.field != name.field);
        view! {
            <li>
                <div class="wording">
                    <h3>{name.field.clone()}</h3>
                    {has_peer.then(|| view! { <button class="button is-quiet" aria-label=format!("Merge: {}", name.field) on:click=start>"Merge…"</button> })}
                </div>
                <Show when=is_merging><Merging name=own.get_value() others=others() on_done=done /></Show>
                {name.is_unsure.then(|| view! { <Unsure name=own.get_value() on_done=done /> })}
                {name.wordings.into_iter().map(|each| wording(&name.field, each)).collect_view()}
            </li>
        }
        .into_any()
    };
    let list = move || {
        let (mut names, aliases) = read.get();
        names.sort_by_key(|name| !name.is_unsure);
        let idle = aliases.into_iter().filter(|alias| names.iter().all(|name| name.field != alias.field));
        let idle: Vec<_> =
            idle.map(|alias| wording("", Wording { text: alias.wording, requirements: Vec::new() })).collect();
        let idle = (!idle.is_empty()).then(|| view! { <li><h3 class="muted">"Not in use"</h3>{idle}</li> });
        afresh(if names.is_empty() && idle.is_none() {
            view! { <Empty title="No fields yet"><p>"The words that name each field will be listed here."</p></Empty> }
                .into_any()
        } else {
            view! {
                <p class="muted">"Each field, and the words that were taken to mean it. Merge two that are one thing, or split off words that mean something else."</p>
                <ul aria-label="Fields and their wordings">{paged(names, field)}{idle}</ul>
            }
            .into_any()
        })
    };
    view! { <div class="wordings scroll" tabindex="-1">{list}</div> }
}

/// Asks whether a name that the reader could not place is another field, or one of its own.
#[component]
pub fn Unsure(name: Name, #[prop(into)] on_done: Callback<()>) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let wordings: Vec<String> = name.wordings.into_iter().map(|wording| wording.text).collect();
    let same = name.maybe.map(|other| {
        let label = format!("It is “{other}”");
        let merge = move |_| {
            guide(feature, "merging fields", |guidance| guidance.merge(&wordings, &other, false));
            on_done.run(());
        };
        view! { <button type="button" class="button" on:click=merge>{label}</button> }
    });
    let question = format!("What is “{}”?", name.field);
    let apart = move |_| {
        guide(feature, "splitting a field", |guidance| guidance.split(&name.field));
        on_done.run(());
    };
    view! {
        <div class="unsure row">
            <b>{question}</b>
            {same}
            <button type="button" class="button" on:click=apart>"A field of its own"</button>
        </div>
    }
}

#[component]
fn Merging(name: Name, others: Vec<String>, #[prop(into)] on_done: Callback<()>) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let (target, opposite) = (RwSignal::new(others.first().cloned().unwrap_or_default()), RwSignal::new(false));
    let wordings: Vec<String> = name.wordings.into_iter().map(|wording| wording.text).collect();
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        guide(feature, "merging fields", |guidance| guidance.merge(&wordings, &target.get(), opposite.get()));
        on_done.run(());
    };
    view! {
        <form class="merging" on:submit=submit>
            <select class="input" aria-label="It is the same as" on:change=move |event| target.set(event_target_value(&event))>
                {others.into_iter().map(|other| view! { <option value=other.clone()>{format!("Same as “{other}”")}</option> }).collect_view()}
            </select>
            <label class="check" hidden=name.sort != Sort::Flag><input type="checkbox" bind:checked=opposite />"It says the opposite"</label>
            <span class="row">
                <button class="button is-primary">"Merge"</button>
                {button("", "Cancel", move || on_done.run(()))}
            </span>
        </form>
    }
}
