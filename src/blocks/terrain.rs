//! What a cell of the board is, whatever piece stands on it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Floor,
    Wall,
    Door,
}
