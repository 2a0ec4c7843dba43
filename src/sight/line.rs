//! The cells that a straight line crosses or grazes.

use crate::grid::{Grid, touches};
use crate::topology::{Direction, Square, Tiling, Topology};
use crate::values::Pos;

/// From one cell to another: axial on hexes, so that straight lines stay straight.
pub(super) type Gap = (i64, i64);

/// A cell's sides in order of angle, each with its direction and the gap to the cell beyond.
const SQUARE_SIDES: [(u8, Gap); 4] = [(2, (1, 0)), (0, (0, 1)), (3, (-1, 0)), (1, (0, -1))];
const HEX_SIDES: [(u8, Gap); 6] =
    [(0, (0, -1)), (1, (1, -1)), (2, (1, 0)), (3, (0, 1)), (4, (-1, 1)), (5, (-1, 0))];

#[inline]
pub(super) fn gap(tiling: Tiling, from: Pos, to: Pos) -> Gap {
    let place = |pos: Pos| match tiling {
        Tiling::Square(_) => (pos.x.into(), pos.y.into()),
        Tiling::Hex(hex) => hex.axial(pos),
    };
    let (from, to): (Gap, Gap) = (place(from), place(to));
    (to.0 - from.0, to.1 - from.1)
}

/// Whether the line from a cell to the one `gap` away, both on the map, meets no thin wall, keeps
/// the corner rule, and makes only moves that `allows`. Where no diagonal step exists to take it
/// through a corner, the ways round on both sides must be allowed; on hexes one may be off the map.
#[inline]
pub(super) fn is_clear<G: Grid + ?Sized>(
    grid: &G,
    tiling: Tiling,
    line: (Pos, Gap),
    allows: impl Fn(Pos, Pos) -> bool,
) -> bool {
    match tiling {
        Tiling::Square(square) => trace(grid, &SQUARE_SIDES, square != Square::Four, line, allows),
        Tiling::Hex(_) => trace(grid, &HEX_SIDES, false, line, allows),
    }
}

fn trace<G: Grid + ?Sized, const SIDES: usize>(
    grid: &G,
    sides: &[(u8, Gap); SIDES],
    has_diagonals: bool,
    (mut at, gap): (Pos, Gap),
    allows: impl Fn(Pos, Pos) -> bool,
) -> bool {
    let (bounds, is_hex) = (grid.bounds(), SIDES == HEX_SIDES.len());
    let beyond =
        |from: Option<Pos>, side: usize| grid.topology().neighbour(from?, Direction(sides[side].0));
    let is_fenced = |a, b| bounds.contains(a) && bounds.contains(b) && grid.thin_wall(a, b);
    // A cell past the ends of `i32` can only be grazed.
    let crosses = |from: Option<Pos>, to: Option<Pos>| {
        from.zip(to).is_none_or(|(from, to)| allows(from, to) && !is_fenced(from, to))
    };
    // How far to one side of the line a point lies. The corner after a side is a half (on squares)
    // or a third (on hexes) of the way to the sum of that side's gap and the next one's.
    let aside = |(x, y): Gap| gap.0 * y - gap.1 * x;
    let corners: [i64; SIDES] =
        core::array::from_fn(|side| aside(sides[side].1) + aside(sides[(side + 1) % SIDES].1));
    // A line leaves every square by this side or the next, or by the corner between them.
    let lead = match gap {
        (1.., 0..) => 0,
        (..=0, 1..) => 1,
        (..0, _) => 2,
        _ => 3,
    };
    let mut done = (0, 0);
    while done != gap {
        let centre = aside(done) * if is_hex { 3 } else { 2 };
        // Most steps cross a side between two squares of the map.
        if !is_hex && centre + corners[lead] != 0 {
            let (x, y) = sides[(lead + usize::from(centre + corners[lead] < 0)) % SIDES].1;
            if let Some(next) =
                at.offset((x as i32, y as i32)).filter(|&next| bounds.contains(next))
            {
                if !allows(at, next) || grid.thin_wall(at, next) {
                    return false;
                }
                (at, done) = (next, (done.0 + x, done.1 + y));
                continue;
            }
        }
        let is_exit = |&side: &usize| {
            centre + corners[(side + SIDES - 1) % SIDES] < 0 && centre + corners[side] >= 0
        };
        let Some(first) = (0..SIDES).find(is_exit) else { return false };
        let (here, second) = (Some(at), (first + 1) % SIDES);
        let mut take = |side: usize| done = (done.0 + sides[side].1.0, done.1 + sides[side].1.1);
        let round = |via, to| crosses(here, via) && crosses(via, to);
        let one = beyond(here, first);
        let (next, is_open) = if centre + corners[first] > 0 {
            take(first);
            (one, crosses(here, one))
        } else if is_hex && corners[first] != 0 {
            // Through a corner into one of the two cells that meet there, grazing the other.
            let (side, grazed) = if corners[first] > 0 { (first, second) } else { (second, first) };
            take(side);
            let next = beyond(here, side);
            (next, crosses(here, next) && round(beyond(here, grazed), next))
        } else {
            // Between two cells: through the corner of squares, or along the side of hexes.
            take(first);
            take(second);
            let other = beyond(here, second);
            let next = beyond(one, second).or(beyond(other, first));
            let is_open = if has_diagonals {
                next.is_some_and(|next| allows(at, next) && touches(grid, at, next))
            } else {
                let along_a_fence = is_hex && one.zip(other).is_some_and(|(a, b)| is_fenced(a, b));
                round(one, next) && round(other, next) && !along_a_fence
            };
            (next, is_open)
        };
        match next {
            Some(next) if is_open => at = next,
            _ => return false,
        }
    }
    true
}
