#include "compiler/editor/operations.h"

#include "compiler/editor/drafts.h"
#include "compiler/editor/protocol.h"
#include "compiler/editor/tables.h"
#include "compiler/syntax/reader.h"
#include "compiler/workspace/results_json.h"

namespace rulepack::compiler {
namespace {

using Texts = std::vector<std::string>;

Request request_in(const Json& arguments) {
  return {.inputs = arguments.value("inputs", Texts()),
          .game = arguments.value("game", ""),
          .baseline = arguments.value("baseline", ""),
          .store = arguments.value("store", ""),
          .since = arguments.value("since", ""),
          .loose_files_include = arguments.value("looseFilesInclude", false),
          .include = arguments.value("include", Texts()),
          .uniques = arguments.value("uniques", "")};
}

class Performer {
 public:
  Performer(Session& session, const Json& arguments, Report& report)
      : session_(session),
        workspace_(session.workspace()),
        arguments_(arguments),
        request_(request_in(arguments)),
        report_(report) {}

  Json json = Json::object();
  std::optional<std::string> bytes;

  void perform(std::string_view name) {
    static const std::map<std::string_view, void (Performer::*)()> operations{
        {"check", &Performer::check},       {"build", &Performer::build},
        {"info", &Performer::info},         {"dump", &Performer::dump},
        {"stamp", &Performer::stamp},       {"explain", &Performer::explain},
        {"diff", &Performer::diff},         {"convert", &Performer::convert},
        {"verify", &Performer::verify},     {"reproduce", &Performer::reproduce},
        {"schema", &Performer::schema},     {"starter", &Performer::starter},
        {"complete", &Performer::complete}, {"hover", &Performer::hover},
        {"saves", &Performer::saves},       {"open", &Performer::open},
        {"tables", &Performer::tables},     {"review", &Performer::review},
        {"edit", &Performer::edit},         {"digest", &Performer::digest},
    };
    (this->*operations.at(name))();
  }

 private:
  std::string choice(const char* key, std::initializer_list<std::string_view> choices) const {
    std::string chosen = arguments_.value(key, std::string(*choices.begin()));
    if (is_one_of(chosen, choices)) return chosen;
    throw Failure(codes::usage, "",
                  compose("{} must be {}", key, joined({choices.begin(), choices.end()}, " or ")));
  }

  template <typename Result>
  void give(const std::optional<Result>& result) {
    if (result) json = to_json(*result);
  }

  void give(const char* member, std::optional<std::string> text) {
    if (text) json[member] = std::move(*text);
  }

  void check() { give(workspace_.check(request_, false, report_)); }
  void explain() {
    give(workspace_.explain(request_, arguments_.at("path").get<std::string>(), report_));
  }
  void stamp() {
    give("stamp", workspace_.stamp(request_, arguments_.value("portable", false), report_));
  }
  void saves() { give(workspace_.saves(request_, arguments_.value("against", ""), {}, report_)); }
  void starter() { give("text", workspace_.starter(request_, report_)); }
  void schema() {
    const Syntax syntax =
        choice("syntax", {"json", "yaml"}) == "yaml" ? Syntax::yaml : Syntax::json;
    give("text", workspace_.editor_schema(request_, syntax, report_));
  }

  void info() {
    if (const auto found = workspace_.info(request_, report_)) json = to_json(found->summary);
  }

  void verify() {
    json["packs"] = Json::array();
    for (const Verified& pack : workspace_.verify(request_, report_))
      json["packs"].push_back(to_json(pack));
  }

  void build() {
    const auto built = workspace_.build(request_, report_);
    if (!built) return;
    json = to_json(summary_of(*built));
    bytes = built->pack.bytes();
  }

  void reproduce() {
    const auto pack = workspace_.reproduce(request_, report_);
    if (!pack) return;
    json = to_json(summary_of(*pack));
    bytes = pack->bytes();
  }

  void dump() {
    const std::string to = choice("to", {"json", "yaml", "xlsx", "flatbuffer"});
    const JsonStyle style{arguments_.value("gameplay", false),
                          !arguments_.value("canonical", false)};
    bytes = to == "json" ? workspace_.dump(request_, style, report_)
                         : workspace_.dump_as(request_,
                                              to == "yaml"   ? DumpForm::yaml
                                              : to == "xlsx" ? DumpForm::workbook
                                                             : DumpForm::flatbuffer,
                                              report_);
  }

  void diff() {
    const std::string format = choice("format", {"json", "text", "markdown", "html"});
    if (request_.inputs.empty() || request_.inputs.size() > 2)
      throw Failure(codes::usage, "", "diff takes one input or two");
    const auto comparison = workspace_.diff(request_, report_);
    give(comparison);
    if (!comparison || format == "json") return;
    json["text"] = format == "html"       ? comparison_html(*comparison)
                   : format == "markdown" ? comparison_markdown(*comparison)
                                          : comparison_text(*comparison);
  }

  void convert() {
    const std::string to = arguments_.at("to");
    if (const auto form = mod_form_named(to))
      return give("mod", workspace_.convert(request_, *form, report_));
    if (const auto files = workspace_.convert_to(request_, to, report_)) json["files"] = *files;
  }

  // The faults of half-typed text are of no interest to these.
  void assist(const char* member, Json (*ask)(const Document&, const Lines&, const Json&)) {
    const std::string path = arguments_.at("file");
    const Lines lines(session_.files().read(path, limit_for(path)));
    Report ignored;
    const auto stack = workspace_.draft(request_, ignored);
    if (!stack) return report_.absorb(std::move(ignored));
    json[member] = ask({*stack, path, lines.text()}, lines, arguments_.at("position"));
  }

  void complete() { assist("completions", completion_list); }
  void hover() { assist("hover", hover_json); }

  // These are the workbench's own, and no part of the npm package's interface.
  void open() { json = open_json(session_, request_, report_); }
  void tables() { json = tables_json(session_, request_, report_); }
  void review() { json = review_json(session_, request_, report_); }
  void edit() { json = edit_json(session_, request_, arguments_.at("cells"), report_); }
  void digest() {
    if (const auto comparison = workspace_.diff(request_, report_)) json = digest_json(*comparison);
  }

  Session& session_;
  Workspace& workspace_;
  const Json& arguments_;
  const Request request_;
  Report& report_;
};

}  // namespace

Reply perform(Session& session, std::string_view operation, std::string_view arguments) {
  Report report;
  Json json = Json::object();
  Reply reply;
  report.attempt([&] {
    try {
      const Json parsed = Json::parse(arguments);
      report = report_for({parsed.value("strict", false), parsed.value("allow", Texts())});
      if (report.failed()) return;
      Performer performer(session, parsed, report);
      performer.perform(operation);
      json = std::move(performer.json);
      reply.bytes = std::move(performer.bytes);
    } catch (const Json::exception& error) {
      throw Failure(codes::usage, "",
                    compose("the arguments are not as the types say: {}", error.what()));
    }
  });
  append_member(json, "ok", !report.failed());
  reply.json = with_diagnostics(std::move(json), report.sorted());
  return reply;
}

}  // namespace rulepack::compiler
