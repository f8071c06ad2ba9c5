//! The kinds of fact, and what they have in common: a date, subjects, a secrecy, and perhaps a cause and an end.

use serde::{Deserialize, Serialize};

use super::illustration::Illustration;
use super::land::{Claim, Holding, Landmark, Map, ProvinceName};
use super::{
    Article, ArticleSection, Asset, Consequence, DatedDetail, Detail, Effect, Event, EventId, Faith, FaithId, Flag,
    Following, Formation, Id, Kin, Office, OwnField, Person, Rating, Relation, Round, Secrecy, Society, Stance,
    Subject, Thread, Trait, Treaty,
};

/// The one list of the kinds of fact. Once a kind is here, the compiler names all that it still lacks.
macro_rules! with_kinds {
    ($then:ident $($given:tt)*) => {
        $crate::world::$then! {
            [
                Society, Person, Event, DatedDetail, Rating, Effect, Flag, Relation, Treaty, Office, Kin, Trait, Thread,
                Map, Holding, Claim, ProvinceName, Landmark, Asset, Formation, Stance,
                Article, ArticleSection, Illustration, Faith, Following, OwnField
            ]
            $($given)*
        }
    };
}

/// `each_kind!(T => { … })` runs a block once for each kind of fact, with its type as `T`.
macro_rules! each_kind {
    ([$($kind:ident),+] $name:ident => $body:block) => {
        $({
            type $name = $crate::world::$kind;
            $body
        })+
    };
    ($name:ident => $body:block) => { $crate::world::with_kinds!(each_kind $name => $body) };
}

/// `on_kind!(fact_id, id => …)` works an expression out with the typed id that a [`FactId`] holds.
macro_rules! on_kind {
    ([$($kind:ident),+] $any:expr, $id:ident => $body:expr) => {
        match $any { $($crate::world::FactId::$kind($id) => $body),+ }
    };
    ($any:expr, $id:ident => $body:expr) => { $crate::world::with_kinds!(on_kind $any, $id => $body) };
}

macro_rules! any_kind {
    ([$($kind:ident),+]) => {
        /// The id of a fact of any kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FactId { $($kind(Id<$kind>)),+ }

        /// A fact of any kind.
        #[derive(Clone, Debug)]
        #[allow(dead_code, reason = "nobody need look into every kind")]
        pub enum AnyFact { $($kind(Box<$kind>)),+ }

        $(impl From<$kind> for AnyFact {
            fn from(fact: $kind) -> Self {
                Self::$kind(Box::new(fact))
            }
        })+
    };
}

pub(crate) use {any_kind, each_kind, on_kind, with_kinds};

with_kinds!(any_kind);

impl From<Subject> for FactId {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Society(id) => Self::Society(id),
            Subject::Person(id) => Self::Person(id),
        }
    }
}

/// What brought a fact about, or ended it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    /// None for the GM's own word, and for an audience that does not know the event.
    pub event: Option<EventId>,
    /// Which of the event's changes did it. None if it was no one change.
    pub consequence: Option<Id<Consequence>>,
}

impl Cause {
    pub const NONE: Self = Self { event: None, consequence: None };

    pub fn of(event: EventId) -> Self {
        Self { event: Some(event), consequence: None }
    }

    pub fn is(self, event: EventId) -> bool {
        self.event == Some(event)
    }

    pub fn is_some(self) -> bool {
        self.event.is_some()
    }

    pub fn is_none(self) -> bool {
        self.event.is_none()
    }
}

pub trait Fact: Clone + Into<AnyFact> {
    /// As in "remove a treaty".
    const NOUN: &'static str;
    /// Whether an event can bring one about.
    const HAS_CAUSE: bool = false;
    /// Whether an event can end one.
    const HAS_END: bool = false;

    fn secrecy(&self) -> &Secrecy;

    fn secrecy_mut(&mut self) -> &mut Secrecy;

    /// Who knows how an event came out, if that is not simply whoever knows it.
    fn result_secrecy(&self) -> Option<&Secrecy> {
        None
    }

    /// The round from which it can be known.
    fn dated(&self) -> Round;

    /// Whoever does not know all of these does not know the fact.
    fn subjects(&self) -> [Option<Subject>; 3];

    /// Nor does anybody who has not heard of this.
    fn faith(&self) -> Option<FaithId> {
        None
    }

    fn cause(&self) -> Cause {
        Cause::NONE
    }

    fn set_cause(&mut self, _cause: Cause) {}

    fn ended_by(&self) -> Cause {
        Cause::NONE
    }

    /// Makes it as it was before it was ended.
    fn reopen(&mut self) {}
}

macro_rules! fact {
    (
        $type:ty, $noun:literal, |$it:ident| $dated:expr, [$($subject:expr),*]
        $(, cause: $cause:ident)? $(, reopen: $reopen:block)? $(, result: $result:ident)? $(, faith: $faith:ident)?
    ) => {
        impl Fact for $type {
            const NOUN: &'static str = $noun;

            fn secrecy(&self) -> &Secrecy {
                &self.secrecy
            }

            fn secrecy_mut(&mut self) -> &mut Secrecy {
                &mut self.secrecy
            }

            $(fn result_secrecy(&self) -> Option<&Secrecy> {
                self.$result.as_ref().map(|result| &result.0)
            })?

            $(fn faith(&self) -> Option<FaithId> {
                self.$faith.into()
            })?

            fn dated(&self) -> Round {
                let $it = self;
                $dated
            }

            fn subjects(&self) -> [Option<Subject>; 3] {
                #[allow(unused_variables, reason = "some kinds have no subjects")]
                let $it = self;
                let all: &[Option<Subject>] = &[$(Option::map($subject, Subject::from)),*];
                [0, 1, 2].map(|at| all.get(at).copied().flatten())
            }

            $(
                const HAS_CAUSE: bool = true;

                fn cause(&self) -> Cause {
                    self.$cause
                }

                fn set_cause(&mut self, cause: Cause) {
                    self.$cause = cause;
                }
            )?

            $(
                const HAS_END: bool = true;

                fn ended_by(&self) -> Cause {
                    self.ended_by
                }

                fn reopen(&mut self) {
                    self.ended_by = Cause::NONE;
                    let $it = self;
                    $reopen
                }
            )?
        }
    };
}

fact!(Society, "a society", |it| it.first_round, [Some(it.id)], cause: cause);
fact!(Person, "a person", |it| it.first_round, [Some(it.id), it.society], reopen: {
    it.died = None;
    it.last_round = None;
});
fact!(Event, "an event", |it| it.round, [it.society, it.person, it.target], result: result_secrecy, faith: faith);
fact!(
    DatedDetail, "a detail", |it| it.first_round,
    [Some(it.subject), if let Detail::Home(home) = it.detail { home } else { None }], cause: cause
);
fact!(Rating, "a rating", |it| it.first_round, [Some(it.subject)], cause: cause);
// Effects and flags are known as soon as their cause, a round before they count.
fact!(Effect, "an effect", |it| it.first_round - 1, [Some(it.subject)], cause: cause);
fact!(Flag, "a flag", |it| it.round - 1, [Some(it.society), it.other], cause: cause);
fact!(Relation, "a relation", |it| it.first_round, [Some(it.pair.both()[0]), Some(it.pair.both()[1])], cause: cause);
fact!(Treaty, "a treaty", |it| it.first_round, [Some(it.society), it.other], cause: cause, reopen: {
    it.last_round = it.term.take();
});
fact!(Office, "an office", |it| it.first_round, [Some(it.person), Some(it.society)], cause: cause, reopen: {
    it.last_round = None;
    it.last_year = None;
});
fact!(Kin, "a family tie", |it| it.first_round, [Some(it.person), Some(it.relative)]);
fact!(Trait, "a trait", |it| it.first_round, [Some(it.person)], cause: cause);
fact!(Thread, "a thread", |it| it.first_round, [it.about], cause: cause);
fact!(Article, "an article", |it| it.first_round, [it.page().parties()[0], it.page().parties()[1]]);
fact!(ArticleSection, "a section", |it| it.first_round, []);
fact!(Illustration, "a picture", |it| it.first_round, [it.of.subject()]);
fact!(Map, "a map", |it| it.first_round, []);
fact!(Holding, "a holding", |it| it.first_round, [it.society, it.through], cause: cause);
fact!(Claim, "a claim", |it| it.first_round, [Some(it.society), it.through], cause: cause);
fact!(ProvinceName, "a province's name", |it| it.first_round, []);
fact!(Landmark, "a place", |it| it.first_round, [it.through], cause: cause);
fact!(Asset, "an asset", |it| it.first_round, [Some(it.society)], cause: cause);
fact!(Faith, "a faith", |it| it.first_round, [it.cradle], cause: cause);
fact!(Following, "a following", |it| it.first_round, [Some(it.society)], cause: cause, faith: faith);
fact!(OwnField, "a field", |it| it.first_round, [it.owner.subject()]);
fact!(Formation, "an army", |it| it.first_round, [Some(it.society)], cause: cause);
fact!(
    Stance, "a part in a war", |it| it.first_round,
    [Some(it.society), Some(it.war.attacker), Some(it.war.defender)], cause: cause
);
