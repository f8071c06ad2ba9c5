//! The program's icon, a gold chevron on a red shield, and its entry among the desktop's applications.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::world::{Arms, Division, Tincture};

/// The same is in `data/icon/`, as files for the desktops.
pub const ARMS: Arms =
    Arms { division: Division::Chevron, field: Tincture::Gules, charge: Tincture::Or, colour: None, emblem: None };

pub fn window_icon() -> Option<iced::window::Icon> {
    let pixels = image::load_from_memory(include_bytes!("../../data/icon/128.png")).ok()?.into_rgba8();
    let (width, height) = pixels.dimensions();
    iced::window::icon::from_rgba(pixels.into_raw(), width, height).ok()
}

/// Whether this system lists programs by desktop entries.
pub const HAS_DESKTOP_ENTRIES: bool = cfg!(all(unix, not(target_os = "macos")));

/// Lists `program` among the user's applications, as the one that opens campaigns. `data` is usually `~/.local/share`.
pub fn install_desktop_entry(data: &Path, program: &Path) -> io::Result<()> {
    let entry = include_str!("../../data/annals.desktop").replace("Exec=annals", &format!("Exec={}", quoted(program)));
    for (path, text) in [
        ("applications/annals.desktop", entry.as_str()),
        ("icons/hicolor/scalable/apps/annals.svg", include_str!("../../data/icon/annals.svg")),
        ("mime/packages/annals.xml", include_str!("../../data/annals.xml")),
    ] {
        crate::files::replace_own(&data.join(path), text.as_bytes())?;
    }
    // A desktop that lacks these still shows the menu entry.
    for (indexer, folder) in [("update-mime-database", "mime"), ("update-desktop-database", "applications")] {
        let _ = Command::new(indexer).arg(data.join(folder)).output();
    }
    Ok(())
}

/// An argument of `Exec`, which is unescaped twice: once as a value, and once as a command line.
fn quoted(program: &Path) -> String {
    let escape = |letter| match letter {
        '\\' => r"\\\\".into(),
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '%' => "%%".into(),
        _ => String::from(letter),
    };
    format!("\"{}\"", program.to_string_lossy().chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_desktop_entry_starts_a_program_with_any_path() {
        let data = tempfile::tempdir().unwrap();
        install_desktop_entry(data.path(), Path::new("/opt/100% $mine/annals")).unwrap();
        let entry = std::fs::read_to_string(data.path().join("applications/annals.desktop")).unwrap();
        assert!(entry.lines().any(|line| line == r#"Exec="/opt/100%% \\$mine/annals" %f"#), "{entry}");
        assert!(data.path().join("mime/packages/annals.xml").is_file() && window_icon().is_some());
    }
}
