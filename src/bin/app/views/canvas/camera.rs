//! Which part of the graph is in view.

use casewright::views::graph::{Frame, Point};
use leptos::prelude::*;

const MARGIN: f64 = 16.0;
/// Unless the user asks for it, labels get no smaller than this.
const READABLE: f64 = 0.62;

/// A point `p` of the graph is at `p * scale + (x, y)` on screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Lens {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

#[derive(Clone, Copy)]
pub struct Camera {
    /// Of the canvas.
    pub size: RwSignal<Point>,
    pub lens: Memo<Lens>,
    extent: Signal<Point>,
    /// `None` while the view follows the graph as it grows.
    chosen: RwSignal<Option<Lens>>,
}

fn fitted((width, height): Point, extent: Point, least: f64) -> Lens {
    let room = |screen: f64, graph: f64| (screen - 2.0 * MARGIN) / graph.max(1.0);
    let scale = room(width, extent.0).min(room(height, extent.1)).clamp(least, 1.0);
    let start = |screen: f64, graph: f64| ((screen - graph * scale) / 2.0).max(MARGIN);
    Lens { x: start(width, extent.0), y: start(height, extent.1), scale }
}

impl Camera {
    /// A graph that is too tall to show whole is scrolled anyway, so it may be shown as large as `tall`.
    pub fn new(extent: Signal<Point>, tall: f64) -> Self {
        let (size, chosen) = (RwSignal::new((0.0, 0.0)), RwSignal::new(None));
        let usual = move |size: Point, extent: Point| match fitted(size, extent, 0.0) {
            whole if whole.scale >= READABLE => whole,
            _ => fitted(size, extent, ((size.0 - 2.0 * MARGIN) / extent.0.max(1.0)).min(tall).max(READABLE)),
        };
        let lens = Memo::new(move |_| chosen.get().unwrap_or_else(|| usual(size.get(), extent.get())));
        Self { size, lens, extent, chosen }
    }

    pub fn follow(self) {
        self.chosen.set(None);
    }

    pub fn fit(self) {
        let whole = fitted(self.size.get_untracked(), self.extent.get_untracked(), 0.001);
        self.chosen.set(Some(whole).filter(|whole| whole.scale < READABLE));
    }

    pub fn pan(self, (right, down): Point) {
        let lens = self.lens.get_untracked();
        self.chosen.set(Some(Lens { x: lens.x + right, y: lens.y + down, ..lens }));
    }

    /// What is at `pivot`, or else in the middle, stays where it is.
    pub fn zoom(self, factor: f64, pivot: Option<Point>) {
        let (lens, size) = (self.lens.get_untracked(), self.size.get_untracked());
        let (x, y) = pivot.unwrap_or((size.0 / 2.0, size.1 / 2.0));
        let scale = (lens.scale * factor).clamp(lens.scale.min(0.1), 3.0);
        let growth = scale / lens.scale;
        self.chosen.set(Some(Lens { x: x - (x - lens.x) * growth, y: y - (y - lens.y) * growth, scale }));
    }

    pub fn in_graph(self, (x, y): Point) -> Point {
        let lens = self.lens.get_untracked();
        ((x - lens.x) / lens.scale, (y - lens.y) / lens.scale)
    }

    /// Pans to a node that is out of view.
    pub fn reveal(self, frame: Frame) {
        let (lens, size) = (self.lens.get_untracked(), self.size.get_untracked());
        let shift =
            |centre: f64, screen: f64| if (0.0..=screen).contains(&centre) { 0.0 } else { screen / 2.0 - centre };
        let by = (shift(frame.x * lens.scale + lens.x, size.0), shift(frame.y * lens.scale + lens.y, size.1));
        if by != (0.0, 0.0) && size.0 > 0.0 {
            self.pan(by);
        }
    }

    /// The heights in the graph that are in view, widened in steps so that most panning draws nothing new.
    pub fn band(self) -> (f64, f64) {
        const STEP: f64 = 600.0;
        let (lens, height) = (self.lens.get(), self.size.get().1);
        let steps = |y: f64| (y - lens.y) / lens.scale / STEP;
        ((steps(0.0) - 0.2).floor() * STEP, (steps(height) + 0.2).ceil() * STEP)
    }
}
