//! A drawn family tree: a row for each generation, with the person in view marked. A click leads to a relative.

use iced::alignment::Horizontal;
use iced::widget::canvas::{Frame, LineDash, Path, Stroke};
use iced::{Element, Fill, Point, Rectangle, Size};

use super::{Message, Own};
use crate::edition::past::Family;
use crate::gui::theme::Colours;
use crate::gui::widget::{drawing, label};
use crate::world::{Kin, KinKind, World};

const ROW: f32 = 76.0;
const HEIGHT: f32 = 42.0;

/// The box of each member, in their order.
fn boxes(family: &Family, width: f32) -> Vec<Rectangle> {
    let top = family.members.iter().map(|it| it.generation).min().unwrap_or(0);
    let place = |at: usize| {
        let generation = family.members[at].generation;
        let peers =
            |count: usize| family.members[..count].iter().filter(|it| it.generation == generation).count() as f32;
        let before = peers(at);
        let all = peers(family.members.len());
        let slot = (width / all).min(170.0);
        let corner =
            Point::new((width - slot * all) / 2.0 + slot * before + 8.0, (generation - top) as f32 * ROW + 2.0);
        Rectangle::new(Point::new(corner.x.round(), corner.y), Size::new((slot - 16.0).max(4.0).round(), HEIGHT))
    };
    (0..family.members.len()).map(place).collect()
}

pub fn tree<'a>(family: &'a Family, world: &'a World, key: u64) -> Element<'a, Message> {
    let paint = move |frame: &mut Frame, c: &Colours| {
        let boxes = boxes(family, frame.width());
        let of = |id| family.members.iter().position(|it| it.record.id == id).map(|at| boxes[at].center());
        for tie in &family.ties {
            let Some((a, b)) = of(tie.person).zip(of(tie.relative)) else { continue };
            let plain = Stroke::default().with_color(c.muted).with_width(1.2);
            let (stroke, lower) = match tie.kind {
                KinKind::Parent => (plain, 0.0),
                KinKind::Spouse => (plain.with_color(c.accent_ink).with_width(2.5), 0.0),
                KinKind::Heir => (
                    Stroke { line_dash: LineDash { segments: &[4.0, 3.0], offset: 0 }, ..plain.with_color(c.gold) },
                    6.0,
                ),
            };
            let stroke = if world.who_knows(tie).is_public(world.today) { stroke } else { stroke.with_color(c.secret) };
            let middle = (a.y + b.y) / 2.0 + lower;
            let path = Path::new(|path| {
                path.move_to(Point::new(a.x + lower, a.y));
                for (x, y) in [(a.x, middle), (b.x, middle), (b.x, b.y)] {
                    path.line_to(Point::new(x + lower, y));
                }
            });
            frame.stroke(&path, stroke);
        }
        for (at, (member, bounds)) in family.members.iter().zip(&boxes).enumerate() {
            let is_secret = |tie: &Kin| !world.who_knows(tie).is_public(world.today);
            let mut ties = family.ties.iter().filter(|tie| tie.seen_from(member.record.id).is_some());
            let is_secret =
                !world.who_knows_name(member.record.id).is_public(world.today) || at > 0 && ties.all(is_secret);
            let (star, ink) = if is_secret { ("*", c.secret) } else { ("", c.ink) };
            let shape = Path::rounded_rectangle(bounds.position(), bounds.size(), 6.0.into());
            frame.fill(&shape, if at == 0 { c.selected } else { c.field });
            frame.stroke(&shape, Stroke::default().with_color(if at == 0 { c.accent_ink } else { c.edge }));
            let room = (bounds.width / 6.6) as usize;
            let cut = if member.name.chars().count() > room { "…" } else { "" };
            let name: String =
                member.name.chars().take(room - usize::from(room > 0 && !cut.is_empty())).chain(cut.chars()).collect();
            let record = &member.record;
            let calendar = &world.calendar;
            let years = match (record.born, record.died.filter(|_| record.last_round <= Some(world.round))) {
                (Some(born), Some(died)) => calendar.span(born, died),
                (Some(born), None) => format!("b. {}", calendar.year(born)),
                (None, died) => died.map(|year| format!("d. {}", calendar.year(year))).unwrap_or_default(),
            };
            let x = bounds.center_x();
            let y = bounds.center_y();
            let apart = if years.is_empty() { 0.0 } else { 8.0 };
            label(frame, format!("{star}{name}"), Point::new(x, y - apart), Horizontal::Center, ink);
            label(frame, years, Point::new(x, y + apart), Horizontal::Center, c.muted);
        }
    };
    let choose = move |at: Point, size: Size| {
        let hit = boxes(family, size.width).iter().position(|bounds| bounds.contains(at))?;
        Some(Message::Own(Own::Choose(family.members[hit].record.id)))
    };
    let height = boxes(family, 1000.0).iter().map(|bounds| bounds.y + HEIGHT + 10.0).fold(0.0, f32::max);
    drawing(key, paint).on_click(choose).size(Fill, height).into()
}
