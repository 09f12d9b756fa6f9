//! Files in and out.

use super::complaint;
use casewright::formats::requirements::decoded;
use casewright::limits;
use casewright::project::LoadError;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::time::Duration;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Event, File, HtmlAnchorElement, HtmlInputElement, Url};

pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    let url = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&parts)?)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    set_timeout(move || _ = Url::revoke_object_url(&url), Duration::from_secs(60));
    Ok(())
}

/// Reads the file that was picked in a file input, and gives its name and its text or what is wrong with it.
pub fn read_picked(event: &Event, then: impl FnOnce(String, Result<String, String>) + 'static) {
    let text =
        |bytes: Vec<u8>| if str::from_utf8(&bytes).is_ok() { text_of(bytes) } else { decoded(&bytes, &mut Vec::new()) };
    read_bytes(picked(event), move |name, bytes| then(name, bytes.and_then(text)));
}

pub fn picked(event: &Event) -> Option<File> {
    let input: HtmlInputElement = event_target(event);
    let file = input.files()?.get(0);
    // So that picking the same file again is a change too.
    input.set_value("");
    file
}

pub fn read_bytes(file: Option<File>, then: impl FnOnce(String, Result<Vec<u8>, String>) + 'static) {
    if let Some(file) = file {
        spawn_local(async move { then(file.name(), bytes_of(&file).await) });
    }
}

async fn bytes_of(file: &File) -> Result<Vec<u8>, String> {
    let limit = limits::of_file(&file.name());
    if file.size() > limit as f64 {
        return Err(LoadError::TooLarge(limit).to_string());
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| complaint(&error))?;
    Ok(js_sys::Uint8Array::new(&buffer).to_vec())
}

pub fn text_of(bytes: Vec<u8>) -> Result<String, String> {
    let mut text =
        String::from_utf8(bytes).map_err(|_| "It is not UTF-8 text. Save it as UTF-8, or paste its content.")?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}
