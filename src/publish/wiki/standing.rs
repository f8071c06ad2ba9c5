//! How a page's subject stands today, as a short list that leads to other pages, and the GM's own fields.

use super::Wiki;
use super::markdown::marked;
use crate::campaign::Result;
use crate::edition::article::{PageHead, PageLine};
use crate::edition::marks::fact_words;
use crate::world::wiki::inert::literal;
use crate::world::{HeldField, PageId, SocietyId, text};

impl Wiki<'_> {
    pub(super) fn standing(&self, head: &PageHead) -> Result<String> {
        let world = self.world;
        let line = |label: &str, items: Vec<String>| format!("- **{}:** {}", literal(label), text::list(items));
        let called = self.war_names.get(&head.id).map(|name| line("In the chronicle", vec![literal(name)]));
        let mut lines = Vec::from_iter(called);
        for group in self.edition.page_lines(head.id, world)?.chunk_by(|a, b| a.label == b.label) {
            lines.push(line(&group[0].label, group.iter().map(|it| self.item(it)).collect()));
        }
        if let PageId::Society(id) = head.id {
            lines.extend(Some(self.land(id)).filter(|land| !land.is_empty()).map(|land| line("Land", land)));
        }
        let fields = head.field_owner().map_or(Ok(Vec::new()), |owner| self.edition.fields(owner, world.round))?;
        for it in fields.iter().flat_map(HeldField::values) {
            lines.push(line(&it.name, vec![marked(&literal(&it.value), fact_words(it, world))]));
        }
        Ok(lines.join("\n"))
    }

    fn item(&self, line: &PageLine) -> String {
        let words = line.page.map_or_else(|| literal(&line.words), |page| self.link(page, Some(&line.words)));
        let aside = if line.aside.is_empty() { String::new() } else { format!(" ({})", line.aside) };
        marked(&(words + &aside), line.mark.clone())
    }

    fn land(&self, society: SocietyId) -> Vec<String> {
        let world = self.world;
        let held = self.provinces.iter().filter_map(|id| world.province(*id));
        held.filter(|sheet| world.holder(sheet) == Some(society))
            .map(|sheet| {
                let mark = sheet.holdings.last().and_then(|holding| fact_words(holding, world));
                marked(&self.link(PageId::Province(sheet.id), None), mark)
            })
            .collect()
    }
}
