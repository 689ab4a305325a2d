#include "compiler/lsp/document.h"

#include "compiler/language/documents.h"
#include "compiler/language/field_names.h"
#include "compiler/language/rows.h"
#include "compiler/language/short_forms.h"
#include "compiler/syntax/reader.h"

namespace rulepack::compiler {
namespace {

// The object as far as the cursor's scan knows it: its keys, and its values that are scalars.
class PartialObject {
 public:
  PartialObject(const Siblings* siblings, Syntax syntax) : syntax_(syntax) {
    for (const auto& [key, value] : siblings ? *siblings : none)
      members_.push_back({scalar(key), scalar(value)});
  }

  Node scalar(std::string_view text) const { return Node(Form::plain, {}, text).in(syntax_); }
  Node node() const { return scalar("").with(members_); }

 private:
  static inline const Siblings none;
  Syntax syntax_;
  std::vector<Member> members_;
};

// Follows the keys that lead to a cursor, as the binder would.
class SiteFinder {
 public:
  SiteFinder(const Document& document, const Siblings* top)
      : syntax_(document.syntax()),
        part_(document.native_part()),
        root_(root_of(document, PartialObject(top, syntax_).node())) {
    const Path named = document.named_part();
    start_at(part_.value_or(named));
    // A file that is one entry may have its id inside it, as a row does.
    site_.is_row = named.size() == 2 && site_.position && !site_.position->collection->bare;
  }

  // `outer` has the keys beside this one, and `inner` those of the object that it leads to. In a
  // list of keys, `offset` chooses the name.
  void take(const std::optional<std::string>& key, const Siblings* outer, const Siblings* inner,
            std::size_t offset = 0) {
    // An item of `all` is at the same position as `all` itself.
    if (!key && std::exchange(site_.directive, nullptr) == &directives::all) return;
    step_into_short_forms(key);
    const std::optional<Position> at = std::exchange(site_.position, std::nullopt);
    const bool was_row = std::exchange(site_.is_row, false);
    if (!at) return;
    const PartialObject object(outer, syntax_);
    const PartialObject value(inner, syntax_);
    if (at->type->kind == Kind::collection)
      std::tie(site_.collection, site_.collection_path) = std::pair(at, site_.path);
    site_.is_item = !key && at->type->kind == Kind::list;
    if (!key) return take_item(*at, value);
    if (was_row && (names_key(*at->collection, *key) ||
                    (at->collection->bare && *key == at->collection->bare->name))) {
      site_.position = at;
      site_.is_row = names_key(*at->collection, *key);
      return;
    }
    Member member{object.scalar(*key), value.node()};
    Meaning meaning = resolve(*at, member, object.node());
    if (meaning.kind == Meaning::Kind::entry_list) {
      member.key = object.scalar(name_in_list(*key, offset));
      meaning = resolve_entry(*at, member);
      site_.is_in_key_list = true;
    }
    // In a game's own format, a section may be nested in another, as policies are in their branch.
    if (part_ && !meaning.is_field() && at->type->kind == Kind::table && root_.type->field(*key))
      return start_at({*key});
    site_.position = enter(*at, meaning, member.value, site_.path);
    site_.directive = part_ ? nullptr : meaning.directive;
  }

  Site result() { return std::move(site_); }

 private:
  static Position root_of(const Document& document, const Node& top) {
    const Stack& stack = document.stack;
    Position root = root_of_mod(
        stack.baseline->game,
        stack.mods.empty() ? stack.rules() : stack.start_of(stack.mods.size() - 1), document.names);
    root.default_mode = default_mode_of(top);
    if (document.native_part()) return root;
    if (stack.mods.empty()) {
      root.names = nullptr;
      root.scopes =
          scope::baseline_file |
          (root.type->field(directives::rules.name) && is_bare(top, *root.type) ? 0
                                                                                : scope::document);
    } else {
      const SourceFiles& files = stack.mods.back().files;

      root.scopes =
          files.empty() || !has_file(std::span(files).subspan(1), normal_path(document.path))
              ? scope::main_file
              : scope::part_file;
    }
    return root;
  }

  void start_at(const Path& path) {
    site_ = {root_};
    for (const PathStep& step : path) take(step.key, nullptr, nullptr);
  }

  // An item where a table is expected belongs to the table's one field, and a field's name where a
  // list is expected belongs to the list's one item.
  void step_into_short_forms(const std::optional<std::string>& key) {
    std::optional<Position>& at = site_.position;
    if (!at) return;
    if (const Field* only = key ? nullptr : only_field_of(*at)) {
      site_.path.emplace_back(only->name);
      at = at->of_field(*only);
    } else if (key && at->type->kind == Kind::list) {
      const Member member{Node(Form::plain, {}, *key).in(syntax_), {}};
      if (is_list_of_one(*at, member.key.with({&member, 1}))) at = at->of_item();
    }
  }

  void take_item(const Position& at, const PartialObject& item) {
    if (at.type->kind == Kind::list) site_.position = at.of_item();
    if (at.type->kind != Kind::collection) return;
    const Node row = item.node();
    const Member* id = id_in_row(*at.type, row);
    const std::string made = made_id(*at.type, row).value_or("");
    Meaning meaning = resolve_entry(at, {id ? id->value : item.scalar(made), row});
    if (!meaning.is_entry()) meaning = {Meaning::Kind::new_entry};
    site_.position = enter(at, meaning, row, site_.path);
    site_.is_row = true;
  }

  Syntax syntax_;
  std::optional<Path> part_;
  Position root_;
  Site site_;
};

Site follow(const Document& document, std::span<const Cursor::Step> steps, const Siblings* last,
            std::size_t offset) {
  SiteFinder finder(document, steps.empty() ? last : steps.front().siblings.get());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const bool is_last = i + 1 == steps.size();
    finder.take(steps[i].key, steps[i].siblings.get(), is_last ? last : steps[i + 1].siblings.get(),
                is_last ? offset : 0);
  }
  return finder.result();
}

}  // namespace

bool has_file(std::span<const SharedFile> files, std::string_view path) {
  return std::ranges::any_of(
      files, [&](const SharedFile& file) { return normal_path(file->name()) == path; });
}

Syntax Document::syntax() const {
  return syntax_of(path, text);
}

std::optional<Path> Document::native_part() const {
  if (!stack.mods.empty() && !stack.mods.back().is_native) return std::nullopt;
  return stack.baseline->game.format->part_in(path, *stack.baseline->schema().root);
}

Path Document::named_part() const {
  const PartPaths& paths =
      stack.mods.empty() ? stack.baseline->unfinished.part_paths : stack.mods.back().part_paths;
  const auto found = paths.find(normal_path(path));
  return found == paths.end() ? Path() : found->second;
}

Site site_around(const Document& document, const Cursor& cursor) {
  return follow(document, cursor.steps, cursor.siblings.get(), 0);
}

Site site_at(const Document& document, const Cursor& cursor, std::size_t offset) {
  std::vector<Cursor::Step> steps = cursor.steps;
  const bool is_key = cursor.may_be_key && (cursor.has_colon || !cursor.may_be_value);
  if (is_key) steps.push_back({cursor.meant, cursor.siblings});
  return follow(document, steps, is_key ? cursor.inner.get() : nullptr, is_key ? offset : 0);
}

std::string_view name_in_list(std::string_view key, std::size_t offset) {
  const std::size_t start = key.substr(0, offset).rfind(',') + 1;
  const std::string_view part = key.substr(start, key.find(',', start) - start);
  return trimmed(part).empty() ? part.substr(part.size()) : trimmed(part);
}

}  // namespace rulepack::compiler
