//! Articles in words and in JSON.

use serde_json::{Value, json};

use crate::cli::sheets::{listed, secret_note};
use crate::cli::{Report, Result, picture};
use crate::edition::Edition;
use crate::edition::article::{ArticlePage, Directory, PageHead};
use crate::world::article::links;
use crate::world::{Audience, Event, PageId, Round, World, text};

/// How many of the latest events a page lists.
const MOST_EVENTS: usize = 20;

pub fn find(edition: &Edition, directory: &Directory, typed: &str) -> Result<ArticlePage> {
    let head = directory.find(typed)?;
    let not_yet =
        || format!("{} is not in the history yet in round {}. Ask for a later round.", head.title, directory.round);
    let page = directory.present(head.id).map_or(Ok(None), |head| edition.page(directory, head.id))?;
    Ok(page.ok_or_else(not_yet)?)
}

/// The GM's has its fences, so that it can be edited and given back.
pub fn text_of(page: &ArticlePage, world: &World) -> String {
    if world.audience == Audience::Gm { page.manuscript(&world.players) } else { page.text() }
}

fn head_json(head: &PageHead, world: &World) -> Value {
    json!({
        "name": head.title, "kind": head.kind(), "other_names": head.other_names(), "gazetteer": head.in_gazetteer(),
        "secret": head.secrecy.is_secret(world.today),
    })
}

pub fn list(edition: &Edition, kind: Option<String>, round: Option<Round>) -> Result<Report> {
    let world = edition.empty_world(round.unwrap_or(edition.today()))?;
    let directory = edition.directory(world.round)?;
    let mut heads = directory.written();
    heads.retain(|head| kind.as_ref().is_none_or(|kind| text::same_name(kind, head.kind())));
    let line = |head: &&PageHead| format!("{:32} {}{}\n", head.title, head.kind(), secret_note(&world, &head.secrecy));
    let text = if heads.is_empty() { "No articles.".into() } else { heads.iter().map(line).collect::<String>() };
    Ok(Report::new(text, json!({"articles": Value::from_iter(heads.iter().map(|head| head_json(head, &world)))})))
}

pub fn show(edition: &Edition, directory: &Directory, world: &World, typed: &str) -> Result<Report> {
    let page = find(edition, directory, typed)?;
    let head = &page.head;
    let body = text_of(&page, world);
    let titles = |heads: &[PageHead]| heads.iter().map(|head| head.title.clone()).collect::<Vec<_>>();
    let about = titles(&page.about);
    let mentions = titles(&edition.mentions(directory, head.id, usize::MAX)?);
    let mut linked = Vec::new();
    for link in links::scan(&body) {
        let page =
            directory.resolve(link.name, page.written.unwrap_or(world.round)).and_then(|id| directory.present(id));
        linked.extend(page.map(|head| &head.title).filter(|title| !linked.contains(title)));
    }
    let (mut lines, mut events) = (Vec::new(), Vec::new());
    for event in edition.page_events(&page, world, MOST_EVENTS)? {
        let actor = actor(edition, &event)?;
        let title = world.headline(&event);
        let by = actor.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        lines.push(format!("{}  {by}{title}", world.calendar.years(event.round)));
        events.push(json!({"id": event.id, "round": event.round, "actor": actor, "title": title}));
    }

    let mut text = format!("{}{}\n{}", head.title, secret_note(world, &head.secrecy), head.kind());
    for (words, names) in [("also called", head.other_names()), ("about", &about)] {
        text.extend((!names.is_empty()).then(|| format!(", {words} {}", text::list(names))));
    }
    text.extend(page.written.map(|round| format!(", written in round {round}\n\n{body}")));
    listed(&mut text, "Mentioned in", mentions.clone());
    listed(&mut text, "Events", lines);
    let mut report = Report::new(text, head_json(head, world));
    let more = [
        ("text", json!(body)),
        ("round", json!(page.written)),
        ("rounds", json!(page.dates)),
        ("about", json!(about)),
        ("links", json!(linked)),
        ("mentioned_in", json!(mentions)),
        ("events", json!(events)),
    ];
    more.into_iter().for_each(|(key, value)| report.json[key] = value);
    picture::describe(&mut report, edition, world, head.pictured())?;
    report.json["pictures_in_text"] =
        edition.text_pictures(&page, world.round)?.into_iter().map(|it| it.name).collect();
    if let Some(faith) = world.faiths_founded().find(|it| head.id == PageId::Faith(it.id)) {
        crate::cli::sheets::add_following(&mut report, world, faith);
    }
    crate::cli::sheets::add_fields(&mut report, edition, world, head.field_owner())?;
    Ok(report)
}

fn actor(edition: &Edition, event: &Event) -> Result<Option<String>> {
    Ok(event.actor().map_or(Ok(None), |actor| edition.name_in(actor, event.round))?)
}
