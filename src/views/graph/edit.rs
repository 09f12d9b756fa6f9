//! What each gesture in the graph does to the model text.

use super::build::{condition_id, effect_id};
use super::*;
use crate::model::edit::fields::{FieldForm, FieldKind};
use crate::model::edit::rules::{ConditionForm, EffectForm};
use crate::model::edit::{Draft, Edited, Part, Sketch, erased, gone, key, mentions, negated};
use crate::model::syntax::*;
use crate::text::spaced;

/// Nodes and edges are given by their index in the graph of the text that is edited.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    AddCause(ConditionForm),
    /// A `default` holds where no other rule sets the result.
    AddEffect {
        form: EffectForm,
        default: bool,
    },
    AddIntermediate {
        name: String,
        join: Join,
    },
    /// A new validity rule, that the node must hold or that it `never` does.
    Constrain {
        node: usize,
        never: bool,
    },
    Connect {
        from: usize,
        to: usize,
    },
    Negate {
        edge: usize,
    },
    Disconnect {
        edge: usize,
    },
    SetJoin {
        node: usize,
        join: Join,
    },
    Rename {
        node: usize,
        name: String,
    },
    ChangeCause {
        node: usize,
        form: ConditionForm,
    },
    ChangeEffect {
        node: usize,
        form: EffectForm,
    },
    Delete {
        node: usize,
    },
}

/// Steps and flows are not in this graph, so a change to a cause or an effect leaves them alone.
fn is_drawn(statement: &Statement) -> bool {
    !matches!(statement.kind, StatementKind::Behaviour(_))
}

pub fn apply(text: &str, edit: &Edit) -> Edited {
    let graph = Graph::new(text);
    let mut editor = Editor { draft: Draft::new(text), graph: &graph, replaced: None };
    editor.edit(edit)?;
    // A field's new name or its deletion reaches the sketches, but not the nodes of the old graph.
    let field = match edit {
        Edit::Rename { node, .. } | Edit::Delete { node } => match &graph.nodes[*node].subject {
            Subject::Flag(name) | Subject::Variable(name) => Some(key(name)),
            _ => None,
        },
        _ => None,
    };
    let uses = |node: &Node, field: &String| match &node.subject {
        Subject::Condition(condition) => mentions(condition).contains(field),
        Subject::Effect(effect) => mentions(&effect.value).contains(field),
        _ => false,
    };
    let replaced = editor.replaced;
    let stays = |node: &&Node| Some(&node.id) != replaced.as_ref() && !field.iter().any(|field| uses(node, field));
    let kept = graph.nodes.iter().filter(stays);
    keep_drawn(&editor.draft.finish()?, kept)
}

/// Sketches the nodes and joins that no rule holds any more, and drops the sketches that a rule now holds.
fn keep_drawn<'a>(text: &str, before: impl Iterator<Item = &'a Node>) -> Edited {
    let mut draft = Draft::new(text);
    let mut wanted = std::mem::take(&mut draft.sketches);
    let text = draft.finish()?;
    let (mut draft, written) = (Draft::new(&text), Graph::new(&text));
    for node in before {
        match &node.subject {
            Subject::Condition(condition) if matches!(condition.kind, ExprKind::Compare(..)) => {
                wanted.push(Sketch::Cause(condition.clone()));
            }
            Subject::Effect(effect) => wanted.push(Sketch::Effect(effect.clone())),
            _ => {}
        }
        wanted.extend(own_effect(node).filter(|_| node.join == Some(Join::Or)).map(Sketch::Any));
    }
    let mut inputs: rustc_hash::FxHashMap<&str, usize> = written.nodes.iter().map(|node| (&*node.id, 0)).collect();
    for edge in written.edges.iter().filter(|edge| edge.kind != EdgeKind::Data) {
        *inputs.entry(&written.nodes[edge.to].id).or_default() += 1;
    }
    let mut seen = rustc_hash::FxHashSet::default();
    wanted.retain(|sketch| {
        let needed = match sketch {
            Sketch::Cause(condition) => !inputs.contains_key(&*condition_id(condition)),
            Sketch::Effect(effect) => {
                !inputs.contains_key(&*effect_id(effect)) && draft.field(&effect.target).is_some()
            }
            Sketch::Any(effect) => {
                inputs.get(&*effect_id(effect)).is_none_or(|count| *count < 2) && draft.field(&effect.target).is_some()
            }
        };
        needed && seen.insert(key(&sketch.to_string()))
    });
    draft.sketches = wanted;
    draft.finish()
}

/// The effect that makes an effect node or an intermediate true.
fn own_effect(node: &Node) -> Option<Effect<String>> {
    match &node.subject {
        Subject::Flag(name) if node.takes() => Some(affirming(name)),
        Subject::Effect(effect) => Some(effect.clone()),
        _ => None,
    }
}

fn affirming(name: &str) -> Effect<String> {
    Effect { span: Span::default(), target: name.to_owned(), op: None, value: ExprKind::Flag(true).into() }
}

fn group(join: Join, parts: Vec<Expr<String>>) -> Expr<String> {
    [ExprKind::And, ExprKind::Or][join as usize](parts).into()
}

fn as_condition(node: &Node) -> Result<Expr<String>, String> {
    match &node.subject {
        Subject::Flag(name) => Ok(ExprKind::Name(name.clone()).into()),
        Subject::Condition(condition) | Subject::Bracket(condition) => Ok(condition.clone()),
        _ => {
            Err(format!("“{}” is not a condition. Add a cause that compares its value, and connect that.", node.name()))
        }
    }
}

struct Editor<'a> {
    draft: Draft<'a>,
    graph: &'a Graph,
    /// The id of a node that is not to come back as it was.
    replaced: Option<String>,
}

impl Editor<'_> {
    fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        let graph = self.graph;
        let node = |index: &usize| graph.nodes.get(*index).ok_or_else(gone);
        let edge = |index: &usize| graph.edges.get(*index).map(|edge| &edge.kind).ok_or_else(gone);
        match edit {
            Edit::AddCause(form) => {
                let condition = self.draft.checked_condition(form)?;
                self.unique(&condition_id(&condition))?;
                self.draft.sketches.push(Sketch::Cause(condition));
            }
            Edit::AddEffect { form, default } => {
                let effect = self.draft.checked_effect(form)?;
                if *default {
                    self.draft.add_rule(Lead::None, None, vec![effect]);
                } else {
                    self.unique(&effect_id(&effect))?;
                    self.draft.sketches.push(Sketch::Effect(effect));
                }
            }
            Edit::AddIntermediate { name, join } => {
                self.draft.add_field(&FieldForm::new(name, Role::Hidden, FieldKind::Flag))?;
                let name = spaced(name);
                self.draft.sketches.extend((*join == Join::Or).then(|| Sketch::Any(affirming(&name))));
            }
            Edit::Constrain { node: index, never } => {
                let kind = if *never { StatementKind::Never } else { StatementKind::Require };
                self.draft.add(kind(as_condition(node(index)?)?));
            }
            Edit::Connect { from, to } => {
                let (source, target) = (node(from)?, node(to)?);
                if graph.edges.iter().any(|edge| (edge.from, edge.to) == (*from, *to) && edge.kind != EdgeKind::Data) {
                    return Err(format!("“{}” is connected to “{}” already.", source.name(), target.name()));
                }
                if graph.reach(&[*to], false)[*from] {
                    return Err(format!("That would make “{}” depend on itself.", target.name()));
                }
                self.connect(source, target)?;
            }
            Edit::Negate { edge: index } => {
                let EdgeKind::Operand { slot, .. } = edge(index)? else {
                    return Err("Only an arrow from a condition can be negated.".to_owned());
                };
                let operand = self.at(slot)?;
                *operand = negated(operand.clone());
            }
            Edit::Disconnect { edge: index } => match edge(index)? {
                EdgeKind::Operand { slot, .. } => *self.at(slot)? = erased(),
                EdgeKind::Sets(place) => *self.draft.expression_mut(*place, &[])? = erased(),
                _ => {
                    return Err(
                        "This line follows from the nodes that it joins. Change or delete one of them.".to_owned()
                    );
                }
            },
            Edit::SetJoin { node: index, join } => self.set_join(node(index)?, *join)?,
            Edit::Rename { node: index, name } => {
                let (Subject::Flag(old) | Subject::Variable(old)) = &node(index)?.subject else { return Err(gone()) };
                let form = FieldForm { name: name.clone(), ..FieldForm::of(self.draft.field(old).ok_or_else(gone)?.1) };
                self.draft.change_field(old, &form)?;
            }
            Edit::ChangeCause { node: index, form } => {
                let new = self.draft.checked_condition(form)?;
                let old = as_condition(node(index)?)?;
                self.draft.among(is_drawn, |draft| draft.replace_condition(&old, &new));
                self.replaced = Some(node(index)?.id.clone());
            }
            Edit::ChangeEffect { node: index, form } => {
                let new = self.draft.checked_effect(form)?;
                self.replace_effect(node(index)?, &new);
            }
            Edit::Delete { node: index } => self.delete(node(index)?)?,
        }
        Ok(())
    }

    fn at(&mut self, slot: &Slot) -> Result<&mut Expr<String>, String> {
        self.draft.expression_mut(slot.place, &slot.path)
    }

    fn unique(&self, id: &str) -> Result<(), String> {
        self.graph
            .find(id)
            .map_or(Ok(()), |node| Err(format!("“{}” is in the graph already.", self.graph.nodes[node].name())))
    }

    fn connect(&mut self, source: &Node, target: &Node) -> Result<(), String> {
        if let (Subject::Rule(place), Some(effect)) = (&source.subject, own_effect(target)) {
            self.as_rule(target)?;
            self.draft.branch_mut(*place)?.effects.push(effect);
            return Ok(());
        }
        let condition = as_condition(source)?;
        if let Some(slot) = &target.slot {
            let whole = self.at(slot)?;
            match &mut whole.kind {
                ExprKind::And(parts) | ExprKind::Or(parts) => parts.push(condition),
                _ => *whole = group(target.join.unwrap_or(Join::And), vec![whole.clone(), condition]),
            }
            return Ok(());
        }
        if let Subject::Rule(place) = target.subject {
            self.draft.branch_mut(place)?.condition = Some(condition);
            return Ok(());
        }
        let mut effect = own_effect(target)
            .ok_or_else(|| format!("“{}” is an input, so no arrow can lead to it.", target.name()))?;
        let (mut unconditional, mut has_rules) = (None, false);
        for (line, _, rule) in self.draft.rules() {
            for branch in &rule.branches {
                has_rules |= branch.effects.iter().any(|other| key(&other.target) == key(&effect.target));
                if target.branches == [branch.span]
                    && branch.condition.is_none()
                    && rule.branches.len() == 1
                    && branch.effects.len() == 1
                {
                    unconditional = Some(Place { line, branch: 0, part: Part::Condition });
                }
            }
        }
        if let Some(place) = unconditional {
            self.draft.branch_mut(place)?.condition = Some(condition);
        } else if matches!(target.subject, Subject::Flag(_)) && !has_rules {
            // `x = c` says both when it holds and when it does not, so nothing has to be assumed.
            effect.value = condition;
            self.draft.add_rule(Lead::None, None, vec![effect]);
        } else {
            self.draft.add_rule(Lead::None, Some(condition), vec![effect]);
        }
        Ok(())
    }

    /// Turns `x = c` into `if c then x`, so that another rule for `x` adds to it.
    fn as_rule(&mut self, node: &Node) -> Result<(), String> {
        let Some(Slot { place: place @ Place { part: Part::Value(_), .. }, .. }) = node.slot else { return Ok(()) };
        let condition = std::mem::replace(self.draft.expression_mut(place, &[])?, ExprKind::Flag(true).into());
        self.draft.branch_mut(place)?.condition = Some(condition);
        Ok(())
    }

    fn set_join(&mut self, node: &Node, join: Join) -> Result<(), String> {
        self.replaced = Some(node.id.clone());
        if let Some(slot) = &node.slot {
            let whole = self.at(slot)?;
            if let ExprKind::And(parts) | ExprKind::Or(parts) = &mut whole.kind {
                *whole = group(join, std::mem::take(parts));
                return Ok(());
            }
        } else if node.branches.len() > 1 {
            return Err(format!("Several rules lead to “{}”, and any of them is enough.", node.name()));
        }
        let effect = own_effect(node).ok_or("Connect a second input first.")?;
        self.draft.sketches.retain(|sketch| !matches!(sketch, Sketch::Any(other) if effect_id(other) == node.id));
        self.draft.sketches.extend((join == Join::Or).then_some(Sketch::Any(effect)));
        Ok(())
    }

    fn replace_effect(&mut self, node: &Node, new: &Effect<String>) {
        self.draft.among(is_drawn, |draft| {
            draft.effects_mut().filter(|effect| effect_id(effect) == node.id).for_each(|effect| *effect = new.clone());
        });
        self.replaced = Some(node.id.clone());
    }

    fn delete(&mut self, node: &Node) -> Result<(), String> {
        self.replaced = Some(node.id.clone());
        match (&node.subject, &node.slot) {
            (Subject::Flag(name) | Subject::Variable(name), _) => self.draft.delete_field(name)?,
            (Subject::Condition(condition), _) => {
                _ = self.draft.among(is_drawn, |draft| draft.replace_condition(condition, &erased()))
            }
            (Subject::Effect(effect), _) => {
                self.replace_effect(node, &Effect { value: erased(), ..effect.clone() });
                self.draft.drop_erased_sketches();
            }
            (Subject::Rule(place), _) => self.draft.branch_mut(*place)?.effects.clear(),
            (_, slot) => *self.at(slot.as_ref().ok_or_else(gone)?)? = erased(),
        }
        Ok(())
    }
}
