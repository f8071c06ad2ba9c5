//! A part that breaks away, with a copy of the whole's sheet.

use crate::campaign::facts::Origin;
use crate::campaign::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::world::*;

impl Tx<'_> {
    /// `known` is who is to know of the part, if they know of the whole.
    pub(in crate::campaign) fn split(
        &mut self,
        parent: SocietyId,
        name: &str,
        event: &Event,
        known: &Secrecy,
    ) -> Result<()> {
        let (world, origin) = (self.world_at(event.round)?, Origin::of(event));
        let name = text::name("The part that breaks away", name)?;
        let Some(whole) = world.society(parent) else { return refuse("That society does not exist yet.", "") };
        let seeming = self.seeming(whole, event.round)?;
        let part = match world.societies.iter().find(|society| text::same_name(&society.name, &name)) {
            Some(fallen) if fallen.fallen => {
                self.set_detail(fallen.id.into(), Detail::Fallen(false), &origin)?;
                fallen.id
            }
            Some(_) => return refuse(format!("There is a society called {name} already."), "Choose another name."),
            None => {
                let secrecy = known.narrowed(&whole.record.secrecy);
                self.store.insert(&Society { cause: origin.cause, secrecy, ..Society::new(&name, event.round) })?
            }
        };
        self.receipt.subjects.push(part.into());

        // The players see a copy of the sheet that they knew, and what was secret on it stays so.
        let in_secret = Origin { secrecy: origin.secrecy.narrowed(&Secrecy::GM), ..origin.clone() };
        let details =
            |it: &SocietySheet| [Detail::Orientation(it.orientation), Detail::Army(it.army), Detail::Troops(it.troops)];
        for (seen, real) in details(&seeming).into_iter().zip(details(whole)) {
            self.set_detail(part.into(), seen.clone(), &origin)?;
            if real != seen {
                self.set_detail(part.into(), real, &in_secret)?;
            }
        }
        let scope = world.rules.key_of(Role::Scope);
        for key in world.rules.keys() {
            let level =
                |it: &SocietySheet| Level::clamped(it.values.lasting(key).clamp(-4, 4) - i32::from(Some(key) == scope));
            self.set_rating(part.into(), key.clone(), level(&seeming), &origin)?;
            if level(whole) != level(&seeming) {
                self.set_rating(part.into(), key.clone(), level(whole), &in_secret)?;
            }
        }
        let Some(scope) = scope.filter(|scope| whole.values.lasting(scope) > -4) else { return Ok(()) };
        let (origin, label) = (Origin { round: event.effects_start(), ..origin }, format!("The loss of {name}"));
        self.add_effect((parent.into(), scope.clone()), -1, Duration::Permanent, &label, &origin)
    }

    /// A sheet without the secrets on it.
    fn seeming(&self, sheet: &SocietySheet, round: Round) -> Result<SocietySheet> {
        let (values, today) = (&sheet.values, self.today()?);
        let mut audiences =
            values.ratings.values().map(|it| &it.secrecy).chain(values.effects.iter().map(|it| &it.secrecy));
        let edition = self.campaign.edition(Audience::Gm)?;
        if !audiences.any(|it| it.is_secret(today)) && edition.secret_facts(sheet.id.into())?.is_empty() {
            return Ok(sheet.clone());
        }
        Ok(self.campaign.world_for(Audience::Players, Some(round))?.society(sheet.id).unwrap_or(sheet).clone())
    }
}
