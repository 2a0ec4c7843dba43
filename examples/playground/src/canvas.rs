//! Puts a grid on the screen. gridnav's `Layout` turns cells into pixels, and the mouse into cells.

use crate::theme;
use eframe::egui::{
    self, Color32, ColorImage, Painter, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke,
    TextureHandle, TextureOptions, Ui, Vec2,
};
use gridnav::topology::Tiling;
use gridnav::world::{Layout, Point};
use gridnav::{Bounds, FlowField, Pos, TileGrid};

/// How far the user has moved from a view of the whole map.
#[derive(Clone, Copy)]
pub struct Camera {
    zoom: f32,
    pan: Vec2,
}

impl Camera {
    pub const WHOLE_MAP: Self = Self { zoom: 1.0, pan: Vec2::ZERO };

    /// The wheel or a pinch zooms about the pointer, and the right or middle button pans.
    fn steer(&mut self, response: &Response, max_zoom: f32) {
        if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            self.pan += response.drag_delta();
        }
        if let Some(pointer) = response.hover_pos() {
            let wanted = response
                .ctx
                .input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
            let zoom = (self.zoom * wanted).clamp(0.5, max_zoom.max(1.0));
            let anchor = pointer - response.rect.center();
            self.pan = anchor + (self.pan - anchor) * (zoom / self.zoom);
            self.zoom = zoom;
        }
    }
}

/// The drawing area for one frame.
pub struct Canvas {
    pub response: Response,
    pub painter: Painter,
    /// Pixels between the centres of neighbouring cells.
    pub spacing: f32,
    layout: Layout,
    bounds: Bounds,
    map: Rect,
}

impl Canvas {
    /// Fills `ui` with `grid`, which starts at (0, 0). With no camera it stays fitted to the space.
    pub fn new(ui: &mut Ui, grid: &TileGrid, camera: Option<&mut Camera>) -> Self {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let layout = |spacing| Layout::new(*grid.topology(), spacing).expect("a positive spacing");
        let size = extent(&layout(1.0), grid.bounds());
        let fitted = ((response.rect.size() - Vec2::splat(40.0)) / size).min_elem().max(0.01);
        let Camera { zoom, pan } = camera.map_or(Camera::WHOLE_MAP, |camera| {
            camera.steer(&response, 120.0 / fitted);
            *camera
        });
        let spacing = fitted * zoom;
        let map = Rect::from_center_size(response.rect.center() + pan, size * spacing);
        let layout = layout(spacing).with_origin((map.min.x, map.min.y)).expect("a finite origin");
        Self { response, painter, spacing, layout, bounds: grid.bounds(), map }
    }

    pub fn centre(&self, pos: Pos) -> Pos2 {
        pixel(self.layout.centre(pos))
    }

    pub fn cell_at(&self, pixel: Pos2) -> Option<Pos> {
        self.layout.cell_at((pixel.x, pixel.y)).filter(|&pos| self.bounds.contains(pos))
    }

    pub fn hovered(&self) -> Option<Pos> {
        self.cell_at(self.response.hover_pos()?)
    }

    /// The cell that `button` went down on in this frame.
    pub fn pressed(&self, button: PointerButton) -> Option<Pos> {
        self.hovered()
            .filter(|_| self.response.ctx.input(|input| input.pointer.button_pressed(button)))
    }

    /// The cells within `radius` cells of where the pointer has been, with `button` down, since the
    /// last frame. `last` carries the stroke over, so that a quick one leaves no gaps.
    pub fn brushed(&self, button: PointerButton, radius: i32, last: &mut Option<Pos2>) -> Vec<Pos> {
        let held = self.response.ctx.input(|input| input.pointer.button_down(button));
        let active =
            held || self.response.clicked_by(button) || self.response.drag_stopped_by(button);
        let now = self.response.interact_pointer_pos().filter(|_| active);
        let before = std::mem::replace(last, now.filter(|_| held));
        let Some(to) = now else { return Vec::new() };
        let from = before.unwrap_or(to);
        let dabs = (from.distance(to) / self.spacing * 3.0 / (radius + 1) as f32) as u32 + 1;
        let centres =
            (0..=dabs).filter_map(|dab| self.cell_at(from.lerp(to, dab as f32 / dabs as f32)));
        let square = (-radius..=radius).flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)));
        let disc = square.filter(|(dx, dy)| dx * dx + dy * dy <= radius * (radius + 1));
        let cells =
            centres.flat_map(|at| disc.clone().map(move |(dx, dy)| Pos::new(at.x + dx, at.y + dy)));
        cells.filter(|&pos| self.bounds.contains(pos)).collect()
    }

    pub fn visible_cells(&self) -> impl Iterator<Item = Pos> {
        let view = self.response.rect.expand(self.spacing);
        let [low, high] =
            [view.min, view.max].map(|at| self.layout.cell_at((at.x, at.y)).unwrap_or_default());
        let columns = low.x.max(0)..=high.x.min(self.bounds.width() as i32 - 1);
        let rows = low.y.max(0)..=high.y.min(self.bounds.height() as i32 - 1);
        rows.flat_map(move |y| columns.clone().map(move |x| Pos::new(x, y)))
    }

    /// Fills a cell, less a margin of `gap` pixels.
    pub fn fill(&self, pos: Pos, colour: Color32, gap: f32) {
        let (centre, size) = (self.centre(pos), self.spacing - gap);
        if let Tiling::Square(_) = self.layout.tiling() {
            self.painter.rect_filled(
                Rect::from_center_size(centre, Vec2::splat(size)),
                gap * 2.0,
                colour,
            );
        } else {
            let corners =
                self.layout.corners(pos).map(|at| centre.lerp(pixel(at), size / self.spacing));
            self.painter.add(Shape::convex_polygon(corners.collect(), colour, Stroke::NONE));
        }
    }

    /// Stretches a picture over the whole map.
    pub fn cover(&self, texture: &TextureHandle) {
        let whole = Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
        self.painter.image(texture.id(), self.map, whole, Color32::WHITE);
    }

    pub fn arrows(&self, grid: &TileGrid, field: &FlowField) {
        let stroke = Stroke::new((self.spacing * 0.045).max(1.0), theme::INK.gamma_multiply(0.6));
        for pos in self.visible_cells().filter(|&pos| grid.is_open(pos)) {
            let Some(next) = field.next(pos) else { continue };
            let centre = self.centre(pos);
            let ahead = (self.centre(next) - centre).normalized() * self.spacing * 0.18;
            let (tip, barb) = (centre + ahead, ahead.rot90() * 0.65);
            let back = centre + ahead * 0.3;
            self.painter.line_segment([centre - ahead, tip], stroke);
            self.painter.line(vec![back + barb, tip, back - barb], stroke);
        }
    }

    pub fn path(&self, cells: &[Pos], colour: Color32) {
        let width = (self.spacing * 0.2).max(2.5);
        // Points closer than the line is wide would give it spiky joints.
        let stride = (width / self.spacing) as usize + 1;
        let points: Vec<_> =
            cells.iter().step_by(stride).chain(cells.last()).map(|&pos| self.centre(pos)).collect();
        for (width, colour) in [(width * 1.7, Color32::WHITE), (width, colour)] {
            for pair in points.windows(2) {
                self.painter.line_segment([pair[0], pair[1]], (width, colour));
                self.painter.circle_filled(pair[1], width / 2.0, colour);
            }
        }
    }

    pub fn marker_radius(&self) -> f32 {
        (self.spacing * 0.38).max(8.0)
    }

    pub fn marker(&self, pos: Pos, colour: Color32) {
        let (centre, radius) = (self.centre(pos), self.marker_radius());
        self.painter.circle(centre, radius, colour, (radius * 0.2, theme::INK));
        self.painter.circle_filled(centre, radius * 0.35, Color32::WHITE);
    }
}

/// A texture of one pixel per cell, for when cells are too many to draw one by one.
pub fn cell_texture(ui: &Ui, bounds: Bounds, colour: impl Fn(Pos) -> Color32) -> TextureHandle {
    let size = [bounds.width() as usize, bounds.height() as usize];
    let image = ColorImage::new(size, bounds.cells().map(colour).collect());
    let options =
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    ui.ctx().load_texture("cells", image, options)
}

fn pixel(point: Point) -> Pos2 {
    egui::pos2(point.x, point.y)
}

/// The size of the box round a map, which its last two rows and columns decide.
fn extent(layout: &Layout, bounds: Bounds) -> Vec2 {
    let (width, height) = (bounds.width() as i32, bounds.height() as i32);
    let last = [(1, 1), (1, 2), (2, 1)].map(|(x, y)| (width - x, height - y));
    let corners = last.into_iter().flat_map(|pos| layout.corners(pos));
    corners.fold(Vec2::ZERO, |size, corner| size.max(pixel(corner).to_vec2()))
}
