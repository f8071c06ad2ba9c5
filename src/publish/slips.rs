//! Secret names in what is about to be handed out. Annals never writes one, but it prints what people typed as it stands.

use std::collections::{BTreeMap, HashMap};

use crate::campaign::{Campaign, Result};
use crate::edition::past::excerpt;
use crate::world::{Audience, Bearer, Mention, Mentions, Named, PageId, Round, text};

/// So many names are quoted where they stand, and the rest are counted.
const QUOTED: usize = 3;
/// A word of a person's name gives it away, unless it is shorter than this or one of these.
const SHORTEST_PART: usize = 4;
const DIGNITIES: &str = "abbess abbot baron baroness bishop brother captain chief count countess doctor duchess duke \
    elder emperor empress father general high king lady lord marshal master mistress mother prince princess queen saint \
    sister young";

pub struct SecretNames {
    /// It also has those known names that have a secret one within them, and the longest wins.
    finder: Mentions<Anybody>,
    /// Each as it is sought, and as it is spelt.
    secret: HashMap<String, String>,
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
        let (mut known, mut secret, mut parts) = (Vec::new(), HashMap::new(), HashMap::new());
        for (id, it) in directory.names() {
            let name = sought(&it.name);
            if it.since <= today && it.secrecy.admits(audience, today) {
                known.push(name);
            } else if !matches!(id, PageId::Article(_)) || name.contains(' ') {
                // An article on "Salt" does not make a secret of the word.
                secret.insert(name, it.name.clone());
                parts.extend(telling_parts(id, &it.name).map(|part| (part, it.name.clone())));
            }
        }
        for word in known.iter().flat_map(|name| text::words(name)) {
            parts.remove(word);
        }
        secret.extend(parts);
        let finder = finder_of(secret.keys());
        known.retain(|name| !finder.find(name, today).is_empty());
        secret.retain(|name, _| !known.contains(name));
        let finder = finder_of(secret.keys().chain(&known));
        Ok((!secret.is_empty()).then_some(Self { finder, secret, readers }))
    }

    /// None if the texts have none of them. Accents make no difference, and neither do capitals, but that one word alone
    /// is no name without its own.
    pub fn warning<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let mut found = BTreeMap::new();
        for line in texts.into_iter().flat_map(str::lines) {
            let folded = text::fold(line);
            for Mention { range, .. } in self.finder.find(&folded, Round::LAST) {
                let typed = &folded[range.clone()];
                let Some(name) = self.secret.get(typed) else { continue };
                let mut spellings = text::words(line).filter(|word| text::fold(word) == typed).peekable();
                if spellings.peek().is_none() || spellings.any(|word| !word.starts_with(char::is_lowercase)) {
                    found.entry(name).or_insert_with(|| excerpt(line, folded[..range.start].chars().count()));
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

/// The finder tells only whether a name is there, not whose it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Anybody;

impl Named for Anybody {
    fn is_person(self) -> bool {
        true
    }
}

fn finder_of<'a>(names: impl Iterator<Item = &'a String>) -> Mentions<Anybody> {
    Mentions::new(names.map(|name| Bearer { subject: Anybody, name: name.clone(), since: Round::FIRST }))
}

fn sought(name: &str) -> String {
    let folded = text::fold(name);
    folded.strip_prefix("the ").unwrap_or(&folded).into()
}

/// "Morwen" and "Duskhallow" of Lady Morwen Duskhallow the Grey.
fn telling_parts(id: PageId, name: &str) -> impl Iterator<Item = String> {
    let own = text::words(name)
        .map(text::fold)
        .take_while(move |word| id.is_person() && !["the", "of"].contains(&word.as_str()));
    own.filter(|word| word.chars().count() >= SHORTEST_PART && !DIGNITIES.split_whitespace().any(|it| it == word))
}
