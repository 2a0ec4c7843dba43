//! Circle the cat: block one hex a turn, while a navigator of your choice makes for the edge.

use crate::app::{Scene, choose, fresh_random, hints, section};
use crate::{canvas::Canvas, navigators::Kind, theme};
use eframe::egui::{self, Align2, Color32, Key, PointerButton, Pos2, Shape, Stroke, Ui, vec2};
use gridnav::navigate::{Navigator, Workspace};
use gridnav::{Hex, Pathfinder, Pos, Target, TileGrid, grid};

const MIDDLE: Pos = Pos::new(4, 4);
const FUR: Color32 = Color32::from_rgb(244, 146, 52);
const HOP_SECONDS: f32 = 0.18;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Playing,
    /// The navigator found no step, although there is a way out.
    Puzzled,
    Won,
    Lost,
}

pub struct Cat {
    grid: TileGrid,
    at: Pos,
    kind: Kind,
    navigator: Box<dyn Navigator>,
    workspace: Workspace,
    finder: Pathfinder,
    moves: u32,
    state: State,
}

impl Cat {
    pub fn new() -> Self {
        Self::with_navigator(Kind::Rays)
    }

    fn with_navigator(kind: Kind) -> Self {
        let (mut finder, mut random) = (Pathfinder::new(), fresh_random());
        let grid = loop {
            let mut grid = TileGrid::new(9, 9, Hex::EvenR).expect("a modest size");
            let cells = grid.bounds().cells().filter(|&pos| pos != MIDDLE);
            let count = random.usize(4..=10);
            for pos in random.choose_multiple(cells, count) {
                grid.set_cost(pos, 0).expect("a cell on the map");
            }
            if finder.search(&grid, MIDDLE, Target::Edge).is_ok() {
                break grid;
            }
        };
        let (navigator, workspace) = (kind.create(), Workspace::new());
        Self {
            grid,
            at: MIDDLE,
            kind,
            navigator,
            workspace,
            finder,
            moves: 0,
            state: State::Playing,
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.state, State::Won | State::Lost)
    }

    fn may_block(&self, pos: Pos) -> bool {
        !self.is_over() && pos != self.at && self.grid.is_open(pos)
    }

    fn block(&mut self, pos: Pos) -> State {
        self.grid.set_cost(pos, 0).expect("a cell on the map");
        self.moves += 1;
        if self.finder.search(&self.grid, self.at, Target::Edge).is_err() {
            return State::Won;
        }
        match self.navigator.step(&self.grid, self.at, Target::Edge, &mut self.workspace) {
            Ok(next) => self.at = next.unwrap_or(self.at),
            Err(_) => {
                self.navigator.reset();
                return State::Puzzled;
            }
        }
        if grid::is_edge(&self.grid, self.at) { State::Lost } else { State::Playing }
    }

    fn draw(&self, ui: &Ui, canvas: &Canvas) {
        for pos in canvas.visible_cells() {
            let ground = match pos {
                _ if canvas.hovered() == Some(pos) && self.may_block(pos) => theme::FAINT,
                _ if grid::is_edge(&self.grid, pos) => {
                    theme::GROUND.lerp_to_gamma(theme::GOOD, 0.35)
                }
                _ => theme::GROUND,
            };
            canvas.fill(pos, theme::terrain(self.grid.cost(pos), ground), canvas.spacing * 0.06);
        }
        let to = canvas.centre(self.at);
        let glide =
            |axis, to| ui.ctx().animate_value_with_time(egui::Id::new(axis), to, HOP_SECONDS);
        draw_cat(canvas, egui::pos2(glide("cat x", to.x), glide("cat y", to.y)), self.state);
        if self.is_over() {
            let (text, colour) = self.status();
            // The banner keeps to the half of the board where the cat is not.
            let place = canvas.centre(Pos::new(4, if self.at.y < MIDDLE.y { 6 } else { 2 }));
            let banner = egui::Rect::from_center_size(place, vec2(460.0, 96.0));
            canvas.painter.rect_filled(banner, 12, theme::BACKDROP.gamma_multiply(0.94));
            for (text, rise, size, colour) in
                [(&*text, 14.0, 26.0, colour), ("Click to play again", -22.0, 16.0, theme::TEXT)]
            {
                let font = egui::FontId::proportional(size);
                canvas.painter.text(
                    place - vec2(0.0, rise),
                    Align2::CENTER_CENTER,
                    text,
                    font,
                    colour,
                );
            }
        }
    }
}

fn draw_cat(canvas: &Canvas, centre: Pos2, state: State) {
    let (painter, size) = (&canvas.painter, canvas.spacing * 0.33);
    let at = |x: f32, y: f32| centre + vec2(x, y + 0.1) * size;
    let pen = Stroke::new(size * 0.06, theme::INK);
    for side in [-1.0, 1.0] {
        let ear = vec![at(side * 0.9, -0.3), at(side * 0.85, -1.3), at(side * 0.15, -0.9)];
        painter.add(Shape::convex_polygon(ear, FUR, pen));
    }
    painter.circle(at(0.0, 0.0), size, FUR, pen);
    painter.circle_filled(at(0.0, 0.2), size * 0.1, theme::PATH);
    let smile = if state == State::Won { -0.1 } else { 0.12 };
    for side in [-1.0, 1.0] {
        painter.circle_filled(at(side * 0.38, -0.18), size * 0.14, theme::INK);
        painter.circle_filled(at(side * 0.38 + 0.04, -0.23), size * 0.045, Color32::WHITE);
        painter.line(
            vec![at(0.0, 0.3), at(0.0, 0.45 + smile / 2.0), at(side * 0.28, 0.52 - smile)],
            pen,
        );
        for tilt in [-0.1, 0.15] {
            painter.line_segment(
                [at(side * 0.55, 0.25 + tilt / 2.0), at(side * 1.25, 0.25 + tilt * 2.0)],
                pen,
            );
        }
    }
}

impl Scene for Cat {
    fn name(&self) -> &'static str {
        "Circle the cat"
    }

    fn controls(&mut self, ui: &mut Ui) {
        ui.label("Block one hex a turn, and shut the cat in before it reaches the green edge.");
        section(ui, "The cat");
        egui::Grid::new("cat").show(ui, |ui| {
            if choose(ui, "Navigator", &mut self.kind, &Kind::ALL, |kind| kind.name().into()) {
                self.navigator = self.kind.create();
            }
        });
        ui.colored_label(theme::FAINT, self.kind.summary());
        if ui.button("Restart").clicked() || ui.input(|input| input.key_pressed(Key::R)) {
            *self = Self::with_navigator(self.kind);
        }
        hints(ui, &[("Left click", "block a hex"), ("R", "restart")]);
    }

    fn play(&mut self, ui: &mut Ui) {
        let canvas = Canvas::new(ui, &self.grid, None);
        match canvas.pressed(PointerButton::Primary) {
            Some(_) if self.is_over() => *self = Self::with_navigator(self.kind),
            Some(pos) if self.may_block(pos) => self.state = self.block(pos),
            _ => {}
        }
        self.draw(ui, &canvas);
    }

    fn status(&self) -> (String, Color32) {
        let (at, moves) = (self.at, self.moves);
        match self.state {
            State::Playing => (format!("Move {}: the cat is at {at}", moves + 1), theme::TEXT),
            State::Puzzled => {
                (format!("Move {}: the cat is puzzled at {at}", moves + 1), theme::TEXT)
            }
            State::Won => (format!("You circled the cat on move {moves}!"), theme::GOOD),
            State::Lost => (format!("The cat got away on move {moves}"), theme::BAD),
        }
    }
}
