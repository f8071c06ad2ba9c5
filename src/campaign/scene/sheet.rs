//! The GM's edits to a character's ranks and points, and the Redraw points of a new game session.

use crate::campaign::society::When;
use crate::campaign::{Result, Tx, refuse};
use crate::clamp::{Character, Points, Sheet};
use crate::world::scene::{Ranks, Tally};
use crate::world::{Audience, Id, PersonId, Trait, TraitKind, text};

impl Tx<'_> {
    pub(super) fn character(&self, person: PersonId) -> Result<Character> {
        let found = self.campaign.edition(Audience::Gm)?.character(person, self.today()?)?;
        found.map_or_else(|| refuse("That person is not in the campaign.", "Add them first."), Ok)
    }

    pub(super) fn set_scene_sheet(&mut self, person: PersonId, sheet: Sheet) -> Result<()> {
        let was = self.character(person)?;
        let first_round = self.today()?;
        let Sheet { intelligence, strength, luck, standing, specials } = sheet;
        let standing = text::line(&standing)?;
        if (intelligence, strength, luck, &standing)
            != (was.sheet.intelligence, was.sheet.strength, was.sheet.luck, &was.sheet.standing)
        {
            let ranks = Ranks { id: Id::NEW, person, first_round, intelligence, strength, luck, standing };
            match self.store.of_person::<Ranks>(person)?.into_iter().rfind(|old| old.first_round == first_round) {
                Some(old) => self.store.update(&Ranks { id: old.id, ..ranks })?,
                None => drop(self.store.insert(&ranks)?),
            }
        }
        self.set_specials(person, &specials)?;
        self.name_edit(format!("change {}’s sheet for scenes", was.name), format!("scene sheet {person}"));
        Ok(())
    }

    /// Those that stay keep their audience and their first round.
    fn set_specials(&mut self, person: PersonId, typed: &[String]) -> Result<()> {
        let today = self.today()?;
        let mut wanted = typed.iter().map(|name| text::line(name)).collect::<std::result::Result<Vec<_>, _>>()?;
        wanted.retain(|name| !name.is_empty());
        let held = self.store.of_person::<Trait>(person)?.into_iter();
        for special in held.filter(|held| held.kind == TraitKind::Special && held.last_round.is_none()) {
            match wanted.iter().position(|name| *name == special.name) {
                Some(at) => drop(wanted.remove(at)),
                None if special.first_round >= today => self.store.delete(special.id)?,
                None => self.store.update(&Trait { last_round: Some(today), ..special })?,
            }
        }
        wanted.into_iter().try_for_each(|name| self.give_trait(person, (TraitKind::Special, name, 0), &When::NOW))
    }

    /// Only the difference is recorded, so that it shows the players nothing of a secret scene's points.
    pub(super) fn set_scene_points(&mut self, person: PersonId, mut points: Points) -> Result<()> {
        let was = self.character(person)?;
        let today = self.today()?;
        if let Some(notice) = points.overflow(&was.name, &self.store.rules(today)?.scenes) {
            self.warn(notice);
        }
        if points != was.points {
            self.store.insert(&Tally::between(was.points, points, person, today, None))?;
        }
        self.name_edit(format!("change {}’s points", was.name), format!("scene points {person}"));
        Ok(())
    }

    pub(in crate::campaign) fn restore_redraws(&mut self) -> Result<()> {
        for tally in self.store.tallies_with_redraws()? {
            self.store.update(&Tally { redraws: 0, ..tally })?;
        }
        Ok(())
    }
}
