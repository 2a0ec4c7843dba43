//! What is saved comes back the same, old files still load, and damaged ones do no harm.
#![cfg(feature = "serde")]

mod support;

use fastrand::Rng;
use gridnav::board::Board;
use gridnav::field::{Goal, TieBreak};
use gridnav::grid::Portals;
use gridnav::navigate::{AStar, BestFirst, Greedy, Navigator, RayScoring, SharedField, Workspace};
use gridnav::topology::{Tiling, Wrap, Wrapped};
use gridnav::world::{Follower, Layout, Point};
use gridnav::{Cost, FlowField, Hex, NoPath, Path, Pathfinder, Pos, Square, Target, TileGrid};
use proptest::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use support::allocations;
use support::maps::{Map, any_map};

const JSON: &str = include_str!("fixtures/game_v1.json");
const POSTCARD: &[u8] = include_bytes!("fixtures/game_v1.postcard");

fn bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap()
}

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    let from_text = serde_json::from_str(&serde_json::to_string(value).unwrap());
    [from_text.unwrap(), postcard::from_bytes(&bytes(value)).unwrap()]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Game {
    board: Board,
    field: FlowField,
    layout: Layout,
    follower: Follower,
    path: Path,
    goals: [Pos; 2],
    units: [Pos; 5],
    navigators: (AStar, BestFirst, SharedField, Greedy, RayScoring),
}

/// All that a player could see of one turn.
type Turn = (bool, Vec<Result<Option<Pos>, NoPath>>, Vec<[Option<Pos>; 2]>, Point);

impl Game {
    fn new(map: &Map, goals: [Pos; 2], start: Pos, spacing: f32) -> Self {
        let mut grid = map.tiles();
        grid.set_cost(goals[0], 3).unwrap();
        let mut field = FlowField::with_tie_break(TieBreak::Straight);
        let lures = [Goal::at(goals[0]).with_handicap(2), Goal::next_to(goals[1])];
        field.rebuild(&grid, lures).unwrap();
        let layout = Layout::new(map.tiling, spacing).unwrap();
        let layout = layout.with_origin((0.1, -7.3)).unwrap().with_y_up();
        let path = Pathfinder::new().find(&grid, start, goals[0]).cloned().unwrap_or_default();
        let mut follower = Follower::new(layout.centre(start)).unwrap();
        follower.follow(&grid, &layout, &path);
        let mut board = Board::new(grid, [goals[0]]).unwrap();
        board.protect([start]).unwrap();
        let capped = BestFirst::new().max_expansions(40);
        let navigators =
            (AStar::new(), capped, SharedField::new(), Greedy::new(), RayScoring::new());
        Self { board, field, layout, follower, path, goals, units: [start; 5], navigators }
    }

    fn play(&mut self, click: Pos, workspace: &mut Workspace) -> Turn {
        let accepted = self.board.toggle_wall(click).is_ok();
        let (grid, (a, b, c, d, e)) = (self.board.grid(), &mut self.navigators);
        let navigators: [&mut dyn Navigator; 5] = [a, b, c, d, e];
        let [first, second] = self.goals;
        let targets =
            [Target::AnyOf(&self.goals), Target::NextTo(second), Target::Edge, first.into()];
        let mut steps = Vec::new();
        for (index, (navigator, at)) in navigators.into_iter().zip(&mut self.units).enumerate() {
            steps.push(navigator.step(grid, *at, targets[index % 4], workspace));
            *at = steps[index].ok().flatten().unwrap_or(*at);
        }
        self.field.update(grid);
        let arrows = grid.bounds().cells().map(|pos| [self.board.next(pos), self.field.next(pos)]);
        self.follower.advance(self.layout.cell_size().x * 0.37);
        (accepted, steps, arrows.collect(), self.follower.position())
    }
}

/// One of everything that can be stored.
type Save = (Game, TileGrid<Wrapped>, Portals, [Tiling; 9], [Wrap; 3], [TieBreak; 3]);

#[test]
fn version_1_files_load_and_are_written_the_same_way() {
    let text: Value = serde_json::from_str(JSON).unwrap();
    for save in
        [serde_json::from_str::<Save>(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
    {
        assert_eq!((&serde_json::to_value(&save).unwrap(), &bytes(&save)[..]), (&text, POSTCARD));
        let (game, world, portals, tilings, wraps, rules) = save;
        assert_eq!(game.board.grid(), &Map::drawn(Square::Eight, "....../.####./..#..3").tiles());
        assert_eq!(game.board.terrain((2, 2)), Some(7));
        assert_eq!(game.board.protected(), Some(&[Pos::new(0, 0)][..]));
        assert_eq!(game.field.goals()[1], Goal::at((5, 2)).with_handicap(2));
        assert_eq!((game.path.cells().len(), game.path.cost()), (8, Cost::from_steps(9)));
        assert_eq!(game.layout.centre((0, 0)), Point::new(8.1, -15.3));
        assert_eq!(game.follower.next_cell(), Some(Pos::new(1, 0)));
        assert_eq!(Ok(world), Map::drawn(Hex::OddQ, ".#/9.").tiles().wrapped(Wrap::X));
        assert_eq!(Ok(portals), Portals::new([((0, 0), (-4, 9), Cost::DIAGONAL)]));
        assert_eq!((tilings, wraps), (Tiling::ALL, [Wrap::X, Wrap::Y, Wrap::Both]));
        assert_eq!(rules, [TieBreak::Staircase, TieBreak::Checkerboard, TieBreak::Straight]);
    }
}

proptest! {
    #![proptest_config(support::config(200))]

    #[test]
    fn mid_walk((map, mut random) in any_map(20), spacing in 1e-3..1e4_f32, turns in 0..12) {
        let [a, b, start] = [(); 3].map(|()| map.random_cell(&mut random));
        let (mut game, mut workspace) = (Game::new(&map, [a, b], start, spacing), Workspace::default());
        if random.bool() {
            game.field = FlowField::fleeing(game.board.grid(), [a]).unwrap();
            game.board.set_tie_break(TieBreak::Staircase);
            game.board.protect_all();
        }
        for _ in 0..turns {
            game.play(map.random_cell(&mut random), &mut workspace);
        }
        let mut loaded = reloaded(&game).map(|game| (game, Workspace::default()));
        for (copy, _) in &loaded {
            prop_assert_eq!((&copy.board, &copy.path), (&game.board, &game.path));
            prop_assert_eq!((copy.layout, &copy.follower), (game.layout, &game.follower));
            prop_assert_eq!(&copy.navigators, &game.navigators);
        }
        for click in [(); 15].map(|()| map.random_cell(&mut random)) {
            let turn = game.play(click, &mut workspace);
            for (copy, workspace) in &mut loaded {
                prop_assert_eq!(&copy.play(click, workspace), &turn);
            }
        }
    }

    #[test]
    fn grids_with_any_number_of_costs((map, mut random) in any_map(40), highest in prop_oneof![0..20_u8, Just(255)]) {
        let grid = TileGrid::from_fn(map.bounds(), map.tiling, |_| random.u8(..=highest));
        prop_assert_eq!(reloaded(&grid), [grid.clone(), grid]);
    }

    #[test]
    fn floats_bit_for_bit(x in any::<u32>(), y in prop::num::f32::ANY) {
        let point = Point::new(f32::from_bits(x), y);
        let bits = |it: Point| [it.x, it.y].map(|value| (!value.is_nan()).then(|| value.to_bits()));
        prop_assert_eq!(reloaded(&point).map(bits), [bits(point); 2]);
    }
}

#[test]
fn a_map_of_walls_and_ground_takes_one_bit_a_cell() {
    let mut grid = TileGrid::new(512, 512, Square::Four).unwrap();
    grid.set_cost((7, 7), 0).unwrap();
    assert!(bytes(&grid).len() < 512 * 512 / 8 + 20);
}

#[test]
fn each_fault_in_a_file_is_named() {
    let grid = "/0/board/v1/grid/v1";
    let faults = [
        ("/0/board".into(), json!({"v2": {"new": 1}}), "unknown version `v2`"),
        (format!("{grid}/bounds/width"), json!(0), "has no cells"),
        (format!("{grid}/bounds/width"), json!(u32::MAX), "over the limit"),
        (format!("{grid}/bounds/width"), json!(80_000_000), "do not match the number of cells"),
        (format!("{grid}/bounds/origin/0"), json!(i32::MAX), "past the end of i32"),
        (format!("{grid}/costs/indices/0"), json!(255), "not in the palette"),
        ("/0/board/v1/destinations".into(), json!([]), "at least one destination"),
        ("/0/board/v1/destinations/0".into(), json!([1, 1]), "on a wall"),
        ("/0/board/v1/protected/0".into(), json!([6, 0]), "off the map"),
        ("/0/board/v1/under_walls/palette/0".into(), json!(0), "at least 1"),
        ("/0/path/v1/cost".into(), json!(0), "a path costs something"),
        ("/0/layout/v1/cell_size/0".into(), json!("-1"), "above zero"),
        ("/0/layout/v1/origin/0".into(), json!("inf"), "finite"),
        ("/0/follower/v1/position/0".into(), json!("NaN"), "finite"),
        ("/0/follower/v1/legs/0/end/1".into(), json!("1e308"), "within reach"),
        ("/1/v1/topology/bounds/width".into(), json!(3), "must be even"),
        ("/1/v1/topology/bounds/width".into(), json!(4), "its grid's bounds"),
        ("/2/v1/0/2".into(), json!(0), "more than zero"),
    ];
    for (place, value, cause) in faults {
        let mut file: Value = serde_json::from_str(JSON).unwrap();
        *file.pointer_mut(&place).expect(&place) = value;
        let peak = allocations::peak_bytes(|| {
            let error = serde_json::from_value::<Save>(file).unwrap_err().to_string();
            assert!(error.contains(cause), "{place}: {error}");
        });
        assert!(peak < 100_000, "{place}: {peak} bytes");
    }
    let newer = [&[1], &POSTCARD[1..]].concat();
    assert!(postcard::from_bytes::<Save>(&newer).is_err());
}

#[test]
fn truncated_files_are_refused() {
    let text = JSON.trim_end().as_bytes();
    assert!((0..text.len()).all(|end| serde_json::from_slice::<Save>(&text[..end]).is_err()));
    assert!((0..POSTCARD.len()).all(|end| postcard::from_bytes::<Save>(&POSTCARD[..end]).is_err()));
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_game_that_plays() {
    let (mut random, mut played) = (Rng::with_seed(1), 0);
    for round in 0..20_000 {
        let is_text = round % 4 == 0;
        let mut file = if is_text { JSON.as_bytes() } else { POSTCARD }.to_vec();
        for _ in 0..random.u8(1..4) {
            let (at, byte) = (random.usize(..file.len()), random.u8(..));
            match random.u8(..4) {
                _ if is_text => file[at] = b"0123456789-e"[usize::from(byte) % 12],
                0 => drop(file.splice(at..=at, [byte | 0x80, 0xff, 0xff, 0xff, 0x0f])),
                1 => file[at] ^= 1 << (byte % 8),
                _ => file[at] = byte,
            }
        }
        let save: Option<Save> = if is_text {
            serde_json::from_slice(&file).ok()
        } else {
            postcard::from_bytes(&file).ok()
        };
        if let Some((mut game, ..)) = save {
            let mut workspace = Workspace::default();
            (0..3).for_each(|x| drop(game.play(Pos::new(x, 2), &mut workspace)));
            assert_eq!(reloaded(&game.board)[1], game.board);
            played += 1;
        }
    }
    assert!((1_000..19_000).contains(&played), "{played}");
}
