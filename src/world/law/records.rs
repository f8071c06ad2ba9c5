//! The laws of each kind of record.

use std::ops::RangeInclusive;

use super::{Lawful, Reference, Scrutiny};
use crate::world::duel::{Duel, DuelMove, Sitter};
use crate::world::illustration::Illustration;
use crate::world::land::Province;
use crate::world::scene::{Part, Ranks, Staging, Tally, TurnRecord};
use crate::world::{
    Age, Asset, Change, Chapter, Claim, Condition, Consequence, DatedDetail, Detail, Effect, Event, Faith, Flag,
    FlagKind, Following, Formation, Header, Holding, Kin, LONGEST_PROJECT, Landmark, Map, Modifier, Office, OwnField,
    Person, Player, ProvinceName, Rating, Relation, Round, Session, Society, Source, Stance, Status, Strength, Sway,
    Thread, Trait, Treaty, TreatyKind,
};

/// Of an effect or a modifier. The whole ladder has 8.
const STEPS: RangeInclusive<i32> = -100..=100;
/// For numbers that only count up, or are sums. It leaves room to add to them.
const PLAUSIBLE: RangeInclusive<i32> = -100_000_000..=100_000_000;

/// `laws! { |record, scrutiny| Type => { … } }` implements [`Lawful`] for each type.
macro_rules! laws {
    (|$it:ident, $law:ident| $($type:ty => $body:block)+) => {$(
        impl Lawful for $type {
            fn submit_to(&self, $law: &mut Scrutiny) {
                let $it = self;
                $body
            }
        }
    )+};
}

laws! { |it, law|
    Header => {
        law.name("title", &it.title);
        law.line("subtitle", &it.subtitle);
        law.number("round", it.round, Round::FIRST..=Round::LAST);
        law.end("last drafted round", it.drafted);
        law.prose("folder of templates", &it.templates);
        law.passes(it.calendar.check());
        it.calendar.paces.iter().for_each(|pace| law.round(pace.first_round));
        for era in [&it.calendar.before, &it.calendar.after] {
            law.prose("era", era);
            law.leniently(|law| law.line("era", era));
        }
    }
    Player => {
        law.name("name", &it.name);
        law.require(!["gm", "players"].contains(&it.name.to_lowercase().as_str()), "its name is that of an audience");
    }
    Session => {
        law.round(it.round);
        law.prose("log", &it.notes);
    }
    Age => {
        law.round(it.first_round);
        law.line("name", &it.name);
    }
    Chapter => {
        law.round(it.round);
        law.line("title", &it.title);
        law.prose("opening", &it.opening);
    }
    Society => {
        law.round(it.first_round);
        law.name("name", &it.name);
        law.prose("note", &it.notes);
    }
    Person => {
        law.round(it.first_round);
        law.end("last round", it.last_round);
        law.years(it.born, it.died);
        law.name("name", &it.name);
        law.prose("note", &it.notes);
    }
    Event => {
        law.round(it.round);
        law.years(it.year, None);
        law.line("title", &it.title);
        law.prose("passage", &it.prose);
        it.incidentals.iter().for_each(|incidental| law.prose("incidental", incidental));
        law.number("position", it.position, PLAUSIBLE);
        law.number("number of slots", it.slots, 0..=100);
        law.number("number of rerolls", it.attempt, 0..=PLAUSIBLE.end().unsigned_abs());
        roll(it, law);
        order(it, law);
        // A split that is taken back takes its society with it, whatever change is still waiting to name that.
        let named = |law: &mut Scrutiny| it.changes().for_each(|change| references(change, law));
        if it.status == Status::Accepted { named(law) } else { law.leniently(named) }
    }
    Consequence => {
        match &it.change {
            Change::Effect { by, .. } => law.number("number of steps", *by, STEPS),
            Change::Asset { benefit, .. } => {
                law.prose("text", &benefit.name);
                law.number("bonus", benefit.by, STEPS);
            }
            Change::Formation { strength: new, .. } | Change::Detail { detail: Detail::Strength(new), .. } => {
                strength(*new, law)
            }
            Change::Following { sway: new, .. } => sway(*new, law),
            Change::Split { name: words, .. }
            | Change::Faith { name: words, .. }
            | Change::Town { name: words, .. }
            | Change::Mark { name: words, .. }
            | Change::Thread { text: words, .. }
            | Change::Detail { detail: Detail::Name(words) | Detail::Style(words) | Detail::Agency(words), .. } => {
                law.prose("text", words)
            }
            _ => {}
        }
        it.edits.iter().flat_map(|edits| &edits.words).for_each(|words| law.prose("text", words));
    }
    DatedDetail => {
        law.round(it.first_round);
        match &it.detail {
            Detail::Name(name) => law.name("name", name),
            Detail::Style(style) => law.line("style", style),
            Detail::Agency(agency) => {
                law.prose("ruling agency", agency);
                law.leniently(|law| law.line("ruling agency", agency));
            }
            Detail::Strength(new) => strength(*new, law),
            Detail::Player(player) => law.refers_to(player.map(Reference::Player)),
            Detail::Home(home) => law.refers_to(home.map(|home| Reference::Subject(home.into()))),
            _ => {}
        }
    }
    Rating => {
        law.round(it.first_round);
        law.name("attribute", it.attribute.as_str());
    }
    Effect => {
        law.span(it.first_round, it.last_round);
        law.name("attribute", it.attribute.as_str());
        law.line("label", &it.label);
        law.number("number of steps", it.by, STEPS);
    }
    Relation => { law.round(it.first_round) }
    Treaty => {
        law.span(it.first_round, it.last_round);
        law.end("term", it.term);
        law.line("cause", &it.grounds);
        law.line("name", &it.name);
        let has_its_parties = it.other != Some(it.society) && it.other.is_none() == (it.kind == TreatyKind::CivilWar);
        law.require(has_its_parties, "a civil war has one society, and all else needs two different ones");
    }
    Flag => {
        law.round(it.round);
        let has_its_parties = it.other != Some(it.society) && it.other.is_some() == (it.kind == FlagKind::Meddling);
        law.leniently(|law| law.require(has_its_parties, "meddling is by another society, and no other flag has one"));
    }
    // Its rounds follow from its years, which may lie before the campaign or far ahead.
    Office => {
        law.end("first round", Some(it.first_round));
        law.end("last round", it.last_round);
        law.years(Some(it.first_year), it.last_year);
        law.name("title", &it.title);
    }
    Kin => {
        law.round(it.first_round);
        law.require(it.person != it.relative, "it ties somebody to themselves");
    }
    Trait => {
        law.span(it.first_round, it.last_round);
        law.name("name", &it.name);
        law.number("number of dots", it.dots, 0..=5);
    }
    Thread => {
        law.span(it.first_round, it.last_round);
        law.prose("text", &it.text);
    }

    Map => { law.round(it.first_round) }
    Province => { law.name("name", &it.name) }
    Holding => { law.round(it.first_round) }
    Claim => { law.span(it.first_round, Some(it.last_round)) }
    ProvinceName => {
        law.round(it.first_round);
        law.name("name", &it.name);
    }
    Landmark => {
        law.round(it.first_round);
        law.name("name", &it.name);
        law.require(it.at.iter().all(|at| at.is_finite()), "it lies on no map");
    }

    Asset => {
        law.span(it.first_round, it.last_round);
        law.name("name", &it.benefit.name);
        law.number("bonus", it.benefit.by, STEPS);
        it.benefit.helps.iter().for_each(|preset| law.name("preset", preset));
    }
    Formation => {
        law.round(it.first_round);
        law.name("name", &it.name);
        strength(it.strength, law);
    }
    Faith => {
        law.round(it.first_round);
        law.name("name", &it.name);
        law.require(it.parent != Some(it.id), "it split from itself");
    }
    OwnField => {
        law.round(it.first_round);
        law.name("name", &it.name);
        law.line("value", &it.value);
    }
    Following => {
        law.round(it.first_round);
        sway(it.sway, law);
    }
    Stance => {
        law.round(it.first_round);
        law.round(it.war.round);
    }

    Illustration => {
        law.round(it.first_round);
        [("name", &it.name), ("caption", &it.caption), ("credit", &it.credit)].iter().for_each(|it| law.line(it.0, it.1));
    }

    Duel => {
        law.passes(it.setup.check());
        let has_its_faces = it.game.pools.iter().all(|pool| pool.highest() <= Some(it.setup.sides.get()));
        law.require(it.game.sides == it.setup.sides && has_its_faces, "its dice are not those that it began with");
        law.line("antagonist", &it.antagonist_name);
        [&it.strengths, &it.stakes, &it.opening].into_iter().for_each(|text| law.prose("text", text));
        for sitter in &it.sitters {
            if let Sitter::Player(name) = sitter {
                law.name("player's name", name);
            }
        }
    }
    DuelMove => {
        law.number("number", it.number, 1..=PLAUSIBLE.end().unsigned_abs());
        law.prose("detail", &it.detail);
    }
    Staging => { law.require(it.deck.is_whole(), "it does not have each of the 54 cards once") }
    Part => { [&it.opening, &it.aim, &it.place].into_iter().for_each(|text| law.line("place or aim", text)) }
    TurnRecord => {
        law.line("place", &it.turn.place);
        [&it.turn.intent, &it.turn.telling].into_iter().chain(&it.turn.keywords).for_each(|text| law.prose("text", text));
    }
    Ranks => {
        law.round(it.first_round);
        law.line("rank", &it.standing);
    }
    Tally => {
        law.round(it.first_round);
        [it.redraws, it.misfortune, it.fortune].into_iter().for_each(|gain| law.number("gain", gain, -255..=255));
    }
}

fn roll(event: &Event, law: &mut Scrutiny) {
    let sum = event.verdict.as_ref().and_then(|verdict| verdict.sum.as_ref());
    let declared = event.check.iter().flat_map(|check| &check.modifiers);
    for Modifier { name, by, source } in declared.chain(sum.iter().flat_map(|sum| &sum.modifiers)) {
        law.prose("modifier's name", name);
        law.number("modifier", *by, STEPS);
        let lender = match *source {
            Source::Ability(person) => Some(Reference::Subject(person.into())),
            Source::Ally(society) => Some(Reference::Subject(society.into())),
            Source::Duel(story) | Source::Scene(story) => Some(Reference::Event(story)),
            _ => None,
        };
        law.leniently(|law| law.refers_to(lender));
    }
    let Some(sum) = sum else { return };
    for term in [&sum.skill, &sum.task] {
        law.prose("roll's term", &term.name);
        law.number("roll's term", term.value, PLAUSIBLE);
    }
    law.leniently(|law| law.refers_to(sum.inputs.iter().map(|input| Reference::Subject(input.subject))));
}

fn strength(strength: Option<Strength>, law: &mut Scrutiny) {
    if let Some(Strength { force, size }) = strength {
        law.number("Force", force, STEPS);
        law.number("Size", size, STEPS);
    }
}

fn sway(sway: Sway, law: &mut Scrutiny) {
    if let Sway::By(steps) = sway {
        law.number("number of steps", steps, STEPS);
    }
}

fn order(event: &Event, law: &mut Scrutiny) {
    law.prose("order", &event.order);
    law.prose("reply", &event.reply);
    if let Some(Condition::Words(words)) = &event.condition {
        law.prose("condition", words);
    }
    if let Some(project) = event.project {
        law.number("project's length", project.of, 1..=LONGEST_PROJECT);
        law.number("part of its project", project.part, 1..=LONGEST_PROJECT + 1);
        law.number("project's total", project.before.unwrap_or(0), PLAUSIBLE);
    }
    law.leniently(|law| event.result_secrecy.iter().for_each(|result| law.secrecy(&result.0)));
}

fn references(change: &Change, law: &mut Scrutiny) {
    law.refers_to(change.subjects().into_iter().map(Reference::Subject));
    law.refers_to(change.provinces().iter().copied().map(Reference::Province));
    law.refers_to(change.faith().map(Reference::Faith));
    if let Change::Discover { event, .. } = change {
        law.leniently(|law| law.refers_to([Reference::Event(*event)]));
    }
}
