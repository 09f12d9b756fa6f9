//! Boundary value analysis: the values at each edge, with two or three values to an edge.

use super::design::Design;
use super::edge::{Edge, is_strict};
use super::goal::Goal;
use super::sites::{Owner, Site};
use crate::logic::Lit;
use crate::model::syntax::{ExprKind, Relation};
use crate::solver::Proof;
use crate::technique::Technique;

pub const WHY: &str = "Faults gather at the ends of ranges, so each end is tested with the last value inside it and \
                       the first outside.";

pub fn goals(design: &mut Design) {
    for site in design.sites.clone().iter() {
        let limit = design.limited_input(site).is_some();
        if limit {
            masked_limit(design, site)
        } else {
            varying_threshold(design, site)
        }
        // Domain testing has the two values at a rule's edge as its ON and OFF points.
        let two_wanted = limit || !design.uses(Technique::Domain);
        if !two_wanted && !design.options.three_value {
            continue;
        }
        let Some(edge) = Edge::at(design, site) else { continue };
        let mut values = if two_wanted { two_values(design, &edge, limit) } else { Vec::new() };
        if design.options.three_value {
            values.extend(neighbours(design, &edge));
        }
        for (text, detail, point) in values {
            let goal = edge.goal(design, Technique::Boundary, text, point);
            design.goals.push(goal.because(detail));
        }
    }
}

/// Where a validity rule also rejects all that lies past a limit, the first value there is tested all the same.
fn masked_limit<'m>(design: &mut Design<'m>, site: &Site<'m>) {
    let Owner::Constraint(at) = site.owner else { return };
    if design.ask(design.logic.others_kept[at], site.truth.no) != Proof::Impossible {
        return;
    }
    let edge = Edge::at(design, site);
    let outside = edge.as_ref().map_or(site.truth.no, |edge| edge.within(design, edge.relation.negated(), 1));
    let text = format!("the input fails {}", design.model.show(site.expr));
    let goal = Goal::new(Technique::Boundary, site.owner.into(), text, design.within_other_limits(at), outside);
    design.add_if_possible(
        goal.because("it must be rejected, though a validity rule says so too").explaining(design.input_of(site)),
    );
}

/// A comparison with a result that rules set to different numbers has an edge for each of them.
fn varying_threshold<'m>(design: &mut Design<'m>, site: &Site<'m>) {
    let model = design.model;
    let ExprKind::Compare(_, left, right) = &site.expr.kind else { return };
    let is_table = |field: &usize| {
        let mut effects = model.effects_on(*field).into_iter();
        effects.len() > 1
            && effects.all(|effect| effect.op.is_none() && matches!(effect.value.kind, ExprKind::Number(_)))
    };
    let mut sides = [(left, right), (right, left)].into_iter().filter(|(_, other)| !model.fields_in(other).is_empty());
    let Some(table) = sides.find_map(|(side, _)| model.sole_field(side).filter(is_table)) else { return };
    let Some(edge) = Edge::at(design, site).filter(|edge| !is_equality(edge)) else { return };
    for value in model.effects_on(table).into_iter().map(|effect| &effect.value) {
        let number = design.logic.number(value);
        let current = design.logic.terms.relate(Relation::Equal, design.logic.field(table), number).yes;
        for (relation, verb) in
            [(edge.relation, "last value that meets"), (edge.relation.negated(), "first value that fails")]
        {
            let point = [current, edge.within(design, relation, 1)];
            let text = format!("the {verb} {} where {} is {}", edge.text, model.fields[table].name, model.show(value));
            let point = design.logic.terms.and(point);
            let goal = edge.goal(design, Technique::Boundary, text, point);
            design.add_if_possible(goal);
        }
    }
}

type BoundaryValue = (String, &'static str, Lit);

fn is_equality(edge: &Edge) -> bool {
    edge.relation.is_equality()
}

fn two_values(design: &mut Design, edge: &Edge, limit: bool) -> Vec<BoundaryValue> {
    let text = &edge.text;
    if is_equality(edge) {
        let at = (format!("the value named in {text}"), "", edge.stands(design, Relation::Equal, 0));
        return vec![at, (format!("just above the value in {text}"), "", edge.side(design, Relation::Greater).near)];
    }
    let (accepted, rejected) = if limit { ("it must be accepted", "it must be rejected") } else { ("", "") };
    vec![
        (format!("the last value that meets {text}"), accepted, edge.side(design, edge.relation).near),
        (format!("the first value that fails {text}"), rejected, edge.side(design, edge.relation.negated()).near),
    ]
}

/// The neighbours of the stated number that the two values leave out.
fn neighbours(design: &mut Design, edge: &Edge) -> Vec<BoundaryValue> {
    let text = format!("a neighbour of the boundary in {}", edge.text);
    let points = if is_equality(edge) {
        [Relation::Less, Relation::Greater].map(|relation| edge.side(design, relation).near).into()
    } else {
        let including = if is_strict(edge.relation) { edge.relation.negated() } else { edge.relation };
        vec![edge.side(design, including).next(edge, design)]
    };
    points.into_iter().map(|point| (text.clone(), "3-value boundaries test both neighbours", point)).collect()
}
