//! The words for a war of many, for what a war is fought over, and for two who reign together.

use super::narrator::Narrator;
use super::prose::quotable;
use super::voice::Cues;
use crate::chronicle::sift::setting::Setting;
use crate::world::text::list;
use crate::world::{Event, EventKind, Office, Side, SocietyId, Stance, Treaty, WarKey};

impl<'a> dyn Setting + 'a {
    /// A war with the sides that may be spoken of, at the end of the round.
    pub fn as_told(&self, war: &Treaty) -> Treaty {
        war.clone().keeping(|stance| stance.first_round <= self.round() && self.admits(&stance.secrecy))
    }

    pub fn all_called(&self, societies: impl IntoIterator<Item = SocietyId>) -> String {
        list(societies.into_iter().map(|society| self.called(society)))
    }

    /// Those who reigned together with somebody in a year of this round.
    fn partners(&self, reign: &Office, counts: impl Fn(&Office) -> bool) -> Option<String> {
        let is_partner = |it: &&Office| it.person != reign.person && (it.beside || reign.beside) && counts(it);
        let names =
            list(self.reigns(reign.society).into_iter().filter(is_partner).map(|it| self.styled(it.person, false)));
        (!names.is_empty()).then_some(names)
    }
}

impl Narrator<'_> {
    /// A society joins a side of a war, goes over to the other, or leaves.
    pub(super) fn stance(
        &mut self,
        event: &Event,
        key: WarKey,
        society: SocietyId,
        side: Option<Side>,
    ) -> Option<String> {
        let at = self.at;
        let mut war = at.as_told(at.treaties().into_iter().find(|war| war.war_key() == Some(key))?);
        let is_this = |stance: &Stance| stance.society == society && stance.cause.is(event.id);
        war.stances.truncate(war.stances.iter().position(is_this).unwrap_or(war.stances.len()));
        let (old, own) = (war.side_of(society), side.or(war.side_of(society))?);
        let others = |side| war.side(side).into_iter().filter(move |other| *other != society);
        let cues = at.cues(Some(society), others(own.opposite()).next(), Some(event));
        let cues = cues.maybe("names", others(own).next().map(|_| at.all_called(others(own))));
        let section = match (old, side) {
            (_, None) => "war.left",
            (Some(old), _) if old != own => "war.turned",
            _ if event.kind() == EventKind::Action && event.society != Some(society) => "war.joined.battle",
            _ => "war.joined",
        };
        let name = self.war_name(&war);
        self.voice.attempt(&[section], &cues.with("war", name))
    }

    /// None unless more than two were still in the war when it ended.
    pub(super) fn general_peace(&mut self, war: Option<&Treaty>) -> Option<String> {
        let at = self.at;
        let war = self.at.as_told(war.filter(|war| !war.stances.is_empty())?);
        let [first, second] = Side::BOTH.map(|side| war.side(side));
        let all: Vec<_> = first.iter().chain(&second).copied().collect();
        if all.len() < 3 {
            return None;
        }
        let cues = Cues::default().with("war", self.war_name(&war)).with("names", at.all_called(all));
        self.voice
            .attempt(&["war.ended"], &cues.with("first", at.all_called(first)).with("second", at.all_called(second)))
    }

    /// Adds what the GM says that a war is fought over.
    pub(super) fn with_cause(&mut self, war: Option<&Treaty>, clause: String) -> String {
        let words = war.map(|war| quotable(&war.grounds)).filter(|words| !words.is_empty());
        self.voice.frame("war.cause.given", &Cues::default().maybe("aim", words), clause)
    }

    /// An accession that left the present ruler on the throne.
    pub(super) fn joint_accession(&mut self, reign: &Office, cues: &Cues) -> Option<String> {
        let reigns_then =
            |it: &Office| it.first_year <= reign.first_year && it.last_year.is_none_or(|last| last > reign.first_year);
        let names = self.at.partners(reign, reigns_then).filter(|_| reign.beside)?;
        self.voice.attempt(&["accession.beside"], &cues.clone().with("names", names))
    }

    /// Who was left on the throne by the end of a reign that they had shared, unless an heir took that place.
    pub(super) fn survivor(&mut self, ended: &Office) -> Option<String> {
        let at = self.at;
        let year = ended.last_year?;
        let is_followed = at.reigns(ended.society).iter().any(|it| it.person != ended.person && it.first_year == year);
        let reigns_on = |it: &Office| it.first_year < year && it.last_year.is_none_or(|last| last > year);
        let names = at.partners(ended, reigns_on).filter(|_| !is_followed)?;
        self.voice.attempt(&["death.survivor"], &Cues::default().with("names", names))
    }
}
