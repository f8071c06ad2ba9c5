//! A long story or an age told by itself, from its beginning to its end.

use super::narrator::Narrator;
use super::numbers;
use super::prose::{self, capitalised, sentence};
use super::voice::{Cues, Voice};
use crate::chronicle::sift::ages::{Era, Naming};
use crate::chronicle::sift::catalogue::{Plot, Story};
use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::wars::War;
use crate::chronicle::{Error, Templates};
use crate::words::Words;
use crate::world::{Event, Office, Prominence, ProvinceId, Round, SocietyId, text};

/// More fallen or founded societies than this are counted.
const MOST_NAMED: usize = 5;

/// All in markup.
#[derive(Default)]
pub struct Retelling {
    pub title: String,
    /// Whole sentences.
    pub summary: String,
    /// Each with its years.
    pub steps: Vec<(String, String)>,
}

pub struct Reteller<'r> {
    pub(super) now: At<'r>,
    templates: &'r Templates,
    pub(super) voice: Voice<'r>,
}

impl<'r> Reteller<'r> {
    /// Tells what is known by a round.
    pub fn new(now: At<'r>, templates: &'r Templates) -> Self {
        Self { now, templates, voice: Voice::new(templates, 0) }
    }

    pub fn finish(self) -> Result<(), Error> {
        self.voice.finish()
    }

    pub fn years(&self, first: Round, last: Round) -> String {
        let calendar = &self.now.world().calendar;
        calendar.span(calendar.first_year(first), calendar.last_year(last))
    }

    pub fn story(&mut self, story: &Story) -> Retelling {
        let (society, other) = (story.societies.first().copied(), story.societies.get(1).copied());
        let then = self.now.in_round(story.last);
        let then: &dyn Setting = &then;
        let length = numbers::years(then.since(story.first) + then.calendar().years_in(story.last) as i32);
        let cues = then.parties(society, other).with("length", length);
        let counted = |count: usize| cues.clone().with("number", numbers::cardinal(count as i32));
        let (key, cues, steps) = match &story.plot {
            Plot::War(war) => return self.war(war),
            Plot::Reign(office) => return self.reign(office, story),
            Plot::Faith(course) => return self.faith(course),
            Plot::Feud(wars) => ("feud", counted(wars.len()), self.war_steps(wars)),
            Plot::Dynasty(line) => {
                let steps = line.iter().map(|office| (self.tenure(office), self.ruler(office, false))).collect();
                ("dynasty", counted(line.len()).with("former", then.called(line[0].person)), steps)
            }
            Plot::Province(province) => {
                let steps = self.holders(*province);
                ("province", counted(steps.len() - 1).maybe("place", then.place_called(*province)), steps)
            }
            Plot::Project(parts) => {
                let name = self.narrate(story.first, |narrator, _| narrator.name_of_work(parts[0], &cues));
                ("project", cues.clone().with("title", name), self.event_steps(parts))
            }
            Plot::Course([before, after]) => {
                let wars = society.into_iter().flat_map(|it| self.now.record.stories.wars.of_society(self.now, it));
                let mut wars: Vec<&War> =
                    wars.filter(|it| (story.first..=story.last).contains(&it.first_round())).collect();
                wars.reverse();
                let key = if after > before {
                    "rise"
                } else if *after == 0 {
                    "fall"
                } else {
                    "decline"
                };
                (key, from_to(cues.clone(), [*before, *after]), self.war_steps(&wars))
            }
            Plot::Moment(event, remark) => {
                let said = self.narrate(event.round, |narrator, at| narrator.remark(at, remark));
                let cues = then.parties(Some(remark.society), remark.other);
                let title = self.say(&format!("title.{}", remark.kind.key()), &cues);
                return Retelling {
                    title: capitalised(&title),
                    summary: sentences([said]),
                    steps: self.event_steps(&[event]),
                };
            }
        };
        let title = capitalised(&self.say(&format!("title.{key}"), &cues));
        let tally = if let Plot::Feud(wars) = &story.plot { self.tally(wars, story.last) } else { None };
        Retelling { title, summary: sentences([Some(self.say(key, &cues)), tally]), steps }
    }

    /// Its name, and a few sentences to open it.
    pub fn age(&mut self, age: &Era) -> Retelling {
        let now = self.now;
        let end = self.now.in_round(age.last);
        let then: &dyn Setting = &end;
        let (key, cues) = match age.naming {
            Naming::Given(_) => ("", Cues::default()),
            Naming::Rise(society) => ("rise", then.parties(Some(society), None)),
            Naming::Victories(society) => ("victories", then.parties(Some(society), None)),
            Naming::Falls => ("falls", Cues::default()),
            Naming::Foundings => ("foundings", Cues::default()),
            Naming::War => ("war", Cues::default()),
            Naming::Peace => ("peace", Cues::default()),
            Naming::Reign(person, round) => {
                ("reign", Cues::default().with("person", (&now.in_round(round) as &dyn Setting).styled(person, false)))
            }
            Naming::Number(number) => ("number", Cues::default().with("ordinal", numbers::ordinal(number as i32))),
        };
        let title = match age.naming {
            Naming::Given(name) => prose::escaped(name),
            _ => self.say(&format!("age.name.{key}"), &cues),
        };
        let greatest = age.greatest_war.map(|war| {
            let name = self.narrate(age.last, |narrator, _| narrator.war_name(war.treaty));
            then.parties(Some(war.attacker), Some(war.defender)).with("war", name)
        });
        let wars = greatest.unwrap_or_default().with("number", numbers::cardinal(age.wars as i32));
        let keys: &[&str] = match age.wars {
            0 => &["story.age.no-war"],
            1 => &["story.age.one-war"],
            _ => &["story.age.wars", "story.age.wars.bare"],
        };
        let mut clauses = vec![self.voice.attempt(keys, &wars)];
        if let Naming::Victories(_) = age.naming {
            clauses.push(self.voice.attempt(&["story.age.victories"], &cues));
        }
        for (key, course) in [("story.age.risen", age.risen), ("story.age.sunk", age.sunk)] {
            let cues = course.map(|(society, sizes)| from_to(then.parties(Some(society), None), sizes));
            clauses.push(cues.and_then(|cues| self.voice.attempt(&[key], &cues)));
        }
        let mut turns = [("founded", &age.founded), ("fallen", &age.fallen), ("revived", &age.revived)];
        turns.sort_by_key(|(_, all)| all.first().map(|(_, round)| *round));
        for (key, all) in turns {
            let mut names: Vec<String> = Vec::new();
            for (society, round) in all {
                let name = (&now.in_round(*round) as &dyn Setting).called(*society);
                names.extend((!names.contains(&name)).then_some(name));
            }
            let cues = Cues::default().with("names", text::first_of(&names, MOST_NAMED));
            clauses.push(names.first().and_then(|_| self.voice.attempt(&[&format!("story.age.{key}")], &cues)));
        }
        Retelling { title, summary: sentences(clauses), steps: Vec::new() }
    }

    fn reign(&mut self, office: &Office, story: &Story) -> Retelling {
        let (reign, ruler) = (self.now.reign(office), self.ruler(office, true));
        let summary = self.narrate(story.last, |narrator, at| {
            let at: &dyn Setting = at;
            let cues = at.speaking_of(at.parties(Some(office.society), None), office.person.into());
            narrator.reign_in_short(&reign, 0, &cues)
        });
        let mut wars: Vec<&War> = reign.won.iter().chain(&reign.lost).copied().collect();
        wars.sort_by_key(|war| war.first_round());
        let cues = Cues::default().with("person", ruler).naming("years", &self.tenure(office));
        let summary = sentences([Some(self.say("reign", &cues)), summary]);
        Retelling { title: self.say("title.reign", &cues), summary, steps: self.war_steps(&wars) }
    }

    fn ruler(&self, office: &Office, abroad: bool) -> String {
        (&self.now.in_round(office.first_round.max(Round::FIRST)) as &dyn Setting).styled(office.person, abroad)
    }

    fn tenure(&mut self, office: &Office) -> String {
        let calendar = &self.now.record.history.world.calendar;
        let is_over = office.last_round <= Some(self.now.round)
            && office
                .ended_by
                .event
                .and_then(|id| self.now.record.find(id))
                .is_none_or(|end| self.now.admits(&end.secrecy));
        match office.last_year.filter(|_| is_over) {
            Some(last) => calendar.span(office.first_year, last),
            None => self.voice.label("since", &Cues::default().naming("year", &calendar.year(office.first_year))),
        }
    }

    fn holders(&mut self, province: ProvinceId) -> Vec<(String, String)> {
        let tenures = self.now.record.stories.realms.tenures.get(&province).into_iter().flatten();
        let step = |(holder, since): (Option<SocietyId>, Round)| {
            let cues = (&self.now.in_round(since) as &dyn Setting).parties(holder, None);
            let said = self.voice.attempt(&["story.holder", "story.holder.none"], &cues);
            (self.years(since, since), sentences([said]))
        };
        tenures.map(|it| (it.holder, it.since)).map(step).collect()
    }

    pub(super) fn event_steps(&mut self, events: &[&Event]) -> Vec<(String, String)> {
        let step = |event: &&Event| {
            let years = event.year.map(|year| self.now.world().calendar.year(year));
            let years = years.unwrap_or_else(|| self.years(event.round, event.round));
            (years, self.narrate(event.round, |narrator, _| narrator.in_brief(event)))
        };
        events.iter().filter(|event| event.prominence != Prominence::Omitted).map(step).collect()
    }

    pub(super) fn say(&mut self, section: &str, cues: &Cues) -> String {
        self.voice.say(&format!("story.{section}"), cues)
    }

    /// Lends our voice to a narrator of some earlier round.
    pub(super) fn narrate<T>(&mut self, round: Round, tell: impl FnOnce(&mut Narrator, &At) -> T) -> T {
        let at = self.now.in_round(round);
        let mut narrator = Narrator::new(self.templates, &at, 0);
        narrator.voice.resume(self.voice.take_turns());
        let told = tell(&mut narrator, &at);
        self.voice.resume(narrator.voice.take_turns());
        self.voice.adopt(narrator.voice);
        told
    }
}

pub(super) fn from_to(cues: Cues, sizes: [usize; 2]) -> Cues {
    let [first, second] = sizes.map(|size| numbers::cardinal(size as i32));
    cues.with("first", first).with("second", second)
}

pub(super) fn sentences(clauses: impl IntoIterator<Item = Option<String>>) -> String {
    clauses.into_iter().flatten().map(|clause| sentence(&clause)).collect::<Vec<_>>().join(" ")
}
