//! The page of a scene: its header and buttons, and the three columns under them.

use iced::widget::{column, container, row};
use iced::{Element, FillPortion};

use super::play::{Message, Play};
use super::{dialogs, ending};
use crate::campaign::scene::Sitting;
use crate::clamp::Step;
use crate::gui::screen::{Origin, Place, Tab};
use crate::gui::theme::{GAP, GUTTER};
use crate::gui::view::{action_name, fact_secrecy_picker};
use crate::gui::widget::{caps, header, line, muted, page, panel, popover, primary, quiet, secondary, title, unless};
use crate::world::text;

impl Play {
    pub fn view(&self) -> Element<'_, Message> {
        let scene = &self.sitting.scene;
        let world = &*self.world;
        let linked = scene.action.as_ref().map(|action| {
            quiet(text::shortened(&action_name(world, action), 36), Message::Go(Place::Event(action.id)))
        });
        let over = line(row![
            caps(format!("Scene · {}", world.calendar.years(scene.event.round))),
            fact_secrecy_picker(&scene.event, world, Message::Secrecy),
            linked,
        ]);
        let name = column![over, title(text::shortened(&world.headline(&scene.event), 60))];
        let (buttons, middle, right) = if scene.is_in_play() {
            (self.table_buttons(), self.turn_panel(), self.story_panel())
        } else {
            let another = secondary("Another scene", Message::Go(Place::NewScene(Origin::default())));
            (line(row![another, primary("Done", Message::Back)]).into(), self.vignette_panel(), self.legacy_panel())
        };
        let columns = row![
            container(self.cast_column()).width(FillPortion(23)),
            panel(middle).width(FillPortion(52)),
            panel(right).width(FillPortion(25)),
        ];
        page(header(name, buttons), columns.spacing(GUTTER))
    }

    fn table_buttons(&self) -> Element<'_, Message> {
        let Sitting { scene, game, tables, .. } = &self.sitting;
        let deck = column![
            muted(format!(
                "{} on the table, and {} discarded.",
                text::count(game.deck.in_play.len(), "card"),
                game.deck.discards.len()
            )),
            secondary("Shuffle the discards back in", Message::Step(Step::Shuffle)),
            secondary("Edit the keyword chart", Message::Go(Place::SceneTables)),
            secondary("Quick draw", Message::Go(Tab::Draw.into())),
        ];
        let barred = game.allows(&Step::Together(game.company()), tables).err();
        line(row![
            popover(muted(format!("{} left ▾", text::count(scene.cards_left, "card"))), deck.spacing(GAP)),
            unless(
                secondary("Act together", Message::Dialog(dialogs::Message::Gather)),
                barred.map(|why| why.to_string())
            ),
            secondary("End the scene", Message::Ending(ending::Message::Open)),
        ])
        .into()
    }
}
