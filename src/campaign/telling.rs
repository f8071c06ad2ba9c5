//! The words of a campaign, and who may read them: notes, prose, chapters, ages and threads. Any round can be reworded.

use super::{Campaign, Result, Tx, refuse};
use crate::world::{
    Age, Cause, Chapter, Effect, Event, EventId, FactId, Header, Id, Prominence, Round, Secrecy, Subject, Thread,
    Topic, Year, headline, text,
};

#[derive(Clone, Debug)]
pub enum Command {
    /// A passage of history, in the round in play unless another is given.
    AddNote {
        text: String,
        about: Option<Subject>,
        round: Option<Round>,
        secrecy: Secrecy,
    },
    /// Successive edits of one text make one undo step.
    Write(Text, String),
    SetIncidentals(EventId, Vec<String>),
    SetYear(EventId, Option<Year>),
    /// Who knows an event, and its consequences with it.
    SetSecrecy(EventId, Secrecy),
    /// Who knows how it came out. None for whoever knows the event.
    SetResultSecrecy(EventId, Option<Secrecy>),
    SetProminence(EventId, Prominence),
    /// The order in which a chapter tells these events.
    TellInOrder(Vec<EventId>),
    /// Starts an age in a round. An empty name removes it.
    NameAge(Round, String),
    SetTemplates(String),
    /// One for a later round is a hook.
    AddThread {
        text: String,
        about: Option<Subject>,
        round: Option<Round>,
        secrecy: Secrecy,
    },
    EditThread(Thread),
    /// Ties it off, or opens it again.
    CloseThread(Id<Thread>, bool),
    RemoveThread(Id<Thread>),
}

/// A text that the GM can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Text {
    Title(EventId),
    Prose(EventId),
    Cover(EventId),
    /// The player's own words.
    Order(EventId),
    /// The GM's answer to them.
    Reply(EventId),
    ChapterTitle(Round),
    ChapterOpening(Round),
    /// The GM's own notes on a society or person.
    Notes(Subject),
}

impl Command {
    pub(super) fn run(self, tx: &mut Tx) -> Result<()> {
        match self {
            Self::AddNote { text, about, round, secrecy } => {
                let round = tx.decree(round, Secrecy::PUBLIC)?.round;
                let (society, person) = (about.and_then(Subject::society), about.and_then(Subject::person));
                let note = Event::new(Topic::Note, round, tx.phase_in(round)?);
                tx.record(Event { society, person, prose: text, secrecy, ..note })?;
                tx.name("add a note");
            }
            Self::Write(which, typed) => tx.write(which, &typed)?,
            Self::SetIncidentals(id, lines) => {
                let lines = lines.iter().map(|line| text::prose(line)).collect::<std::result::Result<_, _>>()?;
                tx.store.edit(id, |event| event.incidentals = lines)?;
                tx.name("change the incidentals");
            }
            Self::SetYear(id, year) => {
                let event = tx.store.get(id)?;
                let calendar = tx.header()?.calendar;
                if let Some(year) = year.map(|year| calendar.check_year(year)).transpose()?
                    && calendar.round_of(year) != Some(event.round)
                {
                    let (year, span) = (calendar.year(year), calendar.years(event.round));
                    return refuse(
                        format!("{year} is not in round {}.", event.round),
                        format!("Give a year in {span}."),
                    );
                }
                tx.save(&Event { year, ..event })?;
                tx.name("date an event");
            }
            Self::SetSecrecy(id, secrecy) => tx.set_secrecy(FactId::Event(id), secrecy)?,
            Self::SetResultSecrecy(id, secrecy) => tx.set_result_secrecy(id, secrecy)?,
            Self::SetProminence(id, prominence) => {
                tx.store.edit(id, |event| event.prominence = prominence)?;
                tx.name("change an event's place in the chronicle");
            }
            Self::TellInOrder(ids) => {
                for (id, place) in ids.into_iter().zip(1..) {
                    tx.store.edit(id, |event| event.told_at = Some(place))?;
                }
                tx.name("reorder a chapter");
            }
            Self::NameAge(round, name) => {
                let first_round = tx.decree(Some(round), Secrecy::PUBLIC)?.round;
                let name = text::line(&name)?;
                tx.name_edit("name an age", format!("age {round}"));
                match tx.store.all::<Age>()?.into_iter().find(|age| age.first_round == round) {
                    Some(age) if name.is_empty() => tx.store.delete(age.id)?,
                    Some(age) => tx.store.update(&Age { name, ..age })?,
                    None if name.is_empty() => {}
                    None => tx.store.insert(&Age { id: Id::NEW, name, first_round }).map(drop)?,
                }
            }
            Self::SetTemplates(folder) => {
                tx.store.edit(Header::ID, |header| header.templates = folder.trim().into())?;
                tx.name("choose the folder of templates");
            }
            Self::AddThread { text, about, round, secrecy } => {
                let origin = tx.decree(round, secrecy)?;
                let text = thread_text(&text)?;
                let first_round = origin.round;
                let secrecy = origin.secrecy;
                tx.store.insert(&Thread {
                    id: Id::NEW,
                    about,
                    text,
                    first_round,
                    last_round: None,
                    cause: Cause::NONE,
                    secrecy,
                })?;
                tx.name("add a thread");
            }
            Self::EditThread(thread) => {
                if tx.store.get(thread.id)?.secrecy != thread.secrecy {
                    tx.set_fact_secrecy(thread.id, thread.secrecy.clone())?;
                }
                tx.name_edit("edit a thread", format!("thread {}", thread.id));
                tx.store.update(&Thread { text: thread_text(&thread.text)?, ..thread })?;
            }
            Self::CloseThread(id, closed) => {
                let today = tx.today()?;
                tx.store.edit(id, |thread| thread.last_round = closed.then_some(today))?;
                tx.name(if closed { "tie off a thread" } else { "reopen a thread" });
            }
            Self::RemoveThread(id) => tx.remove(FactId::Thread(id))?,
        }
        Ok(())
    }
}

fn thread_text(typed: &str) -> Result<String> {
    if typed.trim().is_empty() { refuse("A thread needs some words.", "") } else { Ok(text::prose(typed)?) }
}

impl Tx<'_> {
    fn write(&mut self, which: Text, typed: &str) -> Result<()> {
        let words = match which {
            Text::Title(_) | Text::ChapterTitle(_) => text::line(typed)?,
            _ => text::prose(typed)?,
        };
        let name = match which {
            Text::Cover(id) => self.write_cover(id, words).map(|()| "write a cover story".into())?,
            Text::Title(id) | Text::Prose(id) => {
                let mut event = self.store.get(id)?;
                let rules = self.store.rules(event.round)?;
                let old = headline(&rules, &event);
                if which == Text::Title(id) {
                    self.retitle_project(&event, &words)?;
                }
                *if which == Text::Title(id) { &mut event.title } else { &mut event.prose } = words;
                let label = headline(&rules, &event);
                self.relabel_effects(id, &old, &label)?;
                self.save(&event)?;
                format!("write about {label}")
            }
            Text::Order(id) | Text::Reply(id) => {
                let mut event = self.store.get(id)?;
                let world = self.world_at(event.round)?;
                let is_order = which == Text::Order(id);
                *if is_order { &mut event.order } else { &mut event.reply } = words;
                // An action from before its society had a player, or from an older file, names no sender.
                event.sender = event.sender.or_else(|| world.sender_for(event.actor()?));
                self.save(&event)?;
                format!("write the {} {}", if is_order { "order for" } else { "reply to" }, world.headline(&event))
            }
            Text::ChapterTitle(round) | Text::ChapterOpening(round) => {
                let blank = Chapter { id: Id::NEW, round, title: String::new(), opening: String::new() };
                let mut chapter = self.store.chapter(round)?.unwrap_or(blank);
                *if which == Text::ChapterTitle(round) { &mut chapter.title } else { &mut chapter.opening } = words;
                if chapter.id == Id::NEW {
                    self.store.insert(&chapter).map(drop)?
                } else {
                    self.store.update(&chapter)?
                }
                format!("write the chapter of round {round}")
            }
            Text::Notes(Subject::Society(id)) => {
                format!("write notes on {}", self.store.edit(id, |it| it.notes = words)?.name)
            }
            Text::Notes(Subject::Person(id)) => {
                format!("write notes on {}", self.store.edit(id, |it| it.notes = words)?.name)
            }
        };
        self.name_edit(name, format!("{which:?}"));
        Ok(())
    }

    /// Gives a part's new title to the others of its project that had its old one, and that the same people know.
    fn retitle_project(&self, event: &Event, title: &str) -> Result<()> {
        let parts = self.project_parts(event)?;
        for part in parts.into_iter().filter(|it| (&it.title, &it.secrecy) == (&event.title, &event.secrecy)) {
            let rules = self.store.rules(part.round)?;
            let retitled = Event { title: title.into(), ..part.clone() };
            self.relabel_effects(part.id, &headline(&rules, &part), &headline(&rules, &retitled))?;
            self.store.update(&retitled)?;
        }
        Ok(())
    }

    fn relabel_effects(&self, cause: EventId, old: &str, new: &str) -> Result<()> {
        for effect in self.store.caused::<Effect>(cause)?.into_iter().filter(|effect| effect.label == old) {
            self.store.update(&Effect { label: new.into(), ..effect })?;
        }
        Ok(())
    }
}

impl Campaign {
    pub fn chapter(&self, round: Round) -> Result<Option<Chapter>> {
        Ok(self.store.chapter(round)?)
    }

    /// Earliest first.
    pub fn ages(&self) -> Result<Vec<Age>> {
        let mut ages = self.store.all::<Age>()?;
        ages.sort_by_key(|age| age.first_round);
        Ok(ages)
    }
}
