//! From model text to nodes and edges.
//!
//! In the classic form each effect joins its own inputs with `and` or `or`. A rule gets a node to itself only
//! where that form cannot show it: it has several effects, shares an effect, or is part of an `else` chain.

use super::*;
use crate::model::edit::rules::identity;
use crate::model::edit::{Draft, Part, Sketch, key, mentions};
use crate::model::syntax::*;
use crate::views::branches::{RuleBranch, branches};
use crate::views::label;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

impl Graph {
    pub fn new(text: &str) -> Self {
        let draft = Draft::new(text);
        let fields = draft.fields().map(|(_, field)| (key(&field.name), field)).collect();
        let mut builder = Builder { fields, nodes: IndexMap::new(), edges: Vec::new(), setters: FxHashMap::default() };
        for (_, field) in draft.fields().filter(|(_, field)| field.kind == Type::Flag) {
            builder.flag(field);
        }
        builder.rules(&shown(branches(&draft)));
        for (line, statement) in draft.statements() {
            builder.validity(line, statement);
        }
        for sketch in &draft.sketches {
            builder.sketch(sketch);
        }
        builder.variables();
        Self { nodes: builder.nodes.into_values().collect(), edges: builder.edges }
    }
}

/// Leaves out the `not x` that only says what a graph implies: an effect is false unless its causes hold.
fn shown(mut all: Vec<RuleBranch>) -> Vec<RuleBranch> {
    let mut affirmed: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (index, each) in all.iter().enumerate() {
        for (_, effect) in each.effects.iter().filter(|(_, effect)| effect.value.kind == ExprKind::Flag(true)) {
            affirmed.entry(key(&effect.target)).or_default().push(index);
        }
    }
    for (index, each) in all.iter_mut().enumerate().filter(|(_, each)| each.branch.condition.is_none()) {
        let (continues, lead) = (each.continues, each.lead);
        each.effects.retain(|(_, effect)| {
            let setters = affirmed.get(&key(&effect.target)).filter(|_| effect.value.kind == ExprKind::Flag(false));
            lead == Lead::Except || !setters.is_some_and(|setters| !continues || *setters == [index - 1])
        });
    }
    all.retain(|each| !each.effects.is_empty());
    all
}

fn simple_conditions(whole: &Expr<String>) -> Vec<&Expr<String>> {
    match whole.kind {
        ExprKind::And(_) | ExprKind::Or(_) | ExprKind::Not(_) => {
            whole.children().into_iter().flat_map(simple_conditions).collect()
        }
        _ => vec![whole],
    }
}

fn flag_id(name: &str) -> String {
    format!("flag {}", key(name))
}

/// The id of the node for a condition.
pub(super) fn condition_id(condition: &Expr<String>) -> String {
    match &condition.kind {
        ExprKind::Name(name) => flag_id(name),
        _ => format!("cause {}", identity(condition)),
    }
}

pub(super) fn effect_id(effect: &Effect<String>) -> String {
    match effect.value.kind {
        ExprKind::Flag(true) => flag_id(&effect.target),
        _ => format!("effect {} {:?} {}", key(&effect.target), effect.op, identity(&effect.value)),
    }
}

struct Builder<'a> {
    fields: IndexMap<String, &'a Declaration>,
    nodes: IndexMap<String, Node>,
    edges: Vec<Edge>,
    /// How many branches set each result, by key, and have each effect, by id.
    setters: FxHashMap<String, usize>,
}

impl Builder<'_> {
    fn node(&mut self, id: String, kind: NodeKind, label: String, subject: Subject) -> usize {
        let join = matches!(kind, NodeKind::Effect | NodeKind::Intermediate).then_some(Join::And);
        let (caption, requirements, slot, branches) = Default::default();
        let entry = self.nodes.entry(id.clone());
        let index = entry.index();
        entry.or_insert(Node { id, kind, label, caption, join, requirements, subject, slot, branches });
        index
    }

    fn tag(&mut self, node: usize, requirements: &[String]) {
        let known = &mut self.nodes[node].requirements;
        let new: Vec<String> = requirements.iter().filter(|id| !known.contains(id)).cloned().collect();
        known.extend(new);
    }

    fn link(&mut self, from: usize, to: usize, kind: EdgeKind) {
        self.edges.push(Edge { from, to, kind });
    }

    fn flag(&mut self, field: &Declaration) -> usize {
        let kind = [NodeKind::Cause, NodeKind::Effect, NodeKind::Intermediate][field.role as usize];
        self.node(flag_id(&field.name), kind, field.name.clone(), Subject::Flag(field.name.clone()))
    }

    fn cause(&mut self, condition: &Expr<String>) -> usize {
        self.node(condition_id(condition), NodeKind::Cause, label(condition), Subject::Condition(condition.clone()))
    }

    fn effect(&mut self, effect: &Effect<String>) -> usize {
        let hidden = self.fields.get(&key(&effect.target)).is_some_and(|field| field.role == Role::Hidden);
        let text = format!("{} {}= {}", effect.target, effect.op.map_or("", Arith::symbol), label(&effect.value));
        let kind = if hidden { NodeKind::Intermediate } else { NodeKind::Effect };
        self.node(effect_id(effect), kind, text, Subject::Effect(effect.clone()))
    }

    /// Makes the operands of `whole` the inputs of `node`.
    fn inputs(&mut self, node: usize, whole: &Expr<String>, slot: Slot, requirements: &[String]) {
        self.nodes[node].slot = Some(slot.clone());
        self.nodes[node].join = Some(if matches!(whole.kind, ExprKind::Or(_)) { Join::Or } else { Join::And });
        let (ExprKind::And(parts) | ExprKind::Or(parts)) = &whole.kind else {
            return self.operand(node, whole, slot, requirements);
        };
        for (index, part) in parts.iter().enumerate() {
            let path = [&slot.path[..], &[index]].concat();
            self.operand(node, part, Slot { place: slot.place, path }, requirements);
        }
    }

    fn operand(&mut self, to: usize, mut part: &Expr<String>, slot: Slot, requirements: &[String]) {
        let (mut inner, mut negated) = (slot.clone(), false);
        while let ExprKind::Not(positive) = &part.kind {
            (part, negated) = (positive, !negated);
            inner.path.push(0);
        }
        let from = if let ExprKind::And(_) | ExprKind::Or(_) = part.kind {
            let gate =
                self.node(format!("bracket {inner:?}"), NodeKind::Gate, String::new(), Subject::Bracket(part.clone()));
            self.inputs(gate, part, inner, requirements);
            gate
        } else {
            self.cause(part)
        };
        self.tag(from, requirements);
        self.link(from, to, EdgeKind::Operand { slot, negated });
    }

    fn rules(&mut self, all: &[RuleBranch]) {
        for (_, effect) in all.iter().flat_map(|each| &each.effects) {
            *self.setters.entry(effect_id(effect)).or_default() += 1;
            *self.setters.entry(format!("result {}", key(&effect.target))).or_default() += 1;
        }
        let mut previous = None;
        for (index, each) in all.iter().enumerate() {
            let chained = each.continues || all.get(index + 1).is_some_and(|next| next.continues);
            if chained || !self.classic(each) {
                let rule = self.rule(each);
                if let Some(previous) = previous.filter(|_| each.continues) {
                    self.link(previous, rule, EdgeKind::Else);
                }
                previous = Some(rule);
            }
        }
    }

    /// Draws a rule with no node of its own, if that can be done.
    fn classic(&mut self, each: &RuleBranch) -> bool {
        let [(index, effect)] = each.effects[..] else { return false };
        let (condition, place) = (each.branch.condition.as_ref(), each.place);
        let only_rule = self.setters[&format!("result {}", key(&effect.target))] == 1;
        let flag = self.nodes.get_index_of(&flag_id(&effect.target));
        let defines =
            flag.filter(|_| only_rule && condition.is_none() && !matches!(effect.value.kind, ExprKind::Flag(_)));
        if let Some(node) = defines {
            let slot = Slot { place: Place { part: Part::Value(index), ..place }, path: Vec::new() };
            self.tag(node, each.requirements);
            self.inputs(node, &effect.value, slot, each.requirements);
            return true;
        }
        let simple = condition.is_some_and(|whole| !matches!(whole.kind, ExprKind::And(_) | ExprKind::Or(_)));
        let alone = self.setters[&effect_id(effect)] == 1;
        if !(alone || simple && each.lead == Lead::None) {
            return false;
        }
        let node = self.set_by(effect, each);
        let slot = Slot { place, path: Vec::new() };
        match condition {
            Some(condition) if alone => self.inputs(node, condition, slot, each.requirements),
            Some(condition) => self.operand(node, condition, slot, each.requirements),
            None => {}
        }
        if alone && (each.lead != Lead::None || condition.is_none()) {
            let always = condition.is_none() && (only_rule || effect.op.is_some());
            self.nodes[node].caption = if always { "always" } else { each.opening() }.to_owned();
        }
        true
    }

    fn set_by(&mut self, effect: &Effect<String>, each: &RuleBranch) -> usize {
        let node = self.effect(effect);
        self.tag(node, each.requirements);
        self.nodes[node].branches.push(each.branch.span);
        if self.setters[&effect_id(effect)] > 1 {
            self.nodes[node].join = Some(Join::Or);
        }
        node
    }

    fn rule(&mut self, each: &RuleBranch) -> usize {
        let (id, place) = (format!("rule {:?}", each.place), each.place);
        let node = self.node(id, NodeKind::Gate, each.opening().to_owned(), Subject::Rule(place));
        self.tag(node, each.requirements);
        self.nodes[node].caption = each.requirements.join(", ");
        self.nodes[node].branches.push(each.branch.span);
        if let Some(condition) = &each.branch.condition {
            self.inputs(node, condition, Slot { place, path: Vec::new() }, each.requirements);
        }
        for (index, effect) in &each.effects {
            let to = self.set_by(effect, each);
            self.link(node, to, EdgeKind::Sets(Place { part: Part::Value(*index), ..place }));
        }
        node
    }

    fn validity(&mut self, line: usize, statement: &Statement) {
        let (condition, text, caption) = match &statement.kind {
            StatementKind::Require(condition) => (condition, "must hold", "or the input is rejected"),
            StatementKind::Never(condition) => (condition, "cannot occur", "no test uses it"),
            _ => return,
        };
        let place = Place { line, branch: 0, part: Part::Condition };
        let node = self.node(format!("validity {line}"), NodeKind::Validity, text.to_owned(), Subject::Validity(place));
        caption.clone_into(&mut self.nodes[node].caption);
        self.tag(node, &statement.requirements);
        self.inputs(node, condition, Slot { place, path: Vec::new() }, &statement.requirements);
    }

    fn sketch(&mut self, sketch: &Sketch) {
        match sketch {
            Sketch::Cause(condition) => simple_conditions(condition).into_iter().for_each(|each| _ = self.cause(each)),
            Sketch::Effect(effect) => _ = self.effect(effect),
            Sketch::Any(effect) => {
                let Some(node) = self.nodes.get_index_of(&effect_id(effect)) else { return };
                if self.edges.iter().filter(|edge| edge.to == node).count() < 2 {
                    self.nodes[node].join = Some(Join::Or);
                }
            }
        }
    }

    /// Links the nodes that write and read each field.
    fn variables(&mut self) {
        let mut uses: FxHashMap<String, (Vec<usize>, Vec<usize>)> = FxHashMap::default();
        for (index, node) in self.nodes.values().enumerate() {
            let (read, written) = match &node.subject {
                Subject::Condition(condition) => (mentions(condition), None),
                Subject::Effect(effect) => (mentions(&effect.value), Some(key(&effect.target))),
                _ => continue,
            };
            for name in read.into_iter().filter(|name| Some(name) != written.as_ref()) {
                uses.entry(name).or_default().1.push(index);
            }
            written.into_iter().for_each(|name| uses.entry(name).or_default().0.push(index));
        }
        for (name, field) in self.fields.clone() {
            let (writers, readers) = uses.remove(&name).unwrap_or_default();
            let conditions = readers.iter().filter(|reader| self.nodes[**reader].kind == NodeKind::Cause).count();
            // A lone condition or a final value names its field already.
            let evident = if writers.is_empty() { readers.len() == 1 && conditions == 1 } else { readers.is_empty() };
            let node = match field.kind {
                Type::Flag => self.flag(field),
                _ if evident => continue,
                _ => self.variable(field, conditions),
            };
            writers.into_iter().for_each(|writer| self.link(writer, node, EdgeKind::Data));
            readers.into_iter().for_each(|reader| self.link(node, reader, EdgeKind::Data));
        }
    }

    fn variable(&mut self, field: &Declaration, conditions: usize) -> usize {
        let (id, name) = (format!("variable {}", key(&field.name)), field.name.clone());
        let node = self.node(id, NodeKind::Variable, name.clone(), Subject::Variable(name));
        let caption = match (&field.kind, field.role) {
            _ if conditions > 1 => "one value at a time",
            (_, Role::Input) => "input",
            _ => "result",
        };
        caption.clone_into(&mut self.nodes[node].caption);
        node
    }
}
