//! A faith's course told by itself: where it began, how far it spread, and what is left of it.

use super::numbers;
use super::prose::{capitalised, escaped};
use super::retelling::{Reteller, Retelling, sentences};
use super::voice::Cues;
use crate::chronicle::sift::faiths::{FaithCourse, Spread};
use crate::chronicle::sift::setting::Setting;
use crate::world::text::running;
use crate::world::{Round, SocietyId};

impl Reteller<'_> {
    pub(super) fn faith(&mut self, course: &FaithCourse) -> Retelling {
        let now = self.now;
        let first = course.spreads[0].fact;
        let height = course.height();
        let called = |round, societies: &[SocietyId]| {
            (&now.in_round(round) as &dyn Setting).all_called(societies.iter().copied())
        };
        let cues = Cues::default().naming("faith", &running(&course.faith.name));
        let dated = |round| cues.clone().naming("years", &self.years(round, round));
        let origin = dated(first.first_round).with("society", called(first.first_round, &[first.society]));
        let origin = origin.maybe("former", course.parent.map(|it| escaped(&running(&it.name))));
        let widest = dated(height.fact.first_round).with("number", numbers::cardinal(height.realms.len() as i32));
        let end = match &course.realms[..] {
            [] => self.say("faith.ended", &cues),
            realms => self.say("faith.lives", &cues.clone().with("names", called(now.round, realms))),
        };
        let has_waned = height.realms.len() > course.realms.len().max(1);
        let summary =
            [Some(self.say("faith", &origin)), has_waned.then(|| self.say("faith.height", &widest)), Some(end)];

        let mut steps: Vec<(Round, String)> = Vec::new();
        let is_one = |a: &Spread, b: &Spread| (a.fact.first_round, a.has_come) == (b.fact.first_round, b.has_come);
        for run in course.spreads.chunk_by(is_one) {
            let round = run[0].fact.first_round;
            let societies = Vec::from_iter(run.iter().map(|it| it.fact.society));
            let section = match run[0].has_come {
                true if steps.is_empty() => "faith.began",
                true => "faith.came",
                false => "faith.left",
            };
            steps.push((round, self.say(section, &cues.clone().with("names", called(round, &societies)))));
        }
        for (sect, round) in &course.sects {
            steps.push((*round, self.say("faith.sect", &cues.clone().naming("name", &running(&sect.name)))));
        }
        steps.sort_by_key(|(round, _)| *round);
        let step = |run: &[(Round, String)]| {
            (self.years(run[0].0, run[0].0), sentences(run.iter().map(|(_, said)| Some(said.clone()))))
        };
        let steps = steps.chunk_by(|a, b| a.0 == b.0).map(step).collect();
        Retelling { title: capitalised(&self.say("title.faith", &cues)), summary: sentences(summary), steps }
    }
}
