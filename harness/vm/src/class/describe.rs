//! How messages name classes and members. A class is written with its defining loader: `p.Token@app`.

use loaderspec_classfile::{descriptor, names};

use super::FieldId;
use crate::{ClassId, MethodId, Vm};

impl Vm<'_> {
    /// What `Class.getName` returns.
    pub fn binary_name(&self, class: ClassId) -> String {
        let name = self.name(class);
        if self[class].is_primitive() {
            descriptor::source_type(name)
        } else if self[class].lambda.is_some() {
            // As for any hidden class, the slash before the suffix stays.
            let (name, suffix) = name.rsplit_once('.').unwrap_or((name, ""));
            format!("{}/{suffix}", names::binary_name(name))
        } else {
            names::binary_name(name)
        }
    }

    /// A type as source code writes it.
    pub(crate) fn source_name(&self, class: ClassId) -> String {
        match self[class].component {
            Some(_) => names::source_name(self.name(class)),
            None => self.binary_name(class),
        }
    }

    /// A class with its defining loader.
    pub fn describe(&self, class: ClassId) -> String {
        format!("{}@{}", self.source_name(class), self.loader_name(self[class].loader))
    }

    pub(crate) fn describe_method(&self, method: MethodId) -> String {
        self.describe_member(method.class, &self[method].name, &self[method].descriptor)
    }

    pub(crate) fn describe_field(&self, field: FieldId) -> String {
        self.describe_member(field.class, &self[field].name, &self[field].descriptor)
    }

    /// A field or method that a class has or is expected to have: `'int size()' of p.Box@app`.
    pub(crate) fn describe_member(&self, class: ClassId, name: &str, descriptor: &str) -> String {
        let class = self.describe(class);
        if descriptor.starts_with('(') {
            let result = descriptor::source_type(descriptor::result(descriptor));
            format!("'{result} {name}({})' of {class}", descriptor::source_parameters(descriptor))
        } else {
            format!("'{} {name}' of {class}", descriptor::source_type(descriptor))
        }
    }
}
