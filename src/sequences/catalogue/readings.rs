//! Goals about conditions: each deciding either way, and the domain points of comparisons.

use super::{Catalogue, Phase, Want};
use crate::logic::{Interval, UNBOUNDED};
use crate::model::syntax::Relation;
use crate::sequences::Study;
use crate::sequences::record::PARTS;
use crate::suite::{Role, Technique};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use rustc_hash::FxHashMap;

impl Catalogue {
    /// ON and OFF are the values nearest the edge that some sequence reaches.
    pub(super) fn add_readings(&mut self, study: &Study) {
        let design = &study.design;
        let mut nearest: FxHashMap<(usize, bool), i128> = FxHashMap::default();
        for reading in study.map.arcs.iter().flat_map(|arc| &arc.record.readings) {
            let probe = &study.program.probes[reading.probe];
            let equality = probe.edge.as_ref().is_some_and(|(edge, _)| edge.relation.is_equality());
            if equality && reading.excess == 0 {
                continue;
            }
            // The two sides of an equality are told apart by sign.
            let side = if equality { reading.excess > 0 } else { reading.holds };
            let known = nearest.entry((reading.probe, side)).or_insert(reading.excess);
            *known = std::cmp::min_by_key(*known, reading.excess, |excess| excess.abs());
        }
        for (at, probe) in study.program.probes.iter().enumerate() {
            let (requirements, written) = (
                design.requirements(probe.site.owner.into()),
                design.model.show(probe.site.expr) + &study.program.within(probe.action),
            );
            let Some((edge, _)) = &probe.edge else {
                for holds in [true, false].into_iter().filter(|_| design.uses(Technique::CauseEffect)) {
                    let text = format!("“{written}” is {holds}, and decides what happens");
                    self.add(Want::Reading(at, holds, None), (Technique::CauseEffect, Phase::C), text, requirements);
                }
                continue;
            };
            let limit = design.limited_input(&probe.site).is_some();
            let technique =
                if limit || !design.uses(Technique::Domain) { Technique::Boundary } else { Technique::Domain };
            for (role, holds, excess) in points(edge.relation, |side| nearest.get(&(at, side)).copied().unwrap_or(0)) {
                if design.uses(technique) && (technique == Technique::Domain || matches!(role, Role::On | Role::Off)) {
                    let step =
                        edge.step().and_then(|step| step.checked_mul(Decimal::from(PARTS))?.to_i128()).unwrap_or(0);
                    let moved = matches!(role, Role::On | Role::Off) && excess.low.abs() > step;
                    let text =
                        role.point_of(&written) + if moved { ", as near the edge as a sequence gets" } else { "" };
                    self.add(Want::Reading(at, holds, Some(role)), (technique, Phase::C), text, requirements).excess =
                        excess;
                }
            }
        }
    }
}

/// Each domain point of a comparison: its role, whether the comparison holds there, and its distance from the edge.
fn points(relation: Relation, nearest: impl Fn(bool) -> i128) -> Vec<(Role, bool, Interval)> {
    let (below, above) =
        (|end: i128| Interval::new(-UNBOUNDED, end - 1), |end: i128| Interval::new(end + 1, UNBOUNDED));
    let past = |holds: bool, upward: bool| if upward { above(nearest(holds)) } else { below(nearest(holds)) };
    let upward = matches!(relation, Relation::Greater | Relation::AtLeast);
    // An equality has its nearest neighbours; with none on a side, any value there would do.
    let beside = |upward: bool| match nearest(upward) {
        0 => past(upward, upward),
        excess => Interval::only(excess),
    };
    match relation {
        Relation::Equal => vec![
            (Role::On, true, Interval::only(0)),
            (Role::Out, false, beside(false)),
            (Role::Out, false, beside(true)),
        ],
        Relation::Unequal => {
            vec![(Role::Off, false, Interval::only(0)), (Role::In, true, beside(false)), (Role::In, true, beside(true))]
        }
        _ => vec![
            (Role::On, true, Interval::only(nearest(true))),
            (Role::Off, false, Interval::only(nearest(false))),
            (Role::In, true, past(true, upward)),
            (Role::Out, false, past(false, !upward)),
        ],
    }
}

/// The value of a probe's measure that lies `excess` above its edge.
pub fn measured(study: &Study, probe: usize, excess: i128) -> Option<String> {
    let (edge, _) = study.program.probes[probe].edge.as_ref()?;
    let threshold = edge.measure.limit.as_ref()?.at;
    Some(edge.measure.written(threshold.checked_add(crate::logic::decimal(excess, PARTS)?.0)?))
}
