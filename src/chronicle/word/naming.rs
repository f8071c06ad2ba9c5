//! The words for who and when, from what the narrator may know.

use super::voice::Cues;
use super::{numbers, prose};
use crate::chronicle::sift::setting::Setting;
use crate::world::text::{is_plural, running};
use crate::world::{Event, PersonId, PersonKind, Pronoun, Round, SocietyId, Subject, Treaty};

impl<'a> dyn Setting + 'a {
    /// A name as it stands in the middle of a sentence, in markup.
    pub fn called(&self, subject: impl Into<Subject>) -> String {
        prose::escaped(&running(self.name(subject.into())))
    }

    /// "Queen Ada", and with `abroad` "Queen Ada of Ash".
    pub fn styled(&self, id: PersonId, abroad: bool) -> String {
        let (name, offices) = (self.called(id), self.offices(id));
        let office = offices.iter().max_by_key(|office| office.rules);
        let title = office.map(|office| office.title.as_str()).filter(|title| is_prefix(title, &name));
        let home = office.map(|office| office.society).or(self.home(id)).filter(|_| abroad && !name.contains(" of "));
        let title = title.map(|title| prose::escaped(&prose::capitalised(title)) + " ");
        let home = home.map(|home| format!(" of {}", self.called(home)));
        format!("{}{name}{}", title.unwrap_or_default(), home.unwrap_or_default())
    }

    pub fn looking_back(&self, cues: Cues, round: Round) -> Cues {
        let span = numbers::years(self.since(round));
        cues.with("ago", format!("{span} before")).with("length", &span).with("span", span)
    }

    /// The words for the time, and for up to two societies and their rulers.
    pub fn cues(&self, society: Option<SocietyId>, target: Option<SocietyId>, event: Option<&Event>) -> Cues {
        let ruler = |society: Option<_>| self.ruler(society?, event).map(|office| self.styled(office.person, false));
        let cues = self.parties(society, target).maybe("ruler", ruler(society));
        let faith = event.and_then(|event| self.world().faith(event.faith?));
        let cues = cues.naming("faith", &faith.map(|faith| running(&faith.name)).unwrap_or_default());
        cues.maybe("rival", ruler(target).filter(|name| !name.contains(" of ")))
    }

    /// The same without the rulers.
    pub fn parties(&self, society: Option<SocietyId>, target: Option<SocietyId>) -> Cues {
        let calendar = self.calendar();
        let now = if calendar.years_in(self.round()) == 1 { "that year" } else { "in these years" };
        let mut cues = Cues::default().with("now", now);
        if let Some(society) = society {
            let forms = match is_plural(self.name(society.into())) {
                true => ["their", "themselves", "were", "appear"],
                false => ["its", "itself", "was", "appears"],
            };
            cues =
                ["its", "itself", "was", "appears"].into_iter().zip(forms).fold(cues, |cues, (a, b)| cues.with(a, b));
            cues = cues.with("society", self.called(society));
        }
        if let Some(target) = target {
            let [its, was] = if is_plural(self.name(target.into())) { ["their", "were"] } else { ["its", "was"] };
            cues = cues.with("target", self.called(target)).with("target_its", its).with("target_was", was);
        }
        cues
    }

    /// Adds the pronouns that stand for a society or person.
    pub fn speaking_of(&self, cues: Cues, subject: Subject) -> Cues {
        let person = subject.person().and_then(|id| self.person(id));
        let [they, them, their] = match person.map(|person| (person.kind, person.pronoun)) {
            Some((_, Pronoun::He)) => ["he", "him", "his"],
            Some((_, Pronoun::She)) => ["she", "her", "her"],
            Some((PersonKind::Organisation, _)) | None if !is_plural(self.name(subject)) => ["it", "it", "its"],
            _ => ["they", "them", "their"],
        };
        cues.with("they", they).with("them", them).with("their", their)
    }
}

/// The name of a treaty or war, with its article.
pub fn treaty_name(treaty: &Treaty) -> Option<String> {
    with_article(&treaty.name)
}

/// None for no name.
pub fn with_article(name: &str) -> Option<String> {
    let name = prose::escaped(&running(name));
    let complete = name.starts_with("the ") || name.starts_with("a ") || name.contains(['\'', '’']);
    (!name.is_empty()).then(|| if complete { name } else { format!("the {name}") })
}

/// Whether a title can stand before a name, as "Queen" can and "Keeper of the Seal" cannot.
fn is_prefix(title: &str, name: &str) -> bool {
    let said = name.to_lowercase().contains(&title.to_lowercase()) || name.starts_with("the ");
    !said
        && title.split(' ').count() <= 2
        && !running(title).starts_with("the ")
        && !title.eq_ignore_ascii_case("ruler")
}
