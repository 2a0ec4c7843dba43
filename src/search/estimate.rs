//! A lower bound on the cost still to pay, with several goals and with portals.

use crate::grid::{Grid, Portal, Target, steps_to_edge};
use crate::topology::Topology;
use crate::values::{Cost, Pos};
use smallvec::SmallVec;

/// With more places than this to aim at, measuring to each costs more than it saves.
const MOST_AIMS: usize = 16;
const NEVER: Cost = Cost(u64::MAX);

pub(super) struct Estimate<'a> {
    aim: Aim<'a>,
    /// Portal entries, each with the least that a path through it can cost from there on.
    entries: SmallVec<[(Pos, Cost); MOST_AIMS]>,
    /// Stands in for the portals when there are too many to list.
    ceiling: Cost,
    min_cost: u32,
}

#[derive(Clone, Copy)]
enum Aim<'a> {
    Cell(Pos),
    Cells(&'a [Pos]),
    Edge,
    Nothing,
}

impl<'a> Estimate<'a> {
    /// `goals` are the target's open cells. With nothing to aim at, the estimate is zero everywhere.
    #[inline]
    pub(super) fn new<G: Grid + ?Sized>(grid: &G, target: Target<'_>, goals: &'a [Pos]) -> Self {
        let aim = match goals {
            [] if target == Target::Edge && grid.topology().builtin().is_some() => Aim::Edge,
            [goal] => Aim::Cell(*goal),
            _ if goals.is_empty() || goals.len() > MOST_AIMS => Aim::Nothing,
            _ => Aim::Cells(goals),
        };
        let min_cost = grid.min_cost().into();
        let mut estimate = Self { aim, entries: SmallVec::new(), ceiling: NEVER, min_cost };
        if let Some(portals) = grid.portals().filter(|_| !matches!(aim, Aim::Nothing)) {
            estimate.reckon_with(grid, portals.as_slice());
        }
        estimate
    }

    fn reckon_with<G: Grid + ?Sized>(&mut self, grid: &G, portals: &[Portal]) {
        let as_last = |portal: &Portal| portal.cost + self.on_foot(grid, portal.to);
        if portals.len() > MOST_AIMS {
            self.ceiling = usable(grid, portals).map(as_last).min().unwrap_or(NEVER);
            return;
        }
        // Dijkstra's algorithm over the portals, since one may lead to another.
        let mut open: SmallVec<[_; MOST_AIMS]> =
            usable(grid, portals).map(|portal| (as_last(portal), portal)).collect();
        while let Some(least) = (0..open.len()).min_by_key(|&index| open[index].0) {
            let (onward, Portal { from, .. }) = open.swap_remove(least);
            self.entries.push((*from, onward));
            for (cost, earlier) in &mut open {
                *cost = (*cost).min(earlier.cost + self.walk(grid, earlier.to, *from) + onward);
            }
        }
    }

    /// Drops the portals that look no better than walking, which can never lower an estimate that
    /// obeys the triangle inequality.
    #[inline]
    pub(super) fn without_detours<G: Grid + ?Sized>(mut self, grid: &G) -> Self {
        if grid.portals().is_some() && grid.topology().builtin().is_some() {
            let mut entries = core::mem::take(&mut self.entries);
            entries.retain(|&mut (entry, onward)| onward < self.on_foot(grid, entry));
            self.entries = entries;
        }
        self
    }

    #[inline(always)]
    pub(super) fn from<G: Grid + ?Sized>(&self, grid: &G, pos: Pos) -> Cost {
        let mut least = self.on_foot(grid, pos);
        if grid.portals().is_some() {
            least = least.min(self.ceiling);
            for &(entry, onward) in &self.entries {
                if onward < least {
                    least = least.min(self.walk(grid, pos, entry) + onward);
                }
            }
        }
        least
    }

    #[inline(always)]
    pub(super) fn on_foot<G: Grid + ?Sized>(&self, grid: &G, pos: Pos) -> Cost {
        match self.aim {
            Aim::Cell(goal) => self.walk(grid, pos, goal),
            Aim::Cells(goals) => {
                goals.iter().fold(NEVER, |least, &goal| least.min(self.walk(grid, pos, goal)))
            }
            Aim::Edge => Cost::from_steps(steps_to_edge(grid, pos)) * self.min_cost,
            Aim::Nothing => Cost::ZERO,
        }
    }

    #[inline(always)]
    pub(super) fn walk<G: Grid + ?Sized>(&self, grid: &G, from: Pos, to: Pos) -> Cost {
        grid.topology().estimate(from, to) * self.min_cost
    }
}

fn usable<'p, G: Grid + ?Sized>(
    grid: &G,
    portals: &'p [Portal],
) -> impl Iterator<Item = &'p Portal> {
    let bounds = grid.bounds();
    portals.iter().filter(move |portal| bounds.contains(portal.from) && bounds.contains(portal.to))
}
