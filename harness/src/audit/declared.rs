//! The order that the user says a loader has.

use std::path::Path;

use anyhow::{Result, ensure};
use itertools::Itertools;
use loaderspec_classfile::names::{binary_name, package};
use loaderspec_model::{Loader, LoaderId, Name, Pattern};

use super::faults;
use super::order::Order;
use super::subject::Place;
use crate::check::Preset;
use crate::finding::Finding;
use crate::scenario::Deployment;

/// A declared order.
pub enum Declared {
    /// The parent is asked first, whatever the name.
    ParentFirst,
    /// The own path comes first for ordinary names. Some packages may be exempt, as the JDK's should be.
    ChildFirst,
    /// The lookups of this loader, region by region.
    Block(Box<Loader>),
}

impl Declared {
    /// `parent-first`, `child-first`, or a `.loaders` file, whose last loader counts.
    pub fn parse(text: &str) -> Result<Self> {
        Ok(match text {
            "parent-first" => Self::ParentFirst,
            "child-first" => Self::ChildFirst,
            path => {
                ensure!(
                    Path::new(path).exists(),
                    "--order takes parent-first, child-first or a .loaders file, and there is no file {path}"
                );
                let Deployment { source, mut loaders, declarations, .. } = Deployment::read(Path::new(path))?;
                ensure!(!LoaderId(loaders.len() - 1).is_built_in(), "{path} declares no loader");
                for (loader, declaration) in loaders.iter_mut().zip(&declarations) {
                    Preset::apply(loader, declaration).map_err(|mistake| source.error(mistake))?;
                }
                Self::Block(Box::new(loaders.remove(loaders.len() - 1)))
            }
        })
    }

    /// The packages that it singles out.
    pub(super) fn packages(&self) -> Vec<Name> {
        let Self::Block(loader) = self else { return Vec::new() };
        let patterns = loader.sources.iter().flat_map(|source| source.only.iter().chain(&source.except));
        let packages = patterns.map(|pattern| match pattern {
            Pattern::Class(class) => package(class).into(),
            Pattern::Package(package) | Pattern::Tree(package) => package.clone(),
        });
        packages.collect()
    }

    /// A finding about the first region whose order is not the declared one.
    pub(super) fn check(&self, orders: &[Order], class: &str) -> Option<Finding> {
        let (order, declared) = orders.iter().enumerate().find_map(|(index, order)| {
            let (first, is_usual) = (order.first_of_own_and_parent(), index == 0);
            let (declared, holds) = match self {
                Self::ChildFirst => (vec![Place::Own, Place::Parent], !is_usual || first == Some(Place::Own)),
                // Hiding some of the parent's packages does not change who is asked first.
                Self::ParentFirst => {
                    let is_hidden = !is_usual && !order.places.contains(&Place::Parent);
                    (vec![Place::Parent, Place::Own], is_hidden || first == Some(Place::Parent))
                }
                Self::Block(loader) => {
                    let declared = places(loader, &order.region.class("Any"));
                    let holds = declared == order.places;
                    (declared, holds)
                }
            };
            (!holds).then_some((order, declared))
        })?;
        let message = format!(
            "for a name such as {} the loader tries {}, but the declared order is {}",
            binary_name(&order.region.class("Any")),
            Order::phrase(&order.places),
            Order::phrase(&declared)
        );
        Some(faults::DECLARED_ORDER.about(class, message, None))
    }
}

/// Where a declared loader looks for a name, among the places that an audit fills.
fn places(loader: &Loader, name: &str) -> Vec<Place> {
    let sources = loader.sources.iter().filter(|source| source.admits(name));
    let places = sources.filter_map(|source| match source.from {
        None => Some(Place::Own),
        from if from == loader.parent => Some(Place::Parent),
        Some(LoaderId::APP) => Some(Place::App),
        Some(_) => None,
    });
    places.unique().collect()
}
