//! What the realms' colours stand for, on the Map screen and at the table.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::edition::map::{MapView, Realm};
use crate::edition::marks::{fact_words, secret_words, with_words};
use crate::fudge::{Ladder, Level};
use crate::gui::view::faith::{faith_colours, following_colour, leading_faiths};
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

pub struct Ranked {
    pub realm: Realm,
    pub provinces: usize,
    pub standing: Option<Standing>,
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
    pub fn tints(&self, map: &MapView, world: &World) -> Option<HashMap<SocietyId, Rgb>> {
        if *self == Self::Faiths {
            let colours = faith_colours(world);
            let colour = |it: Followers| Some((it.society, colours.iter().find(|(faith, _)| *faith == it.faith)?.1));
            return Some(leading_faiths(world).into_values().filter_map(colour).collect());
        } else if let Self::Faith(id) = self {
            let own = world.followers().into_iter().filter(|it| it.faith.id == *id);
            return Some(own.map(|it| (it.society, following_colour(it.level))).collect());
        }
        let landed = map.realms.iter().filter(|realm| realm.capital.is_some()).map(|realm| realm.society);
        let tint = |society| match *self == Self::Relations(society) {
            true => Some((society, GOLD)),
            false => Some((society, colour_of(self.standing(society, world)?.level))),
        };
        (*self != Self::Realms).then(|| landed.filter_map(tint).collect())
    }

    /// What each colour that it may use stands for.
    pub fn key(&self, world: &World) -> Vec<(Rgb, String)> {
        let levels =
            |colour: fn(Level) -> Rgb, ladder| Level::all().map(move |it| (colour(it), it.word(ladder).to_owned()));
        match self {
            Self::Realms => Vec::new(),
            Self::Rating(key) => levels(colour_of, world.rules.ladder_of(key)).collect(),
            Self::Relations(id) => {
                let viewer = world.society(*id).map(|it| (GOLD, it.name.clone()));
                viewer.into_iter().chain(levels(colour_of, Ladder::Level)).collect()
            }
            Self::Faiths => faith_colours(world)
                .into_iter()
                .map(|(faith, colour)| (colour, with_words(&faith.name, fact_words(faith, world))))
                .collect(),
            Self::Faith(_) => levels(following_colour, Ladder::Level).collect(),
        }
    }

    /// The realms that hold any land, from the highest standing down, and then by size.
    pub fn ranking(&self, map: &MapView, world: &World) -> Vec<Ranked> {
        let mut sizes: HashMap<_, usize> = HashMap::new();
        map.provinces.iter().for_each(|province| *sizes.entry(province.holder).or_default() += 1);
        let ranked = |realm: &Realm| {
            let provinces = *sizes.get(&Some(realm.society))?;
            Some(Ranked { realm: realm.clone(), provinces, standing: self.standing(realm.society, world) })
        };
        let mut ranking: Vec<_> = map.realms.iter().filter_map(ranked).collect();
        ranking.sort_by_cached_key(|Ranked { realm, provinces, standing }| {
            let is_apart = standing.is_none() && *self != Self::Relations(realm.society);
            (is_apart, standing.as_ref().map(|it| Reverse(it.level)), Reverse(*provinces), text::sort_key(&realm.name))
        });
        ranking
    }

    /// What a list says beside a realm's name.
    pub fn figure(&self, ranked: &Ranked) -> String {
        let size = (*self == Self::Realms).then(|| ranked.provinces.to_string());
        ranked.standing.as_ref().map(|it| it.words.clone()).or(size).unwrap_or_default()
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
