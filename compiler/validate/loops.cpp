#include "compiler/validate/loops.h"

#include "compiler/model/number.h"

namespace rulepack::compiler {
namespace {

// An entry on the way of the search, and how many of its references have been followed.
struct Visit {
  References::const_iterator entry;
  std::size_t followed = 0;

  const Reference& leads_on() const { return entry->second[followed - 1]; }
};

void refuse_loop(std::span<const Visit> loop, Report& report) {
  constexpr std::size_t most_named = 12;
  const auto last = std::ranges::max_element(loop, {}, [](const Visit& visit) {
    return std::pair(visit.leads_on().id.origin(), visit.leads_on().id.place().offset);
  });
  std::string names;
  for (std::size_t step = 0; step < std::min(loop.size(), most_named); ++step)
    names += formatted(
        "{} -> ",
        loop[(static_cast<std::size_t>(last - loop.begin()) + step) % loop.size()].entry->first);
  const Reference& culprit = last->leads_on();
  report.add_once(codes::reference_loop, culprit.id.place(), culprit.path,
                  formatted("{} makes a loop: {}{}{}", to_text(culprit.path), names,
                            loop.size() > most_named ? "... -> " : "", last->entry->first));
}

}  // namespace

// A chain may be long, so the search keeps its own stack.
void report_loops(const References& references, Report& report) {
  constexpr std::size_t most_loops = 100;
  std::map<std::string_view, std::size_t> depths;  // npos once an entry is finished.
  std::vector<Visit> way;
  std::size_t loops = 0;
  const auto enter = [&](References::const_iterator entry) {
    if (entry == references.end()) return;
    const auto [known, is_new] = depths.emplace(entry->first, way.size());
    if (is_new) return way.push_back({entry});
    if (known->second != npos && ++loops <= most_loops)
      refuse_loop(std::span(way).subspan(known->second), report);
  };
  for (auto start = references.begin(); start != references.end(); ++start) {
    enter(start);
    while (!way.empty()) {
      Visit& visit = way.back();
      if (visit.followed < visit.entry->second.size()) {
        enter(references.find(id_of(visit.entry->second[visit.followed++].id)));
      } else {
        depths[visit.entry->first] = npos;
        way.pop_back();
      }
    }
  }
}

}  // namespace rulepack::compiler
