//! A sheet's values, each of which explains itself and can be set with a click.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::{Ask, Message, Own, SheetView, run};
use crate::campaign::society::Command;
use crate::fudge::signed;
use crate::gui::theme::{Tone, colours};
use crate::gui::view::{effect_end, fact_mark, value_mark, value_row};
use crate::gui::widget::{flow, list_row, muted, quiet, spread, toned};
use crate::world::{AttrKey, Effect, FactId, Subject, Values, World, ruleset, text};

/// How many of an attribute's permanent steps are listed, folded and unfolded. Older ones are summed.
const LISTED: [usize; 2] = [3, 200];

pub struct Ratings<'w, T> {
    pub view: &'w SheetView,
    pub world: &'w World,
    pub subject: Subject,
    pub values: &'w Values,
    pub open: Option<&'w AttrKey>,
    pub choose: fn(AttrKey) -> T,
}

impl<T: Own> Ratings<'_, T> {
    pub fn row<'a>(&self, key: &AttrKey) -> Element<'a, Message<T>> {
        let set =
            |level| run(Command::Rate { subject: self.subject, attribute: key.clone(), level, when: self.view.when() });
        let shown =
            value_row(&self.world.rules, self.values, key, self.view.is_gm().then_some(&set as &dyn Fn(_) -> _));
        self.opening(key, shown)
    }

    /// A row that opens on the explanation of an attribute.
    pub fn opening<'a>(&self, key: &AttrKey, face: impl Into<Element<'a, Message<T>>>) -> Element<'a, Message<T>> {
        let open = self.open == Some(key);
        let face = column![face.into(), value_mark(self.values, key, self.world)];
        let head = list_row(face, open, Message::Own((self.choose)(key.clone()))).padding([3, 8]);
        if !open {
            return head.into();
        }
        let body = column![head, container(self.explain(key)).padding(iced::padding::all(8).top(0))];
        container(body)
            .width(Fill)
            .style(|theme| container::background(colours(theme).selected).border(iced::border::rounded(5)))
            .into()
    }

    fn explain<'a>(&self, key: &AttrKey) -> Column<'a, Message<T>> {
        let world = self.world;
        let rating = self.values.ratings.get(key);
        let rated = !ruleset::is_military(key);
        let level = self.values.rating(key);
        let since = rating.map_or("unless rated".into(), |it| format!("as rated in round {}", it.first_round));
        let base = format!("{} {} {since}", level.word(world.rules.ladder_of(key)), signed(level.value()));
        let known_to =
            rating.filter(|_| self.view.is_gm()).map(|it| self.view.secrecy_control(world, FactId::Rating(it.id), it));
        let coming = self.values.coming.iter().filter(|effect| effect.attribute == *key);
        let (lasting, live): (Vec<_>, Vec<_>) =
            self.values.effects_on(key).chain(coming).partition(|effect| effect.last_round.is_none());
        let unfolded = self.view.unfolded;
        let (old, listed) = lasting.split_at(lasting.len().saturating_sub(LISTED[usize::from(unfolded)]));
        let effect = |it: &&Effect| {
            let cause = if it.label.is_empty() { String::new() } else { format!(" {},", it.label) };
            let span = match it.last_round {
                None => format!("permanent from {}", world.calendar.year(world.calendar.first_year(it.first_round))),
                Some(_) => effect_end(it, world.round),
            };
            let words = format!("{}{cause} {span}", signed(it.by));
            let words = column![toned(muted(words), Tone::of(it.by)), fact_mark(*it, world)];
            spread(words, row![self.view.offer("Edit", Ask::Effect((*it).clone()))]).into()
        };
        let total = self.values.total(key);
        let sum = old.iter().map(|effect| effect.by).sum();
        let add = self.view.offer("Add an effect", Ask::NewEffect(self.subject, key.clone()));
        let older = (!old.is_empty())
            .then(|| muted(format!("{} from {}", signed(sum), text::count(old.len(), "older permanent step"))));
        let fold = quiet(if unfolded { "Fewer" } else { "List" }, Message::Unfold(!unfolded));
        column![rated.then(|| muted(base))]
            .extend(live.iter().chain(listed.iter().rev()).map(effect))
            .push((lasting.len() > LISTED[0]).then(|| spread(row![older], fold)))
            .push(
                (rated && total.abs() > 4)
                    .then(|| muted(format!("That makes {}, and the ladder ends at 4.", signed(total)))),
            )
            .push(flow(add.into_iter().chain(known_to)))
            .spacing(2)
    }
}
