extern "C" {
    fn report() -> i32;
}

fn main() {
    std::process::exit(unsafe { report() });
}
