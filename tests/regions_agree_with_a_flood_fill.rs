//! `Regions` says what a naive flood says, after any edits, or refuses the grid.

mod support;

use fastrand::Rng;
use gridnav::grid::Portals;
use gridnav::search::Regions;
use gridnav::topology::{Direction, Tiling, Topology};
use gridnav::{Bounds, Cost, Error, Grid, Pathfinder, Pos, Square, TileGrid};
use proptest::prelude::*;
use std::{cell::Cell, collections::BTreeSet};
use support::allocations;
use support::maps::{Map, any_map};
use support::worlds::{Moves, on_any_topology};

fn assert_right(regions: &Regions, grid: &impl Grid, map: &Map, moves: Moves) {
    let (cells, mut seen, mut count) = (map.cells(), BTreeSet::new(), 0);
    for &goal in &cells {
        if map.cost(goal) == 0 {
            assert!(!regions.can_reach(grid, goal, goal) && regions.size_at(goal) == 0);
        } else if !seen.contains(&goal) {
            let mut region = moves.reaching(map, [goal].into_iter());
            for &from in &cells {
                let answer = regions.can_reach(grid, from, goal);
                assert_eq!(answer, region.contains(&from), "{from} to {goal}, {moves:?} {map:?}");
            }
            region.retain(|&pos| map.cost(pos) != 0);
            assert_eq!(regions.size_at(goal), region.len());
            seen.extend(region);
            count += 1;
        }
    }
    assert_eq!(regions.count(), count);
}

fn edit(grid: &mut TileGrid<impl Topology>, map: &mut Map, random: &mut Rng) {
    for _ in 0..[1, 1, 2, 5, 20, 200][random.usize(..6)] {
        let (pos, cost) = (map.random_cell(random), [0, 0, 1, 7][random.usize(..4)]);
        map.set(pos, cost);
        grid.set_cost(pos, cost).unwrap();
    }
}

/// A map with portals, and cells that cannot be left northwards.
struct Ledges {
    tiles: TileGrid,
    ledges: Vec<Pos>,
    portals: Portals,
}

impl Grid for Ledges {
    type Topology = Tiling;
    fn bounds(&self) -> Bounds {
        self.tiles.bounds()
    }
    fn topology(&self) -> &Tiling {
        self.tiles.topology()
    }
    fn cost(&self, pos: Pos) -> u8 {
        self.tiles.cost(pos)
    }
    fn surcharge(&self, from: Pos, to: Pos) -> Option<Cost> {
        (to.y >= from.y || !self.ledges.contains(&from)).then_some(Cost::ZERO)
    }
    fn portals(&self) -> Option<&Portals> {
        Some(&self.portals)
    }
}

proptest! {
    #![proptest_config(support::config(300))]

    #[test]
    fn through_any_sequence_of_edits((mut map, mut random) in any_map(14)) {
        on_any_topology!(map, random, |grid, moves| {
            let (mut grid, mut regions) = (grid, Regions::default());
            let mut branch = (grid.clone(), map.clone());
            for _ in 0..14 {
                regions.update(&grid).unwrap();
                prop_assert!(regions.is_current(&grid));
                assert_right(&regions, &grid, &map, moves);
                if random.u8(..10) == 0 {
                    ((grid, map), branch) = (branch, (grid, map));
                }
                edit(&mut grid, &mut map, &mut random);
            }
        });
        assert_right(&Regions::new(&map.view()).unwrap(), &map.view(), &map, Moves::Plain);
    }

    #[test]
    fn one_way_steps_and_portals_get_the_answer_of_find_or_a_refusal((map, mut random) in any_map(8)) {
        let cells = [(); 6].map(|()| map.random_cell(&mut random));
        let links = [(cells[0], cells[1]), (cells[1], cells[0]), (cells[2], cells[3])];
        let (links, ledges) = (&links[..random.usize(2..=3)], cells[random.usize(3..=6)..].to_vec());
        let two_way = links.len() == 2 && ledges.is_empty();
        let portals = Portals::new(links.iter().map(|&(a, b)| (a, b, Cost::ONE))).unwrap();
        let (grid, mut finder) = (Ledges { tiles: map.tiles(), ledges, portals }, Pathfinder::new());
        let mut regions = Regions::new(&grid.tiles).unwrap();
        if let Err(error) = regions.update(&grid) {
            prop_assert!(!two_way && error.to_string().contains("one-way"));
            assert_right(&regions, &grid.tiles, &map, Moves::Plain);
        } else {
            for (from, to) in map.cells().into_iter().flat_map(|from| cells.map(|to| (from, to))) {
                prop_assert_eq!(regions.can_reach(&grid, from, to), finder.find(&grid, from, to).is_ok());
            }
        }
    }
}

#[test]
fn a_ledge_with_a_way_round_is_accepted_and_one_without_is_refused() {
    let count = |art: &str| {
        let (tiles, ledges) = (Map::drawn(Square::Four, art).tiles(), vec![Pos::new(0, 1)]);
        Regions::new(&Ledges { tiles, ledges, portals: Portals::default() }).map(|it| it.count())
    };
    assert_eq!(count("../.."), Ok(1));
    assert!(matches!(count(".#/.."), Err(Error::Invalid(_))));
}

/// Four-way moves that count how often they are asked.
#[derive(Default)]
struct Counting(Cell<usize>);

impl Topology for Counting {
    fn direction_count(&self) -> u8 {
        4
    }
    fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos> {
        self.0.set(self.0.get() + 1);
        Square::Four.neighbour(from, direction)
    }
    fn estimate(&self, from: Pos, to: Pos) -> Cost {
        Square::Four.estimate(from, to)
    }
}

#[test]
fn shutting_and_opening_a_room_is_local_and_does_not_allocate() {
    let mut grid =
        TileGrid::new(200, 200, Square::Four).unwrap().with_topology(Counting::default());
    let mut regions = Regions::new(&grid).unwrap();
    let mut set = |cost: u8, count: usize| {
        let walls = [(2, 0), (2, 1), (1, 2), (0, 2), (100, 100), (190, 30)];
        walls.into_iter().for_each(|pos| grid.set_cost(pos, cost).unwrap());
        grid.topology().0.set(0);
        regions.update(&grid).unwrap();
        assert_eq!(regions.count(), count);
        assert!(grid.topology().0.get() < 2_000);
    };
    let mut cycle = || [(0, 2), (1, 1)].into_iter().for_each(|(cost, count)| set(cost, count));
    cycle();
    assert_eq!(allocations::count(cycle), 0);
}

#[test]
fn an_empty_snapshot_and_cells_off_the_map_reach_nothing() {
    fn shareable<T: Send + Sync + Clone + Default>() -> T {
        T::default()
    }
    let (grid, mut regions) = (TileGrid::new(1, 1, Square::King).unwrap(), shareable::<Regions>());
    assert!(!regions.is_current(&grid) && !regions.can_reach(&grid, (0, 0), (0, 0)));
    regions.update(&grid).unwrap();
    assert!(regions.can_reach(&grid, (0, 0), (0, 0)));
    for off in [(1, 0), (i32::MIN, i32::MAX)] {
        assert!(!regions.can_reach(&grid, off, (0, 0)) && !regions.can_reach(&grid, (0, 0), off));
    }
}
