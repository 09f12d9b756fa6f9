//! Shows what would go where, and lets the user send it or carry it to a chat themselves.

use super::paste::Paste;
use crate::state::Workspace;
use crate::state::llm::Llm;
use crate::widgets::{button, close_dialog, segments};
use casewright::llm::{Begin, Conversation, Errand};
use leptos::prelude::*;

#[component]
pub fn Exchange(
    /// Or what the user must do first.
    errand: Signal<Result<Errand, &'static str>>,
    #[prop(into)] send: Callback<(Conversation,)>,
    /// Whether an answer from a chat is only read there, and not pasted back.
    #[prop(optional)]
    answer_stays: bool,
) -> impl IntoView {
    let (workspace, llm): (Workspace, Llm) = (expect_context(), expect_context());
    let by_hand = RwSignal::new(llm.service.read_untracked().is_none());
    let errand = Memo::new(move |_| errand.get());
    // With the errand that it is for, so that what is sent is always what is shown.
    let begun: RwSignal<Option<(Errand, Result<Conversation, String>)>> = RwSignal::default();
    Effect::new(move |_| {
        let Ok(errand) = errand.get() else { return };
        workspace.live.ask(&Begin(errand.clone()), move |answer| {
            begun.try_set(workspace.outcome("writing the prompt", answer).map(|conversation| (errand, conversation)));
        });
    });
    let conversation = Memo::new(move |_| match (errand.get(), begun.get()) {
        (Err(why), _) => Err(why.to_owned()),
        (_, Some((_, conversation))) => conversation,
        _ => Err("Writing the prompt…".to_owned()),
    });
    let ready = Memo::new(move |_| {
        let is_current = begun.read().as_ref().is_some_and(|(of, _)| errand.read().as_ref() == Ok(of));
        conversation.get().ok().filter(|_| is_current)
    });
    let contents = move || match conversation.get() {
        Err(why) => view! { <p class="muted">{why}</p> }.into_any(),
        Ok(Conversation { contents, prompt, .. }) => view! {
            <ul class="llm-contents">{contents.into_iter().map(|each| view! { <li>{each}</li> }).collect_view()}</ul>
            <details>
                <summary>"Show the exact text"</summary>
                <textarea class="input llm-text" aria-label="Prompt" readonly prop:value=prompt.whole()></textarea>
            </details>
        }
        .into_any(),
    };
    let routes = [(false, "Send to a service"), (true, "Copy and paste")];
    view! {
        {segments("Route", &routes, by_hand.into(), move |chosen| by_hand.set(chosen))}
        <dl class="facts card" aria-label="What goes where">
            <dt>"What"</dt>
            <dd>{contents}</dd>
            <dt>"Where"</dt>
            <dd>{move || if by_hand.get() { "To the chat that you paste it into. Casewright sends nothing.".into_any() } else { destination(llm) }}</dd>
        </dl>
        {move || if by_hand.get() { view! { <Paste ready answer_stays /> }.into_any() } else { sending(llm, ready, send) }}
    }
}

fn destination(llm: Llm) -> AnyView {
    let change =
        move |label| view! { <button class="link" on:click=move |_| llm.settings_shown.set(true)>{label}</button> };
    let Some(service) = llm.service.get() else {
        return view! { "No service is set up. " {change("Set one up…")} }.into_any();
    };
    let has_key = llm.key.read().as_ref().is_some_and(|key| key.for_address(&service.address).is_some());
    let place =
        if service.address.is_local() { "on this computer" } else { "on the network, under its provider's terms" };
    let key = if has_key { "Your key goes with it." } else { "No key is set." };
    view! { <b>{service.model}</b> " at " <b>{service.address.to_string()}</b> {format!(", {place}. {key} ")} {change("Change…")} }.into_any()
}

fn sending(llm: Llm, ready: Memo<Option<Conversation>>, send: Callback<(Conversation,)>) -> AnyView {
    let label = move || {
        llm.service.get().map_or_else(|| "Send".to_owned(), |service| format!("Send to {}", service.address.host()))
    };
    let busy = Memo::new(move |_| llm.call.read().is_some());
    view! {
        <div class="dialog-actions">
            {button("", "Close", close_dialog)}
            <button
                class="button is-primary"
                title=move || busy.get().then_some("Another call is under way")
                disabled=move || ready.read().is_none() || llm.service.read().is_none() || busy.get()
                on:click=move |_| _ = ready.get().map(|conversation| send.run((conversation,)))
            >
                {label}
            </button>
        </div>
    }
    .into_any()
}
