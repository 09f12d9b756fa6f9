//! What to export and in which format, beside a preview.

use super::request::{Choice, Sitting};
use super::{Extra, picking, preview};
use crate::browser::{self, focus_soon};
use crate::state::FeatureState;
use crate::widgets::{Dialog, segments};
use casewright::formats::export::{Download, Entry};
use casewright::text::counted;
use leptos::prelude::*;
use std::cell::RefCell;
use std::sync::Arc;

thread_local! {
    static LAST_FORMAT: RefCell<String> = RefCell::new("html".to_owned());
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Feature,
    Selection,
    Project,
}

type Outcome = Result<Arc<Download>, String>;

pub fn view(open: RwSignal<bool>, format: &'static str, extra: Extra) -> impl IntoView {
    let feature: FeatureState = expect_context();
    let is_own = extra.is_none();
    let sitting = Sitting::new(feature, extra);
    let (suite, formats) = (sitting.suite.clone(), sitting.formats);
    let format =
        RwSignal::new(if format.is_empty() { LAST_FORMAT.with_borrow(String::clone) } else { format.to_owned() });
    let scope = RwSignal::new(Scope::Feature);
    let ticked = RwSignal::new(if is_own { feature.related.get_untracked().tests } else { Default::default() });
    let choice = move || Choice {
        format: format.get(),
        whole_project: scope.get() == Scope::Project,
        tests: (scope.get() == Scope::Selection).then(|| ticked.read().iter().cloned().collect()),
    };

    // One request at a time, as a second would end the worker that is explaining the project for the first.
    let (shown, waiting) = (RwSignal::new(None::<(Choice, Outcome)>), StoredValue::new(false));
    let is_current = move || shown.read().as_ref().is_some_and(|(of, _)| *of == choice());
    let said = RwSignal::new("");
    Effect::new(move |_| {
        let wanted = choice();
        said.set("");
        if !is_current() && !waiting.get_value() {
            waiting.set_value(true);
            LAST_FORMAT.set(wanted.format.clone());
            sitting.clone().render(
                wanted.clone(),
                false,
                Box::new(move |outcome| {
                    waiting.try_set_value(false);
                    shown.try_set(Some((wanted, outcome.map(Arc::new))));
                }),
            );
        }
    });
    let ready = move || shown.read().as_ref().filter(|_| is_current()).and_then(|(_, outcome)| outcome.clone().ok());

    let has_others = is_own && feature.workspace.project.read_untracked().features().nth(1).is_some();
    let all = suite
        .as_ref()
        .filter(|suite| suite.tests.len() > 1)
        .map_or_else(|| "This feature".to_owned(), |suite| format!("All {}", counted(suite.tests.len(), "test")));
    let scopes = [
        Some((Scope::Feature, &*all)),
        suite.is_some().then_some((Scope::Selection, "A selection")),
        has_others.then_some((Scope::Project, "The whole project")),
    ];
    let scopes = segments("What to export", &Vec::from_iter(scopes.into_iter().flatten()), scope.into(), move |own| {
        scope.set(own)
    });
    let picker =
        move || suite.clone().filter(|_| scope.get() == Scope::Selection).map(|suite| picking::view(suite, ticked));
    let hint = move || formats.read().iter().find(|entry| entry.name == *format.read()).map(|entry| entry.hint.clone());
    let body = move || match shown.read().as_ref().map(|(_, outcome)| outcome.clone()) {
        Some(Ok(file)) => preview::view(file).into_any(),
        other => {
            let text = other.and_then(Result::err).unwrap_or_else(|| "Preparing the preview…".to_owned());
            view! { <p class="empty" role="status">{text}</p> }.into_any()
        }
    };
    let copy = move |_| {
        let text = ready().and_then(|file| browser::files::text_of(file.bytes()).ok()).unwrap_or_default();
        browser::copy(&text, move |done| {
            _ = said.try_set(if done { "Copied" } else { "The browser did not allow copying" })
        });
    };
    let save = move |_| {
        if let Some(file) = ready() {
            feature.workspace.notices.save(&file.name, &file.bytes());
        }
    };
    view! {
        <Dialog title="Export" on_close=move || open.set(false)>
            <div class="export" aria-busy=move || (!is_current()).to_string()>
                <div class="export-formats">{move || groups(&formats.read(), format)}</div>
                <div class="row">
                    {scopes}
                    <p class="muted">{hint}</p>
                </div>
                <div class="export-stage">{picker} <div class="export-preview card is-flush">{move || crate::widgets::afresh(body())}</div></div>
                <form method="dialog" class="dialog-actions">
                    <p class="truncate muted">{move || ready().map(|file| preview::facts(&file))}</p>
                    <b role="status">{said}</b>
                    <button class="button">"Close"</button>
                    <button class="button" type="button" disabled=move || ready().is_none_or(|file| !file.is_text) on:click=copy>"Copy"</button>
                    <button class="button is-primary" disabled=move || ready().is_none() on:click=save>"Download"</button>
                </form>
            </div>
        </Dialog>
    }
}

fn groups(formats: &[Entry], chosen: RwSignal<String>) -> impl IntoView + use<> {
    let option = move |Entry { name, label, .. }: &Entry| {
        let (name, is_chosen) = (name.clone(), *name == *chosen.read_untracked());
        view! {
            <label class="check">
                <input type="radio" name="export-format" checked=is_chosen on:change=move |_| chosen.set(name.clone()) />
                {label.clone()}
            </label>
        }
    };
    let group = |entries: &[Entry]| {
        view! { <fieldset><legend>{entries[0].group.clone()}</legend>{entries.iter().map(option).collect_view()}</fieldset> }
    };
    focus_soon(".export-formats :checked");
    formats.chunk_by(|a, b| a.group == b.group).map(group).collect_view()
}
