//! The scores as a picture: one dot for each crate and job, on a logarithmic scale.

use crate::{Score, figure};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::error::Error;

const ROW_HEIGHT: u32 = 20;
const OURS: RGBColor = RGBColor(0, 114, 178);
const THEIRS: RGBColor = RGBColor(125, 125, 125);
const WRONG: RGBColor = RGBColor(190, 70, 0);
const INK: RGBColor = RGBColor(35, 35, 35);
const FAINT: RGBColor = RGBColor(230, 230, 230);
const SLOWEST: f64 = 0.01;

pub fn draw(file: &str, jobs: &[(&str, Vec<Score>)], maps: usize) -> Result<(), Box<dyn Error>> {
    let rows = jobs.iter().map(|(_, scores)| scores.len() as u32 + 1).sum::<u32>();
    let page = SVGBackend::new(file, (900, rows * ROW_HEIGHT + 100)).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .caption("Speed against hand-written A*, Dijkstra and BFS", ("sans-serif", 22, &INK))
        .margin(12)
        .margin_left(290)
        .margin_right(30)
        .x_label_area_size(44)
        .build_cartesian_2d((SLOWEST..1000.0).log_scale(), f64::from(rows)..0.0)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .bold_line_style(FAINT)
        .label_style(("sans-serif", 15, &INK))
        .x_label_formatter(&|ratio| format!("{ratio}×"))
        .x_desc(format!("Geometric mean over {maps} maps. Further right is faster."))
        .draw()?;

    let plot = chart.plotting_area();
    plot.draw(&PathElement::new([(1.0, 0.0), (1.0, f64::from(rows))], THEIRS))?;
    let write = |text: &str, (x, y), colour: &RGBColor, side| {
        let style = ("sans-serif", 16).into_font().color(colour).pos(Pos::new(side, VPos::Center));
        page.draw_text(text, &style, (x, y))
    };
    let mut row = 0.0;
    for (job, scores) in jobs {
        row += 1.0;
        write(job, (12, chart.backend_coord(&(1.0, row)).1), &INK, HPos::Left)?;
        for (place, score) in scores.iter().enumerate() {
            let (colour, dot) = (if place == 0 { OURS } else { THEIRS }, (score.speed_up(), row));
            plot.draw(&PathElement::new([(1.0, row), dot], colour.stroke_width(2)))?;
            plot.draw(&Circle::new(dot, 5, colour.filled()))?;
            let (x, y) = chart.backend_coord(&dot);
            let (ink, one) =
                (if place == 0 { &OURS } else { &INK }, chart.backend_coord(&(1.0, row)).0);
            write(score.name, (chart.backend_coord(&(SLOWEST, row)).0 - 12, y), ink, HPos::Right)?;
            let (gap, side) = if x < one { (-10, HPos::Right) } else { (10, HPos::Left) };
            write(&format!("{}×", figure(dot.0)), (x + gap, y), ink, side)?;
            if !score.faults.is_empty() {
                write(&score.faults(), ((x + 50).max(one + 10), y), &WRONG, HPos::Left)?;
            }
            row += 1.0;
        }
    }
    Ok(page.present()?)
}
