//! The GM's brushes, and the one command that each stroke makes.

use super::reading::Land;
use super::{MapScreen, Message, Own, Selection, own};
use crate::campaign::Command;
use crate::campaign::land::Command as Edit;
use crate::campaign::society::When;
use crate::geography::{Cell, Point, Region, distance};
use crate::gui::screen::Action;
use crate::gui::screen::sheet::{Ask, LandAsk, free_place_names};
use crate::gui::view::map::{Brush, Layer, Stroke, Tip};
use crate::words::words;
use crate::world::land::LandmarkKind;
use crate::world::{Landmark, ProvinceId, Rgb, Secrecy, SocietyId, World, text};

/// The brush's radius at each size.
pub const RADII: [f32; 7] = [3.0, 7.0, 12.0, 19.0, 28.0, 42.0, 64.0];
const RED: Rgb = [0x8a, 0x2f, 0x27];
const GREEN: Rgb = [0x7d, 0x9a, 0x4a];
const BLUE: Rgb = [0x4a, 0x86, 0xb8];
const GREY: Rgb = [0xb8, 0xb0, 0xa0];

words! {
    pub enum Tool {
        Holder = "holder", "Holders";
        Redraw = "redraw", "Redraw";
        NewProvince = "new-province", "New province";
        Split = "split", "Split";
        Merge = "merge", "Merge";
        Town = "town", "Towns";
        Label = "label", "Labels";
        Land = "land", "Land";
        Water = "water", "Water";
    }
}

pub struct Painting {
    pub is_on: bool,
    pub tool: Tool,
    pub holder: Option<SocietyId>,
    pub secrecy: Secrecy,
    /// A stroke of holders is a cession.
    pub is_told: bool,
    /// None is the province in which a stroke begins.
    pub into: Option<ProvinceId>,
    /// A place in [`RADII`].
    pub size: usize,
}

#[derive(Clone, Debug)]
pub enum PaintingMessage {
    /// None puts the brushes away.
    Tool(Option<Tool>),
    Holder(Option<SocietyId>),
    Secrecy(Secrecy),
    Told(bool),
    Into(Option<ProvinceId>),
    Size(usize),
    Stroke(Stroke),
    /// A province has been made or redrawn there.
    Drawn(Point),
}

pub fn painting(message: PaintingMessage) -> Message {
    own(Own::Painting(message))
}

impl Default for Painting {
    fn default() -> Self {
        let tool = Tool::Holder;
        let secrecy = Secrecy::PUBLIC;
        Self { is_on: false, tool, holder: None, secrecy, is_told: false, into: None, size: 2 }
    }
}

impl Tool {
    /// Where the terrain is ours, its coast stays.
    pub fn suits(self, land: &Land) -> bool {
        land.map.picture.is_some() || !matches!(self, Self::Land | Self::Water)
    }
}

impl Painting {
    pub fn forget_what_is_gone(&mut self, land: &Land, world: &World) {
        self.holder = self.holder.filter(|id| land.history.societies.iter().any(|it| it.id == *id));
        self.into = self.into.filter(|id| world.province(*id).is_some());
        if !self.tool.suits(land) {
            self.tool = Tool::Holder;
        }
    }

    pub fn brush(&self, land: &Land) -> Brush {
        let radius = RADII[self.size];
        let (tip, colour) = match self.tool {
            Tool::Holder => {
                (Tip::Provinces, self.holder.map_or(GREY, |id| land.colours.get(&id).copied().unwrap_or(RED)))
            }
            Tool::Redraw | Tool::NewProvince => (Tip::OnLand { radius }, RED),
            Tool::Split => (Tip::Line, RED),
            Tool::Merge => (Tip::Provinces, RED),
            Tool::Town | Tool::Label => (Tip::Pointer, RED),
            Tool::Land => (Tip::OnWater { radius }, GREEN),
            Tool::Water => (Tip::OnLand { radius }, BLUE),
        };
        Brush { tip, colour }
    }
}

impl MapScreen {
    pub(super) fn paint(&mut self, message: PaintingMessage) -> Action<Message> {
        let Some(land) = self.land.as_ref().filter(|_| self.view.is_gm()) else { return Action::none() };
        match message {
            PaintingMessage::Tool(tool) => {
                if tool.is_some() != self.painting.is_on {
                    self.page = 0;
                    self.layer = Layer::Realms;
                    let selected = self.province(land).and_then(|region| land.holder(region));
                    self.painting.holder = selected.or(self.painting.holder);
                }
                self.painting.is_on = tool.is_some();
                self.painting.tool = tool.unwrap_or(self.painting.tool);
                return self.answer(Own::Stop);
            }
            PaintingMessage::Holder(holder) => self.painting.holder = holder,
            PaintingMessage::Secrecy(secrecy) => self.painting.secrecy = secrecy,
            PaintingMessage::Told(is_told) => self.painting.is_told = is_told,
            PaintingMessage::Into(province) => self.painting.into = province,
            PaintingMessage::Size(size) => self.painting.size = size.min(RADII.len() - 1),
            PaintingMessage::Stroke(stroke) => return self.stroke(land, &stroke).unwrap_or_else(Action::warn),
            PaintingMessage::Drawn(at) => {
                let ground = &land.map.ground;
                self.selection = ground.region_at(at).map(|region| Selection::Province(ground.id(region)));
            }
        }
        Action::none()
    }

    /// What a stroke does, or why it does nothing.
    fn stroke(&self, land: &Land, stroke: &Stroke) -> Result<Action<Message>, &'static str> {
        let Painting { tool, holder, is_told, into, .. } = self.painting;
        let ground = &land.map.ground;
        let provinces = stroke.provinces.clone();
        let cells: Vec<_> = stroke.cells.iter().copied().collect();
        let first = provinces.first().copied().ok_or("There is no land there.");
        let is_click = stroke.points.len() == 1;
        Ok(match tool {
            Tool::Holder => {
                let when = When { secrecy: self.painting.secrecy.clone(), ..self.view.when() };
                first?;
                Action::run(match is_told {
                    true => Edit::Give { provinces, to: holder, when },
                    false => Edit::Paint { provinces, holder, when },
                })
            }
            Tool::Redraw => grow(land, cells, into.map_or(first, Ok)?),
            Tool::NewProvince if cells.is_empty() => return Err("There is no land there."),
            Tool::NewProvince => carve(land, cells),
            Tool::Split | Tool::Merge if is_click => send(own(Own::Select(Some(Selection::Province(first?))))),
            Tool::Split => self.split(land, stroke)?,
            Tool::Merge if provinces.len() < 2 => {
                return Err("Drag from one province on to those that are to join it.");
            }
            Tool::Merge => {
                let into = first?;
                let merges = provinces[1..].iter().map(|&province| Edit::Merge { province, into }.into()).collect();
                let name = |id: &ProvinceId| ground.region(*id).map_or("", |region| land.name(region));
                let step = format!("merge {} into {}", text::first_of(provinces[1..].iter().map(name), 2), name(&into));
                let at = ground.region(into).map(|region| ground.layout.shape(region).centre);
                run_and_select(Command::Batch(step, merges), at)
            }
            Tool::Town => self.place_landmark(land, LandmarkKind::Town, stroke)?,
            Tool::Label => self.place_landmark(land, LandmarkKind::Label, stroke)?,
            Tool::Land if cells.is_empty() => return Err("That is land already."),
            Tool::Land => match stroke.points.first().and_then(|start| ground.region_at(*start)) {
                Some(region) => grow(land, cells, ground.id(region)),
                None => carve(land, cells),
            },
            Tool::Water if cells.is_empty() => return Err("That is water already."),
            Tool::Water => Action::run(Edit::Redraw { cells, into: None }),
        })
    }

    /// The selected province if the line crosses it, or else the one halfway along.
    fn split(&self, land: &Land, line: &Stroke) -> Result<Action<Message>, &'static str> {
        const MISSED: &str = "Draw the line right across a province.";
        let ground = &land.map.ground;
        let selected = self.province(land).filter(|region| line.provinces.contains(&ground.id(*region)));
        let only_landfall = || ground.region(*line.provinces.get(line.provinces.len() / 2)?);
        let region = selected.or_else(|| ground.region_at(line.halfway()?)).or_else(only_landfall).ok_or(MISSED)?;
        let is_left = |cell: &Cell| line.has_on_left(ground.terrain.mesh.site(*cell));
        let (left, right): (Vec<_>, Vec<_>) = ground.provinces[region.0].cells.iter().copied().partition(is_left);
        let smaller = if left.len() < right.len() { left } else { right };
        let at = ground.terrain.mesh.site(*smaller.first().ok_or(MISSED)?);
        let carved = Edit::Carve { cells: smaller, name: new_name(land, Some(region)) };
        Ok(run_and_select(Command::Batch(format!("split {}", land.name(region)), vec![carved.into()]), Some(at)))
    }

    fn place_landmark(
        &self,
        land: &Land,
        kind: LandmarkKind,
        stroke: &Stroke,
    ) -> Result<Action<Message>, &'static str> {
        let ([start, .., end] | [start @ end]) = stroke.points[..] else { return Ok(Action::none()) };
        let ask = |ask| send(Message::Ask(Ask::Land(ask)));
        match (self.landmark_near(land, kind, start), start == end) {
            (Some(it), true) => Ok(ask(LandAsk::Landmark(it.id))),
            (Some(it), false) => {
                let at = [0, 1].map(|axis| it.at[axis] + end[axis] - start[axis]);
                Ok(Action::run(Edit::EditLandmark { id: it.id, name: it.name.clone(), at }))
            }
            (None, true) if land.map.ground.terrain.mesh.contains(start) => Ok(ask(LandAsk::NewLandmark(kind, start))),
            (None, true) => Err("That is beyond the edge of the map."),
            (None, false) => Err("There is nothing there to move. To move the map, drag with the right button."),
        }
    }

    /// Within a few pixels. A town is not found from across a border, unless it is to be edited.
    pub(super) fn landmark_near<'a>(&self, land: &'a Land, kind: LandmarkKind, point: Point) -> Option<&'a Landmark> {
        let reach = if kind == LandmarkKind::Town { 9.0 } else { 45.0 } / self.camera.viewport(&land.map.ground).scale;
        let near = land.map.landmarks.iter().filter(|it| it.kind == kind && distance(it.at, point) <= reach);
        let under = land.map.ground.region_at(point).filter(|_| kind == LandmarkKind::Town && !self.painting.is_on);
        let near = near.filter(|it| under.is_none() || land.map.ground.region_at(it.at) == under);
        near.min_by(|a, b| distance(a.at, point).total_cmp(&distance(b.at, point))).map(AsRef::as_ref)
    }
}

fn send(message: Message) -> Action<Message> {
    Action::task(iced::Task::done(message))
}

fn run_and_select(command: impl Into<Command>, at: Option<Point>) -> Action<Message> {
    match at {
        Some(at) => Action::run_then(command, move |_| painting(PaintingMessage::Drawn(at))),
        None => Action::run(command),
    }
}

fn site(land: &Land, cells: &[Cell]) -> Option<Point> {
    cells.get(cells.len() / 2).map(|cell| land.map.ground.terrain.mesh.site(*cell))
}

fn grow(land: &Land, cells: Vec<Cell>, into: ProvinceId) -> Action<Message> {
    let at = site(land, &cells);
    run_and_select(Edit::Redraw { cells, into: Some(into) }, at)
}

fn carve(land: &Land, cells: Vec<Cell>) -> Action<Message> {
    let at = site(land, &cells);
    let name = new_name(land, at.and_then(|at| land.map.ground.region_at(at)));
    run_and_select(Edit::Carve { cells, name }, at)
}

/// One that no province has ever had. It takes after a first name, which is no secret.
fn new_name(land: &Land, near: Option<Region>) -> String {
    let provinces = &land.map.ground.provinces;
    let like = near.map(|region| &provinces[region.0]).or(provinces.last()).map_or("", |it| &it.name);
    let taken = provinces.iter().map(|it| &it.name).chain(land.history.names.iter().map(|it| &it.name));
    free_place_names(taken, like, 1).concat()
}
