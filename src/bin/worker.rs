//! Runs the engine off the page's thread. `public/assets/worker-start.js` passes it the messages.

use casewright::Progress;
use casewright::tasks::{Ahead, Drafted};
use js_sys::{Date, Function, Uint8Array};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

/// Milliseconds between two reports of progress.
const REPORT_EVERY: f64 = 80.0;
/// The least milliseconds between two drafts.
const DRAFT_EVERY: f64 = 400.0;
/// After a large draft, this many times as long as it took to write, since the page must read it too.
const DRAFT_COSTS: f64 = 20.0;

fn main() {
    // A panic becomes an exception, and so reaches the page with its message.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Runs one task, and calls `report(stage, done, total)`, `draft(json)` and `piece(bytes)` as it goes.
#[wasm_bindgen]
pub fn serve(
    task: &str,
    request: &str,
    report: &Function,
    draft: &Function,
    piece: &Function,
) -> Result<String, String> {
    let (mut reported, mut next_draft, unsent) = (Date::now(), 0.0, Cell::new(None::<Drafted>));
    let mut on_progress = |progress: Progress| {
        let now = Date::now();
        if now >= next_draft
            && let Some(Ok(json)) = unsent.take().map(|write| write())
        {
            _ = draft.call1(&JsValue::NULL, &json.into());
            next_draft = now + DRAFT_EVERY.max((Date::now() - now) * DRAFT_COSTS);
        }
        if now - reported >= REPORT_EVERY {
            reported = now;
            _ = report.call3(&JsValue::NULL, &progress.stage.into(), &progress.done.into(), &progress.total.into());
        }
    };
    let ahead = Ahead {
        progress: &mut on_progress,
        draft: &mut |newer| unsent.set(Some(newer)),
        // As bytes, which neither side has to convert.
        piece: &mut |json| _ = piece.call1(&JsValue::NULL, &Uint8Array::from(json.as_bytes())),
    };
    casewright::tasks::serve(task, request, ahead)
}
