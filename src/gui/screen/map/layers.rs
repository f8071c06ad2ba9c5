//! The choice of what the realms' colours stand for, and the key that says so.

use std::collections::BTreeSet;

use iced::Element;
use iced::widget::{row, text::Wrapping};

use super::reading::Land;
use super::{MapScreen, Message, Own, own};
use crate::edition::marks::marked_name;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::map::Layer;
use crate::gui::view::{faith_options, swatch};
use crate::gui::widget::{chip, chip_button, flow, line, pick, small};
use crate::world::{Rgb, SocietyId, World, text};

impl MapScreen {
    pub(super) fn colour(&self, land: &Land, society: SocietyId) -> Option<Rgb> {
        self.tints.as_ref().unwrap_or(&land.colours).get(&society).copied()
    }

    pub(super) fn layer_choice<'a>(&self, land: &Land, world: &World) -> Element<'a, Message> {
        let show = |layer| own(Own::Layer(layer));
        let tone = |is_shown| if is_shown { Tone::Accent } else { Tone::Plain };
        let (viewer, rating) = match &self.layer {
            Layer::Realms | Layer::Faiths | Layer::Faith(_) => (None, None),
            Layer::Relations(id) => (Some(*id), None),
            Layer::Rating(key) => (None, Some(key.clone())),
        };
        let face = |is_shown: bool, name: &str| {
            let name = if is_shown { self.layer.name(world) } else { name.into() };
            chip(format!("{} ▾", text::shortened(&name, 28)), tone(is_shown))
        };
        let landed =
            land.map.realms.iter().filter(|it| it.capital.is_some()).filter_map(|it| world.society(it.society));
        let mut viewers: Vec<_> = landed.collect();
        viewers.sort_by_key(|society| society.player.is_none());
        let viewers = viewers.into_iter().map(|it| (it.id, marked_name(it.id, world)));
        let ratings = world.rules.sheet().map(|it| (it.key.clone(), it.name.as_str()));
        let of_relations = face(viewer.is_some(), "Relations");
        let of_ratings = face(rating.is_some(), "Rating");
        let of_faiths = (!world.faiths.is_empty()).then(|| {
            let each = faith_options(world).into_iter().map(|(id, name)| (Layer::Faith(id), name));
            let layers = [(Layer::Faiths, "The largest in each realm".to_owned())].into_iter().chain(each);
            let is_shown = matches!(self.layer, Layer::Faiths | Layer::Faith(_));
            pick(layers, Some(self.layer.clone()), show).face(face(is_shown, "Faith")).once().into()
        });
        let choices: [Element<'a, Message>; 3] = [
            chip_button("Realms", tone(self.layer == Layer::Realms), show(Layer::Realms)).into(),
            pick(viewers, viewer, move |id| show(Layer::Relations(id))).face(of_relations).once().into(),
            pick(ratings, rating, move |key| show(Layer::Rating(key))).face(of_ratings).once().into(),
        ];
        flow(choices.into_iter().chain(of_faiths))
    }

    /// The colours of a layer that are on the map.
    pub(super) fn ramp<'a>(&self, world: &World) -> Option<Element<'a, Message>> {
        let used: BTreeSet<_> = self.tints.as_ref()?.values().collect();
        let entries = self.layer.key(world);
        let entry = |(colour, words)| {
            line(row![swatch(Some(colour)), small(words).wrapping(Wrapping::None)]).spacing(GAP / 2.0).into()
        };
        Some(row(entries.into_iter().filter(|(colour, _)| used.contains(colour)).map(entry)).spacing(12).into())
    }
}
