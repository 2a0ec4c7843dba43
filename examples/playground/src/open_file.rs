//! Lets the user pick or drop a map file, natively and in a browser.

use crate::app::choose;
use eframe::egui::{self, Ui};
use gridnav::{TileGrid, files::Format, topology::Tiling};
use std::sync::mpsc::{Receiver, Sender, channel};

/// A map is drawn as one texture, and every WebGL 2 device takes this size.
const MAX_SIDE: u32 = 2048;

pub struct FileOpener {
    format: Format<'static>,
    picked: (Sender<Vec<u8>>, Receiver<Vec<u8>>),
}

impl FileOpener {
    pub fn new() -> Self {
        Self { format: Format::MovingAi, picked: channel() }
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        let formats = [Format::MovingAi, Format::Ascii, Format::ZeroOne, Format::Csv];
        let name = |format| match format {
            Format::MovingAi => "Moving AI .map",
            Format::ZeroOne => "0/1 text",
            Format::Csv => "CSV of costs",
            _ => "ASCII art",
        };
        egui::Grid::new("file").min_col_width(66.0).show(ui, |ui| {
            choose(ui, "Format", &mut self.format, &formats, |format| name(format).into())
        });
        if ui.button("Open a map file…").on_hover_text("Or drop one on the window").clicked() {
            let (sender, context) = (self.picked.0.clone(), ui.ctx().clone());
            let dialog = rfd::AsyncFileDialog::new().pick_file();
            let deliver = async move {
                if let Some(file) = dialog.await {
                    sender.send(file.read().await).ok();
                    context.request_repaint();
                }
            };
            #[cfg(target_arch = "wasm32")]
            wasm_bindgen_futures::spawn_local(deliver);
            #[cfg(not(target_arch = "wasm32"))]
            std::thread::spawn(|| pollster::block_on(deliver));
        }
    }

    /// The map in a file that has just arrived, or what is wrong with it.
    pub fn poll(&self, ui: &Ui, tiling: Tiling) -> Option<Result<TileGrid, String>> {
        let bytes = match ui.input(|input| input.raw.dropped_files.first().cloned()) {
            Some(egui::DroppedFile { path: Some(path), .. }) => std::fs::read(path),
            Some(file) => Ok(file.bytes?.to_vec()),
            None => Ok(self.picked.1.try_recv().ok()?),
        };
        Some(self.read(bytes, tiling).map_err(|error| format!("Cannot open that file: {error}")))
    }

    fn read(
        &self,
        bytes: std::io::Result<Vec<u8>>,
        tiling: Tiling,
    ) -> Result<TileGrid, Box<dyn std::error::Error>> {
        let grid = self.format.read(tiling, &String::from_utf8(bytes?)?)?;
        if grid.bounds().width().max(grid.bounds().height()) > MAX_SIDE {
            return Err(format!("the playground draws at most {MAX_SIDE} cells each way").into());
        }
        Ok(grid)
    }
}
