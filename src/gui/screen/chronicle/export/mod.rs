//! The form that chooses a book, a handout or a map, and writes it.

mod view;

use std::path::PathBuf;
use std::sync::Arc;

use super::lore::LoreForm;
use crate::campaign::{Campaign, Result};
use crate::chronicle::{Focus, LoreChoice, Request};
use crate::gui::screen::{Action, Place, Shortcut, Survey};
use crate::gui::view::is_present;
use crate::gui::widget::{Browse, typed_path};
use crate::press::Paper;
use crate::progress::Progress;
use crate::publish::{self, Format, Order, Readers, Written};
use crate::words::{Words, words};
use crate::world::{Audience, Refusal, Round, SocietyId, World, text};

const OUTCOME: &str = "export-outcome";

words! {
    #[derive(Default)]
    pub enum Kind {
        #[default]
        Book = "chronicle", "The book";
        News = "news", "Since last session";
        Story = "story", "The story so far";
        Sheets = "sheets", "Society sheets";
        Crib = "crib", "The GM’s crib sheet";
        Atlas = "atlas", "An atlas";
        Map = "map", "One map";
    }
}

impl Kind {
    fn needs_a_map(self) -> bool {
        matches!(self, Self::Atlas | Self::Map)
    }
}

#[derive(Default)]
pub struct Export {
    world: Option<Arc<World>>,
    title: String,
    kind: Kind,
    /// All the players, unless another is chosen.
    audience: Option<Audience>,
    rounds: String,
    society: Option<SocietyId>,
    /// What all the players call that society. The name of a file that is handed out may hold no other.
    public_name: Option<String>,
    lore: LoreForm,
    paper: Paper,
    format: Format,
    /// Empty for a name that follows the choices.
    file: String,
    /// The rounds and the file of the last export, which are no longer a draft.
    exported: [String; 2],
    /// Whether this copy, and whether any player's, would take the place of a file.
    replaces: [bool; 2],
    progress: Option<Progress>,
    outcome: Option<std::result::Result<Vec<Written>, String>>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Kind(Kind),
    Audience(Audience),
    Rounds(String),
    Society(Option<SocietyId>),
    Lore(LoreChoice),
    Paper(Paper),
    Format(Format),
    File(String),
    Browse,
    Start(Readers),
    Cancel,
    Done(std::result::Result<Vec<Written>, String>),
    Open(PathBuf),
}

impl Export {
    pub fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let world = campaign.world()?;
        self.audience = self.audience.filter(|&audience| is_present(audience, &world));
        self.society = self.society.filter(|&society| world.society(society).is_some());
        let has_map = world.land.is_some();
        self.title = campaign.header()?.title;
        self.world = Some(world);
        if self.kind.needs_a_map() && !has_map {
            self.choose(Kind::Book);
        }
        self.look_at_files(campaign);
        Ok(())
    }

    /// Only while the form is on view, since it reads every article's title.
    pub fn load_lore(&mut self, campaign: &Campaign) -> Result<()> {
        self.lore.load(campaign)
    }

    pub fn audience(&self) -> Audience {
        if self.kind == Kind::Crib { Audience::Gm } else { self.audience.unwrap_or(Audience::Players) }
    }

    pub fn paper(&self) -> Paper {
        self.paper
    }

    pub fn order(&self) -> std::result::Result<Order, Refusal> {
        let rounds = || (!self.rounds.trim().is_empty()).then(|| publish::rounds(&self.rounds)).transpose();
        let request = match self.kind {
            Kind::Book => Request::Book { rounds: rounds()?, society: self.society },
            // A range that was typed for the book stands for its last round.
            Kind::Map => Request::Map {
                round: rounds()?.map(|rounds| *rounds.end()).filter(|round| *round < Round::LAST),
                focus: self.society.map_or(Focus::World, Focus::Society),
            },
            Kind::Atlas => Request::Atlas,
            Kind::News => Request::SinceLastSession,
            Kind::Story => Request::StorySoFar,
            Kind::Sheets => Request::Sheets { society: self.society },
            Kind::Crib => Request::Crib,
        };
        Ok(Order { request, lore: self.lore.choice.clone(), paper: self.paper, templates: None })
    }

    fn readers(&self) -> Readers {
        Readers::One(self.audience())
    }

    fn takes_society(&self) -> bool {
        matches!(self.kind, Kind::Book | Kind::Sheets | Kind::Map)
    }

    fn takes_rounds(&self) -> bool {
        matches!(self.kind, Kind::Book | Kind::Map)
    }

    fn formats(&self) -> &'static [Format] {
        if self.kind == Kind::Map { Format::FOR_MAPS } else { Format::FOR_TEXTS }
    }

    fn choose(&mut self, kind: Kind) {
        self.kind = kind;
        if !self.formats().contains(&self.format) {
            self.choose_format(self.formats()[0]);
        }
    }

    fn choose_format(&mut self, format: Format) {
        let typed = typed_path(&self.file);
        if Format::of(&typed, Format::ALL).is_ok() {
            self.file = typed.with_extension(format.key()).display().to_string();
        }
        self.format = format;
    }

    /// It says whose copy it is, so that the GM's is not mistaken for the players'.
    fn default_name(&self, readers: Readers) -> String {
        let world = self.world.as_deref();
        let society = match (readers, world.zip(self.society.filter(|_| self.takes_society()))) {
            (Readers::One(Audience::Gm), Some((world, id))) => Some(world.name(id)),
            (_, chosen) => chosen.and(self.public_name.as_deref()),
        };
        let rounds = Some(self.rounds.trim()).filter(|rounds| self.takes_rounds() && !rounds.is_empty());
        let reader = match readers {
            Readers::One(Audience::Gm) => Some("GM"),
            Readers::One(Audience::Players) => Some("all players"),
            Readers::One(Audience::Player(id)) => world.and_then(|world| world.player(id)).map(|player| &*player.name),
            Readers::EachPlayer => None,
        };
        let parts = [Some(&*self.title), (self.kind != Kind::Book).then(|| self.kind.key()), society, rounds, reader];
        let parts: Vec<_> = parts.into_iter().flatten().map(crate::files::names::safe).collect();
        format!("{}.{}", parts.join(" - "), self.format.key())
    }

    fn path(&self, readers: Readers, campaign: &Campaign) -> PathBuf {
        let mut path = publish::beside(campaign, &typed_path(&self.file));
        if self.file.trim().is_empty() || path.is_dir() {
            path.push(self.default_name(readers));
        } else if Format::of(&path, self.formats()).is_err() {
            path.as_mut_os_string().push(format!(".{}", self.format.key()));
        }
        path
    }

    fn look_at_files(&mut self, campaign: &Campaign) {
        self.public_name = self.society.and_then(|id| {
            let edition = campaign.edition(Audience::Players).ok()?;
            edition.name_in(id.into(), edition.today()).ok()?
        });
        self.replaces = [self.readers(), Readers::EachPlayer].map(|readers| {
            let files = self.world.as_ref().and_then(|world| readers.files(world, &self.path(readers, campaign)).ok());
            files.into_iter().flatten().any(|(_, path)| path.exists())
        });
    }

    pub fn update(&mut self, message: Message, campaign: &Campaign) -> Action<Message> {
        let readers = self.audience();
        match message {
            Message::Kind(kind) => self.choose(kind),
            Message::Audience(audience) => self.audience = Some(audience),
            Message::Rounds(rounds) => self.rounds = rounds,
            Message::Society(society) => self.society = society,
            Message::Lore(choice) => self.lore.choice = choice,
            Message::Paper(paper) => self.paper = paper,
            Message::Format(format) => self.choose_format(format),
            Message::File(file) => {
                self.format = Format::of(&typed_path(&file), self.formats()).unwrap_or(self.format);
                self.file = file;
            }
            Message::Browse => {
                let start = Browse::Save(self.path(self.readers(), campaign));
                return Action::browse(start, |path| Message::File(path.display().to_string()));
            }
            Message::Start(readers) => return self.start(readers, campaign).unwrap_or_else(Action::refuse),
            Message::Cancel => self.progress.iter().for_each(Progress::cancel),
            Message::Done(outcome) => {
                // The GM may be on another screen by now.
                let word = match &outcome {
                    Ok(files) => Action::notify_written(
                        format!("Exported {}.", text::count(files.len(), "file")),
                        !Written::all_warnings(files).is_empty(),
                    ),
                    Err(cause) => Action::refuse(cause),
                };
                self.progress = None;
                self.outcome = Some(outcome);
                return word.and(Action::reload()).and(Action::reveal(OUTCOME));
            }
            Message::Open(path) => return Action::open_outside(&path),
        }
        // Or the GM's copy could take the place of the one that the players have been given.
        if readers != self.audience() && self.replaces[0] && !self.file.trim().is_empty() {
            let typed = typed_path(&self.file);
            if !publish::beside(campaign, &typed).is_dir() {
                self.file = typed.with_file_name("").display().to_string();
            }
        }
        self.outcome = None;
        self.look_at_files(campaign);
        Action::none()
    }

    fn start(&mut self, readers: Readers, campaign: &Campaign) -> publish::Result<Action<Message>> {
        if self.progress.is_some() {
            return Ok(Action::none());
        }
        let order = self.order()?;
        let path = self.path(readers, campaign);
        let reader = super::reader_of(campaign, false);
        self.exported = [self.rounds.clone(), self.file.clone()];
        let progress = Progress::default();
        self.progress = Some(progress.clone());
        self.outcome = None;
        let export = move || publish::export(&reader()?, &order, readers, &path, &progress);
        Ok(Action::job(move || Message::Done(export().map_err(|error| error.to_string()))))
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let [rounds, file] = &self.exported;
        survey
            .fields("export", "A book or handout to export")
            .at(Place::Export)
            .line_over("Rounds", &mut self.rounds, rounds)
            .line_over("File", &mut self.file, file);
    }

    pub fn shortcuts(&self) -> Vec<Shortcut<Message>> {
        let each = Shortcut::verb("Export every player’s copy", Message::Start(Readers::EachPlayer));
        let one = Shortcut::new("Ctrl+Enter", "Export this copy", Message::Start(self.readers()));
        [one].into_iter().chain((self.kind != Kind::Crib).then_some(each)).collect()
    }
}
