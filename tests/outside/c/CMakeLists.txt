# A game in C, which has none of the libraries that rulepack is built with.
cmake_minimum_required(VERSION 3.24)
project(outside C)

find_package(rulepack 1.2 REQUIRED COMPONENTS c)
add_executable(game ../game.c)
target_link_libraries(game PRIVATE rulepack::compiler_c)
