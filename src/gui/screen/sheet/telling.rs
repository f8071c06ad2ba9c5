//! The forms for the GM's own words: passages, threads and the names of ages.

use super::form::Form;
use crate::campaign::Command;
use crate::campaign::society::Command as Sheet;
use crate::campaign::telling::{Command as Telling, Text};
use crate::gui::view::hidden_by;
use crate::world::{Event, FactId, Refusal, Round, Secrecy, Subject, World, text};

pub fn note(world: &World, about: Option<Subject>) -> Form {
    let mut form = Form::new(format!("A passage for {}", world.years()), "Nobody sees it until you add it.");
    let text = form.prose("What happened", "");
    let secrecy = form.secrecy(&Secrecy::PUBLIC);
    let round = Some(world.round);
    form.confirm("Add it", move |a| match text(a) {
        text if text.trim().is_empty() => Err(Refusal::because("A passage needs some words.")),
        text => Ok(Telling::AddNote { text, about, round, secrecy: secrecy(a) }),
    })
}

pub fn thread(world: &World, about: Subject) -> Form {
    let mut form = Form::new("A story thread", "A loose end to come back to. It waits on the Desk.");
    let text = form.prose("What is left open", "");
    let secrecy = form.secrecy(&Secrecy::GM);
    let round = Some(world.round);
    form.confirm("Keep it", move |a| {
        Ok(Telling::AddThread { text: text(a), about: Some(about), round, secrecy: secrecy(a) })
    })
}

/// The ages that the chronicle has made become the GM's own along with this one, so that they stay as they are.
pub fn age(world: &World, ages: Vec<(Round, String)>, first: Round) -> Form {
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

pub fn passage(world: &World, old: Event, old_cover: String) -> Form {
    let id = old.id;
    let name = world.headline(&old);
    let mut hint = "Your words stand in the chronicle in place of ours. Rewording changes no value.".to_owned();
    if let Some(cause) = hidden_by(&old, world) {
        hint = format!("{hint} {cause}");
    }
    let mut form = Form::new(format!("{name}, {}", world.calendar.years(old.round)), hint);
    let (prose, title) = (form.prose("Passage", &old.prose), form.line("Title", &old.title));
    let year = form.year("The very year", old.year, world);
    let secrecy = form.beside().secrecy(&old.secrecy);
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
