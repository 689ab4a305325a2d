# The tests run these, as the manual shows them.
rulepack_add_rules(tessera4x_rules GAME tessera4x)
rulepack_add_rules(resources_rules GAME resources)
rulepack_add_rules(unciv_rules GAME unciv)
rulepack_add_rules(dungeon_rules GAME ${PROJECT_SOURCE_DIR}/data/dungeon/dungeon.fbs)
rulepack_add_rules(crypt_rules GAME ${PROJECT_SOURCE_DIR}/data/crypt/1.4/crypt.fbs)

function(add_example name rules)
  add_executable(example-${name} ${name}.cpp)
  target_link_libraries(example-${name} PRIVATE ${rules})
endfunction()

add_example(saves tessera4x_rules)
add_example(resources resources_rules)
add_example(unciv unciv_rules)
add_example(dungeon dungeon_rules)
add_example(inventory crypt_rules)
add_example(stack dungeon_rules)
target_link_libraries(example-stack PRIVATE rulepack::compiler)
