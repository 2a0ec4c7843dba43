//! A `Board`: creeps follow its arrows, and it refuses any wall that would seal a cell in.

use crate::app::{Scene, animate, hints, section};
use crate::{canvas::Canvas, theme};
use eframe::egui::{self, Color32, Key, PointerButton, Ui};
use gridnav::board::{Board, Refusal};
use gridnav::field::Flow;
use gridnav::{Pos, Square, TileGrid};

const FIRST_WALLS: &str = "
    ...........
    ...........
    ..####.##..
    ..#.....#..
    ........#..
    ..#.....#..
    ..#.....#..
    ..#........
    ..###.###..
    ...........
    ...........
";
const SPAWNS: [Pos; 4] = [Pos::new(0, 0), Pos::new(10, 0), Pos::new(10, 10), Pos::new(0, 10)];
const SECONDS_BETWEEN_CREEPS: f32 = 0.35;
const CELLS_PER_SECOND: f32 = 2.2;
const CREEP: Color32 = Color32::from_rgb(132, 82, 220);

struct Creep {
    from: Pos,
    to: Pos,
    /// The share of the step that is done.
    progress: f32,
}

pub struct TowerDefence {
    board: Board,
    creeps: Vec<Creep>,
    spawned: usize,
    until_spawn: f32,
    show_arrows: bool,
    show_lines: bool,
    /// The last refused click, for as long as the pointer stays on its cell.
    refused: Option<(Pos, Refusal)>,
    hovered: Option<Pos>,
}

impl TowerDefence {
    pub fn new() -> Self {
        let grid = TileGrid::from_ascii(Square::Four, FIRST_WALLS).expect("a rectangular map");
        Self {
            board: Board::new(grid, [(5, 5)]).expect("an open middle"),
            creeps: Vec::new(),
            spawned: 0,
            until_spawn: 0.0,
            show_arrows: true,
            show_lines: true,
            refused: None,
            hovered: None,
        }
    }

    fn take_input(&mut self, ui: &Ui, canvas: &Canvas) {
        self.show_arrows ^= ui.input(|input| input.key_pressed(Key::V));
        self.show_lines ^= ui.input(|input| input.key_pressed(Key::G));
        self.hovered = canvas.hovered();
        self.refused = self.refused.filter(|(pos, _)| Some(*pos) == self.hovered);
        if let Some(pos) = canvas.pressed(PointerButton::Primary) {
            self.refused = self.board.toggle_wall(pos).err().map(|why| (pos, why));
        }
        if let Some(pos) = canvas.pressed(PointerButton::Secondary) {
            self.refused = self.board.toggle_destination(pos).err().map(|why| (pos, why));
        }
    }

    fn advance(&mut self, seconds: f32) {
        self.until_spawn -= seconds;
        if self.until_spawn <= 0.0 {
            let spawn = SPAWNS[self.spawned % SPAWNS.len()];
            (self.spawned, self.until_spawn) = (self.spawned + 1, SECONDS_BETWEEN_CREEPS);
            if self.board.grid().is_open(spawn) {
                self.creeps.push(Creep { from: spawn, to: spawn, progress: 0.0 });
            }
        }
        self.creeps.retain_mut(|creep| {
            // A creep turns back from a wall that goes up just ahead of it.
            if !self.board.grid().is_open(creep.to) && self.board.grid().is_open(creep.from) {
                *creep = Creep { from: creep.to, to: creep.from, progress: 1.0 - creep.progress };
            }
            creep.progress += seconds * CELLS_PER_SECOND;
            if creep.progress >= 1.0 {
                let Flow::To(next) = self.board.flow(creep.to) else { return false };
                *creep = Creep { from: creep.to, to: next, progress: creep.progress - 1.0 };
            }
            true
        });
    }

    fn draw(&self, canvas: &Canvas) {
        let (grid, size) = (self.board.grid(), canvas.spacing);
        let gap = if self.show_lines { 2.0 } else { -1.0 };
        for pos in canvas.visible_cells() {
            let ground = if SPAWNS.contains(&pos) {
                theme::GROUND.lerp_to_gamma(CREEP, 0.3)
            } else {
                theme::GROUND
            };
            canvas.fill(pos, theme::terrain(grid.cost(pos), ground), gap);
            if !grid.is_open(pos) {
                canvas.fill(pos, theme::WALL.lerp_to_gamma(Color32::WHITE, 0.1), size * 0.3);
            }
        }
        if let Some(pos) = self.hovered.filter(|&pos| grid.is_open(pos)) {
            let verdict = self.board.check_wall(pos);
            canvas.fill(pos, if verdict.is_ok() { theme::GOOD } else { theme::BAD }, 2.0);
            if let Err(Refusal::CutsOff(victim)) = verdict {
                canvas.fill(victim, theme::BAD.gamma_multiply(0.4), 2.0);
            }
        }
        if self.show_arrows {
            canvas.arrows(grid, self.board.field());
        }
        for creep in &self.creeps {
            let (from, to) = (canvas.centre(creep.from), canvas.centre(creep.to));
            let at = from.lerp(to, creep.progress);
            let facing = if from == to { egui::Vec2::DOWN } else { (to - from).normalized() };
            canvas.painter.circle(at, size * 0.22, CREEP, (size * 0.03, theme::INK));
            for side in [-1.0, 1.0] {
                let eye = at + (facing + facing.rot90() * side) * size * 0.085;
                canvas.painter.circle_filled(eye, size * 0.06, Color32::WHITE);
                canvas.painter.circle_filled(eye + facing * size * 0.02, size * 0.03, theme::INK);
            }
        }
        self.board.destinations().for_each(|pos| canvas.marker(pos, theme::GOAL));
    }
}

impl Scene for TowerDefence {
    fn name(&self) -> &'static str {
        "Tower defence"
    }

    fn controls(&mut self, ui: &mut Ui) {
        ui.label("Build a maze, and the creeps reroute at once. The board refuses any wall that would cut a cell off.");
        section(ui, "Board");
        ui.checkbox(&mut self.show_arrows, "Arrows");
        ui.checkbox(&mut self.show_lines, "Grid lines");
        ui.horizontal(|ui| {
            if ui.button("Restart").clicked() {
                *self = Self::new();
            }
            if ui.button("Clear walls").clicked() {
                self.board.clear_walls(self.board.grid().bounds().cells());
            }
        });
        hints(
            ui,
            &[
                ("Left click", "toggle a wall"),
                ("Right click", "toggle a destination"),
                ("V", "arrows"),
                ("G", "grid lines"),
            ],
        );
    }

    fn play(&mut self, ui: &mut Ui) {
        let canvas = Canvas::new(ui, self.board.grid(), None);
        self.take_input(ui, &canvas);
        self.advance(animate(ui));
        self.draw(&canvas);
    }

    fn status(&self) -> (String, Color32) {
        match (self.refused, self.hovered) {
            (Some((_, why)), _) => (format!("Refused: {why}"), theme::BAD),
            (None, None) => {
                ("Point at a cell to see whether a wall may go there".into(), theme::TEXT)
            }
            (None, Some(pos)) if !self.board.grid().is_open(pos) => {
                (format!("Click to remove the wall at {pos}"), theme::TEXT)
            }
            (None, Some(pos)) => match self.board.check_wall(pos) {
                Ok(()) => (format!("A wall may go at {pos}"), theme::GOOD),
                Err(why) => (format!("Not here: {why}"), theme::BAD),
            },
        }
    }
}
