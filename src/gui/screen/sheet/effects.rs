//! The forms for an effect on an attribute.

use super::ask::duration_of;
use super::form::{Checked, Form};
use crate::campaign::Command;
use crate::campaign::society::{Command as Sheet, When};
use crate::fudge::signed;
use crate::world::{AttrKey, Duration, Effect, FactId, Secrecy, Subject, World};

fn size(form: &mut Form, by: i32, lasts: Duration) -> (Checked<i32>, Checked<Duration>) {
    let steps = (-4..=4).rev().filter(|step| *step != 0).chain((by.abs() > 4 || by == 0).then_some(by));
    let mut spans: Vec<_> = (0..=10).map(Duration::Rounds).chain([Duration::Permanent]).collect();
    if !spans.contains(&lasts) {
        spans.push(lasts);
    }
    let by = form.choice("Steps", steps.map(|step| (step, signed(step))), Some(by));
    (by, form.beside().choice("Lasts", spans.into_iter().map(|span| (span, span.to_string())), Some(lasts)))
}

pub fn add(world: &World, subject: Subject, key: AttrKey) -> Form {
    let mut form =
        Form::new(format!("An effect on {}", world.rules.name_of(&key)), format!("From round {} on.", world.round));
    let label = form.line("Cause", "");
    let (by, lasts) = size(&mut form, 1, Duration::Rounds(1));
    let secrecy = form.secrecy(&Secrecy::PUBLIC);
    let round = world.round;
    form.confirm("Add it", move |a| {
        let when = When { secrecy: secrecy(a), ..When::in_round(round) };
        Ok(Sheet::Impose { subject, attribute: key.clone(), by: by(a)?, duration: lasts(a)?, label: label(a), when })
    })
}

pub fn edit(world: &World, old: Effect) -> Form {
    let id = old.id;
    let first = old.first_round;
    let mut form =
        Form::new(format!("An effect on {}", world.rules.name_of(&old.attribute)), format!("From round {first} on."));
    let label = form.line("Cause", &old.label);
    let lasts = duration_of(first, old.last_round);
    let (by, lasts) = size(&mut form, old.by, lasts);
    let secrecy = form.secrecy(&old.secrecy);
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
