//! `annals show` and `annals search`.

use serde_json::{Value, json};

use super::armies::{army_json, army_line};
use super::assets::{asset_json, asset_line};
use super::faiths::{followers_json, level_words};
use super::wars::sides_json;
use super::{Report, Result};
use crate::campaign::advice;
use crate::cli::{article, picture, project, report::effect_json};
use crate::edition::{Edition, past::Found};
use crate::fudge::{Ladder, signed};
use crate::words::Words;
use crate::world::{
    AttrKey, Audience, Effect, Event, PersonSheet, PlayerId, Round, SocietySheet, Subject, Treaty, TreatyKind, Values,
    World, ruleset::Group, text,
};

pub fn show(edition: &Edition, name: Option<String>, round: Option<Round>) -> Result<Report> {
    let world = edition.world(round.unwrap_or(edition.today()))?;
    let Some(name) = name else { return Ok(overview(&world)) };
    let Some(subject) = subject_named(edition, &name)? else {
        return article::show::show(edition, &edition.directory(world.round)?, &world, &name);
    };
    let values = edition.course(subject)?.values(world.round);
    let not_yet = || format!("{name} is not in the history yet in round {}. Ask for a later round.", world.round);
    let mut report = match subject {
        Subject::Society(id) => society(&world, world.society(id).ok_or_else(not_yet)?, &values),
        Subject::Person(id) => {
            let sheet = edition.person(id, world.round)?.filter(|sheet| sheet.record.first_round <= world.round);
            person(&world, edition, &sheet.ok_or_else(not_yet)?, &values)?
        }
    };
    super::add_fields(&mut report, edition, &world, Some(subject.into()))?;
    listed(&mut report.text, "Projects", world.projects_of(subject).map(|it| project::line(&world, it)));
    report.json["projects"] = world.projects_of(subject).map(|it| project::project_json(&world, it)).collect();
    if edition.has_article(subject.into())?
        && let Some(page) = edition.page(&edition.directory(world.round)?, subject.into())?
        && page.written.is_some()
    {
        let text = article::show::text_of(&page, &world);
        report.text += &format!("\n\n{text}");
        report.json["text"] = text.into();
        if subject.society().is_some() {
            report.json["kind"] = page.head.kind().into();
        }
    }
    picture::describe(&mut report, edition, &world, Some(subject.into()))?;
    Ok(report)
}

/// None if the name is rather that of an article, a province or a war. An article's title comes before a former name.
fn subject_named(edition: &Edition, name: &str) -> Result<Option<Subject>> {
    let named = edition.named(name, |_| true)?;
    if let Ok(subject) = named
        && edition.name_in(subject, edition.today())?.is_some_and(|borne| text::same_name(&borne, name))
    {
        return Ok(Some(subject));
    }
    let directory = edition.directory(edition.today())?;
    match (directory.find(name), named) {
        (Ok(head), _) => Ok(head.id.subject()),
        (Err(unknown), Err(_)) if !directory.written().is_empty() => Err(unknown.into()),
        (Err(_), named) => Ok(Some(named?)),
    }
}

fn player(world: &World, id: Option<PlayerId>) -> Option<&str> {
    Some(&world.player(id?)?.name)
}

fn treaty_json(world: &World, it: &Treaty) -> Value {
    let mut json = json!({
        "kind": it.kind, "name": it.name, "society": world.name(it.society), "other": it.other.map(|id| world.name(id)),
        "first_round": it.first_round, "last_round": it.last_round,
    });
    if it.kind == TreatyKind::War {
        [json["attackers"], json["defenders"]] = sides_json(world, it);
    }
    json
}

pub fn listed(text: &mut String, heading: &str, lines: impl IntoIterator<Item = String>) {
    let lines: String = lines.into_iter().map(|line| format!("\n  {}", line.trim_end())).collect();
    if !lines.is_empty() {
        *text += &format!("\n\n{heading}{lines}");
    }
}

fn overview(world: &World) -> Report {
    let due = advice::junctures_due(world);
    let calendar = &world.calendar;
    let parties = |event: &Event| text::list(event.subjects().map(|subject| world.name(subject)));
    let causes = |event: &Event| event.topic.causes().iter().map(|cause| cause.key()).collect::<Vec<_>>();
    let mut text = format!("{}\nRound {}, {}: {}", world.title, world.round, world.years(), world.phase);
    let state = |it: &SocietySheet| if it.fallen { "fallen" } else { player(world, it.player).unwrap_or("") };
    listed(&mut text, "Societies", world.societies.iter().map(|it| format!("{:24} {}", it.name, state(it))));
    let home = |it: &PersonSheet| it.society.map(|id| world.name(id));
    listed(&mut text, "People", world.persons.iter().map(|it| format!("{:24} {}", it.name, home(it).unwrap_or(""))));
    listed(&mut text, "Treaties and wars", world.open_treaties().map(|it| it.describe(world)));
    listed(&mut text, "Junctures due", due.iter().map(|it| format!("{}: {}", parties(it), causes(it).join(", "))));
    let societies = world.societies.iter();
    let persons = world.persons.iter().map(|it| json!({"name": it.name, "society": home(it), "alive": it.alive}));
    let juncture = |it: &Event| {
        let [actor, target] = [it.society, it.target].map(|id| id.map(|id| world.name(id)));
        json!({"actor": actor, "target": target, "causes": causes(it)})
    };
    let json = json!({
        "title": world.title,
        "round": world.round,
        "phase": world.phase,
        "first_year": calendar.first_year(world.round),
        "last_year": calendar.last_year(world.round),
        "societies": Value::from_iter(societies.map(|it| json!({"name": it.name, "player": player(world, it.player), "fallen": it.fallen}))),
        "persons": Value::from_iter(persons),
        "treaties": Value::from_iter(world.open_treaties().map(|it| treaty_json(world, it))),
        "junctures": Value::from_iter(due.iter().map(juncture)),
    });
    Report::new(text, json)
}

/// Adds the values and what explains them.
fn explain(report: &mut Report, world: &World, keys: Vec<&AttrKey>, values: &Values) {
    let line = |key: &&AttrKey| {
        let level = values.level(key);
        format!(
            "{:24} {:>2} {}",
            world.rules.name_of(key),
            signed(level.value()),
            level.word(world.rules.ladder_of(key))
        )
    };
    listed(&mut report.text, "Values", keys.iter().map(line));
    let effect = |it: &Effect| {
        let end = it.last_round.map_or("permanent".into(), |last| {
            if last == it.first_round {
                format!("round {last}")
            } else {
                format!("rounds {} to {last}", it.first_round)
            }
        });
        let id = if world.audience == Audience::Gm { format!("#{} ", it.id) } else { String::new() };
        format!("{id}{} {}, {end}  {}", world.rules.name_of(&it.attribute), signed(it.by), it.label)
    };
    listed(&mut report.text, "Effects", values.effects.iter().map(effect));
    listed(&mut report.text, "From next round", values.coming.iter().map(effect));
    report.json["values"] = keys.iter().map(|key| (key.to_string(), values.level(key).value())).collect();
    for (key, effects) in [("effects", &values.effects), ("coming", &values.coming)] {
        report.json[key] = effects.iter().map(|effect| effect_json(world, effect)).collect();
    }
}

fn society(world: &World, sheet: &SocietySheet, values: &Values) -> Report {
    let army = advice::army(world, sheet, None);
    let actions = advice::allowance(world, sheet.id.into()).total;
    let (force, size) = (army.force.value(), army.size.value());
    let others = world.living().filter(|other| other.id != sheet.id);
    let relations: Vec<_> = others.map(|other| (&other.name, world.relation(sheet.id, other.id))).collect();
    let treaties = || world.open_treaties().filter(|it| it.involves(sheet.id));
    let text = format!(
        "{}, round {}{}\n{}, {} · {}\nForce {} ({})\nSize {} ({})",
        sheet.name,
        world.round,
        if sheet.fallen { ", fallen" } else { "" },
        sheet.orientation,
        if sheet.passive { "passive" } else { "active" },
        text::count(actions as usize, "action"),
        signed(force),
        army.force.working(),
        signed(size),
        army.size.working(),
    );
    let json = json!({
        "name": sheet.name, "style": sheet.style, "player": player(world, sheet.player), "agency": sheet.agency,
        "ruler": world.ruler(sheet.id).map(|ruler| &ruler.name), "fallen": sheet.fallen,
        "orientation": sheet.orientation, "passive": sheet.passive, "army": sheet.army, "troops": sheet.troops,
        "actions": actions, "force": force, "size": size,
        "relations": Value::from_iter(relations.iter().map(|(name, level)| (name.to_string(), level.value()))),
        "treaties": Value::from_iter(treaties().map(|it| treaty_json(world, it))),
    });
    let mut report = Report::new(text, json);
    let reigns = world.reigns(sheet.id);
    let rulers = reigns.iter().map(|(ruler, reign)| format!("{}, {}", ruler.name, reign.title));
    listed(&mut report.text, "Reigning together", rulers.filter(|_| reigns.len() > 1));
    report.json["rulers"] = reigns.iter().map(|(ruler, _)| ruler.name.as_str()).collect();
    let armies = world.formations_of(sheet.id);
    listed(&mut report.text, "Further armies", armies.iter().map(|it| army_line(world, sheet, Some(it))));
    report.json["armies"] = armies.iter().map(|it| army_json(world, sheet, Some(it))).collect();
    listed(&mut report.text, "Assets", world.assets_of(sheet.id).map(|it| asset_line(world, it)));
    report.json["assets"] = world.assets_of(sheet.id).map(|it| asset_json(world, it)).collect();
    let mut followers = world.followers();
    followers.retain(|it| it.society == sheet.id);
    listed(
        &mut report.text,
        "Faiths",
        followers.iter().map(|it| format!("{:24} {}", it.faith.name, level_words(world, it))),
    );
    report.json["faiths"] = followers.iter().map(|it| followers_json(world, it)).collect();
    explain(&mut report, world, world.rules.keys().collect(), values);
    let marked = relations.iter().filter(|(_, level)| level.value() != 0);
    listed(
        &mut report.text,
        "Relations",
        marked.map(|(name, level)| format!("{name:24} {}", level.word(Ladder::Level))),
    );
    listed(&mut report.text, "Treaties and wars", treaties().map(|it| it.describe(world)));
    let holders = world.holders();
    let named = |region| Some(holders.as_ref()?.land.sheet(region).name.as_str());
    let land: Vec<_> = holders.iter().flat_map(|it| it.held_by(sheet.id)).filter_map(named).collect();
    let capital = holders.as_ref().and_then(|it| it.capital(sheet.id)).and_then(named);
    let mark = |name: &&str| if Some(*name) == capital { format!("{name}, the capital") } else { name.to_string() };
    listed(&mut report.text, "Land", land.iter().map(mark));
    (report.json["provinces"], report.json["capital"]) = (json!(land), json!(capital));
    report
}

fn person(world: &World, edition: &Edition, sheet: &PersonSheet, values: &Values) -> Result<Report> {
    let record = &sheet.record;
    let calendar = &world.calendar;
    // A past sheet shows nothing that came later, but today's shows a death that is on record for a round to come.
    let died = record.died.filter(|_| !sheet.alive || world.round == world.today);
    let age = record.age(calendar, world.round);
    let facts = [
        sheet.society.map(|home| format!("of {}", world.name(home))),
        record.born.map(|year| format!("born {}", calendar.year(year))),
        died.map(|year| format!("died {}", calendar.year(year))),
        age.map(|age| format!("aged {age}")),
    ];
    let facts: String = facts.into_iter().flatten().map(|fact| format!(", {fact}")).collect();
    let family = edition.family(sheet.id, world.round)?;
    let kin: Vec<_> = family.ties.iter().filter_map(|tie| tie.seen_from(sheet.id)).collect();
    let kin: Vec<_> =
        kin.into_iter().filter_map(|(word, id)| Some((word.to_lowercase(), &family.member(id)?.name))).collect();
    let json = json!({
        "name": sheet.name, "kind": record.kind, "society": sheet.society.map(|home| world.name(home)),
        "player": player(world, sheet.player), "born": record.born, "died": died, "age": age,
        "actions": advice::allowance(world, sheet.id.into()).total,
        "offices": Value::from_iter(sheet.offices.iter().map(|it| json!({"title": it.title, "reign": it.rules, "first_year": it.first_year}))),
        "traits": Value::from_iter(sheet.traits.iter().map(|it| json!({"kind": it.kind, "name": it.name, "dots": it.dots}))),
        "kin": Value::from_iter(kin.iter().map(|(word, name)| json!({"kind": word, "name": name}))),
    });
    let mut report = Report::new(format!("{}\n{}{facts}", sheet.name, record.kind), json);
    let offices = sheet.offices.iter().map(|it| format!("{}, since {}", it.title, calendar.year(it.first_year)));
    listed(&mut report.text, "Offices", offices);
    let traits = sheet.traits.iter().map(|it| format!("{}: {} {}", it.kind, it.name, "•".repeat(it.dots as usize)));
    listed(&mut report.text, "Traits", traits);
    listed(&mut report.text, "Family", kin.iter().map(|(word, name)| format!("{word} {name}")));
    explain(&mut report, world, world.rules.group(Group::Political).map(|it| &it.key).collect(), values);
    Ok(report)
}

pub fn search(edition: &Edition, typed: &str, limit: Option<usize>) -> Result<Report> {
    let (mut text, mut hits) = (String::new(), Vec::new());
    for hit in crate::chronicle::search(edition, typed, limit.unwrap_or(usize::MAX))? {
        let years = edition.calendar().years(hit.round);
        text += format!("{years}  {} ({})\n    {}", hit.title, hit.found.key(), hit.excerpt).trim_end();
        text.push('\n');
        let mut entry = json!({"kind": hit.found.key(), "round": hit.round, "title": hit.title, "text": hit.excerpt});
        if let (Found::Event(id), Audience::Gm) = (hit.found, edition.audience()) {
            entry["id"] = json!(id);
        }
        hits.push(entry);
    }
    Ok(Report::new(if hits.is_empty() { "Nothing found.".into() } else { text }, json!({"hits": hits})))
}
