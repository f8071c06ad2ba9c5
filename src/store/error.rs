//! Failures of the file, as opposed to refusals of a command.

use std::path::PathBuf;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} exists already. Choose another name: Annals never writes a new campaign over a file.", .0.display())]
    Exists(PathBuf),
    #[error("{} does not exist. Check the path, or start a campaign with `annals new`.", .0.display())]
    NotFound(PathBuf),
    #[error("{} is not an Annals campaign. It was left as it is.", .0.display())]
    Foreign(PathBuf),
    #[error("{} was saved by a newer version of Annals, and was left as it is. Upgrade to open it.", .0.display())]
    Newer(PathBuf),
    #[error("Cannot write {}: {source}. Choose another folder.", path.display())]
    Io { path: PathBuf, source: std::io::Error },
    #[error(
        "Another program has just changed this campaign, so nothing was written. Look again, then repeat the step."
    )]
    Stale,
    #[error("There is no {table} {id} in this campaign. It may have been removed or undone.")]
    Missing { table: &'static str, id: i64 },
    #[error("The campaign file is damaged: {0}. Restore a backup.")]
    Damaged(String),
    #[error("The campaign file could not be read or written: {0}.")]
    Sqlite(#[from] rusqlite::Error),
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
