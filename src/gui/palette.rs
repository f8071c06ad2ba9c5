//! The command palette: one field that finds anything in the campaign and does anything that a screen offers.

use std::collections::HashSet;

use iced::widget::{column, container, mouse_area, opaque, row};
use iced::{Element, Fill};

use super::app;
use super::screen::{Place, Shortcut};
use super::theme::Tone;
use super::view::secret_words;
use super::widget::{body, card, chip, input, key_name, keys_first, line, list_row, muted, small};
use crate::campaign::Result;
use crate::chronicle::Sentences;
use crate::edition::Edition;
use crate::edition::past::{Found, Hit};
use crate::words::Words;
use crate::world::{Audience, Secrecy, World, text};

pub const FIELD: &str = "palette";
const ROWS: usize = 9;
/// Of the full-text search. The History screen has the rest.
const HITS: usize = 20;
/// Of the latest unwritten events, likewise.
const TOLD: usize = 60;

pub struct Palette {
    query: String,
    verbs: Vec<Line>,
    found: Vec<Line>,
    lit: usize,
    failed: bool,
    sentences: Option<Sentences>,
}

#[derive(Clone)]
struct Line {
    label: String,
    /// Its key, or what sort of thing it is.
    aside: String,
    /// Who knows it, if that is not everybody.
    secret: Option<String>,
    message: app::Message,
}

#[derive(Clone, Debug)]
pub enum Message {
    Query(String),
    Move(isize),
    Take(Option<usize>),
}

/// Lower is better: the label starts with the query, a word of it does, or it merely holds every word of the query.
fn rank(label: &str, query: &str) -> Option<u8> {
    let label = text::fold(label);
    let starts = |word: &str| label.split(|c: char| !c.is_alphanumeric()).any(|part| part.starts_with(word));
    let mut words = query.split_whitespace();
    if label.starts_with(query) {
        Some(u8::from(label != query))
    } else if words.clone().all(starts) {
        Some(2)
    } else {
        words.all(|word| label.contains(word)).then_some(3)
    }
}

fn leading(label: impl Into<String>, aside: impl Into<String>, place: Place) -> Line {
    Line { label: label.into(), aside: aside.into(), secret: None, message: app::Message::Go(place) }
}

/// The societies, the living and this round's events, which are ranked among the commands by name.
fn at_hand(world: &World) -> Vec<Line> {
    let societies = world.societies.iter().map(|society| {
        leading(&society.name, "society", Place::Society(society.id)).known(&world.who_knows_name(society.id), world)
    });
    let persons = world.persons.iter().map(|person| {
        leading(&person.name, "person", Place::Person(person.id)).known(&world.who_knows_name(person.id), world)
    });
    let events = world.events.iter().map(|event| {
        leading(world.headline(event), "this round", Place::Event(event.id)).known(&world.who_knows(event), world)
    });
    let faiths = world.faiths_founded().map(|faith| {
        leading(&faith.name, faith.kind.key(), Place::Faith(faith.id)).known(&world.who_knows(faith), world)
    });
    societies.chain(persons).chain(faiths).chain(events).collect()
}

/// Provinces, towns and labels, by the names that they have now.
fn places(edition: &Edition, world: &World) -> Result<Vec<Line>> {
    let line = |it: &Hit| leading(&it.title, it.found.key(), it.into()).known(&it.secrecy, world);
    Ok(edition.places()?.iter().filter(|it| it.excerpt.is_empty()).map(line).collect())
}

impl Line {
    fn known(self, secrecy: &Secrecy, world: &World) -> Self {
        Self { secret: secret_words(secrecy, world), ..self }
    }

    /// In a player's view, nothing is offered that leads to the GM's screens.
    fn suits(&self, audience: Audience) -> bool {
        audience == Audience::Gm || !matches!(&self.message, app::Message::Go(place) if !place.has_players_view())
    }
}

impl Palette {
    pub fn new(shortcuts: Vec<Shortcut<app::Message>>) -> Self {
        let verb = |Shortcut { key, label, message }: Shortcut<app::Message>| {
            let message = message.filter(|message| !matches!(message, app::Message::Find))?;
            Some(Line { label, aside: key.map(key_name).unwrap_or_default(), secret: None, message })
        };
        let mut labels = HashSet::new();
        let verbs = shortcuts.into_iter().filter_map(verb);
        let verbs: Vec<_> = verbs.filter(|verb| labels.insert(verb.label.clone())).collect();
        Self { query: String::new(), found: verbs.clone(), verbs, lit: 0, failed: false, sentences: None }
    }

    /// Returns what was chosen, if anything was.
    pub fn update(&mut self, message: Message, edition: Option<Result<Edition>>) -> Option<app::Message> {
        match message {
            Message::Query(query) => {
                self.query = query;
                self.lit = 0;
                self.found.clear();
                // The cause may quote the file, so it is left to the window's banner.
                self.failed = edition.transpose().and_then(|edition| self.search(edition.as_ref())).is_err();
            }
            Message::Move(by) => {
                self.lit = (self.lit as isize + by).rem_euclid(self.found.len().max(1) as isize) as usize
            }
            Message::Take(None) if self.failed => return self.update(Message::Query(self.query.clone()), edition),
            Message::Take(row) => return self.found.get(row.unwrap_or(self.lit)).map(|line| line.message.clone()),
        }
        None
    }

    fn search(&mut self, edition: Option<&Edition>) -> Result<()> {
        let query = text::fold(self.query.trim());
        // Our commands say "add" and "write" for these.
        let command = ["new ", "create "].iter().find_map(|verb| query.strip_prefix(verb)).unwrap_or(&query);
        let audience = edition.map_or(Audience::Gm, Edition::audience);
        let edition = edition.filter(|_| !query.is_empty());
        let world = edition.map(|edition| edition.world_of(None)).transpose()?;
        let mut things = world.as_deref().map(at_hand).unwrap_or_default();
        let mut hits = Vec::new();
        if let Some((edition, world)) = edition.zip(world.as_deref()) {
            things.extend(places(edition, world)?);
            hits = edition.search(self.query.trim(), HITS)?;
            if self.sentences.is_none() {
                self.sentences.insert(Sentences::new(edition)).read_on(edition, TOLD)?;
            }
            self.sentences.iter().for_each(|sentences| sentences.add_to(&mut hits, &query, HITS));
            let titles = hits.iter().filter(|hit| matches!(hit.found, Found::Article(..)) && hit.excerpt.is_empty());
            things.extend(titles.map(|hit| leading(&hit.title, "article", hit.into()).known(&hit.secrecy, world)));
        }
        let lines = things.into_iter().filter(|line| line.suits(audience)).chain(self.verbs.iter().cloned());
        let mut ranked: Vec<_> =
            lines.filter_map(|line| Some((rank(&line.label, &query).or(rank(&line.label, command))?, line))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        self.found = ranked.into_iter().map(|(_, line)| line).take(100).collect();
        if let Some(world) = world {
            let words = self.query.trim();
            for hit in hits {
                let place = Place::from(&hit);
                let leads_there = |line: &Line| matches!(&line.message, app::Message::Go(listed) if *listed == place);
                if self.found.iter().any(|line| leads_there(line) && line.label == hit.title) {
                    continue;
                }
                let label = match hit.excerpt.as_str() {
                    "" => hit.title,
                    excerpt => format!("{}: {}", hit.title, excerpt.replace('\n', " ")),
                };
                let aside = format!("{} · {}", hit.found.key(), world.calendar.years(hit.round));
                self.found.extend(
                    Some(leading(label, aside, place).known(&hit.secrecy, &world)).filter(|line| line.suits(audience)),
                );
            }
            self.found.push(leading(format!("Search the history for “{words}”"), "", Place::Search(words.into())));
        }
        Ok(())
    }

    pub fn view(&self) -> Element<'_, app::Message> {
        let top = (self.lit + 1).saturating_sub(ROWS);
        let rows = self.found.iter().enumerate().skip(top).take(ROWS).map(|(place, found)| {
            let label =
                container(body(&found.label).wrapping(iced::widget::text::Wrapping::None)).width(Fill).clip(true);
            list_row(
                line(row![label, found.secret.as_ref().map(|words| chip(words, Tone::Secret)), small(&found.aside)]),
                place == self.lit,
                Message::Take(Some(place)),
            )
            .into()
        });
        let field = input("Find a name or a phrase, or say what to do", &self.query, Message::Query).id(FIELD);
        let remark = self
            .failed
            .then_some("The campaign cannot be searched just now. Press Enter to try again.")
            .or(self.found.is_empty().then_some("Nothing fits."));
        let hint = small(format!("↑ ↓ choose among {} · ↵ takes it · Esc closes", self.found.len()));
        let content = column![field.on_submit(Message::Take(None)), column(rows), remark.map(muted), hint].spacing(8);
        // Fixed at the top, so that the field stays put as the list grows and shrinks.
        let placed = container(opaque(card(content, false).padding(12).max_width(620)))
            .padding(iced::padding::top(36))
            .center_x(Fill)
            .height(Fill);
        keys_first(
            mouse_area(Element::from(placed).map(app::Message::Palette)).on_press(app::Message::CloseLayer),
            |key| match key {
                "Escape" | "Ctrl+K" => Some(app::Message::CloseLayer),
                "Up" => Some(app::Message::Palette(Message::Move(-1))),
                "Down" => Some(app::Message::Palette(Message::Move(1))),
                _ => None,
            },
        )
    }
}
