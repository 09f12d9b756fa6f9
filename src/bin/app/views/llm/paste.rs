//! The route for those who have only a chat window: copy the prompt, paste the answer.

use crate::browser::{copy, focus_soon};
use crate::state::FeatureState;
use crate::state::llm::Llm;
use crate::widgets::{button, close_dialog};
use casewright::llm::{Continue, Conversation, Outcome, Turn};
use casewright::text::counted;
use leptos::prelude::*;

/// Stands for the model's name, which a pasted answer does not give.
const READER: &str = "an LLM in a chat";

#[component]
pub fn Paste(ready: Memo<Option<Conversation>>, answer_stays: bool) -> impl IntoView {
    let (feature, llm): (FeatureState, Llm) = (expect_context(), expect_context());
    // The conversation once it has gone past its first answer.
    let later: RwSignal<Option<Conversation>> = RwSignal::default();
    let current = Memo::new(move |_| later.get().or(ready.get()));
    let (answer, status) = (RwSignal::new(String::new()), RwSignal::new(""));
    let refusal: RwSignal<Option<String>> = RwSignal::default();
    Effect::new(move |_| ready.with(|_| later.set(None)));

    let copy_prompt = move |_| {
        copy(&current.get().map(|own| own.to_paste()).unwrap_or_default(), move |done| {
            status.try_set(if done {
                "Copied"
            } else {
                "The browser did not let it be copied. Copy it from the text shown here."
            });
        });
    };
    let adopt = move |(outcome, problems): (Outcome, Vec<String>)| {
        close_dialog();
        llm.adopt(&llm.subject(feature.id), outcome, &problems);
    };
    let check = move |_| {
        let Some(conversation) = current.get() else { return };
        let (subject, reply) = (llm.subject(feature.id), answer.get());
        llm.log.note(&subject, "An answer was pasted.", &reply);
        feature.workspace.live.ask(&Continue { conversation, reply, by: READER.to_owned() }, move |turn| match feature
            .workspace
            .outcome("checking the answer", turn)
            .filter(|_| !later.is_disposed())
        {
            Some(Turn::Done(outcome, problems)) => adopt((outcome, problems)),
            Some(Turn::Again(next)) => {
                _ = (next.repairs > 0).then(|| llm.log.problem(&subject, "The answer needs repair.", &next.to_paste()));
                later.set(Some(*next));
                answer.set(String::new());
                refusal.set(None);
                status.set("");
                focus_soon(".llm-copy");
            }
            Some(Turn::Refused(why)) => {
                llm.log.problem(&subject, &why, "");
                refusal.set(Some(format!("{why} Nothing was changed.")));
            }
            None => {}
        });
    };
    let next_round = move || {
        let next = later.get()?;
        let lead = match next.problems.len() {
            0 => "That part is done, and there is another to copy.".to_owned(),
            count => format!(
                "The answer has {}. Paste this follow-up into the same chat, and bring back the new answer.",
                counted(count, "problem")
            ),
        };
        Some(view! {
            <p role="alert">{lead}</p>
            <textarea class="input llm-text" aria-label="Follow-up" readonly prop:value=next.to_paste()></textarea>
        })
    };
    let best = move || later.read().as_ref().and_then(|own| own.best.clone());
    view! {
        {next_round}
        <div class="row">
            <button class="button llm-copy" disabled=move || current.read().is_none() on:click=copy_prompt>
                {move || if later.read().is_some() { "Copy the follow-up" } else { "Copy the prompt" }}
            </button>
            <span class="muted" role="status">{status}</span>
        </div>
        <label class="entry" hidden=answer_stays>
            <span>"The chat's answer"</span>
            <textarea class="input llm-text" spellcheck="false" placeholder="Paste the whole answer here" bind:value=answer></textarea>
        </label>
        {move || refusal.get().map(|why| view! { <p class="edit-problem" role="alert">{why}</p> })}
        <div class="dialog-actions">
            {button("", "Close", close_dialog)}
            <button class="button" hidden=move || best().is_none() on:click=move |_| _ = best().map(adopt)>"Use what there is"</button>
            <button class="button is-primary" hidden=answer_stays disabled=move || current.read().is_none() || answer.read().trim().is_empty() on:click=check>
                "Use the answer"
            </button>
        </div>
    }
}
