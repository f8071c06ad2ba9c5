//! Every form that the sheets can open, and those for effects, treaties and words.

use super::form::{Form, Reading};
use super::{FaithAsk, LandAsk, forces, lives, turns};
use crate::campaign::relation::{Command as Dealing, NewTreaty};
use crate::campaign::society::{Command as Sheet, When};
use crate::campaign::telling::{Command as Telling, Text};
use crate::campaign::war::Command as War;
use crate::campaign::{Command, Result};
use crate::edition::{Edition, marks::marked_name};
use crate::fudge::signed;
use crate::gui::view::hidden_by;
use crate::world::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Ask {
    Found,
    Society(SocietyId),
    Split(SocietyId),
    Merge(SocietyId),
    Fate(SocietyId),
    Flag(SocietyId),
    Rename(Subject),
    Remove(Subject),
    NewPerson(Option<SocietyId>, Option<PersonId>),
    Person(PersonId),
    Death(PersonId),
    Succession(PersonId),
    Appoint(PersonId),
    Office(Office),
    Kin(PersonId),
    NewTrait(PersonId),
    Trait(Trait),
    NewEffect(Subject, AttrKey),
    Effect(Effect),
    NewTreaty(TreatyKind, Option<SocietyId>, Option<SocietyId>),
    Treaty(Treaty),
    EndTreaty(Treaty),
    JoinWar(Treaty, Side),
    LeaveWar(Treaty, SocietyId),
    /// A new one, or one that the society has.
    Asset(SocietyId, Option<Asset>),
    NewArmy(SocietyId),
    MainArmy(SocietyId),
    Army(Formation),
    Note(Option<Subject>),
    Passage(EventId),
    Thread(Subject),
    /// All the ages as they stand, and the first round of the one to change.
    Age(Vec<(Round, String)>, Round),
    Land(LandAsk),
    Faith(FaithAsk),
    /// A new field of the GM's own, or one that is there.
    Field(FieldOwner, Option<OwnField>),
}

impl Ask {
    pub(super) fn form(&self, edition: &Edition, world: &World) -> Result<Form> {
        let society = |id| world.society(id).ok_or_else(gone);
        let person = |id| -> Result<PersonSheet> { Ok(edition.person(id, world.round)?.ok_or_else(gone)?) };
        let name = |subject| -> Result<String> { Ok(edition.name_in(subject, world.round)?.ok_or_else(gone)?) };
        Ok(match self.clone() {
            Self::Land(ask) => ask.form(edition, world)?,
            Self::Faith(ask) => ask.form(world)?,
            Self::Field(owner, old) => super::own_fields::form(edition, world, owner, old)?,
            Self::Found => turns::found(world),
            Self::Society(id) => turns::details(world, society(id)?),
            Self::Split(id) => turns::split(world, society(id)?),
            Self::Merge(id) => turns::merge(world, society(id)?),
            Self::Fate(id) => turns::fate(world, society(id)?),
            Self::Flag(id) => turns::flag(world, society(id)?),
            Self::Rename(subject) => turns::rename(world, subject, &name(subject)?),
            Self::Remove(subject) => turns::remove(subject, &name(subject)?),
            Self::NewPerson(home, parent) => lives::add(world, home, parent),
            Self::Person(id) => lives::details(world, &person(id)?),
            Self::Death(id) => lives::passing(edition, world, &person(id)?, true)?,
            Self::Succession(id) => lives::passing(edition, world, &person(id)?, false)?,
            Self::Appoint(id) => lives::appoint(world, &person(id)?),
            Self::Office(office) => lives::office(world, &office),
            Self::Kin(id) => lives::kin(edition, world, &person(id)?)?,
            Self::NewTrait(id) => lives::gift(world, id, None),
            Self::Trait(held) => lives::gift(world, held.person, Some(held)),
            Self::NewEffect(subject, key) => new_effect(world, subject, key),
            Self::Effect(old) => effect(world, old),
            Self::NewTreaty(kind, one, other) => new_treaty(world, kind, one, other),
            Self::Treaty(old) => treaty(world, old),
            Self::EndTreaty(old) => {
                let title = if old.stances.is_empty() { "Bring it to an end" } else { "One peace for all" };
                let mut form = Form::new(title, old.describe(world));
                let when = form.when(world);
                form.confirm("End it", move |a| Ok(Dealing::End(old.id, when(a)?)))
            }
            Self::JoinWar(war, side) => forces::join(world, &war, side),
            Self::LeaveWar(war, id) => forces::leave(world, &war, id),
            Self::Asset(id, old) => forces::asset(world, id, old),
            Self::NewArmy(id) => forces::new_army(world, id),
            Self::MainArmy(id) => forces::main_army(world, society(id)?),
            Self::Army(old) => forces::army(world, old),
            Self::Note(about) => {
                let mut form =
                    Form::new(format!("A passage for {}", world.years()), "Nobody sees it until you add it.");
                let (text, secrecy, round) =
                    (form.prose("What happened", ""), form.secrecy(&Secrecy::PUBLIC), Some(world.round));
                form.confirm("Add it", move |a| match text(a) {
                    text if text.trim().is_empty() => Err(Refusal::because("A passage needs some words.")),
                    text => Ok(Telling::AddNote { text, about, round, secrecy: secrecy(a) }),
                })
            }
            Self::Passage(id) => passage(world, edition.event(id)?.ok_or_else(gone)?, edition.cover_story(id)?),
            Self::Age(ages, first) => age(world, ages, first),
            Self::Thread(about) => {
                let mut form = Form::new("A story thread", "A loose end to come back to. It waits on the Desk.");
                let (text, secrecy, round) =
                    (form.prose("What is left open", ""), form.secrecy(&Secrecy::GM), Some(world.round));
                form.confirm("Keep it", move |a| {
                    Ok(Telling::AddThread { text: text(a), about: Some(about), round, secrecy: secrecy(a) })
                })
            }
        })
    }
}

pub(super) fn gone() -> Refusal {
    Refusal::because("That is no longer in the campaign.")
}

pub(super) fn societies(world: &World, but: Option<SocietyId>) -> Vec<(SocietyId, String)> {
    world.living().filter(|it| Some(it.id) != but).map(|it| (it.id, marked_name(it.id, world))).collect()
}

/// The same options after one for none.
pub(super) fn or_none<T>(none: &str, options: Vec<(T, String)>) -> Vec<(Option<T>, String)> {
    [(None, none.into())].into_iter().chain(options.into_iter().map(|(it, name)| (Some(it), name))).collect()
}

fn size(form: &mut Form, by: i32, lasts: Duration) -> (Reading<i32>, Reading<Duration>) {
    let steps = (-4..=4).rev().filter(|step| *step != 0).chain((by.abs() > 4 || by == 0).then_some(by));
    let mut spans: Vec<_> = (0..=10).map(Duration::Rounds).chain([Duration::Permanent]).collect();
    if !spans.contains(&lasts) {
        spans.push(lasts);
    }
    let by = form.choice("Steps", steps.map(|step| (step, signed(step))), Some(by));
    (by, form.beside().choice("Lasts", spans.into_iter().map(|span| (span, span.to_string())), Some(lasts)))
}

fn new_effect(world: &World, subject: Subject, key: AttrKey) -> Form {
    let mut form =
        Form::new(format!("An effect on {}", world.rules.name_of(&key)), format!("From round {} on.", world.round));
    let label = form.line("Cause", "");
    let ((by, lasts), secrecy, round) =
        (size(&mut form, 1, Duration::Rounds(1)), form.secrecy(&Secrecy::PUBLIC), world.round);
    form.confirm("Add it", move |a| {
        let when = When { secrecy: secrecy(a), ..When::in_round(round) };
        Ok(Sheet::Impose { subject, attribute: key.clone(), by: by(a)?, duration: lasts(a)?, label: label(a), when })
    })
}

fn effect(world: &World, old: Effect) -> Form {
    let (id, first) = (old.id, old.first_round);
    let mut form =
        Form::new(format!("An effect on {}", world.rules.name_of(&old.attribute)), format!("From round {first} on."));
    let label = form.line("Cause", &old.label);
    let lasts =
        old.last_round.map_or(Duration::Permanent, |last| Duration::Rounds((last.0 + 1 - first.0).unsigned_abs()));
    let ((by, lasts), secrecy) = (size(&mut form, old.by, lasts), form.secrecy(&old.secrecy));
    form.other("Remove", Sheet::Remove(FactId::Effect(id)));
    form.other("End it now", Sheet::EndEffect(id, Some(world.round)));
    form.confirm("Keep it", move |a| {
        let edit = Sheet::EditEffect { id, by: by(a)?, duration: lasts(a)?, label: label(a) };
        Ok(Command::Batch(
            "change an effect".into(),
            vec![edit.into(), Sheet::SetSecrecy(FactId::Effect(id), secrecy(a)).into()],
        ))
    })
}

fn new_treaty(world: &World, kind: TreatyKind, one: Option<SocietyId>, other: Option<SocietyId>) -> Form {
    let mut form =
        Form::new("A treaty or war", "The first is the vassal, the attacker, or whoever lays the sanctions.");
    let (name, kind) = (form.line("Its name, if any", ""), form.beside().word("Kind", kind));
    let one = form.choice("First party", societies(world, None), one);
    let other = form.beside().choice("Second party", societies(world, None), other);
    let terms = (1..=20).map(|rounds| (rounds, Duration::Rounds(rounds).to_string())).collect();
    let (rounds, when) = (form.choice("Runs", or_none("Until it is ended", terms), Some(None)), form.when(world));
    let grounds = form.line("If it is a war, what it is fought over", "");
    let standing = form.tick("It stood already: say nothing of its start in the chronicle", false);
    let at_war = world.open_treaties().any(|it| it.kind == TreatyKind::War);
    let reconciles = at_war.then(|| form.tick("A treaty, alliance or vassalage ends any war between the two", true));
    form.confirm("Begin it", move |a| {
        let other = if kind(a)? == TreatyKind::CivilWar { None } else { Some(other(a)?) };
        let new = NewTreaty::new(kind(a)?, one(a)?, other);
        let grounds = if new.kind == TreatyKind::War { grounds(a) } else { String::new() };
        let new =
            NewTreaty { name: name(a), grounds, rounds: rounds(a)?, standing: standing(a), when: when(a)?, ..new };
        let is_friendly = matches!(new.kind, TreatyKind::Alliance | TreatyKind::Pact | TreatyKind::Vassalage);
        let ends_war = is_friendly && reconciles.as_ref().is_some_and(|ticked| ticked(a));
        Ok(if ends_war { Dealing::BeginInPeace(new) } else { Dealing::Begin(new) })
    })
}

fn treaty(world: &World, old: Treaty) -> Form {
    let (mut form, id) = (Form::new(old.kind.to_string(), old.describe(world)), old.id);
    let name = form.line("Its name, if any", &old.name);
    let grounds = old.war_key().map(|_| form.line("What it is fought over, such as “the salt toll”", &old.grounds));
    let rounds = (old.first_round.0..=world.today.max(old.last_round.unwrap_or(world.today)).0 + 20).map(Round);
    let rounds = rounds.map(|round| (round, format!("To the close of round {round}"))).collect();
    let term =
        old.ended_by.is_none().then(|| form.choice("Runs", or_none("Until it is ended", rounds), Some(old.last_round)));
    let secrecy = form.secrecy(&old.secrecy);
    form.other("Remove", Sheet::Remove(FactId::Treaty(id)));
    form.confirm("Keep it", move |a| {
        let mut steps = vec![Dealing::Name(id, name(a)).into()];
        steps.extend(grounds.as_ref().map(|words| War::SetGrounds(id, words(a)).into()));
        steps.extend(term.as_ref().map(|term| term(a)).transpose()?.map(|last| Dealing::SetTerm(id, last).into()));
        steps.extend((secrecy(a) != old.secrecy).then(|| Sheet::SetSecrecy(FactId::Treaty(id), secrecy(a)).into()));
        Ok(Command::Batch("edit a treaty".into(), steps))
    })
}

/// The ages that the chronicle has made become the GM's own along with this one, so that they stay as they are.
fn age(world: &World, ages: Vec<(Round, String)>, first: Round) -> Form {
    let (own, others): (Vec<_>, Vec<_>) = ages.into_iter().partition(|(round, _)| *round == first);
    let mut form = Form::new("An age", "It lasts until the next begins. Every player reads its name.");
    let name = form.line("Its name", own.first().map_or("", |(_, name)| name));
    let free = (1..=world.today.0).map(Round).filter(|round| others.iter().all(|(taken, _)| taken != round));
    let free = free.map(|round| (round, format!("Round {round} · {}", world.calendar.years(round))));
    let begins = form.choice("It begins in", free, Some(first));
    let kept = others.into_iter().chain([(first, String::new())]);
    let kept: Vec<Command> = kept.map(|(round, name)| Telling::NameAge(round, name).into()).collect();
    form.other("Remove", Command::Batch("remove an age".into(), kept.clone()));
    form.confirm("Keep it", move |a| {
        let named = Telling::NameAge(begins(a)?, text::name("An age", &name(a))?);
        Ok(Command::Batch("edit an age".into(), kept.iter().cloned().chain([named.into()]).collect()))
    })
}

fn passage(world: &World, old: Event, old_cover: String) -> Form {
    let (id, name) = (old.id, world.headline(&old));
    let mut hint = "Your words stand in the chronicle in place of ours. Rewording changes no value.".to_owned();
    if let Some(cause) = hidden_by(&old, world) {
        hint = format!("{hint} {cause}");
    }
    let mut form = Form::new(format!("{name}, {}", world.calendar.years(old.round)), hint);
    let (prose, title) = (form.prose("Passage", &old.prose), form.line("Title", &old.title));
    let (year, secrecy) = (form.year("The very year", old.year, world), form.beside().secrecy(&old.secrecy));
    let cover = form.line("If it is secret: what everybody else is told", &old_cover);
    form.other("Take it out of history", Sheet::Remove(FactId::Event(id)));
    form.confirm("Keep it", move |a| {
        let texts = [
            (Text::Prose(id), prose(a), &old.prose),
            (Text::Title(id), title(a), &old.title),
            (Text::Cover(id), cover(a), &old_cover),
        ];
        let changed = texts.into_iter().filter(|(_, new, old)| new != *old);
        let mut steps: Vec<_> = changed.map(|(which, text, _)| Telling::Write(which, text)).collect();
        steps.extend(Some(year(a)?).filter(|year| *year != old.year).map(|year| Telling::SetYear(id, year)));
        steps.extend((secrecy(a) != old.secrecy).then(|| Telling::SetSecrecy(id, secrecy(a))));
        Ok(Command::Batch(format!("reword {name}"), steps.into_iter().map(Into::into).collect()))
    })
}
