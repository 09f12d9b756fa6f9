//! Local storage: one entry for each project, and a few settings.

use leptos::prelude::window;
use web_sys::Storage;

const PROJECT: &str = "casewright.project.";
pub const THEME: &str = "casewright.theme";
/// The project and item that were open last.
pub const PLACE: &str = "casewright.place";

const BLOCKED: &str = "this browser blocks storage for the site";

fn storage() -> Result<Storage, &'static str> {
    window().local_storage().ok().flatten().ok_or(BLOCKED)
}

pub fn read(key: &str) -> Option<String> {
    storage().ok()?.get_item(key).ok()?
}

/// All or nothing: after a failure the old value is still there.
pub fn write(key: &str, value: &str) -> Result<(), &'static str> {
    storage()?.set_item(key, value).map_err(|_| "the browser's storage for this site is full")
}

pub fn remove(key: &str) {
    _ = storage().map(|storage| storage.remove_item(key));
}

/// Oldest first.
pub fn project_keys() -> Vec<String> {
    let Ok(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut keys: Vec<String> = keys.filter(|key| key.starts_with(PROJECT)).collect();
    keys.sort();
    keys
}

pub fn new_project_key() -> String {
    format!("{PROJECT}{}-{}", js_sys::Date::now() as u64, (js_sys::Math::random() * 1e9) as u32)
}
