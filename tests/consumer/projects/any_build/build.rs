use std::{env, process::Command};

fn main() {
    let cuda = env::var("CUDA_HOME").unwrap();
    let out = env::var("OUT_DIR").unwrap();
    let script = format!("cc -fPIC -I'{cuda}/include' -c report.c -o '{out}/report.o' && ar rcs '{out}/libreport.a' '{out}/report.o'");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    println!("cargo:rustc-link-search={out}");
    println!("cargo:rustc-link-lib=static=report");
    println!("cargo:rustc-link-search={cuda}/lib64");
    println!("cargo:rustc-link-lib=cudart");
}
