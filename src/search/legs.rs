//! Paths with portals or seams, as legs on foot that the fast engines find.
//!
//! This is A* from portal to portal. A leg is priced by its estimate until it is the most promising
//! of all, and only then searched for, so most legs never are.

use super::aimed_wave::Answer;
use super::estimate::Estimate;
use super::probe::Probe;
use super::shortcuts::Shortcuts;
use super::unrolled::Unrolled;
use crate::grid::{Grid, Target};
use crate::topology::{Builtin, Topology};
use crate::values::{Cost, Path, Pos};
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

/// More searches than this are likely to take longer than one by the generic engine.
const MOST_SEARCHES: usize = 24;
const SHORT_TRIP: Cost = Cost::from_steps(6);

/// A walk from a stop to a portal and through it, or to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Leg {
    /// The least that a whole path with this leg can cost.
    total: Cost,
    /// `None` until the walk has been found. Those found win ties.
    walk: Reverse<Option<Walk>>,
    portal: Option<usize>,
    from: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Walk {
    /// The cost from the start to the end of the leg.
    spent: Cost,
    /// Where its cells are kept.
    first: usize,
    end: usize,
}

/// The start, or the exit of a portal, with the cheapest way there.
#[derive(Clone, Copy, Debug)]
struct Stop {
    pos: Pos,
    walk: Walk,
    before: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Legs {
    stops: Vec<Stop>,
    open: BinaryHeap<Reverse<Leg>>,
    cells: Vec<Pos>,
    copies: Vec<Pos>,
    pub(super) expansions: usize,
}

/// What finds one leg, and where it writes it.
pub(super) struct Walker<'a> {
    pub(super) shortcuts: &'a mut Shortcuts,
    pub(super) probe: &'a mut Probe,
    pub(super) path: &'a mut Path,
    pub(super) max_cost: Option<Cost>,
}

impl Legs {
    /// The grid's tiling and seams, if it has portals or seams and the fast engines know the rest.
    #[inline]
    pub(super) fn geometry<G: Grid + ?Sized>(grid: &G) -> Option<Builtin> {
        grid.topology().builtin().filter(|builtin| {
            builtin.wrapped.map_or(grid.portals().is_some(), |seams| seams.bounds == grid.bounds())
        })
    }

    /// `goals` are open, sorted, and at least one.
    pub(super) fn find<G: Grid + ?Sized>(
        &mut self,
        (grid, builtin): (&G, Builtin),
        (start, goals): (Pos, &[Pos]),
        mut walker: Walker<'_>,
    ) -> Answer {
        let portals = grid.portals().map_or(&[][..], |portals| portals.as_slice());
        let estimate = Estimate::new(grid, Target::AnyOf(goals), goals);
        self.expansions = 0;
        self.stops.clear();
        self.open.clear();
        self.cells.clear();
        self.stop_at(grid, &estimate, Stop { pos: start, walk: Walk::default(), before: None });
        let mut searches = 0;
        while let Some(Reverse(leg)) = self.open.pop() {
            let (from, portal) = (self.stops[leg.from], leg.portal.and_then(|at| portals.get(at)));
            // A sum that has reached the top of the range is no longer exact.
            if leg.total > walker.max_cost.unwrap_or(Cost(u64::MAX - 1)) {
                return Answer::Declined;
            }
            if portal.is_some_and(|portal| self.stops.iter().any(|stop| stop.pos == portal.to)) {
                continue;
            }
            match (leg.walk.0, portal) {
                (Some(walk), None) => {
                    self.write_path(walk, leg.from, walker.path);
                    return Answer::Found;
                }
                (Some(walk), Some(portal)) => {
                    self.stop_at(
                        grid,
                        &estimate,
                        Stop { pos: portal.to, walk, before: Some(leg.from) },
                    );
                }
                (None, _) if searches == MOST_SEARCHES => return Answer::Declined,
                (None, _) => {
                    searches += 1;
                    let ends = portal.map_or(goals, |portal| core::slice::from_ref(&portal.from));
                    match self.walk((grid, builtin), (from.pos, ends), &mut walker) {
                        Answer::Found => {}
                        Answer::Unreachable => continue,
                        Answer::Declined => return Answer::Declined,
                    }
                    let passage = portal.and_then(|portal| portal.price(grid)).unwrap_or_default();
                    let (spent, first) =
                        (from.walk.spent + walker.path.cost + passage, self.cells.len());
                    self.cells.extend(&walker.path.cells);
                    let walk = Reverse(Some(Walk { spent, first, end: self.cells.len() }));
                    let onward = portal.map_or(Cost::ZERO, |portal| estimate.from(grid, portal.to));
                    self.open.push(Reverse(Leg { total: spent + onward, walk, ..leg }));
                }
            }
        }
        Answer::Unreachable
    }

    /// Adds a stop, and every leg from it.
    fn stop_at<G: Grid + ?Sized>(&mut self, grid: &G, estimate: &Estimate<'_>, stop: Stop) {
        let from = self.stops.len();
        let leg = |portal, left: Cost| {
            Reverse(Leg { total: stop.walk.spent + left, walk: Reverse(None), portal, from })
        };
        self.stops.push(stop);
        self.open.push(leg(None, estimate.on_foot(grid, stop.pos)));
        let portals = grid.portals().map_or(&[][..], |portals| portals.as_slice());
        self.open.extend(portals.iter().enumerate().filter_map(|(index, portal)| {
            let price = portal
                .price(grid)
                .filter(|_| portal.from == stop.pos || grid.cost(portal.from) != 0)?;
            let onward = price + estimate.from(grid, portal.to);
            Some(leg(Some(index), estimate.walk(grid, stop.pos, portal.from) + onward))
        }));
    }

    /// Writes the cheapest path that takes no portal.
    fn walk<G: Grid + ?Sized>(
        &mut self,
        (grid, builtin): (&G, Builtin),
        ends @ (start, goals): (Pos, &[Pos]),
        Walker { shortcuts, probe, path, max_cost }: &mut Walker<'_>,
    ) -> Answer {
        // A unit inside a wall may take a portal from there, though no search would end on it.
        if goals == [start] {
            path.clear();
            path.cells.push(start);
            return Answer::Found;
        }
        let Some(plane) = Unrolled::new(grid, builtin, ends) else { return Answer::Declined };
        self.copies.clear();
        self.copies.extend(goals.iter().flat_map(|&goal| plane.copies(start, goal)));
        self.copies.sort_unstable();
        self.copies.dedup();
        let mut leaving = plane.least_by_leaving(start, goals);
        // The quickest engines take one goal, and a short trip seldom goes the long way round.
        let estimate = |copy: &Pos| builtin.tiling.estimate(start, *copy);
        if goals.len() == 1 && self.copies.iter().any(|copy| estimate(copy) <= SHORT_TRIP) {
            self.copies.sort_unstable_by_key(|copy| (estimate(copy), *copy));
            let further = self.copies.get(1).map(|copy| estimate(copy) * grid.min_cost().into());
            leaving = leaving.into_iter().chain(further).min();
            self.copies.truncate(1);
        }
        let limit = leaving.into_iter().chain(*max_cost).min();
        probe.reset();
        let answer = shortcuts.find(&plane, (start, &self.copies), (probe, limit), path);
        self.expansions += shortcuts.expansions;
        path.cells.iter_mut().for_each(|pos| *pos = plane.fold(*pos));
        if answer == Answer::Unreachable && leaving.is_some() { Answer::Declined } else { answer }
    }

    /// Joins the last walk, which left stop `from`, to those before it.
    fn write_path(&self, last: Walk, from: usize, path: &mut Path) {
        let stops =
            core::iter::successors(Some(self.stops[from]), |stop| Some(self.stops[stop.before?]));
        path.clear();
        for walk in core::iter::once(last).chain(stops.map(|stop| stop.walk)) {
            path.cells.extend(self.cells[walk.first..walk.end].iter().rev());
        }
        path.cells.reverse();
        path.cost = last.spent;
    }
}
