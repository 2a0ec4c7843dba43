use super::{Grid, cost_or_wall};
use crate::values::{Cost, Error, Pos};
use alloc::{vec, vec::Vec};

/// A one-way link between any two cells: a teleporter, a staircase, a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Portal {
    /// The way in.
    pub from: Pos,
    /// The way out. The portal is shut while this is a wall.
    pub to: Pos,
    /// The whole cost of the passage, whatever the cost of `to`.
    pub cost: Cost,
}

impl Portal {
    #[inline]
    pub(crate) fn price<G: Grid + ?Sized>(&self, grid: &G) -> Option<Cost> {
        let open = grid.bounds().contains(self.from) && cost_or_wall(grid, self.to) != 0;
        open.then(|| Some(self.cost + grid.surcharge(self.from, self.to)?))?
    }
}

/// A map's portals, indexed from both ends. For a two-way link, add one each way.
///
/// ```
/// use gridnav::{Cost, Pathfinder, Square, TileGrid, adapt::Adapt, grid::Portals};
///
/// let (map, chute) = (TileGrid::new(9, 1, Square::Four)?, Portals::new([((0, 0), (8, 0), 2)])?);
/// let linked = map.with_portals(&chute)?;
/// assert_eq!(Pathfinder::new().find(&linked, (0, 0), (7, 0))?.cost(), Cost::from_steps(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Portals {
    by_entry: Vec<Portal>,
    by_exit: Vec<Portal>,
    /// Has a bit set for each end, and few others, which spares most cells a search.
    sieve: Vec<u64>,
}

impl Portals {
    /// Portals from `(from, to, cost)` triples, in any order.
    ///
    /// # Errors
    /// [`Error::Invalid`] if one costs nothing.
    pub fn new<P: Into<Pos>, C: Into<Cost>>(
        links: impl IntoIterator<Item = (P, P, C)>,
    ) -> Result<Self, Error> {
        let portal = |(from, to, cost): (P, P, C)| Portal {
            from: from.into(),
            to: to.into(),
            cost: cost.into(),
        };
        let mut by_entry: Vec<Portal> = links.into_iter().map(portal).collect();
        if by_entry.iter().any(|portal| portal.cost == Cost::ZERO) {
            return Err(Error::Invalid("a portal must cost more than zero"));
        }
        by_entry.sort_unstable();
        let mut by_exit = by_entry.clone();
        by_exit.sort_by_key(|portal| portal.to);
        let words = if by_entry.is_empty() { 0 } else { 4 * by_entry.len().next_power_of_two() };
        let mut sieve = vec![0; words];
        for end in by_entry.iter().flat_map(|portal| [portal.from, portal.to]) {
            let (word, bit) = place_in(&sieve, end);
            sieve[word] |= bit;
        }
        Ok(Self { by_entry, by_exit, sieve })
    }

    /// Every portal, sorted by its way in.
    #[must_use]
    pub fn as_slice(&self) -> &[Portal] {
        &self.by_entry
    }

    #[inline(always)]
    pub(crate) fn leaving(&self, from: Pos) -> &[Portal] {
        if self.may_touch(from) { run_at(&self.by_entry, from, |portal| portal.from) } else { &[] }
    }

    #[inline(always)]
    pub(crate) fn entering(&self, to: Pos) -> &[Portal] {
        if self.may_touch(to) { run_at(&self.by_exit, to, |portal| portal.to) } else { &[] }
    }

    #[inline(always)]
    fn may_touch(&self, pos: Pos) -> bool {
        let (word, bit) = place_in(&self.sieve, pos);
        self.sieve.get(word).is_some_and(|word| word & bit != 0)
    }
}

/// A cell's word and bit in a sieve whose length is a power of two.
#[inline(always)]
fn place_in(sieve: &[u64], pos: Pos) -> (usize, u64) {
    let hash = pos.y.wrapping_mul(40_503).wrapping_add(pos.x) as u32 as usize;
    ((hash / 64) & sieve.len().wrapping_sub(1), 1 << (hash % 64))
}

#[inline(never)]
fn run_at(sorted: &[Portal], pos: Pos, end: impl Fn(&Portal) -> Pos) -> &[Portal] {
    let rest = &sorted[sorted.partition_point(|portal| end(portal) < pos)..];
    &rest[..rest.iter().take_while(|portal| end(portal) == pos).count()]
}
