//! The moves worth trying in a situation: each action, with telling values for its inputs.

use super::program::Program;
use super::record::{Move, Reaction, Situation, UNSET};
use super::run::Runner;
use crate::data::Verdict;
use crate::logic::{Interval, Lit, floor_div};
use crate::model::syntax::Type;
use crate::solver::everyday_value;
use crate::techniques::{Design, Owner};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// An input with this many valid values or fewer gets them all.
const FEW_VALUES: i128 = 8;
/// An action with this many combinations of values or fewer gets them all.
const FEW_COMBINATIONS: usize = 64;
/// Values that land on an edge are looked for from this many of an action's accepted moves.
const BASES: usize = 3;

type Set<T> = IndexSet<T, FxBuildHasher>;

pub struct Menu {
    /// For each action, the inputs to try wherever the machine is.
    standing: Vec<Vec<Vec<i128>>>,
    /// For each field, its valid positions.
    valid: Vec<Interval>,
    /// For each place, the actions that can have an outcome there; one entry if there are no places.
    actions: Vec<Vec<usize>>,
    /// Whether every valid input of every action is tried.
    pub complete: bool,
}

impl Menu {
    pub fn new(design: &mut Design, program: &Program) -> Self {
        let valid = (0..design.partitions.len()).map(|at| design.valid_range(at).unwrap_or(Interval::ALL)).collect();
        let mut actions = vec![Vec::new(); program.machine.places.len().max(1)];
        for (at, action) in program.actions.iter().enumerate() {
            let sources = || action.transitions.iter().map(|transition| &program.transitions[*transition].sources);
            if program.machine.otherwise_refused.is_some() || sources().any(Vec::is_empty) {
                actions.iter_mut().for_each(|own| own.push(at));
            } else {
                sources().flatten().collect::<Set<_>>().into_iter().for_each(|place| actions[*place].push(at));
            }
        }
        let mut menu = Self { standing: Vec::new(), valid, actions, complete: true };
        menu.standing =
            (0..program.actions.len()).map(|action| menu.standing_inputs(design, program, action)).collect();
        menu
    }

    /// Valid values with an everyday one first and any empty one last, and invalid ones.
    fn values(&mut self, design: &Design, field: usize) -> (Vec<i128>, Vec<i128>) {
        let (mut valid, invalid) = self.ordinary_values(design, field);
        let specials = design.model.fields[field].stock.specials();
        valid.extend(specials.filter(|class| class.verdict == Verdict::Omitted).map(|class| class.position));
        (valid, invalid)
    }

    fn ordinary_values(&mut self, design: &Design, field: usize) -> (Vec<i128>, Vec<i128>) {
        let (range, input) = (self.valid[field], design.logic.terms.inputs[field]);
        let ranged = matches!(design.model.fields[field].kind, Type::Number { .. } | Type::Text(_));
        let outside = [range.lowest().map(|low| low - 1), range.highest().map(|high| high + 1)].into_iter().flatten();
        let invalid =
            outside.filter(|value| ranged && design.model.fields[field].positions().contains(*value)).collect();
        if !ranged || range.width() < FEW_VALUES {
            return (
                (range.low..=range.high)
                    .filter(|value| !design.model.fields[field].stock.holes.contains(value))
                    .collect(),
                invalid,
            );
        }
        self.complete = false;
        let mut random = fastrand::Rng::with_seed(design.options.seed.wrapping_add(field as u64));
        let partitions: Vec<Interval> = design.valid_partitions(field).collect();
        let mut values: Set<i128> =
            partitions.iter().rev().map(|each| everyday_value(*each, input.usual, &mut random)).collect();
        let own = &design.model.fields[field];
        values.extend(partitions.iter().flat_map(|each| <[_; 2]>::from(own.ends_of(*each))).flatten());
        if own.size().is_some() {
            values.retain(|value| !own.stock.holes.contains(value));
            values.shift_insert(0, own.stock.usual);
        }
        (values.into_iter().collect(), invalid)
    }

    fn standing_inputs(&mut self, design: &mut Design, program: &Program, action: usize) -> Vec<Vec<i128>> {
        let action = &program.actions[action];
        let values: Vec<_> = action.inputs.iter().map(|field| self.values(design, *field)).collect();
        let mut all: Set<Vec<i128>> = Set::from_iter([values.iter().map(|(valid, _)| valid[0]).collect()]);
        let varied = |base: &Vec<i128>, at: usize, value: i128| [&base[..at], &[value], &base[at + 1..]].concat();
        let count = values.iter().fold(1_usize, |count, (valid, _)| count.saturating_mul(valid.len()));
        for (at, (valid, _)) in values.iter().enumerate() {
            let bases: Vec<Vec<i128>> =
                all.iter().take(if count <= FEW_COMBINATIONS { usize::MAX } else { 1 }).cloned().collect();
            all.extend(bases.iter().flat_map(|base| valid.iter().map(|value| varied(base, at, *value))));
        }
        self.complete &= count <= FEW_COMBINATIONS;
        let mut bases = vec![all[0].clone()];
        if values.len() > 1 {
            let deciding = deciding_inputs(design, program, action);
            bases.splice(0..0, deciding.first().cloned());
            all.extend(deciding);
        }
        for (at, (_, invalid)) in values.iter().enumerate() {
            all.extend(invalid.iter().map(|value| varied(&bases[0], at, *value)));
        }
        all.into_iter().collect()
    }

    /// The moves that start from one place of a situation.
    pub fn moves(&self, runner: &mut Runner, situation: &Situation, place: usize) -> Vec<Move> {
        let program = runner.program;
        let mut moves = Set::default();
        for action in self.actions[place].iter().copied() {
            let fields = &program.actions[action].inputs;
            let given = |field: &usize| {
                program.memory.iter().zip(&situation.values).find(|(own, value)| *own == field && **value != UNSET)
            };
            let fixed: Vec<Option<i128>> = fields.iter().map(|field| given(field).map(|(_, value)| *value)).collect();
            let first = moves.len();
            for inputs in &self.standing[action] {
                moves.insert(Move {
                    action,
                    inputs: inputs.iter().zip(&fixed).map(|(own, fixed)| fixed.unwrap_or(*own)).collect(),
                });
            }
            for at in
                (0..fields.len()).filter(|at| fixed[*at].is_none() && self.valid[fields[*at]].width() >= FEW_VALUES)
            {
                let accepted =
                    moves[first..].iter().filter(|base| runner.run(situation, base).reaction == Reaction::Accepted);
                let bases: Vec<Move> = accepted.take(BASES).chain([&moves[first]]).cloned().collect();
                moves.extend(bases.iter().flat_map(|base| self.onto_edges(runner, situation, base, at)));
            }
        }
        moves.into_iter().collect()
    }

    /// Variations of one input of `base` that put a comparison on its edge, before the move or after it.
    /// Two runs give the slope; the value follows if the comparison is linear in the input.
    fn onto_edges(&self, runner: &mut Runner, situation: &Situation, base: &Move, at: usize) -> Vec<Move> {
        let program = runner.program;
        let valid = self.valid[program.actions[base.action].inputs[at]];
        let with =
            |value: i128| Move { inputs: [&base.inputs[..at], &[value], &base.inputs[at + 1..]].concat(), ..*base };
        let step = if valid.contains(base.inputs[at] - 1) { -1 } else { 1 };
        let [here, beside] = [base, &with(base.inputs[at] + step)].map(|made| {
            let after = runner.run(situation, made).after;
            let mut all = Vec::new();
            for situation in [situation, &after] {
                runner.look_at(situation, Some(made));
                all.extend(
                    program
                        .probes
                        .iter()
                        .filter_map(|probe| probe.edge.as_ref())
                        .map(|(_, excess)| runner.excess(*excess)),
                );
            }
            all
        });
        let slopes = here.into_iter().zip(beside).filter_map(|(here, beside)| Some((here?, (beside? - here?) * step)));
        let roots =
            slopes.filter(|(_, slope)| *slope != 0).map(|(here, slope)| base.inputs[at] + floor_div(-here, slope));
        roots.flat_map(|root| [root, root + 1, root - 1]).filter(|value| valid.contains(*value)).map(with).collect()
    }
}

/// Inputs from the solver with which each condition of an action decides, either way.
fn deciding_inputs(design: &mut Design, program: &Program, action: &super::program::Action) -> Vec<Vec<i128>> {
    let valid = design.logic.terms.and(action.before.iter().map(|at| program.code.kept[*at]));
    let conditions =
        action.transitions.iter().flat_map(|at| [program.transitions[*at].guard, program.transitions[*at].condition]);
    let rules = conditions.flatten().chain(action.rules.iter().copied()).map(Owner::Rule);
    let mut wanted = vec![(valid, Lit::TRUE)];
    for owner in rules.chain(action.before.iter().map(|at| Owner::Constraint(*at))) {
        for site in program.probes_of(owner).iter().map(|probe| program.probes[*probe].site) {
            let given = if let Owner::Constraint(at) = owner { design.logic.others_kept[at] } else { valid };
            wanted.extend(
                [true, false].map(|value| (given, design.logic.terms.and([site.decisive, site.truth.is(value)]))),
            );
        }
    }
    let points = wanted.into_iter().filter_map(|(given, wanted)| design.ask(given, wanted).point().cloned());
    points.map(|point| action.inputs.iter().map(|field| point[*field]).collect()).collect()
}
