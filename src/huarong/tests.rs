use super::simd::Task;
use super::*;
use pathfinding::prelude::bfs_reach;

fn successors(puzzle: &HuaRong, board: Board) -> Vec<Board> {
    let mut successors = Vec::new();
    puzzle.successors(board, &mut successors);
    successors
}

fn reachable_from(rows: &str) -> Vec<Board> {
    let start = text::read(rows.replace('/', "\n").as_bytes()).unwrap();
    bfs_reach(start, |&board| successors(&HuaRong::course(), board))
        .take(30_000)
        .collect()
}

#[test]
fn the_classic_layout_reaches_its_known_number_of_states() {
    assert_eq!(reachable_from("^11^/v11v/^<>^/v22v/2..2").len(), 25_955);
}

#[test]
fn every_kind_of_lanes_agrees_with_the_ordered_moves() {
    let boards = ["^11^/v11v/^<>^/v22v/2..2", "11../11^./<>v./2..2/.<>."]
        .map(reachable_from)
        .concat();
    for metric in [Metric::Step, Metric::Line, Metric::Piece] {
        for use_symmetry in [true, false] {
            let puzzle = &HuaRong::new(Piece::Big.at(EXIT), metric, use_symmetry);
            let all = boards.iter().flat_map(|&board| successors(puzzle, board));
            let mut expected: Vec<_> = all.map(|next| puzzle.fold(next)).collect();
            expected.sort_unstable();

            let mut portable = Vec::new();
            let mut fastest = Vec::new();
            batch::Expansion {
                boards: &boards,
                puzzle,
                out: &mut portable,
            }
            .run(simd::Portable::default());
            puzzle.expand(&boards, &mut fastest);
            assert!(portable == fastest, "the order depends on the processor");
            fastest.sort_unstable();
            assert!(fastest == expected, "{metric:?} {use_symmetry}");
        }
    }
}
