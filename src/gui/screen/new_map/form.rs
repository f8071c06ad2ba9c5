//! What the GM asks for, in each of the three ways.

use std::path::PathBuf;

use super::preview::{Reading, Source};
use crate::campaign::land::Roster;
use crate::chance::fresh_seed;
use crate::geography::{Outset, Point, Recipe, SeaColour, Shape, Survey as MapSurvey};
use crate::gui::screen::{Action, Survey};
use crate::gui::widget::{Browse, typed_path};
use crate::words::{Words, words};
use crate::world::{Refusal, reading, text};

words! {
    #[derive(Default)]
    pub enum Way {
        #[default]
        Generate = "generate", "Generate";
        Azgaar = "azgaar", "From Azgaar";
        Picture = "picture", "From a picture";
    }
}

words! {
    #[derive(Default)]
    pub enum Size {
        Small = "small", "Small";
        #[default]
        Medium = "medium", "Medium";
        Large = "large", "Large";
        Vast = "vast", "Vast";
    }
}

words! {
    /// What is land on a picture at first.
    #[derive(Default)]
    pub enum Land {
        #[default]
        ByColour = "by-colour", "Find by colour";
        All = "all", "All land";
        None = "none", "No land";
    }
}

#[derive(Default)]
pub struct Form {
    pub way: Way,
    pub shape: Shape,
    pub size: Size,
    /// Where these two are empty, the usual ones count.
    pub provinces: String,
    pub seed: String,
    /// For the societies that there are.
    suitable_provinces: usize,
    pub usual_seed: u64,
    export: File,
    picture: File,
    pub land: Land,
    pub sea: SeaColour,
}

#[derive(Default)]
pub struct File {
    pub typed: String,
    /// The path that was last read, which is no longer typing to be kept.
    read: String,
    pub reading: Option<Reading>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Way(Way),
    Shape(Shape),
    Size(Size),
    Provinces(String),
    Seed(String),
    Reroll,
    Path(String),
    Browse,
    Chosen(PathBuf),
    Read,
    Land(Land),
    MarkSea(Point),
    UnmarkSea,
    Tolerance(u8),
    StopAtLines(bool),
}

impl Size {
    /// In halves of the usual number of provinces, and in cells.
    fn measures(self) -> (usize, usize) {
        match self {
            Self::Small => (1, 4_000),
            Self::Medium => (2, 10_000),
            Self::Large => (5, 30_000),
            Self::Vast => (12, 100_000),
        }
    }
}

impl Form {
    pub fn suit(&mut self, roster: &Roster, seed: u64) {
        self.suitable_provinces = roster.usual_provinces();
        self.usual_seed = seed;
    }

    /// None while no file is chosen.
    pub fn source(&self) -> Result<Option<Source>, Refusal> {
        let provinces = || {
            whole("a number of provinces", &self.provinces)
                .map(|it| it.map_or(self.usual_provinces(), |it| it as usize))
        };
        let seed = || whole("a seed", &self.seed).map(|it| it.unwrap_or(self.usual_seed));
        Ok(match (self.way, self.file().reading.clone()) {
            (Way::Generate, _) => Some(Source::Recipe(
                Recipe::new(seed()?, self.shape, provinces()?).with_at_least(self.size.measures().1),
            )),
            (_, None) => None,
            (Way::Azgaar, Some(file)) => Some(Source::Azgaar(file)),
            (Way::Picture, Some(file)) => {
                let outset = match self.land {
                    Land::All => Outset::AllLand,
                    Land::ByColour if !self.sea.samples.is_empty() => Outset::ByColour(self.sea.clone()),
                    Land::ByColour | Land::None => Outset::NoLand,
                };
                Some(Source::Picture { file, outset, provinces: provinces()?, seed: seed()? })
            }
        })
    }

    /// Whether a click on the preview marks the sea.
    pub fn wants_sea(&self) -> bool {
        self.way == Way::Picture && self.land == Land::ByColour
    }

    pub fn last_sea_mark(&self) -> Option<Point> {
        self.sea.samples.last().copied().filter(|_| self.wants_sea())
    }

    pub fn update(&mut self, message: Message) -> Action<Message> {
        match message {
            Message::Way(way) => self.way = way,
            Message::Shape(shape) => self.shape = shape,
            Message::Size(size) => {
                self.size = size;
                self.provinces.clear();
            }
            Message::Provinces(typed) => self.provinces = typed,
            Message::Seed(typed) => self.seed = typed,
            Message::Reroll => self.seed = (fresh_seed() % 1_000_000).to_string(),
            Message::Path(typed) => {
                self.file_mut().typed = typed;
                return Action::none();
            }
            Message::Browse if self.way == Way::Picture => {
                return Action::browse(Browse::Open("Pictures", &["png", "jpg", "jpeg", "webp"]), Message::Chosen);
            }
            Message::Browse => return Action::browse(Browse::Open("Full JSON", &["json"]), Message::Chosen),
            Message::Read if self.file().typed.trim().is_empty() => return Action::none(),
            Message::Read => return self.update(Message::Chosen(typed_path(&self.file().typed))),
            Message::Chosen(path) => {
                if self.way == Way::Picture {
                    self.sea.samples.clear();
                }
                let file = self.file_mut();
                let shown = path.display().to_string();
                let count = file.reading.as_ref().map_or(0, |reading| reading.count + 1);
                *file = File { typed: shown.clone(), read: shown, reading: Some(Reading { path, count }) };
                return Action::unfocus().and(Action::reload());
            }
            Message::Land(land) => self.land = land,
            Message::MarkSea(at) => self.sea.samples.push(at),
            Message::UnmarkSea => drop(self.sea.samples.pop()),
            Message::Tolerance(tolerance) => self.sea.tolerance = tolerance,
            Message::StopAtLines(stops) => self.sea.stops_at_lines = stops,
        }
        Action::reload()
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        if self.way != Way::Generate {
            let name = format!("New map: {}", self.way.key());
            let file = self.file_mut();
            survey.fields(name, "Make a map").line_over("File", &mut file.typed, &file.read);
        }
    }

    pub fn file(&self) -> &File {
        if self.way == Way::Picture { &self.picture } else { &self.export }
    }

    fn file_mut(&mut self) -> &mut File {
        if self.way == Way::Picture { &mut self.picture } else { &mut self.export }
    }

    /// Unless the GM types a number.
    pub fn usual_provinces(&self) -> usize {
        let size = if self.way == Way::Generate { self.size } else { Size::Medium };
        (self.suitable_provinces * size.measures().0 / 2).min(MapSurvey::MOST_PROVINCES)
    }
}

/// None if nothing is typed.
fn whole(what: &str, typed: &str) -> Result<Option<u64>, Refusal> {
    let negative = || Refusal::new(format!("{} is not {what}.", text::quoted(typed)), "Give a whole number from 0 up.");
    let read =
        || typed.trim().parse().or_else(|_| u64::try_from(reading::integer(what, typed)?).map_err(|_| negative()));
    (!typed.trim().is_empty()).then(read).transpose()
}
