//! A society's capital, provinces and claims, each a link to the map.

use iced::Element;
use iced::widget::{Column, column, row};

use super::{Message, Own};
use crate::edition::marks::{secret_words, words_about};
use crate::geography::Region;
use crate::gui::screen::Place;
use crate::gui::theme::Tone;
use crate::gui::view::mark;
use crate::gui::widget::{chip_button, flow, muted, section};
use crate::world::text::sort_key;
use crate::world::{Secrecy, SocietyId, World, text};

/// The map shows the rest.
const LISTED: usize = 60;

pub fn realm<'a, T: Own>(world: &'a World, society: SocietyId) -> Column<'a, Message<T>> {
    let Some(holders) = world.holders() else { return column![] };
    let land = holders.land;
    let itself = world.who_knows_of(&Secrecy::PUBLIC, [society.into()]);
    let link = |region: Region, aside: String, known: Option<Secrecy>| -> Element<'a, Message<T>> {
        let sheet = land.sheet(region);
        let open = Message::Go(Place::Province(sheet.id, Some(world.round)));
        let secret = known.filter(|it| world.is_narrower(it, &itself)).and_then(|it| secret_words(&it, world));
        let secret_name = words_about("name", &world.who_knows_place_name(sheet.id), world);
        row![chip_button(format!("{}{aside}", sheet.name), Tone::Plain, open), mark(secret), mark(secret_name)]
            .spacing(2)
            .wrap()
            .into()
    };
    let held = |region| link(region, String::new(), land.sheet(region).holdings.last().map(|it| world.who_knows(it)));
    let claimed = |region| {
        let holder = holders.holder(region).map(|holder| format!(" · {}", world.name(holder)));
        let claim = land.sheet(region).claims.iter().rfind(|it| it.society == society);
        let holding = land.sheet(region).holdings.last().map_or(Secrecy::PUBLIC, |it| world.who_knows(it));
        link(region, holder.unwrap_or_default(), claim.map(|it| world.who_knows(it).narrowed(&holding)))
    };
    let list = |noun: &str, mut regions: Vec<Region>, one: &dyn Fn(Region) -> Element<'a, Message<T>>| {
        regions.sort_by_cached_key(|region| sort_key(&land.sheet(*region).name));
        regions.dedup();
        let rest = (regions.len() > LISTED).then(|| muted(format!("and {} more", regions.len() - LISTED)).into());
        let listed = regions.iter().take(LISTED).map(|region| one(*region)).chain(rest);
        (!regions.is_empty()).then(|| section(text::count(regions.len(), noun), flow(listed)))
    };
    let capital = holders.capital(society);
    column![
        capital.is_none().then(|| muted("It holds no land.")),
        capital.map(|capital| section("Capital", held(capital))),
        list("province", holders.held_by(society), &held),
        list("claim", holders.claims_of(society).collect(), &claimed),
    ]
    .spacing(12)
}
