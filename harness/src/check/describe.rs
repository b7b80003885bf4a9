//! Puts graded faults into words.

use std::sync::Arc;

use itertools::Itertools;
use loaderspec_classfile::archive::ArchiveError;
use loaderspec_classfile::{self as classfile, descriptor, names};
use loaderspec_model::{Cause, ClassId, JarId, LoaderId, Rule, Thrown};
use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Fault, Place};
use super::grading::{Excuse, Graded, library_of};
use crate::finding::{Call, ClassCopy, Finding};
use crate::phrases::list;
use crate::words::Words;

/// A finding for each jar or entry that cannot be read.
pub fn unreadable(errors: impl Iterator<Item = ArchiveError>) -> Vec<Finding> {
    let finding = |error: ArchiveError| Finding {
        rule: "input.unreadable".into(),
        message: format!("cannot read {error}"),
        subject: error.location,
        ..Finding::default()
    };
    errors.map(finding).collect()
}

pub struct Describer<'d, 'a> {
    analysis: &'d Analysis<'a>,
    words: Words<'d, 'a>,
    /// The classes that have been read again for their line numbers.
    sources: FxHashMap<ClassId, Option<Arc<classfile::ClassFile>>>,
}

impl<'d, 'a> Describer<'d, 'a> {
    pub fn new(analysis: &'d Analysis<'a>) -> Self {
        Self { analysis, words: Words(&analysis.jvm), sources: FxHashMap::default() }
    }

    pub fn finding(&mut self, graded: &Graded<'a>) -> Finding {
        let fault = &graded.faults[0];
        let copies = copies(self.analysis, graded);
        let is_shadowed =
            copies.iter().map(|&(name, loader, _)| (name, loader)).duplicates().next().is_some();
        let mut notes = self.constraint_notes(fault);
        notes.extend(
            is_shadowed
                .then(|| "one path has two copies, and the order of its jars decides between them".into()),
        );
        let failing = self.failing_loaders(graded);
        notes.extend((failing.len() > 1).then(|| format!("it happens in {}", list(&failing, "and"))));
        notes.extend(graded.excuse.map(|excuse| excuse_in_words(excuse, fault)));
        let unlinkable = graded.faults.iter().filter_map(|fault| fault.unlinkable).sorted().dedup();
        Finding {
            severity: graded.severity(),
            error: fault.error.rsplit('/').next().map(str::to_owned),
            subject: names::source_name(graded.subject),
            rule: fault.rule.id().into(),
            authority: Some(fault.rule.authority().into()),
            message: self.message(fault),
            members: graded.faults.iter().filter_map(|fault| self.member(fault)).unique().collect(),
            chain: self.analysis.chain(fault.occasion).into_iter().map(|place| self.call(place)).collect(),
            unlinkable: unlinkable
                .map(|(name, loader)| format!("{}@{}", names::binary_name(name), self.loader(loader)))
                .collect(),
            depends_on_order: Some(is_shadowed || matches!(fault.cause, Cause::Conflict(..))),
            notes,
            fix: None,
            cause: self.cause(graded, &copies),
            copies: copies.into_iter().map(|copy| self.copy(copy)).collect(),
        }
    }

    /// The loaders whose code has one of the faults.
    fn failing_loaders(&self, graded: &Graded<'a>) -> Vec<String> {
        let loader = |fault: &Fault<'a>| {
            let running = fault.occasion.place.map(|place| self.analysis.jvm[place.method.class].loader);
            running.or(fault.unlinkable.map(|(_, loader)| loader))
        };
        graded.faults.iter().filter_map(loader).unique().map(|loader| self.loader(loader)).collect()
    }

    fn message(&self, fault: &Fault<'a>) -> String {
        let message =
            self.words.cause(Thrown::new(fault.error, Some(fault.rule), fault.cause)).unwrap_or_default();
        match (fault.cause, fault.rule) {
            (Cause::Name(name, loader), Rule::DerivationVersion) => {
                let library = self.analysis.library;
                let mut files = self.analysis.jvm.loaders[loader.0]
                    .path
                    .iter()
                    .filter_map(|&jar| library.reread(jar, name));
                let needed =
                    files.next().map(|class| format!(": it is for Java {}", class.version.release()));
                format!(
                    "{message}{}, and the target is {}",
                    needed.unwrap_or_default(),
                    library.platform.release
                )
            }
            _ => message,
        }
    }

    fn constraint_notes(&mut self, fault: &Fault<'a>) -> Vec<String> {
        let Cause::Conflict(meeting, one, other) = fault.cause else { return Vec::new() };
        let ties = self.analysis.jvm.constraints_on(meeting.name, self.analysis.jvm.parties(meeting)[0]);
        let ties = if fault.rule == Rule::ConstraintTransitive { ties.collect() } else { vec![meeting] };
        let mut notes: Vec<_> = ties.into_iter().map(|tie| self.words.constraint(tie)).collect();
        for class in [one, other] {
            if let Some(place) = self.analysis.loading_of(class).and_then(|occasion| occasion.place) {
                notes.push(format!("{} is loaded for {}", self.words.class(class), self.call(place)));
            }
        }
        if !fault.is_latent {
            notes.push(
                "the order of loading decides where it is thrown: by the last of the two loads and this link"
                    .into(),
            );
        }
        notes
    }

    /// The member where things go wrong, without its loader so that a baseline outlasts a renaming.
    fn member(&self, fault: &Fault<'a>) -> Option<String> {
        let (class, name, types) = match fault.cause {
            Cause::Reference(_, reference) => (reference.class, reference.name, reference.descriptor),
            Cause::Conflict(loaderspec_model::Constraint { member, .. }, ..)
            | Cause::FinalMethod(.., member)
            | Cause::Code(member, _)
            | Cause::Unassignable(member, ..)
            | Cause::Member(member, _) => {
                (&*self.analysis.jvm[member.class].name, member.signature().0, member.signature().1)
            }
            _ => return None,
        };
        let parameters =
            types.starts_with('(').then(|| format!("({})", descriptor::source_parameters(types)));
        Some(format!("{}.{name}{}", names::source_name(class), parameters.unwrap_or_default()))
    }

    /// What a finding may have in common with others: an absent library, or the jars that disagree.
    fn cause(&self, graded: &Graded<'a>, copies: &[Located<'a>]) -> Option<String> {
        if graded.absent_package.is_some() {
            return Some(format!("{} is absent", names::binary_name(library_of(graded.subject))));
        }
        let jars = copies.iter().map(|&copy| self.copy(copy).jar).unique().join(" and ");
        (copies.len() > 1 || graded.faults[0].rule == Rule::DerivationVersion)
            .then(|| format!("{} from {jars}", graded.faults[0].rule.family()))
    }

    fn copy(&self, (name, loader, jar): Located<'a>) -> ClassCopy {
        ClassCopy { class: names::binary_name(name), loader: self.loader(loader), jar: self.jar(jar) }
    }

    fn call(&mut self, Place { method, pc }: Place<'a>) -> Call {
        let (class, library) = (&self.analysis.jvm[method.class], self.analysis.library);
        let file = self
            .sources
            .entry(method.class)
            .or_insert_with(|| library.reread(class.jar?, &class.name))
            .clone();
        let folder = class.name.trim_end_matches(|c| c != '/');
        Call {
            class: names::binary_name(&class.name),
            method: method.name.to_string(),
            loader: self.loader(class.loader),
            jar: self.jar(class.jar),
            source: file.as_ref().and_then(|file| Some(format!("{folder}{}", file.source_file.as_ref()?))),
            line: file
                .and_then(|file| file.methods.get(usize::from(method.index?))?.code.as_ref()?.line_at(pc)),
        }
    }

    fn loader(&self, loader: LoaderId) -> String {
        self.analysis.jvm.loaders[loader.0].name.to_string()
    }

    fn jar(&self, jar: Option<JarId>) -> String {
        jar.map_or("the JDK", |jar| self.analysis.library.archive(jar).location()).to_owned()
    }
}

/// A class file with the loader that has it, in a jar or in the JDK.
pub type Located<'a> = (&'a str, LoaderId, Option<JarId>);

/// Every copy of the class at fault, and of the classes that the verifier compared.
pub fn copies<'a>(analysis: &Analysis<'a>, graded: &Graded<'a>) -> Vec<Located<'a>> {
    let names = match graded.faults[0].cause {
        Cause::Unassignable(_, from, to) => vec![graded.subject, from, to],
        _ => vec![graded.subject],
    };
    let mut copies = Vec::new();
    for name in names.into_iter().unique() {
        for (loader, declared) in
            analysis.jvm.loaders.iter().enumerate().map(|(index, loader)| (LoaderId(index), loader))
        {
            let in_jdk =
                loaderspec_model::ClassPath::find_in_jdk(analysis.library, loader, name).map(|_| None);
            let jars = declared
                .prepended
                .iter()
                .chain(&declared.path)
                .filter(|&&jar| analysis.library.name_in(jar, name).is_some());
            copies.extend(in_jdk.into_iter().chain(jars.copied().map(Some)).map(|jar| (name, loader, jar)));
        }
    }
    copies
}

fn excuse_in_words(excuse: Excuse, fault: &Fault<'_>) -> String {
    match (excuse, fault.cause) {
        (Excuse::Remote, _) => {
            return format!("the likeliest way there passes {} conditions in libraries", fault.occasion.doubt.conditions);
        }
        (Excuse::Unreached, _) => "the application's own classes do not lead there",
        (Excuse::Latent, Cause::Conflict(..)) => {
            "this depends on loading: it is thrown once both loaders load the class, and no code was found that makes both do so"
        }
        (Excuse::Latent, Cause::Cast(..)) if fault.rule == Rule::UniquenessCast => "values of the right class get there too, so the two may never mix",
        (Excuse::Latent, _) => "nothing was found that asks for it",
        (Excuse::Optional, _) => "the manifest of the jar that needs it calls the package optional",
        (Excuse::Probed, _) => "the program probes for it, so it is likely to do without",
        (Excuse::Caught, _) => "a handler catches the error",
    }
    .to_owned()
}
