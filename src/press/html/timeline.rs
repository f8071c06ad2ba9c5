//! The timeline of realms as a drawing.

use super::{Page, escaped};
use crate::chronicle::document::{Stretch, Timeline};
use crate::world::text::shortened;

const NAMES: f32 = 120.0;
const BANDS: f32 = 380.0;
const LINE: f32 = 26.0;
const YEARS: f32 = 16.0;

impl Page<'_> {
    pub(super) fn timeline(&mut self, timeline: &Timeline) {
        let height = YEARS + LINE * timeline.lines.len() as f32;
        let mut drawing = String::new();
        for (share, year) in &timeline.ticks {
            let x = NAMES + share * BANDS;
            let year = escaped(year);
            drawing += &format!(
                "<path d=\"M{x:.1} {YEARS}V{height}\"/><text x=\"{x:.1}\" y=\"10\" text-anchor=\"middle\">{year}</text>"
            );
        }
        let band = |class: &str, stretch: &Stretch, y: f32, height: f32| {
            let x = NAMES + stretch.from * BANDS;
            let width = (stretch.to - stretch.from) * BANDS + 0.3;
            format!("<rect class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"/>")
        };
        for (place, line) in timeline.lines.iter().enumerate() {
            let middle = YEARS + LINE * (place as f32 + 0.45);
            let room = LINE - 8.0;
            drawing += &format!("\n<text y=\"{middle:.1}\" dy=\"3\">{}</text>", escaped(&shortened(&line.name, 22)));
            for stretch in &line.life {
                let thickness = (stretch.size * room).max(1.0);
                drawing += &band("life", stretch, middle - thickness / 2.0, thickness);
            }
            drawing.extend(line.wars.iter().map(|war| band("war", war, middle + room / 2.0 + 1.0, 2.0)));
        }
        let width = NAMES + BANDS + 20.0;
        let key = escaped(&timeline.key);
        self.out += &format!(
            "<figure><svg class=\"chart\" viewBox=\"0 0 {width} {height}\">{drawing}</svg>\n<figcaption>{key}</figcaption></figure>\n"
        );
    }
}
