//! Pictures of a solution: an animated SVG, a sheet, a web page, or a board in the terminal.

mod geometry;
mod ground;
mod page;
pub mod scene;
mod step;
mod svg;
pub mod terminal;

pub use geometry::Picture;
