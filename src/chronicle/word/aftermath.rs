//! What came of an event: treaties, changes of state, gains and losses, each as a clause.

use super::naming::{treaty_name, with_article};
use super::narrator::Narrator;
use super::voice::Cues;
use crate::chronicle::sift::remarks::RemarkKind;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::chronicle::sift::wars::Namesake;
use crate::words::Words;
use crate::world::text::running;
use crate::world::{
    AttrKey, Change, Detail, Duration, Event, EventKind, FlagKind, Milestone, Role, SocietyId, Subject, Treaty,
    TreatyKind,
};

impl Narrator<'_> {
    /// The lasting consequences that the event's own clause has not told.
    pub(super) fn sequel(&mut self, event: &Event, story: StoryKind, cues: &Cues) -> Vec<String> {
        let mut clauses = Vec::new();
        // The land is won before the peace is made, and a deed's own treaty comes before any that it does away with.
        let mut changes: Vec<&Change> = event.changes().collect();
        changes.sort_by_key(|change| match (story, change) {
            (StoryKind::War, Change::Land { .. }) | (StoryKind::Deed, Change::Begin { .. }) => 0,
            (StoryKind::CivilWar, Change::End { .. }) => 2,
            _ => 1,
        });
        for change in changes {
            let is_own = |society: SocietyId, other: Option<SocietyId>| {
                event.kind() == EventKind::Action
                    && other.is_some()
                    && [(event.society, event.target), (event.target, event.society)].contains(&(Some(society), other))
            };
            match (story, change) {
                (StoryKind::Milestone(Milestone::Split), Change::Split { .. }) => {
                    clauses.extend(self.land_parts(change, cues))
                }
                (StoryKind::Milestone(turn), Change::Land { .. }) if turn != Milestone::Cession => {
                    clauses.extend(self.change(event, change));
                }
                (_, Change::Split { colony: false, .. }) => {
                    clauses.extend(self.change(event, change));
                    clauses.extend(self.land_parts(change, cues));
                }
                (StoryKind::CivilWar, &Change::End { kind, society, other: None }) => {
                    let at = self.at;
                    let old = at.treaty(kind, society, None).filter(|it| it.first_round + 1 < at.round());
                    let cues = old.map(|old| at.looking_back(Cues::default(), old.first_round));
                    clauses.extend(cues.and_then(|cues| self.voice.attempt(&["war.civil.lasted"], &cues)));
                }
                (StoryKind::Milestone(_) | StoryKind::Drift, _)
                | (StoryKind::CivilWar, Change::Begin { other: None, .. })
                | (StoryKind::Revolution, Change::Detail { detail: Detail::Agency(_), .. })
                | (StoryKind::Orientation, Change::Detail { detail: Detail::Orientation(_), .. }) => {}
                (StoryKind::War, Change::Begin { kind: TreatyKind::War, .. })
                    if event.kind() == EventKind::Happening || self.war_opened_by(event).is_some() => {}
                (_, &Change::Begin { kind, society, other })
                    if is_own(society, other) && kind != TreatyKind::Vassalage =>
                {
                    let name = self.at.treaty(kind, society, other).and_then(|treaty| self.proper_name(treaty));
                    let keys = [
                        if kind == TreatyKind::War { "sealed.war" } else { "sealed.named" },
                        &format!("sealed.{}", kind.key()),
                    ];
                    let clause = self.voice.attempt(&keys, &cues.clone().maybe("name", name));
                    clauses.extend(clause.map(|clause| self.with_cause(self.at.treaty(kind, society, other), clause)));
                }
                (_, &Change::End { kind: TreatyKind::War, society, other }) if is_own(society, other) => {
                    let war = self.at.treaty(TreatyKind::War, society, other);
                    let cues = cues.clone().maybe("war", war.and_then(treaty_name));
                    // The summing-up will say that the war is over.
                    let is_summed = !self.wars_closed_by(event).is_empty();
                    let is_clear = is_summed && !self.voice.is_changed("sealed.peace");
                    let is_lost = war.is_some_and(|war| self.ends_in_conquest(war));
                    let peace = self.general_peace(war).filter(|_| !is_lost);
                    clauses.extend(
                        peace.or_else(|| (!is_clear && !is_lost).then(|| self.voice.say("sealed.peace", &cues))),
                    );
                }
                _ => clauses.extend(self.change(event, change)),
            }
        }
        clauses
    }

    /// A change that stands by itself.
    pub(super) fn change(&mut self, event: &Event, change: &Change) -> Option<String> {
        let at = self.at;
        let about = |society, other| at.cues(Some(society), other, Some(event));
        match change {
            &Change::Begin { kind, society, other } => {
                let key = match kind {
                    TreatyKind::War => "war.outbreak".into(),
                    TreatyKind::CivilWar => "deed.civil-war".into(),
                    _ => format!("begin.{}", kind.key()),
                };
                let clause = self.voice.attempt(&[&key], &about(society, other))?;
                Some(self.named(at.treaty(kind, society, other), clause))
            }
            &Change::Stance { war, society, side } => self.stance(event, war, society, side),
            &Change::Depose { person, .. } => {
                self.voice.attempt(&["change.deposed"], &Cues::default().with("person", at.styled(person, false)))
            }
            Change::Asset { society, benefit, .. } => {
                self.voice.attempt(&["change.asset"], &about(*society, None).maybe("name", with_article(&benefit.name)))
            }
            Change::Formation { society, name, strength } => {
                let key = if strength.is_some() { "change.formation" } else { "change.formation.ended" };
                self.voice.attempt(&[key], &about(*society, None).maybe("name", with_article(name)))
            }
            &Change::End { kind, society, other } => {
                if let Some(peace) = self.general_peace(at.treaty(kind, society, other)) {
                    return Some(peace);
                }
                let began = |kind| at.treaty(kind, society, other).filter(|it| it.first_round == at.round());
                let is_bond = matches!(kind, TreatyKind::Alliance | TreatyKind::Pact);
                if is_bond && began(TreatyKind::War).is_some_and(|war| war.cause.is(event.id)) {
                    let remarks = at.past().map_or(&[][..], |at| at.record.stories.remarks(event));
                    let is_told = remarks.iter().any(|it| it.kind == RemarkKind::Betrayal);
                    return (!is_told).then(|| self.voice.say("end.broken", &about(society, other)));
                }
                let is_earlier = |id| at.event(id).is_some_and(|it| it.position <= event.position);
                let alliance = began(TreatyKind::Alliance).filter(|it| it.cause.event.is_some_and(is_earlier));
                if kind == TreatyKind::Pact && alliance.is_some_and(|it| it.last_round != Some(at.round())) {
                    return self.voice.attempt(&["end.replaced"], &about(society, other));
                }
                let treaty = at.treaty(kind, society, other);
                let is_war = kind == TreatyKind::War;
                // The summing-up names a war that has one.
                let war = treaty.filter(|_| !is_war || at.past().is_none()).map(|treaty| self.war_name(treaty));
                let end =
                    self.voice.attempt(&[&format!("end.{}", kind.key())], &about(society, other).maybe("war", war))?;
                Some(match treaty.filter(|it| !is_war && it.first_round + 1 < at.round()) {
                    Some(old) => {
                        self.voice.frame("end.lasted", &at.looking_back(Cues::default(), old.first_round), end)
                    }
                    None => end,
                })
            }
            Change::Detail { subject: Subject::Society(society), detail } => {
                let cues = about(*society, None);
                let (key, cues) = match detail {
                    Detail::Name(name) => {
                        let former = running(at.former_name((*society).into()));
                        let cues = cues.naming("former", if former == running(name) { "" } else { &former });
                        ("milestone.renaming".into(), cues.naming("name", &running(name)))
                    }
                    Detail::Agency(agency) => ("change.agency".into(), cues.naming("agency", &running(agency))),
                    Detail::Orientation(new) => (format!("orientation.{}", new.key()), cues),
                    Detail::Army(army) => (format!("change.army.{}", army.key()), cues),
                    Detail::Troops(troops) => {
                        let troops = self.voice.say(&format!("troops.{}", troops.key()), &cues);
                        ("change.troops".into(), cues.with("name", troops))
                    }
                    Detail::Fallen(true) => ("milestone.fall".into(), cues),
                    Detail::Fallen(false) => ("milestone.revival".into(), cues),
                    _ => return None,
                };
                self.voice.attempt(&[&key], &cues)
            }
            Change::Land { provinces, holder, .. } => self.land_passes(event, provinces, *holder),
            Change::Town { province, name } => self.town_founded(*province, name),
            Change::Faith { .. } | Change::Following { .. } => self.sequel_of_faith(event, change),
            Change::Split { society, colony: true, .. } => self.land_parts(change, &about(*society, None)),
            Change::Split { society, name, .. } => {
                self.voice.attempt(&["change.split"], &about(*society, None).naming("name", &running(name)))
            }
            &Change::Death { person } => {
                let cues = at.speaking_of(Cues::default(), person.into()).with("person", at.styled(person, false));
                self.voice.attempt(&["change.death"], &cues)
            }
            Change::Flag { kind: FlagKind::Scandal, .. } => self.voice.attempt(&["change.scandal"], &Cues::default()),
            _ => None,
        }
    }

    /// The one gain or loss that mattered most. Unless `is_wanted`, only one that was for good.
    pub(super) fn consequence(
        &mut self,
        event: &Event,
        story: StoryKind,
        cues: &Cues,
        is_wanted: bool,
    ) -> Option<String> {
        let effects = event.changes().rev().filter_map(|change| match change {
            Change::Effect { subject, attribute, by, duration, .. } if *by != 0 => {
                let rounds = if let Duration::Rounds(rounds) = duration { *rounds } else { u32::MAX };
                Some((rounds, *subject, attribute, *by))
            }
            _ => None,
        });
        // What a fight cost the loser says more than what the winner gained.
        let is_fight = matches!(story, StoryKind::War | StoryKind::Raid);
        let (rounds, subject, attribute, by) =
            effects.max_by_key(|(rounds, .., by)| (*rounds == u32::MAX, is_fight && *by < 0, *rounds))?;
        if matches!(story, StoryKind::Drift | StoryKind::Happening) || rounds == 0 || rounds < u32::MAX && !is_wanted {
            return None;
        }
        let is_scope = rounds == u32::MAX && self.at.world().rules.key_of(Role::Scope) == Some(attribute);
        // The provinces say it, or else the summing-up of the war.
        let is_reworded = || ["effect.land.won", "effect.land.lost"].iter().any(|key| self.voice.is_changed(key));
        let is_summed = !self.wars_closed_by(event).is_empty() && !is_reworded();
        if is_scope && (is_summed || event.changes().any(|change| !change.provinces().is_empty())) {
            return None;
        } else if is_scope && is_fight {
            let key = if by > 0 { "effect.land.won" } else { "effect.land.lost" };
            return self.voice.attempt(&[key], &self.at.cues(subject.society(), None, None));
        }
        let cues = cues.clone().with("effect", self.effect(subject, attribute, by)?);
        let other = subject.society().filter(|society| Some(*society) != event.society);
        let key = match other {
            _ if rounds == u32::MAX && other.or(event.target).is_none() => "effect.lasting",
            _ if rounds == u32::MAX => "effect.lasting.there",
            Some(_) => "effect.abroad",
            None if by < 0 && !story.is_blow() && Grade::of(event).is_some_and(Grade::is_success) => "effect.cost",
            None if event.target.is_none() || subject.person().is_some() => "effect.led",
            None if by > 0 => "effect.home.up",
            None => "effect.home.down",
        };
        self.voice.attempt(&[key], &cues.maybe("society", other.map(|other| self.at.called(other))))
    }

    pub(super) fn effect(&mut self, subject: Subject, attribute: &AttrKey, by: i32) -> Option<String> {
        let way = if by > 0 { "up" } else { "down" };
        let rules = &self.at.world().rules;
        if let Some(person) = subject.person() {
            return self
                .voice
                .attempt(&[&format!("effect.person.{way}")], &Cues::default().with("person", self.at.called(person)));
        }
        let key = attribute.to_string();
        let (humanity, aspect) = key.split_once('.').unwrap_or(("", "other"));
        let humanity = rules.humanities.iter().find(|known| known.key == humanity);
        let topic = humanity.map_or_else(|| rules.name_of(attribute), |humanity| humanity.name.clone()).to_lowercase();
        let keys = [format!("effect.{key}.{way}"), format!("effect.{aspect}.{way}")];
        self.voice.attempt(&keys.each_ref().map(String::as_str), &Cues::default().naming("topic", &topic))
    }

    /// Adds the name of a treaty or war, and the cause that the GM gave it.
    pub(super) fn named(&mut self, treaty: Option<&Treaty>, clause: String) -> String {
        let name = treaty.and_then(|treaty| self.proper_name(treaty));
        let is_war = treaty.is_some_and(|it| it.kind == TreatyKind::War) && !self.voice.is_changed("begin.named");
        let cues = Cues::default().maybe("name", name.as_ref()).maybe("war", name);
        let clause = self.voice.frame(if is_war { "war.opens" } else { "begin.named" }, &cues, clause);
        self.with_cause(treaty, clause)
    }

    /// None if its name would say no more than who is in it.
    fn proper_name(&mut self, treaty: &Treaty) -> Option<String> {
        let war = self.war_of(treaty).filter(|war| !matches!(war.namesake, Namesake::Parties(_)) || war.ordinal > 1);
        treaty_name(treaty).or_else(|| war.map(|_| self.war_name(treaty)))
    }

    /// A peace with a society that is swallowed in the same breath is no peace to speak of.
    fn ends_in_conquest(&self, treaty: &Treaty) -> bool {
        self.war_of(treaty).zip(self.at.past()).is_some_and(|(war, at)| war.reckon(&at).conquered.is_some())
    }
}
