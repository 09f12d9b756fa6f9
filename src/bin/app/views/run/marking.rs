//! The buttons and keys that judge the step in hand.

use super::editing::can_edit;
use super::state::{NOTE, STEPS, focus};
use super::{RunState, class};
use crate::browser::find;
use crate::widgets::step_through;
use casewright::runs::Verdict;
use leptos::ev;
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

/// Where a letter is a command and not text.
const KEYS_WORK: &str = "body, [role=tab], .run-panes :not(input, textarea, select), .steps input, .run-toolbar button";

#[component]
pub fn Marking() -> impl IntoView {
    let run: RunState = expect_context();
    let button = move |(verdict, label, key): (Verdict, &'static str, &'static str)| {
        view! {
            <button
                class=format!("button verdict {}", class(verdict.into()))
                aria-keyshortcuts=key
                aria-pressed=move || (run.verdict() == Some(verdict)).to_string()
                disabled=run.is_locked
                on:click=move |_| run.mark(verdict)
            >
                {label} <kbd aria-hidden="true">{key}</kbd>
            </button>
        }
    };
    let verdicts = [(Verdict::Pass, "Pass", "P"), (Verdict::Fail, "Fail", "F"), (Verdict::Blocked, "Blocked", "B")];
    let is_decided = move || run.verdict().is_some_and(|verdict| verdict != Verdict::Pass);
    let hint = move || match run.verdict() {
        Some(Verdict::Fail) => "What happened instead? Enter goes on to the next test.",
        Some(Verdict::Blocked) => "What is in the way? Enter goes on to the next test.",
        _ => "A note on this step (N)",
    };
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            _ if event.is_composing() || event.shift_key() || event.ctrl_key() || event.meta_key() => return,
            "Enter" if is_decided() => run.go_on(),
            "Enter" | "Escape" => {}
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
        focus(STEPS);
    };
    view! {
        <div class="run-marking">
            <textarea
                id="run-note"
                class="input"
                rows="1"
                aria-label="Note"
                data-project-text
                placeholder=hint
                readonly=run.is_locked
                prop:value=move || run.note(run.step.get()).remark
                on:input=move |event| run.edit_note(run.step.get(), |note| note.remark = event_target_value(&event))
                on:keydown=on_key
            ></textarea>
            <div class="row">
                {verdicts.map(button)}
                <button class="button" aria-keyshortcuts="A" title="Pass each step that has no verdict yet" hidden=move || run.procedure.read().steps.len().eq(&1) disabled=run.is_locked on:click=move |_| run.pass_the_rest()>
                    "Pass all" <kbd aria-hidden="true">"A"</kbd>
                </button>
                <span class="spacer"></span>
                <button class="button" aria-label="Previous test" title="Previous test (←)" on:click=move |_| run.turn(false)>"‹"</button>
                <button class="button" aria-label="Next test" title="Next test (→)" on:click=move |_| run.turn(true)>"›"</button>
            </div>
        </div>
    }
}

pub fn listen_to_keys(run: RunState) {
    let listener = window_event_listener(ev::keydown, move |event| {
        let is_taken = event.default_prevented() || event.ctrl_key() || event.meta_key() || event.alt_key();
        let is_here = event_target::<Element>(&event).matches(KEYS_WORK).unwrap_or(false);
        if !is_taken && is_here && find("dialog[open]").is_none() && obey(run, &event) {
            event.prevent_default();
        }
    });
    on_cleanup(move || listener.remove());
}

fn obey(run: RunState, event: &KeyboardEvent) -> bool {
    let count = run.procedure.read().steps.len();
    if let Some(step) = step_through(event, ["ArrowUp", "ArrowDown"], Some(run.step.get()), count) {
        run.step.set(step);
        return true;
    }
    match event.key().to_lowercase().as_str() {
        "arrowleft" => run.turn(false),
        "arrowright" => run.turn(true),
        // A key that is held down must not judge steps that nobody has seen.
        _ if event.repeat() => return false,
        "p" => run.mark(Verdict::Pass),
        "f" => run.mark(Verdict::Fail),
        "b" => run.mark(Verdict::Blocked),
        "a" => run.pass_the_rest(),
        "n" => focus(NOTE),
        "e" if can_edit(run) => run.editing.set(true),
        "delete" | "backspace" => run.clear_step(),
        _ => return false,
    }
    true
}
