//! Inputs of one size and of ten times that, each built so that the job itself grows in proportion.

use std::fmt::Write;

use anyhow::Result;

use super::Bench;
use super::measure::Goal;

/// Ten times, and half as much again for caches and logarithms.
pub const GOALS: [Goal; 2] = [Goal::Time(15.0), Goal::Memory(15.0)];

/// A dimension, its larger size, and the scenario of a size.
type Shape = (&'static str, usize, fn(usize) -> String);

const SHAPES: [Shape; 7] = [
    ("loaders", 9_000, loaders),
    ("classes", 50_000, classes),
    ("methods and fields of a class", 10_000, members),
    ("steps", 200_000, steps),
    ("jars on a path", 10_000, jars),
    ("levels of subclasses", 300, hierarchy),
    ("constraints", 9_000, constraints),
];

pub fn scale(bench: &mut Bench) -> Result<()> {
    for (dimension, size, scenario) in SHAPES {
        bench.write("small.scenario", scenario(size / 10))?;
        bench.write("large.scenario", scenario(size))?;
        for command in ["conformance --engine model,vm", "explain"] {
            let [small, large] = ["small", "large"]
                .map(|file| bench.time(bench.loaderspec(&format!("{command} {file}.scenario"))));
            bench.report(
                &format!("`{command}`, {size} {dimension}"),
                large?,
                ("a tenth of them", small?),
                &GOALS,
            );
        }
    }
    Ok(())
}

/// The text of `line` for each number below `count`.
pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).fold(String::new(), |mut text, index| {
        _ = writeln!(text, "{}", line(index));
        text
    })
}

fn loaders(count: usize) -> String {
    let loaders = lines(count, |i| {
        format!("loader l{i} {{ parent host; path code }}\nnew p.A in l{i} => instance p.A@l{i}\ndrop l{i}")
    });
    format!("jar code {{ class p.A {{}} }}\nloader host {{}}\n{loaders}gc\nunloaded p.A@l0 => true")
}

fn classes(count: usize) -> String {
    let classes = lines(count, |i| format!("class p.C{i} {{ static int n; static {{ p.C{i}.n = 1; }} }}"));
    let steps = lines(count, |i| format!("init p.C{i} in one => p.C{i}@one"));
    format!("jar code {{\n{classes}}}\nloader one {{ path code }}\n{steps}")
}

fn members(count: usize) -> String {
    let members = lines(count / 2, |i| format!("static int f{i}; static void m{i}() {{ p.A.f{i} = 1; }}"));
    let steps = lines(count / 2, |i| format!("call p.A.m{i}() in one => ok"));
    format!("jar code {{ class p.A {{\n{members}}} }}\nloader one {{ path code }}\n{steps}")
}

fn steps(count: usize) -> String {
    let steps = lines(count, |i| format!("call p.A.next() in one => {}", i + 1));
    let class = "class p.A { static int n; static int next() { p.A.n += 1; int n = p.A.n; return n; } }";
    format!("jar code {{ {class} }}\nloader one {{ path code }}\n{steps}")
}

fn jars(count: usize) -> String {
    let jars = lines(count, |i| format!("jar j{i} {{ class p.C{i} {{}} }}"));
    let (path, steps) =
        (lines(count, |i| format!("path j{i}")), lines(20, |i| format!("link p.C{} in one", count - 1 - i)));
    format!("{jars}loader one {{\n{path}}}\n{steps}")
}

fn hierarchy(depth: usize) -> String {
    let classes =
        lines(depth, |i| format!("class p.C{} extends p.C{i} {{ int m() {{ return {i}; }} }}", i + 1));
    let loaders = lines(50, |i| {
        format!("loader l{i} {{ path code }}\nnew p.C{depth} in l{i} => instance p.C{depth}@l{i}")
    });
    format!("jar code {{\nclass p.C0 {{}}\n{classes}}}\n{loaders}")
}

fn constraints(count: usize) -> String {
    let api = "class p.Token {} class p.Host { static p.Token make() { p.Token t = null; return t; } }";
    let plugin = "class q.Main { static void run() { p.Token t = p.Host.make(); } }";
    let loaders = lines(count, |i| {
        format!("loader l{i} {{ parent host; path plugin }}\ncall q.Main.run() in l{i} => ok")
    });
    format!("jar api {{ {api} }}\njar plugin {{ {plugin} }}\nloader host {{ path api }}\n{loaders}")
}
