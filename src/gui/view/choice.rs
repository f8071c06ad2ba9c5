//! Pick lists of levels, societies, persons and audiences. Each takes the options of [`Pick`].

use iced::Fill;
use iced::widget::Column;

use crate::edition::marks::marked_name;
use crate::fudge::{Ladder, Level, signed};
use crate::gui::theme::Tone;
use crate::gui::widget::{Pick, labelled, pick, small, toned};
use crate::world::{Audience, PersonId, Player, SocietyId, World};

/// From the top of the ladder down, as "Great +2".
pub fn level_picker<'a, M: 'a>(ladder: Ladder, chosen: Level, on_pick: impl Fn(Level) -> M + 'a) -> Pick<'a, M> {
    let option = |level: Level| (level, format!("{} {}", level.word(ladder), signed(level.value())));
    pick(Level::all().rev().map(option), Some(chosen), on_pick)
}

/// The living societies. `none` names a first option for no society at all, such as "Nobody".
pub fn society_picker<'a, M: 'a>(
    world: &World,
    none: Option<&str>,
    chosen: Option<SocietyId>,
    on_pick: impl Fn(Option<SocietyId>) -> M + 'a,
) -> Pick<'a, M> {
    let offered = world.societies.iter().filter(|society| !society.fallen || Some(society.id) == chosen);
    let options = offered.map(|society| (Some(society.id), marked_name(society.id, world)));
    pick(none.map(|label| (None, label.to_owned())).into_iter().chain(options), Some(chosen), on_pick)
        .placeholder("Choose a society")
}

/// The living persons, likewise.
pub fn person_picker<'a, M: 'a>(
    world: &World,
    none: Option<&str>,
    chosen: Option<PersonId>,
    on_pick: impl Fn(Option<PersonId>) -> M + 'a,
) -> Pick<'a, M> {
    let offered = world.persons.iter().filter(|person| person.alive || Some(person.id) == chosen);
    let options = offered.map(|person| (Some(person.id), marked_name(person.id, world)));
    pick(none.map(|label| (None, label.to_owned())).into_iter().chain(options), Some(chosen), on_pick)
        .placeholder("Choose a person")
}

/// The GM, all players, or one of them; `prefix` is "View as: " or the like.
pub fn audience_picker<'a, M: 'a>(
    prefix: &str,
    players: &[Player],
    chosen: Audience,
    on_pick: impl Fn(Audience) -> M + 'a,
) -> Pick<'a, M> {
    let each = players.iter().map(|player| (Audience::Player(player.id), player.name.as_str()));
    let options = [(Audience::Gm, "GM"), (Audience::Players, "All players")].into_iter().chain(each);
    pick(options.map(|(audience, name)| (audience, format!("{prefix}{name}"))), Some(chosen), on_pick)
}

/// Whose copy is to be written, and what it will hold. `holds_for_gm` says that of the GM's.
pub fn reader_field<'a, M: 'a>(
    players: &[Player],
    chosen: Audience,
    holds_for_gm: &'a str,
    on_pick: impl Fn(Audience) -> M + 'a,
) -> Column<'a, M> {
    let holds = match chosen {
        Audience::Gm => toned(small(holds_for_gm), Tone::Secret),
        Audience::Players => small("Only what every player knows."),
        Audience::Player(_) => small("Adds what only this player knows, marked as such."),
    };
    labelled("For", audience_picker("", players, chosen, on_pick).width(Fill)).push(holds)
}

/// A player may have left since they were chosen.
pub fn is_present(audience: Audience, world: &World) -> bool {
    !matches!(audience, Audience::Player(id) if world.player(id).is_none())
}
