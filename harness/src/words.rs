//! Sentences for the model's facts, causes and choices.

use loaderspec_model::{
    Asker, Cause, Choice, ClassId, Constraint, Fact, Holder, JavaName, Jvm, LoaderId, Member, Name, Rule,
    Thrown, descriptor_types,
};

/// Puts the contents of one JVM into words.
#[derive(Clone, Copy)]
pub struct Words<'j, 'a>(pub &'j Jvm<'a>);

impl<'j, 'a> Words<'j, 'a> {
    /// A line of a derivation. `variables` names the roots.
    pub fn fact(self, fact: &Fact<'a>, variables: &[Name]) -> String {
        match *fact {
            Fact::Requested(asker, loader, name) => {
                let asker = match asker {
                    Asker::Jvm => "the JVM",
                    Asker::Step => "the step",
                    Asker::Loader(asker) => self.loader(asker),
                };
                format!("{asker} asks {} for {}", self.loader(loader), JavaName(name))
            }
            Fact::Known(loader, class) => {
                format!("{} is already recorded for {}", self.loader(loader), self.class(class))
            }
            Fact::Defined(class) => {
                format!("{} defines {}", self.loader(self.0[class].loader), JavaName(&self.0[class].name))
            }
            Fact::Initiated(loader, class) => {
                format!(
                    "the JVM records {} as an initiating loader of {}",
                    self.loader(loader),
                    self.class(class)
                )
            }
            Fact::Constrained(constraint) => self.constraint(constraint),
            Fact::Verifying(class) => format!("the JVM verifies {}", self.class(class)),
            Fact::Linked(class) => format!("{} is linked", self.class(class)),
            Fact::Resolved(class, member) => {
                format!("{} resolves {}", self.class(class), self.member(member))
            }
            Fact::Initializing(class) => format!("the JVM initialises {}", self.class(class)),
            Fact::Called(method) => format!("{} runs", self.member(method)),
            Fact::Confused(member, class) => {
                format!(
                    "type confusion: {} is used on an instance of {}",
                    self.member(member),
                    self.class(class)
                )
            }
            Fact::Threw(thrown) => self.thrown(thrown),
            Fact::Unloaded(class) => format!("{} is unloaded", self.class(class)),
            Fact::Held(ref chain) => {
                let links: Vec<_> = chain.iter().map(|&holder| self.holder(holder, variables)).collect();
                format!("{} stays alive: {}", links.last().map_or("", String::as_str), links.join(" -> "))
            }
        }
    }

    /// A throwable and why it was raised.
    pub fn thrown(self, thrown: Thrown<'a>) -> String {
        match self.cause(thrown) {
            Some(cause) => format!("{}: {cause}", JavaName(thrown.class)),
            None => format!("{} is thrown", JavaName(thrown.class)),
        }
    }

    /// Why a throwable was raised, unless the program itself is the reason.
    pub fn cause(self, thrown: Thrown<'a>) -> Option<String> {
        let rule = thrown.rule;
        let cause = match thrown.cause {
            Cause::Name(name, loader) => name_cause(rule, JavaName(name), self.loader(loader)),
            Cause::Format(name, loader, reason) => {
                format!("{} has a malformed class file for {}: {reason}", self.loader(loader), JavaName(name))
            }
            Cause::Supertype(name, loader, supertype) => {
                let problem = match rule {
                    Some(Rule::DerivationSuperclassKind) => "is an interface",
                    Some(Rule::DerivationSuperinterfaceKind) => "is not an interface",
                    Some(Rule::DerivationFinalClass) => "is final",
                    Some(Rule::DerivationSealed) => "is sealed against it",
                    Some(Rule::DerivationSupertypeAccess) => "is not accessible to it",
                    _ => "does not fit",
                };
                format!(
                    "{} cannot define {}, whose supertype {} {problem}",
                    self.loader(loader),
                    JavaName(name),
                    self.class(supertype)
                )
            }
            Cause::FinalMethod(name, loader, method) => {
                format!(
                    "{} cannot define {}, which overrides the final {}",
                    self.loader(loader),
                    JavaName(name),
                    self.member(method)
                )
            }
            Cause::Class(class) => format!("{} {}", self.class(class), class_problem(rule)),
            Cause::Code(method, reason) => format!("in {}, {reason}", self.member(method)),
            Cause::Unassignable(method, from, to) => {
                format!(
                    "in {}, a {} stands where a {} is needed",
                    self.member(method),
                    JavaName(from),
                    JavaName(to)
                )
            }
            Cause::Reference(class, reference) if rule == Some(Rule::ResolutionMethodForm) => {
                let (is, named) = if self.0[class].is_interface() {
                    ("an interface", "a class")
                } else {
                    ("a class", "an interface")
                };
                format!(
                    "{} is {is}, but the reference to {} takes it for {named}",
                    self.class(class),
                    reference.name
                )
            }
            Cause::Reference(class, reference) => {
                format!(
                    "{} has no {}",
                    self.class(class),
                    signature("", reference.name, reference.descriptor)
                )
            }
            Cause::Member(member, class) => member_cause(rule, &self.member(member), &self.class(class)),
            Cause::Cast(from, to) => {
                format!("an instance of {} is not a {}", self.class(from), self.class(to))
            }
            Cause::Conflict(_, one, other) => {
                format!("{} and {} would have to be one class", self.class(one), self.class(other))
            }
            Cause::Program => return None,
        };
        let is_repeated = matches!(rule, Some(Rule::ResolutionSticky | Rule::VerificationSticky));
        Some(if is_repeated { format!("as at the first attempt, {cause}") } else { cause })
    }

    /// A constraint and the member that it came from.
    pub fn constraint(self, constraint: Constraint<'a>) -> String {
        let [one, other] = self.0.parties(constraint).map(|loader| self.loader(loader));
        let relation = match constraint.rule {
            Rule::ConstraintOverride => "overrides",
            Rule::ConstraintImplementation => "supplies the implementation of",
            _ => "refers to",
        };
        let (class, member) = (self.class(constraint.class), self.member(constraint.member));
        format!(
            "{one} and {other} must agree on {}, since {class} {relation} {member}",
            JavaName(constraint.name)
        )
    }

    /// What a JVM did differently from the profile's.
    pub fn choice(self, choice: Choice<'a>) -> String {
        match choice {
            Choice::VerifyFirst(method) => {
                format!("it verified {} before earlier methods (JVMS §5.4.1)", self.member(method))
            }
            Choice::ConstrainFirst(class, method) => {
                format!(
                    "in preparing {} it took {} before earlier methods (JVMS §5.4.2)",
                    self.class(class),
                    self.member(method)
                )
            }
            Choice::NameFirst(constraint) => {
                format!(
                    "it constrained {} before earlier types of {} (JVMS §5.3.4)",
                    JavaName(constraint.name),
                    self.member(constraint.member)
                )
            }
            Choice::Stub(method) => {
                format!("it met an error stub instead of {} (hotspot.error-stubs)", self.member(method))
            }
            Choice::Error(rule) => {
                format!("of several errors that apply, it reported that of {rule} ({})", rule.authority())
            }
            Choice::InterfaceMethod(method) => {
                format!(
                    "of several superinterface methods, it resolved to {} (JVMS §5.4.3.3)",
                    self.member(method)
                )
            }
            Choice::LoadEarly(name, loader) => {
                format!("it asked {} for {} early (JVMS §5.4)", self.loader(loader), JavaName(name))
            }
            Choice::FailEarly(name, loader) => {
                format!(
                    "it reported the failure of its early request to {} for {} (JVMS §5.4)",
                    self.loader(loader),
                    JavaName(name)
                )
            }
            Choice::ConstrainEarly(constraint) => {
                format!("it linked early, so {} (JVMS §5.4)", self.constraint(constraint))
            }
            Choice::Keep(loader) => {
                format!("it did not unload the unreachable loader {} (JLS §12.7)", self.loader(loader))
            }
            Choice::Conform(departure) => {
                format!("it followed {} where the profile has {departure}", departure.authority())
            }
            Choice::Depart(departure) => format!("it showed {departure}: {}", departure.statement()),
        }
    }

    /// A class with its defining loader: `p.Token@plugin`.
    pub fn class(self, class: ClassId) -> String {
        self.0.class_name(class).to_string()
    }

    /// A member with its type and its class: `p.Token p.Factory@host.make()`.
    pub fn member(self, member: Member<'a>) -> String {
        signature(&format!("{}.", self.class(member.class)), &member.name, &member.descriptor)
    }

    fn loader(self, loader: LoaderId) -> &'j str {
        &self.0.loaders[loader.0].name
    }

    fn holder(self, holder: Holder, variables: &[Name]) -> String {
        match holder {
            Holder::Variable(variable) => format!("variable {}", variables[variable.0]),
            Holder::Loader(loader) => format!("loader {}", self.loader(loader)),
            Holder::Class(class) => format!("class {}", self.class(class)),
            Holder::Object(_, class) => format!("instance {}", self.class(class)),
        }
    }
}

/// A member as Java declares it, with `owner` before its name.
fn signature(owner: &str, name: &str, descriptor: &str) -> String {
    let mut types: Vec<_> = descriptor_types(descriptor).map(JavaName::of_descriptor).collect();
    let result = types.pop().unwrap_or_default();
    let parameters =
        if descriptor.starts_with('(') { format!("({})", types.join(", ")) } else { String::new() };
    if name.starts_with('<') {
        format!("{owner}{name}{parameters}")
    } else {
        format!("{result} {owner}{name}{parameters}")
    }
}

fn name_cause(rule: Option<Rule>, name: JavaName<'_>, loader: &str) -> String {
    match rule {
        None => format!("{loader} throws it when it is asked for {name}"),
        Some(Rule::LoadingAnswer) => {
            format!("{loader} answers the request for {name} with null or with another class")
        }
        Some(Rule::UniquenessDefinition) => format!("{loader} is already recorded for a class named {name}"),
        Some(Rule::DerivationCircularity) => format!("{name} is its own supertype in {loader}"),
        Some(Rule::DerivationJavaPackage) => format!("{loader} cannot define {name} in a java package"),
        Some(Rule::DerivationSealedPackage) => {
            format!("{loader} cannot add {name} to a sealed package from another jar")
        }
        Some(Rule::DerivationVersion) => {
            format!("{loader} has {name} in a class-file version that this release does not read")
        }
        Some(Rule::DerivationName) => {
            format!("the class file that {loader} has for {name} does not declare that class")
        }
        Some(Rule::ResolutionSticky | Rule::VerificationSticky) => {
            format!("{name} cannot be loaded by {loader}")
        }
        Some(_) => format!("{loader} does not find {name}"),
    }
}

fn class_problem(rule: Option<Rule>) -> &'static str {
    match rule {
        Some(Rule::ResolutionInstantiation) => "is abstract or an interface",
        Some(Rule::InitializationWrapping) => "has an initialiser that threw",
        Some(Rule::InitializationErroneous | Rule::ErroneousBlocksLinking) => {
            "failed its initialisation before"
        }
        Some(Rule::ResolutionMethod) => "has no such method",
        Some(Rule::NestHostErrors) => "does not admit the class to its nest",
        _ => "is not accessible outside its run-time package",
    }
}

fn member_cause(rule: Option<Rule>, member: &str, class: &str) -> String {
    match rule {
        Some(Rule::ResolutionStatic) => format!("{class} is wrong about whether {member} is static"),
        Some(Rule::ResolutionFinalField) => format!("{class} cannot write the final {member} here"),
        Some(Rule::SelectionAbstract) => format!("{class} has no body for {member}"),
        Some(Rule::SelectionConflict) => format!("{class} inherits rival default methods for {member}"),
        Some(Rule::NoPrivateInterfaceCalls) => {
            format!("an interface call on {class} names the private {member}")
        }
        Some(Rule::LibraryChecksHandles) => {
            format!("{class} and the loader of {member} have different classes for its type")
        }
        Some(Rule::SelectionPublic) => {
            format!("an interface call on {class} selects {member}, which is not public")
        }
        _ => format!("{member} is not accessible to {class}"),
    }
}
