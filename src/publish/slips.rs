//! Secret names in what is about to be handed out. Annals never writes one, but it prints what people typed as it stands.

use std::collections::{BTreeMap, HashSet};

use crate::campaign::{Campaign, Result};
use crate::edition::past::excerpt;
use crate::world::{Audience, Bearer, Mentions, PageId, Round, text};

/// So many names are quoted where they stand, and the rest are counted.
const QUOTED: usize = 3;

pub struct SecretNames {
    /// It also has those known names that have a secret one within them, and the longest wins.
    finder: Mentions<PageId>,
    secret: HashSet<String>,
    readers: String,
}

impl SecretNames {
    /// None if the audience has heard every name.
    pub fn kept_from(audience: Audience, campaign: &Campaign) -> Result<Option<Self>> {
        let readers = match audience {
            Audience::Gm => return Ok(None),
            Audience::Players => "some players".into(),
            Audience::Player(id) => campaign.world()?.player(id).map_or(String::new(), |it| it.name.clone()),
        };
        let edition = campaign.edition(Audience::Gm)?;
        let today = edition.today();
        let directory = edition.directory(today)?;
        let (mut known, mut secret) = (Vec::new(), Vec::new());
        for (subject, it) in directory.names() {
            let bearer = Bearer { subject, name: as_printed(&it.name), since: it.since };
            if it.since <= today && it.secrecy.admits(audience, today) {
                known.push(bearer);
            } else if !matches!(subject, PageId::Article(_)) || bearer.name.contains(' ') {
                // An article on "Salt" does not make a secret of the word.
                secret.push(bearer);
            }
        }
        let finder = Mentions::new(secret.clone());
        known.retain(|it| !finder.find(&it.name, today).is_empty());
        let mut names: HashSet<_> = secret.iter().map(|it| it.name.clone()).collect();
        for it in &known {
            names.remove(&it.name);
        }
        let finder = Mentions::new(secret.into_iter().chain(known));
        Ok((!names.is_empty()).then_some(Self { finder, secret: names, readers }))
    }

    /// None if the texts have none of them.
    pub fn warning<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let mut found = BTreeMap::new();
        for line in texts.into_iter().flat_map(str::lines) {
            let line = line.replace('\'', "’");
            for mention in self.finder.find(&line, Round::LAST) {
                if let Some(name) = self.secret.get(&line[mention.range.clone()]) {
                    found.entry(name).or_insert_with(|| excerpt(&line, line[..mention.range.start].chars().count()));
                }
            }
        }
        let quote = |(name, words): (&&String, &String)| {
            format!("{} is a secret from {}, but stands in “{words}”", text::quoted(name), self.readers)
        };
        let mut lines: Vec<_> = found.iter().take(QUOTED).map(quote).collect();
        let rest = found.len() - lines.len();
        lines.extend((rest > 0).then(|| format!("There is more: {}.", text::count(rest, "other secret name"))));
        let advice = "If that is a slip, search for the name and mend it before you hand this out.";
        (!found.is_empty()).then(|| format!("{}\n{advice}", lines.join("\n")))
    }
}

/// As it would stand in the middle of a sentence.
fn as_printed(name: &str) -> String {
    name.strip_prefix("The ").or(name.strip_prefix("the ")).unwrap_or(name).replace('\'', "’")
}
