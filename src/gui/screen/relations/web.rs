//! The drawn web of friends, foes and vassals around one society. A click puts another in the middle.

use std::f32::consts::TAU;

use iced::alignment::Horizontal;
use iced::widget::canvas::{Frame, LineDash, Path, Stroke};
use iced::widget::{column, row};
use iced::{Color, Element, Point, Size, Vector};

use super::{Message, Own, Relations};
use crate::fudge::Ladder;
use crate::gui::theme::{Colours, Tone};
use crate::gui::view::{paint_arms, secret_words};
use crate::gui::widget::{drawing, label, line, muted, small};
use crate::world::{Pair, SocietyId, SocietySheet, Treaty, TreatyKind, World};

/// More than this would not be legible, so the strongest ties are drawn.
const MOST: usize = 16;

fn place(at: usize, count: usize, size: Size) -> Point {
    let (sin, cos) = ((at as f32 + 0.5) * TAU / count as f32 + 0.3).sin_cos();
    Point::new(
        size.width / 2.0 + sin * (size.width / 2.0 - 70.0),
        size.height / 2.0 - 12.0 - cos * (size.height / 2.0 - 50.0),
    )
}

/// What the other is to the centre.
fn bond(treaty: &Treaty, centre: SocietyId) -> &'static str {
    match treaty.kind {
        TreatyKind::Alliance => "ally",
        TreatyKind::Pact => "treaty",
        TreatyKind::Vassalage if treaty.society == centre => "overlord",
        TreatyKind::Vassalage => "vassal",
        TreatyKind::Sanctions => "sanctions",
        TreatyKind::War | TreatyKind::CivilWar => "at war",
    }
}

impl Relations {
    pub(super) fn web<'a>(&'a self, world: &'a World, centre: &'a SocietySheet) -> Element<'a, Message> {
        let between = move |a: SocietyId, b: SocietyId| world.open_treaties().filter(move |it| it.binds(a, Some(b)));
        let level = move |other: &SocietySheet| world.relation(centre.id, other.id);
        let mut ring: Vec<_> = world.living().filter(|other| other.id != centre.id).collect();
        ring.sort_by_cached_key(|it| std::cmp::Reverse((between(centre.id, it.id).count(), level(it).value().abs())));
        let left_out = ring.len().saturating_sub(MOST);
        ring.truncate(MOST);
        ring.sort_by_key(|it| std::cmp::Reverse(level(it)));
        let ids: Vec<_> = ring.iter().map(|it| it.id).collect();
        let paint = move |frame: &mut Frame, c: &Colours| {
            let size = frame.size();
            let middle = frame.center() - Vector::new(0.0, 12.0);
            let at = |number| place(number, ring.len(), size);
            let tie = |a: SocietyId, b: SocietyId| {
                let level = world.relation(a, b).value();
                match between(a, b).map(|it| it.kind == TreatyKind::War).max() {
                    Some(true) => Some((c.bad, 5.0)),
                    Some(false) => Some((c.gold, 3.5)),
                    None => (level != 0).then(|| (c.mark(Tone::of(level)), level.abs() as f32)),
                }
            };
            // A tie between two others bows, lest it seem to pass through the centre.
            let mut join = |from: Point, to: Point, bow: f32, (colour, width): (Color, f32)| {
                let clear = (to - from) * (34.0 / from.distance(to).max(68.0));
                let halfway = from + (to - from) * 0.5;
                let aside = Vector::new(clear.y, -clear.x) * bow;
                let outward = if (halfway + aside).distance(middle) < halfway.distance(middle) { -1.0 } else { 1.0 };
                let path = Path::new(|path| {
                    path.move_to(from + clear);
                    path.quadratic_curve_to(halfway + aside * outward, to - clear);
                });
                // Hostile ties are broken, for those who cannot tell red from green.
                let segments: &[f32] = if (Color { a: 1.0, ..colour }) == c.bad { &[7.0, 4.0] } else { &[] };
                let line_dash = LineDash { segments, offset: 0 };
                frame.stroke(&path, Stroke { line_dash, ..Stroke::default() }.with_color(colour).with_width(width));
            };
            for (number, one) in ring.iter().enumerate() {
                for (earlier, other) in ring[..number].iter().enumerate() {
                    if let Some((colour, width)) = tie(one.id, other.id).filter(|(_, width)| *width >= 2.0) {
                        join(at(number), at(earlier), 3.0, (Color { a: 0.22, ..colour }, width / 2.0));
                    }
                }
                join(middle, at(number), 0.0, tie(centre.id, one.id).unwrap_or((c.line, 1.0)));
            }
            let name = |it: &SocietySheet| it.name.chars().take(22).collect::<String>();
            let mut caption = |words: String, at: Point, colour| {
                let width = words.chars().count() as f32 * 6.2;
                frame.fill_rectangle(at - Vector::new(width / 2.0, 7.5), Size::new(width, 15.0), c.panel);
                label(frame, words, at, Horizontal::Center, colour);
            };
            for (number, one) in ring.iter().enumerate() {
                let words: Vec<_> = [level(one).word(Ladder::Level)]
                    .into_iter()
                    .chain(between(centre.id, one.id).map(|it| bond(it, centre.id)))
                    .collect();
                caption(name(one), at(number) + Vector::new(0.0, 26.0), c.ink);
                caption(words.join(", "), at(number) + Vector::new(0.0, 41.0), c.muted);
                let level = world.relations.get(&Pair::new(centre.id, one.id)).map(|it| world.who_knows(it));
                let parts = between(centre.id, one.id).map(|it| world.who_knows(it)).chain(level);
                let secret = parts.chain([world.who_knows_name(one.id)]).find_map(|it| secret_words(&it, world));
                secret.into_iter().for_each(|words| caption(words, at(number) + Vector::new(0.0, 56.0), c.secret));
            }
            caption(name(centre), middle + Vector::new(0.0, 38.0), c.ink);
            ring.iter().enumerate().for_each(|(number, one)| paint_arms(frame, c, &one.record.arms, at(number), 32.0));
            paint_arms(frame, c, &centre.record.arms, middle, 52.0);
        };
        let choose = move |at: Point, size| {
            let hit = (0..ids.len()).find(|number| place(*number, ids.len(), size).distance(at) < 28.0)?;
            Some(Message::Own(Own::Centre(ids[hit])))
        };
        let rest = (left_out > 0).then(|| small(format!("{left_out} with weaker ties are left out")));
        let around = line(row![muted("Around"), self.centre_picker(world, centre), rest]);
        column![around, drawing(self.view.loads, paint).on_click(choose)].spacing(6).into()
    }
}
