//! The pictures of the page in view, and the ways from them to the Picture screen.

use iced::widget::{Column, column, container};
use iced::{Element, Fill};

use super::Message;
use crate::campaign::Result;
use crate::edition::article::ArticlePage;
use crate::edition::{Edition, Exhibit};
use crate::gui::screen::picture::Sitting;
use crate::gui::view::exhibit;
use crate::gui::widget::{link, section};
use crate::picture::Rendition;
use crate::world::{Round, World};

/// The room for a picture in the box beside the text, and above the text.
const AT_THE_SIDE: [f32; 2] = [176.0, 240.0];
const ACROSS: [f32; 2] = [760.0, 340.0];

#[derive(Default)]
pub struct Pictures {
    own: Option<Exhibit>,
    is_across: bool,
    pub in_text: Vec<Exhibit>,
    /// For its own picture, and for one in its text.
    pub sitting: Option<Sitting>,
    text_sitting: Option<Sitting>,
}

impl Pictures {
    pub fn of(page: &ArticlePage, edition: &Edition, round: Round) -> Result<Self> {
        let head = &page.head;
        let mut own =
            edition.page_picture(head, round)?.map(|it| edition.exhibit_of(it, Rendition::Small)).transpose()?;
        let is_society = head.id.subject().is_some_and(|subject| subject.society().is_some());
        let is_across = !is_society && own.as_ref().is_some_and(|own| own.image.is_wide());
        if let Some(own) = own.as_mut().filter(|_| is_across) {
            own.image = edition.image(&own.picture, Rendition::Full)?;
        }
        let in_text = edition.text_pictures(page, round)?.into_iter().map(|it| edition.exhibit_of(it, Rendition::Full));
        Ok(Self {
            own,
            is_across,
            in_text: in_text.collect::<std::result::Result<_, _>>()?,
            sitting: head.pictured().map(|of| Sitting::of(of, Some(round))),
            text_sitting: head.text_pictured().map(|of| Sitting::of(of, page.written.or(Some(round)))),
        })
    }

    /// None until the page has an article.
    pub fn sitting_for(&self, name: &str) -> Option<Sitting> {
        self.text_sitting.clone().map(|sitting| Sitting { name: name.into(), ..sitting })
    }

    pub fn across<'a>(&self, world: &World) -> Option<Element<'a, Message>> {
        let own = self.own.as_ref().filter(|_| self.is_across)?;
        Some(container(exhibit(own, world, ACROSS[0], ACROSS[1])).center_x(Fill).into())
    }

    pub fn at_the_side<'a>(&self, world: &World) -> Option<Column<'a, Message>> {
        let own = self.own.as_ref().filter(|_| !self.is_across)?;
        Some(column![exhibit(own, world, AT_THE_SIDE[0], AT_THE_SIDE[1])])
    }

    /// For the GM. Those that the text no longer names are here too, to be removed.
    pub fn list<'a>(&'a self) -> Option<Column<'a, Message>> {
        let one = |it: &'a Exhibit| {
            Some(link(&it.picture.name, Message::Go(self.sitting_for(&it.picture.name)?.into())).into())
        };
        (!self.in_text.is_empty()).then(|| section("Pictures in the text", column(self.in_text.iter().filter_map(one))))
    }
}
