#include "compiler/validate/loops.h"

#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

void refuse_loop(std::span<const Visit> loop, Report& report) {
  constexpr std::size_t most_named = 12;
  const auto last = std::ranges::max_element(loop, {}, [](const Visit& visit) {
    return std::pair(visit.current().id.origin(), visit.current().id.place().offset);
  });
  std::string names;
  for (std::size_t step = 0; step < std::min(loop.size(), most_named); ++step)
    names += formatted(
        "{} -> ",
        loop[(static_cast<std::size_t>(last - loop.begin()) + step) % loop.size()].entry->first);
  const Reference& culprit = last->current();
  report.add_once(codes::reference_loop, culprit.id.place(), culprit.path,
                  formatted("{} makes a loop: {}{}{}", to_text(culprit.path), names,
                            loop.size() > most_named ? "... -> " : "", last->entry->first));
}

}  // namespace

// A depth-first search. A chain may be long, so it keeps its own stack and does not recurse.
void for_each_loop(const References& references,
                   const std::function<void(std::span<const Visit>)>& on_loop) {
  std::map<std::string_view, std::size_t> depths;  // npos once an entry is finished.
  std::vector<Visit> stack;
  const auto enter = [&](References::const_iterator entry) {
    if (entry == references.end()) return;
    const auto [known, is_new] = depths.emplace(entry->first, stack.size());
    if (is_new) return stack.push_back({entry});
    if (known->second != npos) on_loop(std::span(stack).subspan(known->second));
  };
  for (auto start = references.begin(); start != references.end(); ++start) {
    enter(start);
    while (!stack.empty()) {
      Visit& visit = stack.back();
      if (visit.followed < visit.entry->second.size()) {
        enter(references.find(id_of(visit.entry->second[visit.followed++].id)));
      } else {
        depths[visit.entry->first] = npos;
        stack.pop_back();
      }
    }
  }
}

void report_loops(const References& references, Report& report) {
  constexpr std::size_t most_loops = 100;
  std::size_t loops = 0;
  for_each_loop(references, [&](std::span<const Visit> loop) {
    if (++loops <= most_loops) refuse_loop(loop, report);
  });
}

}  // namespace rulepack::compiler
