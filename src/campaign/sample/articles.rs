//! The sample's lore. Its texts are in `data/sample/`.

use super::pictures;
use super::script::Script;
use crate::campaign::Result;
use crate::campaign::article::{Command, NewArticle};
use crate::campaign::picture::{self, NewPicture};
use crate::campaign::society::When;
use crate::world::{Particulars, Round};

macro_rules! text {
    ($name:literal) => {
        include_str!(concat!("../../../data/sample/", $name, ".md"))
    };
}

fn article(title: &str, kind: &str, round: i32, text: &str) -> NewArticle {
    let particulars = Particulars { kind: kind.into(), ..Particulars::titled(title) };
    NewArticle { particulars, text: text.into(), when: When::in_round(Round(round)) }
}

fn with(mut new: NewArticle, other_names: &[&str], about: &[&str]) -> NewArticle {
    new.particulars.other_names = other_names.iter().map(|name| name.to_string()).collect();
    new.particulars.about = about.iter().map(|name| name.to_string()).collect();
    new
}

pub fn write(table: &mut Script) -> Result<()> {
    table.run(Command::Add(vec![
        with(article("The Patient Water", "", 1, text!("patient-water")), &["The Slow Church"], &[]),
        with(article("The Drowned Saints", "", 3, text!("drowned-saints")), &["The Unfinished"], &[]),
        article("The Tide Cult", "", 6, text!("tide-cult")),
        with(article("The Great Weir", "place", 1, text!("great-weir")), &["Orrin’s Wall"], &["Stannow"]),
        with(article("The Night of Lanterns", "custom", 6, text!("lanterns")), &[], &["Dunmere"]),
        with(article("Towpath Cant", "language", 4, text!("towpath")), &["Bargee"], &[]),
        with(
            article("The Rain Ledger", "artefact", 6, text!("rain-ledger")),
            &["The Book of Bowls"],
            &["Maur", "Ferrant"],
        ),
        article("Halmark", "", 1, text!("halmark")),
        article("Senneth", "", 1, text!("senneth")),
        article("Ilvane", "", 1, text!("ilvane")),
        article("Vael", "", 7, text!("vael")),
        article("Isaude", "", 5, text!("isaude")),
        article("The War of the Weir", "", 6, text!("war")),
    ]))?;
    for (title, painting) in [("The Patient Water", &pictures::ISLE), ("The Great Weir", &pictures::WEIR)] {
        let of = table.0.find_page(title)?.pictured();
        if let Some(of) = of {
            table.run(picture::Command::Set(NewPicture { round: Some(Round::FIRST), ..painting.of(of)? }))?;
        }
    }
    let page = table.0.find_page("The Great Weir")?.id;
    for (round, text) in [(3, text!("great-weir-broken")), (6, text!("great-weir-rebuilt"))] {
        table.run(Command::Rewrite { page, text: text.into(), when: When::in_round(Round(round)) })?;
    }
    Ok(())
}
