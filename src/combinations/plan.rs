//! A model as parameters with levels, and constraints over them.

use super::levels::{Level, levels};
use crate::covering::{Family, MAX_STRENGTH, Value};
use crate::finding::{Finding, Kind, Severity};
use crate::logic::{Evaluator, Gate, Int, Lit, Logic, Part, Point, Terms, has_unknown};
use crate::model::{ConstraintKind, Expr};
use crate::options::{Mode, Options, Strategy};
use crate::solver::Prover;
use crate::techniques::Design;
use indexmap::IndexMap;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxBuildHasher, FxHashSet};

pub struct Parameter {
    pub field: usize,
    pub levels: Vec<Level>,
    /// The limits and validity rules that read it alone.
    pub own: Vec<usize>,
    /// That it is at one of its valid levels, and at any.
    pub valid: Lit,
    pub any: Lit,
}

/// The model's constraints that read the same parameters.
pub struct Bundle {
    pub scope: Vec<usize>,
    /// Each constraint, with the condition that a row keeps to it.
    pub constraints: Vec<(usize, Lit)>,
    /// Whether some level in its scope has several values, so that only the solver can judge a row.
    /// It then has all the constraints that are connected to it.
    pub wide: bool,
}

pub struct Plan<'m> {
    /// Apart from the design's, which goes on growing while rows are searched for.
    pub logic: Logic<'m>,
    pub options: Options,
    pub strength: usize,
    pub parameters: Vec<Parameter>,
    pub bundles: Vec<Bundle>,
    pub families: Vec<Family>,
    /// Whether invalid values are combined too. Otherwise other techniques test each once.
    pub with_invalid: bool,
    pub(super) prover: Prover,
}

impl<'m> Plan<'m> {
    /// `None` unless combinations were asked for. Only the inputs that are `tested` take part.
    pub fn new(design: &Design<'m>, tested: impl Fn(usize) -> bool) -> Option<Self> {
        let (model, options) = (design.model, &design.options);
        let combining = options.combining;
        let stands_alone = model.steered.only || combining.strategy != Strategy::Covering;
        let implied = if stands_alone {
            Some(2)
        } else {
            (!model.steered.groups.is_empty() || !model.steered.seeds.is_empty()).then_some(1)
        };
        let strength = options.strength.or(implied)?.clamp(1, MAX_STRENGTH);
        let fields: Vec<usize> =
            (0..model.fields.len()).filter(|at| model.fields[*at].is_input() && tested(*at)).collect();

        let mut logic = Logic::new(model);
        let mut own = vec![Vec::new(); fields.len()];
        let mut shared: IndexMap<Vec<usize>, Vec<(usize, Lit)>, FxBuildHasher> = IndexMap::default();
        for (at, constraint) in
            model.constraints.iter().enumerate().filter(|(_, each)| each.kind != ConstraintKind::Test)
        {
            let lit = logic.terms.and([logic.kept[at], logic.settled[at]]);
            let scope: Result<Vec<usize>, _> =
                inputs_of(&logic.terms, lit).iter().map(|at| fields.binary_search(at)).collect();
            match scope.unwrap_or_default() {
                // The review reports that no input keeps to it.
                _ if lit == Lit::FALSE => return None,
                scope if scope.is_empty() => {}
                scope if scope.len() == 1 && constraint.kind.decides_validity() => own[scope[0]].push(at),
                scope => shared.entry(scope).or_default().push((at, lit)),
            }
        }
        let tied: FxHashSet<usize> = shared.keys().flatten().copied().collect();
        let mut prover = Prover::new(&logic.terms, options.seed, design.prover.budget);
        let parameter = |(at, (&field, own)): (usize, (&usize, Vec<usize>))| {
            let levels = levels(design, &mut logic, &mut prover, field, &own, stands_alone && !tied.contains(&at));
            let valid = logic.terms.or(levels.iter().filter(|level| level.valid).map(|level| level.lit));
            let any = logic.terms.or(levels.iter().map(|level| level.lit));
            Parameter { field, levels, own, valid, any }
        };
        let parameters: Vec<Parameter> = fields.iter().zip(own).enumerate().map(parameter).collect();

        let strength = strength.min(parameters.len());
        let groups = model.steered.groups.iter().map(|group| Family {
            parameters: group.fields.iter().filter_map(|field| fields.binary_search(field).ok()).collect(),
            strength: group.strength.unwrap_or(strength),
        });
        let whole = Family { parameters: (0..parameters.len()).collect(), strength };
        (strength > 0).then(|| Self {
            bundles: bundles(&parameters, shared),
            families: std::iter::once(whole).chain(groups).collect(),
            with_invalid: combining.mode != Mode::Valid
                && (stands_alone || combining.several_invalid || combining.mode == Mode::Invalid),
            options: options.clone(),
            logic,
            strength,
            parameters,
            prover,
        })
    }

    /// No row is known to be possible while a constraint has an error.
    pub fn refusal(&self) -> Option<Finding> {
        let mut constraints = self.logic.model.constraints.iter();
        let faulty = constraints.find(|each| each.kind == ConstraintKind::Never && has_unknown(&each.condition))?;
        let message = "A constraint has an error, so any row might break it. No combinations were made.";
        let finding = Finding::new(Kind::Syntax, Severity::Error, message).about(&faulty.requirements).at(faulty.span);
        Some(finding.suggest("Correct it, or delete it."))
    }

    pub fn level(&self, parameter: usize, value: Value) -> &Level {
        &self.parameters[parameter].levels[usize::from(value)]
    }

    pub fn parameter_of(&self, field: usize) -> Option<usize> {
        self.parameters.binary_search_by_key(&field, |parameter| parameter.field).ok()
    }

    /// The levels of a test's input, if each of its values has one.
    pub fn row_of(&self, point: &[i128]) -> Option<Vec<Value>> {
        let mut evaluator = None;
        let level = |Parameter { field, levels, .. }: &Parameter| {
            let position = point[*field];
            let first = levels.partition_point(|level| level.interval.high < position);
            let mut near = (first..levels.len()).take_while(|at| levels[*at].interval.contains(position));
            let found = near.find(|at| {
                levels[*at].position == position
                    || evaluator.get_or_insert_with(|| Evaluator::at(point)).holds(&self.logic.terms, levels[*at].lit)
            });
            found.map(|at| at as Value)
        };
        self.parameters.iter().map(level).collect()
    }

    /// `pinned`, with all parameters whose exact values the solver must choose together with one of them.
    pub fn with_their_ties(&self, mut pinned: Vec<usize>) -> Vec<usize> {
        for bundle in self.bundles.iter().filter(|bundle| bundle.wide) {
            if bundle.scope.iter().any(|parameter| pinned.contains(parameter)) {
                pinned.extend(&bundle.scope);
            }
        }
        pinned.sort_unstable();
        pinned.dedup();
        pinned
    }

    /// That all `conditions` hold, and some input where they do and no input but `fields` is invalid.
    pub fn seed(&mut self, conditions: &[&Expr], fields: &[usize]) -> (Lit, Option<Point>) {
        let conditions: Vec<Lit> = conditions.iter().map(|each| self.logic.condition(each).yes).collect();
        let others = self.parameters.iter().filter(|each| !fields.contains(&each.field)).map(|each| each.valid);
        let shared = self.bundles.iter().flat_map(|bundle| &bundle.constraints).map(|(_, lit)| *lit);
        let given = self.logic.terms.and(others.chain(shared));
        let wanted = self.logic.terms.and(conditions);
        (wanted, self.prover.ask(&self.logic.terms, given, wanted).point().map(|point| point.to_vec()))
    }
}

fn bundles(parameters: &[Parameter], shared: IndexMap<Vec<usize>, Vec<(usize, Lit)>, FxBuildHasher>) -> Vec<Bundle> {
    let mut sets = UnionFind::new(parameters.len());
    shared.keys().for_each(|scope| scope.iter().for_each(|parameter| _ = sets.union(scope[0], *parameter)));
    let groups = sets.into_labeling();
    let is_wide = |at: &usize| parameters[*at].levels.iter().any(|level| level.interval.low < level.interval.high);
    let wide: FxHashSet<usize> = (0..parameters.len()).filter(is_wide).map(|at| groups[at]).collect();
    let mut bundles: IndexMap<Vec<usize>, Bundle, FxBuildHasher> = IndexMap::default();
    for (scope, constraints) in shared {
        let group = groups[scope[0]];
        let wide = wide.contains(&group);
        let scope = if wide { (0..parameters.len()).filter(|at| groups[*at] == group).collect() } else { scope };
        let bundle = bundles.entry(scope.clone()).or_insert(Bundle { scope, constraints: Vec::new(), wide });
        bundle.constraints.extend(constraints);
    }
    bundles.into_values().collect()
}

/// The inputs that a condition reads, however remotely, ascending.
fn inputs_of(terms: &Terms, lit: Lit) -> Vec<usize> {
    let (mut gates, mut sums, mut inputs) = (vec![lit.gate()], Vec::new(), Vec::new());
    let (mut seen_gates, mut seen_parts) = (FxHashSet::default(), FxHashSet::default());
    while !gates.is_empty() || !sums.is_empty() {
        match gates.pop().filter(|gate| seen_gates.insert(*gate)).map(|gate| terms.gate(gate)) {
            Some(Gate::And(parts)) => gates.extend(parts.iter().map(|part| part.gate())),
            Some(Gate::AtMost(sum, _)) => sums.push(*sum),
            None => {}
        }
        let parts = sums.pop().into_iter().flat_map(|sum| &terms.sum(sum).terms);
        for &(part, _) in parts.filter(|(part, _)| seen_parts.insert(*part)) {
            let mut both = |a: Int, b: Int| sums.extend([a.sum, b.sum]);
            match *terms.part(part) {
                Part::Input(input) => inputs.push(input as usize),
                Part::Floor(a, b) | Part::Product(a, b) => both(a, b),
                Part::Either(condition, a, b) => {
                    gates.push(condition.gate());
                    both(a, b);
                }
            }
        }
    }
    inputs.sort_unstable();
    inputs
}
