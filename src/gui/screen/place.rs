//! The places that a link, a key or the command palette can lead to, and the screen of each.

use serde::{Deserialize, Serialize};

use super::picture::Sitting;
use crate::edition::past::{Found, Hit};
use crate::words::words;
use crate::world::{EventId, FaithId, Id, Landmark, PageId, PersonId, ProvinceId, Round, SocietyId, Subject, WarKey};

words! {
    /// One for each screen. The first ten are in the sidebar.
    pub enum Tab {
        Desk = "desk", "Desk";
        Round = "round", "Round";
        Societies = "societies", "Societies";
        People = "people", "People";
        Relations = "relations", "Relations";
        History = "history", "History";
        Chronicle = "chronicle", "Chronicle";
        Rules = "rules", "Rules";
        Map = "map", "Map";
        Lore = "lore", "Lore";
        NewMap = "new-map", "New map";
        Duel = "duel", "Duel";
        Scene = "scene", "Scene";
        Draw = "draw", "Quick draw";
        Orders = "orders", "Orders";
        Import = "import", "Import";
        Picture = "picture", "Picture";
        Wiki = "wiki", "Notes and wikis";
        Letters = "letters", "Letters";
        Backups = "backups", "Backups";
        Campaign = "campaign", "Campaign";
        Faiths = "faiths", "Faiths";
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// A screen as it was left.
    Tab(Tab),
    /// An event of any round. The root turns a duel's or a scene's into `Duel` or `Scene`.
    Event(EventId),
    /// The form for a new action, perhaps with its actor chosen.
    Declare(Option<Subject>),
    /// The same, for an action in a province.
    DeclareAt(ProvinceId),
    Society(SocietyId),
    NewSociety,
    Person(PersonId),
    NewPerson(Option<SocietyId>),
    /// The form that names a person's heir.
    Heir(PersonId),
    /// A society's relations and treaties, perhaps with one other in particular.
    Relation(SocietyId, Option<SocietyId>),
    War(WarKey),
    /// A page of the lore, in a round or else in the one in play.
    Page(PageId, Option<Round>),
    /// The editor of its article, likewise.
    EditPage(PageId, Option<Round>),
    /// The same for a new article, with its title if that is known.
    NewArticle(String),
    /// On the map, in a round or else in the one that the slider is at.
    Province(ProvinceId, Option<Round>),
    /// A society's land, likewise.
    Realm(SocietyId, Option<Round>),
    Faith(FaithId),
    NewFaith,
    /// The map of a round, coloured by the following of a faith.
    FaithOnMap(FaithId, Round),
    /// A town or a label.
    Landmark(Id<Landmark>),
    /// The History screen, searching for these words.
    Search(String),
    Chapter(Round),
    Picture(Sitting),
    /// The form that writes books and handouts.
    Export,
    Duel(EventId),
    NewDuel(Origin),
    Scene(EventId),
    NewScene(Origin),
    /// The editor of the keyword chart and the reference table.
    SceneTables,
    /// The form that writes the campaign to another file.
    SaveCopy,
    /// The form that plays rounds unattended.
    Simulate,
}

/// What a new duel or scene starts from, if anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub event: Option<EventId>,
    pub person: Option<PersonId>,
}

impl Place {
    pub fn tab(&self) -> Tab {
        match self {
            Self::Tab(tab) => *tab,
            Self::Event(_) | Self::Declare(_) | Self::DeclareAt(_) => Tab::Round,
            Self::Society(_) | Self::NewSociety => Tab::Societies,
            Self::Person(_) | Self::NewPerson(_) | Self::Heir(_) => Tab::People,
            Self::Relation(..) | Self::War(_) => Tab::Relations,
            Self::Page(..) | Self::EditPage(..) | Self::NewArticle(_) => Tab::Lore,
            Self::Province(..) | Self::Realm(..) | Self::Landmark(_) => Tab::Map,
            Self::Faith(_) | Self::NewFaith => Tab::Faiths,
            Self::FaithOnMap(..) => Tab::Map,
            Self::Search(_) => Tab::History,
            Self::Chapter(_) | Self::Export => Tab::Chronicle,
            Self::Duel(_) | Self::NewDuel(_) => Tab::Duel,
            Self::Scene(_) | Self::NewScene(_) => Tab::Scene,
            Self::Picture(_) => Tab::Picture,
            Self::SceneTables => Tab::Draw,
            Self::Simulate => Tab::Rules,
            Self::SaveCopy => Tab::Backups,
        }
    }

    /// Whether a player's view has anything to show there.
    pub fn has_players_view(&self) -> bool {
        matches!(
            self,
            Self::Tab(Tab::Societies | Tab::People | Tab::Relations | Tab::History | Tab::Map | Tab::Lore)
                | Self::Page(..)
                | Self::War(_)
                | Self::Province(..)
                | Self::Realm(..)
                | Self::Landmark(_)
                | Self::Society(_)
                | Self::Person(_)
                | Self::Tab(Tab::Faiths)
                | Self::Faith(_)
                | Self::FaithOnMap(..)
                | Self::Relation(..)
                | Self::Search(_)
        )
    }
}

impl From<Tab> for Place {
    fn from(tab: Tab) -> Self {
        Self::Tab(tab)
    }
}

impl From<&Hit> for Place {
    fn from(hit: &Hit) -> Self {
        match hit.found {
            Found::Event(id) => Self::Event(id),
            Found::Subject(subject) | Found::Thread(Some(subject)) => subject.into(),
            Found::Province(id) => Self::Province(id, None),
            Found::Landmark(_, id) => Self::Landmark(id),
            Found::Faith(_, id) => Self::Faith(id),
            Found::Trait(person) => Self::Person(person),
            Found::Treaty(one, other) => Self::Relation(one, other),
            Found::Article(id, round) => Self::Page(id, round),
            Found::Chapter => Self::Chapter(hit.round),
            Found::Thread(None) | Found::Session => Tab::Desk.into(),
        }
    }
}

impl From<Subject> for Place {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Society(id) => Self::Society(id),
            Subject::Person(id) => Self::Person(id),
        }
    }
}
