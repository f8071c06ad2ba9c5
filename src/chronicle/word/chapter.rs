//! One round told as a chapter: its leading stories, what happened elsewhere, what came to light, and who died.

use std::collections::HashMap;

use super::heading;
use super::narrator::{Narrator, incidentals};
use super::page::Page;
use super::passage::Teller;
use super::prose::{self, sentence};
use super::secrets::Secrets;
use super::voice::{Cues, Turns};
use crate::chronicle::document::{self, Block};
use crate::chronicle::plan::{self, Slot, Storyline, Tier, notes};
use crate::chronicle::sift::record::Record;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::story_kind::StoryKind;
use crate::chronicle::{Error, Templates};
use crate::world::{Event, EventId, Milestone, Pair, Person, Round, SocietyId, Thread, Treaty, TreatyKind};

/// So few events under "Elsewhere" get no paragraph of their own.
const SHORTEST_REST: usize = 3;

/// A chapter, and how it came to be as it is.
pub struct Telling<'r> {
    pub chapter: document::Chapter,
    /// The templates' title, whether or not the GM has written another.
    pub title: String,
    /// Their opening likewise. Empty if the chapter does without one, as when it starts with somebody's own words.
    pub opening: String,
    pub slots: Vec<Slot<'r>>,
    /// The markup that the templates gave each public event.
    pub wording: HashMap<EventId, String>,
    /// Where the next chapter takes up each section.
    pub turns: Turns,
}

/// With `only`, the chapter holds one society's part of the round.
pub fn tell<'r>(
    record: &'r Record,
    templates: &Templates,
    round: Round,
    only: Option<SocietyId>,
    turns: Turns,
) -> Result<Telling<'r>, Error> {
    let (at, known) = (record.public(round), record.private(round));
    let followed = only.map_or_else(|| at.played(), |society| vec![society]);
    let slots = plan::plan(&at, &followed, only);
    let written = record.history.chapters.iter().find(|chapter| chapter.round == round);
    let mut teller = Teller {
        at: &at,
        narrator: Narrator::new(templates, &at, round.0 as usize),
        page: Page::default(),
        secrets: Secrets::new(templates, &known, only),

        wording: HashMap::new(),
    };
    teller.narrator.voice.resume(turns);
    teller.note_written_deaths(&slots);
    let title = heading::title(&mut teller.narrator, &slots);
    let mut opening = heading::opening(&mut teller.narrator, &slots);
    let of_tier = |tier| -> Vec<&Slot> { slots.iter().filter(|slot| slot.tier == tier).collect() };
    let leading: Vec<&Slot> = slots.iter().filter(|slot| slot.leads()).collect();
    if only.is_some() || leading.first().is_none_or(|slot| !slot.event.prose.trim().is_empty()) {
        opening.clear();
    }
    match written.map(|chapter| chapter.opening.trim()).filter(|opening| !opening.is_empty()) {
        Some(opening) => {
            teller.page.quote(opening);
            teller.page.end();
        }
        None if opening.is_empty() => {}
        None => teller.page.say(&opening),
    }
    let is_quiet = plan::is_quiet(&slots);
    let is_slight = |slot: &&Slot| matches!(slot.storyline, Storyline::Society(_)) && slot.tier == Tier::Brief;
    let mut passages = leading.chunk_by(|a, b| a.storyline == b.storyline).peekable();
    while let Some(passage) = passages.next() {
        let is_next_slight = passages.peek().is_some_and(|next| next.iter().all(is_slight));
        teller.storyline(passage, is_next_slight && (is_quiet || passage.iter().all(is_slight)));
    }
    let is_over = round < record.history.world.today;
    let is_told = |society: &SocietyId| leading.iter().any(|slot| slot.storyline.societies().contains(society));
    // Its dealings with others belie a quiet time even if they are omitted, as a letter omits what it has told.
    let is_news =
        |slot: &&Slot| slot.story != StoryKind::Drift && (slot.tier <= Tier::Elsewhere || slot.event.target.is_some());
    let has_acted = |society: &SocietyId| {
        slots.iter().filter(is_news).any(|slot| [slot.event.society, slot.event.target].contains(&Some(*society)))
    };
    for society in followed.iter().filter(|society| !is_told(society)) {
        teller.untold(*society, is_over && only.is_none() && !has_acted(society));
    }
    teller.secrets.newcomers(&mut teller.page, &mut teller.narrator.voice);
    teller.elsewhere(&of_tier(Tier::Elsewhere), &slots, is_over && only.is_none());
    teller.secrets.asides(&mut teller.page, None);
    teller.obituaries(&of_tier(Tier::Obituary), only);
    if teller.page.is_blank() && is_over && only.is_none() && heading::is_untroubled(&at) {
        let nothing = teller.narrator.voice.say("quiet.world", &Cues::default());
        teller.page.say(&sentence(&nothing));
    }
    teller.motto(only);

    let Teller { mut narrator, page, secrets, wording, .. } = teller;
    let is_quiet = is_quiet && written.is_none();
    let mut blocks = page.blocks();
    if let Some(first) = blocks.first_mut().filter(|_| !is_quiet)
        && let Block::Paragraph(text) = first
    {
        *first = Block::Opening(std::mem::take(text));
    }
    let own_title = written.map(|chapter| prose::plain(&chapter.title)).filter(|title| !title.is_empty());
    let chapter = document::Chapter {
        kicker: heading::kicker(&mut narrator),
        years: at.world().calendar.years(round),
        title: own_title.unwrap_or_else(|| title.clone()),
        arms: heading::arms(&at, &leading),
        round: Some(round),
        fitted_to: None,
        is_quiet,
        plate: None,
        blocks,
    };
    let turns = narrator.voice.take_turns();
    narrator.voice.finish().and(secrets.finish())?;
    Ok(Telling { chapter, title, opening: prose::plain(&opening), slots, wording, turns })
}

impl<'a> Teller<'a> {
    /// Takes as told the deaths that a passage of the GM's speaks of, as a cover story does.
    fn note_written_deaths(&mut self, slots: &[Slot]) {
        let at = self.at;
        let voice = &self.narrator.voice;
        let notes = slots.iter().filter(|slot| slot.story == StoryKind::Note && slot.tier != Tier::Omitted);
        let sentences = notes.flat_map(|slot| slot.event.prose.split(['.', '!', '?']).map(|it| (slot.event, it)));
        let is_of_death =
            |text: &str| text.split(|c: char| !c.is_alphabetic()).any(|word| voice.lists("death.words", word));
        let mut told = Vec::new();
        for (note, text) in sentences.filter(|(_, text)| is_of_death(text)) {
            let dead = at.record.dead(at.round).iter().map(|person| person.id);
            told.extend(dead.filter(|person| notes::speaks_of(at, note, text, *person)));
        }
        self.narrator.mourned.extend(told);
    }

    /// A followed society with no leading story.
    fn untold(&mut self, society: SocietyId, may_be_quiet: bool) {
        if may_be_quiet {
            let said = self.narrator.voice.say("quiet", &self.narrator.at.cues(Some(society), None, None));
            self.page.say(&sentence(&said));
        }
        self.secrets.asides(&mut self.page, Some(society));
    }

    fn elsewhere(&mut self, slots: &[&Slot<'a>], all: &[Slot], with_wars: bool) {
        let at = self.narrator.at;
        let is_idle = |war: &&Treaty| {
            let storyline = war.other.map(|other| Storyline::Quarrel(Pair::new(war.society, other)));
            let is_old = war.kind == TreatyKind::War && war.first_round < at.round() && war.is_open(at.round());
            with_wars && is_old && !all.iter().any(|slot| Some(slot.storyline) == storyline)
        };
        let idle: Vec<&Treaty> = at.treaties().into_iter().filter(is_idle).take(2).collect();
        if slots.is_empty() && idle.is_empty() {
            return;
        }
        if !self.page.is_blank() {
            self.page.head(self.narrator.voice.word("elsewhere"));
        }
        for war in idle {
            let cues = self.narrator.of_open_war(war);
            self.page.say(&sentence(&self.narrator.voice.say("war.smoulders", &cues)));
        }
        let is_written = |slot: &Slot| !slot.event.prose.trim().is_empty() || slot.story == StoryKind::Tale;
        let goes_on = |a: &Slot, b: &Slot| a.seat().is_some() && a.seat() == b.seat() && !is_written(a);
        let go_together = |a: &Slot, b: &Slot| a.theme() == b.theme() && !is_written(a) && !is_written(b);
        let mut rest = slots;
        let mut is_sequel = false;
        self.narrator.year = None;
        while !rest.is_empty() {
            let has_sequel = |place: usize| rest.get(place + 1).is_some_and(|next| goes_on(rest[place], next));
            // "That country" needs just one to point back to.
            let is_pair = rest.get(1).is_some_and(|it| go_together(rest[0], it))
                && !(is_sequel || has_sequel(0) || has_sequel(1));
            let (told, left) = rest.split_at(1 + usize::from(is_pair));
            // It wears thin at once, so every other matter names the society again.
            let next_is_sequel = has_sequel(0) && (!is_sequel || rest[1].event.person.is_some());
            if self.page.is_long() && !is_sequel && rest.len() > SHORTEST_REST {
                self.page.end();
            }
            self.narrator.turn_away();
            if is_written(told[0]) {
                self.in_full(told[0].event);
            } else {
                self.mentions(told, is_sequel).iter().for_each(|said| self.page.say(&sentence(said)));
            }
            rest = left;
            is_sequel = next_is_sequel;
        }
    }

    fn obituaries(&mut self, slots: &[&Slot<'a>], only: Option<SocietyId>) {
        let at = self.at;
        let deaths = slots.iter().filter(|slot| slot.story == StoryKind::Milestone(Milestone::Death));
        let deaths = deaths.filter_map(|slot| Some((at.person(slot.event.person?)?, Some(slot.event))));
        // These were entered with a year of death, and have no event for it.
        let unmarked = at.record.dead(at.round).iter().copied();
        let unmarked = unmarked.filter(|person| person.ended_by.is_none() && at.admits(&person.secrecy));
        let unmarked = unmarked.filter(|person| only.is_none() || at.home(person.id) == only);
        let mut dead: Vec<(&Person, Option<&Event>)> = deaths.chain(unmarked.map(|person| (person, None))).collect();
        dead.sort_by_key(|(person, event)| (event.and_then(|event| event.told_at), person.died));
        let is_told = |(person, event): &mut (&Person, Option<&Event>)| {
            self.narrator.mourned.contains(&person.id) && event.is_none_or(|it| it.prose.trim().is_empty())
        };
        for (person, _) in dead.extract_if(.., is_told).collect::<Vec<_>>() {
            self.heirs_of(person, slots).into_iter().for_each(|heir| self.in_full(heir));
        }
        if !dead.is_empty() {
            self.page.head(self.narrator.voice.label("died", &self.narrator.at.cues(None, None, None)));
        }
        for (person, event) in dead {
            if self.page.is_long() {
                self.page.end();
            }
            let written = event.map_or("", |event| event.prose.trim());
            let mut line = self.narrator.obituary(person, event);
            self.wording.extend(event.map(|event| (event.id, sentence(&line))));
            let mut succession = Vec::new();
            for heir in self.heirs_of(person, slots) {
                let clauses = self.narrator.successor(heir).unwrap_or_default();
                self.wording.insert(heir.id, clauses.iter().map(|it| sentence(it)).collect::<Vec<_>>().join(" "));
                succession.extend(clauses);
            }
            let anecdotes: Vec<String> = event.into_iter().flat_map(incidentals).collect();
            if written.is_empty() && anecdotes.is_empty() && !succession.is_empty() && !line.contains([';', '.']) {
                line = format!("{line}; {}", succession.remove(0));
            }
            self.page.say(&sentence(&line));
            if !written.is_empty() {
                self.page.continues();
                self.page.quote(written);
            }
            anecdotes.iter().chain(&succession).for_each(|said| self.page.say(&sentence(said)));
        }
    }

    /// The accessions that followed a death.
    fn heirs_of(&self, person: &Person, slots: &[&Slot<'a>]) -> Vec<&'a Event> {
        let accessions = slots.iter().filter(|slot| slot.story == StoryKind::Milestone(Milestone::Accession));
        let before = |event: &Event| Some(self.narrator.succession(event)?.1?.person);
        accessions.map(|slot| slot.event).filter(|event| before(event) == Some(person.id)).collect()
    }

    /// The latest question that the round raised in public and did not answer.
    fn motto(&mut self, only: Option<SocietyId>) {
        let at = self.at;
        let is_new = |thread: &&Thread| {
            thread.cause.is_none()
                && thread.first_round == at.round
                && thread.is_open(at.round)
                && at.admits(&thread.secrecy)
        };
        let mut threads = at.record.history.threads.iter().filter(is_new);
        let thread = threads.rfind(|thread| only.is_none_or(|society| thread.about == Some(society.into())));
        if let Some(thread) = thread.filter(|thread| thread.text.len() < 200 && !self.page.is_blank()) {
            self.page.add(Block::Motto(prose::spans(&sentence(&thread.text))));
        }
    }
}
