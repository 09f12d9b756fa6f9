//! The pairs of every two parameters as a map, and those of the chosen two value by value.

use super::Matrix;
use crate::views::editing::worked_out;
use crate::widgets::{Cell, Heading, Sheet, SheetData, afresh, picker};
use casewright::limits::MAX_MAPPED_PARAMETERS;
use casewright::suite::{Combinations, Level, Pair};
use casewright::views::combinations::Table;
use casewright::views::combinations::pairs::{MapPairs, Share};
use leptos::prelude::*;
use std::fmt::Write as _;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

/// In pixels: the side of the map, if its cells can be between these two sizes.
const SIDE: usize = 330;
const CELL: (usize, usize) = (2, 40);
/// The smallest cells that have names beside them, and a figure in them.
const NAMED: usize = 11;
const NUMBERED: usize = 28;
/// The room for names, and the letters that fit into it.
const MARGIN: (usize, usize) = (110, 16);
/// The least percentage of each shade.
const SHADES: [(u32, &str); 4] = [(0, "under 50%"), (50, "50%"), (80, "80%"), (100, "all")];

type Picked = RwSignal<(usize, usize)>;

pub fn section(matrix: Matrix, report: Arc<Combinations>, picked: Picked) -> AnyView {
    let (count, rows) = (report.parameters.len(), report.rows.len());
    picked.maybe_update(|pair| (pair.0.max(pair.1) >= count).then(|| *pair = (0, 1)).is_some());
    let (first_rows, whole) = (RwSignal::new(rows), report.clone());
    let part = Memo::new(move |_| {
        Arc::new(Combinations {
            rows: whole.rows[..first_rows.get().min(rows)].to_vec(),
            lost: Vec::new(),
            ..(*whole).clone()
        })
    });
    let map = if count <= MAX_MAPPED_PARAMETERS {
        let mapped = worked_out("mapping the pairs", move || MapPairs((*part.get()).clone()));
        (move || mapped.get().map(|answer| afresh(drawing(&answer.0.0, answer.1.clone(), picked)))).into_any()
    } else {
        view! { <p class="muted">{format!("The map shows up to {MAX_MAPPED_PARAMETERS} parameters. Choose two to see their pairs.")}</p> }.into_any()
    };
    let names: Vec<(usize, String)> =
        report.parameters.iter().map(|parameter| parameter.name.clone()).enumerate().collect();
    let slider = view! {
        <label class="entry first-rows">
            <span>{move || if first_rows.get() == rows { format!("All {rows} rows") } else { format!("The first {} of {rows} rows", first_rows.get()) }}</span>
            <input type="range" aria-label="Rows counted" min="1" max=rows value=rows on:input=move |event| first_rows.set(event_target_value(&event).parse().unwrap_or(rows)) />
        </label>
    };
    let key = |(shade, (_, text)): (usize, &(u32, &'static str))| view! { <span><i class=format!("shade-{shade}")></i>{*text}</span> };
    view! {
        {matrix.heading("Pairs covered", "Each square is two parameters. Choose one to see its values.", vec![slider.into_any()])}
        <div class="pair-views">
            <figure class="pair-map">
                {map}
                <figcaption class="row muted">{SHADES.iter().enumerate().map(key).collect_view()} <span><i class="has-impossible"></i>"some impossible"</span></figcaption>
            </figure>
            <div class="pair-values">
                <div class="entries">
                    {picker("Down", names.clone(), Signal::derive(move || picked.get().0), move |at| picked.write().0 = at)}
                    {picker("Across", names, Signal::derive(move || picked.get().1), move |at| picked.write().1 = at)}
                </div>
                {move || afresh(values(matrix, part.get(), picked.get()))}
            </div>
        </div>
    }
    .into_any()
}

/// A path for each shade, so that 40,000 squares are a few elements.
fn drawing(report: &Combinations, shares: Vec<Vec<Share>>, picked: Picked) -> AnyView {
    let count = shares.len();
    let cell = (SIDE / count).clamp(CELL.0, CELL.1);
    let (margin, side) = (if cell >= NAMED { MARGIN.0 } else { 0 }, cell * count);
    let size = if cell >= 6 { cell - 1 } else { cell };
    let (mut paths, mut corners, mut figures) = (SHADES.map(|_| String::new()), String::new(), Vec::new());
    for (a, b, share) in
        shares.iter().enumerate().flat_map(|(a, row)| row.iter().enumerate().map(move |(b, share)| (a, b, share)))
    {
        let shade = SHADES.iter().rposition(|(least, _)| share.percent() >= *least).unwrap_or(0);
        for (x, y) in [(a * cell, b * cell), (b * cell, a * cell)] {
            _ = write!(paths[shade], "M{x} {y}h{size}v{size}h-{size}z");
            if share.impossible > 0 {
                let corner = (cell / 4).max(2);
                _ = write!(corners, "M{} {y}h{corner}v{corner}z", x + size - corner);
            }
            if cell >= NUMBERED {
                figures.push(view! { <text class="share" x=x + cell / 2 y=y + cell / 2>{share.percent()}</text> });
            }
        }
    }
    let names: Vec<String> = report.parameters.iter().map(|parameter| parameter.name.clone()).collect();
    let label = |(at, name): (usize, &String)| {
        let short = name.char_indices().nth(MARGIN.1).map_or(name.clone(), |(end, _)| format!("{}…", &name[..end]));
        let middle = at * cell + cell / 2;
        view! {
            <text class="down" x="-6" y=middle>{short.clone()}</text>
            <text transform=format!("translate({middle} -6) rotate(-60)")>{short}</text>
        }
    };
    let labels = names.iter().take(if margin > 0 { count } else { 0 }).enumerate().map(label).collect_view();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let margin = margin.min(longest * 7 + 12);
    let under = move |event: &MouseEvent| {
        let frame = event.current_target()?.unchecked_into::<Element>().get_bounding_client_rect();
        let index = |offset: f64, length: f64| ((offset / length * count as f64) as usize).min(count - 1);
        let pair = (
            index(f64::from(event.client_y()) - frame.top(), frame.height()),
            index(f64::from(event.client_x()) - frame.left(), frame.width()),
        );
        (pair.0 != pair.1).then_some(pair)
    };
    let hovered = RwSignal::new(None);
    let caption = move || {
        let (a, b) = hovered.get().unwrap_or(picked.get());
        let share = shares.get(a.max(b)).and_then(|row| row.get(a.min(b)))?;
        Some(format!("{} × {}: {}", names[a], names[b], in_words(*share)))
    };
    let (width, height) = (side + margin * 3 / 2 + 4, side + margin + 4);
    view! {
        <svg width=width height=height viewBox=format!("-{0} -{0} {width} {height}", margin + 2) role="img" aria-label="Share of the pairs covered for every two parameters">
            {paths.into_iter().enumerate().map(|(shade, path)| view! { <path class=format!("shade-{shade}") d=path /> }).collect_view()}
            <path class="has-impossible" d=corners />
            {figures}
            {labels}
            <rect class="picked" x=move || picked.get().1 * cell y=move || picked.get().0 * cell width=size height=size />
            <rect
                class="pointer"
                width=side
                height=side
                on:click=move |event| _ = under(&event).map(|pair| picked.set(pair))
                on:mousemove=move |event| hovered.set(under(&event))
                on:mouseleave=move |_| hovered.set(None)
            />
        </svg>
        <p class="truncate">{caption}</p>
    }
    .into_any()
}

fn in_words(share: Share) -> String {
    let impossible = if share.impossible > 0 { format!(", {} impossible", share.impossible) } else { String::new() };
    format!("{} of {} pairs{impossible}", share.covered, share.covered + share.missed)
}

fn values(matrix: Matrix, report: Arc<Combinations>, (down, across): (usize, usize)) -> AnyView {
    if down == across {
        return view! { <p class="muted">"Choose two different parameters."</p> }.into_any();
    }
    let width = |letters: usize| letters.clamp(10, 24) * 15 / 2 + 20;
    let longest = report.parameters[down].values.iter().map(|value| named(value).chars().count()).max().unwrap_or(0);
    let first = Heading { text: report.parameters[down].name.clone(), width: width(longest), ..Heading::default() };
    let column = |value| Heading {
        width: width(named(value).chars().count().min(12)),
        text: named(value),
        class: "pair",
        ..Heading::default()
    };
    let headings = [first].into_iter().chain(report.parameters[across].values.iter().map(column)).collect();
    let pairs = report.pairs(down).swap_remove(across);
    let share = in_words(Share::of(&pairs));
    let data = Arc::new(Values {
        pairs,
        table: matrix.table.get_untracked(),
        report,
        down,
        headings,
        selected: RwSignal::default(),
    });
    view! { <Sheet label="Pairs of values" data /> <p class="muted" role="status">{share} ". A figure is the number of rows with that pair."</p> }.into_any()
}

fn named(value: &Level) -> String {
    if value.valid { value.label.clone() } else { format!("{} (invalid)", value.label) }
}

struct Values {
    report: Arc<Combinations>,
    table: Arc<Table>,
    down: usize,
    pairs: Vec<Vec<Pair>>,
    headings: Vec<Heading>,
    selected: RwSignal<Option<usize>>,
}

impl SheetData for Values {
    fn headings(&self) -> &[Heading] {
        &self.headings
    }

    fn rows(&self) -> usize {
        self.pairs.len()
    }

    fn cell(&self, row: usize, column: usize) -> Cell {
        let titled = |text, class, title: String| Cell { title: Some(title), ..Cell::new(text, class) };
        match column.checked_sub(1).map(|column| self.pairs[row][column]) {
            None => Cell::new(named(&self.report.parameters[self.down].values[row]), ""),
            Some(Pair::Covered(rows)) => Cell::new(rows.to_string(), "is-covered"),
            Some(Pair::Missed) => titled("missing", "is-missed", "Possible, but none of these rows has it.".to_owned()),
            Some(Pair::Impossible(at)) => {
                titled("impossible", "muted", super::coverage::reason(&self.report.impossible[at], &self.table))
            }
            Some(Pair::NotWanted) => titled("–", "muted", "Two invalid values are not combined.".to_owned()),
        }
    }

    fn select(&self, row: usize) {
        self.selected.set(Some(row));
    }

    fn selected(&self) -> Option<usize> {
        self.selected.get()
    }

    fn is_related(&self, _: usize) -> bool {
        false
    }
}
