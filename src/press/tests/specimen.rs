//! Documents to set: one with everything in it, and the makings of others.

use crate::chronicle::document::*;
use crate::world::{Arms, Round};

pub const PROSE: &str = "Now the cough came to the salt towns, and before the last pit was filled the duke had raised \
    half the realm against the king, with considerably more gold than his lands had ever yielded. For three summers \
    they fought, with extraordinary determination and insufficient provisions. The duke was broken at last, and the \
    king offered an unconditional pardon that nobody trusted.";

const SOCIETIES: [&str; 5] = ["Varn", "Sele", "Ombry", "Kharg", "Łódź"];

pub fn plain(words: &str) -> Text {
    vec![Span::plain(words)]
}

pub fn named(name: &str) -> Span {
    Span::styled(name, Style::SMALL_CAPS).naming(Name(name.into()))
}

pub fn chapter(title: &str, blocks: Vec<Block>) -> Chapter {
    Chapter { title: title.into(), blocks, ..Chapter::default() }
}

pub fn handout(blocks: Vec<Block>) -> Document {
    Document { title: "Salt".into(), parts: vec![Part::Chapter(chapter("News", blocks))], ..Document::default() }
}

pub fn table(heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Block {
    let columns = heads.iter().map(|&head| Column { head: head.into(), align: Align::Left }).collect();
    Block::Table(Table { columns, rows: rows.map(|row| row.iter().map(|cell| plain(cell)).collect()).collect() })
}

pub fn web(names: &[String]) -> Block {
    let bonds = [
        (Bond::War, "at war since 427"),
        (Bond::Friendly, "friendly"),
        (Bond::Hostile, "wary"),
        (Bond::Vassal, "vassal"),
        (Bond::Allied, "allied"),
    ];
    let ties = (0..names.len()).zip(bonds.into_iter().cycle()).map(|(index, (bond, label))| Tie {
        between: (index, (index + 1 + index % 3) % names.len()),
        bond,
        label: label.into(),
    });
    let societies = names.iter().map(|name| (name.clone(), Arms::for_name(name))).collect();
    Block::Web(Web { societies, ties: ties.collect() })
}

fn fortunes(seed: usize) -> Vec<f32> {
    (0..9).map(|round| ((round * (seed + 2) + seed) % 5) as f32 - 2.0).collect()
}

pub fn standing(name: &str) -> Standing {
    let summary = plain("Mightier than ever, and unloved.");
    Standing { arms: Arms::for_name(name), name: named(name), summary, fortunes: fortunes(name.len()) }
}

pub fn chart(name: &str) -> Chart {
    let series = |(index, label): (usize, &str)| Series { label: label.into(), values: fortunes(index + name.len()) };
    Chart {
        title: name.into(),
        arms: Some(Arms::for_name(name)),
        from: "401".into(),
        to: "490".into(),
        levels: vec![(-3.0, "Terrible".into()), (0.0, "Fair".into()), (3.0, "Superb".into())],
        series: ["Power", "Wealth", "Scope"].into_iter().enumerate().map(series).collect(),
    }
}

fn round(number: i32) -> Chapter {
    let toll = vec![
        Span::plain("Needing money, "),
        named("Corvane"),
        Span::plain(" sent to "),
        named("Sele"),
        Span::plain("."),
    ];
    let paragraphs = || vec![Block::Paragraph(plain(PROSE))];
    let blocks = vec![
        Block::Opening(plain(PROSE)),
        Block::Paragraph(toll),
        Block::Legend { title: "Ysolde at the Causeway, 427".into(), blocks: paragraphs() },
        Block::Passage {
            head: "Elsewhere.".into(), text: plain("Říše, Русь and Ἀθῆναι kept the peace.")
        },
        Block::Aside { label: "known only to Sele".into(), blocks: paragraphs() },
        Block::Vignette { title: "The counting house".into(), blocks: paragraphs() },
    ];
    Chapter {
        kicker: "the third decade".into(),
        years: format!("{}–{}", 391 + 10 * number, 400 + 10 * number),
        arms: SOCIETIES[..3].iter().map(|name| Arms::for_name(name)).collect(),
        round: Some(Round(number)),
        ..chapter(&format!("The Duke’s Rising {number}"), blocks)
    }
}

pub fn book(rounds: i32) -> Document {
    let world = vec![
        Block::Roll(SOCIETIES.map(standing).into()),
        Block::Heading("Friends and foes".into()),
        web(&SOCIETIES.map(String::from)),
        Block::Motto(plain("Still asked in the taverns: will the marshal keep her oath?")),
        Block::Heading("Fortunes".into()),
        Block::Charts(SOCIETIES.map(chart).into()),
    ];
    let people = vec![
        Block::Entry { name: Name("Corvane".into()), text: vec![named("Corvane"), Span::plain(format!(". {PROSE}"))] },
        Block::Subheading(plain("Rulers of Varn")),
        table(&["Ruler", "Reign"], (1..4).map(|n| vec![format!("Aldric {n}"), format!("4{n}1–4{n}9")])),
        Block::List(vec![plain("The toll"), plain(PROSE)]),
        Block::Blanks(3),
    ];
    let chapters = (1..=rounds).map(round).collect();
    Document {
        title: "The Chronicle of the Salt Coast".into(),
        copy: "Mara’s copy".into(),
        landscape: false,
        is_loose_sheets: false,
        title_page: Some(TitlePage {
            subtitle: "The years 401 to 490".into(),
            arms: SOCIETIES.map(Arms::for_name).into(),
            credits: vec!["Played by Mara, Ivo and Pell".into()],
        }),
        parts: vec![
            Part::Contents { title: "Contents".into() },
            Part::Age { kicker: "the first age".into(), title: "The Age of Salt".into(), blocks: vec![], chapters },
            Part::Chapter(chapter("The World in 491", world)),
            Part::Chapter(chapter("Who’s Who", people)),
            Part::Index { title: "Index".into() },
        ],
    }
}
