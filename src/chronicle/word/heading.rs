//! The head of a chapter: its number, title, arms and first sentence.

use std::cmp::Reverse;

use super::narrator::Narrator;
use super::voice::Cues;
use super::{numbers, prose};
use crate::chronicle::plan::{Slot, Tier};
use crate::chronicle::sift::record::At;
use crate::chronicle::sift::setting::Setting;
use crate::chronicle::sift::story_kind::{Grade, StoryKind};
use crate::chronicle::sift::wars::War;
use crate::world::{Arms, Change, Event, Milestone, Prominence, Round, TreatyKind};

const MOST_ARMS: usize = 5;

/// "the third decade", or "chapter three" where the rounds are of no such length, or have changed it.
pub fn kicker(narrator: &mut Narrator) -> String {
    let (calendar, round) = (narrator.at.calendar(), narrator.at.round());
    let is_steady = calendar.paces.iter().skip(1).all(|pace| pace.first_round > round);
    let key = format!("kicker.{}", calendar.years_in(round));
    let counted = narrator.voice.attempt(&[&key], &Cues::default().with("number", numbers::ordinal(round.0)));
    let plain = || narrator.voice.say("kicker", &Cues::default().with("number", numbers::cardinal(round.0)));
    counted.filter(|_| is_steady).unwrap_or_else(plain)
}

/// From the chief event.
pub fn title(narrator: &mut Narrator, slots: &[Slot]) -> String {
    let at = narrator.at;
    let told = slots.iter().filter(|slot| slot.tier != Tier::Omitted && slot.story != StoryKind::Drift);
    // A duel or scene has a heading of its own, which the chapter's would only repeat.
    let chief = told.min_by_key(|slot| (!slot.leads(), slot.story == StoryKind::Tale, Reverse(slot.weight)));
    let Some(Slot { event, story, .. }) = chief else {
        return narrator.voice.say("title.quiet", &Cues::default());
    };
    if *story == StoryKind::Tale && (1..60).contains(&event.title.len()) {
        return prose::plain(&event.title);
    }
    let is_name = event.title.starts_with("The ")
        && event.title.split(' ').next_back().is_some_and(|last| last.starts_with(char::is_uppercase));
    if is_name && event.title.len() < 60 && event.round == at.round() {
        return prose::plain(event.title.trim_end_matches('.'));
    }
    if let Some(title) = of_war(narrator, event, *story) {
        return prose::plain(&title);
    }
    let is_split = event.changes().any(|change| matches!(change, Change::Split { .. }));
    let topic = match event.round < at.round() {
        true => "revealed",
        false if is_split => "split",
        false => story.key(event),
    };
    let [grade, side] = Grade::of(event).map_or(["plain"; 2], |grade| [grade.key(), grade.side()]);
    let side = if *story == StoryKind::War && grade == "narrow" { "plain" } else { side };
    let won =
        event.changes().find(|it| matches!(it, Change::Land { .. })).and_then(|it| it.provinces().first().copied());
    let place = won.and_then(|province| at.place_called(province));
    let topic = if topic == "war" && place.is_some() { "conquest" } else { topic };
    let keys = [
        format!("title.{topic}.{grade}"),
        format!("title.{topic}.{side}"),
        // A title for the topic alone takes success for granted.
        if *story == StoryKind::Deed && side == "lost" { "title.lost".into() } else { format!("title.{topic}") },
        format!("title.{side}"),
    ];
    let year = at.calendar().year(event.year.unwrap_or(at.calendar().first_year(event.round)));
    let cues =
        at.cues(event.society, event.target, Some(event)).maybe("person", event.person.map(|id| at.styled(id, false)));
    let cues = cues.maybe("place", place);
    let cues = if event.year.is_some() { cues.naming("year", &year) } else { cues };
    let title = narrator.voice.attempt(&keys.each_ref().map(String::as_str), &cues);
    prose::plain(&title.unwrap_or_else(|| narrator.voice.say("title.bare", &cues.naming("year", &year))))
}

/// A war gives its name to the chapter in which it begins without a battle, and to the one in which it ends after long.
fn of_war(narrator: &mut Narrator, event: &Event, story: StoryKind) -> Option<String> {
    let at = narrator.at.past()?;
    let is_long = |war: &&War| war.first_round() + 1 < event.round || event.verdict.is_none();
    let ended = narrator.wars_closed_by(event).into_iter().find(|war| is_long(war) && war.reckon(&at).battles > 0);
    let (key, war) = match ended.filter(|_| !matches!(story, StoryKind::Milestone(Milestone::Fall | Milestone::Merger)))
    {
        Some(war) => ("title.war.ends", war),
        None => ("title.war.opens", narrator.war_opened_by(event).filter(|_| event.verdict.is_none())?),
    };
    let cues = Cues::default().with("war", narrator.war_name(war.treaty));
    narrator.voice.attempt(&[key], &cues)
}

/// A sentence on the temper of the times, if they had one.
pub fn opening(narrator: &mut Narrator, slots: &[Slot]) -> String {
    let at = narrator.at;
    let count = |matters: &[StoryKind]| {
        slots.iter().filter(|it| it.tier != Tier::Omitted && matters.contains(&it.story)).count()
    };
    let is_peace = at.past().is_some_and(|at| is_untroubled(&at));
    let tempers = [
        (count(&[StoryKind::Disaster]) * 2, "opening.calamity"),
        (count(&[StoryKind::CivilWar, StoryKind::Revolution, StoryKind::Crisis]) * 3 / 2, "opening.upheaval"),
        (count(&[StoryKind::War]) * 2, "opening.war"),
    ];
    let key = match tempers.into_iter().max_by_key(|(strength, _)| *strength) {
        _ if at.round() == Round::FIRST => "opening.first",
        _ if is_peace => "opening.peace",
        Some((6.., key)) => key,
        // We have no words for that, but a GM may.
        _ => "opening.mixed",
    };
    let cues = at.cues(None, None, None).naming("year", &at.calendar().year(at.calendar().first_year(at.round())));
    prose::sentence(&narrator.first_of(&[key], &cues))
}

/// No war is on, and nobody fought or suffered. What is omitted counts too, since a letter has just told of it.
pub fn is_untroubled(at: &At) -> bool {
    let counts = |event: &&&Event| event.secrecy.is_public(at.round) || event.prominence == Prominence::Omitted;
    let is_trouble = |event: &&Event| match StoryKind::of(&at.world().rules, event) {
        StoryKind::War | StoryKind::Raid => true,
        story => story.is_blow() && story != StoryKind::Happening,
    };
    !at.record.events(at.round).iter().filter(counts).any(is_trouble)
        && !at.treaties().iter().any(|treaty| matches!(treaty.kind, TreatyKind::War | TreatyKind::CivilWar))
}

/// Those of the societies in the leading stories, in the order of telling.
pub fn arms(at: &At, leading: &[&Slot]) -> Vec<Arms> {
    let mut societies = Vec::new();
    for slot in leading {
        let named = [slot.event.society, slot.event.target].into_iter().flatten();
        for society in named.filter(|society| slot.storyline.societies().contains(society)) {
            if !societies.contains(&society) {
                societies.push(society);
            }
        }
    }
    let arms = |id| Some(at.record.history.emblems.arms(at.record.societies.get(id)?, at.round));
    societies.iter().take(MOST_ARMS).filter_map(arms).collect()
}
