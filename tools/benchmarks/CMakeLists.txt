find_package(benchmark CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)

rulepack_add_rules(benchmark_rules GAME tessera4x)
add_executable(rulepack-benchmarks in_process.cpp)
target_link_libraries(rulepack-benchmarks PRIVATE
  rulepack::compiler rulepack_internals benchmark_rules benchmark::benchmark nlohmann_json::nlohmann_json simdjson::simdjson)
