//! The panel with nothing selected: what the round did on the map, and the realms. And the panel of one realm.

use std::cmp::Reverse;
use std::collections::HashMap;

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::key::Sign;
use super::layers::{Layer, Standing};
use super::reading::{Land, PlacedEvent};
use super::{MapScreen, Message, Own, Selection, own};
use crate::edition::map::Realm;
use crate::edition::marks::{line_words, past_words, subject_words, words_about};
use crate::edition::transfers::Transfer;
use crate::geography::Region;
use crate::gui::screen::Place;
use crate::gui::screen::sheet::realm;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{arms, mark, realm_name, swatch, transfer_words};
use crate::gui::widget::{
    body, caps, chip_button, heading, line, link, list_row, muted, pager, primary, section, serif, small, spread,
};
use crate::world::{Secrecy, SocietyId, TreatyKind, World, text};

const REALMS_PER_PAGE: usize = 14;
const TRANSFERS_LISTED: usize = 12;

impl MapScreen {
    pub(super) fn overview<'a>(&'a self, land: &'a Land, world: &'a World) -> Column<'a, Message> {
        if land.map.provinces.is_empty() {
            let advice = "Trace the coasts of the picture, and then split the land into provinces.";
            let paint =
                self.view.is_gm().then(|| column![muted(advice), primary("Paint the land", self.toggle_painting())]);
            return column![heading("No land yet"), paint.map(|it| it.spacing(12))].spacing(GAP);
        }
        column![self.realms(land, world), self.round_on_the_map(land, world)].spacing(14)
    }

    fn round_on_the_map<'a>(&'a self, land: &'a Land, world: &'a World) -> Column<'a, Message> {
        let visit = |region: Region| own(Own::Visit(Selection::Province(land.map.ground.id(region))));
        let entry = |words: Column<'a, Message>, region| list_row(words, false, visit(region)).padding([2, 4]).into();
        let transfer = |it: &Transfer| {
            let regions = || it.regions.iter().take(TRANSFERS_LISTED);
            let narrowed = |known: Secrecy, next: Secrecy| known.narrowed(&next);
            // Whom it was taken from may be the secret.
            let holdings = regions().flat_map(|region| land.holdings(*region).take(2).map(|it| it.secrecy.clone()));
            let parties = [it.from, it.to].into_iter().flatten().map(Into::into);
            let names = regions().map(|region| land.who_knows_name(*region)).fold(Secrecy::PUBLIC, narrowed);
            let secret = line_words(&holdings.fold(Secrecy::PUBLIC, narrowed), parties, world);
            let secret = mark(secret.or_else(|| words_about("name", &names, world)));
            entry(column![serif(transfer_words(&land.map, it)), secret], it.regions[0])
        };
        let event = |it: &'a PlacedEvent| {
            let sign = it.kind.map(|kind| Sign::of(kind).view());
            let place = line(row![sign, small(format!("in {}", land.name(it.region)))]).spacing(4);
            let secret =
                past_words(&it.event, world).or_else(|| words_about("name", &land.who_knows_name(it.region), world));
            entry(column![serif(&it.words), place, mark(secret)], it.region)
        };
        let unlisted = land.transfers.len().saturating_sub(TRANSFERS_LISTED) + land.unlisted_events;
        let is_quiet = land.transfers.is_empty() && land.events.is_empty();
        let list = column(land.transfers.iter().take(TRANSFERS_LISTED).map(transfer))
            .extend(land.events.iter().map(event))
            .push((unlisted > 0).then(|| muted(format!("and {unlisted} more"))))
            .push(is_quiet.then(|| muted("Nothing has happened on the map.")));
        section(format!("In {}", world.calendar.years(land.map.round)), list.spacing(2)).spacing(4)
    }

    fn realms<'a>(&'a self, land: &'a Land, world: &'a World) -> Column<'a, Message> {
        let mut sizes: HashMap<Option<SocietyId>, usize> = HashMap::new();
        land.map.provinces.iter().for_each(|province| *sizes.entry(province.holder).or_default() += 1);
        let ranked = |realm: &'a Realm| {
            let size = *sizes.get(&Some(realm.society))?;
            Some((realm, size, self.layer.standing(realm.society, world)))
        };
        let mut realms: Vec<_> = land.map.realms.iter().filter_map(ranked).collect();
        realms.sort_by_key(|(realm, size, standing)| {
            let is_apart = standing.is_none() && self.layer != Layer::Relations(realm.society);
            (is_apart, standing.as_ref().map(|it| Reverse(it.level)), Reverse(*size), &realm.name)
        });
        let one = |(realm, size, standing): (&'a Realm, usize, Option<Standing>)| -> Element<'a, Message> {
            let figure =
                standing.as_ref().map(|it| it.words.clone()).or(self.tints.is_none().then(|| size.to_string()));
            let name = line(row![swatch(self.colour(land, realm.society)), body(&realm.name)]);
            let vassal = realm.overlord.map(|overlord| {
                let words = small(format!("vassal of {}", text::running(land.society_name(overlord))));
                container(words).padding(iced::padding::left(22))
            });
            let bond = realm.overlord.and_then(|it| vassal_words(realm.society, it, world));
            let secrets = [subject_words(realm.society, world), bond, standing.and_then(|it| it.secret)];
            let words = column![
                spread(name, muted(figure.unwrap_or_default())),
                vassal,
                mark(secrets.into_iter().flatten().next())
            ];
            list_row(words, false, own(Own::Frame(Selection::Realm(realm.society)))).padding([2, 4]).into()
        };
        let count = realms.len();
        let unheld = sizes.get(&None).copied().unwrap_or(0);
        let page = self.page.min(count.saturating_sub(1) / REALMS_PER_PAGE);
        let bare = spread(line(row![swatch(None), muted("Unheld")]), muted(unheld.to_string())).padding([2, 4]);
        let advice = if self.view.is_gm() { "Nobody holds any land. Paint gives some out." } else { "None is known." };
        column![
            spread(caps(self.layer.name(world)), row![self.tints.is_none().then(|| caps("Provinces"))]),
            column(realms.into_iter().skip(page * REALMS_PER_PAGE).take(REALMS_PER_PAGE).map(one))
                .push((count == 0).then(|| muted(advice)))
                .push((count > 0 && unheld > 0 && self.tints.is_none()).then_some(bare)),
            pager(page, REALMS_PER_PAGE, count, |page| own(Own::Page(page))),
        ]
        .spacing(4)
    }

    pub(super) fn realm_panel<'a>(&'a self, land: &'a Land, world: &'a World, id: SocietyId) -> Column<'a, Message> {
        let back = chip_button("‹ All realms", Tone::Plain, own(Own::Select(None)));
        let Some(society) = world.society(id) else {
            return column![back, muted("It is not founded by this round.")].spacing(12);
        };
        let overlord = land.map.realm(id).and_then(|it| it.overlord).map(|overlord| {
            let words = format!("A vassal of {}", text::running(realm_name(&land.map, Some(overlord))));
            column![muted(words), mark(vassal_words(id, overlord, world))]
        });
        let name = column![heading(&society.name), link("Open its sheet", Message::Go(Place::Society(id)))];
        let head = line(row![arms(&society.record.arms, 40.0), name.width(Fill)]);
        column![back, head, mark(subject_words(id, world)), overlord, realm(world, id)].spacing(12)
    }
}

/// The mark of a vassalage that not everybody knows of.
fn vassal_words(vassal: SocietyId, overlord: SocietyId, world: &World) -> Option<String> {
    words_about("vassal", &world.who_knows(world.treaty(TreatyKind::Vassalage, vassal, Some(overlord))?), world)
}
