//! The forms for faiths, and a list of followings that can be changed in place.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::ask::{gone, or_none, societies};
use super::form::Form;
use super::{Ask, Message, Own, SheetView, run};
use crate::campaign::faith::{Command as Faiths, NewFaith};
use crate::campaign::society::{Command as Sheet, When};
use crate::campaign::{Command, Result};
use crate::chance::Seeded;
use crate::fudge::Level;
use crate::gui::screen::Place;
use crate::gui::view::{faith_options, following_options, secret_mark};
use crate::gui::widget::{body, ladder, line, link, muted};
use crate::world::{
    FactId, Faith, FaithId, FaithKind, Followers, Round, Secrecy, SocietyId, World, following_word, text,
};

#[derive(Clone, Debug, PartialEq)]
pub enum FaithAsk {
    New(Option<SocietyId>),
    Edit(FaithId),
    /// What is left out is chosen in the form.
    Follow(Option<FaithId>, Option<SocietyId>),
    Split(FaithId),
}

impl From<FaithAsk> for Ask {
    fn from(ask: FaithAsk) -> Self {
        Self::Faith(ask)
    }
}

impl FaithAsk {
    pub(super) fn form(self, world: &World) -> Result<Form> {
        let faith = |id| world.faith(id).ok_or_else(gone);
        Ok(match self {
            Self::New(cradle) => new(world, cradle),
            Self::Edit(id) => edit(faith(id)?),
            Self::Follow(faith, society) => follow(world, faith, society),
            Self::Split(id) => split(world, faith(id)?),
        })
    }
}

fn suggestions(world: &World, parent: Option<&Faith>, cradle: Option<SocietyId>) -> Vec<String> {
    let Some(cradle) = cradle.and_then(|id| world.society(id)).or(world.living().next()) else { return Vec::new() };
    let chance = &mut Seeded::of_text(&format!("{} {}", cradle.name, world.faiths.len()));
    let kind = parent.map_or(FaithKind::Faith, |it| it.kind);
    let mut names = Vec::<String>::new();
    for _ in 0..3 {
        let name = world.name_for_faith(kind, parent.is_some(), cradle, |new| names.iter().any(|it| it == new), chance);
        names.push(name);
    }
    names
}

fn levels() -> Vec<(Level, String)> {
    following_options().filter_map(|(level, words)| Some((level?, words))).collect()
}

fn new(world: &World, cradle: Option<SocietyId>) -> Form {
    let mut form = Form::new("A faith or movement", "It spreads by Convert, and of itself among neighbours.");
    let name = form.name("Name", "", suggestions(world, None, cradle));
    let kind = form.word("Kind", FaithKind::Faith);
    let cradle = cradle.or(world.living().next().map(|it| it.id));
    let cradle = form.beside().choice("Arises in", or_none("Nowhere yet", societies(world, None)), Some(cradle));
    let level = form.beside().choice("Following there", levels(), Some(Level::FAIR));
    let when = form.when(world);
    let standing = form.tick("It has long been there: say nothing of its founding", world.round == Round::FIRST);
    form.confirm("Add it", move |a| {
        Ok(Faiths::Add(NewFaith {
            name: name(a),
            kind: kind(a)?,
            cradle: cradle(a)?,
            level: level(a)?,
            standing: standing(a),
            when: when(a)?,
        }))
    })
}

fn edit(faith: &Faith) -> Form {
    let id = faith.id;
    let old = faith.clone();
    let mut form = Form::new(faith.name.clone(), "A correction, which holds in every round.");
    let (name, kind) = (form.line("Name", &faith.name), form.word("Kind", faith.kind));
    let secrecy = form.beside().secrecy(&faith.secrecy);
    form.other("Remove from the campaign", Sheet::Remove(FactId::Faith(id)));
    form.confirm("Keep it", move |a| {
        let mut steps = vec![Faiths::Edit { id, name: name(a), kind: kind(a)? }.into()];
        steps.extend((secrecy(a) != old.secrecy).then(|| Sheet::SetSecrecy(FactId::Faith(id), secrecy(a)).into()));
        Ok(Command::Batch(format!("change {}", text::running(&old.name)), steps))
    })
}

fn follow(world: &World, faith: Option<FaithId>, society: Option<SocietyId>) -> Form {
    let followers = world.followers();
    let now = followers.iter().find(|it| (Some(it.faith.id), Some(it.society)) == (faith, society));
    let mut form = Form::new("A following", "If it is a secret, the others go on believing what they did.");
    let faith = form.choice("Faith", faith_options(world), faith);
    let society = form.choice("In", societies(world, None), society);
    let first = now.map_or(world.rules.faiths.foothold, |it| it.level);
    let level = form.beside().choice("Following", following_options(), Some(Some(first)));
    let when = form.when_from(world, None, &now.map_or(Secrecy::PUBLIC, |it| kept_secrecy(it, world)));
    let told = form.tick("Tell of the change in the chronicle", false);
    form.confirm("Set it", move |a| {
        Ok(Faiths::Follow { faith: faith(a)?, society: society(a)?, level: level(a)?, told: told(a), when: when(a)? })
    })
}

fn split(world: &World, faith: &Faith) -> Form {
    let parent = faith.id;
    let largest = world.stronghold_of(parent);
    let hint = "A sect breaks away in one society, where its parent loses a step.";
    let mut form = Form::new(format!("A schism in {}", text::running(&faith.name)), hint);
    let name = form.name("Name of the sect", "", suggestions(world, Some(faith), largest));
    let society = form.choice("In", societies(world, None), largest);
    let level = form.beside().choice("Its following", or_none("One step below its parent", levels()), Some(None));
    let when = form.when(world);
    form.confirm("Record it", move |a| {
        Ok(Faiths::Split { parent, name: name(a), society: society(a)?, level: level(a)?, when: when(a)? })
    })
}

/// A new level would give away the secret that the present one rests on.
fn kept_secrecy(followers: &Followers, world: &World) -> Secrecy {
    let secret = followers.facts.iter().rfind(|it| it.secrecy.is_secret(world.today));
    secret.map_or(Secrecy::PUBLIC, |it| Secrecy { prepared: false, ..it.secrecy.clone() })
}

/// Whose followings a list has.
#[derive(Clone, Copy)]
pub enum FollowingsOf {
    Society(SocietyId),
    Faith(FaithId),
}

/// The largest first, and then those that are gone in secret.
pub fn followings<'a, T: Own>(view: &SheetView, world: &'a World, of: FollowingsOf) -> Column<'a, Message<T>> {
    let is_listed = |it: &Followers| match of {
        FollowingsOf::Society(id) => it.society == id,
        FollowingsOf::Faith(id) => it.faith.id == id,
    };
    let real: Vec<_> = world.followers().into_iter().filter(is_listed).collect();
    let mut seeming = world.followers_for(&Secrecy::PUBLIC);
    seeming.retain(|it| is_listed(it) && !real.iter().any(|real| (real.faith, real.society) == (it.faith, it.society)));
    let entry = |it: &Followers<'a>, level: Option<Level>| -> Element<'a, Message<T>> {
        let faith = it.faith.id;
        let society = it.society;
        let name = match of {
            FollowingsOf::Society(_) => link(it.faith.name.as_str(), Message::Go(Place::Faith(faith))),
            FollowingsOf::Faith(_) => link(world.name(society), Message::Go(Place::Society(society))),
        };
        let latest = world.followings.iter().rfind(|fact| (fact.faith, fact.society) == (faith, society));
        let known = match latest.filter(|_| level.is_none()) {
            Some(end) => world.who_knows(end),
            None => world.who_knows_followers(it),
        };
        let when = When { secrecy: kept_secrecy(it, world), ..view.when() };
        let set = |value| {
            run(Faiths::Follow { faith, society, level: Some(Level::clamped(value)), told: false, when: when.clone() })
        };
        let set: Option<&dyn Fn(i32) -> Message<T>> = if view.is_gm() { Some(&set) } else { None };
        let gauge = level.map(|level| ladder(level.value(), level.value(), set));
        let word = if level.is_some() { body(following_word(level)) } else { muted(following_word(level)) };
        let edit = view.offer("Edit", FaithAsk::Follow(Some(faith), Some(society)).into());
        let name = container(column![name, secret_mark(&known, world)]).width(Fill);
        line(row![name, gauge, word.width(76), edit]).into()
    };
    let rows = real.iter().map(|it| entry(it, Some(it.level))).chain(seeming.iter().map(|it| entry(it, None)));
    column(rows).spacing(4)
}
