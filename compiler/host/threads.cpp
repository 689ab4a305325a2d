#include "compiler/host/threads.h"

#include <atomic>
#include <future>
#include <thread>

namespace rulepack::compiler {

#ifdef __EMSCRIPTEN__
constexpr bool has_threads = false;  // Waiting for a thread to start would block for ever.
#else
constexpr bool has_threads = true;
#endif

JobRunner on_threads(unsigned count) {
  return [count](std::size_t jobs, const std::function<void(std::size_t)>& run) {
    const std::size_t threads = !has_threads ? 1
                                : count > 0  ? count
                                             : std::thread::hardware_concurrency();
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t index = next++; index < jobs; index = next++) run(index);
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; i < std::min(threads, jobs); ++i) {
      // With `deferred`, it is no error if the system refuses a thread: the others do its share.
      helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
    }
    work();
    for (auto& helper : helpers) helper.get();
  };
}

}  // namespace rulepack::compiler
