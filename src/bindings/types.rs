//! The types of all results, from which tests/suite/bindings writes those of Python and TypeScript.

use crate::report::explorer::ComparisonFiles;
use crate::report::explorer::menus::{Menus, SearchForm};
use crate::report::explorer::play::{HintFields, PositionFields};
use crate::report::explorer::replay::Replay;
use crate::report::explorer::standing::StandingFields;
use crate::report::results::{
    audit, census, comparison, files, grades, identified, log, searched, solution,
};
use crate::report::{FieldValue, JsonType};

/// The objects that the commands give as JSON, and the hint of the JavaScript package.
pub fn result_types() -> Vec<JsonType> {
    vec![
        solution::SolutionFields::json_type(),
        searched::RunFields::json_type(),
        comparison::records::ComparisonFields::json_type(),
        census::CensusFields::json_type(),
        audit::AuditFields::json_type(),
        identified::ConventionFields::json_type(),
        log::LogFields::json_type(),
        grades::GradeFields::json_type(),
        grades::CountCheckFields::json_type(),
        grades::programs::StudentFields::json_type(),
        files::BuiltFields::json_type(),
        files::VerifiedFields::json_type(),
        files::ExportedFields::json_type(),
        files::PresetFields::json_type(),
        HintFields::json_type(),
    ]
}

/// The objects that only the explorer is given.
pub fn explorer_types() -> Vec<JsonType> {
    vec![
        PositionFields::json_type(),
        Menus::json_type(),
        SearchForm::json_type(),
        Replay::json_type(),
        StandingFields::json_type(),
        ComparisonFiles::json_type(),
    ]
}
