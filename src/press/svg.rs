//! A page as SVG, with its text as text. It refers to nothing outside itself.

use base64::Engine;
use quick_xml::escape::escape;
use unicode_bidi::{BidiClass, bidi_class};

use super::album::data_url;
use super::page::{Item, Pages, Paint, Path, Run};
use super::sketch::{Backdrop, Phrase, Sketch};
use crate::atlas::{Bounds, Ink, Label, Lettering, Line, Shape, Stroke, Symbol};
use crate::geography::Point;

const FAMILIES: &str = "'Libertinus Serif','Linux Libertine O','Times New Roman','Liberation Serif',serif";

/// The first page, to be shown this many pixels wide.
pub fn svg(pages: &Pages, width: u32) -> String {
    let mut svg = Svg { pages, body: String::new(), symbols: Vec::new(), clips: 0 };
    for item in pages.pages.iter().take(1).flat_map(|page| &page.items) {
        match item {
            Item::Text(run) => svg.run(run),
            Item::Path(path) => svg.path(path),
            Item::Arms(arms, area) => Path::of_arms(arms, *area).iter().for_each(|path| svg.path(path)),
            Item::Image(image, area) => {
                let place =
                    format!("x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"", area.x, area.y, area.width, area.height);
                svg.body += &format!("<image {place} href=\"{}\"/>\n", data_url(image));
            }
            Item::Sketch(sketch, (x, y)) => svg.sketch(sketch, [*x, *y]),
        }
    }
    svg.body += "<defs>\n";
    for (number, symbol) in svg.symbols.clone().into_iter().enumerate() {
        svg.body += &format!("<g id=\"s{number}\">\n");
        svg.shapes(&symbol.shapes(), Scale { places: 3, pens: 1.0 });
        svg.body += "</g>\n";
    }
    let height = (width as f32 / pages.aspect()).round();
    let (across, down) = pages.size;
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"0 0 {across} {down}\" font-family=\"{FAMILIES}\" fill-rule=\"evenodd\" \
         clip-rule=\"evenodd\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n<title>{}</title>\n\
         <rect width=\"{across}\" height=\"{down}\" fill=\"#fff\"/>\n{}</defs>\n</svg>\n",
        text(&pages.title),
        svg.body
    )
}

struct Svg<'a> {
    pages: &'a Pages,
    body: String,
    /// In order of first use.
    symbols: Vec<Symbol>,
    clips: usize,
}

#[derive(Clone, Copy)]
struct Scale {
    /// Of decimals.
    places: usize,
    pens: f32,
}

const PAGE: Scale = Scale { places: 2, pens: 1.0 };

impl Svg<'_> {
    fn path(&mut self, path: &Path) {
        let lines = vec![path.points.iter().map(|&(x, y)| [x, y]).collect()];
        let shape = match path.paint {
            Paint::Fill(colour) => Shape::Fill { rings: lines, ink: Ink::solid(colour.0) },
            Paint::Line(pen) => {
                let dashes = pen.dashes.first_chunk().copied();
                Shape::Stroke(Stroke { lines, ink: Ink::solid(pen.colour.0), width: pen.width, dashes })
            }
        };
        self.shapes(&[shape], PAGE);
    }

    /// It is placed by its middle, since the reader's font may be wider or narrower than ours.
    fn run(&mut self, run: &Run) {
        let mut words: Vec<_> = run.words.iter().map(|(_, id)| self.pages.word(*id)).collect();
        let width = run.words.last().zip(words.last()).map_or(0.0, |((x, _), word)| x + word.width * run.size);
        let is_italic = words.first().and_then(|word| word.glyphs.first()).is_some_and(|glyph| glyph.face == 1);
        // The words stand from left to right, and a reader wants them in the order in which they are read.
        let is_leftward = |text: &str| text.chars().any(|it| matches!(bidi_class(it), BidiClass::R | BidiClass::AL));
        let mut from = 0;
        while let Some(first) = (from..words.len()).find(|at| is_leftward(&words[*at].text)) {
            let within =
                (first..words.len()).take_while(|at| is_leftward(&words[*at].text) || &*words[*at].text == " ");
            from = within.filter(|at| &*words[*at].text != " ").last().unwrap_or(first) + 1;
            words[first..from].reverse();
        }
        self.body += &format!(
            "<text x=\"{:.2}\" y=\"{:.2}\" font-size=\"{:.2}\" text-anchor=\"middle\"{} {}>{}</text>\n",
            run.x + width / 2.0,
            run.y,
            run.size,
            style(if is_italic { Lettering::Italic } else { Lettering::Upright }),
            paint("fill", Ink::solid(run.colour.0)),
            text(&words.iter().map(|word| &*word.text).collect::<String>()),
        );
    }

    fn sketch(&mut self, sketch: &Sketch, [x, y]: Point) {
        let clip = self.clip(&[Bounds::of_size(sketch.size).ring()]);
        self.body += &format!("<g transform=\"translate({x:.2} {y:.2})\" {clip}>\n");
        if let Some((backdrop, viewport)) = self.pages.backdrop.as_ref().zip(sketch.viewport) {
            let fitting = backdrop.under(viewport);
            let [x, y] = fitting.offset;
            self.body += &format!("<g transform=\"translate({x:.2} {y:.2}) scale({:.5})\">\n", fitting.zoom);
            if let Some((picture, frame)) = &backdrop.picture {
                let ([x, y], [width, height]) = (frame.min, frame.size());
                self.body += &format!(
                    "<image x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.2}\" height=\"{height:.2}\" \
                     preserveAspectRatio=\"none\" href=\"data:image/jpeg;base64,{}\"/>\n",
                    base64::engine::general_purpose::STANDARD.encode(&picture.jpeg)
                );
            }
            self.shapes(&backdrop.shapes, Scale { pens: fitting.pens, ..PAGE });
            self.body += "</g>\n";
        }
        self.shapes(&sketch.shapes, PAGE);
        sketch.labels.iter().for_each(|(label, phrase)| self.label(label, phrase));
        self.body += "</g>\n";
    }

    fn shapes(&mut self, shapes: &[Shape], scale: Scale) {
        for shape in shapes {
            let element = match shape {
                Shape::Fill { rings, ink } => fill(rings, *ink, scale),
                Shape::Stroke(one) => stroke(one, scale),
                Shape::Wash { rings, ink, strokes } => {
                    let darkens = Backdrop::washes_darken(self.pages.backdrop.as_ref());
                    let blend = if darkens { " style=\"mix-blend-mode:multiply\"" } else { "" };
                    let strokes: String = strokes.iter().map(|one| stroke(one, scale)).collect();
                    format!("<g {}{blend}>\n{}{strokes}</g>\n", self.clip(rings), fill(rings, *ink, scale))
                }
                Shape::Stamp { symbol, at: [x, y], size } => {
                    let number = self.symbols.iter().position(|it| it == symbol).unwrap_or(self.symbols.len());
                    self.symbols.extend((number == self.symbols.len()).then_some(symbol));
                    format!("<use href=\"#s{number}\" transform=\"translate({x:.2} {y:.2}) scale({size:.2})\"/>\n")
                }
            };
            self.body += &element;
        }
    }

    /// Defines a clip, and returns the attribute that uses it.
    fn clip(&mut self, rings: &[Line]) -> String {
        self.clips += 1;
        self.body += &format!("<clipPath id=\"c{}\"><path d=\"{}\"/></clipPath>\n", self.clips, data(rings, PAGE));
        format!("clip-path=\"url(#c{})\"", self.clips)
    }

    /// A name on a curve gives each letter its place, unless its letters and glyphs do not pair off.
    fn label(&mut self, label: &Label, phrase: &Phrase) {
        let letters = phrase.letters(label, &self.pages.words);
        let pair_off = letters.iter().map(|it| it.text).eq(label.text.split_inclusive(|_| true));
        let place = if pair_off && !phrase.is_plain(label) {
            let list = |part: &dyn Fn(usize) -> f32| {
                (0..letters.len()).map(|at| format!("{:.2}", part(at))).collect::<Vec<_>>().join(" ")
            };
            let [x, y] = [0, 1].map(|axis| list(&|at| letters[at].at[axis]));
            format!("x=\"{x}\" y=\"{y}\" rotate=\"{}\"", list(&|at| letters[at].angle.to_degrees()))
        } else {
            let ([x, y], length) = (label.baseline.middle, label.baseline.length);
            let adjust = if phrase.is_plain(label) { "spacingAndGlyphs" } else { "spacing" };
            format!(
                "transform=\"translate({x:.2} {y:.2}) rotate({:.1})\" text-anchor=\"middle\" \
                 textLength=\"{length:.2}\" lengthAdjust=\"{adjust}\"",
                label.baseline.angle.to_degrees()
            )
        };
        self.body += &format!(
            "<text {place} font-size=\"{:.2}\"{} {} {} stroke-width=\"{:.2}\" paint-order=\"stroke\">{}</text>\n",
            label.size,
            style(label.lettering),
            paint("fill", label.ink),
            paint("stroke", Label::HALO),
            label.halo_width(),
            text(&label.text)
        );
    }
}

fn fill(rings: &[Line], ink: Ink, scale: Scale) -> String {
    if rings.is_empty() {
        String::new()
    } else {
        format!("<path {} d=\"{}\"/>\n", paint("fill", ink), data(rings, scale))
    }
}

fn stroke(stroke: &Stroke, scale: Scale) -> String {
    if stroke.lines.is_empty() {
        return String::new();
    }
    let dashes = stroke.dashes.map(|[drawn, skipped]| format!(" stroke-dasharray=\"{drawn:.2} {skipped:.2}\""));
    format!(
        "<path fill=\"none\" {} stroke-width=\"{:.3}\"{} d=\"{}\"/>\n",
        paint("stroke", stroke.ink),
        stroke.width * scale.pens,
        dashes.unwrap_or_default(),
        data(&stroke.lines, scale)
    )
}

fn data(lines: &[Line], Scale { places, .. }: Scale) -> String {
    let point =
        |(index, [x, y]): (usize, &Point)| format!("{}{x:.places$} {y:.places$}", if index == 0 { 'M' } else { ' ' });
    lines.iter().flat_map(|line| line.iter().enumerate().map(point)).collect()
}

fn paint(what: &str, ink: Ink) -> String {
    let [red, green, blue] = ink.rgb;
    let opacity = if ink.opacity < 100 { format!(" {what}-opacity=\"{}\"", ink.alpha()) } else { String::new() };
    format!("{what}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

fn style(lettering: Lettering) -> &'static str {
    match lettering {
        Lettering::Upright => "",
        Lettering::Italic => " font-style=\"italic\"",
        Lettering::Bold => " font-weight=\"600\"",
        Lettering::SmallCaps => " font-variant=\"small-caps\" font-weight=\"600\"",
    }
}

/// Without the characters that XML cannot hold at all.
fn text(words: &str) -> String {
    escape(words.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), "")).into_owned()
}
