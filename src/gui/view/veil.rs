//! What hides an event or a change besides its own audience: a society or person in it who is secret.

use crate::world::{Event, Secrecy, Subject, World, text};

use super::does;

/// The parties whom some of an event's audience have never heard of.
pub struct Veil {
    names: Vec<String>,
    /// They are all merely prepared.
    prepared: bool,
}

/// Whether some who know the `whole` do not know the `part`.
pub fn is_narrower(part: &Secrecy, whole: &Secrecy, world: &World) -> bool {
    match (part.is_secret(world.today), whole.is_secret(world.today)) {
        _ if part.prepared && !whole.prepared => true,
        (true, true) => part.narrowed(whole).circle != whole.circle,
        (secret, _) => secret,
    }
}

impl Veil {
    pub fn over(event: &Event, world: &World) -> Option<Self> {
        Self::of(event.subjects(), &event.secrecy, world)
    }

    pub fn of(subjects: impl IntoIterator<Item = Subject>, audience: &Secrecy, world: &World) -> Option<Self> {
        let mut veil = Self { names: Vec::new(), prepared: true };
        for subject in subjects {
            let person = subject.person().and_then(|id| world.person(id));
            // Whoever comes from a secret society is as secret as it is.
            let society = subject.society().or_else(|| person?.record.society).and_then(|id| world.society(id));
            let parties =
                [person.map(|it| (&it.name, &it.record.secrecy)), society.map(|it| (&it.name, &it.record.secrecy))];
            for (name, secrecy) in parties.into_iter().flatten() {
                if is_narrower(secrecy, audience, world) && !veil.names.contains(name) {
                    veil.names.push(name.clone());
                    veil.prepared &= !secrecy.is_secret(world.today);
                }
            }
        }
        (!veil.names.is_empty()).then_some(veil)
    }

    fn cause(&self) -> String {
        let who = match self.names.as_slice() {
            [only] => does(only, "is", "are"),
            names => format!("{} are", text::list(names)),
        };
        format!("{who} {}", if self.prepared { "not revealed yet" } else { "secret" })
    }

    /// "Hidden: Vael is secret".
    pub fn label(&self) -> String {
        format!("Hidden: {}", self.cause())
    }

    pub fn explained(&self) -> String {
        format!("{}, so whoever has not heard of them cannot see this, whatever its own audience.", self.cause())
    }
}
