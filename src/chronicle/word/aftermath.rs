//! What came of an event: treaties, changes of state, gains and losses, each as a clause.

use super::narrator::Narrator;
use super::voice::Cues;
use crate::chronicle::sift::setting::{treaty_name, with_article};
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::words::Words;
use crate::world::text::running;
use crate::world::*;

impl Narrator<'_> {
    /// The lasting consequences that the event's own clause has not told.
    pub(super) fn sequel(&mut self, event: &Event, story: StoryKind, cues: &Cues) -> Vec<String> {
        let mut clauses = Vec::new();
        // The land is won before the peace is made.
        let is_land = |change: &&Change| matches!(change, Change::Land { .. }) && story == StoryKind::War;
        for change in event.changes().filter(is_land).chain(event.changes().filter(|change| !is_land(change))) {
            let is_own = |society: SocietyId, other: Option<SocietyId>| {
                event.kind() == EventKind::Action
                    && other.is_some()
                    && [(event.society, event.target), (event.target, event.society)].contains(&(Some(society), other))
            };
            match (story, change) {
                (StoryKind::Milestone(Milestone::Peace), &Change::End { kind: TreatyKind::War, society, other }) => {
                    clauses.extend(self.verdict(event, society, other));
                }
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
                (StoryKind::Milestone(_) | StoryKind::Drift, _)
                | (StoryKind::CivilWar, Change::Begin { other: None, .. } | Change::End { other: None, .. })
                | (StoryKind::Revolution, Change::Detail { detail: Detail::Agency(_), .. })
                | (StoryKind::Orientation, Change::Detail { detail: Detail::Orientation(_), .. }) => {}
                (StoryKind::War, Change::Begin { kind: TreatyKind::War, .. })
                    if event.kind() == EventKind::Happening => {}
                (_, &Change::Begin { kind, society, other })
                    if is_own(society, other) && kind != TreatyKind::Vassalage =>
                {
                    let name = self.at.treaty(kind, society, other).and_then(treaty_name);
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
                    clauses.push(self.general_peace(war).unwrap_or_else(|| self.voice.say("sealed.peace", &cues)));
                    clauses.extend(self.verdict(event, society, other).filter(|_| story != StoryKind::War));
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
                let war = at.treaty(kind, society, other).map(|treaty| self.war_name(treaty));
                self.voice.attempt(&[&format!("end.{}", kind.key())], &about(society, other).maybe("war", war))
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
        if is_fight && rounds == u32::MAX && self.at.world().rules.key_of(Role::Scope) == Some(attribute) {
            if event.changes().any(|change| matches!(change, Change::Land { .. })) {
                return None;
            }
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
        let (way, rules) = (if by > 0 { "up" } else { "down" }, &self.at.world().rules);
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

    /// Adds the name and the cause that the GM gave a treaty or war.
    pub(super) fn named(&mut self, treaty: Option<&Treaty>, clause: String) -> String {
        let clause = self.with_cause(treaty, clause);
        self.voice.frame("begin.named", &Cues::default().maybe("name", treaty.and_then(treaty_name)), clause)
    }

    pub fn war_name(&mut self, war: &Treaty) -> String {
        let cues = self.at.cues(Some(war.society), war.other, None);
        treaty_name(war).unwrap_or_else(|| self.first_of(&["war.name", "war.name.civil"], &cues))
    }

    /// How long a war had lasted, and who had had the better of it.
    fn verdict(&mut self, end: &Event, society: SocietyId, other: Option<SocietyId>) -> Option<String> {
        let (at, other) = (self.at, other.filter(|_| self.at.remembers())?);
        let war = at.treaty(TreatyKind::War, society, Some(other)).filter(|war| war.first_round < end.round)?;
        let is_battle = |event: &&Event| {
            event.round >= war.first_round && StoryKind::of(&at.world().rules, event) == StoryKind::War
        };
        let (told, ours) = (at.as_told(war), at.as_told(war).side_of(society)?);
        let is_foe = |party: Option<SocietyId>| party.is_some_and(|it| told.ever_on(ours.opposite()).contains(&it));
        let lead = |event: &Event| match event.verdict.as_ref().map_or(0, |verdict| verdict.outcome.value()) {
            value if is_foe(event.target) => value,
            value if is_foe(event.society) => -value,
            _ => 0,
        };
        let deeds = told.ever_on(ours).into_iter().flat_map(|party| [at.earlier(party), at.meanwhile(party)]).flatten();
        let lead: i32 = deeds.filter(is_battle).map(lead).sum();
        let victor = (lead != 0).then(|| at.called(if lead > 0 { society } else { other }));
        let cues = at.looking_back(Cues::default(), war.first_round).maybe("victor", victor);
        self.voice.attempt(&["war.verdict", "war.verdict.even"], &cues)
    }
}
