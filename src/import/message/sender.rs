//! Whose message it is, and what that player knows.

use std::sync::Arc;

use super::lexicon::words;
use super::line::{Aside, Line};
use super::mail::player_called;
use super::vocabulary::Vocabulary;
use crate::world::{Event, Label, PlayerId, ProvinceId, Refusal, Status, Subject, World};

/// A player, in the round in play.
#[derive(Clone, Debug)]
pub struct Sender {
    pub player: PlayerId,
    /// The GM's.
    pub world: Arc<World>,
    /// The player's, in which names are looked for.
    pub known: Arc<World>,
    /// Those that the player knows, each with its province.
    pub towns: Vec<(String, ProvinceId)>,
}

impl Sender {
    pub fn name(&self) -> &str {
        self.world.player(self.player).map_or("The player", |player| &player.name)
    }

    /// Whether the player gives this society's or person's orders.
    pub fn commands(&self, actor: Subject) -> bool {
        self.known.can_act(actor) && self.known.sender_for(actor) == Some(self.player)
    }
}

/// The societies that a player plays, and then the persons.
pub fn played_by(world: &World, player: PlayerId) -> Vec<Subject> {
    let societies = world.living().filter(|it| it.player == Some(player)).map(|it| it.id.into());
    let persons = world.persons.iter().filter(|it| it.alive && it.player == Some(player)).map(|it| it.id.into());
    societies.chain(persons).collect()
}

pub fn plays_nobody(player: &str, world: &World) -> Refusal {
    let cause = format!("{player} plays no society or person in round {}.", world.round);
    Refusal::new(cause, "Give them one on its sheet, or choose another player.")
}

impl World {
    /// This round's actions that have a player's own words.
    pub fn orders_sent_by(&self, player: PlayerId) -> impl Iterator<Item = &Event> {
        self.events
            .iter()
            .filter(move |it| it.sender == Some(player) && !it.order.is_empty() && it.status != Status::Void)
    }
}

/// By a signature, or else by whose societies and persons act; failing those, the next player who has not sent.
pub fn guess_sender(message: &str, world: &World) -> Option<PlayerId> {
    let message = super::evened(message).unwrap_or_default();
    let vocabulary = Vocabulary::of(world);
    let lines = super::cleaned(&message, &vocabulary, None);
    let players = world.players.iter().map(|player| player.id).filter(|id| !played_by(world, *id).is_empty());
    let mut votes: Vec<(PlayerId, i64)> = players.map(|id| (id, 0)).collect();
    let mut is_above_orders = true;
    for line in lines.iter().filter(|line| !line.is_blank() && line.aside != Some(Aside::Quote)) {
        let marker = vocabulary.marker(&line.plain);
        let rest = marker.as_ref().map_or(line.plain.as_str(), |marker| marker.rest);
        let (label, rest) = vocabulary.labelled(rest).map_or((None, rest), |(label, value)| (Some(label), value));
        let words = words(rest);
        is_above_orders &= marker.is_none() && !vocabulary.suggests_a_preset(&words) && label != Some(Label::Title);
        for mention in vocabulary.names.mentions(&words, |_| true) {
            let weight = match label {
                Some(Label::Actor) => 100,
                Some(Label::Target | Label::Supports | Label::Condition) => -10,
                _ if line.aside.is_some() || vocabulary.is_closing(&line.plain) && line.plain.len() < 40 => 100,
                _ if is_above_orders => 30,
                _ if mention.at == 0 && !words[mention.len - 1].is_possessive => 10,
                // A player names their own people, and other societies.
                _ if mention.subject.person().is_some() => 2,
                _ => -1,
            };
            let named = votes.iter_mut().filter(|(id, _)| world.sender_for(mention.subject) == Some(*id));
            named.for_each(|(_, votes)| *votes += weight);
        }
    }
    // A passing mention is too little to make a second message of it.
    let rank =
        |&(id, votes): &(PlayerId, i64)| -(votes - if world.orders_sent_by(id).next().is_some() { 9 } else { 0 });
    signs_of_sender(&lines, &vocabulary).or_else(|| votes.into_iter().min_by_key(rank).map(|(id, _)| id))
}

/// The player named by a label, a mail header, a chat or a signature.
pub fn signs_of_sender(lines: &[Line], vocabulary: &Vocabulary) -> Option<PlayerId> {
    let own = || lines.iter().filter(|line| !matches!(line.aside, Some(Aside::Quote | Aside::Others)));
    let labelled = |line: &Line| {
        let (_, name) = vocabulary.labelled(&line.plain).filter(|(label, _)| *label == Label::Player)?;
        player_called(name, vocabulary)
    };
    let first_order = lines.iter().position(|line| line.counts() && vocabulary.marker(&line.plain).is_some());
    let speakers =
        || lines[..first_order.map_or(lines.len(), |at| at + 1)].iter().rev().filter_map(|it| it.speaker.as_deref());
    let last_words = own().rev().filter(|line| !line.is_blank()).take(8);
    // "from Ben", "Cy again" or "hi, Eli here".
    let introduced = || {
        let words = words(&own().find(|line| !line.is_blank())?.plain);
        let word = |at: Option<usize>| at.and_then(|at| words.get(at)).map(|it| it.folded.as_str());
        let hit = vocabulary.players.all(&words).into_iter().next().filter(|hit| hit.at < 3)?;
        let before = word(hit.at.checked_sub(1));
        let after = word(Some(hit.at + hit.len));
        (matches!(after, Some("here" | "again")) || (before, after) == (Some("from"), None)).then(|| hit.meanings[0])
    };
    (own().find_map(labelled))
        .or_else(|| player_called(speakers().next()?, vocabulary))
        .or_else(|| last_words.into_iter().find_map(|line| vocabulary.signer(line)))
        .or_else(introduced)
        .or_else(|| {
            own().filter(|it| it.aside == Some(Aside::Heading)).find_map(|it| player_called(&it.plain, vocabulary))
        })
}
