//! The index: every page under its kind.

use std::collections::BTreeMap;

use super::markdown::{made_part, yaml};
use super::{Wiki, names};
use crate::edition::article::PageHead;
use crate::press::paragraphs;
use crate::world::text::capitalised;
use crate::world::wiki::Seal;
use crate::world::wiki::inert::{disarm, literal};
use crate::world::{ARTICLE_KINDS, Audience, PageId};

impl Wiki<'_> {
    /// Its file, and all that the file holds.
    pub(super) fn index(&self, heads: &[&PageHead]) -> (String, String) {
        let world = self.world;
        let mut groups: BTreeMap<(usize, bool, String), Vec<String>> = BTreeMap::new();
        for head in heads {
            let rank = names::rank(head.id);
            let heading = match (head.id, head.kind()) {
                (PageId::Article(_), "other") => "Other articles".into(),
                (PageId::Article(_) | PageId::Faith(_), kind) if ARTICLE_KINDS.contains(&kind) => {
                    capitalised(kind) + "s"
                }
                (PageId::Article(_) | PageId::Faith(_), kind) => capitalised(kind),
                _ => names::FOLDERS[rank].into(),
            };
            groups.entry((rank, head.kind() == "other", heading)).or_default().push(self.listed(head));
        }
        let reader = match world.audience {
            Audience::Gm => "The GM’s copy, with every secret".into(),
            Audience::Players => "As all the players know it".into(),
            Audience::Player(id) => format!("As {} knows it", world.player(id).map_or("", |it| it.name.as_str())),
        };
        let standfirst = format!("*{}, in round {} ({}).*", literal(&reader), world.round, literal(&world.years()));
        let lists = groups
            .into_iter()
            .map(|((.., heading), lines)| format!("## {}\n\n{}", literal(&heading), lines.join("\n")));
        let made = made_part([standfirst].into_iter().chain(lists).map(|part| disarm(&part)));
        let body = paragraphs([disarm(&format!("# {}", literal(&world.title))), made]) + "\n";
        let file = format!("{}.md", names::INDEX);
        let whole = Seal::close(&file, &format!("title: {}\n", yaml(&world.title)), &body, None);
        (file, whole)
    }
}
