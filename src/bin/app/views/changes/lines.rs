//! The changes to the requirements, the options and the model text.

use super::{Sheet, badge, causes, class, section, tick};
use crate::widgets::paged;
use casewright::changes::{Fate, Line};
use leptos::prelude::*;

/// A run of words or a value, marked as what became of it.
pub fn marked(fate: Fate, text: String) -> AnyView {
    match fate {
        Fate::Removed => view! { <del>{text}</del> }.into_any(),
        Fate::New | Fate::Modified => view! { <ins>{text}</ins> }.into_any(),
        Fate::Same => text.into_any(),
    }
}

pub fn replaced(old: String, new: String) -> AnyView {
    view! { {marked(Fate::Removed, old)} " → " {marked(Fate::New, new)} }.into_any()
}

fn list(
    title: &'static str,
    lines: &[Line],
    item: impl Fn(usize) -> AnyView + Clone + Send + Sync + 'static,
) -> Option<AnyView> {
    let changed: Vec<usize> = (0..lines.len()).filter(|at| lines[*at].fate != Fate::Same).collect();
    (!changed.is_empty()).then(|| section(title, None, view! { <ul>{paged(changed, item)}</ul> }))
}

fn item(line: &Line, tick: AnyView, style: &'static str, beside: AnyView) -> AnyView {
    let words = line.shown().into_iter().map(|(fate, words)| marked(fate, words)).collect_view();
    view! { <li class=format!("change {}", class(line.fate))>{tick} {badge(line.fate, None)} <span class=style>{words}</span> {beside}</li> }.into_any()
}

fn label(line: &Line) -> String {
    format!("Accept {}: {}", line.fate.word(), line.new.as_ref().or(line.old.as_ref()).map_or("", |text| text.trim()))
}

pub fn requirements(sheet: Sheet) -> Option<AnyView> {
    list("Requirements", &sheet.changes.get_value().requirements, move |at| {
        let line = &sheet.changes.get_value().requirements[at];
        let tick = tick(sheet, label(line), |all| &mut all.requirements, at, false.into());
        item(line, tick, "prose", view! { <span class="cause">{line.label()}</span> }.into_any())
    })
}

pub fn model(sheet: Sheet) -> Option<AnyView> {
    list("Model", &sheet.changes.get_value().model, move |at| {
        let line = &sheet.changes.get_value().model[at];
        let follows = Signal::derive(move || sheet.changes.read_value().follows_rejection(at, &sheet.rejected.read()));
        item(line, tick(sheet, label(line), |all| &mut all.model, at, follows), "code", causes(&line.causes))
    })
}

pub fn options(sheet: Sheet) -> Option<AnyView> {
    let all = sheet.changes.read_value().options.clone();
    let setting = |[name, old, new]: [String; 3]| view! { <span class="value"><span class="muted">{name}</span> " " {replaced(old, new)}</span> };
    (!all.is_empty()).then(|| {
        let toggle = move |event| sheet.rejected.write().options = !event_target_checked(&event);
        let body = view! {
            <ul>
                <li class="change is-modified">
                    <input type="checkbox" aria-label="Accept the options" prop:checked=move || !sheet.rejected.read().options on:change=toggle />
                    {badge(Fate::Modified, None)}
                    <span class="values">{all.into_iter().map(setting).collect_view()}</span>
                </li>
            </ul>
        };
        section("Options", None, body)
    })
}
