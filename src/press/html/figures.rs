//! What is drawn: arms and charts as SVG, and maps as pictures, which a phone scrolls past smoothly.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, RgbaImage, codecs::jpeg::JpegEncoder};

use super::{Page, escaped};
use crate::atlas::{Viewport, colours};
use crate::chronicle::document::{Chart, Plate, Web};
use crate::edition::map::Realm;
use crate::geography::Region;
use crate::press::{Error, plain};
use crate::world::text::sort_key;
use crate::world::{Arms, Point, Rgb};

/// A map is laid out for a page of this size, and painted with this many pixels to each unit.
const PLATE: [f32; 2] = [600.0, 440.0];
const SHARPNESS: f32 = 2.0;
const JPEG_QUALITY: u8 = 80;
const CHART: [f32; 2] = [240.0, 100.0];

impl Page<'_> {
    pub(super) fn shields(&mut self, arms: &[Arms]) {
        if !arms.is_empty() {
            let shields: String = arms.iter().map(|arms| self.shield(arms)).collect();
            self.out += &format!("<p class=\"shields\">{shields}</p>\n");
        }
    }

    pub(super) fn shield(&mut self, arms: &Arms) -> String {
        if let Some(emblem) = &arms.emblem {
            return self.picture(emblem, "arms", "", super::pictures::AS_ARMS);
        }
        let number = self.arms.iter().position(|known| known == arms).unwrap_or(self.arms.len());
        self.arms.extend((number == self.arms.len()).then(|| arms.clone()));
        format!("<svg class=\"arms\" viewBox=\"-3 -3 90 106\" aria-hidden=\"true\"><use href=\"#a{number}\"/></svg>")
    }

    /// The drawings that [`Self::shield`] has pointed at.
    pub(super) fn arms_in_use(&self) -> String {
        let scaled = |shape: &[Point]| points(shape.iter().map(|[x, y]| [x * 100.0 * Arms::WIDTH, y * 100.0]));
        let drawing = |(number, arms): (usize, &Arms)| {
            let shapes = arms.shapes().into_iter().filter(|shape| !shape.points.is_empty());
            let shapes: String = shapes
                .map(|it| format!("<polygon fill=\"{}\" points=\"{}\"/>", hex(it.fill), scaled(&it.points)))
                .collect();
            let edge = format!(
                "<polygon fill=\"none\" stroke=\"currentColor\" stroke-width=\"3\" points=\"{}\"/>",
                scaled(&Arms::outline())
            );
            format!("<g id=\"a{number}\">{shapes}{edge}</g>\n")
        };
        self.arms.iter().enumerate().map(drawing).collect()
    }

    pub(super) fn charts(&mut self, charts: &[Chart]) {
        self.out += "<div class=\"charts\">\n";
        for chart in charts {
            let values = chart.series.iter().flat_map(|it| &it.values).chain(chart.levels.iter().map(|it| &it.0));
            let (low, high) = values.fold((0.0, 0.1), |(low, high): (f32, f32), it| (low.min(*it), high.max(*it)));
            let y = |value: f32| CHART[1] * (high - value) / (high - low);
            let level = |(value, label): &(f32, String)| {
                format!(
                    "<path d=\"M0 {0:.1}H{1}\"/><text x=\"-4\" y=\"{0:.1}\" dy=\"3\" text-anchor=\"end\">{2}</text>",
                    y(*value),
                    CHART[0],
                    escaped(label)
                )
            };
            let levels: String = chart.levels.iter().map(level).collect();
            let (mut lines, mut key) = (String::new(), String::new());
            for (series, number) in chart.series.iter().zip(0..4) {
                lines += &format!("<polyline class=\"s{number}\" points=\"{}\"/>", course(&series.values, CHART[0], y));
                key += &format!(
                    "<span><svg viewBox=\"0 0 20 4\"><polyline class=\"s{number}\" points=\"0,2 20,2\"/></svg> {}</span> ",
                    escaped(&series.label)
                );
            }
            let arms = chart.arms.as_ref().map(|arms| self.shield(arms)).unwrap_or_default();
            let [title, from, to] = [&chart.title, &chart.from, &chart.to].map(|it| escaped(it));
            let [width, height] = CHART;
            self.out += &format!(
                "<figure><figcaption>{arms} {title}</figcaption><svg class=\"chart\" viewBox=\"-34 -8 {} {}\">{levels}{lines}\
                 <text y=\"{base}\">{from}</text><text x=\"{width}\" y=\"{base}\" text-anchor=\"end\">{to}</text></svg>\
                 <p class=\"key\">{key}</p></figure>\n",
                width + 38.0,
                height + 26.0,
                base = height + 14.0,
            );
        }
        self.out += "</div>\n";
    }

    /// As a list, since a ring of names is too wide for a phone.
    pub(super) fn web(&mut self, web: &Web) {
        self.out += "<ul class=\"ties\">\n";
        for tie in &web.ties {
            let Some(ends) = web.societies.get(tie.between.0).zip(web.societies.get(tie.between.1)) else { continue };
            let [one, other] =
                [ends.0, ends.1].map(|(name, arms)| format!("{} <bdi>{}</bdi>", self.shield(arms), escaped(name)));
            self.out += &format!("<li>{one} – {other}: <i>{}</i></li>\n", escaped(&tie.label));
        }
        self.out += "</ul>\n";
    }

    pub(super) fn plate(&mut self, plate: &Plate, title: &str) -> Result<(), Error> {
        let (view, ground) = (&plate.view, &plate.view.ground);
        let viewport = match &plate.focus[..] {
            [] => Viewport::of_land(ground, PLATE).trimmed(ground),
            focus => Viewport::around(ground, focus, PLATE).within(ground).trimmed(ground),
        };
        let failed = |cause: &dyn ToString| Error::Png(cause.to_string());
        let painted = self.painter.paint(view, &plate.overlay, viewport, SHARPNESS);
        let picture = painted
            .and_then(|it| RgbaImage::from_raw(it.width, it.height, it.pixels))
            .ok_or_else(|| failed(&"the map has no size"))?;
        let size = picture.dimensions();
        let mut jpeg = Vec::new();
        let encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
        DynamicImage::from(picture).into_rgb8().write_with_encoder(encoder).map_err(|cause| failed(&cause))?;

        let is_shown = |region: &Region| {
            let at = viewport.to_output(ground.layout.shape(*region).centre);
            (0..2).all(|axis| (0.0..=viewport.size[axis]).contains(&at[axis]))
        };
        let shown: Vec<_> =
            ground.layout.regions().filter(is_shown).filter_map(|it| view.provinces[it.0].holder).collect();
        let mut realms: Vec<_> = view.realms.iter().filter(|realm| shown.contains(&realm.society)).collect();
        realms.sort_by_cached_key(|realm| sort_key(&realm.name));
        let colours = colours(view);
        let entry = |realm: &&Realm| {
            let colour = colours.get(&realm.society).copied().map(hex).unwrap_or_default();
            format!("<span><i style=\"background:{colour}\"></i> <bdi>{}</bdi></span> ", escaped(&realm.name))
        };
        let key: String = realms.iter().map(entry).collect();
        let caption = plain::words(&plate.caption);
        self.out += &format!(
            "<figure class=\"plate\"><img width=\"{}\" height=\"{}\" alt=\"{}\" src=\"data:image/jpeg;base64,{}\">\n<p class=\"key\">{key}</p>\n",
            size.0,
            size.1,
            escaped(if caption.is_empty() { title } else { &caption }),
            BASE64_STANDARD.encode(jpeg),
        );
        if !caption.is_empty() {
            self.element("figcaption", "", &plate.caption);
        }
        self.out += "</figure>\n";
        Ok(())
    }
}

/// `furthest` is the greatest distance from 0 that it must hold.
pub(super) fn sparkline(values: &[f32], furthest: f32) -> String {
    let points = course(values, 60.0, |value| 10.0 - 9.0 * value / furthest);
    format!(
        "<svg class=\"spark\" viewBox=\"0 0 60 20\" aria-hidden=\"true\"><path d=\"M0 10H60\"/><polyline class=\"s0\" points=\"{points}\"/></svg>"
    )
}

/// Values spread evenly over a width.
fn course(values: &[f32], width: f32, y: impl Fn(f32) -> f32) -> String {
    let step = width / (values.len().max(2) - 1) as f32;
    points(values.iter().enumerate().map(|(at, value)| [at as f32 * step, y(*value)]))
}

fn points(points: impl Iterator<Item = Point>) -> String {
    points.map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
