//! The screens, and the tabs of the feature screen.

mod banners;
mod context;
mod coverage;
mod explorer;
mod feature;
mod findings;
mod header;
mod model;
mod options;
mod requirements;
mod shell;
mod tabs;
mod tests;

pub use shell::App;
