//! The state of the world at the book's end: how each society stands, its fortunes, its friends and foes, and the wars.

use std::cmp::Reverse;

use super::Sources;
use super::rolls::table;
use crate::chronicle::Templates;
use crate::chronicle::document::{Block, Bond, Chart, Part, Series, Span, Standing, Style, Text, Tie, Web};
use crate::chronicle::sift::fortunes::Fortunes;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::word::narrator::Narrator;
use crate::chronicle::word::prose::{self, curled, sentence};
use crate::chronicle::word::secrets::who_knows;
use crate::chronicle::word::voice::{Cues, Voice};
use crate::world::ruleset::Group;
use crate::world::text::{list, running};
use crate::world::{AttrKey, Fact, Pair, Role, Round, Side, SocietyId, SocietySheet, Treaty, TreatyKind, World};

/// A longer run of rounds is drawn as means, which show its shape better than the noise would.
const MOST_POINTS: usize = 80;
const MOST_IN_WEB: usize = 16;

pub fn state_of_the_world(sources: &mut Sources) -> Option<Part> {
    let (world, only) = (sources.world, sources.only);
    let fortunes = Fortunes::of(sources.record.history, |_| true);
    let mut societies: Vec<&SocietySheet> =
        world.societies.iter().filter(|it| only.is_none_or(|id| id == it.id)).collect();
    societies.sort_by_key(|society| (society.fallen, !world.is_played(society.id)));
    let groups = groups(world);
    let all: Vec<&AttrKey> = groups[..2].iter().flat_map(|(_, keys)| keys).copied().collect();
    let course = |society: &SocietySheet, keys: &[&AttrKey], first: Round| {
        let values = fortunes.mean(society.id, keys, first.max(society.record.first_round), world.round);
        let means = values.chunks(values.len().div_ceil(MOST_POINTS).max(1));
        means.map(|run| run.iter().sum::<f32>() / run.len() as f32).collect::<Vec<f32>>()
    };
    let first = sources.first;
    let standings = societies.iter().map(|society| Standing {
        arms: society.record.arms.clone(),
        name: Span::plain(curled(&society.name)).naming(sources.cast.heading(society.id)),
        summary: prose::spans(&summary(sources, society)),
        fortunes: if society.fallen { Vec::new() } else { course(society, &all, first) },
    });
    let mut blocks = vec![Block::Roll(standings.collect())];
    let voice = &mut sources.voice;
    if let Some(web) = web(voice, world, only) {
        blocks.extend([Block::Heading(voice.word("web")), Block::Web(web)]);
    }
    let charted =
        societies.iter().filter(|society| !society.fallen && first.max(society.record.first_round) < world.round);
    let charts: Vec<Chart> = charted
        .map(|society| Chart {
            title: curled(&society.name),
            arms: Some(society.record.arms.clone()),
            from: world.calendar.year(world.calendar.first_year(first.max(society.record.first_round))),
            to: world.calendar.year(world.calendar.first_year(world.round)),
            levels: [(-2.0, "chart.low"), (0.0, "chart.middle"), (2.0, "chart.high")]
                .map(|(at, key)| (at, voice.word(key)))
                .into(),
            series: (groups.iter().filter(|(_, keys)| !keys.is_empty()))
                .map(|(label, keys)| Series { label: voice.word(label), values: course(society, keys, first) })
                .collect(),
        })
        .collect();
    if !charts.is_empty() {
        blocks.extend([Block::Heading(voice.word("fortunes")), Block::Charts(charts)]);
    }
    let threads = world
        .threads
        .iter()
        .filter(|it| only.is_none_or(|id| it.about.and_then(|about| world.home(about)) == Some(id)));
    let threads: Vec<Text> = threads.map(|it| marked(voice, world, it, sentence(&it.text))).collect();
    if !threads.is_empty() {
        blocks.extend([Block::Heading(voice.word("threads")), Block::List(threads)]);
    }
    let year = if world.round < world.today {
        world.calendar.last_year(world.round)
    } else {
        world.calendar.first_year(world.round)
    };
    let cues = (world as &dyn Setting).cues(only, None, None).naming("year", &world.calendar.year(year));
    let title = voice.label(if only.is_some() { "world.own" } else { "world" }, &cues);
    sources.back_matter(title, blocks).filter(|_| !societies.is_empty())
}

/// A line of back matter, with a word on who knows it if it is a secret.
pub fn marked(voice: &mut Voice, world: &World, fact: &impl Fact, markup: String) -> Text {
    let secrecy = &world.who_knows(fact);
    let mut text = prose::spans(&markup);
    if !secrecy.is_public(world.today) {
        text.push(Span::styled(format!(" ({})", who_knows(voice, world, secrecy)), Style::ITALIC));
    }
    text
}

/// The lines of a chart. The first two make up a society's fortune.
fn groups(world: &World) -> [(&'static str, Vec<&AttrKey>); 3] {
    let keys = |group| {
        let is_charted = |key: &&AttrKey| {
            let name = key.to_string();
            world.rules.key_of(Role::Scope) != Some(*key) && (!name.contains('.') || name.ends_with(".prevalence"))
        };
        world.rules.group(group).map(|attribute| &attribute.key).filter(is_charted).collect()
    };
    [
        ("chart.political", keys(Group::Political)),
        ("chart.societal", keys(Group::Societal)),
        ("chart.cultural", keys(Group::Cultural)),
    ]
}

/// "Rich, but unloved. Under Queen Ada."
pub fn summary(sources: &mut Sources, society: &SocietySheet) -> String {
    let world = sources.world;
    let voice = &mut sources.voice;
    let at: &dyn Setting = world;
    let mut sentences = Vec::new();
    if society.fallen {
        let mut facts = sources.record.facts(society.id.into()).iter();
        let fall = facts.rfind(|fact| fact.detail == crate::world::Detail::Fallen(true));
        let known = sources.record.private(world.round);
        let year = fall.and_then(|fact| known.event(fact.cause.event?)?.year).map(|year| world.calendar.year(year));
        let years = year.or(fall.map(|fact| world.calendar.years(fact.first_round))).unwrap_or_default();
        sentences.extend(voice.attempt(&["standing.fallen"], &Cues::default().naming("years", &years)));
    } else {
        let mut levels: Vec<(i32, &AttrKey)> =
            world.rules.keys().map(|key| (society.values.level(key).value(), key)).collect();
        levels.sort_by_key(|(level, _)| Reverse(level.abs()));
        let mut word = |sign: i32| {
            let mut marked = levels.iter().filter(|(level, _)| level.signum() == sign);
            marked.find_map(|(level, key)| {
                let way = if sign > 0 { "high" } else { "low" };
                let keys = [format!("standing.{key}.{way}est"), format!("standing.{key}.{way}")];
                voice.attempt(&keys.each_ref().map(String::as_str)[usize::from(level.abs() < 3)..], &Cues::default())
            })
        };
        sentences.push(match (word(1), word(-1)) {
            (Some(first), Some(second)) => {
                voice.say("standing", &Cues::default().with("first", first).with("second", second))
            }
            (first, second) => first.or(second).unwrap_or_else(|| voice.say("standing.middling", &Cues::default())),
        });
        let reigns = world.reigns(society.id);
        let open = reigns.iter().enumerate().filter(|(at, (_, it))| *at == 0 || it.secrecy.is_public(world.today));
        let ruler = (!reigns.is_empty()).then(|| list(open.map(|(_, (ruler, _))| at.styled(ruler.id, false))));
        let cues = Cues::default().naming("agency", &running(&society.agency)).maybe("ruler", ruler);
        sentences.extend(voice.attempt(&["standing.ruler", "standing.agency"], &cues));
        // Only those that are no more secret than the society. The web marks the rest.
        let is_told = |war: &Treaty| {
            let secrecy = world.who_knows(war);
            secrecy.is_public(world.today) || secrecy == society.record.secrecy
        };
        let told = || world.open_treaties().filter(|it| it.has_involved(society.id) && is_told(it));
        let wars = || told().map(|it| world.war_known_with(it, &society.record.secrecy));
        let enemies = |war: Treaty| Some(war.side(war.side_of(society.id)?.opposite()));
        let foes = wars().filter(|it| it.kind == TreatyKind::War).filter_map(enemies).flatten();
        let foes = foes.filter_map(|foe| world.society(foe)).map(|foe| running(&foe.name));
        sentences.extend(voice.attempt(&["standing.war"], &Cues::default().naming("names", &list(foes))));
        if wars().any(|it| it.kind == TreatyKind::CivilWar) {
            sentences.push(voice.say("standing.civil-war", &Cues::default()));
        }
    }
    let known = world.who_knows_name(society.id);
    if !known.is_public(world.today) {
        sentences.push(format!("*{}*", prose::escaped(&who_knows(voice, world, &known))));
    }
    sentences.iter().map(|clause| sentence(clause)).collect::<Vec<_>>().join(" ")
}

/// One tie for each pair: its weightiest treaty, or else relations that are far from indifferent.
fn web(voice: &mut Voice, world: &World, only: Option<SocietyId>) -> Option<Web> {
    let place = |id: SocietyId| world.living().position(|society| society.id == id);
    let mut treaties: Vec<&Treaty> = world.open_treaties().collect();
    treaties
        .sort_by_key(|it| [TreatyKind::War, TreatyKind::Vassalage, TreatyKind::Alliance].map(|kind| it.kind != kind));
    let mut ties: Vec<([SocietyId; 2], Bond, String)> = Vec::new();
    let is_tied =
        |ties: &[([SocietyId; 2], Bond, String)], pair| ties.iter().any(|([a, b], ..)| Pair::new(*a, *b) == pair);
    for (treaty, parties) in treaties.into_iter().flat_map(|it| it.pairs().into_iter().map(move |pair| (it, pair))) {
        if is_tied(&ties, Pair::new(parties[0], parties[1])) {
            continue;
        }
        let (bond, key) = match treaty.kind {
            TreatyKind::War | TreatyKind::CivilWar => (Bond::War, "tie.war"),
            TreatyKind::Alliance => (Bond::Allied, "tie.alliance"),
            TreatyKind::Vassalage => (Bond::Vassal, "tie.vassalage"),
            TreatyKind::Pact => (Bond::Friendly, "tie.pact"),
            TreatyKind::Sanctions => (Bond::Hostile, "tie.sanctions"),
        };
        let label = voice.label(key, &Cues::default().naming("years", &world.calendar.years(treaty.first_round)));
        let is_secret = !world.who_knows_bond(treaty, parties).is_public(world.today);
        let label =
            if is_secret { voice.label("tie.secret", &Cues::default().naming("clause", &label)) } else { label };
        ties.push((parties, bond, label));
    }
    let least = if world.living().count() > 8 { 2 } else { 1 };
    for (pair, relation) in world.relations.iter().filter(|(_, it)| it.level.value().abs() >= least) {
        let (bond, key) = match relation.level.value() {
            ..=-2 => (Bond::Hostile, "tie.hostile"),
            -1 | 0 => (Bond::Hostile, "tie.wary"),
            1 => (Bond::Friendly, "tie.friendly"),
            2.. => (Bond::Friendly, "tie.close"),
        };
        let mut sides = pair.both();
        sides.sort_by_key(|id| place(*id));
        if !is_tied(&ties, *pair) {
            ties.push((sides, bond, voice.word(key)));
        }
    }
    ties.retain(|(sides, ..)| sides.iter().all(|id| place(*id).is_some()) && only.is_none_or(|id| sides.contains(&id)));
    let count = |id: SocietyId| ties.iter().filter(|(sides, ..)| sides.contains(&id)).count();
    let mut shown: Vec<&SocietySheet> = world.living().filter(|society| count(society.id) > 0).collect();
    shown.sort_by_cached_key(|society| (!world.is_played(society.id), Reverse(count(society.id))));
    shown.truncate(MOST_IN_WEB);
    shown.sort_by_key(|society| place(society.id));
    let seat = |id| shown.iter().position(|society| society.id == id);
    let mut ties: Vec<Tie> = (ties.into_iter())
        .filter_map(|([a, b], bond, label)| Some(Tie { between: (seat(a)?, seat(b)?), bond, label }))
        .collect();
    ties.sort_by_key(|tie| (tie.bond, tie.between));
    let societies = shown.iter().map(|society| (curled(&society.name), society.record.arms.clone())).collect();
    (!ties.is_empty()).then_some(Web { societies, ties })
}

/// Each war as one line, however many rounds it ran.
pub fn wars(sources: &mut Sources, templates: &Templates) -> Option<Part> {
    let record = sources.record;
    let world = sources.world;
    let calendar = &sources.world.calendar;
    let is_told = |war: &&Treaty| {
        war.kind == TreatyKind::War
            && war.last_round.is_none_or(|last| last >= sources.first)
            && sources.only.is_none_or(|society| war.has_involved(society))
    };
    let wars: Vec<&Treaty> = record.doings.treaties.iter().filter(is_told).collect();
    let voice = &mut sources.voice;
    let row = |war: &&Treaty| {
        let then = record.private(war.first_round);
        let at: &dyn Setting = &then;
        let known = world.war_known_with(war, &war.secrecy);
        let [attackers, defenders] = Side::BOTH.map(|side| {
            // Whoever joined later is called as they were then.
            let called = |id| {
                (&record.private(known.stance_of(id).map_or(war.first_round, |it| it.first_round)) as &dyn Setting)
                    .called(id)
            };
            list(
                known
                    .ever_on(side)
                    .into_iter()
                    .map(|id| if known.first_side_of(id).is_some() { at.called(id) } else { called(id) }),
            )
        });
        let cues =
            at.cues(Some(war.society), war.other, None).with("name", Narrator::new(templates, at, 0).war_name(war));
        let cues = cues.with("society", attackers).with("target", defenders);
        let name = voice.attempt(&["label.war.named", "label.war"], &cues).unwrap_or_default();
        let name = voice.frame("label.war.cause", &Cues::default().naming("aim", &war.grounds), name);
        let first = calendar.first_year(war.first_round);
        let years = match war.last_round.filter(|last| *last <= world.round) {
            Some(last) => calendar.span(first, calendar.last_year(last)),
            None => voice.label("since", &Cues::default().naming("year", &calendar.year(first))),
        };
        vec![vec![Span::plain(years)], marked(voice, world, *war, prose::capitalised(&name))]
    };
    let rows = wars.iter().map(row).collect();
    let table = table(voice, "wars", &Cues::default(), rows);
    let title = voice.word("wars");
    sources.back_matter(title, vec![table]).filter(|_| wars.len() > 2 || wars.iter().any(|war| !war.stances.is_empty()))
}
