//! `cargo bench` times the release binary beside its peers. `docs/performance.md` explains the parts.
//!
//!     cargo bench                          the quick parts, with seeded 15-puzzles and cards
//!     cargo bench -- tiles LIST [GOAL]     the 15-puzzles of a list; the goal is `first` unless given
//!     cargo bench -- hard-tiles [FOLDER]   the transposed 15-puzzle; with a folder, its three lists of hard boards
//!     cargo bench -- classic | course | heuristics | batch | idastar
//!     cargo bench -- rush [LIST]           Rush Hour cards whose red car is `A`
//!     cargo bench -- climb | memory        a deep search; the peaks under `--max-memory`
//!     cargo bench -- grade [STUDENTS]      a class on one core and on all, and what confinement costs
//!     cargo bench -- unpack [STUDENTS]     a site's download, and one ten times as large
//!     cargo bench -- solve ARGUMENT...     any `hrd solve`, from an empty cache
//!
//! With `HRD_BASELINE` naming another build, each whole process is timed beside that one too.
//!
//! A machine's speed drifts, so the two sides of a ratio take turns, and the minima are compared.

mod blocks;
mod grading;
mod peers;

use serde_json::Value;
use std::process::{Command, Stdio};

use std::time::Instant;
use std::{env, fs};
use tempfile::TempDir;

const PUZZLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles");
/// A standard board on which DFS takes 11,988 moves.
const LONGEST_DFS: &str = "222^\n11^v\n11v^\n2<>v\n<>..\n";

fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The order is shuffled, because a short run is slower straight after a long one.
fn minima<const N: usize>(rounds: usize, sides: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut best = [f64::INFINITY; N];
    let mut order = Vec::from_iter(0..N);
    for _ in 0..rounds {
        rng.shuffle(&mut order);
        order
            .iter()
            .for_each(|&side| best[side] = best[side].min(sides[side]()));
    }
    best
}

/// This program in one of its roles as a peer.
fn peer(role: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(role);
    command
}

/// The time that a peer reports for its search.
fn peer_seconds(role: &str) -> f64 {
    String::from_utf8(peer(role).output().unwrap().stdout)
        .unwrap()
        .trim()
        .parse()
        .unwrap()
}

fn unit_seconds() -> f64 {
    peer_seconds("time-unit")
}

/// Exit 1 is an answer too: some boards have no solution.
fn process_seconds(mut command: Command) -> f64 {
    seconds(|| {
        assert!(
            matches!(
                command.stdout(Stdio::null()).status().unwrap().code(),
                Some(0 | 1)
            ),
            "{command:?}"
        )
    })
}

/// A scratch folder for files and for the cache.
struct Bench(TempDir);

impl Bench {
    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn hrd(&self, arguments: &[&str]) -> Command {
        self.command(env!("CARGO_BIN_EXE_hrd"), arguments)
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .env("HRD_CACHE_DIR", self.path("cache"));
        command
    }

    fn output(&self, arguments: &[&str]) -> String {
        String::from_utf8(
            self.hrd(arguments)
                .stderr(Stdio::inherit())
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    }

    fn sum(&self, arguments: &[&str], field: &str) -> f64 {
        let rows = self.output(&[arguments, &["--format", "json"]].concat());
        rows.lines()
            .map(|row| {
                serde_json::from_str::<Value>(row).unwrap()[field]
                    .as_f64()
                    .unwrap()
            })
            .sum()
    }

    /// It needs GNU time.
    fn peak_memory(&self, arguments: &[&str]) -> String {
        let mut time = Command::new("/usr/bin/time");
        time.args(["-f", "%M", env!("CARGO_BIN_EXE_hrd")])
            .args(arguments)
            .env("HRD_CACHE_DIR", self.path("cache"));
        let report = time
            .stdout(Stdio::null())
            .output()
            .ok()
            .and_then(|output| String::from_utf8(output.stderr).ok());
        let kilobytes = report.and_then(|report| report.lines().last()?.parse::<f64>().ok());
        kilobytes.map_or("memory unknown".into(), |kilobytes| {
            format!("{:.1} MB", kilobytes * 1024.0 / 1e6)
        })
    }

    fn empty_cache(&self) {
        self.output(&["tables", "clear"]);
    }

    /// Times the whole process, with `prepare` run before each round.
    fn in_units(&self, label: &str, rounds: usize, prepare: impl Fn(), arguments: &[&str]) {
        let ours = || {
            prepare();
            process_seconds(self.hrd(arguments))
        };
        // One slow reading of the unit would flatter a long run, so it is read on both sides.
        let unit_before = unit_seconds();
        let baseline = || {
            let Ok(program) = env::var("HRD_BASELINE") else {
                return f64::INFINITY;
            };
            prepare();
            process_seconds(self.command(&program, arguments))
        };
        let [ours, baseline, unit_between] = minima(rounds, [&ours, &baseline, &unit_seconds]);
        let unit_after = unit_seconds();
        let unit = unit_before.min(unit_between).min(unit_after);
        prepare();
        println!(
            "{label}: {ours:.3} s = {:.2} units of {unit:.3} s, {}",
            ours / unit,
            self.peak_memory(arguments)
        );
        if baseline.is_finite() {
            println!(
                "  the baseline takes {baseline:.3} s, so this is {:.2} times as fast",
                baseline / ours
            );
        }
    }

    fn classic(&self) {
        let search = |metric| {
            self.sum(
                &[
                    "compare",
                    "classic",
                    "--heuristic",
                    "manhattan",
                    "--runs",
                    "200",
                    "--metric",
                    metric,
                ],
                "seconds_min",
            )
        };
        let [pathfinding, step, piece] = minima(
            10,
            [
                &|| peer_seconds("time-pathfinding"),
                &|| search("step"),
                &|| search("piece"),
            ],
        );
        for (metric, ours) in [("step", step), ("piece", piece)] {
            println!(
                "classic search, {metric} metric: hrd {:.3} ms, pathfinding {:.3} ms, ratio {:.1}",
                ours * 1e3,
                pathfinding * 1e3,
                pathfinding / ours
            );
        }

        let longest_dfs = self.path("longest-dfs.txt");
        fs::write(&longest_dfs, LONGEST_DFS).unwrap();
        let classic = format!("{PUZZLES}/named/heng-dao-li-ma.txt");
        let [empty, peer, astar, dfs] = minima(
            1000,
            [
                &|| process_seconds(peer("be-empty")),
                &|| process_seconds(peer("be-pathfinding")),
                &|| self.main_job("astar", &classic),
                &|| self.main_job("dfs", &longest_dfs),
            ],
        );
        for (algo, input, ours) in [("astar", &classic, astar), ("dfs", &longest_dfs, dfs)] {
            let peer = (peer - empty) * 1e3;
            let ours = (ours - empty) * 1e3;
            println!(
                "{algo} process, less an empty one: hrd {ours:.2} ms, pathfinding {peer:.2} ms, ratio {:.1}, {}",
                peer / ours,
                self.peak_memory(&["--algo", algo, "--inputfile", input])
            );
        }
    }

    /// The seconds of the whole process, which writes a new file.
    fn main_job(&self, algo: &str, input: &str) -> f64 {
        let output = self.path("sol.txt");
        let seconds = process_seconds(self.hrd(&[
            "--algo",
            algo,
            "--inputfile",
            input,
            "--outputfile",
            &output,
        ]));
        fs::remove_file(output).unwrap();
        seconds
    }

    fn course(&self) {
        for number in 1..=15 {
            let input = format!("{PUZZLES}/hrd{number}.txt");
            let [astar, dfs] = minima(
                100,
                [&|| self.main_job("astar", &input), &|| {
                    self.main_job("dfs", &input)
                }],
            );
            println!(
                "hrd{number}.txt, whole process: astar {:.2} ms, dfs {:.2} ms",
                astar * 1e3,
                dfs * 1e3
            );
        }
    }

    fn heuristics(&self) {
        let list = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/expected/sample.txt");
        for name in ["manhattan", "advanced"] {
            let batch = [
                "solve",
                "--list",
                list,
                "--heuristic",
                name,
                "--threads",
                "1",
            ];
            let single = ["solve", "classic", "--heuristic", name];
            let [searching] = minima(3, [&|| self.sum(&batch, "seconds")]);
            let [process] = minima(200, [&|| process_seconds(self.hrd(&single))]);
            let expanded = self.sum(&batch, "expanded");
            println!(
                "{name}: 1000 boards expand {expanded} states in {searching:.3} s; the classic process takes {:.2} ms",
                process * 1e3
            );
        }
    }

    fn batch(&self) {
        let list = self.path("all.txt");
        let solvable = self.output(&["generate", "--moves", "0..179", "--count", "267115"]);
        fs::write(
            &list,
            solvable + &self.output(&["generate", "--unsolvable", "--count", "96365"]),
        )
        .unwrap();
        self.in_units(
            "all 363,480 boards",
            5,
            || (),
            &[
                "solve",
                "--list",
                &list,
                "--heuristic",
                "exact",
                "--format",
                "csv",
            ],
        );
    }

    fn manhattan_idastar(&self) {
        let board = peers::KORF_2.map(|tile| tile.to_string()).join(" ");
        let ours = || {
            self.sum(
                &[
                    "compare",
                    &board,
                    "--goal",
                    "first",
                    "--heuristic",
                    "manhattan",
                    "--runs",
                    "3",
                ],
                "seconds_min",
            )
        };
        let [ours, unit] = minima(20, [&ours, &unit_seconds]);
        println!(
            "Korf's instance 2, Manhattan IDA*: hrd {ours:.3} s, plain IDA* {unit:.3} s, ratio {:.2}",
            unit / ours
        );
    }

    fn tiles(&self, list: &str, goal: &str) {
        let batch = ["solve", "--list", list, "--goal", goal, "--format", "csv"];
        self.in_units("15-puzzles, empty cache", 5, || self.empty_cache(), &batch);
        self.in_units(
            "building the large tables",
            1,
            || self.empty_cache(),
            &["tables", "build", "4x4", "--large", "--goal", goal],
        );
        self.in_units("15-puzzles, large tables", 3, || (), &batch);
        println!("their lengths add up to {}", self.sum(&batch[..5], "moves"));
    }

    /// The lists are not ours to ship. `folder` has them as `korf100.txt`, `eighty.txt` and `korf50-easiest.txt`.
    fn hard_tiles(&self, folder: Option<&str>) {
        let transposed = [
            "solve",
            "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0",
            "--format",
            "csv",
        ];
        self.in_units(
            "the transposed 15-puzzle, empty cache",
            1,
            || self.empty_cache(),
            &transposed,
        );
        let Some(folder) = folder else { return };
        let time_list = |name: &str, goal: &str, rounds: usize, prepare: &dyn Fn()| {
            let list = format!("{folder}/{name}");
            self.in_units(
                name,
                rounds,
                prepare,
                &["solve", "--list", &list, "--goal", goal, "--format", "csv"],
            );
        };
        // The transposed puzzle has left the large tables on the disk.
        time_list("eighty.txt", "last", 2, &|| ());
        time_list("korf100.txt", "first", 5, &|| self.empty_cache());
        self.output(&["tables", "build", "5x5", "--goal", "first"]);
        time_list("korf50-easiest.txt", "first", 1, &|| ());
    }

    /// A hundred solvable 15-puzzles, drawn evenly from all of them.
    fn random_tiles(&self) -> String {
        let mut rng = fastrand::Rng::with_seed(1);
        let shuffled = std::iter::repeat_with(|| {
            let mut board: Vec<usize> = (0..16).collect();
            rng.shuffle(&mut board);
            board
        });
        let is_solvable = |board: &Vec<usize>| {
            let crossings = |cell: usize| {
                if board[cell] == 0 {
                    cell / 4
                } else {
                    board[cell..]
                        .iter()
                        .filter(|later| (1..board[cell]).contains(later))
                        .count()
                }
            };
            (0..16).map(crossings).sum::<usize>() % 2 == 0
        };
        let lines: String = shuffled
            .filter(is_solvable)
            .take(100)
            .map(|board| format!("{board:?}\n"))
            .collect();
        fs::write(self.path("tiles.txt"), lines).unwrap();
        self.path("tiles.txt")
    }
}

fn main() {
    let arguments: Vec<String> = env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let bench = match arguments[..] {
        ["be-empty"] => return,
        ["be-pathfinding"] => return peers::classic(),
        ["be-rush-hour", list] => {
            return println!("{}", peers::rush_hour(&fs::read_to_string(list).unwrap()));
        }
        ["time-pathfinding"] => {
            return println!("{}", minima(50, [&|| seconds(peers::classic)])[0]);
        }
        ["time-unit"] => return println!("{}", minima(3, [&|| seconds(peers::unit)])[0]),
        _ => Bench(TempDir::new().unwrap()),
    };
    match arguments[..] {
        ["classic"] => bench.classic(),
        ["course"] => bench.course(),
        ["grade"] => grading::class(&bench, 300),
        ["grade", students] => grading::class(&bench, students.parse().unwrap()),
        ["unpack"] => grading::unpack(&bench, 1000),
        ["unpack", students] => grading::unpack(&bench, students.parse().unwrap()),
        ["heuristics"] => bench.heuristics(),
        ["batch"] => bench.batch(),
        ["rush"] => blocks::rush_hour(&bench, &blocks::dealt_cards(&bench)),
        ["rush", list] => blocks::rush_hour(&bench, list),
        ["climb"] => blocks::climb(&bench),
        ["memory"] => blocks::memory(&bench),
        ["idastar"] => bench.manhattan_idastar(),
        ["tiles"] => bench.tiles(&bench.random_tiles(), "first"),
        ["tiles", list] => bench.tiles(list, "first"),
        ["tiles", list, goal] => bench.tiles(list, goal),
        ["hard-tiles"] => bench.hard_tiles(None),
        ["hard-tiles", folder] => bench.hard_tiles(Some(folder)),
        ["solve", ..] => {
            bench.in_units(&arguments.join(" "), 3, || bench.empty_cache(), &arguments)
        }
        [] => {
            bench.classic();
            bench.course();
            bench.heuristics();
            bench.batch();
            blocks::rush_hour(&bench, &blocks::dealt_cards(&bench));
            bench.manhattan_idastar();
            bench.tiles(&bench.random_tiles(), "first");
        }
        _ => panic!("unknown part {arguments:?}; see the top of benches/speed/main.rs"),
    }
}
