//! What a record may hold. The store writes none that breaks these laws, and `check` and `load` look for any that does.

mod records;

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{EventId, FaithId, KnownTo, PlayerId, ProvinceId, Round, Secrecy, Subject, Year, text};

/// Every record of the campaign file must say what it may hold.
pub trait Lawful {
    fn submit_to(&self, scrutiny: &mut Scrutiny);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gravity {
    /// No command has ever let it in.
    #[default]
    Fault,
    /// Commands refuse it, but a campaign can come to it in a roundabout way, or could in an earlier release.
    Doubt,
}

/// What a record points at without a foreign key, as within its JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reference {
    Subject(Subject),
    Player(PlayerId),
    Event(EventId),
    Province(ProvinceId),
    Faith(FaithId),
}

/// What has been found in one record.
#[derive(Debug, Default)]
pub struct Scrutiny {
    /// Each a clause, such as "its name is empty".
    pub breaches: Vec<(Gravity, String)>,
    /// For whoever has the whole campaign to look up.
    pub references: Vec<(Gravity, Reference)>,
    gravity: Gravity,
}

impl Scrutiny {
    pub fn of(record: &impl Lawful) -> Self {
        let mut scrutiny = Self::default();
        record.submit_to(&mut scrutiny);
        scrutiny
    }

    pub fn first_fault(self) -> Option<String> {
        self.breaches.into_iter().find(|(gravity, _)| *gravity == Gravity::Fault).map(|(_, breach)| breach)
    }

    pub fn require(&mut self, holds: bool, breach: impl Display) {
        if !holds {
            self.breaches.push((self.gravity, breach.to_string()));
        }
    }

    /// For a part that has a check of its own.
    pub fn passes(&mut self, checked: Result<(), impl Display>) {
        if let Err(cause) = checked {
            self.require(false, cause.to_string().trim_end_matches('.'));
        }
    }

    /// Whatever these laws find is only a [`Gravity::Doubt`].
    pub fn leniently(&mut self, laws: impl FnOnce(&mut Self)) {
        let gravity = std::mem::replace(&mut self.gravity, Gravity::Doubt);
        laws(self);
        self.gravity = gravity;
    }

    pub fn refers_to(&mut self, references: impl IntoIterator<Item = Reference>) {
        self.references.extend(references.into_iter().map(|reference| (self.gravity, reference)));
    }

    pub fn secrecy(&mut self, secrecy: &Secrecy) {
        self.end("round of coming out", secrecy.revealed);
        if let KnownTo::Players(players) = &secrecy.known_to {
            self.refers_to(players.iter().copied().map(Reference::Player));
        }
    }

    /// As [`text::name`] leaves it.
    pub fn name(&mut self, what: &str, name: &str) {
        self.require(text::shows(name), format_args!("its {what} is empty"));
        self.line(what, name);
    }

    /// As [`text::line`] leaves it.
    pub fn line(&mut self, what: &str, line: &str) {
        let longest = text::LONGEST_NAME;
        self.require(text::fits_a_line(line), format_args!("its {what} is past the limit of {longest} characters"));
        self.require(
            !line.contains(text::breaks_a_line),
            format_args!("its {what} has a line break or a control code"),
        );
    }

    pub fn prose(&mut self, what: &str, prose: &str) {
        let longest = text::LONGEST_TEXT;
        let fits = prose.len() <= longest || prose.chars().count() <= longest;
        self.require(fits, format_args!("its {what} is past the limit of {longest} characters"));
    }

    pub fn number<T: PartialOrd + Display>(&mut self, what: &str, number: T, range: RangeInclusive<T>) {
        let (least, most) = (range.start(), range.end());
        self.require(range.contains(&number), format_args!("its {what} is {number}, and not from {least} to {most}"));
    }

    /// What is done in the last round may count from the next.
    pub fn round(&mut self, round: Round) {
        self.number("round", round, Round::FIRST..=Round::LAST + 1);
    }

    /// An end may lie any way ahead, or in round 0, before the campaign.
    pub fn end(&mut self, what: &str, round: Option<Round>) {
        round.into_iter().for_each(|round| self.number(what, round.0, 0..=i32::MAX));
    }

    /// What lasts no rounds at all ends in the one before its first.
    pub fn span(&mut self, first: Round, last: Option<Round>) {
        self.round(first);
        self.end("last round", last);
        self.leniently(|it| it.require(last.is_none_or(|last| last >= first - 1), "it ends before it begins"));
    }

    /// Lenient, since a year that is worked out from a far round can lie beyond any that may be typed.
    pub fn years(&mut self, first: Option<Year>, last: Option<Year>) {
        self.leniently(|it| {
            first.into_iter().chain(last).for_each(|year| it.number("year", year.0, -Year::LIMIT..=Year::LIMIT));
            it.require(first.zip(last).is_none_or(|(first, last)| first <= last), "its last year is before its first");
        });
    }
}
