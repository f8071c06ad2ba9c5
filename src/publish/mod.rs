//! The export flows: an edition, or every player's, to files.
//!
//! These take a while, so the faces hand them a [`Campaign::copy`].

mod date;
mod destination;
mod slips;
#[cfg(test)]
mod tests;
pub mod wiki;

use std::collections::HashSet;
use std::io::BufWriter;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Utc};

use crate::atlas::Scenery;
use crate::campaign::{self, Campaign};
use crate::chronicle::{self, LoreChoice, Request, Templates, document::Document};
use crate::files::{self, Destination, Unfinished};
use crate::press::{self, Paper};
use crate::progress::{Cancelled, Progress};
use crate::world::{Audience, Refusal, Round, World};
pub use destination::Format;
use slips::SecretNames;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Campaign(#[from] campaign::Error),
    #[error(transparent)]
    Telling(#[from] chronicle::Error),
    #[error(transparent)]
    Press(#[from] press::Error),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Write(#[from] files::Error),
}

pub type Result<T> = std::result::Result<T, Error>;

/// What to print.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub request: Request,
    pub lore: LoreChoice,
    pub paper: Paper,
    /// In place of the campaign's own folder of templates.
    pub templates: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readers {
    One(Audience),
    /// A file for each player, with the player's name added to the file's.
    EachPlayer,
}

impl Readers {
    /// Whose copies are written, and where.
    pub fn files(self, world: &World, path: &Path) -> std::result::Result<Vec<(Audience, PathBuf)>, Refusal> {
        match self {
            Self::One(audience) => Ok(vec![(audience, path.to_owned())]),
            Self::EachPlayer if world.players.is_empty() => Err(Refusal::new(
                "This campaign has no players.",
                "Give a society a player, or print the edition for all players.",
            )),
            Self::EachPlayer => {
                let paths = destination::for_each(path, world.players.iter().map(|player| player.name.as_str()));
                Ok(world.players.iter().map(|player| Audience::Player(player.id)).zip(paths).collect())
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Written {
    pub path: PathBuf,
    /// Only a PDF has any.
    pub pages: Option<usize>,
    pub warnings: Vec<String>,
}

impl Written {
    /// Of several files, each once.
    pub fn all_warnings(files: &[Self]) -> Vec<String> {
        let mut seen = HashSet::new();
        files.iter().flat_map(|file| &file.warnings).filter(|warning| seen.insert(*warning)).cloned().collect()
    }
}

/// Of a map as PNG or SVG, in pixels.
pub const MAP_WIDTH: u32 = 2000;

/// Writes the format that `path` ends in. No file is replaced until all of them are ready.
pub fn export(
    campaign: &Campaign,
    order: &Order,
    readers: Readers,
    path: &Path,
    progress: &Progress,
) -> Result<Vec<Written>> {
    export_at_width(campaign, order, readers, path, MAP_WIDTH, progress)
}

pub fn export_at_width(
    campaign: &Campaign,
    order: &Order,
    readers: Readers,
    path: &Path,
    width: u32,
    progress: &Progress,
) -> Result<Vec<Written>> {
    let is_map = matches!(order.request, Request::Map { .. });
    let format = Format::of(path, if is_map { Format::FOR_MAPS } else { Format::FOR_TEXTS })?;
    let world = campaign.world()?;
    let copies = readers.files(&world, path)?;
    if matches!((&order.request, format), (Request::Book { .. }, Format::Pdf | Format::Html)) {
        world.land.iter().for_each(Scenery::prepare);
    }
    let destinations =
        copies.iter().map(|(_, path)| Destination::replacing(path)).collect::<files::Result<Vec<_>>>()?;
    let date = date::of_export()?;
    let count = copies.len();
    let mut ready: Vec<(Unfinished, Written)> = Vec::new();
    for (index, ((audience, path), destination)) in copies.into_iter().zip(destinations).enumerate() {
        let progress = progress.stage(index, count);
        let document = document(campaign, order, audience, &progress.stage(0, 3))?;
        let secret = SecretNames::kept_from(audience, campaign)?;
        let slips = secret.and_then(|names| names.warning([press::plain(&document).as_str()]));
        let with_slips = |warning: Option<String>| slips.into_iter().chain(warning).collect();
        let (bytes, warning) = match format {
            Format::Markdown => (press::markdown(&document).into_bytes(), None),
            Format::Text => (press::plain(&document).into_bytes(), None),
            Format::Html => (press::html(&document, &progress.stage(1, 3))?.into_bytes(), None),
            Format::Pdf => {
                let pages = set(document, order, &progress.stage(1, 3))?;
                let file = write_pdf(&pages, date, destination, &progress.stage(2, 3))?;
                ready.push((file, Written { path, pages: Some(pages.count()), warnings: with_slips(pages.warning()) }));
                // A long book takes a while to free, and nobody need wait for that.
                rayon::spawn(move || drop(pages));
                continue;
            }
            Format::Png => {
                let pages = set(document, order, &progress.stage(1, 3))?;
                (press::png(&pages, width)?, pages.warning())
            }
            Format::Svg => (press::svg(&set(document, order, &progress.stage(1, 3))?, width).into_bytes(), None),
        };
        ready.push((destination.fill(&bytes)?, Written { path, pages: None, warnings: with_slips(warning) }));
    }
    progress.report(1, 1)?;
    ready.into_iter().map(|(file, written)| Ok(file.put_in_place().map(|()| written)?)).collect()
}

fn write_pdf(pages: &press::Pages, date: DateTime<Utc>, to: Destination, progress: &Progress) -> Result<Unfinished> {
    let file = to.begin()?;
    let written = match press::pdf(pages, date, BufWriter::new(file.writer()), progress) {
        Err(press::Error::Output(cause)) => Err(cause),
        other => Ok(other?),
    };
    Ok(file.filled(written)?)
}

/// What an export to plain text would hold, and what it would warn of.
#[cfg(feature = "gui")]
#[derive(Clone, Debug)]
pub struct PlainText {
    pub text: String,
    pub warning: Option<String>,
}

#[cfg(feature = "gui")]
pub fn as_text(campaign: &Campaign, order: &Order, audience: Audience) -> Result<PlainText> {
    let text = press::plain(&document(campaign, order, audience, &Progress::default())?);
    let warning = SecretNames::kept_from(audience, campaign)?.and_then(|names| names.warning([text.as_str()]));
    Ok(PlainText { text, warning })
}

/// The pages that an export would print.
#[cfg(feature = "gui")]
pub fn preview(campaign: &Campaign, order: &Order, audience: Audience, progress: &Progress) -> Result<press::Pages> {
    let document = document(campaign, order, audience, &progress.stage(0, 2))?;
    set(document, order, &progress.stage(1, 2))
}

fn set(document: Document, order: &Order, progress: &Progress) -> Result<press::Pages> {
    match order.request {
        Request::Map { .. } => Ok(press::set_map(&document)),
        _ => Ok(press::set(document, order.paper, progress)?),
    }
}

/// A relative path starts beside the campaign's file, so that the two can move together.
pub fn beside(campaign: &Campaign, path: &Path) -> PathBuf {
    campaign.path().with_file_name("").join(path)
}

/// The campaign's folder of templates, if it has one.
pub fn template_folder(campaign: &Campaign) -> campaign::Result<Option<PathBuf>> {
    let folder = campaign.header()?.templates;
    Ok((!folder.is_empty()).then(|| beside(campaign, folder.as_ref())))
}

fn document(campaign: &Campaign, order: &Order, audience: Audience, progress: &Progress) -> Result<Document> {
    let templates = Templates::load(order.templates.clone().or(template_folder(campaign)?).as_deref())?;
    if order.request == Request::Crib && audience != Audience::Gm {
        return Err(Refusal::new("The crib sheet is for the GM alone.", "Print it for the GM.").into());
    }
    let edition = campaign.edition(audience)?;
    Ok(chronicle::tell_with(&edition, &templates, &order.request, &order.lore, progress)?)
}

/// Reads `3`, `3-5`, `3-` (from 3 on) or `-5` (up to 5).
pub fn rounds(typed: &str) -> std::result::Result<RangeInclusive<Round>, Refusal> {
    let spelt = typed.replace(['–', '—'], "-").replace("..", "-").replace(" to ", "-");
    let (first, last) = spelt.split_once('-').unwrap_or((&spelt, &spelt));
    let round = |part: &str, open: Round| match part.trim() {
        "" => Some(open),
        number => number.parse().ok().map(Round).filter(|&round| round >= Round::FIRST),
    };
    match (round(first, Round::FIRST), round(last, Round::LAST)) {
        (Some(first), Some(last)) if first <= last => Ok(first..=last),
        _ => Err(Refusal::new(
            format!("{} is not a range of rounds.", crate::world::text::quoted(typed)),
            "Give one round or the first and the last, such as 3 or 3-5. Rounds count from 1.",
        )),
    }
}
