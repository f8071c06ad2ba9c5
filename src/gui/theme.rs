//! The window's colours, spacing and type, in light and dark.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::LazyLock;

use iced::font::{Style, Weight};
use iced::{Border, Color, Font, Theme, color};

/// Between things that belong together, such as the chips of one row.
pub const GAP: f32 = 8.0;
/// Between panels.
pub const GUTTER: f32 = 14.0;
/// Inside a panel.
pub const PAD: f32 = 16.0;
pub const RADIUS: f32 = 6.0;

pub const SMALL: f32 = 12.0;
pub const BODY: f32 = 14.0;
pub const PROSE: f32 = 16.5;

pub const SANS: Font = Font::with_name("Noto Sans");
pub const SANS_BOLD: Font = Font { weight: Weight::Bold, ..SANS };
pub const SERIF: Font = Font::with_name("Libertinus Serif");
pub const SERIF_BOLD: Font = Font { weight: Weight::Semibold, ..SERIF };
pub const SERIF_ITALIC: Font = Font { style: Style::Italic, ..SERIF };

/// Few scripts beyond Latin, Greek and Cyrillic have them, and iced draws boxes rather than fall back on an upright font.
pub fn has_italics(text: &str) -> bool {
    text.chars().all(|it| matches!(it, ..'\u{530}' | '\u{1e00}'..'\u{2070}' | '⁰'..='⁹'))
}

/// Every font that the window needs, so that it reads the same on a machine that has none.
pub fn fonts() -> Vec<Cow<'static, [u8]>> {
    let fonts: [&'static [u8]; 7] = [
        notosans::REGULAR_TTF,
        notosans::BOLD_TTF,
        include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Regular.otf")),
        include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Italic.otf")),
        include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Semibold.otf")),
        include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-SemiboldItalic.otf")),
        include_bytes!(concat!(env!("OUT_DIR"), "/DejaVuSansMono.ttf")),
    ];
    fonts.map(Cow::Borrowed).into()
}

#[derive(Debug)]
pub struct Colours {
    /// Behind the panels.
    pub page: Color,
    pub panel: Color,
    /// Inside fields, and the face of a card.
    pub field: Color,
    /// The edge of a panel, and rules.
    pub line: Color,
    /// The edge of a control.
    pub edge: Color,
    pub ink: Color,
    pub muted: Color,
    /// A fill that carries white text.
    pub accent: Color,
    /// The accent as text on a panel.
    pub accent_ink: Color,
    pub selected: Color,
    pub hovered: Color,
    pub good: Color,
    pub bad: Color,
    pub secret: Color,
    pub gold: Color,
    pub sidebar: Color,
    pub sidebar_selected: Color,
    pub sidebar_ink: Color,
    pub sidebar_muted: Color,
    /// The lines of a chart, in order.
    pub series: [Color; 2],
    /// Fill and text of each [`Tone`], in its order.
    tones: [(Color, Color); 6],
}

const LIGHT: Colours = Colours {
    page: color!(0xf5f1e8),
    panel: color!(0xfffdf8),
    field: color!(0xffffff),
    line: color!(0xe0d8c8),
    edge: color!(0xcfc5b2),
    ink: color!(0x26211c),
    muted: color!(0x6a6053),
    accent: color!(0x8a2f27),
    accent_ink: color!(0x8a2f27),
    selected: color!(0xf0e3d6),
    hovered: color!(0xf7f0e5),
    good: color!(0x286c4e),
    bad: color!(0xa74124),
    secret: color!(0x54407f),
    gold: color!(0xc08a1e),
    sidebar: color!(0x26211c),
    sidebar_selected: color!(0x463c32),
    sidebar_ink: color!(0xd6cdbc),
    sidebar_muted: color!(0xb5ad9c),
    series: [color!(0x27588f), color!(0xb4492a)],
    tones: [
        (color!(0xeee8da), color!(0x26211c)),
        (color!(0xdcebe2), color!(0x1f5f44)),
        (color!(0xf5ddd5), color!(0x96361b)),
        (color!(0xe7e0f2), color!(0x54407f)),
        (color!(0xf6e8c3), color!(0x6f4e08)),
        (color!(0x8a2f27), color!(0xffffff)),
    ],
};

const DARK: Colours = Colours {
    page: color!(0x1e1b18),
    panel: color!(0x292420),
    field: color!(0x1b1815),
    line: color!(0x3d362e),
    edge: color!(0x5a5044),
    ink: color!(0xece5d8),
    muted: color!(0xb5ab99),
    accent: color!(0xa8433a),
    accent_ink: color!(0xeb9a8c),
    selected: color!(0x45382e),
    hovered: color!(0x342d27),
    good: color!(0x74c29b),
    bad: color!(0xee9a7c),
    secret: color!(0xb9a5e6),
    gold: color!(0xdfb04e),
    sidebar: color!(0x141210),
    sidebar_selected: color!(0x3a3229),
    sidebar_ink: color!(0xd6cdbc),
    sidebar_muted: color!(0xa59c8a),
    series: [color!(0x7fb0e6), color!(0xeb9070)],
    tones: [
        (color!(0x3d362e), color!(0xece5d8)),
        (color!(0x24402f), color!(0x9fdcbb)),
        (color!(0x4f2b20), color!(0xf5b39c)),
        (color!(0x3a3052), color!(0xcfbff2)),
        (color!(0x4a3b17), color!(0xf0d28a)),
        (color!(0xa8433a), color!(0xffffff)),
    ],
};

/// What a chip, a figure or a notice means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    Secret,
    Warn,
    Accent,
}

impl Tone {
    /// Good above zero and bad below it.
    pub fn of(change: impl Into<i64>) -> Self {
        match change.into() {
            0 => Self::Plain,
            1.. => Self::Good,
            _ => Self::Bad,
        }
    }
}

impl Colours {
    pub fn fill(&self, tone: Tone) -> Color {
        self.tones[tone as usize].0
    }

    /// Text on [`Self::fill`].
    pub fn on_fill(&self, tone: Tone) -> Color {
        self.tones[tone as usize].1
    }

    /// Text, dots and lines straight on a panel.
    pub fn mark(&self, tone: Tone) -> Color {
        match tone {
            Tone::Plain => self.ink,
            Tone::Good => self.good,
            Tone::Bad => self.bad,
            Tone::Secret => self.secret,
            Tone::Warn => self.on_fill(Tone::Warn),
            Tone::Accent => self.accent_ink,
        }
    }
}

pub fn colours(theme: &Theme) -> &'static Colours {
    if theme.extended_palette().is_dark { &DARK } else { &LIGHT }
}

thread_local! {
    static IN_USE: Cell<&'static Colours> = const { Cell::new(&LIGHT) };
}

/// The root says which before it builds a view.
pub fn use_colours(dark: bool) {
    IN_USE.set(if dark { &DARK } else { &LIGHT });
}

/// For the spans of a rich text, whose colours iced wants before it has a theme to give.
pub fn colours_in_use() -> &'static Colours {
    IN_USE.get()
}

pub fn theme(dark: bool) -> Theme {
    static THEMES: LazyLock<[Theme; 2]> = LazyLock::new(|| {
        [("Annals light", &LIGHT), ("Annals dark", &DARK)].map(|(name, c)| {
            let palette = iced::theme::Palette {
                background: c.page,
                text: c.ink,
                primary: c.accent,
                success: c.good,
                warning: c.gold,
                danger: c.bad,
            };
            Theme::custom(name, palette)
        })
    });
    THEMES[usize::from(dark)].clone()
}

/// A hairline with the usual corners.
pub fn outline(colour: Color) -> Border {
    Border { color: colour, width: 1.0, radius: RADIUS.into() }
}

/// `from`, moved toward `to` by a share between 0 and 1.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let between = |a: f32, b: f32| a + (b - a) * share;
    Color::from_rgb(between(from.r, to.r), between(from.g, to.g), between(from.b, to.b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_meets_the_wcag_contrast_for_small_type_in_both_themes() {
        for c in [&LIGHT, &DARK] {
            let grounds = [c.page, c.panel, c.field, c.selected, c.hovered];
            let inks = [c.ink, c.muted, c.good, c.bad, c.secret, c.accent_ink, c.mark(Tone::Warn)];
            let on_paper = grounds.into_iter().flat_map(|fill| inks.map(|ink| (fill, ink)));
            let at_the_side = [c.sidebar, c.sidebar_selected]
                .into_iter()
                .flat_map(|fill| [(fill, c.sidebar_muted), (fill, c.sidebar_ink)]);
            for (fill, ink) in on_paper.chain(at_the_side).chain(c.series.map(|ink| (c.panel, ink))).chain(c.tones) {
                assert!(fill.relative_contrast(ink) >= 4.5, "{ink} on {fill}");
            }
        }
    }

    #[test]
    fn every_sign_that_the_window_uses_is_in_an_embedded_font() {
        use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, fontdb};
        let mut database = fontdb::Database::new();
        for font in fonts() {
            database.load_font_data(font.into_owned());
        }
        let mut system = FontSystem::new_with_locale_and_db("en".into(), database);
        for (family, weight) in [("Noto Sans", 400), ("Noto Sans", 700), ("Libertinus Serif", 600)] {
            let attrs = Attrs::new().family(Family::Name(family)).weight(fontdb::Weight(weight));
            let mut buffer = Buffer::new(&mut system, Metrics::new(14.0, 20.0));
            buffer.set_text(
                &mut system,
                "− → ← ↑ ↓ ✓ ✗ ↵ ♠ ♥ ♦ ♣ ▾ ▸ ‹ › × ★ ● ○ ▲ ▼ ◆ ■",
                &attrs,
                Shaping::Advanced,
                None,
            );
            let glyphs: Vec<_> = buffer.layout_runs().flat_map(|run| run.glyphs).map(|glyph| glyph.glyph_id).collect();
            assert!(glyphs.len() == 47 && !glyphs.contains(&0), "{family} {weight}: {glyphs:?}");
        }
    }
}
