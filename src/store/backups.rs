//! A campaign's backups: whole copies, kept away from its own folder, which may be synced or lost, and thinned by age.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::{DateTime, Local, NaiveDateTime, SubsecRound, TimeDelta, Utc};

use super::copying::copy_in_pieces;
use super::file::{connect, examine, write_new};
use super::series::{Identity, Kinship, Series, entries};
use super::upgrade::MIGRATIONS;
use super::{Error, Result, Store};
use crate::chance::{Chance, Seeded};
use crate::files::UNFINISHED;
use crate::words::{Words, words};

/// This many of the latest stay, whatever their age.
const LATEST: usize = 10;
/// Up to each age in days, the last backup of each hour, day, week or month stays.
const TIERS: [(i64, &str); 4] = [(2, "%F %H"), (30, "%F"), (180, "%G W%V"), (i64::MAX, "%Y-%m")];
/// In UTC, and fit for a file name.
const MOMENT: &str = "%Y%m%dT%H%M%S%3fZ";

words! {
    pub enum Occasion {
        Opened = "opened", "On opening";
        Round = "round", "At the close of a round";
        Request = "request", "On request";
        Restore = "restore", "Before a restore";
        Upgrade = "upgrade", "Before an upgrade";
    }
}

impl Occasion {
    /// Only these are left out when nothing has changed, and thinned with age.
    pub fn is_automatic(self) -> bool {
        matches!(self, Self::Opened | Self::Round)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Backup {
    pub path: PathBuf,
    pub taken: DateTime<Utc>,
    pub occasion: Occasion,
    /// The other file that it was taken of, if the campaign is a copy of that.
    pub original: Option<PathBuf>,
    /// None in a backup of format 1.
    pub(super) identity: Option<Identity>,
}

/// What a backup holds, in brief.
#[derive(Clone, Debug, PartialEq)]
pub struct Glance {
    pub title: String,
    pub round: i32,
    pub last_step: Option<String>,
}

/// The backups of whatever campaign is, or was, at one path, and those that it had before it came there.
#[derive(Clone, Debug)]
pub struct Backups {
    campaign: PathBuf,
    folder: PathBuf,
    identity: Option<Identity>,
}

impl Store {
    pub fn backups(&self) -> Backups {
        Backups::with(&self.path, |_| Identity::of(&self.db))
    }
}

impl Backups {
    /// The file may be damaged or gone.
    pub fn of(campaign: &Path) -> Self {
        Self::with(campaign, Identity::at)
    }

    fn with(campaign: &Path, identify: impl FnOnce(&Path) -> Option<Identity>) -> Self {
        let absolute = std::path::absolute(campaign).unwrap_or_else(|_| campaign.into());
        // The file may be gone, and its folder too.
        let resolved = absolute
            .ancestors()
            .find_map(|part| Some(part.canonicalize().ok()?.join(absolute.strip_prefix(part).ok()?)));
        let campaign: PathBuf = resolved.unwrap_or(absolute).components().collect();
        let stem: String = campaign.file_stem().unwrap_or_default().to_string_lossy().chars().take(40).collect();
        let mark = Seeded::of_text(&campaign.to_string_lossy()).below(u32::MAX);
        let folder = home(&campaign).join(format!("{stem}-{mark:08x}"));
        let identity = identify(&campaign).or_else(|| Some(Series::latest_in(&folder)?.identity));
        Self { campaign, folder, identity }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The newest first.
    pub fn list(&self) -> Vec<Backup> {
        let mut backups = in_folder(&self.folder);
        for (series, kinship) in self.series().into_iter().flat_map(|(_, kin)| kin) {
            let ours = in_folder(&series.folder).into_iter().filter(|backup| backup.may_be_of(&series.identity));
            backups.extend(ours.filter_map(|backup| match kinship {
                Kinship::Moved => Some(backup),
                Kinship::Copy(parted) if backup.taken >= parted => None,
                Kinship::Copy(_) => Some(Backup { original: Some(series.campaign.clone()), ..backup }),
            }));
        }
        backups.sort_by_key(|backup| Reverse(backup.taken));
        backups
    }

    /// The folders of the paths that the campaign has been moved from.
    pub fn former_folders(&self) -> Vec<PathBuf> {
        let kin = self.series().into_iter().flat_map(|(_, kin)| kin);
        kin.filter(|(_, kinship)| *kinship == Kinship::Moved).map(|(series, _)| series.folder).collect()
    }

    fn series(&self) -> Option<(Series, Vec<(Series, Kinship)>)> {
        Some(Series::with_kin(self.identity.as_ref()?, &self.campaign, &self.folder))
    }

    /// Lets the campaign find this folder again from another path.
    pub(super) fn sign(&self) {
        self.series().iter().for_each(|(own, _)| own.sign());
    }

    /// The last backup, if the campaign has not changed since.
    pub fn up_to_date(&self) -> Option<Backup> {
        let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
        let last = in_folder(&self.folder).into_iter().next().filter(|last| last.identity == self.identity)?;
        (modified(&last.path)? == modified(&self.campaign)?).then_some(last)
    }

    /// Checks only the pages, which is all that can be checked of an older format.
    pub fn take(&self, occasion: Occasion) -> Result<Backup> {
        self.take_checked(occasion, |copy| {
            let verdict: String = copy.db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            copy.db.query_row("SELECT id FROM campaign", [], |_| Ok(()))?;
            if verdict == "ok" { Ok(()) } else { Err(Error::Damaged(verdict.replace('\n', " "))) }
        })
    }

    /// Works from any thread, through a connection of its own. A copy that fails `check` is not kept, lest it crowd out
    /// sound ones.
    pub fn take_checked(&self, occasion: Occasion, check: impl FnOnce(Store) -> Result<()>) -> Result<Backup> {
        let failed = |source| Error::Backups { path: self.folder.clone(), source };
        let source = connect(&self.campaign)?;
        fs::create_dir_all(&self.folder).map_err(failed)?;
        // Later than the last, even if the clock has been put back.
        let last = self.list().first().map(|last| last.taken + TimeDelta::milliseconds(1));
        let taken = Utc::now().trunc_subsecs(3).max(last.unwrap_or_default());
        let identity = Identity::of(&source);
        let mark = identity.as_ref().map_or(String::new(), |identity| format!("-{}", identity.mark()));
        let path = self.folder.join(format!("{}-{}{mark}.annals", taken.format(MOMENT), occasion.key()));
        let modified = fs::metadata(&self.campaign).and_then(|file| file.modified());
        let written = write_new(&path, |mut draft| {
            copy_in_pieces(&source, &mut draft)?;
            check(Store::new(draft, &self.campaign)?)
        });
        written.map_err(|error| match error {
            Error::Io { source, .. } => failed(source),
            Error::Full => failed(std::io::ErrorKind::StorageFull.into()),
            Error::Disk(cause) => failed(std::io::Error::other(cause)),
            other => other,
        })?;
        // By this date we know later whether the campaign has changed. Without it there is just one backup more.
        let _ = modified.and_then(|modified| File::options().write(true).open(&path)?.set_modified(modified));
        Self { identity: identity.clone(), ..self.clone() }.sign();
        self.thin(identity.as_ref());
        Ok(Backup { path, taken, occasion, original: None, identity })
    }

    /// Those of an earlier campaign at this path stay: it may live on at another. What cannot be removed now is tried
    /// again next time.
    fn thin(&self, identity: Option<&Identity>) {
        let is_abandoned = |path: &PathBuf| {
            let age = fs::metadata(path).and_then(|file| file.modified()).ok().and_then(|at| at.elapsed().ok());
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(UNFINISHED))
                && age > Some(Duration::from_secs(3600))
        };
        let mut own = in_folder(&self.folder);
        own.retain(|backup| identity.is_none_or(|identity| backup.may_be_of(identity)));
        let surplus = surplus(own, Utc::now()).into_iter().map(|backup| backup.path);
        surplus.chain(entries(&self.folder).filter(is_abandoned)).for_each(|path| drop(fs::remove_file(path)));
    }
}

/// The newest first.
fn in_folder(folder: &Path) -> Vec<Backup> {
    let mut backups: Vec<_> = entries(folder).filter_map(Backup::at).collect();
    backups.sort_by_key(|backup| Reverse(backup.taken));
    backups
}

/// Tests keep theirs beside the campaign, in a folder that goes with the test.
fn home(campaign: &Path) -> PathBuf {
    let named = || std::env::var_os("ANNALS_BACKUPS").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || directories::ProjectDirs::from("", "", "Annals").map(|ours| ours.data_local_dir().join("backups"));
    named().or_else(usual).filter(|_| !cfg!(test)).unwrap_or_else(|| campaign.with_file_name("backups"))
}

/// Those of a list, newest first, that need not stay. Only automatic backups ever go.
pub(super) fn surplus(backups: Vec<Backup>, now: DateTime<Utc>) -> Vec<Backup> {
    let mut periods = HashSet::new();
    let automatic = backups.into_iter().filter(|backup| backup.occasion.is_automatic());
    let goes = |(place, backup): &(usize, Backup)| {
        let tier = TIERS.iter().find(|(days, _)| (now - backup.taken).num_days() < *days);
        !periods.insert(tier.map(|(_, period)| backup.taken.format(period).to_string())) && *place >= LATEST
    };
    automatic.enumerate().filter(goes).map(|(_, backup)| backup).collect()
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let mut parts = path.file_name()?.to_str()?.strip_suffix(".annals")?.splitn(3, '-');
        let taken = NaiveDateTime::parse_from_str(parts.next()?, MOMENT).ok()?.and_utc();
        let occasion = Occasion::from_word(parts.next()?)?;
        let identity = parts.next().and_then(Identity::from_mark);
        Some(Self { path, taken, occasion, original: None, identity })
    }

    fn may_be_of(&self, identity: &Identity) -> bool {
        self.identity.as_ref().is_none_or(|own| own == identity)
    }

    /// Says so, if it is a backup of the file that the campaign was copied from.
    pub fn source(&self) -> Option<String> {
        Some(format!("of {}", self.original.as_ref()?.file_name()?.display()))
    }

    /// In the user's own time: "25 Dec 2026, 21:04".
    pub fn when(&self) -> String {
        self.taken.with_timezone(&Local).format("%-d %b %Y, %H:%M").to_string()
    }

    /// None if it cannot be read.
    pub fn glance(&self) -> Option<Glance> {
        let sql = "SELECT title, round, (SELECT name FROM step WHERE NOT undone ORDER BY id DESC) FROM campaign";
        let glance =
            |row: &rusqlite::Row| Ok(Glance { title: row.get(0)?, round: row.get(1)?, last_step: row.get(2)? });
        examine(&self.path, MIGRATIONS).ok()?.0.query_row(sql, [], glance).ok()
    }
}
