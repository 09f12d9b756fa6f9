//! The amounts that mean nothing where a result turns the whole case down.

use super::checked::{Model, Node};
use super::syntax::{Role, Type};
use rustc_hash::FxHashSet;

impl Model {
    /// Each result that is marked as a `rejection`, with the amounts that tests leave out where it holds.
    pub fn rejections(&self) -> Vec<(usize, Vec<usize>)> {
        let marked = (0..self.fields.len()).filter(|at| self.fields[*at].details.rejection && !self.has_behaviour());
        marked.filter_map(|at| Some((at, self.voided_by(at)?))).collect()
    }

    /// An amount stands if the rejection rests on it, if it reads the rejection, or if it is set under the same condition.
    fn voided_by(&self, rejection: usize) -> Option<Vec<usize>> {
        let own = Node::Stage(self.fields[rejection].stage?);
        let [mut before, mut after] = [(); 2].map(|()| FxHashSet::from_iter([own]));
        for &node in self.order.iter().rev() {
            before.extend(before.contains(&node).then(|| self.needs(node)).into_iter().flatten());
        }
        for &node in &self.order {
            after.extend(self.needs(node).iter().any(|needed| after.contains(needed)).then_some(node));
        }
        let occasions = |field: usize| {
            let conditional = self.rules_setting(field).map(|at| &self.rules[at]).filter(|rule| rule.is_conditional());
            conditional.map(|rule| (rule.after, rule.condition.as_ref().map(|condition| self.source(condition))))
        };
        let rejecting: FxHashSet<_> = occasions(rejection).collect();
        let is_voided = |at: &usize| {
            let field = &self.fields[*at];
            field.role == Role::Output
                && matches!(field.kind, Type::Number { .. })
                && field.stage.map(Node::Stage).is_some_and(|node| !before.contains(&node) && !after.contains(&node))
                && !occasions(*at).any(|occasion| rejecting.contains(&occasion))
        };
        Some((0..self.fields.len()).filter(is_voided).collect::<Vec<_>>()).filter(|amounts| !amounts.is_empty())
    }
}
