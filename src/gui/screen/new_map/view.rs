//! The New map screen's picture: the preview, and beside it the form and what would come of it.

use iced::widget::{Column, column, container, row};
use iced::{Center, Element, Fill};

use super::form::{self, Way};
use super::{Message, NewMap, State, controls};
use crate::campaign::land::{Holder, MapPlan, Share};
use crate::edition::map::MapView;
use crate::geography::Point;
use crate::gui::theme::{GAP, GUTTER, Tone};
use crate::gui::view::{arms, map};
use crate::gui::widget::{
    body, card, chip, empty, header, line, muted, note, page, panel, primary, progress, rule, scroll, secondary,
    section, small, strong, tabs, title, unless,
};
use crate::words::Words;

const SIDE: f32 = 310.0;
/// The rest are counted.
const MOST_LISTED: usize = 100;

pub fn screen(state: &NewMap) -> Element<'_, Message> {
    let ways = tabs(Way::ALL.iter().map(|way| (*way, way.label())), state.form.way, |way| {
        Message::Form(form::Message::Way(way))
    });
    let file = controls::file(&state.form).map(|file| card(file.map(Message::Form), false).padding(12));
    let content = row![column![file, preview(state)].spacing(GUTTER), side(state)].spacing(GUTTER);
    page(header(row![title("New map"), ways].spacing(24).align_y(Center), secondary("Back", Message::Back)), content)
}

fn preview(state: &NewMap) -> Element<'_, Message> {
    let Some(preview) = &state.preview else { return panel(guide(state.form.way)).into() };
    let shown = map(&preview.view).camera(&state.camera).pin(state.form.last_sea_mark());
    if !state.form.wants_sea() {
        return shown.on_hover(|at| place(&preview.view, at)).into();
    }
    let mesh = &preview.view.ground.terrain.mesh;
    shown.on_click(|at| mesh.contains(at).then_some(Message::Form(form::Message::MarkSea(at)))).into()
}

fn place(view: &MapView, at: Point) -> Option<String> {
    let province = &view.provinces[view.ground.region_at(at)?.0];
    let holder = province.holder.and_then(|society| view.realm(society));
    Some(format!("{} · {}", province.name, holder.map_or("unheld", |realm| &realm.name)))
}

fn guide<'a>(way: Way) -> Element<'a, Message> {
    let (name, advice) = match way {
        Way::Generate => ("A land from a seed", "Coasts, mountains, rivers, provinces and towns, all with names."),
        Way::Azgaar => (
            "A map from Azgaar's Fantasy Map Generator",
            "In the generator choose Export, and under “Export to JSON” choose “full”. Its states, provinces, towns, \
             rivers and diplomacy come with it.",
        ),
        Way::Picture => (
            "A map of your own",
            "Choose a scan, a photograph or a drawing. It is shown as it is, on screen and in the book, with the \
             realms washed over it.",
        ),
    };
    empty(name, advice, None)
}

fn side(state: &NewMap) -> Element<'_, Message> {
    let choices =
        controls::choices(&state.form).map(|it| column![Element::from(it).map(Message::Form), rule()].spacing(12));
    let outcome: Element<_> = match (&state.state, &state.preview) {
        (State::Refused(cause), _) => note(cause, Tone::Bad).into(),
        (_, Some(preview)) => outcome(&preview.plan).into(),
        (_, None) => muted("You see the map, and who gets what, before anything changes.").into(),
    };
    let working = match &state.state {
        State::Working(job) => Some(progress("Making the preview…", job, Message::Cancel)),
        _ => None,
    };
    let replaces = state.present.is_some().then(|| {
        let lost = "This replaces the present map. Its provinces and towns, who held them and where events happened are \
                    lost. Undo brings them back.";
        note(lost, Tone::Warn)
    });
    let hidden =
        state.is_preparing.then(|| small("You are preparing, so players see no map until you reveal it on the Desk."));
    let make =
        unless(primary(state.verb(), Message::Make), state.ready().is_none().then_some("There is no map to use yet."));
    let rest = container(scroll(column![choices, outcome].spacing(12))).height(Fill);
    panel(column![rest, working, replaces, hidden, make].spacing(GAP)).width(SIDE).into()
}

fn outcome(plan: &MapPlan) -> Column<'_, Message> {
    let warnings = plan.warnings.iter().map(|warning| note(warning, Tone::Warn).into());
    let matched = (!plan.survey.states.is_empty() && plan.shares.iter().any(|share| share.holder != Holder::New))
        .then(|| small("A society that is in the campaign already keeps its sheet and its relations."));
    let more = plan.shares.len().checked_sub(MOST_LISTED + 1).map(|more| muted(format!("and {} more", more + 1)));
    let listed =
        Column::from_iter(plan.shares.iter().take(MOST_LISTED).map(|it| share(plan, it))).push(more).push(matched);
    let societies: Option<Element<_>> = match plan.shares.is_empty() {
        false => Some(section("Societies", listed.spacing(GAP)).into()),
        true if plan.survey.provinces.is_empty() => None,
        true => Some(
            muted("No society is there to hold it yet. Add some first, or give them land later on the Map screen.")
                .into(),
        ),
    };
    column![body(plan.summary())].extend(warnings).push(societies).spacing(12)
}

fn share<'a>(plan: &'a MapPlan, share: &'a Share) -> Element<'a, Message> {
    let name = line(row![strong(&share.name), share.is_secret.then(|| chip("Secret", Tone::Secret))]);
    line(row![arms(&share.arms, 24.0), column![name, small(plan.describe(share))]]).into()
}
