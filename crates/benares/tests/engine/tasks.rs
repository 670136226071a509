use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};

use benares::grade::{Grader, Question, Response, Reward};
use benares::search::Budget;
use benares::tasks::{Request, Task, TaskError, Template, make, split_id};
use benares::{Count, Setup};

use crate::brute_force::{all_positions, distances_to, puzzle};

fn request(discs: RangeInclusive<u32>, count: u64) -> Request {
    Request { discs, count: Some(count), seed: 7, ..Request::default() }
}

fn tasks(request: &Request) -> Result<Vec<Task>, TaskError> {
    make(request, &Budget::default(), &mut |_| ControlFlow::Continue(())).map(Vec::from_iter)
}

/// Users rely on a seed in every release, so these must never change.
#[test]
fn a_seed_gives_these_tasks_for_good() {
    let four = Setup { pegs: Some("4".into()), ..Setup::default() };
    let requests = [
        request(5..=8, 4),
        Request { board: four, most_moves: Some(9u8.into()), ..request(7..=7, 2) },
    ];
    let lines = requests.iter().flat_map(|request| tasks(request).unwrap());
    let lines: Vec<String> = lines
        .inspect(|task| assert_eq!(split_id(&task.id).1, Some(&*task.checksum)))
        .map(|task| {
            format!("{} {} {} {}", split_id(&task.id).0, task.start, task.goal, task.minimum)
        })
        .collect();
    let expected = [
        "7-1 ACBAB BABCB 17",
        "7-2 AACBAC ABBCBA 19",
        "7-3 AACBAAC ABBCBBB 34",
        "7-4 AAAACBCC CCAACCAB 197",
        "7-1 ADBAAAD ADBCAAD 7",
        "7-2 CABBBDB CAADAAB 9",
    ];
    assert_eq!(lines, expected);
    assert_eq!(tasks(&request(3..=8, 50)).unwrap()[..20], tasks(&request(3..=8, 20)).unwrap());
}

#[test]
fn every_puzzle_in_a_range_can_be_had_once_and_no_more() {
    for options in ["3", "3 rules=AB,BC,CB", "2 pegs=4 rules=cyclic"] {
        let board = puzzle(options);
        let mut expected = HashSet::new();
        for goal in all_positions(board.discs(), board.pegs()) {
            let distances = distances_to(board.rules(), &goal);
            for start in all_positions(board.discs(), board.pegs()) {
                let distance =
                    distances.get(start.places()).filter(|distance| (3..=5).contains(*distance));
                expected.extend(
                    distance.map(|&distance| {
                        (start.to_string(), goal.to_string(), Count::from(distance))
                    }),
                );
            }
        }
        let setup = Setup {
            pegs: Some(board.pegs().into()),
            rules: Some(board.rules().clone().into()),
            ..Setup::default()
        };
        let count = expected.len() as u64;
        let all = Request {
            board: setup,
            fewest_moves: 3u8.into(),
            most_moves: Some(5u8.into()),
            ..request(board.discs()..=board.discs(), count)
        };
        let made: HashSet<_> = tasks(&all)
            .unwrap()
            .into_iter()
            .map(|task| (task.start, task.goal, task.minimum))
            .collect();
        assert_eq!(made, expected);
        assert!(
            matches!(tasks(&Request { count: Some(count + 1), ..all }), Err(TaskError::TooFew(most)) if most == count)
        );
    }
    assert!(matches!(tasks(&request(0..=2, 79)), Err(TaskError::TooFew(78))));
    assert!(matches!(tasks(&request(1001..=1001, 1)), Err(TaskError::PastLimit)));
}

#[test]
fn easy_tasks_are_found_among_many_discs() {
    let made = tasks(&Request {
        fewest_moves: 10u8.into(),
        most_moves: Some(12u8.into()),
        ..request(30..=30, 20)
    })
    .unwrap();
    assert!(
        made.iter()
            .all(|task| (Count::from(10u8)..=12u8.into()).contains(&task.minimum)
                && task.discs == 30)
    );
    assert!(matches!(
        tasks(&Request { fewest_moves: 128u8.into(), ..request(7..=7, 1) }),
        Err(TaskError::TooRare(0) | TaskError::TooFew(0))
    ));
}

#[test]
fn short_tasks_cost_little_where_long_ones_are_out_of_reach() {
    for (discs, pegs, rules) in [(22, "4", "classic"), (1000, "4", "cyclic"), (300, "5", "star")] {
        let board =
            Setup { pegs: Some(pegs.into()), rules: Some(rules.into()), ..Setup::default() };
        let (fewest_moves, most_moves) = (10u8.into(), Some(20u8.into()));
        let short = Request { board, fewest_moves, most_moves, ..request(discs..=discs, 10) };
        for task in make(&short, &Budget::quick(), &mut |_| ControlFlow::Continue(())).unwrap() {
            let it = puzzle(&format!("{} to={} pegs={pegs} rules={rules}", task.start, task.goal));
            let moves = benares::solve(&it).unwrap().moves().count();
            assert!((10..=20).contains(&moves) && task.minimum == moves.into());
        }
    }
}

#[test]
fn a_template_fills_only_its_own_placeholders() {
    let template = Template::new(
        r#"{discs}/{peg_count} {pegs} {start_stacks} {goal} {rules} \boxed{answer} {"a": {x}}"#,
    )
    .unwrap();
    let expected = "2/3 {discs}, y, z [[1], [2], []] {discs}: []\ny: []\nz: [2, 1] Only these moves are allowed: from y to z. \\boxed{answer} {\"a\": {x}}";
    assert_eq!(template.fill(&puzzle("BA pegs={discs},y,z rules=yz")), expected);
    assert!(matches!(Template::new("{start}"), Err(TaskError::Template("goal"))));
}

#[test]
fn the_caller_hears_of_each_task_and_can_stop_them() {
    let (request, mut heard) = (request(3..=8, 50), Vec::new());
    let made = make(&request, &Budget::default(), &mut |count| {
        heard.push(count);
        if count < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(made, Err(TaskError::Cancelled)));
    assert_eq!(heard, [0, 1, 2, 3]);
}

fn ends(tasks: &[Task]) -> Vec<String> {
    tasks.iter().map(|task| format!("{} {}", task.start, task.goal)).collect()
}

#[test]
fn towers_begin_with_the_usual_one_and_never_repeat() {
    let towers = |count| Request { towers: true, count, ..request(0..=3, 0) };
    assert_eq!(ends(&tasks(&towers(None)).unwrap()), ["A C", "AA CC", "AAA CCC"]);
    let all = tasks(&towers(Some(18))).unwrap();
    assert_eq!(HashSet::<String>::from_iter(ends(&all)).len(), 18);
    assert!(all.iter().all(|task| task.minimum == Count::from((1u8 << task.discs) - 1)));
    // A seed keeps its towers in every release.
    assert_eq!(ends(&all)[3..6], ["A B", "CC AA", "BBB AAA"]);
    assert!(matches!(tasks(&towers(Some(19))), Err(TaskError::TooFew(18))));
    let short = Request { most_moves: Some(3u8.into()), ..towers(Some(13)) };
    assert!(matches!(tasks(&short), Err(TaskError::TooFew(12))));
}

#[test]
fn an_excluded_puzzle_is_passed_over_and_the_others_keep_their_ids() {
    let test = tasks(&Request { seed: 8, ..request(2..=3, 300) }).unwrap();
    let on = |board: &str| {
        let puzzle = |task: &Task| puzzle(&format!("{} to={} {board}", task.start, task.goal));
        Request { excluded: test.iter().map(puzzle).collect(), ..request(2..=3, 474) }
    };
    let (train, all) = (tasks(&on("pegs=x,y,z")).unwrap(), tasks(&request(2..=3, 774)).unwrap());
    let both: HashSet<String> = ends(&train).into_iter().chain(ends(&test)).collect();
    assert!(both.len() == 774 && train.iter().all(|task| all.contains(task)));
    let more = Request { count: Some(475), ..on("pegs=3") };
    assert!(matches!(tasks(&more), Err(TaskError::TooFew(474))));
    assert_eq!(tasks(&on("rules=cyclic")).unwrap(), all[..474]);
}

#[test]
fn samples_share_an_id_and_a_solution_earns_the_whole_reward() {
    let board = Setup { pegs: Some("4".into()), first_peg: Some(0), ..Setup::default() };
    let asked = Request { board, samples: Some(2), with_solution: true, ..request(3..=5, 3) };
    let made = tasks(&asked).unwrap();
    let names =
        made.iter().map(|task| format!("{}/{}", split_id(&task.id).0, task.sample.unwrap()));
    assert_eq!(Vec::from_iter(names), ["7-1/1", "7-1/2", "7-2/1", "7-2/2", "7-3/1", "7-3/2"]);
    for task in &made {
        let setup = Setup {
            start: task.start.as_str().into(),
            to: Some(task.goal.as_str().into()),
            ..asked.board.clone()
        };
        let question = Question { answer_tag: task.answer_tag.map(String::from), ..setup.into() };
        let answer = Response::from_text(task.solution.as_deref().unwrap());
        assert_eq!(Grader::default().reward_row(Reward::Dense, &question, answer).unwrap(), 1.0);
    }
    let own = Request { template: Template::new("{start} {goal}").unwrap(), ..asked };
    let own = tasks(&own).unwrap().remove(0);
    assert!(made[0].answer_tag == Some("answer") && own.answer_tag.is_none());
    assert!(own.solution.unwrap().starts_with("Move disk"));
    let long = Request { with_solution: true, ..request(60..=60, 1) };
    assert!(matches!(tasks(&long), Err(TaskError::LongSolution)));
}
