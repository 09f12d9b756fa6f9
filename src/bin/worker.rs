//! Runs the engine off the page's thread. `public/assets/worker-start.js` passes it the messages.

use js_sys::{Date, Function};
use wasm_bindgen::prelude::*;

/// Milliseconds between two reports of progress.
const REPORT_EVERY: f64 = 80.0;

fn main() {
    // A panic becomes an exception, and so reaches the page with its message.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Runs one task, and calls `report(stage, done, total)` as it goes.
#[wasm_bindgen]
pub fn serve(task: &str, request: &str, report: &Function) -> Result<String, String> {
    let mut reported = Date::now();
    casewright::tasks::serve(task, request, &mut |progress| {
        if Date::now() - reported >= REPORT_EVERY {
            reported = Date::now();
            _ = report.call3(&JsValue::NULL, &progress.stage.into(), &progress.done.into(), &progress.total.into());
        }
    })
}
