//! The GM's own fields, as the audience knows them.

use super::article::PageHead;
use super::{Edition, viewpoint};
use crate::store::Result;
use crate::world::{FieldOwner, HeldField, OwnField, Round, Secrecy};

impl PageHead {
    /// A society's or a person's page has the fields of their sheet. Any other has its article's.
    pub fn field_owner(&self) -> Option<FieldOwner> {
        self.id.subject().map(FieldOwner::Subject).or(self.article.as_ref().map(|it| FieldOwner::Article(it.id)))
    }
}

impl Edition<'_> {
    /// As they stand in a round, by name.
    pub fn fields(&self, owner: impl Into<FieldOwner>, round: Round) -> Result<Vec<HeldField>> {
        Ok(HeldField::all(self.field_values(owner.into())?, round, self.today()))
    }

    /// Every value that they have had, oldest first.
    pub fn field_values(&self, owner: FieldOwner) -> Result<Vec<OwnField>> {
        if self.knows_owner(owner)? { self.filter(self.store.fields_of(owner)?) } else { Ok(Vec::new()) }
    }

    /// Those of any owner that are `wanted`. Their order follows ids, so nothing shown may depend on it.
    pub fn fields_of_all(&self, round: Round, wanted: impl Fn(&OwnField) -> bool) -> Result<Vec<HeldField>> {
        let mut known = Vec::new();
        for held in HeldField::all(self.filter(self.store.fields()?)?, round, self.today()) {
            if wanted(&held.latest) && self.knows_owner(held.latest.owner)? {
                known.push(held);
            }
        }
        Ok(known)
    }

    /// Those who know both a field and its owner.
    pub fn who_knows_field(&self, field: &OwnField) -> Result<Secrecy> {
        let own = self.who_knows(field)?;
        let FieldOwner::Article(id) = field.owner else { return Ok(own) };
        let article = self.article(id)?.map_or(Ok(Secrecy::GM), |article| self.who_knows_article(&article))?;
        Ok(viewpoint::both(&own, &article, self.today()))
    }

    /// A society or person is a field's subject, and so is judged with it.
    fn knows_owner(&self, owner: FieldOwner) -> Result<bool> {
        match owner {
            FieldOwner::Article(id) if !self.is_gm() => Ok(self.article(id)?.is_some()),
            _ => Ok(true),
        }
    }
}
