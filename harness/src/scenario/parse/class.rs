//! Classes and their members.

use std::mem;

use super::cursor::Cursor;
use crate::scenario::error::{Mistake, Result};
use crate::scenario::syntax::{Access, Class, Damage, Field, Handler, Member, Method, Modifiers, Type, Word};

const MODIFIERS: [&str; 7] = ["public", "protected", "package", "private", "static", "abstract", "final"];
const ANNOTATIONS: [&str; 5] = ["version", "storedAs", "damaged", "nestHost", "nestMembers"];

impl Cursor<'_> {
    pub fn class(&mut self) -> Result<Class> {
        let mut class = Class::default();
        while self.eat("@") {
            self.annotation(&mut class)?;
        }
        let start = self.position();
        let sealed;
        (class.modifiers, sealed) = self.modifiers("sealed")?;
        if class.modifiers.is_static || matches!(class.modifiers.access, Access::Private | Access::Protected)
        {
            return Err(Mistake::new(
                self.since(start),
                "a class cannot be `static`, `private` or `protected`",
            )
            .help("a class is public unless it is marked `package`"));
        }
        class.is_interface = self.eat_among(&[("class", false), ("interface", true)]).ok_or_else(|| {
            let mistake = self.expected("`class`, `interface` or `}`");
            if self.peek_label() == "import" || self.rest()[self.peek_label().len()..].starts_with(';') {
                return mistake.help(
                    "there are no `package` or `import` lines: write names in full, as in `class p.A`",
                );
            }
            mistake.suggest(self.peek_label(), MODIFIERS.into_iter().chain(["class", "interface", "sealed"]))
        })?;
        class.name = self.class_name()?;
        self.supertypes(&mut class)?;
        if sealed == class.permits.is_empty() {
            return Err(Mistake::new(class.name.span, "`sealed` and `permits` go together"));
        }
        self.block(|cursor| cursor.member(&mut class))?;
        self.expect("}")?;
        Ok(class)
    }

    fn annotation(&mut self, class: &mut Class) -> Result<()> {
        let name = self.identifier("an annotation")?;
        if !ANNOTATIONS.contains(&&*name) {
            return Err(Mistake::unknown("annotation", &name, ANNOTATIONS));
        }
        self.expect("(")?;
        let repeated = match &*name {
            "version" => class.version.replace(self.version()?).is_some(),
            "storedAs" => class.stored_as.replace(self.class_name()?.text).is_some(),
            "damaged" => class.damage.replace(self.expect_among(&Damage::KEYWORDS)?).is_some(),
            "nestHost" => class.nest_host.replace(self.class_name()?.text).is_some(),
            _ => !mem::replace(&mut class.nest_members, self.class_names()?).is_empty(),
        };
        if repeated {
            return Err(Mistake::new(name.span, "the class already has this annotation"));
        }
        self.expect(")")
    }

    fn version(&mut self) -> Result<(u16, u16)> {
        let word = self.label("a class-file version")?;
        let (major, minor) = word.split_once('.').unwrap_or((&word, "0"));
        major.parse().ok().zip(minor.parse().ok()).ok_or_else(|| {
            Mistake::new(word.span, "this is no class-file version").help("write one such as `55` or `52.3`")
        })
    }

    /// The modifiers, and whether the word `extra` was among them.
    fn modifiers(&mut self, extra: &str) -> Result<(Modifiers, bool)> {
        let (mut modifiers, mut access, mut has_extra) = (Modifiers::default(), None, false);
        loop {
            let (start, word) = (self.position(), self.peek_label());
            let flag = match word {
                "static" => &mut modifiers.is_static,
                "abstract" => &mut modifiers.is_abstract,
                "final" => &mut modifiers.is_final,
                _ if word == extra => &mut has_extra,
                _ => match self.eat_among(&Access::KEYWORDS) {
                    Some(level) if access.replace(level).is_none() => continue,
                    Some(_) => return Err(Mistake::new(self.since(start), "the access is already given")),
                    None => {
                        return Ok((
                            Modifiers { access: access.unwrap_or_default(), ..modifiers },
                            has_extra,
                        ));
                    }
                },
            };
            self.take(word.len());
            if mem::replace(flag, true) {
                return Err(Mistake::new(self.since(start), format!("`{word}` is repeated")));
            }
        }
    }

    fn supertypes(&mut self, class: &mut Class) -> Result<()> {
        if !class.is_interface && self.eat_keyword("extends") {
            class.superclass = Some(self.class_name()?.text);
        }
        let interfaces = if class.is_interface { "extends" } else { "implements" };
        if self.eat_keyword(interfaces) {
            class.interfaces = self.class_names()?;
        }
        if self.eat_keyword("permits") {
            class.permits = self.class_names()?;
        }
        match self.peek_label() {
            _ if self.at("{") => Ok(()),
            "extends" | "implements" | "permits" => Err(self.expected("`{`").help(
                "write `class A extends B implements I, J permits C` or `interface I extends J, K permits C`",
            )),
            word => Err(self.expected("`{`").suggest(word, ["extends", interfaces, "permits"])),
        }
    }

    fn member(&mut self, class: &mut Class) -> Result<()> {
        if self.eat("@") {
            self.expect_keyword("Override")?;
        }
        let start = self.position();
        let (modifiers, _) = self.modifiers("default")?;
        if self.at("{") && modifiers == (Modifiers { is_static: true, ..Modifiers::default() }) {
            class.members.push(Member::Initializer(self.body()?));
        } else if self.eat_keyword("constructor") {
            if class.is_interface {
                return Err(Mistake::new(self.since(start), "an interface has no constructor"));
            }
            if modifiers != (Modifiers { access: modifiers.access, ..Modifiers::default() }) {
                return Err(Mistake::new(
                    self.since(start),
                    "a constructor takes no modifier but its access",
                ));
            }
            if self.eat("(") {
                self.expect(")")?;
            }
            let body = if self.eat(";") { Vec::new() } else { self.body()? };
            class.members.push(Member::Constructor(modifiers.access, body));
        } else {
            let first = *self;
            self.field_or_method(modifiers, class).map_err(|mistake| first.advise(mistake, self))?;
        }
        Ok(())
    }

    /// A mistyped keyword is read as a type, so the mistake shows only later in the member's heading.
    fn advise(&self, mistake: Mistake, stopped: &Self) -> Mistake {
        let heading = &self.rest()[..stopped.position() - self.position()];
        match self.peek_label() {
            _ if heading.contains(['(', '=']) => mistake,
            "class" | "interface" => mistake.help("classes do not nest: is a `}` missing before this one?"),
            _ if stopped.at("(") => {
                mistake.help("a method needs a result type; a constructor is `constructor { … }`")
            }
            word if word == "int" || word.contains('.') => mistake,
            word => mistake.suggest(word, MODIFIERS.into_iter().chain(["constructor"])),
        }
    }

    fn field_or_method(&mut self, modifiers: Modifiers, class: &mut Class) -> Result<()> {
        let result = self.result_type()?;
        let mut name = self.identifier("the member's name")?;
        match result {
            Some(ty) if !self.at("(") => loop {
                let value = if self.eat("=") { Some(self.expression()?) } else { None };
                class.members.push(Member::Field(Field { modifiers, ty: ty.clone(), name, value }));
                if !self.eat(",") {
                    return self.expect(";");
                }
                name = self.identifier("the field's name")?;
            },
            _ => {
                self.method(modifiers, result, name).map(|method| class.members.push(Member::Method(method)))
            }
        }
    }

    fn method(&mut self, modifiers: Modifiers, result: Option<Type>, name: Word) -> Result<Method> {
        let parameters = self.parenthesized(|cursor| {
            cursor.eat_keyword("final");
            Ok((cursor.ty()?, cursor.identifier("the parameter's name")?))
        })?;
        let mut method = Method { modifiers, result, name, parameters, body: None, handler: None };
        // The JVM ignores a `throws` clause, so it is not written to the class file.
        if self.eat_keyword("throws") {
            self.class_names()?;
        }
        let mut inside = *self;
        if inside.eat("{") && inside.eat_keyword("try") {
            *self = inside;
            method.body = Some(self.body()?);
            method.handler = Some(self.handler()?);
            self.expect("}")
                .map_err(|mistake| mistake.help("`try` with one `catch` is a method's whole body"))?;
        } else if !self.eat(";") {
            method.body = Some(self.body()?);
        }
        Ok(method)
    }

    fn handler(&mut self) -> Result<Handler> {
        self.expect_keyword("catch")?;
        self.expect("(")?;
        let (class, variable) = (self.class_name()?.text, self.identifier("a variable")?);
        self.expect(")")?;
        Ok(Handler { class, variable, body: self.body()? })
    }
}
