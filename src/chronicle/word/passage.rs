//! One storyline of a chapter, told as a passage.

use std::collections::HashMap;

use super::narrator::{Mention, Narrator, has_lead};
use super::page::Page;
use super::prose::sentence;
use super::render_event;
use super::routine::is_slight;
use super::secrets::Secrets;
use super::voice::Cues;
use crate::chronicle::plan::{Slot, Storyline, Tier};
use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::world::{Event, EventId, EventKind, Milestone, Pair, TreatyKind};

/// A chapter in the telling.
pub struct Teller<'a> {
    pub at: &'a At<'a>,
    pub narrator: Narrator<'a>,
    pub page: Page,
    pub secrets: Secrets<'a>,

    pub wording: HashMap<EventId, String>,
}

impl<'a> Teller<'a> {
    /// With `may_run_on`, the next passage shares its paragraph if that is still short.
    pub fn storyline(&mut self, slots: &[&Slot<'a>], may_run_on: bool) {
        let Some(first) = slots.first() else { return };
        self.narrator.turn_away();
        self.narrator.year = None;
        let opener = match first.storyline {
            Storyline::Revealed(_) => {
                let events: Vec<&Event> = slots.iter().map(|slot| slot.event).collect();
                return self.secrets.revelation(&mut self.page, &mut self.narrator.voice, &events);
            }
            _ if !first.event.prose.trim().is_empty() || first.story == StoryKind::Tale => None,
            _ if first.tier == Tier::Brief && !matches!(first.storyline, Storyline::Quarrel(_)) => None,
            Storyline::Society(society) if first.story == StoryKind::Deed && first.event.society == Some(society) => {
                self.narrator.introduce(society, first.event)
            }
            Storyline::Quarrel(pair) => self.war_goes_on(pair, slots),
            _ => None,
        };
        if let Some(opener) = opener {
            self.page.say(&opener);
            self.narrator.has_begun = false;
        }
        let mut told = Vec::new();
        let mut was_foreign = false;
        let is_one_list =
            |a: &&Slot, b: &&Slot| a.tier == Tier::Brief && b.tier == Tier::Brief && a.is_foreign() == b.is_foreign();
        for run in slots.chunk_by(is_one_list) {
            let slot = run[0];
            let is_death = run[0].is_death();
            let is_return = was_foreign && !slot.is_foreign() && slot.event.kind() == EventKind::Action;
            let is_heir = slot.story == StoryKind::Milestone(Milestone::Accession);
            let is_sequel = is_heir || slot.event.supports.is_some();
            if is_return || is_death && !told.is_empty() || slot.tier == Tier::Full && !is_sequel && self.page.is_long()
            {
                self.page.end();
                self.narrator.subject = None;
            }
            was_foreign = slot.is_foreign() && slot.event.supports.is_none();
            if slot.tier == Tier::Brief {
                self.besides(run, &mut told);
            } else {
                told.push(*slot);
                self.in_full(slot.event);
            }
        }
        if !(may_run_on && self.page.is_short()) {
            self.page.end();
        }
        if let Storyline::Society(society) = first.storyline {
            self.secrets.asides(&mut self.page, Some(society));
        }
    }

    pub fn in_full(&mut self, event: &'a Event) {
        if let Some(said) = render_event::tell(&mut self.narrator, self.at.record.history, event, &mut self.page) {
            self.wording.insert(event.id, said);
        }
    }

    /// Takes up a war of an earlier round. One that ends in this passage is named by its summing-up instead.
    fn war_goes_on(&mut self, pair: Pair, slots: &[&Slot]) -> Option<String> {
        let at: &dyn Setting = self.at;
        let [a, b] = pair.both();
        let war = at.treaty(TreatyKind::War, a, Some(b)).filter(|war| war.first_round < at.round())?;
        if slots.iter().any(|slot| war.ended_by.is(slot.event.id) && slot.event.prose.trim().is_empty()) {
            return None;
        }
        let cues = self.narrator.of_open_war(war);
        self.narrator.voice.attempt(&["war.continues"], &cues).map(|clause| sentence(&clause))
    }

    /// A society's lesser business, as a list for each way that it went. A mere repeat of something told is left unsaid.
    fn besides(&mut self, slots: &[&Slot<'a>], told: &mut Vec<Slot<'a>>) {
        let main_clause = |slot: &Slot<'a>| {
            (&slot.event.topic, slot.event.society, slot.event.target, Grade::of(slot.event).map(Grade::side))
        };
        let is_routine = |slot: &&&Slot| slot.side().is_some() && self.narrator.is_routine(slot.event);
        let mut routine: Vec<&Slot> = slots.iter().filter(is_routine).copied().collect();
        routine.retain(|slot| !told.iter().any(|other| main_clause(other) == main_clause(slot)));
        let mut slots = slots.to_vec();
        if let [first, _, ..] = routine[..]
            && let Some(society) = first.event.society
        {
            let events: Vec<&Event> = routine.iter().map(|slot| slot.event).collect();
            self.page.say(&sentence(&self.narrator.routine(society, &events)));
            slots.retain(|slot| events.iter().all(|event| event.id != slot.event.id));
            // It may have gone both ways, so nothing is set against it.
            told.extend(routine.iter().map(|slot| Slot { storyline: Storyline::World, ..**slot }));
        }
        for run in slots.chunk_by(|a, b| a.side() == b.side()) {
            let mut turn = told.last().map(|last| (last.side(), run[0].side()));
            let mut mentions = Vec::new();
            let is_quarrel = matches!(run[0].storyline, Storyline::Quarrel(_));
            for slot in run {
                if !slot.event.changes().all(is_slight)
                    || slot.event.project.is_some()
                    || !told.iter().any(|other| main_clause(other) == main_clause(slot))
                {
                    mentions.push(self.mention(slot, false));
                    told.push(**slot);
                }
            }
            // What has a sequel stands alone, or the sequel would seem to follow from the whole list.
            let lists = mentions.chunk_by(|a, b| a.sequel.is_empty() && b.sequel.is_empty());
            for list in lists.flat_map(|list| list.chunks(3)) {
                let clauses = self.narrator.listed(list.iter().map(|mention| mention.clause.clone()).collect());
                let clauses = match turn.take() {
                    Some(_) if is_quarrel && !has_lead(&clauses) => {
                        self.narrator.voice.frame("next.later", &Cues::default(), clauses)
                    }
                    Some(turn) => self.narrator.besides(turn, clauses, list.len()),
                    None => clauses,
                };
                let sequel = list.iter().flat_map(|mention| &mention.sequel);
                [&clauses].into_iter().chain(sequel).for_each(|said| self.page.say(&sentence(said)));
            }
        }
    }

    fn mention(&mut self, slot: &Slot<'a>, is_sequel: bool) -> Mention {
        let mention = self.narrator.in_passing(slot.event, is_sequel);
        let sentences: Vec<String> = [sentence(&mention.clause)].into_iter().chain(mention.sequel.clone()).collect();
        self.wording.insert(slot.event.id, sentences.join(" ").trim().into());
        mention
    }

    /// One or two events in passing, as clauses that each make a sentence.
    pub fn mentions(&mut self, slots: &[&Slot<'a>], is_sequel: bool) -> Vec<String> {
        let places = slots.iter().enumerate();
        let mut mentions: Vec<Mention> =
            places.map(|(place, slot)| self.mention(slot, is_sequel && place == 0)).collect();
        if let [first, second] = &mut mentions[..]
            && !is_sequel
            && [&*first, &*second].iter().all(|it| it.sequel.is_empty() && !it.clause.is_empty())
        {
            let [a, b] = [&mut first.clause, &mut second.clause].map(std::mem::take);
            return self.narrator.joined("join.while", a, b);
        }
        mentions.into_iter().flat_map(|mention| [mention.clause].into_iter().chain(mention.sequel)).collect()
    }
}
