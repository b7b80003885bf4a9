//! A profile in the vm's own terms.

use loaderspec_model::{Profile, Rule, Unloading};
use loaderspec_vm as vm;

/// The vm's behaviour under a profile. It follows the departures of each release, but cannot switch a single rule off.
pub fn vm_profile(profile: Profile) -> vm::Profile {
    let has = |rule| profile.has(rule);
    vm::Profile {
        release: profile.release.into(),
        constraints: has(Rule::ConstraintMethod),
        unloading: match profile.unloading {
            Unloading::WithLoader => vm::Unloading::WithLoader,
            Unloading::ClassByClass => vm::Unloading::ClassByClass,
            Unloading::McDowell => vm::Unloading::McDowell,
        },
        hotspot: profile.is_hotspot(),
        departures: vm::Departures {
            interfaces_first: has(Rule::InterfacesFirst),
            late_duplicate_check: has(Rule::LateDuplicateCheck),
            late_format_check: has(Rule::LateFormatCheck),
            final_is_verify_error: has(Rule::FinalIsVerifyError),
            resolve_class_is_empty: has(Rule::ResolveClassIsEmpty),
            trusts_bootstrap: has(Rule::TrustsBootstrap),
            retries_verification: has(Rule::RetriesVerification),
            table_constraints: has(Rule::TableConstraints),
            retries_member_resolution: has(Rule::RetriesMemberResolution),
            late_field_constraints: has(Rule::LateFieldConstraint),
            ignores_static_call_form: has(Rule::IgnoresStaticCallForm),
            conflict_is_abstract: has(Rule::ConflictIsAbstract),
            nest_host_errors: has(Rule::NestHostErrors),
            no_private_interface_calls: has(Rule::NoPrivateInterfaceCalls),
            interface_call_selects_private: has(Rule::InterfaceCallSelectsPrivate),
            resolves_overpasses: has(Rule::ErrorStubs),
            constrains_overpasses: has(Rule::ConstrainsStubs),
            constrains_private_methods: has(Rule::ConstrainsPrivateMethods),
            arrays_pass_as_interfaces: has(Rule::ArraysPassAsInterfaces),
            erroneous_blocks_linking: has(Rule::ErroneousBlocksLinking),
            stale_tables: has(Rule::StaleTables),
            refuses_minor_versions: has(Rule::RefusesMinorVersions),
            oak_code_layout: has(Rule::OakCodeLayout),
            final_binds_interfaces: has(Rule::FinalBindsInterfaces),
            skips_met_constraints: has(Rule::SkipsMetConstraints),
            guards_namesake_constructor: has(Rule::GuardsNamesakeConstructor),
            stays_bound: has(Rule::StaysBound),
            old_final_writes: has(Rule::OldFinalWrites),
            handle_links_class: has(Rule::HandleLinksClass),
            handle_links_like_a_call: has(Rule::HandleKindIsIncompatible)
                || has(Rule::HandleErrorsAreAccessErrors),
            library_checks_handles: has(Rule::LibraryChecksHandles),
            handle_wraps_checked: has(Rule::HandleWrapsChecked),
            narrows_protected_handles: has(Rule::NarrowsProtectedHandles),
            handle_errors_are_access_errors: has(Rule::HandleErrorsAreAccessErrors),
            handle_skips_field_type: has(Rule::HandleSkipsFieldType),
            handle_type_first: has(Rule::HandleTypeFirst),
        },
    }
}
