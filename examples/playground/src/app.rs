//! The frame round the scenes: tabs on top, controls on the left and a status line below.

use crate::{cat::Cat, crowd::Crowd, sandbox::Sandbox, theme, tower_defence::TowerDefence};
use eframe::egui::{self, Color32, Key, RichText, Ui};
use std::{error::Error, time::Duration};

pub trait Scene {
    fn name(&self) -> &'static str;
    fn controls(&mut self, ui: &mut Ui);
    /// Takes input, moves on by one frame and draws.
    fn play(&mut self, ui: &mut Ui);
    fn status(&self) -> (String, Color32);
}

pub struct App {
    scenes: [Box<dyn Scene>; 4],
    current: usize,
}

impl App {
    pub fn create(
        setup: &eframe::CreationContext,
    ) -> Result<Box<dyn eframe::App>, Box<dyn Error + Send + Sync>> {
        theme::install(&setup.egui_ctx);
        let scenes: [Box<dyn Scene>; 4] = [
            Box::new(Sandbox::new()),
            Box::new(TowerDefence::new()),
            Box::new(Cat::new()),
            Box::new(Crowd::new()),
        ];
        Ok(Box::new(Self { scenes, current: 0 }))
    }

    fn tabs(&mut self, ui: &mut Ui) {
        ui.label(RichText::new("gridnav").size(22.0).color(theme::GOAL));
        ui.add_space(16.0);
        for (index, key) in [Key::Num1, Key::Num2, Key::Num3, Key::Num4].into_iter().enumerate() {
            let name = RichText::new(self.scenes[index].name()).size(16.0);
            ui.selectable_value(&mut self.current, index, name)
                .on_hover_text(format!("Key {}", key.name()));
            if !ui.ctx().wants_keyboard_input() && ui.input(|input| input.key_pressed(key)) {
                self.current = index;
            }
        }
    }
}

impl eframe::App for App {
    fn update(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        let panel = egui::Frame::new().fill(theme::PANEL).inner_margin(12);
        egui::TopBottomPanel::top("tabs")
            .frame(panel)
            .show(context, |ui| ui.horizontal(|ui| self.tabs(ui)));
        let scene = &mut self.scenes[self.current];
        let side =
            egui::SidePanel::left("controls").frame(panel).exact_width(270.0).resizable(false);
        side.show(context, |ui| egui::ScrollArea::vertical().show(ui, |ui| scene.controls(ui)));

        let status = scene.status();
        egui::TopBottomPanel::bottom("status").frame(panel).show(context, |ui| {
            ui.add(
                egui::Label::new(RichText::new(&status.0).size(17.0).color(status.1)).truncate(),
            );
        });
        let backdrop = egui::Frame::new().fill(theme::BACKDROP);
        egui::CentralPanel::default().frame(backdrop).show(context, |ui| scene.play(ui));
        if scene.status() != status {
            context.request_repaint();
        }
        // Screen readers cannot see into a canvas.
        #[cfg(target_arch = "wasm32")]
        crate::page_element("status").set_text_content(Some(&status.0));
    }
}

/// Seconds since the last frame, for a scene that keeps moving. A long pause is not made up for.
pub fn animate(ui: &Ui) -> f32 {
    ui.ctx().request_repaint();
    ui.input(|input| input.stable_dt).min(0.1)
}

/// A measured time. A browser's coarse clock gives zero for a short one.
pub fn elapsed(time: Duration) -> String {
    if time.is_zero() { "under a clock tick".into() } else { format!("{time:.1?}") }
}

/// A generator that differs from run to run.
pub fn fresh_random() -> fastrand::Rng {
    let now = web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
    fastrand::Rng::with_seed(now.as_micros() as u64)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.5).color(theme::FAINT));
}

/// A two-column table of inputs and what they do.
pub fn hints(ui: &mut Ui, rows: &[(&str, &str)]) {
    section(ui, "Controls");
    egui::Grid::new("hints").spacing([10.0, 0.0]).show(ui, |ui| {
        for (input, effect) in rows {
            ui.strong(*input);
            ui.label(*effect);
            ui.end_row();
        }
    });
}

/// A labelled drop-down list in a two-column grid. Returns whether the choice changed.
pub fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: &[T],
    name: impl Fn(T) -> String,
) -> bool {
    let before = *value;
    ui.label(label);
    egui::ComboBox::from_id_salt(label)
        .width(165.0)
        .height(400.0)
        .selected_text(name(before))
        .show_ui(ui, |ui| {
            for &option in options {
                ui.selectable_value(value, option, name(option));
            }
        });
    ui.end_row();
    *value != before
}
