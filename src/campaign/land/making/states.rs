//! The states of an imported map: which are societies already, and making societies of the rest.

use super::roster::MOST_NAMED;
use super::{Holder, MapPlan, Roster, Share};
use crate::campaign::facts::Origin;
use crate::campaign::{Result, Tx};
use crate::geography::{Region, SurveyedState};
use crate::import::{self, Stance};
use crate::words::Words;
use crate::world::{Arms, Audience, Detail, Pair, Role, Secrecy, Society, SocietyId, SocietySheet, Treaty, text};

impl Roster {
    pub(super) fn match_states(&self, plan: &mut MapPlan) {
        let index = import::society_names(&self.world);
        let mut lands = vec![Vec::new(); plan.survey.states.len()];
        for (province, region) in plan.survey.provinces.iter().zip((0..).map(Region)) {
            province.state.into_iter().for_each(|state| lands[state].push(region));
        }
        let (mut absent, mut hidden) = (Vec::new(), Vec::new());
        for (state, regions) in plan.survey.states.iter().zip(lands) {
            let known = index.bearers(&state.name).first().and_then(|id| self.world.society(*id));
            let later = self.unfounded.iter().find(|society| text::same_name(&society.name, &state.name));
            let share = match (known, later) {
                (Some(sheet), _) => Share::of(sheet, self.public.society(sheet.id).is_none()),
                (None, Some(society)) => Share::of(&SocietySheet::new(society.clone()), true),
                (None, None) => {
                    Share { holder: Holder::New, ..Share::of(&SocietySheet::new(self.society_of(state)), false) }
                }
            };
            // One whose fall is a secret gets the land that everybody expects it to.
            let has_fallen =
                |sheet: &SocietySheet| sheet.fallen && self.public.society(sheet.id).is_none_or(|it| it.fallen);
            if known.map_or(later.is_some(), has_fallen) {
                absent.push(&state.name);
                plan.shares.push(share);
            } else {
                hidden.extend(share.is_secret.then_some(&state.name));
                plan.shares.push(Share { regions, capital: state.capital.map(Region), ..share });
            }
        }
        let is_placed = |id: SocietyId| plan.shares.iter().any(|share| share.holder == Holder::Known(id));
        let landless = self.world.living().filter(|sheet| !is_placed(sheet.id)).map(|sheet| &sheet.name).collect();
        for (names, what) in [
            (absent, "Fallen or not yet founded, so their land stays unheld"),
            (hidden, "Not known to every player, so the others will see their land as unheld"),
            (landless, "Not on this map, so they have no land until you give them some"),
        ] {
            plan.warnings
                .extend((!names.is_empty()).then(|| format!("{what}: {}.", text::first_of(names, MOST_NAMED))));
        }
    }

    fn society_of(&self, state: &SurveyedState) -> Society {
        let society = Society::new(&state.name, self.world.today);
        Society { arms: Arms { colour: state.colour, ..society.arms.clone() }, ..society }
    }
}

impl Tx<'_> {
    /// Gives the society of each share. One that is there already keeps its sheet.
    pub(super) fn found_states(&mut self, plan: &MapPlan, origin: &Origin) -> Result<Vec<SocietyId>> {
        let scope = self.store.rules(origin.round)?.key_of(Role::Scope).cloned();
        let mut societies = Vec::new();
        for (at, share) in plan.shares.iter().enumerate() {
            if let Holder::Known(id) = share.holder {
                societies.push(self.store.get(id)?.id);
                continue;
            }
            let state = &plan.survey.states[at];
            let society = Society::new(&text::name("A society", &share.name)?, origin.round);
            let id =
                self.store.insert(&Society { arms: share.arms.clone(), secrecy: origin.secrecy.clone(), ..society })?;
            if !state.full_name.is_empty() && state.full_name != state.name {
                self.set_detail(id.into(), Detail::Style(text::line(&state.full_name)?), origin)?;
            }
            if let Some(scope) = scope.clone().filter(|_| state.people > 0) {
                self.set_rating(id.into(), scope, import::scope_of(state.people), origin)?;
            }
            self.receipt.subjects.push(id.into());
            societies.push(id);
        }
        self.take_diplomacy(plan, &societies, origin)?;
        Ok(societies)
    }

    /// Two societies that are known to have dealings already keep those.
    fn take_diplomacy(&mut self, plan: &MapPlan, societies: &[SocietyId], origin: &Origin) -> Result<()> {
        if plan.survey.diplomacy.is_empty() {
            return Ok(());
        }
        let world = self.world()?;
        let public = self.campaign.world_for(Audience::Players, None)?;
        let mut kept = 0;
        for &(one, diplomacy, other) in &plan.survey.diplomacy {
            let (one, other) = (societies[one], societies[other]);
            if one == other {
                continue;
            }
            let news = world.who_knows_of(&origin.secrecy, [one.into(), other.into()]);
            let known = if news == Secrecy::PUBLIC { &public } else { &world };
            let is_theirs = |treaty: &Treaty| treaty.involves(one) && treaty.involves(other);
            if known.relations.contains_key(&Pair::new(one, other)) || known.open_treaties().any(is_theirs) {
                kept += 1;
                continue;
            }
            for Stance { level, treaty, .. } in import::stances(diplomacy.key())? {
                if let Some(level) = level {
                    self.set_relation(one, other, level, origin)?;
                }
                if let Some(kind) = treaty {
                    self.add_fact(Treaty {
                        secrecy: origin.secrecy.clone(),
                        ..Treaty::new(kind, one, Some(other), origin.round)
                    })?;
                }
            }
        }
        if kept > 0 {
            let pairs = text::count(kept, "pair");
            self.warn(format!("The map's diplomacy is left out for {pairs} of societies with dealings already."));
        }
        Ok(())
    }
}
