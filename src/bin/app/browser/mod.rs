//! All that touches the browser beyond the page's own elements.

pub mod address;
pub mod assets;
pub mod engine;
pub mod fetch;
pub mod files;
pub mod resize;
pub mod storage;
pub mod tested;

use leptos::prelude::*;
use std::time::Duration;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, Event, HtmlElement, HtmlTextAreaElement, ScrollIntoViewOptions, ScrollLogicalPosition};

/// Tells `boot.js` something.
pub fn signal(name: &str) {
    if let Ok(event) = Event::new(name) {
        _ = window().dispatch_event(&event);
    }
}

/// What the browser said went wrong.
pub fn complaint(error: &JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| error.as_string()).unwrap_or_else(|| "no reason given".to_owned())
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// Takes seconds since 1970.
pub fn local_time(seconds: u64) -> String {
    let styles = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
    js_sys::Date::new(&(seconds as f64 * 1000.0).into()).to_locale_string("default", &styles).into()
}

/// Puts text on the clipboard, and says whether the browser allowed it.
pub fn copy(text: &str, then: impl FnOnce(bool) + 'static) {
    let clipboard = window().navigator().clipboard();
    // Over plain HTTP there is none.
    if clipboard.is_undefined() {
        return then(false);
    }
    let writing = JsFuture::from(clipboard.write_text(text));
    leptos::task::spawn_local(async move { then(writing.await.is_ok()) });
}

/// Whether the window has room for more than a laptop's.
pub fn is_wide() -> bool {
    window().inner_width().ok().and_then(|width| width.as_f64()).is_some_and(|width| width >= 1600.0)
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

pub fn find_all(selector: &str) -> Vec<HtmlElement> {
    let Ok(all) = document().query_selector_all(selector) else { return Vec::new() };
    (0..all.length()).filter_map(|at| all.get(at)?.dyn_into().ok()).collect()
}

/// Focuses an element once pending changes to the page are drawn.
pub fn focus_soon(selector: impl Into<String>) {
    let selector = selector.into();
    set_timeout(move || _ = find(&selector).map(|element| element.focus()), Duration::ZERO);
}

/// Focuses a text box, selects these UTF-16 units in it, and scrolls there.
pub fn select(area: &HtmlTextAreaElement, start: u32, end: u32) {
    _ = area.set_selection_range(start, start);
    // Focusing scrolls to the caret, but not to a selection.
    _ = (area.blur(), area.focus());
    _ = area.set_selection_range(start, end);
}

/// Scrolls the least that brings the first match into view, once pending changes are drawn.
pub fn reveal_soon(within: Element, selector: &'static str) {
    request_animation_frame(move || {
        if let Ok(Some(element)) = within.query_selector(selector) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
}

/// Runs once pending changes are on screen, or at once in a tab that is not.
pub fn after_paint(run: impl FnOnce() + 'static) {
    if document().hidden() { run() } else { request_animation_frame(move || set_timeout(run, Duration::ZERO)) }
}

/// Runs the last of several calls, once they pause.
#[derive(Clone, Copy, Default)]
pub struct Debounce(StoredValue<Option<TimeoutHandle>>);

impl Debounce {
    pub fn call(self, milliseconds: u64, run: impl FnOnce() + 'static) {
        self.cancel();
        let unless_disposed = move || _ = self.0.try_get_value().map(|_| run());
        self.0.set_value(set_timeout_with_handle(unless_disposed, Duration::from_millis(milliseconds)).ok());
    }

    pub fn cancel(self) {
        if let Some(timer) = self.0.get_value() {
            timer.clear();
        }
    }
}
