//! Holds each note beside its article, and works out the commands that would make the two agree.

use std::collections::HashMap;

use super::fields::{FieldPlanner, PlannedField};
use super::overlap::{self, SecretLines};
use super::pictures::{self, PlannedPicture};
use super::{Arrival, Effect, Preview, matching, spelling};
use crate::campaign::article::{Command, NewArticle};
use crate::campaign::society::When;
use crate::campaign::{Error, Result, refuse};
use crate::edition::Edition;
use crate::edition::article::{ArticlePage, Directory};
use crate::import::wiki::{LeftOut, Note, NoteFolder, Secret};
use crate::world::article::manuscript;
use crate::world::wiki::{Origin, who_knows_page};
use crate::world::{Header, KnownTo, PageId, Particulars, Player, Secrecy, text};

#[derive(Default)]
pub struct Plan {
    pub preview: Preview,
    /// Apart from the commands, since many are added faster at once.
    pub added: Vec<NewArticle>,
    pub commands: Vec<Command>,
    pub additions: Vec<Additions>,
}

/// What is given to a page once its article is there.
pub struct Additions {
    /// None for a new article, which is then found by its title.
    pub page: Option<PageId>,
    pub title: String,
    /// Who knows the note.
    pub secrecy: Secrecy,
    pub pictures: Vec<PlannedPicture>,
    pub fields: Vec<PlannedField>,
}

pub struct Planner<'a> {
    edition: &'a Edition<'a>,
    header: Header,
    directory: Directory,
    players: Vec<Player>,
    /// Of a new article whose note does not say.
    secrecy: &'a Secrecy,
    plan: Plan,
    fields: FieldPlanner,
    secrets: SecretLines,
    /// The file of the note that has claimed each page, or each new title.
    claims: HashMap<std::result::Result<PageId, String>, String>,
}

impl<'a> Planner<'a> {
    pub fn new(
        edition: &'a Edition<'a>,
        header: Header,
        field_names: Vec<String>,
        secrecy: &'a Secrecy,
    ) -> Result<Self> {
        let directory = edition.directory(edition.today())?;
        let players = edition.players()?;
        let fields = FieldPlanner::new(edition, field_names)?;
        let secrets = SecretLines::of(edition, &directory)?;
        Ok(Self {
            edition,
            header,
            directory,
            players,
            secrecy,
            fields,
            secrets,
            plan: Plan::default(),
            claims: HashMap::new(),
        })
    }

    pub fn plan(mut self, folder: &NoteFolder) -> Result<Plan> {
        self.plan.preview.left_out.clone_from(&folder.left_out);
        let pages = matching::pages_of(&folder.notes, self.edition, &self.directory, &self.header)?;
        for (note, page) in folder.notes.iter().zip(pages) {
            match self.take(note, page) {
                Err(Error::Refused(refusal)) => {
                    self.plan.preview.left_out.push(LeftOut { file: note.file.clone(), cause: refusal.to_string() });
                }
                other => other?,
            }
        }
        let preview = &mut self.plan.preview;
        preview.warnings.extend(folder.warnings.iter().cloned().chain(self.fields.warnings()));
        preview.arrivals.sort_by_cached_key(|it| (it.effect, text::fold(&it.title)));
        Ok(self.plan)
    }

    /// A note that is refused adds nothing to the plan.
    fn take(&mut self, note: &Note, page: Option<PageId>) -> Result<()> {
        let old = page.map_or(Ok(None), |id| self.edition.page(&self.directory, id))?;
        let seal = note.seal.as_ref();
        match &old {
            // The campaign may have moved on since, and has the later word.
            Some(old) if seal.is_some_and(|seal| seal.is_intact) => {
                self.leave(note, old);
                return Ok(());
            }
            Some(_) if seal.is_some_and(|seal| seal.origin.is_none()) => {
                let cause = "It is a page of a wiki for players, and lacks the article's secrets.";
                return refuse(cause, "Copy what has changed into the article.");
            }
            None if note.is_blank() && seal.is_some() => return Ok(()),
            None if note.is_blank() => return refuse("It has no text.", ""),
            _ => {}
        }
        let claim = page.ok_or_else(|| text::name_key(&note.title));
        if let Some(other) = self.claims.get(&claim) {
            return refuse(
                format!("{other} is the article on {} already.", note.title),
                "Give one of them another title.",
            );
        }
        let (pictures, renamed) = pictures::lacking(note, old.as_ref(), self.edition)?;
        let text = match &old {
            Some(old) if seal.is_some() => spelling::as_before(&note.text, old, &self.directory, &renamed),
            _ => note.text.clone(),
        };
        let sections = manuscript::read(&text, &self.players)?;
        let said = note.secret.as_ref().map(|secret| self.secrecy_of(secret)).transpose()?;
        let particulars = described(note, old.as_ref())?;
        let mut arrival = Arrival {
            file: note.file.clone(),
            title: old.as_ref().map_or(&note.title, |old| &old.head.title).clone(),
            kind: particulars.kind.clone(),
            effect: Effect::New,
            secrecy: said.clone().unwrap_or_else(|| self.secrecy.clone()),
            secret_sections: sections.iter().filter(|(secrecy, _)| secrecy.known_to != KnownTo::All).count(),
            pictures: pictures.len(),
        };
        if !text::same_name(&arrival.title, &note.title) {
            self.warn(format!("{} is taken for the article on {}, which keeps that title.", note.file, arrival.title));
        }
        let head = old.as_ref().map(|old| &old.head);
        let fields = match head.is_some_and(|head| head.field_owner().is_none()) && note.is_blank() {
            true => Vec::new(),
            false => self.fields.lacking(note, head, self.edition)?,
        };
        let before = self.plan.commands.len();
        let has_additions = !pictures.is_empty() || !fields.is_empty();
        match old {
            Some(old) if old.head.article.is_some() => {
                self.correct_text(note, &old, &sections);
                arrival.secrecy = self.correct_rest(note, &old, particulars, said);
                let is_changed = self.plan.commands.len() > before || has_additions;
                arrival.effect = if is_changed { Effect::Changed } else { Effect::Unchanged };
            }
            // A sheet holds its picture and its fields without any article.
            Some(old) if note.is_blank() || !note.has_words() && old.head.id.subject().is_some() => {
                arrival.effect = if has_additions { Effect::Changed } else { Effect::Unchanged };
            }
            _ => {
                let new =
                    NewArticle { particulars, text, when: When { secrecy: arrival.secrecy.clone(), ..When::NOW } };
                arrival.secrecy.prepared = self.header.preparing;
                let is_open = |secrecy: &Secrecy| secrecy.known_to == KnownTo::All;
                let mut open = sections.iter().filter(|(secrecy, _)| is_open(secrecy) && is_open(&arrival.secrecy));
                if let Some(title) = open.find_map(|(_, text)| self.secrets.repeated_in(text)) {
                    self.warn(format!("{} would be known to all, and repeats what is secret in {title}.", note.file));
                }
                match page {
                    Some(page) => self.plan.commands.push(Command::Begin(page, new)),
                    None => self.plan.added.push(new),
                }
            }
        }
        if let Some(own) = page.filter(|page| arrival.kind.is_empty() && !matches!(page, PageId::Article(_))) {
            arrival.kind = own.noun().into();
        }
        self.claims.insert(claim, note.file.clone());
        self.plan.additions.push(Additions {
            page,
            title: note.title.clone(),
            secrecy: arrival.secrecy.clone(),
            pictures,
            fields,
        });
        self.plan.preview.arrivals.push(arrival);
        Ok(())
    }

    fn leave(&mut self, note: &Note, old: &ArticlePage) {
        self.plan.preview.arrivals.push(Arrival {
            file: note.file.clone(),
            title: old.head.title.clone(),
            kind: old.head.kind().into(),
            effect: Effect::Unchanged,
            secrecy: old.head.secrecy.clone(),
            secret_sections: old.parts.iter().filter(|part| part.secrecy.known_to != KnownTo::All).count(),
            pictures: 0,
        });
    }

    fn correct_text(&mut self, note: &Note, old: &ArticlePage, sections: &[(Secrecy, String)]) {
        let title = &old.head.title;
        let before = old.manuscript(&self.players);
        let text = manuscript::write(sections.iter().map(|(secrecy, text)| (secrecy, text.as_str())), &self.players);
        if text == before || text.is_empty() && note.seal.is_none() {
            return;
        }
        let origin = note.seal.as_ref().and_then(|seal| seal.origin.as_ref());
        if origin.is_some_and(|origin| origin.text != Origin::of_text(&before)) {
            self.warn(format!(
                "{title} has changed in Annals since {} was written, and the note takes its place.",
                note.file
            ));
        }
        let today = self.header.round;
        let secrets: Vec<_> = old.parts.iter().filter(|part| part.secrecy.is_secret(today)).collect();
        let (hidden, shown): (Vec<_>, Vec<_>) = sections.iter().partition(|(secrecy, _)| secrecy.is_secret(today));
        if secrets.iter().any(|part| shown.iter().any(|(_, text)| text.contains(&part.text))) {
            self.warn(format!("A secret section of {title} is no secret in {}, and comes out.", note.file));
        } else if hidden.len() < secrets.len() {
            self.warn(format!("{title} has a secret section that {} lacks, and loses it.", note.file));
        } else if origin.is_none() && overlap::loses_most(&before, &text) {
            self.warn(format!("{title} has a text that is mostly not in {}, and loses it.", note.file));
        }
        if self.header.preparing && old.head.secrecy.is_public(today) {
            self.warn("Players can read a change to an article at once, even while you prepare in private.".into());
        }
        self.plan.commands.push(Command::Write { page: old.head.id, round: None, text });
    }

    /// Gives who will know it.
    fn correct_rest(
        &mut self,
        note: &Note,
        old: &ArticlePage,
        particulars: Particulars,
        said: Option<Secrecy>,
    ) -> Secrecy {
        let head = &old.head;
        let today = self.header.round;
        let Some(article) = &head.article else { return head.secrecy.clone() };
        if particulars != article.particulars {
            self.plan.commands.push(Command::Describe(head.id, particulars));
        }
        let held = &article.secrecy;
        // A secret that has come out in play stays out. A page of ours also shows the secrecy of its subject.
        let is_held =
            |said: &Secrecy| said.known_to == held.known_to && said.revealed.is_none_or(|it| held.revealed == Some(it));
        let [as_written, as_said] =
            [Some(&head.secrecy), said.as_ref()].map(|it| who_knows_page(it?, &self.players, today));
        let Some(said) = said.filter(|said| !is_held(said) && (note.seal.is_none() || as_written != as_said)) else {
            return head.secrecy.clone();
        };
        if said.known_to != KnownTo::Gm && held.is_secret(today) {
            self.warn(format!("{} is a secret, and {} changes who knows it.", head.title, note.file));
        }
        let secrecy = Secrecy { prepared: held.prepared, ..said };
        self.plan.commands.push(Command::SetSecrecy(head.id, secrecy.clone()));
        secrecy
    }

    fn secrecy_of(&self, secret: &Secret) -> Result<Secrecy> {
        let Secret::Yes(who) = secret else { return Ok(Secrecy::PUBLIC) };
        match manuscript::read(&format!(":::secret {who}\n…"), &self.players) {
            Ok(mut sections) => Ok(sections.pop().map_or(Secrecy::GM, |(secrecy, _)| secrecy)),
            Err(_) => refuse(
                format!(
                    "Its front matter gives {} for who knows it, which is not this campaign's players.",
                    text::quoted(who)
                ),
                "Write “secret: true”, or as in “secret: known to Ada until round 7”.",
            ),
        }
    }

    fn warn(&mut self, warning: String) {
        let warnings = &mut self.plan.preview.warnings;
        warnings.extend((!warnings.contains(&warning)).then_some(warning));
    }
}

/// What the note says, over what the article has.
fn described(note: &Note, old: Option<&ArticlePage>) -> Result<Particulars> {
    let article = old.and_then(|old| old.head.article.as_ref());
    let held = article.map_or_else(|| Particulars::titled(&note.title), |article| article.particulars.clone());
    let is_its_noun =
        |kind: &String| old.is_some_and(|old| text::same_name(kind, old.head.id.noun()) && held.kind.is_empty());
    let particulars = Particulars {
        kind: note.kind.clone().filter(|kind| !is_its_noun(kind)).unwrap_or(held.kind),
        title: held.title,
        other_names: note.other_names.clone().unwrap_or(held.other_names),
        about: note.about.clone().unwrap_or(held.about),
        in_gazetteer: note.in_gazetteer.unwrap_or(held.in_gazetteer || note.seal.is_some()),
    };
    // An own article keeps no title, so it may not be given its subject's as another name.
    let titled = Particulars { title: old.map_or(&note.title, |old| &old.head.title).clone(), ..particulars.clone() };
    Ok(Particulars { title: particulars.title, ..titled.tidied()? })
}
