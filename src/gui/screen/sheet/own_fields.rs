//! The GM's own fields on a sheet or a page, and the form for one.

use std::collections::BTreeSet;

use iced::widget::{Column, column, row};
use iced::{Element, Fill};

use super::form::Form;
use super::{Ask, Message, Own, SheetView};
use crate::campaign::own_field::Command as Fields;
use crate::campaign::society::{Command as Sheet, When};
use crate::campaign::{Command, Result};
use crate::edition::Edition;
use crate::edition::marks::{secret_words, with_words};
use crate::gui::view::secret_mark;
use crate::gui::widget::{body, muted, small, spread};
use crate::world::{FactId, FieldOwner, HeldField, OwnField, Refusal, Secrecy, Subject, World, text};

/// Of the names that a form suggests, and of the earlier values that it lists.
const LISTED: usize = 6;

/// Each name over its value, and then the offer of another.
pub fn own_fields<'a, T: Own>(
    view: &SheetView,
    world: &World,
    owner: FieldOwner,
    held: &'a [HeldField],
) -> Option<Column<'a, Message<T>>> {
    let one = |HeldField { latest, public }: &'a HeldField| -> Element<'a, Message<T>> {
        let value = if latest.value.is_empty() { muted("Nothing") } else { body(latest.value.as_str()) };
        let seeming = public.as_ref().filter(|it| it.value != latest.value);
        let seeming = seeming.map(|it| small(format!("To the others: {}", it.value)));
        let edit = view.offer("Edit", Ask::Field(owner, Some(latest.clone())));
        let head = spread(muted(latest.name.as_str()), row![edit]);
        column![head, value.width(Fill), secret_mark(&latest.secrecy, world), seeming].into()
    };
    let add = view.offer("Add a field", Ask::Field(owner, None));
    (view.is_gm() || !held.is_empty()).then(|| column(held.iter().map(one)).push(add).spacing(4))
}

/// The names that others of its sort have, and it has not.
fn suggestions(edition: &Edition, world: &World, owner: FieldOwner) -> Result<Vec<String>> {
    let sort = |owner: FieldOwner| owner.subject().map(|it| it.society().is_some());
    let alike = edition.fields_of_all(world.round, |it| sort(it.owner) == sort(owner))?;
    let used: BTreeSet<_> = alike.iter().map(|it| it.latest.name.as_str()).collect();
    let usual: &[&str] = match owner.subject() {
        Some(Subject::Society(_)) => &["Capital", "Motto", "Treasury"],
        Some(Subject::Person(_)) => &["Appearance", "Ambition"],
        None => &[],
    };
    let is_free = |name: &&str| !alike.iter().any(|it| it.latest.owner == owner && it.latest.is_named(name));
    let usual = usual.iter().copied().filter(|name| !used.contains(name));
    Ok(used.iter().copied().chain(usual).filter(is_free).take(LISTED).map(String::from).collect())
}

pub(super) fn form(edition: &Edition, world: &World, owner: FieldOwner, old: Option<OwnField>) -> Result<Form> {
    let (round, mut hint) = (world.round, format!("A new value holds from round {} on.", world.round));
    let set =
        move |name, value, secrecy| Fields::Set { owner, name, value, when: When { secrecy, ..When::in_round(round) } };
    let Some(old) = old else {
        let mut form = Form::new("A field of your own", hint);
        let name = form.name("Name", "", suggestions(edition, world, owner)?);
        let value = form.line("Value", "");
        let secrecy = form.secrecy(&Secrecy::PUBLIC);
        return Ok(form.confirm("Add it", move |a| match value(a) {
            value if value.trim().is_empty() => Err(Refusal::because("A field needs a value.")),
            value => Ok(set(name(a), value, secrecy(a))),
        }));
    };
    let values = edition.field_values(owner)?;
    let others = values.iter().rev().filter(|it| it.is_named(&old.name) && it.id != old.id).take(LISTED);
    for OwnField { value, first_round, secrecy, .. } in others {
        let value = if value.is_empty() { "nothing".into() } else { text::quoted(value) };
        hint += &with_words(
            &format!("\nFrom {}: {value}", world.calendar.years(*first_round)),
            secret_words(secrecy, world),
        );
    }
    let mut form = Form::new(old.name.clone(), hint);
    let (value, name) = (form.line("Value", &old.value), form.line("Name", &old.name));
    let secrecy = form.beside().secrecy(&old.secrecy);
    form.other("Remove", Fields::Remove(owner, old.name.clone()));
    form.other("Clear it now", set(old.name.clone(), String::new(), old.secrecy.clone()));
    Ok(form.confirm("Keep it", move |a| {
        let name = name(a);
        let value = value(a);
        let secrecy = secrecy(a);
        let rename = Fields::Rename { owner, old: old.name.clone(), new: name.clone() };
        let mut steps = Vec::from_iter((name != old.name).then(|| Command::from(rename)));
        // With a new value another audience is that of the new one alone.
        if value != old.value {
            steps.push(set(name, value, secrecy).into());
        } else if secrecy != old.secrecy {
            steps.push(Sheet::SetSecrecy(FactId::OwnField(old.id), secrecy).into());
        }
        Ok(Command::Batch(format!("change the field {}", old.name), steps))
    }))
}
