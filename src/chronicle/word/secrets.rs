//! A round's secrets: asides for those who know, and old secrets that come out.

use super::narrator::Narrator;
use super::page::Page;
use super::prose::sentence;
use super::render_event;
use super::voice::{Cues, Voice};
use crate::chronicle::document::Block;
use crate::chronicle::plan::{concerns, home};
use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::{Error, Templates};
use crate::world::{Audience, Event, KnownTo, PlayerId, Prominence, Round, Secrecy, SocietyId, Subject, World, text};

pub struct Secrets<'a> {
    templates: &'a Templates,
    at: &'a At<'a>,
    only: Option<SocietyId>,
    /// Asides have a narrator of their own, so that they leave no trace on the text around them.
    narrator: Narrator<'a>,
    kept: Vec<&'a Event>,
}

/// The round's secrets that the reader knows. One that comes out by the round `last` is told then instead.
pub fn kept<'r>(at: &At<'r>, last: Round) -> Vec<&'r Event> {
    let mut kept = at.record.events(at.round).to_vec();
    kept.retain(|event| !event.secrecy.is_public(last));
    kept.sort_by_key(|event| event.told_at.unwrap_or(i32::MAX));
    kept
}

/// "known only to Mara", as far as the reader may be told who else knows.
pub fn who_knows(voice: &mut Voice, world: &World, secrecy: &Secrecy) -> String {
    let name = |id: &PlayerId| world.player(*id).map(|player| player.name.as_str());
    let (key, mut names): (_, Vec<&str>) = match (world.audience, &secrecy.known_to) {
        _ if secrecy.prepared => ("prepared", Vec::new()),
        (Audience::Player(reader), _) => ("secret.own", name(&reader).into_iter().collect()),
        (Audience::Players, _) => ("secret.then", Vec::new()),
        (_, KnownTo::Players(players)) => ("secret.players", players.iter().filter_map(name).collect()),
        _ => ("secret.gm", Vec::new()),
    };
    names.sort_by_cached_key(|name| text::sort_key(name));
    let is_out = !secrecy.prepared && !secrecy.is_secret(world.today);
    voice.label(if is_out { "secret.then" } else { key }, &Cues::default().naming("names", &text::list(names)))
}

impl<'a> Secrets<'a> {
    pub fn new(templates: &'a Templates, at: &'a At<'a>, only: Option<SocietyId>) -> Self {
        let mut kept = kept(at, *at.record.history.rounds.end());
        kept.retain(|event| event.prominence != Prominence::Omitted && only.is_none_or(|id| concerns(at, event, id)));
        let narrator = Narrator::new(templates, at, at.round.0 as usize + 1);
        Self { templates, at, only, narrator, kept }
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
                render_event::tell(&mut self.narrator, at.record.history, event, &mut aside);
                aside.end();
            }
            let blocks = aside.blocks();
            if !blocks.is_empty() {
                page.add(Block::Aside { label: run[0].0.clone(), blocks });
            }
        }
    }

    /// The secrets of one earlier round, told as the news that they were when they came out.
    pub fn revelation(&mut self, page: &mut Page, voice: &mut Voice, events: &[&Event]) {
        let (record, round, Some(when)) = (self.at.record, self.at.round, events.first().map(|event| event.round))
        else {
            return;
        };
        let now: &dyn Setting = self.at;
        let cues = now.looking_back(Cues::default(), when).naming("years", &now.calendar().years(when));
        page.end();
        page.say(&sentence(&voice.say("revealed", &cues)));
        let then = record.in_hindsight(when, round);
        let mut narrator = Narrator::new(self.templates, &then, when.0 as usize);
        for event in events {
            page.continues();
            render_event::tell(&mut narrator, record.history, event, page);
        }
        page.end();
        voice.adopt(narrator.voice);
    }

    /// The societies and persons that the world first heard of in this round.
    pub fn newcomers(&self, page: &mut Page, voice: &mut Voice) {
        let history = self.at.record.history;
        let public = self.at.record.public(self.at.round);
        let now: &dyn Setting = &public;
        let comes_out = |secrecy: &Secrecy, since: Round| {
            since < public.round && secrecy.is_public(public.round) && !secrecy.is_public(public.round - 1)
        };
        let societies = history.societies.iter().filter(|it| comes_out(&it.secrecy, it.first_round));
        let societies = societies.map(|it| ("society", Subject::from(it.id), Some(it.id)));
        let persons = history.persons.iter().filter(|it| comes_out(&it.secrecy, it.first_round));
        let persons = persons.map(|it| ("person", Subject::from(it.id), now.home(it.id)));
        for (cue, subject, _) in societies.chain(persons).filter(|(.., home)| self.only.is_none() || *home == self.only)
        {
            let cues = now.cues(None, None, None).with(cue, now.called(subject));
            page.say(&sentence(&voice.say(&format!("revealed.{cue}"), &cues)));
        }
        page.end();
    }

    pub fn finish(self) -> Result<(), Error> {
        self.narrator.voice.finish()
    }
}
