//! The blank form that a player fills in.

use super::sender::{played_by, plays_nobody};
use crate::words::Words;
use crate::world::{Label, PlayerId, Refusal, Subject, World, text};

/// Of the names that a form lists.
const MOST_NAMES: usize = 24;

/// Made from the player's own world alone. `actions` gives how many an actor has.
///
/// Its advice is marked as a quotation, so that it is set aside when the form comes back.
pub fn blank_form(known: &World, player: PlayerId, actions: impl Fn(Subject) -> u32) -> Result<String, Refusal> {
    let played = played_by(known, player);
    let homes: Vec<_> = played.iter().filter_map(|actor| known.home(*actor)).collect();
    let name = known.player(player).map_or("", |player| &player.name);
    if played.is_empty() {
        return Err(plays_nobody(name, known));
    }
    let mut lines = vec![
        format!("> Orders for {}, {}.", known.title, known.years()),
        "> A title and a type are enough for an action. Leave empty what you do not need.".into(),
    ];
    let mut advise = |label: Label, names: Vec<&str>, rest: &str| {
        if !names.is_empty() || !rest.is_empty() {
            lines.push(format!("> {}: {}{rest}", label.label(), text::first_of(names, MOST_NAMES)));
        }
    };
    let presets = known.presets_on_offer();
    advise(Label::Type, Vec::new(), &presets.map(|preset| preset.label.as_str()).collect::<Vec<_>>().join(", "));
    let people = known
        .persons
        .iter()
        .filter(|it| it.alive && it.player.is_none() && known.sender_for(it.id.into()) == Some(player));
    let people: Vec<_> = people.map(|person| person.name.as_str()).collect();
    let rest = if people.is_empty() { "" } else { " can act too, in a block that you add" };
    advise(Label::Actor, people, rest);
    advise(
        Label::Target,
        known.living().filter(|it| !played.contains(&it.id.into())).map(|it| it.name.as_str()).collect(),
        "",
    );
    advise(Label::Skill, Vec::new(), "an attribute, such as one on your sheet");
    advise(Label::Task, Vec::new(), "Easy, Normal, Hard, Very hard and so on");
    advise(Label::Slots, Vec::new(), "how many of your actions it takes");
    advise(Label::Secrecy, Vec::new(), "yes, no, or result");
    advise(Label::Modifiers, Vec::new(), "such as +1 hired masons, -1 winter storms");
    advise(Label::Project, Vec::new(), "such as 3 rounds");
    for project in known.projects.iter().filter(|it| known.sender_for(it.actor) == Some(player) && !it.paused) {
        advise(Label::Project, vec![&project.title], " goes on by itself. To add to it, give its title.");
    }
    advise(Label::Supports, Vec::new(), "such as action 1, or another’s action by its title");
    advise(Label::Condition, Vec::new(), "such as if 1 succeeds");
    let armies: Vec<_> = homes.iter().flat_map(|home| known.formations_of(*home)).map(|it| it.name.as_str()).collect();
    let assets: Vec<_> =
        homes.iter().flat_map(|home| known.assets_of(*home)).map(|it| it.benefit.name.as_str()).collect();
    let faiths: Vec<_> = known
        .followers()
        .into_iter()
        .filter(|it| homes.contains(&it.society))
        .map(|it| it.faith.name.as_str())
        .collect();
    let is_asked = |label: &Label| match label {
        Label::Place => known.land.is_some(),
        Label::Army => !armies.is_empty(),
        Label::Asset => !assets.is_empty(),
        Label::Faith => !faiths.is_empty(),
        Label::Openness | Label::Improves | Label::Risks | Label::Player | Label::Remark => false,
        _ => true,
    };
    let labels: Vec<_> = Label::ALL.iter().copied().filter(is_asked).collect();
    advise(Label::Army, armies, "");
    advise(Label::Asset, assets, "");
    advise(Label::Faith, faiths, "");
    lines.extend([String::new(), format!("Player: {name}"), format!("Round: {}", known.round)]);
    let blocks = played.iter().flat_map(|actor| std::iter::repeat_n(*actor, actions(*actor).max(1) as usize));
    for (actor, number) in blocks.zip(1..) {
        lines.extend([String::new(), format!("Action {number}")]);
        lines.extend(labels.iter().map(|label| match label {
            Label::Actor => format!("{label}: {}", known.name(actor)),
            _ => format!("{label}:"),
        }));
    }
    Ok(lines.join("\n") + "\n")
}
