//! Names: keeping them apart, changing one from a round on, and correcting one everywhere.

use super::When;
use crate::campaign::{Result, Tx, refuse};
use crate::world::{
    Age, Audience, Bearer, Cause, Change, Chapter, Consequence, DatedDetail, Detail, Effect, Event, EventId, Mentions,
    Milestone, Office, Person, Round, Secrecy, Session, Society, Subject, Thread, Trait, Treaty, duel, scene, text,
};

impl Tx<'_> {
    /// The name borne in a round, by the living or the dead.
    pub fn name_of(&self, subject: impl Into<Subject>, round: Round) -> Result<String> {
        let subject = subject.into();
        Ok(match (self.name_fact(subject, round)?, subject) {
            (Some(DatedDetail { detail: Detail::Name(name), .. }), _) => name,
            (_, Subject::Society(id)) => self.store.get(id)?.name,
            (_, Subject::Person(id)) => self.store.get(id)?.name,
        })
    }

    fn name_fact(&self, subject: Subject, round: Round) -> Result<Option<DatedDetail>> {
        let mut facts = self.store.about::<DatedDetail>(subject)?.into_iter();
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
            if let Subject::Society(id) = own {
                let world = self.campaign.edition(Audience::Gm)?.world_of_namesakes(id, &name, round)?;
                if let Some(other) = world.societies.iter().find(|other| taken(other.id.into(), &other.name)) {
                    return refuse(
                        format!("There is a society called {} already.", other.name),
                        "Choose another name.",
                    );
                }
            } else if let Some(other) =
                self.world_at(round)?.persons.iter().find(|it| it.alive && taken(it.id.into(), &it.name))
            {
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
        let old = self.name_of(subject, event.round)?;
        let name = self.free_name(subject, typed, event.round)?;
        self.name(format!("rename {old} to {name}"));
        let is_secret = |it: DatedDetail| !it.secrecy.covers(&event.secrecy, event.round);
        // A name that was taken in secret is still news.
        if name != old || self.name_fact(subject, event.round)?.is_some_and(is_secret) {
            event.add_changes([Change::Detail { subject, detail: Detail::Name(name.clone()) }]);
            self.restyle(&mut event, subject, &name)?;
            self.record(event)?;
        }
        Ok(())
    }

    /// Puts the new name in the public full name, if that held the old one. A secret full name stays as it is.
    fn restyle(&self, event: &mut Event, subject: Subject, new: &str) -> Result<()> {
        let round = event.round;
        let mut facts = self.store.about::<DatedDetail>(subject)?;
        facts.retain(|fact| fact.first_round <= round);
        let known =
            || facts.iter().rev().filter(|fact| fact.secrecy.covers(&event.secrecy, round)).map(|fact| &fact.detail);
        let style = known().find_map(|it| if let Detail::Style(style) = it { Some(style) } else { None });
        let old = known().find_map(|it| if let Detail::Name(name) = it { Some(name.clone()) } else { None });
        let (Some(style), old) = (style, old.map_or_else(|| self.name_of(subject, Round(0)), Ok)?) else {
            return Ok(());
        };
        let mentions = Mentions::new([Bearer { subject, name: old.clone(), since: round }]);
        let restyled = mentions.respell(style, round, subject, [&old, new]);
        if restyled != *style {
            let latest = facts.iter().rfind(|fact| matches!(fact.detail, Detail::Style(_)));
            let secret = latest.filter(|fact| !fact.secrecy.covers(&event.secrecy, round));
            let stays = secret.map(|secret| Consequence::in_secret(secret.detail.clone(), secret, event));
            event.add_changes([Change::Detail { subject, detail: Detail::Style(restyled) }]);
            event.consequences.extend(stays);
        }
        Ok(())
    }

    pub(super) fn respell(&mut self, subject: Subject, typed: &str, round: Option<Round>) -> Result<()> {
        let round = self.decree(round, Secrecy::PUBLIC)?.round;
        let old = self.name_of(subject, round)?;
        let name = self.free_name(subject, typed, round)?;
        self.name(format!("correct the name {old} to {name}"));
        let mentions = Mentions::new(self.campaign.edition(Audience::Gm)?.bearers()?);
        self.reword(&old, |text, round| *text = mentions.respell(text, round, subject, [&old, &name]))?;
        if self.world_at(round)?.who_knows_name(subject).is_public(self.today()?) {
            for mut section in self.store.sections_saying(&old)? {
                section.text = mentions.respell(&section.text, section.first_round, subject, [&old, &name]);
                self.update_fact(section)?;
            }
        }
        let detail = Detail::Name(name.clone());
        let cause = match (self.name_fact(subject, round)?, subject) {
            (Some(fact), _) => self.store.edit(fact.id, |fact| fact.detail = detail.clone())?.cause,
            (None, Subject::Society(id)) => self.store.edit(id, |society| society.name.clone_from(&name))?.cause,
            (None, Subject::Person(id)) => {
                self.store.edit(id, |person| person.name.clone_from(&name)).map(|_| Cause::NONE)?
            }
        };
        if let Some(id) = cause.consequence {
            self.store.edit(id, |gave_it| match &mut gave_it.change {
                Change::Split { name: part, .. } => *part = name,
                change => *change = Change::Detail { subject, detail },
            })?;
        }
        Ok(())
    }

    /// Passes every text that may hold `words` through `change`, with its round.
    fn reword(&self, words: &str, change: impl Fn(&mut String, Round)) -> Result<()> {
        let today = self.today()?;
        for mut event in self.store.events_saying(words)? {
            let texts = [&mut event.title, &mut event.prose].into_iter().chain(&mut event.incidentals);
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
        for mut fact in self.store.all::<DatedDetail>()? {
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
