//! What ten times the societies cost.

use std::path::Path;

use super::campaigns::Size;
use super::table::verdict;
use super::{Result, engine, median};
use crate::campaign::Campaign;

const SOCIETIES: [usize; 2] = [200, 2_000];
const AIM: f64 = 12.0;

pub fn measure(folder: &Path) -> Result<()> {
    let mut figures = Vec::new();
    for (size, societies) in SOCIETIES.map(Size::wide).into_iter().zip(SOCIETIES) {
        let path = folder.join(format!("{societies}.annals"));
        size.simulate(&path, None)?;
        let (mut shown, mut rolled) = (Vec::new(), Vec::new());
        for _ in 0..size.runs {
            shown.push(engine::subcommand("show", &path, None)?);
            rolled.push(engine::subcommand("events", &path, None)?);
            let mut campaign = Campaign::open(&path)?;
            while campaign.header()?.drafted == Some(campaign.header()?.round) {
                campaign.undo()?;
            }
        }
        figures.push([median(shown), median(rolled)]);
    }
    println!("| Work | {} societies | {} societies | Ratio |\n|---|--:|--:|---|", SOCIETIES[0], SOCIETIES[1]);
    for (at, name) in ["`show`", "`events`"].into_iter().enumerate() {
        let (few, many) = (figures[0][at], figures[1][at]);
        println!("| {name} | {few:.1?} | {many:.1?} | {} |", verdict(many.div_duration_f64(few), AIM));
    }
    Ok(())
}
