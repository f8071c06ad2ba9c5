//! The drawn timeline: a lane for each society, with its wars and what befell it. A click lists that round.

use iced::alignment::Horizontal;
use iced::widget::canvas::{Frame, Path};
use iced::widget::{column, row};
use iced::{Color, Element, Fill, Point, Size, Vector};

use super::{Message, Own};
use crate::campaign::Result;
use crate::edition::Edition;
use crate::gui::screen::sheet;
use crate::gui::theme::{Colours, Tone};
use crate::gui::view::{outcome_tone, paint_arms};
use crate::gui::widget::{caps, chip_button, drawing, label, line, pager, small, spread};
use crate::world::{Detail, Event, EventKind, Round, SocietyId, Treaty, TreatyKind, World};

const LANES: usize = 8;
const ROUNDS: i32 = 25;
const LANE: f32 = 24.0;
const NAMES: f32 = 130.0;

#[derive(Clone, Copy, Debug)]
pub enum Move {
    /// How many rounds before today the picture ends.
    Back(i32),
    Lanes(usize),
}

#[derive(Default)]
pub struct Timeline {
    back: i32,
    page: usize,
    lanes: Vec<Lane>,
}

struct Lane {
    society: SocietyId,
    /// For each round in view, earliest first.
    cells: Vec<Cell>,
}

#[derive(Default)]
struct Cell {
    standing: bool,
    at_war: bool,
    /// The tone of each event, and whether it is a milestone.
    marks: Vec<(Tone, bool)>,
}

/// Its shape says what its colour does.
fn sign(at: Point, tone: Tone, is_milestone: bool) -> Path {
    let corners: &[(f32, f32)] = match tone {
        Tone::Secret => &[(0.0, -3.8), (3.4, 0.0), (0.0, 3.8), (-3.4, 0.0)],
        _ if is_milestone => &[(-3.0, -3.0), (3.0, -3.0), (3.0, 3.0), (-3.0, 3.0)],
        Tone::Good => &[(0.0, -3.5), (3.5, 3.0), (-3.5, 3.0)],
        Tone::Bad => &[(0.0, 3.5), (3.5, -3.0), (-3.5, -3.0)],
        _ => return Path::circle(at, 2.7),
    };
    Path::new(|path| {
        path.move_to(at + Vector::new(corners[0].0, corners[0].1));
        corners[1..].iter().for_each(|&(x, y)| path.line_to(at + Vector::new(x, y)));
        path.close();
    })
}

impl Timeline {
    /// The first round in view, and how many there are.
    fn span(&self, world: &World) -> (Round, i32) {
        let count = ROUNDS.min(world.today.0);
        (world.today - self.back - (count - 1), count)
    }

    pub fn update(&mut self, step: Move) {
        match step {
            Move::Back(back) => self.back = back,
            Move::Lanes(page) => self.page = page,
        }
    }

    pub fn load(&mut self, edition: &Edition, world: &World, kind: Option<EventKind>) -> Result<()> {
        self.back = self.back.min(world.today.0 - ROUNDS).max(0);
        self.page = self.page.min(world.societies.len().saturating_sub(1) / LANES);
        let (first, count) = self.span(world);
        let mut societies: Vec<_> = world.societies.iter().collect();
        societies.sort_by_key(|society| (society.fallen, society.player.is_none()));
        self.lanes.clear();
        let rounds = first..=first + (count - 1);
        let mut wars = edition.treaties_during(rounds.clone())?;
        wars.retain(|it| matches!(it.kind, TreatyKind::War | TreatyKind::CivilWar));
        for society in societies.into_iter().skip(self.page * LANES).take(LANES) {
            let fates = edition.fates(society.id)?;
            let wars: Vec<_> = wars.iter().filter(|it| it.has_involved(society.id)).collect();
            let cell = |round: Round| {
                let fate = fates.iter().rfind(|it| it.first_round <= round);
                let standing =
                    society.record.first_round <= round && fate.is_none_or(|it| it.detail != Detail::Fallen(true));
                let is_in =
                    |war: &Treaty| [round - 1, round].iter().any(|it| war.clone().in_round(*it).involves(society.id));
                let at_war = wars.iter().any(|war| {
                    war.first_round <= round && war.last_round.is_none_or(|last| round <= last) && is_in(war)
                });
                Cell { standing, at_war, marks: Vec::new() }
            };
            let mut cells: Vec<_> = (0..count).map(|at| cell(first + at)).collect();
            let is_shown = |event: &Event| kind.map_or(event.kind() != EventKind::Drift, |kind| event.kind() == kind);
            for event in edition.deeds(society.id, rounds.clone())?.into_iter().filter(is_shown) {
                let tone = match (&event.verdict, event.kind()) {
                    _ if !world.who_knows(&event).is_public(world.today) => Tone::Secret,
                    (Some(verdict), EventKind::Action) => outcome_tone(verdict.outcome),
                    _ => sheet::tone(&event),
                };
                cells[(event.round.0 - first.0) as usize].marks.push((tone, event.kind() == EventKind::Milestone));
            }
            self.lanes.push(Lane { society: society.id, cells });
        }
        Ok(())
    }

    pub fn view<'a>(&'a self, world: &'a World, key: u64) -> Element<'a, Message> {
        let (first, count) = self.span(world);
        let step = move |size: Size| (size.width - NAMES) / count as f32;
        let paint = move |frame: &mut Frame, c: &Colours| {
            let (size, step) = (frame.size(), step(frame.size()));
            for (lane, row) in self.lanes.iter().zip(0..) {
                let Some(society) = world.society(lane.society) else { continue };
                let y = (row as f32 + 0.5) * LANE;
                paint_arms(frame, c, &society.record.arms, Point::new(8.0, y), 17.0);
                let is_secret = !world.who_knows_name(society.id).is_public(world.today);
                let (star, ink) = if is_secret { ("*", c.secret) } else { ("", c.ink) };
                let name: String = star.chars().chain(society.name.chars()).take(16).collect();
                label(frame, name, Point::new(22.0, y), Horizontal::Left, ink);
                for (cell, at) in lane.cells.iter().zip(0..) {
                    let x = NAMES + at as f32 * step;
                    let ground = if cell.at_war { c.fill(Tone::Bad) } else { c.hovered };
                    let ground = if cell.standing || cell.at_war { ground } else { Color::TRANSPARENT };
                    frame.fill_rectangle(
                        Point::new(x.round(), y - 10.0),
                        Size::new((step - 1.0).round(), 20.0),
                        ground,
                    );
                    if cell.at_war {
                        frame.fill_rectangle(Point::new(x.round(), y + 8.5), Size::new(step.round(), 1.5), c.bad);
                    }
                    // Two rows of marks, as many as the round has room for.
                    let across = ((step - 3.0) / 7.0).max(1.0) as usize;
                    for (number, (tone, milestone)) in cell.marks.iter().take(across * 2).enumerate() {
                        let lower = if cell.marks.len() <= across { 0.0 } else { (number / across) as f32 * 8.0 - 4.0 };
                        let at = Point::new(x + 5.0 + (number % across) as f32 * 7.0, y + lower);
                        frame.fill(&sign(at, *tone, *milestone), c.mark(*tone));
                    }
                }
            }
            for at in (0..count)
                .step_by((70.0 / step.max(1.0)).ceil() as usize)
                .filter(|at| (count - at) as f32 * step > 40.0)
            {
                let year = world.calendar.year(world.calendar.first_year(first + at));
                label(frame, year, Point::new(NAMES + at as f32 * step, size.height - 8.0), Horizontal::Left, c.muted);
            }
        };
        let choose = move |at: Point, size| {
            let society = self.lanes.get((at.y / LANE) as usize)?.society;
            let round = first + ((at.x - NAMES) / step(size)) as i32;
            Some(Message::Own(if at.x < NAMES { Own::Society(Some(society)) } else { Own::Spot(society, round) }))
        };
        let send = |step| Message::Own(Own::Timeline(step));
        let earlier =
            (first > Round::FIRST).then(|| chip_button("‹ Earlier", Tone::Plain, send(Move::Back(self.back + ROUNDS))));
        let later = (self.back > 0).then(|| chip_button("Later ›", Tone::Plain, send(Move::Back(self.back - ROUNDS))));
        let lanes = pager(self.page, LANES, world.societies.len(), |page| send(Move::Lanes(page)));
        let name = line(row![
            caps("Timeline"),
            small("▲ success   ▼ failure or blow   ■ milestone   ◆ secret   underlined: at war")
        ]);
        let picture = drawing(key, paint).on_click(choose).size(Fill, self.lanes.len() as f32 * LANE + 18.0);
        column![spread(name, line(row![lanes, earlier, later])), picture].spacing(6).into()
    }
}
