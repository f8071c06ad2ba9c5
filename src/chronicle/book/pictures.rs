//! Puts pictures into a finished document: an event's after the passage that tells it, and portraits in the who's who.

use std::collections::HashMap;

use super::cast::Cast;
use crate::chronicle::document::{Article, Block, Document, Figure, Name, Span, Style};
use crate::chronicle::word::prose::{self, curled};
use crate::chronicle::word::secrets::who_knows;
use crate::chronicle::word::voice::Voice;
use crate::chronicle::{Error, Templates};
use crate::edition::Edition;
use crate::picture::Rendition;
use crate::world::text::{fold, running};
use crate::world::{Event, Illustration, KnownTo, Pictured, Prominence, Round, Secrecy, SocietyId, Status, World};

/// Letters of a written passage by which it is found again.
const FIRST_WORDS: usize = 40;

pub struct Illustrator<'a> {
    pub edition: &'a Edition<'a>,
    /// Of the last round told.
    pub world: &'a World,
    pub templates: &'a Templates,
    pub voice: Voice<'a>,
}

impl<'a> Illustrator<'a> {
    pub fn new(edition: &'a Edition<'a>, world: &'a World, templates: &'a Templates) -> Self {
        Self { edition, world, templates, voice: Voice::new(templates, 0) }
    }

    /// "known only to Mara", unless everybody knows.
    pub fn secret_words(&mut self, secrecy: &Secrecy) -> Option<String> {
        (!secrecy.is_public(self.world.today)).then(|| who_knows(&mut self.voice, self.world, secrecy))
    }

    /// Its caption says who knows it, by `secrecy`, if not everybody does.
    pub fn figure(&mut self, picture: &Illustration, secrecy: &Secrecy, rendition: Rendition) -> Result<Figure, Error> {
        let mut caption = prose::spans(&picture.caption);
        if let Some(words) = self.secret_words(secrecy) {
            let space = if caption.is_empty() { "" } else { " " };
            caption.push(Span::styled(format!("{space}({words})"), Style::SMALL_CAPS));
        }
        Ok(Figure { image: self.edition.image(picture, rendition)?, caption, credit: curled(&picture.credit) })
    }

    /// With `only`, those of one society's events.
    pub fn picture_chapters(&mut self, document: &mut Document, only: Option<SocietyId>) -> Result<(), Error> {
        self.picture_events(document.chapters_mut().filter_map(|it| Some((it.round?, &mut it.blocks))).collect(), only)
    }

    /// Given the blocks that tell each round.
    pub fn picture_events(
        &mut self,
        mut told: HashMap<Round, &mut Vec<Block>>,
        only: Option<SocietyId>,
    ) -> Result<(), Error> {
        let pictures = self.latest_pictures()?;
        let mut pictured = Vec::new();
        for picture in pictures.values() {
            let event = picture.of.event().map(|id| self.edition.event(id)).transpose()?.flatten();
            let is_told = |it: &Event| it.status == Status::Accepted && it.prominence != Prominence::Omitted;
            let is_wanted = |it: &Event| only.is_none() || [it.society, it.target].contains(&only);
            pictured.extend(event.filter(|it| is_told(it) && is_wanted(it)).map(|event| (event, picture)));
        }
        pictured.sort_by_key(|(event, _)| (event.round, event.position, event.id));
        for (event, picture) in pictured {
            let known = self.world.who_knows_result(&event);
            // A secret is told in the round in which it comes out.
            let out = known.revealed.filter(|round| known.known_to != KnownTo::All && *round <= self.world.round);
            let Some(blocks) = told.get_mut(&out.unwrap_or(event.round).max(event.round)) else { continue };
            let figure = self.figure(picture, &known.narrowed(&picture.secrecy), Rendition::Full)?;
            let at = self.place_after(&event, blocks)?;
            blocks.insert(at, Block::Figure(figure));
        }
        Ok(())
    }

    /// After the block that has the event's own words, or else the first of those that name most of its parties.
    fn place_after(&self, event: &Event, blocks: &[Block]) -> Result<usize, Error> {
        let written: String = prose::plain(&event.prose).chars().take(FIRST_WORDS).collect();
        let mut clues = vec![(written, 8), (curled(&event.title), 2)];
        for subject in event.subjects() {
            clues.extend(self.edition.name_in(subject, event.round)?.map(|name| (curled(&running(&name)), 1)));
        }
        let clues: Vec<_> = clues.iter().map(|(clue, weight)| (fold(clue.trim()), weight)).collect();
        let likeness = |block: &Block| -> usize {
            let words = fold(&words(block));
            clues.iter().filter(|(clue, _)| !clue.is_empty() && words.contains(clue)).map(|(_, weight)| **weight).sum()
        };
        let best = blocks.iter().map(likeness).enumerate().rev().max_by_key(|(_, likeness)| *likeness);
        let after = best.filter(|(_, likeness)| *likeness > 0).map_or(blocks.len(), |(at, _)| at + 1);
        Ok(after + blocks[after..].iter().take_while(|block| matches!(block, Block::Figure(_))).count())
    }

    /// Beside each entry of the who's who, unless the person's article has it.
    pub fn portray(&mut self, document: &mut Document, cast: &Cast) -> Result<(), Error> {
        let mut pictures = self.latest_pictures()?;
        pictures.retain(|of, _| matches!(of, Pictured::Person(_)));
        if pictures.is_empty() {
            return Ok(());
        }
        let named = pictures.values().filter_map(|picture| Some((cast.heading(picture.of.subject()?), picture)));
        let mut portraits: HashMap<Name, &Illustration> = named.collect();
        for block in document.chapters_mut().flat_map(|chapter| &mut chapter.blocks) {
            let (Block::Entry { name, .. } | Block::Article(Article { name, .. })) = &*block else {
                continue;
            };
            if let Some(picture) = portraits.remove(name).filter(|_| matches!(block, Block::Entry { .. })) {
                let figure = self.figure(picture, &picture.secrecy, Rendition::Small)?;
                *block = Block::Beside { figure, blocks: vec![block.clone()] };
            }
        }
        Ok(())
    }

    fn latest_pictures(&self) -> Result<HashMap<Pictured, Illustration>, Error> {
        let pictures = self.edition.pictures()?.into_iter().filter(|picture| picture.first_round <= self.world.round);
        Ok(pictures.map(|picture| (picture.of, picture)).collect())
    }
}

fn words(block: &Block) -> String {
    match block {
        Block::Paragraph(text) | Block::Opening(text) | Block::Passage { text, .. } => prose::flat(text),
        Block::Legend { title, blocks } | Block::Vignette { title, blocks } | Block::Aside { label: title, blocks } => {
            blocks.iter().map(words).fold(title.clone(), |all, one| all + " " + &one)
        }
        _ => String::new(),
    }
}
