//! Sheets for the table: one for each played society, and the GM's crib for the coming round.

use super::closing::marked;
use super::copy;
use super::rolls::table;
use crate::chronicle::document::{Block, Chapter, Document, Part, Span, Style, Text};
use crate::chronicle::word::prose::{self, curled, escaped};
use crate::chronicle::word::voice::{Cues, Voice};
use crate::chronicle::{Error, Templates};
use crate::edition::briefing::{Briefing, Muster};
use crate::fudge::signed;
use crate::world::ruleset::Group;
use crate::world::{
    Asset, AttrKey, Audience, Effect, Event, Faith, OwnField, Refusal, Role, Round, SocietyId, SocietySheet, Subject,
    TraitKind, World, text,
};

pub fn plain(words: impl AsRef<str>) -> Text {
    vec![Span::plain(curled(words.as_ref()))]
}

/// For one society; or else for those that the reader plays, or for all that are played.
pub fn sheets(briefing: &Briefing, templates: &Templates, only: Option<SocietyId>) -> Result<Document, Error> {
    let world = &briefing.world;
    let mut voice = Voice::new(templates, 0);
    let is_wanted = |society: SocietyId| match (only, world.audience) {
        (Some(only), _) => society == only,
        (None, Audience::Player(reader)) => {
            world.player_of(society.into()) == Some(reader)
                || world.members(society).any(|it| it.player == Some(reader))
        }
        (None, _) => world.is_played(society),
    };
    let musters = briefing.musters.iter().filter(|muster| is_wanted(muster.society));
    let mut sheets: Vec<_> = musters.filter_map(|muster| sheet(&mut voice, world, muster)).collect();
    // One player without a society must not stop the others' sheets from being written.
    if sheets.is_empty() && only.is_none() && matches!(world.audience, Audience::Player(_)) {
        let blocks = vec![Block::Motto(plain(voice.word("unplayed")))];
        sheets.push(titled(&mut voice, world, curled(&world.title), blocks));
    } else if sheets.is_empty() {
        let hint = "Give a standing society a player, or choose the society.";
        return Err(Refusal::new("There is no played society to make a sheet for.", hint).into());
    }
    Ok(Document { is_loose_sheets: true, ..handout(voice, world, sheets)? })
}

pub fn handout(mut voice: Voice, world: &World, chapters: Vec<Chapter>) -> Result<Document, Error> {
    let copy = copy(&mut voice, world);
    let parts = chapters.into_iter().map(Part::Chapter).collect();
    voice.finish()?;
    Ok(Document { title: curled(&world.title), copy, parts, ..Document::default() })
}

fn sheet(voice: &mut Voice, world: &World, muster: &Muster) -> Option<Chapter> {
    let society = world.society(muster.society)?;
    let mut blocks = sheet_blocks(voice, world, muster, society);
    let orders = voice.label("orders", &Cues::default().with("number", text::count(muster.actions as usize, "action")));
    blocks.extend([Block::Subheading(plain(orders)), Block::Blanks(muster.actions.clamp(3, 8) as usize)]);
    Some(Chapter {
        arms: vec![society.record.arms.clone()],
        fitted_to: Some(1),
        ..titled(voice, world, curled(&society.name), blocks)
    })
}

pub fn sheet_blocks(voice: &mut Voice, world: &World, muster: &Muster, society: &SocietySheet) -> Vec<Block> {
    let rules = &world.rules;
    let columns =
        [Group::Political, Group::Societal, Group::Cultural].map(|group| rules.group(group).map(|it| &it.key));
    let keys: Vec<&AttrKey> = columns.into_iter().flatten().collect();
    let height = keys.len().div_ceil(2);
    let cells = |place: usize| match keys.get(place) {
        Some(key) => {
            let level = society.values.level(key);
            let value = format!("{} {}", signed(level.value()), level.word(rules.ladder_of(key)));
            [
                plain(rules.name_of(key)),
                vec![Span::styled(value, if level.value() == 0 { Style::PLAIN } else { Style::BOLD })],
            ]
        }
        None => [Text::new(), Text::new()],
    };
    let rows = (0..height).map(|row| cells(row).into_iter().chain(cells(row + height)).collect()).collect();
    let temper = [
        society.agency.clone(),
        society.orientation.to_string(),
        voice.word(if society.passive { "passive" } else { "active" }),
    ];
    let army = Cues::default().with("name", format!("{}, {}", society.army, society.troops).to_lowercase());
    let army = voice.label("army", &army.with("first", signed(muster.force)).with("second", signed(muster.size)));
    let temper: Vec<String> =
        temper.iter().filter(|words| !words.is_empty()).map(|words| prose::capitalised(words)).collect();
    let mut blocks = vec![
        Block::Motto(plain(format!("{}\n{army}", temper.join(" · ")))),
        table(voice, "values", &Cues::default(), rows),
    ];
    let own = |owner: Subject| muster.fields.iter().filter(move |it| it.owner == owner.into());
    let field = |it: &OwnField| escaped(&format!("{}: {}", it.name, it.value));
    let fields = own(society.id.into()).map(|it| marked(voice, world, it, field(it))).collect();
    section(&mut blocks, voice, "fields", fields);
    let values = &society.values;
    let effects = values.effects.iter().filter(|effect| effect.last_round.is_some()).chain(&values.coming);
    let mut effects: Vec<&Effect> = effects.collect();
    effects.sort_by_key(|effect| effect.last_round.unwrap_or(Round::LAST));
    let effects = effects.into_iter().map(|effect| self::effect(voice, world, effect)).collect();
    section(&mut blocks, voice, "effects", effects);
    let projects = world.projects.iter().filter(|project| project.society == Some(society.id));
    section(
        &mut blocks,
        voice,
        "projects",
        projects.map(|it| plain(format!("{}: {}", it.title, it.progress()))).collect(),
    );
    let formations =
        muster.formations.iter().map(|(it, now)| marked(voice, world, it, escaped(&format!("{}: {now}", it.name))));
    let formations = formations.collect();
    section(&mut blocks, voice, "formations", formations);
    let terms = |asset: &Asset| escaped(&format!("{}: {}", asset.benefit.name, asset.terms(world)));
    let assets = world.assets_of(society.id).map(|it| marked(voice, world, it, terms(it))).collect();
    section(&mut blocks, voice, "assets", assets);
    let followers = world.followers().into_iter().filter(|it| it.society == society.id).map(|it| {
        let known = Faith { secrecy: world.who_knows_followers(&it), ..it.faith.clone() };
        marked(voice, world, &known, escaped(&format!("{}: {}", it.faith.name, it.word())))
    });
    let followers = followers.collect();
    section(&mut blocks, voice, "faiths", followers);
    let people = world.members(society.id).map(|person| {
        let offices = person.offices.iter().map(|office| office.title.clone());
        let abilities = person.traits_of(TraitKind::Ability).map(|held| held.name.clone());
        let age = person.record.age(&world.calendar, world.round).map(|age| age.to_string());
        let words: Vec<String> = [person.name.clone()].into_iter().chain(offices).chain(age).chain(abilities).collect();
        let mut text = marked(voice, world, &person.record, escaped(&words.join(", ")));
        for it in own(person.id.into()) {
            text.extend(marked(voice, world, it, format!(" · {}", field(it))));
        }
        text
    });
    let people = people.collect();
    section(&mut blocks, voice, "people", people);
    let secret = Span::styled(format!(" ({})", voice.word("secret")), Style::ITALIC);
    let bonds =
        muster.bonds.iter().map(|it| plain(&it.text).into_iter().chain(it.is_secret.then(|| secret.clone())).collect());
    section(&mut blocks, voice, "reminders", bonds.chain(muster.reminders.iter().map(plain)).collect());
    blocks
}

pub fn crib(briefing: &Briefing, pending: &[Event], templates: &Templates) -> Result<Document, Error> {
    let world = &briefing.world;
    let mut voice = Voice::new(templates, 0);
    let roles = [Role::Power, Role::Authority, Role::Consent, Role::Economy, Role::Scope];
    let mut musters: Vec<&Muster> = briefing.musters.iter().collect();
    musters.sort_by_key(|muster| !world.is_played(muster.society));
    let secret = voice.word("secret");
    let rows = musters.iter().map(|muster| {
        let style = if world.is_played(muster.society) { Style::BOLD } else { Style::PLAIN };
        let values =
            roles.iter().map(|role| world.level(muster.society, *role).value()).chain([muster.force, muster.size]);
        let cells = values.map(signed).chain([muster.actions.to_string()]).map(plain);
        let mut name = vec![Span::styled(curled(world.name(muster.society)), style)];
        if world.society(muster.society).is_some_and(|it| !it.record.secrecy.is_public(world.today)) {
            name.push(Span::styled(format!(" ({secret})"), Style::ITALIC));
        }
        [name].into_iter().chain(cells).collect()
    });
    let mut blocks = vec![table(&mut voice, "crib", &Cues::default(), rows.collect())];
    if let Some(Block::Table(table)) = blocks.first_mut() {
        for (column, key) in table.columns.iter_mut().skip(1).zip(roles.map(|role| world.rules.key_of(role))) {
            column.head = key.map_or_else(|| column.head.clone(), |key| world.rules.name_of(key));
        }
        table.columns.iter_mut().skip(1).for_each(|column| column.align = crate::chronicle::document::Align::Centre);
    }
    let parties = |event: &Event| event.parties(|subject| world.name(subject));
    let waiting = pending.iter().filter(|event| event.round <= world.round).map(|event| {
        let line =
            format!("{}: {} ({})", parties(event), world.headline(event), event.status.to_string().to_lowercase());
        marked(&mut voice, world, event, escaped(&line))
    });
    let waiting = waiting.collect();
    section(&mut blocks, &mut voice, "pending", waiting);
    let junctures = briefing
        .junctures
        .iter()
        .map(|(it, causes)| plain(format!("{}: {}", parties(it), text::list(causes).to_lowercase())));
    section(&mut blocks, &mut voice, "junctures", junctures.collect());
    section(&mut blocks, &mut voice, "ending", world.living().filter_map(|it| ending(world, it, &secret)).collect());
    let treaties = world.open_treaties().map(|it| marked(&mut voice, world, it, escaped(&it.describe(world))));
    let treaties = treaties.collect();
    section(&mut blocks, &mut voice, "treaties", treaties);
    let reminders = musters.iter().flat_map(|muster| &muster.reminders).map(plain);
    let ageing = text::list(briefing.ageing.iter().map(|(person, age)| format!("{} ({age})", world.name(*person))));
    let ageing = voice.attempt(&["label.ageing"], &Cues::default().naming("names", &ageing));
    section(&mut blocks, &mut voice, "reminders", reminders.chain(ageing.map(|it| prose::spans(&it))).collect());
    let threads = world.threads.iter().map(|it| marked(&mut voice, world, it, it.text.clone())).collect();
    section(&mut blocks, &mut voice, "threads", threads);
    let title = voice.word("crib");
    let chapter = Chapter { fitted_to: Some(1), ..titled(&mut voice, world, title, blocks) };
    handout(voice, world, vec![chapter])
}

/// "Ash: Power +1, Wealth −2", from the effects in their last round. None if they all cancel.
fn ending(world: &World, society: &SocietySheet, secret: &str) -> Option<Text> {
    let sums = world.rules.keys().filter_map(|key| {
        let last = || society.values.effects_on(key).filter(|effect| effect.last_round == Some(world.round));
        let sum: i32 = last().map(|effect| effect.by).sum();
        let hidden: i32 = last().filter(|it| !it.secrecy.is_public(world.today)).map(|effect| effect.by).sum();
        let note = match hidden {
            0 => String::new(),
            _ if hidden == sum => format!(" ({secret})"),
            _ => format!(" ({} {secret})", signed(hidden)),
        };
        (sum != 0).then(|| format!("{}\u{a0}{}{note}", world.rules.name_of(key), signed(sum)))
    });
    let sums: Vec<String> = sums.collect();
    (!sums.is_empty()).then(|| plain(format!("{}: {}", society.name, sums.join(", "))))
}

fn titled(voice: &mut Voice, world: &World, title: String, blocks: Vec<Block>) -> Chapter {
    let kicker = voice.label("coming", &Cues::default().with("number", world.round.to_string()));
    Chapter { kicker, years: world.years(), title, blocks, ..Chapter::default() }
}

pub fn section(blocks: &mut Vec<Block>, voice: &mut Voice, label: &str, items: Vec<Text>) {
    if !items.is_empty() {
        blocks.extend([Block::Subheading(plain(voice.word(label))), Block::List(items)]);
    }
}

/// "Wealth −1 (Famine)".
fn step(world: &World, effect: &Effect) -> String {
    let cause = if effect.label.is_empty() { String::new() } else { format!(" ({})", effect.label) };
    format!("{} {}{cause}", world.rules.name_of(&effect.attribute), signed(effect.by))
}

/// "Wealth −1 (Famine), ends with this round".
fn effect(voice: &mut Voice, world: &World, effect: &Effect) -> Text {
    let (key, round) = match effect.last_round {
        _ if effect.first_round > world.round => ("effect.coming", effect.first_round),
        Some(last) if last > world.round => ("effect.until", last),
        _ => ("effect.ending", world.round),
    };
    let words = step(world, effect);
    let line =
        voice.say(&format!("label.{key}"), &Cues::default().naming("effect", &words).with("number", round.to_string()));
    marked(voice, world, effect, line)
}
