//! What a great deal of lore adds to the window's work, against the same campaign without any.

use std::path::Path;

use super::campaigns::SIZES;
use super::table::verdict;
use super::{LAPS, Result, median, memory, pictures};
use crate::campaign::Campaign;
use crate::campaign::article::{Command, NewArticle};
use crate::campaign::society::When;
use crate::chance::{Chance, Seeded, pick};
use crate::gui::driver::stopwatch::Stopwatch;
use crate::world::{ARTICLE_KINDS, Particulars, Round};

const ARTICLES: usize = 2_000;
/// Enough to fill the Lore screen, which is otherwise blank.
const FEW_ARTICLES: usize = 40;
const PICTURES: usize = 500;
const PARAGRAPHS: usize = 5;
const SENTENCES: usize = 4;
const LIMIT: f64 = 1.5;

pub fn measure(folder: &Path) -> Result<()> {
    let paths = ["bare", "with lore", "with a little"].map(|name| folder.join(name).with_extension("annals"));
    SIZES[0].simulate(&paths[0], None)?;
    for (path, articles) in paths[1..].iter().zip([ARTICLES, FEW_ARTICLES]) {
        crate::files::replace(path, &std::fs::read(&paths[0])?)?;
        write_articles(&mut Campaign::open(path)?, articles)?;
    }
    pictures::add(&mut Campaign::open(&paths[1])?, PICTURES)?;

    println!("| Work | Without | With lore | Ratio |\n|---|--:|--:|---|");
    let [bare, full] =
        [memory::of(memory::Work::Drawn, &paths[0])? / 1e6, memory::of(memory::Work::Drawn, &paths[1])? / 1e6];
    println!(
        "| Memory, every screen, sheet and pictured page drawn | {bare:.1} MB | {full:.1} MB | {} |",
        verdict(full / bare, LIMIT)
    );
    let mut windows = paths.each_ref().map(|path| Stopwatch::on(path));
    let laps: Vec<_> = (0..LAPS).map(|_| windows.each_mut().map(Stopwatch::lap)).collect();
    for (work, (name, _)) in laps[0][0].iter().enumerate() {
        let [bare, full, few] = [0, 1, 2].map(|at| median(laps.iter().map(|lap| lap[at][work].1)));
        println!("| {name} | {bare:.1?} | {full:.1?} | {} |", verdict(full.div_duration_f64(bare), LIMIT));
        if name.ends_with("Lore") {
            let verdict = verdict(full.div_duration_f64(few), LIMIT);
            println!("| The same, against {FEW_ARTICLES} articles | {few:.1?} | {full:.1?} | {verdict} |");
        }
    }
    drop(windows);
    pictures::time_steps_during_a_backup(&paths[1])
}

/// Each has some 250 words from the tables of incidentals, links to societies and other articles, and a secret section.
pub fn write_articles(campaign: &mut Campaign, count: usize) -> Result<()> {
    let world = campaign.world()?;
    let chance = &mut Seeded::new(1);
    let fortunes = world.rules.lore.incidentals.values().flat_map(|it| [&it.success, &it.failure]);
    let sentences: Vec<&String> = fortunes.flat_map(|lines| lines.incidentals.iter().chain(&lines.reactions)).collect();
    let title = |number: usize| format!("The {} of {number}", ARTICLE_KINDS[number % ARTICLE_KINDS.len()]);
    let mut articles = Vec::new();
    for number in 0..count {
        let mut text = String::new();
        for at in 0..PARAGRAPHS * SENTENCES {
            let society = pick(chance, &world.societies).map_or("", |it| &it.name);
            let other = title(chance.below(count as u32) as usize);
            let sentence = pick(chance, &sentences).map_or("", |it| it.as_str());
            text +=
                &sentence.replace("{society}", &format!("[[{society}]]")).replace("{target}", &format!("[[{other}]]"));
            text += if (at + 1) % SENTENCES == 0 { "\n\n" } else { " " };
        }
        // The word that the stopwatch searches for, so that articles are among its hits.
        text += if number % 10 == 0 { "It began in a famine.\n\n" } else { "" };
        text += ":::secret\nNone of this is true.\n:::";
        let kind = ARTICLE_KINDS[number % ARTICLE_KINDS.len()].into();
        let when = When::in_round(Round(1 + number as i32 % world.round.0));
        articles.push(NewArticle {
            particulars: Particulars { kind, ..Particulars::titled(&title(number)) },
            text,
            when,
        });
    }
    Ok(campaign.execute(Command::Add(articles)).map(drop)?)
}
