//! The colour of each realm: as like its arms as it can be, while unlike those of the realms around it.

use std::collections::HashMap;

use crate::edition::map::{MapView, Realm};
use crate::world::{Rgb, SocietyId, Tincture};

/// Pigments of like strength, which make good washes. Violet is kept for secrets.
pub const PIGMENTS: [Rgb; 17] = [
    [0xcc, 0x4b, 0x3f],
    [0x35, 0x7c, 0xd2],
    [0x4c, 0x9a, 0x52],
    [0xe0, 0xae, 0x1e],
    [0xb8, 0x55, 0x9c],
    [0xe2, 0x7d, 0x2c],
    [0x25, 0x9d, 0x9a],
    [0x66, 0x70, 0x7e],
    [0x9a, 0xad, 0x2f],
    [0xe8, 0x74, 0x8c],
    [0x94, 0x62, 0x3c],
    [0x96, 0x2f, 0x4f],
    [0x2c, 0x6e, 0x58],
    [0x3c, 0x5a, 0xcc],
    [0x7c, 0x7a, 0x2e],
    [0x5c, 0xc4, 0x8e],
    [0xb8, 0x9a, 0x78],
];

/// Two colours that differ by this much are told apart at a glance.
const DISTINCT: f32 = 0.42;

/// A realm's colour depends only on those before it in the view, so it stays the same from round to round.
pub fn colours(view: &MapView) -> HashMap<SocietyId, Rgb> {
    let mut colours = HashMap::new();
    let mut uses = [0.0; PIGMENTS.len()];
    // Of realms that came in one round, a later one may have a colour of the GM's choosing.
    let chosen = |society: &SocietyId| view.realm(*society).and_then(|realm| realm.arms.colour);
    for realm in &view.realms {
        let colour_of = |society| colours.get(society).copied().or_else(|| chosen(society));
        let near: Vec<_> = realm.near.iter().filter_map(|(other, steps)| Some((colour_of(other)?, *steps))).collect();
        let colour = realm.arms.colour.unwrap_or_else(|| {
            let cost = |at: &usize| uses[*at] + clash(PIGMENTS[*at], &near) + unlike_arms(PIGMENTS[*at], realm);
            let costs = (0..PIGMENTS.len()).map(|at| (at, cost(&at)));
            let (best, _) = costs.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
            uses[best] += 1.0;
            PIGMENTS[best]
        });
        colours.insert(realm.society, colour);
    }
    colours
}

/// The worst, and not the sum, which would depend on the order of the list.
fn clash(colour: Rgb, near: &[(Rgb, u8)]) -> f32 {
    let with = |(other, steps): &(Rgb, u8)| (1.0 - difference(colour, *other) / DISTINCT) * 9.0 / f32::from(*steps);
    near.iter().map(with).fold(0.0, f32::max)
}

fn unlike_arms(colour: Rgb, realm: &Realm) -> f32 {
    let unlike = |tincture: Tincture| match tincture {
        Tincture::Argent => 1.0,
        Tincture::Or => difference(colour, PIGMENTS[3]),
        Tincture::Gules => difference(colour, PIGMENTS[0]),
        Tincture::Azure => difference(colour, PIGMENTS[1]),
        Tincture::Vert => difference(colour, PIGMENTS[2]),
        Tincture::Purpure => difference(colour, PIGMENTS[4]),
        Tincture::Sable => difference(colour, PIGMENTS[7]),
        Tincture::Tenne => difference(colour, PIGMENTS[5]),
    };
    unlike(realm.arms.field).min(0.25 + unlike(realm.arms.charge))
}

/// From 0 to about 1. Hue counts for more than lightness, since a wash is pale whatever its pigment.
fn difference(a: Rgb, b: Rgb) -> f32 {
    let apart = |part: usize| (f32::from(a[part]) - f32::from(b[part])) / 255.0;
    let [red, green, blue] = [apart(0), apart(1), apart(2)];
    let lightness = (red + green + blue) / 3.0;
    let yellowness = (red + green) / 2.0 - blue;
    ((red - green).powi(2) + (0.8 * yellowness).powi(2) + (0.6 * lightness).powi(2)).sqrt()
}
