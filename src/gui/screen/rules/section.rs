//! A section of the reference: its rules in words, then its settings and tables.

use iced::widget::{Column, column, container, row, space};
use iced::{Center, Element, Fill, FillPortion, Length};

use super::control::{control, is_stepped, mark, set};
use super::{Message, Rules, form::Purpose};
use crate::fudge::{self, Ladder, Level, Outcome, signed};
use crate::gui::theme::{GAP, PAD};
use crate::gui::widget::{body, caps, heading, line, list_row, muted, quiet, rule, secondary, small, spread, strong};
use crate::words::Words;
use crate::world::ruleset::{Deed, Edit, Field, Kind, Origin, ReferenceTable, Row, Section, Setting};

/// The width of a mark.
const MARK: f32 = 88.0;
/// A table with more columns is shown in brief, and a row opens as a form.
const MOST_COLUMNS: usize = 6;
/// Longer lines are hard to follow.
pub const WIDEST: f32 = 880.0;

fn width(field: &Field) -> Length {
    match field.kind {
        Kind::Switch => 56.into(),
        Kind::Number if !is_stepped(field) => 52.into(),
        Kind::Span => 80.into(),
        Kind::Attributes | Kind::Orientations => FillPortion(6),
        Kind::Name | Kind::Deed => FillPortion(4),
        _ => FillPortion(3),
    }
}

fn cell<'a>(content: impl Into<Element<'a, Message>>, width: impl Into<Length>) -> Element<'a, Message> {
    container(content).width(width).into()
}

pub fn is_house(row: &Row) -> bool {
    row.settings.iter().any(|setting| setting.origin == Origin::House)
}

impl Rules {
    pub(super) fn section(&self, section: &'static Section) -> Element<'_, Message> {
        let rules =
            section.rules.iter().map(|it| row![cell(mark(it.origin), MARK), body(&it.text)].spacing(GAP).into());
        let mut page = column![heading(&section.title), column(rules).spacing(GAP)].spacing(PAD).max_width(WIDEST);
        if section.key == "rolls" {
            page = page.push(rule()).push(ladders());
        }
        if !self.settings.is_empty() {
            page = page.push(rule()).push(self.form_of(&self.settings));
        }
        for (table, rows) in section.tables.iter().zip(&self.tables) {
            let add =
                table.noun.as_ref().map(|noun| secondary(format!("New {noun}…"), Message::Begin(Purpose::Add(table))));
            let head = line(row![strong(&table.title), mark(table.origin), space().width(Fill), add]);
            let rows = if table.fields.len() > MOST_COLUMNS { self.brief(rows) } else { self.grid(table, rows) };
            page = page.push(rule()).push(head).push(rows);
        }
        page.into()
    }

    fn form_of<'a>(&'a self, settings: &'a [Setting]) -> Column<'a, Message> {
        let entry = |setting: &'a Setting| {
            let control = line(row![cell(control(&self.rules, setting), Fill), reset(setting)]).width(FillPortion(6));
            line(row![cell(mark(setting.origin), MARK), body(&setting.field.label).width(FillPortion(7)), control])
                .into()
        };
        column(settings.iter().map(entry)).spacing(6)
    }

    fn grid<'a>(&'a self, table: &'static ReferenceTable, rows: &'a [Row]) -> Column<'a, Message> {
        let fixed = table.noun.is_none();
        let removable = !fixed && !table.retires;
        let across = |name: Element<'a, Message>, cells: Vec<Element<'a, Message>>, end: Element<'a, Message>| {
            let cells = cells.into_iter().zip(&table.fields).map(|(content, field)| cell(content, width(field)));
            let name = fixed.then(|| cell(name, FillPortion(3)));
            line(row(name.into_iter().chain(cells)).push(cell(end, if removable { 28.0 } else { MARK }))).into()
        };
        let labels = table.fields.iter().map(|field| caps(&field.label).into()).collect();
        let entry = |entry: &'a Row| {
            let end = match (removable, is_house(entry)) {
                (true, _) => quiet("×", Message::Edit(Edit::Remove { key: entry.key.clone() })).into(),
                (false, true) => mark(Origin::House),
                (false, false) => space().into(),
            };
            let cells = entry
                .settings
                .iter()
                .map(|it| if applies(entry, it) { control(&self.rules, it) } else { space().into() })
                .collect();
            across(body(&entry.label).into(), cells, end)
        };
        column![].push(across(space().into(), labels, space().into())).extend(rows.iter().map(entry)).spacing(6)
    }

    /// The presets, as a table to read. A click opens one.
    fn brief<'a>(&'a self, rows: &'a [Row]) -> Column<'a, Message> {
        let across = |cells: [Element<'a, Message>; 4]| {
            row(cells.into_iter().zip([4, 5, 6, 5]).map(|(content, share)| cell(content, FillPortion(share))))
                .spacing(GAP)
        };
        let labels = ["Name", "Skill, task", "Improves", "Risks"].map(|label| caps(label).into());
        let mut list = column![container(across(labels)).padding([0, 8])].spacing(2);
        for entry in rows {
            let value = |key: &str| {
                let found = entry.settings.iter().find(|setting| setting.field.key == key);
                found.map(|setting| setting.value.as_str()).filter(|value| !["None", "off"].contains(value))
            };
            let text = |key| value(key).unwrap_or_default();
            let roll = match (value("conflict"), value("against")) {
                (Some(_), _) => "Prowess, theirs".into(),
                (None, Some(theirs)) => format!("{}, their {theirs}", text("skill")),
                (None, None) if text("skill").is_empty() => format!("Fair, {}", text("task")),
                (None, None) => format!("{}, {}", text("skill"), text("task")),
            };
            let note = value("retired").map(|_| "Retired").or(is_house(entry).then_some("House rule"));
            let name = column![strong(&entry.label), note.map(small)];
            let cells = [name.into(), body(roll).into(), muted(text("improves")).into(), muted(text("risks")).into()];
            let open = self.open.as_ref() == Some(&entry.key);
            list = list.push(list_row(across(cells), open, Message::Open(entry.key.clone())));
            list = list.push(open.then(|| container(self.form_of(&entry.settings)).padding([10, 8])));
        }
        list
    }

    pub(super) fn house_rules(&self) -> Element<'_, Message> {
        let changed = !self.house.is_empty() || !self.removed.is_empty();
        let restore = changed.then(|| secondary("Back to the standard rules", Message::Restore));
        let advice = match changed {
            false => "You have changed no setting. Whatever you change in the other sections is listed here.",
            true => "What differs from the standard rules. Past rounds keep the rules that they were played by.",
        };
        let removed =
            self.removed.iter().map(|label| line(row![body(label).width(Fill), strong("Removed").width(Fill)]).into());
        let entries = self.house.iter().filter_map(|setting| {
            let owner = self.house_rows.iter().find(|row| row.settings.iter().any(|own| own.key == setting.key));
            let (label, value) = match (owner, &setting.standard) {
                (Some(row), None) if setting.field.kind == Kind::Name => (row.label.clone(), "Added"),
                (Some(_), None) => return None,
                (Some(row), _) => (format!("{}: {}", row.label, setting.field.label), setting.value.as_str()),
                (None, _) => (setting.field.label.clone(), setting.value.as_str()),
            };
            let name = column![body(label), small(&setting.key)].width(Fill);
            Some(
                row![name, spread(strong(value), row![reset(setting)]).width(Fill)].spacing(GAP).align_y(Center).into(),
            )
        });
        let head = spread(heading("Your house rules"), row![restore]);
        column![head, muted(advice), column(entries.chain(removed)).spacing(GAP)].spacing(PAD).max_width(WIDEST).into()
    }
}

/// The words for each step, and how often four dice show it.
fn ladders<'a>() -> Column<'a, Message> {
    let across = |cells: [Element<'a, Message>; 6]| {
        row(cells.into_iter().zip([2, 5, 5, 5, 8, 3]).map(|(content, share)| cell(content, FillPortion(share))))
    };
    let step = |(level, ways): (Level, u32)| {
        let [a, b, c] = [Ladder::Level, Ladder::Task, Ladder::Scope].map(|ladder| body(level.word(ladder)).into());
        let result = body(Outcome::of(level.value()).to_string()).into();
        across([strong(signed(level.value())).into(), a, b, c, result, muted(format!("{ways} in 81")).into()]).into()
    };
    let labels = across(["", "Level", "Task", "Scope", "Result", "Dice"].map(|label| caps(label).into()));
    let head = line(row![strong("The ladders"), mark(Origin::Game)]);
    column![head, space().height(6), labels].extend(Level::all().rev().zip(fudge::spread(0)).map(step)).spacing(4)
}

/// Most non-player events fall on no attribute, and so last no rounds.
fn applies(row: &Row, setting: &Setting) -> bool {
    let deed =
        row.settings.iter().find(|other| other.field.kind == Kind::Deed).and_then(|it| Deed::from_word(&it.value));
    !matches!(setting.field.kind, Kind::Attributes | Kind::Span)
        || matches!(deed, None | Some(Deed::Regression | Deed::Improvement | Deed::Raid))
}

fn reset(setting: &Setting) -> Option<Element<'_, Message>> {
    let standard = setting.standard.as_ref().filter(|_| setting.origin == Origin::House)?;
    let shown = if standard.is_empty() { "nothing" } else { standard };
    Some(crate::gui::widget::tip(quiet("reset", set(setting, standard)), format!("Back to {shown}")))
}
