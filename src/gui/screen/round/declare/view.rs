//! How the form for a new action looks, with its odds as it is filled in.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::{Edit, PRESET, TARGET, TITLE, actors};
use crate::campaign::advice;
use crate::edition::marks::marked_name;
use crate::gui::screen::round::{Message, RoundScreen, haste, land, terms};
use crate::gui::theme::Tone;
use crate::gui::view::{does, society_picker};
use crate::gui::widget::{
    caps, checkbox, heading, input, labelled, line, note, pick, scroll, secondary, spread, tabs, tip,
};
use crate::world::ruleset::Reach;
use crate::world::{Event, Secrecy, Topic, World, text};

impl RoundScreen {
    pub fn declare_panel<'a>(
        &'a self,
        world: &'a World,
        reminders: Option<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let (form, action) = (&self.form, self.form.action());
        let chosen = action.and_then(|action| world.rules.preset_of(&action.topic));
        let choose = |key| Message::Form(Edit::Preset(key));
        let mut presets: Vec<_> = world.presets_on_offer().collect();
        presets.sort_by_cached_key(|preset| haste::kinds(world).all(|it| it.key != preset.key));
        let kinds = presets.iter().map(|preset| (preset.key.clone(), preset.label.clone()));
        let kind = pick(kinds, chosen.map(|preset| preset.key.clone()), choose)
            .placeholder("Choose, or N and type")
            .id(PRESET)
            .leaving_digits();
        let who = pick(actors(world), form.actor, |actor| Message::Form(Edit::Actor(actor)));
        let target = chosen.filter(|preset| preset.phase != Reach::Internal && !preset.settles).map(|_| {
            let target = society_picker(world, Some("Nobody"), action.and_then(|action| action.target), |id| {
                Message::Form(Edit::Target(id))
            });
            labelled("Toward", target.id(TARGET).leaving_digits().width(Fill)).width(Fill)
        });
        let choices = line(row![
            labelled("Who", who.width(Fill)).width(Fill),
            labelled("Kind of action", kind.width(Fill)).width(Fill),
            target
        ]);
        // Only what the next digit would choose has numbers.
        let lacks_target = self.lacks_target(world);
        let quick = haste::kinds(world).enumerate().map(|(place, preset)| {
            (
                Some(preset.key.clone()),
                if lacks_target { preset.label.clone() } else { haste::numbered(place, &preset.label) },
            )
        });
        let quick = tabs(quick, chosen.map(|preset| preset.key.clone()), move |key| choose(key.unwrap_or_default()));
        let targets = lacks_target.then(|| {
            let others =
                haste::targets(world).into_iter().enumerate().filter(|(_, it)| form.actor != Some(it.id.into()));
            let chips = others.map(|(place, it)| (Some(it.id), haste::numbered(place, &marked_name(it.id, world))));
            labelled("Choose its target", tabs(chips, None, |id| Message::Form(Edit::Target(id))))
        });
        let quick = column![quick, targets].spacing(12);
        let title = input("In a few words", &form.title, |typed| Message::Form(Edit::Title(typed)));
        let unchosen = Event {
            place: form.place,
            society: form.actor.and_then(|it| world.home(it)),
            ..Event::new(Topic::Note, world.round, world.phase)
        };
        let placed = action.unwrap_or(&unchosen);
        let place = land::place_picker(world, placed, |place| Message::Form(Edit::Place(place)));
        let place = place.map(|picker| labelled(land::place_label(world, placed), picker.width(Fill)).width(190));
        let title = line(row![labelled("What is attempted", title.serif().id(TITLE)).width(Fill), place]);
        let mut parts = column![choices, quick, title].spacing(12);
        if let Some((action, sum)) = action.and_then(|action| Some((action, advice::sum(world, action)?))) {
            let objections = advice::objections(world, action);
            parts = parts.push(self.check_row(world, action, &sum)).push(terms::chances(world, action, &sum));
            parts = parts.push((!objections.is_empty()).then(|| note(objections.join(" "), Tone::Warn)));
        }
        parts = parts.push(self.small_map.of_action(world, placed));
        let left = form.actor.map_or(String::new(), |actor| {
            let allowance = advice::allowance(world, actor);
            format!(
                "{} {} of {} left",
                does(world.name(actor), "has", "have"),
                allowance.left(),
                text::count(allowance.total as usize, "action")
            )
        });
        let secret = action.map(|action| {
            checkbox("Secret", action.secrecy != Secrecy::PUBLIC, |secret| Message::Form(Edit::Secret(secret)))
        });
        let secret_result = action.map(|_| {
            checkbox("Secret result", form.terms.secret_result, |secret| Message::Form(Edit::SecretResult(secret)))
        });
        let end_turn = haste::next_to_act(world, form.actor).filter(|_| !form.is_blank()).map(|next| {
            let label = format!("Then {} (PgDn)", text::shortened(world.name(next), 14));
            tip(secondary(label, Message::EndTurn), "Declares this, and turns to the next society.")
        });
        let head = column![caps(left), heading("Declare an action")].spacing(2);
        column![
            head,
            scroll(parts.push(reminders)),
            spread(row![secret, secret_result].spacing(16).wrap(), line(row![end_turn, self.main_button(world)]))
        ]
        .spacing(10)
        .into()
    }
}
