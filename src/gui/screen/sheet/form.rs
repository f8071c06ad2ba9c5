//! A dialog put together field by field. Each field gives back a typed way to read its answer.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use crate::campaign::Command;
use crate::campaign::society::When;
use crate::gui::screen::Fields;
use crate::gui::theme::{GAP, Tone};
use crate::gui::view::{secrecy_picker, secret_mark};
use crate::gui::widget::{Edit, Prose, checkbox, chip_button, danger, dialog, flow, input, labelled, muted, pick};
use crate::words::Words;
use crate::world::{Refusal, Secrecy, World, Year, reading};

/// The id of the field that has the focus at first.
pub const FIRST: &str = "first field";

pub enum Entry {
    /// With the names that can be taken in its place.
    Line(String, Vec<String>),
    Prose(Prose),
    Choice(Vec<String>, Option<usize>),
    Tick(bool),
    /// Options, of which any number may be ticked.
    Several(Vec<(String, bool)>),
    Secrecy(Secrecy),
}

pub type Answers = [(String, Entry)];
pub type Answer<T> = Box<dyn Fn(&Answers) -> T>;
/// An answer that may be refused.
pub type Checked<T> = Answer<Result<T, Refusal>>;

pub struct Form {
    pub title: String,
    hint: String,
    entries: Vec<(String, Entry)>,
    /// Entries that share a line with the one before.
    beside: Vec<usize>,
    /// Who knows what an entry was filled in with, by its label.
    secrets: Vec<(String, Secrecy)>,
    confirm: Option<(&'static str, Checked<Command>)>,
    others: Vec<(&'static str, Command)>,
}

#[derive(Clone, Debug)]
pub enum Message {
    Line(usize, String),
    Prose(usize, Edit),
    Choose(usize, usize),
    Tick(usize, bool),
    TickOne(usize, usize, bool),
    Secrecy(usize, Secrecy),
    Confirm,
    Other(usize),
    Close,
}

impl Form {
    pub fn new(title: impl Into<String>, hint: impl Into<String>) -> Self {
        let (entries, beside, secrets, others) = Default::default();
        Self { title: title.into(), hint: hint.into(), entries, beside, secrets, confirm: None, others }
    }

    fn add<T>(&mut self, label: &str, entry: Entry, read: impl Fn(&Entry) -> T + 'static) -> Answer<T> {
        let at = self.entries.len();
        self.entries.push((label.into(), entry));
        Box::new(move |answers| read(&answers[at].1))
    }

    /// Puts the next field on the same line as the last.
    pub fn beside(&mut self) -> &mut Self {
        self.beside.push(self.entries.len());
        self
    }

    /// Marks the field of this label if what it shows is a secret.
    pub fn shows(&mut self, label: &str, known: &Secrecy) {
        self.secrets.push((label.into(), known.clone()));
    }

    pub fn line(&mut self, label: &str, text: &str) -> Answer<String> {
        self.name(label, text, Vec::new())
    }

    pub fn name(&mut self, label: &str, text: &str, suggestions: Vec<String>) -> Answer<String> {
        self.add(label, Entry::Line(text.into(), suggestions), words_of)
    }

    pub fn prose(&mut self, label: &str, text: &str) -> Answer<String> {
        self.add(label, Entry::Prose(Prose::new(text)), words_of)
    }

    pub fn tick(&mut self, label: &str, on: bool) -> Answer<bool> {
        self.add(label, Entry::Tick(on), |entry| matches!(entry, Entry::Tick(true)))
    }

    pub fn several<T: Clone + PartialEq + 'static>(
        &mut self,
        label: &str,
        options: Vec<(T, String)>,
        ticked: &[T],
    ) -> Answer<Vec<T>> {
        let entry = Entry::Several(options.iter().map(|(it, label)| (label.clone(), ticked.contains(it))).collect());
        self.add(label, entry, move |entry| match entry {
            Entry::Several(ticks) => {
                options.iter().zip(ticks).filter(|(_, (_, on))| *on).map(|((it, _), _)| it.clone()).collect()
            }
            _ => Vec::new(),
        })
    }

    pub fn secrecy(&mut self, secrecy: &Secrecy) -> Answer<Secrecy> {
        let read = |entry: &Entry| if let Entry::Secrecy(it) = entry { it.clone() } else { Secrecy::GM };
        self.add("Who knows", Entry::Secrecy(secrecy.clone()), read)
    }

    pub fn choice<T: Clone + PartialEq + 'static>(
        &mut self,
        label: &str,
        options: impl IntoIterator<Item = (T, impl Into<String>)>,
        chosen: Option<T>,
    ) -> Checked<T> {
        let (values, labels): (Vec<T>, Vec<String>) = options.into_iter().map(|(it, label)| (it, label.into())).unzip();
        let chosen = values.iter().position(|value| Some(value) == chosen.as_ref());
        let lacking = Refusal::new(format!("Nothing is chosen under “{label}”."), "");
        self.add(label, Entry::Choice(labels, chosen), move |entry| match entry {
            Entry::Choice(_, Some(at)) => Ok(values[*at].clone()),
            _ => Err(lacking.clone()),
        })
    }

    pub fn word<W: Words>(&mut self, label: &str, chosen: W) -> Checked<W> {
        self.choice(label, W::ALL.iter().map(|word| (*word, word.label())), Some(chosen))
    }

    /// None if it is left empty.
    pub fn year(&mut self, label: &str, year: Option<Year>, world: &World) -> Checked<Option<Year>> {
        let calendar = world.calendar.clone();
        let typed = self.line(label, &year.map(|year| calendar.year(year)).unwrap_or_default());
        Box::new(move |a| {
            Some(typed(a)).filter(|it| !it.trim().is_empty()).map(|it| reading::year(&it, &calendar)).transpose()
        })
    }

    /// A year, or else the round in view, and who knows.
    pub fn when(&mut self, world: &World) -> Checked<When> {
        self.when_from(world, None, &Secrecy::PUBLIC)
    }

    /// The same, filled in with what is on record.
    pub fn when_from(&mut self, world: &World, year: Option<Year>, secrecy: &Secrecy) -> Checked<When> {
        let label = if year.is_some() { "Year".into() } else { format!("Year, or empty for {}", world.years()) };
        let year = self.year(&label, year, world);
        let round = world.round;
        let secrecy = self.beside().secrecy(secrecy);
        Box::new(move |a| {
            year(a).map(|year| When { round: year.is_none().then_some(round), year, secrecy: secrecy(a) })
        })
    }

    /// A button at the left, for what removes or ends something.
    pub fn other(&mut self, label: &'static str, command: impl Into<Command>) {
        self.others.push((label, command.into()));
    }

    pub fn confirm<C: Into<Command>>(
        mut self,
        label: &'static str,
        read: impl Fn(&Answers) -> Result<C, Refusal> + 'static,
    ) -> Self {
        self.confirm = Some((label, Box::new(move |answers| read(answers).map(Into::into))));
        self
    }

    /// Gives the command, once a button is pressed.
    pub fn update(&mut self, message: Message) -> Option<Result<Command, Refusal>> {
        let (at, message) = match message {
            Message::Confirm => return self.confirm.as_ref().map(|(_, read)| read(&self.entries)),
            Message::Other(at) => return self.others.get(at).map(|(_, command)| Ok(command.clone())),
            Message::Close => return None,
            Message::Line(at, _) | Message::Prose(at, _) | Message::Choose(at, _) => (at, message),
            Message::Tick(at, _) | Message::TickOne(at, ..) | Message::Secrecy(at, _) => (at, message),
        };
        match (&mut self.entries.get_mut(at)?.1, message) {
            (Entry::Line(text, _), Message::Line(_, new)) => *text = new,
            (Entry::Prose(prose), Message::Prose(_, edit)) => prose.update(edit),
            (Entry::Choice(_, chosen), Message::Choose(_, new)) => *chosen = Some(new),
            (Entry::Tick(on), Message::Tick(_, new)) => *on = new,
            (Entry::Several(ticks), Message::TickOne(_, one, new)) => ticks.get_mut(one)?.1 = new,
            (Entry::Secrecy(secrecy), Message::Secrecy(_, new)) => *secrecy = new,
            _ => {}
        }
        None
    }

    pub fn survey(&mut self, fields: &mut Fields) {
        for (label, entry) in &mut self.entries {
            match entry {
                Entry::Line(text, _) => fields.line(label, text),
                Entry::Prose(prose) => fields.prose(label, prose),
                _ => continue,
            };
        }
        for (label, entry) in &mut self.entries {
            match entry {
                Entry::Line(..) | Entry::Prose(_) => {}
                Entry::Tick(on) => _ = fields.change(label, on),
                Entry::Several(ticks) => ticks.iter_mut().for_each(|(option, on)| _ = fields.change(option, on)),
                Entry::Secrecy(secrecy) => _ = fields.change(label, secrecy),
                // By its words, since the options may have changed by the time that it comes back.
                Entry::Choice(options, chosen) => {
                    let shown = chosen.and_then(|at| options.get(at)).cloned();
                    let mut option = shown.clone();
                    fields.change(label, &mut option);
                    if option != shown {
                        *chosen = options.iter().position(|other| Some(other) == option.as_ref());
                    }
                }
            }
        }
    }

    fn field<'a>(&'a self, at: usize, world: &World) -> Element<'a, Message> {
        let (label, entry) = &self.entries[at];
        let id = if at == 0 { FIRST.into() } else { format!("field {at}") };
        let control: Element<'a, Message> = match entry {
            Entry::Tick(on) => return checkbox(label.as_str(), *on, move |on| Message::Tick(at, on)).into(),
            Entry::Several(ticks) => flow(ticks.iter().enumerate().map(|(one, (option, on))| {
                container(checkbox(option.as_str(), *on, move |on| Message::TickOne(at, one, on))).width(170).into()
            })),
            Entry::Line(text, names) => {
                let take =
                    |name: &'a String| chip_button(name.as_str(), Tone::Plain, Message::Line(at, name.clone())).into();
                let field = input("", text, move |text| Message::Line(at, text)).id(id);
                column![field, (!names.is_empty()).then(|| flow(names.iter().map(take)))].spacing(6).into()
            }
            Entry::Prose(prose) => prose.view("", move |edit| Message::Prose(at, edit)).id(id).into(),
            Entry::Choice(labels, chosen) => {
                pick(labels.iter().enumerate(), *chosen, move |it| Message::Choose(at, it)).id(id).width(Fill).into()
            }
            Entry::Secrecy(secrecy) => secrecy_picker(secrecy, world, move |it| Message::Secrecy(at, it)),
        };
        let secret = self.secrets.iter().find(|(marked, _)| marked == label).and_then(|(_, it)| secret_mark(it, world));
        labelled(label.as_str(), column![control, secret].spacing(4)).width(Fill).into()
    }

    pub fn view<'a>(&'a self, world: &World) -> Element<'a, Message> {
        let places: Vec<usize> = (0..self.entries.len()).collect();
        let lines = places.chunk_by(|_, next| self.beside.contains(next));
        let lines = lines.map(|line| row(line.iter().map(|&at| self.field(at, world))).spacing(12).into());
        let hint = (!self.hint.is_empty()).then(|| muted(self.hint.as_str()));
        let body = column![hint].extend(lines).spacing(GAP + 2.0);
        let mut form = dialog(self.title.as_str(), body, Message::Close).width(580.0);
        for (at, (label, _)) in self.others.iter().enumerate() {
            form = form.aside(danger(*label, Message::Other(at)));
        }
        match &self.confirm {
            Some((label, _)) => form.confirm(*label, Some(Message::Confirm)).into(),
            None => form.into(),
        }
    }
}

fn words_of(entry: &Entry) -> String {
    match entry {
        Entry::Line(text, _) => text.clone(),
        Entry::Prose(prose) => prose.text().into(),
        _ => String::new(),
    }
}
