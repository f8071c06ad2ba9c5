//! The pictures that an audience knows. One is known only to those who know what it is of.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::Edition;
use crate::picture::{Image, Rendition};
use crate::store::Result;
use crate::world::{Arms, Illustration, Pictured, Round, Society, SocietyId, headline, text};

/// A picture with its bytes, ready to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Exhibit {
    pub picture: Illustration,
    pub image: Image,
}

/// The pictures that societies have borne in place of their drawn arms, each from its round, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Emblems(HashMap<SocietyId, Vec<(Round, Image)>>);

impl Emblems {
    pub fn arms(&self, society: &Society, round: Round) -> Arms {
        let borne = self.0.get(&society.id).and_then(|all| all.iter().rfind(|(first, _)| *first <= round));
        Arms { emblem: borne.map(|(_, image)| image.clone()), ..society.arms.clone() }
    }
}

impl Edition<'_> {
    /// A thing's pictures of one name through the rounds, oldest first. The name must be empty, for its own picture, or
    /// come from text that the audience may read: nothing else hides a picture in a secret section.
    pub fn pictures_named(&self, of: impl Into<Pictured>, name: &str) -> Result<Vec<Illustration>> {
        self.known_pictures(self.store.illustrations_of(of.into())?, name)
    }

    /// Everything's own pictures, oldest first.
    pub fn pictures(&self) -> Result<Vec<Illustration>> {
        let mut pictures = self.known_pictures(self.store.all()?, "")?;
        pictures.sort_by_key(|picture| picture.first_round);
        Ok(pictures)
    }

    /// A thing's own picture in a round.
    pub fn picture(&self, of: impl Into<Pictured>, round: Round) -> Result<Option<Illustration>> {
        Ok(self.pictures_named(of, "")?.into_iter().rfind(|picture| picture.first_round <= round))
    }

    pub fn image(&self, picture: &Illustration, rendition: Rendition) -> Result<Image> {
        self.store.read_image(picture, rendition)
    }

    pub fn exhibit(&self, of: impl Into<Pictured>, round: Round, rendition: Rendition) -> Result<Option<Exhibit>> {
        self.picture(of, round)?.map(|picture| self.exhibit_of(picture, rendition)).transpose()
    }

    pub fn exhibit_of(&self, picture: Illustration, rendition: Rendition) -> Result<Exhibit> {
        Ok(Exhibit { image: self.image(&picture, rendition)?, picture })
    }

    /// Those that are borne in any of some rounds.
    pub fn emblems(&self, rounds: RangeInclusive<Round>) -> Result<Emblems> {
        let mut emblems = Emblems::default();
        for picture in self.filter(self.store.emblems()?)?.iter().rev().filter(|it| it.first_round <= *rounds.end()) {
            let Pictured::Society(society) = picture.of else { continue };
            let borne = emblems.0.entry(society).or_default();
            if borne.first().is_none_or(|(next, _)| next > rounds.start()) {
                borne.insert(0, (picture.first_round, self.image(picture, Rendition::Small)?));
            }
        }
        Ok(emblems)
    }

    /// Every society that there has been, with the arms that it bears in a round.
    pub(super) fn societies_armed(&self, round: Round) -> Result<Vec<Society>> {
        let emblems = self.emblems(round..=round)?;
        Ok(self.societies()?.into_iter().map(|it| Society { arms: emblems.arms(&it, round), ..it }).collect())
    }

    /// As it is today. None if the audience does not know it.
    pub fn name_of_pictured(&self, of: Pictured) -> Result<Option<String>> {
        match of {
            Pictured::Society(id) => self.name_in(id.into(), self.today()),
            Pictured::Person(id) => self.name_in(id.into(), self.today()),
            Pictured::Article(id) => {
                Ok(self.article(id)?.map_or(Ok(None), |article| self.head(article.page()))?.map(|head| head.title))
            }
            Pictured::Event(id) => {
                self.event(id)?.map(|event| Ok(headline(&*self.store.rules(event.round)?, &event))).transpose()
            }
        }
    }

    fn known_pictures(&self, pictures: Vec<Illustration>, name: &str) -> Result<Vec<Illustration>> {
        let mut known = Vec::new();
        for picture in self.filter(pictures)?.into_iter().filter(|picture| text::same_name(&picture.name, name)) {
            if self.knows_pictured(picture.of)? {
                known.push(picture);
            }
        }
        Ok(known)
    }

    fn knows_pictured(&self, of: Pictured) -> Result<bool> {
        Ok(match of {
            // A picture may show how an event came out, as its passage may tell it.
            Pictured::Event(id) if !self.is_gm() => self.knows_event(id)? && self.knows_result(&self.store.get(id)?),
            Pictured::Article(id) if !self.is_gm() => self.article(id)?.is_some(),
            _ => true,
        })
    }
}
