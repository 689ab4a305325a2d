#include "compiler/syntax/tree_builder.h"

namespace rulepack::compiler {

Failure nested_too_deep(Place place) {
  return {codes::too_deep, place,
          formatted("lists and objects may nest at most {} deep", max_depth)};
}

TreeBuilder::TreeBuilder(SharedFile file, Syntax syntax, int deepest)
    : syntax_(syntax), deepest_(static_cast<std::size_t>(deepest)) {
  const Node nothing(Form::empty, place_in(*file, 0, 0));
  source_ = {std::move(file), nothing.in(syntax), std::make_shared<Arena>()};
}

void TreeBuilder::open(Form form, Place place) {
  if (open_.size() == deepest_) throw nested_too_deep(place);
  open_.push_back({form, place, pending_.size()});
}

void TreeBuilder::add(Node node) {
  // A missing value has no text to point at, so it takes the place of its key.
  if (node.form() == Form::empty && in_object() && !wants_key()) {
    node = Node(Form::empty, pending_.back().place());
  }
  if (!wants_key()) count(1);
  pending_.push_back(node.in(syntax_));
}

Node TreeBuilder::close(std::size_t end) {
  Open closing = open_.back();
  open_.pop_back();
  const std::span<const Node> children = std::span(pending_).subspan(closing.first);
  end = std::max({end, closing.place.end(), children.empty() ? 0 : children.back().place().end()});
  if (closing.place.file)
    closing.place = place_in(*closing.place.file, closing.place.offset, end - closing.place.offset);
  Node node;
  if (closing.form == Form::list) {
    node = Node(closing.place, source_.nodes->keep_all(children));
  } else {
    const std::span<Member> members = source_.nodes->allocate<Member>(children.size() / 2);
    for (std::size_t i = 0; i < members.size(); ++i)
      members[i] = {children[2 * i], children[2 * i + 1]};
    node = Node(closing.place, std::span<const Member>(members));
  }
  pending_.resize(closing.first);
  return node;
}

Source TreeBuilder::finish() {
  if (!pending_.empty()) source_.root = pending_.front();
  return std::move(source_);
}

Source TreeBuilder::salvage(const Failure& error) {
  while (!open_.empty()) {
    if (in_object() && !wants_key()) add({});
    add(close());
  }
  source_.broken_line = std::max(error.diagnostic().location.line, 1);
  return finish();
}

}  // namespace rulepack::compiler
