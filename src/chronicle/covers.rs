//! Where a cover story goes. Only its own words place it, since the secret that it covers must not.

use super::prose::capitalised;
use super::record::At;
use super::setting::Setting;
use crate::world::text::running;
use crate::world::*;

/// A round's cover stories that are still to be told, each with the society that it is about.
pub struct Covers<'a>(Vec<(Option<SocietyId>, &'a str)>);

impl<'a> Covers<'a> {
    /// `at` must be the round as everybody knew it.
    pub fn of(at: &At<'a>, only: Option<SocietyId>) -> Self {
        let covers = at.record.history.covers.iter().filter(|cover| cover.round == at.round);
        let placed = covers.filter_map(|cover| {
            let named = named(at, &cover.text);
            let society = only.or(named.first().copied());
            only.is_none_or(|id| named.contains(&id)).then_some((society, cover.text.as_str()))
        });
        Self(placed.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self, is_due: impl Fn(Option<SocietyId>) -> bool) -> Vec<&'a str> {
        self.0.extract_if(.., |(society, _)| is_due(*society)).map(|(_, text)| text).collect()
    }
}

/// The societies that a text names, or whose rulers it does, in its own order.
/// Failing those, "the old king" points to the one society that has a king.
fn named(at: &At, text: &str) -> Vec<SocietyId> {
    let societies =
        at.record.history.societies.iter().filter(|it| it.first_round <= at.round && at.admits(&it.secrecy));
    let (mut bearers, mut titled) = (Vec::new(), Vec::new());
    let words: Vec<String> = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase).collect();
    for society in societies {
        let reigns = at.reigns(society.id);
        let rulers = reigns.iter().map(|reign| at.name(reign.person.into()));
        let rulers = rulers.map(|name| name.split(" the ").next().unwrap_or(name));
        for name in rulers.chain([at.name(society.id.into())]) {
            let name = running(name);
            let name = name.strip_prefix("the ").unwrap_or(&name);
            let bearer = |name| Bearer { subject: society.id.into(), name, since: society.first_round };
            bearers.extend([name.into(), capitalised(name)].map(bearer));
        }
        titled.extend(reigns.iter().any(|reign| words.contains(&reign.title.to_lowercase())).then_some(society.id));
    }
    let found = Mentions::new(bearers).find(text, at.round);
    if found.is_empty() && titled.len() == 1 {
        return titled;
    }
    found.iter().filter_map(|mention| mention.subject.society()).collect()
}
