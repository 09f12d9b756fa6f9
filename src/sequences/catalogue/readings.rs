//! Goals about conditions: each deciding either way, and the domain points of comparisons.

use super::{Catalogue, Phase, Want};
use crate::logic::{Interval, UNBOUNDED};
use crate::model::syntax::Relation;
use crate::sequences::Study;
use crate::sequences::record::PARTS;
use crate::suite::{Role, Technique};
use rustc_hash::FxHashMap;

impl Catalogue {
    /// ON and OFF are the values nearest the edge that some sequence reaches.
    pub(super) fn add_readings(&mut self, study: &Study) {
        let design = &study.design;
        let mut nearest: FxHashMap<(usize, bool), i128> = FxHashMap::default();
        for reading in study.map.arcs.iter().flat_map(|arc| &arc.record.readings) {
            let known = nearest.entry((reading.probe, reading.holds)).or_insert(reading.excess);
            *known = std::cmp::min_by_key(*known, reading.excess, |excess| excess.abs());
        }
        for (at, probe) in study.program.probes.iter().enumerate() {
            let (requirements, written) =
                (design.requirements(probe.site.owner.into()), design.model.show(probe.site.expr));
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
            for (role, holds, excess) in points(edge.relation, |holds| nearest.get(&(at, holds)).copied().unwrap_or(0))
            {
                if design.uses(technique) && (technique == Technique::Domain || matches!(role, Role::On | Role::Off)) {
                    let text =
                        format!("{} point of {written}", ["the ON", "the OFF", "an IN", "an OUT"][role as usize]);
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
    match relation {
        Relation::Equal => {
            vec![(Role::On, true, Interval::only(0)), (Role::Out, false, below(0)), (Role::Out, false, above(0))]
        }
        Relation::Unequal => {
            vec![(Role::Off, false, Interval::only(0)), (Role::In, true, below(0)), (Role::In, true, above(0))]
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
    let threshold: rust_decimal::Decimal = edge.threshold().parse().ok()?;
    Some(edge.measure.written(threshold.checked_add(crate::logic::decimal(excess, PARTS)?.0)?))
}
