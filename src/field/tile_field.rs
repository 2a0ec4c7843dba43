//! The field engine for plain costs on a built-in tiling.

use super::arrows::{ARRIVED, BURIED, CUT_OFF, blank_all, point};
use super::breadth_first::{Rings, breadth_first};
use super::checkerboard::{Claims, claim_arrows};
use super::forget::forget_unsupported;
use super::reading::Flow;
use super::ties::{Phases, Priority, TieBreak};
use crate::engine::{
    CostSource, Distance, Lane, Moves, Outcome, TileNet, Wave, Window, vectorised, with_directions,
};
use crate::grid::Layout;
use crate::topology::{Direction, Tiling, Topology};
use crate::values::{Cost, Pos};
use alloc::{collections::VecDeque, vec::Vec};

/// What a build or a repair works from.
pub(super) struct Ground<'a> {
    pub(super) costs: &'a [u8],
    /// No open cell costs less.
    pub(super) min_cost: u8,
    /// Where it is known.
    pub(super) max_cost: Option<u8>,
    pub(super) priority: Priority,
}

impl Ground<'_> {
    fn suits_one_queue(&self, moves: &Moves, seeds: &[(Pos, Cost)]) -> bool {
        self.priority.rule == TieBreak::Checkerboard
            && moves.directions != 8
            && self.max_cost == Some(self.min_cost)
            && seeds.iter().all(|seed| seed.1 == Cost::ZERO)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct TileField {
    pub(super) layout: Layout,
    moves: Moves,
    /// A stored distance of 1, as a [`Cost`].
    unit: u64,
    is_narrow: bool,
    narrow: Vec<u16>,
    wide: Vec<u32>,
    arrows: Vec<u8>,
    /// Where each direction leads from an even and from an odd line of cells.
    steps: [[(i32, i32); 8]; 2],
    /// Masks for the coordinate whose parity names that line.
    parity: (i32, i32),
    /// Whether the wave's touched windows are all that differ from a blank field.
    is_local: bool,
    wave: Wave,
    /// The windows whose arrows are left from the last build.
    stale: Vec<Window>,
    rings: Rings,
    claims: VecDeque<u32>,
    suspects: Vec<u32>,
}

impl TileField {
    #[inline(always)]
    pub(super) fn flow(&self, pos: Pos) -> Flow {
        let Some(&arrow) = self.layout.index(pos).and_then(|cell| self.arrows.get(cell)) else {
            return Flow::OffMap;
        };
        let line = ((pos.x & self.parity.0) | (pos.y & self.parity.1)) as usize & 1;
        match self.steps[line].get(usize::from(arrow)) {
            Some(&(dx, dy)) => Flow::To(Pos::new(pos.x.wrapping_add(dx), pos.y.wrapping_add(dy))),
            None if arrow == ARRIVED => Flow::Arrived,
            None if arrow == BURIED => Flow::Buried,
            None => Flow::CutOff,
        }
    }

    #[inline(always)]
    pub(super) fn distance(&self, pos: Pos) -> Option<Cost> {
        fn known<D: Distance>(distance: D) -> Option<u64> {
            (distance != D::FAR).then(|| distance.into())
        }
        let cell = self.layout.index(pos)?;
        let stored = if self.is_narrow { known(self.narrow[cell]) } else { known(self.wide[cell]) };
        Some(Cost(stored? * self.unit))
    }

    /// Forgets that the costs are the ones last built from.
    #[inline]
    pub(super) fn note_new_costs(&mut self) {
        self.is_local = false;
    }

    /// `seeds` are in row-major order. Returns false if the distances do not fit in 28 bits.
    pub(super) fn build(
        &mut self,
        layout: &Layout,
        tiling: Tiling,
        ground: &Ground<'_>,
        seeds: &[(Pos, Cost)],
    ) -> bool {
        if self.layout != *layout {
            self.adopt(layout, tiling);
        }
        let whole_steps = seeds.iter().all(|seed| seed.1.0.is_multiple_of(Cost::ONE.0));
        self.moves = Moves::new(layout, tiling, whole_steps);
        self.unit = if self.moves.straight == 1 { Cost::ONE.0 } else { 1 };
        let ((columns, rows), (low, high)) =
            (layout.size(), (ground.min_cost, ground.max_cost.unwrap_or(ground.min_cost)));
        let likely = (columns + rows) * (usize::from(low) + usize::from(high)) / 2;
        (self.moves.fits_narrow() && likely < 3 << 14 && self.build_in::<u16>(ground, seeds))
            || self.build_in::<u32>(ground, seeds)
    }

    fn adopt(&mut self, layout: &Layout, tiling: Tiling) {
        (self.layout, self.is_local) = (*layout, false);
        self.parity = if layout.transposed { (1, 0) } else { (0, 1) };
        for (line, steps) in (0..).zip(&mut self.steps) {
            for (direction, step) in (0..).zip(steps) {
                let to = tiling.neighbour(Pos::new(line, line), Direction(direction));
                *step = to.map_or((0, 0), |to| (to.x - line, to.y - line));
            }
        }
    }

    fn build_in<L: Lane>(&mut self, ground: &Ground<'_>, seeds: &[(Pos, Cost)]) -> bool {
        let (layout, touched) = (&self.layout, self.wave.touched());
        let distances = L::pick(&mut self.narrow, &mut self.wide);
        let is_local =
            core::mem::replace(&mut self.is_narrow, L::NARROW) == L::NARROW && self.is_local;
        if is_local && touched.len() < layout.windows_across * layout.windows_down / 3 {
            touched
                .iter()
                .for_each(|window| layout.fill_window(distances, window.corner(), L::FAR));
        } else {
            distances.clear();
            distances.resize(layout.len, L::FAR);
        }
        self.stale.clear();
        if is_local && ground.priority.rule != TieBreak::Checkerboard {
            self.stale.extend_from_slice(touched);
        } else if ground.priority.rule != TieBreak::Checkerboard {
            blank_all(&mut self.arrows, ground.costs);
        }
        self.wave.reset(layout, &self.moves, ground.min_cost);
        if ground.suits_one_queue(&self.moves, seeds) {
            self.is_local = false;
            blank_all(&mut self.arrows, ground.costs);
            return with_directions!(L, self.moves, N => {
                let net = TileNet::<N>::new(layout, ground.costs, &self.moves);
                (const { N != 8 }) && breadth_first(&net, (distances, &mut self.arrows), (seeds, ground.priority), &mut self.rings)
            });
        }
        self.is_local = seeds.iter().all(|&(pos, handicap)| self.sow::<L>(pos, handicap))
            && self.spread::<L>(ground, seeds);
        self.is_local
    }

    /// Starts a distance at a goal. False if the handicap cannot be stored.
    #[inline]
    fn sow<L: Lane>(&mut self, pos: Pos, handicap: Cost) -> bool {
        let distance = if self.unit == 1 { handicap.0 } else { handicap.0 / Cost::ONE.0 };
        let fits =
            distance * self.unit == handicap.0 && distance < L::FAR.into() - self.moves.headroom();
        if fits && let Some(place) = self.layout.place(pos) {
            let stored =
                &mut L::pick(&mut self.narrow, &mut self.wide)[self.layout.index_at(place)];
            *stored = L::clamped(distance).min(*stored);
            self.wave.wake(place, distance);
        }
        fits
    }

    /// Settles the woken windows and redoes their arrows.
    fn spread<L: Lane>(&mut self, ground: &Ground<'_>, seeds: &[(Pos, Cost)]) -> bool {
        let (layout, moves) = (&self.layout, &self.moves);
        let distances = L::pick(&mut self.narrow, &mut self.wide);
        with_directions!(L, moves, N => {
            let source = &mut CostSource::Ready(ground.costs);
            if self.wave.spread::<L, N>((layout, moves, source), distances, None, &mut |_| false) != Outcome::Settled {
                return false;
            }
            if ground.priority.rule == TieBreak::Checkerboard {
                let net = TileNet::<N>::new(layout, ground.costs, moves);
                blank_all(&mut self.arrows, ground.costs);
                let arrows = &mut TileClaims::<N>(&mut self.arrows);
                claim_arrows(&net, distances, (seeds, ground.priority), &mut self.claims, arrows);
            } else {
                let phases = ground.priority.phases(layout);
                point_all::<L, N>((layout, moves, ground.costs), (distances, &mut self.arrows), (&self.wave, &self.stale), &phases);
            }
        });
        true
    }

    /// Mends the field around `suspects`. `handicap_at` gives that of the goal met on a cell, and
    /// none is above `largest_handicap`. `seeds` are needed for `Checkerboard` alone. Returns
    /// false, leaving the field unusable, when a rebuild is needed or would be quicker.
    pub(super) fn repair(
        &mut self,
        ground: &Ground<'_>,
        (suspects, seeds): (&[Pos], &[(Pos, Cost)]),
        goals: (&dyn Fn(Pos) -> Option<Cost>, Cost),
    ) -> bool {
        if ground.suits_one_queue(&self.moves, seeds) {
            return false;
        }
        self.is_local = false;
        self.stale.clear();
        self.wave.reset(&self.layout, &self.moves, ground.min_cost);
        if self.is_narrow {
            self.unsettle::<u16>(ground, suspects, goals) && self.spread::<u16>(ground, seeds)
        } else {
            self.unsettle::<u32>(ground, suspects, goals) && self.spread::<u32>(ground, seeds)
        }
    }

    /// Forgets what is no longer true, and wakes every window that may need to learn something.
    fn unsettle<L: Lane>(
        &mut self,
        ground: &Ground<'_>,
        suspects: &[Pos],
        (handicap_at, largest_handicap): (&dyn Fn(Pos) -> Option<Cost>, Cost),
    ) -> bool {
        self.suspects.clear();
        for &pos in suspects {
            let Some(place) = self.layout.place(pos) else { continue };
            if handicap_at(pos).is_some_and(|handicap| !self.sow::<L>(pos, handicap)) {
                return false;
            }
            let cell = self.layout.index_at(place);
            self.suspects.push(cell as u32);
            self.wave.wake(place, L::pick(&mut self.narrow, &mut self.wide)[cell].into());
        }
        let (layout, unit, wave) = (&self.layout, self.unit, &mut self.wave);
        let mut allowance = 64 + layout.bounds.cell_count() / 32;
        let floor = |cell: usize, distance: u64| {
            wave.wake(layout.place_of(cell), distance);
            allowance = allowance.checked_sub(1)?;
            let may_be_goal = largest_handicap > Cost::ZERO || distance == 0;
            let goal =
                may_be_goal.then(|| handicap_at(layout.pos_at(layout.place_of(cell)))).flatten();
            Some(goal.map_or(u64::MAX, |handicap| handicap.0 / unit))
        };
        let distances = L::pick(&mut self.narrow, &mut self.wide);
        with_directions!(L, self.moves, N => {
            let net = TileNet::<N>::new(layout, ground.costs, &self.moves);
            forget_unsupported(&net, distances, &mut self.suspects, floor)
        })
    }
}

#[inline(never)]
fn point_all<L: Lane, const N: usize>(
    ground: (&Layout, &Moves, &[u8]),
    (distances, arrows): (&[L], &mut [u8]),
    (wave, stale): (&Wave, &[Window]),
    phases: &Phases,
) {
    vectorised!(simd => for &window in wave.touched().iter().chain(stale.iter().filter(|&&old| !wave.is_touched(old))) {
        // A strip of narrow lanes spans two windows, so each pair is done once, from its left.
        let left = Window { across: window.across & !u32::from(L::NARROW), ..window };
        if left == window || !wave.is_touched(left) {
            point::<_, L, N>(simd, ground, (distances, arrows), left.corner(), phases);
        }
    });
}

struct TileClaims<'a, const N: usize>(&'a mut [u8]);

impl<const N: usize> Claims for TileClaims<'_, N> {
    #[inline(always)]
    fn is_claimed(&self, cell: usize) -> bool {
        self.0[cell] < CUT_OFF
    }

    #[inline(always)]
    fn set_arrived(&mut self, cell: usize) {
        self.0[cell] = ARRIVED;
    }

    #[inline(always)]
    fn claim(&mut self, cell: usize, _by: usize, direction: Option<u8>) {
        self.0[cell] = TileNet::<N>::opposite(direction.unwrap_or_default());
    }
}
