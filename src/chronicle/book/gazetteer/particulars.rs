//! What closes an article: where a faith is followed, what a society follows, and the GM's own fields.

use super::setting::Setter;
use crate::chronicle::Error;
use crate::chronicle::document::{Block, Span, Style, Text};
use crate::chronicle::word::prose::curled;
use crate::edition::article::PageHead;
use crate::world::text::running;
use crate::world::{HeldField, PageId, Secrecy};

impl Setter<'_, '_> {
    pub(super) fn particulars(&mut self, head: &PageHead) -> Result<Vec<Block>, Error> {
        let (edition, world) = (self.illustrator.edition, self.illustrator.world);
        let mut followings = Vec::new();
        if matches!(head.id, PageId::Faith(_) | PageId::Society(_)) {
            for it in world.followers() {
                let name = match head.id {
                    PageId::Faith(id) if id == it.faith.id => world.name(it.society),
                    PageId::Society(id) if id == it.society => it.faith.name.as_str(),
                    _ => continue,
                };
                let name = if followings.is_empty() { name.into() } else { running(name) };
                followings.push((format!("{name} ({})", it.word()), world.who_knows_followers(&it)));
            }
        }
        let fields = head.field_owner().map_or(Ok(Vec::new()), |owner| edition.fields(owner, world.round))?;
        let fields = fields.iter().flat_map(HeldField::values);
        let fields = fields.map(|it| (format!("{}: {}", it.name, it.value), it.secrecy.clone())).collect();
        let label = if matches!(head.id, PageId::Faith(_)) { "article.following" } else { "faiths" };
        let lists = [(label, followings), ("fields", fields)].into_iter().filter(|(_, items)| !items.is_empty());
        Ok(lists.map(|(label, items)| self.run_in(label, &items, &head.secrecy)).collect())
    }

    /// Each item says who knows it, if they are fewer than know the `whole` article.
    fn run_in(&mut self, label: &str, items: &[(String, Secrecy)], whole: &Secrecy) -> Block {
        let mut text = Text::new();
        for (at, (words, secrecy)) in items.iter().enumerate() {
            text.extend((at > 0).then(|| Span::plain("; ")));
            text.push(Span::plain(curled(words.trim_end_matches('.'))));
            let is_apart = self.illustrator.world.is_narrower(secrecy, whole);
            let who = self.illustrator.secret_words(secrecy).filter(|_| is_apart);
            text.extend(who.map(|who| Span::styled(format!(" ({who})"), Style::ITALIC)));
        }
        text.extend(text.last().is_some_and(|last| !last.text.ends_with(['!', '?'])).then(|| Span::plain(".")));
        Block::Passage { head: self.illustrator.voice.word(label) + ".", text }
    }
}
