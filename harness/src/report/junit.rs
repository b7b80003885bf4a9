//! The report for CI servers: JUnit XML, with a suite a family and a test a scenario.

use std::collections::BTreeMap;
use std::io::Write;
use std::mem;

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use crate::conformance::{Conformance, Judged, Mark, Report, Summary};

/// Writes JUnit XML. A violation is a failure; an inconclusive run or a malformed file is an error.
pub struct Junit<W> {
    out: W,
    suites: BTreeMap<String, TestSuite>,
}

impl<W: Write> Junit<W> {
    /// A report that writes to `out`.
    pub fn new(out: W) -> Self {
        Self { out, suites: BTreeMap::new() }
    }
}

impl<W: Write> Report for Junit<W> {
    fn add(&mut self, run: &Conformance, judged: &Judged) -> Result<()> {
        let Judged { case, comparison, is_malformed, fails } = judged;
        let (mark, details) = (comparison.mark(), run.show(judged));
        let mut test = TestCase::new(&*case.name(), TestCaseStatus::success());
        if *fails {
            let is_error = *is_malformed || mark == Mark::Inconclusive;
            test.status = TestCaseStatus::non_success(if is_error {
                NonSuccessKind::Error
            } else {
                NonSuccessKind::Failure
            });
            let worst = comparison.findings.iter().find(|finding| finding.mark == mark);
            test.status.set_message(worst.map(|finding| finding.headline()).unwrap_or_default());
            test.status.set_type(judged.verdict()).set_description(details);
        } else if mark == Mark::Skipped {
            test.status = TestCaseStatus::skipped();
            test.status.set_message(comparison.remarks.join("; "));
        } else if !details.is_empty() {
            test.set_system_out(details);
        }
        let family = case.family();
        test.set_classname(&*family);
        self.suites.entry(family.to_string()).or_insert_with(|| TestSuite::new(&*family)).add_test_case(test);
        Ok(())
    }

    fn finish(&mut self, run: &Conformance, _: &Summary) -> Result<()> {
        let mut report = quick_junit::Report::new("loaderspec conformance");
        report.add_test_suites(mem::take(&mut self.suites).into_values());
        if !run.known.strays().is_empty() {
            let stale =
                |stray: &String| TestCase::new(stray, TestCaseStatus::non_success(NonSuccessKind::Failure));
            let mut suite = TestSuite::new("known failures");
            suite.add_test_cases(run.known.strays().iter().map(stale));
            report.add_test_suite(suite);
        }
        // The library lets two characters through that XML forbids, and gives the root a count of skipped
        // tests that Jenkins' schema does not allow.
        let xml = report.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        self.out.write_all(xml.replacen(&format!(r#" skipped="{}""#, report.skipped), "", 1).as_bytes())?;
        Ok(self.out.flush()?)
    }
}
