//! A sheet's values, each of which explains itself and can be set with a click.

use iced::widget::{Column, column, container, row};
use iced::{Element, Fill};

use super::{Ask, Lens, Message, Own, run};
use crate::campaign::society::{Command, Item};
use crate::fudge::signed;
use crate::gui::theme::{Tone, colours};
use crate::gui::view::{effect_end, value_row};
use crate::gui::widget::{flow, list_row, muted, spread, toned};
use crate::world::*;

/// Effects of one attribute that are listed. Older permanent steps are summed.
const LISTED: usize = 30;

pub struct Ratings<'w, T> {
    pub lens: &'w Lens,
    pub world: &'w World,
    pub subject: Subject,
    pub values: &'w Values,
    pub open: Option<&'w AttrKey>,
    pub choose: fn(AttrKey) -> T,
}

impl<T: Own> Ratings<'_, T> {
    pub fn row<'a>(&self, key: &AttrKey) -> Element<'a, Message<T>> {
        let set =
            |level| run(Command::Rate { subject: self.subject, attribute: key.clone(), level, when: self.lens.when() });
        let shown =
            value_row(&self.world.rules, self.values, key, self.lens.is_gm().then_some(&set as &dyn Fn(_) -> _));
        self.opening(key, shown)
    }

    /// A row that opens on the explanation of an attribute.
    pub fn opening<'a>(&self, key: &AttrKey, face: impl Into<Element<'a, Message<T>>>) -> Element<'a, Message<T>> {
        let open = self.open == Some(key);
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
        let (world, rating, rated) = (self.world, self.values.ratings.get(key), !ruleset::is_military(key));
        let level = self.values.rating(key);
        let since = rating.map_or("unless rated".into(), |it| format!("as rated in round {}", it.first_round));
        let base = format!("{} {} {since}", level.word(world.rules.ladder_of(key)), signed(level.value()));
        let knowers =
            rating.filter(|_| self.lens.is_gm()).map(|it| self.lens.knowers(world, Item::Rating(it.id), &it.secrecy));
        let coming = self.values.coming.iter().filter(|effect| effect.attribute == *key);
        let effects: Vec<_> = self.values.effects_on(key).chain(coming).collect();
        let (old, listed) = effects.split_at(effects.len().saturating_sub(LISTED));
        let effect = |it: &&Effect| {
            let cause = if it.label.is_empty() { String::new() } else { format!(" {},", it.label) };
            let secret = it.secrecy.is_secret(world.today) || it.secrecy.prepared;
            let began = match it.last_round {
                None => format!(" from {}", world.calendar.year(world.calendar.first_year(it.first_round))),
                Some(_) => String::new(),
            };
            let words = format!(
                "{}{cause} {}{began}{}",
                signed(it.by),
                if it.last_round.is_none() {
                    format!("permanent from round {}", it.first_round)
                } else {
                    effect_end(it, world.round)
                },
                if secret { " (secret)" } else { "" }
            );
            let words = toned(muted(words), if secret { Tone::Secret } else { Tone::of(it.by) });
            spread(words, row![self.lens.offer("Edit", Ask::Effect((*it).clone()))]).into()
        };
        let (total, sum) = (self.values.total(key), old.iter().map(|effect| effect.by).sum());
        let add = self.lens.offer("Add an effect", Ask::NewEffect(self.subject, key.clone()));
        column![
            rated.then(|| muted(base)),
            (!old.is_empty()).then(|| muted(format!("{} from {} older effects", signed(sum), old.len())))
        ]
        .extend(listed.iter().map(effect))
        .push(
            (rated && total.abs() > 4)
                .then(|| muted(format!("That makes {}, and the ladder ends at 4.", signed(total)))),
        )
        .push(flow(add.into_iter().chain(knowers)))
        .spacing(2)
    }
}
