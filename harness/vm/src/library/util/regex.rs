//! The methods of `String` that take a regular expression. The `regress` crate matches ECMAScript's
//! dialect over UTF-16, so a pattern is first rewritten into that.

use std::cell::RefCell;
use std::iter::Peekable;
use std::rc::Rc;
use std::str::Chars;

use regress::{Match, Regex};

use crate::library::prelude::*;

const SYNTAX: &str = "java/util/regex/PatternSyntaxException";
/// The characters that end a line.
const TERMINATORS: &str = r"\n\r\u0085\u2028\u2029";

pub(in crate::library) const STRING: Methods = &[
    ("matches", |vm, args| {
        let (text, regex) = prepare(vm, args, true)?;
        Ok(regex.find_from_utf16(&text, 0).next().is_some().into())
    }),
    ("replaceAll", |vm, args| replace(vm, args, usize::MAX)),
    ("replaceFirst", |vm, args| replace(vm, args, 1)),
    ("split", split),
];

fn split(vm: &mut Vm, args: &Args) -> Result<Value> {
    let ((text, regex), limit) = (prepare(vm, args, false)?, args.int_or(2, 0));
    let separators = regex.find_from_utf16(&text, 0).filter(|found| found.end() > 0);
    let (mut parts, mut start) = (Vec::new(), 0);
    for separator in separators.take(if limit > 0 { limit as usize - 1 } else { usize::MAX }) {
        parts.push(&text[start..separator.start()]);
        start = separator.end();
    }
    parts.push(&text[start..]);
    while limit == 0 && start > 0 && parts.pop_if(|last| last.is_empty()).is_some() {}
    let parts = parts
        .into_iter()
        .map(|part| crate::library::lang::string::derived(vm, args, part))
        .collect::<Result<Vec<_>>>()?;
    vm.array_of("[Ljava/lang/String;", &parts)
}

fn replace(vm: &mut Vm, args: &Args, limit: usize) -> Result<Value> {
    let (text, regex) = prepare(vm, args, false)?;
    let repeats_group = repeats_group(&vm.string(args.get(1))?);
    let (mut replaced, mut start) = (Vec::new(), 0);
    for found in regex.find_from_utf16(&text, 0).take(limit) {
        let template = vm.string(args.get(2))?;
        // ECMAScript forgets a group with each round of a repetition, and Java keeps its latest match.
        if repeats_group && template.contains('$') && found.captures.contains(&None) {
            return Err(unsupported("a replacement with a group that the last repetition passed over"));
        }
        let replacement = expand(&template, &found, &text)?;
        vm.reserve(2 * replacement.len())?;
        replaced.extend(text[start..found.start()].iter().chain(&replacement));
        start = found.end();
    }
    replaced.extend(&text[start..]);
    crate::library::lang::string::derived(vm, args, &replaced)
}

/// A replacement, with its `$1`, `${name}` and `\x` filled in.
fn expand(template: &str, found: &Match, text: &[u16]) -> Result<Vec<u16>> {
    let (mut rest, mut expanded) = (template.chars().peekable(), Vec::new());
    while let Some(mut next) = rest.next() {
        if next == '$' {
            expanded.extend(group(&mut rest, found)?.map_or(&[][..], |range| &text[range]));
            continue;
        }
        if next == '\\' {
            next =
                rest.next().ok_or_else(|| error(ILLEGAL_ARGUMENT, "character to be escaped is missing"))?;
        }
        expanded.extend(&*next.encode_utf16(&mut [0; 2]));
    }
    Ok(expanded)
}

fn group(rest: &mut Peekable<Chars>, found: &Match) -> Result<Option<regress::Range>> {
    if rest.next_if_eq(&'{').is_some() {
        let name = until(rest, '}');
        let named = found.named_groups().find(|group| group.0 == name);
        return named
            .map(|group| group.1)
            .ok_or_else(|| error(ILLEGAL_ARGUMENT, format!("No group with name {{{name}}}")));
    }
    let mut number = rest
        .next()
        .and_then(|digit| digit.to_digit(10))
        .ok_or_else(|| error(ILLEGAL_ARGUMENT, "Illegal group reference"))? as usize;
    // Further digits count for as long as they name a group.
    while let Some(longer) = rest
        .peek()
        .and_then(|digit| digit.to_digit(10))
        .map(|digit| 10 * number + digit as usize)
        .filter(|&longer| longer <= found.captures.len())
    {
        (number, _) = (longer, rest.next());
    }
    if number > found.captures.len() {
        throw(INDEX, format!("No group {number}"))
    } else {
        Ok(found.group(number))
    }
}

fn until(rest: &mut Peekable<Chars>, end: char) -> String {
    rest.take_while(|&next| next != end).collect()
}

/// The receiver's text and the compiled pattern.
fn prepare(vm: &Vm, args: &Args, is_anchored: bool) -> Result<(Rc<[u16]>, Rc<Regex>)> {
    let (text, pattern) = (vm.text(args.get(0))?, vm.string(args.get(1))?);
    // Java ignores the case of ASCII letters only.
    let is_foreign_letter = |c: char| !c.is_ascii() && (c.is_lowercase() || c.is_uppercase());
    let mut characters = char::decode_utf16(text.iter().copied()).flatten().chain(pattern.chars());
    if split_flags(&pattern).0.contains('i') && characters.any(is_foreign_letter) {
        return Err(unsupported("(?i) in a regular expression, with letters beyond ASCII"));
    }
    Ok((text, compile(pattern, is_anchored)?))
}

/// Whether a group may be matched more than once. An escaped parenthesis counts too, which is safe.
fn repeats_group(pattern: &str) -> bool {
    [")*", ")+", "){"].iter().any(|repetition| pattern.contains(repetition))
}

fn compile(pattern: String, is_anchored: bool) -> Result<Rc<Regex>> {
    /// A pattern, and whether it is anchored.
    type Key = (String, bool);
    thread_local! {
        /// A loop usually asks for the same pattern again.
        static LATEST: RefCell<Option<(Key, Rc<Regex>)>> = RefCell::default();
    }
    let key = (pattern, is_anchored);
    if let Some(regex) = LATEST
        .with_borrow(|latest| latest.as_ref().filter(|latest| latest.0 == key).map(|latest| latest.1.clone()))
    {
        return Ok(regex);
    }
    let (flags, translated) = translate(&key.0)
        .ok_or_else(|| unsupported(format!("a construct in the regular expression {}", key.0)))?;
    // Only Java lets a lookaround have a quantifier.
    let looks_around = ["(?=", "(?!", "(?<=", "(?<!"].iter().any(|opening| key.0.contains(opening));
    let build = |source: &str| {
        Regex::with_flags(source, flags.as_str()).map_err(|cause| match looks_around {
            true => unsupported(format!("the regular expression {}", key.0)),
            false => error(SYNTAX, format!("{cause}\n{}", key.0)),
        })
    };
    // Checked alone first, since the anchors' own parentheses could balance a stray one.
    let mut regex = build(&translated)?;
    if is_anchored {
        regex = build(&format!("(?<![^])(?:{translated})(?![^])"))?;
    }
    let regex = Rc::new(regex);
    LATEST.set(Some((key, regex.clone())));
    Ok(regex)
}

/// The flags and the source in ECMAScript's dialect, or none if that lacks something that the pattern uses.
fn translate(pattern: &str) -> Option<(String, String)> {
    let (flags, pattern) = split_flags(pattern);
    // A reference to a group that has not matched fails in Java, and matches in ECMAScript.
    let may_skip_group = ["|", ")?", ")*", "){0"].iter().any(|choice| pattern.contains(choice));
    let (mut rest, mut source, mut in_class) = (pattern.chars().peekable(), String::new(), false);
    while let Some(next) = rest.next() {
        let following = rest.peek().copied();
        source += &match (next, in_class) {
            ('\\', _) if may_skip_group && matches!(following, Some('1'..='9' | 'k')) => return None,
            ('\\', _) => escape(&mut rest, in_class)?,
            ('[', true) => return None,
            ('&', true) if following == Some('&') => return None,
            (']', true) => {
                in_class = false;
                "]".into()
            }
            ('[', false) => {
                in_class = true;
                let negation = rest.next_if_eq(&'^').map_or("", |_| "^");
                format!("[{negation}{}", rest.next_if_eq(&']').map_or("", |_| r"\]"))
            }
            (_, true) => next.into(),
            ('*' | '+' | '?', _) if following == Some('+') => return None,
            ('{', _) => {
                Some(format!("{{{}}}", until(&mut rest, '}'))).filter(|_| rest.peek() != Some(&'+'))?
            }
            ('(', _)
                if following == Some('?')
                    && rest.clone().nth(1).is_some_and(|kind| !":=!<".contains(kind)) =>
            {
                return None;
            }
            ('.', _) if !flags.contains('s') => format!("[^{TERMINATORS}]"),
            ('^', _) if flags.contains('m') => r"^(?=[^])(?!(?<=\r)\n)".into(),
            ('$', _) if flags.contains('m') => r"$(?!(?<=\r)\n)".into(),
            ('$', _) => end_of_last_line(),
            (']' | '}', _) => literal(next),
            _ => next.into(),
        };
    }
    Some((format!("u{flags}"), source))
}

/// The letters of a leading `(?ims)`, and the rest.
fn split_flags(pattern: &str) -> (&str, &str) {
    let leading = pattern.strip_prefix("(?").and_then(|rest| rest.split_once(')'));
    leading.filter(|(flags, _)| flags.chars().all(|flag| "ims".contains(flag))).unwrap_or(("", pattern))
}

fn literal(character: char) -> String {
    format!(r"\u{{{:x}}}", u32::from(character))
}

fn end_of_last_line() -> String {
    format!(r"(?=(?:\r\n|[{TERMINATORS}])?(?![^]))(?!(?<=\r)\n)")
}

/// Translates what follows a backslash.
fn escape(rest: &mut Peekable<Chars>, in_class: bool) -> Option<String> {
    let Some(letter) = rest.next() else { return Some(r"\".into()) };
    let members = match letter.to_ascii_lowercase() {
        's' => r"\t-\r ".into(),
        'd' => "0-9".into(),
        'w' => "0-9A-Z_a-z".into(),
        'h' => r"\t\p{Zs}\u180e".into(),
        'v' => format!(r"\v\f{TERMINATORS}"),
        'p' => {
            property(&if rest.next_if_eq(&'{').is_some() { until(rest, '}') } else { rest.next()?.into() })?
        }
        _ => return single_escape(letter, rest),
    };
    match (in_class, letter) {
        (false, _) => Some(format!("[{}{members}]", if letter.is_uppercase() { "^" } else { "" })),
        (true, 'D' | 'W') => Some(format!(r"\{letter}")),
        (true, 'S') => Some(r"\0-\x08\x0e-\x1f!-\u{10ffff}".into()),
        (true, 'A'..='Z') => None,
        // After a class, a hyphen is itself and not a range.
        (true, _) => Some(members + rest.next_if_eq(&'-').map_or("", |_| r"\-")),
    }
}

fn single_escape(letter: char, rest: &mut Peekable<Chars>) -> Option<String> {
    Some(match letter {
        'Q' => {
            let mut quoted = String::new();
            while let Some(next) = rest.next().filter(|&next| next != '\\' || rest.next_if_eq(&'E').is_none())
            {
                quoted += &literal(next);
            }
            quoted
        }
        'A' => "(?<![^])".into(),
        'z' => "(?![^])".into(),
        'Z' => end_of_last_line(),
        'R' => format!(r"(?:\r\n|[\v\f{TERMINATORS}])"),
        'a' => literal('\x07'),
        'e' => literal('\x1b'),
        'x' if rest.peek() == Some(&'{') => r"\u".into(),
        '0' | 'G' | 'N' | 'X' => return None,
        _ if letter.is_ascii_alphanumeric() => format!(r"\{letter}"),
        _ => literal(letter),
    })
}

/// The members of a POSIX class or a Unicode category.
fn property(name: &str) -> Option<String> {
    let members = match name {
        "Lower" => "a-z",
        "Upper" => "A-Z",
        "Alpha" => "A-Za-z",
        "Digit" => "0-9",
        "Alnum" => "0-9A-Za-z",
        "XDigit" => "0-9A-Fa-f",
        "Punct" => r"!-\/:-@\[-`\{-~",
        "Graph" => "!-~",
        "Print" => " -~",
        "Blank" => r"\t ",
        "Space" => r"\t-\r ",
        "Cntrl" => r"\0-\x1f\x7f",
        "ASCII" => r"\0-\x7f",
        "IsAlphabetic" | "IsLetter" | "IsLowercase" | "IsUppercase" => {
            return Some(format!(r"\p{{{}}}", &name[2..]));
        }
        _ => return (name.len() <= 2).then(|| format!(r"\p{{{name}}}")),
    };
    Some(members.into())
}
