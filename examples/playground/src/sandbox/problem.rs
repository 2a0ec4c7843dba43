//! The sandbox's question, and gridnav's answer to it.

use crate::{maps, navigators::Kind};
use gridnav::field::TieBreak;
use gridnav::navigate::Workspace;
use gridnav::{Cost, FlowField, NoPath, Path, Pos, Target, TileGrid};
use std::collections::HashSet;
use web_time::{Duration, Instant};

pub struct Problem {
    pub grid: TileGrid,
    /// The start, then at least one goal.
    pub ends: Vec<Pos>,
    pub kind: Kind,
    pub ties: TieBreak,
    pub field: FlowField,
    /// The path, or as far as the navigator got. Never empty.
    pub trail: Vec<Pos>,
    pub cost: Result<Cost, NoPath>,
    pub time: Duration,
    pub field_time: Duration,
    farthest: f32,
    workspace: Workspace,
}

impl Problem {
    pub fn new(grid: TileGrid) -> Self {
        let mut problem = Self {
            ends: far_ends(&grid),
            grid,
            kind: Kind::AStar,
            ties: TieBreak::default(),
            field: FlowField::default(),
            trail: Vec::new(),
            cost: Err(NoPath::Unreachable),
            time: Duration::ZERO,
            field_time: Duration::ZERO,
            farthest: 0.0,
            workspace: Workspace::new(),
        };
        problem.solve();
        problem
    }

    pub fn load(&mut self, grid: TileGrid) {
        (self.ends, self.grid) = (far_ends(&grid), grid);
    }

    pub fn solve(&mut self) {
        self.update_field();
        let (start, target) = (self.ends[0], target(&self.ends[1..]));
        let began = Instant::now();
        let found = match self.kind {
            // The sandbox's own field, so that the path keeps to the chosen rule for ties.
            Kind::Field => self.field.path(&self.grid, start),
            kind => kind.create().walk(&self.grid, start, target, &mut self.workspace).cloned(),
        };
        self.time = began.elapsed();
        self.cost = found.as_ref().map(Path::cost).map_err(|reason| *reason);
        self.trail = match found {
            Ok(path) => path.cells().to_vec(),
            Err(NoPath::Stuck) => self.steps_until_stuck(),
            Err(_) => vec![start],
        };
    }

    /// A cell's distance from the goals, as a share of the greatest.
    pub fn remoteness(&self, pos: Pos) -> Option<f32> {
        self.field.distance(pos).map(|distance| distance.to_f64() as f32 / self.farthest)
    }

    fn update_field(&mut self) {
        let mut goals = self.ends[1..].to_vec();
        goals.sort();
        let began = Instant::now();
        if !self.field.goals().iter().map(|goal| &goal.pos).eq(&goals) {
            self.field.rebuild(&self.grid, goals).expect("goals on the map");
        }
        // This also repairs whatever has been painted.
        self.field.set_tie_break(&self.grid, self.ties);
        self.field_time = began.elapsed();
        let distances = self.grid.bounds().cells().filter_map(|pos| self.field.distance(pos));
        self.farthest = distances.fold(Cost::ONE, Cost::max).to_f64() as f32;
    }

    fn steps_until_stuck(&mut self) -> Vec<Pos> {
        let (mut navigator, target) = (self.kind.create(), target(&self.ends[1..]));
        let mut taken = HashSet::new();
        let step = |&at: &Pos| {
            let next = navigator.step(&self.grid, at, target, &mut self.workspace).ok()??;
            taken.insert((at, next)).then_some(next)
        };
        std::iter::successors(Some(self.ends[0]), step).collect()
    }
}

fn target(goals: &[Pos]) -> Target<'_> {
    if let [goal] = goals { Target::Cell(*goal) } else { Target::AnyOf(goals) }
}

/// A start and a goal towards opposite corners of the ground in the middle of the map.
fn far_ends(grid: &TileGrid) -> Vec<Pos> {
    let middle = maps::nearest(grid.bounds(), (0.5, 0.5), |pos| grid.is_open(pos));
    let field = FlowField::new(grid, [middle]).expect("a cell on the map");
    let joined = |pos| field.distance(pos).is_some();
    [(0.06, 0.1), (0.92, 0.88)].map(|corner| maps::nearest(grid.bounds(), corner, joined)).to_vec()
}
