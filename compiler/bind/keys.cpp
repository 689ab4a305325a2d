#include "compiler/bind/keys.h"

namespace rulepack::compiler {

std::size_t GroupedSettings::add(std::size_t target, const Setting& setting) {
  if (target >= runs_.size()) runs_.resize(target + 1);
  Run& run = runs_[target];
  if (run.count == 0) run.first = static_cast<std::uint32_t>(all_.size());
  has_gaps_ = has_gaps_ || run.first + run.count != all_.size();
  ++run.count;
  all_.emplace_back(setting).target = static_cast<std::uint32_t>(target);
  return all_.size() - 1;
}

void GroupedSettings::group() {
  if (!std::exchange(has_gaps_, false)) return;
  std::ranges::stable_sort(all_, {}, &Setting::target);
  std::uint32_t next = 0;
  for (Run& run : runs_) run.first = std::exchange(next, next + run.count);
}

}  // namespace rulepack::compiler
