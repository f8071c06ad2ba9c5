//! A part that breaks away, with a copy of the whole's sheet.

use crate::campaign::facts::Origin;
use crate::campaign::{Result, Tx, refuse};
use crate::fudge::Level;
use crate::world::{
    Audience, Cause, Change, Detail, Duration, Event, Role, Round, Secrecy, Society, SocietyId, SocietySheet, Subject,
    Treaty, TreatyKind, text,
};

impl Tx<'_> {
    /// Nobody knows of a split who has not heard of the whole, or of the fallen society that it revives.
    pub(in crate::campaign) fn narrow_splits(&self, event: &mut Event) -> Result<()> {
        for index in 0..event.consequences.len() {
            let it = &event.consequences[index];
            let Change::Split { society, name, .. } = &it.change else { continue };
            let world = self.campaign.edition(Audience::Gm)?.world_of_namesakes(*society, name, event.round)?;
            let revived = world.societies.iter().filter(|it| text::same_name(&it.name, name)).map(|it| it.id);
            let meant = Secrecy { prepared: false, ..it.secrecy_in(event) };
            let known =
                Secrecy { prepared: false, ..world.who_knows_of(&meant, revived.chain([*society]).map(Subject::from)) };
            if known != meant && known.is_secret(world.today) {
                event.consequences[index].secrecy = Some(known);
                self.store.update(&event.consequences[index])?;
            }
        }
        Ok(())
    }

    /// Gives the part.
    pub(in crate::campaign) fn split(
        &mut self,
        parent: SocietyId,
        name: &str,
        is_colony: bool,
        event: &Event,
        origin: &Origin,
    ) -> Result<SocietyId> {
        let name = text::name("The part that breaks away", name)?;
        let world = self.campaign.edition(Audience::Gm)?.world_of_namesakes(parent, &name, event.round)?;
        let Some(whole) = world.society(parent) else { return refuse("That society does not exist yet.", "") };
        let seeming = self.seeming(whole, event.round)?;
        let part = match world.societies.iter().find(|society| text::same_name(&society.name, &name)) {
            Some(fallen) if fallen.fallen => {
                self.set_detail(fallen.id.into(), Detail::Fallen(false), origin)?;
                fallen.id
            }
            Some(_) => return refuse(format!("There is a society called {name} already."), "Choose another name."),
            None => {
                let secrecy = Secrecy {
                    prepared: origin.secrecy.prepared || whole.record.secrecy.prepared,
                    ..origin.secrecy.clone()
                };
                self.add_fact(Society { cause: origin.cause, secrecy, ..Society::new(&name, event.round) })?.id
            }
        };
        self.receipt.subjects.push(part.into());

        // The players see a copy of the sheet that they knew, and what was secret on it stays so.
        let in_secret =
            Origin { secrecy: origin.secrecy.narrowed(&Secrecy::GM), cause: Cause::of(event.id), ..origin.clone() };
        let details =
            |it: &SocietySheet| [Detail::Orientation(it.orientation), Detail::Army(it.army), Detail::Troops(it.troops)];
        for (seen, real) in details(&seeming).into_iter().zip(details(whole)) {
            self.set_detail(part.into(), seen.clone(), origin)?;
            if real != seen {
                self.set_detail(part.into(), real, &in_secret)?;
            }
        }
        let scope = world.rules.key_of(Role::Scope);
        for key in world.rules.keys() {
            let level = |it: &SocietySheet| match it.values.lasting(key).clamp(-4, 4) {
                whole if Some(key) != scope => Level::clamped(whole),
                whole if is_colony => Level::clamped(whole - 1).min(world.rules.land.colony_scope),
                whole => Level::clamped(whole - 1),
            };
            self.set_rating(part.into(), key.clone(), level(&seeming), origin)?;
            if level(whole) != level(&seeming) {
                self.set_rating(part.into(), key.clone(), level(whole), &in_secret)?;
            }
        }
        self.copy_followings(&world, [parent, part], event, origin)?;
        if is_colony {
            let bond = Treaty::new(TreatyKind::Vassalage, part, Some(parent), event.round);
            return self
                .add_fact(Treaty { cause: origin.cause, secrecy: origin.secrecy.clone(), ..bond })
                .map(|_| part);
        }
        let Some(scope) = scope.filter(|scope| whole.values.lasting(scope) > -4) else { return Ok(part) };
        let origin = Origin { round: event.effects_start(), ..origin.clone() };
        let label = format!("The loss of {name}");
        self.add_effect((parent.into(), scope.clone()), -1, Duration::Permanent, &label, &origin).map(|()| part)
    }

    /// A sheet without the secrets on it.
    fn seeming(&self, sheet: &SocietySheet, round: Round) -> Result<SocietySheet> {
        let values = &sheet.values;
        let today = self.today()?;
        let mut secrecies =
            values.ratings.values().map(|it| &it.secrecy).chain(values.effects.iter().map(|it| &it.secrecy));
        if secrecies.all(|it| it.is_public(today)) && sheet.details.iter().all(|it| it.secrecy.is_public(today)) {
            return Ok(sheet.clone());
        }
        Ok(self.campaign.world_for(Audience::Players, Some(round))?.society(sheet.id).unwrap_or(sheet).clone())
    }
}
