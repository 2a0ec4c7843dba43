//! Arrows under the rules that need only the neighbours' distances. Each is worked out when it is
//! read, in a few vector instructions; storing them all would take a third of a rebuild.

use crate::engine::{Lane, Net, TileNet, short_vectors};
use fearless_simd::{mask16x8, prelude::*, u8x16, u16x8, u32x4};

/// A bit for each legal step out of a cell that gains exactly what it costs. None for a wall.
#[inline(always)]
pub(super) fn exact_steps_from<L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    distances: &[L],
    cell: usize,
    is_shifted: bool,
) -> u8 {
    exact_steps::<L, N, false>(net, distances, cell, is_shifted)
}

/// A bit for each neighbour whose step into a cell is such a one.
#[inline(always)]
pub(super) fn exact_steps_into<L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    distances: &[L],
    cell: usize,
    is_shifted: bool,
) -> u8 {
    exact_steps::<L, N, true>(net, distances, cell, is_shifted)
}

#[inline(always)]
fn exact_steps<L: Lane, const N: usize, const INTO: bool>(
    net: &TileNet<'_, N>,
    distances: &[L],
    cell: usize,
    is_shifted: bool,
) -> u8 {
    short_vectors!(simd => {
        let costs = net.costs_around(simd, cell);
        let entered = if INTO { u8x16::splat(simd, net.costs[cell]) } else { costs };
        let exact = exact_lanes::<_, L, N, INTO>(net, net.rows_around(distances, cell), entered);
        // A wall is never exact, so only a corner can make an exact step illegal.
        let legal = if N == 8 { net.legal_ways(costs, is_shifted) } else { u8::MAX };
        TileNet::<N>::directions_of(exact, is_shifted) & legal
    })
}

/// The lanes of a block where a step from the middle, or into it, gains exactly what it costs.
#[inline(always)]
fn exact_lanes<S: Simd, L: Lane, const N: usize, const INTO: bool>(
    net: &TileNet<'_, N>,
    rows: [[L; 4]; 3],
    costs: u8x16<S>,
) -> u64 {
    let (simd, here) = (costs.simd, rows[1][1]);
    if here == L::FAR {
        return 0;
    }
    let (upper, lower) = costs.widen();
    let exact: [mask16x8<S>; 2] = if L::NARROW {
        let pair = |a: [L; 4], b: [L; 4]| {
            u16x8::from_fn(simd, |lane| [a, b][lane / 4][lane % 4].into() as u16)
        };
        let here = u16x8::splat(simd, here.into() as u16);
        [
            is_exact::<S, _, INTO>(here, pair(rows[0], rows[1]), upper),
            is_exact::<S, _, INTO>(here, pair(rows[2], [L::default(); 4]), lower),
        ]
    } else {
        let (s, d) = (net.moves.straight as u16, net.moves.diagonal as u16);
        let lengths = u16x8::simd_from(simd, [d, s, d, 0, s, 0, s, 0]);
        let ((above, beside), (below, _)) = ((upper * lengths).widen(), (lower * lengths).widen());
        let is_exact = |row: [L; 4], steps: u32x4<S>| {
            let around = u32x4::from_fn(simd, |lane| row[lane].into() as u32);
            is_exact::<S, _, INTO>(u32x4::splat(simd, here.into() as u32), around, steps)
        };
        let below = is_exact(rows[2], below);
        [is_exact(rows[0], above).narrow(is_exact(rows[1], beside)), below.narrow(below)]
    };
    exact[0].narrow(exact[1]).to_bitmask()
}

#[inline(always)]
fn is_exact<S: Simd, V: SimdInt<S, Element: Lane>, const INTO: bool>(
    here: V,
    around: V,
    steps: V,
) -> V::Mask {
    let (from, to) = if INTO { (around, here) } else { (here, around) };
    from.simd_eq(if V::Element::NARROW { to.saturating_add(steps) } else { to + steps })
}

/// A bit for each of the cheapest steps out of a wall.
pub(super) fn ways_out<L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    distances: &[L],
    wall: usize,
) -> u8 {
    let best = net.best_through(distances, wall);
    let is_best =
        |(to, cost): (usize, u64)| distances[to] != L::FAR && distances[to].into() + cost == best;
    (0..N as u8)
        .fold(0, |set, way| set | u8::from(net.step_from(wall, way).is_some_and(is_best)) << way)
}
