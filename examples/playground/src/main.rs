//! Four scenes to play with, in a native window or on a web page. See docs/playground.md.

mod app;
mod canvas;
mod cat;
mod crowd;
mod maps;
mod navigators;
mod open_file;
mod sandbox;
mod theme;
mod tower_defence;

use app::App;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> eframe::Result {
    let window = eframe::egui::ViewportBuilder::default().with_inner_size([1280.0, 800.0]);
    let options = eframe::NativeOptions { viewport: window, ..Default::default() };
    eframe::run_native("gridnav playground", options, Box::new(App::create))
}

#[cfg(target_arch = "wasm32")]
fn main() {
    use eframe::wasm_bindgen::JsCast;

    wasm_bindgen_futures::spawn_local(async {
        let canvas = page_element("canvas").unchecked_into();
        let runner = eframe::WebRunner::new();
        match runner.start(canvas, Default::default(), Box::new(App::create)).await {
            Ok(()) => page_element("notice").remove(),
            Err(error) => {
                let notice = format!("The playground needs WebGL, and could not start: {error:?}");
                page_element("notice").set_text_content(Some(&notice));
            }
        }
    });
}

#[cfg(target_arch = "wasm32")]
fn page_element(id: &str) -> web_sys::Element {
    let document = web_sys::window().and_then(|window| window.document());
    document.and_then(|page| page.get_element_by_id(id)).expect("index.html has this element")
}
