//! 100,000 units share one `FlowField`, which is repaired as walls are drawn.

use crate::app::{Scene, animate, elapsed, fresh_random, hints, section};
use crate::canvas::{Canvas, cell_texture};
use crate::{maps, theme};
use eframe::egui::{
    self, Color32, ColorImage, PointerButton, Pos2, TextureHandle, TextureOptions, Ui, ecolor::Hsva,
};
use fastrand::Rng;
use gridnav::{FlowField, Pos, Square, TileGrid};
use web_time::{Duration, Instant};

const UNITS: usize = 100_000;
const SIZE: (u32, u32) = (160, 108);
/// Units are drawn as the pixels of one texture, this many to the side of a cell.
const PIXELS_PER_CELL: usize = 6;
const FLOOR: Color32 = Color32::from_rgb(9, 11, 18);

#[derive(Clone, Copy, Default)]
struct Unit {
    /// In cells.
    at: Pos2,
    /// A spot in the cell that it is walking to.
    aim: Pos2,
    speed: f32,
    colour: Color32,
}

pub struct Crowd {
    grid: TileGrid,
    field: FlowField,
    goal: Pos,
    units: Vec<Unit>,
    random: Rng,
    /// The cost that the brush paints.
    paint: u8,
    stroke: Option<Pos2>,
    /// `None` when it is out of date.
    walls: Option<TextureHandle>,
    dots: Option<TextureHandle>,
    step_time: Duration,
    field_time: Duration,
}

fn cell_of(spot: Pos2) -> Pos {
    Pos::new(spot.x as i32, spot.y as i32)
}

fn spot_in(cell: Pos, random: &mut Rng) -> Pos2 {
    let [x, y] = [cell.x, cell.y].map(|side| side as f32 + 0.02 + 0.96 * random.f32());
    egui::pos2(x, y)
}

impl Unit {
    /// A unit anywhere on the map, coloured by where it sets out from.
    fn spawn(random: &mut Rng) -> Self {
        let at =
            spot_in(Pos::new(random.i32(0..SIZE.0 as i32), random.i32(0..SIZE.1 as i32)), random);
        let hue =
            (at - egui::pos2(SIZE.0 as f32, SIZE.1 as f32) / 2.0).angle() / std::f32::consts::TAU;
        let colour = Color32::from(Hsva::new(hue + 1.0, 0.85, 0.5, 1.0)).additive();
        Self { at, aim: at, speed: 5.0 + 5.0 * random.f32(), colour }
    }
}

impl Crowd {
    pub fn new() -> Self {
        let grid = maps::landscape(SIZE, Square::Eight.into(), 15.0, false, 11);
        let goal = maps::nearest(grid.bounds(), (0.5, 0.5), |pos| grid.is_open(pos));
        let began = Instant::now();
        let field = FlowField::new(&grid, [goal]).expect("a goal on the map");
        let (field_time, mut random) = (began.elapsed(), fresh_random());
        let units = (0..UNITS).map(|_| Unit::spawn(&mut random)).collect();
        let step_time = Duration::ZERO;
        Self {
            grid,
            field,
            goal,
            units,
            random,
            paint: 0,
            stroke: None,
            walls: None,
            dots: None,
            step_time,
            field_time,
        }
    }

    fn take_input(&mut self, canvas: &Canvas) {
        let mut cells = canvas.brushed(PointerButton::Primary, 1, &mut self.stroke);
        cells.retain(|&pos| pos != self.goal && self.grid.cost(pos) != self.paint);
        cells
            .iter()
            .for_each(|pos| self.grid.set_cost(pos, self.paint).expect("a cell on the map"));
        let began = Instant::now();
        let dragged =
            canvas.hovered().filter(|_| canvas.response.dragged_by(PointerButton::Secondary));
        let pointed = canvas.pressed(PointerButton::Secondary).or(dragged);
        if let Some(goal) = pointed.filter(|&pos| pos != self.goal && self.grid.is_open(pos)) {
            self.goal = goal;
            self.field.rebuild(&self.grid, [goal]).expect("a goal on the map");
        } else if self.field.is_current(&self.grid) {
            return;
        }
        self.field.update(&self.grid);
        (self.field_time, self.walls) = (began.elapsed(), None);
    }

    fn advance(&mut self, seconds: f32) {
        let began = Instant::now();
        let Self { grid, field, random, .. } = self;
        for unit in &mut self.units {
            let (way, reach) = (unit.aim - unit.at, unit.speed * seconds);
            if way.length_sq() > reach * reach {
                unit.at += way * (reach / way.length_sq().sqrt());
                continue;
            }
            unit.at = unit.aim;
            let cell = cell_of(unit.at);
            // Now and then taking a lesser step spreads the crowd out of single file.
            let rank = random.usize(..8);
            let detour =
                (1..4).contains(&rank).then(|| field.choices(grid, cell).nth(rank)).flatten();
            match detour.map(|step| step.to).or_else(|| field.next(cell)) {
                Some(next) => unit.aim = spot_in(next, random),
                // A unit that is cut off mills about for a while, so that pockets do not fill up.
                None if cell != self.goal && grid.is_open(cell) && random.u8(..32) > 0 => {
                    unit.aim = spot_in(cell, random)
                }
                None => *unit = Unit::spawn(random),
            }
        }
        self.step_time = (self.step_time * 7 + began.elapsed()) / 8;
    }

    fn draw(&mut self, ui: &Ui, canvas: &Canvas) {
        let size = [SIZE.0, SIZE.1].map(|side| side as usize * PIXELS_PER_CELL);
        let mut image = ColorImage::filled(size, FLOOR);
        for unit in &self.units {
            let spot = unit.at * PIXELS_PER_CELL as f32;
            let pixel = &mut image[(spot.x as usize, spot.y as usize)];
            *pixel = *pixel + unit.colour;
        }
        match &mut self.dots {
            Some(dots) => dots.set(image, TextureOptions::LINEAR),
            None => self.dots = Some(ui.ctx().load_texture("units", image, TextureOptions::LINEAR)),
        }
        let colour = |pos| theme::terrain(self.grid.cost(pos), Color32::TRANSPARENT);
        self.walls.get_or_insert_with(|| cell_texture(ui, self.grid.bounds(), colour));
        self.dots.iter().chain(&self.walls).for_each(|layer| canvas.cover(layer));
        canvas.marker(self.goal, theme::GOAL);
    }
}

impl Scene for Crowd {
    fn name(&self) -> &'static str {
        "Crowd"
    }

    fn controls(&mut self, ui: &mut Ui) {
        ui.label("100,000 units read one flow field. Dam a stream: the field is repaired, and the crowd finds another way.");
        section(ui, "Brush");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.paint, 0, "Wall");
            ui.selectable_value(&mut self.paint, 1, "Ground");
        });
        section(ui, "Map");
        if ui.button("Restart").clicked() {
            *self = Self::new();
        }
        hints(ui, &[("Left drag", "paint"), ("Right click", "move the goal")]);
    }

    fn play(&mut self, ui: &mut Ui) {
        let canvas = Canvas::new(ui, &self.grid, None);
        self.take_input(&canvas);
        self.advance(animate(ui));
        self.draw(ui, &canvas);
    }

    fn status(&self) -> (String, Color32) {
        let [step, field] = [self.step_time, self.field_time].map(elapsed);
        let text = format!(
            "100,000 units head for {}   ·   moved in {step}   ·   field updated in {field}",
            self.goal
        );
        (text, theme::TEXT)
    }
}
