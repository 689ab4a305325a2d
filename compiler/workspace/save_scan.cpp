#include "compiler/workspace/save_scan.h"

#include "compiler/base/report.h"
#include "compiler/syntax/wrappings.h"
#include "runtime/src/mod_list.h"

namespace rulepack::compiler {
namespace {

constexpr std::string_view stamp_marker = "rulepack";
constexpr SizeLimit stamps_limit{64, "the stamps of a save"};
constexpr std::size_t most_rulesets = 1000;

class StampCollector {
 public:
  explicit StampCollector(std::string_view file) : file_(file) {}

  SaveScan collect(const std::function<void(Sink&)>& feed) {
    const auto sink = unwrapping_sink(file_, [this](auto wrapping) {
      return std::make_unique<Cutter>(*this, std::move(wrapping));
    });
    feed(*sink);
    sink->finish();
    // A damaged stream may give a stamp that was never written, so it counts only for lack of
    // others.
    const auto is_sound = [](const SaveScan::Found& each) { return each.wrapping->is_sound(); };
    if (std::ranges::any_of(scan_.stamps, is_sound))
      std::erase_if(scan_.stamps, std::not_fn(is_sound));
    return std::move(scan_);
  }

 private:
  // Cuts out each run of a stamp's characters that begins with the marker.
  class Cutter final : public Sink {
   public:
    Cutter(StampCollector& collector, std::shared_ptr<const Wrapping> wrapping)
        : collector_(collector), wrapping_(std::move(wrapping)) {}

    void take(std::string_view piece) override {
      const std::string joint = std::exchange(tail_, {}).append(piece);
      for (std::string_view rest = joint; !rest.empty();) {
        if (run_.empty()) {
          const std::size_t start = rest.find(stamp_marker);
          if (start == npos)
            tail_ = rest.substr(rest.size() - std::min(rest.size(), stamp_marker.size() - 1));
          if (start == npos) return;
          rest.remove_prefix(start);
        }
        const auto end = std::ranges::find_if_not(
            rest, [](char c) { return is_name_character(c) || c == ':' || c == '-'; });
        const bool is_over = end != rest.end();
        const std::size_t size = static_cast<std::size_t>(end - rest.begin()) + (is_over ? 1 : 0);
        run_.append(take_prefix(rest, size));
        // A list that runs on and on is damaged, and must not keep the stamp from being found.
        const bool is_endless_list =
            run_.starts_with(detail::mod_list_marker) && run_.size() > 2 * detail::longest_mod_list;
        if (!is_endless_list) stamps_limit.enforce(collector_.file_, run_.size());
        if (is_over || is_endless_list) finish();
      }
    }

    void finish() override {
      if (!run_.empty()) collector_.consider(std::exchange(run_, {}), wrapping_);
    }

    bool is_midway() const override { return !run_.empty(); }

   private:
    StampCollector& collector_;
    std::shared_ptr<const Wrapping> wrapping_;
    std::string tail_;  // It may hold the start of a marker.
    std::string run_;
  };

  // The run may have a stamp after a list that was cut off. That stamp must not count as outermost.
  void keep_mod_list(std::string_view run) {
    const std::string_view text =
        run.substr(0, std::min(run.find(stamp_marker, 1), 2 * detail::longest_mod_list));
    if (scan_.mod_lists.size() < 4 * detail::longest_mod_list &&
        lists_seen_.insert(Hash::of(text).bytes).second)
      scan_.mod_lists.append(text) += ' ';
  }

  void consider(std::string_view text, const std::shared_ptr<const Wrapping>& wrapping) {
    if (const std::size_t list = text.find(detail::mod_list_marker); list != npos)
      keep_mod_list(text.substr(list));
    const auto stamp = Stamp::find(text);
    if (!stamp) {
      const std::string_view rest = text.substr(stamp_marker.size(), 5);
      if (contains(rest, ":") && is_digit(rest.front())) scan_.damaged = text.substr(0, 40);
      return;
    }
    auto known = std::ranges::find_if(scan_.stamps, [&](const SaveScan::Found& each) {
      return each.stamp.match(*stamp) == Match::exact;
    });
    if (known == scan_.stamps.end()) {
      if (scan_.stamps.size() == most_rulesets)
        throw Failure(codes::too_large, file_,
                      formatted("a save may name at most {}", counted(most_rulesets, "ruleset")));
      scan_.stamps.push_back({*stamp, wrapping});
    } else {
      const bool was_sound = known->wrapping->is_sound();
      if (!was_sound || wrapping->depth < known->wrapping->depth) known->wrapping = wrapping;
      if (known->stamp.baseline || !stamp->baseline) return;
      known->stamp = *stamp;
    }
    stamps_limit.enforce(file_, kept_ += text.size());
  }

  std::string_view file_;
  SaveScan scan_;
  std::size_t kept_ = 0;
  std::set<decltype(Hash::bytes)> lists_seen_;
};

}  // namespace

std::string SaveScan::outermost_stamps() const {
  if (stamps.empty()) return damaged;
  const auto depth_of = [](const Found& each) { return each.wrapping->depth; };
  const int outermost = depth_of(*std::ranges::min_element(stamps, {}, depth_of));
  std::string text;
  for (const auto& [stamp, wrapping] : stamps) {
    if (wrapping->depth == outermost) text += stamp.text();
  }
  return text + mod_lists;
}

SaveScan scan_save(const Files& files, const std::string& path) {
  return StampCollector(display_name(path)).collect([&](Sink& sink) {
    files.stream(path, [&](std::string_view piece) { sink.take(piece); });
  });
}

SaveScan scan_save(std::string_view bytes, std::string_view file) {
  return StampCollector(file).collect([&](Sink& sink) { sink.take(bytes); });
}

}  // namespace rulepack::compiler
