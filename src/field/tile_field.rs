//! The field engine for plain costs on a built-in tiling.

use super::breadth_first::MOST_CELLS;
use super::flood::flood;
use super::forget::forget_unsupported;
use super::linked_net::LinkedNet;
use super::links::{Joins, Links};
use super::ties::{Priority, TieBreak};
use super::tile_cells::TileCells;
use crate::engine::{
    CostSource, Lane, Moves, News, Outcome, TileNet, Wave, forget_all, with_directions,
};
use crate::grid::CellLayout;
use crate::topology::Tiling;
use crate::values::{Cost, Pos};
use alloc::vec::Vec;

/// 16-bit distances are tried first unless crossing the map is likely to cost more than this.
const NARROW_CROSSING: usize = 3 << 14;

/// What a build or a repair works from.
pub(super) struct Ground<'a> {
    pub(super) costs: &'a [u8],
    /// No open cell costs less.
    pub(super) min_cost: u8,
    /// Where it is known.
    pub(super) max_cost: Option<u8>,
    pub(super) joins: Joins<'a>,
    pub(super) priority: Priority,
    /// The cells where distances start, in row-major order. A repair needs them for
    /// `Checkerboard` alone.
    pub(super) seeds: &'a [(Pos, Cost)],
}

impl Ground<'_> {
    fn is_checkerboard(&self) -> bool {
        self.priority.rule == TieBreak::Checkerboard
    }

    fn cap(&self) -> u8 {
        self.max_cost.unwrap_or(u8::MAX)
    }

    fn suits_one_queue(&self, cells: &TileCells) -> bool {
        self.is_checkerboard()
            && cells.layout.len <= MOST_CELLS
            && cells.moves.directions != 8
            && self.is_level()
    }

    fn suits_one_flood(&self, cells: &TileCells) -> bool {
        cells.layout.windows_across * cells.layout.windows_down == 1
            && cells.moves.fits_narrow()
            && cells.links.is_empty()
            && !self.is_checkerboard()
            && self.is_level()
    }

    /// Whether all open cells cost the same, and all seeds start level.
    fn is_level(&self) -> bool {
        self.max_cost == Some(self.min_cost) && self.seeds.iter().all(|seed| seed.1 == Cost::ZERO)
    }
}

/// The handicap of the goal met on a cell, and a bound on all handicaps.
pub(super) type Handicaps<'a> = (&'a dyn Fn(Pos) -> Option<Cost>, Cost);

#[derive(Clone, Debug, Default)]
pub(super) struct TileField {
    pub(super) cells: TileCells,
    /// Whether the wave's touched windows are all that differ from a blank field.
    is_local: bool,
    wave: Wave,
    suspects: Vec<u32>,
}

impl TileField {
    /// Forgets that the costs are the ones last built from.
    #[inline]
    pub(super) fn note_new_costs(&mut self) {
        self.cells.costs.clear();
    }

    /// Returns false if the distances do not fit in 28 bits, or the joins do not suit.
    pub(super) fn build(
        &mut self,
        layout: &CellLayout,
        tiling: Tiling,
        ground: &Ground<'_>,
    ) -> bool {
        if self.cells.adopt(layout, tiling, ground.priority) {
            self.is_local = false;
            self.note_new_costs();
        }
        if self.cells.costs.is_empty() {
            self.cells.costs.extend_from_slice(ground.costs);
        }
        if !self.adopt_joins(ground) {
            return false;
        }
        let whole_steps = !self.cells.links.has_fractions
            && ground.seeds.iter().all(|seed| seed.1.0.is_multiple_of(Cost::ONE.0));
        let moves = Moves { cap: ground.cap(), ..Moves::new(layout, tiling, whole_steps) };
        (self.cells.moves, self.cells.unit) = (moves, Cost::ONE.0 / u64::from(moves.straight));
        let (columns, rows) = layout.size();
        let (low, high) = (ground.min_cost, ground.max_cost.unwrap_or(ground.min_cost));
        let crossing = (columns + rows) * usize::from(low.midpoint(high));
        if ground.suits_one_flood(&self.cells) {
            let cells = &mut self.cells;
            (self.is_local, cells.is_narrow) = (false, true);
            with_directions!(moves, N => {
                flood(&TileNet::<N>::new(layout, ground.costs, &moves), ground.seeds, &mut cells.narrow);
            });
            return true;
        }
        (moves.fits_narrow() && crossing < NARROW_CROSSING && self.build_in::<u16>(ground))
            || self.build_in::<u32>(ground)
    }

    /// Returns false if the joins are for the generic engine.
    #[inline]
    fn adopt_joins(&mut self, ground: &Ground<'_>) -> bool {
        let TileCells { layout, links, .. } = &mut self.cells;
        if !links.are_for(layout, ground.joins) {
            if !Links::suit(layout, ground.joins) {
                return false;
            }
            links.list(layout, ground.joins);
        }
        true
    }

    fn build_in<L: Lane>(&mut self, ground: &Ground<'_>) -> bool {
        self.clear::<L>(ground);
        let cells = &mut self.cells;
        if ground.suits_one_queue(cells) {
            let distances = L::pick(&mut cells.narrow, &mut cells.wide);
            return with_directions!(cells.moves, N => {
                let net = TileNet::<N>::new(&cells.layout, ground.costs, &cells.moves);
                (const { N != 8 }) && cells.claims.measure_and_claim(&net, distances, (ground.seeds, ground.priority))
            });
        }
        let sown = ground.seeds.iter().all(|&(pos, handicap)| self.sow::<L>(pos, handicap));
        self.is_local = sown && self.spread::<L>(ground);
        self.is_local
    }

    /// Undoes the last build, window by window if it covered little of the map.
    fn clear<L: Lane>(&mut self, ground: &Ground<'_>) {
        let (cells, touched) = (&mut self.cells, self.wave.touched());
        let (layout, distances) = (&cells.layout, L::pick(&mut cells.narrow, &mut cells.wide));
        let is_local = core::mem::take(&mut self.is_local) && cells.is_narrow == L::NARROW;
        if is_local && touched.len() < layout.windows_across * layout.windows_down / 3 {
            self.wave.forget(layout, distances);
        } else {
            forget_all(distances, layout.len);
        }
        cells.is_narrow = L::NARROW;
        self.wave.reset(layout, &cells.moves, ground.min_cost);
    }

    /// Starts a distance at a goal. False if the handicap cannot be stored.
    #[inline]
    fn sow<L: Lane>(&mut self, pos: Pos, handicap: Cost) -> bool {
        let cells = &mut self.cells;
        let distance = if cells.unit == 1 { handicap.0 } else { handicap.0 / Cost::ONE.0 };
        let fits = distance * cells.unit == handicap.0
            && distance < L::FAR.into() - cells.moves.headroom();
        if fits && let Some(place) = cells.layout.place(pos) {
            let stored =
                &mut L::pick(&mut cells.narrow, &mut cells.wide)[cells.layout.index_at(place)];
            *stored = L::clamped(distance).min(*stored);
            self.wave.wake(place, distance, News::of(distance));
        }
        fits
    }

    /// Settles the woken windows.
    fn spread<L: Lane>(&mut self, ground: &Ground<'_>) -> bool {
        let TileCells { layout, moves, narrow, wide, claims, links, .. } = &mut self.cells;
        let (distances, source) = (L::pick(narrow, wide), &mut CostSource::Ready(ground.costs));
        let cross = |square, distances: &mut [L], lowered: &mut dyn FnMut(usize, u64)| {
            links.cross((ground.costs, moves), square, distances, lowered)
        };
        let crossings = (!links.is_empty()).then_some((&links.ends, &cross as _));
        with_directions!(moves, N => {
            let outcome = self.wave.spread_across::<L, N>((layout, moves, source), (distances, crossings), None, &mut |_| false);
            if outcome != Outcome::Settled {
                return false;
            }
            let net = TileNet::<N>::new(layout, ground.costs, moves);
            if ground.is_checkerboard() {
                claims.claim(&net, distances, (ground.seeds, ground.priority));
            }
        });
        true
    }

    /// Mends the field around `suspects`. Returns false, leaving the field unusable, when a rebuild
    /// is needed or would be quicker.
    pub(super) fn repair(
        &mut self,
        ground: &Ground<'_>,
        suspects: &[Pos],
        handicaps: Handicaps<'_>,
    ) -> bool {
        self.is_local = false;
        if ground.suits_one_queue(&self.cells)
            || !self.adopt_joins(ground)
            || (self.cells.links.has_fractions && self.cells.unit != 1)
        {
            return false;
        }
        self.cells.moves.cap = ground.cap();
        self.wave.reset(&self.cells.layout, &self.cells.moves, ground.min_cost);
        if self.cells.is_narrow {
            self.unsettle::<u16>(ground, suspects, handicaps) && self.spread::<u16>(ground)
        } else {
            self.unsettle::<u32>(ground, suspects, handicaps) && self.spread::<u32>(ground)
        }
    }

    /// Forgets what is no longer true, and wakes every window that may need to learn something.
    fn unsettle<L: Lane>(
        &mut self,
        ground: &Ground<'_>,
        suspects: &[Pos],
        (handicap_at, largest): Handicaps<'_>,
    ) -> bool {
        self.suspects.clear();
        for &pos in suspects {
            let Some(place) = self.cells.layout.place(pos) else { continue };
            if handicap_at(pos).is_some_and(|handicap| !self.sow::<L>(pos, handicap)) {
                return false;
            }
            let (cell, cells) = (self.cells.layout.index_at(place), &mut self.cells);
            cells.costs[cell] = ground.costs[cell];
            self.suspects.push(cell as u32);
            let distance = L::pick(&mut cells.narrow, &mut cells.wide)[cell].into();
            wake_sources(&mut self.wave, (&cells.layout, &cells.links), cell, distance);
        }
        let TileCells { layout, moves, narrow, wide, unit, links, .. } = &mut self.cells;
        // Forgetting a cell takes many times longer than building it.
        let mut allowance = 64 + layout.bounds.cell_count() / 32;
        let floor = |cell: usize, distance: u64| {
            wake_sources(&mut self.wave, (layout, links), cell, distance);
            allowance = allowance.checked_sub(1)?;
            let may_be_goal = largest > Cost::ZERO || distance == 0;
            let goal =
                may_be_goal.then(|| handicap_at(layout.pos_at(layout.place_of(cell)))).flatten();
            Some(goal.map_or(u64::MAX, |handicap| handicap.0 / *unit))
        };
        with_directions!(moves, N => {
            let (tiles, distances) = (TileNet::<N>::new(layout, ground.costs, moves), L::pick(narrow, wide));
            if links.is_empty() {
                forget_unsupported(&tiles, distances, &mut self.suspects, floor)
            } else {
                forget_unsupported(&LinkedNet { tiles, links }, distances, &mut self.suspects, floor)
            }
        })
    }
}

/// Wakes every window from which a cell may learn its distance.
#[inline]
fn wake_sources(wave: &mut Wave, (layout, links): (&CellLayout, &Links), cell: usize, key: u64) {
    wave.wake(layout.place_of(cell), key, News::ANY);
    for link in links.at(cell) {
        wave.wake(layout.place_of(link.far as usize), key, News::ANY);
    }
}
