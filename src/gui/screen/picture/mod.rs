//! The Picture screen: the one place where a picture is chosen, described or removed, whatever it is of.

#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use iced::Element;
use serde::{Deserialize, Serialize};

use super::{Action, Place, Screen, Shortcut, Survey};
use crate::campaign::picture::{Command as Pictures, NewPicture};
use crate::campaign::society::Command as Facts;
use crate::campaign::{Campaign, Command, Result};
use crate::edition::Exhibit;
use crate::gui::widget::{Browse, typed_path};
use crate::picture::{Image, Rendition, Renditions};
use crate::world::{Audience, FactId, Id, Illustration, Pictured, Round, Secrecy, World};

const PATH: &str = "picture file";
const CAPTION: &str = "picture caption";
const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp"];

/// What the screen is opened for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sitting {
    pub of: Pictured,
    /// What an article's text calls the picture. Empty for a thing's own.
    pub name: String,
    /// The one in play, if None.
    pub round: Option<Round>,
    /// One that was dropped on the window.
    pub file: Option<PathBuf>,
}

impl Sitting {
    pub fn of(of: impl Into<Pictured>, round: Option<Round>) -> Self {
        Self { of: of.into(), name: String::new(), round, file: None }
    }
}

impl From<Sitting> for Place {
    fn from(sitting: Sitting) -> Self {
        Self::Picture(sitting)
    }
}

#[derive(Default)]
pub struct PictureScreen {
    sitting: Option<Sitting>,
    world: Option<Arc<World>>,
    /// The name of what is pictured. None if that is gone.
    owner: Option<String>,
    /// Its pictures through the rounds, oldest first.
    kept: Vec<Exhibit>,
    /// The one that the form was filled in from, with its full rendition.
    edited: Option<Exhibit>,
    chosen: Option<Id<Illustration>>,
    file: File,
    /// Counts the files asked for, so that an answer that has been overtaken is dropped.
    readings: u32,
    path: String,
    caption: String,
    credit: String,
    round: Option<Round>,
    secrecy: Secrecy,
}

/// The new picture. Nothing is written until the GM has said who may see it.
#[derive(Clone, Debug, Default)]
pub enum File {
    #[default]
    None,
    Reading,
    Refused(String),
    Ready(Renditions),
}

#[derive(Clone, Debug)]
pub enum Message {
    Path(String),
    Browse,
    Open(PathBuf),
    Read(u32, File),
    Caption(String),
    Credit(String),
    Round(Round),
    Secrecy(Secrecy),
    Choose(Id<Illustration>),
    Remove(Id<Illustration>),
    SaveOut,
    SaveTo(PathBuf),
    Save,
    Saved,
    Leave,
}

impl Screen for PictureScreen {
    type Message = Message;

    fn go(&mut self, place: &Place, _: &Campaign) -> Action<Message> {
        let Place::Picture(sitting) = place else { return Action::none() };
        if self.sitting.as_ref().is_none_or(|was| (was.of, &was.name) != (sitting.of, &sitting.name)) {
            *self = Self { readings: self.readings + 1, round: sitting.round, ..Self::default() };
        }
        self.sitting = Some(Sitting { file: None, ..sitting.clone() });
        sitting.file.clone().map_or_else(|| Action::focus(PATH), |file| self.open(file))
    }

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let world = campaign.world()?;
        let edition = campaign.edition(Audience::Gm)?;
        self.world = Some(world.clone());
        let Some(Sitting { of, name, round, .. }) = &self.sitting else { return Ok(()) };
        self.owner = edition.name_of_pictured(*of)?;
        let kept = edition.pictures_named(*of, name)?.into_iter().map(|it| edition.exhibit_of(it, Rendition::Small));
        self.kept = kept.collect::<std::result::Result<_, _>>()?;
        let pictures = || self.kept.iter().map(|it| &it.picture);
        let in_view = || pictures().rfind(|it| it.first_round <= round.unwrap_or(world.today));
        let edited = pictures().find(|it| Some(it.id) == self.chosen).or_else(in_view).cloned();
        if edited.as_ref() != self.edited.as_ref().map(|it| &it.picture) {
            self.edited = edited.map(|it| edition.exhibit_of(it, Rendition::Full)).transpose()?;
            if !self.is_new() {
                self.fill_in();
            } else if let Some(edited) = &self.edited {
                self.secrecy = Secrecy { prepared: false, ..edited.picture.secrecy.clone() };
            }
        }
        Ok(())
    }

    fn update(&mut self, message: Message, _: &Campaign) -> Action<Message> {
        match message {
            Message::Path(path) => self.path = path,
            Message::Browse => return Action::browse(Browse::Open("Pictures", EXTENSIONS), Message::Open),
            Message::Open(path) => return self.open(path),
            Message::Read(reading, file) if reading == self.readings => {
                self.file = file;
                return Action::focus(if matches!(self.file, File::Ready(_)) { CAPTION } else { PATH });
            }
            Message::Read(..) => {}
            Message::Caption(caption) => self.caption = caption,
            Message::Credit(credit) => self.credit = credit,
            Message::Round(round) => self.round = Some(round),
            Message::Secrecy(secrecy) => self.secrecy = secrecy,
            Message::Choose(id) => {
                self.chosen = Some(id);
                self.file = File::None;
                self.edited = None;
                self.readings += 1;
                self.path.clear();
                return Action::reload();
            }
            Message::Remove(id) => return Action::run(Facts::Remove(FactId::Illustration(id))),
            Message::SaveOut => {
                let ending = self.image().map_or("", Image::extension);
                return Action::browse(Browse::Save(format!("picture.{ending}").into()), Message::SaveTo);
            }
            Message::SaveTo(path) => {
                let Some(image) = self.image() else { return Action::none() };
                return image
                    .save(&path)
                    .map_or_else(Action::refuse, |it| Action::notify(format!("Wrote {}.", it.display())));
            }
            Message::Save => {
                return self.command().map_or_else(Action::none, |it| Action::run_then(it, |_| Message::Saved));
            }
            Message::Saved | Message::Leave => {
                *self = Self { readings: self.readings + 1, ..Self::default() };
                return Action::back();
            }
        }
        Action::none()
    }

    fn view(&self) -> Element<'_, Message> {
        self.page()
    }

    fn survey(&mut self, survey: &mut Survey) {
        let (Some(sitting), Some(owner)) = (&self.sitting, &self.owner) else { return };
        let stored = self.edited.as_ref().map(|it| &it.picture);
        let (caption, credit) = stored.map_or(("", ""), |it| (&it.caption, &it.credit));
        let key = format!("picture {:?} {} {:?}", sitting.of, sitting.name, stored.map(|it| it.id));
        let form = survey.form(key, format!("The picture of {owner}")).at(sitting.clone().into());
        form.line_over("Caption", &mut self.caption, caption).line_over("Credit", &mut self.credit, credit);
        form.change("Who knows", &mut self.secrecy);
    }

    fn pictured(&mut self) -> Option<Sitting> {
        self.sitting.clone()
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        vec![
            Shortcut::new("Ctrl+Enter", "Save the picture", Message::Save),
            Shortcut::new("Escape", "Back", Message::Leave),
        ]
    }
}

impl PictureScreen {
    fn is_new(&self) -> bool {
        matches!(self.file, File::Reading | File::Ready(_))
    }

    fn image(&self) -> Option<&Image> {
        match &self.file {
            File::Ready(new) => Some(&new.full),
            _ => self.edited.as_ref().map(|it| &it.image),
        }
    }

    fn fill_in(&mut self) {
        let stored = self.edited.as_ref().map(|it| it.picture.clone());
        self.round = stored.as_ref().map(|it| it.first_round).or(self.sitting.as_ref().and_then(|it| it.round));
        (self.caption, self.credit, self.secrecy) =
            stored.map(|it| (it.caption, it.credit, it.secrecy)).unwrap_or_default();
    }

    fn open(&mut self, path: PathBuf) -> Action<Message> {
        if !self.is_new() {
            self.round = self.sitting.as_ref().and_then(|sitting| sitting.round);
        }
        self.path = path.display().to_string();
        self.file = File::Reading;
        self.readings += 1;
        let reading = self.readings;
        Action::job(move || {
            Message::Read(
                reading,
                Renditions::open(&path).map_or_else(|cause| File::Refused(cause.to_string()), File::Ready),
            )
        })
    }

    /// Reads the file whose path was typed, unless that is the one in hand.
    fn typed(&self) -> Option<Message> {
        (!self.path.trim().is_empty()).then(|| Message::Open(typed_path(&self.path)))
    }

    fn command(&self) -> Option<Command> {
        let Sitting { of, name, .. } = self.sitting.clone()?;
        let caption = self.caption.clone();
        let credit = self.credit.clone();
        let secrecy = self.secrecy.clone();
        let round = self.round.filter(|_| of.event().is_none());
        match (&self.file, &self.edited) {
            (File::Ready(image), _) => Some(
                Pictures::Set(NewPicture { of, name, image: image.clone(), caption, credit, round, secrecy }).into(),
            ),
            (File::None, Some(Exhibit { picture: Illustration { id, .. }, .. })) if self.typed().is_none() => {
                let known = Facts::SetSecrecy(FactId::Illustration(*id), secrecy);
                let steps = vec![known.into(), Pictures::Describe { id: *id, caption, credit, round }.into()];
                Some(Command::Batch(format!("describe the picture of {}", self.owner.as_ref()?), steps))
            }
            _ => None,
        }
    }
}
