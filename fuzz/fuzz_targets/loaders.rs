//! Any bytes are refused, or load as a value that saves, loads again and can be used.
//!
//! The files in `tests/fixtures` make good seeds.
#![no_main]

use gridnav::grid::Portals;
use gridnav::navigate::{AStar, BestFirst, Greedy, Navigator, RayScoring, SharedField, Workspace};
use gridnav::topology::{Tiling, Wrap, Wrapped};
use gridnav::world::{Follower, Layout};
use gridnav::{FlowField, Path, Pathfinder, Pos, Target, TileGrid};
use gridnav::{adapt::Adapt, board::Board, field::TieBreak};

#[derive(serde::Serialize, serde::Deserialize)]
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

/// The shape of the fixtures: one of everything that can be stored.
type Save = (Game, TileGrid<Wrapped>, Portals, [Tiling; 9], [Wrap; 3], [TieBreak; 3]);

fn play(game: &mut Game, click: Pos, workspace: &mut Workspace) {
    let _ = game.board.toggle_wall(click);
    let (grid, (a, b, c, d, e)) = (game.board.grid(), &mut game.navigators);
    let navigators: [&mut dyn Navigator; 5] = [a, b, c, d, e];
    let [first, second] = game.goals;
    let targets = [Target::AnyOf(&game.goals), Target::NextTo(second), Target::Edge, first.into()];
    for (index, (navigator, at)) in navigators.into_iter().zip(&mut game.units).enumerate() {
        if let Ok(Some(next)) = navigator.step(grid, *at, targets[index % 4], workspace) {
            assert!(gridnav::grid::step_cost(grid, *at, next).is_some());
            *at = next;
        }
    }
    game.field.update(grid);
    game.follower.advance(0.37);
    let heading = game.field.heading(grid, &game.layout, game.follower.position());
    assert!(heading.is_none_or(|heading| heading.x.is_finite() && heading.y.is_finite()));
    game.follower.follow(grid, &game.layout, &game.path);
    assert!(game.path.smoothed(grid).count() <= game.path.cells().len());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let save = serde_json::from_slice(bytes).ok().or_else(|| postcard::from_bytes(bytes).ok());
    let Some::<Save>(save) = save else { return };
    let stored = postcard::to_allocvec(&save).unwrap();
    let again: Save = serde_json::from_slice(&serde_json::to_vec(&save).unwrap()).unwrap();
    assert_eq!(postcard::to_allocvec(&again).unwrap(), stored);

    let ((mut game, torus, portals, ..), mut workspace) = (save, Workspace::new());
    (0..3).for_each(|x| play(&mut game, Pos::new(x, 2), &mut workspace));
    if let Ok(linked) = (&torus).with_portals(&portals)
        && let Ok(path) = Pathfinder::new().find(&linked, game.units[0], game.goals[0])
    {
        assert!(path.is_walkable(&linked));
    }
});
