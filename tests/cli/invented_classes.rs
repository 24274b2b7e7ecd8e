//! Seeded classes go from each site's download to its upload, and each row must get its own student's mark.

use crate::harness::*;
use crate::sites::{Files, zip_of};
use fastrand::Rng;

const PEOPLE: [&str; 6] = [
    "Li Wei",
    "Li Wei",
    "de_la Cruz",
    "Henry 8",
    "张 三",
    "O'Neil Ann",
];
const GROUPS: [&str; 6] = ["group_1", "group_2", "Team 12", "R&D", "the_7", "a_b c"];
const REUPLOADS: [&str; 5] = [
    "",
    "-1",
    " (2)",
    " (1)-1",
    "-3f2504e0-4f89-11d3-9a0c-0305e82c3301",
];
/// Which searches a program answers, and what that earns.
const SKILLS: [(&str, i32); 4] = [
    ("true", 90),
    ("[ $2 = dfs ]", 30),
    ("[ $2 = astar ]", 60),
    ("false", 0),
];

#[derive(Clone, Copy, PartialEq)]
enum Site {
    Markus,
    Canvas,
    Moodle,
    Blackboard,
}

struct Student {
    name: &'static str,
    /// Numbers of students and of groups come from one range, as they may on a site.
    id: usize,
    username: String,
}

/// One student, or a group, with what it has handed in.
struct Team {
    group: Option<&'static str>,
    id: usize,
    members: Vec<Student>,
    skill: usize,
    adjustment: i32,
}

fn invent(rng: &mut Rng, in_groups: bool) -> Vec<Team> {
    let mut ids = Vec::from_iter(1..=2 * GROUPS.len());
    rng.shuffle(&mut ids);
    let mut teams = Vec::new();
    for (index, group) in GROUPS.into_iter().enumerate() {
        let mut members = Vec::new();
        for _ in 0..if in_groups { 2 } else { 1 } {
            let id = ids.pop().unwrap();
            members.push(Student {
                name: PEOPLE[index],
                id,
                username: format!("{}{id}", rng.choice(["li_", "1_2_", "x", ""]).unwrap()),
            });
        }
        teams.push(Team {
            group: in_groups.then_some(group),
            id: if in_groups { index + 1 } else { members[0].id },
            members,
            skill: rng.usize(..SKILLS.len()),
            adjustment: rng.choice([0, 0, -9, 5]).unwrap(),
        });
    }
    teams
}

impl Team {
    fn mark(&self) -> i32 {
        (SKILLS[self.skill].1 + self.adjustment).max(0)
    }

    fn name(&self) -> &str {
        self.group.unwrap_or(self.members[0].name)
    }

    /// On Moodle the last group is the default one.
    fn is_default_group(&self) -> bool {
        self.group == GROUPS.last().copied()
    }

    fn folder(&self, site: Site) -> String {
        let first = &self.members[0];
        match site {
            Site::Markus | Site::Blackboard => self.group.unwrap_or(&first.username).into(),
            Site::Canvas => first.id.to_string(),
            Site::Moodle if self.is_default_group() => "Default group".into(),
            Site::Moodle => self.id.to_string(),
        }
    }

    fn name_in_download(&self, site: Site, file: &str, file_id: usize) -> String {
        let folder = self.folder(site);
        match site {
            Site::Markus => format!("{folder}/{file}"),
            Site::Canvas => {
                let name = self.name().to_lowercase().replace([' ', '&', '\''], "");
                let late = if self.adjustment < 0 { "LATE_" } else { "" };
                format!("{name}_{late}{folder}_{file_id}_{file}")
            }
            Site::Moodle if self.is_default_group() => {
                format!("{folder}_assignsubmission_file/{file}")
            }
            Site::Moodle => {
                let name = self
                    .name()
                    .replace('_', " ")
                    .replace('&', "amp;")
                    .replace('\'', "");
                format!("{name}_{folder}_assignsubmission_file/{file}")
            }
            Site::Blackboard => format!("Lab_2_{folder}_attempt_2026-02-01-08-00-00_{file}"),
        }
    }

    /// The row of one member, with this mark.
    fn row(&self, site: Site, member: &Student, mark: &str) -> String {
        let Student { name, id, username } = member;
        match (site, self.group) {
            (Site::Markus, _) => format!("{},{username},,{mark},\n", self.folder(site)),
            (Site::Canvas, _) => format!("{name},{id},L1,{mark},\n"),
            (Site::Moodle, None) => format!("Participant {id},{name},Submitted,{mark},100.00\n"),
            (Site::Moodle, Some(group)) => {
                let group = if self.is_default_group() {
                    "Default group"
                } else {
                    group
                };
                format!("Participant {id},{name},Submitted,{group},{mark},100.00\n")
            }
            (Site::Blackboard, group) => {
                format!("{name}\t{username}\t{}\t{mark}\r\n", group.unwrap_or(""))
            }
        }
    }
}

/// Each team has a program, a helper that the program needs, and a write-up whose name begins with a number.
fn download(rng: &mut Rng, site: Site, teams: &[Team], answer: &str) -> Files {
    let mut files = Files::new();
    for team in teams {
        let mut again = || rng.choice(REUPLOADS).unwrap();
        let own = [
            (format!("hrd{}.sh", again()), ". ./my_board.sh".into()),
            (
                format!("my_board{}.sh", again()),
                format!("{} && echo '{answer}' > $6", SKILLS[team.skill].0),
            ),
            ("2026_1_advanced.pdf".into(), String::new()),
        ];
        for (name, text) in own {
            files.push((
                team.name_in_download(site, &name, 9000 + files.len()),
                text.into(),
            ));
        }
        if site == Site::Blackboard {
            let earlier = format!("Lab_2_{}_attempt_2026-01-31-23-00-00", team.folder(site));
            let receipt = format!("Name: {} ({})\n", team.name(), team.members[0].username);
            files.push((format!("{earlier}_hrd.sh"), "exit 1".into()));
            files.push((format!("{earlier}.txt"), receipt.into()));
        }
    }
    rng.shuffle(&mut files);
    files
}

fn sheet(site: Site, teams: &[Team], mark: fn(&Team) -> String) -> Vec<u8> {
    let mut text = String::from(match site {
        Site::Markus => "Group name,User name,Final grade,A1,Bonus/Deductions\n,Out of,100,100,\n",
        Site::Canvas => {
            "Student,ID,Section,A1,Current Score\n  Points Possible,,,100.00,(read only)\n"
        }
        Site::Moodle if teams[0].group.is_some() => {
            "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
        }
        Site::Moodle => "Identifier,Full name,Status,Grade,Maximum Grade\n",
        Site::Blackboard => {
            "\u{FEFF}Last Name\tUsername\tTeam\tA1 [Total Pts: 100 Score] |534283\r\n"
        }
    });
    for team in teams.iter().rev() {
        for member in &team.members {
            text += &team.row(site, member, &mark(team));
        }
    }
    if site == Site::Blackboard {
        return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    text.into()
}

/// Canvas's own list of who is in which group.
fn roster(teams: &[Team]) -> String {
    let mut text = String::from("name,canvas_user_id,user_id,login_id,sections,group_name\n");
    for team in teams {
        for Student { name, id, username } in &team.members {
            text += &format!("{name},{id},,{username},L1,{}\n", team.name());
        }
    }
    text
}

fn each_row_gets_its_own_mark(site: Site) {
    for seed in 0..4 {
        let mut rng = Rng::with_seed(seed);
        let in_groups = seed % 2 == 1;
        let teams = invent(&mut rng, in_groups);
        let dir = TestDir::new();
        let answer = dir.run("solve hanoi:1").out;
        dir.write(
            "download.zip",
            zip_of(&download(&mut rng, site, &teams, &answer)),
        );
        dir.run("class unpack download.zip --dir class")
            .exits(0)
            .says("6 students");
        let grade = "grade hanoi:1 --command 'sh hrd.sh' --submissions class --keep graded";
        let has_failure = teams.iter().any(|team| team.skill > 0);
        dir.run(&format!("{grade} {}", leave_to_run()))
            .exits(has_failure.into());

        let adjustment = |team: &Team| format!("{},{},Why\n", team.folder(site), team.adjustment);
        dir.write(
            "graded/adjustments.csv",
            String::from_iter(teams.iter().map(adjustment)),
        );
        dir.write("sheet.csv", sheet(site, &teams, |_| String::new()));
        let flags = match site {
            Site::Moodle => "--column Grade",
            // Its sheet has no groups, so the grader has added a column of them.
            Site::Blackboard if in_groups => "--column A1 --key Team",
            Site::Canvas if in_groups => {
                dir.write("roster.csv", roster(&teams));
                "--column A1 --groups roster.csv"
            }
            _ => "--column A1",
        };
        dir.run(&format!(
            "class export graded sheet.csv {flags} -o upload.csv"
        ))
        .exits(0);
        let upload = std::fs::read(dir.path("upload.csv")).unwrap();
        let expected = sheet(site, &teams, |team| team.mark().to_string());
        assert_eq!(
            upload.escape_ascii().to_string(),
            expected.escape_ascii().to_string(),
            "seed {seed}"
        );
    }
}

#[test]
fn markus() {
    each_row_gets_its_own_mark(Site::Markus);
}

#[test]
fn canvas() {
    each_row_gets_its_own_mark(Site::Canvas);
}

#[test]
fn moodle() {
    each_row_gets_its_own_mark(Site::Moodle);
}

#[test]
fn blackboard() {
    each_row_gets_its_own_mark(Site::Blackboard);
}
