//! Watching an element's size.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    type ResizeObserver;
    #[wasm_bindgen(constructor)]
    fn new(callback: &Closure<dyn Fn()>) -> ResizeObserver;
    #[wasm_bindgen(method)]
    fn observe(this: &ResizeObserver, element: &Element);
    #[wasm_bindgen(method)]
    fn disconnect(this: &ResizeObserver);
}

struct Watch {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Calls back before the element is first painted and whenever its size changes, as long as the view lives.
pub fn on_resize(element: &Element, callback: impl Fn() + 'static) {
    let callback = Closure::new(callback);
    let observer = ResizeObserver::new(&callback);
    observer.observe(element);
    StoredValue::new_local(Watch { observer, _callback: callback });
}
