//! The things that the table can show, and reading each from the players' edition.

use super::article::Article;
use super::event::EventStage;
use super::map::{ShownMap, TableMap};
use super::news::{Known, says_something};
use super::overview::Overview;
use super::recap::{Changes, LastTime};
use super::sheet::Sheet;
use crate::campaign::Result;
use crate::edition::{Edition, Exhibit};
use crate::gui::screen::{duel, scene};
use crate::gui::view::map::Layer;
use crate::picture::Rendition;
use crate::world::text::same_name;
use crate::world::{EventId, EventKind, PageId, Pictured, Subject};

/// By ids alone, so that whatever is shown of it comes from the players' edition.
#[derive(Clone, Debug, PartialEq)]
pub enum Showing {
    Overview,
    Event(EventId),
    LastTime,
    /// In the round before the one in play.
    Changes,
    Map(ShownMap),
    Sheet(Subject),
    Page(PageId),
    /// With what an article's text calls it, or no name for a thing's own.
    Picture(Pictured, String),
}

pub enum Stage {
    Overview(Box<Overview>),
    Event(Box<EventStage>),
    Duel(Box<duel::DuelStage>),
    Scene(Box<scene::SceneStage>),
    LastTime(Box<LastTime>),
    Changes(Box<Changes>),
    Map(Box<TableMap>),
    Sheet(Box<Sheet>),
    Article(Box<Article>),
    Picture(Box<Exhibit>),
}

impl Showing {
    /// For the GM, when it cannot be shown.
    pub fn why_not(&self) -> &'static str {
        match self {
            Self::LastTime => "The players know of nothing from last time, so the table stays as it is.",
            Self::Changes => "No round has closed yet, so the table stays as it is.",
            Self::Map(ShownMap { layer: Layer::Realms, .. }) => {
                "The players do not know of a map yet, so the table stays as it is."
            }
            Self::Picture(..) => "The players know of no such picture, so the table stays as it is.",
            _ => "Not all the players know of this, so the table stays as it is.",
        }
    }
}

impl Stage {
    pub fn overview(edition: &Edition, known: &Known) -> Result<Self> {
        Ok(Self::Overview(Box::new(Overview::load(edition, known)?)))
    }

    /// None if the players know of no such thing.
    pub fn load(showing: &Showing, edition: &Edition, known: &Known) -> Result<Option<Self>> {
        let world = &known.world;
        Ok(match showing {
            Showing::Overview => Some(Self::overview(edition, known)?),
            Showing::Event(id) => match edition.event(*id)?.filter(says_something) {
                Some(event) => match event.kind() {
                    EventKind::Duel => duel::DuelStage::load(edition, &event)?.map(Box::new).map(Self::Duel),
                    EventKind::Scene => scene::SceneStage::load(edition, &event)?.map(Box::new).map(Self::Scene),
                    _ => Some(Self::Event(Box::new(EventStage::load(edition, known, event)?))),
                },
                None => None,
            },
            Showing::LastTime => LastTime::load(edition, known)?.map(Box::new).map(Self::LastTime),
            Showing::Changes => Changes::load(edition, known)?.map(Box::new).map(Self::Changes),
            Showing::Map(shown) => TableMap::of_round(edition, world, shown)?.map(Box::new).map(Self::Map),
            Showing::Sheet(subject) => Sheet::load(edition, world, *subject)?.map(Box::new).map(Self::Sheet),
            Showing::Page(id) => match Article::load(edition, *id)? {
                // A society or person of whom nothing is written still has a sheet.
                Some(article) if article.pages() == 0 && id.subject().is_some() => {
                    return id.subject().map_or(Ok(None), |it| Self::load(&Showing::Sheet(it), edition, known));
                }
                article => article.filter(Article::has_content).map(Box::new).map(Self::Article),
            },
            Showing::Picture(of, name) => picture(edition, *of, name)?.map(Box::new).map(Self::Picture),
        })
    }
}

/// One that has a name is public only where the text that the players read calls for it.
fn picture(edition: &Edition, of: Pictured, name: &str) -> Result<Option<Exhibit>> {
    if name.is_empty() {
        return Ok(edition.exhibit(of, edition.today(), Rendition::Full)?);
    }
    let Some(article) = of.article().map_or(Ok(None), |id| edition.article(id))? else { return Ok(None) };
    let pictures = Article::load(edition, article.page())?.map(|article| article.in_text).unwrap_or_default();
    Ok(pictures.into_iter().find(|it| same_name(&it.picture.name, name)))
}

/// Every sheet, article and picture that the players know, each with its name in a list.
pub fn catalogue(edition: &Edition) -> Result<Vec<(Showing, String)>> {
    let directory = edition.directory(edition.today())?;
    let mut heads: Vec<_> = directory.all().collect();
    heads.sort_by_cached_key(|head| head.order());
    let sheets = heads.iter().filter_map(|it| Some((Showing::Sheet(it.id.subject()?), format!("Sheet: {}", it.title))));
    let written = heads.iter().filter(|it| it.article.is_some());
    let mut all: Vec<_> =
        sheets.chain(written.map(|it| (Showing::Page(it.id), format!("Article: {}", it.title)))).collect();
    let mut pictured = std::collections::HashSet::new();
    for picture in edition.pictures()?.into_iter().filter(|picture| pictured.insert(picture.of)) {
        let name = edition.name_of_pictured(picture.of)?;
        all.extend(name.map(|name| (Showing::Picture(picture.of, String::new()), format!("Picture: {name}"))));
    }
    Ok(all)
}
