//! Runs two machines side by side, to find where they differ in what has the same name in both.

use super::Study;
use super::explain::describe;
use super::program::Program;
use super::record::{Move, Reaction, Record, Situation};
use super::run::Runner;
use crate::model::key;
use crate::model::syntax::Role;
use crate::techniques::Design;
use crate::text::listing;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// Pairs of situations that are looked at.
const MAX_PAIRS: usize = 2_000;
const MAX_DIFFERENCES: usize = 5;

pub struct Difference {
    /// A shortest sequence that shows it, in words.
    pub steps: String,
    /// What each machine then says.
    pub one: String,
    pub other: String,
    pub requirements: Vec<String>,
}

/// Makes the moves of the first machine's map in both, for as long as both say what comes of them.
pub fn differences(one: Design, mut other: Design) -> Vec<Difference> {
    let Study { program, map, .. } = &Study::new(one);
    let second = Program::new(&mut other);
    let mut runner = Runner::new(&second, &other.logic.terms);
    // Each with the pair before it, and the arc from there.
    let mut pairs: IndexMap<(usize, Situation), Option<(usize, usize)>, FxBuildHasher> = IndexMap::default();
    pairs.insert((0, runner.start().after), None);
    let mut found: Vec<Difference> = Vec::new();
    for at in 0..MAX_PAIRS {
        let Some((node, situation)) = pairs.get_index(at).map(|(pair, _)| pair.clone()) else { break };
        for number in map.nodes[node].arcs.clone() {
            let arc = &map.arcs[number];
            let Some(made) = same_move(program, &arc.made, &second) else { continue };
            let record = runner.run(&situation, &made);
            if !record.is_stated() || !arc.record.is_stated() {
                continue;
            }
            let Some([one, other]) = contrast((program, &arc.record), (&second, &record)) else {
                pairs.entry((arc.to, record.after)).or_insert(Some((at, number)));
                continue;
            };
            let fired = [(program, &arc.record), (&second, &record)].into_iter();
            let fired = fired.flat_map(|(own, record)| record.fired.iter().map(|at| &own.transitions[*at]));
            let requirements: Vec<String> = fired.flat_map(|step| step.requirements.clone()).collect();
            let is_new = |id: &String| found.iter().all(|known| !known.requirements.contains(id));
            if found.len() < MAX_DIFFERENCES && requirements.iter().any(is_new) {
                let way = std::iter::successors(Some((at, number)), |(before, _)| pairs[*before]);
                let mut steps: Vec<String> = way.map(|(_, arc)| describe(program, &map.arcs[arc].made)).collect();
                steps.reverse();
                found.push(Difference { steps: listing(&steps, "and"), one, other, requirements });
            }
        }
    }
    found
}

fn same_move(from: &Program, made: &Move, to: &Program) -> Option<Move> {
    let own = &from.actions[made.action];
    let action = to.actions.iter().position(|action| key(&action.name) == key(&own.name))?;
    let input = |field: &usize| {
        let field = &to.model.fields[*field];
        let at = own.inputs.iter().position(|own| key(&from.model.fields[*own].name) == key(&field.name))?;
        let value = from.model.fields[own.inputs[at]].value_at(made.inputs[at]);
        let is_listed =
            field.choices().is_empty() || field.choices().iter().any(|own| key(own) == key(&value.to_string()));
        field.position_of(&value).ok().filter(|_| is_listed)
    };
    Some(Move { action, inputs: to.actions[action].inputs.iter().map(input).collect::<Option<_>>()? })
}

/// The first thing that a tester would see differently.
fn contrast(one: (&Program, &Record), other: (&Program, &Record)) -> Option<[String; 2]> {
    let both = [one, other];
    if one.1.reaction != other.1.reaction {
        let verdict = |record: &Record| if record.reaction == Reaction::Refused { "refused" } else { "accepted" };
        return Some(both.map(|(_, record)| format!("the last step is {}", verdict(record))));
    }
    let [own, others] = both.map(|(program, record)| {
        let state = program.machine.state_field.zip(record.after.places.first().map(|place| *place as i128));
        let values = program.memory.iter().copied().zip(record.after.values.iter().copied()).chain(state);
        values
            .map(|(field, at)| (&program.model.fields[field], at))
            .filter(|(field, _)| field.role == Role::Output)
            .collect::<Vec<_>>()
    });
    own.into_iter().find_map(|(field, at)| {
        let (other, other_at) = others.iter().find(|(other, _)| key(&other.name) == key(&field.name))?;
        let values = [field.value_at(at), other.value_at(*other_at)];
        let is_listed =
            field.choices().is_empty() || field.choices().iter().any(|own| key(own) == key(&values[1].to_string()));
        (is_listed && !values[0].agrees(&values[1])).then(|| values.map(|value| format!("“{}” is {value}", field.name)))
    })
}
