//! A war told by itself, and the wars of a feud or a reign in a line each.

use super::numbers;
use super::prose::capitalised;
use super::retelling::{Reteller, Retelling, from_to, sentences};
use super::voice::Cues;
use crate::chronicle::sift::reckoning::Reckoning;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::wars::War;
use crate::world::{Round, Side};

impl Reteller<'_> {
    /// Who fought, why, who won and what changed; and then its course.
    pub fn war(&mut self, war: &War) -> Retelling {
        let sum = war.reckon(&self.now);
        let years = self.years(war.first_round(), war.first_round());
        let years = war.outbreak.and_then(|it| it.year).map_or(years, |year| self.now.world().calendar.year(year));
        let (title, mut clauses) = self.narrate(war.first_round(), |narrator, at| {
            let then: &dyn Setting = at;
            let [ruler, rival] = war.rulers.map(|ruler| Some(then.styled(ruler?, false)));
            let cues = then.parties(Some(war.attacker), Some(war.defender)).naming("years", &years);
            let cues = cues.maybe("ruler", ruler).maybe("rival", rival);
            (narrator.war_name(war.treaty), vec![narrator.voice.attempt(&["story.war"], &cues), narrator.grounds(war)])
        });
        clauses.extend(self.narrate(sum.last_round.unwrap_or(self.now.round), |narrator, at| {
            let then: &dyn Setting = at;
            let mut clauses = Vec::new();
            for (side, leader) in Side::BOTH.into_iter().zip([war.attacker, war.defender]) {
                let allies = then.all_called(sum.treaty.ever_on(side).into_iter().skip(1));
                let cues = then.parties(Some(leader), None).maybe("names", Some(allies).filter(|it| !it.is_empty()));
                clauses.push(narrator.voice.attempt(&["story.war.allies"], &cues));
            }
            clauses.push(narrator.verdict("story.verdict", at, war, &sum));
            if sum.last_round.is_some() {
                clauses.extend(narrator.gains(at, war, &sum).into_iter().map(Some));
                clauses.push(narrator.stake_kept(at, war, &sum));
            }
            clauses
        }));
        let mut events = war.events(&self.now);
        events.dedup_by_key(|event| event.id);
        let mut steps = self.event_steps(&events);
        let after = Some(self.after_war(war, &sum)).filter(|it| !it.is_empty());
        steps.extend(after.map(|after| (self.voice.word("war.after"), after)));
        Retelling { title: capitalised(&title), summary: sentences(clauses), steps }
    }

    /// How large it left its two leaders, and what the historian remarks on its end.
    fn after_war(&mut self, war: &War, sum: &Reckoning) -> String {
        let (Some(last), record) = (sum.last_round, self.now.record) else { return String::new() };
        let closing = war.closing(&self.now);
        sentences(self.narrate(last, |narrator, at| {
            let mut clauses = Vec::new();
            for society in [war.attacker, war.defender] {
                let rounds = [war.first_round() - 1, last];
                let sizes = rounds.map(|round| record.stories.realms.size(society, round));
                if !sum.gains.is_empty() && sizes[0] != sizes[1] && !sizes.contains(&0) {
                    let cues = from_to((at as &dyn Setting).parties(Some(society), None), sizes);
                    clauses.push(narrator.voice.attempt(&["story.war.size"], &cues));
                }
            }
            clauses.extend(closing.into_iter().flat_map(|event| narrator.remarks(event)).map(Some));
            clauses
        }))
    }

    pub(super) fn war_steps(&mut self, wars: &[&War]) -> Vec<(String, String)> {
        let step = |war: &&War| {
            let sum = war.reckon(&self.now);
            let last = sum.last_round.unwrap_or(self.now.round);
            let said = self.narrate(last, |narrator, at| {
                let cues = (at as &dyn Setting).parties(Some(war.attacker), Some(war.defender));
                let cues = cues.with("war", narrator.war_name(war.treaty)).maybe("topic", narrator.cause_in_short(war));
                let mut said = vec![
                    narrator.voice.attempt(&["story.war.step"], &cues),
                    narrator.verdict("story.verdict", at, war, &sum),
                ];
                if sum.last_round.is_some() {
                    said.extend(narrator.gains(at, war, &sum).into_iter().map(Some));
                }
                said
            });
            (self.years(war.first_round(), last), sentences(said))
        };
        wars.iter().map(step).collect()
    }

    /// How many of the wars of a feud each side won. None if nobody won any.
    pub(super) fn tally(&mut self, wars: &[&War], last: Round) -> Option<String> {
        let sums = wars.iter().map(|war| war.reckon(&self.now)).filter(|it| it.last_round.is_some());
        let victors: Vec<_> = sums.filter(|it| !it.was_cut_short).filter_map(|it| it.leading_victor()).collect();
        let mut sides = [wars.first()?.attacker, wars.first()?.defender]
            .map(|society| (society, victors.iter().filter(|it| **it == society).count() as i32));
        sides.sort_by_key(|(_, won)| -won);
        let [(society, most), (other, least)] = sides;
        let cues: Cues = (&self.now.in_round(last) as &dyn Setting).parties(Some(society), Some(other));
        let cues = cues.with("first", numbers::cardinal(most));
        let cues = cues.maybe("second", (least > 0).then(|| numbers::cardinal(least)));
        (most > 0).then(|| self.say("feud.tally", &cues))
    }
}
