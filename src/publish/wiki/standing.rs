//! How a page's subject stands today, as a short list that leads to other pages.

use super::Wiki;
use super::markdown::marked;
use crate::campaign::Result;
use crate::edition::marks::{fact_words, secret_words};
use crate::world::wiki::inert::literal;
use crate::world::{PageId, PersonId, ProvinceId, Side, SocietyId, WarKey, text};

/// A label, and what stands under it. One with nothing under it is left out.
type Line = (String, Vec<String>);

impl Wiki<'_> {
    pub(super) fn standing(&self, page: PageId) -> Result<String> {
        let lines = match page {
            PageId::Article(_) => Vec::new(),
            PageId::Society(id) => self.society(id),
            PageId::Person(id) => self.person(id)?,
            PageId::Province(id) => vec![(
                "Held by".into(),
                Vec::from_iter(self.holder(id).map(|it| self.holding(id, PageId::Society(it)))),
            )],
            PageId::War(key) => self.war(key)?,
        };
        let lines = lines.into_iter().filter(|(_, items)| !items.is_empty());
        Ok(lines
            .map(|(label, items)| format!("- **{}:** {}", literal(&label), text::list(items)))
            .collect::<Vec<_>>()
            .join("\n"))
    }

    fn society(&self, id: SocietyId) -> Vec<Line> {
        let rulers = self.world.reigns(id).into_iter().map(|(ruler, reign)| {
            (
                reign.title.clone(),
                vec![marked(&self.link(PageId::Person(ruler.id), None), fact_words(reign, self.world))],
            )
        });
        let held = self.provinces.iter().filter(|it| self.holder(**it) == Some(id));
        let land = held.map(|it| self.holding(*it, PageId::Province(*it)));
        rulers.chain([("Land".into(), land.collect())]).collect()
    }

    fn person(&self, id: PersonId) -> Result<Vec<Line>> {
        let (world, calendar) = (self.world, &self.world.calendar);
        let Some(sheet) = self.edition.person(id, world.round)? else { return Ok(Vec::new()) };
        let death = secret_words(&self.edition.who_knows_end(sheet.record.ended_by)?, world);
        let died = sheet.record.died.filter(|_| !sheet.alive).map(|year| marked(&literal(&calendar.year(year)), death));
        let born = sheet.record.born.map(|year| literal(&calendar.year(year)));
        let mut lines = vec![("Born".into(), Vec::from_iter(born)), ("Died".into(), Vec::from_iter(died))];
        for office in self.edition.offices_of(id)?.iter().filter(|it| it.first_round <= world.round) {
            let words = format!(
                "{}, from {}",
                self.link(PageId::Society(office.society), None),
                literal(&calendar.year(office.first_year))
            );
            lines.push((office.title.clone(), vec![marked(&words, fact_words(office, world))]));
        }
        Ok(lines)
    }

    fn war(&self, key: WarKey) -> Result<Vec<Line>> {
        let Some(war) = self.edition.war(key)? else { return Ok(Vec::new()) };
        let party = |id| {
            marked(
                &self.link(PageId::Society(id), None),
                secret_words(&self.world.who_knows_joining(&war, id), self.world),
            )
        };
        let sides = Side::BOTH.map(|side| (side.to_string(), war.ever_on(side).into_iter().map(party).collect()));
        let end = secret_words(&self.edition.who_knows_end(war.ended_by)?, self.world);
        Ok([("Fought".into(), vec![marked(&literal(&war.years(self.world)), end)])].into_iter().chain(sides).collect())
    }

    fn holder(&self, id: ProvinceId) -> Option<SocietyId> {
        self.world.holder(self.world.province(id)?)
    }

    /// A link to one side of a holding, marked if that is secret.
    fn holding(&self, province: ProvinceId, shown: PageId) -> String {
        let holding = self.world.province(province).and_then(|sheet| sheet.holdings.last());
        marked(&self.link(shown, None), holding.and_then(|it| fact_words(it, self.world)))
    }
}
