//! The telling of one round: what is selected, what has been typed, and the commands that change it.

use std::sync::Arc;

use crate::campaign::telling::{Command as Telling, Text};
use crate::campaign::{Campaign, Command, Result, Revision};
use crate::chronicle::{self, Outline, Passage, Templates, Unwritten};
use crate::gui::screen::sheet::{Ask, FormMessage, event_fields};
use crate::gui::screen::{Action, Forms, Place, Shortcut, Survey};
use crate::gui::widget::{Edit, Field, Prose};
use crate::publish;
use crate::world::{Age, Audience, Event, EventId, Prominence, Round, Secrecy, World};

/// The id of the editor that holds a passage or a chapter's opening.
pub const WORDS: &str = "chronicle-words";
/// The id of the list's selected row.
pub const SELECTED: &str = "chronicle-selected";

/// A chapter is told from all the history before it. Past this round that is left to a job, lest the window wait.
const SHORT_HISTORY: Round = Round(16);

#[derive(Default)]
pub struct Chapter {
    /// The GM's world of the round in play.
    pub world: Option<Arc<World>>,
    round: Option<Round>,
    pub outline: Option<Outline>,
    /// What the latest job was asked to outline.
    outlined: Option<Round>,
    outlined_at: Option<Revision>,
    /// Why the GM's own templates cannot be used.
    pub fault: Option<String>,
    pub ages: Vec<Age>,
    pub written_title: String,
    /// None for the head of the chapter.
    selected: Option<EventId>,
    pub event: Option<Event>,
    /// The texts that `title`, `prose`, `cover` and `age` were loaded from.
    editing: Option<(Round, Option<EventId>)>,
    pub title: Field,
    pub prose: Prose,
    pub cover: Prose,
    pub age: Field,
    pub list: List,
    pub unwritten: Option<Arc<Vec<Unwritten>>>,
    pub unwritten_page: usize,
    sought_at: Option<Revision>,
    /// For a new passage, which nobody may see before its audience is chosen.
    pub note: Forms,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum List {
    #[default]
    Passages,
    Unwritten,
}

#[derive(Clone, Debug)]
pub enum Message {
    Select(Round, Option<EventId>),
    List(List),
    Found(Revision, std::result::Result<Arc<Vec<Unwritten>>, String>),
    Outlined(Revision, Round, std::result::Result<(Option<Outline>, Option<String>), String>),
    UnwrittenPage(usize),
    Title(String),
    Prose(Edit),
    Cover(Edit),
    Age(String),
    Write,
    AdoptWording,
    Place(Prominence),
    Swap(EventId),
    Secrecy(Secrecy),
    Add,
    Note(FormMessage),
    Added(Option<EventId>),
    Visit(EventId),
}

impl Chapter {
    pub fn round(&self) -> Round {
        self.round.unwrap_or(Round::FIRST)
    }

    pub fn turn_to(&mut self, round: Round, event: Option<EventId>) {
        self.round = Some(round);
        self.selected = event;
    }

    pub fn passages(&self) -> &[Passage] {
        self.outline.as_ref().map_or(&[], |outline| &outline.passages)
    }

    pub fn passage(&self) -> Option<&Passage> {
        self.passages().iter().find(|passage| Some(passage.event) == self.selected)
    }

    /// What the templates say where the editor is left empty.
    pub fn wording(&self) -> &str {
        match (&self.event, &self.outline) {
            (None, Some(outline)) => &outline.opening,
            _ => self.passage().map_or("", |passage| &passage.wording),
        }
    }

    /// The passages told just before and after the selected one, in the same part of the chapter. Secrets are told
    /// apart from the rest, and what is omitted has no order.
    pub fn neighbours(&self) -> [Option<EventId>; 2] {
        let Some(passage) = self.passage().filter(|it| it.placed != Prominence::Omitted) else { return [None; 2] };
        let is_peer = |other: &&Passage| (other.placed, other.secret) == (passage.placed, passage.secret);
        let peers = self.passages().iter().filter(is_peer).map(|other| other.event);
        let is_other = |event: &EventId| *event != passage.event;
        [peers.clone().take_while(is_other).last(), peers.skip_while(is_other).nth(1)]
    }

    pub fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let world = campaign.world()?;
        // A round that has only just begun has nothing to tell, so the screen first opens on the one before.
        let latest = if world.events.is_empty() { world.today - 1 } else { world.today };
        let round = self.round.unwrap_or(latest).clamp(Round::FIRST, world.today);
        let edition = campaign.edition(Audience::Gm)?;
        if world.today <= SHORT_HISTORY {
            (self.outline, self.fault) = outline_of(campaign, round)?;
        } else if self.outlined != Some(round) {
            self.outline = None;
        }
        self.event = self.selected.map(|id| edition.event(id)).transpose()?.flatten();
        self.selected = self.event.as_ref().map(|event| event.id);
        self.ages = campaign.ages()?;
        (self.world, self.round) = (Some(world), Some(round));

        let (title, opening) = campaign.chapter(round)?.map(|head| (head.title, head.opening)).unwrap_or_default();
        let cover = self.selected.map(|id| edition.cover_story(id)).transpose()?.unwrap_or_default();
        let (heading, prose) = match &self.event {
            Some(event) => (&*event.title, &*event.prose),
            None => (&*title, &*opening),
        };
        self.editing = Some((round, self.selected));
        self.title.load(self.editing, heading);
        self.prose.load(self.editing, prose);
        self.cover.load(self.editing, &cover);
        self.age.load(round, self.ages.iter().find(|age| age.first_round == round).map_or("", |age| &age.name));
        self.written_title = title;
        Ok(())
    }

    pub fn drafts(&self) -> Vec<Command> {
        let Some((round, event)) = self.editing else { return Vec::new() };
        let write = |text: Text, words: Option<String>| words.map(|words| Telling::Write(text, words));
        let drafts = [
            write(event.map_or(Text::ChapterTitle(round), Text::Title), self.title.draft()),
            write(event.map_or(Text::ChapterOpening(round), Text::Prose), self.prose.draft()),
            event.and_then(|event| write(Text::Cover(event), self.cover.draft())),
            self.age.draft().map(|name| Telling::NameAge(round, name)),
        ];
        drafts.into_iter().flatten().map(Into::into).collect()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let (Some(world), Some((round, _))) = (&self.world, self.editing) else { return };
        let fields = match &self.event {
            Some(event) => event_fields(survey, "words", world, event).saving_prose("Cover story", &mut self.cover),
            None => survey
                .fields(format!("chapter {round}"), format!("The chapter of round {round}"))
                .at(Place::Chapter(round))
                .saving_line("Age", &mut self.age),
        };
        fields.saving_line("Title", &mut self.title).saving_prose("Passage", &mut self.prose);
        self.note.survey(survey);
    }

    /// Makes the next [`Self::seek_outline`] tell the chapter afresh.
    pub fn expire(&mut self) {
        self.outlined_at = None;
    }

    pub fn seek_outline(&mut self, campaign: &Campaign) -> Action<Message> {
        let revision = campaign.revision();
        let round = self.round();
        let is_sought = (self.outlined_at, self.outlined) == (Some(revision), Some(round));
        if is_sought || self.world.as_ref().is_none_or(|world| world.today <= SHORT_HISTORY) {
            return Action::none();
        }
        (self.outlined_at, self.outlined) = (Some(revision), Some(round));
        let reader = super::reader_of(campaign, true);
        let tell = move || outline_of(&reader()?, round);
        Action::job(move || Message::Outlined(revision, round, tell().map_err(|error| error.to_string())))
    }

    /// The search covers every round, so it runs only while its list is shown.
    pub fn seek_unwritten(&mut self, campaign: &Campaign) -> Action<Message> {
        let revision = campaign.revision();
        if self.list != List::Unwritten || self.sought_at.replace(revision) == Some(revision) {
            return Action::none();
        }
        let reader = super::reader_of(campaign, false);
        let seek = move || -> publish::Result<Vec<Unwritten>> {
            let campaign = reader()?;
            let edition = campaign.edition(Audience::Gm)?;
            let mut found = chronicle::unwritten(&edition, Round::FIRST..=edition.today())?;
            found.sort_by_key(|passage| std::cmp::Reverse(passage.round));
            Ok(found)
        };
        Action::job(move || Message::Found(revision, seek().map(Arc::new).map_err(|error| error.to_string())))
    }

    pub fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match (message, self.selected) {
            (Message::Select(round, event), _) => {
                self.turn_to(round, event);
                return Action::reload().and(Action::reveal(SELECTED));
            }
            (Message::List(list), _) => {
                self.list = list;
                return self.seek_unwritten(campaign);
            }
            (Message::Found(revision, _), _) if Some(revision) != self.sought_at => {}
            (Message::Found(_, Ok(found)), _) => self.unwritten = Some(found),
            (Message::Found(_, Err(cause)), _) => return Action::refuse(cause),
            (Message::Outlined(revision, round, _), _)
                if (Some(revision), Some(round)) != (self.outlined_at, self.outlined) => {}
            (Message::Outlined(.., Ok(told)), _) => (self.outline, self.fault) = told,
            (Message::Outlined(.., Err(cause)), _) => return Action::refuse(cause),
            (Message::UnwrittenPage(page), _) => self.unwritten_page = page,
            (Message::Title(text), _) => self.title.update(text),
            (Message::Prose(edit), _) => self.prose.update(edit),
            (Message::Cover(edit), _) => self.cover.update(edit),
            (Message::Age(text), _) => self.age.update(text),
            (Message::Write, _) => return Action::focus(WORDS),
            (Message::AdoptWording, _) => {
                let wording = self.wording().to_owned();
                self.prose.set(&wording);
                return Action::focus(WORDS);
            }
            (Message::Place(place), Some(event)) => return Action::run(Telling::SetProminence(event, place)),
            (Message::Secrecy(secrecy), Some(event)) => return Action::run(Telling::SetSecrecy(event, secrecy)),
            (Message::Swap(other), Some(event)) => {
                let swapped = |id| {
                    if id == event {
                        other
                    } else if id == other {
                        event
                    } else {
                        id
                    }
                };
                return Action::run(Telling::TellInOrder(
                    self.passages().iter().map(|one| swapped(one.event)).collect(),
                ));
            }
            (Message::Place(_) | Message::Secrecy(_) | Message::Swap(_), None) => {}
            (Message::Add, _) => {
                return match campaign.world_for(Audience::Gm, self.round) {
                    Ok(world) => self.note.open_for_gm(Ask::Note(None), world, campaign),
                    Err(error) => Action::refuse(error),
                };
            }
            (Message::Note(message), _) => {
                return self.note.update(message, |receipt| Message::Added(receipt.event().map(|it| it.id)));
            }
            (Message::Added(event), _) => {
                self.note.finish();
                self.selected = event;
                return Action::reload().and(Action::reveal(SELECTED));
            }
            (Message::Visit(event), _) => return Action::go(Place::Event(event)),
        }
        Action::none()
    }

    pub fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let round = self.round();
        let today = self.world.as_ref().map_or(Round::FIRST, |world| world.today);
        let rows: Vec<_> = [None].into_iter().chain(super::passages::listed(self).map(|one| Some(one.event))).collect();
        let at = rows.iter().position(|&row| row == self.selected).unwrap_or(0);
        let row = |at: Option<usize>| Some(Message::Select(round, *rows.get(at?)?));
        let turn = |to: Round| (Round::FIRST..=today).contains(&to).then_some(Message::Select(to, None));
        let place = |place| self.selected.map(|_| Message::Place(place));
        let [earlier, later] = self.neighbours();
        let keys = [
            ("Up", "Previous passage", row(at.checked_sub(1))),
            ("Down", "Next passage", row(Some(at + 1))),
            ("Left", "Previous chapter", turn(round - 1)),
            ("Right", "Next chapter", turn(round + 1)),
            ("Enter", "Write", Some(Message::Write)),
            ("Alt+Up", "Tell it earlier", earlier.map(Message::Swap)),
            ("Alt+Down", "Tell it later", later.map(Message::Swap)),
            ("l", "Tell it in full", place(Prominence::Leading)),
            ("e", "Tell it under Elsewhere", place(Prominence::Elsewhere)),
            ("o", "Omit it", place(Prominence::Omitted)),
            ("n", "Add a passage", Some(Message::Add)),
            ("u", "List the unwritten passages", Some(Message::List(List::Unwritten))),
        ];
        Shortcut::possible(keys)
    }
}

/// In our templates if the GM's have a fault, and then with that fault.
fn outline_of(campaign: &Campaign, round: Round) -> Result<(Option<Outline>, Option<String>)> {
    let templates = Templates::load(publish::template_folder(campaign)?.as_deref());
    let edition = campaign.edition(Audience::Gm)?;
    let outline = templates.and_then(|templates| chronicle::outline(&edition, &templates, round));
    let fault = outline.as_ref().err().map(ToString::to_string);
    Ok((outline.or_else(|_| chronicle::outline(&edition, &Templates::ours(), round)).ok(), fault))
}
