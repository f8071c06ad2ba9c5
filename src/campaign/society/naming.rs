//! Names: keeping them apart, changing one from a round on, and correcting one everywhere.

use super::When;
use crate::campaign::{Result, Tx, refuse};
use crate::world::*;

impl Tx<'_> {
    /// The name borne in a round, by the living or the dead.
    pub fn name_of(&self, subject: impl Into<Subject>, round: Round) -> Result<String> {
        let subject = subject.into();
        Ok(match (self.name_fact(subject, round)?, subject) {
            (Some(Fact { detail: Detail::Name(name), .. }), _) => name,
            (_, Subject::Society(id)) => self.store.get(id)?.name,
            (_, Subject::Person(id)) => self.store.get(id)?.name,
        })
    }

    fn name_fact(&self, subject: Subject, round: Round) -> Result<Option<Fact>> {
        let mut facts = self.store.about::<Fact>(subject)?.into_iter();
        Ok(facts.rfind(|fact| fact.first_round <= round && matches!(fact.detail, Detail::Name(_))))
    }

    /// The tidied name, unless another society or living person has it in that round or today.
    pub fn free_name(&self, own: Subject, typed: &str, round: Round) -> Result<String> {
        let name = text::name(if own.society().is_some() { "A society" } else { "A person" }, typed)?;
        let taken = |subject: Subject, other: &str| subject != own && text::same_name(other, &name);
        let today = self.today()?;
        let gone = match own {
            Subject::Person(id) => self.store.find(id)?.is_some_and(|person| person.last_round.is_some()),
            Subject::Society(_) => false,
        };
        for round in [Some(round), Some(today).filter(|_| round != today && !gone)].into_iter().flatten() {
            let world = self.world_at(round)?;
            if own.society().is_some() {
                if let Some(other) = world.societies.iter().find(|other| taken(other.id.into(), &other.name)) {
                    return refuse(
                        format!("There is a society called {} already.", other.name),
                        "Choose another name.",
                    );
                }
            } else if let Some(other) = world.persons.iter().find(|it| it.alive && taken(it.id.into(), &it.name)) {
                return refuse(
                    format!("There is somebody called {} already.", other.name),
                    "Add an epithet or a number.",
                );
            }
        }
        Ok(name)
    }

    pub fn rename(&mut self, subject: Subject, typed: &str, when: &When) -> Result<()> {
        let mut event = self.milestone(Milestone::Renaming, subject, when)?;
        let (old, name) = (self.name_of(subject, event.round)?, self.free_name(subject, typed, event.round)?);
        self.name(format!("rename {old} to {name}"));
        if name != old {
            let style = self.restyled(subject, event.round, &old, &name)?.map(Detail::Style);
            let details = [Some(Detail::Name(name)), style].into_iter().flatten();
            event.changes.extend(details.map(|detail| Change::Detail { subject, detail }));
            self.record(event)?;
        }
        Ok(())
    }

    /// The full name with the new name in it, if it held the old one. A secret one stays, or the renaming would tell it.
    fn restyled(&self, subject: Subject, round: Round, old: &str, new: &str) -> Result<Option<String>> {
        let mut facts = self.store.about::<Fact>(subject)?.into_iter();
        let latest = facts.rfind(|fact| fact.first_round <= round && matches!(fact.detail, Detail::Style(_)));
        let Some(Fact { detail: Detail::Style(style), .. }) = latest.filter(|fact| fact.secrecy == Secrecy::PUBLIC)
        else {
            return Ok(None);
        };
        let mentions = Mentions::new([Bearer { subject, name: old.to_owned(), since: round }]);
        Ok(Some(mentions.respell(&style, round, subject, [old, new])).filter(|restyled| *restyled != style))
    }

    pub(super) fn respell(&mut self, subject: Subject, typed: &str, round: Option<Round>) -> Result<()> {
        let round = self.decree(round, Secrecy::PUBLIC)?.round;
        let (old, name) = (self.name_of(subject, round)?, self.free_name(subject, typed, round)?);
        self.name(format!("correct the name {old} to {name}"));
        let mentions = Mentions::new(self.campaign.edition(Audience::Gm)?.bearers()?);
        self.reword(&old, |text, round| *text = mentions.respell(text, round, subject, [&old, &name]))?;
        let detail = Detail::Name(name.clone());
        let cause = match (self.name_fact(subject, round)?, subject) {
            (Some(fact), _) => self.store.edit(fact.id, |fact| fact.detail = detail.clone())?.cause,
            (None, Subject::Society(id)) => self.store.edit(id, |society| society.name.clone_from(&name))?.cause,
            (None, Subject::Person(id)) => self.store.edit(id, |person| person.name.clone_from(&name)).map(|_| None)?,
        };
        let gave_it = |change: &Change| match change {
            Change::Detail { subject: whose, detail: Detail::Name(_) } => *whose == subject,
            Change::Split { name, .. } => text::same_name(name, &old),
            _ => false,
        };
        self.amend_cause(cause, gave_it, |change| {
            match change {
                Change::Split { name: part, .. } => *part = name,
                _ => *change = Change::Detail { subject, detail },
            }
            true
        })
    }

    /// Passes every text that may hold `words` through `change`, with its round.
    fn reword(&self, words: &str, change: impl Fn(&mut String, Round)) -> Result<()> {
        let today = self.today()?;
        for mut event in self.store.events_saying(words)? {
            let texts =
                [&mut event.title, &mut event.prose, &mut event.cover].into_iter().chain(&mut event.incidentals);
            texts.for_each(|text| change(text, event.round));
            self.store.update(&event)?;
        }
        macro_rules! reword {
            ($type:ty, |$it:ident| $round:expr, [$($($field:ident).+),+]) => {
                for mut $it in self.store.all::<$type>()?.into_iter().filter(|it| $(it.$($field).+.contains(words))||+) {
                    $(change(&mut $it.$($field).+, $round);)+
                    self.store.update(&$it)?;
                }
            };
        }
        let round_of = |event: EventId| self.store.get(event).map(|event| event.round);
        reword!(duel::Duel, |it| round_of(it.event)?, [antagonist_name, stakes, opening]);
        reword!(duel::DuelMove, |it| round_of(it.event)?, [detail]);
        reword!(scene::Part, |it| round_of(it.event)?, [opening, aim, place]);
        reword!(scene::TurnRecord, |it| round_of(it.event)?, [turn.place, turn.intent, turn.telling]);
        reword!(Chapter, |it| it.round, [title, opening]);
        reword!(Age, |it| it.first_round, [name]);
        reword!(Session, |it| it.round, [notes]);
        reword!(Thread, |it| it.first_round, [text]);
        reword!(Treaty, |it| it.first_round, [name]);
        reword!(Effect, |it| it.first_round, [label]);
        reword!(Trait, |it| it.first_round, [name]);
        reword!(Office, |it| it.first_round, [title]);
        reword!(Society, |it| today, [notes]);
        reword!(Person, |it| it.last_round.unwrap_or(today), [notes]);
        for mut fact in self.store.all::<Fact>()? {
            if let Detail::Style(text) | Detail::Agency(text) = &mut fact.detail
                && text.contains(words)
            {
                change(text, fact.first_round);
                self.store.update(&fact)?;
            }
        }
        Ok(())
    }
}
