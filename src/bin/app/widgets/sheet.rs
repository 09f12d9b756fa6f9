//! A table of any size: only the rows and columns in view are in the page.

use super::step_through;
use crate::browser::resize::on_resize;
use leptos::html;
use leptos::prelude::*;
use std::ops::Range;
use std::sync::Arc;
use web_sys::KeyboardEvent;

/// In pixels, as in `sheet.css`.
const ROW_HEIGHT: usize = 28;
/// The window moves in steps of this many rows and columns, so that most scrolling draws nothing.
const STEP: usize = 4;
/// A table of up to this many cells is drawn whole, so that the browser's search finds all of it.
const WHOLE: usize = 300;

#[derive(Clone, Default)]
pub struct Heading {
    pub text: String,
    /// Neighbours with the same group share a heading above theirs.
    pub group: &'static str,
    pub class: &'static str,
    /// In pixels.
    pub width: usize,
}

#[derive(Default)]
pub struct Cell {
    pub text: String,
    pub class: &'static str,
    /// A small remark after the text.
    pub note: Option<String>,
    /// Shown on hover, in place of the text.
    pub title: Option<String>,
}

impl Cell {
    pub fn new(text: impl Into<String>, class: &'static str) -> Self {
        Self { text: text.into(), class, ..Self::default() }
    }
}

/// The first column names its row and stays in view. The methods from `selected` on may read signals.
pub trait SheetData: Send + Sync {
    fn headings(&self) -> &[Heading];
    fn rows(&self) -> usize;
    fn cell(&self, row: usize, column: usize) -> Cell;
    fn select(&self, row: usize);
    fn selected(&self) -> Option<usize>;
    fn is_related(&self, row: usize) -> bool;

    /// If there is such a column, the last one stands in for it: that is shown, and held at the right edge, only
    /// where this one is too far to the right to be seen without scrolling.
    fn summed_up(&self) -> Option<usize> {
        None
    }

    /// A row is drawn anew when this changes.
    fn revision(&self, _row: usize) -> usize {
        0
    }
}

#[component]
pub fn Sheet(label: &'static str, data: Arc<dyn SheetData>) -> impl IntoView {
    let frame = NodeRef::<html::Div>::new();
    let summed_up = data.summed_up();
    let (count, width) = (data.rows(), data.headings().len() - usize::from(summed_up.is_some()));
    let mut edges = vec![0];
    data.headings().iter().for_each(|heading| edges.push(edges[edges.len() - 1] + heading.width));
    let (data, edges) = (StoredValue::new(data), StoredValue::new(edges));
    let edge = move |column: usize| edges.read_value()[column];

    // What is in view, in pixels: across, then down.
    let seen = RwSignal::new((0..0, 0..0));
    let measure = move || {
        let span = |start: i32, length: i32| start.max(0) as usize..(start + length).max(0) as usize;
        if let Some(at) = frame.get_untracked() {
            seen.set((span(at.scroll_left(), at.client_width()), span(at.scroll_top(), at.client_height())));
        }
    };
    Effect::new(move |_| frame.get().map(|frame| on_resize(&frame, measure)));
    let last = Memo::new(move |_| {
        let room = seen.get().0.len();
        summed_up.filter(|column| room > 0 && edge(column + 1) > room).map(|_| width)
    });
    let all_columns = move || width + usize::from(last.get().is_some());
    let is_small = count * width <= WHOLE;
    let rows = Memo::new(move |_| {
        let down = seen.get().1;
        if is_small { 0..count } else { widened(down.start / ROW_HEIGHT..down.end / ROW_HEIGHT, 0..count) }
    });
    let columns = Memo::new(move |_| {
        let (across, at) = (seen.get().0, |x| edges.read_value().partition_point(|&edge| edge <= x) - 1);
        if is_small { 1..width } else { widened(at(across.start)..at(across.end), 1..width) }
    });

    let selected = Memo::new(move |_| data.read_value().selected());
    let wanted =
        Memo::new(move |_| selected.get().or_else(|| (0..count).find(|&row| data.read_value().is_related(row))));
    Effect::new(move |_| {
        let (frame, row) = (frame.get()?, wanted.get()?);
        request_animation_frame(move || scroll_to(&frame, row));
        Some(())
    });
    let on_key = move |event: KeyboardEvent| {
        if let Some(row) = step_through(&event, ["ArrowUp", "ArrowDown"], selected.get(), count) {
            data.get_value().select(row);
        }
    };
    let row_id = move |row: usize| format!("{}-row-{row}", label.replace(' ', "-"));
    let row = move |row: usize| {
        view! {
            <tr
                id=row_id(row)
                aria-rowindex=row + 3
                aria-selected=move || (selected.get() == Some(row)).to_string()
                class:is-related=move || data.read_value().is_related(row)
                on:click=move |_| data.get_value().select(row)
            >
                {cell(&**data.read_value(), row, 0)}
                {gap()}
                <For each=move || columns.get() key=|column| *column children=move |column| cell(&**data.read_value(), row, column) />
                {gap()}
                {last.get_untracked().map(|column| cell(&**data.read_value(), row, column))}
            </tr>
        }
    };
    let revised = move || rows.get().map(|row| (row, data.read_value().revision(row), last.get())).collect::<Vec<_>>();
    let pixels = |length: usize| format!("{length}px");
    let widths = move || {
        let shown = columns.get();
        let inner = shown.clone().map(|column| edge(column + 1) - edge(column));
        let all = [edge(1), edge(shown.start) - edge(1)].into_iter().chain(inner);
        all.map(|width| view! { <col style:width=pixels(width) /> }).collect_view()
    };
    view! {
        <div class="sheet" node_ref=frame on:scroll=move |_| measure()>
            <table
                role="grid"
                tabindex="0"
                aria-label=label
                aria-rowcount=count + 2
                aria-colcount=all_columns
                aria-activedescendant=move || selected.get().filter(|row| rows.read().contains(row)).map(row_id)
                style:width=move || pixels(edge(all_columns()))
                on:keydown=on_key
            >
                <colgroup>{widths} <col /> {move || last.get().map(|last| view! { <col style:width=pixels(edge(last + 1) - edge(last)) /> })}</colgroup>
                <thead>{move || head(data.read_value().headings(), columns.get(), last.get())}</thead>
                <tbody>
                    <tr aria-hidden="true" style:height=move || pixels(rows.get().start * ROW_HEIGHT)></tr>
                    <For each=revised key=|key| *key children=move |(at, ..)| row(at) />
                    <tr aria-hidden="true" style:height=move || pixels((count - rows.get().end) * ROW_HEIGHT)></tr>
                </tbody>
            </table>
        </div>
    }
}

/// The range with room on both sides, rounded to whole steps.
fn widened(seen: Range<usize>, all: Range<usize>) -> Range<usize> {
    let within = |index: usize| index.clamp(all.start, all.end);
    within(seen.start.saturating_sub(1) / STEP * STEP)..within((seen.end / STEP + 1) * STEP)
}

fn scroll_to(frame: &web_sys::HtmlDivElement, row: usize) {
    let head = frame.query_selector("thead").ok().flatten().map_or(0, |head| head.client_height());
    let top = (row * ROW_HEIGHT) as i32;
    let least = top + ROW_HEIGHT as i32 + head - frame.client_height();
    frame.set_scroll_top(frame.scroll_top().max(least).min(top));
}

/// Stands in for the columns that are out of view.
fn gap() -> impl IntoView {
    view! { <td class="gap" aria-hidden="true"></td> }
}

fn head(headings: &[Heading], columns: Range<usize>, last: Option<usize>) -> impl IntoView + use<> {
    let group = |run: &[Heading]| view! { <th scope="colgroup" colspan=run.len()><span>{run[0].group}</span></th> };
    let heading = |column: usize| {
        let Heading { text, class, .. } = headings[column].clone();
        view! { <th scope="col" class=class title=text.clone() aria-colindex=column + 1><span>{text.clone()}</span></th> }
    };
    let groups = headings[columns.clone()].chunk_by(|a, b| a.group == b.group).map(group).collect_view();
    view! {
        <tr class="groups" aria-rowindex="1"><td></td> {gap()} {groups} {gap()} {last.map(|_| view! { <td class="is-held"></td> })}</tr>
        <tr aria-rowindex="2">{heading(0)} {gap()} {columns.map(heading).collect_view()} {gap()} {last.map(heading)}</tr>
    }
}

fn cell(data: &dyn SheetData, row: usize, column: usize) -> impl IntoView + use<> {
    let Cell { text, class, note, title } = data.cell(row, column);
    view! {
        <td
            class=format!("{} {class}", data.headings()[column].class)
            role=if column == 0 { "rowheader" } else { "gridcell" }
            aria-colindex=column + 1
            title=title.unwrap_or_else(|| text.clone())
        >
            <span>{text.clone()}</span>
            {note.map(|note| view! { " " <small>{note}</small> })}
        </td>
    }
}
