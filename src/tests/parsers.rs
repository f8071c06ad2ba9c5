//! No text makes a parser panic, and whatever one accepts is written back in a form that reads the same.

use std::fmt::{Debug, Display};
use std::io::{Cursor, Read, Write};
use std::str::FromStr;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{seeded, spliced, text};
use crate::campaign::testing::Trial;
use crate::campaign::{Campaign, telling};
use crate::chronicle::{self, Request, Templates};
use crate::fudge::{Dice, Ladder};
use crate::import::{self, Choices, ImportTable, Kind, Rows, Source};
use crate::progress::Progress;
use crate::words::Words;
use crate::world::ruleset::Edit;
use crate::world::{self, Audience, Calendar, Ruleset, Secrecy, Troops, World, Year, reading};
use crate::{clamp, clio, publish};

const NUMBERS: &str = "0|1|4|14|63|1066|2147483647|-|+|.|,|/|:| | |(|)|e|M|#|T|BC|A.D.|c.|May|Good|very hard|militia| to |th|[|]|(aged |–";
const TABLE: &str = "Name|Power|Society|Other|Actor|Type|Born|Oster|Dun|raid|Ally|Vassal|1|63 BC|,|,|,|;|\t|\n|\n|\"|sep=|**|\
     Population|(|)|[1]|million|Lifespan|Died|-|Secret|#N/A|Total|Kingdom|1.412";
const RULES: &str = "0|1|-1|4294967295|1-3|\"|[|]|=|,|\n| |#|.|true|on|power|*.tolerance|Very hard|%|1 in 9";

const CELLS: [&str; 10] = ["0", "-1", "7", "2147483647", "-2147483648", "null", "[]", "gm", "", "\u{1b}"];
const TAGS: &str = "{{ who|{{ who| }}| }}|{% set who = who|{% for who in who| %}| %}|{% endfor %}| ~ who| * 9999| + who|\
     [:-1]|[who, who]|'ab'|-1|0|(|)| if who| in |{% set who %}|{% endset %}|{% include who %}|¦join|¦list|¦cap|¦batch(99)";
const WORKBOOKS: [&[u8]; 2] =
    [include_bytes!("../../tests/data/world.xlsx"), include_bytes!("../../tests/data/persons.xlsb")];

/// A workbook with one byte of one part changed, and zipped again, so that no checksum gives it away.
fn damaged_within(book: &[u8], part: Index, at: Index, byte: u8) -> Vec<u8> {
    let mut old = ZipArchive::new(Cursor::new(book)).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    let damaged = part.index(old.len());
    for number in 0..old.len() {
        let mut file = old.by_index(number).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        if number == damaged && !bytes.is_empty() {
            *at.get_mut(&mut bytes) = byte;
        }
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        new.start_file(String::from_utf8_lossy(file.name_raw()), stored).unwrap();
        new.write_all(&bytes).unwrap();
    }
    new.finish().unwrap().into_inner()
}

/// The pointer to each plain value in some JSON, but for all the rows of a list after its first.
fn leaves(json: &Value, pointer: &str) -> Vec<String> {
    match json {
        Value::Object(entries) => {
            entries.iter().flat_map(|(key, it)| leaves(it, &format!("{pointer}/{key}"))).collect()
        }
        Value::Array(rows) if !rows.is_empty() => leaves(&rows[0], &format!("{pointer}/0")),
        _ => vec![pointer.into()],
    }
}

fn reads_back<T: FromStr + Display + PartialEq + Debug>(typed: &str) {
    if let Ok(value) = typed.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}

fn read_as_every_kind(bytes: &[u8]) {
    let (Ok(source), world) = (Source::read(bytes), World::of(&["Oster", "Dun"])) else { return };
    for &kind in Kind::ALL {
        let choices = Choices { kind: Some(kind), ..Choices::default() };
        let (rows, findings) = ImportTable::find(&source, choices, &world).read(&world);
        assert_eq!(rows.is_some(), findings.faults.is_empty());
        assert!(!findings.refusal().to_string().contains(|c: char| c.is_control() && c != '\n'));
        match rows {
            Some(Rows::Societies(rows)) => assert!(rows.iter().all(|row| !row.name.is_empty())),
            Some(Rows::Persons(rows)) => {
                assert!(rows.iter().all(|row| !row.name.is_empty() && (row.died.is_none() || row.born <= row.died)))
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn levels_years_and_numbers(typed in text(NUMBERS), year_zero: bool) {
        if let Ok(level) = reading::level(&typed, Ladder::Level) {
            prop_assert_eq!(reading::level(level.word(Ladder::Task), Ladder::Level), Ok(level));
        }
        let calendar = Calendar::new(Year(1), 10, year_zero);
        if let Ok(year) = reading::year(&typed, &calendar) {
            prop_assert_eq!(reading::year(&calendar.year(year), &calendar), Ok(year));
        }
        if let Ok(number) = reading::integer("a number", &typed) {
            prop_assert_eq!(reading::integer("a number", &crate::fudge::signed(number)), Ok(number));
        }
        if let Ok(rounds) = publish::rounds(&typed) {
            prop_assert_eq!(publish::rounds(&format!("{}-{}", rounds.start(), rounds.end())), Ok(rounds));
        }
        if let Ok(year) = reading::year_in_table(&typed, None, &calendar) {
            prop_assert_eq!(reading::year(&typed, &calendar), Ok(year));
        }
        let refusals = [
            reading::population(&typed, 1.0, None).err(),
            reading::population(&typed, 1e3, reading::decimal_mark([typed.as_str()])).err(),
            reading::colour(&typed).err(),
            reading::yes_or_no(&typed).err(),
            reading::word::<Troops>("troops", &typed).err(),
        ];
        prop_assert!(refusals.iter().flatten().all(|refusal| !refusal.to_string().contains(char::is_control)));
    }

    #[test]
    fn dice_and_cards(typed in text("+|-|0|1|4|6|10|21| | |,|d|S|♥|Q|ace| of |spades|joker")) {
        reads_back::<Dice>(&typed);
        reads_back::<clamp::Card>(&typed);
        reads_back::<clamp::Cards>(&typed);
        reads_back::<clio::Sides>(&typed);
        reads_back::<clio::Pool>(&typed);
        prop_assert!(clio::Sides::SIX.read(&typed, 2).ok().is_none_or(|pool| pool.len() == 2));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn tables(header in select(vec!["", "Name,Power,Born\n", ",Oster,Dun\n", "Actor,Type\n", "Name,Life,Pop (k)\nOdo,"]), rest in text(TABLE)) {
        read_as_every_kind(format!("{header}{rest}").as_bytes());
    }

    #[test]
    fn bytes_and_damaged_workbooks(bytes in prop::collection::vec(any::<u8>(), 1..60), part: Index, at: Index) {
        read_as_every_kind(&bytes);
        for book in WORKBOOKS {
            let mut zipped = book.to_vec();
            zipped[at.index(book.len())] = bytes[0];
            read_as_every_kind(&zipped);
            read_as_every_kind(&damaged_within(book, part, at, bytes[0]));
        }
    }

    #[test]
    fn any_name_survives_an_export_and_an_import(typed in text("Oster|=|+|-|@|,|;|\t| |\"|'|`|#|**|sep=")) {
        let Ok(name) = world::text::name("A society", &typed) else { return Ok(()) };
        let world = World::of(&[&name]);
        let source = Source::read(import::csv(Kind::Societies, &world, &[]).as_bytes()).unwrap();
        let (rows, _) = ImportTable::find(&source, Choices::default(), &world).read(&world);
        let Some(Rows::Societies(rows)) = rows else { panic!("it was taken for another kind of table") };
        prop_assert_eq!(&rows[0].name, &name);
    }

    #[test]
    fn templates(lines in text("[narrator]|[action]|[|]|\n|\n|{{|}}|{%|%}|if |endif|actor|cap| |#|*|words"), tags in text(TAGS)) {
        let folder = tempfile::tempdir().unwrap();
        for lines in [lines, format!("[quiet] {}", tags.replace('¦', "|"))] {
            std::fs::write(folder.path().join("own.txt"), lines).unwrap();
            let fault = Templates::load(Some(folder.path())).err().map(|error| error.to_string());
            prop_assert!(fault.is_none_or(|fault| fault.contains("own.txt")));
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn rules_files_and_settings(typed in text(RULES), at: Index, cut in 0..8usize) {
        let standard = Ruleset::standard();
        let key = at.get(&standard.settings().all()).key.clone();
        let from_file = Ruleset::from_toml(&spliced(&standard.to_toml().unwrap(), at, cut, &typed));
        for rules in [from_file, standard.edited(&Edit::Set { key, value: typed })].into_iter().flatten() {
            prop_assert_eq!(rules.check(), Ok(()));
        }
    }

    #[test]
    fn dumps(typed in select(CELLS.to_vec()), cell: Index) {
        let mut trial = Trial::new();
        let oster = trial.society("Oster", Some("Ada"), &[("power", 1)]);
        trial.person("Odo", oster);
        trial.run(telling::Command::AddNote { text: "It rained.".into(), about: Some(oster.into()), round: None, secrecy: Secrecy::GM });
        trial.simulate(1, &Progress::default()).unwrap();
        let mut dump = trial.dump().unwrap();
        let pointer = cell.get(&leaves(&dump, "")).clone();
        *dump.pointer_mut(&pointer).unwrap() = serde_json::from_str(typed).unwrap_or(typed.into());
        let path = trial.folder.path().join("loaded.annals");
        match Campaign::load(&path, &dump) {
            Ok(mut loaded) => {
                let request = Request::Book { rounds: None, society: None };
                let edition = loaded.edition(Audience::Gm).unwrap();
                chronicle::tell(&edition, &Templates::ours(), &request, &Progress::default()).unwrap();
                drop(edition);
                // It may be refused, as when no society is founded yet.
                let _ = loaded.simulate(1, &Progress::default());
                prop_assert_eq!(loaded.damage().unwrap(), [""; 0], "{}", pointer);
            }
            Err(_) => prop_assert!(!path.exists()),
        }
    }

    #[test]
    fn prose(typed in text("*|**|_|\\|\n|\n\n| |Oster|{{|}}|word|.")) {
        let (mut trial, text) = (Trial::new(), format!("Thus {typed}"));
        let about = Some(trial.society("Oster", None, &[]).into());
        let note = trial.run(telling::Command::AddNote { text: text.clone(), about, round: None, secrecy: Secrecy::PUBLIC });
        let edition = trial.edition(Audience::Players).unwrap();
        prop_assert_eq!(edition.event(note.events[0].id).unwrap().unwrap().prose.trim().to_owned(), text.trim());
        let request = Request::Book { rounds: None, society: None };
        let book = chronicle::tell(&edition, &Templates::ours(), &request, &Progress::default()).unwrap();
        let told = format!("{book:?}");
        prop_assert!(told.contains("Thus"));
    }
}
