//! The panel while painting: the tools, and the choices of the one in hand.

use iced::widget::{Column, column, row};
use iced::{Element, Fill};

use super::painting::{PaintingMessage, RADII, Tool, painting};
use super::reading::Land;
use super::{MapScreen, Message, Own, own};
use crate::edition::marks::{subject_words, with_words, words_about};
use crate::gui::screen::sheet::{Ask, LandAsk};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{mark, secrecy_picker, society_picker, swatch};
use crate::gui::widget::{
    body, caps, checkbox, chip_button, flow, heading, labelled, line, list_row, muted, pager, pick, rule, small,
    stepper, tabs,
};
use crate::words::Words;
use crate::world::{SocietyId, World};

const PER_PAGE: usize = 12;

impl Tool {
    fn advice(self) -> &'static str {
        match self {
            Self::Holder => "Drag over provinces. A right click takes up the holder that is there.",
            Self::Redraw => "Brush from a province over its border, and it grows. This holds for every round.",
            Self::NewProvince => {
                "Brush over some land, or go right round it. It is given a name, which you can change."
            }
            Self::Split => "Draw a line across a province. Or click one, and have it split into parts.",
            Self::Merge => "Drag from one province on to others, and they become part of it, in every round.",
            Self::Town => "Click to add a town. Drag one to move it, or click it to rename or remove it.",
            Self::Label => "Click to name a sea or a stretch of country. Drag a label to move it, or click to edit it.",
            Self::Land => {
                "Go right round a coast, or brush. Begin in the water for a new province, or on land to extend one."
            }
            Self::Water => "Brush over land, or go right round it, to make it water again.",
        }
    }
}

impl MapScreen {
    pub(super) fn toolbox<'a>(&'a self, land: &'a Land, world: &'a World) -> Column<'a, Message> {
        let tool = self.painting.tool;
        let tools = Tool::ALL.iter().filter(|tool| tool.suits(land)).map(|tool| (*tool, tool.label()));
        let choices = match tool {
            Tool::Holder => Some(self.holders(land, world)),
            Tool::Redraw => Some(column![self.size(), self.target(land, world)].spacing(GAP)),
            Tool::NewProvince | Tool::Land | Tool::Water => Some(column![self.size()]),
            Tool::Split | Tool::Merge | Tool::Town | Tool::Label => None,
        };
        column![
            caps("Paint"),
            tabs(tools, tool, |tool| painting(PaintingMessage::Tool(Some(tool)))),
            muted(tool.advice()),
            choices,
            self.last_touched(land, world).filter(|_| !matches!(tool, Tool::Holder | Tool::Town | Tool::Label)),
        ]
        .spacing(10)
    }

    fn size<'a>(&self) -> Element<'a, Message> {
        let size = self.painting.size as i32 + 1;
        let resize = |size: i32| painting(PaintingMessage::Size(size as usize - 1));
        line(row![small("Size of the brush"), stepper(size.to_string(), size, 1..=RADII.len() as i32, resize)]).into()
    }

    fn target<'a>(&self, land: &Land, world: &World) -> Element<'a, Message> {
        let ground = &land.map.ground;
        let named = ground.layout.regions().map(|region| {
            let id = ground.id(region);
            (Some(id), with_words(land.name(region), words_about("name", &world.who_knows_place_name(id), world)))
        });
        let options = [(None, "Where the stroke begins".to_owned())].into_iter().chain(named);
        let choice = pick(options, Some(self.painting.into), |id| painting(PaintingMessage::Into(id)));
        labelled("Into, or right-click one", choice.width(Fill).once()).into()
    }

    fn holders<'a>(&'a self, land: &'a Land, world: &'a World) -> Column<'a, Message> {
        let chosen = self.painting.holder;
        let choose = |id| painting(PaintingMessage::Holder(id));
        let one = |id: Option<SocietyId>| {
            let name = body(id.map_or("Nobody", |id| world.name(id)));
            let colour = swatch(id.and_then(|id| land.colours.get(&id).copied()));
            let words = column![line(row![colour, name]), mark(id.and_then(|id| subject_words(id, world)))];
            list_row(words, id == chosen, choose(id)).padding([2, 6]).into()
        };
        let all: Vec<_> = [None].into_iter().chain(world.living().map(|it| Some(it.id))).collect();
        let page = self.page.min((all.len() - 1) / PER_PAGE);
        let known_to = secrecy_picker(&self.painting.secrecy, world, |it| painting(PaintingMessage::Secrecy(it)));
        column![
            line(row![small("Who knows"), known_to]),
            checkbox("The chronicle tells of it", self.painting.is_told, |it| painting(PaintingMessage::Told(it))),
            (all.len() > PER_PAGE).then(|| society_picker(world, Some("Nobody"), chosen, choose).width(Fill).once()),
            column(all.iter().skip(page * PER_PAGE).take(PER_PAGE).map(|id| one(*id))),
            pager(page, PER_PAGE, all.len(), |page| own(Own::Page(page))),
        ]
        .spacing(GAP)
    }

    fn last_touched<'a>(&self, land: &'a Land, world: &World) -> Option<Column<'a, Message>> {
        let region = self.province(land)?;
        let id = land.map.ground.id(region);
        let offer = |(words, ask)| chip_button(words, Tone::Plain, Message::Ask(Ask::Land(ask))).into();
        let asks = [
            ("Rename…", LandAsk::Rename(id)),
            ("Split into parts…", LandAsk::Cut(id)),
            ("Merge into…", LandAsk::Merge(id)),
        ];
        let secret = mark(words_about("name", &land.who_knows_name(region), world));
        Some(column![rule(), heading(land.name(region)), secret, flow(asks.map(offer))].spacing(GAP))
    }
}
