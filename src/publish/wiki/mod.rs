//! An edition as a folder of linked Markdown files with their pictures, which opens in Obsidian.

mod deeds;
mod folder;
mod index;
mod markdown;
mod names;
mod page;
mod standing;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use deeds::Deeds;
use folder::Target;

use super::{Result, SecretNames};
use crate::campaign::{self, Campaign};
use crate::chronicle::{self, Templates};
use crate::edition::Edition;
use crate::edition::article::{Directory, PageHead};
use crate::picture::{Digest, Image};
use crate::progress::Progress;
use crate::world::{Audience, PageId, ProvinceId, World, text};

#[derive(Clone, Debug)]
pub struct WrittenWiki {
    pub folder: PathBuf,
    /// The index among them.
    pub pages: usize,
    pub pictures: usize,
    /// Files of an earlier wiki that this one has no use for.
    pub removed: usize,
    pub warnings: Vec<String>,
}

/// A wiki in the making. It is given an edition, and never the campaign.
struct Wiki<'a> {
    edition: &'a Edition<'a>,
    world: &'a World,
    directory: &'a Directory,
    stems: HashMap<PageId, String>,
    /// By name.
    provinces: Vec<ProvinceId>,
    /// What the chronicle calls those that the GM has not named.
    war_names: HashMap<PageId, String>,
    deeds: Deeds,
    /// Those that the pages so far show, each with its file.
    pictures: HashMap<Digest, (String, Image)>,
}

/// `overwrites` allows pages that have been edited since Annals wrote them to be written over.
pub fn write(
    campaign: &Campaign,
    audience: Audience,
    folder: &Path,
    overwrites: bool,
    progress: &Progress,
) -> Result<WrittenWiki> {
    let edition = campaign.edition(audience)?;
    let war_names = chronicle::coined_war_names(&edition, &Templates::ours(), |_| true)?;
    let (pages, pictures) = files(&edition, war_names, &progress.stage(0, 2))?;
    let secret = SecretNames::kept_from(audience, campaign)?;
    let slips = secret.and_then(|names| names.warning(pages.values().map(String::as_str)));
    let texts = pages.iter().map(|(name, page)| (name.clone(), page.as_bytes()));
    let wanted = texts.chain(pictures.iter().map(|(name, image)| (name.clone(), image.bytes()))).collect();
    let target = Target { root: folder, is_for_gm: audience == Audience::Gm, overwrites };
    let tidying = target.put(&wanted, &progress.stage(1, 2))?;
    Ok(WrittenWiki {
        folder: folder.into(),
        pages: pages.len(),
        pictures: pictures.len(),
        removed: tidying.removed,
        warnings: slips.into_iter().chain(tidying.warning).collect(),
    })
}

/// The pages and the pictures, by their files.
fn files(
    edition: &Edition,
    war_names: HashMap<PageId, String>,
    progress: &Progress,
) -> campaign::Result<(BTreeMap<String, String>, BTreeMap<String, Image>)> {
    let world = edition.world_of(None)?;
    let directory = edition.directory(world.round)?;
    let mut heads: Vec<&PageHead> = directory.all().collect();
    // Namesakes that nothing else tells apart stay in the order in which they were made.
    heads.sort_by_cached_key(|&head| (names::rank(head.id), head.order(), head.first_round));
    let stems = names::stems(&heads);
    let deeds = Deeds::new(&directory);
    let provinces =
        heads.iter().filter_map(|it| if let PageId::Province(id) = it.id { Some(id) } else { None }).collect();
    let mut wiki = Wiki {
        edition,
        world: &world,
        directory: &directory,
        stems,
        provinces,
        war_names,
        deeds,
        pictures: HashMap::new(),
    };
    let mut pages = BTreeMap::from([wiki.index(&heads)]);
    for (at, head) in heads.iter().enumerate() {
        progress.report(at, heads.len())?;
        if let Some(page) = edition.page(&directory, head.id)? {
            pages.extend([wiki.page(&page)?]);
        }
    }
    Ok((pages, wiki.pictures.into_values().collect()))
}

impl WrittenWiki {
    pub fn summary(&self) -> String {
        let pictures = (self.pictures > 0).then(|| text::count(self.pictures, "picture"));
        let written = text::list([text::count(self.pages, "page")].into_iter().chain(pictures));
        let removed =
            (self.removed > 0).then(|| format!(" Removed {} of the earlier wiki.", text::count(self.removed, "file")));
        format!("Wrote {written} to {}.{}", self.folder.display(), removed.unwrap_or_default())
    }
}
