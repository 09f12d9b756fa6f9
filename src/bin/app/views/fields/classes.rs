//! The data classes that the user adds for the whole project.

use crate::browser::focus_soon;
use crate::state::Workspace;
use crate::widgets::{picker, submitting, text_box};
use casewright::data::{Format, OwnClass};
use leptos::prelude::*;

const PLAIN_TYPES: [(&str, &str); 3] = [("text", "text"), ("integer", "whole number"), ("decimal", "decimal number")];

fn types() -> impl Iterator<Item = (&'static str, &'static str)> {
    PLAIN_TYPES.into_iter().chain(Format::ALL.map(|format| (format.word(), format.noun())))
}

fn target_label(target: &str) -> String {
    types()
        .find(|(word, _)| *word == target)
        .map_or_else(|| format!("Fields named “{target}”"), |(_, noun)| format!("Every {noun}"))
}

/// `inputs` are the names that a class can be limited to.
pub fn own_classes(inputs: Signal<Vec<String>>) -> impl IntoView {
    let workspace: Workspace = expect_context();
    let all = Memo::new(move |_| workspace.project.read().own_classes());
    let row = move |class: OwnClass| {
        let own = class.clone();
        let delete = move |_| {
            workspace.change("deleting a data class", |project| project.remove_class(&own));
            focus_soon("#new-class input");
        };
        view! {
            <li>
                <span class="badge" class:is-invalid=!class.valid>{if class.valid { "Valid" } else { "Invalid" }}</span>
                <strong>{class.name.clone()}</strong>
                <span>{class.values.iter().map(|value| view! { <code>{value.clone()}</code> }).collect_view()}</span>
                <span class="muted">{target_label(&class.target)}</span>
                <button class="button is-quiet" aria-label=format!("Delete the class {}", class.name) on:click=delete>"Delete"</button>
            </li>
        }
    };
    let blank = OwnClass { name: String::new(), target: "text".to_owned(), valid: true, values: vec![String::new()] };
    let (new, problem) = (RwSignal::new(blank), RwSignal::new(None));
    let add = move || {
        problem.set(workspace.change("adding a data class", |project| project.add_class(&new.read_untracked())).err());
        if problem.read_untracked().is_none() {
            new.update(|class| (class.name, class.values) = (String::new(), vec![String::new()]));
        }
    };
    let targets = move || {
        let named = inputs.get().into_iter().filter(|name| types().all(|(word, _)| word != name));
        let all =
            types().map(|(word, _)| word.to_owned()).chain(named).map(|target| (target.clone(), target_label(&target)));
        picker("For", all.collect(), Signal::derive(move || new.read().target.clone()), move |target| {
            new.write().target = target
        })
    };
    let verdicts = vec![(true, "Valid".to_owned()), (false, "Invalid".to_owned())];
    view! {
        <h2>"Your data classes"</h2>
        <p class="muted">"Values that have caused trouble before. Every feature of this project tests them, beside the built-in classes."</p>
        <Show when=move || !all.read().is_empty()>
            <ul class="field-list class-list" aria-label="Your data classes">{move || all.get().into_iter().map(row).collect_view()}</ul>
        </Show>
        <form class="entries" id="new-class" aria-label="New data class" on:submit=submitting(add)>
            {text_box("Class", "apostrophe", None, Signal::derive(move || new.read().name.clone()), move |name| new.write().name = name)}
            {text_box("Value", "d'Example", None, Signal::derive(move || new.read().values[0].clone()), move |value| new.write().values[0] = value)}
            {picker("It is", verdicts, Signal::derive(move || new.read().valid), move |valid| new.write().valid = valid)}
            {targets}
            <button class="button">"Add class"</button>
        </form>
        {move || problem.get().map(|text: String| view! { <p class="edit-problem" role="alert">{text}</p> })}
    }
}
