//! The moves that every crate plays by, and the same moves in the crates' own terms.

use bracket_pathfinding::prelude::{BaseMap, SmallVec};
use spacewalk::square::{CornerRule, corner_gate};
use spacewalk::{Adjacency, FullGrid, Grid, Movement, Sq, Step};
use yardstick::{Cell, DIAGONAL, Map, Moves, STRAIGHT};

/// A step costs the entered cell's cost times its length, and diagonals cut no corners.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub map: &'a Map,
    pub moves: Moves,
    pub weighted: bool,
}

impl Rules<'_> {
    pub fn index(self, (x, y): Cell) -> usize {
        y * self.map.width + x
    }

    pub fn cell(self, index: usize) -> Cell {
        (index % self.map.width, index / self.map.width)
    }

    /// `None` for a wall, or off the map.
    #[inline]
    pub fn cost(self, x: i32, y: i32) -> Option<u32> {
        let cell = (x as usize, y as usize);
        let inside = cell.0 < self.map.width && cell.1 < self.map.height;
        inside.then(|| self.map.costs[self.index(cell)].into()).filter(|&cost| cost != 0)
    }

    /// The legal steps from a cell, with their costs in the yardstick's units.
    #[inline]
    pub fn steps(self, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> {
        let (x, y) = (x as i32, y as i32);
        let offsets: &[_] = match self.moves {
            Moves::Four => &[(0, 1), (0, -1), (1, 0), (-1, 0)],
            Moves::Eight => &[(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)],
            Moves::HexOddR if y % 2 == 0 => &[(0, 1), (0, -1), (1, 0), (-1, 0), (-1, 1), (-1, -1)],
            Moves::HexOddR => &[(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1)],
        };
        offsets.iter().filter_map(move |&(dx, dy)| {
            let (to, cost) = (((x + dx) as usize, (y + dy) as usize), self.cost(x + dx, y + dy)?);
            if self.moves == Moves::Eight && dx != 0 && dy != 0 {
                self.cost(x + dx, y).and(self.cost(x, y + dy)).map(|_| (to, cost * DIAGONAL))
            } else {
                Some((to, cost * STRAIGHT))
            }
        })
    }

    /// The cost between two cells on open ground: the tightest heuristic for A*.
    #[inline]
    pub fn estimate(self, from: Cell, to: Cell) -> u32 {
        let (dx, dy) = (from.0.abs_diff(to.0) as u32, from.1.abs_diff(to.1) as u32);
        match self.moves {
            Moves::Four => (dx + dy) * STRAIGHT,
            Moves::Eight => dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT),
            Moves::HexOddR => {
                let half_steps = (2 * from.0 + from.1 % 2).abs_diff(2 * to.0 + to.1 % 2) as u32;
                (dy + half_steps.saturating_sub(dy) / 2) * STRAIGHT
            }
        }
    }

    /// A spacewalk board of the open cells.
    pub fn square_board(self) -> FullGrid<Sq> {
        let adjacency = if self.moves == Moves::Four { Adjacency::Four } else { Adjacency::Eight };
        FullGrid::square(self.map.width as i32, self.map.height as i32, adjacency)
            .filtered(|cell| self.cost(cell.x, cell.y).is_some())
    }

    pub fn square_movement(
        self,
        board: &FullGrid<Sq>,
    ) -> Movement<impl Fn(Step<Sq>) -> Option<u32>> {
        let clears_corners = corner_gate(board, CornerRule::Strict, |_| true);
        let enter = move |step: Step<Sq>| {
            let length = if step.dir.is_diagonal() { DIAGONAL } else { STRAIGHT };
            let to = board.coord(step.to);
            self.cost(to.x, to.y).filter(|_| clears_corners(step)).map(|cost| cost * length)
        };
        Movement::new(enter, STRAIGHT)
    }
}

impl BaseMap for Rules<'_> {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let exit = |(to, cost)| (self.index(to), cost as f32 / STRAIGHT as f32);
        self.steps(self.cell(index)).map(exit).collect()
    }

    fn get_pathing_distance(&self, from: usize, to: usize) -> f32 {
        self.estimate(self.cell(from), self.cell(to)) as f32 / STRAIGHT as f32
    }
}

pub fn square((x, y): Cell) -> Sq {
    Sq::new(x as i32, y as i32)
}

pub fn cell(x: i32, y: i32) -> Cell {
    (x as usize, y as usize)
}
