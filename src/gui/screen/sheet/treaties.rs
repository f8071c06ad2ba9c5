//! The forms that begin, change and end a treaty or a war.

use super::ask::{last_rounds, or_none, societies};
use super::form::Form;
use crate::campaign::Command;
use crate::campaign::relation::{Command as Dealing, NewTreaty};
use crate::campaign::society::Command as Sheet;
use crate::campaign::war::Command as War;
use crate::world::{Duration, FactId, SocietyId, Treaty, TreatyKind, World};

pub fn begin(world: &World, kind: TreatyKind, one: Option<SocietyId>, other: Option<SocietyId>) -> Form {
    let mut form =
        Form::new("A treaty or war", "The first is the vassal, the attacker, or whoever lays the sanctions.");
    let name = form.line("Its name, if any", "");
    let kind = form.beside().word("Kind", kind);
    let one = form.choice("First party", societies(world, None), one);
    let other = form.beside().choice("Second party", societies(world, None), other);
    let terms = (1..=20).map(|rounds| (rounds, Duration::Rounds(rounds).to_string())).collect();
    let rounds = form.choice("Runs", or_none("Until it is ended", terms), Some(None));
    let when = form.when(world);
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

pub fn edit(world: &World, old: Treaty) -> Form {
    let mut form = Form::new(old.kind.to_string(), old.describe(world));
    let id = old.id;
    let name = form.line("Its name, if any", &old.name);
    let grounds = old.war_key().map(|_| form.line("What it is fought over, such as “the salt toll”", &old.grounds));
    let rounds = last_rounds(old.first_round.0..=world.today.max(old.last_round.unwrap_or(world.today)).0 + 20);
    let term = old.ended_by.is_none().then(|| form.choice("Runs", rounds, Some(old.last_round)));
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

pub fn end(world: &World, old: Treaty) -> Form {
    let title = if old.stances.is_empty() { "Bring it to an end" } else { "One peace for all" };
    let mut form = Form::new(title, old.describe(world));
    let when = form.when(world);
    form.confirm("End it", move |a| Ok(Dealing::End(old.id, when(a)?)))
}
