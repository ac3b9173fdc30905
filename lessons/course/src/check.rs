//! `cargo course check`.

use course::exercise::{self, Exercise, Grade};
use course::{Result, root};

pub fn run(arguments: &[&str]) -> Result<bool> {
    let solutions = arguments.contains(&"--solutions");
    let names: Vec<_> = arguments.iter().filter(|it| **it != "--solutions").copied().collect();
    let all = exercise::all();
    eprintln!("Building… (the first time takes a minute, unless you ran `cargo course setup`)");
    match names[..] {
        [] => list(&all, solutions),
        ["--shipped"] => prove_shipped(&all),
        [name] => match all.iter().find(|exercise| exercise.name == name.replace('_', "-")) {
            Some(exercise) => one(exercise, solutions),
            None => {
                let names: Vec<_> = all.iter().map(|exercise| exercise.name.as_str()).collect();
                Err(format!("There is no exercise {name}. There are: {}", names.join(", ")).into())
            }
        },
        _ => Err("Name one exercise, or none.".into()),
    }
}

fn list(all: &[Exercise], solutions: bool) -> Result<bool> {
    let mut solved = 0;
    for exercise in all {
        let grade = exercise.grade(solutions)?;
        solved += usize::from(matches!(grade, Grade::Passes(_)));
        let state = match grade {
            Grade::Passes(_) => "solved",
            Grade::Fails(_) => "to do",
            Grade::DoesNotCompile => "broken",
        };
        let file = exercise.file(if solutions { "solutions" } else { "exercises" });
        println!("{state:<8}{:<15}{file}", exercise.name);
    }
    println!("\n{solved} of {} solved. `cargo course check NAME` says more about one.", all.len());
    Ok(solved == all.len())
}

fn one(exercise: &Exercise, solution: bool) -> Result<bool> {
    let file = exercise.file(if solution { "solutions" } else { "exercises" });
    match exercise.grade(solution)? {
        Grade::Passes(checks) => {
            println!("{} is solved: {checks} checks pass.", exercise.name);
            println!("Compare yours with {}", exercise.file("solutions"));
            return Ok(true);
        }
        Grade::Fails(printed) if printed.contains("not yet implemented") => {
            println!("There is still a todo!() in {file}")
        }
        Grade::Fails(printed) => {
            let useful = |line: &&str| !line.is_empty() && !line.contains("RUST_BACKTRACE");
            printed.lines().filter(useful).for_each(|line| println!("{line}"));
            println!("\nNot solved yet: {file}");
        }
        Grade::DoesNotCompile => println!("{file} does not compile; see the errors above."),
    }
    println!("\n{}", exercise.hint());
    Ok(false)
}

/// For CI: each exercise compiles, fails at its gap, and is its solution apart from the gap.
fn prove_shipped(all: &[Exercise]) -> Result<bool> {
    for exercise in all {
        let outside_gaps = |folder| -> Result<String> {
            let source = std::fs::read_to_string(root().join(exercise.file(folder)))?;
            let parts =
                source.split("// END OF YOUR CODE").flat_map(|it| it.split("// YOUR CODE").next());
            let code: String = parts.collect();
            let lines =
                code.lines().filter(|it| !it.starts_with("// Until") && !it.starts_with("#!["));
            Ok(lines.collect())
        };
        let fails = matches!(exercise.grade(false)?, Grade::Fails(printed)
            if printed.contains("not yet implemented") && printed.contains(" 0 passed"));
        if !fails || outside_gaps("exercises")? != outside_gaps("solutions")? {
            return Err(format!("{} is not fit to ship", exercise.file("exercises")).into());
        }
    }
    println!("All {} exercises compile, and fail only for want of their gaps.", all.len());
    Ok(!all.is_empty())
}
