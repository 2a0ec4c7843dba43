//! Each crate's way to find one path, with every cell of it.

use crate::rules::{Rules, cell, square};
use crate::shared::maps::{grid, pos, tiling};
use crate::{Entrant, Solver, timed};
use grid_util::{Point, ValueGrid};
use hexx::{Hex, HexOrientation, OffsetHexMode};
use spacewalk::{FullGrid, Grid, Movement, Offset, Step};
use yardstick::{Cell, Moves, Yardstick};

type Answer = Option<Vec<Cell>>;

pub const ENTRANTS: &[Entrant<Answer>] = &[
    ("yardstick", yardstick),
    ("gridnav", gridnav),
    ("grid_pathfinding", grid_pathfinding),
    ("pathfinding", pathfinding),
    ("hexx", hexx),
    ("spacewalk", spacewalk),
    ("bracket-pathfinding", bracket),
];

pub fn judge(
    rules: Rules,
    (start, goal): (Cell, Cell),
    answer: &Answer,
    right: &Answer,
) -> Option<&'static str> {
    let cost = |path: &[Cell]| -> Option<u32> {
        let step = |pair: &[Cell]| Some(rules.steps(pair[0]).find(|step| step.0 == pair[1])?.1);
        path.windows(2).map(step).sum()
    };
    let Some(path) = answer else {
        return right.is_some().then_some("not found");
    };
    let is_open = |&(x, y): &Cell| rules.cost(x as i32, y as i32).is_some();
    let touch =
        |pair: &[Cell]| pair[0].0.abs_diff(pair[1].0).max(pair[0].1.abs_diff(pair[1].1)) == 1;
    let is_joined = path.first() == Some(&start) && path.last() == Some(&goal);
    if !is_joined || !path.iter().all(is_open) || !path.windows(2).all(touch) {
        return Some("broken");
    }
    match cost(path).zip(right.as_deref().and_then(cost)) {
        None => Some("cut corners"),
        // The yardstick's diagonal is 0.005% off √2.
        Some((cost, least)) => (cost > least + least / 10_000).then_some("too long"),
    }
}

fn yardstick(rules: Rules) -> Option<Solver<Answer>> {
    let (mut stick, mut path) = (Yardstick::new(rules.map, rules.moves), vec![]);
    Some(Box::new(move |start, goal| {
        let (cost, seconds) = timed(|| stick.path(start, goal, &mut path));
        (cost.map(|_| path.clone()), seconds)
    }))
}

fn gridnav(rules: Rules) -> Option<Solver<Answer>> {
    let (grid, mut finder) = (grid(rules.map, tiling(rules.moves)), gridnav::Pathfinder::new());
    Some(Box::new(move |start, goal| {
        let (path, seconds) = timed(|| finder.find(&grid, pos(start), pos(goal)));
        (path.ok().map(|path| path.cells().iter().map(|at| cell(at.x, at.y)).collect()), seconds)
    }))
}

/// It has no costs, no hexes, and no setting that keeps diagonals off corners.
fn grid_pathfinding(rules: Rules) -> Option<Solver<Answer>> {
    if rules.weighted || rules.moves == Moves::HexOddR {
        return None;
    }
    let mut grid = grid_pathfinding::PathingGrid::new(rules.map.width, rules.map.height, false);
    grid.allow_diagonal_move = rules.moves == Moves::Eight;
    for (index, &cost) in rules.map.costs.iter().enumerate() {
        let (x, y) = rules.cell(index);
        grid.grid.set(x as i32, y as i32, cost == 0);
    }
    grid.initialize();
    grid.generate_components();
    let point = |(x, y): Cell| Point::new(x as i32, y as i32);
    Some(Box::new(move |start, goal| {
        let (path, seconds) = timed(|| grid.get_path_single_goal(point(start), point(goal), false));
        (path.map(|path| path.iter().map(|at| cell(at.x, at.y)).collect()), seconds)
    }))
}

fn pathfinding(rules: Rules) -> Option<Solver<Answer>> {
    use pathfinding::prelude::astar;
    Some(Box::new(move |start, goal| {
        let estimate = |&at: &Cell| rules.estimate(at, goal);
        let search = || astar(&start, |&at| rules.steps(at), estimate, |&at| at == goal);
        timed(|| search().map(|(path, _)| path))
    }))
}

fn hexx(rules: Rules) -> Option<Solver<Answer>> {
    if rules.moves != Moves::HexOddR {
        return None;
    }
    let (mode, top) = (OffsetHexMode::Odd, HexOrientation::Pointy);
    let hex = move |(x, y): Cell| Hex::from_offset_coordinates([x as i32, y as i32], mode, top);
    let offset = move |hex: Hex| <(i32, i32)>::from(hex.to_offset_coordinates(mode, top));
    Some(Box::new(move |start, goal| {
        let cost = |_, to| rules.cost(offset(to).0, offset(to).1);
        let (path, seconds) = timed(|| hexx::algorithms::a_star(hex(start), hex(goal), cost));
        (path.map(|path| path.into_iter().map(offset).map(|(x, y)| cell(x, y)).collect()), seconds)
    }))
}

fn spacewalk(rules: Rules) -> Option<Solver<Answer>> {
    if rules.moves == Moves::HexOddR {
        return Some(spacewalk_hex(rules));
    }
    let board = rules.square_board();
    Some(Box::new(move |start, goal| {
        let movement = rules.square_movement(&board);
        let search = || board.path(board.at(square(start)), board.at(square(goal)), &movement);
        let (path, seconds) = timed(search);
        (path.map(|path| path.cells(&board).map(|at| cell(at.x, at.y)).collect()), seconds)
    }))
}

fn spacewalk_hex(rules: Rules) -> Solver<Answer> {
    let offset = |hex| Offset::OddR.from_hex(hex);
    let cost = move |hex| rules.cost(offset(hex).0, offset(hex).1);
    let whole = FullGrid::hex_rect(rules.map.width as i32, rules.map.height as i32, Offset::OddR);
    let board = whole.filtered(|hex| cost(hex).is_some());
    Box::new(move |start, goal| {
        let movement = Movement::new(|step: Step<_>| cost(board.coord(step.to)), 1);
        let at = |(x, y): Cell| board.at(Offset::OddR.to_hex(x as i32, y as i32));
        let (path, seconds) = timed(|| board.path(at(start), at(goal), &movement));
        (
            path.map(|path| path.cells(&board).map(offset).map(|(x, y)| cell(x, y)).collect()),
            seconds,
        )
    })
}

/// Its search gives up after 65,536 steps, which flatters its time.
fn bracket(rules: Rules) -> Option<Solver<Answer>> {
    use bracket_pathfinding::prelude::a_star_search;
    Some(Box::new(move |start, goal| {
        let (path, seconds) =
            timed(|| a_star_search(rules.index(start), rules.index(goal), &rules));
        (path.success.then(|| path.steps.iter().map(|&index| rules.cell(index)).collect()), seconds)
    }))
}
