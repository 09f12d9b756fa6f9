use leptos::html;
use leptos::prelude::*;

/// A modal dialog, open for as long as it is shown. A `<form method="dialog">` in it closes it.
#[component]
pub fn Dialog(#[prop(into)] title: String, #[prop(into)] on_close: Callback<()>, children: Children) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move |_| dialog.get().map(|dialog| dialog.show_modal()));
    view! {
        <dialog class="dialog" node_ref=dialog aria-label=title.clone() on:close=move |_: web_sys::Event| on_close.run(())>
            <h2>{title.clone()}</h2>
            {children()}
        </dialog>
    }
}
