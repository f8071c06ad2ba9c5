//! Fields of the GM's own, such as Capital, Motto or Treasury, on a society, a person or an article.

use std::collections::BTreeMap;

use super::{ArticleId, Id, Round, Secrecy, Subject, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FieldOwner {
    Subject(Subject),
    Article(ArticleId),
}

impl FieldOwner {
    pub fn subject(self) -> Option<Subject> {
        if let Self::Subject(subject) = self { Some(subject) } else { None }
    }
}

impl From<Subject> for FieldOwner {
    fn from(subject: Subject) -> Self {
        Self::Subject(subject)
    }
}

/// A field's value from a round on. Of those with one owner and name, the latest that a reader knows holds.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnField {
    pub id: Id<OwnField>,
    pub owner: FieldOwner,
    pub name: String,
    /// Empty once it is cleared.
    pub value: String,
    pub first_round: Round,
    pub secrecy: Secrecy,
}

impl OwnField {
    /// How many names of fields a campaign may have. An exported table has up to two columns for each.
    pub const MOST_NAMES: usize = 200;
    /// In characters.
    pub const LONGEST_NAME: usize = 60;

    pub fn is_named(&self, name: &str) -> bool {
        text::same_name(&self.name, name)
    }
}

/// A field as it stands in one round.
#[derive(Clone, Debug, PartialEq)]
pub struct HeldField {
    pub latest: OwnField,
    /// The latest that is no secret, if that is another.
    pub public: Option<OwnField>,
}

impl HeldField {
    /// The one that everybody knows, and then the secret one. One that is cleared is left out.
    pub fn values(&self) -> impl Iterator<Item = &OwnField> {
        self.public.iter().chain([&self.latest]).filter(|it| !it.value.is_empty())
    }

    /// By owner and then by name, from values that are given oldest first. One that is cleared is left out, unless
    /// everybody else still takes it to have a value.
    pub fn all(values: impl IntoIterator<Item = OwnField>, round: Round, today: Round) -> Vec<Self> {
        let mut held: BTreeMap<_, Self> = BTreeMap::new();
        for latest in values.into_iter().filter(|it| it.first_round <= round) {
            let key = (latest.owner, text::fold(&latest.name), text::name_key(&latest.name));
            let earlier = held.remove(&key).filter(|_| !latest.secrecy.is_public(today));
            let public =
                earlier.and_then(|it| if it.latest.secrecy.is_public(today) { Some(it.latest) } else { it.public });
            held.insert(key, Self { latest, public: public.filter(|it| !it.value.is_empty()) });
        }
        held.into_values().filter(|it| !it.latest.value.is_empty() || it.public.is_some()).collect()
    }
}
