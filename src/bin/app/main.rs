//! The web app.

mod browser;
mod state;
mod views;
mod widgets;

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        leptos::logging::error!("{panic}");
        // The page can no longer be relied on, so `boot.js` takes over and hands the user their data.
        browser::signal("casewright-crash");
    }));
    // Memory that grows a page at a time costs a large project a tenth of its time to open.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(32 << 20)));
    leptos::mount::mount_to_body(views::App);
}
