//! Playing cards on screen, and the draws that they make up.

use iced::widget::{Column, Row, column, container, row, text};
use iced::{Border, Center, Element, Fill, border};

use crate::clamp::{Account, Card, Draw, Outcome, Purpose, Turn};
use crate::gui::theme::{self, Tone, colours, mix};
use crate::gui::widget::{heading, muted, toned, zoomed};

/// The width of a card where there is room.
pub const FULL: f32 = 116.0;
const SHAPE: f32 = 1.3;

pub fn face<'a, M: 'a>(card: Card, caption: &str, width: f32) -> Element<'a, M> {
    let tone = if card.is_joker() {
        Tone::Secret
    } else if card.is_red() {
        Tone::Accent
    } else {
        Tone::Plain
    };
    let sign = |sign: String, share: f32| {
        toned(
            text(sign).font(theme::SERIF_BOLD).size(width * share).line_height(1.0).shaping(text::Shaping::Advanced),
            tone,
        )
    };
    let suit = card.suit().map_or('★', |suit| suit.symbol());
    // Small enough for its longest word to stay whole.
    let longest = caption.split_whitespace().map(|word| word.chars().count()).max().unwrap_or(1);
    let size = (width * 1.6 / longest as f32).clamp(9.0, theme::SMALL);
    let caption = text(caption.to_owned()).size(size).line_height(1.15);
    let content = column![
        container(sign(card.index().into(), 0.21)).padding([0, 3]),
        container(sign(suit.into(), 0.46)).center(Fill),
        caption.wrapping(text::Wrapping::WordOrGlyph).width(Fill).center(),
    ];
    let paper = container(content).padding([8.0, width * 0.05]).width(width).height((width * SHAPE).round());
    let style = |theme: &iced::Theme| {
        let c = colours(theme);
        container::background(c.field).border(Border {
            color: mix(c.edge, c.muted, 0.3),
            width: zoomed(1.0),
            radius: zoomed(8.0).into(),
        })
    };
    paper.clip(true).style(style).into()
}

/// A card that is yet to be drawn.
pub fn back<'a, M: 'a>(width: f32) -> Element<'a, M> {
    let pattern =
        container(text("♦").font(theme::SERIF).size(width * 0.3).shaping(text::Shaping::Advanced)).center(Fill);
    let pattern = pattern.style(|theme| {
        let gilt = mix(colours(theme).accent, colours(theme).gold, 0.7);
        container::Style::default().color(gilt).border(Border {
            color: gilt,
            width: zoomed(1.0),
            radius: zoomed(4.0).into(),
        })
    });
    let paper = container(pattern).padding(7).width(width).height((width * SHAPE).round());
    paper.style(|theme| container::background(colours(theme).accent).border(border::rounded(zoomed(8.0)))).into()
}

pub fn spread_of<'a, M: 'a>(cards: impl IntoIterator<Item = Element<'a, M>>) -> Row<'a, M> {
    row(cards).spacing(12).align_y(Center)
}

/// The three cards of a change, each over its keyword.
pub fn keywords<'a, M: 'a>(draw: &Draw, keywords: &[impl AsRef<str>], width: f32) -> Element<'a, M> {
    let cards = draw.standing().iter().zip(keywords).map(|(&card, keyword)| face(card, keyword.as_ref(), width));
    column![spread_of(cards), jokers(draw).map(muted)].spacing(6).into()
}

/// What a joker did to a draw whose cards do not show it.
pub fn jokers(draw: &Draw) -> Option<String> {
    let spoiled = &draw.cards[..draw.cards.len() - draw.standing().len()];
    let spoiled = spoiled.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
    draw.had_joker().then(|| match draw.purpose {
        Purpose::Change => format!("Drawn anew, after {spoiled}."),
        _ => "Drawn again, after a joker.".into(),
    })
}

/// The cards that settle a turn. A joker shows where it gave the verdict.
pub fn deciding<'a, M: 'a>(draws: &[Draw], width: f32) -> Vec<Element<'a, M>> {
    let mut cards = Vec::new();
    for draw in draws.iter().filter(|draw| draw.purpose != Purpose::Change) {
        let joker = draw.cards.first().filter(|card| card.is_joker() && draw.test.is_some());
        cards.extend(joker.into_iter().chain(draw.standing()).map(|&card| (card, draw.purpose.to_string())));
    }
    let width = if cards.len() > 2 { width * 0.72 } else { width };
    cards.into_iter().map(|(card, purpose)| face(card, &purpose, width)).collect()
}

pub fn account<'a, M: 'a>(turn: &Turn, Account { headline, detail }: Account) -> Column<'a, M> {
    let tone = match turn.outcome {
        Some(Outcome::AsDeclared | Outcome::Success | Outcome::Rewritten) => Tone::Good,
        Some(Outcome::Failure | Outcome::Worst | Outcome::Misfortune) => Tone::Bad,
        _ => Tone::Plain,
    };
    let destiny = turn.drawn(Purpose::Redraw).or(turn.drawn(Purpose::Destiny));
    column![toned(heading(headline), tone), muted(detail), destiny.and_then(jokers).map(muted)].width(Fill)
}
