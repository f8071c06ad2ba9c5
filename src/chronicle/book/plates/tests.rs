//! Captions, and the choice of plates, on the island of four provinces.

use super::caption::caption;
use super::choice::Shift;
use crate::atlas::tests::island;
use crate::chronicle::Templates;
use crate::chronicle::word::prose;
use crate::chronicle::word::voice::Voice;
use crate::edition::map::MapView;
use crate::geography::Region;
use crate::world::{Calendar, Round, Year};

const VARN: Option<usize> = Some(0);
const SELE: Option<usize> = Some(1);
const KHARG: Option<usize> = Some(2);

/// From the start of round 2 to the end of another.
fn shift(before: [Option<usize>; 4], after: [Option<usize>; 4], round: i32) -> Shift {
    Shift::between(&island(before), Round(2), MapView { round: Round(round), ..island(after) }, None)
}

#[test]
fn a_caption_says_who_took_what_from_whom() {
    let said = |before, after| {
        let calendar = Calendar::new(Year(401), 10, true);
        let text = caption(&mut Voice::new(&Templates::ours(), 0), &calendar, &shift(before, after, 3)).0;
        prose::flat(&text).strip_prefix("How the borders moved in 411–430. ").unwrap().to_owned()
    };
    assert_eq!(said([VARN, SELE, SELE, SELE], [VARN, VARN, VARN, SELE]), "Varn took Elm and Oak from Sele.");
    assert_eq!(
        said([VARN, SELE, None, None], [VARN, VARN, VARN, None]),
        "Varn took the last lands of Sele, and gained Oak."
    );
    assert_eq!(
        said([VARN; 4], [VARN, VARN, None, KHARG]),
        "Kharg arose, and took Yew from Varn. Varn lost hold of Oak."
    );
}

#[test]
fn the_first_conquests_each_have_a_plate_and_later_ones_wait() {
    let conquest = |round| shift([VARN, SELE, SELE, SELE], [VARN, VARN, SELE, SELE], round);
    assert_eq!([0, 4, 5].map(|so_far| conquest(2).deserves_a_plate(so_far)), [true, true, false]);
    assert_eq!([10, 11].map(|round| conquest(round).deserves_a_plate(40)), [false, true]);
    assert!(!shift([VARN, None, None, None], [VARN, VARN, None, None], 9).deserves_a_plate(0));
}

#[test]
fn the_province_that_names_a_chapter_comes_first_on_its_plate() {
    let calendar = Calendar::new(Year(401), 10, true);
    for (title, first, opening) in [("The Fall of Yew", 3, "Kharg"), ("Under the Yews", 1, "Varn")] {
        let shift = shift([VARN, SELE, SELE, SELE], [VARN, VARN, VARN, KHARG], 3).under_title(title);
        let (text, focus) = caption(&mut Voice::new(&Templates::ours(), 0), &calendar, &shift);
        assert_eq!(shift.changed[0].0, Region(first));
        assert!(prose::flat(&text).contains(&format!("430. {opening}")), "{}", prose::flat(&text));
        assert!(focus.is_empty() || focus.contains(&Region(first)));
    }
}
