//! Dealing a Rush Hour car into another lane.

use super::rules::{BlockRules, Kind, straight};
use crate::family::Problem;
use crate::text::Dialect;
use fastrand::Rng;

/// The cars that the goal speaks of stay in their lanes, and no other is put in line with them.
pub fn deal_one_car(rules: &BlockRules, position: &[u16], rng: &mut Rng) -> Option<String> {
    let free_cars: Vec<usize> = (0..position.len())
        .filter(|&car| rules.kind_of(car).goals.is_empty())
        .collect();
    let car = pick(&free_cars, rng)?;
    let is_horizontal = rng.bool();
    let shape = straight(rules.kind_of(car).shape.len(), is_horizontal);
    let dealt = Kind::new(shape.into(), car..car + 1);

    let owners = rules.owners(position);
    let is_in_goal_lane = |first: usize| {
        let shares_lane = |kind: &Kind| {
            kind.is_horizontal() == is_horizontal && kind.lane == Some(rules.lane_at(&dealt, first))
        };
        rules
            .kinds
            .iter()
            .any(|kind| !kind.goals.is_empty() && shares_lane(kind))
    };
    let has_room = |&first: &usize| {
        rules.fits(&dealt, first)
            && !is_in_goal_lane(first)
            && rules
                .cells(&dealt, first)
                .all(|cell| owners[cell].is_none_or(|owner| owner == car))
    };
    let places: Vec<usize> = (0..rules.size.cells()).filter(has_room).collect();
    let mut start = position.to_vec();
    start[car] = pick(&places, rng)? as u16;

    let card = Problem::new(with_car(rules, &dealt), start, Dialect::Letters);
    Some(card.puzzle_file(&card.start))
}

/// The rules with one car's kind replaced. They serve only to draw the card.
fn with_car(rules: &BlockRules, dealt: &Kind) -> BlockRules {
    let car = dealt.pieces.start;
    let mut kinds = Vec::new();
    for kind in &rules.kinds {
        if !kind.pieces.contains(&car) {
            kinds.push(kind.clone());
            continue;
        }
        for piece in kind.pieces.clone() {
            kinds.push(if piece == car {
                dealt.clone()
            } else {
                Kind::new(kind.shape.clone(), piece..piece + 1)
            });
        }
    }
    BlockRules {
        kinds,
        ..rules.clone()
    }
}

fn pick(choices: &[usize], rng: &mut Rng) -> Option<usize> {
    if choices.is_empty() {
        return None;
    }
    Some(choices[rng.u32(..choices.len() as u32) as usize])
}
