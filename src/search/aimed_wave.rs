//! Paths over plain costs: a wave spreads from the goals towards the start, and the path runs back
//! down its distances.

use crate::engine::{
    Aim, CostSource, Lane, Moves, Net, News, Outcome, TileNet, Wave, with_directions,
};
use crate::grid::{CellLayout, WINDOW};
use crate::topology::{Square, Tiling, Topology};
use crate::values::{Cost, Path, Pos};
use alloc::vec::Vec;

/// A king's straight step, when its diagonals are to cost a hair more. Among paths of fewer steps
/// than this, the hairs only break ties.
const KING_STEP: u32 = 1 << 13;

/// One question about plain costs.
pub(super) struct Job<'a> {
    pub(super) layout: &'a CellLayout,
    pub(super) tiling: Tiling,
    pub(super) start: Pos,
    pub(super) goals: &'a [Pos],
    pub(super) min_cost: u8,
    /// Where it is known.
    pub(super) max_cost: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Found,
    Unreachable,
    /// The numbers are too large for this engine.
    Declined,
}

#[derive(Clone, Debug, Default)]
pub(super) struct AimedWave {
    wave: Wave,
    /// The layout that the wave's touched windows refer to. Elsewhere every distance is `FAR`.
    layout: CellLayout,
    last_was_narrow: bool,
    narrow: Vec<u16>,
    wide: Vec<u32>,
}

impl AimedWave {
    pub(super) fn improvements(&self) -> usize {
        self.wave.improved
    }

    /// Tries the smallest numbers first. `give_up` is told how much work has been done.
    pub(super) fn find(
        &mut self,
        job: &Job<'_>,
        source: &mut CostSource<'_>,
        path: &mut Path,
        give_up: &mut dyn FnMut(usize) -> bool,
    ) -> Answer {
        let mut moves = Moves::new(job.layout, job.tiling, true);
        let (mut min_cost, mut max_cost) = (job.min_cost, job.max_cost.unwrap_or(job.min_cost));
        let mut unit = Cost::ONE.0 / u64::from(moves.straight);
        if job.max_cost == Some(min_cost) {
            unit *= u64::from(min_cost);
            (moves.cap, min_cost, max_cost) = (1, 1, 1);
        }
        let steps = job.tiling.estimate(job.start, job.goals[0]).0 / Cost::ONE.0;
        let likely = steps * (u64::from(min_cost) + u64::from(max_cost)) / 2;

        let mut found = Err(Answer::Declined);
        if moves.fits_narrow() && moves.directions != 8 && likely < 1 << 15 {
            found = self.attempt::<u16>(job, (&moves, min_cost), source, path, give_up);
        } else if job.tiling == Square::King.into()
            && steps * u64::from(min_cost) < KING_STEP.into()
        {
            let moves = Moves { straight: KING_STEP, diagonal: KING_STEP + 1, ..moves };
            found = match self.attempt::<u32>(job, (&moves, min_cost), source, path, give_up) {
                Ok(distance) if distance >= u64::from(KING_STEP).pow(2) => Err(Answer::Declined),
                found => found.map(|distance| distance / u64::from(KING_STEP)),
            };
        }
        if found == Err(Answer::Declined) {
            found = self.attempt::<u32>(job, (&moves, min_cost), source, path, give_up);
        }
        path.cost = Cost(found.unwrap_or(0) * unit);
        found.err().unwrap_or(Answer::Found)
    }

    /// Writes the path's cells, and returns its length in the units of `moves`.
    fn attempt<L: Lane>(
        &mut self,
        job: &Job<'_>,
        (moves, min_cost): (&Moves, u8),
        source: &mut CostSource<'_>,
        path: &mut Path,
        give_up: &mut dyn FnMut(usize) -> bool,
    ) -> Result<u64, Answer> {
        let (layout, (columns, rows)) = (job.layout, job.layout.size());
        let cheapest_step = u64::from(moves.straight) * u64::from(min_cost);
        let longest_estimate = (columns + rows + 2 * WINDOW) as u64 * cheapest_step;
        let place = layout.place(job.start).filter(|_| longest_estimate < Aim::LONGEST_ESTIMATE);
        // Without the hair, a king can prefer straight steps only if their cells have distances.
        let settles_ties = moves.directions == 8 && moves.diagonal == moves.straight;
        let aim = Aim { place: place.ok_or(Answer::Declined)?, min_cost, settles_ties };

        if self.last_was_narrow {
            self.wave.forget(&self.layout, &mut self.narrow);
        } else {
            self.wave.forget(&self.layout, &mut self.wide);
        }
        (self.layout, self.last_was_narrow) = (*layout, L::NARROW);
        self.wave.reset(layout, moves, min_cost);
        let distances = L::pick(&mut self.narrow, &mut self.wide);
        if distances.len() < layout.len {
            distances.resize(layout.len, L::FAR);
        }

        source.prepare_around(aim.place);
        for (&goal, place) in job.goals.iter().filter_map(|goal| Some((goal, layout.place(*goal)?)))
        {
            source.prepare_around(place);
            distances[layout.index_at(place)] = L::default();
            let steps = job.tiling.estimate(job.start, goal).0 / Cost::ONE.0;
            self.wave.wake(place, steps * cheapest_step, News::of(0));
        }
        with_directions!(moves, N => {
            match self.wave.spread::<L, N>((layout, moves, source), distances, Some(&aim), give_up) {
                Outcome::Settled => {
                    let net = TileNet::<N>::new(layout, source.costs(), moves);
                    descend(&net, distances, aim.place, path).ok_or(Answer::Unreachable)
                }
                Outcome::GaveUp => Err(Answer::Unreachable),
                Outcome::Overflowed => Err(Answer::Declined),
            }
        })
    }
}

/// Follows steps that cost exactly what they gain, keeping its direction for as long as it can.
fn descend<L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    distances: &[L],
    mut place: (usize, usize),
    path: &mut Path,
) -> Option<u64> {
    let mut cell = net.layout.index_at(place);
    let total =
        if net.is_open(cell) { distances[cell].into() } else { net.best_through(distances, cell) };
    if total >= L::FAR.into() {
        return None;
    }
    path.clear();
    path.cells.push(net.layout.pos_at(place));
    let (mut left, mut heading) = (total, 0);
    while left > 0 {
        let shifted = net.moves.is_shifted(place.1);
        let is_exact = |direction: usize| {
            let to = net.offset(cell, TileNet::<N>::shift(shifted, direction));
            (distances[to].into() + net.entry(to, direction) == left)
                & net.is_clear(cell, direction)
        };
        // A diagonal that is no longer than a straight step is a last resort.
        let keep = N != 8 || heading < 4 || net.moves.diagonal > net.moves.straight;
        if !(keep && is_exact(heading)) {
            let exact = (0..N).fold(0_u8, |bits, way| bits | u8::from(is_exact(way)) << way);
            heading = (exact != 0).then_some(exact.trailing_zeros() as usize)?;
        }
        let shift = TileNet::<N>::shift(shifted, heading);
        cell = net.offset(cell, shift);
        place = (place.0.wrapping_add_signed(shift.0), place.1.wrapping_add_signed(shift.1));
        left = distances[cell].into();
        path.cells.push(net.layout.pos_at(place));
    }
    Some(total)
}
