//! Failures of the file, as opposed to refusals of a command.

use std::path::PathBuf;

use rusqlite::{ErrorCode, ffi};

use super::file::MOST_MEGABYTES;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} exists already. Choose another name: Annals never writes a new campaign over a file.", .0.display())]
    Exists(PathBuf),
    #[error("{} {flaw}", path.display())]
    Unreadable { path: PathBuf, flaw: Flaw },
    #[error("{} was saved by a newer version of Annals, and was left as it is. Upgrade Annals to open it.", .0.display())]
    Newer(PathBuf),
    #[error("{} could not be brought up to the present format, and was left as it is. {cause}", path.display())]
    Upgrade { path: PathBuf, cause: Box<Error> },
    #[error("Cannot write {}: {source}. Choose another folder.", path.display())]
    Io { path: PathBuf, source: std::io::Error },
    #[error("Cannot keep backups in {}: {source}. Make room there, or name another folder in ANNALS_BACKUPS.", path.display())]
    Backups { path: PathBuf, source: std::io::Error },
    #[error(
        "Another program has just changed this campaign, so nothing was written. Look again, then repeat the step."
    )]
    Stale,
    #[error("The disk is full, so nothing was written. Free some space and try again, or save a copy on another disk.")]
    Full,
    #[error(
        "The campaign file or its folder is read-only, so nothing was written. Allow writing, or save a copy elsewhere."
    )]
    ReadOnly,
    #[error(
        "The campaign file is locked by another program, so nothing was written. Close that program or wait, then try again."
    )]
    Locked,
    #[error(
        "The campaign file has been moved or removed since it was opened. Nothing more can be written to it: save a copy."
    )]
    Removed,
    #[error(
        "The campaign file has been replaced since it was opened, as a sync client may do. Nothing was written over the \
         new file. Save a copy to keep what you see, or open the file again."
    )]
    Replaced,
    #[error(
        "The disk failed ({0}), so nothing was written. Check that it is connected and not full, or save a copy elsewhere."
    )]
    Disk(rusqlite::Error),
    #[error("There is no {table} {id} in this campaign. It may have been removed or undone.")]
    Missing { table: &'static str, id: i64 },
    #[error("The {table} cannot be saved: {breach}.")]
    Unlawful { table: &'static str, breach: String },
    #[error("The campaign file has reached the limit of {MOST_MEGABYTES} MB, so nothing was written.")]
    NoRoom,
    #[error("The campaign file is damaged: {0}. Restore a backup.")]
    Damaged(String),
    #[error("The dump cannot be loaded: {0}.")]
    Dump(String),
    #[error("The campaign file could not be read or written: {0}.")]
    Sqlite(rusqlite::Error),
}

/// Why a file cannot be opened as a campaign.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("does not exist. Check the path, or start a new campaign.")]
    Absent,
    #[error("is empty, and so is not an Annals campaign. It was left as it is.")]
    Empty,
    #[error("is not an Annals campaign. It was left as it is.")]
    Foreign,
    #[error("is damaged: it is cut short, as by a copy or a sync that did not finish. It was left as it is.")]
    Truncated,
    #[error("is damaged: {0}. It was left as it is.")]
    Damaged(String),
    #[error(
        "has been altered by another program, and is not safe to use: {0}. It was left as it is. Take that back in the \
         same program, or restore a backup."
    )]
    Altered(String),
    #[error("is past the limit of {MOST_MEGABYTES} MB for a campaign. It was left as it is.")]
    TooLarge,
    #[error("cannot be read: {0}.")]
    Denied(std::io::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        let Some(&ffi::Error { code, extended_code }) = error.sqlite_error() else { return Self::Sqlite(error) };
        match code {
            ErrorCode::DiskFull => Self::Full,
            ErrorCode::ReadOnly if extended_code.get() == ffi::SQLITE_READONLY_DBMOVED => Self::Replaced,
            ErrorCode::ReadOnly | ErrorCode::PermissionDenied => Self::ReadOnly,
            ErrorCode::DatabaseBusy => Self::Locked,
            ErrorCode::SystemIoFailure | ErrorCode::CannotOpen => Self::Disk(error),
            ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase => Self::Damaged(error.to_string()),
            _ => Self::Sqlite(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
