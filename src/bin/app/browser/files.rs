//! Files in and out.

use super::complaint;
use casewright::limits::MAX_FILE_BYTES;
use casewright::project::LoadError;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::time::Duration;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Event, File, FileList, HtmlAnchorElement, HtmlInputElement, Url};

/// Saves text as a file named after `title`.
pub fn download(title: &str, extension: &str, text: &str) -> Result<(), JsValue> {
    let words: Vec<&str> =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "casewright".to_owned() } else { words.join("-").to_lowercase() };
    // Excel takes a CSV file for UTF-8 only if it starts with this mark, and pytest collects only test_*.py.
    let mark = if extension == "csv" { "\u{feff}" } else { "" };
    let stem = if extension == "py" { format!("test_{}", stem.replace('-', "_")) } else { stem };
    let url = Url::create_object_url_with_blob(&Blob::new_with_str_sequence(&js_sys::Array::of2(
        &mark.into(),
        &text.into(),
    ))?)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(&format!("{stem}.{extension}"));
    link.click();
    set_timeout(move || _ = Url::revoke_object_url(&url), Duration::from_secs(60));
    Ok(())
}

/// Reads the file that was picked in a file input, and gives its name and its text or what is wrong with it.
pub fn read_picked(event: &Event, then: impl FnOnce(String, Result<String, String>) + 'static) {
    let input: HtmlInputElement = event_target(event);
    read_first(input.files(), then);
    // So that picking the same file again is a change too.
    input.set_value("");
}

pub fn read_first(files: Option<FileList>, then: impl FnOnce(String, Result<String, String>) + 'static) {
    if let Some(file) = files.and_then(|files| files.get(0)) {
        spawn_local(async move { then(file.name(), text_of(&file).await) });
    }
}

async fn text_of(file: &File) -> Result<String, String> {
    if file.size() > MAX_FILE_BYTES as f64 {
        return Err(LoadError::TooLarge.to_string());
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| complaint(&error))?;
    let text = String::from_utf8(js_sys::Uint8Array::new(&buffer).to_vec());
    let text = text.map_err(|_| "It is not UTF-8 text. Save it as UTF-8, or paste its content.")?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
