//! A lower bound on the cost still to pay, with several goals and with portals.

use crate::grid::Grid;
use crate::topology::Topology;
use crate::values::{Cost, Pos};
use smallvec::SmallVec;

/// With more places than this to aim at, measuring to each costs more than it saves.
const MOST_AIMS: usize = 16;

pub(super) struct Estimate<'a> {
    goals: &'a [Pos],
    /// Portal entries, each with the least that a path through it can cost from there on.
    entries: SmallVec<[(Pos, Cost); MOST_AIMS]>,
    /// Stands in for the portals when there are too many to list.
    ceiling: Cost,
    min_cost: u32,
}

impl<'a> Estimate<'a> {
    /// With no goals, the estimate is zero everywhere.
    pub(super) fn new<G: Grid + ?Sized>(grid: &G, goals: &'a [Pos]) -> Self {
        let min_cost = grid.min_cost().into();
        let mut estimate =
            Self { goals, entries: SmallVec::new(), ceiling: Cost(u64::MAX), min_cost };
        if goals.is_empty() || goals.len() > MOST_AIMS {
            return Self { goals: &[], ceiling: Cost::ZERO, ..estimate };
        }
        let bounds = grid.bounds();
        let portals = grid.portals().map_or(&[][..], |portals| portals.as_slice());
        let usable = portals.iter().filter(|p| bounds.contains(p.from) && bounds.contains(p.to));
        // A path that uses portals walks to the goal from the last one that it takes.
        if let Some(last_leg) = usable.clone().map(|p| p.cost + estimate.from(grid, p.to)).min() {
            if portals.len() <= MOST_AIMS {
                estimate.entries.extend(usable.map(|portal| (portal.from, last_leg)));
            } else {
                estimate.ceiling = last_leg;
            }
        }
        estimate
    }

    #[inline(always)]
    pub(super) fn from<G: Grid + ?Sized>(&self, grid: &G, pos: Pos) -> Cost {
        let walk = |to: Pos| grid.topology().estimate(pos, to) * self.min_cost;
        let mut least = self.ceiling;
        for &goal in self.goals {
            least = least.min(walk(goal));
        }
        if grid.portals().is_some() {
            for &(entry, onward) in &self.entries {
                least = least.min(walk(entry) + onward);
            }
        }
        least
    }
}
