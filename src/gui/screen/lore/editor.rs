//! An article being written: its fields, its preview, and the command that saves it. Nothing is saved until the GM
//! says so, since half a sentence may be a secret without its fence.

use std::collections::BTreeSet;

use iced::widget::{operation, scrollable::RelativeOffset};

use super::completion::{self, Suggestion};
use super::format::{Format, set_apart};
use crate::campaign::article::{Command, NewArticle};
use crate::campaign::{self, society::When};
use crate::edition::Exhibit;
use crate::edition::article::{ArticlePage, Directory};
use crate::gui::screen::{Action, Place, Survey};
use crate::gui::widget::{Edit, Prose};
use crate::world::article::footnotes::Footnotes;
use crate::world::article::markup::{self, Block};
use crate::world::article::{links, manuscript};
use crate::world::{PageId, Particulars, Refusal, Round, Secrecy, World, text};

pub const TITLE: &str = "article title";
pub const TEXT: &str = "article text";
pub const ABOUT: &str = "article about";
pub const PREVIEW: &str = "article preview";
const MOST_SUGGESTED: usize = 7;

#[derive(Clone, Debug)]
pub enum Purpose {
    /// With its title, which may be empty.
    New(String),
    Edit,
    Rewrite,
}

#[derive(Clone, Debug)]
pub enum Message {
    Title(String),
    OtherNames(String),
    Kind(String),
    /// What is typed of a further thing that it is about.
    About(String),
    NotAbout(usize),
    Gazetteer(bool),
    Secrecy(Secrecy),
    From(Round),
    Text(Edit),
    Format(Format),
    /// Fences off the selection.
    Hide(Secrecy),
    SectionSecrecy(usize, Secrecy),
    /// Moves among the suggestions.
    Light(isize),
    /// Takes a suggestion, or the lit one.
    Take(Option<usize>),
    Dismiss,
}

pub struct Editor {
    /// None for a new article that is nobody's own.
    pub page: Option<PageId>,
    /// The page's title when this was opened.
    pub heading: String,
    /// The secrecy of the article as it is stored, if it is.
    stored: Option<Secrecy>,
    /// The round of the text that this began from, and those of all its texts.
    pub written: Option<Round>,
    pub dates: Vec<Round>,
    /// The round in view when this was opened.
    opened_in: Round,
    pub particulars: Particulars,
    /// As typed, with commas between.
    pub other_names: String,
    pub about: String,
    pub secrecy: Secrecy,
    pub from: Round,
    pub text: Prose,
    pub preview: Result<Vec<(Secrecy, Vec<Block>)>, Refusal>,
    /// Each link that shows a name: the name, who knows it, and who knows the link's section.
    shown_names: Vec<(String, Secrecy, Secrecy)>,
    /// The text and round that the preview is of.
    previewed: (String, Round),
    pub suggestions: Vec<Suggestion>,
    pub lit: usize,
}

impl Editor {
    /// None if there is no page to edit.
    pub fn open(purpose: Purpose, page: Option<&ArticlePage>, world: &World, round: Round) -> Option<Self> {
        let (page, heading) = match &purpose {
            Purpose::New(title) => (None, title.clone()),
            Purpose::Edit | Purpose::Rewrite => (page, page?.head.title.clone()),
        };
        let article = page.and_then(|page| page.head.article.as_ref());
        let particulars = article.map_or_else(|| Particulars::titled(&heading), |it| it.particulars.clone());
        let written = page.and_then(|page| page.written);
        let from = match (purpose, written) {
            (Purpose::Rewrite, Some(written)) => round.max(written + 1),
            (_, written) => written.unwrap_or(round),
        };
        let mut text = page.map(|page| page.manuscript(&world.players)).unwrap_or_default();
        // So that what is typed at the end does not run into the fence.
        text.extend(text.ends_with(manuscript::CLOSING_FENCE).then_some("\n\n"));
        Some(Self {
            page: page.map(|page| page.head.id),
            heading,
            stored: article.map(|it| it.secrecy.clone()),
            written,
            dates: page.map(|page| page.dates.clone()).unwrap_or_default(),
            opened_in: round,
            other_names: particulars.other_names.join(", "),
            particulars,
            about: String::new(),
            secrecy: article.map(|it| it.secrecy.clone()).unwrap_or_default(),
            from,
            text: Prose::new(&text),
            preview: Ok(Vec::new()),
            shown_names: Vec::new(),
            previewed: (String::new(), from),
            suggestions: Vec::new(),
            lit: 0,
        })
    }

    pub fn first_field(&self) -> &'static str {
        if self.heading.is_empty() { TITLE } else { TEXT }
    }

    pub fn is_of(&self, page: &ArticlePage) -> bool {
        self.page == Some(page.head.id)
    }

    fn has_new_other_names(&self) -> bool {
        self.other_names != self.particulars.other_names.join(", ")
    }

    pub fn is_stored(&self) -> bool {
        self.stored.is_some()
    }

    /// Whether no later text takes the place of this one by the round that was in view.
    pub fn is_present_text(&self) -> bool {
        !self.dates.iter().any(|round| (self.from + 1..=self.opened_in).contains(round))
    }

    pub fn new_title(&self) -> Option<String> {
        self.page.is_none().then(|| self.particulars.title.clone())
    }

    /// Whether it is a rewriting for new readers, who are not to get the earlier texts with it.
    fn keeps_earlier_texts(&self) -> bool {
        let is_widened = |stored: &Secrecy| self.secrecy.narrowed(stored).known_to != self.secrecy.known_to;
        !self.dates.contains(&self.from) && self.stored.as_ref().is_some_and(is_widened)
    }

    /// For one text among several, whose other fields are the whole article's.
    pub fn caution(&self) -> Option<&'static str> {
        let is_one_of_several = self.is_stored() && self.dates.iter().any(|round| *round != self.from);
        let is_retitled = matches!(self.page, Some(PageId::Article(_))) && self.particulars.title != self.heading;
        if self.keeps_earlier_texts() {
            Some("Its title and other names come out at once. The earlier texts stay as secret as they were.")
        } else if is_one_of_several && self.stored.as_ref() != Some(&self.secrecy) {
            Some("Who knows the article changes at once, and for its texts of every round.")
        } else if is_one_of_several && (is_retitled || self.has_new_other_names()) {
            Some("A new title or other name shows at once, and in every round. Only the text waits for its round.")
        } else {
            None
        }
    }

    pub fn command(&self) -> campaign::Command {
        let mut particulars = self.particulars.clone();
        // A name with a comma in it stays whole while the field is left alone.
        if self.has_new_other_names() {
            particulars.other_names = self.other_names.split([',', ';']).map(String::from).collect();
        }
        particulars.about.push(self.about.clone());
        let text = self.text.text().to_owned();
        let when = When::in_round(self.from);
        let (Some(page), Some(stored)) = (self.page, &self.stored) else {
            let new = NewArticle { particulars, text, when: When { secrecy: self.secrecy.clone(), ..when } };
            return self.page.map_or(Command::Add(vec![new.clone()]), |page| Command::Begin(page, new)).into();
        };
        let (verb, write) = match self.dates.contains(&self.from) {
            true => ("edit", Command::Write { page, round: Some(self.from), text }),
            false => ("rewrite", Command::Rewrite { page, text, when }),
        };
        let secrecy = (self.secrecy != *stored).then(|| Command::SetSecrecy(page, self.secrecy.clone()));
        let hide = self.keeps_earlier_texts().then_some(Command::HideTexts(page));
        // The text goes first, so that its links to this very page follow a new title.
        let steps = hide.into_iter().chain(secrecy).chain([write, Command::Describe(page, particulars)]);
        campaign::Command::Batch(format!("{verb} {}", self.heading), steps.map(Into::into).collect())
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        let (key, place) = match self.page {
            Some(id) => (format!("article {id:?} {:?}", self.written), Place::EditPage(id, Some(self.opened_in))),
            None => (format!("new article {}", self.heading), Place::NewArticle(self.heading.clone())),
        };
        let name =
            if self.heading.is_empty() { "A new article".into() } else { format!("The article on {}", self.heading) };
        let it = &mut self.particulars;
        let fields =
            survey.form(key, name).at(place).line("Title", &mut it.title).line("Other names", &mut self.other_names);
        fields.prose("Text", &mut self.text).change("Kind", &mut it.kind).change("About", &mut it.about);
        fields
            .change("Gazetteer", &mut it.in_gazetteer)
            .change("Who knows", &mut self.secrecy)
            .change("From", &mut self.from);
    }

    /// Reads the text anew, since the names that it links to may have changed.
    pub fn refresh(&mut self, world: &World, directory: &Directory) {
        let sections = manuscript::read(self.text.text(), &world.players);
        let mut footnotes = Footnotes::among(sections.iter().flatten().map(|(_, text)| text.as_str()));
        let mut read = |text: &str| markup::read_section(text, &mut footnotes, &|name| directory.link(name, self.from));
        self.shown_names.clear();
        for (section, text) in sections.iter().flatten() {
            let names = directory.names_shown(text, self.from);
            self.shown_names.extend(names.map(|it| (it.name.clone(), it.secrecy.clone(), section.clone())));
        }
        self.preview = sections.map(|all| all.into_iter().map(|(secrecy, text)| (secrecy, read(&text))).collect());
        self.previewed = (self.text.text().into(), self.from);
    }

    /// The secret names that its links would show to somebody who has not heard them.
    pub fn bared_names(&self, world: &World, directory: &Directory) -> BTreeSet<&str> {
        let subject = self.page.filter(|id| !matches!(id, PageId::Article(_)));
        let subject = subject.and_then(|id| directory.names_of(id).first());
        let readers = subject.map_or(self.secrecy.clone(), |it| self.secrecy.narrowed(&it.secrecy));
        let is_bared = |(_, name, section): &&(String, Secrecy, Secrecy)| {
            world.is_narrower(name, &Secrecy { prepared: true, ..readers.narrowed(section) })
        };
        self.shown_names.iter().filter(is_bared).map(|(name, ..)| name.as_str()).collect()
    }

    /// Like [`Self::refresh`], only if the text has changed, whether by typing or because a draft has come back.
    pub fn follow_text(&mut self, world: &World, directory: &Directory) {
        if (self.previewed.0.as_str(), self.previewed.1) != (self.text.text(), self.from) {
            self.refresh(world, directory);
        }
    }

    pub fn update<M: Send + 'static>(
        &mut self,
        message: Message,
        pictures: &[Exhibit],
        world: &World,
        directory: &Directory,
    ) -> Action<M> {
        let mut focus = None;
        let progress = self.text.progress();
        match message {
            Message::Title(title) => self.particulars.title = title,
            Message::OtherNames(names) => self.other_names = names,
            Message::Kind(kind) => self.particulars.kind = kind,
            Message::About(typed) => {
                self.suggest(Some(typed.as_str()).filter(|typed| !typed.is_empty()), directory);
                self.about = typed;
            }
            Message::NotAbout(at) if at < self.particulars.about.len() => drop(self.particulars.about.remove(at)),
            Message::NotAbout(_) => {}
            Message::Gazetteer(is_in) => self.particulars.in_gazetteer = is_in,
            Message::Secrecy(secrecy) => self.secrecy = secrecy,
            Message::From(round) => self.from = round,
            Message::Text(edit) => {
                self.text.update(edit);
                self.suggest_for_link(directory);
            }
            Message::Format(format) => {
                format.apply(&mut self.text, pictures);
                self.suggest_for_link(directory);
                focus = Some(TEXT);
            }
            Message::Hide(secrecy) => {
                let opening = manuscript::opening_fence(&secrecy, &world.players);
                set_apart(&mut self.text, &format!("{opening}\n"), &format!("\n{}", manuscript::CLOSING_FENCE));
                focus = Some(TEXT);
            }
            Message::SectionSecrecy(at, secrecy) => self.refence(at, secrecy, world),
            Message::Light(by) => {
                self.lit = (self.lit as isize + by).rem_euclid(self.suggestions.len().max(1) as isize) as usize;
            }
            Message::Take(at) => focus = Some(self.take(at.unwrap_or(self.lit))),
            Message::Dismiss => self.suggestions.clear(),
        }
        self.follow_text(world, directory);
        let y = self.text.progress();
        let follow = (y != progress).then(|| operation::snap_to(PREVIEW, RelativeOffset { x: 0.0, y }));
        focus.map_or_else(Action::none, Action::focus).and(follow.map_or_else(Action::none, Action::task))
    }

    fn suggest(&mut self, typed: Option<&str>, directory: &Directory) {
        self.suggestions = typed.map_or_else(Vec::new, |it| completion::suggestions(directory, it, MOST_SUGGESTED));
        self.lit = 0;
    }

    fn suggest_for_link(&mut self, directory: &Directory) {
        let (before, after) = self.text.around_cursor();
        // Within a link that is whole, the cursor may only be passing through.
        let is_whole = after.split("[[").next().is_some_and(|rest| rest.contains("]]"));
        self.about.clear();
        self.suggest(completion::unfinished_link(&before).filter(|_| !is_whole), directory);
    }

    /// Gives the field that it went to.
    fn take(&mut self, at: usize) -> &'static str {
        let name = std::mem::take(&mut self.suggestions).into_iter().nth(at).map(|it| it.name);
        if !self.about.is_empty() {
            let typed = std::mem::take(&mut self.about);
            self.particulars.about.push(name.unwrap_or(typed));
            return ABOUT;
        }
        let (before, _) = self.text.around_cursor();
        if let Some((name, typed)) = name.zip(completion::unfinished_link(&before)) {
            let length = "[[".len() + typed.len();
            let is_mid_sentence =
                before[..before.len() - length].trim_end().ends_with(|it: char| it.is_alphabetic() || it == ',');
            let name = if is_mid_sentence && name.starts_with("The ") { text::running(&name) } else { name };
            self.text.type_over(length, &links::typed(&name, None));
        }
        TEXT
    }

    fn refence(&mut self, at: usize, secrecy: Secrecy, world: &World) {
        let Ok(mut sections) = manuscript::read(self.text.text(), &world.players) else { return };
        sections.get_mut(at).into_iter().for_each(|section| section.0 = secrecy.clone());
        self.text.set(&manuscript::write(sections.iter().map(|(who, text)| (who, text.as_str())), &world.players));
    }
}
