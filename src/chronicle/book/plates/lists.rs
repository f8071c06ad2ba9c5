//! A map's realms and provinces, as tables.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::chronicle::book::rolls::table;
use crate::chronicle::document::{Align, Block, Span, Style, Text};
use crate::chronicle::word::prose::{self, curled, escaped};
use crate::chronicle::word::voice::{Cues, Voice};
use crate::edition::map::{MapView, Realm};
use crate::geography::Region;
use crate::world::SocietyId;
use crate::world::text::{self, running};

/// No more realms than this are listed in one column.
const ONE_COLUMN: usize = 6;

/// Each realm's capital and size, the largest first, in two halves side by side. None if nobody holds land.
pub fn realms(voice: &mut Voice, view: &MapView) -> Option<Block> {
    let mut landed = landed(view);
    landed.sort_by_key(|(_, land)| Reverse(land.len()));
    let height = if landed.len() > ONE_COLUMN { landed.len().div_ceil(2) } else { landed.len() };
    let mut rows: Vec<Vec<Text>> = vec![Vec::new(); height];
    for (at, (realm, land)) in landed.iter().enumerate() {
        let capital = realm.capital.map_or("", |region| &view.provinces[region.0].name);
        let cells = [curled(capital), land.len().to_string()].map(|words| vec![Span::plain(words)]);
        rows[at % height].extend([heading(voice, view, realm)].into_iter().chain(cells));
    }
    let width = rows.first()?.len();
    rows.iter_mut().for_each(|row| row.resize(width, Text::new()));
    let mut block = table(voice, "realms", &Cues::default(), rows);
    if let Block::Table(table) = &mut block {
        table.columns.iter_mut().skip(2).step_by(3).for_each(|column| column.align = Align::Centre);
    }
    Some(block)
}

/// Every province, under its holder.
pub fn provinces(voice: &mut Voice, view: &MapView) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (realm, land) in landed(view) {
        blocks.extend([Block::Subheading(heading(voice, view, realm)), named(voice, view, land, realm.capital)]);
    }
    let unheld = held_by(view, None);
    if !unheld.is_empty() {
        let nobody = vec![Span::plain(voice.word("map.nobody"))];
        blocks.extend([Block::Subheading(nobody), named(voice, view, unheld, None)]);
    }
    blocks
}

fn named(voice: &mut Voice, view: &MapView, mut land: Vec<Region>, capital: Option<Region>) -> Block {
    land.sort_by_cached_key(|region| (Some(*region) != capital, text::sort_key(&view.provinces[region.0].name)));
    let entry = |region: Region| {
        let province = &view.provinces[region.0];
        let mut notes = Vec::new();
        notes.extend((Some(region) == capital).then(|| voice.say("label.key.capital", &Cues::default())));
        notes.extend(province.is_secret.then(|| voice.say("label.key.secret", &Cues::default())));
        let claimants: BTreeSet<_> = province.claimants.iter().map(|society| running(name(view, *society))).collect();
        notes.extend(voice.attempt(&["label.map.claimed"], &Cues::default().naming("names", &text::list(claimants))));
        let notes = if notes.is_empty() { String::new() } else { format!(" (*{}*)", notes.join("; ")) };
        escaped(&province.name) + &notes
    };
    Block::Paragraph(prose::spans(&(land.into_iter().map(entry).collect::<Vec<_>>().join(", ") + ".")))
}

/// Its name, with whose vassal it is and whether it is a secret.
fn heading(voice: &mut Voice, view: &MapView, realm: &Realm) -> Text {
    let overlord = realm.overlord.and_then(|society| view.realm(society));
    let vassal = overlord.map(|it| voice.label("map.vassal", &Cues::default().naming("society", &running(&it.name))));
    let notes = vassal.into_iter().chain(realm.is_secret.then(|| voice.word("secret")));
    let notes = notes.map(|note| Span::styled(format!(" ({note})"), Style::ITALIC));
    [Span::plain(curled(&realm.name))].into_iter().chain(notes).collect()
}

/// By name.
fn landed(view: &MapView) -> Vec<(&Realm, Vec<Region>)> {
    let all = view.realms.iter().map(|realm| (realm, held_by(view, Some(realm.society))));
    let mut landed: Vec<_> = all.filter(|(_, land)| !land.is_empty()).collect();
    landed.sort_by_cached_key(|(realm, _)| text::sort_key(&realm.name));
    landed
}

pub fn held_by(view: &MapView, holder: Option<SocietyId>) -> Vec<Region> {
    view.ground.layout.regions().filter(|region| view.provinces[region.0].holder == holder).collect()
}

fn name(view: &MapView, society: SocietyId) -> &str {
    view.realm(society).map_or("", |realm| &realm.name)
}
