//! The manual against the checkout: what it links to exists, and no departure is left out.

use std::fs;
use std::path::PathBuf;

use loaderspec::model::Rule;
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::support::root;

#[test]
fn every_link_leads_to_a_file() {
    let (mut links, mut broken) = (0, Vec::new());
    for page in pages() {
        for target in local_targets(&fs::read_to_string(&page).unwrap()) {
            links += 1;
            if !page.with_file_name(&target).exists() {
                broken.push(format!("{}: {target}", page.display()));
            }
        }
    }
    assert!(links > 0);
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_page_on_hotspot_shows_each_departure_with_a_case_that_covers_it() {
    let page = fs::read_to_string(root().join("docs/hotspot.md")).unwrap();
    let is_shown = |id: &str| {
        let row = page.lines().find(|line| line.starts_with(&format!("| `{id}`"))).unwrap_or_default();
        let mut cases = local_targets(row).into_iter().map(|case| root().join("docs").join(case));
        cases.any(|case| fs::read_to_string(case).is_ok_and(|text| text.contains(id)))
    };
    let departures = Rule::ALL.iter().filter(|rule| rule.is_departure()).map(|rule| rule.id());
    assert_eq!(departures.filter(|id| !is_shown(id)).collect::<Vec<_>>(), [""; 0]);
}

/// The Markdown files at the top of the checkout and in `docs/`.
fn pages() -> impl Iterator<Item = PathBuf> {
    let entries = [root().to_owned(), root().join("docs")].into_iter().flat_map(|f| fs::read_dir(f).unwrap());
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|e| e == "md"))
}

/// The files that the links and images of a page name, without their fragments.
fn local_targets(markdown: &str) -> Vec<String> {
    let targets = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url),
        _ => None,
    });
    let files = targets.filter_map(|target| target.split('#').next().map(str::to_owned));
    files.filter(|file| !file.is_empty() && !file.contains(':')).collect()
}
