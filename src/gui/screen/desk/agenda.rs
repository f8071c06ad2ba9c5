//! The Desk's lists, read from the campaign: a line for each thing, with the place where it is dealt with.

use std::collections::BTreeMap;

use super::{Message, orders, projects, thrones};
use crate::campaign::advice::{self, Concern};
use crate::campaign::setup::Piece;
use crate::campaign::{Campaign, Remedy, Result};
use crate::edition::Edition;
use crate::edition::marks::{fact_words, subject_words};
use crate::fudge::signed;
use crate::gui::screen::{Place, Tab};
use crate::gui::theme::Tone;
use crate::gui::view::{office_words, reminder_words, secret_words, treaty_name};
use crate::words::{Words, words};
use crate::world::{
    Arms, Audience, Change, Event, EventKind, Header, PersonSheet, Phase, Prominence, Round, Side, Status, Subject,
    Thread, Treaty, TreatyKind, World, text,
};

/// How far back missing prose is asked for. After that the templates' wording is taken to have served.
const PROSE_ROUNDS: i32 = 2;

words! {
    pub enum Section {
        Unresolved = "unresolved", "Unresolved";
        Clashes = "clashes", "At odds";
        Orders = "orders", "Orders from the players";
        Prepared = "prepared", "Prepared in private";
        Threads = "threads", "Story threads";
        Prose = "prose", "Prose still owed";
        Projects = "projects", "Projects";
        Junctures = "junctures", "Junctures that threaten";
        Wars = "wars", "Wars and treaties";
        Ending = "ending", "Effects that end this round";
        Ageing = "ageing", "Growing old";
        Remember = "remember", "Remember";
    }
}

pub struct Line {
    pub arms: Option<Arms>,
    pub text: String,
    pub detail: String,
    pub chips: Vec<(String, Tone)>,
    pub press: Message,
    /// What can be done without leaving the Desk.
    pub button: Option<(String, Message)>,
}

#[derive(Default)]
pub struct Agenda {
    lists: BTreeMap<Section, Vec<Line>>,
    /// The prepared pieces whose round has come, in the order to reveal them.
    pub due: Vec<Piece>,
}

impl Line {
    pub fn new(world: &World, about: Option<Subject>, text: String, detail: String, place: Place) -> Self {
        let home = about.and_then(|subject| world.society(world.home(subject)?));
        let arms = home.map(|society| society.record.arms.clone());
        let press = Message::Go(place);
        Self { arms, text, detail, chips: Vec::new(), press, button: None }
    }

    fn of_event(world: &World, event: &Event, state: &str) -> Self {
        let known = |subject: &Subject| world.values(*subject).is_some();
        let actor = event.actor().filter(known).or(event.society.map(Subject::from));
        let parties: Vec<_> = [actor, event.target.map(Subject::from)]
            .into_iter()
            .flatten()
            .filter(known)
            .map(|party| world.name(party))
            .collect();
        let round = if event.round == world.today { String::new() } else { format!("round {}", event.round) };
        let detail = dotted([&parties.join(" → "), state, &round]);
        let text = if event.kind() == EventKind::Note && event.title.is_empty() {
            text::quoted(&event.prose)
        } else {
            world.headline(event)
        };
        Self::new(world, actor, text, detail, Place::Event(event.id)).marked(fact_words(event, world))
    }

    fn of_thread(world: &World, thread: &Thread) -> Self {
        let about =
            thread.about.filter(|subject| world.values(*subject).is_some()).map_or("", |subject| world.name(subject));
        let when = match thread.first_round {
            round if round > world.today => format!("a hook for round {round}"),
            round => format!("since {}", world.calendar.year(world.calendar.first_year(round))),
        };
        let line = Self::new(world, thread.about, thread.text.clone(), dotted([about, &when]), Tab::Desk.into());
        Self { press: Message::EditThread(thread.clone()), ..line }.marked(fact_words(thread, world))
    }

    pub fn marked(mut self, mark: Option<String>) -> Self {
        self.chips.extend(mark.map(|words| (words, Tone::Secret)));
        self
    }
}

fn dotted<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

impl Agenda {
    pub fn read(campaign: &Campaign) -> Result<Self> {
        let world = campaign.world()?;
        let edition = campaign.edition(Audience::Gm)?;
        let pieces = campaign.prepared()?;
        let thread = |thread: &Thread| Line {
            button: Some(("Tie off".into(), Message::TieOff(thread.id))),
            ..Line::of_thread(&world, thread)
        };
        let [mut waiting, long_vacant] = thrones::vacant(&world, &edition)?;
        waiting.splice(0..0, unresolved(&world, &edition, &campaign.header()?)?);
        let lists = BTreeMap::from([
            (Section::Unresolved, waiting),
            (Section::Clashes, clashes(&world)),
            (Section::Orders, orders::sent(&world).into_iter().chain(orders::to_answer(&world)).collect()),
            (Section::Prepared, prepared(&world, &edition, &pieces)?),
            (Section::Threads, world.threads.iter().rev().filter(|open| !open.secrecy.prepared).map(thread).collect()),
            (Section::Prose, prose_owed(campaign, &world, &edition)?),
            (Section::Projects, projects::lines(&world)),
            (Section::Junctures, junctures(&world, &edition.world(world.today + 1)?)),
            (Section::Wars, treaties(&world, &edition)?),
            (Section::Ending, ending(&world)),
            (Section::Ageing, ageing(&world)),
            (Section::Remember, reminders(&world).into_iter().chain(long_vacant).collect()),
        ]);
        let due = pieces.iter().filter(|(round, _)| *round <= world.today).map(|(_, piece)| *piece).collect();
        Ok(Self { lists, due })
    }

    pub fn lines(&self, section: Section) -> &[Line] {
        self.lists.get(&section).map_or(&[], Vec::as_slice)
    }
}

fn unresolved(world: &World, edition: &Edition, header: &Header) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    if header.drafted < Some(world.today) && world.phase == Phase::Events && world.living().next().is_some() {
        let detail = "Disasters and non-player events".into();
        lines.push(Line::new(world, None, "Roll this round’s events".into(), detail, Tab::Round.into()));
    }
    let pending = edition.pending_events()?.into_iter().filter(|event| event.round <= world.today);
    let (drafts, mut open): (Vec<_>, Vec<_>) = pending.partition(|event| event.status == Status::Draft);
    if let Some(first) = drafts.first() {
        let text = text::count(drafts.len(), "drafted event");
        lines.push(Line::new(world, None, text, "To accept, reroll or veto".into(), Place::Event(first.id)));
    }
    let in_play = |event: &Event| matches!(event.kind(), EventKind::Duel | EventKind::Scene);
    open.sort_by_key(|event| (!in_play(event), event.round, event.position));
    lines.extend(open.iter().map(|event| match event.status {
        _ if in_play(event) => Line::of_event(world, event, &format!("{} in play", event.kind().key())),
        Status::Rolled => Line::of_event(world, event, "rolled, to accept"),
        _ => Line::of_event(world, event, "to roll"),
    }));
    let played = world.living().filter(|society| society.player.is_some() && world.phase != Phase::Resolution);
    lines.extend(played.filter_map(|society| {
        let actor = Some(society.id.into());
        let left = advice::allowance(world, society.id.into()).left();
        let detail = format!("{} left to declare", text::count(left as usize, "action"));
        (left > 0)
            .then(|| Line::new(world, actor, format!("Orders of {}", society.name), detail, Place::Declare(actor)))
    }));
    Ok(lines)
}

fn clashes(world: &World) -> Vec<Line> {
    let line = |clash: advice::Clash| {
        let Remedy { label, command, .. } = Remedy::from(&clash);
        let line = Line::new(world, Some(clash.about.into()), clash.words, String::new(), Place::Society(clash.about));
        Line { button: Some((label, Message::Run(command))), ..line }.marked(secret_words(&clash.secrecy, world))
    };
    advice::clashes(world).into_iter().map(line).collect()
}

fn prepared(world: &World, edition: &Edition, pieces: &[(Round, Piece)]) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for &(round, piece) in pieces {
        let line = match piece {
            Piece::Event(id) => edition
                .event(id)?
                .map(|event| Line::of_event(world, &event, if event.status == Status::Draft { "a draft" } else { "" })),
            Piece::Thread(id) => edition.fact(id)?.map(|thread| Line::of_thread(world, &thread)),
            Piece::Sheet(subject) => {
                let detail = if world.is_prepared(subject) { "New to the world" } else { "Changes to the sheet" };
                let name = match subject {
                    _ if world.values(subject).is_some() => Some(world.name(subject).into()),
                    Subject::Society(id) => edition.fact(id)?.map(|society| society.name),
                    Subject::Person(id) => edition.fact(id)?.map(|person| person.name),
                };
                name.map(|name| Line::new(world, Some(subject), name, detail.into(), subject.into()))
            }
            Piece::Map => {
                let is_new = edition.map()?.is_some_and(|map| map.secrecy.prepared);
                let detail = if is_new { "New to the world" } else { "Changes to its places" };
                Some(Line::new(world, None, "The map".into(), detail.into(), Tab::Map.into()))
            }
            Piece::Article(id) => {
                let head = edition.article(id)?.map_or(Ok(None), |article| edition.head(article.page()))?;
                head.map(|head| {
                    Line::new(world, None, head.title, "An article".into(), Place::Page(head.id, Some(round)))
                })
            }
            Piece::Faith(id) => world.faith(id).map(|faith| {
                let detail = if faith.secrecy.prepared { "New to the world" } else { "Changes to its following" };
                Line::new(world, None, faith.name.clone(), detail.into(), Place::Faith(id))
            }),
            Piece::Everything => None,
        };
        let button = (round <= world.today).then_some(("Reveal".into(), Message::Reveal(piece)));
        lines.extend(line.map(|line| Line { button, ..line }));
    }
    Ok(lines)
}

/// What befell the played societies lately and has no words yet, the latest first.
fn prose_owed(campaign: &Campaign, world: &World, edition: &Edition) -> Result<Vec<Line>> {
    let owed = |event: &&Event| {
        matches!(event.kind(), EventKind::Action | EventKind::Disaster | EventKind::Juncture | EventKind::Happening)
            && event.status == Status::Accepted
            && event.prominence != Prominence::Omitted
            && event.prose.trim().is_empty()
            && !event.is_contribution()
            && [event.society, event.target].into_iter().flatten().any(|society| world.is_played(society))
    };
    let events = edition.events(world.today - PROSE_ROUNDS..=world.today)?;
    let outcome = |event: &Event| event.verdict.as_ref().map_or("", |verdict| verdict.outcome.label());
    let mut lines: Vec<_> =
        events.iter().rev().filter(owed).map(|event| Line::of_event(world, event, outcome(event))).collect();
    let last = world.today - 1;
    if last >= Round::FIRST && campaign.chapter(last)?.is_none_or(|chapter| chapter.title.is_empty()) {
        let text = format!("A title for the chapter of round {last}");
        lines.insert(0, Line::new(world, None, text, world.calendar.years(last), Place::Chapter(last)));
    }
    Ok(lines)
}

fn junctures(world: &World, next: &World) -> Vec<Line> {
    let now = advice::junctures_due(world);
    let mut later = advice::junctures_due(next);
    later.retain(|event| now.iter().all(|due| (due.society, due.target) != (event.society, event.target)));
    let line = |event: &Event, when: &str, place| {
        let causes: Vec<_> = event.topic.causes().iter().map(|cause| cause.label().to_lowercase()).collect();
        let whose = text::list(event.subjects().map(|subject| next.name(subject)));
        Line::new(world, event.actor(), whose, format!("{when}: {}", text::list(causes)), place)
            .marked(fact_words(event, next))
    };
    let cure = |event: &Event| match (event.society, event.target) {
        (Some(society), None) => Place::Society(society),
        (Some(society), other) => Place::Relation(society, other),
        _ => Tab::Round.into(),
    };
    let now = now.iter().map(|event| line(event, "Due now", Tab::Round.into()));
    now.chain(later.iter().map(|event| line(event, "Next round", cure(event)))).collect()
}

fn treaties(world: &World, edition: &Edition) -> Result<Vec<Line>> {
    let mut open: Vec<_> = world.open_treaties().collect();
    let is_played =
        |treaty: &Treaty| Side::BOTH.iter().flat_map(|side| treaty.side(*side)).any(|id| world.is_played(id));
    open.sort_by_key(|treaty| (!matches!(treaty.kind, TreatyKind::War | TreatyKind::CivilWar), !is_played(treaty)));
    let line = |treaty: &Treaty| {
        let kind = treaty.kind;
        let (society, other) = treaty.leaders(world.today);
        let since = format!("since {}", world.calendar.year(world.calendar.first_year(treaty.first_round)));
        let until = treaty.last_round.map(|last| format!("to round {last}")).unwrap_or_default();
        let bond = if treaty.stances.is_empty() {
            Change::Begin { kind, society, other }.describe(world)
        } else {
            treaty.parties(world)
        };
        let (text, detail) = match treaty_name(treaty, edition)?.as_str() {
            "" => (bond, dotted([&since, &until])),
            name => (name.into(), dotted([&bond, &since, &until])),
        };
        let line = Line::new(world, Some(society.into()), text, detail, Place::Relation(society, other));
        Ok(line.marked(fact_words(treaty, world)))
    };
    open.into_iter().map(line).collect()
}

fn ending(world: &World) -> Vec<Line> {
    let mut societies: Vec<_> = world.living().map(|society| society.id).collect();
    societies.sort_by_key(|&id| !world.is_played(id));
    let subjects = societies.into_iter().map(Subject::from).chain(world.persons.iter().map(|person| person.id.into()));
    let line = |subject: Subject| {
        let effects = world.values(subject)?.effects.iter().filter(|effect| effect.last_round == Some(world.today));
        let mut net = BTreeMap::new();
        for effect in effects {
            let key = (secret_words(&effect.secrecy, world), world.rules.name_of(&effect.attribute));
            *net.entry(key).or_insert(0) += effect.by;
        }
        let chip = |((secret, name), by): ((Option<String>, String), i32)| match secret {
            Some(words) => (format!("{name} {}: {words}", signed(by)), Tone::Secret),
            None => (format!("{name} {}", signed(by)), Tone::of(by)),
        };
        let chips: Vec<_> = net.into_iter().filter(|(_, by)| *by != 0).map(chip).collect();
        let line = Line::new(world, Some(subject), world.name(subject).into(), String::new(), subject.into());
        (!chips.is_empty()).then(|| Line { chips, ..line }.marked(subject_words(subject, world)))
    };
    subjects.filter_map(line).collect()
}

/// The oldest first.
fn ageing(world: &World) -> Vec<Line> {
    let mut old: Vec<_> =
        world.persons.iter().filter_map(|person| Some((advice::old_age(world, person)?, person))).collect();
    old.sort_by_key(|(age, _)| std::cmp::Reverse(*age));
    let line = |(age, person): (i32, &PersonSheet)| {
        let office =
            person.offices.iter().max_by_key(|it| (it.rules, it.first_year)).map_or("", |office| &office.title);
        let detail = dotted([office, person.society.map_or("", |home| world.name(home))]);
        Line::new(world, Some(person.id.into()), format!("{} is {age}", person.name), detail, Place::Person(person.id))
            .marked(subject_words(person.id, world))
            .marked(office_words(&person.offices, world))
    };
    old.into_iter().map(line).collect()
}

fn reminders(world: &World) -> Vec<Line> {
    let played = world.living().filter(|society| world.is_played(society.id));
    let all = played.flat_map(|society| advice::reminders(world, society.id));
    let others = all.filter(|reminder| matches!(reminder.concern, Concern::Upkeep | Concern::Overmighty));
    others
        .map(|it| {
            let mark = reminder_words(&it, world);
            Line::new(world, Some(it.about), it.text, String::new(), it.about.into()).marked(mark)
        })
        .collect()
}
