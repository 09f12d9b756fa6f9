//! The states that other features can start from, each with a shortest way there.

use super::record::Reaction;
use super::states::States;
use super::tour::has_ended;
use super::{Study, explain};
use crate::model::behaviour::Publication;
use crate::model::key;
use crate::suite::Published;

/// More ends than this are those of a large map, not of happy paths.
const MAX_UNASKED: usize = 20;

/// The first situation that a publication describes.
pub fn situation_of(study: &Study, publication: &Publication) -> Option<usize> {
    let mut runner = study.runner();
    study.map.situations.iter().position(|situation| {
        runner.look_at(situation, None);
        publication.place.is_none_or(|place| situation.places.contains(&place))
            && publication.condition.is_none_or(|rule| runner.holds(study.program.code.conditions[rule].yes))
    })
}

/// The first situation in each place where a happy path ends. For a process those are its ends. Otherwise they
/// are the states from which no new one is reached, and the last state of the path of first-written steps.
fn happy_ends(study: &Study) -> Vec<(usize, usize)> {
    let (map, machine) = (&study.map, study.program.machine);
    let mut first = vec![None; machine.places.len()];
    let mut leads_on = vec![false; machine.places.len()];
    for (node, situation) in
        map.situations.iter().enumerate().filter(|(_, each)| !machine.is_process() || has_ended(study, &each.places))
    {
        for &place in situation.places.iter().filter(|place| first[**place].is_none()).collect::<Vec<_>>() {
            first[place] = Some(node);
            if let Some(arc) = map.nodes[node].reached_by.filter(|_| !machine.is_process()) {
                leads_on[map.situations[map.arcs[arc].from].places[0]] = true;
            }
        }
    }
    let mut path = vec![machine.start];
    while let Some(next) = machine
        .transitions
        .iter()
        .filter(|each| each.sources.contains(&path[path.len() - 1]))
        .find_map(|each| each.target.filter(|to| *to != path[path.len() - 1]))
    {
        if path.contains(&next) {
            break;
        }
        path.push(next);
    }
    let is_end = |place: &usize| *place != machine.start && (!leads_on[*place] || path.last() == Some(place));
    (0..first.len()).filter(is_end).filter_map(|place| Some((place, first[place]?))).take(MAX_UNASKED).collect()
}

pub fn published(study: &Study) -> Vec<Published> {
    let (model, machine, states) = (study.design.model, study.program.machine, States::new(study));
    let asked = machine
        .publications
        .iter()
        .filter_map(|each| Some((&each.name, each.description.clone(), situation_of(study, each)?)));
    let ends = happy_ends(study).into_iter().map(|(place, node)| (&machine.places[place].name, None, node));
    let mut taken = machine.withdrawn.clone();
    let mut runner = study.runner();
    let mut all = Vec::new();
    for (name, description, node) in asked.chain(ends) {
        if taken.contains(&key(name)) {
            continue;
        }
        taken.push(key(name));
        let way = study
            .map
            .way_to(node)
            .into_iter()
            .map(|arc| &study.map.arcs[arc])
            .filter(|arc| arc.record.reaction == Reaction::Accepted);
        let steps = way.map(|arc| explain::step(study, &states, &mut runner, &arc.made, &arc.record)).collect();
        let mut values = machine.carried.clone();
        runner.look_at(&study.map.situations[node], None);
        let remembered = model.fields.iter().zip(runner.at.point()).filter(|(field, _)| field.start.is_some());
        values.extend(remembered.map(|(field, value)| (field.name.clone(), field.value_at(*value))));
        let description =
            description.unwrap_or_else(|| format!("“{name}” is reached {}.", explain::history(study, node)));
        all.push(Published {
            name: name.clone(),
            description,
            steps: [machine.precondition.clone(), steps].concat(),
            values,
        });
    }
    all
}
