//! Domain testing: an ON, OFF, IN and OUT point for every comparison, with the outcome depending on it.

use super::design::Design;
use super::edge::{Edge, Side};
use super::goal::{Goal, Source};
use crate::logic::Lit;
use crate::model::syntax::Relation;
use crate::technique::{Role, Technique};

pub const WHY: &str = "The rules compare numbers. Each comparison is tested on both sides, next to its edge and away \
                       from it, with the other conditions set so that the result depends on it.";

/// A row of the domain table, before there are tests to fill it in.
pub struct DomainPlan {
    pub condition: String,
    pub source: Source,
    /// Each with the values that qualify, and its goal.
    pub points: Vec<(Role, String, usize)>,
}

struct Point {
    role: Role,
    values: String,
    lit: Lit,
    detail: &'static str,
}

pub fn goals(design: &mut Design) {
    for site in design.sites.clone().iter() {
        let Some(edge) = design.limited_input(site).map_or_else(|| Edge::at(design, site), |_| None) else { continue };
        let mut plan = DomainPlan { condition: edge.text.clone(), source: site.owner.into(), points: Vec::new() };
        for Point { role, values, lit, detail } in points(design, &edge) {
            let goal = edge.goal(design, Technique::Domain, role.point_of(&edge.text), lit);
            plan.points.push((role, values, design.goals.len()));
            design.goals.push(Goal { at_edge: matches!(role, Role::On | Role::Off), ..goal.because(detail) });
        }
        design.domains.push(plan);
    }
}

fn points(design: &mut Design, edge: &Edge) -> Vec<Point> {
    if let Relation::Equal | Relation::Unequal = edge.relation {
        let (at, beside) = if edge.relation == Relation::Equal { (Role::On, Role::Out) } else { (Role::Off, Role::In) };
        let wanted = [
            (at, Relation::Equal, "", "exactly the value named"),
            (beside, Relation::Less, "< ", "a value below the one named"),
            (beside, Relation::Greater, "> ", "a value above the one named"),
        ];
        let point = |(role, relation, sign, detail)| Point {
            role,
            values: format!("{sign}{}", edge.threshold()),
            lit: edge.stands(design, relation, 0),
            detail,
        };
        return wanted.map(point).into();
    }
    let (inside, outside) = (edge.side(design, edge.relation), edge.side(design, edge.relation.negated()));
    let [on, within] = edge.values(design, &inside).unwrap_or_default();
    let [off, without] = edge.values(design, &outside).unwrap_or_default();
    let nearness = |side: &Side| if side.is_adjacent() { "" } else { "no value nearer the limit shows in the result" };
    vec![
        Point { role: Role::On, values: on, lit: inside.near, detail: nearness(&inside) },
        Point { role: Role::Off, values: off, lit: outside.near, detail: nearness(&outside) },
        Point { role: Role::In, values: within, lit: inside.far, detail: "it is away from the limit" },
        Point { role: Role::Out, values: without, lit: outside.far, detail: "it is away from the limit" },
    ]
}
