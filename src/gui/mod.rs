//! The desktop app.

mod theme;
mod view;
mod widget;
