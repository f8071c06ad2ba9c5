//! What is guessed from a table's headings, and what is not.

use super::*;
use crate::world::Id;

fn scopes(text: &str) -> Vec<Option<i32>> {
    societies(text).iter().map(|row| row.levels.get(&"scope".into()).map(|level| level.value())).collect()
}

#[test]
fn cells_that_are_also_headings_do_not_turn_a_table() {
    for text in [
        "State,Form,Cells\nAsh,Kingdom,4\nBirch,Empire,5\nCedar,Tribe,6",
        "Name,Sort,Control\nAsh,Kingdom,Player\nBirch,Player,NPC\nCedar,Notes,Army",
        "Campaign:,Trees\nPlayer:,Ada\n\nRealm,Power\nAsh,1\nBirch,2\nCedar,0\n\nSource: my notes",
    ] {
        assert_eq!(names(text), ["Ash", "Birch", "Cedar"], "{text}");
    }
    assert_eq!(names("Faction,Leader\nArmy,Odo\nGovernment,Maud\nChurch,Tam"), ["Army", "Government", "Church"]);
    assert!(
        faults(Kind::Societies, "Land,Sort,Seat\nAsh,Kingdom,Orm\nBirch,Duchy,Isk")[0].contains("No column is headed")
    );
}

#[test]
fn an_entry_is_never_taken_for_the_header() {
    assert_eq!(names("Name,Power\nName,Good\nTotal war,Poor"), ["Name", "Total war"]);
    assert!(faults(Kind::Societies, "Ash,Kingdom,Orm\nBirch,Empire,Isk")[0].contains("No column is headed"));
    assert!(
        faults(Kind::Persons, "Name,Gender\n,m\nMaud,f")[0].starts_with("Row 2, column A (Name): The name is missing")
    );
}

#[test]
fn a_table_that_could_lie_either_way_is_asked_about() {
    for text in ["Name,Craft,Wealth\nScope,1,2\nPower,0,1", "Name,Ash,Birch\nSeat,a,b\nMotto,c,d\nLord,e,f\nPower,1,2"]
    {
        assert!(faults(Kind::Societies, text)[0].contains("--direction columns"), "{text}");
        let choices = Choices { kind: Some(Kind::Societies), sheet: None, direction: Some(Direction::Columns) };
        let table = ImportTable::find(&Source::read(text.as_bytes()).unwrap(), choices, &world());
        assert!(matches!(rows_of(&table), Rows::Societies(rows) if rows.len() == 2 && !rows[0].levels.is_empty()));
    }
}

#[test]
fn a_loose_heading_counts_only_if_its_cells_fit() {
    let text = "Name,Culture,Realm\nOdo,Highland,Oster\nMaud,Elves,Dun\nTam,Elves,Atlantis";
    let rows = persons(text);
    assert_eq!(rows.iter().map(|row| row.society).collect::<Vec<_>>(), [Some(Id::new(1)), Some(Id::new(3)), None]);
    assert_eq!(rows[2].notes.added_to(""), "Culture: Elves\nRealm: Atlantis");
    assert_eq!(
        warnings(Kind::Persons, text)[0],
        "1 column not understood, and kept in the notes: “Culture” (“Highland” is not a society of this campaign)."
    );
    assert_eq!(societies("Name,Economy,Owner\nAsh,Farming,Dun")[0].notes.added_to(""), "Economy: Farming\nOwner: Dun");
    assert!(faults(Kind::Societies, "Name,Economy\nAsh,Graet")[0].contains("Did you mean Great?"));
    assert!(faults(Kind::Persons, "Name,Society\nOdo,Atlantis")[0].contains("add that society"));
    assert_eq!(names("Rank,Name in Latin,Population\n-,World,9\n1,Gallia,5\n2,Italia,4"), ["Gallia", "Italia"]);
    assert_eq!(names("Province,State\nOrm,Dun\nIsk,Dun"), ["Orm", "Isk"]);
}

#[test]
fn a_population_is_read_in_the_unit_of_its_heading() {
    // 60 million are Huge (+3), and half a million Small (−1).
    for text in [
        "Name,Population (million)\nAsh,60\nBirch,0.5",
        "Name;Population in millions\nAsh;60,000\nBirch;0,5",
        "Name,Pop. ('000)\nAsh,\"60,000\"\nBirch,500",
        "Name\tPopulation ×1,000 (2020 est.)[3]\nAsh\t60M\nBirch\t500[4]",
        "Country / Dependency,1970 Population,2022 Population,Rural population\nAsh,5,60000000,1\nBirch,5,c. 500 000,1",
        "Name,1970 Population,Population\nAsh,5,60000000\nBirch,5,500000",
        "Name,Population in 1000 AD\nAsh,60000000\nBirch,500000",
        "Name,Population,Area\n,(thousands),km2\nAsh,60000,1\nBirch,500,1",
        "Name,Population,Population\nName,1900,1950\nAsh,9,60000000\nBirch,9,500000",
    ] {
        assert_eq!(scopes(text), [Some(3), Some(-1)], "{text}");
    }
}

#[test]
fn a_number_in_an_unknown_unit_is_never_read() {
    for (text, said) in [
        ("Name,Population (lakh)\nAsh,12", "the unit “lakh” is not known"),
        ("Name,Population (1000)\nAsh,12", "the unit “1000” is not known"),
        ("Name,Population density\nAsh,12", "“Population density”"),
        ("Name,Scope (0-10)\nAsh,3", "the unit “0-10” is not known"),
        ("Name,Population\nAsh,3.5", "no whole number of people"),
        ("Name;Population (thousands)\nAsh;1.412", "a fraction or a whole number"),
    ] {
        assert_eq!(scopes(text), [None], "{text}");
        assert!(warnings(Kind::Societies, text)[0].contains(said), "{:?}", warnings(Kind::Societies, text));
        assert_eq!(societies(text)[0].notes.extras.len(), 1);
    }
    assert_eq!(scopes("Name,Scope (at the start)\nAsh,Big"), [Some(1)]);
    assert!(
        warnings(Kind::Societies, "Name,Scope (at the start)\nAsh,Big")[0].contains("“at the start” is not understood")
    );
    assert_eq!(lives("Name,Born (AUC)\nOdo,654"), [[None, None]]);
}

#[test]
fn years_take_the_era_of_their_heading_or_their_span() {
    let wanted = [[Some(-100), Some(-44)], [Some(-63), Some(14)]];
    assert_eq!(lives("Ruler,Born (BC),Died BC\nCaesar,100,44\nAugustus,63,AD 14"), wanted);
    assert_eq!(lives("Name,Lifespan\nCaesar,100–44 BC\nAugustus,(63 BC – AD 14)"), wanted);
    assert_eq!(lives("Name,Life\nOdo,380-\nMaud,d. 390"), [[Some(380), None], [None, Some(390)]]);
    assert_eq!(lives("Name (Birth–Death)\nCaesar (100–44 BC)\nAugustus (63 BC – AD 14)"), wanted);
    assert_eq!(persons("Name\nHenry (1100–1135)")[0].name, "Henry (1100–1135)");
    assert_eq!(persons("person,personLabel\nhttp://example.org/Q1,Maud")[0].name, "Maud");
    assert_eq!(persons("First name,Last name\nMaud[2],Grey")[0].name, "Maud Grey");
}
