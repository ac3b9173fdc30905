mod shop;

fn main() {
    let tests = [
        ("one apple", shop::cost(50, 1), 50),
        ("ten apples", shop::cost(50, 10), 450),
        ("a basket", shop::total(&[(50, 2), (100, 20)]), 1900),
    ];
    for (name, got, wanted) in tests {
        if got == wanted {
            println!("ok   {name}");
        } else {
            println!("FAIL {name}: got {got}, wanted {wanted}");
        }
    }
    if tests.iter().any(|(_, got, wanted)| got != wanted) {
        std::process::exit(1);
    }
}
