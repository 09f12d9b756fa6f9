//! Steps between states and flows between nodes, as forms describe them.

use super::typed::tags;
use super::{Draft, Edited, gone, key};
use crate::model::behaviour::syntax::{Behaviour, Flow, StepSyntax, Verdict};
use crate::model::syntax::*;
use crate::text::Span;
use crate::text::spaced;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StepForm {
    /// Its index in [`Draft::lines`]; `None` for a new one.
    pub line: Option<usize>,
    pub requirements: String,
    pub action: String,
    /// None means every state.
    pub sources: Vec<String>,
    pub guard: String,
    pub verdict: Verdict,
    pub condition: String,
    pub updates: String,
    /// One on each line.
    pub responses: String,
    pub target: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FlowForm {
    /// Its index in [`Draft::lines`]; `None` for a new one.
    pub line: Option<usize>,
    pub requirements: String,
    pub from: String,
    pub to: String,
    pub label: String,
    pub guard: String,
    pub is_else: bool,
}

fn written(condition: &Option<Expr<String>>) -> String {
    condition.as_ref().map(ToString::to_string).unwrap_or_default()
}

impl StepForm {
    /// The step that fills a gap: refused, impossible, or accepted with no change.
    pub fn filling(missing: &MissingStep, verdict: Verdict) -> Self {
        let (action, guard) = (missing.action.clone(), missing.guard.clone().unwrap_or_default());
        Self { action, sources: missing.state.iter().cloned().collect(), guard, verdict, ..Self::default() }
    }

    pub fn at(text: &str, line: usize) -> Option<Self> {
        let draft = Draft::new(text);
        let (_, statement, Behaviour::Step(step)) = draft.behaviours().find(|(own, ..)| *own == line)? else {
            return None;
        };
        let (responses, updates): (Vec<_>, Vec<_>) = (step.effects.iter())
            .partition(|effect| effect.value.kind == ExprKind::Flag(true) && draft.field(&effect.target).is_none());
        Some(Self {
            line: Some(line),
            requirements: statement.requirements.join(", "),
            action: step.action.clone(),
            sources: step.sources.clone(),
            guard: written(&step.guard),
            verdict: step.verdict,
            condition: written(&step.condition),
            updates: updates.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
            responses: responses.iter().map(|effect| &*effect.target).collect::<Vec<_>>().join("\n"),
            target: step.target.clone(),
        })
    }

    /// What its verdict leaves no room for is dropped.
    pub fn save(&self, text: &str) -> Edited {
        let mut draft = Draft::new(text);
        let (action, sources) = (spaced(&self.action), self.sources.clone());
        if action.is_empty() {
            return Err("Name the action, such as “log in”.".to_owned());
        }
        let mut step = StepSyntax { action, sources, verdict: self.verdict, ..StepSyntax::default() };
        if self.verdict == Verdict::Accepted {
            step.effects = draft.typed_updates(&self.updates)?;
            step.condition = draft.typed_condition(&self.condition, false)?;
            step.target.clone_from(&self.target);
        }
        step.guard = draft.typed_condition(&self.guard, false)?;
        let response = |target| Effect { span: Span::default(), target, op: None, value: ExprKind::Flag(true).into() };
        let responses = self.responses.lines().map(spaced).filter(|response| !response.is_empty());
        step.effects.extend(responses.filter(|_| self.verdict != Verdict::Impossible).map(response));
        let mut requirements = tags(&self.requirements)?;
        if requirements.is_empty() && self.line.is_none() {
            requirements.push(draft.free_id());
        }
        draft.put(self.line, Behaviour::Step(step), requirements)?;
        draft.finish()
    }
}

impl FlowForm {
    pub fn at(text: &str, line: usize) -> Option<Self> {
        let draft = Draft::new(text);
        let (_, statement, Behaviour::Flow(flow)) = draft.behaviours().find(|(own, ..)| *own == line)? else {
            return None;
        };
        Some(Self {
            line: Some(line),
            requirements: statement.requirements.join(", "),
            from: flow.from.clone(),
            to: flow.to.clone(),
            label: flow.label.clone().unwrap_or_default(),
            guard: written(&flow.guard),
            is_else: flow.is_else,
        })
    }

    /// A new input keeps its value along a path, so that no test meets conditions that contradict each other.
    pub fn save(&self, text: &str) -> Edited {
        let mut draft = Draft::new(text);
        let flow = Behaviour::Flow(Flow {
            from: self.from.clone(),
            to: self.to.clone(),
            label: Some(spaced(&self.label)).filter(|label| !label.is_empty()),
            guard: if self.is_else { None } else { draft.typed_condition(&self.guard, true)? },
            is_else: self.is_else,
        });
        let shown = key(&flow.to_string());
        if draft.behaviours().any(|(line, _, other)| Some(line) != self.line && key(&other.to_string()) == shown) {
            return Err("That flow is there already.".to_owned());
        }
        draft.put(self.line, flow, tags(&self.requirements)?)?;
        draft.finish()
    }
}

/// Deletes a step or a flow. A step that also applies in other states is only taken from `state`.
pub fn delete(text: &str, line: usize, state: Option<&str>) -> Edited {
    let mut draft = Draft::new(text);
    match (draft.kind_mut(line)?, state) {
        (StatementKind::Behaviour(Behaviour::Step(step)), Some(state)) if step.sources.len() != 1 => {
            let mut sources = std::mem::take(&mut step.sources);
            if sources.is_empty() {
                sources.extend(draft.places().into_iter().cloned());
            }
            sources.retain(|source| key(source) != key(state));
            match draft.kind_mut(line)? {
                StatementKind::Behaviour(Behaviour::Step(step)) if !sources.is_empty() => step.sources = sources,
                _ => draft.lines[line] = None,
            }
        }
        (StatementKind::Behaviour(Behaviour::Step(_) | Behaviour::Flow(_)), _) => draft.lines[line] = None,
        _ => return Err(gone()),
    }
    draft.finish()
}

/// Says that all that no step states is refused or impossible, or else leaves it missing.
pub fn set_otherwise(text: &str, verdict: Option<Verdict>) -> Edited {
    let mut draft = Draft::new(text);
    draft.remove_behaviours(|each| matches!(each, Behaviour::OtherwiseRefused | Behaviour::OtherwiseImpossible));
    match verdict {
        Some(Verdict::Refused) => draft.add(StatementKind::Behaviour(Behaviour::OtherwiseRefused)),
        Some(Verdict::Impossible) => draft.add(StatementKind::Behaviour(Behaviour::OtherwiseImpossible)),
        _ => {}
    }
    draft.finish()
}

impl Draft<'_> {
    /// Puts a step or flow in the place of another, or adds it.
    fn put(&mut self, line: Option<usize>, behaviour: Behaviour, requirements: Vec<String>) -> Result<(), String> {
        let Some(line) = line else {
            self.add_behaviour(behaviour, requirements);
            return Ok(());
        };
        match self.lines.get_mut(line) {
            Some(Some(Statement { kind: StatementKind::Behaviour(old), requirements: ids, .. }))
                if std::mem::discriminant(old) == std::mem::discriminant(&behaviour) =>
            {
                (*old, *ids) = (behaviour, requirements);
                Ok(())
            }
            _ => Err(gone()),
        }
    }
}

/// A step that a model could have, and does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissingStep {
    /// `None` in a model without named states.
    pub state: Option<String>,
    pub action: String,
    /// Where there are steps whose guards leave a gap: that gap, as model text.
    pub guard: Option<String>,
    /// Why it is wanted.
    pub reason: String,
}
