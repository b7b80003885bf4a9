//! A test's `TestMain`: chains of calls into `loaderspec.export.Steps`, written both as Java source and as a
//! class file. Exporting a test therefore takes no compiler.

use std::fmt::Write;

use itertools::Itertools;
use loaderspec_classfile::instruction::{Invoke, Kind};
use loaderspec_classfile::writer::{ClassWriter, CodeWriter, LimitError, Literal, Member, Op};
use loaderspec_classfile::{ClassBytes, Flags, Version, descriptor, names};

const STEPS: &str = "loaderspec/export/Steps";

/// A method holds 65,535 bytes of code, and a call with its arguments takes at most 16.
const CALLS_PER_METHOD: usize = 4000;

/// Longer chains are broken into lines.
const LINE_WIDTH: usize = 100;

/// One statement, such as `load("p.A", "host").keepAs("x");`. Every argument is a string.
#[derive(Default)]
pub(super) struct Statement {
    /// The lines of the comment above it, which stands after an empty line.
    pub comment: Vec<String>,
    calls: Vec<Call>,
}

struct Call {
    method: &'static str,
    arguments: Vec<String>,
    result: Option<&'static str>,
}

impl Statement {
    /// A call of a static method of `Steps` that returns the class `result`, or nothing.
    pub fn new(method: &'static str, arguments: &[&str], result: Option<&'static str>) -> Self {
        Self::default().to(method, arguments, result)
    }

    /// Adds a call on the result so far.
    pub fn to(mut self, method: &'static str, arguments: &[&str], result: Option<&'static str>) -> Self {
        self.calls.push(Call {
            method,
            arguments: arguments.iter().map(ToString::to_string).collect(),
            result,
        });
        self
    }

    /// Adds a call that returns its receiver.
    pub fn and(self, method: &'static str, arguments: &[&str]) -> Self {
        let receiver = self.calls.last().and_then(|call| call.result);
        self.to(method, arguments, receiver)
    }

    fn source(&self) -> String {
        let literals = |call: &Call| call.arguments.iter().map(|text| literal(text)).join(", ");
        let calls: Vec<_> =
            self.calls.iter().map(|call| format!("{}({})", call.method, literals(call))).collect();
        let is_short = calls.iter().map(String::len).sum::<usize>() < LINE_WIDTH;
        let comments = self.comment.iter().map(|line| format!("        // {}\n", comment(line)));
        let gap = if self.comment.is_empty() { "" } else { "\n" };
        let chain = calls.join(if is_short { "." } else { "\n            ." });
        format!("{gap}{}        {chain};\n", comments.format(""))
    }

    fn emit(&self, code: &mut CodeWriter<'_>) {
        let mut receiver = None;
        for call in &self.calls {
            call.arguments.iter().for_each(|text| code.emit(Op::Push(Literal::String(text))));
            let result = call.result.map_or("V".into(), descriptor::of_class);
            let descriptor = format!("({}){result}", "Ljava/lang/String;".repeat(call.arguments.len()));
            let invoke = if receiver.is_some() { Invoke::Virtual } else { Invoke::Static };
            code.emit(Op::Invoke(
                invoke,
                Member::method(receiver.unwrap_or(STEPS), call.method, &descriptor),
            ));
            receiver = call.result;
        }
        if receiver.is_some() {
            code.emit(Op::Pop);
        }
    }
}

/// `TestMain.java`.
pub(super) fn source(heading: &[String], statements: &[Statement]) -> String {
    let mut text: String = heading.iter().map(|line| format!("// {}\n", comment(line))).collect();
    text += "\nimport static loaderspec.export.Steps.*;\n\npublic class TestMain {\n";
    text += "    public static void main(String[] arguments) throws Exception {\n        begin(arguments);\n";
    let parts = parts(statements);
    text.extend(parts[0].iter().map(Statement::source));
    text.extend((1..parts.len()).map(|number| format!("        part{number}();\n")));
    text += "\n        end();\n    }\n";
    for (number, part) in parts.iter().enumerate().skip(1) {
        let body = part.iter().map(Statement::source).join("");
        let _ = write!(text, "\n    static void part{number}() throws Exception {{\n{body}    }}\n");
    }
    text + "}\n"
}

/// `TestMain.class`.
pub(super) fn class(statements: &[Statement]) -> Result<ClassBytes, LimitError> {
    const MAIN: &str = "([Ljava/lang/String;)V";
    let call = |class, name, descriptor| Op::Invoke(Invoke::Static, Member::method(class, name, descriptor));

    let mut class = ClassWriter::new(
        Version::of_release(8),
        Flags::PUBLIC | Flags::SUPER,
        "TestMain",
        Some(names::OBJECT),
    );
    let parts = parts(statements);
    let names: Vec<_> = (1..parts.len()).map(|number| format!("part{number}")).collect();

    let mut code = class.method(Flags::PUBLIC | Flags::STATIC, "main", MAIN);
    code.emit(Op::Load(Kind::Reference, 0));
    code.emit(call(STEPS, "begin", MAIN));
    parts[0].iter().for_each(|statement| statement.emit(&mut code));
    names.iter().for_each(|name| code.emit(call("TestMain", name, "()V")));
    code.emit(call(STEPS, "end", "()V"));
    code.emit(Op::Return(None));
    code.finish();

    for (name, part) in names.iter().zip(&parts[1..]) {
        let mut code = class.method(Flags::STATIC, name, "()V");
        part.iter().for_each(|statement| statement.emit(&mut code));
        code.emit(Op::Return(None));
        code.finish();
    }
    class.finish()
}

/// The statements of `main` itself, and then those of each further method.
fn parts(statements: &[Statement]) -> Vec<&[Statement]> {
    let (mut parts, mut start, mut calls) = (Vec::new(), 0, 0);
    for (index, statement) in statements.iter().enumerate() {
        if calls + statement.calls.len() > CALLS_PER_METHOD {
            parts.push(&statements[start..index]);
            (start, calls) = (index, 0);
        }
        calls += statement.calls.len();
    }
    parts.push(&statements[start..]);
    parts
}

/// A string literal in ASCII. Control characters are octal, since `\u000a` would end the line (JLS §3.3).
fn literal(text: &str) -> String {
    let escaped = text.encode_utf16().map(|unit| match u8::try_from(unit) {
        Ok(byte @ (b'"' | b'\\' | b'\n' | b'\t')) => byte.escape_ascii().to_string(),
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        Ok(byte @ ..=0x7f) => format!("\\{byte:03o}"),
        _ => format!("\\u{unit:04x}"),
    });
    format!("\"{}\"", escaped.format(""))
}

/// The text of a line comment in ASCII. A compiler decodes `\u` even there, so a user's is broken up.
fn comment(text: &str) -> String {
    let units = text.replace("\\u", "\\ u").encode_utf16().collect::<Vec<_>>();
    let escaped = units.iter().enumerate().map(|(index, &unit)| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') => char::from(byte).to_string(),
        Ok(..=0x7f) => " ".to_owned(),
        // After a backslash, ours would not count as an escape.
        _ if index > 0 && units[index - 1] == u16::from(b'\\') => format!(" \\u{unit:04x}"),
        _ => format!("\\u{unit:04x}"),
    });
    escaped.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(literal("\"); x(\"\\u0022\r\né"), r#""\"); x(\"\\u0022\015\n\u00e9""#);
        assert_eq!(comment("a\\u000a b\rc \\\\u"), r"a\ u000a b c \\ u");
    }
}
