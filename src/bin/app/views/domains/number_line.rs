//! One field's partitions and test points. It is not to scale, so that 9.99 and 10.00 both have room.

use crate::state::{FeatureState, Selection};
use casewright::suite::{NumberLine, Partition, TestPoint};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

/// Pixels for each letter of a label.
const LETTER: f64 = 7.0;
const AXIS: f64 = 30.0;

fn range(partition: &Partition) -> String {
    match (&partition.from, &partition.to) {
        (Some(from), Some(to)) if from == to => from.clone(),
        (Some(from), Some(to)) => format!("{from} to {to}"),
        (Some(from), None) => format!("≥ {from}"),
        (None, Some(to)) => format!("≤ {to}"),
        (None, None) => "any".to_owned(),
    }
}

fn tests_label(point: &TestPoint) -> String {
    match &point.tests[..] {
        [first, _, ..] => format!("{first} +{}", point.tests.len() - 1),
        tests => tests.concat(),
    }
}

fn room(text: &str) -> f64 {
    text.chars().count() as f64 * LETTER + 8.0
}

pub fn number_line(line: &NumberLine) -> AnyView {
    // Each partition is a picture of its own, so that a long line wraps.
    let partition = |partition: &Partition| {
        let widest =
            partition.points.iter().map(|point| room(&point.value).max(room(&tests_label(point)))).fold(0.0, f64::max);
        let count = partition.points.len() as f64;
        let width = (widest * count).max(room(&range(partition)));
        let place = |(index, each)| point(&line.field, each, format!("{:.1}%", (index as f64 + 0.5) * 100.0 / count));
        let validity = if partition.valid { "valid" } else { "invalid" };
        view! {
            <svg role="group" aria-label=format!("{}, {validity}", range(partition)) class=format!("partition is-{validity}") width=width height="70">
                <rect width="100%" height=AXIS rx="4" />
                <line x2="100%" y1=AXIS y2=AXIS />
                <text x="50%" y="17">{range(partition)}</text>
                {partition.points.iter().enumerate().map(place).collect_view()}
            </svg>
        }
    };
    let partitions = line.partitions.iter().map(partition).collect_view();
    let size = if line.counted { "Number" } else { "Length" };
    let name = if line.length { format!("{size} of {}", line.field) } else { line.field.clone() };
    view! {
        <li>
            <h3>{name.clone()}</h3>
            <div class="number-line" role="group" aria-label=name>{partitions}</div>
        </li>
    }
    .into_any()
}

/// Choosing it again selects the next test that has this value.
fn point(field: &str, point: &TestPoint, x: String) -> impl IntoView + use<> {
    let feature: FeatureState = expect_context();
    let tests = StoredValue::new(point.tests.clone());
    let selected =
        move || tests.with_value(|tests| tests.iter().position(|id| Some(&**id) == feature.selection.read().test()));
    let select = move || {
        let tests = tests.get_value();
        let next = selected().and_then(|at| tests.get(at + 1)).or(tests.first());
        feature.selection.set(next.cloned().map_or(Selection::None, Selection::Test));
    };
    let on_key = move |event: KeyboardEvent| {
        if ["Enter", " "].contains(&event.key().as_str()) {
            event.prevent_default();
            select();
        }
    };
    let usual = tests_label(point);
    view! {
        <g
            class="test-point"
            role="button"
            tabindex="0"
            aria-label=format!("{field} {}: {}", point.value, point.tests.join(", "))
            aria-pressed=move || selected().is_some().to_string()
            on:click=move |_| select()
            on:keydown=on_key
        >
            <circle cx=x.clone() cy=AXIS r="5" />
            <text x=x.clone() y=AXIS + 20.0>{point.value.clone()}</text>
            <text class="tests" x=x y=AXIS + 34.0>{move || selected().map_or(usual.clone(), |at| tests.read_value()[at].clone())}</text>
        </g>
    }
}
