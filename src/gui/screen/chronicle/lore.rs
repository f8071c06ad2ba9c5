//! The part of the export form that chooses the articles for a gazetteer or a primer.

use iced::widget::column;
use iced::{Element, Fill};

use crate::campaign::{Campaign, Result};
use crate::chronicle::{Articles, LoreChoice};
use crate::edition::article::PageHead;
use crate::gui::theme::{GAP, Tone};
use crate::gui::widget::{checkbox, chip_button, flow, labelled, pick_word, small};
use crate::world::{Audience, text};

#[derive(Default)]
pub struct LoreForm {
    pub choice: LoreChoice,
    /// The pages that have an article, whoever knows them.
    written: Vec<PageHead>,
    kinds: Vec<String>,
}

impl LoreForm {
    pub fn load(&mut self, campaign: &Campaign) -> Result<()> {
        let edition = campaign.edition(Audience::Gm)?;
        self.written = edition.directory(edition.today())?.written().into_iter().cloned().collect();
        self.kinds = self.written.iter().map(|head| head.kind().to_lowercase()).collect();
        self.kinds.sort();
        self.kinds.dedup();
        self.choice.kinds.retain(|kind| self.kinds.contains(kind));
        Ok(())
    }

    /// None if there are no articles to choose from.
    pub fn view(&self, is_for_sheets: bool) -> Option<Element<'_, LoreChoice>> {
        let choice = &self.choice;
        let primer = is_for_sheets.then(|| {
            checkbox("With each society’s articles, as a primer", choice.primer, |primer| LoreChoice {
                primer,
                ..choice.clone()
            })
        });
        let kind = |kind: &String| {
            let mut kinds = choice.kinds.clone();
            let was_chosen = kinds.extract_if(.., |chosen| chosen == kind).count() > 0;
            kinds.extend((!was_chosen).then(|| kind.clone()));
            let tone = if was_chosen { Tone::Accent } else { Tone::Plain };
            chip_button(kind.clone(), tone, LoreChoice { kinds, ..choice.clone() }).into()
        };
        let count = self.written.iter().filter(|head| choice.takes(head)).count();
        let kinds = (choice.articles != Articles::None).then(|| {
            let advice = format!(
                "{}, less those that the reader does not know. Press a kind to have only that.",
                text::count(count, "article")
            );
            column![flow(self.kinds.iter().map(kind)), small(advice)].spacing(4)
        });
        let articles = pick_word(choice.articles, |articles| LoreChoice { articles, ..choice.clone() }).width(Fill);
        let chosen = labelled(if is_for_sheets { "Articles" } else { "Gazetteer" }, articles).push(kinds);
        (!self.written.is_empty())
            .then(|| column![primer, (choice.primer || !is_for_sheets).then_some(chosen)].spacing(GAP).into())
    }
}
