//! The rest of a note's front matter, as fields of the GM's own.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::campaign::own_field::Command;
use crate::campaign::society::When;
use crate::campaign::{Result, Tx};
use crate::edition::Edition;
use crate::edition::article::{Directory, PageHead};
use crate::import::wiki::{MOST_NAMED, Note};
use crate::world::article::links;
use crate::world::{OwnField, Round, Secrecy, text};

pub struct PlannedField {
    name: String,
    value: String,
    secrecy: Secrecy,
}

pub struct FieldPlanner {
    /// The spelling of each name that is in use, by its key.
    names: HashMap<String, String>,
    /// The keys of those that have a public value somewhere.
    public: HashSet<String>,
    hidden: BTreeSet<String>,
    unread: BTreeSet<String>,
}

impl FieldPlanner {
    /// `names` are all that the campaign has.
    pub fn new(edition: &Edition, names: Vec<String>) -> Result<Self> {
        let mut public = HashSet::new();
        let today = edition.today();
        for held in edition.fields_of_all(today, |_| true)? {
            let key = text::name_key(&held.latest.name);
            if !public.contains(&key)
                && edition.who_knows_field(held.public.as_ref().unwrap_or(&held.latest))?.is_public(today)
            {
                public.insert(key);
            }
        }
        let names = names.into_iter().map(|name| (text::name_key(&name), name)).collect();
        Ok(Self { names, public, hidden: BTreeSet::new(), unread: BTreeSet::new() })
    }

    /// Those that its page lacks. Nobody looks for the players' reading in front matter, so a note never reveals: a value is
    /// as secret as the one that it replaces, and a new one is the GM's alone unless players see that field elsewhere.
    pub fn lacking(&mut self, note: &Note, old: Option<&PageHead>, edition: &Edition) -> Result<Vec<PlannedField>> {
        let owner = old.and_then(PageHead::field_owner).filter(|_| !note.others.is_empty());
        let held = owner.map_or(Ok(Vec::new()), |owner| edition.fields(owner, Round::LAST))?;
        let (mut planned, mut seen) = (Vec::new(), HashSet::new());
        for (key, values) in &note.others {
            let value = text::line(&links::rewrite(&values.join(", "), |link| Some(link.shown().into())));
            let named = value.ok().filter(|value| text::shows(value)).and_then(|it| Some((self.name_for(key)?, it)));
            let Some((name, value)) = named.filter(|(name, _)| seen.insert(name.clone())) else {
                self.unread.insert(text::quoted(key));
                continue;
            };
            let secrecy = match held.iter().find(|it| it.latest.is_named(&name)) {
                Some(held) if held.values().any(|it| it.value == value) => continue,
                Some(held) => held.latest.secrecy.clone(),
                None if self.public.contains(&text::name_key(&name)) => Secrecy::PUBLIC,
                None => {
                    self.hidden.insert(text::quoted(&name));
                    Secrecy::GM
                }
            };
            planned.push(PlannedField { name, value, secrecy });
        }
        Ok(planned)
    }

    /// "Head of state", for `head_of_state`. None if it is past the limits.
    fn name_for(&mut self, key: &str) -> Option<String> {
        if let Some(known) = self.names.get(&text::name_key(key)) {
            return Some(known.clone());
        }
        let name = text::name("A field", &text::capitalised(key.replace('_', " ").trim())).ok()?;
        let has_room = self.names.len() < OwnField::MOST_NAMES || self.names.contains_key(&text::name_key(&name));
        (has_room && name.chars().count() <= OwnField::LONGEST_NAME)
            .then(|| self.names.entry(text::name_key(&name)).or_insert(name).clone())
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let remarks = [
            (&self.hidden, "From the front matter come fields that only you will see"),
            (&self.unread, "Of the front matter, this makes no field, being there twice or past the limits"),
        ];
        let remarks = remarks.into_iter().filter(|(names, _)| !names.is_empty());
        remarks.map(|(names, words)| format!("{words}: {}.", text::first_of(names.iter(), MOST_NAMED)))
    }
}

impl PlannedField {
    /// `on_sheet` says who may know it if it goes on a society's or a person's sheet, where no article hides it.
    pub(super) fn set(self, head: &PageHead, directory: &Directory, on_sheet: &Secrecy, tx: &mut Tx) -> Result<()> {
        let Some(owner) = head.field_owner() else { return Ok(()) };
        let secrecy = if owner.subject().is_some() { self.secrecy.narrowed(on_sheet) } else { self.secrecy };
        // What is prepared for a later round has its fields from then.
        let beginnings = directory.names_of(head.id).first().map(|name| name.since).into_iter();
        let round = beginnings.chain(head.article.as_ref().map(|it| it.first_round)).fold(directory.round, Round::max);
        Command::Set { owner, name: self.name, value: self.value, when: When { secrecy, ..When::in_round(round) } }
            .run(tx)
    }
}
