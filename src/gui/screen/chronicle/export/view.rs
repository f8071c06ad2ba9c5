//! How the export form looks, and the files that it has written.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::{Export, Kind, Message, OUTCOME};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::reader_field;
use crate::gui::widget::{
    caps, flow, input, labelled, link, note, path_input, pick, primary, progress, quiet, scroll, secondary, small,
    spread, tabs, unless,
};
use crate::press::Paper;
use crate::publish::{Readers, Written};
use crate::words::Words;
use crate::world::{World, text};

impl Export {
    pub fn view(&self) -> Element<'_, Message> {
        let Some(world) = &self.world else { return column![].into() };
        let readers = (self.kind != Kind::Crib)
            .then(|| reader_field(&world.players, self.audience(), "Holds every secret.", Message::Audience));
        let (label, hint) =
            if self.kind == Kind::Map { ("Round", "This one") } else { ("Rounds", "All, or such as 3-5") };
        let rounds =
            self.takes_rounds().then(|| labelled(label, input(hint, &self.rounds, Message::Rounds)).width(Fill));
        let societies = world.societies.iter().map(|society| (Some(society.id), &*society.name));
        let society =
            pick([(None, "Every society")].into_iter().chain(societies), Some(self.society), Message::Society);
        let scope = self
            .takes_society()
            .then(|| row![rounds, labelled("Society", society.width(Fill)).width(Fill)].spacing(GAP));
        let papers = tabs(Paper::ALL.iter().map(|&paper| (paper, paper.label())), self.paper, Message::Paper);
        let formats = tabs(self.formats().iter().map(|&format| (format, format.label())), self.format, Message::Format);
        let file = path_input(input("Beside the campaign", &self.file, Message::File), Message::Browse);
        let name = self.file.trim().is_empty().then(|| small(self.default_name(self.readers())));
        let kinds = Kind::ALL.iter().filter(|kind| world.land.is_some() || !kind.needs_a_map());
        let papers = (self.kind != Kind::Map).then(|| labelled("Paper", papers).width(140));
        let lore = self.lore.view(self.kind == Kind::Sheets).filter(|_| matches!(self.kind, Kind::Book | Kind::Sheets));
        let form = column![
            tabs(kinds.map(|&kind| (kind, kind.label())), self.kind, Message::Kind),
            readers,
            scope,
            lore.map(|form| form.map(Message::Lore)),
            self.order().err().map(|refusal| note(refusal.to_string(), Tone::Bad)),
            row![papers, labelled("Format", formats).width(Fill)].spacing(GAP),
            labelled("File", file).push(name),
            self.buttons(world),
            self.outcome.as_ref().map(|it| container(outcome(it)).id(OUTCOME)),
        ];
        scroll(form.spacing(12)).into()
    }

    fn buttons(&self, world: &World) -> Element<'_, Message> {
        if let Some(work) = &self.progress {
            return progress("Exporting…", work, Message::Cancel);
        }
        let [replaces, replaces_each] = self.replaces;
        let one =
            primary(if replaces { "Export, replacing the file" } else { "Export" }, Message::Start(self.readers()));
        let each = (self.kind != Kind::Crib).then(|| {
            let words = if replaces_each { "Replace every player’s copy" } else { "Export every player’s copy" };
            let each = secondary(words, Message::Start(Readers::EachPlayer));
            unless(each, world.players.is_empty().then_some("This campaign has no players yet."))
        });
        flow([one.into()].into_iter().chain(each))
    }
}

fn outcome(outcome: &std::result::Result<Vec<Written>, String>) -> Column<'_, Message> {
    let files = match outcome {
        Ok(files) => files,
        Err(cause) => return column![note(cause, Tone::Bad)],
    };
    let rows = files.iter().map(|file| {
        let name = file.path.file_name().unwrap_or_default().display().to_string();
        let pages = small(file.pages.map_or(String::new(), |pages| text::count(pages, "page")));
        Element::from(spread(link(name, Message::Open(file.path.clone())), pages))
    });
    let folder = files
        .first()
        .and_then(|file| file.path.parent())
        .map(|folder| quiet("Open the folder", Message::Open(folder.into())));
    let warnings = Written::all_warnings(files).into_iter().map(|warning| note(warning, Tone::Warn).into());
    column![spread(caps("Written"), row![folder]), column(rows).spacing(4)].extend(warnings).spacing(6)
}
