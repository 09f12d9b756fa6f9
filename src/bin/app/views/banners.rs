//! Notices and questions.

use crate::state::{Action, Notice, Question, Workspace};
use crate::widgets::{Dialog, Icon};
use leptos::prelude::*;

#[component]
pub fn Banners() -> impl IntoView {
    let notices = expect_context::<Workspace>().notices;
    let button = |class, Action { label, run }| view! { <button class=class on:click=move |_| run()>{label}</button> };
    let banner = move |Notice { topic, text, is_problem, can_dismiss, action }| {
        view! {
            <div class="banner" class:is-error=is_problem role=if is_problem { "alert" } else { "status" }>
                <p>{text}</p>
                {action.map(|action| button("button", action))}
                <Show when=move || can_dismiss>
                    <button class="icon-button" aria-label="Dismiss" on:click=move |_| notices.clear(topic)>
                        {Icon::Close.view()}
                    </button>
                </Show>
            </div>
        }
    };
    let ask = move |Question { title, text, confirm }| {
        view! {
            <Dialog title on_close=move || notices.question.set(None)>
                <p>{text}</p>
                <form method="dialog" class="dialog-actions">
                    <button class="button">"Cancel"</button>
                    {button("button is-danger", confirm)}
                </form>
            </Dialog>
        }
    };
    view! {
        <div>{move || notices.banners.get().into_iter().map(banner).collect_view()}</div>
        {move || notices.question.get().map(ask)}
    }
}
