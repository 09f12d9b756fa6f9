//! Views whose code is fetched once the first screen is up. `scripts/site.js` cuts it out of a release build.

use crate::browser::after_paint;
use crate::state::{Notice, Workspace};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::pin::Pin;
use std::sync::Arc;

/// A view that the first screen does not need. It captures only the variables that it names, which are cloned:
/// `later!(|open: RwSignal<bool>| view! { <Versions open /> })`. What only such views use stays out of the first download.
macro_rules! later {
    (|| $view:expr) => {
        $crate::widgets::later!(@ () $view)
    };
    (|$($name:ident: $kind:ty),*| $view:expr) => {
        $crate::widgets::later!(@ ($($name: $kind),*) $view)
    };
    (@ ($($name:ident: $kind:ty),*) $view:expr) => {{
        use leptos::prelude::{AnyView, IntoAny};
        use leptos::wasm_split;
        #[cfg_attr(not(debug_assertions), wasm_split::wasm_split(rest, fallible, wasm_split_path = wasm_split))]
        fn code() -> Result<fn($($kind),*) -> AnyView, wasm_split::SplitLoaderError> {
            Ok(|$($name),*| IntoAny::into_any($view))
        }
        #[cfg(debug_assertions)]
        let code = async || code();
        $(let $name = Clone::clone(&$name);)*
        $crate::widgets::once_fetched(Box::pin(async move {
            let view = code().await.ok()?;
            Some(std::sync::Arc::new(move || view($(Clone::clone(&$name)),*)) as $crate::widgets::Fetched)
        }))
    }};
}
pub(crate) use later;

pub type Fetched = Arc<dyn Fn() -> AnyView + Send + Sync>;

pub fn once_fetched(code: Pin<Box<dyn Future<Output = Option<Fetched>>>>) -> AnyView {
    let (view, workspace) = (RwSignal::new(None), expect_context::<Workspace>());
    spawn_local(async move {
        match code.await {
            Some(fetched) => _ = view.try_set(Some(fetched)),
            None => {
                let text = "A part of Casewright could not be loaded. Check your connection, and reload the page.";
                workspace.notices.show(Notice::problem("loading", text));
            }
        }
        if !workspace.awake.get_untracked() {
            after_paint(move || workspace.awake.maybe_update(|awake| !std::mem::replace(awake, true)));
        }
    });
    (move || view.get().map(|view| untrack(|| view()))).into_any()
}
