//! Paint a map, and watch any navigator cross it on any topology.

mod problem;

use crate::app::{Scene, choose, elapsed, fresh_random, hints, section};
use crate::canvas::{Camera, Canvas, cell_texture};
use crate::navigators::Kind;
use crate::{maps, open_file::FileOpener, theme};
use eframe::egui::{self, Color32, CursorIcon, PointerButton, Pos2, TextureHandle, Ui};
use gridnav::field::TieBreak;
use gridnav::topology::Tiling;
use gridnav::{Pos, Square, TileGrid};
use problem::Problem;

/// Smaller cells than this, in pixels, are drawn from a texture and have no arrows.
const SMALLEST_DRAWN_CELL: f32 = 13.0;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Paint(u8),
    Goal,
}

pub struct Sandbox {
    problem: Problem,
    tool: Tool,
    /// The index in `problem.ends` of the marker being dragged.
    held: Option<usize>,
    stroke: Option<Pos2>,
    camera: Camera,
    show_heat: bool,
    show_arrows: bool,
    /// `None` when it is out of date.
    texture: Option<TextureHandle>,
    opener: FileOpener,
    file_error: Option<String>,
}

impl Sandbox {
    pub fn new() -> Self {
        let garden = TileGrid::from_ascii(Square::Eight, maps::GARDEN).expect("a rectangular map");
        Self {
            problem: Problem::new(garden),
            tool: Tool::Paint(0),
            held: None,
            stroke: None,
            camera: Camera::WHOLE_MAP,
            show_heat: true,
            show_arrows: true,
            texture: None,
            opener: FileOpener::new(),
            file_error: None,
        }
    }

    fn load(&mut self, grid: TileGrid) {
        self.problem.load(grid);
        (self.camera, self.held) = (Camera::WHOLE_MAP, None);
        self.refresh();
    }

    fn refresh(&mut self) {
        self.problem.solve();
        (self.texture, self.file_error) = (None, None);
    }

    fn choose_rules(&mut self, ui: &mut Ui) {
        let problem = &mut self.problem;
        let mut tiling = *problem.grid.topology();
        let name = |tiling| match tiling {
            Tiling::Square(square) => format!("Square::{square:?}"),
            Tiling::Hex(hex) => format!("Hex::{hex:?}"),
        };
        let retiled = choose(ui, "Topology", &mut tiling, &Tiling::ALL, name);
        if retiled {
            problem.grid = problem.grid.clone().with_topology(tiling);
        }
        let swapped =
            choose(ui, "Navigator", &mut problem.kind, &Kind::ALL, |kind| kind.name().into());
        let rules = [TieBreak::Staircase, TieBreak::Checkerboard, TieBreak::Straight];
        let retied =
            choose(ui, "Field ties", &mut problem.ties, &rules, |rule| format!("{rule:?}"));
        if retiled || swapped || retied {
            self.refresh();
        }
    }

    fn choose_map(&mut self, ui: &mut Ui) {
        let (tiling, seed) = (*self.problem.grid.topology(), fresh_random().u64(..));
        if ui.button("Small").clicked() {
            self.load(maps::landscape((44, 30), tiling, 6.0, true, seed));
        }
        if ui.button("1024 × 1024").clicked() {
            self.load(maps::landscape((1024, 1024), tiling, 56.0, false, seed));
        }
        if ui.button("Clear").clicked() {
            self.problem.grid = TileGrid::from_fn(self.problem.grid.bounds(), tiling, |_| 1);
            self.refresh();
        }
    }

    /// Applies the left button, and says whether that changed anything.
    fn edit(&mut self, canvas: &Canvas) -> bool {
        let ends = &mut self.problem.ends;
        let near = |end: &Pos| {
            let pointer = canvas.response.hover_pos();
            pointer
                .is_some_and(|at| at.distance(canvas.centre(*end)) < canvas.marker_radius() * 1.3)
        };
        let marker = ends.iter().position(near);
        if marker.or(self.held).is_some() {
            canvas.response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
        if let Some(pos) = canvas.pressed(PointerButton::Primary) {
            self.held = marker;
            match (self.tool, marker) {
                (Tool::Goal, None) if self.problem.grid.is_open(pos) => ends.push(pos),
                (Tool::Goal, Some(goal @ 1..)) if ends.len() > 2 => drop(ends.remove(goal)),
                _ => return self.drag(canvas),
            }
            self.held = None;
            return true;
        }
        self.drag(canvas)
    }

    fn drag(&mut self, canvas: &Canvas) -> bool {
        let Problem { grid, ends, .. } = &mut self.problem;
        let radius = if self.held.is_some() { 0 } else { (5.0 / canvas.spacing) as i32 };
        let mut cells = canvas.brushed(PointerButton::Primary, radius, &mut self.stroke);
        let held = self.held;
        self.held = held.filter(|_| self.stroke.is_some());
        match (held, self.tool) {
            (Some(index), _) => {
                let spot = cells.pop().filter(|&pos| grid.is_open(pos) && pos != ends[index]);
                spot.map(|pos| ends[index] = pos).is_some()
            }
            (None, Tool::Paint(cost)) => {
                cells.retain(|pos| grid.cost(pos) != cost && !ends.contains(pos));
                cells.iter().for_each(|pos| grid.set_cost(pos, cost).expect("a cell on the map"));
                !cells.is_empty()
            }
            (None, Tool::Goal) => false,
        }
    }

    fn draw(&mut self, ui: &Ui, canvas: &Canvas) {
        let problem = &self.problem;
        let colour = |pos| {
            let heat = problem.remoteness(pos).filter(|_| self.show_heat).map(theme::heat);
            theme::terrain(problem.grid.cost(pos), heat.unwrap_or(theme::GROUND))
        };
        if canvas.spacing < SMALLEST_DRAWN_CELL {
            canvas.cover(
                self.texture.get_or_insert_with(|| cell_texture(ui, problem.grid.bounds(), colour)),
            );
        } else {
            for pos in canvas.visible_cells() {
                canvas.fill(pos, colour(pos).lerp_to_gamma(theme::INK, 0.15), 0.0);
                canvas.fill(pos, colour(pos), 1.0);
            }
            if self.show_arrows {
                canvas.arrows(&problem.grid, &problem.field);
            }
        }
        canvas.path(&problem.trail, if problem.cost.is_ok() { theme::PATH } else { theme::FAINT });
        for (index, &end) in problem.ends.iter().enumerate() {
            canvas.marker(end, if index == 0 { theme::PATH } else { theme::GOAL });
        }
    }
}

impl Scene for Sandbox {
    fn name(&self) -> &'static str {
        "Sandbox"
    }

    fn controls(&mut self, ui: &mut Ui) {
        section(ui, "Brush");
        ui.horizontal_wrapped(|ui| {
            let paints = [
                (0, "Wall"),
                (1, "Ground"),
                (maps::FOREST, "Forest ×3"),
                (maps::SWAMP, "Swamp ×9"),
            ];
            for (cost, name) in paints {
                ui.selectable_value(&mut self.tool, Tool::Paint(cost), name);
            }
            ui.selectable_value(&mut self.tool, Tool::Goal, "Add or remove goal");
        });
        section(ui, "Rules");
        egui::Grid::new("rules").min_col_width(66.0).show(ui, |ui| self.choose_rules(ui));
        ui.colored_label(theme::FAINT, self.problem.kind.summary());
        section(ui, "Flow field");
        ui.horizontal(|ui| {
            if ui.checkbox(&mut self.show_heat, "Distances").changed() {
                self.texture = None;
            }
            ui.checkbox(&mut self.show_arrows, "Arrows");
        });
        section(ui, "Map");
        ui.horizontal(|ui| self.choose_map(ui));
        self.opener.controls(ui);
        let rows = [
            ("Left drag", "paint, or move a marker"),
            ("Right drag", "pan"),
            ("Wheel", "zoom"),
            ("F", "fit the map"),
        ];
        hints(ui, &rows);
    }

    fn play(&mut self, ui: &mut Ui) {
        match self.opener.poll(ui, *self.problem.grid.topology()) {
            Some(Ok(grid)) => self.load(grid),
            Some(Err(error)) => self.file_error = Some(error),
            None => {}
        }
        if ui.input(|input| input.key_pressed(egui::Key::F)) {
            self.camera = Camera::WHOLE_MAP;
        }
        let canvas = Canvas::new(ui, &self.problem.grid, Some(&mut self.camera));
        if self.edit(&canvas) {
            self.refresh();
        }
        self.draw(ui, &canvas);
    }

    fn status(&self) -> (String, Color32) {
        let Problem { kind, trail, cost, time, field_time, .. } = &self.problem;
        let (name, steps) = (kind.name(), trail.len() - 1);
        let times = format!("{}   ·   field updated in {}", elapsed(*time), elapsed(*field_time));
        match (&self.file_error, cost) {
            (Some(error), _) => (error.clone(), theme::BAD),
            (None, Ok(cost)) => {
                (format!("{name}: {steps} steps, cost {cost}, in {times}"), theme::TEXT)
            }
            (None, Err(reason)) => (format!("{name}: {reason}   ·   {times}"), theme::BAD),
        }
    }
}
