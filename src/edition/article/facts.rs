//! What play has made of a page's subject by the round in view: who rules it, who holds it, who fights it.

use crate::edition::Edition;
use crate::edition::marks::{fact_words, secret_words, subject_words};
use crate::store::Result;
use crate::world::{
    Detail, Faith, FaithId, Followers, PageId, PersonId, ProvinceId, Side, SocietyId, Subject, WarKey, World,
};

/// One line of how a subject stands. Lines with one label stand together.
pub struct PageLine {
    pub label: String,
    pub words: String,
    pub page: Option<PageId>,
    /// What follows the words, such as the level of a following. It may be empty.
    pub aside: &'static str,
    /// Who knows it, if that is not everybody.
    pub mark: Option<String>,
}

impl PageLine {
    fn new(label: impl ToString, words: impl ToString) -> Self {
        Self { label: label.to_string(), words: words.to_string(), page: None, aside: "", mark: None }
    }

    fn naming(label: impl ToString, subject: impl Into<Subject>, world: &World) -> Self {
        let subject = subject.into();
        Self {
            page: Some(subject.into()),
            mark: subject_words(subject, world),
            ..Self::new(label, world.name(subject))
        }
    }

    fn of_faith(label: &str, faith: &Faith, world: &World) -> Self {
        Self { page: Some(PageId::Faith(faith.id)), mark: fact_words(faith, world), ..Self::new(label, &faith.name) }
    }

    fn at_level_of(self, followers: &Followers, world: &World) -> Self {
        Self { aside: followers.word(), ..self }.marked(secret_words(&world.who_knows_followers(followers), world))
    }

    fn marked(self, mark: Option<String>) -> Self {
        Self { mark: mark.or(self.mark), ..self }
    }
}

impl Edition<'_> {
    /// `world` is this audience's, of the page's round.
    pub fn page_lines(&self, id: PageId, world: &World) -> Result<Vec<PageLine>> {
        match id {
            PageId::Article(_) => Ok(Vec::new()),
            PageId::Society(id) => Ok(society(id, world)),
            PageId::Person(id) => person(id, self, world),
            PageId::Faith(id) => Ok(faith(id, world)),
            PageId::Province(id) => Ok(province(id, world)),
            PageId::War(key) => war(key, self, world),
        }
    }
}

fn society(id: SocietyId, world: &World) -> Vec<PageLine> {
    let Some(sheet) = world.society(id) else { return Vec::new() };
    let reigns = world.reigns(id).into_iter();
    let mut lines: Vec<_> = reigns
        .map(|(ruler, reign)| PageLine::naming(&reign.title, ruler.id, world).marked(fact_words(reign, world)))
        .collect();
    let capital = world.holders().and_then(|holders| Some(holders.land.sheet(holders.capital(id)?)));
    lines.extend(capital.map(|it| {
        let name = secret_words(&world.who_knows_place_name(it.id), world);
        let mark = it.holdings.last().and_then(|holding| fact_words(holding, world)).or(name);
        PageLine { page: Some(PageId::Province(it.id)), mark, ..PageLine::new("Capital", &it.name) }
    }));
    for war in world.open_treaties().filter(|it| it.involves(id)) {
        let Some(key) = war.war_key() else { continue };
        let mark = secret_words(&world.who_knows_bond(war, [id, id]), world);
        lines.push(PageLine { page: Some(PageId::War(key)), mark, ..PageLine::new("At war", world.war_name(key)) });
    }
    let followed = world.followers().into_iter().filter(|it| it.society == id);
    lines.extend(followed.map(|it| PageLine::of_faith("Follows", it.faith, world).at_level_of(&it, world)));
    let fate = sheet.details.iter().rfind(|it| matches!(it.detail, Detail::Fallen(_)));
    lines.extend(
        fate.filter(|_| sheet.fallen).map(|fall| {
            PageLine::new("Fallen", world.calendar.years(fall.first_round)).marked(fact_words(fall, world))
        }),
    );
    lines
}

fn person(id: PersonId, edition: &Edition, world: &World) -> Result<Vec<PageLine>> {
    let Some(sheet) = edition.person(id, world.round)? else { return Ok(Vec::new()) };
    let record = &sheet.record;
    let calendar = &world.calendar;
    let mut lines = Vec::from_iter(record.born.map(|year| PageLine::new("Born", calendar.year(year))));
    if let Some(year) = record.died.filter(|_| !sheet.alive) {
        let mark = secret_words(&edition.who_knows_end(record.ended_by)?, world);
        lines.push(PageLine::new("Died", calendar.year(year)).marked(mark));
    }
    for office in edition.offices_of(id)?.iter().filter(|it| it.first_round <= world.round) {
        let label = format!("{}, from {}", office.title, calendar.year(office.first_year));
        lines.push(PageLine::naming(label, office.society, world).marked(fact_words(office, world)));
    }
    let home = sheet.society.filter(|home| lines.iter().all(|line| line.page != Some(PageId::Society(*home))));
    let moved = sheet.details.iter().rfind(|it| matches!(it.detail, Detail::Home(_)));
    lines.extend(
        home.map(|home| PageLine::naming("Of", home, world).marked(moved.and_then(|it| fact_words(it, world)))),
    );
    Ok(lines)
}

fn faith(id: FaithId, world: &World) -> Vec<PageLine> {
    let Some(faith) = world.faiths_founded().find(|it| it.id == id) else { return Vec::new() };
    let followers = world.followers().into_iter().filter(|it| it.faith.id == id);
    let mut lines: Vec<_> =
        followers.map(|it| PageLine::naming("Followed in", it.society, world).at_level_of(&it, world)).collect();
    lines.extend(lines.is_empty().then(|| PageLine::new("Followed in", "No society")));
    lines.extend(faith.cradle.map(|cradle| PageLine::naming("Arose in", cradle, world)));
    lines.extend(faith.cause.is_some().then(|| PageLine::new("Founded", world.calendar.years(faith.first_round))));
    let parent = faith.parent.and_then(|parent| world.faith(parent));
    lines.extend(parent.map(|parent| PageLine::of_faith("Split from", parent, world)));
    let sects = world.faiths_founded().filter(|it| it.parent == Some(id));
    lines.extend(sects.map(|sect| PageLine::of_faith("Sects", sect, world)));
    lines
}

fn province(id: ProvinceId, world: &World) -> Vec<PageLine> {
    let Some(sheet) = world.province(id) else { return Vec::new() };
    let held =
        world.holder(sheet).map_or(PageLine::new("Held by", "Nobody"), |it| PageLine::naming("Held by", it, world));
    let held = held.marked(sheet.holdings.last().and_then(|holding| fact_words(holding, world)));
    let claims = sheet.claims.iter().filter(|claim| Some(claim.society) != world.holder(sheet));
    let claims =
        claims.map(|claim| PageLine::naming("Claimed by", claim.society, world).marked(fact_words(claim, world)));
    [held].into_iter().chain(claims).collect()
}

fn war(key: WarKey, edition: &Edition, world: &World) -> Result<Vec<PageLine>> {
    let Some(war) = edition.war(key)?.filter(|_| key.round <= world.round) else { return Ok(Vec::new()) };
    let war = war.in_round(world.round);
    let end = secret_words(&edition.who_knows_end(war.ended_by)?, world).filter(|_| !war.is_open(world.round));
    let mut lines = vec![PageLine::new("Fought", war.years(world)).marked(end)];
    for side in Side::BOTH {
        let joining = |id| secret_words(&world.who_knows_joining(&war, id), world);
        lines.extend(war.ever_on(side).into_iter().map(|id| PageLine::naming(side, id, world).marked(joining(id))));
    }
    Ok(lines)
}
