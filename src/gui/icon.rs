//! The program's icon, a gold chevron on a red shield, and its entry among the desktop's applications.

use std::io;
use std::path::Path;

use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::world::{Arms, Division, Point, Rgb, Tincture};

pub const ARMS: Arms =
    Arms { division: Division::Chevron, field: Tincture::Gules, charge: Tincture::Or, colour: None, emblem: None };
const SIZE: u32 = 128;
const EDGE: f32 = 5.0;

/// From the unit box of the arms into the square of the icon.
fn place([x, y]: Point) -> (f32, f32) {
    let height = SIZE as f32 - 12.0;
    (SIZE as f32 / 2.0 + (x - 0.5) * Arms::WIDTH * height, 6.0 + y * height)
}

pub fn window_icon() -> Option<iced::window::Icon> {
    let mut picture = Pixmap::new(SIZE, SIZE)?;
    let polygon = |points: &[Point]| {
        let mut path = PathBuilder::new();
        for (x, y) in points.iter().copied().map(place) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.close();
        path.finish()
    };
    let paint = |[red, green, blue]: Rgb| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, 255);
        paint
    };
    for shape in ARMS.shapes() {
        picture.fill_path(&polygon(&shape.points)?, &paint(shape.fill), FillRule::Winding, Transform::identity(), None);
    }
    let edge = Stroke { width: EDGE, ..Stroke::default() };
    picture.stroke_path(&polygon(&Arms::outline())?, &paint(Tincture::Sable.rgb()), &edge, Transform::identity(), None);
    let pixels = picture.pixels().iter().map(|pixel| pixel.demultiply());
    let bytes = pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
    iced::window::icon::from_rgba(bytes.collect(), SIZE, SIZE).ok()
}

/// Whether this system lists programs by desktop entries.
pub const HAS_DESKTOP_ENTRIES: bool = cfg!(all(unix, not(target_os = "macos")));

/// Lists `program` among the user's applications, under `data`: usually `~/.local/share`.
pub fn install_desktop_entry(data: &Path, program: &Path) -> io::Result<()> {
    let entry = include_str!("../../data/annals.desktop").replace("Exec=annals", &format!("Exec={}", quoted(program)));
    for (folder, name, text) in
        [("applications", "annals.desktop", entry), ("icons/hicolor/scalable/apps", "annals.svg", svg())]
    {
        crate::files::replace_own(&data.join(folder).join(name), text.as_bytes())?;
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

fn svg() -> String {
    let polygon = |points: &[Point], paint: String| {
        let points: Vec<_> = points.iter().map(|&point| place(point)).map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        format!("<polygon points=\"{}\" {paint}/>\n", points.join(" "))
    };
    let hex = |[red, green, blue]: Rgb| format!("#{red:02x}{green:02x}{blue:02x}");
    let shapes: String =
        ARMS.shapes().iter().map(|shape| polygon(&shape.points, format!("fill=\"{}\"", hex(shape.fill)))).collect();
    let edge = polygon(
        &Arms::outline(),
        format!("fill=\"none\" stroke=\"{}\" stroke-width=\"{EDGE}\"", hex(Tincture::Sable.rgb())),
    );
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {SIZE} {SIZE}\">\n{shapes}{edge}</svg>\n")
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
        let picture = std::fs::read_to_string(data.path().join("icons/hicolor/scalable/apps/annals.svg")).unwrap();
        assert_eq!(picture.matches("<polygon").count(), 3);
    }
}
