//! Spreadsheets as they are: merged, hidden, stray and uncomputed cells, in xlsx and in ods.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;
use crate::world::Id;

fn zipped(parts: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Sheets named S0, S1 and so on, from their XML.
fn xlsx(sheets: &[String]) -> Vec<u8> {
    xlsx_in_styles(sheets, "")
}

fn xlsx_in_styles(sheets: &[String], styles: &str) -> Vec<u8> {
    let types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link =
        |id: &str, kind: &str, to: &str| format!(r#"<Relationship Id="{id}" Type="{types}/{kind}" Target="{to}"/>"#);
    let each = |part: &dyn Fn(usize) -> String| (0..sheets.len()).map(part).collect::<String>();
    let listed = each(&|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>"#));
    let links = each(&|n| link(&format!("r{n}"), "worksheet", &format!("worksheets/s{n}.xml")));
    let parts = [
        ("_rels/.rels", format!("<Relationships>{}</Relationships>", link("r", "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", format!(r#"<workbook xmlns:r="{types}"><sheets>{listed}</sheets></workbook>"#)),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml", format!("<styleSheet>{styles}</styleSheet>")),
    ];
    let sheets = sheets
        .iter()
        .enumerate()
        .map(|(n, xml)| (format!("xl/worksheets/s{n}.xml"), format!("<worksheet>{xml}</worksheet>")));
    zipped(parts.map(|(name, xml)| (name.into(), xml)).into_iter().chain(sheets))
}

/// A row from its attributes, and its cells with commas between. A cell that is XML already stays so.
fn xlsx_row(attributes: &str, cells: &str) -> String {
    let cell = |it: &str| {
        if it.starts_with('<') { it.into() } else { format!(r#"<c t="inlineStr"><is><t>{it}</t></is></c>"#) }
    };
    format!("<row {attributes}>{}</row>", cells.split(',').map(cell).collect::<String>())
}

fn ods(tables: &str) -> Vec<u8> {
    zipped([("content.xml".into(), format!("<office:spreadsheet>{tables}</office:spreadsheet>"))])
}

fn ods_row(attributes: &str, cells: &str) -> String {
    let cell = |it: &str| match it.starts_with('<') {
        true => it.into(),
        false => format!(r#"<table:table-cell office:value-type="string"><text:p>{it}</text:p></table:table-cell>"#),
    };
    format!("<table:table-row {attributes}>{}</table:table-row>", cells.split(',').map(cell).collect::<String>())
}

#[test]
fn merged_hidden_stray_and_uncomputed_cells_are_read_alike_in_both_formats() {
    let rows = [
        xlsx_row("", "Name,Society,Secret,Born"),
        xlsx_row("", "Orm,Dun,yes,<c><v>380</v></c>"),
        xlsx_row("", "Tam &amp; Co,<c/>,<c/>,<c><f>1+1</f><v/></c>"),
        xlsx_row(r#"hidden="1""#, "Scrapped,Dun"),
        xlsx_row("", "House of Oster"),
        xlsx_row(r#"r="1048576""#, r#"<c r="Z1048576"><v>7</v></c>"#),
    ];
    let merged = r#"<mergeCells><mergeCell ref="B2:B3"/><mergeCell ref="C2:C3"/><mergeCell ref="A5:D5"/></mergeCells>"#;
    let excel = xlsx(&[format!("<sheetData>{}</sheetData>{merged}", rows.concat())]);

    let span = |way, count, text| {
        format!(r#"<table:table-cell table:number-{way}-spanned="{count}"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let year = r#"<table:table-cell office:value-type="float" office:value="380"><office:annotation><text:p>Sure?</text:p></office:annotation><text:p>0380</text:p></table:table-cell>"#;
    let rows = [
        ods_row("", "Name,Society,Secret,Born"),
        ods_row("", &format!("Orm,{},{},{year}", span("rows", 2, "Dun"), span("rows", 2, "yes"))),
        ods_row(
            "",
            r#"Tam<text:s/>&amp; Co,<table:covered-table-cell table:number-columns-repeated="2"/>,<table:table-cell table:formula="=1+1"/>"#,
        ),
        ods_row(r#"table:visibility="collapse""#, "Scrapped,Dun"),
        ods_row("", &span("columns", 4, "House of Oster")),
        ods_row(r#"table:number-rows-repeated="1048570""#, "<table:table-cell/>"),
        ods_row("", r#"<table:table-cell table:number-columns-repeated="25"/>,7"#),
    ];
    let open = ods(&format!("<table:table>{}</table:table>", rows.concat()));

    for book in [excel, open] {
        let read: Vec<_> =
            persons(&book).into_iter().map(|row| (row.name, row.society, row.secret, row.born)).collect();
        let dun = Some(Id::new(3));
        assert_eq!(
            read,
            [("Orm".into(), dun, Some(true), Some(Year(380))), ("Tam & Co".into(), dun, Some(true), None)]
        );
        assert_eq!(
            warnings(Kind::Persons, &book),
            [
                "Row 3, column D (Born): This formula has no saved value. Open the file in a spreadsheet and save it \
                 again, so that its formulas are worked out.",
                "Row 4: “Scrapped” is hidden in the spreadsheet, and was left out. Unhide it to import it.",
                "Row 5: “House of Oster” is a caption or a remark, and was left out.",
                "Row 1048576: “7” lies apart from the table, and was left out.",
            ]
        );
    }
}

#[test]
fn an_xls_file_tells_its_hidden_rows_and_is_refused_before_a_far_cell_fills_the_memory() {
    let record = |kind: u16, body: &[u16]| [&[kind, 2 * body.len() as u16], body].concat();
    let start = |kind| record(0x809, &[0x600, kind, 0, 0, 0, 0, 0, 0]);
    // A label of two letters, in UTF-16. Its one byte of flags puts the letters astride the words.
    let label = |row, column, [a, b]: [u16; 2]| record(0x204, &[row, column, 0, 2, 1 | a << 8, b << 8, 0]);
    let xls = |far: [u16; 2]| {
        let head = [start(5), record(0x85, &[38, 0, 0, 1, u16::from(b'S')]), record(0xa, &[])];
        let cells = [label(0, 0, [b'A', b'a'].map(u16::from)), label(far[0], far[1], [b'Z', b'z'].map(u16::from))];
        let sheet = [start(0x10), record(0x208, &[1, 0, 1, 0, 0, 0, 0x20, 0]), cells.concat(), record(0xa, &[])];
        let bytes: Vec<u8> = [head.concat(), sheet.concat()].concat().into_iter().flat_map(u16::to_le_bytes).collect();
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream("Workbook").unwrap().write_all(&bytes).unwrap();
        Source::read(file.into_inner().into_inner().as_slice())
    };
    let grid = &xls([1, 0]).unwrap().grids[0];
    assert_eq!(grid.rows.iter().map(|row| row.cell(0)).collect::<Vec<_>>(), ["Aa", "Zz"]);
    assert_eq!([0, 1].map(|row| grid.hides(Place { row: Some(row), column: None })), [false, true]);
    assert!(xls([65_535, 255]).unwrap_err().cause.contains("4000000 cells"));
}

#[test]
fn an_xlsb_file_tells_what_is_merged_and_hidden() {
    let book = include_bytes!("../../../tests/data/persons.xlsb");
    let read: Vec<_> = persons(book).into_iter().map(|row| (row.name, row.society, row.born)).collect();
    let dun = Some(Id::new(3));
    assert_eq!(read, [("Orm".into(), dun, Some(Year(380))), ("Tam".into(), dun, Some(Year(-63)))]);
    let grid = &Source::read(book.as_slice()).unwrap().grids[1];
    assert_eq!([1, 2].map(|column| grid.hides(Place { row: None, column: Some(column) })), [false, true]);
}

#[test]
fn a_sheet_past_the_limits_is_refused_only_if_it_is_chosen() {
    let huge = ods_row("", "Name,Power") + &ods_row(r#"table:number-rows-repeated="1000000""#, "x,1");
    let small = ods_row("", "Name,Power") + &ods_row("", "Ash,1");
    let book = ods(&format!("<table:table>{huge}</table:table><table:table>{small}</table:table>"));
    assert_eq!(names(&book), ["Ash"]);
    let choices = Choices { sheet: Some(0), ..Choices::default() };
    let table = ImportTable::find(&Source::read(book.as_slice()).unwrap(), choices, &world());
    assert!(lines(&table.read(&world()).1.faults)[0].contains("the limit is 10000 rows"));
}

#[test]
fn repeated_text_counts_as_often_as_it_is_shown() {
    let rows = ods_row("", "Name") + &ods_row(r#"table:number-rows-repeated="9000""#, &"x".repeat(30_000));
    assert!(faults(Kind::Societies, ods(&format!("<table:table>{rows}</table:table>")))[0].contains("20 MB of text"));
}

#[test]
fn an_era_that_a_number_format_shows_is_read() {
    let styles = r#"<numFmts><numFmt numFmtId="164" formatCode="0&quot; BC&quot;"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>"#;
    let rows = xlsx_row(r#"r="1""#, "Name,Born,Died")
        + &xlsx_row(r#"r="2""#, r#"Odo,<c r="B2" s="1"><v>30</v></c>,<c r="C2" s="0"><v>14</v></c>"#);
    assert_eq!(lives(xlsx_in_styles(&[format!("<sheetData>{rows}</sheetData>")], styles)), [[Some(-30), Some(14)]]);
}
