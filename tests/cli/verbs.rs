use crate::harness::*;

#[test]
fn every_verb_takes_every_family_or_refuses_in_one_line() {
    let desk = Desk::new();
    desk.write("solution", "No solution");
    for puzzle in [
        "11.2/11../<>^./2.v./2222",
        "2./^./v.//.2/^./v.",
        "2113/2113/4556/4776/7007",
        "aX-/...//.../..X",
        "ab./...",
        "120/345",
        "hanoi:3",
    ] {
        for verb in [
            "solve {} --format svg",
            "solve {} --format svg --sheet",
            "solve {} --successors --format csv",
            "solve {} --heuristic advanced",
            "solve {} --heuristic pdb",
            "solve {} --metric line --dialect digits",
            "solve {} --wrap --count-blank",
            "solve {} --animate",
            "compare {} --algo astar,dfs",
            "check {} solution",
            "grade {} --command no-such-program",
            "audit {} --heuristic exact",
            "census {}",
            "generate --like {} --moves 1",
            "generate --like {} --unsolvable",
            "play {}",
        ] {
            let ran = desk.run(&verb.replace("{}", puzzle));
            let has_answered = ran.code == Some(0) && !ran.out.is_empty() || ran.code == Some(1);
            let has_refused =
                ran.code == Some(2) && ran.err.starts_with("error: ") && ran.err.lines().count() == 1;
            assert!(has_answered || has_refused, "{ran:?}");
        }
    }
}

#[test]
fn help_lists_the_verbs_and_each_ends_with_examples() {
    let short = hrd("").exits(2).err;
    assert!(short.lines().count() < 30);
    let verbs =
        short.split("Verbs:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    let verbs: Vec<_> = verbs.filter(|&verb| verb != "help").collect();
    assert_eq!(verbs.len(), 12);
    for verb in verbs {
        let help = hrd(&format!("{verb} --help")).exits(0).says("Examples:").out;
        assert!(help.trim_end().lines().last().unwrap().contains(&format!("hrd {verb}")), "{help}");
    }
}

#[test]
fn completions_know_the_real_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        hrd(&format!("completions {shell}")).exits(0).says("free-shifts").says("inputfile");
    }
}
