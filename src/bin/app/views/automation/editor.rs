//! Typing and correcting the steps of one recording.

use super::session::Session;
use super::walk::{Way, key};
use crate::browser::focus_soon;
use crate::widgets::button;
use casewright::automation::{Kind, Part, Recording, Scope, parse};
use leptos::prelude::*;

const SAMPLES: &str = r#"click button "Add" in listitem containing "Pizza Chicken"
fill label "Distance" with "{distance}"
fill label "Password" with secret ADMIN_PASSWORD
select "{size}" in combobox "Size"
tick checkbox "Express" exactly if {express}
if {payment} is "cash": click button "Pay at the door"
press "Enter" in textbox "Search"
expect test id "total" to have text "EUR {total}"
expect text "Free dessert" to be visible exactly if {dessert}"#;

pub fn view(session: Session, part: Part) -> AnyView {
    let text = RwSignal::new(part.source.as_ref().map(|own| own.text.clone()).unwrap_or_default());
    let mut scopes = vec![("Every test", Scope::All)];
    scopes.extend((part.kind == Kind::Action && part.refused).then_some(("Steps where it is refused", Scope::Refused)));
    scopes.extend((part.kind != Kind::Start).then(|| ("This test alone", part.own_scope())));
    let is_own = |scope: &Scope| {
        part.source.as_ref().is_some_and(|own| std::mem::discriminant(&own.scope) == std::mem::discriminant(scope))
    };
    let first = scopes.iter().position(|(_, scope)| is_own(scope)).unwrap_or(0);
    let options = scopes
        .iter()
        .enumerate()
        .map(|(at, (label, _))| view! { <option value=at selected=at == first>{*label}</option> })
        .collect_view();
    let names: Vec<String> = part.values.keys().map(|name| format!("{{{name}}}")).collect();
    let names = (!names.is_empty()).then(|| format!("This step has {}.", names.join(", ")));

    let (chosen, problem, held) =
        (RwSignal::new(first), RwSignal::new(String::new()), StoredValue::new((part, scopes)));
    let close = move || {
        focus_soon(format!(".automation-parts > :nth-child({}) .icon-button", place(session, &held.read_value().0)));
        session.editing.set(None);
    };
    let save = move |replay: bool| {
        let ((part, scopes), text, chosen) = (held.get_value(), text.get_untracked(), chosen.get_untracked());
        if let Err(why) = parse(&text) {
            return problem.set(why);
        }
        close();
        session.change(part.owner, "editing a recording", |automation| {
            // A narrower one would go on being used in place of the wider one.
            if let Some(old) = part.source.clone().filter(|_| chosen < first) {
                automation.put(Recording { text: String::new(), ..old });
            }
            automation.put(Recording {
                kind: part.kind,
                name: part.name.clone(),
                scope: scopes[chosen].1.clone(),
                text,
            });
        });
        session.mark(key(&part), None);
        if replay {
            session.walk(Way::Replay, |_| vec![key(&part)]);
        }
    };
    view! {
        <div class="automation-editor">
            <textarea
                id="automation-steps"
                class="input"
                aria-label="Steps, one to a line"
                rows="4"
                spellcheck="false"
                prop:value=text
                on:input=move |event| text.set(event_target_value(&event))
            ></textarea>
            <p class="is-error" role="alert" hidden=move || problem.read().is_empty()>{problem}</p>
            <div class="row">
                <select class="input" aria-label="Used for" on:change=move |event| chosen.set(event_target_value(&event).parse().unwrap_or(0))>
                    {options}
                </select>
                <span class="spacer"></span>
                {button("", "Cancel", close)}
                {button("", "Save and replay", move || save(true))}
                {button("is-primary", "Save", move || save(false))}
            </div>
            <details><summary>"How steps are written"</summary><p class="muted">{names}</p><pre>{SAMPLES}</pre></details>
        </div>
    }
    .into_any()
}

/// Of its row, from 1.
fn place(session: Session, part: &Part) -> usize {
    let parts = session.planner.get_untracked().parts(&session.run.test.read_untracked());
    1 + parts.iter().take_while(|own| key(own) != key(part)).count()
}
