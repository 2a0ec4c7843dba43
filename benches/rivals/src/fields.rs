//! Each crate's way to find the distance from every cell to one goal, on a map of even cost.

use crate::rules::{Rules, cell, square};
use crate::shared::maps::{grid, pos, tiling};
use crate::{Entrant, Solver, timed};
use spacewalk::Grid;
use yardstick::{Cell, STRAIGHT, UNREACHED, Yardstick};

/// Distances in steps, row by row.
type Answer = Vec<Option<f64>>;

pub const ENTRANTS: &[Entrant<Answer>] = &[
    ("yardstick", yardstick),
    ("gridnav", gridnav),
    ("pathfinding", pathfinding),
    ("spacewalk", spacewalk),
    ("bracket-pathfinding", bracket),
];

/// The goal's own cell is let off: the crates differ on whether they fill it in.
pub fn judge(
    rules: Rules,
    (_, goal): (Cell, Cell),
    answer: &Answer,
    right: &Answer,
) -> Option<&'static str> {
    let agrees = |index: usize| match (answer[index], right[index]) {
        (Some(found), Some(right)) => (found - right).abs() <= right * 1e-4,
        (found, right) => found == right,
    };
    let mut cells = (0..right.len()).filter(|&index| index != rules.index(goal));
    (!cells.all(agrees)).then_some("have wrong distances")
}

/// From cells and their distances in the yardstick's units.
fn answer(rules: Rules, reached: impl Iterator<Item = (Cell, u32)>) -> Answer {
    let mut distances = vec![None; rules.map.costs.len()];
    for (cell, distance) in reached {
        distances[rules.index(cell)] = Some(f64::from(distance) / f64::from(STRAIGHT));
    }
    distances
}

fn yardstick(rules: Rules) -> Option<Solver<Answer>> {
    let mut stick = Yardstick::new(rules.map, rules.moves);
    Some(Box::new(move |_, goal| {
        let ((), seconds) = timed(|| stick.field(&[goal]));
        let cells = (0..rules.map.costs.len()).map(|index| rules.cell(index));
        let distances = cells.map(|cell| (cell, stick.distance(cell)));
        (answer(rules, distances.filter(|&(_, distance)| distance != UNREACHED)), seconds)
    }))
}

fn gridnav(rules: Rules) -> Option<Solver<Answer>> {
    let (grid, mut field) = (grid(rules.map, tiling(rules.moves)), gridnav::FlowField::default());
    Some(Box::new(move |_, goal| {
        let ((), seconds) = timed(|| field.rebuild(&grid, [pos(goal)]).unwrap());
        (grid.bounds().cells().map(|at| Some(field.distance(at)?.to_f64())).collect(), seconds)
    }))
}

fn pathfinding(rules: Rules) -> Option<Solver<Answer>> {
    use pathfinding::prelude::dijkstra_all;
    Some(Box::new(move |_, goal| {
        let (reached, seconds) = timed(|| dijkstra_all(&goal, |&at| rules.steps(at)));
        (answer(rules, reached.into_iter().map(|(cell, (_, cost))| (cell, cost))), seconds)
    }))
}

fn spacewalk(rules: Rules) -> Option<Solver<Answer>> {
    let board = rules.square_board();
    Some(Box::new(move |_, goal| {
        let movement = rules.square_movement(&board);
        let (reached, seconds) =
            timed(|| board.reaching(board.at(square(goal)), u32::MAX, &movement));
        let reached = reached.into_iter().map(|(index, cost)| (board.coord(index), cost));
        (answer(rules, reached.map(|(at, cost)| (cell(at.x, at.y), cost))), seconds)
    }))
}

fn bracket(rules: Rules) -> Option<Solver<Answer>> {
    use bracket_pathfinding::prelude::DijkstraMap;
    let mut field = DijkstraMap::new_empty(rules.map.width, rules.map.height, f32::MAX);
    Some(Box::new(move |_, goal| {
        let ((), seconds) = timed(|| {
            DijkstraMap::clear(&mut field);
            DijkstraMap::build(&mut field, &[rules.index(goal)], &rules);
        });
        (
            field.map.iter().map(|&steps| (steps < f32::MAX).then_some(steps.into())).collect(),
            seconds,
        )
    }))
}
