//! The screens that a player may be shown. They are handed an [`Edition`] and never the campaign, so they cannot show
//! what its audience does not know.

use iced::widget::container;
use iced::{Element, Fill};

use super::picture::Sitting;
use super::sheet::{Message, Own, SheetView};
use super::{Action, Place, Screen, Shortcut, Survey};
use crate::campaign::{Campaign, Command, Result};
use crate::edition::Edition;
use crate::gui::table::ShownMap;
use crate::gui::view::map::Framing;
use crate::gui::widget::{empty, secondary};
use crate::world::{Audience, EventId, Round};

/// Where a screen stands, which is all that passes from one audience's screen to another's.
#[derive(Default)]
pub struct Bookmark {
    pub place: Option<Place>,
    pub round: Option<Round>,
    pub map: Option<ShownMap>,
}

impl Bookmark {
    pub fn at_event(event: Option<EventId>) -> Self {
        Self { place: event.map(Place::Event), ..Self::default() }
    }
}

/// As [`Screen`], with an edition in place of the campaign.
pub trait SharedScreen: Default + 'static {
    type Own: Own + Sync;

    fn shared_view(&mut self) -> &mut SheetView;

    /// What is selected, by ids alone.
    fn place(&self) -> Option<Place>;

    fn pictured(&mut self) -> Option<Sitting> {
        let round = self.shared_view().round;
        match self.place()? {
            Place::Society(id) => Some(Sitting::of(id, round)),
            Place::Person(id) => Some(Sitting::of(id, round)),
            _ => None,
        }
    }

    /// For the table, and for [`Self::frame`] on another audience's screen.
    fn map_in_view(&self) -> Option<ShownMap> {
        None
    }

    fn frame(&mut self, _framing: Framing) {}

    fn go(&mut self, place: &Place) -> Action<Message<Self::Own>>;

    fn load(&mut self, edition: &Edition) -> Result<()>;

    fn loaded(&mut self) -> Action<Message<Self::Own>> {
        Action::none()
    }

    fn update(&mut self, message: Message<Self::Own>) -> Action<Message<Self::Own>>;

    fn view(&self) -> Element<'_, Message<Self::Own>>;

    fn dialog(&self) -> Option<Element<'_, Message<Self::Own>>>;

    fn drafts(&self) -> Vec<Command> {
        Vec::new()
    }

    /// The fields outside its forms.
    fn survey(&mut self, _survey: &mut Survey) {}

    fn shortcuts(&self) -> Vec<Shortcut<Message<Self::Own>>>;

    fn key(&self, _key: &str) -> Option<Message<Self::Own>> {
        None
    }
}

/// A shared screen, for one audience for as long as it lives.
#[derive(Default)]
pub struct Shared<S> {
    screen: S,
    audience: Audience,
}

impl<S: SharedScreen> Shared<S> {
    pub fn new(audience: Audience) -> Self {
        let mut screen = S::default();
        screen.shared_view().audience = audience;
        Self { screen, audience }
    }
}

impl<S: SharedScreen> Screen for Shared<S> {
    type Message = Message<S::Own>;

    fn go(&mut self, place: &Place, _: &Campaign) -> Action<Self::Message> {
        self.screen.go(place)
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        self.screen.load(&campaign.edition_to_show(self.audience)?)
    }

    fn loaded(&mut self, campaign: &Campaign) -> Action<Self::Message> {
        let own = self.screen.loaded();
        let Some(ask) = self.screen.shared_view().asked.take() else { return own };
        match campaign.edition(self.audience) {
            Ok(edition) => own.and(self.screen.shared_view().open_form(ask, &edition)),
            Err(error) => Action::refuse(error),
        }
    }

    fn update(&mut self, message: Self::Message, _: &Campaign) -> Action<Self::Message> {
        self.screen.update(message)
    }

    fn view(&self) -> Element<'_, Self::Message> {
        self.screen.view()
    }

    fn dialog(&self) -> Option<Element<'_, Self::Message>> {
        self.screen.dialog()
    }

    fn drafts(&self) -> Vec<Command> {
        self.screen.drafts()
    }

    fn survey(&mut self, survey: &mut Survey) {
        self.screen.survey(survey);
        self.screen.shared_view().forms.survey(survey);
    }

    fn bookmark(&mut self) -> Bookmark {
        Bookmark { place: self.screen.place(), round: self.screen.shared_view().round, map: self.screen.map_in_view() }
    }

    fn turn_to(&mut self, bookmark: Bookmark) {
        self.screen.shared_view().round = bookmark.round;
        bookmark.place.into_iter().for_each(|place| drop(self.screen.go(&place)));
        bookmark.map.into_iter().for_each(|map| self.screen.frame(map.framing));
    }

    fn pictured(&mut self) -> Option<Sitting> {
        self.screen.pictured()
    }

    fn shortcuts(&self) -> Vec<Shortcut<Self::Message>> {
        self.screen.shortcuts()
    }

    fn key(&self, key: &str) -> Option<Self::Message> {
        self.screen.key(key)
    }
}

/// What a player's view has in place of a screen that only the GM has.
#[derive(Default)]
pub struct GmOnly;

impl Screen for GmOnly {
    type Message = Audience;

    fn load(&mut self, _: &Campaign) -> Result<()> {
        Ok(())
    }

    fn update(&mut self, audience: Audience, _: &Campaign) -> Action<Audience> {
        Action::view_as(audience)
    }

    fn view(&self) -> Element<'_, Audience> {
        let advice = "A player’s view has Societies, People, Relations, History, Faiths, the map and the lore.";
        let leave = secondary("Back to the GM’s view", Audience::Gm);
        container(empty("This screen is the GM’s alone", advice, Some(leave.into()))).center(Fill).into()
    }
}
