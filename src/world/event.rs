//! Events: everything that happens in a round and can be told in the chronicle.

use super::{
    Change, Check, Condition, Consequence, EventId, EventKind, FaithId, FaithTurn, Id, Milestone, PersonId, Phase,
    PlayerId, ProjectPart, ProvinceId, Reason, ResultSecrecy, Round, Secrecy, SocietyId, Subject, Topic, Verdict,
    World, Year,
};
use crate::words::words;

words! {
    pub enum Status {
        /// Put forward by the app, for the GM to reroll, edit or veto. No player sees it.
        Draft = "draft", "Draft";
        /// Waiting for its roll; or a duel or scene in play.
        Declared = "declared", "Declared";
        /// The dice have fallen, and the changes are a proposal.
        Rolled = "rolled", "Rolled";
        /// Part of history. Its changes have been carried out.
        Accepted = "accepted", "Accepted";
        /// Its condition did not come. Its slots are spent, and it changes nothing.
        Lapsed = "lapsed", "Lapsed";
        /// Vetoed, dismissed or voided. No player sees it.
        Void = "void", "Void";
    }
}

words! {
    /// The GM's say in how the chronicle tells an event.
    #[derive(Default)]
    pub enum Prominence {
        #[default]
        Auto = "auto", "Automatic";
        Leading = "leading", "Leading";
        Elsewhere = "elsewhere", "Elsewhere";
        Omitted = "omitted", "Omitted";
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub id: EventId,
    pub round: Round,
    /// The phase that it belongs to. For an action, the one in which it is declared.
    pub phase: Phase,
    /// The order of play within the round. Like an id, it is for sorting only.
    pub position: i32,
    /// The very year, if the GM gave one.
    pub year: Option<Year>,
    pub topic: Topic,
    /// Who acts or is struck. For a person's action, their society.
    pub society: Option<SocietyId>,
    pub person: Option<PersonId>,
    pub target: Option<SocietyId>,
    /// Where it happens. For a war, that is the province at stake.
    pub place: Option<ProvinceId>,
    /// The faith that it preaches or is about. Whoever has not heard of that does not know the event.
    pub faith: Option<FaithId>,
    /// Why the app chose it, if it did.
    pub reason: Option<Reason>,
    /// A few words, such as "Demand the salt toll". Empty unless somebody wrote them.
    pub title: String,
    /// The passage for the chronicle. Empty unless somebody wrote it.
    pub prose: String,
    /// The player's own words. Only the sender and the GM read them.
    pub order: String,
    /// The GM's answer, which the sender reads once the action is settled or has lapsed.
    pub reply: String,
    /// Whose order it is. None in any other player's Edition.
    pub sender: Option<PlayerId>,
    /// The event that this one aids, in place of gains of its own.
    pub supports: Option<EventId>,
    /// As private as the order.
    pub condition: Option<Condition>,
    pub project: Option<ProjectPart>,
    /// The secret that this note is the cover story of. To all but the GM it is a note like any other.
    pub covers: Option<EventId>,
    /// Incidentals and reactions that the GM has taken up, a sentence each.
    pub incidentals: Vec<String>,
    pub status: Status,
    /// How much of the actor's allowance it takes. Each slot past the first gives +1.
    pub slots: u32,
    /// How often it has been rerolled.
    pub attempt: u32,
    /// None if there is nothing to roll, in a player's Edition, and in a History, for whose memory it is boxed.
    pub check: Option<Box<Check>>,
    pub verdict: Option<Verdict>,
    /// In the order in which they are carried out.
    pub consequences: Vec<Consequence>,
    pub prominence: Prominence,
    /// The place that the GM gave it in its chapter.
    pub told_at: Option<i32>,
    pub secrecy: Secrecy,
    pub result_secrecy: Option<ResultSecrecy>,
}

impl Event {
    /// A public draft with nothing in it yet.
    pub fn new(topic: Topic, round: Round, phase: Phase) -> Self {
        Self {
            id: Id::NEW,
            round,
            phase,
            position: 0,
            year: None,
            topic,
            society: None,
            person: None,
            target: None,
            place: None,
            faith: None,
            reason: None,
            title: String::new(),
            prose: String::new(),
            order: String::new(),
            reply: String::new(),
            sender: None,
            supports: None,
            condition: None,
            project: None,
            covers: None,
            incidentals: Vec::new(),
            status: Status::Draft,
            slots: 0,
            attempt: 0,
            check: None,
            verdict: None,
            consequences: Vec::new(),
            prominence: Prominence::Auto,
            told_at: None,
            secrecy: Secrecy::PUBLIC,
            result_secrecy: None,
        }
    }

    /// The person if there is one, otherwise the society.
    pub fn actor(&self) -> Option<Subject> {
        self.person.map(Subject::from).or(self.society.map(Subject::from))
    }

    pub fn subjects(&self) -> impl Iterator<Item = Subject> + use<> {
        [self.society.map(Subject::from), self.person.map(Subject::from), self.target.map(Subject::from)]
            .into_iter()
            .flatten()
    }

    /// "Varn → Sele", or "Varn", or nothing.
    pub fn parties<'a>(&self, name: impl Fn(Subject) -> &'a str) -> String {
        let parties = [self.actor(), self.target.map(Subject::from)].into_iter().flatten();
        parties.map(name).collect::<Vec<_>>().join(" → ")
    }

    pub fn kind(&self) -> EventKind {
        self.topic.kind()
    }

    pub fn changes(&self) -> impl DoubleEndedIterator<Item = &Change> + Clone {
        self.consequences.iter().map(|consequence| &consequence.change)
    }

    #[cfg(test)]
    pub fn change_list(&self) -> Vec<Change> {
        self.changes().cloned().collect()
    }

    /// Its place, or else the first province that it changes.
    pub fn province(&self) -> Option<ProvinceId> {
        self.place.or_else(|| self.changes().flat_map(Change::provinces).next().copied())
    }

    pub fn add_changes(&mut self, changes: impl IntoIterator<Item = Change>) {
        self.consequences.extend(changes.into_iter().map(Consequence::from));
    }

    /// Puts a new proposal in place of the last. What the GM added stays, in place of any proposed change like it.
    pub fn propose(&mut self, mut changes: Vec<Change>) {
        let added: Vec<_> = self.consequences.drain(..).filter(|consequence| consequence.added).collect();
        changes.retain(|change| !added.iter().any(|own| own.change.is_like(change)));
        self.add_changes(changes);
        self.consequences.extend(added);
    }

    pub fn milestone(&self) -> Option<Milestone> {
        if let Topic::Milestone(milestone) = self.topic { Some(milestone) } else { None }
    }

    pub fn turn_of_faith(&self) -> Option<FaithTurn> {
        if let Topic::Faith(turn) = self.topic { Some(turn) } else { None }
    }

    /// Whether it still waits for the GM.
    pub fn is_pending(&self) -> bool {
        matches!(self.status, Status::Draft | Status::Declared | Status::Rolled)
    }

    /// Whether it has happened or still may: it is not void, and has not lapsed.
    pub fn stands(&self) -> bool {
        !matches!(self.status, Status::Void | Status::Lapsed)
    }

    /// The first round of its effects: the next one for an action, and its own for all else.
    pub fn effects_start(&self) -> Round {
        self.round + i32::from(self.kind() == EventKind::Action)
    }
}

impl World {
    /// "Varn · Hearth tax", or the headline alone if nobody acts.
    pub fn headline_with_actor(&self, event: &Event) -> String {
        let actor = event.actor().map(|actor| format!("{} · ", self.name(actor)));
        actor.unwrap_or_default() + &self.headline(event)
    }
}
