//! The tab of a society's armies, fleets and assets.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::{Message, Societies};
use crate::campaign::advice;
use crate::gui::screen::sheet::Ask;
use crate::gui::view::fact_mark;
use crate::gui::widget::{body, caps, flow, muted, spread};
use crate::world::{Asset, Formation, SocietySheet, World};

impl Societies {
    pub(super) fn forces<'a>(&'a self, world: &'a World, sheet: &'a SocietySheet) -> Element<'a, Message> {
        let view = &self.view;
        let id = sheet.id;
        let entry = |name: &'a str, terms: String, mark: Option<Element<'a, Message>>, verb, ask| {
            let words = flow([body(name).into(), muted(terms).into()].into_iter().chain(mark));
            Element::from(spread(words, row![view.offer(verb, ask)]))
        };
        let strength = |army| advice::army(world, sheet, army).strength();
        let source = if sheet.strength.is_some() { "set outright" } else { "from the table" };
        let main = entry("Main army", format!("{}, {source}", strength(None)), None, "Set", Ask::MainArmy(id));
        let army = |it: &'a Formation| {
            let mark = fact_mark(it, world).map(Element::from);
            entry(&it.name, strength(Some(it)).to_string(), mark, "Edit", Ask::Army(it.clone()))
        };
        let asset = |it: &'a Asset| {
            let mark = fact_mark(it, world).map(Element::from);
            entry(&it.benefit.name, it.terms(world), mark, "Edit", Ask::Asset(id, Some(it.clone())))
        };
        let is_divided = advice::army(world, sheet, None) != advice::forces(&world.rules, sheet);
        let divided = is_divided.then(|| muted("A civil war divides them all. These Sizes count that in."));
        let none = world.assets_of(id).next().is_none();
        let armies = column![
            spread(caps("Armies and fleets"), row![view.offer("Raise an army or fleet", Ask::NewArmy(id))]),
            main
        ]
        .extend(world.formations_of(id).into_iter().map(army))
        .push(divided);
        let assets = column![spread(caps("Assets"), row![view.offer("Add an asset", Ask::Asset(id, None))])]
            .push(none.then(|| muted("None. An asset is a standing bonus, such as forts, a trade post or a spy ring.")))
            .extend(world.assets_of(id).map(asset));
        column![armies.spacing(2), assets.spacing(2)].spacing(12).width(Fill).into()
    }
}
