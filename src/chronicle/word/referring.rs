//! What the narrator calls whoever acts: a name, a pronoun or an office, by what it has said already.

use super::narrator::Narrator;
use super::prose;
use super::voice::Cues;
use crate::chronicle::sift::story_kind::StoryKind;
use crate::world::text::running;
use crate::world::{Event, Pronoun, Subject};

impl Narrator<'_> {
    pub(super) fn cues(&mut self, event: &Event, story: StoryKind) -> Cues {
        let at = self.at;
        let society = event.society.or_else(|| at.home(event.person?));
        let topic = at.world().rules.topic_label(&event.topic).to_lowercase();
        let cues = at.cues(society, event.target, Some(event)).naming("topic", &topic);
        let cues = cues.maybe("person", event.person.map(|person| at.styled(person, self.place != society)));
        let ruler = || at.ruler(society?, Some(event)).map(|office| office.person);
        let Some(actor) = event.person.or_else(ruler).map(Subject::from).or(society.map(Subject::from)) else {
            return cues.with("who", self.voice.word("somebody")).with("they", "they").with("their", "their");
        };
        if !matches!(story, StoryKind::War | StoryKind::Raid | StoryKind::Deed) {
            self.subject = None;
            return at.speaking_of(cues, event.person.map_or(actor, Subject::from));
        }
        let told = self.subject.filter(|(subject, _)| *subject == actor).map_or(0, |(_, told)| told);
        self.subject = Some((actor, told + 1));
        let is_new = !self.met.contains(&actor) || actor.society().is_some();
        at.speaking_of(cues, actor).with("who", self.refer(actor, told, is_new && self.place != society))
    }

    /// Not every wording names the actor, and "the prince" needs one that did.
    pub(super) fn note_actor(&mut self, clause: &str) {
        match self.subject {
            Some((actor, _)) if clause.contains(&self.at.called(actor)) => drop(self.met.insert(actor)),
            Some((Subject::Person(_), 1)) => self.subject = None,
            _ => {}
        }
    }

    /// The full name first; then by turns a pronoun, the office, and the name again.
    fn refer(&self, actor: Subject, told: usize, abroad: bool) -> String {
        let at = self.at;
        match actor {
            Subject::Person(id) => {
                let title = at.offices(id).into_iter().find(|office| office.rules && !office.title.contains(' '));
                match (told % 3, at.person(id).map(|person| person.pronoun), title) {
                    _ if told == 0 => at.styled(id, abroad),
                    (1, Some(Pronoun::He), _) => "he".into(),
                    (1, Some(Pronoun::She), _) => "she".into(),
                    (1 | 2, _, Some(office)) => format!("the {}", prose::escaped(&office.title.to_lowercase())),
                    _ => at.called(id),
                }
            }
            Subject::Society(id) if abroad || told == 2 => at.called(id),
            Subject::Society(id) => {
                let agency = running(at.agency(id));
                let bare = ["the ", "a ", "an "].iter().find_map(|article| agency.strip_prefix(article));
                match bare {
                    Some(bare) => format!("the {}", prose::escaped(bare)),
                    None if told.is_multiple_of(2) => at.called(id),
                    None => "the government".into(),
                }
            }
        }
    }
}
