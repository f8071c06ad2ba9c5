//! The Picture screen's layout: the picture, large, beside its form and those that came before it.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{CAPTION, File, Message, PATH, PictureScreen};
use crate::edition::Exhibit;
use crate::gui::theme::{GAP, GUTTER, PAD, Tone};
use crate::gui::view::{secrecy_picker, secret_mark};
use crate::gui::widget::{
    body, empty, header, image, input, labelled, line, list_row, muted, note, page, panel, path_input, pick, primary,
    quiet, scroll, secondary, section, small, title,
};
use crate::world::{Pictured, Round, World};

impl PictureScreen {
    pub(super) fn page(&self) -> Element<'_, Message> {
        let back = secondary("Back", Message::Leave);
        let (Some(world), Some(sitting), Some(owner)) = (&self.world, &self.sitting, &self.owner) else {
            let advice = "Open a person, a society, an article or an event, and choose its picture there.";
            return empty("Nothing is being pictured", advice, Some(back.into()));
        };
        let name = match sitting.name.as_str() {
            "" => format!("The picture of {owner}"),
            name => format!("The picture “{name}” in {owner}"),
        };
        let save =
            primary(if self.is_new() || self.edited.is_none() { "Use this picture" } else { "Save" }, Message::Save);
        let save = save.on_press_maybe(self.command().map(|_| Message::Save));
        let side =
            panel(scroll(column![self.form(world, sitting.of), self.list(world, sitting.of)].spacing(2.0 * PAD)));
        page(header(title(name), line(row![back, save])), row![panel(self.preview()), side.width(400)].spacing(GUTTER))
    }

    fn preview(&self) -> Element<'_, Message> {
        match (&self.file, self.image()) {
            (File::Reading, _) => empty("Reading the picture…", "", None),
            (_, Some(shown)) => container(image(shown, 1600.0, 1600.0)).center(Fill).into(),
            _ => empty(
                "Drop a picture here",
                "It may be a PNG, a JPEG or a WebP. A photograph is turned upright, and its location is not kept.",
                Some(secondary("Choose a file…", Message::Browse).into()),
            ),
        }
    }

    fn form<'a>(&'a self, world: &'a World, of: Pictured) -> Element<'a, Message> {
        let path = input("Type or paste a path, and press Enter", &self.path, Message::Path).id(PATH);
        let path = path_input(path.on_submit(self.typed().unwrap_or(Message::Browse)), Message::Browse);
        let refusal = if let File::Refused(cause) = &self.file { Some(note(cause, Tone::Bad)) } else { None };
        let words =
            |hint, value: &'a str, edit: fn(String) -> Message| input(hint, value, edit).on_submit(Message::Save);
        let round = self.round.unwrap_or(world.today);
        let rounds = (1..=world.today.max(round).0).rev().map(Round).map(|it| (it, dated(world, it)));
        let since = of.event().is_none().then(|| labelled("From", pick(rounds, Some(round), Message::Round)));
        let advice = match of {
            Pictured::Society(_) => {
                Some("It takes the place of the drawn arms. A PNG with a clear ground suits that best.")
            }
            Pictured::Event(_) => Some("Only those who know the event and its result see its picture."),
            _ => None,
        };
        let fields = column![
            labelled(if self.edited.is_some() { "Another picture" } else { "File" }, path),
            refusal,
            labelled("Caption", words("What it shows", &self.caption, Message::Caption).id(CAPTION)),
            labelled("Credit", words("Who made it", &self.credit, Message::Credit)),
            row![since, labelled("Who knows", secrecy_picker(&self.secrecy, world, Message::Secrecy))].spacing(PAD),
            advice.map(muted),
        ];
        fields.spacing(12).into()
    }

    fn list<'a>(&'a self, world: &'a World, of: Pictured) -> Option<Element<'a, Message>> {
        let entry = |Exhibit { picture, image: shown }: &'a Exhibit| {
            let when = of.event().is_none().then(|| small(dated(world, picture.first_round)));
            let caption = if picture.caption.is_empty() { muted("No caption") } else { body(&picture.caption) };
            let words = column![caption, when, secret_mark(&picture.secrecy, world)].spacing(2).width(Fill);
            let cells = row![
                container(image(shown, 52.0, 52.0)).center(52),
                words,
                quiet("Remove", Message::Remove(picture.id))
            ];
            let is_edited = !self.is_new() && self.edited.as_ref().is_some_and(|it| it.picture.id == picture.id);
            list_row(line(cells), is_edited, Message::Choose(picture.id)).into()
        };
        let save_out = (!self.is_new() && self.edited.is_some()).then(|| quiet("Save it as a file…", Message::SaveOut));
        let entries = column(self.kept.iter().rev().map(entry)).push(save_out).spacing(GAP / 2.0);
        (!self.kept.is_empty()).then(|| section("In the campaign", entries).into())
    }
}

fn dated(world: &World, round: Round) -> String {
    format!("Round {round} · {}", world.calendar.years(round))
}
