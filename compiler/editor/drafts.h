// The operations behind a page that edits one mod, the draft, which is the request's last input.
// Each gives the members of its result, whose shapes are in tools/workbench/src/model.ts.
#pragma once

#include "compiler/editor/session.h"
#include "compiler/write/json.h"

namespace rulepack::compiler {

// What kind of thing the one input is, and for a mod that is one text, that text.
Json open_json(Session& session, const Request& request, Report& report);

// The rules that the inputs give, as far as they are sound. Their faults are not reported.
Json tables_json(Session& session, const Request& request, Report& report);

// What the draft changes, whatever faults it has.
Json review_json(Session& session, const Request& request, Report& report);

// The draft's text with other values in those cells. Each is {path, value}, where a number may be
// as it was typed, such as "+= 10%". With no value, the cell returns to what it is without the
// draft.
Json edit_json(Session& session, const Request& request, const Json& cells, Report& report);

}  // namespace rulepack::compiler
