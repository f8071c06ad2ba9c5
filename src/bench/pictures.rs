//! Pictures for the campaign with lore, and what its backup costs a step that is saved meanwhile.

use std::path::Path;
use std::time::Duration;

use image::{DynamicImage, Rgb, RgbImage};

use super::{LAPS, Result, median, timed};
use crate::campaign::picture::{Command, NewPicture};
use crate::campaign::safety::Occasion;
use crate::campaign::{Campaign, setup};
use crate::chance::{Chance, Seeded};
use crate::picture::{Image, Renditions};
use crate::world::{Audience, Pictured};

const SIZE: [u32; 2] = [1_600, 1_200];
/// Between the steps that are saved during a backup: a very quick GM.
const PACE: Duration = Duration::from_millis(250);

/// Of those steps, before the GM pauses.
const BURST: usize = 40;
/// A longer wait is felt.
const STALL: Duration = Duration::from_millis(100);

/// Every society and living person gets one, and the latest events and the first articles share the rest. Each is as
/// grainy as a photograph, and takes about as many bytes.
pub fn add(campaign: &mut Campaign, count: usize) -> Result<()> {
    let world = campaign.world()?;
    let chance = &mut Seeded::new(1);
    let mut owners: Vec<Pictured> = world.societies.iter().map(|it| it.id.into()).collect();
    owners.extend(world.persons.iter().map(|it| Pictured::from(it.id)));
    {
        let edition = campaign.edition(Audience::Gm)?;
        let half = count.saturating_sub(owners.len()) / 2;
        owners.extend(
            edition.events(world.round - 20..=world.round)?.iter().rev().take(half).map(|it| Pictured::Event(it.id)),
        );
        owners.extend(edition.directory(world.round)?.written().iter().filter_map(|head| head.pictured()));
    }
    let mut pixels = RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| {
        Rgb([x / 8, y / 6, (x + y) / 14].map(|shade| (shade + chance.below(24)) as u8))
    });
    for (number, of) in (0..).zip(owners.into_iter().take(count)) {
        pixels.put_pixel(number, number, Rgb([255; 3]));
        let jpeg = Image::jpeg_of(&DynamicImage::from(pixels.clone())).ok_or("A picture cannot be packed.")?;
        campaign.execute(Command::Set(NewPicture::new(of, Renditions::read(&jpeg)?)))?;
    }
    Ok(())
}

pub fn time_steps_during_a_backup(path: &Path) -> Result<()> {
    let mut campaign = Campaign::open(path)?;
    let backup = campaign.backup(Occasion::Request);
    let mut step = || {
        std::thread::sleep(PACE);
        let is_preparing = campaign.header()?.preparing;
        timed(|| campaign.execute(setup::Command::Prepare(!is_preparing)))
    };
    let alone = median((0..LAPS).map(|_| step()).collect::<Result<Vec<_>>>()?);
    let backing_up = std::thread::spawn(|| backup.take());
    let mut during = Vec::new();
    while !backing_up.is_finished() && during.len() < BURST {
        during.push(step()?);
    }
    std::fs::remove_file(backing_up.join().map_err(|_| "The backup broke down.")??.path)?;
    let megabytes = std::fs::metadata(path)?.len() / 1_000_000;
    let longest = during.iter().max().copied().unwrap_or_default();
    println!(
        "\nA saved step takes {alone:.1?}. During a backup of {megabytes} MB, {} took {:.1?}, and {longest:.1?} at most: {}",
        during.len(),
        median(during),
        if longest <= STALL { "no stall" } else { "**a stall**" }
    );
    Ok(())
}
