//! Findings as a SARIF 2.1.0 log.

use itertools::Itertools;
use loaderspec_model::Rule;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Call, Finding};

pub(super) fn log(findings: &[Finding], input: &str) -> Value {
    let rules =
        findings.iter().map(|finding| finding.rule.as_str()).unique().map(|id| match Rule::named(id) {
            Some(rule) => json!({
                "id": id,
                "shortDescription": { "text": rule.statement() },
                "help": { "text": format!("See {}.", rule.authority()) },
            }),
            None => json!({ "id": id }),
        });
    let driver =
        json!({ "name": "loaderspec", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect_vec() });
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "results": findings.iter().map(|finding| result(finding, input)).collect_vec() }],
    })
}

fn result(finding: &Finding, input: &str) -> Value {
    let fix = finding.fix.iter().map(|fix| format!("Fix: {fix}"));
    let sentences =
        [finding.headline()].into_iter().chain(finding.notes.iter().cloned()).chain(fix).join("\n");
    let subject = json!([{ "fullyQualifiedName": finding.subject, "kind": "type" }]);
    // GitHub refuses a whole log in which one result has no file.
    let file = finding.copies.first().map_or(input, |copy| &copy.jar);
    let place = finding
        .chain
        .last()
        .map_or_else(|| json!({ "physicalLocation": artifact(file), "logicalLocations": subject }), location);
    let identity = format!("{} {}", finding.error.as_ref().unwrap_or(&finding.rule), finding.subject);
    let mut result = json!({
        "ruleId": finding.rule,
        "level": finding.severity.name(),
        "message": message(&sentences),
        "locations": [place],
        "partialFingerprints": { "errorAndSubject/v1": identity },
        "properties": { "error": finding.error, "subject": finding.subject, "copies": finding.copies },
    });
    if !finding.chain.is_empty() {
        let steps = finding.chain.iter().map(|call| json!({ "location": location(call) })).collect_vec();
        result["codeFlows"] = json!([{ "threadFlows": [{ "locations": steps }] }]);
    }
    result
}

fn location(call: &Call) -> Value {
    let mut physical = artifact(call.source.as_ref().unwrap_or(&call.jar));
    if let Some(line @ 1..) = call.line.filter(|_| call.source.is_some()) {
        physical["region"] = json!({ "startLine": line });
    }
    json!({
        "physicalLocation": physical,
        "logicalLocations": [{ "fullyQualifiedName": format!("{}.{}", call.class, call.method), "kind": "member" }],
        "message": message(&call.to_string()),
    })
}

fn artifact(path: &str) -> Value {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    json!({ "artifactLocation": { "uri": format!("{scheme}{}", utf8_percent_encode(path, ESCAPED)) } })
}

/// In a message, braces would mark a placeholder (§3.11.5) and `[text](target)` a link (§3.11.6).
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (") })
}
