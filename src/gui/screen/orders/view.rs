//! The Orders screen's picture: who has sent, the message on the left, and its orders on the right.

use iced::widget::{column, container, row, space};
use iced::{Element, Fill, FillPortion};

use super::{EDITOR, FORM, Message, Orders, SENDER, sent_chip};
use crate::campaign::orders::roll_call;
use crate::gui::screen::{Place, Tab};
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::widget::{
    body, caps, card, checkbox, chip, chip_button, flow, header, heading, input, line, muted, note, page, panel,
    path_input, pick, primary, quiet, scroll, secondary, small, spread, strong, title, unless,
};
use crate::world::{Event, Player, World, text};

const EXAMPLE: &str = "Paste a player’s whole message with Ctrl V, or type it here:\n\n1. Tax the salt merchants\n2. Raid the \
                       coast (secret)\n3. Build a lighthouse, year 1 of 3";

impl Orders {
    pub(super) fn page<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let players = roll_call(world);
        let name = line(row![title("Orders"), muted(format!("Round {} · {}", world.today, world.years()))]);
        let forms = pick(players.iter().map(|(it, _)| (it.id, it.name.clone())), None, Message::CopyForm);
        let buttons = line(row![
            forms.placeholder("Copy a blank form").id(FORM).once(),
            secondary("On to the round", Message::Go(Tab::Round.into())),
        ]);
        let found = if self.is_empty() { self.roll_call(world) } else { self.found(world) };
        let panels = row![
            panel(self.message()).padding(12).width(FillPortion(5)),
            panel(found).padding(12).width(FillPortion(7))
        ];
        page(header(name, buttons), panels.spacing(GUTTER))
    }

    fn message(&self) -> Element<'_, Message> {
        let reading = self.preview.reading.as_ref().filter(|_| !self.is_editing);
        let tools = match self.is_empty() {
            true => row![quiet("Paste", Message::Paste)],
            false if reading.is_some() => row![quiet("Edit", Message::Editing(true)), quiet("Clear", Message::Clear)],
            false => row![quiet("Done", Message::Editing(false)), quiet("Clear", Message::Clear)],
        };
        let content = match reading {
            Some(reading) => self.lines(reading),
            None => self.text.view(EXAMPLE, Message::Type).id(EDITOR).height(Fill).into(),
        };
        let path = input("Or the path of a text file", &self.path, Message::Path).on_submit(self.open_typed_path());
        let foot = match reading {
            Some(_) => Some(small("Click a line to split an order there, or to join it to the one above.").into()),
            None => self.is_empty().then(|| path_input(path, Message::Browse)),
        };
        column![spread(caps("The message"), tools), content, foot].spacing(GAP).into()
    }

    fn roll_call<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let players = roll_call(world);
        let awaited: Vec<_> =
            players.iter().filter(|(_, sent)| sent.is_empty()).map(|(player, _)| &player.name).collect();
        let state = match awaited.len() {
            _ if players.is_empty() => "Nobody plays a society yet".into(),
            0 => "Everybody has sent orders".into(),
            _ => format!("Waiting for {}", text::first_of(awaited, 5)),
        };
        let entry = |(player, sent): &(&'a Player, Vec<&'a Event>)| {
            let count = if sent.is_empty() { "nothing yet".into() } else { text::count(sent.len(), "order") };
            let count = chip(count, if sent.is_empty() { Tone::Plain } else { Tone::Good });
            let orders = sent.iter().map(|event| {
                let tone = if event.secrecy.is_secret(world.today) { Tone::Secret } else { Tone::Plain };
                let place = Place::Event(event.id);
                chip_button(text::shortened(&world.headline(event), 44), tone, Message::Go(place)).into()
            });
            let head = spread(
                line(row![strong(&player.name), count]),
                quiet("Copy the blank form", Message::CopyForm(player.id)),
            );
            column![head, (!sent.is_empty()).then(|| flow(orders))].spacing(6).into()
        };
        let advice = "Press Ctrl V with a message copied from mail or chat. Look over the orders that are found in it, and \
                      press Enter to declare them. One undo takes a whole message back.";
        let list = column![column![heading(state), muted(advice)].spacing(4)].extend(players.iter().map(entry));
        scroll(list.spacing(GUTTER).padding(4)).into()
    }

    fn found<'a>(&'a self, world: &'a World) -> Element<'a, Message> {
        let preview = &self.preview;
        let players = roll_call(world);
        let is_guess = preview.choices.sender.is_none();
        let from = preview.sender().map(|sender| {
            let face = chip(
                format!("{}{}", sender.name(), if is_guess { " ?" } else { "" }),
                if is_guess { Tone::Warn } else { Tone::Plain },
            );
            let options = world.players.iter().map(|player| (player.id, player.name.as_str()));
            pick(options, Some(sender.player), Message::From).face(face).id(SENDER).once()
        });
        let sent = players.iter().map(|(player, sent)| sent_chip(player, sent.len()));
        let sent = sent
            .filter(|(_, tone)| *tone == Tone::Good)
            .take(6)
            .map(|(words, _)| words)
            .collect::<Vec<_>>()
            .join("   ");
        let head = spread(line(row![caps("From"), from]), small(sent));
        let warnings = preview.warnings();
        let nothing = "No orders were found. Click the line where one starts, or edit the message.";
        let list = column![
            preview.refusal.as_ref().map(|refusal| note(refusal.to_string(), Tone::Bad)),
            (preview.refusal.is_none() && preview.orders().is_empty()).then(|| note(nothing, Tone::Warn)),
            self.earlier(world),
            (!warnings.is_empty()).then(|| note(warnings.join(" "), Tone::Warn)),
        ];
        let cards = (0..preview.orders().len()).map(|at| self.card(world, at));
        let reason =
            if preview.is_spent() { "These orders are declared already." } else { "There is nothing to declare." };
        let offer = preview.offer();
        let declare = primary(format!("{} ↵", offer.as_deref().unwrap_or("Declare")), Message::Declare);
        let legend = line(row![chip("?", Tone::Warn), small("marks a guess. Click anything to change it.")]);
        let foot = spread(legend, unless(declare, offer.is_none().then_some(reason)));
        column![head, container(scroll(list.extend(cards).spacing(GAP))).height(Fill), foot].spacing(GAP).into()
    }

    /// The offer to replace what the sender has ordered already.
    fn earlier<'a>(&'a self, world: &'a World) -> Option<Element<'a, Message>> {
        let earlier = &self.preview.earlier;
        let replaces = self.preview.replaces();
        let sender = self.preview.sender()?;
        let open = earlier.open.iter().filter_map(|id| world.event(*id)).map(|event| {
            let label = format!("Replace {}", text::quoted(&world.headline(event)));
            checkbox(label, replaces.contains(&event.id), move |replace| Message::Replace(event.id, replace)).into()
        });
        let all = match replaces.is_empty() {
            true => quiet("Replace them", Message::ReplaceAll(true)),
            false => quiet("Keep them", Message::ReplaceAll(false)),
        };
        let said = body(format!("{} has sent other orders in this round.", sender.name()));
        let rolled =
            earlier.rolled.iter().filter_map(|id| world.event(*id)).map(|it| text::quoted(&world.headline(it)));
        let rolled = (!earlier.rolled.is_empty())
            .then(|| small(format!("Rolled, and so not replaced: {}.", text::first_of(rolled, 4))));
        let offer = column![spread(said, row![space().height(24), (!earlier.open.is_empty()).then_some(all)])]
            .extend(open)
            .push(rolled);
        (earlier.open.len() + earlier.rolled.len() > 0).then(|| card(offer.spacing(4), false).padding([8, 12]).into())
    }
}
