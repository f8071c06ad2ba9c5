//! Painting on the map: what each tool makes of a stroke, and that a stroke is one step.

use std::sync::Arc;

use iced::mouse::{Button, Event};

use crate::campaign::land::squares::{self, ASHBY, BRAIL, CRAIL, DUNLIN, ESK, FELL, SALTGATE, holders, island, sizes};
use crate::geography::{Point, distance};
use crate::gui::driver::Driver;
use crate::world::{Audience, Landmark};

fn with_tool(key: &str) -> Driver {
    let mut app = Driver::on(&island().0);
    // The smallest brush takes only the cells that it passes over.
    app.press("Ctrl+9").press("p").press(key).press(",").press(",");
    app
}

fn stroke<'a>(app: &'a mut Driver, points: &[Point]) -> &'a mut Driver {
    app.drag_map(Button::Left, points)
}

fn landmarks(app: &Driver, audience: Audience) -> Vec<Arc<Landmark>> {
    app.campaign().edition(audience).unwrap().land_history().unwrap().unwrap().landmarks.clone()
}

#[test]
fn a_stroke_of_holders_shows_as_it_is_drawn_and_is_one_step() {
    let mut app = with_tool("1");
    app.drag_map(Button::Right, &[ESK]);
    stroke(&mut app, &[ASHBY, CRAIL, FELL]).sees("Undo: give 4 provinces to Sele");
    assert_eq!(holders(app.campaign()), "Sele Sele Sele Varn Sele Sele");
    app.press("Ctrl+Z");
    assert_eq!(holders(app.campaign()), "Varn Sele - Varn Sele -");

    let before = app.point_at(DUNLIN).pixels();
    assert!(app.mouse(Event::ButtonPressed(Button::Left)).pixels() != before);
    app.press("Escape").mouse(Event::ButtonReleased(Button::Left)).sees("Done");
    assert_eq!(holders(app.campaign()), "Varn Sele - Varn Sele -");
    stroke(&mut app, &[[5.0, 5.0]]).sees("There is no land there");
}

#[test]
fn holders_can_be_painted_in_secret() {
    let mut app = with_tool("1");
    app.click("Varn").click("Known to all").click("The GM alone").press("Escape").click_map(CRAIL);
    assert_eq!(holders(app.campaign()), "Varn Sele Varn Varn Sele -");
    let world = app.campaign().world_for(Audience::Players, None).unwrap();
    assert_eq!(world.holder(&world.land.as_ref().unwrap().provinces[2]), None);
}

#[test]
fn a_province_grows_under_the_brush_and_the_sea_stays() {
    let mut app = with_tool("2");
    stroke(&mut app, &[[55.0, 15.0], [75.0, 15.0], [75.0, 5.0]]).sees("Undo: redraw Ashby");
    assert_eq!(sizes(app.campaign()), [18, 14, 16, 16, 16, 16]);
    app.drag_map(Button::Right, &[FELL]).click_map([125.0, 45.0]).sees("Undo: redraw Fell");
    assert_eq!(sizes(app.campaign()), [18, 14, 15, 16, 16, 17]);
    stroke(app.press("3"), &[[25.0, 85.0], [45.0, 85.0]]).sees("Undo: draw");
    assert_eq!(sizes(app.campaign()), [18, 14, 15, 13, 16, 17, 3]);
    app.press("r").fill("Name", "Garrow").press("Enter").sees("to Garrow");
    assert_eq!(holders(app.campaign()), "Varn Sele - Varn Sele - Varn");
}

#[test]
fn provinces_are_split_by_a_line_or_into_parts_and_merged_by_a_drag() {
    let mut app = with_tool("4");
    stroke(&mut app, &[[55.0, 20.0], [105.0, 20.0]]).sees("Undo: split Brail");
    assert_eq!(sizes(app.campaign()), [16, 12, 16, 16, 16, 16, 4]);
    stroke(&mut app, &[[2.0, 2.0], [2.0, 60.0]]).sees("right across a province");
    app.click_map(FELL).click("Split into parts…").pick("Into", "3 parts").click("Split it").sees("Undo: split Fell");
    assert_eq!(sizes(app.campaign()).len(), 9);
    app.press("Ctrl+Z").press("5");
    stroke(&mut app, &[CRAIL, BRAIL, ASHBY]).sees("Undo: merge Brail and Ashby into");
    assert_eq!(sizes(app.campaign()), [44, 16, 16, 16, 4]);
    app.press("Ctrl+Z");
    assert_eq!(sizes(app.campaign()), [16, 12, 16, 16, 16, 16, 4]);
}

#[test]
fn towns_are_added_moved_hidden_and_removed() {
    let mut app = with_tool("6");
    app.click_map(FELL).type_text("Pell").press("Escape").click_map(ESK).sees("In Esk").press("Enter");
    assert_eq!(landmarks(&app, Audience::Gm)[2].name, "Pell");
    stroke(&mut app, &[SALTGATE, CRAIL]).sees("Undo: move Saltgate");
    assert!(distance(landmarks(&app, Audience::Gm)[0].at, CRAIL) < 0.5);
    stroke(&mut app, &[CRAIL, [CRAIL[0], -8.0]]).sees("beyond the edge");
    app.click_map(ESK).click("Known to all").click("The GM alone").press("Escape").click("Keep it");
    assert_eq!(landmarks(&app, Audience::Players).len(), 2);
    app.click_map(ESK).click("Remove");
    assert_eq!(landmarks(&app, Audience::Gm).len(), 2);
}

#[test]
fn land_is_traced_over_a_picture_that_has_none() {
    let mut app = Driver::on(&squares::bare_picture());
    app.press("Ctrl+9").sees("No land yet").click("Paint the land").press(",").press(",");
    // Round four cells by four, of which the brush itself passes over twelve.
    stroke(&mut app, &[[25.0, 15.0], [55.0, 15.0], [55.0, 45.0], [25.0, 45.0], [25.0, 16.0]]);
    assert_eq!(sizes(app.campaign()), [16]);
    stroke(&mut app, &[[55.0, 15.0], [75.0, 15.0]]).click_map([125.0, 75.0]);
    assert_eq!(sizes(app.campaign()), [18, 1]);
    app.press("9").click_map([125.0, 75.0]).sees("Nothing is left of");
    assert_eq!(sizes(app.campaign()), [18]);
}
