//! The editors that work on a model's text, and DMN import.

mod combinations;
mod decision_table;
mod diagram;
mod dmn;
mod fields;
mod graph;

use casewright::logic::{Evaluator, Logic};
use casewright::model::Model;
use casewright::model::syntax::Role;
use casewright::suite::{Value, Values};

/// From `name = value, …`.
fn values(pairs: &str) -> Values {
    let pair =
        |pair: &str| pair.split_once(" = ").map(|(name, value)| (name.to_owned(), Value::Text(value.to_owned())));
    pairs.split(", ").filter_map(pair).collect()
}

/// The model's results for some input as `name = value, …`, with `?` for those that it leaves open.
fn results(text: &str, inputs: &Values) -> String {
    let model = Model::new(text);
    let position = |field: &casewright::model::Field| match field.is_input() {
        true => field.position_of(&inputs[&field.name]).unwrap(),
        false => 0,
    };
    let mut at = Evaluator::at(&model.fields.iter().map(position).collect::<Vec<_>>());
    let logic = Logic::new(&model);
    let outputs = model.fields.iter().enumerate().filter(|(_, field)| field.role == Role::Output);
    let shown = outputs.map(|(index, field)| {
        format!(
            "{} = {}",
            field.name,
            logic.result(index, &mut at).map_or("?".to_owned(), |(value, _)| value.to_string())
        )
    });
    shown.collect::<Vec<_>>().join(", ")
}
