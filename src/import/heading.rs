//! The headings by which each meaning is known, and how surely a heading points to it.

use std::collections::HashMap;

use super::meaning::attributes;
use super::unit::{self, Unit};
use super::{Field, FieldColumn, Kind, Meaning};
use crate::words::Words;
use crate::world::reading::{self, bare};
use crate::world::{Calendar, World};

const LONGEST_HEADING: usize = 200;
const POLITIES: &str = "society societies state realm nation country polity kingdom faction civilisation civilization \
                        culture tribe empire countries states realms nations kingdoms factions sovereignstate \
                        memberstate territory";
const PLACES: &str = "organisation organization location region city entity";
const PEOPLE: &str = "person persons character keyperson who npc monarch ruler sovereign pope pontiff king queen \
                      emperor empress sultan caliph pharaoh president primeminister leader hero saint";

/// A field's other headings, bare and the likeliest first. The sure ones can mean nothing else; the loose ones mean it
/// only where the cells agree.
fn synonyms(field: Field, kind: Kind) -> (&'static str, Vec<&'static str>) {
    let (sure, loose) = match field {
        Field::Name if kind == Kind::Societies => {
            // A list of provinces has a column for their state, but a list of states has none for a province.
            let loose = vec!["burg province", POLITIES, PLACES];
            return ("names societyname statename countryname realmname shortname commonname", loose);
        }
        Field::Name => {
            let sure = "names fullname charactername personname regnalname papalname englishname nameinenglish \
                        commonname firstname givenname personalname";
            return (sure, vec![PEOPLE]);
        }
        Field::Society if kind == Kind::Relations => return ("societya society1", vec!["from a first name", POLITIES]),
        Field::Society => return ("", vec!["home homeland allegiance of", POLITIES]),
        Field::Actor => return ("", vec!["who person character name", POLITIES]),
        Field::Surname => ("lastname familyname", ""),
        Field::FullName => ("officialname longname formalname", "style"),
        Field::Player => ("players playedby playername", "owner"),
        Field::Agency => ("agency ruledby government rulingbody formofgovernment governmenttype", ""),
        Field::Orientation => ("culturalorientation", "outlook"),
        Field::Army => ("armytype armystructure", "military"),
        Field::Troops => ("trooptype kindoftroops", "soldiers"),
        Field::Population => ("totalpopulation", "pop inhabitants"),
        Field::Colour => ("color", ""),
        Field::Other => ("othersociety societyb society2", "to with towards b second partner target"),
        Field::Level => ("relation relations", "relationship attitude standing value status"),
        Field::Treaty => ("treaties", "pact agreement"),
        Field::Epithet => ("byname nickname", "style"),
        Field::Kind => ("", "type"),
        Field::Pronoun => ("pronouns gender sex", ""),
        Field::Born => ("birth birthyear yearofbirth birthdate dateofbirth yearborn dob", "b"),
        Field::Died => ("death deathyear yearofdeath deathdate dateofdeath yeardied dod", "d"),
        Field::Lifespan => ("birthdeath borndied", "life lifetime lived"),
        Field::Ability => ("abilities specialability", "talent"),
        Field::Type => ("actiontype preset typeofaction ordertype", "kind category"),
        Field::Title => ("", "order action orders actions text what summary"),
        Field::Using => ("", "skill attribute uses use"),
        Field::Task => ("difficulty", ""),
        Field::Target => ("targetsociety against", "opponent"),
        Field::Improves => ("improve", "gain gains improvement"),
        Field::Risks => ("", "risk stake"),
        Field::Modifier => ("modifiers mod", "bonus"),
        Field::Slots => ("actionsspent", "cost"),
        Field::Passage => ("prose", "narrative story"),
        Field::Round => ("", "turn"),
        Field::Secret => ("issecret isprivate ishidden gmonly", "hidden private visibility"),
        Field::Notes => ("note gmnotes", "comment comments remarks description"),
        Field::Passive | Field::Active => ("", ""),
    };
    (sure, vec![loose])
}

fn attribute_synonyms(key: &str) -> &'static str {
    match key {
        "technology" => "tech techlevel",
        "wealth" => "economy",
        "craft" => "crafts",
        "resources" => "resource",
        "religion.tolerance" => "religioustolerance",
        _ => "",
    }
}

/// What a heading points to.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub meaning: Meaning,
    /// The heading can mean nothing else.
    pub sure: bool,
    /// Of two headings for one thing, the lower rank is the likelier.
    pub rank: usize,
}

/// Every heading that one kind of table knows.
pub struct Headings<'a> {
    known: HashMap<String, Guess>,
    /// For any other heading with the word “name”, such as “Name in Latin”.
    some_name: Option<Guess>,
    calendar: &'a Calendar,
}

impl<'a> Headings<'a> {
    pub fn new(kind: Kind, world: &'a World) -> Self {
        let mut known = HashMap::new();
        let mut add = |heading: &str, meaning: Meaning, sure| {
            let rank = known.len();
            known.entry(bare(heading)).or_insert(Guess { meaning, sure, rank });
        };
        let rated = || attributes(kind, &world.rules);
        rated().for_each(|attribute| add(&attribute.name, attribute.into(), true));
        Field::of(kind).iter().for_each(|&field| add(field.label(), Meaning::Field(field), true));
        for attribute in rated() {
            let key = attribute.key.as_str();
            add(key, attribute.into(), true);
            add(&key.rsplit('.').collect::<String>(), attribute.into(), true);
            attribute_synonyms(key).split_whitespace().for_each(|word| add(word, attribute.into(), false));
        }
        for &field in Field::of(kind) {
            let (sure, loose) = synonyms(field, kind);
            sure.split_whitespace().for_each(|word| add(word, Meaning::Field(field), true));
            loose.into_iter().flat_map(str::split_whitespace).for_each(|word| add(word, Meaning::Field(field), false));
        }
        known.remove("");
        let some_name = Guess { meaning: Meaning::Field(Field::Name), sure: false, rank: known.len() };
        let some_name = Field::of(kind).contains(&Field::Name).then_some(some_name);
        Self { known, some_name, calendar: &world.calendar }
    }

    pub fn find(&self, heading: &str) -> Option<&Guess> {
        if heading.len() > LONGEST_HEADING || heading.is_empty() || FieldColumn::read(heading, "").is_some() {
            return None;
        }
        let known = |words: &str| self.known.get(&bare(words));
        let (main, remark) = unit::split_remark(heading);
        // As in "Country / Dependency". Anything else might be a ratio: "Population/km²".
        let names = || {
            let first = main.split('/').next()?.split(" or ").next()?;
            known(first).filter(|guess| guess.meaning == Meaning::Field(Field::Name))
        };
        known(heading)
            .or_else(|| known(&format!("{remark} {main}")))
            .or_else(|| known(&main))
            .or_else(names)
            // Wikidata puts an address under "person", and the name under "personLabel".
            .or_else(|| known(heading.strip_suffix("Label")?))
            .or_else(|| self.population(&main))
            .or_else(|| self.with_era(&main))
            .or_else(|| self.some_name.as_ref().filter(|_| unit::words(&main).iter().any(|word| word == "name")))
    }

    /// "2022 Population" or "Population in millions", but not "Rural population".
    fn population(&self, heading: &str) -> Option<&Guess> {
        let words = unit::words(heading);
        let is_population = |guess: &&Guess| guess.meaning == Meaning::Field(Field::Population);
        let guess = words.iter().find_map(|word| self.known.get(word).filter(is_population))?;
        Some(guess).filter(|_| !matches!(unit::of_population(heading), Unit::Unknown(_)))
    }

    /// "Born BC".
    fn with_era(&self, heading: &str) -> Option<&Guess> {
        let (rest, era) = heading.trim().rsplit_once([' ', '_'])?;
        reading::era(era, self.calendar)?;
        self.known.get(&bare(rest)).filter(|guess| guess.meaning.holds_years())
    }
}
