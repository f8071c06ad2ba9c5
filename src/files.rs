//! The one way in which Annals writes a file: beside its place, and then renamed, so that it appears whole or not at all.

pub mod names;
pub mod walk;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// How the name of a file starts until it is put in place.
pub const UNFINISHED: &str = ".annals-draft-";
/// A longer chain of links is taken to be a loop.
const MOST_LINKS: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} exists already. Choose another name.", .0.display())]
    Exists(PathBuf),
    #[error("{} is not a file. Choose another name.", .0.display())]
    NotAFile(PathBuf),
    #[error("{} is read-only. Choose another name.", .0.display())]
    ReadOnly(PathBuf),
    #[error("{} holds a campaign or another database. Nothing is written over one. Choose another name.", .0.display())]
    Database(PathBuf),
    #[error("{} is in a folder that does not exist. Make the folder, or choose another.", .0.display())]
    NoFolder(PathBuf),
    #[error(
        "{} seems to be open in another program, such as a PDF viewer, so it is left as it was. Close it there and try \
         again, or choose another name.",
        .0.display()
    )]
    InUse(PathBuf),
    #[error("By its name, {} is not {}. Give a name that ends in .{}.", path.display(), kind.name, kind.ending)]
    Misnamed { path: PathBuf, kind: TextKind },
    #[error(
        "Cannot write {}: {cause}. Any earlier file of that name is as it was. Close it if another program has it \
         open, or choose another folder.",
        path.display()
    )]
    Failed { path: PathBuf, cause: io::Error },
}

pub type Result<T> = std::result::Result<T, Error>;

/// A kind of text file whose name the GM chooses.
#[derive(Clone, Copy, Debug)]
pub struct TextKind {
    /// With its article: "a ruleset".
    pub name: &'static str,
    pub ending: &'static str,
}

/// A place where a file may be written, as far as can be told before the work is done.
pub struct Destination {
    path: PathBuf,
    replaces: bool,
}

/// A file beside its destination. Dropped, it is removed.
pub struct Unfinished {
    file: NamedTempFile,
    destination: Destination,
}

/// All of an input, unless it is past a limit, which the error then names.
pub fn read_within(input: impl Read, megabytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(megabytes as u64 * 1_000_000 + 1).read_to_end(&mut bytes)?;
    check_size(&bytes, megabytes).map(|()| bytes)
}

pub fn check_size(bytes: &[u8], megabytes: usize) -> io::Result<()> {
    if bytes.len() > megabytes * 1_000_000 {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is past the limit of {megabytes} MB")));
    }
    Ok(())
}

/// Writes a file, in place of any earlier one.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    Destination::replacing(path)?.fill(bytes)?.put_in_place()
}

/// Writes one of the app's own files, and makes its folder if need be.
pub fn replace_own(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(folder(path)).map_err(failed(path))?;
    replace(path, bytes)
}

/// Only a file with the kind's own ending is replaced. A new one may also be called `.txt`, or have no ending.
pub fn replace_text(path: &Path, kind: TextKind, text: &str) -> Result<()> {
    let ends_in = |wanted| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted));
    let is_plain = path.extension().is_none() || ends_in("txt");
    if ends_in(kind.ending) || is_plain && !path.exists() {
        replace(path, text.as_bytes())
    } else {
        Err(Error::Misnamed { path: path.into(), kind })
    }
}

impl Destination {
    /// For a file that must take no other's place.
    pub fn unused(path: &Path) -> Self {
        Self { path: path.into(), replaces: false }
    }

    /// A link stays a link, and what it points to is replaced.
    pub fn replacing(path: &Path) -> Result<Self> {
        let real = follow_links(path).ok_or_else(|| Error::NotAFile(path.into()))?;
        match fs::metadata(&real) {
            Ok(found) if !found.is_file() => Err(Error::NotAFile(path.into())),
            Ok(found) if found.permissions().readonly() => Err(Error::ReadOnly(path.into())),
            Ok(_) if is_database(&real).map_err(failed(path))? => Err(Error::Database(path.into())),
            Err(_) if !folder(&real).is_dir() => Err(Error::NoFolder(path.into())),
            _ => Ok(Self { path: real, replaces: true }),
        }
    }

    /// An empty file, for a library to fill by its path.
    pub fn begin(self) -> Result<Unfinished> {
        // Not the library's own way of making one, which would leave it readable by its owner alone.
        let made = tempfile::Builder::new().prefix(UNFINISHED).make_in(folder(&self.path), |at| File::create_new(at));
        let file = made.map_err(failed(&self.path))?;
        if let Some(earlier) = fs::metadata(&self.path).ok().filter(|_| self.replaces) {
            // Some file systems have no permissions to keep.
            let _ = file.as_file().set_permissions(earlier.permissions());
        }
        Ok(Unfinished { file, destination: self })
    }

    pub fn fill(self, bytes: &[u8]) -> Result<Unfinished> {
        let unfinished = self.begin()?;
        let written = unfinished.writer().write_all(bytes);
        unfinished.filled(written)
    }
}

impl Unfinished {
    pub fn writer(&self) -> &File {
        self.file.as_file()
    }

    /// Takes the result of all the writing. Some disks say that they are full only when they are synced, and a set of
    /// files must know before any is replaced.
    pub fn filled(self, written: io::Result<()>) -> Result<Self> {
        written.and_then(|()| self.writer().sync_all()).map_err(failed(&self.destination.path)).map(|()| self)
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Gives the file its name, once it is on the disk.
    pub fn put_in_place(self) -> Result<()> {
        let Destination { path, replaces } = self.destination;
        self.file.as_file().sync_all().map_err(failed(&path))?;
        let named = if replaces { self.file.persist(&path) } else { self.file.persist_noclobber(&path) };
        named.map_err(|failure| match failure.error.kind() {
            io::ErrorKind::AlreadyExists => Error::Exists(path.clone()),
            // It was not read-only, and a file could be made beside it. Windows gives no better word for one held open.
            io::ErrorKind::PermissionDenied if cfg!(windows) && replaces => Error::InUse(path.clone()),
            _ => failed(&path)(failure.error),
        })?;
        // Not every system can sync a folder, and the file is whole either way.
        let _ = File::open(folder(&path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl From<Error> for io::Error {
    /// For callers whose own message names the file.
    fn from(error: Error) -> Self {
        if let Error::Failed { cause, .. } = error { cause } else { Self::other(error) }
    }
}

fn failed(path: &Path) -> impl Fn(io::Error) -> Error {
    const SHARING_VIOLATION: i32 = 32;
    move |cause| match cause.raw_os_error() {
        Some(SHARING_VIOLATION) if cfg!(windows) => Error::InUse(path.into()),
        _ => Error::Failed { path: path.into(), cause },
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, it also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let next = |link: &PathBuf| Some(folder(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).find(|path| !path.is_symlink())
}

fn is_database(path: &Path) -> io::Result<bool> {
    const SQLITE: &[u8] = b"SQLite format 3\0";
    let mut start = Vec::new();
    File::open(path)?.take(SQLITE.len() as u64).read_to_end(&mut start)?;
    Ok(start == SQLITE)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TABLE: TextKind = TextKind { name: "a CSV file", ending: "csv" };

    #[test]
    fn a_file_that_is_not_put_in_place_leaves_the_earlier_one_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        replace(&path, b"earlier").unwrap();
        drop(Destination::replacing(&path).unwrap().fill(b"later").unwrap());
        assert!(matches!(Destination::unused(&path).fill(b"later").unwrap().put_in_place(), Err(Error::Exists(_))));
        assert_eq!(fs::read(&path).unwrap(), b"earlier");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_name_must_not_lie_and_only_a_file_of_the_same_kind_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let twice = |name: &str| [(); 2].map(|()| replace_text(&folder.path().join(name), TABLE, "a,b").is_ok());
        assert_eq!(twice("a.CSV"), [true, true]);
        assert_eq!(twice("a.txt"), [true, false]);
        assert_eq!(twice("a"), [true, false]);
        assert_eq!(twice("a.xlsx"), [false, false]);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [link, real, endless] = ["link", "real", "endless"].map(|name| folder.path().join(name));
        symlink("real", &link).unwrap();
        replace(&link, b"first").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        replace(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o600);

        fs::set_permissions(&real, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(matches!(replace(&link, b"third"), Err(Error::ReadOnly(_))));
        assert_eq!(fs::read(&real).unwrap(), b"second");
        symlink("endless", &endless).unwrap();
        assert!(matches!(replace(&endless, b""), Err(Error::NotAFile(_))));
    }
}
