//! `learn`. The lessons themselves show a wrong answer to each exercise.

use crate::harness::*;

#[test]
fn every_exercise_has_a_right_answer() {
    let dir = Dir::new();
    let first_of = |(lesson, count, seed): (u32, u32, u32)| {
        let search = format!(
            "sudolab generate -n {count} --seed {seed} | while read p; do sudolab learn {lesson} --answer $p >/dev/null && echo $p && break; done"
        );
        dir.run(&search).out.trim().to_string()
    };
    let files = [
        "sudolab encode --rules-only --size 4 --amo ladder -o 3",
        "sudolab encode @small-killer -o 10",
        "(echo 1 2 3 4 0; b=0; for r in 1 3; do for c in 1 3; do b=$((b + 1)); for n in 1 12 103 114; do echo -$b $((${r}${c}0 + n)) 0; done; done; done) > 11",
        "(for i in 1 2 3 4; do echo -$i${i}2 $i 0 -$i${i}4 $i 0; done; echo -1 -2 -3 0 -1 -2 -4 0 -1 -3 -4 0 -2 -3 -4 0) > 12",
        "for p in '11 23' '23 11'; do set -- $p; echo -${1}1 ${2}2 0 -${1}2 ${2}1 ${2}3 0 -${1}3 ${2}2 ${2}4 0 -${1}4 ${2}3 0; done > 13",
        "echo -114 0 113 124 112 0 113 124 121 0 113 124 134 0 > 14",
        "echo -114 0 -141 0 -113 -142 0 > 15",
        "printf '%s 0\\n' '12 -21' '12 22' '12 -31' '12 32' '12 -32' 12 -22 21 -32 31 -31 '' > 16",
    ];
    dir.run(&files.join(" && ")).exits(0);
    let [one, two, six, seven] = [(1, 5, 7), (2, 20, 7), (6, 20, 7), (7, 10, 40)].map(first_of);
    let answers = [
        &one,
        &two,
        "3",
        "123,904",
        "product",
        &six,
        &seven,
        "22",
        "r1c2=2,r3c1=3",
        "10",
        "11",
        "12",
        "13",
        "14",
        "15",
        "16",
        "1,-6,5",
        "-7,-4",
        "r1c3=1,r1c3=2,r1c4=2,r1c4=3,r1c5=1,r1c5=4,r1c5=5",
        "25",
    ];
    for (lesson, answer) in (1..).zip(answers) {
        dir.run(&format!("sudolab learn {lesson} --answer {answer}"))
            .mentions("Right")
            .exits(0);
        dir.run(&format!("sudolab learn {lesson}"))
            .exits(0)
            .mentions("Exercise");
    }
    run("sudolab learn backtraking")
        .exits(2)
        .complains("did you mean \"backtracking\"");
}

#[test]
fn a_trivial_answer_is_not_enough() {
    for (lesson, answer, reason) in [
        (1, "@small-stuck", "not a classic 9×9"),
        (2, "@wikipedia-anti-backtracking", "find your own"),
        (7, "@norvig-impossible", "no solution"),
        (
            9,
            "r1c2=2,r1c3=3,r2c1=3,r3c1=2,r3c3=4",
            "the fewest that will do",
        ),
        (18, "-1,-2,-3", "not the cut at the first UIP"),
        (18, "-7,7", "not the cut"),
    ] {
        run(&format!("sudolab learn {lesson} --answer {answer}"))
            .exits(1)
            .mentions(reason);
    }
}
