//! A book or handout as structure and words, before any layout.
//!
//! It has no wording of its own: every word on the page is one that the chronicle put here, or a name on a map.

use std::sync::Arc;

use crate::atlas::{Hatching, Overlay};
use crate::edition::map::{MapView, MarkKind};
use crate::geography::Region;
use crate::picture::Image;
use crate::world::{Arms, Round};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub title: String,
    /// Whose it is, such as "Mara's copy". It follows the title in running heads.
    pub copy: String,
    /// A handout has none.
    pub title_page: Option<TitlePage>,
    /// Its pages are wider than they are tall, as an atlas's may be.
    pub landscape: bool,
    /// Its parts go to different players, so each is numbered by itself.
    pub is_loose_sheets: bool,
    pub parts: Vec<Part>,
}

impl Document {
    pub fn chapters_mut(&mut self) -> impl Iterator<Item = &mut Chapter> {
        self.parts.iter_mut().flat_map(|part| match part {
            Part::Age { chapters, .. } => chapters.as_mut_slice(),
            Part::Chapter(chapter) => std::slice::from_mut(chapter),
            Part::Contents { .. } | Part::Index { .. } => &mut [],
        })
    }
}

/// What the title page shows besides the document's title and copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TitlePage {
    pub subtitle: String,
    pub arms: Vec<Arms>,
    /// Small lines at the foot, such as who played.
    pub credits: Vec<String>,
}

/// Each part starts a new page, and is listed in the contents and the bookmarks.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// The other parts with their page numbers.
    Contents {
        title: String,
    },
    /// A page of its own, followed by its chapters.
    Age {
        kicker: String,
        title: String,
        blocks: Vec<Block>,
        chapters: Vec<Chapter>,
    },
    Chapter(Chapter),
    /// Every [`Name`] in the parts before it, with its pages. It is left out when there are none.
    Index {
        title: String,
    },
}

impl Part {
    pub fn chapters(&self) -> &[Chapter] {
        match self {
            Self::Age { chapters, .. } => chapters,
            Self::Chapter(chapter) => std::slice::from_ref(chapter),
            Self::Contents { .. } | Self::Index { .. } => &[],
        }
    }
}

/// A round, a piece of back matter or one sheet of a handout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chapter {
    /// The line above the title, such as "the third decade". May be empty.
    pub kicker: String,
    /// Follows the kicker, and the title in the contents, such as "421–430". May be empty.
    pub years: String,
    pub title: String,
    pub arms: Vec<Arms>,
    /// The round told, so that a preview can turn to it.
    pub round: Option<Round>,
    /// Set smaller if that keeps it to so many pages, as a sheet for the table is kept to one.
    pub fitted_to: Option<usize>,
    /// Little happened in it, so it has a small head and follows on the page of the one before.
    pub is_quiet: bool,
    /// Under the title, as large as the text leaves room for.
    pub plate: Option<Arc<Plate>>,
    pub blocks: Vec<Block>,
}

/// A map, with a key to the realms that it shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Plate {
    pub view: MapView,
    pub overlay: Overlay,
    /// The provinces that it is framed on. With none it shows all the land.
    pub focus: Vec<Region>,
    /// What the key says of each sign, if the map turns out to show it.
    pub legend: Vec<(Sign, String)>,
    /// It makes sense without the map, and may be empty.
    pub caption: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Capital,
    Hatching(Hatching),
    Mark(MarkKind),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// Indented when it follows another paragraph.
    Paragraph(Text),
    /// A chapter's first paragraph, with a drop capital.
    Opening(Text),
    /// A paragraph that starts a new matter, after a little space. Its head ("Elsewhere.") is run in, and may be empty.
    Passage {
        head: String,
        text: Text,
    },
    /// A centred line in italics.
    Motto(Text),
    /// A ruled heading, with a bookmark under its chapter's.
    Heading(String),
    Subheading(Text),
    /// A duel, boxed.
    Legend {
        title: String,
        blocks: Vec<Block>,
    },
    /// A scene, inset.
    Vignette {
        title: String,
        blocks: Vec<Block>,
    },
    /// What only some know, under a label such as "known only to Sele".
    Aside {
        label: String,
        blocks: Vec<Block>,
    },
    List(Vec<Text>),
    /// An entry of the who's who, to which the name's other mentions link. The text starts with the name.
    Entry {
        name: Name,
        text: Text,
    },
    Roll(Vec<Standing>),
    /// Small charts, set side by side.
    Charts(Vec<Chart>),
    Web(Web),
    Timeline(Timeline),
    Table(Table),
    /// Ruled lines to write on.
    Blanks(usize),
    /// Across the page. It may be set a little later, to fill a page.
    Figure(Figure),
    /// A small picture at the side, with the blocks running round it.
    Beside {
        figure: Figure,
        blocks: Vec<Block>,
    },
    Article(Article),
    /// A heading below a subheading.
    Crosshead(Text),
    Quotation(Vec<Block>),
    /// A list whose items may hold anything, numbered from `first` if there is one.
    Items {
        first: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    /// A break between passages.
    Rule,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub image: Image,
    /// All that is left of it where there are no pictures. It may be empty, and so may the credit.
    pub caption: Text,
    pub credit: String,
}

impl Figure {
    /// The caption with the credit in brackets.
    pub fn in_words(&self) -> Text {
        let credit = (!self.caption.is_empty() && !self.credit.is_empty()).then(|| format!(" ({})", self.credit));
        self.caption.iter().cloned().chain(credit.map(Span::plain)).collect()
    }
}

/// An article of the gazetteer. It has a bookmark, and its name's mentions link to it before any other entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Article {
    pub name: Name,
    pub title: String,
    /// A line under the title, such as its kind and its other names.
    pub note: Text,
    pub arms: Option<Arms>,
    pub blocks: Vec<Block>,
}

/// A run of words. Line ends within it are kept, and other white space is collapsed.
pub type Text = Vec<Span>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub text: String,
    pub style: Style,
    /// Whom the words name.
    pub name: Option<Name>,
    /// The web page that they link to.
    pub address: Option<Arc<str>>,
}

impl Span {
    pub fn plain(text: impl Into<String>) -> Self {
        Self::styled(text, Style::PLAIN)
    }

    pub fn styled(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style, name: None, address: None }
    }

    pub fn naming(self, name: Name) -> Self {
        Self { name: Some(name), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub italic: bool,
    pub bold: bool,
    pub small_caps: bool,
}

impl Style {
    pub const PLAIN: Self = Self { italic: false, bold: false, small_caps: false };
    pub const ITALIC: Self = Self { italic: true, ..Self::PLAIN };
    pub const BOLD: Self = Self { bold: true, ..Self::PLAIN };
    pub const SMALL_CAPS: Self = Self { small_caps: true, ..Self::PLAIN };
}

/// A heading of the index. Namesakes need different ones, such as "Maro (of Sele)".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub Arc<str>);

/// A society in the roll. Its name links here unless the who's who has an entry for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub arms: Arms,
    pub name: Span,
    pub summary: Text,
    /// Its fortune in each round, oldest first, with 0 for middling. The roll's sparklines share one scale.
    pub fortunes: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    pub arms: Option<Arms>,
    /// The labels at the two ends of the time axis.
    pub from: String,
    pub to: String,
    /// The labelled values of the upright axis, which grows to hold any value beyond them.
    pub levels: Vec<(f32, String)>,
    /// Up to four can be told apart in black and white.
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub label: String,
    /// Evenly spaced in time, oldest first.
    pub values: Vec<f32>,
}

/// The realms over time. A time is a share of the whole, from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// The years that are marked.
    pub ticks: Vec<(f32, String)>,
    pub lines: Vec<Lifeline>,
    /// How to read it.
    pub key: String,
    /// For where nothing can be drawn.
    pub in_words: Table,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lifeline {
    pub name: String,
    pub arms: Arms,
    pub life: Vec<Stretch>,
    pub wars: Vec<Stretch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub from: f32,
    pub to: f32,
    /// As a share of the greatest.
    pub size: f32,
}

/// Who stands how with whom. It is drawn as a ring, which holds about twenty societies well.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Web {
    pub societies: Vec<(String, Arms)>,
    pub ties: Vec<Tie>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tie {
    /// Positions in [`Web::societies`]. A vassal comes first, and its overlord second.
    pub between: (usize, usize),
    pub bond: Bond,
    /// Such as "at war since 427". Labels that would crowd the drawing are listed under it.
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bond {
    War,
    Hostile,
    Friendly,
    Allied,
    Vassal,
}

/// The heads are repeated on each page, and left out when all are empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Text>>,
}

impl Table {
    /// One whose two halves stand side by side under the same heads, with the second put below the first. That suits a
    /// narrow page.
    pub fn unfolded(&self) -> Self {
        let (left, right) = self.columns.split_at(self.columns.len() / 2);
        if left.len() < 2 || left != right {
            return self.clone();
        }
        let halves = (0..2).flat_map(|half| self.rows.iter().filter_map(move |row| row.chunks(left.len()).nth(half)));
        let is_filled = |cells: &&[Text]| cells.iter().flatten().any(|span| !span.text.is_empty());
        Self { columns: left.into(), rows: halves.filter(is_filled).map(Vec::from).collect() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Column {
    pub head: String,
    pub align: Align,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}
