//! What play has made of a page's subject by the round in view: who rules it, who holds it, who fights it.

use crate::campaign::Result;
use crate::edition::Edition;
use crate::edition::marks::{fact_words, secret_words, subject_words};
use crate::world::{Detail, PageId, PersonId, ProvinceId, Side, SocietyId, Subject, WarKey, World};

/// One line of the box beside a page. Lines with one label stand together.
pub struct Line {
    pub label: String,
    pub words: String,
    pub page: Option<PageId>,
    /// Who knows it, if that is not everybody.
    pub mark: Option<String>,
}

impl Line {
    fn new(label: impl ToString, words: impl ToString) -> Self {
        Self { label: label.to_string(), words: words.to_string(), page: None, mark: None }
    }

    fn naming(label: impl ToString, subject: impl Into<Subject>, world: &World) -> Self {
        let subject = subject.into();
        Self {
            page: Some(subject.into()),
            mark: subject_words(subject, world),
            ..Self::new(label, world.name(subject))
        }
    }

    fn marked(self, mark: Option<String>) -> Self {
        Self { mark: mark.or(self.mark), ..self }
    }
}

pub fn facts(id: PageId, edition: &Edition, world: &World) -> Result<Vec<Line>> {
    match id {
        PageId::Article(_) => Ok(Vec::new()),
        PageId::Society(id) => Ok(society(id, world)),
        PageId::Person(id) => person(id, edition, world),
        PageId::Province(id) => Ok(province(id, world)),
        PageId::War(key) => war(key, edition, world),
    }
}

fn society(id: SocietyId, world: &World) -> Vec<Line> {
    let Some(sheet) = world.society(id) else { return Vec::new() };
    let reigns = world.reigns(id).into_iter();
    let mut lines: Vec<_> = reigns
        .map(|(ruler, reign)| Line::naming(&reign.title, ruler.id, world).marked(fact_words(reign, world)))
        .collect();
    let capital = world.holders().and_then(|holders| Some(holders.land.sheet(holders.capital(id)?)));
    lines.extend(capital.map(|it| {
        let name = secret_words(&world.who_knows_place_name(it.id), world);
        let mark = it.holdings.last().and_then(|holding| fact_words(holding, world)).or(name);
        Line { page: Some(PageId::Province(it.id)), mark, ..Line::new("Capital", &it.name) }
    }));
    for war in world.open_treaties().filter(|it| it.involves(id)) {
        let Some(key) = war.war_key() else { continue };
        let mark = secret_words(&world.who_knows_bond(war, [id, id]), world);
        lines.push(Line { page: Some(PageId::War(key)), mark, ..Line::new("At war", world.war_name(key)) });
    }
    let fate = sheet.details.iter().rfind(|it| matches!(it.detail, Detail::Fallen(_)));
    lines.extend(
        fate.filter(|_| sheet.fallen)
            .map(|fall| Line::new("Fallen", world.calendar.years(fall.first_round)).marked(fact_words(fall, world))),
    );
    lines
}

fn person(id: PersonId, edition: &Edition, world: &World) -> Result<Vec<Line>> {
    let Some(sheet) = edition.person(id, world.round)? else { return Ok(Vec::new()) };
    let (record, calendar) = (&sheet.record, &world.calendar);
    let mut lines = Vec::from_iter(record.born.map(|year| Line::new("Born", calendar.year(year))));
    if let Some(year) = record.died.filter(|_| !sheet.alive) {
        let mark = secret_words(&edition.who_knows_end(record.ended_by)?, world);
        lines.push(Line::new("Died", calendar.year(year)).marked(mark));
    }
    for office in edition.offices_of(id)?.iter().filter(|it| it.first_round <= world.round) {
        let label = format!("{}, from {}", office.title, calendar.year(office.first_year));
        lines.push(Line::naming(label, office.society, world).marked(fact_words(office, world)));
    }
    let home = sheet.society.filter(|home| lines.iter().all(|line| line.page != Some(PageId::Society(*home))));
    let moved = sheet.details.iter().rfind(|it| matches!(it.detail, Detail::Home(_)));
    lines.extend(home.map(|home| Line::naming("Of", home, world).marked(moved.and_then(|it| fact_words(it, world)))));
    Ok(lines)
}

fn province(id: ProvinceId, world: &World) -> Vec<Line> {
    let Some(sheet) = world.province(id) else { return Vec::new() };
    let held = world.holder(sheet).map_or(Line::new("Held by", "Nobody"), |it| Line::naming("Held by", it, world));
    let held = held.marked(sheet.holdings.last().and_then(|holding| fact_words(holding, world)));
    let claims = sheet.claims.iter().filter(|claim| Some(claim.society) != world.holder(sheet));
    let claims = claims.map(|claim| Line::naming("Claimed by", claim.society, world).marked(fact_words(claim, world)));
    [held].into_iter().chain(claims).collect()
}

fn war(key: WarKey, edition: &Edition, world: &World) -> Result<Vec<Line>> {
    let Some(war) = edition.war(key)?.filter(|_| key.round <= world.round) else { return Ok(Vec::new()) };
    let war = war.in_round(world.round);
    let end = secret_words(&edition.who_knows_end(war.ended_by)?, world).filter(|_| !war.is_open(world.round));
    let mut lines = vec![Line::new("Fought", war.years(world)).marked(end)];
    for side in Side::BOTH {
        let joining = |id| secret_words(&world.who_knows_joining(&war, id), world);
        lines.extend(war.ever_on(side).into_iter().map(|id| Line::naming(side, id, world).marked(joining(id))));
    }
    Ok(lines)
}
