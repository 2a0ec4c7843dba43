//! Turns distances from threats into the goals of a fleeing field.
//!
//! Every cell is a goal, worse by 1.2 steps for each step nearer to a threat. Since that is more
//! than a step costs, a distant refuge outweighs a near one.

use super::engines::Engines;
use crate::grid::{Grid, Lattice, write_costs};
use crate::values::{Bounds, Cost, Pos};
use alloc::vec::Vec;

/// The danger of a wall, or of a cell from which no threat can be reached.
const UNKNOWN: Cost = Cost(u64::MAX);

#[derive(Clone, Debug, Default)]
pub(super) struct Dangers {
    dangers: Vec<Cost>,
    costs: Vec<u8>,
}

impl Dangers {
    /// Lists the goals and their handicaps, row by row. It leaves out those that one step improves
    /// on, which change nothing and are nearly all.
    pub(super) fn list_refuges<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        threats: &Engines,
        refuges: &mut Vec<(Pos, Cost)>,
    ) {
        let lattice = Lattice::of(grid);
        self.weigh(lattice.bounds, threats);
        write_costs(grid, &mut self.costs);
        let (dangers, costs) = (&self.dangers[..], &self.costs[..self.dangers.len()]);
        refuges.clear();
        for pos in lattice.bounds.cells() {
            let danger = dangers[lattice.bounds.index_within(pos)];
            if danger == UNKNOWN {
                continue;
            }
            let mut is_refuge = true;
            lattice.visit_links(
                grid.topology(),
                pos,
                #[inline(always)]
                |link| {
                    // Diagonals would rule out few more, and their corners are slow to check.
                    let onward = dangers[link.cell] + link.length * costs[link.cell].into();
                    if is_refuge && !link.is_diagonal() && onward <= danger {
                        let surcharge =
                            link.surcharge(grid, (pos, link.far), |_, side| costs[side]);
                        is_refuge = surcharge.is_none_or(|surcharge| onward + surcharge > danger);
                    }
                },
            );
            if is_refuge {
                refuges.push((pos, danger));
            }
        }
    }

    fn weigh(&mut self, bounds: Bounds, threats: &Engines) {
        let mut safest = Cost::ZERO;
        bounds.collect_into(&mut self.dangers, |pos| {
            threats
                .distance(pos)
                .inspect(|&distance| safest = safest.max(distance))
                .unwrap_or(UNKNOWN)
        });
        for danger in self.dangers.iter_mut().filter(|danger| **danger != UNKNOWN) {
            let nearer = safest - *danger;
            *danger = nearer + Cost(nearer.0 / 5);
        }
    }
}
