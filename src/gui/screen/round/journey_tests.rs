//! The main job from end to end, through the widgets alone.

use crate::gui::driver::Driver;
use crate::world::*;

/// Presses the main button until the agenda asks for something else.
fn settle_all(app: &mut Driver) {
    while ["Take it up ↵", "Roll ↵", "Accept, next ↵"].iter().any(|button| app.shows(button)) {
        app.press("Enter");
    }
}

#[test]
fn a_campaign_is_made_played_for_three_rounds_printed_reopened_and_undone() {
    let mut app = Driver::welcome();
    app.click("New campaign").fill("Title", "The Coast").click("Create").press("Ctrl+3");
    for (name, player) in [("Ombry", "Cy"), ("Sele", "Ben"), ("Varn", "Ada")] {
        app.fill("Name of a new society", name).fill("Its player, if any", player).press("Enter");
    }
    app.type_text("Dorn\nFen\nIsk\nKharg\nTyr\n").press("Ctrl+2");
    for round in 1..=3 {
        app.sees(&format!("Round {round}")).click("Roll the events ↵");
        if app.shows("The draft of this round’s events") {
            app.press("Enter");
        }
        settle_all(app.click("On to internal"));
        app.click_nth("Varn", 0).click("Taxation").type_text(&format!("Tax {round}")).press("Enter");
        app.click_nth("Ombry", 0).click("Develop").press("Enter");
        settle_all(app.click("On to external"));
        app.click_nth("Sele", 0).click("Overtures").type_text("Dorn\n").press("Enter");
        settle_all(app.click("On to resolution"));
        app.click(&format!("Tax {round}")).press("w").type_text(&format!("The sealwrights counted {round}."));
        app.click("Close the round");
    }
    app.sees("Round 4").press("Ctrl+7").click("Export…").fill("Beside the campaign", "book").press("Ctrl+Enter");
    let pdf = lopdf::Document::load(app.campaign().path().with_file_name("book.pdf")).unwrap();
    assert!(pdf.get_pages().len() >= 5, "a title page, the contents and three chapters");

    let world = app.campaign().world().unwrap();
    assert_eq!(
        (
            world.players.len(),
            world.societies.iter().filter(|it| it.record.first_round == Round(1) && it.record.cause.is_none()).count()
        ),
        (3, 8)
    );
    let history = app
        .campaign()
        .edition(Audience::Players)
        .unwrap()
        .history(Round::FIRST..=Round::LAST, crate::edition::HistoryDepth::Whole)
        .unwrap();
    let declared = history.events.iter().filter(|event| event.kind() == EventKind::Action && event.slots > 0);
    assert_eq!(declared.count(), 9);
    assert!(history.events.iter().any(|event| event.title == "Tax 3" && event.prose == "The sealwrights counted 3."));

    app.restart().sees("Undo: close round 3").press("Ctrl+Z").press("Ctrl+2").sees("Round 3").sees("Close the round");
}

#[test]
fn four_societies_play_all_sixteen_of_their_actions_in_sixty_keys() {
    let mut app = Driver::new();
    app.press("Ctrl+3");
    for (name, player) in [("Dorn", "Di"), ("Ombry", "Cy"), ("Sele", "Ben"), ("Varn", "Ada")] {
        app.fill("Name of a new society", name).fill("Its player, if any", player).press("Enter");
    }
    app.press("Ctrl+2");
    let mut keys = vec!["Enter", "Space"];
    keys.extend(["1", "Enter", "6", "PageDown"].repeat(4));
    keys.extend(["2", "3", "4", "1"].into_iter().flat_map(|next| ["1", next, "Enter", "3", next, "PageDown"]));
    keys.extend(["Space"; 17]);
    keys.push("Enter");
    assert_eq!(keys.len(), 60);
    for key in keys {
        app.press(key);
    }

    let world = app.sees("Round 2").campaign().world_for(Audience::Gm, Some(Round::FIRST)).unwrap();
    let actions: Vec<_> = world.events.iter().filter(|it| it.kind() == EventKind::Action).collect();
    assert!(actions.len() == 16 && actions.iter().all(|it| it.status == Status::Accepted), "{}", actions.len());
    let of_varn = actions.iter().filter(|it| it.society.is_some_and(|id| world.name(id) == "Varn"));
    let of_varn: Vec<_> = of_varn.map(|it| (it.topic.key(), it.target.map(|id| world.name(id)))).collect();
    assert_eq!(
        of_varn,
        [("develop", None), ("taxation", None), ("diplomacy", Some("Dorn")), ("overtures", Some("Dorn"))]
    );
}
