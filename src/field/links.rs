//! The steps that the padded layout does not show: across seams, and through portals.
//!
//! A step across a seam is priced when it is asked for, so the list outlasts every edit of costs.

use crate::engine::{Lane, Moves};
use crate::grid::{CellLayout, Portal};
use crate::topology::{Direction, Topology, Wrapped, neighbours};
use crate::values::{Cost, Pos};
use alloc::vec::Vec;
use fixedbitset::FixedBitSet;

const WORD: usize = usize::BITS as usize;

/// A grid's seams and portals.
pub(super) type Joins<'a> = (Option<Wrapped>, &'a [Portal]);

#[derive(Clone, Copy, Debug)]
pub(super) enum Passage {
    /// Leads both ways. A diagonal has the two cells that it passes between.
    Seam { direction: u8, sides: Option<[u32; 2]> },
    /// A portal from the near cell, and its cost.
    Out(u32),
    /// A portal to the near cell, and its cost.
    In(u32),
}

/// A passage as seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    near: u32,
    pub(super) far: u32,
    pub(super) passage: Passage,
}

impl Link {
    /// The far cell and the cost of the step to it, if there is a legal one.
    #[inline]
    pub(super) fn step_out(&self, costs: &[u8], moves: &Moves) -> Option<(usize, u64)> {
        let leads_out = !matches!(self.passage, Passage::In(_));
        leads_out.then(|| self.step_onto(self.far, costs, moves))?
    }

    /// The far cell, wall or not, and the cost of the step from it, if there is a legal one.
    #[inline]
    pub(super) fn step_in(&self, costs: &[u8], moves: &Moves) -> Option<(usize, u64)> {
        let leads_in = !matches!(self.passage, Passage::Out(_));
        leads_in.then(|| self.step_onto(self.near, costs, moves))?
    }

    #[inline]
    fn step_onto(&self, end: u32, costs: &[u8], moves: &Moves) -> Option<(usize, u64)> {
        let entered = u32::from(costs[end as usize]);
        let cost = match self.passage {
            Passage::Seam { sides: None, .. } => entered * moves.straight,
            Passage::Seam { sides: Some(sides), .. } => {
                let [a, b] = sides.map(|side| u8::from(costs[side as usize] != 0));
                (a + b >= moves.open_needed).then_some(entered * moves.diagonal)?
            }
            Passage::Out(cost) | Passage::In(cost) if moves.straight == 1 => {
                cost / Cost::ONE.0 as u32
            }
            Passage::Out(cost) | Passage::In(cost) => cost,
        };
        (entered != 0).then_some((self.far as usize, cost.into()))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    /// What the list was made from.
    layout: CellLayout,
    seams: Option<Wrapped>,
    portals: Vec<Portal>,
    /// Whether a portal costs part of a step.
    pub(super) has_fractions: bool,
    /// By near cell, and then by the far one's position, as ties between portals are broken.
    list: Vec<Link>,
    /// The cells that have links.
    pub(super) ends: FixedBitSet,
    /// How many of those come before each word of `ends`.
    ends_before: Vec<u32>,
    /// Where the links of each of them start in `list`, and where the last one's stop.
    starts: Vec<u32>,
}

impl Links {
    /// Whether these joins can be listed, and are sparse enough for the wave to gain by it.
    pub(super) fn suit(layout: &CellLayout, (seams, portals): Joins<'_>) -> bool {
        seams.is_none_or(|seams| seams.bounds == layout.bounds)
            && portals.len() <= 16 + layout.bounds.cell_count() / 64
            && portals.iter().all(|portal| u32::try_from(portal.cost.0).is_ok())
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline]
    pub(super) fn are_for(&self, layout: &CellLayout, (seams, portals): Joins<'_>) -> bool {
        self.seams == seams && self.portals == portals && self.layout == *layout
    }

    /// Lists joins that [suit](Self::suit).
    pub(super) fn list(&mut self, layout: &CellLayout, (seams, portals): Joins<'_>) {
        (self.layout, self.seams, self.has_fractions) = (*layout, seams, false);
        self.portals.clear();
        self.portals.extend_from_slice(portals);
        self.list.clear();
        if let Some(seams) = seams {
            let (columns, rows) = layout.size();
            for row in 0..rows {
                let gap = if row == 0 || row == rows - 1 { 1 } else { columns.max(2) - 1 };
                for column in (0..columns).step_by(gap) {
                    self.add_seams(&seams, layout.pos_at((column, row)));
                }
            }
        }
        for &Portal { from, to, cost } in portals {
            self.has_fractions |= !cost.0.is_multiple_of(Cost::ONE.0);
            self.add(from, to, Passage::Out(cost.0 as u32));
            self.add(to, from, Passage::In(cost.0 as u32));
        }
        let far = |link: &Link| layout.pos_at(layout.place_of(link.far as usize));
        self.list.sort_unstable_by(|a, b| a.near.cmp(&b.near).then_with(|| far(a).cmp(&far(b))));
        self.index();
    }

    fn add_seams(&mut self, seams: &Wrapped, near: Pos) {
        for (Direction(direction), beyond) in neighbours(&seams.tiling, near) {
            if !seams.bounds.contains(beyond) {
                let sides = seams.corner(near, Direction(direction)).and_then(|corner| {
                    let [a, b] = corner.sides.map(|side| self.layout.index(side));
                    Some([a? as u32, b? as u32])
                });
                self.add(near, seams.fold(beyond), Passage::Seam { direction, sides });
            }
        }
    }

    fn add(&mut self, near: Pos, far: Pos, passage: Passage) {
        if let (Some(near), Some(far)) = (self.layout.index(near), self.layout.index(far)) {
            self.list.push(Link { near: near as u32, far: far as u32, passage });
        }
    }

    fn index(&mut self) {
        self.ends.clear();
        self.ends_before.clear();
        self.starts.clear();
        if self.is_empty() {
            return;
        }
        self.ends.grow(self.layout.len + WORD);
        for (start, link) in (0..).zip(&self.list) {
            if !self.ends.put(link.near as usize) {
                self.ends_before.resize(link.near as usize / WORD + 1, self.starts.len() as u32);
                self.starts.push(start);
            }
        }
        self.starts.push(self.list.len() as u32);
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: usize) -> &[Link] {
        if self.ends.contains(cell) { self.at_end(cell) } else { &[] }
    }

    fn at_end(&self, cell: usize) -> &[Link] {
        let earlier = self.ends.as_slice()[cell / WORD] & !(usize::MAX << (cell % WORD));
        let end = (self.ends_before[cell / WORD] + earlier.count_ones()) as usize;
        &self.list[self.starts[end] as usize..self.starts[end + 1] as usize]
    }

    /// Passes on the distances in a square of cells, `side` wide from `corner`, and tells `lowered`
    /// of each cell that gains by it. False if a distance does not fit.
    pub(super) fn cross<L: Lane>(
        &self,
        (costs, moves): (&[u8], &Moves),
        (corner, side): (usize, usize),
        distances: &mut [L],
        lowered: &mut dyn FnMut(usize, u64),
    ) -> bool {
        let words = self.ends.as_slice();
        for first in (0..side).map(|row| corner + row * self.layout.stride) {
            let (word, bit) = (first / WORD, first % WORD);
            let from_first = words[word] >> bit | words[word + 1] << 1 << (WORD - 1 - bit);
            let mut ends = from_first & !(usize::MAX << side);
            while ends != 0 {
                let cell = first + ends.trailing_zeros() as usize;
                ends &= ends - 1;
                let here = distances[cell];
                for link in if here == L::FAR { &[] } else { self.at_end(cell) } {
                    let known = distances[link.far as usize];
                    if here < known
                        && let Some((from, cost)) = link.step_in(costs, moves)
                        && let through = here.into() + cost
                        && costs[from] != 0
                        && (through < known.into() || known == L::FAR)
                    {
                        if through + moves.headroom() >= L::FAR.into() {
                            return false;
                        }
                        distances[from] = L::clamped(through);
                        lowered(from, through);
                    }
                }
            }
        }
        true
    }
}
