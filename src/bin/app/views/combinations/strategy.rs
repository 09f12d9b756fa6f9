//! Strength, groups, and how the rows are chosen.

use super::{Matrix, opener, ticks};
use crate::views::editing::Editing;
use crate::views::options::{STRENGTHS, choice, efforts};
use crate::widgets::{Icon, afresh, check_box, close_dialog, paged, picker, submitting};
use casewright::options::{Mode, Options, Strategy};
use casewright::text::listing;
use casewright::views::combinations::rows::{self, Group};
use casewright::views::combinations::{restate_strength, set_only};
use leptos::prelude::*;
use std::ops::RangeInclusive;
use web_sys::HtmlInputElement;

fn strengths(none: Option<&str>) -> Vec<(Option<usize>, String)> {
    let named = STRENGTHS
        .iter()
        .filter_map(|(strength, name)| Some((*strength, format!("{}: {}", (*strength)?, name.to_lowercase()))));
    none.map(|name| (None, name.to_owned())).into_iter().chain(named).collect()
}

/// The picker for the strength of the whole table.
pub fn strength(matrix: Matrix) -> impl IntoView {
    let feature = matrix.feature;
    let is_implied =
        Memo::new(move |_| matrix.table.read().only || feature.options.read().combining.strategy != Strategy::Covering);
    let value = Signal::derive(move || {
        matrix.table.read().strength.or(feature.options.read().strength).or(is_implied.get().then_some(2))
    });
    let set = move |strength| match matrix.table.get_untracked().strength {
        Some(_) => _ = matrix.editing.commit("changing the strength", |text| restate_strength(text, strength)),
        None => feature.set_options(|options| options.strength = strength),
    };
    move || afresh(picker("Strength", strengths((!is_implied.get()).then_some("No combinations")), value, set))
}

fn purpose(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Covering => "Every combination of the chosen strength, in as few rows as can be found.",
        Strategy::Full => "All the rows that the constraints allow. Only for small tables.",
        Strategy::CoveringCut => {
            "The rows that cover most, out of a complete table. Some combinations are lost, and listed."
        }
        Strategy::FullCut => "The rows that cover most, out of all possible rows.",
        Strategy::Colony => {
            "Searches for the best table of a given size. Slower, and covers at least as much as a cut."
        }
    }
}

pub fn section(matrix: Matrix) -> AnyView {
    let feature = matrix.feature;
    let combining = Memo::new(move |_| feature.options.read().combining);
    let radio = move |strategy: Strategy| {
        view! {
            <label class="check">
                <input
                    type="radio"
                    name="strategy"
                    prop:checked=move || combining.get().strategy == strategy
                    on:change=move |_| feature.set_options(|options| options.combining.strategy = strategy)
                />
                <b>{strategy.label()}</b>
                <span class="muted">{purpose(strategy)}</span>
            </label>
        }
    };
    let amount = move |label, range, get, set| amount(matrix, label, range, get, set);
    let several = check_box(
        "Several invalid values in one row",
        Signal::derive(move || combining.get().several_invalid),
        move |several| feature.set_options(|options| options.combining.several_invalid = several),
    );
    let only = check_box(
        "Only the table: no boundary, rule or other tests",
        Signal::derive(move || matrix.table.read().only),
        move |only| {
            matrix.editing.commit("changing what is tested", |text| set_only(text, only));
        },
    );
    view! {
        <fieldset class="strategies">
            <legend>"How rows are chosen"</legend>
            {Strategy::ALL.map(radio).collect_view()}
        </fieldset>
        <div class="entries amounts">
            <div class="entries" hidden=move || !combining.get().strategy.cuts()>
                {amount("Rows to keep", 1..=1_000_000, |all| all.combining.rows.map(u64::from), |all, rows| all.combining.rows = rows.map(|rows| rows as u32))}
                <div hidden=move || combining.get().rows.is_some()>
                    {amount("Or final share (%)", 1..=100, |all| Some(all.combining.final_share.into()), |all, share| all.combining.final_share = share.unwrap_or_default() as u8)}
                </div>
            </div>
            <div class="entries" hidden=move || combining.get().strategy != Strategy::Colony>
                {amount("Generations", 1..=10_000, |all| Some(all.combining.generations.into()), |all, count| all.combining.generations = count.unwrap_or_default() as u16)}
                {amount("Mutation rate (%)", 0..=100, |all| Some(all.combining.mutation_rate.into()), |all, rate| all.combining.mutation_rate = rate.unwrap_or_default() as u8)}
                {amount("Elite share (%)", 0..=100, |all| Some(all.combining.elite_share.into()), |all, share| all.combining.elite_share = share.unwrap_or_default() as u8)}
            </div>
            {amount("Random seed", 0..=u32::MAX.into(), |all| Some(all.seed), |all, seed| all.seed = seed.unwrap_or_default())}
        </div>
        <div class="two-columns settings">
            <div>
                {choice("Tests to keep", "An invalid row has one invalid value, so that no error hides another.", &Mode::ALL.map(|mode| (mode, mode.label())), |all| &mut all.combining.mode)}
                {several}
            </div>
            <div>
                {choice("Effort", "More effort finds fewer rows. Stop keeps the best table so far.", &efforts(), |all| &mut all.effort)}
                {only}
            </div>
        </div>
        {groups(matrix)}
    }
    .into_any()
}

/// A box for a whole number, which keeps to its range. Emptied, it goes back to its default.
fn amount(
    matrix: Matrix,
    label: &'static str,
    range: RangeInclusive<u64>,
    get: fn(&Options) -> Option<u64>,
    set: fn(&mut Options, Option<u64>),
) -> AnyView {
    let (feature, (least, most)) = (matrix.feature, range.into_inner());
    let shown = move || get(&feature.options.read()).map(|number| number.to_string()).unwrap_or_default();
    let on_change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let typed = input.value().parse::<f64>().ok().map(|typed| (typed.round() as u64).clamp(least, most));
        feature.set_options(|options| set(options, typed.or(get(&Options::default()))));
        input.set_value(&untrack(shown));
    };
    view! { <label class="entry"><span>{label}</span><input class="input" type="number" min=least max=most prop:value=shown on:change=on_change /></label> }.into_any()
}

fn groups(matrix: Matrix) -> AnyView {
    let all = Memo::new(move |_| matrix.table.read().groups.clone());
    let open = move |title, group: Group| matrix.ask(title, move || group_form(matrix, group.clone()));
    let line = move |group: Group| {
        let strength = group.strength.map_or("Same strength".to_owned(), |strength| format!("Strength {strength}"));
        let lead = view! { <span class="badge">{strength}</span> }.into_any();
        matrix.statement(
            group.line,
            lead,
            listing(&group.parameters, "and"),
            Some(move || open("Edit group", group.clone())),
        )
    };
    let add =
        opener(Icon::Plus, "Add group", move || open("New group", Group { strength: Some(3), ..Group::default() }));
    view! {
        {matrix.heading("Groups with a strength of their own", "For parameters that are likely to interact, and deserve more than the rest.", vec![add])}
        <ul class="statement-list" aria-label="Groups" hidden=move || all.read().is_empty()>{move || afresh(paged(all.get(), line).into_any())}</ul>
    }
    .into_any()
}

fn group_form(matrix: Matrix, group: Group) -> AnyView {
    let (editing, form) = (Editing::new(), RwSignal::new(group));
    let save = move || {
        _ = editing.commit("changing groups", |text| rows::save_group(text, &form.read_untracked())).then(close_dialog)
    };
    let names = matrix.table.read_untracked().parameters.iter().map(|parameter| parameter.name.clone()).collect();
    view! {
        <form class="field-form" on:submit=submitting(save)>
            {ticks("Parameters".to_owned(), names, Signal::derive(move || form.read().parameters.clone()), move |names| form.write().parameters = names)}
            {picker("Strength of the group", strengths(Some("The same as the table")), Signal::derive(move || form.read().strength), move |strength| form.write().strength = strength)}
            {editing.dialog_foot()}
        </form>
    }
    .into_any()
}
