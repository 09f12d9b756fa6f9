//! What techniques work with, and what they leave behind.

use super::domain::DomainPlan;
use super::goal::{Goal, Source};
use super::partition;
use super::sites::{self, Owner, Site};
use crate::finding::Finding;
use crate::logic::{Change, Exposure, Interval, Lit, Logic};
use crate::model::syntax::Setting;
use crate::model::{ConstraintKind, Model};
use crate::options::{Effort, Options};
use crate::solver::{Proof, Prover};
use crate::technique::Technique;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub struct Design<'m> {
    pub model: &'m Model,
    /// With the model's own `option` statements applied.
    pub options: Options,
    pub logic: Logic<'m>,
    pub prover: Prover,
    pub sites: Rc<[Site<'m>]>,
    /// For each input, its equivalence partitions in order, each with whether it is valid.
    pub partitions: Vec<Vec<(Interval, bool)>>,
    pub goals: Vec<Goal>,
    pub domains: Vec<DomainPlan>,
    /// Limits that a technique ran into.
    pub findings: Vec<Finding>,
    flips: FxHashMap<Owner, Exposure>,
}

impl<'m> Design<'m> {
    pub fn new(model: &'m Model, options: &Options) -> Self {
        let mut options = options.clone();
        for setting in &model.settings {
            match *setting {
                Setting::ThreeValue(three) => options.three_value = three,
                Setting::Skip(technique) => options.skip.push(technique),
                Setting::Criterion(criterion) => options.criterion = criterion,
                Setting::Classes(classes) => options.classes = classes,
                Setting::Language(_) => {}
                Setting::Columns => options.columns = true,
                Setting::Strength(strength) => options.strength = Some(strength),
            }
        }
        let mut logic = Logic::new(model);
        let sites: Rc<[Site]> = sites::all(&mut logic).into();
        let budget = match options.effort {
            Effort::Quick => 1_000,
            Effort::Normal => 4_000,
            Effort::Thorough => 100_000,
        };
        Self {
            model,
            prover: Prover::new(&logic.terms, options.seed, budget),
            partitions: partition::of_inputs(&mut logic, &sites),
            options,
            logic,
            sites,
            goals: Vec::new(),
            domains: Vec::new(),
            findings: Vec::new(),
            flips: FxHashMap::default(),
        }
    }

    pub fn uses(&self, technique: Technique) -> bool {
        !self.options.skip.contains(&technique) && (!self.model.steered.only || technique == Technique::Requested)
    }

    pub fn ask(&mut self, given: Lit, wanted: Lit) -> Proof {
        self.prover.ask(&self.logic.terms, given, wanted)
    }

    pub fn group_of(&self, source: Source) -> usize {
        let groups = &self.logic.groups;
        match source {
            Source::Field(field) => groups.of_field[field],
            Source::Rule(rule) => groups.of_rule[rule],
            Source::Constraint(constraint) => groups.of_constraint[constraint],
        }
    }

    /// That the inputs which `source` is connected to are valid.
    pub fn valid(&self, source: Source) -> Lit {
        self.logic.groups.all[self.group_of(source)].valid
    }

    /// That those inputs are within their own ranges and lists.
    pub fn within_limits(&mut self, source: Source) -> Lit {
        let constraints = self.logic.groups.all[self.group_of(source)].constraints.iter();
        let limits = constraints.filter(|at| matches!(self.model.constraints[**at].kind, ConstraintKind::Limit(_)));
        self.logic.terms.and(limits.map(|at| self.logic.kept[*at]))
    }

    /// That the input can occur, and is within all limits but `constraint`. Validity rules may be broken.
    pub fn within_other_limits(&mut self, constraint: usize) -> Lit {
        let all = self.logic.groups.all[self.group_of(Source::Constraint(constraint))].constraints.iter();
        let binding = |at: &&usize| {
            **at != constraint
                && matches!(self.model.constraints[**at].kind, ConstraintKind::Limit(_) | ConstraintKind::Never)
        };
        self.logic.terms.and(all.filter(binding).map(|at| self.logic.kept[*at]))
    }

    /// Adds a goal that is not worth reporting where it is impossible.
    pub fn add_if_possible(&mut self, goal: Goal) {
        if self.ask(goal.given, goal.wanted).point().is_some() {
            self.goals.push(goal);
        }
    }

    pub fn requirements(&self, source: Source) -> &'m [String] {
        match source {
            Source::Field(field) => &self.model.fields[field].requirements,
            Source::Rule(rule) => &self.model.rules[rule].requirements,
            Source::Constraint(constraint) => &self.model.constraints[constraint].requirements,
        }
    }

    /// The input that a condition is a limit of.
    pub fn limited_input(&self, site: &Site) -> Option<usize> {
        let Owner::Constraint(at) = site.owner else { return None };
        if let ConstraintKind::Limit(field) = self.model.constraints[at].kind { Some(field) } else { None }
    }

    /// The input that a simple condition is about, if it reads just one field and that is an input.
    pub fn input_of(&self, site: &Site) -> Option<usize> {
        match self.model.fields_in(site.expr)[..] {
            [only] if self.model.fields[only].is_input() => Some(only),
            _ => None,
        }
    }

    /// Where it would show if the whole condition came out the other way.
    fn flip(&mut self, site: &Site) -> Exposure {
        if let Some(known) = self.flips.get(&site.owner) {
            return known.clone();
        }
        let logic = &mut self.logic;
        let opposite = !logic.condition(site.whole);
        let exposure = match site.owner {
            Owner::Rule(rule) => logic.exposure(Change::Condition(rule, opposite)),
            Owner::Effect(rule, index) => {
                let value = logic.terms.flag_value(opposite);
                logic.exposure(Change::Effect(rule, index, Some(value)))
            }
            Owner::Constraint(at) => {
                let ways = Rc::new([(None, Lit::TRUE)]);
                Exposure { given: logic.others_kept[at], anywhere: Lit::TRUE, at_the_end: None, ways }
            }
        };
        self.flips.insert(site.owner, exposure.clone());
        exposure
    }

    /// The goal that `point` holds while the outcome depends on the condition at `site`.
    pub fn goal_at(&mut self, site: &Site, technique: Technique, text: String, point: Lit) -> Goal {
        let exposure = self.flip(site);
        let local = self.logic.terms.and([site.decisive, point]);
        let goal = Goal::new(technique, site.owner.into(), text, Lit::TRUE, local);
        goal.exposing(&exposure, &mut self.logic.terms)
    }
}

impl From<Owner> for Source {
    fn from(owner: Owner) -> Self {
        match owner {
            Owner::Rule(rule) | Owner::Effect(rule, _) => Self::Rule(rule),
            Owner::Constraint(constraint) => Self::Constraint(constraint),
        }
    }
}
