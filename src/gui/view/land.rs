//! The small things that stand beside a map: a realm's colour, and who took what from whom.

use iced::widget::{container, space};
use iced::{Border, Color, Element};

use crate::edition::map::MapView;
use crate::edition::transfers::Transfer;
use crate::gui::theme::{colours, mix};
use crate::world::{Rgb, SocietyId, text};

/// A pale wash inside a strong edge, as the map has it. With None, land that is left bare.
pub fn swatch<'a, M: 'a>(colour: Option<Rgb>) -> Element<'a, M> {
    const PAPER: Color = iced::color!(0xf6efdc);
    let style = move |theme: &iced::Theme| {
        let colour = colour.map(|[red, green, blue]| Color::from_rgb8(red, green, blue));
        let border = Border { color: colour.unwrap_or(colours(theme).edge), width: 2.0, radius: 3.into() };
        container::background(mix(PAPER, colour.unwrap_or(PAPER), 0.5)).border(border)
    };
    container(space()).width(14).height(14).style(style).into()
}

pub fn realm_name(map: &MapView, holder: Option<SocietyId>) -> &str {
    holder.and_then(|id| map.realm(id)).map_or("nobody", |realm| &realm.name)
}

/// "Varn takes Saltgate and Hale from Sele".
pub fn transfer_words(map: &MapView, transfer: &Transfer) -> String {
    let places = text::first_of(transfer.regions.iter().map(|region| &map.provinces[region.0].name), 4);
    let (from, to) = (realm_name(map, transfer.from), realm_name(map, transfer.to));
    match (transfer.from, transfer.to) {
        (_, None) => format!("{} {places}", text::does(from, "loses", "lose")),
        (None, _) => format!("{} {places}", text::does(to, "takes", "take")),
        _ => format!("{} {places} from {}", text::does(to, "takes", "take"), text::running(from)),
    }
}
