//! The long stories outside their chapters: as a list to read in the window, and as a page for each great war.

use std::cmp::Reverse;

use super::rolls::table;
use super::{Sources, plates};
use crate::chronicle::document::{Block, Chapter, Part, Span};
use crate::chronicle::sift::catalogue::Plot;
use crate::chronicle::sift::reckoning::GREAT;
use crate::chronicle::sift::record::Record;
use crate::chronicle::sift::remarks::RemarkKind;
use crate::chronicle::word::prose;
use crate::chronicle::word::retelling::{Reteller, Retelling};
use crate::chronicle::word::voice::Cues;
use crate::chronicle::{Error, Templates};
use crate::edition::{Edition, HistoryDepth};
use crate::words::words;
use crate::world::{Round, SocietyId, Treaty};

/// A list holds no more stories than this, the weightiest.
pub const MOST_LISTED: usize = 200;
/// A book has pages for this many great wars at most, or if that is more, for one in so many rounds.
const MOST_WARS: usize = 30;
const ROUNDS_A_WAR: usize = 8;

words! {
    pub enum Theme {
        Age = "age", "Age";
        War = "war", "War";
        Feud = "feud", "Feud";
        Reign = "reign", "Reign";
        Dynasty = "dynasty", "Dynasty";
        Province = "province", "Province";
        Project = "project", "Project";
        Faith = "faith", "Faith";
        Rise = "rise", "Rise";
        Decline = "decline", "Decline";
        Betrayal = "betrayal", "Betrayal";
        Record = "record", "First or record";
    }
}

/// One story from end to end, as plain text.
#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub theme: Theme,
    pub title: String,
    pub first: Round,
    pub years: String,
    pub summary: String,
    /// Each with its years.
    pub steps: Vec<(String, String)>,
    /// For the GM to name it by.
    pub war: Option<Treaty>,
}

/// The ages in their order, and then the stories that everybody knows, the weightiest first.
pub fn accounts(
    edition: &Edition,
    templates: &Templates,
    society: Option<SocietyId>,
    theme: Option<Theme>,
) -> Result<Vec<Account>, Error> {
    let history = edition.history(edition.today()..=edition.today(), HistoryDepth::NoSheets)?;
    let record = Record::new(&history);
    let now = record.public(edition.today());
    let mut teller = Reteller::new(now, templates);
    let mut accounts = Vec::new();
    let account = |theme, told: Retelling, first, years| Account {
        theme,
        title: prose::plain(&told.title),
        first,
        years,
        summary: prose::plain(&told.summary),
        steps: told.steps.into_iter().map(|(years, step)| (years, prose::plain(&step))).collect(),
        war: None,
    };
    for age in now.ages().iter().filter(|_| society.is_none() && theme.is_none_or(|it| it == Theme::Age)) {
        accounts.push(account(Theme::Age, teller.age(age), age.first, teller.years(age.first, age.last)));
    }
    let mut stories = now.catalogue();
    stories.retain(|story| society.is_none_or(|it| story.societies.contains(&it)));
    stories.retain(|story| theme.is_none_or(|it| it == theme_of(&story.plot)));
    for story in stories.iter().take(MOST_LISTED) {
        let war = if let Plot::War(war) = story.plot { Some(war.treaty.clone()) } else { None };
        let told = teller.story(story);
        let years = teller.years(story.first, story.last);
        accounts.push(Account { war, ..account(theme_of(&story.plot), told, story.first, years) });
    }
    teller.finish().map(|()| accounts)
}

fn theme_of(plot: &Plot) -> Theme {
    match plot {
        Plot::War(_) => Theme::War,
        Plot::Feud(_) => Theme::Feud,
        Plot::Reign(_) => Theme::Reign,
        Plot::Dynasty(_) => Theme::Dynasty,
        Plot::Province(_) => Theme::Province,
        Plot::Project(_) => Theme::Project,
        Plot::Faith(_) => Theme::Faith,
        Plot::Course([before, after]) if after > before => Theme::Rise,
        Plot::Course(_) => Theme::Decline,
        Plot::Moment(_, remark) if remark.kind == RemarkKind::Betrayal => Theme::Betrayal,
        Plot::Moment(..) => Theme::Record,
    }
}

/// A page for each of the greatest wars that ended in the rounds told, oldest first.
pub fn great_wars(sources: &mut Sources, templates: &Templates) -> Result<Vec<Part>, Error> {
    let now = sources.record.public(sources.world.round);
    let mut wars: Vec<_> = now.known_wars().map(|war| (war, war.reckon(&now))).collect();
    wars.retain(|(_, sum)| sum.weight >= GREAT && sum.last_round >= Some(sources.first));
    wars.retain(|(_, sum)| sources.only.is_none_or(|society| sum.treaty.has_involved(society)));
    wars.sort_by_key(|(_, sum)| Reverse(sum.weight));
    wars.truncate(MOST_WARS.max(sources.rounds_told() / ROUNDS_A_WAR));
    wars.sort_by_key(|(war, _)| war.first_round());
    let mut teller = Reteller::new(now, templates);
    let mut parts = Vec::new();
    for (war, sum) in wars {
        let told = teller.war(war);
        let last = sum.last_round.unwrap_or(now.round);
        let rows = told.steps.iter().map(|(years, step)| vec![vec![Span::plain(years)], prose::spans(step)]).collect();
        let course = table(&mut sources.voice, "war", &Cues::default(), rows);
        let mut blocks = vec![Block::Paragraph(prose::spans(&told.summary)), course];
        sources.cast.mark(&mut blocks, last);
        let arms = [war.attacker, war.defender]
            .into_iter()
            .filter_map(|it| Some(sources.record.societies.get(&it)?.arms.clone()));
        parts.push(Part::Chapter(Chapter {
            years: teller.years(war.first_round(), last),
            title: prose::plain(&told.title),
            arms: arms.collect(),
            plate: plates::of_war(sources, war, &sum),
            blocks,
            ..Chapter::default()
        }));
    }
    teller.finish().map(|()| parts)
}
