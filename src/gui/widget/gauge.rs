//! Figures at a glance: the ladder, dice, odds and progress.

use iced::widget::text::IntoFragment;
use iced::widget::{Container, button, column, container, mouse_area, progress_bar, row, space, text};
use iced::{Border, Center, Color, Element, Fill, Length, Theme, border, color, mouse};

use super::{muted, secondary, small, spread, zoomed};
use crate::fudge::signed;
use crate::gui::theme::{self, Colours, Tone, colours, mix};
use crate::progress::Progress;

fn block<'a, M: 'a>(
    width: impl Into<Length>,
    height: f32,
    style: impl Fn(&Colours) -> (Color, Border) + 'a,
) -> Container<'a, M> {
    container(space()).width(width).height(height).style(move |theme| {
        let (fill, border) = style(colours(theme));
        container::background(fill).border(border)
    })
}

/// The nine rungs from −4 to +4: a ring at the rating, and a dot at the value, green above the rating and red below it.
/// With `on_set`, a click on a rung sends its level.
pub fn ladder<'a, M: Clone + 'a>(rating: i32, value: i32, on_set: Option<&dyn Fn(i32) -> M>) -> Element<'a, M> {
    let rung = |level: i32| {
        let mark = if level == value {
            block(9, 9.0, move |c| (c.mark(Tone::of(value - rating)), border::rounded(zoomed(4.5))))
        } else if level == rating {
            block(7, 7.0, |c| (Color::TRANSPARENT, border::rounded(zoomed(3.5)).width(zoomed(1.0)).color(c.muted)))
        } else {
            block(3, 3.0, |c| (c.edge, border::rounded(zoomed(1.5))))
        };
        let cell = container(mark).center_x(11).center_y(19);
        match on_set {
            Some(set) => mouse_area(cell).on_press(set(level)).interaction(mouse::Interaction::Pointer).into(),
            None => cell.into(),
        }
    };
    row((-4..=4).map(rung)).into()
}

/// Fudge dice from their faces (−1, 0 or +1), each `size` wide: 44 on a screen.
pub fn fudge_dice<'a, M: 'a>(faces: impl IntoIterator<Item = i32>, size: f32) -> Element<'a, M> {
    let one = |face: i32| {
        let sign = ["−", "", "+"][(face.signum() + 1) as usize];
        let style = |theme: &Theme| {
            let c = colours(theme);
            container::background(c.ink).color(c.panel).border(border::rounded(7))
        };
        container(text(sign).font(theme::SANS_BOLD).size(size * 0.6).line_height(1.0)).center(size).style(style).into()
    };
    row(faces.into_iter().map(one)).spacing(size * 0.18).into()
}

/// The mark around a numbered die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ring {
    #[default]
    None,
    Chosen,
    /// It can be taken.
    Lit,
}

/// Under white figures: red for `Tone::Accent`, violet for `Tone::Secret`, and otherwise brown.
pub fn die_colour(colours: &Colours, tone: Tone) -> Color {
    match tone {
        Tone::Accent => colours.accent,
        Tone::Secret => color!(0x5d478c),
        _ => color!(0x544a3e),
    }
}

/// A numbered die, `size` wide without its ring.
pub fn die<'a, M: Clone + 'a>(face: u32, tone: Tone, ring: Ring, size: f32, press: Option<M>) -> Element<'a, M> {
    let number = text(face).font(theme::SANS_BOLD).size(size * 0.48).line_height(1.0);
    let body = button(container(number).center(size)).padding(0).on_press_maybe(press).style(move |theme, status| {
        let fill = die_colour(colours(theme), tone);
        let fill = if status == button::Status::Hovered { mix(fill, Color::WHITE, 0.12) } else { fill };
        let border = border::rounded(size * 0.14);
        button::Style { background: Some(fill.into()), text_color: Color::WHITE, border, ..Default::default() }
    });
    let style = move |theme: &Theme| {
        let c = colours(theme);
        let colour = match ring {
            Ring::None => Color::TRANSPARENT,
            Ring::Chosen => c.ink,
            Ring::Lit => c.gold,
        };
        container::Style::default().border(border::rounded(size * 0.14 + 5.0).width(3).color(colour))
    };
    container(body).padding(6).style(style).into()
}

/// A bar for each result and its weight, red below zero and green from zero up. The result that came is darker.
pub fn histogram<'a, M: 'a>(bars: impl IntoIterator<Item = (i32, f32)>, came: Option<i32>) -> Element<'a, M> {
    const HEIGHT: f32 = 40.0;
    let bars: Vec<_> = bars.into_iter().collect();
    let most = bars.iter().map(|bar| bar.1).fold(f32::EPSILON, f32::max);
    let bar = |(result, weight): (i32, f32)| {
        let bar = block(Fill, (HEIGHT * weight / most).round().max(1.0), move |c| {
            let colour = if result < 0 { c.bad } else { c.good };
            let paler = if came == Some(result) {
                0.0
            } else if came.is_some() {
                0.5
            } else {
                0.24
            };
            (if weight > 0.0 { mix(colour, c.panel, paler) } else { c.line }, border::rounded(border::top(2)))
        });
        column![container(bar).align_bottom(HEIGHT), small(signed(result))].width(Fill).align_x(Center).into()
    };
    row(bars.into_iter().map(bar)).spacing(3).into()
}

/// A bar filled to a share between 0 and 1.
pub fn meter<'a, M: 'a>(share: f32, tone: Tone) -> Element<'a, M> {
    let style = move |theme: &Theme| {
        let c = colours(theme);
        progress_bar::Style { background: c.line.into(), bar: c.mark(tone).into(), border: border::rounded(5) }
    };
    progress_bar(0.0..=1.0, share).girth(10).style(style).into()
}

/// A running job. The window redraws by itself while one runs.
pub fn progress<'a, M: Clone + 'a>(doing: impl IntoFragment<'a>, progress: &Progress, cancel: M) -> Element<'a, M> {
    spread(column![muted(doing), meter(progress.fraction(), Tone::Accent)].spacing(4), secondary("Cancel", cancel))
        .into()
}
