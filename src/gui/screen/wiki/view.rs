//! On the left the notes that would come in, and on the right the form that writes a wiki.

use iced::widget::text::Wrapping;
use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{Message, Notes, Wiki, Writing};
use crate::campaign::wiki::{Arrival, Effect, Preview};
use crate::gui::screen::Tab;
use crate::gui::theme::{GAP, GUTTER, PAD, Tone};
use crate::gui::view::{mark, reader_field, secrecy_picker, secret_mark};
use crate::gui::widget::{
    body, checkbox, chip, header, heading, input, labelled, line, muted, note, page, pager, panel, path_input, primary,
    progress, quiet, rule, scroll, secondary, small, spread, strong, title, toned, unless,
};
use crate::world::{World, text};

const PER_PAGE: usize = 50;
const REMARKS_PER_PAGE: usize = 5;

const GUIDE: [(&str, &str); 4] = [
    (
        "Each note is an article",
        "A note with the name of a society, person, faith, province or war is its own article.",
    ),
    (
        "Links and pictures come along",
        "Both [[links]] and Markdown’s own are read, and pictures that lie in the folder.",
    ),
    (
        "Secrets stay secret",
        "“secret: true” in the front matter, or the tag #secret, hides a note. %%Comments%% and [!secret] callouts become secret sections.",
    ),
    ("Read it again at any time", "Articles are brought up to date, and none is made twice or removed."),
];

impl Wiki {
    pub(super) fn page<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let panels = row![panel(self.notes.view(world)), panel(self.writing.view(world)).width(330)];
        page(
            header(title("Notes and wikis"), secondary("To the lore", Message::Go(Tab::Lore.into()))),
            panels.spacing(GUTTER),
        )
    }
}

impl Notes {
    fn view<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let path = input("A folder of Markdown notes, such as an Obsidian vault", &self.path, Message::NotesPath);
        let read = unless(
            secondary("Read", Message::ReadNotes),
            self.path.trim().is_empty().then_some("Give a folder's path first."),
        );
        let source = spread(path_input(path.on_submit(Message::ReadNotes), Message::BrowseNotes), read);
        let rest: Element<'a, Message> = match (&self.progress, &self.folder, &self.preview) {
            (Some(work), ..) => progress("Reading the notes…", work, Message::CancelReading),
            (_, None, _) => guide(),
            (_, Some(Err(cause)), _) | (_, _, Some(Err(cause))) => note(cause.as_str(), Tone::Bad).into(),
            (_, _, None) => muted("Holding the notes beside the articles…").into(),
            (_, _, Some(Ok(preview))) => self.verdict(preview, world),
        };
        column![heading("Import notes"), source, rest].spacing(12).into()
    }

    fn verdict<'a>(&'a self, preview: &'a Preview, world: &'a World) -> Element<'a, Message> {
        let is_ready = self.ready().is_some();
        let left_out = (!preview.left_out.is_empty())
            .then(|| toned(strong(format!("{} left out.", preview.left_out.len())), Tone::Bad));
        let more = if is_ready || preview.arrivals.is_empty() { "" } else { " The campaign has all of this." };
        let headline = line(row![strong(format!("Notes: {}.{more}", preview.tally().summary())), left_out]);
        let button = primary("Import the notes", Message::Import).on_press_maybe(is_ready.then_some(Message::Import));
        let has_new = preview.arrivals.iter().any(|it| it.effect == Effect::New);
        let who = has_new.then(|| {
            line(row![
                muted("Who knows a new article, unless its note says"),
                secrecy_picker(&self.secrecy, world, Message::Secrecy)
            ])
            .wrap()
        });

        let faults = preview.left_out.iter().map(|it| (format!("{} is left out. {}", it.file, it.cause), Tone::Bad));
        let remarks = faults.chain(preview.warnings.iter().map(|it| (it.clone(), Tone::Warn)));
        let remarks = remarks.skip(self.remarks_page * REMARKS_PER_PAGE).take(REMARKS_PER_PAGE);
        let remarks = column(remarks.map(|(words, tone)| note(words, tone).padding([4, 10]).into()));
        let turn = pager(
            self.remarks_page,
            REMARKS_PER_PAGE,
            preview.left_out.len() + preview.warnings.len(),
            Message::TurnRemarks,
        );
        let arrivals = preview.arrivals.iter().skip(self.page * PER_PAGE).take(PER_PAGE);
        let list = column![remarks.push(turn).spacing(4), column(arrivals.map(|it| arrival(it, world))).spacing(GAP)];
        let pages = pager(self.page, PER_PAGE, preview.arrivals.len(), Message::Turn);
        column![spread(headline, button), who, rule(), scroll(list.spacing(GAP)).height(Fill), pages]
            .spacing(GAP)
            .into()
    }
}

fn arrival<'a>(it: &'a Arrival, world: &World) -> Element<'a, Message> {
    let effect = match it.effect {
        Effect::New => chip("new", Tone::Good),
        Effect::Changed => chip("changed", Tone::Warn),
        Effect::Unchanged => chip("unchanged", Tone::Plain),
    };
    let pictures = (it.pictures > 0).then(|| text::count(it.pictures, "picture"));
    let details = [it.kind.clone(), it.file.clone()].into_iter().chain(pictures).filter(|it| !it.is_empty());
    let details = small(details.collect::<Vec<_>>().join(" · ")).wrapping(Wrapping::None);
    let words = container(column![body(it.title.as_str()).wrapping(Wrapping::None), details]).width(Fill).clip(true);
    let sections = mark((it.secret_sections > 0).then(|| text::count(it.secret_sections, "secret section")));
    line(row![container(effect).width(86), words, sections, secret_mark(&it.secrecy, world)]).into()
}

fn guide<'a>() -> Element<'a, Message> {
    let entries = GUIDE.map(|(head, words)| Element::from(column![strong(head), muted(words)].spacing(2)));
    scroll(column![muted("You see what would change before anything does."), rule()].extend(entries).spacing(PAD))
        .into()
}

impl Writing {
    fn view<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let holds_for_gm = "Holds every secret. You can edit it, and read it back.";
        let folder = path_input(input("Beside the campaign", &self.path, Message::WikiPath), Message::BrowseWiki);
        let button: Element<'a, Message> = match &self.progress {
            Some(work) => progress("Writing…", work, Message::CancelWriting),
            None => primary("Write the wiki", Message::Write).into(),
        };
        let outcome = self.outcome.as_ref().map(|outcome| match outcome {
            Ok(wiki) => column![
                small(wiki.summary()),
                quiet("Open the folder", Message::Open(wiki.folder.clone())),
                column(wiki.warnings.iter().map(|warning| note(warning, Tone::Warn).into())).spacing(4),
            ],
            Err(cause) => column![note(cause.as_str(), Tone::Bad)],
        });
        let form = column![
            heading("Write a wiki"),
            muted(
                "A folder of linked Markdown pages with their pictures, which opens in Obsidian: the articles, and every society, person, faith, province and war with its deeds."
            ),
            reader_field(&world.players, self.audience(), holds_for_gm, Message::Audience),
            labelled("Folder", folder).push(self.path.trim().is_empty().then(|| small(self.usual_name(world)))),
            checkbox("Overwrite pages that have been edited", self.overwrites, Message::Overwrite),
            button,
            outcome.map(|it| it.spacing(6)),
        ];
        scroll(form.spacing(12)).into()
    }
}
