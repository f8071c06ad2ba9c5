//! A round's secrets: the cover stories that all were told, asides for those who know, and old secrets that come out.

use super::document::Block;
use super::narrator::Narrator;
use super::page::Page;
use super::plan::{concerns, home};
use super::prose::{self, sentence};
use super::record::{At, is_open};
use super::setting::Setting;
use super::voice::{Cues, Voice};
use super::{Error, Templates, tales};
use crate::world::*;

pub struct Secrets<'a> {
    templates: &'a Templates,
    at: &'a At<'a>,
    only: Option<SocietyId>,
    /// Asides have a narrator of their own, so that they leave no trace on the text around them.
    narrator: Narrator<'a>,
    covers: Vec<&'a str>,
    kept: Vec<&'a Event>,
}

/// The round's secrets that the reader knows. One that comes out within the book is told then instead.
pub fn kept<'r>(at: &At<'r>) -> Vec<&'r Event> {
    let last = *at.record.history.rounds.end();
    let mut kept = at.record.events(at.round).to_vec();
    kept.retain(|event| !is_open(&event.secrecy, last.max(at.round)));
    kept.sort_by_key(|event| event.told_at.unwrap_or(i32::MAX));
    kept
}

/// "known only to Mara", as far as the reader may be told who else knows.
pub fn who_knows(voice: &mut Voice, world: &World, secrecy: &Secrecy) -> String {
    let name = |id: &PlayerId| world.player(*id).map(|player| player.name.as_str());
    let (key, mut names): (_, Vec<&str>) = match (world.audience, &secrecy.circle) {
        _ if secrecy.prepared => ("prepared", Vec::new()),
        (Audience::Player(reader), _) => ("secret.own", name(&reader).into_iter().collect()),
        (Audience::Players, _) => ("secret.then", Vec::new()),
        (_, Circle::Players(players)) => ("secret.players", players.iter().filter_map(name).collect()),
        _ => ("secret.gm", Vec::new()),
    };
    names.sort_unstable();
    let is_out = !secrecy.prepared && !secrecy.is_secret(world.today);
    voice.label(if is_out { "secret.then" } else { key }, &Cues::default().naming("names", &text::list(names)))
}

impl<'a> Secrets<'a> {
    pub fn new(templates: &'a Templates, at: &'a At<'a>, only: Option<SocietyId>) -> Self {
        let covers =
            at.record.history.covers.iter().filter(|cover| cover.round == at.round).map(|cover| cover.text.as_str());
        let covers =
            covers.filter(|cover| only.is_none_or(|id| cover.contains(at.record.public(at.round).name(id.into()))));
        let mut kept = kept(at);
        kept.retain(|event| event.prominence != Prominence::Omitted && only.is_none_or(|id| concerns(at, event, id)));
        let narrator = Narrator::new(templates, at, at.round.0 as usize + 1);
        Self { templates, at, only, narrator, covers: covers.collect(), kept }
    }

    /// The cover stories that name a society, or all that are left. Only their words place them, since those are public.
    pub fn covers(&mut self, page: &mut Page, society: Option<SocietyId>) {
        let public = self.at.record.public(self.at.round);
        let name = society.map_or("", |society| public.name(society.into()));
        for cover in self.covers.extract_if(.., |cover| cover.contains(name)) {
            page.quote(cover);
        }
        page.end();
    }

    /// A society's secrets, or all that are left.
    pub fn asides(&mut self, page: &mut Page, society: Option<SocietyId>) {
        let at = self.at;
        let events: Vec<_> =
            self.kept.extract_if(.., |event| society.is_none() || home(at, event) == society).collect();
        let labelled =
            events.into_iter().map(|event| (who_knows(&mut self.narrator.voice, at.world(), &event.secrecy), event));
        let labelled: Vec<_> = labelled.collect();
        for run in labelled.chunk_by(|a, b| a.0 == b.0) {
            let mut aside = Page::default();
            for (_, event) in run {
                self.narrator.begin_afresh();
                tales::tell(&mut self.narrator, at.record.history, event, &mut aside);
                aside.end();
            }
            let blocks = aside.blocks();
            if !blocks.is_empty() {
                page.add(Block::Aside { label: run[0].0.clone(), blocks });
            }
        }
    }

    /// What came out in this round, told as news.
    pub fn revelations(&self, page: &mut Page) -> Result<(), Error> {
        let (record, round) = (self.at.record, self.at.round);
        let public = record.public(round);
        let now: &dyn Setting = &public;
        let mut voice = Voice::new(self.templates, round.0 as usize);
        let mut head = Some(voice.word("revealed"));
        let comes_out = |secrecy: &Secrecy, since: Round| {
            secrecy.circle != Circle::All && secrecy.revealed == Some(round) && since < round && !secrecy.prepared
        };
        let societies = record.history.societies.iter().filter(|it| comes_out(&it.secrecy, it.first_round));
        let societies =
            societies.map(|society| ("revealed.society", "society", Subject::from(society.id), Some(society.id)));
        let persons = record.history.persons.iter().filter(|it| comes_out(&it.secrecy, it.first_round));
        let persons = persons.map(|person| ("revealed.person", "person", person.id.into(), now.home(person.id)));
        for (key, cue, subject, _) in
            societies.chain(persons).filter(|(.., home)| self.only.is_none() || *home == self.only)
        {
            head.take().into_iter().for_each(|head| page.head(head));
            page.say(&sentence(&voice.say(key, &now.cues(None, None, None).with(cue, now.called(subject)))));
        }
        let mut events = record.revelations(round).to_vec();
        events.retain(|event| {
            event.prominence != Prominence::Omitted && self.only.is_none_or(|id| concerns(&public, event, id))
        });
        events.sort_by_key(|event| event.round);
        for run in events.chunk_by(|a, b| a.round == b.round) {
            page.head(head.take().unwrap_or_default());
            let (when, then) = (run[0].round, record.in_hindsight(run[0].round, round));
            let cues = now.looking_back(Cues::default(), when).naming("years", &now.calendar().years(when));
            page.say(&prose::sentence(&voice.say("revealed", &cues)));
            let mut narrator = Narrator::new(self.templates, &then, when.0 as usize);
            for event in run {
                tales::tell(&mut narrator, record.history, event, page);
            }
            narrator.voice.finish()?;
        }
        page.end();
        voice.finish()
    }

    pub fn finish(self) -> Result<(), Error> {
        self.narrator.voice.finish()
    }
}
