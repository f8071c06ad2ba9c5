//! The sample's map: the river Aume, from the uplands of Halmark to the canals of Ilvane.

use std::sync::Arc;

use super::cast::Cast;
use super::script::Script;
use crate::campaign::Result;
use crate::campaign::land::{self, MapPlan};
use crate::campaign::society::When;
use crate::geography::{Point, Sketch, Survey, SurveyedLabel, SurveyedTown};
use crate::world::Round;
use crate::world::land::Ground;

const SKETCH: Sketch = Sketch {
    rows: &[
        "aaaaabbbbbbooooooppppppqqqqq~~",
        "aaaaabbbbbbooooooppppppqqqq~~~",
        "aaaacccbbbboooooopppppqqqqq~~~",
        "ddaccccbbbkkkoooorrrrrqqqq~~~~",
        "dddcccceeekkkkkllrrrrrrzz~~~~~",
        "dddcccceeeekkkllllrrrzzzz~~~~~",
        "dddffffeeeekkkllllmmmzzzzz~~~~",
        "xddffffeeDDDDnnnnmmmmzzzz~~~~~",
        "xxfffffgDDDDD~nnnmmmwwz~~~~~~~",
        "xxxfffgggDDD~~~~~wwwwww~~~~~~~",
        "xxxxggggggg~~SS~~twwwwww~~~~~~",
        "yxxxggggghhh~SS~~tttwww~~~~~~~",
        "yyyxxgghhhhh~~~~ttttIIII~~~~~~",
        "yyyyyuuhhhhhhh~tttttIIIII~~~~~",
        "yyyyuuuuuhhhhhhtttIIIIII~~~~V~",
        "yy~~uuuuuiiiiiijjjjjII~~~~~VVV",
        "~~~~~uuuiiiiiijjjjjj~~~~~~VVVV",
        "~~~~~~~~~iii~~jjjj~~~X~~~~~WW~",
        "~~~~~~~~~~~~~~~~~~~~~X~~~WWW~~",
        "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",
    ],
    provinces: &[
        ('a', "Aumehead"),
        ('b', "High Fell"),
        ('c', "Halgarth"),
        ('d', "Barlow"),
        ('e', "Stannow"),
        ('f', "Wetherdale"),
        ('g', "Horsley"),
        ('h', "Towpath March"),
        ('D', "Dunmere Vale"),
        ('S', "Abbey Isle"),
        ('n', "Priorshore"),
        ('I', "Forty Canals"),
        ('t', "Eightlocks"),
        ('w', "Saltings"),
        ('k', "Orefell"),
        ('l', "Coppergill"),
        ('m', "Marl"),
        ('o', "Ulagan"),
        ('p', "Kherlin"),
        ('q', "Sartai"),
        ('r', "Tumen Gap"),
        ('i', "Eelmarsh"),
        ('j', "Sedge"),
        ('u', "Withy"),
        ('x', "Westwold"),
        ('y', "Heronsend"),
        ('z', "Northstrand"),
        ('V', "Far Isle"),
        ('W', "Farther Isle"),
        ('X', "Gull Rock"),
    ],
    ranges: &[
        &[[0.5, 2.5], [3.0, 0.8], [8.0, 1.2], [10.0, 3.0], [12.5, 4.5], [16.0, 5.0], [18.5, 6.0]],
        &[[10.5, 4.0], [10.2, 5.6]],
        &[[8.0, 7.4], [5.5, 8.4], [3.5, 8.0]],
        &[[27.5, 15.3], [27.8, 16.2]],
    ],
    valley: &[
        [2.5, 2.0],
        [4.5, 3.8],
        [7.0, 4.8],
        [9.0, 6.3],
        [10.8, 8.0],
        [13.0, 9.2],
        [16.5, 11.5],
        [18.5, 12.6],
        [21.0, 12.8],
        [25.0, 13.6],
    ],
    seed: 701,
};

const TOWNS: [(&str, Point, u32); 13] = [
    ("Kingshall", [5.2, 3.8], 30_000),
    ("Stannow Gorge", [9.0, 6.0], 6_000),
    ("Maltby", [1.6, 5.2], 8_000),
    ("Farrier’s Cross", [7.2, 10.4], 5_000),
    ("Hawser", [10.5, 13.0], 7_000),
    ("Nine Bells", [14.0, 10.8], 9_000),
    ("Grand Basin", [22.4, 13.2], 60_000),
    ("Ninth Lock", [20.4, 12.6], 2_000),
    ("Brinemouth", [22.0, 10.0], 11_000),
    ("Adit", [12.2, 5.8], 14_000),
    ("Smelting", [16.0, 6.2], 6_000),
    ("Khan’s Well", [19.5, 1.4], 8_000),
    ("Stilts", [11.5, 16.0], 4_000),
];

const LABELS: [(&str, Point); 3] =
    [("The Outer Sea", [27.2, 9.5]), ("Heron Bight", [4.5, 18.3]), ("The Grass", [15.0, 1.0])];

pub fn lay_out(table: &mut Script, cast: &Cast) -> Result<()> {
    let town =
        |(name, at, people): (&str, Point, u32)| SurveyedTown { name: name.into(), at: SKETCH.place(at), people };
    let label = |(name, at): (&str, Point)| SurveyedLabel { name: name.into(), at: SKETCH.place(at) };
    let survey = Survey { towns: TOWNS.map(town).into(), labels: LABELS.map(label).into(), ..SKETCH.survey()? };
    let ground = Arc::new(Ground::of_survey(&survey));
    let survey = Arc::new(survey);
    let plan = MapPlan { survey, ground, round: Round::FIRST, shares: Vec::new(), warnings: Vec::new() };
    table.run(land::Command::Make { plan: plan.into(), replace: false })?;
    // Each has its capital first.
    for (society, letters) in [
        (cast.halmark, "cabdefgh"),
        (cast.ilvane, "Itw"),
        (cast.senneth, "Sn"),
        (cast.karsk, "klm"),
        (cast.clans, "iju"),
        (cast.ourdai, "poqr"),
        (cast.dunmere, "D"),
        (cast.vael, "VW"),
    ] {
        let names = letters.chars().filter_map(|letter| SKETCH.provinces.iter().find(|it| it.0 == letter));
        let provinces = names.map(|(_, name)| table.0.find_province(name)).collect::<Result<Vec<_>>>()?;
        let capital = provinces[0];
        table.run(land::Command::Paint { provinces, holder: Some(society), when: When::NOW })?;
        table.run(land::Command::MakeCapital(capital, When::NOW))?;
    }
    Ok(())
}
