// The queries of a page that edits one mod, the draft, which is the last of the inputs. Each gives
// the members of its result, whose shapes are in tools/workbench/src/model.ts.
#pragma once

#include "compiler/export/json.h"
#include "compiler/workspace/workspace.h"

namespace rulepack::compiler {

// `arguments` is all that the page sent, of which the options are a part.
using Query = Json(Workspace& workspace, const Options& options, const Json& arguments,
                   Report& report);

// What kind of thing the one input is, and for a mod that is one text, that text.
Query query_open;
// The rules that the inputs give, as far as they are valid. Their errors are not reported.
Query query_tables;
// What the draft changes, whatever errors it has.
Query query_review;
// The draft's text with other values in the `cells`. Each is {path, value}, as for proved_edit.
Query query_edit;
// A comparison of the inputs, in a player's words.
Query query_digest;

}  // namespace rulepack::compiler
