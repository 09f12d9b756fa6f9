use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent, PointerEvent};

const LEAST: f64 = 15.0;
const MOST: f64 = 70.0;

/// A handle between two panes that sets the first one's share of their parent's width, in percent.
#[component]
pub fn Splitter(label: &'static str, share: RwSignal<f64>) -> impl IntoView {
    let set = move |wanted: f64| share.set(wanted.clamp(LEAST, MOST));
    let grab = |event: PointerEvent| _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
    let drag = move |event: PointerEvent| {
        let handle: Element = event_target(&event);
        if let Some(parent) = handle.parent_element().filter(|_| handle.has_pointer_capture(event.pointer_id())) {
            let bounds = parent.get_bounding_client_rect();
            set((f64::from(event.client_x()) - bounds.left()) / bounds.width() * 100.0);
        }
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => set(share.get() - 5.0),
        "ArrowRight" => set(share.get() + 5.0),
        _ => {}
    };
    view! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label=label
            aria-orientation="vertical"
            aria-valuenow=move || format!("{:.0}", share.get())
            on:pointerdown=grab
            on:pointermove=drag
            on:keydown=on_key
        ></div>
    }
}
