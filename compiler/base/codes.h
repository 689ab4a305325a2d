// The kinds of diagnostic. Names are stable: pipelines match on them. docs/diagnostics.md explains
// each, and a game adds its own through Game::codes.
#pragma once

#include <rulepack/compiler.h>

#include <array>
#include <string_view>

namespace rulepack::compiler {

struct Code {
  std::string_view name;
  Severity severity;
};

namespace codes {

// Files and the command line.
inline constexpr Code usage{"usage", Severity::error};
inline constexpr Code cannot_read{"cannot-read", Severity::error};
inline constexpr Code cannot_write{"cannot-write", Severity::error};
inline constexpr Code too_large{"too-large", Severity::error};
inline constexpr Code too_deep{"too-deep", Severity::error};
inline constexpr Code bad_encoding{"bad-encoding", Severity::error};
inline constexpr Code internal_error{"internal-error", Severity::error};
inline constexpr Code not_shown{"not-shown", Severity::warning};
inline constexpr Code unread_file{"unread-file", Severity::warning};
inline constexpr Code stale_pack{"stale-pack", Severity::warning};
inline constexpr Code bad_include{"bad-include", Severity::error};
inline constexpr Code bad_archive{"bad-archive", Severity::error};

// Syntax.
inline constexpr Code syntax{"syntax", Severity::error};
inline constexpr Code cut_off{"cut-off", Severity::error};
inline constexpr Code unclosed_quote{"unclosed-quote", Severity::error};
inline constexpr Code second_document{"second-document", Severity::error};
inline constexpr Code bad_alias{"bad-alias", Severity::error};
inline constexpr Code bad_sheet{"bad-sheet", Severity::error};
inline constexpr Code bad_link{"bad-link", Severity::error};
inline constexpr Code loose_json{"loose-json", Severity::warning};
inline constexpr Code surrounding_text{"surrounding-text", Severity::warning};
inline constexpr Code cut_by_comment{"cut-by-comment", Severity::warning};

// Keys.
inline constexpr Code wrong_format{"wrong-format", Severity::error};
inline constexpr Code unknown_field{"unknown-field", Severity::error};
inline constexpr Code unknown_entry{"unknown-entry", Severity::error};
inline constexpr Code bad_id{"bad-id", Severity::error};
inline constexpr Code repeated_key{"repeated-key", Severity::error};
inline constexpr Code ambiguous_name{"ambiguous-name", Severity::error};
inline constexpr Code missing_field{"missing-field", Severity::error};
inline constexpr Code field_not_available{"field-not-available", Severity::error};
inline constexpr Code fixed_field{"fixed-field", Severity::error};
inline constexpr Code cannot_remove{"cannot-remove", Severity::error};
inline constexpr Code loose_name{"loose-name", Severity::warning};
inline constexpr Code bad_mode{"bad-mode", Severity::error};
inline constexpr Code bad_copy{"bad-copy", Severity::error};
inline constexpr Code doubtful_entry{"doubtful-entry", Severity::warning};
inline constexpr Code not_plain{"not-plain", Severity::warning};

// Values.
inline constexpr Code wrong_type{"wrong-type", Severity::error};
inline constexpr Code empty_value{"empty-value", Severity::error};
inline constexpr Code not_whole{"not-whole", Severity::error};
inline constexpr Code out_of_range{"out-of-range", Severity::error};
inline constexpr Code bad_relative{"bad-relative", Severity::error};
inline constexpr Code unknown_choice{"unknown-choice", Severity::error};
inline constexpr Code bad_text{"bad-text", Severity::error};
inline constexpr Code too_long{"too-long", Severity::error};
inline constexpr Code wrong_count{"wrong-count", Severity::error};
inline constexpr Code repeated_item{"repeated-item", Severity::error};
inline constexpr Code unknown_reference{"unknown-reference", Severity::error};
inline constexpr Code failed_check{"failed-check", Severity::error};
inline constexpr Code reference_loop{"reference-loop", Severity::error};
inline constexpr Code loose_value{"loose-value", Severity::warning};
inline constexpr Code doubtful_value{"doubtful-value", Severity::warning};
inline constexpr Code no_effect{"no-effect", Severity::warning};

// Several mods, and updates.
inline constexpr Code conflict{"conflict", Severity::warning};
inline constexpr Code repeated_mod{"repeated-mod", Severity::warning};
inline constexpr Code bad_version{"bad-version", Severity::error};
inline constexpr Code unmet_requirement{"unmet-requirement", Severity::error};
inline constexpr Code incompatible_mods{"incompatible-mods", Severity::error};
inline constexpr Code bad_order{"bad-order", Severity::error};
inline constexpr Code doubtful_stack{"doubtful-stack", Severity::warning};
inline constexpr Code baseline_moved{"baseline-moved", Severity::warning};

// Schemas, packs and stamps.
inline constexpr Code bad_schema{"bad-schema", Severity::error};
inline constexpr Code breaking_change{"breaking-change", Severity::error};
inline constexpr Code bad_pack{"bad-pack", Severity::error};
inline constexpr Code newer_format{"newer-format", Severity::error};
inline constexpr Code bad_stamp{"bad-stamp", Severity::error};
inline constexpr Code not_reproducible{"not-reproducible", Severity::error};
inline constexpr Code cannot_convert{"cannot-convert", Severity::error};
inline constexpr Code not_exact{"not-exact", Severity::warning};
inline constexpr Code unknown_path{"unknown-path", Severity::error};
inline constexpr Code same_name{"same-name", Severity::error};
inline constexpr Code damaged_entry{"damaged-entry", Severity::warning};
inline constexpr Code missing_store{"missing-store", Severity::warning};
inline constexpr Code other_titles{"other-titles", Severity::warning};
inline constexpr Code dropped_field{"dropped-field", Severity::warning};
inline constexpr Code not_compared{"not-compared", Severity::warning};

inline constexpr std::array all{usage,
                                cannot_read,
                                cannot_write,
                                too_large,
                                too_deep,
                                bad_encoding,
                                internal_error,
                                not_shown,
                                unread_file,
                                stale_pack,
                                bad_include,
                                bad_archive,
                                syntax,
                                cut_off,
                                unclosed_quote,
                                second_document,
                                bad_alias,
                                bad_link,
                                loose_json,
                                surrounding_text,
                                cut_by_comment,
                                wrong_format,
                                unknown_field,
                                unknown_entry,
                                bad_id,
                                repeated_key,
                                ambiguous_name,
                                missing_field,
                                field_not_available,
                                fixed_field,
                                cannot_remove,
                                loose_name,
                                bad_mode,
                                bad_copy,
                                doubtful_entry,
                                not_plain,
                                wrong_type,
                                empty_value,
                                not_whole,
                                out_of_range,
                                bad_relative,
                                unknown_choice,
                                bad_text,
                                too_long,
                                wrong_count,
                                repeated_item,
                                unknown_reference,
                                loose_value,
                                doubtful_value,
                                no_effect,
                                conflict,
                                repeated_mod,
                                bad_version,
                                unmet_requirement,
                                incompatible_mods,
                                bad_order,
                                baseline_moved,
                                bad_schema,
                                bad_pack,
                                newer_format,
                                bad_stamp,
                                not_reproducible,
                                cannot_convert,
                                unknown_path,
                                same_name,
                                damaged_entry,
                                dropped_field,
                                bad_sheet,
                                failed_check,
                                reference_loop,
                                breaking_change,
                                not_compared,
                                doubtful_stack,
                                not_exact,
                                missing_store,
                                other_titles};

}  // namespace codes
}  // namespace rulepack::compiler
