//! Tables in the forms that people save them in.

use super::*;
use crate::fudge::Level;
use crate::world::{Detail, Id, Orientation, Player, Subject, TreatyKind, Troops};

const WORKBOOK: &[u8] = include_bytes!("../../../tests/data/world.xlsx");

/// Each society's name, Scope, Power and Wealth.
fn levels(bytes: impl AsRef<[u8]>) -> Vec<(String, [i32; 3])> {
    let levels = |row: &SocietyRow| ["scope", "power", "wealth"].map(|key| row.levels[&key.into()].value());
    societies(bytes).iter().map(|row| (row.name.clone(), levels(row))).collect()
}

fn expected() -> Vec<(String, [i32; 3])> {
    vec![("Oster".into(), [1, 2, -1]), ("Łęka".into(), [-1, 1, 3])]
}

const PLAIN: &str = "Name,Scope,Power,Wealth\nOster,Big,Great,Mediocre\nŁęka,Small,Good,Superb\n";

#[test]
fn every_usual_layout_gives_the_same_societies() {
    for text in [
        PLAIN,
        &PLAIN.replace(',', ";").replace('\n', "\r\n"),
        &PLAIN.replace(',', "\t").replace('\n', "\r"),
        &PLAIN.replace(',', ", ").to_uppercase().replace("OSTER", "\"Oster\"").replace("ŁĘKA", " Łęka"),
        &format!("sep=,\n# Saved: Monday, late\nOur world\n\n{}\n,,,\n", PLAIN.replace('\n', ",\n\n")),
        &format!("{PLAIN}Name,Scope,Power,Wealth\nTotal,0,3,2"),
        "Realms, at war;;;\n;;;\nWEALTH;power (−4 to +4);Scope;Nation\n−1;2,0;Big (+1);Oster\n+3;good;-1;Łęka",
        "```\n| Realm | Scope | Power | Economy |\n|---|:-:|--|--|\n| **Oster** | 1 | 2 | -1 |\n| Łęka | -1 | 1 | 3 |\n```",
        "Name,Oster,Łęka\nScope,Big,Small\nPower,2,1\nWealth,-1,3",
        "Determinants\n\n\tOster\tŁęka\nPOLITICAL\nPower\t2\t1\nSOCIETAL\t\t\nScope\tBig\tSmall\nWealth\t-1\t3",
        ",Scope,Power,Wealth\nOster,1,2,-1\nŁęka,-1,1,3",
    ] {
        assert_eq!(levels(text), expected(), "{text}");
    }
}

#[test]
fn every_usual_encoding_gives_the_same_societies() {
    let marked = format!("\u{feff}{PLAIN}");
    assert_eq!(levels(&marked), expected());
    assert_eq!(levels(PLAIN.replacen("Oster", "Os\0ter", 1)), expected());
    assert_eq!(levels(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), expected());
    assert_eq!(levels(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), expected());
    assert_eq!(levels(PLAIN.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), expected());
    assert_eq!(levels(PLAIN.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), expected());
    assert_eq!(levels(marked.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect::<Vec<_>>()), expected());
    assert_eq!(levels(marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect::<Vec<_>>()), expected());
    for (encoding, name) in [
        (encoding_rs::WINDOWS_1252, "Comté de Béarn"),
        (encoding_rs::WINDOWS_1251, "Новгородская земля"),
        (encoding_rs::SHIFT_JIS, "やまとの国"),
    ] {
        let text = format!("Name,Power\r\n{name},Good\r\n");
        assert_eq!(societies(encoding.encode(&text).0)[0].name, name);
        assert!(warnings(Kind::Societies, encoding.encode(&text).0)[0].contains(encoding.name()));
    }
}

#[test]
fn a_workbook_gives_the_sheet_that_fits() {
    assert_eq!(levels(WORKBOOK), expected());
    let persons = persons(WORKBOOK);
    let lives: Vec<_> =
        persons.iter().map(|row| (row.name.as_str(), row.born.unwrap().0, row.died.unwrap().0)).collect();
    assert_eq!(lives, [("Maud", 1921, 1988), ("Odo", -63, 14)]);
    assert!(Source::read(&WORKBOOK[..900]).unwrap_err().cause.contains("damaged"));
}

#[test]
fn all_faults_come_at_once_by_row_and_column() {
    assert_eq!(
        faults(Kind::Societies, "Title\n\nName,Scope,Power\nOster,Big,Suberb\n,1,1\noster,9,1"),
        [
            "Row 4, column C (Power): “Suberb” is not a level. Did you mean Superb?",
            "Row 5, column A (Name): The name is missing. Fill it in, or leave the entry out.",
            "Row 6, column A (Name): Row 4 is about “oster” already. Join the two, or rename one.",
            "Row 6, column B (Scope): “9” is off the ladder. Give a whole number from −4 to +4.",
        ]
    );
    assert!(faults(Kind::Societies, "Name,Oster,Dun\nPower,1,x\nScope,1,1")[0].starts_with("Row 2, column C (Power)"));
    assert!(faults(Kind::Societies, "Name,Power,power\nOster,1,2")[0].contains("Column B gives Power already"));
    assert!(faults(Kind::Societies, "Player,Power\nAda,1")[0].contains("No column is headed “Name”"));
    assert!(warnings(Kind::Societies, "Name,Power\n")[0].contains("no entries under them"));
}

#[test]
fn a_comma_in_a_name_never_shifts_the_columns() {
    for row in ["Oster, the Old,Ada,salt", "Oster, the Old,Ada,"] {
        let found = faults(Kind::Societies, format!("Name,Player,Notes\nDun,Ben,\n{row}"));
        assert!(found.len() == 1 && found[0].starts_with("Row 3: The row is too long") && found[0].contains("a comma"));
    }
    let rows = societies("Name, Notes\n\"Oster, the Old\", \"Says \"\"no\"\",\nalways\"\n\"Free\" Dun,\"open\nŁęka,");
    let read: Vec<_> = rows.iter().map(|row| (row.name.as_str(), row.notes.text.as_str())).collect();
    assert_eq!(read, [("Oster, the Old", "Says \"no\",\nalways"), ("\"Free\" Dun", "\"open"), ("Łęka", "")]);
}

#[test]
fn a_column_that_is_not_understood_is_reported_and_kept_or_reassigned() {
    let mut table = table(Kind::Societies, "Name,Might,Notes\nOster,Great,Hills");
    assert_eq!(lines(&table.read(&world()).1.warnings), ["1 column not understood, and kept in the notes: “Might”."]);
    let Rows::Societies(rows) = rows_of(&table) else { panic!() };
    assert_eq!(rows[0].notes.added_to(""), "Hills\nMight: Great");
    assert_eq!(rows[0].notes.added_to("Mine\nHills\nMight: Poor"), "Mine\nHills\nMight: Great");

    table.assign(1, Meaning::Attribute { key: "power".into(), name: "Power".into() });
    let Rows::Societies(rows) = rows_of(&table) else { panic!() };
    assert_eq!((rows[0].levels[&"power".into()].value(), rows[0].notes.extras.len()), (2, 0));
}

#[test]
fn grouped_headings_and_compound_cells_are_understood() {
    let rows = societies(
        ",,,Religion,,Arts\nName,Orientation,Army,Diversity,Tolerance,Tolerance\nOster,Peace (passive),Standing mercenaries,1,2,3",
    );
    let levels =
        ["religion.diversity", "religion.tolerance", "arts.tolerance"].map(|key| rows[0].levels[&key.into()].value());
    assert_eq!(levels, [1, 2, 3]);
    for detail in [Detail::Orientation(Orientation::Peace), Detail::Passive(true), Detail::Troops(Troops::Mercenary)] {
        assert!(rows[0].details.contains(&detail), "{detail:?}");
    }
}

#[test]
fn azgaars_states_get_a_scope_from_their_population() {
    let people = [49, 50, 1_999, 2_000, 50_000, 999_999, 1_000_000, 6_000_000, 14_000_000, 50_000_000, 200_000_000];
    let states: String = people.iter().map(|n| format!("1,S{n},Duchy of S,#ff8000,Elves,3,9,{n},7\n")).collect();
    let header = "Id,State,Full Name,Color,Culture,Burgs,Area km2,Total Population,Rural Population";
    let rows = societies(format!("{header}\n0,Neutrals,,,,0,5,20,20\n{states}"));
    let scopes: Vec<_> = rows.iter().map(|row| row.levels[&"scope".into()].value()).collect();
    assert_eq!(scopes, [-4, -3, -3, -2, -1, -1, 0, 1, 2, 3, 4]);
    assert_eq!((rows[0].name.as_str(), rows[0].colour), ("S49", Some([255, 128, 0])));
    assert_eq!(rows[0].details, [Detail::Style("Duchy of S".into())]);
    assert!(rows[0].notes.added_to("").contains("Culture: Elves\nBurgs: 3\nArea km2: 9\nTotal Population: 49"));
}

#[test]
fn relations_come_as_a_matrix_or_a_list() {
    use TreatyKind::{Vassalage, War};
    let relations = |text: &str| {
        let Rows::Relations(rows, _) = rows_of(&table(Kind::Relations, text)) else { panic!() };
        rows.into_iter().map(|row| (row.level.map(Level::value), row.treaties)).collect::<Vec<_>>()
    };
    // Oster with Łęka, Oster with Dun, and Łęka with Dun.
    let wanted = [(Some(-3), vec![(War, Id::new(1))]), (Some(0), vec![(Vassalage, Id::new(3))])];
    for text in [
        ",Dun,Oster,Łęka\nOster,Suzerain,x,Enemy\nDun,x,Vassal,Unknown\nŁęka,Unknown,Enemy,x",
        "Who likes whom\nSociety;oster;leka;dun\nOster;;terrible, war;Suzerain",
        "Łęka,Dun,Oster,\nEnemy,Suzerain,x,Oster",
        ",Dun,Łęka,Remarks\nOster,Suzerain,Enemy,Since the flood",
        ",,Values\nSociety,Other,Level\nOster.,Łęka,Enemy\nDun,Oster,Vassal\nTotal,,-3",
        "From,To,Relation,Treaty\nOster,Łęka,-3,war\nDun,Oster,Fair,Vassalage",
    ] {
        assert_eq!(relations(text), wanted, "{text}");
    }
    assert_eq!(
        faults(Kind::Relations, ",Oster,Dun,Ostre\nOster,x,Ally,\nDun,Rival,x,\nOstre,,,x"),
        [
            "Column D (Ostre): “Ostre” is not a society of this campaign. Did you mean Oster?",
            "Row 3, column B (Oster): This puts the pair at −2. Row 2, column C puts it at +3. \
             Two societies have one level between them: keep one.",
        ]
    );
    assert!(faults(Kind::Relations, ",Oster,Dun\nOster,x,Vassal\nDun,Vassal,x")[0].contains("the other's vassal"));
}

#[test]
fn the_kind_of_a_table_is_told_from_its_headings() {
    for (text, kind) in [
        (",Oster,Łęka,Dun\nPower,1,2,3\nWealth,0,0,1", Kind::Societies),
        ("Society,Oster,Dun\nOster,x,Ally\nDun,Ally,x", Kind::Relations),
        ("Name,Society,Born\nOdo,Oster,12", Kind::Persons),
    ] {
        assert_eq!(ImportTable::find(&Source::read(text.as_bytes()).unwrap(), Choices::default(), &world()).kind, kind);
    }
}

#[test]
fn a_long_note_of_semicolons_does_not_decide_the_separator() {
    assert_eq!(names(format!("Name,Notes\nOster,\"{}\"", "salt; iron\n".repeat(30))), ["Oster"]);
}

#[test]
fn names_that_differ_in_apostrophes_spacing_or_form_are_one() {
    for other in ["King’s Café", "kingʼs  cafe\u{301}", "Ｋing`s\u{a0}Café"] {
        assert!(
            faults(Kind::Societies, format!("Name\nKing's Café\n{other}"))[0].contains("Row 2 is about"),
            "{other}"
        );
    }
    assert_eq!(names("Name\nXi'an\nXian\nXi An").len(), 3);
}

#[test]
fn orders_find_their_actor_and_type() {
    let mut world = world();
    world.players.push(Player { id: Id::new(1), name: "Ada".into() });
    world.societies[2].player = Some(Id::new(1));
    let text = "Round,Player,Society,Action,Against,Difficulty,Mod\n1,,Oster,Raid,Dun,,+1\n1,ada,,Dig a canal,,hard,\n2,,Dun,war,Oster,,";
    let table = ImportTable::find(&Source::read(text.as_bytes()).unwrap(), Choices::default(), &world);
    let (Some(Rows::Orders(rows)), findings) = table.read(&world) else { panic!() };
    let read: Vec<_> =
        rows.iter().map(|row| (row.actor, row.preset.as_str(), row.title.as_str(), row.modifier)).collect();
    assert_eq!(
        read,
        [(Subject::Society(Id::new(1)), "raid", "", 1), (Subject::Society(Id::new(3)), "other", "Dig a canal", 0)]
    );
    assert_eq!((rows[0].target, rows[1].task), (Some(Id::new(3)), Level::new(1)));
    assert_eq!(lines(&findings.warnings)[0], "Left out as not for round 1: 1 order.");
}

#[test]
fn an_exported_name_is_never_a_formula_and_reads_back() {
    let names = ["=1+1", "@home", "'=quoted", "-ish, \"so\"", "'Tis"];
    let exported = csv(Kind::Societies, &World::of(&names), &[]);
    let starts: Vec<_> = exported.lines().skip(1).map(|line| &line[..5]).collect();
    assert_eq!(starts, ["'=1+1", "'@hom", "''=qu", "\"'-is", "'Tis,"]);
    assert_eq!(societies(exported).iter().map(|row| &row.name).collect::<Vec<_>>(), names);
}

#[test]
fn what_is_too_large_or_no_table_is_refused() {
    for (bytes, said) in [
        (format!("Name\n{}", "a\n".repeat(10_001)).into_bytes(), "10000 rows"),
        ("a,".repeat(501).into_bytes(), "500 columns"),
        (format!("a{}\n", ",".repeat(498) + "b").repeat(2100).into_bytes(), "1000000 cells"),
        (b" \n,,\n".to_vec(), "empty"),
        ((0..=255).cycle().take(4000).collect(), "not a table"),
    ] {
        assert!(Source::read(bytes.as_slice()).unwrap_err().cause.contains(said), "{said}");
    }
    assert!(Source::read(std::io::repeat(b'a')).unwrap_err().cause.contains("20 MB"));
}
