//! The panel with nothing selected: what the round did on the map, and the realms. And the panel of one realm.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::key::Sign;
use super::reading::{Land, PlacedEvent};
use super::{MapScreen, Message, Own, Selection, own};
use crate::edition::marks::{line_words, past_words, subject_words, words_about};
use crate::edition::transfers::Transfer;
use crate::geography::Region;
use crate::gui::screen::Place;
use crate::gui::screen::sheet::realm;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::map::Ranked;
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
        let realms = self.layer.ranking(&land.map, world);
        let one = |ranked: Ranked| -> Element<'a, Message> {
            let figure = self.layer.figure(&ranked);
            let Ranked { realm, standing, .. } = ranked;
            let name = line(row![swatch(self.colour(land, realm.society)), body(realm.name)]);
            let vassal = realm.overlord.map(|overlord| {
                let words = small(format!("vassal of {}", text::running(land.society_name(overlord))));
                container(words).padding(iced::padding::left(22))
            });
            let bond = realm.overlord.and_then(|it| vassal_words(realm.society, it, world));
            let secrets = [subject_words(realm.society, world), bond, standing.and_then(|it| it.secret)];
            let words = column![spread(name, muted(figure)), vassal, mark(secrets.into_iter().flatten().next())];
            list_row(words, false, own(Own::Frame(Selection::Realm(realm.society)))).padding([2, 4]).into()
        };
        let count = realms.len();
        let unheld = land.map.provinces.iter().filter(|it| it.holder.is_none()).count();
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
