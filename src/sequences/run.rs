//! Carries out one action, in the model or in a faulty copy of it.

use super::program::{Code, Program};
use super::record::*;
use crate::limits::MAX_PATHS;
use crate::logic::{Data, Evaluator, Lit, Num, Point, Terms, Val, floor_div, gcd, times};
use crate::model::ConstraintKind;
use crate::model::behaviour::syntax::{NodeKind, Verdict};
use crate::model::syntax::Role;
use crate::techniques::Owner;

pub struct Runner<'a> {
    pub program: &'a Program<'a>,
    terms: &'a Terms,
    pub at: Evaluator,
    point: Point,
    patch: &'a Patch,
    /// That of the latest move.
    action: usize,
    /// Moves made so far.
    pub work: usize,
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program<'a>, terms: &'a Terms) -> Self {
        Self {
            program,
            terms,
            at: Evaluator::default(),
            point: vec![0; terms.inputs.len()],
            patch: &Patch::None,
            action: 0,
            work: 0,
        }
    }

    pub fn patched(&mut self, patch: &'a Patch) -> &mut Self {
        self.patch = patch;
        self
    }

    fn code(&self) -> &'a Code {
        if let Patch::Code(code) = self.patch { code } else { &self.program.code }
    }

    /// Where tests begin, and the flows that lead there by themselves.
    pub fn start(&self) -> Record {
        let program = self.program;
        let mut values: Vec<i128> =
            program.memory.iter().map(|field| program.model.fields[*field].start.unwrap_or(UNSET)).collect();
        if let Patch::Start(entry, value) = self.patch {
            values[*entry] = *value;
        }
        let places = program.machine.places.first().map(|_| program.machine.start).into_iter().collect();
        let mut record = Record {
            reaction: Reaction::Accepted,
            after: Situation { places, values, arrived: Vec::new() },
            ..Record::default()
        };
        self.flow_on(&mut record);
        record
    }

    /// Makes the evaluator look at a situation, and the inputs of a move in it.
    pub fn look_at(&mut self, situation: &Situation, made: Option<&Move>) {
        for (field, value) in self.program.memory.iter().zip(&situation.values) {
            self.point[*field] = if *value == UNSET { 0 } else { *value };
        }
        if let Some(field) = self.program.machine.state_field {
            self.point[field] = situation.places[0] as i128;
        }
        for (field, value) in
            made.iter().flat_map(|made| self.program.actions[made.action].inputs.iter().zip(&made.inputs))
        {
            self.point[*field] = *value;
        }
        self.at.go_to(&self.point);
    }

    pub fn holds(&mut self, lit: Lit) -> bool {
        self.at.holds(self.terms, lit)
    }

    fn judge(&mut self, rule: Option<usize>) -> Option<bool> {
        let truth = match (rule, self.patch) {
            (None, _) => return Some(true),
            (Some(rule), Patch::Condition(faulty, truth)) if rule == *faulty => *truth,
            (Some(rule), _) => self.code().conditions[rule],
        };
        if self.holds(truth.yes) { Some(true) } else { self.holds(truth.no).then_some(false) }
    }

    pub fn excess(&mut self, number: Num) -> Option<i128> {
        let (top, bottom) = (self.at.int(self.terms, number.top)?, self.at.int(self.terms, number.bottom)?);
        Some(floor_div(times(top, PARTS)?, bottom.max(1)))
    }

    fn is_in(&self, action: Option<usize>) -> bool {
        action.is_none_or(|action| action == self.action)
    }

    fn read(&mut self, owner: Owner, readings: &mut Vec<Reading>) {
        for &at in self.program.probes_of(owner).iter().filter(|_| matches!(self.patch, Patch::None)) {
            let probe = &self.program.probes[at];
            let holds = self.holds(probe.site.truth.yes);
            if self.is_in(probe.action) && self.holds(probe.site.decisive) && (holds || self.holds(probe.site.truth.no))
            {
                let excess = probe.edge.as_ref().map_or(Some(0), |(_, excess)| self.excess(*excess));
                readings.extend(excess.map(|excess| Reading { probe: at, holds, excess }));
            }
        }
    }

    /// Whether a transition is of this move's action, and starts where the machine is.
    pub fn concerns(&self, transition: usize, before: &Situation) -> bool {
        let sources = &self.program.transitions[transition].sources;
        sources.is_empty() || sources.iter().any(|source| before.places.contains(source))
    }

    /// Whether a move gives each input that is given once the value that it already has, if it has one.
    pub fn repeats_what_was_given(&self, before: &Situation, made: &Move) -> bool {
        let given =
            |field: &usize| self.program.memory.iter().position(|own| own == field).map(|entry| before.values[entry]);
        let mut inputs = self.program.actions[made.action].inputs.iter().zip(&made.inputs);
        inputs.all(|(field, value)| given(field).is_none_or(|given| given == UNSET || given == *value))
    }

    pub fn run(&mut self, before: &Situation, made: &Move) -> Record {
        (self.work, self.action) = (self.work + 1, made.action);
        self.look_at(before, Some(made));
        let mut record = Record { after: before.clone(), ..Record::default() };
        record.reaction = self.react(before, made, &mut record).unwrap_or_else(|reaction| reaction);
        if record.reaction != Reaction::Accepted {
            record.after.clone_from(before);
            self.look_at(before, Some(made));
        }
        let action = &self.program.actions[made.action];
        if record.reaction == Reaction::Accepted {
            record.results = action.results.iter().map(|field| self.fraction(self.code().results[*field])).collect();
        }
        if self.at.overflows() != 0 {
            record.reaction = Reaction::Open(None);
        }
        record
    }

    /// `Err` ends the move early, with nothing changed.
    fn react(&mut self, before: &Situation, made: &Move, record: &mut Record) -> Result<Reaction, Reaction> {
        let (program, action) = (self.program, &self.program.actions[made.action]);
        let dropped = |at: &usize| matches!(self.patch, Patch::Dropped(faulty) if faulty == at);
        let concerned: Vec<usize> =
            action.transitions.iter().copied().filter(|at| self.concerns(*at, before) && !dropped(at)).collect();
        let mut applying = Vec::new();
        for &at in &concerned {
            if self.judge(program.transitions[at].guard).ok_or(Reaction::Open(Some(at)))? {
                applying.push(at);
            }
        }
        let having = |verdict| applying.iter().copied().filter(move |at| program.transitions[*at].verdict == verdict);
        if having(Verdict::Impossible).next().is_some() {
            return Err(Reaction::Impossible);
        }
        self.check(&action.before, record)?;
        record.fired.extend(having(Verdict::Refused));
        // A condition decides something only where nothing else refuses the move.
        let refusals = record.broken.len() + record.fired.len();
        for &at in concerned.iter().filter(|at| refusals == usize::from(record.fired.contains(at))) {
            program.transitions[at]
                .guard
                .into_iter()
                .for_each(|rule| self.read(Owner::Rule(rule), &mut record.readings));
        }
        for &at in action
            .before
            .iter()
            .filter(|at| refusals == usize::from(record.broken.contains(at)) && !applying.is_empty())
        {
            self.read(Owner::Constraint(at), &mut record.readings);
        }
        if refusals > 0 && !concerned.is_empty() || applying.is_empty() && program.machine.otherwise_refused.is_some() {
            return Err(Reaction::Refused);
        }
        if applying.is_empty() {
            return Err(Reaction::Missing);
        }
        self.carry_out(&applying, made, record)?;
        self.check(&action.after, record)?;
        action.after.iter().for_each(|at| self.read(Owner::Constraint(*at), &mut record.readings));
        if !record.broken.is_empty() {
            record.fired.clear();
            return Err(Reaction::Refused);
        }
        action.rules.iter().for_each(|rule| self.read(Owner::Rule(*rule), &mut record.readings));
        Ok(Reaction::Accepted)
    }

    fn check(&mut self, constraints: &[usize], record: &mut Record) -> Result<(), Reaction> {
        for &at in constraints {
            if !self.holds(self.program.settled[at]) {
                return Err(Reaction::Open(None));
            }
            let kept = match self.patch {
                Patch::Kept(faulty, action, kept) if *faulty == at && self.is_in(*action) => *kept,
                _ => self.code().kept[at],
            };
            match (self.program.model.constraints[at].kind, self.holds(kept)) {
                (ConstraintKind::Test, true) => record.requests.push(at),
                (ConstraintKind::Test, false) | (_, true) => {}
                (ConstraintKind::Never, false) => return Err(Reaction::Impossible),
                (_, false) => record.broken.push(at),
            }
        }
        Ok(())
    }

    fn target(&self, transition: usize) -> Option<usize> {
        match self.patch {
            Patch::Target(faulty, target) if *faulty == transition => *target,
            _ => self.program.transitions[transition].target,
        }
    }

    fn carry_out(&mut self, applying: &[usize], made: &Move, record: &mut Record) -> Result<(), Reaction> {
        let program = self.program;
        let forks = |at: usize| {
            let source =
                program.transitions[at].sources.first().and_then(|source| program.machine.places[*source].kind);
            source.is_some_and(|kind| kind != NodeKind::Decision)
        };
        let mut leading: Vec<usize> = Vec::new();
        let mut assigned: Vec<(usize, i128, usize)> = Vec::new();
        for &at in applying {
            let transition = &program.transitions[at];
            transition.condition.into_iter().for_each(|rule| self.read(Owner::Rule(rule), &mut record.readings));
            if !self.judge(transition.condition).ok_or(Reaction::Open(Some(at)))? {
                continue;
            }
            record.fired.push(at);
            self.update(at).ok_or(Reaction::Open(Some(at)))?;
            for field in program.assigned_under_guard(at) {
                match assigned
                    .iter()
                    .find(|(other, value, by)| *other == field && *value != self.point[field] && *by != at)
                {
                    Some(&(.., first)) => return Err(Reaction::Conflict(first, at)),
                    None => assigned.push((field, self.point[field], at)),
                }
            }
            let Some(target) = self.target(at) else { continue };
            match leading.first() {
                Some(&first) if !forks(at) && transition.condition.is_none() && self.target(first) != Some(target) => {
                    return Err(Reaction::Conflict(first, at));
                }
                Some(_) if !forks(at) => leading[0] = at,
                _ => leading.push(at),
            }
            if let Some(field) = program.machine.state_field {
                self.set(field, target as i128);
            }
        }
        let given = |field: &usize| {
            program.model.fields[*field].role != Role::Input || program.actions[made.action].inputs.contains(field)
        };
        for (value, field) in record.after.values.iter_mut().zip(&program.memory).filter(|(_, field)| given(field)) {
            *value = self.point[*field];
        }
        if let Some(&first) = leading.first() {
            let places = &mut record.after.places;
            places.remove(
                places.iter().position(|place| program.transitions[first].sources.contains(place)).unwrap_or(0),
            );
            leading.iter().for_each(|at| self.arrive(*at, &mut record.after));
        }
        self.flow_on(record);
        // Situations that differ only in what nothing will read again are one.
        for (value, read_from) in record.after.values.iter_mut().rev().zip(program.read_from.iter().rev()) {
            if record.after.places.iter().all(|place| !read_from[*place]) {
                *value = UNSET;
            }
        }
        if record.after.places.len() > MAX_PATHS { Err(Reaction::Open(None)) } else { Ok(()) }
    }

    fn arrive(&self, transition: usize, situation: &mut Situation) {
        let Some(target) = self.target(transition) else { return };
        situation.places.push(target);
        if self.program.machine.places[target].kind == Some(NodeKind::Parallel) {
            situation.arrived.push(transition);
        }
    }

    /// Takes the flows that need no action. The count of rounds only stops flows that go round in a circle.
    fn flow_on(&self, record: &mut Record) {
        let (program, now) = (self.program, &mut record.after);
        let take =
            |all: &mut Vec<usize>, one: usize| _ = all.iter().position(|each| *each == one).map(|at| all.remove(at));
        for _ in 0..if program.machine.is_process() { 2 * program.transitions.len() } else { 0 } {
            let ready = |place: &&usize| {
                let (flows, awaited) = &program.automatic[**place];
                !flows.is_empty() && awaited.iter().all(|flow| now.arrived.contains(flow))
            };
            let Some(&place) = now.places.iter().find(ready).filter(|_| now.places.len() <= MAX_PATHS) else { break };
            let (flows, awaited) = &program.automatic[place];
            (0..awaited.len().max(1)).for_each(|_| take(&mut now.places, place));
            awaited.iter().for_each(|flow| take(&mut now.arrived, *flow));
            for &flow in flows.iter().filter(|at| !matches!(self.patch, Patch::Dropped(faulty) if faulty == *at)) {
                self.arrive(flow, now);
                record.fired.push(flow);
            }
        }
        now.arrived.sort_unstable();
        now.places.sort_unstable();
        now.places.dedup_by(|a, b| a == b && program.machine.places[*a].kind == Some(NodeKind::End));
    }

    fn set(&mut self, field: usize, value: i128) {
        if std::mem::replace(&mut self.point[field], value) != value {
            self.at.go_to(&self.point);
        }
    }

    /// `None` if a new value is not known, or is finer than the field can hold.
    fn update(&mut self, transition: usize) -> Option<()> {
        for (index, update) in self.program.transitions[transition].updates.iter().enumerate() {
            let value = match self.patch {
                Patch::Update(at, which, value) if (*at, *which) == (transition, index) => *value,
                _ => Some(self.code().updates[transition][index]),
            };
            let Some(value) = value else { continue };
            let (top, bottom) = self.fraction(value)?;
            let scaled = times(top, 10_i128.pow(self.program.model.fields[update.target].grid.step.scale()))?;
            self.set(update.target, (scaled % bottom == 0 && scaled.abs() < 1 << 90).then_some(scaled / bottom)?);
        }
        Some(())
    }

    fn fraction(&mut self, value: Val) -> Option<(i128, i128)> {
        match value.data {
            _ if !self.holds(value.known) => None,
            Data::Open => None,
            Data::Flag(flag) => Some((self.holds(flag).into(), 1)),
            Data::Number(number) => {
                let (top, bottom) =
                    (self.at.int(self.terms, number.top)?, self.at.int(self.terms, number.bottom)?.max(1));
                let common = gcd(top, bottom);
                Some((floor_div(top, common), floor_div(bottom, common)))
            }
        }
    }

    /// Whether a tester who expects `right` would notice `faulty`.
    pub fn tells_apart(&self, right: &Record, faulty: &Record) -> bool {
        let program = self.program;
        let visible = |entry: &usize| program.model.fields[program.memory[*entry]].role == Role::Output;
        let responses = |record: &'_ Record| {
            let mut all: Vec<&'a String> =
                record.fired.iter().flat_map(|at| &program.transitions[*at].responses).collect();
            all.dedup();
            all
        };
        right.reaction != faulty.reaction
            || right.after.places != faulty.after.places
            || (0..program.memory.len())
                .filter(visible)
                .any(|entry| right.after.values[entry] != faulty.after.values[entry])
            || right.results.iter().zip(&faulty.results).any(|(right, faulty)| right.is_some() && right != faulty)
            || right.fired != faulty.fired && responses(right) != responses(faulty)
    }
}
