//! The files of an export, one at a time.

use crate::widgets::segments;
use casewright::formats::export::{Download, Preview};
use casewright::text::{counted, grouped};
use leptos::prelude::*;
use std::sync::Arc;

/// "shop-csv.zip, 3 files, 12 KB".
pub fn facts(Download { name, size, files, .. }: &Download) -> String {
    let count = if *files > 1 { format!("{}, ", counted(*files, "file")) } else { String::new() };
    format!("{name}, {count}{} KB", grouped(size.div_ceil(1000) as u64))
}

pub fn view(file: Arc<Download>) -> impl IntoView {
    let place = RwSignal::new(0);
    let names: Vec<_> = file.previews.iter().map(|preview| &*preview.name).enumerate().collect();
    let tabs = (names.len() > 1).then(|| segments("Parts", &names, place.into(), move |at| place.set(at)));
    let note = (!file.notes.is_empty())
        .then(|| view! { <p class="banner is-warning" role="status">{file.notes.join(" ")}</p> });
    let body = move || {
        let Preview { body, is_markup, is_cut, .. } = file.previews.get(place.get())?.clone();
        let content = match is_markup {
            true => view! { <div class="report" inner_html=body></div> }.into_any(),
            false => view! { <pre>{body}</pre> }.into_any(),
        };
        let rest = is_cut.then(|| view! { <p class="empty">"The preview ends here. The file has all of it."</p> });
        let shown =
            view! { <section class="export-sheet" aria-label="Preview" tabindex="0">{content} {rest}</section> };
        Some(crate::widgets::afresh(shown.into_any()))
    };
    view! { {note} {tabs} {body} }
}
