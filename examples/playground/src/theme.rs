//! Colours and spacing.

use eframe::egui::{self, Color32, TextStyle};

pub const BACKDROP: Color32 = Color32::from_rgb(17, 21, 31);
pub const PANEL: Color32 = Color32::from_rgb(27, 33, 47);
pub const TEXT: Color32 = Color32::from_rgb(214, 221, 235);
pub const FAINT: Color32 = Color32::from_rgb(135, 148, 173);
pub const GROUND: Color32 = Color32::from_rgb(226, 230, 222);
pub const WALL: Color32 = Color32::from_rgb(52, 64, 92);
pub const INK: Color32 = Color32::from_rgb(38, 50, 74);
pub const PATH: Color32 = Color32::from_rgb(224, 36, 94);
pub const GOAL: Color32 = Color32::from_rgb(255, 184, 64);
pub const GOOD: Color32 = Color32::from_rgb(86, 208, 140);
pub const BAD: Color32 = Color32::from_rgb(255, 112, 112);
const ROUGH: Color32 = Color32::from_rgb(46, 112, 62);

/// From near (0) to far (1).
pub fn heat(share: f32) -> Color32 {
    const STOPS: [Color32; 5] = [
        Color32::from_rgb(255, 196, 112),
        Color32::from_rgb(255, 236, 160),
        Color32::from_rgb(186, 230, 186),
        Color32::from_rgb(140, 204, 226),
        Color32::from_rgb(168, 170, 232),
    ];
    let along = share.clamp(0.0, 0.999) * 4.0;
    STOPS[along as usize].lerp_to_gamma(STOPS[along as usize + 1], along - f32::from(along as u8))
}

/// A cell of this cost on ground of this colour.
pub fn terrain(cost: u8, ground: Color32) -> Color32 {
    match cost {
        0 => WALL,
        1 => ground,
        _ => ground.lerp_to_gamma(ROUGH, 0.85 - 1.3 / f32::from(cost)),
    }
}

pub fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut(|style| {
        style.spacing.item_spacing = egui::vec2(6.0, 7.0);
        style.spacing.button_padding = egui::vec2(9.0, 4.0);
        style.interaction.selectable_labels = false;
        for text in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.insert(text, egui::FontId::proportional(14.0));
        }
        let visuals = &mut style.visuals;
        visuals.window_fill = PANEL;
        visuals.selection.bg_fill = Color32::from_rgb(48, 98, 190);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        visuals.widgets.noninteractive.bg_stroke.color = BACKDROP;
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.bg_fill = WALL;
        visuals.widgets.inactive.weak_bg_fill = WALL;
    });
}
