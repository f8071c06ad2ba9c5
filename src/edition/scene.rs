//! Scenes and characters' sheets as the audience knows them.

use super::Edition;
use crate::clamp::{Character, Points, Sheet};
use crate::store::Result;
use crate::world::scene::{Part, Participant, Ranks, STRANGER, Scene};
use crate::world::{Event, EventId, EventKind, PersonId, Round, Status, Trait, TraitKind};

impl Edition<'_> {
    /// A person's sheet for scenes in a round, with the points of those scenes alone that the audience knows of.
    pub fn character(&self, id: PersonId, round: Round) -> Result<Option<Character>> {
        let Some(person) = self.person(id, round)? else { return Ok(None) };
        let specials = person.traits_of(TraitKind::Special).map(|special| special.name.clone()).collect();
        let sheet = match self.store.of_person::<Ranks>(id)?.into_iter().rfind(|ranks| ranks.first_round <= round) {
            Some(Ranks { intelligence, strength, luck, standing, .. }) => {
                Sheet { intelligence, strength, luck, standing, specials }
            }
            None => Sheet { specials, ..Sheet::default() },
        };
        let mut points = Points { redraws: self.store.rules(round)?.scenes.redraws[sheet.luck], ..Points::default() };
        for tally in self.store.tallies(id)? {
            if tally.first_round <= round && tally.cause.map_or(Ok(true), |scene| self.knows_event(scene))? {
                points = tally.added_to(points);
            }
        }
        Ok(Some(Character { name: person.name, sheet, points, place: String::new(), present: true }))
    }

    /// None if the event is no scene, or the audience does not know it.
    pub fn scene(&self, id: EventId) -> Result<Option<Scene>> {
        let Some(event) = self.event(id)? else { return Ok(None) };
        let Some(rows) = self.store.scene(id)? else { return Ok(None) };
        let round = if event.status == Status::Declared { self.today() } else { event.round };
        let cast = rows.parts.into_iter().map(|part| self.participant(part, round)).collect::<Result<Vec<_>>>()?;
        let bearer = |mark: &Trait| cast.iter().find(|who| who.person == Some(mark.person));
        let marks = self.filter(self.store.caused::<Trait>(id)?)?.into_iter();
        let marks = marks.filter_map(|mark| Some((bearer(&mark)?.character.name.clone(), mark))).collect();
        let mut turns =
            self.disclose(rows.closed.into_iter().chain([rows.open]).map(|record| record.turn).collect())?;
        let Some(turn) = turns.pop() else { return Ok(None) };
        let action = rows.staging.action.map_or(Ok(None), |action| self.event(action))?;
        Ok(Some(Scene { event, action, cast, turns, turn, cards_left: rows.staging.deck.pile.len(), marks }))
    }

    /// The scenes among these events.
    pub fn scenes(&self, events: &[Event]) -> Result<Vec<Scene>> {
        let scenes = events.iter().filter(|event| event.kind() == EventKind::Scene);
        scenes.filter_map(|event| self.scene(event.id).transpose()).collect()
    }

    /// The events of one person's scenes, or of everybody's, oldest first.
    pub fn scene_events(&self, person: Option<PersonId>) -> Result<Vec<Event>> {
        if person.is_some_and(|person| !self.has_heard_of(person.into())) {
            return Ok(Vec::new());
        }
        self.store.scene_events(person)?.into_iter().filter_map(|id| self.event(id).transpose()).collect()
    }

    fn participant(&self, part: Part, round: Round) -> Result<Participant> {
        let Part { entered, opening, aim, place, present, .. } = part;
        let known = part.person.map_or(Ok(None), |person| self.character(person, round))?;
        let person = part.person.filter(|_| known.is_some());
        let (name, sheet, points) = match known {
            Some(known) => (known.name, known.sheet, known.points),
            None => (STRANGER.into(), Sheet::default(), Points::default()),
        };
        let character = Character { name, sheet, points, place, present };
        Ok(Participant { person, character, entered: entered as usize, opening, aim })
    }
}
