// The queries of a page that edits one mod, the draft. Each gives the members of its result, whose
// shapes are in tools/workbench/src/model.ts. The member `bytes` is binary.
#pragma once

#include "compiler/export/json.h"
#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {

// `arguments` is all that the page sent, of which the options are a part. `draft` is the input that
// is being edited.
using Query = Json(Workspace& workspace, const Options& options, const Json& arguments,
                   Report& report);

inline Json binary(std::string_view bytes) {
  return Json::binary(std::vector<std::uint8_t>(bytes.begin(), bytes.end()));
}

// These are in views.cpp.
Query query_review;     // What the draft changes, whatever errors it has.
Query query_tables;     // The rules that the draft starts from.
Query query_form;       // The entry at `path`, or with an empty path all that is in no collection.
Query query_file;       // The picture or sound at `path`, from a mod or from the game.
Query query_digest;     // A comparison of the inputs, in a player's words.
Query query_file_name;  // The name under which a draft's `text` is read in the right syntax.

// These are in dropped.cpp, copying.cpp, actions.cpp and sharing.cpp.
Query query_open;   // What the inputs are, and which game they make or are for.
Query query_copy;   // A sheet or a mod in a game's own format, as YAML on the mods before it.
Query query_edit;   // The draft's text after an `action` on each of the `paths`.
Query query_share;  // A download in the form `to`, with what it loses.

}  // namespace rulepack::compiler
