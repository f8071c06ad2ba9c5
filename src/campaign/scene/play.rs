//! Beginning a scene, and saving each step of it.

use super::{Entrant, Setup, Sitting, no_scene};
use crate::campaign::{Result, Tx, refuse};
use crate::clamp::{Card, Character, Game, Illegal, Played, Seat, Step, Turn};
use crate::world::scene::{Part, Staging, Tally, TurnRecord};
use crate::world::{Event, EventId, Id, Refusal, Status, Topic, text};

impl Tx<'_> {
    pub(super) fn begin_scene(&mut self, setup: Setup) -> Result<()> {
        let header = self.header()?;
        let Some(lead) = setup.cast.first() else { return refuse("A scene needs a character.", "Name at least one.") };
        setup.action.map(|action| self.action_for_scene(action)).transpose()?;
        let mut cast = Vec::new();
        for (seat, entrant) in setup.cast.iter().enumerate() {
            let character = self.entering_character(entrant)?;
            if setup.cast[..seat].iter().any(|earlier| earlier.person == entrant.person) {
                return refuse(format!("{} is named twice.", character.name), "Name each character once.");
            }
            cast.push(character);
        }
        let secrecy = self.campaign.scene_audience(&setup)?;
        let event = self.add_event(Event {
            society: self.person_in_public(lead.person, header.round)?.society,
            person: Some(lead.person),
            title: setup.title,
            status: Status::Declared,
            secrecy,
            ..Event::new(Topic::Scene, header.round, header.phase)
        })?;
        let Some(game) = Game::begin(cast, setup.first, &mut self.scene_chance(&event, &[])?) else {
            return refuse("The first player is not in the scene.", "Choose one of its characters.");
        };
        for (entrant, character) in setup.cast.iter().zip(&game.cast) {
            self.store.insert(&part(event.id, entrant, character, 0)?)?;
        }
        let Game { deck, turn, together, .. } = game;
        self.store.insert(&Staging { id: Id::NEW, event: event.id, action: setup.action, deck, together })?;
        self.store.insert(&TurnRecord { id: Id::NEW, event: event.id, turn })?;
        self.name(format!("begin {}", if event.title.is_empty() { "a scene" } else { &event.title }));
        Ok(())
    }

    pub(super) fn play_scene(&mut self, id: EventId, mut step: Step, cards: &[Card]) -> Result<()> {
        let sitting = self.sitting_in_play(id)?;
        if let Step::Move(_, place) = &mut step {
            *place = text::line(place)?;
        }
        let mut game = sitting.game.clone();
        let moment = [sitting.turn_number(), game.turn.draws.len(), game.deck.pile.len()];
        let played = game
            .play(&step, cards, &sitting.tables, &mut self.scene_chance(&sitting.scene.event, &moment)?)
            .map_err(Refusal::from)?;
        self.name(sitting.game.deed(&step));
        self.save_game(&sitting, game, played)
    }

    pub(super) fn word_turn(
        &mut self,
        id: EventId,
        number: usize,
        what: &str,
        reword: impl FnOnce(&mut Turn) -> std::result::Result<(), Refusal>,
    ) -> Result<()> {
        let Some(rows) = self.store.scene(id)? else { return no_scene(id) };
        let Some(mut record) = rows.closed.into_iter().chain([rows.open]).nth(number) else {
            return refuse(format!("The scene has not come to turn {}.", number + 1), "Name an earlier turn.");
        };
        reword(&mut record.turn)?;
        self.name_edit(format!("write the {what} of a turn"), format!("scene {id} turn {number} {what}"));
        Ok(self.store.update(&record)?)
    }

    pub(super) fn word_aim(&mut self, id: EventId, seat: Seat, aim: &str) -> Result<()> {
        let Some(rows) = self.store.scene(id)? else { return no_scene(id) };
        let part = rows.parts.into_iter().nth(seat.0).ok_or(Illegal::Absent).map_err(Refusal::from)?;
        self.name_edit("reword a character’s aim", format!("scene {id} aim {}", seat.0));
        Ok(self.store.update(&Part { aim: text::line(aim)?, ..part })?)
    }

    pub(super) fn join_scene(&mut self, id: EventId, entrant: Entrant) -> Result<()> {
        let sitting = self.sitting_in_play(id)?;
        let character = self.entering_character(&entrant)?;
        let parts = self.store.scene(id)?.map(|rows| rows.parts).unwrap_or_default();
        match parts.into_iter().find(|part| part.person == Some(entrant.person)) {
            Some(part) if part.present => return refuse(format!("{} is in the scene already.", character.name), ""),
            Some(part) => {
                let place = if character.place.is_empty() { part.place.clone() } else { character.place };
                self.store.update(&Part { present: true, place, ..part })?;
            }
            None => {
                let mut event = sitting.scene.event.clone();
                let secrecy = self.world()?.who_knows_of(&event.secrecy, [entrant.person.into()]);
                if secrecy != event.secrecy {
                    self.warn(format!("{} is not known to all, so the scene is now as secret.", character.name));
                    self.set_event_secrecy(&mut event, secrecy)?;
                }
                self.store.insert(&part(id, &entrant, &character, sitting.turn_number())?)?;
            }
        }
        self.name(format!("{} enters the scene", character.name));
        Ok(())
    }

    /// Writes what has changed since `before` was read.
    pub(super) fn save_game(&mut self, before: &Sitting, game: Game, played: Played) -> Result<()> {
        let id = before.id();
        let today = self.today()?;
        let Some(rows) = self.store.scene(id)? else { return no_scene(id) };
        let unstarted = rows.closed.is_empty() && played.closed.is_none() && game.turn.draws.is_empty();
        for ((mut part, was), now) in rows.parts.into_iter().zip(&before.game.cast).zip(game.cast) {
            if let Some(person) = part.person.filter(|_| was.points != now.points) {
                self.store.insert(&Tally::between(was.points, now.points, person, today, Some(id)))?;
            }
            if unstarted {
                part.opening.clone_from(&now.place);
            }
            self.store.update(&Part { place: now.place, present: now.present, ..part })?;
        }
        self.store.update(&Staging { deck: game.deck, together: game.together, ..rows.staging })?;
        match played.closed {
            Some(turn) => {
                self.store.update(&TurnRecord { turn, ..rows.open })?;
                self.store.insert(&TurnRecord { id: Id::NEW, event: id, turn: game.turn })?;
            }
            None => self.store.update(&TurnRecord { turn: game.turn, ..rows.open })?,
        }
        played.notices.into_iter().for_each(|notice| self.warn(notice));
        Ok(())
    }

    pub(super) fn action_for_scene(&self, id: EventId) -> Result<Event> {
        match self.store.find(id)?.filter(|event| event.check.is_some() && event.status != Status::Void) {
            Some(action) => Ok(action),
            None => refuse(format!("There is no action {id} to roll."), "Link the scene to another, or to none."),
        }
    }

    fn sitting_in_play(&self, id: EventId) -> Result<Sitting> {
        let sitting = self.campaign.sitting(id)?;
        if sitting.scene.is_in_play() { Ok(sitting) } else { refuse("That scene is over.", "Resume it to play on.") }
    }

    fn entering_character(&mut self, entrant: &Entrant) -> Result<Character> {
        let character = self.character(entrant.person)?;
        if self.store.get(entrant.person)?.last_round.is_some_and(|last| self.today().is_ok_and(|today| last < today)) {
            self.warn(format!("{} died before this round.", character.name));
        }
        Ok(Character { place: text::line(&entrant.place)?, ..character })
    }

    fn scene_chance(&self, scene: &Event, moment: &[usize]) -> Result<crate::chance::Seeded> {
        let mut key = vec![scene.round.0.into(), scene.person.map_or(0, Id::number), self.store.ordinal(scene)?];
        key.extend(moment.iter().map(|&count| count as i64));
        self.chance("scene", &key)
    }
}

fn part(event: EventId, entrant: &Entrant, character: &Character, entered: usize) -> Result<Part> {
    let person = Some(entrant.person);
    let aim = text::line(&entrant.aim)?;
    let place = character.place.clone();
    Ok(Part { id: Id::NEW, event, person, entered: entered as u32, opening: place.clone(), aim, place, present: true })
}
