//! The open story threads of a society or person.

use iced::Element;
use iced::widget::{column, row};

use super::{Ask, Message, Own, SheetView, run};
use crate::campaign::telling::Command;
use crate::gui::theme::GAP;
use crate::gui::view::fact_mark;
use crate::gui::widget::{line, muted, quiet, serif, spread};
use crate::world::{Subject, Thread, World};

pub fn threads<'a, T: Own>(
    view: &SheetView,
    world: &World,
    about: Subject,
    open: &'a [Thread],
) -> Element<'a, Message<T>> {
    let one = |thread: &'a Thread| {
        let close = view.is_gm().then(|| quiet("Tie off", run(Command::CloseThread(thread.id, true))));
        spread(serif(thread.text.as_str()), line(row![fact_mark(thread, world), close])).into()
    };
    let none = open.is_empty().then(|| muted("No loose ends."));
    column(open.iter().map(one)).push(none).push(view.offer("Add a thread", Ask::Thread(about))).spacing(GAP).into()
}
