//! The Letters screen: what each player is about to be told of a round, what is still loose, and sending it off.

#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use iced::Element;

use super::{Action, Place, Screen, Shortcut, Survey};
use crate::campaign::{Campaign, Result, Revision};
use crate::chronicle::Request;
use crate::edition::letters::LooseEnds;
use crate::gui::widget::{Browse, typed_path};
use crate::press::Paper;
use crate::progress::Progress;
use crate::publish::{self, Format, Order, PlainText, Readers, Written};
use crate::words::Words;
use crate::world::{Audience, PlayerId, Round, World, text};

#[derive(Default)]
pub struct Letters {
    /// Unless the GM has chosen a round, the latest in which an order was settled.
    chosen: Option<Round>,
    world: Option<Arc<World>>,
    ends: Vec<(PlayerId, LooseEnds)>,
    reader: Option<PlayerId>,
    /// The letter as plain text, or why there is none, with what it was written from.
    text: Option<(Draft, std::result::Result<PlainText, String>)>,
    wanted: Option<Draft>,
    /// The GM asked for the text before it was ready.
    copy_when_ready: bool,
    copied: Vec<Draft>,
    format: Format,
    paper: Paper,
    /// Empty for the campaign's own.
    folder: String,
    /// The folder of the last export, which is no longer a draft.
    used_folder: String,
    replaces: bool,
    progress: Option<Progress>,
    written: Vec<Written>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draft {
    player: PlayerId,
    round: Round,
    revision: Revision,
}

#[derive(Clone, Debug)]
pub enum Message {
    Round(Round),
    Reader(PlayerId),
    /// Up or down the list of players.
    Step(isize),
    Told(Draft, std::result::Result<PlainText, String>),
    Copy,
    Format(Format),
    Paper(Paper),
    Folder(String),
    Browse,
    Write,
    Cancel,
    Written(std::result::Result<Vec<Written>, String>),
    Open(PathBuf),
    Go(Place),
}

impl Screen for Letters {
    type Message = Message;

    fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let edition = campaign.edition_to_show(Audience::Gm)?;
        let players: Vec<_> = edition.players()?.iter().map(|player| player.id).collect();
        self.chosen = self.chosen.filter(|round| *round <= edition.today());
        let world = edition.world_of(Some(self.chosen.map_or_else(|| edition.round_to_answer(&players), Ok)?))?;
        self.ends = players.iter().map(|player| (*player, LooseEnds::of(&world, *player))).collect();
        self.reader = self.reader.filter(|reader| players.contains(reader)).or(players.first().copied());
        let files = Readers::EachPlayer.files(&world, &self.path(&world, campaign));
        self.replaces = files.into_iter().flatten().any(|(_, path)| path.exists());
        self.world = Some(world);
        Ok(())
    }

    fn loaded(&mut self, campaign: &Campaign) -> Action<Message> {
        let Some((player, world)) = self.reader.zip(self.world.as_ref()) else { return Action::none() };
        let draft = Draft { player, round: world.round, revision: campaign.revision() };
        if self.wanted.replace(draft) == Some(draft) {
            return Action::none();
        }
        let path = campaign.path().to_owned();
        let order = self.order(world);
        let tell = move || publish::as_text(&Campaign::open(&path)?, &order, Audience::Player(player));
        Action::job(move || Message::Told(draft, tell().map_err(|error| error.to_string())))
    }

    fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        let Some(world) = self.world.clone() else { return Action::none() };
        match message {
            Message::Round(round) => {
                self.chosen = Some(round);
                self.written = Vec::new();
            }
            Message::Reader(player) => {
                self.reader = Some(player);
                self.copy_when_ready = false;
            }
            Message::Step(by) => self.step(by),
            Message::Told(draft, text) if Some(draft) == self.wanted => {
                self.text = Some((draft, text));
                return if std::mem::take(&mut self.copy_when_ready) { self.copy(&world) } else { Action::none() };
            }
            Message::Told(..) => return Action::none(),
            Message::Copy => return self.copy(&world),
            Message::Format(format) => self.format = format,
            Message::Paper(paper) => self.paper = paper,
            Message::Folder(folder) => self.folder = folder,
            Message::Browse => {
                return Action::browse(Browse::Folder, |path| Message::Folder(path.display().to_string()));
            }
            Message::Write if self.progress.is_none() => return self.write(&world, campaign),
            Message::Write => {}
            Message::Cancel => self.progress.iter().for_each(Progress::cancel),
            Message::Written(outcome) => {
                self.progress = None;
                let word = match &outcome {
                    Ok(files) => Action::notify_written(
                        format!("Wrote {}.", text::count(files.len(), "letter")),
                        !Written::all_warnings(files).is_empty(),
                    ),
                    Err(cause) => Action::refuse(cause),
                };
                self.written = outcome.unwrap_or_default();
                return word.and(Action::reload());
            }
            Message::Open(path) => return Action::open_outside(&path),
            Message::Go(place) => return Action::go(place),
        }
        Action::reload()
    }

    fn view(&self) -> Element<'_, Message> {
        self.world.as_ref().map_or_else(|| iced::widget::space().into(), |world| self.page(world))
    }

    fn survey(&mut self, survey: &mut Survey) {
        survey.fields("letters", "Where the letters go").line_over("Folder", &mut self.folder, &self.used_folder);
    }

    fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        vec![
            Shortcut::new("c", "Copy this letter as text, and turn to the next", Message::Copy),
            Shortcut::new("Ctrl+Enter", "Write every player’s letter", Message::Write),
            Shortcut::new("Down", "The next player", Message::Step(1)),
            Shortcut::new("Up", "The player before", Message::Step(-1)),
        ]
    }
}

impl Letters {
    fn order(&self, world: &World) -> Order {
        Order {
            request: Request::Letter { round: Some(world.round) },
            lore: Default::default(),
            paper: self.paper,
            templates: None,
        }
    }

    /// Each player's name is added to it.
    fn path(&self, world: &World, campaign: &Campaign) -> PathBuf {
        let name = format!("{} - round {}.{}", crate::files::names::safe(&world.title), world.round, self.format.key());
        publish::beside(campaign, &typed_path(&self.folder)).join(name)
    }

    /// None while it is being written, so that no player's letter ever stands under another's name.
    fn letter(&self) -> Option<&std::result::Result<PlainText, String>> {
        self.text.as_ref().filter(|(draft, _)| Some(*draft) == self.wanted).map(|(_, text)| text)
    }

    fn step(&mut self, by: isize) {
        let at = self.ends.iter().position(|(player, _)| Some(*player) == self.reader);
        let next = at.and_then(|at| self.ends.get(at.checked_add_signed(by)?));
        self.reader = next.map(|(player, _)| *player).or(self.reader);
        self.copy_when_ready = false;
    }

    fn copy(&mut self, world: &World) -> Action<Message> {
        let (Some(draft), letter) = (self.wanted, self.letter().cloned()) else { return Action::none() };
        self.copy_when_ready = letter.is_none();
        match letter {
            None => Action::none(),
            Some(Err(cause)) => Action::refuse(cause),
            Some(Ok(letter)) => {
                // A warning stays in view until the letter is copied again.
                if letter.warning.is_none() || self.copied.contains(&draft) {
                    self.step(1);
                }
                self.copied.push(draft);
                let whose = text::possessive(world.player(draft.player).map_or("", |player| &player.name));
                let copied = Action::task(iced::clipboard::write(letter.text));
                copied
                    .and(Action::notify_written(
                        format!("{whose} letter is on the clipboard."),
                        letter.warning.is_some(),
                    ))
                    .and(Action::reload())
            }
        }
    }

    fn write(&mut self, world: &World, campaign: &Campaign) -> Action<Message> {
        let order = self.order(world);
        let path = self.path(world, campaign);
        let file = campaign.path().to_owned();
        self.used_folder.clone_from(&self.folder);
        let progress = self.progress.insert(Progress::default()).clone();
        let export =
            move || publish::export(&Campaign::open(&file)?.copy()?, &order, Readers::EachPlayer, &path, &progress);
        Action::job(move || Message::Written(export().map_err(|error| error.to_string())))
    }
}
