//! The Chronicle screen: the telling of each round, and the printing of books and handouts, beside their real pages.

mod chapter;
mod editor;
mod export;
mod lore;
mod passages;
mod preview;
mod templates;
#[cfg(test)]
mod tests;

use iced::widget::{column, row};
use iced::{Element, FillPortion};

use super::{Action, Place, Screen, Shortcut, Survey};
use crate::campaign::{Campaign, Command, Result};
use crate::chronicle::Request;
use crate::gui::theme::{GAP, GUTTER};
use crate::gui::view::{audience_picker, is_present};
use crate::gui::widget::{header, line, page, panel, primary, secondary, tabs, title};
use crate::publish::Order;
use crate::world::Audience;
use chapter::Chapter;
use export::Export;
use preview::Preview;
use templates::TemplateForm;

#[derive(Default)]
pub struct Chronicle {
    mode: Mode,
    chapter: Chapter,
    /// Whose pages are shown beside the telling, if not the GM's.
    reader: Option<Audience>,
    export: Export,
    preview: Preview,
    templates: Option<TemplateForm>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Telling,
    Printing,
}

#[derive(Clone, Debug)]
pub enum Message {
    Show(Mode),
    ReadAs(Audience),
    Chapter(chapter::Message),
    Export(export::Message),
    Preview(preview::Message),
    OpenTemplates,
    Templates(templates::Message),
}

impl Screen for Chronicle {
    type Message = Message;

    fn go(&mut self, place: &Place, _campaign: &Campaign) -> Action<Message> {
        // The templates may have been edited while another screen was shown.
        self.expire();
        match place {
            Place::Chapter(round) => {
                self.mode = Mode::Telling;
                self.chapter.turn_to(*round, None);
            }
            Place::Export => self.mode = Mode::Printing,
            _ => {}
        }
        Action::none()
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let world = campaign.world()?;
        self.reader = self.reader.filter(|&reader| is_present(reader, &world));
        self.export.load(campaign)?;
        if self.mode == Mode::Printing {
            self.export.load_lore(campaign)?;
        }
        self.chapter.load(campaign)
    }

    fn loaded(&mut self, campaign: &Campaign) -> Action<Message> {
        let sought = self.chapter.seek_outline(campaign).and(self.chapter.seek_unwritten(campaign));
        sought.map(Message::Chapter).and(self.refresh_preview(campaign))
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        match message {
            Message::Show(mode) => {
                self.mode = mode;
                Action::reload()
            }
            Message::ReadAs(reader) => {
                self.reader = Some(reader);
                self.refresh_preview(campaign)
            }
            Message::Chapter(message) => self.chapter.update(message, campaign).map(Message::Chapter),
            Message::Export(message) => {
                let action = self.export.update(message, campaign).map(Message::Export);
                action.and(self.refresh_preview(campaign))
            }
            Message::Preview(preview::Message::Again) => {
                self.expire();
                Action::reload()
            }
            Message::Preview(message) => self.preview.update(message).map(Message::Preview),
            Message::OpenTemplates => match campaign.header() {
                Ok(header) => {
                    self.templates = Some(TemplateForm::new(header.templates));
                    Action::none()
                }
                Err(error) => Action::refuse(error),
            },
            Message::Templates(templates::Message::Close) => {
                self.templates = None;
                self.expire();
                Action::reload()
            }
            Message::Templates(message) => match &mut self.templates {
                Some(form) => form.update(message, campaign).map(Message::Templates),
                None => Action::none(),
            },
        }
    }

    fn view(&self) -> Element<'_, Message> {
        let modes =
            tabs([(Mode::Telling, "The telling"), (Mode::Printing, "Books and handouts")], self.mode, Message::Show);
        let export = (self.mode == Mode::Telling).then(|| primary("Export…", Message::Show(Mode::Printing)));
        let buttons = line(row![secondary("Templates…", Message::OpenTemplates), export]);
        let pages = self.preview.view().map(Message::Preview);
        let panels = match self.mode {
            Mode::Telling => {
                let players = self.chapter.world.as_ref().map_or(&[][..], |world| &world.players);
                let reader = audience_picker("Read as: ", players, self.reader(), Message::ReadAs);
                // The list gives up its room to a page that is to be read.
                let zoomed = self.preview.is_zoomed();
                row![
                    (!zoomed).then(|| panel(passages::view(&self.chapter).map(Message::Chapter)).padding(8).width(226)),
                    panel(editor::view(&self.chapter).map(Message::Chapter)).width(FillPortion(10)),
                    panel(column![reader, pages].spacing(GAP)).padding(10).width(FillPortion(if zoomed {
                        18
                    } else {
                        9
                    })),
                ]
            }
            Mode::Printing => row![panel(self.export.view().map(Message::Export)).width(436), panel(pages).padding(10)],
        };
        page(header(line(row![title("Chronicle"), modes]).spacing(24), buttons), panels.spacing(GUTTER))
    }

    fn dialog(&self) -> Option<Element<'_, Message>> {
        let note = self.chapter.note.view().map(|note| note.map(chapter::Message::Note).map(Message::Chapter));
        note.or_else(|| Some(self.templates.as_ref()?.view().map(Message::Templates)))
    }

    fn drafts(&self) -> Vec<Command> {
        self.chapter.drafts()
    }

    fn survey(&mut self, survey: &mut Survey) {
        self.chapter.survey(survey);
        if self.mode == Mode::Printing {
            self.export.survey(survey);
        }
        self.templates.iter_mut().for_each(|form| form.survey(survey));
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let mut shortcuts = match self.mode {
            Mode::Telling => Shortcut::map_all(self.chapter.shortcuts(), Message::Chapter),
            Mode::Printing => Shortcut::map_all(self.export.shortcuts(), Message::Export),
        };
        shortcuts.extend(Shortcut::map_all(self.preview.shortcuts(), Message::Preview));
        shortcuts.push(match self.mode {
            Mode::Telling => Shortcut::new("b", "Books and handouts", Message::Show(Mode::Printing)),
            Mode::Printing => Shortcut::new("b", "Back to the telling", Message::Show(Mode::Telling)),
        });
        shortcuts.push(Shortcut::verb("Choose a folder of templates", Message::OpenTemplates));
        shortcuts
    }
}

impl Chronicle {
    fn expire(&mut self) {
        self.preview.expire();
        self.chapter.expire();
    }

    fn reader(&self) -> Audience {
        self.reader.unwrap_or(Audience::Gm)
    }

    /// Beside the telling only its own chapter is set, so that a long campaign shows each change as soon as a short one.
    fn refresh_preview(&mut self, campaign: &Campaign) -> Action<Message> {
        let wanted = match self.mode {
            Mode::Printing => self.export.order().map(|order| preview::Subject {
                order,
                audience: self.export.audience(),
                chapter: None,
            }),
            Mode::Telling => {
                let round = self.chapter.round();
                let request = Request::Book { rounds: Some(round..=round), society: None };
                let order = Order {
                    request,
                    lore: crate::chronicle::LoreChoice::NONE,
                    paper: self.export.paper(),
                    templates: None,
                };
                Ok(preview::Subject { order, audience: self.reader(), chapter: Some(round) })
            }
        };
        // A range that is half typed leaves the pages as they are.
        wanted.map_or_else(|_| Action::none(), |subject| self.preview.show(subject, campaign).map(Message::Preview))
    }
}

/// For a job: a copy made on its own thread, so that the window does not wait for it.
/// A job on one chapter is over so soon that it reads the file itself, and spares the memory.
fn reader_of(campaign: &Campaign, one_chapter: bool) -> impl FnOnce() -> Result<Campaign> + Send + use<> {
    let path = campaign.path().to_owned();
    move || if one_chapter { Campaign::open(&path) } else { Campaign::open(&path)?.copy() }
}
