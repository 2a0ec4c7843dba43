//! What the tile engine stores for each cell, and how it is read.

use super::arrows::{exact_steps_from, ways_out};
use super::checkerboard::way_out;
use super::linked_net::LinkedNet;
use super::links::Links;
use super::reading::Flow;
use super::ties::{Orders, Priority, TieBreak};
use super::tile_claims::TileClaims;
use crate::engine::{Distance, Lane, Moves, Net, Order, TileNet, with_directions};
use crate::grid::CellLayout;
use crate::topology::{Direction, Tiling, Topology};
use crate::values::{Cost, Pos};
use alloc::vec::Vec;

#[derive(Clone, Debug, Default)]
pub(super) struct TileCells {
    pub(super) layout: CellLayout,
    pub(super) moves: Moves,
    /// A stored distance of 1, as a [`Cost`].
    pub(super) unit: u64,
    pub(super) is_narrow: bool,
    pub(super) narrow: Vec<u16>,
    pub(super) wide: Vec<u32>,
    /// A copy, from which arrows are worked out.
    pub(super) costs: Vec<u8>,
    pub(super) claims: TileClaims,
    pub(super) links: Links,
    orders: Orders,
    priority: Priority,
    /// Where each direction leads from an even and from an odd stored row.
    steps: [[(i32, i32); 8]; 2],
}

impl TileCells {
    /// Returns whether the layout or the rule for ties is a new one.
    #[inline]
    pub(super) fn adopt(
        &mut self,
        layout: &CellLayout,
        tiling: Tiling,
        priority: Priority,
    ) -> bool {
        if self.layout == *layout && self.priority == priority {
            return false;
        }
        (self.layout, self.priority, self.orders) = (*layout, priority, priority.orders(layout));
        for (row, steps) in self.steps.iter_mut().enumerate() {
            let from = layout.pos_at((0, row));
            let from = Pos::new(from.x & 1, from.y & 1);
            for (direction, step) in (0..).zip(steps) {
                let to = tiling.neighbour(from, Direction(direction));
                *step = to.map_or((0, 0), |to| (to.x - from.x, to.y - from.y));
            }
        }
        true
    }

    /// Not inlined in a debug build, so that optimising this crate alone speeds it up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn flow(&self, pos: Pos) -> Flow {
        let Some(place) = self.layout.place(pos) else { return Flow::OffMap };
        let (cell, order) = (self.layout.index_at(place), self.orders[place.1 % 8][place.0 % 4]);
        let arrow = if self.priority.rule == TieBreak::Checkerboard {
            self.claims.arrow(cell)
        } else {
            let ways = if self.is_narrow {
                self.exact_steps(&self.narrow, cell, place.1)
            } else {
                self.exact_steps(&self.wide, cell, place.1)
            };
            (ways != 0).then(|| order.first(ways))
        };
        match arrow.map_or_else(|| self.off_the_flow(cell, order), Ok) {
            Ok(direction) => {
                let (dx, dy) = self.steps[place.1 % 2][usize::from(direction % 8)];
                Flow::To(Pos::new(pos.x.wrapping_add(dx), pos.y.wrapping_add(dy)))
            }
            Err(still) => still,
        }
    }

    /// [`Self::flow`] where there are links. Cold, so that a caller's loop is laid out for plain maps.
    #[cold]
    #[inline(never)]
    pub(super) fn linked_flow(&self, pos: Pos) -> Flow {
        match self.layout.index(pos).filter(|&cell| self.links.ends.contains(cell)) {
            Some(cell) if self.is_narrow => self.flow_at_link(&self.narrow, cell),
            Some(cell) => self.flow_at_link(&self.wide, cell),
            None => self.flow(pos),
        }
    }

    #[inline(never)]
    fn flow_at_link<L: Lane>(&self, distances: &[L], cell: usize) -> Flow {
        with_directions!(self.moves, N => {
            let net = LinkedNet { tiles: self.net::<N>(), links: &self.links };
            match way_out(&net, distances, cell, self.priority) {
                Some((to, through)) if self.stored(cell).is_none_or(|own| through <= own) => {
                    Flow::To(net.pos(to))
                }
                _ => self.at_rest(cell),
            }
        })
    }

    /// Why a unit with no step to take stays where it is.
    fn at_rest(&self, cell: usize) -> Flow {
        match self.stored(cell) {
            Some(_) => Flow::Arrived,
            None if self.costs[cell] == 0 => Flow::Buried,
            None => Flow::CutOff,
        }
    }

    #[inline]
    fn exact_steps<L: Lane>(&self, distances: &[L], cell: usize, row: usize) -> u8 {
        with_directions!(self.moves, N => exact_steps_from(&self.net::<N>(), distances, cell, self.moves.is_shifted(row)))
    }

    /// The way out of a wall, or why a unit stays where it is.
    #[cold]
    #[inline(never)]
    fn off_the_flow(&self, cell: usize, order: Order) -> Result<u8, Flow> {
        if self.costs[cell] != 0 {
            return Err(self.at_rest(cell));
        }
        let ways = if self.is_narrow {
            with_directions!(self.moves, N => ways_out(&self.net::<N>(), &self.narrow, cell))
        } else {
            with_directions!(self.moves, N => ways_out(&self.net::<N>(), &self.wide, cell))
        };
        if ways == 0 { Err(Flow::Buried) } else { Ok(order.first(ways)) }
    }

    #[inline(always)]
    fn net<const N: usize>(&self) -> TileNet<'_, N> {
        TileNet::new(&self.layout, &self.costs, &self.moves)
    }

    #[inline(always)]
    pub(super) fn distance(&self, pos: Pos) -> Option<Cost> {
        Some(Cost(self.stored(self.layout.index(pos)?)? * self.unit))
    }

    #[inline(always)]
    fn stored(&self, cell: usize) -> Option<u64> {
        fn known<D: Distance>(distance: D) -> Option<u64> {
            (distance != D::FAR).then(|| distance.into())
        }
        if self.is_narrow { known(self.narrow[cell]) } else { known(self.wide[cell]) }
    }
}
