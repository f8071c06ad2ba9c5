//! The names that the chronicle coins for wars, so that their pages can bear them too.

use std::collections::HashMap;

use crate::chronicle::sift::record::Record;
use crate::chronicle::word::prose;
use crate::chronicle::word::retelling::Reteller;
use crate::chronicle::{Error, Templates};
use crate::edition::{Edition, HistoryDepth};
use crate::world::PageId;

/// Of the `wanted` wars that everybody knows and the GM has not named. It reads the whole history.
pub fn coined_war_names(
    edition: &Edition,
    templates: &Templates,
    wanted: impl Fn(PageId) -> bool,
) -> Result<HashMap<PageId, String>, Error> {
    let history = edition.history(edition.today()..=edition.today(), HistoryDepth::NoSheets)?;
    let record = Record::new(&history);
    let now = record.public(edition.today());
    let mut teller = Reteller::new(now, templates);
    let mut names = HashMap::new();
    for war in now.known_wars().filter(|war| war.treaty.name.is_empty()) {
        if let Some(page) = war.treaty.war_key().map(PageId::War).filter(|page| wanted(*page)) {
            names.insert(page, prose::capitalised(&prose::plain(&teller.war(war).title)));
        }
    }
    teller.finish().map(|()| names)
}
