//! Puts the rows of a model's independent groups together into whole tests.

use super::aims::{Aim, Aims};
use super::pack::{Packer, Row};
use super::polish::{polish, wishes};
use super::shrink::{Budget, shrink, without_redundant};
use crate::logic::{Evaluator, Point};
use crate::options::Effort;
use crate::techniques::Design;
use fixedbitset::FixedBitSet;

/// The work that shrinking may take for a whole model at normal effort.
const SHRINKING_WORK: u64 = 500_000;

/// Points that together meet the aims marked in `open`, which has a set for each group.
/// `progress` is told how many aims are met.
pub fn assemble(design: &mut Design, aims: &Aims, open: &[FixedBitSet], progress: &mut dyn FnMut(usize)) -> Vec<Point> {
    let effort = match design.options.effort {
        Effort::Quick => 0,
        Effort::Normal => 1,
        Effort::Thorough => 30,
    };
    let (logic, seed) = (&mut design.logic, design.options.seed);
    let mut packer = Packer::new(&logic.terms, seed);
    let wishes = wishes(logic);
    let total: usize = open.iter().map(|open| open.count_ones(..)).sum();
    let mut done = 0;
    let mut base = vec![0; logic.model.fields.len()];
    let mut parts: Vec<(usize, Vec<Point>, Vec<Point>)> = Vec::new();
    for (group, own) in aims.groups.iter().enumerate() {
        let Some(ordinary) = &own.ordinary else { continue };
        let (fields, valid) = (&logic.groups.all[group].fields, logic.groups.all[group].valid);
        packer.inputs = fields.iter().copied().filter(|field| logic.model.fields[*field].is_input()).collect();
        let plain = Aim::new(&logic.terms, valid, valid, ordinary.clone());
        let mut filler = packer.pack(&logic.terms, &[plain], vec![0], &mut |_| {});
        filler[0].meets = FixedBitSet::new();
        polish(&mut packer, logic, &[], &mut filler, valid, &wishes[group]);
        packer.inputs.iter().for_each(|input| base[*input] = filler[0].point[*input]);

        let aims: Vec<Aim> = open[group].ones().map(|aim| own.aims[aim].clone()).collect();
        let before = packer.work();
        done += aims.len();
        let rows = packer.pack(&logic.terms, &aims, (0..aims.len()).collect(), &mut |left| progress(done - left));
        let work = effort * SHRINKING_WORK * aims.len() as u64 / total.max(1) as u64;
        let budget = Budget { work, first_round: packer.work() - before, effort };
        let mut rows = shrink(&mut packer, &logic.terms, &aims, rows, budget, seed);
        polish(&mut packer, logic, &aims, &mut rows, valid, &wishes[group]);
        let mut at = Evaluator::default();
        let (good, bad) = without_redundant(rows).into_iter().map(|row: Row| row.point).partition(|point| {
            at.go_to(point);
            at.holds(&logic.terms, valid)
        });
        parts.push((group, good, bad));
    }

    let with = |mut whole: Point, group: usize, part: &Point| {
        logic.groups.all[group].fields.iter().for_each(|field| whole[*field] = part[*field]);
        whole
    };
    // Groups with fewer valid rows start over, which varies what their rows are combined with.
    let valid = (0..parts.iter().map(|(_, good, _)| good.len()).max().unwrap_or(0)).map(|index| {
        let filled = parts.iter().filter(|(_, good, _)| !good.is_empty());
        filled.fold(base.clone(), |whole, (group, good, _)| with(whole, *group, &good[index % good.len()]))
    });
    let invalid = parts.iter().flat_map(|(group, _, bad)| bad.iter().map(|part| with(base.clone(), *group, part)));
    valid.chain(invalid).collect()
}
