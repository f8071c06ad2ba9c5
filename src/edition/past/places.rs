//! The names of places, for search and the palette.

use std::collections::HashMap;

use super::{Found, Hit};
use crate::edition::Edition;
use crate::store::Result;
use crate::world::{Landmark, ProvinceName, Secrecy};

impl Edition<'_> {
    /// Every town and label, and every name that a province has borne, its latest first. An earlier one is an excerpt.
    pub fn places(&self) -> Result<Vec<Hit>> {
        let Some(map) = self.map()? else { return Ok(Vec::new()) };
        let mut later: HashMap<_, Vec<_>> = HashMap::new();
        for name in self.filter(self.store.all::<ProvinceName>()?)? {
            later.entry(name.province).or_default().push((name.first_round, name.name, name.secrecy));
        }
        let mut places = Vec::new();
        for province in &self.store.ground(&map)?.provinces {
            let mut names = vec![(map.first_round, province.name.clone(), Secrecy::PUBLIC)];
            names.extend(later.remove(&province.id).unwrap_or_default());
            names.sort_by_key(|(round, ..)| *round);
            let Some((_, title, known)) = names.last().cloned() else { continue };
            places.extend(names.into_iter().rev().map(|(round, name, secrecy)| Hit {
                found: Found::Province(province.id),
                round,
                excerpt: if name == title { String::new() } else { name },
                title: title.clone(),
                secrecy: secrecy.narrowed(&known).narrowed(&map.secrecy),
            }));
        }
        places.extend(self.filter(self.store.all::<Landmark>()?)?.into_iter().map(|it| Hit {
            found: Found::Landmark(it.kind, it.id),
            round: it.first_round,
            title: it.name,
            excerpt: String::new(),
            secrecy: it.secrecy.narrowed(&map.secrecy),
        }));
        Ok(places)
    }
}
