//! The Round screen's dialogs: sending an event, and the questions before play moves on.

use iced::widget::column;
use iced::{Element, Fill};

use super::{Layer, Message, RoundScreen, run};
use crate::campaign::play::{Blow, Command as Play};
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::society_picker;
use crate::gui::widget::{danger, dialog, labelled, muted, note, pick, serif};
use crate::world::ruleset::Deed;
use crate::world::{FaithTurn, SocietyId, World};

impl RoundScreen {
    pub(super) fn layer_view<'a>(&self, world: &'a World, layer: &'a Layer) -> Element<'a, Message> {
        let close = Message::Layer(None);
        match layer {
            Layer::Close(undone) => {
                let lines = column(undone.iter().map(|line| note(line, Tone::Warn).into())).spacing(GAP);
                let words = column![
                    lines,
                    muted("Nothing is lost: the Desk lists what stays open, and you can come back to it.")
                ];
                dialog(format!("Close round {}?", world.round), words.spacing(12), close)
                    .confirm("Close it anyway", Some(run(Play::CloseRound)))
                    .into()
            }
            Layer::Undeclared(step) => {
                let declare = self.form.action().map(|_| Message::DeclareThen(step.clone()));
                let advice = match declare {
                    Some(_) => "It is filled in, but it will not be rolled unless you declare it.",
                    None => "It has no kind yet. Cancel to choose one, or drop it.",
                };
                let words = column![serif(self.form.summary(world)), muted(advice)].spacing(GAP);
                dialog("An action is not declared", words, close)
                    .confirm("Declare it and go on", declare)
                    .aside(danger("Drop it and go on", Message::ClearThen(step.clone())))
                    .into()
            }
            Layer::Resting(way, id, later) => super::taking_back::question(world, *way, *id, later),
            Layer::Strike(society, blow) => {
                let set = |society, blow| Message::Layer(Some(Layer::Strike(society, blow)));
                let whom = society_picker(world, None, *society, move |society| set(society, blow.clone())).width(Fill);
                let what =
                    pick(blows(world, *society), Some(blow.clone()), move |blow| set(*society, blow)).width(Fill);
                let hint = muted("You can roll it, edit it or veto it before it enters the history.");
                let send = society.map(|society| Message::Make(Play::Strike(society, blow.clone()).into()));
                dialog("Send an event", column![labelled("On", whom), labelled("What", what), hint].spacing(12), close)
                    .confirm("Send it", send)
                    .into()
            }
        }
    }
}

fn blows(world: &World, society: Option<SocietyId>) -> Vec<(Blow, String)> {
    let rules = &world.rules;
    let mut blows = vec![(Blow::Disaster(None), "A disaster, by lot".to_owned())];
    blows.extend(rules.disasters.kinds.iter().map(|kind| (Blow::Disaster(Some(kind.key.clone())), kind.label.clone())));
    let happenings = rules.non_player.events.iter().filter(|row| row.does != Deed::Nothing);
    blows.extend(happenings.map(|row| (Blow::Happening(row.key.clone()), row.label.clone())));
    let turns = [FaithTurn::Founding, FaithTurn::Spread, FaithTurn::Decline, FaithTurn::Schism];
    let turns = turns.into_iter().filter(|turn| *turn == FaithTurn::Founding || !world.faiths.is_empty());
    blows.extend(turns.map(|turn| (Blow::Faith(turn), turn.to_string())));
    blows.push((Blow::Juncture(None), "Internal juncture".into()));
    let others = world.living().filter(|other| Some(other.id) != society);
    blows
        .extend(others.map(|other| (Blow::Juncture(Some(other.id)), format!("External juncture with {}", other.name))));
    blows
}
