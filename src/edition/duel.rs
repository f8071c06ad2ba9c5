//! Duels as an audience knows them.

use super::Edition;
use crate::clio::{Move, Outcome, Seat};
use crate::store::Result;
use crate::world::duel::{Duel, DuelMove};
use crate::world::{Event, EventId, EventKind, PersonId, Status, Thread, Trait, text};

/// A duel, in play or over. Whoever knows its event knows its dice and its details.
#[derive(Clone, Debug, PartialEq)]
pub struct DuelSheet {
    pub event: Event,
    pub duel: Duel,
    /// By [`Seat`], as they were called at the time.
    pub names: [String; 3],
    pub moves: Vec<DuelMove>,
    pub linked: Option<Event>,
    pub marks: Vec<Trait>,
    /// One for each of Nemesis's gifts.
    pub threads: Vec<Thread>,
}

impl DuelSheet {
    /// Within a sentence: "the winter".
    pub fn name(&self, seat: Seat) -> &str {
        &self.names[seat as usize]
    }

    /// At the head of one: "The winter".
    pub fn title(&self, seat: Seat) -> String {
        text::capitalised(self.name(seat))
    }

    /// The details that have been written, in order, each as a whole sentence.
    pub fn details(&self) -> impl Iterator<Item = String> {
        self.moves.iter().filter_map(|played| sentence(&played.detail))
    }

    /// The legend as prose: the GM's own, or else the opening and the details, a paragraph for every few.
    /// Empty if nobody has written a word.
    pub fn legend(&self) -> String {
        if !self.event.prose.trim().is_empty() {
            return self.event.prose.clone();
        }
        let details: Vec<String> = self.details().collect();
        let each = details.len().div_ceil(details.len().div_ceil(5).max(1)).max(1);
        let paragraphs = sentence(&self.duel.opening).into_iter().chain(details.chunks(each).map(|run| run.join(" ")));
        paragraphs.collect::<Vec<_>>().join("\n\n")
    }

    /// What a seat does or did: "takes a 4 from Maro with 2 + 2".
    pub fn deed(&self, play: Move) -> String {
        match play {
            Move::Take { from, .. } if self.duel.seats().count() > 2 => {
                play.to_string().replacen(" with ", &format!(" from {} with ", self.name(from)), 1)
            }
            Move::Accept(_) | Move::Decline(_) => format!("{play} from Nemesis"),
            _ => play.to_string(),
        }
    }

    /// A move as a line of the record: "Ysolde takes a 4 with 2 + 2, and rolls 6 3".
    pub fn line(&self, played: &DuelMove) -> String {
        let deed = played.play.map_or("has the last word".into(), |play| self.deed(play));
        let rolled = if played.rolled.is_empty() { String::new() } else { format!(", and rolls {}", played.rolled) };
        format!("{} {deed}{rolled}", self.title(played.seat))
    }

    /// How it ended: "Ysolde wins, at a price".
    pub fn ending(&self) -> Option<String> {
        let hero = self.title(Seat::Protagonist);
        Some(match self.duel.outcome? {
            Outcome::Victory => format!("{hero} wins"),
            Outcome::Defeat => format!("{} wins", self.title(Seat::Antagonist)),
            Outcome::VictoryAtAPrice => format!("{hero} prevails, at Nemesis’s price"),
            Outcome::Ruin => "Nemesis ruins them both".into(),
        })
    }
}

/// The words with a capital and a full stop, unless they end in one or the like.
fn sentence(words: &str) -> Option<String> {
    let words = words.trim();
    let last = words.trim_end_matches(['*', '_']).chars().last()?;
    // Scripts beyond Latin, Greek and Cyrillic have stops of their own.
    let open = last.is_alphanumeric() && (last.is_ascii() || last.is_lowercase() || last.is_uppercase());
    Some(text::capitalised(words) + if open { "." } else { "" })
}

impl Edition<'_> {
    pub fn duel(&self, event: EventId) -> Result<Option<DuelSheet>> {
        self.event(event)?.map_or(Ok(None), |event| self.duel_of(event))
    }

    /// The latest duels: those in play first, and then the newest.
    pub fn latest_duels(&self, most: usize) -> Result<Vec<DuelSheet>> {
        let known = self.store.duel_events()?.into_iter().filter_map(|event| self.duel(event).transpose());
        let mut sheets = known.take(most).collect::<Result<Vec<_>>>()?;
        sheets.sort_by_key(|sheet| sheet.event.status != Status::Declared);
        Ok(sheets)
    }

    /// The duels among events that came from this edition.
    pub(super) fn duels(&self, events: &[Event]) -> Result<Vec<DuelSheet>> {
        let duels = events.iter().filter(|event| event.kind() == EventKind::Duel);
        duels.filter_map(|event| self.duel_of(event.clone()).transpose()).collect()
    }

    fn duel_of(&self, event: Event) -> Result<Option<DuelSheet>> {
        let Some(duel) = self.disclose(self.store.duel(event.id)?.into_iter().collect())?.pop() else {
            return Ok(None);
        };
        let name = |person: Option<PersonId>| -> Result<Option<String>> {
            Ok(person.map(|id| self.person(id, event.round)).transpose()?.flatten().map(|sheet| sheet.name))
        };
        let hero = name(event.person)?;
        let antagonist = name(duel.antagonist)?;
        let antagonist = antagonist.or(Some(duel.antagonist_name.clone())).filter(|name| !name.is_empty());
        let [hero, antagonist] = [hero, antagonist].map(|name| name.unwrap_or_else(|| "a stranger".into()));
        let linked = duel.linked.map(|id| self.event(id)).transpose()?.flatten();
        Ok(Some(DuelSheet {
            names: [hero, antagonist, "Nemesis".into()],
            moves: self.disclose(self.store.duel_moves(event.id)?)?,
            marks: self.filter(self.store.caused(event.id)?)?,
            threads: self.filter(self.store.caused(event.id)?)?,
            event,
            duel,
            linked,
        }))
    }
}
