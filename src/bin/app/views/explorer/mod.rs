//! The project's folders, features and contexts, as a tree.

mod commands;

use super::changes::RegenerateAll;
use super::links::MapButton;
use crate::browser::focus_soon;
use crate::state::Links;
use crate::widgets::{Icon, MenuButton, NameInput};
use casewright::project::{Content, Id, Place};
use commands::Tree;
use leptos::attr::custom::custom_attribute;
use leptos::html;
use leptos::prelude::*;
use web_sys::{DragEvent, MouseEvent};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Row {
    id: Id,
    depth: usize,
    icon: Icon,
    name: String,
}

#[component]
pub fn Explorer() -> impl IntoView {
    let tree = Tree::new(expect_context(), expect_context());
    let workspace = tree.workspace;
    Effect::new(move |_| workspace.open.get().map(|id| tree.reveal(id)));
    let rows = Memo::new(move |_| {
        let row = |(depth, item): (usize, casewright::project::Item)| {
            let icon = match item.content {
                Content::Folder => Icon::Folder,
                Content::Feature(_) => Icon::Feature,
                Content::Context(_) => Icon::Context,
            };
            Row { id: item.id, depth, icon, name: item.name }
        };
        tree.rows().into_iter().map(row).collect::<Vec<_>>()
    });
    // The one row that Tab stops at.
    let stop = Memo::new(move |_| {
        let (rows, cursor) = (rows.read(), tree.cursor.get());
        rows.iter().find(|row| Some(row.id) == cursor).or(rows.first()).map(|row| row.id)
    });
    let creators = move || {
        let project = workspace.project.read();
        let near = tree.cursor.get().and_then(|id| project.item(id));
        tree.creators(near.and_then(|item| if item.content == Content::Folder { Some(item.id) } else { item.parent }))
    };
    let on_drop = move |event: DragEvent| {
        if let (Some(id), Some(place)) = (tree.dragged.get(), tree.drop_place.get()) {
            event.prevent_default();
            tree.relocate(id, place);
        }
        end_drag(tree);
    };
    view! {
        <nav class="explorer" aria-label="Explorer">
            <div class="pane-head">
                <h2>"Project"</h2>
                <MenuButton label="New" class="button is-quiet" items=creators>{Icon::Plus.view()} "New"</MenuButton>
            </div>
            <div
                class="tree"
                role="tree"
                aria-label="Project"
                class:drop-inside=move || tree.drop_place.get() == Some(Place::Inside(None))
                on:dragover=move |event| hover(tree, &event, Place::Inside(None))
                on:drop=on_drop
                on:dragend=move |_| end_drag(tree)
            >
                <For each=move || rows.get() key=Row::clone children=move |row| view! { <TreeRow tree row stop /> } />
            </div>
            <RegenerateAll />
            <MapButton />
        </nav>
    }
}

fn hover(tree: Tree, event: &DragEvent, place: Place) {
    if tree.dragged.get().is_some() {
        event.prevent_default();
        event.stop_propagation();
        tree.drop_place.set(Some(place));
    }
}

fn end_drag(tree: Tree) {
    tree.dragged.set(None);
    tree.drop_place.set(None);
}

#[component]
fn TreeRow(tree: Tree, row: Row, stop: Memo<Option<Id>>) -> impl IntoView {
    let Row { id, depth, icon, name } = row;
    let (element, is_folder) = (NodeRef::<html::Div>::new(), icon == Icon::Folder);
    let renaming = Memo::new(move |_| tree.renaming.get() == Some(id));
    let links: Links = expect_context();
    let mark = Memo::new(move |_| links.mark(id));
    let rename = move |name: Option<String>| {
        tree.renaming.set(None);
        tree.workspace.change("renaming", |project| project.rename(id, &name.unwrap_or_default()));
        focus_soon(format!("body:not(:has(:focus)) #item-{id}"));
    };
    let label = {
        let name = name.clone();
        move || match renaming.get() {
            true => view! { <NameInput name=name.clone() on_done=rename /> }.into_any(),
            false => view! { <span class="truncate" title=name.clone()>{name.clone()}</span> }.into_any(),
        }
    };
    let on_menu = move |event: MouseEvent| {
        event.prevent_default();
        event.stop_propagation();
        tree.cursor.set(Some(id));
        tree.open_menu(id, "Actions", tree.actions(id));
    };
    let on_drag = move |event: DragEvent| {
        // Firefox starts no drag without data.
        _ = event.data_transfer().map(|data| data.set_data("application/x-casewright-item", ""));
        tree.dragged.set(Some(id));
    };
    let on_hover = move |event: DragEvent| {
        let Some(bounds) = element.get().map(|element| element.get_bounding_client_rect()) else { return };
        let place = match (f64::from(event.client_y()) - bounds.top()) / bounds.height() {
            0.25.. if is_folder => Place::Inside(Some(id)),
            0.5.. => Place::After(id),
            _ => Place::Before(id),
        };
        hover(tree, &event, place);
    };
    let drops = move |place| move || tree.drop_place.get() == Some(place);
    view! {
        <div
            id=format!("item-{id}")
            class="tree-row"
            role="treeitem"
            {..custom_attribute("aria-level", depth + 1)}
            node_ref=element
            aria-label=name
            aria-description=move || (icon == Icon::Context).then_some("Documentation context").or(mark.get().map(|(text, _)| text))
            aria-selected=move || (tree.workspace.open.get() == Some(id)).to_string()
            aria-expanded=move || is_folder.then(|| (!tree.collapsed.read().contains(&id)).to_string())
            tabindex=move || if stop.get() == Some(id) { "0" } else { "-1" }
            draggable=move || (!renaming.get()).to_string()
            style=("--depth", depth.to_string())
            class:drop-inside=drops(Place::Inside(Some(id)))
            class:drop-before=drops(Place::Before(id))
            class:drop-after=drops(Place::After(id))
            on:click=move |_| tree.activate(id)
            on:dblclick=move |_| tree.renaming.set(Some(id))
            on:keydown=move |event| tree.on_key(id, &event)
            on:contextmenu=on_menu
            on:dragstart=on_drag
            on:dragover=on_hover
        >
            <span class="twisty">{is_folder.then(|| Icon::Chevron.view())}</span>
            {icon.view()}
            {label}
            {move || mark.get().map(|(text, class)| view! { <span class=format!("dot {class}") title=text></span> })}
            <button class="icon-button" tabindex="-1" aria-label="Actions" title="Actions (Shift+F10)" on:click=on_menu>
                {Icon::More.view()}
            </button>
        </div>
    }
}
