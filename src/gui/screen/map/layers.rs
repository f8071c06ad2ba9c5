//! What the realms' colours stand for, and the key that says so.

use std::collections::{BTreeSet, HashMap};

use iced::Element;
use iced::widget::row;

use super::reading::Land;
use super::{MapScreen, Message, Own, own};
use crate::edition::marks::{marked_name, secret_words};
use crate::fudge::{Ladder, Level};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::swatch;
use crate::gui::widget::{chip, chip_button, flow, line, pick, small};
use crate::world::{AttrKey, Pair, Rgb, SocietyId, TreatyKind, World, text};

/// From the foot of the ladder to its top: red to blue, which most eyes can tell apart.
const RAMP: [Rgb; 9] = [
    [0x7a, 0x10, 0x18],
    [0xb5, 0x26, 0x24],
    [0xdc, 0x5f, 0x35],
    [0xee, 0xa0, 0x5c],
    [0xc4, 0xbd, 0xac],
    [0x86, 0xc0, 0xcf],
    [0x45, 0x96, 0xc4],
    [0x23, 0x66, 0xb0],
    [0x14, 0x35, 0x80],
];
/// For the society whose relations are shown.
const GOLD: Rgb = [0xe8, 0xc0, 0x10];

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Layer {
    #[default]
    Realms,
    Relations(SocietyId),
    Rating(AttrKey),
}

/// Where one realm stands in a layer.
pub struct Standing {
    pub level: Level,
    pub words: String,
    pub secret: Option<String>,
}

fn colour_of(level: Level) -> Rgb {
    RAMP[(level.value() + 4).clamp(0, 8) as usize]
}

impl Layer {
    pub fn is_gone(&self, world: &World) -> bool {
        match self {
            Self::Realms => false,
            // The slider may only be passing a time before it was founded.
            Self::Relations(id) => world.round == world.today && world.society(*id).is_none(),
            Self::Rating(key) => world.rules.attribute(key).is_none(),
        }
    }

    pub fn standing(&self, society: SocietyId, world: &World) -> Option<Standing> {
        match self {
            Self::Realms => None,
            Self::Relations(viewer) if *viewer == society || world.society(*viewer).is_none() => None,
            Self::Relations(viewer) => {
                let level = world.relation(*viewer, society);
                let war = world.treaty(TreatyKind::War, *viewer, Some(society));
                let relation = world.relations.get(&Pair::new(*viewer, society));
                let known = [relation.map(|it| world.who_knows(it)), war.map(|it| world.who_knows(it))];
                Some(Standing {
                    level,
                    words: format!("{}{}", level.word(Ladder::Level), if war.is_some() { ", at war" } else { "" }),
                    secret: known.iter().flatten().find_map(|known| secret_words(known, world)),
                })
            }
            Self::Rating(key) => {
                let values = world.values(society)?;
                Some(Standing {
                    level: values.level(key),
                    words: values.level(key).word(world.rules.ladder_of(key)).into(),
                    secret: secret_words(&values.secrecy_of(key, world.today, |_| true), world),
                })
            }
        }
    }

    /// None for the realms' own colours.
    pub fn tints(&self, land: &Land, world: &World) -> Option<HashMap<SocietyId, Rgb>> {
        let landed = land.map.realms.iter().filter(|realm| realm.capital.is_some()).map(|realm| realm.society);
        let tint = |society| match *self == Self::Relations(society) {
            true => Some((society, GOLD)),
            false => Some((society, colour_of(self.standing(society, world)?.level))),
        };
        (*self != Self::Realms).then(|| landed.filter_map(tint).collect())
    }

    /// "Wealth" or "Relations with Varn".
    pub fn name(&self, world: &World) -> String {
        match self {
            Self::Realms => "Realms".into(),
            Self::Relations(id) if world.society(*id).is_none() => "Relations: not founded yet".into(),
            Self::Relations(id) => format!("Relations with {}", world.name(*id)),
            Self::Rating(key) => world.rules.name_of(key),
        }
    }
}

impl MapScreen {
    pub(super) fn colour(&self, land: &Land, society: SocietyId) -> Option<Rgb> {
        self.tints.as_ref().unwrap_or(&land.colours).get(&society).copied()
    }

    pub(super) fn layer_choice<'a>(&self, land: &Land, world: &World) -> Element<'a, Message> {
        let show = |layer| own(Own::Layer(layer));
        let tone = |is_shown| if is_shown { Tone::Accent } else { Tone::Plain };
        let (viewer, rating) = match &self.layer {
            Layer::Realms => (None, None),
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
        viewers.sort_by_key(|society| (society.player.is_none(), &society.name));
        let viewers = viewers.into_iter().map(|it| (it.id, marked_name(it.id, world)));
        let ratings = world.rules.sheet().map(|it| (it.key.clone(), it.name.as_str()));
        let of_relations = face(viewer.is_some(), "Relations");
        let of_ratings = face(rating.is_some(), "Rating");
        flow([
            chip_button("Realms", tone(self.layer == Layer::Realms), show(Layer::Realms)).into(),
            pick(viewers, viewer, move |id| show(Layer::Relations(id))).face(of_relations).once().into(),
            pick(ratings, rating, move |key| show(Layer::Rating(key))).face(of_ratings).once().into(),
        ])
    }

    /// The colours of a layer that are on the map.
    pub(super) fn ramp<'a>(&self, world: &World) -> Option<Element<'a, Message>> {
        let used: BTreeSet<_> = self.tints.as_ref()?.values().collect();
        let (ladder, viewer) = match &self.layer {
            Layer::Rating(key) => (world.rules.ladder_of(key), None),
            Layer::Relations(id) => (Ladder::Level, world.society(*id)),
            Layer::Realms => return None,
        };
        let levels = Level::all().map(|level| (colour_of(level), level.word(ladder).to_owned()));
        let entries = viewer.map(|it| (GOLD, it.name.clone())).into_iter().chain(levels);
        let entry = |(colour, words)| line(row![swatch(Some(colour)), small(words)]).spacing(GAP / 2.0).into();
        Some(row(entries.filter(|(colour, _)| used.contains(colour)).map(entry)).spacing(12).into())
    }
}
