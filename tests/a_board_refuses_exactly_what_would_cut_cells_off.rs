//! A board's verdicts equal brute force on every topology, and a refusal changes nothing.

mod support;

use fastrand::Rng;
use gridnav::board::{Board, Refusal, Tile};
use gridnav::field::{Flow, TieBreak};
use gridnav::topology::{Tiling, Topology};
use gridnav::{Cost, Error, FlowField, Pos, Square, TileGrid};
use proptest::prelude::*;
use std::collections::BTreeSet;
use support::allocations;
use support::maps::{Map, any_map};
use support::worlds::{Moves, on_any_topology};

/// A board as plain data.
#[derive(Clone)]
struct Model {
    map: Map,
    terrain: Map,
    moves: Moves,
    destinations: BTreeSet<Pos>,
    protected: Option<BTreeSet<Pos>>,
}

impl Model {
    fn served(&self) -> BTreeSet<Pos> {
        self.moves.reaching(&self.map, self.destinations.iter().copied())
    }

    /// The protected cells that reach a destination now, but would not in `after`.
    fn victims(&self, after: &Self) -> BTreeSet<Pos> {
        let is_protected = |pos: &Pos| match &self.protected {
            Some(cells) => cells.contains(pos),
            None => after.map.cost(*pos) != 0,
        };
        (&self.served() - &after.served()).into_iter().filter(is_protected).collect()
    }

    /// Panics unless `verdict` is right. Returns the model with the walls in place.
    fn judge_walls(&self, walls: &[Pos], verdict: Result<(), Refusal>) -> Self {
        let mut after = self.clone();
        walls.iter().for_each(|&pos| after.map.set(pos, 0));
        let is_chosen = |pos| self.protected.as_ref().is_some_and(|cells| cells.contains(&pos));
        let bad_site = walls.iter().find_map(|&pos| match self.map.index(pos) {
            None => Some(Refusal::OffMap(pos)),
            _ if self.destinations.contains(&pos) => Some(Refusal::Destination(pos)),
            _ => (is_chosen(pos) && self.map.cost(pos) != 0).then_some(Refusal::Protected(pos)),
        });
        match bad_site {
            Some(refusal) => assert_eq!(verdict, Err(refusal)),
            None => self.judge(&after, verdict),
        }
        after
    }

    fn judge(&self, after: &Self, verdict: Result<(), Refusal>) {
        let victims = self.victims(after);
        let right = match verdict {
            Err(Refusal::LastDestination) => after.destinations.is_empty(),
            _ if after.destinations.is_empty() => false,
            Err(Refusal::CutsOff(pos)) => victims.contains(&pos),
            verdict => verdict.is_ok() && victims.is_empty(),
        };
        assert!(right, "{verdict:?} but {victims:?} on {:?} {:?}", self.moves, after.map);
    }

    fn assert_matches(&self, board: &Board<impl Topology>) {
        assert_eq!(board.grid().to_costs(), self.map.costs);
        assert!(board.destinations().eq(self.destinations.iter().copied()));
        let mut fresh = FlowField::with_tie_break(TieBreak::Checkerboard);
        fresh.rebuild(board.grid(), &self.destinations).unwrap();
        assert!(board.field().iter().eq(fresh.iter()));
        for pos in self.map.cells() {
            assert_eq!(board.terrain(pos), Some(self.terrain.cost(pos)));
            let ways_out = self.moves.steps(&self.map, pos);
            if self.map.cost(pos) != 0 || fresh.next(pos).is_some() {
                assert_eq!(board.flow(pos), fresh.flow(pos));
            } else {
                assert!(board.next(pos).map_or(ways_out.is_empty(), |to| ways_out.contains(&to)));
            }
        }
    }

    /// A block, a line or a scatter, which may hang off the map.
    fn footprint(&self, random: &mut Rng) -> Vec<Pos> {
        let Pos { x, y } = self.map.random_cell(random);
        let (width, height) = match random.u8(..4) {
            0 => return (0..random.u8(..12)).map(|_| self.map.random_cell(random)).collect(),
            1 => [(self.map.width, 1), (1, self.map.height)][random.usize(..2)],
            _ => (random.i32(1..4), random.i32(1..4)),
        };
        let clipped = random.u8(..10) != 0;
        let cells = (0..width * height).map(|at| Pos::new(x + at % width, y + at / width));
        cells.filter(|&pos| !clipped || self.map.index(pos).is_some()).collect()
    }

    fn edit(&mut self, board: &mut Board<impl Topology>, random: &mut Rng) -> Result<(), Refusal> {
        let (mut after, pos) = (self.clone(), self.map.random_cell(random));
        let verdict = match random.u8(..10) {
            0..3 if self.map.cost(pos) == 0 => {
                after.map.set(pos, self.terrain.cost(pos));
                assert_eq!(board.toggle_wall(pos), Ok(Tile::Empty));
                Ok(())
            }
            0..3 => {
                let verdict = board.toggle_wall(pos).map(|tile| assert_eq!(tile, Tile::Wall));
                after = self.judge_walls(&[pos], verdict);
                verdict
            }
            3..6 => {
                let walls = self.footprint(random);
                let verdict = board.check_walls(&walls);
                assert_eq!(board.set_walls(&walls), verdict);
                after = self.judge_walls(&walls, verdict);
                verdict
            }
            6 => {
                after.destinations.insert(pos);
                after.map.set(pos, self.terrain.cost(pos));
                board.set_destination(pos).unwrap();
                Ok(())
            }
            7 => {
                let pos = *random.choice(&self.destinations).unwrap();
                after.destinations.remove(&pos);
                let verdict = board.toggle_destination(pos).map(drop);
                self.judge(&after, verdict);
                verdict
            }
            8 => {
                let cost = random.u8(1..);
                after.terrain.set(pos, cost);
                after.map.set(pos, if self.map.cost(pos) == 0 { 0 } else { cost });
                board.set_terrain(pos, cost).unwrap();
                Ok(())
            }
            _ => {
                after.protect(board, random);
                Ok(())
            }
        };
        verdict.map(|()| *self = after)
    }

    fn protect(&mut self, board: &mut Board<impl Topology>, random: &mut Rng) {
        let cells = (0..random.u8(..6)).map(|_| self.map.random_cell(random)).collect();
        self.protected = random.bool().then_some(cells);
        match &self.protected {
            Some(cells) => board.protect(cells).unwrap(),
            None => board.protect_all(),
        }
    }
}

fn set_up<T: Topology>(
    mut grid: TileGrid<T>,
    (mut map, moves): (Map, Moves),
    random: &mut Rng,
) -> (Board<T>, Model) {
    let destinations: BTreeSet<_> = (0..random.u8(1..4)).map(|_| map.random_cell(random)).collect();
    for &pos in &destinations {
        map.set(pos, 2);
        grid.set_cost(pos, 2).unwrap();
    }
    let terrain = Map { costs: map.costs.iter().map(|&cost| cost.max(1)).collect(), ..map };
    let mut board = Board::new(grid, &destinations).unwrap();
    let mut model = Model { map, terrain, moves, destinations, protected: None };
    model.protect(&mut board, random);
    (board, model)
}

proptest! {
    #![proptest_config(support::config(250))]

    #[test]
    fn through_any_sequence_of_edits((map, mut random) in any_map(9)) {
        on_any_topology!(map, random, |grid, moves| {
            let (mut board, mut model) = set_up(grid, (map, moves), &mut random);
            for _ in 0..25 {
                let before = board.clone();
                if model.edit(&mut board, &mut random).is_err() {
                    prop_assert_eq!(&board, &before);
                }
                model.assert_matches(&board);
            }
            let mut forbidden = model.map.cells();
            forbidden.retain(|&pos| {
                model.judge_walls(&[pos], board.check_wall(pos));
                board.check_wall(pos).is_err()
            });
            prop_assert!(board.forbidden_walls().eq(forbidden));
        });
    }
}

proptest! {
    #![proptest_config(support::config(60))]

    #[test]
    fn for_footprints_on_larger_maps((map, mut random) in prop_oneof![any_map(30), any_map(110)]) {
        on_any_topology!(map, random, |grid, moves| {
            let (board, model) = set_up(grid, (map, moves), &mut random);
            for _ in 0..20 {
                let walls = model.footprint(&mut random);
                model.judge_walls(&walls, board.check_walls(&walls));
            }
        });
    }
}

/// The way through the gap is one link among thousands, between parts too large to read in full.
#[test]
fn a_long_fence_is_allowed_wherever_its_one_gap_is() {
    let side = 64;
    for tiling in Tiling::ALL {
        let board = Board::new(TileGrid::new(side, side, tiling).unwrap(), [(5, 9)]).unwrap();
        for (line, upright) in
            (10..side as i32 - 1).step_by(7).flat_map(|at| [(at, false), (at, true)])
        {
            let fence = (0..side as i32).map(|at| if upright { (line, at) } else { (at, line) });
            assert!(matches!(board.check_walls(fence.clone()), Err(Refusal::CutsOff(_))));
            for gap in fence.clone() {
                let verdict = board.check_walls(fence.clone().filter(|&pos| pos != gap));
                assert_eq!(verdict, Ok(()), "{tiling:?}, gap at {gap:?}");
            }
        }
    }
}

#[test]
fn a_tower_may_lengthen_the_route_but_not_seal_it() {
    let grid = Map::drawn(Square::Four, "S...G/.#.##/...##/C####").tiles();
    let (spawn, creep) = (Pos::new(0, 0), Pos::new(0, 3));
    let mut board = Board::new(grid, [(4, 0)]).unwrap();
    board.protect([spawn, creep]).unwrap();
    let before = board.clone();
    assert!(matches!(board.set_wall((3, 0)), Err(Refusal::CutsOff(_))));
    assert_eq!(board.set_wall((0, 2)), Err(Refusal::CutsOff(creep)));
    assert_eq!(board, before);
    assert_eq!(board.set_wall((1, 0)), Ok(()));
    assert_eq!(board.field().distance(spawn), Some(Cost::from_steps(8)));
}

#[test]
fn a_wall_in_a_sealed_pocket_has_an_arrow_out() {
    let mut board = Board::new(Map::drawn(Square::Four, "G#..##").tiles(), [(0, 0)]).unwrap();
    board.set_wall((3, 0)).unwrap();
    assert_eq!(board.field().next((3, 0)), None);
    assert_eq!(board.next((3, 0)), Some(Pos::new(2, 0)));
    assert_eq!([2, 4, 6].map(|x| board.flow((x, 0))), [Flow::CutOff, Flow::Buried, Flow::OffMap]);
}

#[test]
fn a_large_tower_is_cleared_at_once_and_the_tie_rule_can_change() {
    let mut board = Board::new(Map::drawn(Square::Four, ".29/.34/G..").tiles(), [(0, 2)]).unwrap();
    let (before, tower) = (board.clone(), [(1, 0), (2, 0), (1, 1), (2, 1)]);
    board.set_walls(tower).unwrap();
    assert_eq!(tower.map(|pos| board.tile(pos)), [Some(Tile::Wall); 4]);
    assert!(board.clear_walls(tower) && !board.clear_walls(tower));
    assert_eq!(board, before);
    board.set_tie_break(TieBreak::Straight);
    assert_eq!(board.field().tie_break(), TieBreak::Straight);
}

#[test]
fn boards_that_differ_in_any_one_thing_are_unequal() {
    let board = Board::new(Map::drawn(Square::Four, "G../..#").tiles(), [(0, 0)]).unwrap();
    let changes: [fn(&mut Board); 5] = [
        |board| board.set_wall((2, 0)).unwrap(),
        |board| board.set_terrain((2, 1), 5).unwrap(),
        |board| board.set_destination((1, 0)).unwrap(),
        |board| board.set_tie_break(TieBreak::Straight),
        |board| board.protect([(1, 1)]).unwrap(),
    ];
    for change in changes {
        let mut changed = board.clone();
        change(&mut changed);
        assert_ne!(changed, board);
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (grid, far) = (Map::drawn(Square::Four, "G.#").tiles(), Pos::new(i32::MIN, i32::MAX));
    let error = |destinations: &[(i32, i32)]| Board::new(grid.clone(), destinations).unwrap_err();
    assert!(error(&[]).to_string().contains("at least one"));
    assert!(error(&[(2, 0)]).to_string().contains("on a wall"));
    assert!(matches!(error(&[(3, 0)]), Error::OffMap { .. }));

    let mut board = Board::new(grid.clone(), [(0, 0)]).unwrap();
    assert_eq!(board.toggle_wall(far), Err(Refusal::OffMap(far)));
    assert_eq!(board.toggle_destination(far), Err(Refusal::OffMap(far)));
    assert!(board.protect([Pos::new(1, 0), far]).is_err());
    assert!(board.set_terrain((1, 0), 0).is_err() && board.set_terrain(far, 1).is_err());
    assert_eq!(Ok(board), Board::new(grid, [(0, 0)]));
}

#[test]
fn a_very_long_corridor_at_the_end_of_i32_is_all_forbidden_but_its_last_cell() {
    let grid = TileGrid::new(1, 300_000, Square::King).unwrap();
    let first = Pos::new(i32::MAX, i32::MIN);
    let board = Board::new(grid.with_origin(first).unwrap(), [first]).unwrap();
    assert_eq!(board.forbidden_walls().count(), 299_999);
}

#[test]
fn questions_do_not_allocate() {
    let mut random = Rng::with_seed(1);
    for tiling in Tiling::ALL.repeat(3) {
        let map = Map::random(tiling, 60, 60, &mut random);
        let (board, model) = set_up(map.tiles(), (map, Moves::Plain), &mut random);
        let spots = [(); 50].map(|()| model.map.random_cell(&mut random));
        let count = allocations::count(|| {
            std::hint::black_box(board.forbidden_walls().count());
            for Pos { x, y } in spots {
                let _ = board.check_walls((0..16).map(|at| (x + at % 4, y + at / 4)));
            }
        });
        assert_eq!(count, 0);
    }
}
