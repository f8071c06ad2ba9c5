//! What every fact has in common: a date, subjects, and an audience.

use super::*;

pub trait Known {
    fn secrecy(&self) -> &Secrecy;

    fn secrecy_mut(&mut self) -> &mut Secrecy;

    /// The round from which it can be known.
    fn dated(&self) -> Round;

    /// Whoever does not know all of these does not know the fact.
    fn subjects(&self) -> [Option<Subject>; 3];

    /// The event that brought it about, for the kinds of fact that can have one.
    fn cause_mut(&mut self) -> Option<&mut Option<EventId>>;
}

macro_rules! known {
    ($type:ty, |$fact:ident| $dated:expr, [$($subject:expr),*] $(, $cause:ident)?) => {
        impl Known for $type {
            fn secrecy(&self) -> &Secrecy {
                &self.secrecy
            }

            fn secrecy_mut(&mut self) -> &mut Secrecy {
                &mut self.secrecy
            }

            fn dated(&self) -> Round {
                let $fact = self;
                $dated
            }

            fn subjects(&self) -> [Option<Subject>; 3] {
                let $fact = self;
                let mut all = [$(Option::map($subject, Subject::from)),*].into_iter();
                [(); 3].map(|()| all.next().flatten())
            }

            fn cause_mut(&mut self) -> Option<&mut Option<EventId>> {
                None $(.or(Some(&mut self.$cause)))?
            }
        }
    };
}

known!(Society, |it| it.first_round, [Some(it.id)], cause);
known!(Person, |it| it.first_round, [Some(it.id), it.society]);
known!(Event, |it| it.round, [it.society, it.person, it.target]);
known!(
    Fact,
    |it| it.first_round,
    [Some(it.subject), if let Detail::Home(home) = it.detail { home } else { None }],
    cause
);
known!(Rating, |it| it.first_round, [Some(it.subject)], cause);
// Effects and flags are known as soon as their cause, a round before they count.
known!(Effect, |it| it.first_round - 1, [Some(it.subject)], cause);
known!(Flag, |it| it.round - 1, [Some(it.society), it.other], cause);
known!(Relation, |it| it.first_round, [Some(it.pair.both()[0]), Some(it.pair.both()[1])], cause);
known!(Treaty, |it| it.first_round, [Some(it.society), it.other], cause);
known!(Office, |it| it.first_round, [Some(it.person), Some(it.society)], cause);
known!(Kin, |it| it.first_round, [Some(it.person), Some(it.relative)]);
known!(Trait, |it| it.first_round, [Some(it.person)], cause);
known!(Thread, |it| it.first_round, [it.about], cause);

/// Runs a block once for each type of record that an event can cause, with the type under the given name.
macro_rules! each_consequence {
    ($name:ident => $body:block) => {
        $crate::world::each_consequence!(
            $name in [Fact, Rating, Effect, Flag, Relation, Treaty, Office, Trait, Thread] => $body
        )
    };
    ($name:ident in [$($type:ident),+] => $body:block) => {
        $({
            type $name = $crate::world::$type;
            $body
        })+
    };
}
pub(crate) use each_consequence;
