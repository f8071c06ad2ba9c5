//! The editor's layout: the particulars on top, the text on the left, and its preview on the right.

use iced::widget::{column, container, opaque, row, space, stack};
use iced::{Element, Fill, FillPortion, padding};

use super::editor::{ABOUT, Editor, Message as Edit, PREVIEW, TEXT, TITLE};
use super::format::Format;
use super::page::{bared_note, secret_section};
use super::{Message, Own, completion, own};
use crate::edition::Exhibit;
use crate::edition::article::Directory;
use crate::gui::screen::Shortcut;
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::view::{Click, audience_secrecy_picker, markup, secrecy_picker};
use crate::gui::widget::{
    self, caps, card, checkbox, chip_button, flow, header, input, italic, keys_first, labelled, line, note, panel,
    pick, primary, quiet, scroll, secondary, small, title,
};
use crate::words::Words;
use crate::world::article::markup::Block;
use crate::world::{ARTICLE_KINDS, KnownTo, PageId, Round, Secrecy, World, text};

/// How many rounds beyond the one in play are on offer.
const ROUNDS_AHEAD: i32 = 20;
const PLACEHOLDER: &str = "Write here. Type [[ to link to any name. ## starts a heading, - a list and > a quotation.";

fn edit(message: Edit) -> Message {
    own(Own::Edit(message))
}

pub fn shortcuts() -> Vec<Shortcut<Message>> {
    vec![
        Shortcut::new("Ctrl+Enter", "Save the article", own(Own::Save)),
        Shortcut::new("Ctrl+S", "Save the article", own(Own::Save)),
        Shortcut::new("Ctrl+B", "Bold", edit(Edit::Format(Format::Bold))),
        Shortcut::new("Ctrl+I", "Italic", edit(Edit::Format(Format::Italic))),
        Shortcut::new("Ctrl+U", "Make the selection a secret section", edit(Edit::Hide(Secrecy::GM))),
        Shortcut::new("Escape", "Close the editor, and keep the draft", own(Own::Close)),
    ]
}

impl Editor {
    pub fn view<'a>(
        &'a self,
        pictures: &[Exhibit],
        world: &'a World,
        directory: &'a Directory,
    ) -> Element<'a, Message> {
        let name = if self.page.is_none() { "New article".into() } else { text::shortened(&self.heading, 40) };
        let buttons = line(row![secondary("Cancel", own(Own::Close)), primary("Save", own(Own::Save))]);
        let typing = self.text.view(PLACEHOLDER, |it| edit(Edit::Text(it))).id(TEXT).height(Fill);
        let bared = bared_note(&self.bared_names(world, directory));
        // The warning comes and goes after the field, which so keeps its cursor.
        let left = column![toolbar(world), typing, bared].spacing(GAP).width(FillPortion(1));
        let suggestions = (!self.suggestions.is_empty()).then(|| {
            let names =
                completion::view((&self.suggestions, self.lit), world, directory, |at| edit(Edit::Take(Some(at))));
            let hint = small("↑ ↓ choose · ↵ takes it · Esc closes");
            opaque(card(names.push(container(hint).padding([4, 8])), true).padding(6).max_width(400))
        });
        let preview = panel(scroll(self.preview_view(pictures, world, directory)).id(PREVIEW))
            .padding(padding::all(20).top(12).right(8));
        let right = stack![preview, suggestions.unwrap_or_else(|| space().into())].width(FillPortion(1));
        let content = column![self.particulars_view(world, directory), row![left, right].spacing(GUTTER)];
        let is_suggesting = !self.suggestions.is_empty();
        keys_first(widget::page(header(title(name), buttons), content.spacing(GUTTER)), move |key| match key {
            _ if !is_suggesting => None,
            "Up" => Some(edit(Edit::Light(-1))),
            "Down" => Some(edit(Edit::Light(1))),
            "Enter" | "Tab" => Some(edit(Edit::Take(None))),
            "Escape" => Some(edit(Edit::Dismiss)),
            _ => None,
        })
    }

    fn particulars_view<'a>(&'a self, world: &'a World, directory: &'a Directory) -> Element<'a, Message> {
        let it = &self.particulars;
        let has_title = self.page.is_none_or(|id| matches!(id, PageId::Article(_)));
        let name = input("The Drowned God", &it.title, |it| edit(Edit::Title(it))).id(TITLE).serif();
        let others = input("With commas between", &self.other_names, |it| edit(Edit::OtherNames(it)));
        let from = (1..=world.today.max(self.from).0 + ROUNDS_AHEAD).rev().map(Round);
        let from = from.map(|round| (round, format!("Round {round} · {}", world.calendar.years(round))));
        let fields = row![
            has_title.then(|| labelled("Title", name).width(FillPortion(3))),
            labelled("Other names", others).width(FillPortion(3)),
            labelled("Kind", self.kinds(directory)).width(FillPortion(2)),
            labelled(self.meaning_of_round(), pick(from, Some(self.from), |it| edit(Edit::From(it))).width(Fill))
                .width(250),
        ];
        let about = it.about.iter().enumerate().map(|(at, name)| {
            let page = directory.resolve(name, self.from).and_then(|id| directory.head(id));
            let tone = page
                .map_or(Tone::Warn, |it| if it.secrecy.is_public(world.today) { Tone::Plain } else { Tone::Secret });
            chip_button(format!("{name} ×"), tone, edit(Edit::NotAbout(at))).into()
        });
        let further = input("Add a name", &self.about, |it| edit(Edit::About(it))).id(ABOUT).compact().width(150);
        let choices = row![
            small("About"),
            container(flow(about.chain([further.on_submit(edit(Edit::Take(None))).into()]))).width(Fill),
            checkbox("In the book’s gazetteer", it.in_gazetteer, |it| edit(Edit::Gazetteer(it))),
            secrecy_picker(&self.secrecy, world, |it| edit(Edit::Secrecy(it))),
        ];
        let caution = self.caution().map(|words| note(words, Tone::Warn));
        card(column![fields.spacing(GAP), line(choices), caution].spacing(10), false).padding([10, 14]).into()
    }

    fn meaning_of_round(&self) -> &'static str {
        match self.written {
            _ if !self.is_stored() => "Known from",
            Some(written) if written == self.from => "Corrects the text of",
            _ if self.dates.contains(&self.from) => "Takes the place of the text of",
            _ => "The old text stays, and this holds from",
        }
    }

    /// Ours, and those that the GM has made up.
    fn kinds<'a>(&self, directory: &Directory) -> Element<'a, Message> {
        let used = directory.all().filter_map(|head| head.article.as_ref()).map(|it| it.particulars.kind.as_str());
        let mut made_up: std::collections::BTreeSet<&str> = used.chain([self.particulars.kind.as_str()]).collect();
        made_up.retain(|kind| !kind.is_empty() && !ARTICLE_KINDS.contains(kind));
        let none =
            text::capitalised(self.page.filter(|id| !matches!(id, PageId::Article(_))).map_or("other", PageId::noun));
        let kinds = ARTICLE_KINDS.into_iter().chain(made_up).map(|kind| (kind.to_owned(), text::capitalised(kind)));
        let kinds: Vec<_> = kinds.filter(|(kind, label)| *label != none || *kind == self.particulars.kind).collect();
        let kinds = pick(kinds.into_iter().chain([(String::new(), none)]), Some(self.particulars.kind.clone()), |it| {
            edit(Edit::Kind(it))
        });
        kinds.or_typed("A kind of my own:", |it| edit(Edit::Kind(it))).width(Fill).into()
    }

    fn preview_view<'a>(
        &'a self,
        pictures: &[Exhibit],
        world: &'a World,
        directory: &Directory,
    ) -> Element<'a, Message> {
        let sections = match &self.preview {
            Ok(sections) => sections,
            Err(refusal) => return column![caps("Preview"), note(refusal.to_string(), Tone::Warn)].spacing(GAP).into(),
        };
        let one = |(at, (secrecy, blocks)): (usize, &'a (Secrecy, Vec<Block>))| {
            // A link is not followed from here, which would close the editor.
            let text = markup(blocks, pictures, directory, world).map(|click| match click {
                Click::Link(_) => edit(Edit::Dismiss),
                Click::Picture(_) => own(Own::Follow(click)),
            });
            let who = audience_secrecy_picker(secrecy, world, move |it| edit(Edit::SectionSecrecy(at, it)));
            if secrecy.known_to == KnownTo::All { text } else { secret_section(who, text) }
        };
        let blank =
            sections.iter().all(|(_, blocks)| blocks.is_empty()).then(|| italic("The page appears here as you write."));
        let parts = column![caps("Preview"), blank].extend(sections.iter().enumerate().map(one));
        parts.spacing(14).padding(padding::right(GAP)).into()
    }
}

fn toolbar<'a>(world: &World) -> Element<'a, Message> {
    let formats = Format::ALL.iter().map(|format| quiet(format.label(), edit(Edit::Format(*format))).into());
    let players = world.players.iter().map(|it| (Secrecy::among([it.id]), format!("Known to {}", it.name)));
    let secret =
        pick([(Secrecy::GM, "The GM alone".into())].into_iter().chain(players), None, |it| edit(Edit::Hide(it)));
    row(formats).push(secret.placeholder("Secret section ▾").chip(Tone::Secret)).wrap().vertical_spacing(4).into()
}
