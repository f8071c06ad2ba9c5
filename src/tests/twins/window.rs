//! What the two windows show a player: the table window, and View as.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs};

use super::twin::Twin;
use crate::gui::driver::Driver;

pub const TABLE: &str = "the table window";
/// The GM tries to put each thing that there is on it, the secret ones too.
pub const TABLE_THINGS: &str = "the table window, with each thing on it";
pub const VIEW_AS: &str = "View as ";

/// Keys pressed one after another under View as. A leading colon marks text to type. The window is read after each row.
const TOUR: &[&[&str]] = &[
    &["Ctrl+3"],
    &["["],
    &["0", "Ctrl+4"],
    &["Ctrl+5"],
    &["Ctrl+9"],
    &["["],
    &["Ctrl+K", ":Land3", "Enter"],
    &["Ctrl+E"],
    &["Down"],
    &["/", ":q"],
    &["Ctrl+A", ":Lamp", "Enter"],
    &["Ctrl+A", ":Yew", "Enter"],
    &["Escape", "Ctrl+6"],
    &["Ctrl+K", ":Yew"],
    &["Enter"],
    &["Ctrl+K", ":Nico", "Enter"],
    &["Ctrl+K", ":Lamp", "Enter"],
    &["Ctrl+K", ":q"],
    &["Escape", "Ctrl+F", ":q"],
    &["Ctrl+A", ":or"],
    &["Escape", "Escape", "Ctrl+Z"],
    &["Ctrl+1"],
    &["Ctrl+2"],
    &["Ctrl+7"],
    &["Ctrl+8"],
    &["Ctrl+L"],
    &["Ctrl+,"],
    &["Ctrl+3"],
];

/// For [`TABLE`], [`TABLE_THINGS`], or [`VIEW_AS`] and a choice from its menu.
pub fn read(twin: &Twin, question: &str) -> String {
    let mut app = Driver::opening(|path| assert!(fs::copy(twin.file(), path).unwrap() > 0));
    let Some(reader) = question.strip_prefix(VIEW_AS) else { return table(&mut app, question) };

    // What the GM has just looked for must not stay on the screen.
    app.press("Ctrl+F").type_text("qx").press("Escape");
    app.press("Ctrl+3").pick("View as: GM", &format!("View as: {reader}"));
    let mut seen = String::new();
    for keys in TOUR {
        for key in *keys {
            match key.strip_prefix(':') {
                Some(text) => app.type_text(text),
                None => app.press(key),
            };
        }
        seen.extend(shown(&mut app).lines().map(|line| format!("after {keys:?}: {line}\n")));
    }
    seen
}

fn table(app: &mut Driver, question: &str) -> String {
    let look = |app: &mut Driver| {
        let seen = shown(app.at_table(true));
        app.at_table(false);
        seen
    };
    let opening = look(app.toggle_motion().press("F9"));
    if question == TABLE_THINGS {
        // What the players do not know leaves the table as it was, and so adds nothing.
        let mut seen = BTreeSet::from([look(app.press("F7"))]);
        app.show_each_at_table(|app| seen.extend([look(app)]));
        return Vec::from_iter(seen).join("\n");
    }
    let keyed = ["F7", "F4"].map(|key| look(app.press(key)));
    let asked = ["Last time", "What changed"].map(|button| look(app.press("F10").click(button).press("Escape")));
    [&[opening][..], &keyed, &asked].concat().join("\n")
}

/// The texts, and if the driver saves pictures, a digest of the pixels: drawings have no text to read.
fn shown(app: &mut Driver) -> String {
    let mut text = app.texts().join("\n").replace(app.path("").to_str().unwrap(), "");
    if let Some(folder) = env::var_os("ANNALS_SHOTS") {
        let name = format!("twin-{}", std::thread::current().name().unwrap().replace("::", "-"));
        app.shot(&name);
        let mut digest = DefaultHasher::new();
        fs::read(Path::new(&folder).join(name + ".ppm")).unwrap().hash(&mut digest);
        text += &format!("\npixels {}", digest.finish());
    }
    text
}
