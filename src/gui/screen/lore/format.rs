//! The marks that the buttons over an article's text type.

use crate::edition::Exhibit;
use crate::gui::widget::Prose;
use crate::words::words;
use crate::world::article::manuscript::is_fence;

words! {
    pub enum Format {
        Bold = "bold", "Bold";
        Italic = "italic", "Italic";
        Link = "link", "Link";
        Heading = "heading", "Heading";
        List = "list", "List";
        Quotation = "quotation", "Quote";
        Table = "table", "Table";
        Picture = "picture", "Picture";
    }
}

impl Format {
    /// The fences of secret sections are left as they are. `pictures` are those that the article has had.
    pub fn apply(self, text: &mut Prose, pictures: &[Exhibit]) {
        let chosen = text.selection();
        let each_line = |opening: &str, closing: &str| {
            let is_left =
                |line: &str| is_fence(line) || line.is_empty() && !chosen.is_empty() && self != Self::Quotation;
            let marked = |line: &str| if is_left(line) { line.into() } else { [opening, line, closing].concat() };
            chosen.split('\n').map(marked).collect::<Vec<String>>().join("\n")
        };
        let lines = match self {
            Self::Bold | Self::Italic => {
                let sign = if self == Self::Bold { "**" } else { "*" };
                let has_fence = chosen.lines().any(is_fence);
                return if has_fence { text.type_over(0, &each_line(sign, sign)) } else { text.surround(sign, sign) };
            }
            Self::Link => return text.surround("[[", if chosen.is_empty() { "" } else { "]]" }),
            Self::Table => return set_apart(text, "| ", "Name | Meaning |\n|---|---|\n|  |  |"),
            Self::Picture => {
                let is_free =
                    |name: &String| !text.text().contains(name) && pictures.iter().all(|it| it.picture.name != *name);
                let name = (1..).map(|number| format!("picture-{number}")).find(is_free);
                return set_apart(text, "![", &format!("]({})", name.unwrap_or_default()));
            }
            Self::Heading => each_line("## ", ""),
            Self::List => each_line("- ", ""),
            Self::Quotation => each_line("> ", ""),
        };
        let (before, _) = text.around_cursor();
        match (chosen.is_empty(), before.is_empty()) {
            (true, _) => text.type_over(before.len(), &(lines + &before)),
            (false, true) => text.type_over(0, &lines),
            (false, false) => text.type_over(0, &format!("\n\n{lines}")),
        }
    }
}

/// Puts two texts around the selection, on lines that nothing else shares.
pub fn set_apart(text: &mut Prose, opening: &str, closing: &str) {
    let (before, after) = text.around_cursor();
    let gap = |rest: &str| if rest.trim().is_empty() { "" } else { "\n\n" };
    text.surround(&format!("{}{opening}", gap(&before)), &format!("{closing}{}", gap(&after)));
}
