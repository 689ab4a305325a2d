#include "compiler/rules/growth.h"

#include "compiler/model/canonical.h"

namespace rulepack::compiler {
namespace {

class GrowthCheck {
 public:
  GrowthCheck(std::string_view file, Report& report) : file_(file), report_(report) {}

  // Tables can refer to each other in circles, so they wait in a queue.
  void run(const Schema& shipped, const Schema& now) {
    if (shipped.identifier != now.identifier) refuse("the schema", "has another file_identifier");
    enqueue(*shipped.root, *now.root);
    while (!waiting_.empty()) {
      const auto [old, table] = waiting_.back();
      waiting_.pop_back();
      compare_tables(*old, *table);
    }
  }

 private:
  void refuse(std::string_view subject, std::string_view problem) const {
    report_.add(codes::breaking_change, file_,
                compose("{} {}, which would break the packs and saves that were shipped", subject,
                        problem));
  }

  void enqueue(const Type& old, const Type& now) {
    if (seen_.emplace(&old, &now).second) waiting_.emplace_back(&old, &now);
  }

  bool has_same_type(const Type& old, const Type& now, std::string_view name) {
    if (old.kind != now.kind || old.storage != now.storage || old.is_struct != now.is_struct ||
        old.size != now.size)
      return false;
    for (const Enumerator& value : old.enumerators) {
      const Enumerator* kept = now.enumerator(value.number);
      if (!kept || kept->name != value.name)
        refuse(name, compose("no longer has {} = {}", value.name, number_text(value.number)));
    }
    if (old.kind == Kind::table) enqueue(old, now);
    if (old.kind == Kind::list) return has_same_type(*old.element, *now.element, name);
    if (old.kind != Kind::collection) return true;
    enqueue(*old.row, *now.row);
    // A second field beside `value` turns each entry from a bare value into a table.
    return old.key.name == now.key.name && old.key.slot == now.key.slot && !old.bare == !now.bare;
  }

  void compare_tables(const Type& old, const Type& now) {
    for (const Field& was : old.fields) {
      const std::string name = now.name + '.' + was.name;
      const Field* field = now.field(was.name);
      if (!field) {
        if (std::ranges::count(now.deprecated, was.name) == 0)
          refuse(name, "is deleted or renamed, rather than deprecated");
      } else if (field->slot != was.slot) {
        refuse(name, "has moved among the fields");
      } else if (!has_same_type(*was.type, *field->type, name)) {
        refuse(name, "has another type");
      } else if (field->fallback != was.fallback) {
        refuse(name, compose("has the default {} in place of {}", json_of(field->fallback),
                             json_of(was.fallback)));
      } else if (field->cosmetic != was.cosmetic) {
        refuse(name, was.cosmetic ? "is no longer cosmetic" : "has become cosmetic");
      } else if (field->required && !was.required) {
        refuse(name, "has become required");
      }
    }
    for (const Field& field : now.fields) {
      if (!old.field(field.name) && (field.required || now.is_struct))
        refuse(now.name + '.' + field.name,
               now.is_struct ? "is new in a struct" : "is new and required");
    }
  }

  std::string_view file_;
  Report& report_;
  std::set<std::pair<const Type*, const Type*>> seen_;
  std::vector<std::pair<const Type*, const Type*>> waiting_;
};

}  // namespace

bool check_growth(const Schema& shipped, const Schema& now, std::string_view file, Report& report) {
  const std::size_t errors = report.error_count();
  GrowthCheck(file, report).run(shipped, now);
  return report.error_count() == errors;
}

}  // namespace rulepack::compiler
