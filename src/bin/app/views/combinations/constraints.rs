//! The list of constraints, and the form that builds one.

use super::{Matrix, opener, ticks};
use crate::views::editing::Editing;
use crate::widgets::{
    Icon, afresh, close_dialog, paged, part_box, picker, segments, submitting, suggestions, text_box,
};
use casewright::model::syntax::Relation;
use casewright::views::combinations::Parameter;
use casewright::views::combinations::constraints::{self, Clause, Constraint, Shape, Test};
use leptos::prelude::*;

const SHAPES: [(Shape, &str); 4] = [
    (Shape::IfThen, "If, then"),
    (Shape::Never, "Never together"),
    (Shape::Always, "Always"),
    (Shape::Formula, "Formula"),
];

/// The clauses before or after "then".
type Side = fn(&mut Constraint) -> &mut Vec<Clause>;

pub fn section(matrix: Matrix) -> AnyView {
    let all = Memo::new(move |_| matrix.table.read().constraints.clone());
    let open = move |title, constraint: Constraint| matrix.ask(title, move || form(matrix, constraint.clone()));
    let line = move |constraint: Constraint| {
        let ids = view! { <span class="id">{constraint.requirements.join(", ")}</span> }.into_any();
        matrix.statement(
            constraint.line,
            ids,
            constraint.sentence.clone(),
            Some(move || open("Edit constraint", constraint.clone())),
        )
    };
    let add = opener(Icon::Plus, "Add constraint", move || open("New constraint", Constraint::default()));
    view! {
        <div class="section" hidden=move || matrix.table.read().parameters.is_empty()>
            {matrix.heading("Constraints", "What cannot occur together. No row breaks a constraint.", vec![add])}
            <ul class="statement-list" aria-label="Constraints" hidden=move || all.read().is_empty()>{move || afresh(paged(all.get(), line).into_any())}</ul>
        </div>
    }
    .into_any()
}

fn fresh(parameter: Option<&Parameter>) -> Clause {
    let test = parameter.and_then(|parameter| Test::all_for(parameter).first().copied());
    Clause {
        parameter: parameter.map(|parameter| parameter.name.clone()).unwrap_or_default(),
        test: test.unwrap_or_default(),
        ..Clause::default()
    }
}

/// A clause about the first parameter that the constraint does not name yet.
fn next_clause(matrix: Matrix, constraint: &Constraint) -> Clause {
    let table = matrix.table.get_untracked();
    let is_free = |parameter: &&Parameter| {
        constraint.when.iter().chain(&constraint.then).all(|clause| clause.parameter != parameter.name)
    };
    fresh(table.parameters.iter().find(is_free).or(table.parameters.first()))
}

fn form(matrix: Matrix, mut constraint: Constraint) -> AnyView {
    let sides: [Side; 2] = [|own| &mut own.when, |own| &mut own.then];
    for side in sides {
        let clause = next_clause(matrix, &constraint);
        let clauses = side(&mut constraint);
        clauses.extend(clauses.is_empty().then_some(clause));
    }
    let (editing, form) = (Editing::new(), RwSignal::new(constraint));
    let save = move || {
        _ = editing
            .commit("changing constraints", |text| constraints::save(text, &form.read_untracked()))
            .then(close_dialog)
    };
    let shape = Memo::new(move |_| form.read().shape);
    let reshape = move |shape| {
        let built = form.read_untracked().condition(&matrix.table.read_untracked());
        form.update(|form| {
            form.shape = shape;
            form.formula = built.map_or_else(|_| form.formula.clone(), |condition| condition.to_string());
        });
    };
    let formula = move |label| {
        let hint = "Compare and calculate with parameters by their names, and join conditions with and, or and not.";
        view! { {part_box((label, "width + depth > 100", None), form, |form| &mut form.formula)} <p class="muted">{hint}</p> }.into_any()
    };
    let body = move || {
        afresh(match shape.get() {
            Shape::IfThen => {
                view! { {clauses(matrix, form, "If", sides[0])} {clauses(matrix, form, "Then", sides[1])} }.into_any()
            }
            Shape::Never => clauses(matrix, form, "No row has", sides[0]),
            Shape::Always => clauses(matrix, form, "Every row has", sides[1]),
            Shape::Formula => formula("No row has"),
            Shape::Validity => formula("A row is invalid unless"),
        })
    };
    let names = matrix.table.read_untracked().parameters.iter().map(|parameter| parameter.name.clone()).collect();
    view! {
        <form class="field-form is-wide" on:submit=submitting(save)>
            <div hidden=shape.get_untracked() == Shape::Validity>{segments("Kind of constraint", &SHAPES, shape.into(), reshape)}</div>
            {body}
            {suggestions("parameter-names", names)}
            {editing.dialog_foot()}
        </form>
    }
    .into_any()
}

fn clauses(matrix: Matrix, form: RwSignal<Constraint>, legend: &'static str, side: Side) -> AnyView {
    let all = Memo::new(move |_| side(&mut form.get()).clone());
    let add = move |_| {
        let clause = next_clause(matrix, &form.read_untracked());
        side(&mut form.write()).push(clause);
    };
    let line = move |at: usize| {
        let own = Memo::new(move |_| all.read().get(at).cloned().unwrap_or_default());
        let remove = view! {
            <button type="button" class="icon-button" aria-label="Remove this condition" disabled=move || all.read().len() == 1 on:click=move |_| _ = side(&mut form.write()).remove(at)>
                {Icon::Close.view()}
            </button>
        };
        view! { <li>{clause(matrix, own, move |clause| side(&mut form.write())[at] = clause)} {remove}</li> }
    };
    view! {
        <fieldset class="clauses">
            <legend>{legend}</legend>
            <ul><For each=move || 0..all.read().len() key=|at| *at children=line /></ul>
            <button type="button" class="button is-quiet" on:click=add>{Icon::Plus.view()} "And"</button>
        </fieldset>
    }
    .into_any()
}

fn clause(matrix: Matrix, own: Memo<Clause>, set: impl Fn(Clause) + Copy + Send + Sync + 'static) -> AnyView {
    let table = matrix.table.get_untracked();
    let names = table.parameters.iter().map(|parameter| (parameter.name.clone(), parameter.name.clone())).collect();
    let parameter = Memo::new(move |_| table.parameter(&own.read().parameter).cloned().unwrap_or_default());
    let tests = move || {
        let tests = Test::all_for(&parameter.read()).into_iter().map(|test| (test, test_words(test))).collect();
        afresh(
            picker("Test", tests, Signal::derive(move || own.read().test), move |test| {
                set(Clause { test, ..own.get_untracked() })
            })
            .into_any(),
        )
    };
    let compares = Memo::new(move |_| matches!(own.read().test, Test::Compare(_)));
    let operand = move || {
        let Parameter { name, values, .. } = parameter.get();
        afresh(if compares.get() {
            let typed = Signal::derive(move || own.read().other.clone());
            text_box("Parameter or number", "", Some("parameter-names"), typed, move |other| {
                set(Clause { other, ..own.get_untracked() })
            })
            .into_any()
        } else {
            let (values, ticked) = (
                values.into_iter().map(|value| value.name).collect(),
                Signal::derive(move || own.read().values.clone()),
            );
            ticks(format!("Values of {name}"), values, ticked, move |values| {
                set(Clause { values, ..own.get_untracked() })
            })
        })
    };
    let pick = move |name: String| set(fresh(matrix.table.read_untracked().parameter(&name)));
    view! { {picker("Parameter", names, Signal::derive(move || own.read().parameter.clone()), pick)} {tests} {operand} }
        .into_any()
}

fn test_words(test: Test) -> String {
    match test {
        Test::Is => "is one of".to_owned(),
        Test::IsNot => "is none of".to_owned(),
        Test::Compare(Relation::Equal) => "is the same as".to_owned(),
        _ => test.words(),
    }
}
