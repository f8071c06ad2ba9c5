//! What makes an event more than itself: that it is a first, a record, a betrayal, or one more turn of an old story.

use std::collections::HashMap;

use super::grounds::Grudges;
use super::realms::{Realms, SIZEABLE};
use super::record::Record;
use super::setting::Setting;
use super::stories::is_common_knowledge;
use super::story_kind::{Grade, StoryKind};
use super::wars::{War, Wars, fallen_in};
use crate::words::words;
use crate::world::{
    Change, Detail, Event, EventId, FaithId, Pair, ProvinceId, Reason, Round, SocietyId, Subject, TreatyKind,
};

/// The number of times from which a thing is a habit.
pub const HABIT: usize = 3;
/// One realm's raids on another are remarked on each time that there have been so many more.
const RAIDS: usize = 5;
/// In rounds: long enough for a peace or a government to be called old.
const LONG: i32 = 12;

words! {
    /// The most telling first. The key is that of its templates.
    pub enum RemarkKind {
        Betrayal = "betrayal", "Betrayal";
        Overgrowth = "overgrowth", "Overgrowth";
        /// A fallen society had once been great.
        FallenGreat = "fallen.great", "Fall of a great realm";
        FirstFall = "fallen.first", "First fall";
        Fallen = "fallen", "Fall";
        Revived = "revived", "Revival";
        Greatest = "greatest", "Greatest realm";
        Halved = "halved", "Decline";
        Regained = "regained", "Regained";
        Contested = "contested", "Contested";
        FirstWar = "first-war", "First war";
        Feud = "feud", "Feud";
        LongPeace = "long-peace", "End of a long peace";
        LongestWar = "longest-war", "Longest war";
        Victories = "victories", "Run of victories";
        Defeats = "defeats", "Run of defeats";
        Raids = "raids", "Run of raids";
        CivilWars = "civil-wars", "Run of civil wars";
        OldOrder = "old-order", "End of an old order";
        WorstDisaster = "worst-disaster", "Worst disaster";
        FaithWidest = "faith.widest", "Widest spread of a faith";
        FaithEnded = "faith.ended", "End of a faith";
        Enmity = "enmity", "Enmity";
    }
}

impl RemarkKind {
    /// Whether it is said of a war's beginning, where it has one, and not of what came of it.
    pub fn is_of_outbreak(self) -> bool {
        matches!(self, Self::Betrayal | Self::FirstWar | Self::Feud | Self::LongPeace)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remark {
    pub kind: RemarkKind,
    pub society: SocietyId,
    pub other: Option<SocietyId>,
    pub place: Option<ProvinceId>,
    pub faith: Option<FaithId>,
    pub count: usize,
    pub since: Option<Round>,
}

impl Remark {
    pub fn new(kind: RemarkKind, society: SocietyId) -> Self {
        Self { kind, society, other: None, place: None, faith: None, count: 0, since: None }
    }

    /// What it adds to the weight of its event.
    pub fn weight(&self) -> i32 {
        match self.kind {
            RemarkKind::Betrayal | RemarkKind::Greatest | RemarkKind::Halved => 20,
            RemarkKind::Enmity | RemarkKind::Raids | RemarkKind::CivilWars => 0,
            _ => 8,
        }
    }
}

/// What the historian has counted so far.
#[derive(Default)]
struct Tally {
    found: Vec<(EventId, Remark)>,
    wars: HashMap<Pair, Vec<Round>>,
    open_wars: HashMap<SocietyId, usize>,
    last_war: HashMap<SocietyId, Round>,
    /// How many have ended, and the rounds of the longest.
    ended: (usize, i32),
    /// Wars won in a row, or if negative lost.
    runs: HashMap<SocietyId, i32>,
    raids: HashMap<[SocietyId; 2], Vec<Round>>,
    civil_wars: HashMap<SocietyId, Vec<Round>>,
    governments: HashMap<SocietyId, Round>,
    /// How many each has had, and the worst.
    disasters: HashMap<SocietyId, (usize, i32)>,
    /// The last fall or revival.
    fates: HashMap<SocietyId, Round>,
}

/// `events` are in order of play.
pub fn find(record: &Record, events: &[&Event], wars: &Wars, realms: &Realms) -> Vec<(EventId, Remark)> {
    let grudges = Grudges::of(record.doings.treaties, events);
    let mut tally = Tally::default();
    // What the GM has omitted still counts, or the fourth war would be called the third.
    for event in events.iter().filter(|event| event.secrecy.is_public(event.round)) {
        let at = record.public(event.round);
        let story = StoryKind::of(&record.history.world.rules, event);
        let opened = wars.opened_by(&at, event);
        if let Some((society, target)) = event.society.zip(event.target)
            && (opened.is_some() || story == StoryKind::Raid && wars.of_event(&at, event).is_empty())
        {
            let was_over =
                |id: EventId| at.event(id).is_some_and(|end| (end.round, end.position) < (event.round, event.position));
            let bond = grudges.bonds(&at, Pair::new(society, target)).find(|it| {
                matches!(it.kind, TreatyKind::Alliance | TreatyKind::Pact) && !it.ended_by.event.is_some_and(was_over)
            });
            let between = |kind| Remark { other: Some(target), ..Remark::new(kind, society) };
            tally.note(event, bond.map(|it| Remark { since: Some(it.first_round), ..between(RemarkKind::Betrayal) }));
            if opened.is_none() {
                tally.raid(event, [society, target]);
            }
        }
        opened.into_iter().for_each(|war| tally.outbreak(event, war));
        wars.closed_by(&at, event).into_iter().for_each(|war| tally.peace(record, event, war));
        tally.at_home(record, event, story);
        tally.fate(record, event, realms);
    }
    tally.found
}

impl Tally {
    fn note(&mut self, event: &Event, remark: Option<Remark>) {
        self.found.extend(remark.filter(|_| is_common_knowledge(event)).map(|remark| (event.id, remark)));
    }

    fn raid(&mut self, event: &Event, [raider, victim]: [SocietyId; 2]) {
        let raids = self.raids.entry([raider, victim]).or_default();
        let is_renewed = raids.last().is_none_or(|last| *last + LONG <= event.round);
        raids.push(event.round);
        let between = |kind| Remark { other: Some(victim), ..Remark::new(kind, raider) };
        let remark = match raids.len() {
            count if count.is_multiple_of(RAIDS) => {
                Some(Remark { count, since: Some(raids[0]), ..between(RemarkKind::Raids) })
            }
            _ => (is_renewed && event.reason == Some(Reason::Enmity)).then(|| between(RemarkKind::Enmity)),
        };
        self.note(event, remark);
    }

    fn outbreak(&mut self, event: &Event, war: &War) {
        let is_first = self.wars.is_empty() && event.round.0 > HABIT as i32;
        let fought = self.wars.entry(war.pair()).or_default();
        fought.push(event.round);
        let count = fought.len();
        let since = Some(fought[0]);
        let between = |kind| Remark { other: Some(war.defender), count, since, ..Remark::new(kind, war.attacker) };
        self.note(event, is_first.then(|| between(RemarkKind::FirstWar)));
        self.note(event, (count >= HABIT).then(|| between(RemarkKind::Feud)));
        for society in [war.attacker, war.defender] {
            let open = self.open_wars.entry(society).or_default();
            *open += 1;
            let since = self.last_war.get(&society).copied().filter(|last| *open == 1 && *last + LONG <= event.round);
            self.note(event, since.map(|_| Remark { since, ..Remark::new(RemarkKind::LongPeace, society) }));
        }
        // A war that others join ends their peace too, and its end is not counted for them.
        for stance in war.treaty.stances.iter().filter(|it| it.first_round == event.round) {
            if stance.secrecy.is_public(event.round) {
                self.last_war.insert(stance.society, event.round);
            }
        }
    }

    fn peace(&mut self, record: &Record, event: &Event, war: &War) {
        let sum = war.reckon(&record.public(event.round));
        let rounds = event.round.0 - war.first_round().0;
        let is_longest = self.ended.0 >= HABIT && rounds > self.ended.1 && rounds >= HABIT as i32;
        self.ended = (self.ended.0 + 1, self.ended.1.max(rounds));
        self.note(event, is_longest.then(|| Remark::new(RemarkKind::LongestWar, war.attacker)));
        self.last_war.extend(sum.treaty.stances.iter().map(|stance| (stance.society, event.round)));
        for society in [war.attacker, war.defender] {
            self.open_wars.entry(society).and_modify(|open| *open = open.saturating_sub(1));
            self.last_war.insert(society, event.round);
            let run = self.runs.entry(society).or_default();
            *run = match sum.victor.filter(|_| !sum.was_cut_short) {
                Some(side) if sum.side_of(society) == Some(side) => (*run).max(0) + 1,
                Some(_) => (*run).min(0) - 1,
                None => 0,
            };
            let count = run.unsigned_abs() as usize;
            let kind = if *run > 0 { RemarkKind::Victories } else { RemarkKind::Defeats };
            let is_told = count >= HABIT && count % 2 == 1 && sum.conquered != Some(society);
            self.note(event, is_told.then_some(Remark { count, ..Remark::new(kind, society) }));
        }
    }

    fn at_home(&mut self, record: &Record, event: &Event, story: StoryKind) {
        let Some(society) = event.society else { return };
        let about = |kind| Remark::new(kind, society);
        self.note(event, (event.reason == Some(Reason::Overgrowth)).then(|| about(RemarkKind::Overgrowth)));
        for change in event.changes() {
            match change {
                Change::Begin { kind: TreatyKind::CivilWar, .. } => {
                    let risings = self.civil_wars.entry(society).or_default();
                    risings.retain(|round| *round + LONG > event.round && *round != event.round);
                    risings.push(event.round);
                    let count = risings.len();
                    let since = Some(risings[0]);
                    self.note(
                        event,
                        (count >= HABIT).then_some(Remark { count, since, ..about(RemarkKind::CivilWars) }),
                    );
                }
                Change::Detail { subject, detail: Detail::Agency(_) } if *subject == society.into() => {
                    let since = self.governments.insert(society, event.round).or(record.founded(society));
                    let is_old = since.is_some_and(|since| since + LONG <= event.round);
                    self.note(event, is_old.then_some(Remark { since, ..about(RemarkKind::OldOrder) }));
                }
                _ => {}
            }
        }
        if let Some(verdict) = event.verdict.as_ref().filter(|_| story == StoryKind::Disaster) {
            let (count, worst) = self.disasters.get(&society).copied().unwrap_or_default();
            let is_worst = count >= HABIT && verdict.outcome.value() < worst && Grade::of(event) == Some(Grade::Ruin);
            self.disasters.insert(society, (count + 1, worst.min(verdict.outcome.value())));
            self.note(event, is_worst.then(|| about(RemarkKind::WorstDisaster)));
        }
    }

    fn fate(&mut self, record: &Record, event: &Event, realms: &Realms) {
        if let Some(society) = fallen_in(event) {
            let is_first = self.fates.is_empty();
            let since = self.fates.insert(society, event.round).or(record.founded(society));
            let course = realms.course(society, event.round).iter().filter(|(round, _)| Some(*round) >= since);
            let remark = match course.max_by_key(|(_, size)| *size) {
                Some(&(round, count)) if count >= SIZEABLE && round + 1 < event.round => {
                    Remark { count, since: Some(round), ..Remark::new(RemarkKind::FallenGreat, society) }
                }
                _ if is_first => Remark::new(RemarkKind::FirstFall, society),
                _ => Remark { since, ..Remark::new(RemarkKind::Fallen, society) },
            };
            self.note(event, (since < Some(event.round)).then_some(remark));
        }
        for change in event.changes() {
            if let Change::Detail { subject: Subject::Society(society), detail: Detail::Fallen(false) } = *change {
                let since = self.fates.insert(society, event.round).filter(|fall| *fall < event.round);
                self.governments.insert(society, event.round);
                self.note(event, since.map(|_| Remark { since, ..Remark::new(RemarkKind::Revived, society) }));
            }
        }
    }
}
