//! One strand of a chapter, told as a passage.

use std::collections::HashMap;

use super::matter::Matter;
use super::narrator::{Mention, Narrator};
use super::page::Page;
use super::plan::{Slot, Strand, Tier};
use super::prose::sentence;
use super::record::At;
use super::secrets::Secrets;
use super::setting::Setting;
use super::tales;
use super::voice::Cues;
use crate::world::*;

/// A chapter in the telling.
pub struct Teller<'a> {
    pub at: &'a At<'a>,
    pub narrator: Narrator<'a>,
    pub page: Page,
    pub secrets: Secrets<'a>,
    pub wording: HashMap<EventId, String>,
}

impl<'a> Teller<'a> {
    pub fn strand(&mut self, slots: &[&Slot<'a>]) {
        let Some(first) = slots.first() else { return };
        self.narrator.turn_away();
        let opener = match first.strand {
            Strand::Revealed(_) => {
                let events: Vec<&Event> = slots.iter().map(|slot| slot.event).collect();
                return self.secrets.revelation(&mut self.page, &mut self.narrator.voice, &events);
            }
            _ if !first.event.prose.trim().is_empty() || first.matter == Matter::Tale => None,
            Strand::Society(society) if first.matter == Matter::Deed && first.event.society == Some(society) => {
                self.narrator.introduce(society)
            }
            Strand::Quarrel(pair) if first.event.kind == EventKind::Action => self.war_goes_on(pair),
            _ => None,
        };
        if let Some(opener) = opener {
            self.page.say(&opener);
            self.narrator.has_begun = false;
        }
        let mut told = Vec::new();
        for run in slots.chunk_by(|a, b| a.tier == Tier::Brief && b.tier == Tier::Brief) {
            if run[0].tier == Tier::Brief {
                self.besides(run, &mut told);
                continue;
            }
            if self.page.is_long() {
                self.page.end();
            }
            told.push(*run[0]);
            self.in_full(run[0].event);
        }
        self.page.end();
        if let Strand::Society(society) = first.strand {
            self.secrets.covers(&mut self.page, Some(society));
            self.secrets.asides(&mut self.page, Some(society));
        }
    }

    pub fn in_full(&mut self, event: &'a Event) {
        if let Some(said) = tales::tell(&mut self.narrator, self.at.record.history, event, &mut self.page) {
            self.wording.insert(event.id, said);
        }
    }

    fn war_goes_on(&mut self, pair: Pair) -> Option<String> {
        let (at, [a, b]): (&dyn Setting, _) = (self.at, pair.both());
        let war = at.treaty(TreatyKind::War, a, Some(b)).filter(|war| war.first_round < at.round())?;
        let cues = at.looking_back(Cues::default(), war.first_round).with("war", self.narrator.war_name(war));
        self.narrator.voice.attempt(&["war.continues"], &cues).map(|clause| sentence(&clause))
    }

    /// A society's lesser business, as a list for each way that it went. A mere repeat of something told is left unsaid.
    fn besides(&mut self, slots: &[&Slot<'a>], told: &mut Vec<Slot<'a>>) {
        let gist = |slot: &Slot<'a>| (&slot.event.topic, slot.event.society, slot.event.target, slot.side());
        let is_weighty = |change: &Change| !matches!(change, Change::Effect { .. } | Change::Relation { .. });
        for run in slots.chunk_by(|a, b| a.side() == b.side()) {
            let mut frame = told
                .last()
                .map(|last| format!("besides.{}.{}", last.side().unwrap_or("none"), run[0].side().unwrap_or("none")));
            let mut clauses = Vec::new();
            for (place, slot) in run.iter().enumerate() {
                let mut sequel = Vec::new();
                if slot.event.changes.iter().any(is_weighty) || !told.iter().any(|other| gist(other) == gist(slot)) {
                    let mention = self.mention(slot);
                    clauses.push(mention.clause);
                    sequel = mention.sequel;
                    told.push(**slot);
                }
                if !clauses.is_empty() && (clauses.len() == 3 || !sequel.is_empty() || place + 1 == run.len()) {
                    let list = self.narrator.listed(std::mem::take(&mut clauses));
                    let cues = Cues::default().with("clause", &list);
                    let framed = frame.take().and_then(|key| self.narrator.voice.attempt(&[&key, "besides"], &cues));
                    [framed.unwrap_or(list)].iter().chain(&sequel).for_each(|said| self.page.say(&sentence(said)));
                }
            }
        }
    }

    fn mention(&mut self, slot: &Slot<'a>) -> Mention {
        let mention = self.narrator.in_passing(slot.event);
        let sentences: Vec<String> = [sentence(&mention.clause)].into_iter().chain(mention.sequel.clone()).collect();
        self.wording.insert(slot.event.id, sentences.join(" "));
        mention
    }

    /// One or two events in passing, as clauses that each make a sentence.
    pub fn mentions(&mut self, slots: &[&Slot<'a>]) -> Vec<String> {
        let mut mentions: Vec<Mention> = slots.iter().map(|slot| self.mention(slot)).collect();
        if let [first, second] = &mut mentions[..]
            && first.sequel.is_empty()
        {
            let [a, b] = [&mut first.clause, &mut second.clause].map(std::mem::take);
            return self.narrator.joined("join.while", a, b).into_iter().chain(second.sequel.drain(..)).collect();
        }
        mentions.into_iter().flat_map(|mention| [mention.clause].into_iter().chain(mention.sequel)).collect()
    }
}
