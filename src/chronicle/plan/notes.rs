//! Where a note goes that is about nobody in particular. Only its own words can place it.

use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::world::text::running;
use crate::world::{Bearer, Event, Mentions, Office, PersonId, SocietyId, Subject, text};

/// The societies that a text names, or whose rulers it does, in its own order.
/// Failing those, "the old king" points to the one society that has a king.
pub fn named(at: &At, text: &str) -> Vec<SocietyId> {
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
            let bearer = |name| Bearer { subject: Subject::from(society.id), name, since: society.first_round };
            bearers.extend([name.into(), text::capitalised(name)].map(bearer));
        }
        titled.extend(reigns.iter().any(|reign| words.contains(&reign.title.to_lowercase())).then_some(society.id));
    }
    let found = Mentions::new(bearers).find(text, at.round);
    if found.is_empty() && titled.len() == 1 {
        return titled;
    }
    found.iter().filter_map(|mention| mention.subject.society()).collect()
}

/// Whether some words of a note speak of a person: by name, or by the title of a ruler of the note's own society.
pub fn speaks_of(at: &At, note: &Event, words: &str, person: PersonId) -> bool {
    let has = |part: &str| words.split(|c: char| !c.is_alphanumeric()).any(|word| text::same_name(word, part));
    let name = at.name(person.into());
    let is_theirs = |reign: &&Office| reign.rules && super::home(at, note) == Some(reign.society) && has(&reign.title);
    note.person == Some(person)
        || name.split(" the ").next().unwrap_or(name).split(' ').all(has)
        || at.offices(person).iter().any(is_theirs)
}
