//! Cells that cannot be read: which stop an import, which go into the notes, and how the GM is told.

use super::*;

#[test]
fn a_doubtful_year_goes_into_the_notes_and_the_rest_comes_in() {
    for odd in
        ["1092/1096", "1022/3", "14th c.", "after 1125", "1066–", "14-Oct-66", "TA 280", "18597", "-9000", "d. 400"]
    {
        let text = format!("Name,Born,Died\nOdo,c. 1028,9 September 1087 (aged 59)[4]\nTam,{odd},1154");
        assert_eq!(lives(&text), [[Some(1028), Some(1087)], [None, Some(1154)]], "{odd}");
        assert_eq!(persons(&text)[1].notes.added_to(""), format!("Born: {odd}"));
        let warnings = warnings(Kind::Persons, &text);
        assert!(warnings.len() == 1 && warnings[0].starts_with("Row 3, column B (Born)"), "{warnings:?}");
    }
    assert_eq!(lives("Name,Born,Died\nOdo,63,14\nTam,9000!,alive"), [[None, None], [Some(9000), None]]);
    assert_eq!(persons("Name,Born,Died\nOdo,63,14")[0].notes.added_to(""), "Born: 63\nDied: 14");
}

#[test]
fn namesakes_are_told_apart_by_years_that_cannot_be_read() {
    assert_eq!(persons("Name,Born\nJohn,410/415\nJohn,520/525\nJohn,600").len(), 3);
    assert!(faults(Kind::Persons, "Name,Born,Died\nJohn,600,\nJohn,600,650")[0].contains("Row 2 is about “John”"));
}

#[test]
fn an_odd_colour_or_pronoun_is_kept_and_a_column_of_them_gets_one_warning() {
    let rows = societies("Name,Color\nAsh,url(#hatch3)\nBirch,#fff");
    assert_eq!((rows[0].colour, rows[1].colour), (None, Some([255; 3])));
    assert_eq!(rows[0].notes.added_to(""), "Color: url(#hatch3)");
    assert_eq!(
        warnings(Kind::Persons, "Name,Gender\nOdo,1\nMaud,0"),
        ["1 column not understood, and kept in the notes: “Gender” (“1” is not a pronoun)."]
    );
}

#[test]
fn many_faults_of_one_cause_are_one_line() {
    let rows: String = (1..=900).map(|n| format!("\nS{n},Graet")).collect();
    assert_eq!(
        faults(Kind::Societies, format!("Name,Power{rows}\n,Good")),
        [
            "900 cells hold no level (under “Power”): B2 “Graet”, B3 “Graet”, B4 “Graet” and 897 more. Did you mean Great?",
            "Row 902, column A (Name): The name is missing. Fill it in, or leave the entry out.",
        ]
    );
}

#[test]
fn an_error_is_no_value_and_stops_the_import_only_where_it_must() {
    assert_eq!(
        societies("Name,Player,Power\nAsh,#N/A,#DIV/0!")[0],
        SocietyRow { name: "Ash".into(), ..Default::default() }
    );
    assert_eq!(warnings(Kind::Societies, "Name,Player,Power\nAsh,#N/A,#DIV/0!").len(), 2);
    let found = faults(Kind::Societies, "Name,Secret\n#REF!,no\nAsh,Err:502");
    assert!(found.len() == 2 && found[0].starts_with("Row 2, column A") && found[1].starts_with("Row 3, column B"));
}

#[test]
fn mending_and_leaving_out_go_by_the_place_in_the_file() {
    let at = |row, column| Place { row: Some(row), column: Some(column) };
    for (text, typo, stray) in [
        ("Name,Power\n\nAsh,Goood\nBirch,1,9", at(2, 1), at(3, 0)),
        ("Name,Ash,Birch\nPower,Goood,9", at(1, 1), at(1, 2)),
    ] {
        let mut first = table(Kind::Societies, text);
        first.mend(typo, " Great ");
        first.set_left_out(stray, true);
        let mut again = table(Kind::Societies, text);
        again.keep_edits_of(&first);
        let Rows::Societies(rows) = rows_of(&again) else { panic!() };
        assert_eq!((rows.len(), rows[0].levels[&"power".into()].value()), (1, 2));
    }
}

#[test]
fn a_unit_in_a_title_a_footnote_or_a_column_counts() {
    for text in [
        "The realms (in thousands)\n\nName,Population\nAsh,68000\nElm,68001",
        "Name,Population*\nAsh,68\nElm,69\n* in millions",
        "Name,Population,Unit\nAsh,68,millions\nElm,69,million",
    ] {
        assert_eq!(societies(text)[0].levels[&"scope".into()].value(), 3, "{text}");
        assert!(warnings(Kind::Societies, text).iter().any(|it| it.ends_with("The column was read so.")), "{text}");
    }
    assert_eq!(lives("Kings (all dates BC)\n\nName,Died\nOdo,213"), [[None, Some(-213)]]);
    let mixed = "Kings, 300 BC to AD 200\n\nName,Born,Died\nOdo,100,150";
    assert!(warnings(Kind::Persons, mixed).iter().any(|it| it.ends_with("put it there.")));
}

#[test]
fn what_only_looks_like_a_year_a_level_or_an_entry_is_none() {
    assert_eq!(lives("Name,Born,Died\nOdo,106 BC,43\nTam,63 BC,14"), [[Some(-106), None], [Some(-63), Some(14)]]);
    assert_eq!(lives("Name (Birth–Death)\nMaud (1102–1167) [17]"), [[Some(1102), Some(1167)]]);
    assert!(societies("Name,Power (rank)\nAsh,1\nElm,2")[0].levels.is_empty());
    assert_eq!(names("Name,Power\nAsh,1\n\nOthers\nName,Power\nElm,2\nAverage,1"), ["Ash", "Elm"]);
}
