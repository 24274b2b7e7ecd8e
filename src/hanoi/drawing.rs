//! What the towers look like.

use super::HanoiRules;
use crate::picture::scene::{Drawing, Ground, Scene, Sprite};
use crate::rules::Size;
use crate::text::counted;

impl HanoiRules {
    /// The columns from one peg to the next.
    fn pitch(&self) -> usize {
        2 * self.disks + 2
    }

    fn columns(&self) -> usize {
        self.pegs * self.pitch() - 1
    }
}

/// A disk's place is its middle, on the peg.
impl Drawing for HanoiRules {
    fn scene(&self) -> Scene {
        let mut scene = Scene::bare(Size {
            rows: self.disks + 1,
            columns: self.columns(),
        });
        for cell in self.columns()..scene.size.cells() {
            if cell % self.columns() % self.pitch() == self.disks {
                scene.ground[cell] = Ground::Peg;
            }
        }
        for disk in 1..=self.disks as i8 {
            let shape: Vec<_> = (-disk..=disk).map(|right| (0, right)).collect();
            scene
                .sprites
                .push(Sprite::new(&shape, disk.to_string(), disk as usize));
        }
        let peg_label = |peg: usize| (peg * self.pitch() + self.disks, (peg + 1).to_string());
        Scene {
            title: format!("The Towers of Hanoi, {}", counted(self.disks, "disk")),
            column_labels: (0..self.pegs).map(peg_label).collect(),
            goal: self.places(&self.goal()).into_iter().enumerate().collect(),
            has_narrow_cells: true,
            goal_caption: match self.goal_peg() {
                Some(peg) => format!("Goal: all disks\non peg {}", peg + 1),
                None => "Goal: every disk\nas on the small board".into(),
            },
            ..scene
        }
    }

    fn places(&self, position: &[u16]) -> Vec<usize> {
        let mut rows = vec![self.disks + 1; self.pegs];
        let mut places = vec![0; self.disks];
        for (place, &peg) in places.iter_mut().zip(position).rev() {
            let peg = usize::from(peg);
            rows[peg] -= 1;
            *place = rows[peg] * self.columns() + peg * self.pitch() + self.disks;
        }
        places
    }

    fn cells_passed(&self, _: &[u16], from: usize, to: usize) -> Vec<usize> {
        vec![from, from % self.columns(), to % self.columns(), to]
    }
}
