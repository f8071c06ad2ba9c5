//! What the realms' colours stand for, and the key that says so.

use std::collections::{BTreeSet, HashMap};

use iced::Element;
use iced::widget::{row, text::Wrapping};

use super::reading::Land;
use super::{MapScreen, Message, Own, own};
use crate::edition::marks::{fact_words, marked_name, secret_words, with_words};
use crate::fudge::{Ladder, Level};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{faith_colours, faith_options, following_colour, leading_faiths, swatch};
use crate::gui::widget::{chip, chip_button, flow, line, pick, small};
use crate::world::{AttrKey, FaithId, Followers, Pair, Rgb, SocietyId, TreatyKind, World, text};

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
    /// Each realm by the faith that it follows most.
    Faiths,
    Faith(FaithId),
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
            Self::Faiths => world.faiths.is_empty(),
            Self::Faith(id) => world.faith(*id).is_none(),
            // The slider may only be passing a time before it was founded.
            Self::Relations(id) => world.round == world.today && world.society(*id).is_none(),
            Self::Rating(key) => world.rules.attribute(key).is_none(),
        }
    }

    pub fn standing(&self, society: SocietyId, world: &World) -> Option<Standing> {
        match self {
            Self::Realms => None,
            Self::Faiths | Self::Faith(_) => {
                let is_meant =
                    |it: &Followers| it.society == society && [Self::Faiths, Self::Faith(it.faith.id)].contains(self);
                let it = world.followers().into_iter().find(is_meant)?;
                let words = if *self == Self::Faiths { text::shortened(&it.faith.name, 22) } else { it.word().into() };
                Some(Standing { level: it.level, words, secret: secret_words(&world.who_knows_followers(&it), world) })
            }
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
        if *self == Self::Faiths {
            let colours = faith_colours(world);
            let colour = |it: Followers| Some((it.society, colours.iter().find(|(faith, _)| *faith == it.faith)?.1));
            return Some(leading_faiths(world).into_values().filter_map(colour).collect());
        } else if let Self::Faith(id) = self {
            let own = world.followers().into_iter().filter(|it| it.faith.id == *id);
            return Some(own.map(|it| (it.society, following_colour(it.level))).collect());
        }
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
            Self::Faiths => "Faiths".into(),
            Self::Faith(id) => world.faith_name(*id).into(),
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
        let levels =
            |colour: fn(Level) -> Rgb, ladder| Level::all().map(move |it| (colour(it), it.word(ladder).to_owned()));
        let entries: Vec<_> = match &self.layer {
            Layer::Rating(key) => levels(colour_of, world.rules.ladder_of(key)).collect(),
            Layer::Relations(id) => {
                let viewer = world.society(*id).map(|it| (GOLD, it.name.clone()));
                viewer.into_iter().chain(levels(colour_of, Ladder::Level)).collect()
            }
            Layer::Faiths => faith_colours(world)
                .into_iter()
                .map(|(faith, colour)| (colour, with_words(&faith.name, fact_words(faith, world))))
                .collect(),
            Layer::Faith(_) => levels(following_colour, Ladder::Level).collect(),
            Layer::Realms => return None,
        };
        let entry = |(colour, words)| {
            line(row![swatch(Some(colour)), small(words).wrapping(Wrapping::None)]).spacing(GAP / 2.0).into()
        };
        Some(row(entries.into_iter().filter(|(colour, _)| used.contains(colour)).map(entry)).spacing(12).into())
    }
}
