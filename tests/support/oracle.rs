//! The rules restated naively, with none of the library's logic. Costs are in 169ths of a step.

use super::maps::Map;
use gridnav::{Cost, Hex, Path, Pos, Square, topology::Tiling};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

pub const STRAIGHT: u64 = 169;
pub const DIAGONAL: u64 = 239;

pub fn units(cost: Cost) -> u64 {
    (cost.to_f64() * STRAIGHT as f64).round() as u64
}

/// A cell's centre, with neighbours across a side 1 apart.
pub fn centre(tiling: Tiling, pos: Pos) -> (f64, f64) {
    let (x, y, row_gap) = (f64::from(pos.x), f64::from(pos.y), 0.75_f64.sqrt());
    let shift = |line: i32, parity: i32| if line.rem_euclid(2) == parity { 0.5 } else { 0.0 };
    match tiling {
        Tiling::Square(_) => (x, y),
        Tiling::Hex(Hex::OddR) => (x + shift(pos.y, 1), y * row_gap),
        Tiling::Hex(Hex::EvenR) => (x + shift(pos.y, 0), y * row_gap),
        Tiling::Hex(Hex::OddQ) => (x * row_gap, y + shift(pos.x, 1)),
        Tiling::Hex(Hex::EvenQ) => (x * row_gap, y + shift(pos.x, 0)),
    }
}

/// The nine cells of the block around `pos`.
pub fn block(pos: Pos) -> impl Iterator<Item = Pos> {
    (0..9).map(move |at| Pos::new(pos.x + at % 3 - 1, pos.y + at / 3 - 1))
}

/// The length of the step between two cells, if geometry and the corner rule allow one.
pub fn length(tiling: Tiling, cost: impl Fn(Pos) -> u8, from: Pos, to: Pos) -> Option<u64> {
    let (a, b) = (centre(tiling, from), centre(tiling, to));
    let apart = |squared: f64| ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2) - squared).abs() < 1e-6;
    if apart(1.0) {
        return Some(STRAIGHT);
    }
    let sides = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
    let open_sides = sides.into_iter().filter(|&side| cost(side) != 0).count();
    match tiling {
        _ if !apart(2.0) => None,
        Tiling::Square(Square::Eight) if open_sides == 2 => Some(DIAGONAL),
        Tiling::Square(Square::EightCut) if open_sides >= 1 => Some(DIAGONAL),
        Tiling::Square(Square::EightSqueeze) => Some(DIAGONAL),
        Tiling::Square(Square::King) => Some(STRAIGHT),
        _ => None,
    }
}

/// The cost of one step, if it is legal.
pub fn step(map: &Map, from: Pos, to: Pos) -> Option<u64> {
    map.index(from)?;
    let length = length(map.tiling, |pos| map.cost(pos), from, to)?;
    Some(length * u64::from(map.cost(to))).filter(|&cost| cost != 0)
}

/// Dijkstra's algorithm over any graph.
pub fn cheapest(
    seeds: impl IntoIterator<Item = (Pos, u64)>,
    edges: impl Fn(Pos) -> Vec<(Pos, u64)>,
) -> BTreeMap<Pos, u64> {
    let mut heap: BinaryHeap<_> =
        seeds.into_iter().map(|(pos, cost)| Reverse((cost, pos))).collect();
    let mut settled = BTreeMap::new();
    while let Some(Reverse((cost, pos))) = heap.pop() {
        if *settled.entry(pos).or_insert(u64::MAX) == u64::MAX {
            settled.insert(pos, cost);
            heap.extend(edges(pos).into_iter().map(|(to, step)| Reverse((cost + step, to))));
        }
    }
    settled
}

/// The cost from `start` to each cell that it can reach.
pub fn costs_from(map: &Map, start: Pos) -> BTreeMap<Pos, u64> {
    cheapest([(start, 0)], |from| {
        block(from).filter_map(|to| Some((to, step(map, from, to)?))).collect()
    })
}

/// The cost from each cell, walls included, to the nearest open goal.
pub fn costs_to(map: &Map, goals: &[Pos]) -> BTreeMap<Pos, u64> {
    let seeds = goals.iter().filter(|&&goal| map.cost(goal) != 0).map(|&goal| (goal, 0));
    cheapest(seeds, |to| block(to).filter_map(|from| Some((from, step(map, from, to)?))).collect())
}

/// Panics unless the path starts at `start`, is legal step by step, and states its true cost.
#[track_caller]
pub fn assert_legal(map: &Map, path: &Path, start: Pos) {
    assert_eq!(path.cells().first(), Some(&start));
    let steps = path.cells().windows(2).map(|pair| step(map, pair[0], pair[1]));
    assert_eq!(steps.sum::<Option<u64>>(), Some(units(path.cost())), "{path:?} on {map:?}");
}
