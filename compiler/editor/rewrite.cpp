#include "compiler/editor/rewrite.h"

#include "compiler/bind/header.h"
#include "compiler/bind/names.h"
#include "compiler/write/yaml.h"

namespace rulepack::compiler {
namespace {

// The assignments as a tree, so that the text is walked once however many there are.
struct Wishes {
  std::string key;
  std::vector<Wishes> inner = {};
  const Assignment* assignment = nullptr;
};

// An alias has the place of its anchor.
bool is_alias(const Member& member) {
  return member.value.place().offset < member.key.place().offset;
}

bool is_block(const Node& node) {
  return !node.members().empty() && !node.place().text().starts_with('{');
}

class Rewriter {
 public:
  explicit Rewriter(const Source& mod)
      : text_(mod.file->text()),
        is_yaml_(mod.root.is_yaml()),
        has_mode_(mod.root.member("$mode") != nullptr) {}

  std::string rewrite(const Node& root, const Value& before, const Wishes& wishes) {
    if (root.is_object()) {
      rewrite_object(root, {nullptr, &before.type()}, before, wishes, true);
    } else if (const Json added = new_value({nullptr, &before.type()}, before, wishes);
               !added.empty()) {
      splice(text_.size(), text_.size(),
             (text_.empty() || text_.ends_with('\n') ? "" : "\n") + yaml_text(added));
    }
    std::ranges::stable_sort(splices_, {}, &Splice::start);
    std::string result;
    std::size_t copied = 0;
    for (const auto& [start, end, text] : splices_) {
      if (start > copied) result.append(text_.substr(copied, start - copied));
      result.append(text);
      copied = std::max(copied, end);
    }
    return result.append(text_.substr(copied));
  }

 private:
  struct Splice {
    std::size_t start;
    std::size_t end;
    std::string text;
  };

  // The members of one object, by the field or id that each stands for.
  using Members = std::map<std::string, const Member*, std::less<>>;

  void splice(std::size_t start, std::size_t end, std::string text) {
    splices_.push_back({start, end, std::move(text)});
  }

  std::size_t start_of_line(std::size_t at) const { return text_.substr(0, at).rfind('\n') + 1; }
  std::size_t end_of_line(std::size_t at) const {
    return std::min(text_.find('\n', at), text_.size());
  }
  std::size_t after_colon(const Member& member) const {
    return std::min(text_.find(':', member.key.place().end()), text_.size() - 1) + 1;
  }
  std::size_t end_of(const Member& member) const {
    const Node& value = member.value;
    if (value.form() == Form::empty) return after_colon(member);
    if (is_alias(member))
      return std::min(text_.find_first_of(" ,}\n", text_.find('*', after_colon(member))),
                      text_.size());
    if (is_block(value)) return end_of(value.members().back());
    return text_.find_last_not_of(" \n", member.value.place().end() - 1) + 1;
  }

  std::string inline_text(const Json& value) const {
    if (is_yaml_) return yaml_inline(value);
    if (!value.is_structured()) return json_text(value, false);
    std::vector<std::string> parts;
    for (const auto& [key, inner] : value.items())
      parts.push_back(value.is_array() ? inline_text(inner) : member_text(key, inner));
    return value.is_array() ? compose("[{}]", joined(parts)) : compose("{{{}}}", joined(parts));
  }
  std::string member_text(const std::string& key, const Json& value) const {
    return compose("{}: {}", inline_text(key), inline_text(value));
  }

  static Slot slot_within(const Slot& slot, const std::string& key) {
    if (slot.type->kind == Kind::collection) return {slot.field, slot.type->element};
    static const Type header = header_type({});
    const Field& field =
        (slot.field || slot.type->field(key) ? *slot.type : header).known_field(key);
    return {&field, field.type};
  }

  // Null if nothing is to be set there.
  Json new_value(const Slot& slot, const Value& before, const Wishes& wishes) const {
    if (wishes.assignment) return wishes.assignment->value.value_or(Json());
    Json object = Json::object();
    for (const Wishes& wish : wishes.inner) {
      Json value = new_value(slot_within(slot, wish.key), before.find(wish.key), wish);
      if (value.is_null()) continue;
      // Otherwise the entry would lose all its other fields.
      if (slot.type->kind == Kind::collection && slot.field->mods == ModPolicy::replace &&
          !wish.assignment && before.find(wish.key) && !has_mode_)
        value["$mode"] = "edit";
      append_member(object, wish.key, std::move(value));
    }
    return object.empty() ? Json() : object;
  }

  Members members_of(const Node& object, const Type& type, const Value& before) {
    Members members;
    for (const Member& member : object.members()) {
      // A member that came by an alias is written elsewhere, and serves others too.
      if (member.key.place().offset < object.place().offset) continue;
      const std::string_view key = member.key.text();
      if (type.kind == Kind::collection) {
        const auto ids = before.find(key) ? std::vector{key} : names_.matching(before, key);
        members[std::string(ids.size() == 1 ? ids.front() : key)] = &member;
      } else if (const Field* field = field_named(type, key)) {
        members[field->name] = &member;
      } else if (const auto homes = sub_tables_with(type, key); homes.size() == 1) {
        members[compose("{}.{}", homes.front()->name,
                        field_named(*homes.front()->type, key)->name)] = &member;
      } else {
        members[folded(key)] = &member;
      }
    }
    return members;
  }

  // These two tell whether the member, or the object, has nothing left to say.
  bool rewrite_member(const Member& member, const Slot& slot, const Value& before,
                      const Wishes& wishes) {
    const Node& value = member.value;
    if (wishes.assignment && !wishes.assignment->value) return true;
    if (!wishes.assignment && (is_alias(member) || value.is_list())) {
      throw Failure(
          codes::cannot_convert, member.key.place(),
          "this is written as an alias or as rows, so it can be changed only in the text");
    }
    if (!wishes.assignment && value.is_object())
      return rewrite_object(value, slot, before, wishes, false);
    const Json replacement = new_value(slot, before, wishes);
    if (replacement.is_null()) return false;
    const bool is_beside = value.form() != Form::empty && !is_alias(member) &&
                           value.place().offset <= end_of_line(member.key.place().offset);
    splice(is_beside ? value.place().offset : after_colon(member), end_of(member),
           (is_beside ? "" : " ") + inline_text(replacement));
    return false;
  }

  bool rewrite_object(const Node& object, const Slot& slot, const Value& before,
                      const Wishes& wishes, bool is_root) {
    const Members members = members_of(object, *slot.type, before);
    std::set<const Member*> gone;
    Wishes missing;
    const auto take = [&](const std::string& name, const Slot& inner, const Value& old,
                          const Wishes& wish) {
      const auto found = members.find(name);
      if (found != members.end() && rewrite_member(*found->second, inner, old, wish))
        gone.insert(found->second);
      return found != members.end();
    };
    for (Wishes wish : wishes.inner) {
      const Slot inner = slot_within(slot, wish.key);
      const Value& old = before.find(wish.key);
      // A field of a sub-table may stand directly in the entry.
      std::erase_if(wish.inner, [&](const Wishes& part) {
        return slot.type->kind == Kind::table &&
               take(compose("{}.{}", wish.key, part.key), slot_within(inner, part.key),
                    old.find(part.key), part);
      });
      if ((wish.assignment || !wish.inner.empty()) && !take(wish.key, inner, old, wish))
        missing.inner.push_back(std::move(wish));
    }
    const Json added = new_value(slot, before, missing);
    const bool is_spent = std::ranges::all_of(object.members(), [&](const Member& member) {
      return gone.contains(&member) ||
             (member.key.text() == "$mode" && member.value.text() == "edit");
    });
    if (!is_root && is_spent && added.is_null() && !gone.empty()) return true;
    is_block(object) ? splice_block(object, gone, added, is_root)
                     : splice_flow(object, gone, added);
    return false;
  }

  std::string indent_of(const Member& member) const {
    const std::size_t at = member.key.place().offset;
    std::string indent(text_.substr(start_of_line(at), at - start_of_line(at)));
    std::ranges::replace_if(
        indent, [](char c) { return c != '\t'; }, ' ');
    return indent;
  }

  // Comments stay, even on the lines that go.
  void remove_lines(const Member& member) {
    const std::size_t start = member.key.place().offset;
    const std::size_t end = end_of(member);
    const std::string_view rest = trimmed(text_.substr(end, end_of_line(end) - end));
    if (is_block(member.value) && !is_alias(member)) {
      for (const Member& inner : member.value.members()) remove_lines(inner);
      return remove_lines({member.key, {}});
    }
    if (rest.empty())
      return splice(start_of_line(start), std::min(end_of_line(end) + 1, text_.size()), "");
    splice(start, static_cast<std::size_t>(rest.data() - text_.data()), "");
  }

  void splice_block(const Node& object, const std::set<const Member*>& gone, const Json& added,
                    bool is_root) {
    for (const Member* member : gone) remove_lines(*member);
    const std::string indent = indent_of(object.members().front());
    const std::size_t end = end_of_line(end_of(object.members().back()));
    std::string lines = end == text_.size() && !gone.contains(&object.members().back()) ? "\n" : "";
    for (const auto& [key, value] : added.items()) {
      if (!is_root || !value.is_object()) {
        lines += compose("{}{}\n", indent, member_text(key, value));
        continue;
      }
      lines += compose("\n{}{}:\n", indent, inline_text(key));
      for (const auto& [id, entry] : value.items())
        lines += compose("{}  {}\n", indent, member_text(id, entry));
    }
    if (!added.is_null())
      splice(std::min(end + 1, text_.size()), std::min(end + 1, text_.size()), std::move(lines));
  }

  void splice_flow(const Node& object, const std::set<const Member*>& gone, const Json& added) {
    const std::span<const Member> members = object.members();
    std::size_t kept = members.size();  // All from this one on go.
    while (kept > 0 && gone.contains(&members[kept - 1])) --kept;
    for (std::size_t index = 0; index < kept; ++index) {
      if (gone.contains(&members[index]))
        splice(members[index].key.place().offset, members[index + 1].key.place().offset, "");
    }
    const std::size_t open = object.place().offset + 1;
    const bool is_tall = !members.empty() && members.front().key.place().offset > end_of_line(open);
    const std::string gap = is_tall ? ",\n" + indent_of(members.front()) : ", ";
    std::string more;
    for (const auto& [key, value] : added.items())
      more.append(kept > 0 || !more.empty() ? gap : "").append(member_text(key, value));
    if (members.empty()) return splice(open, open, std::move(more));
    splice(kept > 0 ? end_of(members[kept - 1]) : members.front().key.place().offset,
           end_of(members.back()), std::move(more));
  }

  std::string_view text_;
  bool is_yaml_;
  bool has_mode_;
  Names names_;
  std::vector<Splice> splices_;
};

}  // namespace

std::string rewritten(const Source& mod, const Value& before,
                      std::span<const Assignment> assignments) {
  if (!mod.is_complete() || (!mod.root.is_object() && mod.root.form() != Form::empty))
    throw Failure(codes::syntax, mod.file->name(),
                  "the mod's text cannot be read; mend that first");
  // Sorted, those with a common start are neighbours.
  std::vector<const Assignment*> sorted(assignments.size());
  std::ranges::transform(assignments, sorted.begin(), [](const Assignment& each) { return &each; });
  std::ranges::stable_sort(sorted, {}, &Assignment::path);
  Wishes root;
  for (const Assignment* assignment : sorted) {
    Wishes* at = &root;
    for (const std::string& key : assignment->path)
      at = !at->inner.empty() && at->inner.back().key == key ? &at->inner.back()
                                                             : &at->inner.emplace_back(Wishes{key});
    at->assignment = assignment;
  }
  return Rewriter(mod).rewrite(mod.root, before, root);
}

}  // namespace rulepack::compiler
