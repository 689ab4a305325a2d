#include "compiler/bind/named_parts.h"

#include "compiler/base/file_paths.h"
#include "compiler/bind/former_names.h"
#include "compiler/language/part_names.h"
#include "compiler/language/rows.h"

namespace rulepack::compiler {

Node with_field_named(const Binding& binding, const Position& root, const Parts& parts,
                      const Source& part) {
  const Node& top = part.root;
  const PartHome home = part.sheet ? PartHome() : home_of_part(root, parts.path_of(part), top);
  if (home.doubted) {
    binding.report.add(codes::doubtful_input, start_of(top.place()), {},
                       formatted("this file has no key that the root lacks, so it is no entry of "
                                 "{}; to make it one, write its {} inside",
                                 home.doubted->name, home.doubted->type->key.name));
  }
  if (!home.field) return top;
  warn_of_former_file_name(binding.report, part, parts.path_of(part), *home.field);
  Path& path = binding.state->part_paths[normal_path(part.file->name())] = {home.field->name};

  const Place start = start_of(top.place());
  const auto key = [&](std::string_view text) {
    return Node(Form::quoted, start, text).in(top.syntax());
  };
  std::vector<Member> outer;
  std::vector<Member> inner;
  for (const Member& member : top.members())
    (is_about_file(member) ? outer : inner).push_back(member);
  Node value = top.is_object() ? binding.with_members(top, std::move(inner)) : top;

  if (home.is_entry) {
    std::string made;
    const auto row = entry_in_row(*home.field->type, value, made);
    path.emplace_back(row ? row->key.text() : stem_of(part.file->name()));
    value = row ? Node(top.place(), binding.state->lists.emplace_back(1, value)).in(top.syntax())
                : binding.with_members(top, {{key(stem_of(part.file->name())), value}});
  }
  if (top.form() == Form::empty) return top;
  outer.push_back({key(home.field->name), value});
  return binding.with_members(top, std::move(outer));
}

}  // namespace rulepack::compiler
