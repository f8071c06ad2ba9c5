//! What an event does to the world. Proposed by the rules, edited by the GM, and carried out when the event is accepted.

use serde::{Deserialize, Serialize};

use super::{AttrKey, Detail, Duration, EventId, FlagKind, Pair, PersonId, SocietyId, Subject, TraitKind, TreatyKind};
use super::{Benefit, FaithId, FaithKind, ProvinceId, Side, Strength, Sway, WarKey, World, text};
use crate::fudge::{Ladder, Level, signed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum Change {
    /// An improvement or regression. It starts next round after an action, and at once otherwise.
    Effect {
        subject: Subject,
        attribute: AttrKey,
        by: i32,
        duration: Duration,
        /// The rules offer to make it permanent. It is so only if the GM changes `duration`.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        may_last: bool,
    },
    /// Moves the relations of a pair by some steps.
    Relation {
        society: SocietyId,
        other: SocietyId,
        by: i32,
    },
    SetRelation {
        society: SocietyId,
        other: SocietyId,
        level: Level,
    },
    /// Opens a treaty or war, unless it is open already.
    Begin {
        kind: TreatyKind,
        society: SocietyId,
        other: Option<SocietyId>,
    },
    /// Ends a treaty or war between these parties, if one is open.
    End {
        kind: TreatyKind,
        society: SocietyId,
        other: Option<SocietyId>,
    },
    /// A society joins a side of a war, or with no side leaves it.
    Stance {
        war: WarKey,
        society: SocietyId,
        side: Option<Side>,
    },
    /// A reign ends, with nobody named to follow.
    Depose {
        person: PersonId,
        society: SocietyId,
    },
    /// A new name, ruling agency, orientation or army; a fall or a revival.
    Detail {
        subject: Subject,
        detail: Detail,
    },
    /// A part breaks away with a copy of the sheet. Both end one Scope smaller than the whole was.
    /// If a fallen society bears the name, it revives.
    Split {
        society: SocietyId,
        name: String,
        /// The land that goes with it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        provinces: Vec<ProvinceId>,
        /// It is a colony instead: small, and a vassal of the whole, which loses nothing.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        colony: bool,
    },
    /// Provinces pass to a society, or to nobody.
    Land {
        provinces: Vec<ProvinceId>,
        holder: Option<SocietyId>,
        /// Whoever loses them keeps a claim.
        claims: bool,
    },
    /// A town is founded.
    Town {
        province: ProvinceId,
        name: String,
    },
    /// A society gains an asset, from the event's own round on.
    Asset {
        society: SocietyId,
        benefit: Benefit,
        duration: Duration,
    },
    /// An army or fleet is raised or changed, or with no strength disbanded.
    Formation {
        society: SocietyId,
        name: String,
        strength: Option<Strength>,
    },
    /// A faith or movement is founded in a society, or splits there from its parent.
    Faith {
        name: String,
        kind: FaithKind,
        society: SocietyId,
        level: Level,
        parent: Option<FaithId>,
    },
    Following {
        faith: FaithId,
        society: SocietyId,
        sway: Sway,
    },
    /// Ends the person's offices too.
    Death {
        person: PersonId,
    },
    Flag {
        kind: FlagKind,
        society: SocietyId,
        other: Option<SocietyId>,
    },
    /// A secret event becomes known to the players of a society.
    Discover {
        event: EventId,
        society: SocietyId,
    },
    /// Something lasting on a person's sheet, left by a duel or a scene.
    Mark {
        person: PersonId,
        kind: TraitKind,
        name: String,
    },
    /// Opens a story thread.
    Thread {
        about: PersonId,
        text: String,
    },
}

impl Change {
    pub fn effect(subject: impl Into<Subject>, attribute: AttrKey, by: i32, duration: Duration) -> Self {
        Self::Effect { subject: subject.into(), attribute, by, duration, may_last: false }
    }

    /// A split that takes no land.
    pub fn split(society: SocietyId, name: String) -> Self {
        Self::Split { society, name, provinces: Vec::new(), colony: false }
    }

    /// In a few words, without an effect's duration: "Varn · Wealth +1".
    pub fn describe(&self, world: &World) -> String {
        let name = |society: &SocietyId| world.name(*society);
        let bond = |kind: &TreatyKind, society, other: &Option<SocietyId>| match (kind, other.as_ref().map(name)) {
            (_, None) => format!("{kind} in {}", name(society)),
            (TreatyKind::Vassalage, Some(other)) => format!("{kind} of {} to {other}", name(society)),
            (TreatyKind::Sanctions, Some(other)) => format!("{kind} by {} on {other}", name(society)),
            (_, Some(other)) => format!("{kind} of {} and {other}", name(society)),
        };
        let places = |provinces: &[ProvinceId]| match provinces.len() {
            0 => "no land".into(),
            1..=3 => text::list(provinces.iter().map(|id| world.place_name(*id))),
            many => format!("{} and {} other provinces", world.place_name(provinces[0]), many - 1),
        };
        match self {
            Self::Effect { subject, attribute, by, .. } => {
                format!("{} · {} {}", world.name(*subject), world.rules.name_of(attribute), signed(*by))
            }
            Self::Relation { society, other, by } => {
                format!("Relations of {} and {} {}", name(society), name(other), signed(*by))
            }
            Self::SetRelation { society, other, level } => {
                format!("Relations of {} and {}: {}", name(society), name(other), level.word(Ladder::Level))
            }
            Self::Begin { kind, society, other } => bond(kind, society, other),
            Self::End { kind, society, other } => format!("{}: ended", bond(kind, society, other)),
            Self::Stance { war, society, side: Some(side) } => {
                let joins = text::does(name(society), "joins", "join");
                let side = side.to_string().to_lowercase();
                format!("{joins} the {side} in {}", world.war_name(*war))
            }
            Self::Stance { war, society, side: None } => {
                format!("{} {}", text::does(name(society), "leaves", "leave"), world.war_name(*war))
            }
            Self::Depose { person, .. } => format!("The reign of {} ends", world.name(*person)),
            Self::Detail { subject, detail } => format!("{} · {}", world.name(*subject), detail.describe(world)),
            Self::Split { society, name: part, provinces, colony } => {
                let (verb, link) =
                    if *colony { ("is founded as a colony of", "in") } else { ("breaks away from", "with") };
                let land = if provinces.is_empty() { String::new() } else { format!(", {link} {}", places(provinces)) };
                format!("{part} {verb} {}{land}", name(society))
            }
            Self::Land { provinces, holder: Some(holder), .. } => {
                format!("{} takes {}", name(holder), places(provinces))
            }
            Self::Land { provinces, holder: None, .. } => format!("Nobody holds {}", places(provinces)),
            Self::Town { province, name } => format!("{name} is founded in {}", world.place_name(*province)),
            Self::Asset { society, benefit, .. } => {
                format!("{} · {}, {}", name(society), benefit.name, benefit.bonus(&world.rules))
            }
            Self::Formation { society, name: army, strength } => {
                format!("{} · {army}, {}", name(society), strength.map_or("disbanded".into(), |it| it.to_string()))
            }
            Self::Faith { name: faith, society, level, parent, .. } => {
                let origin = match parent {
                    Some(parent) => format!(
                        "{} from {}",
                        text::does(faith, "splits", "split"),
                        text::running(world.faith_name(*parent))
                    ),
                    None => text::does(faith, "arises", "arise"),
                };
                format!("{origin} in {}, with {}", text::running(name(society)), Sway::To(Some(*level)).describe())
            }
            Self::Following { faith, society, sway } => {
                format!("{} in {} · {}", world.faith_name(*faith), text::running(name(society)), sway.describe())
            }
            Self::Death { person } => format!("{} dies", world.name(*person)),
            Self::Flag { kind, society, other: None } => format!("{kind} in {}", name(society)),
            Self::Flag { kind, society, other: Some(other) } => {
                format!("{kind} by {} in {}", name(other), name(society))
            }
            Self::Discover { event, society } => {
                let secret =
                    world.event(*event).map_or("a secret".into(), |event| format!("“{}”", world.headline(event)));
                format!("{} learns of {secret}", name(society))
            }
            Self::Mark { person, name, .. } => format!("{} · {name}", world.name(*person)),
            Self::Thread { about, .. } => format!("{} · a thread opens", world.name(*about)),
        }
    }

    /// Whether the two bear on the same thing, by however much.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Effect { subject: a, attribute: x, .. }, Self::Effect { subject: b, attribute: y, .. }) => {
                (a, x) == (b, y)
            }
            (Self::Detail { subject: a, detail: x }, Self::Detail { subject: b, detail: y }) => {
                a == b && x.same_kind(y)
            }
            (Self::Land { holder: a, .. }, Self::Land { holder: b, .. }) => a == b,
            (Self::Split { society: a, name: x, .. }, Self::Split { society: b, name: y, .. }) => (a, x) == (b, y),
            (Self::Asset { society: a, benefit: x, .. }, Self::Asset { society: b, benefit: y, .. }) => {
                (a, &x.name) == (b, &y.name)
            }
            (Self::Following { faith: x, society: a, .. }, Self::Following { faith: y, society: b, .. }) => {
                (a, x) == (b, y)
            }
            _ => self == other || self.relations().is_some_and(|pair| other.relations() == Some(pair)),
        }
    }

    /// The pair whose relations it moves or sets.
    pub fn relations(&self) -> Option<Pair> {
        match *self {
            Self::Relation { society, other, .. } | Self::SetRelation { society, other, .. } => {
                Some(Pair::new(society, other))
            }
            _ => None,
        }
    }

    /// The faith that it moves, or splits from.
    pub fn faith(&self) -> Option<FaithId> {
        match *self {
            Self::Following { faith, .. } => Some(faith),
            Self::Faith { parent, .. } => parent,
            _ => None,
        }
    }

    /// Every province that it names.
    pub fn provinces(&self) -> &[ProvinceId] {
        match self {
            Self::Split { provinces, .. } | Self::Land { provinces, .. } => provinces,
            Self::Town { province, .. } => std::slice::from_ref(province),
            Self::Asset { benefit, .. } => benefit.province.as_slice(),
            _ => &[],
        }
    }

    /// Every society and person that it names.
    pub fn subjects(&self) -> Vec<Subject> {
        match *self {
            Self::Detail { subject, detail: Detail::Home(Some(home)) } => vec![subject, home.into()],
            Self::Effect { subject, .. } | Self::Detail { subject, .. } => vec![subject],
            Self::Relation { society, other, .. } | Self::SetRelation { society, other, .. } => {
                vec![society.into(), other.into()]
            }
            Self::Begin { society, other, .. }
            | Self::End { society, other, .. }
            | Self::Flag { society, other, .. } => {
                [Some(society), other].into_iter().flatten().map(Subject::from).collect()
            }
            Self::Split { society, .. }
            | Self::Discover { society, .. }
            | Self::Faith { society, .. }
            | Self::Following { society, .. }
            | Self::Asset { society, .. }
            | Self::Formation { society, .. } => vec![society.into()],
            Self::Stance { war, society, .. } => vec![society.into(), war.attacker.into(), war.defender.into()],
            Self::Depose { person, society } => vec![person.into(), society.into()],
            Self::Land { holder, .. } => holder.map(Subject::from).into_iter().collect(),
            Self::Town { .. } => Vec::new(),
            Self::Death { person } | Self::Mark { person, .. } | Self::Thread { about: person, .. } => {
                vec![person.into()]
            }
        }
    }
}
