//! One page: its heading, its text with the secret sections marked, the box beside it, and its events.

use std::collections::BTreeSet;

use iced::widget::{Column, column, container, row, space};
use iced::{Element, Fill, Length, Pixels, Theme, padding};

use super::editor::Purpose;
use super::pictures::Pictures;
use super::{Lore, Message, Own, PAGE, own};
use crate::campaign::article::Command;
use crate::campaign::{Result, relation, society};
use crate::chronicle::{self, Templates};
use crate::edition::Edition;
use crate::edition::article::{ArticlePage, Directory, PageHead, PageLine, PagePart};
use crate::edition::marks::secret_words;
use crate::gui::screen::sheet::{own_fields, run};
use crate::gui::screen::{Place, Shortcut};
use crate::gui::theme::{GAP, PAD, RADIUS, Tone, colours};
use crate::gui::view::{arms, mark, markup, secrecy_picker, secret_frame, secret_mark};
use crate::gui::widget::{
    body, caps, chip_button, flow, italic, line, link, muted, note, pick, quiet, rule, scroll, section, small, spread,
    strong, title,
};
use crate::world::article::links;
use crate::world::article::markup::Link;
use crate::world::{FactId, HeldField, Id, KnownTo, PageId, Particulars, Round, Secrecy, Treaty, World, text};

pub const EVENTS_PER_PAGE: usize = 8;
/// Of mentions, and of links to nothing.
const LISTED: usize = 30;
/// Of the text and the box together. A longer line is tiring to read.
const WIDEST: f32 = 960.0;
/// In less room than this, the box goes under the text.
const NARROW: f32 = 640.0;
const BOX: f32 = 204.0;

pub struct Reading {
    pub page: ArticlePage,
    pub pictures: Pictures,
    facts: Vec<PageLine>,
    /// What the chronicle calls a war that the GM has not named.
    coined: Option<(Id<Treaty>, String)>,
    fields: Vec<HeldField>,
    /// One more than are listed, if there are more.
    mentions: Vec<PageHead>,
    /// The names that its links give and nothing bears.
    missing: BTreeSet<String>,
    /// The secret names that its links show to somebody who has not heard them.
    bared: BTreeSet<String>,
}

impl Reading {
    /// `before` is an earlier reading of the page, if nothing has been written since.
    pub fn of(
        page: ArticlePage,
        before: Option<Self>,
        edition: &Edition,
        directory: &Directory,
        world: &World,
    ) -> Result<Self> {
        let id = page.head.id;
        let round = page.written.unwrap_or(directory.round);
        let names = page.parts.iter().flat_map(|part| links::scan(&part.text)).map(|link| link.name);
        let missing = names.filter(|name| matches!(directory.link(name, round), Some(Link::Missing(_))));
        let missing = missing.map(String::from).collect();
        let mut bared = BTreeSet::new();
        for part in &page.parts {
            let readers = Secrecy { prepared: true, ..page.head.secrecy.narrowed(&part.secrecy) };
            let names = directory.names_shown(&part.text, round).filter(|it| world.is_narrower(&it.secrecy, &readers));
            bared.extend(names.map(|it| it.name.clone()));
        }
        let mentions = edition.mentions(directory, id, LISTED + 1)?;
        let pictures = Pictures::of(&page, edition, directory.round)?;
        let fields = page.head.field_owner().map_or(Ok(Vec::new()), |owner| edition.fields(owner, world.round))?;
        let coined = before.map_or_else(|| coined_name(id, edition), |before| Ok(before.coined))?;
        Ok(Self { pictures, fields, facts: edition.page_lines(id, world)?, coined, mentions, missing, bared, page })
    }

    /// What the GM can do to it. The first has a button of its own.
    pub fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let id = self.page.head.id;
        let edit = own(Own::Open(Purpose::Edit));
        let Some(article) = &self.page.head.article else { return vec![Shortcut::new("e", "Write its article", edit)] };
        let in_gazetteer = !article.particulars.in_gazetteer;
        let gazetteer = run(Command::Describe(id, Particulars { in_gazetteer, ..article.particulars.clone() }));
        let this_text = self.page.written.filter(|_| self.page.dates.len() > 1);
        let mut all = vec![
            Shortcut::new("e", "Edit the article", edit),
            Shortcut::new("r", "Rewrite it from a later round", own(Own::Open(Purpose::Rewrite))),
            Shortcut::verb(
                if in_gazetteer { "Put it in the gazetteer" } else { "Leave it out of the gazetteer" },
                gazetteer,
            ),
        ];
        all.extend(
            this_text.map(|round| Shortcut::verb("Remove this text of it", run(Command::RemoveText(id, round)))),
        );
        all.push(Shortcut::verb("Remove the article", run(Command::Remove(id))));
        all
    }
}

fn coined_name(id: PageId, edition: &Edition) -> Result<Option<(Id<Treaty>, String)>> {
    let PageId::War(key) = id else { return Ok(None) };
    let Some(war) = edition.war(key)?.filter(|war| war.name.is_empty()) else { return Ok(None) };
    // The page reads as well without it, and the Chronicle screen shows what went wrong.
    let mut names = chronicle::coined_war_names(edition, &Templates::ours(), |page| page == id).unwrap_or_default();
    Ok(names.remove(&id).map(|name| (war.id, name)))
}

/// The frame of a secret section, under its mark.
pub fn secret_section<'a, M: 'a>(head: impl Into<Element<'a, M>>, text: Element<'a, M>) -> Element<'a, M> {
    secret_frame(column![head.into(), text].spacing(GAP)).padding([10, 14]).into()
}

/// None if no secret name is shown.
pub fn bared_note<'a>(names: &BTreeSet<impl AsRef<str> + Ord>) -> Option<Element<'a, Message>> {
    let first = names.first()?.as_ref();
    let names = text::list(names.iter().map(|name| text::quoted(name.as_ref())));
    let words = format!(
        "This tells {names} to players who have not heard it. Put the sentence in a secret section, or write \
         [[{first}|other words]]."
    );
    Some(note(words, Tone::Warn).into())
}

fn to_page<'a>(words: &'a str, id: PageId) -> Element<'a, Message> {
    link(words, own(Own::Choose(id, None))).into()
}

impl Lore {
    pub(super) fn page_view<'a>(
        &'a self,
        reading: &'a Reading,
        world: &'a World,
        directory: &'a Directory,
        room: f32,
    ) -> Element<'a, Message> {
        let page = &reading.page;
        let is_narrow = room < NARROW;
        let bared = bared_note(&reading.bared).filter(|_| self.view.is_gm());
        let text = column![bared, reading.pictures.across(world)]
            .extend(page.parts.iter().map(|part| self.part(part, reading, world, directory)));
        let unwritten = page.parts.is_empty().then(|| match page.dates.first() {
            Some(first) if page.written.is_none() => italic(format!("Nothing is written of this until round {first}.")),
            _ => italic("Nothing is written of this yet."),
        });
        let events = (!self.passages.listed.is_empty()).then(|| {
            let passages = self.passages.view(&self.view, world, Own::TurnEvents);
            column![rule(), section("In the history", passages)].spacing(PAD).padding(padding::top(PAD))
        });
        let under = is_narrow.then(|| self.beside(reading, world, Fill)).flatten();
        let beside = (!is_narrow).then(|| self.beside(reading, world, BOX.into())).flatten();
        let main = text.push(unwritten).push(under).push(events).spacing(14).width(Fill);
        let content = column![self.heading(reading, world, is_narrow), rule(), row![main, beside].spacing(24)];
        let content = container(content.spacing(14).max_width(WIDEST)).padding(padding::right(GAP)).center_x(Fill);
        scroll(content).id(PAGE).into()
    }

    fn heading<'a>(&'a self, reading: &'a Reading, world: &'a World, is_narrow: bool) -> Column<'a, Message> {
        let head = &reading.page.head;
        let back = (!self.trail.is_empty()).then(|| quiet("‹ Back", own(Own::Back)));
        let shield =
            head.id.subject().and_then(|it| world.society(it.society()?)).map(|it| arms(&it.record.arms, 52.0));
        let also = Some(head.other_names()).filter(|names| !names.is_empty());
        let also =
            also.map(|names| italic(format!("Also called {}", text::list(names.iter().map(|it| text::running(it))))));
        let name = column![title(head.title.as_str()).size(34).line_height(Pixels(40.0)), also].width(Fill);
        let kind = line(row![back, caps(head.kind())]);
        let name = line(row![shield, name]).spacing(12);
        let tools = self.tools(reading, world);
        if is_narrow { column![kind, name, tools] } else { column![spread(kind, tools), name] }.spacing(4)
    }

    fn tools<'a>(&'a self, reading: &'a Reading, world: &'a World) -> Element<'a, Message> {
        let head = &reading.page.head;
        if !self.view.is_gm() {
            return row![space().height(24), secret_mark(&head.secrecy, world)].into();
        }
        let id = head.id;
        let own_secrecy = head.article.as_ref().map(|article| &article.secrecy);
        let chosen = own_secrecy.map(|it| secrecy_picker(it, world, move |it| run(Command::SetSecrecy(id, it))));
        let words = |secrecy: &Secrecy| secret_words(secrecy, world);
        let narrower = words(&head.secrecy).filter(|all| own_secrecy.and_then(words).as_ref() != Some(all));
        let mut offers = reading.shortcuts().into_iter().filter_map(|it| Some((it.label, it.message?)));
        let first = offers.next().map(|(label, press)| chip_button(label, Tone::Plain, press));
        let (labels, presses): (Vec<String>, Vec<Message>) = offers.unzip();
        let more = (!labels.is_empty()).then(|| {
            pick(labels.into_iter().enumerate(), None, move |at| presses[at].clone())
                .placeholder("More ▾")
                .chip(Tone::Plain)
        });
        let picture =
            reading.pictures.sitting.clone().map(|it| chip_button("Picture", Tone::Plain, Message::Go(it.into())));
        line(row![mark(narrower), chosen, first, picture, more]).wrap().vertical_spacing(6).into()
    }

    fn part<'a>(
        &self,
        part: &'a PagePart,
        reading: &Reading,
        world: &'a World,
        directory: &Directory,
    ) -> Element<'a, Message> {
        let text = markup(&part.blocks, &reading.pictures.in_text, directory, world).map(|link| own(Own::Follow(link)));
        if part.secrecy.known_to == KnownTo::All {
            return text;
        }
        if !self.view.is_gm() {
            return secret_section(row![secret_mark(&part.secrecy, world)], text);
        }
        let fact = FactId::ArticleSection(part.section);
        let set = move |secrecy| run(society::Command::SetSecrecy(fact, secrecy));
        let out = Secrecy { revealed: Some(world.today), ..part.secrecy.clone() };
        let let_out = part.secrecy.is_secret(world.today).then(|| quiet("Let it out now", set(out)));
        secret_section(spread(secrecy_picker(&part.secrecy, world, set), row![let_out]), text)
    }

    /// None if it would be empty.
    fn beside<'a>(&'a self, reading: &'a Reading, world: &'a World, width: Length) -> Option<Element<'a, Message>> {
        let heads = |label: &str, heads: &'a [PageHead]| {
            let one =
                |head: &'a PageHead| column![to_page(&head.title, head.id), secret_mark(&head.secrecy, world)].into();
            let more = (heads.len() > LISTED).then(|| muted("and more"));
            (!heads.is_empty())
                .then(|| section(label, column(heads.iter().take(LISTED).map(one)).push(more).spacing(3)))
        };
        let make = |name: &'a String| {
            quiet(format!("+ {}", text::shortened(name, 22)), Message::Go(Place::NewArticle(name.clone())))
        };
        let missing = column(reading.missing.iter().take(LISTED).map(|name| make(name).into()));
        let owner = reading.page.head.field_owner();
        let parts = [
            reading.pictures.at_the_side(world),
            self.subject(reading, world),
            self.coined(reading),
            owner
                .and_then(|owner| own_fields(&self.view, world, owner, &reading.fields))
                .map(|own| section("Fields", own)),
            heads("About", &reading.page.about),
            self.dates(&reading.page, world),
            reading.pictures.list().filter(|_| self.view.is_gm()),
            heads("Mentioned in", &reading.mentions),
            (!reading.missing.is_empty()).then(|| section("Not written yet", missing)),
        ];
        let parts: Vec<Element<'a, Message>> = parts.into_iter().flatten().map(|part| part.spacing(4).into()).collect();
        let tinted = |theme: &Theme| container::background(colours(theme).page).border(iced::border::rounded(RADIUS));
        (!parts.is_empty()).then(|| container(column(parts).spacing(PAD)).padding(14).width(width).style(tinted).into())
    }

    fn coined<'a>(&self, reading: &'a Reading) -> Option<Column<'a, Message>> {
        let (war, name) = reading.coined.as_ref()?;
        let take = run(relation::Command::Name(*war, name.clone()));
        let take = self.view.is_gm().then(|| chip_button("Give it that name", Tone::Plain, take));
        Some(section("In the chronicle", column![body(name.as_str()), take].spacing(6)))
    }

    fn subject<'a>(&'a self, reading: &'a Reading, world: &World) -> Option<Column<'a, Message>> {
        let (words, place) = match reading.page.head.id {
            PageId::Article(_) => return None,
            PageId::Society(id) => ("Open the sheet", Place::Society(id)),
            PageId::Person(id) => ("Open the sheet", Place::Person(id)),
            PageId::Faith(id) => ("See its course", Place::Faith(id)),
            PageId::Province(id) => ("See it on the map", Place::Province(id, Some(world.round))),
            PageId::War(key) => ("See its course", Place::War(key)),
        };
        let group = |lines: &'a [PageLine]| {
            let one = |it: &'a PageLine| {
                let words = it.page.map_or_else(|| body(it.words.as_str()).into(), |id| to_page(&it.words, id));
                column![spread(words, muted(it.aside)), mark(it.mark.clone())].into()
            };
            column![small(lines[0].label.as_str())].extend(lines.iter().map(one)).into()
        };
        let lines = column(reading.facts.chunk_by(|a, b| a.label == b.label).map(group));
        let open = flow([chip_button(words, Tone::Plain, Message::Go(place)).into()]);
        Some(section(format!("In {}", world.years()), lines.push(open).spacing(6)))
    }

    fn dates<'a>(&self, page: &ArticlePage, world: &World) -> Option<Column<'a, Message>> {
        let one = |round: &Round| -> Element<'a, Message> {
            let words = format!("{} · round {round}", world.calendar.year(world.calendar.first_year(*round)));
            let is_prepared = page.parts.iter().any(|part| part.secrecy.prepared);
            match page.written == Some(*round) {
                true => column![strong(words), mark(is_prepared.then(|| "Prepared".into()))].into(),
                false => link(words, own(Own::Choose(page.head.id, Some(*round)))).into(),
            }
        };
        let label = if page.dates.len() > 1 { "Written and rewritten" } else { "Written" };
        (!page.dates.is_empty()).then(|| section(label, column(page.dates.iter().map(one)).spacing(3)))
    }
}
