//! Boundary value analysis: the values at each edge, with two or three values to an edge.

use super::design::Design;
use super::edge::{Edge, is_strict};
use crate::logic::Lit;
use crate::model::syntax::Relation;
use crate::suite::Technique;

pub const WHY: &str = "Faults gather at the ends of ranges, so each end is tested with the last value inside it and \
                       the first outside.";

pub fn goals(design: &mut Design) {
    for site in design.sites.clone().iter() {
        let limit = design.limited_input(site).is_some();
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

type BoundaryValue = (String, &'static str, Lit);

fn is_equality(edge: &Edge) -> bool {
    matches!(edge.relation, Relation::Equal | Relation::Unequal)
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
