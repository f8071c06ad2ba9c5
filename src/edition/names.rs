//! Finding a society, person or player by name, among those that the audience knows.

use super::Edition;
use crate::store::Result;
use crate::world::{Detail, Id, Refusal, SocietyId, Subject, reading, text};

impl Edition<'_> {
    /// Every name that anybody has borne, each subject's latest last.
    pub fn names(&self) -> Result<Vec<(Subject, String)>> {
        let societies = self.societies()?.into_iter().map(|society| (society.id.into(), society.name));
        let persons = self.persons()?.into_iter().map(|person| (person.id.into(), person.name));
        let later = self.filter(self.store.renamings()?)?.into_iter().filter_map(|fact| match fact.detail {
            Detail::Name(name) => Some((fact.subject, name)),
            _ => None,
        });
        Ok(societies.chain(persons).chain(later).collect())
    }

    /// The refusal for an unknown name suggests the nearest that the audience knows.
    pub fn find_society(&self, typed: &str) -> Result<std::result::Result<SocietyId, Refusal>> {
        Ok(self.named(typed, |subject| subject.society().is_some())?.map(|found| found.society().unwrap_or_default()))
    }

    /// By its latest name. It spares reading every person.
    fn society_called(&self, typed: &str) -> Result<Option<SocietyId>> {
        let mut latest: std::collections::BTreeMap<_, _> =
            self.societies()?.into_iter().map(|it| (it.id, it.name)).collect();
        for fact in self.filter(self.store.renamings()?)? {
            if let (Subject::Society(id), Detail::Name(name)) = (fact.subject, fact.detail) {
                latest.insert(id, name);
            }
        }
        Ok(latest.into_iter().find(|(_, name)| text::same_name(name, typed)).map(|(id, _)| id))
    }

    /// Whoever bears a name in any letter case. Failing that, whoever bore it last, or bears it but for accents.
    pub fn named(&self, typed: &str, wanted: fn(Subject) -> bool) -> Result<std::result::Result<Subject, Refusal>> {
        if let Some(society) = self.society_called(typed)?.map(Subject::from).filter(|society| wanted(*society)) {
            return Ok(Ok(society));
        }
        let mut names = self.names()?;
        names.retain(|(subject, _)| wanted(*subject));
        let latest: std::collections::BTreeMap<_, _> = names.iter().map(|(subject, name)| (*subject, name)).collect();
        let folded = text::fold(typed.trim());
        let found = (latest.iter().rfind(|(_, name)| text::same_name(name, typed)).map(|(subject, _)| *subject))
            .or_else(|| names.iter().rfind(|(_, name)| text::same_name(name, typed)).map(|(subject, _)| *subject))
            .or_else(|| latest.iter().rfind(|(_, name)| text::fold(name) == folded).map(|(subject, _)| *subject));
        let what = match (wanted(Subject::Society(Id::NEW)), wanted(Subject::Person(Id::NEW))) {
            (true, true) => "a society or person in this campaign",
            (true, false) => "a society in this campaign",
            _ => "a person in this campaign",
        };
        Ok(found.ok_or_else(|| reading::unknown(what, typed, latest.values().map(|name| name.as_str()))))
    }
}
