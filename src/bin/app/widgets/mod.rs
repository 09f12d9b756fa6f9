//! Controls that several views use.

mod controls;
mod dialog;
mod editor;
mod icon;
mod later;
mod markup;
mod menu;
mod parts;
mod sheet;
mod splitter;

pub use controls::{
    button, check_box, close_dialog, file_button, part_box, picker, segments, submitting, suggestions, text_box,
};
pub use dialog::Dialog;
pub use editor::Editor;
pub use icon::Icon;
pub(crate) use later::later;
pub use later::{Fetched, once_fetched};
pub use markup::{Change, Mark};
pub use menu::{MenuButton, MenuHost, MenuItem, Menus};
pub use parts::{Empty, NameInput, RequirementChips, TestChip, afresh, paged, select_all, step_through};
pub use sheet::{Cell, Heading, Sheet, SheetData};
pub use splitter::Splitter;
