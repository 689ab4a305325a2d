/* A game in C, which uses all of both C libraries: game TESSERA4X.bfbs */
#include <rulepack/compiler_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void)0 : give_up(__LINE__))

static void give_up(int line) {
  printf("failed at line %d\n", line);
  exit(1);
}

static rulepack_outcome* build(const char* mod) {
  rulepack_options* options = rulepack_options_new();
  EXPECT(options && rulepack_options_set(options, RULEPACK_OPTION_MOD, "mod.yaml"));
  EXPECT(rulepack_options_add_file(options, "mod.yaml", mod, strlen(mod)));
  rulepack_outcome* outcome = rulepack_build(options);
  rulepack_options_free(options);
  EXPECT(outcome);
  return outcome;
}

static rulepack_pack* pack_of(rulepack_outcome* outcome) {
  size_t size = 0;
  const void* bytes = rulepack_outcome_pack(outcome, &size);
  rulepack_pack* pack = NULL;
  EXPECT(rulepack_open_bytes(bytes, size, &pack, NULL) == RULEPACK_OK);
  rulepack_outcome_free(outcome);
  return pack;
}

/* Each is a copy of just that size, so that the sanitizers see any read past its end. */
static void refuse_truncations(const rulepack_outcome* outcome) {
  size_t whole = 0;
  const void* bytes = rulepack_outcome_pack(outcome, &whole);
  for (size_t size = 0; size < whole; ++size) {
    void* copy = malloc(size + (size == 0));
    rulepack_pack* pack = NULL;
    rulepack_error error = {""};
    EXPECT(copy &&
           rulepack_open_bytes(memcpy(copy, bytes, size), size, &pack, &error) != RULEPACK_OK);
    EXPECT(!pack && error.message[0] != '\0');
    free(copy);
  }
}

static void set(rulepack_options* options, rulepack_option option, const char* value) {
  EXPECT(rulepack_options_set(options, option, value));
}

static void add(rulepack_options* options, const char* path, const char* text) {
  EXPECT(rulepack_options_add_file(options, path, text, strlen(text)));
}

/* Whether it gave a pack or not, as wanted, and said those words, or else nothing if they are "".
 */
static int ends(rulepack_outcome* outcome, int wants_pack, const char* words) {
  size_t size = 0;
  EXPECT(outcome);
  const char* text = rulepack_outcome_text(outcome);
  const int is_right = (rulepack_outcome_pack(outcome, &size) != NULL) == wants_pack &&
                       (words[0] ? strstr(text, words) != NULL : text[0] == '\0');
  rulepack_outcome_free(outcome);
  return is_right;
}

/* Whether the JSON of the pack that was built has those words. */
static int dumps(const rulepack_outcome* built, const char* language, const char* words) {
  size_t size = 0;
  const void* bytes = rulepack_outcome_pack(built, &size);
  rulepack_outcome* dump = rulepack_dump(bytes, size, language);
  const int has_words = rulepack_outcome_dump(dump) && strstr(rulepack_outcome_dump(dump), words);
  rulepack_outcome_free(dump);
  return has_words;
}

static int watches(const rulepack_outcome* built, const char* path) {
  for (size_t i = 0; rulepack_outcome_watch_path(built, i); ++i) {
    if (strcmp(rulepack_outcome_watch_path(built, i), path) == 0) return 1;
  }
  return 0;
}

static void try_strict_and_allow(void) {
  rulepack_options* options = rulepack_options_new();
  add(options, "a.yaml", "{name: A, units: {scout: {moves: 3}}}");
  add(options, "b.yaml", "{name: B, units: {scout: {moves: 4}}}");
  set(options, RULEPACK_OPTION_MOD, "a.yaml");
  set(options, RULEPACK_OPTION_MOD, "b.yaml");
  set(options, RULEPACK_OPTION_MOD, "b.yaml");
  EXPECT(ends(rulepack_build(options), 1, "[conflict]"));
  set(options, RULEPACK_OPTION_STRICT, "1");
  set(options, RULEPACK_OPTION_STRICT, "0");
  EXPECT(ends(rulepack_build(options), 1, "[conflict]"));
  set(options, RULEPACK_OPTION_STRICT, NULL);
  EXPECT(ends(rulepack_build(options), 0, "[conflict]"));
  set(options, RULEPACK_OPTION_ALLOW, "conflict");
  EXPECT(ends(rulepack_build(options), 0, "[repeated-mod]"));
  set(options, RULEPACK_OPTION_ALLOW, "repeated-mod");
  EXPECT(ends(rulepack_build(options), 1, ""));
  set(options, RULEPACK_OPTION_ALLOW, "out-of-range");
  EXPECT(ends(rulepack_build(options), 0, "only a warning can be allowed"));
  EXPECT(!rulepack_options_set(options, (rulepack_option)(RULEPACK_OPTION_LOOSE_FILES_INCLUDE + 1),
                               ""));
  rulepack_options_free(options);
}

static void try_game_baseline_and_store(void) {
  rulepack_options* options = rulepack_options_new();
  add(options, "shop.fbs",
      "include \"attributes.fbs\"; table Shop (game: \"shop\") { tax: int; } root_type Shop;");
  add(options, "shop.yaml", "{game: shop, rules: {tax: 5}}");
  add(options, "levy.yaml", "{name: Levy, tax: += 2}");
  set(options, RULEPACK_OPTION_GAME, "shop.fbs");
  set(options, RULEPACK_OPTION_BASELINE, "shop.yaml");
  set(options, RULEPACK_OPTION_MOD, "levy.yaml");
  rulepack_outcome* built = rulepack_build(options);
  size_t size = 0;
  const void* bytes = rulepack_outcome_pack(built, &size);
  rulepack_pack* pack = NULL;
  EXPECT(rulepack_open_bytes(bytes, size, &pack, NULL) == RULEPACK_OK);
  EXPECT(strcmp(rulepack_game(pack), "shop") == 0);

  /* A portable stamp needs the game and its baseline. */
  rulepack_options* bare = rulepack_options_new();
  const char* save = rulepack_portable_stamp(pack);
  EXPECT(ends(rulepack_reproduce(bare, save, strlen(save)), 0, "[not-reproducible]"));
  EXPECT(ends(rulepack_reproduce(options, save, strlen(save)), 1, ""));

  /* A short one needs the store. */
  char entry[64];
  const char* hash = rulepack_ruleset_hash(pack);
  EXPECT(snprintf(entry, sizeof entry, "kept/%.2s/%s.rulepack", hash, hash) > 0);
  EXPECT(rulepack_options_add_file(bare, entry, bytes, size));
  save = rulepack_stamp(pack);
  EXPECT(ends(rulepack_reproduce(bare, save, strlen(save)), 0, "no store was given"));
  set(bare, RULEPACK_OPTION_STORE, "kept");
  rulepack_pack* stored = pack_of(rulepack_reproduce(bare, save, strlen(save)));
  EXPECT(rulepack_mod(stored, 0) && strcmp(rulepack_mod(stored, 0)->name, "Levy") == 0);

  rulepack_close(stored);
  rulepack_close(pack);
  rulepack_outcome_free(built);
  rulepack_options_free(bare);
  rulepack_options_free(options);
}

static void try_uniques(void) {
  rulepack_options* options = rulepack_options_new();
  add(options, "base/ModOptions.json", "{isBaseRuleset: true}");
  add(options, "base/Terrains.json", "[{name: Ice, type: Land}]");
  add(options, "base/Eras.json", "[{name: Frost}]");
  add(options, "base/UnitTypes.json", "[{name: Walker, movementType: Land}]");
  add(options, "base/Units.json",
      "[{name: Warrior, unitType: Walker, uniques: [\"Founds a new city\"]}]");
  add(options, "hut/jsons/Buildings.json",
      "[{name: Hut, cost: 5, uniques: [\"Gain [some] [Gold]\"]}]");
  add(options, "list.md", "??? example  \"Gain [amount] [stat]\"\n\tApplicable to: Triggerable\n");
  set(options, RULEPACK_OPTION_BASELINE, "base");
  set(options, RULEPACK_OPTION_MOD, "hut");
  EXPECT(ends(rulepack_build(options), 1, ""));
  set(options, RULEPACK_OPTION_UNIQUES, "list.md");
  EXPECT(ends(rulepack_build(options), 0, "\"some\", which is not a whole number"));
  rulepack_options_free(options);
}

static void try_files_and_languages(void) {
  rulepack_options* options = rulepack_options_new();
  add(options, "shop.fbs",
      "include \"attributes.fbs\"; table Shop { sign: string (file: \"png\"); motto: string "
      "(translate); } root_type Shop;");
  add(options, "shop.yaml", "{sign: sign.png, motto: Welcome}");
  add(options, "neon/mod.yaml", "name: Neon");
  add(options, "neon/sign.png", "bright");
  add(options, "neon/lang/de.po", "msgid \"Welcome\"\nmsgstr \"Willkommen\"");
  add(options, "art/door.png", "");
  set(options, RULEPACK_OPTION_GAME, "shop.fbs");
  set(options, RULEPACK_OPTION_BASELINE, "shop.yaml");
  set(options, RULEPACK_OPTION_ASSETS, "art");
  EXPECT(ends(rulepack_build(options), 0, "[missing-file]"));
  set(options, RULEPACK_OPTION_MOD, "neon");
  rulepack_outcome* built = rulepack_build(options);
  rulepack_options_free(options);
  EXPECT(dumps(built, NULL,
               "{\"game\":\"shop\",\"rules\":{\"motto\":\"Welcome\",\"sign\":\"sign.png\"}}"));
  EXPECT(dumps(built, "fr", "Welcome") && dumps(built, "de-AT", "Willkommen"));
  EXPECT(watches(built, "neon/sign.png") && watches(built, "neon/lang") && watches(built, "art"));
  rulepack_pack* pack = pack_of(built);

  rulepack_pack* german = NULL;
  EXPECT(strcmp(rulepack_language(pack, 0), "de") == 0 && !rulepack_language(pack, 1));
  EXPECT(rulepack_in_language(pack, "de-AT", &german, NULL) == RULEPACK_OK);
  EXPECT(strcmp(rulepack_stamp(german), rulepack_stamp(pack)) == 0);
  rulepack_close(pack);
  size_t size = 0;
  const void* sign = rulepack_file(german, "sign.png", &size);
  EXPECT(sign && size == 6 && memcmp(sign, "bright", size) == 0);
  EXPECT(!rulepack_file(german, "door.png", &size) && size == 0);
  rulepack_close(german);
}

static void try_loaded_baseline_and_includes(void) {
  rulepack_options* game = rulepack_options_new();
  add(game, "common/money.fbs", "table Money { tax: int; }");
  add(game, "shop.fbs", "include \"money.fbs\"; table Shop { money: Money; } root_type Shop;");
  add(game, "shop.yaml", "money: {tax: 5}");
  set(game, RULEPACK_OPTION_GAME, "shop.fbs");
  set(game, RULEPACK_OPTION_BASELINE, "shop.yaml");
  rulepack_options* options = rulepack_options_new();
  rulepack_outcome* loaded = rulepack_load_baseline(game);
  EXPECT(!rulepack_options_use_baseline(options, loaded) && ends(loaded, 0, "money.fbs"));
  set(game, RULEPACK_OPTION_INCLUDE, "common");
  EXPECT(ends(rulepack_build(game), 1, ""));
  loaded = rulepack_load_baseline(game);
  rulepack_options_free(game);
  EXPECT(watches(loaded, "common/money.fbs") && watches(loaded, "shop.yaml"));
  EXPECT(rulepack_options_use_baseline(options, loaded) && ends(loaded, 0, ""));

  add(options, "levy.yaml", "{name: Levy, $include: [part.yaml]}");
  set(options, RULEPACK_OPTION_MOD, "levy.yaml");
  set(options, RULEPACK_OPTION_LOOSE_FILES_INCLUDE, "1");
  rulepack_outcome* built = rulepack_build(options);
  EXPECT(watches(built, "levy.yaml") && watches(built, ".") && ends(built, 0, "part.yaml"));
  add(options, "part.yaml", "money: {tax: += 2}");
  built = rulepack_build(options);
  EXPECT(dumps(built, "", "\"tax\":7") && watches(built, "part.yaml") &&
         !watches(built, "shop.yaml"));
  set(options, RULEPACK_OPTION_LOOSE_FILES_INCLUDE, "false");
  EXPECT(ends(rulepack_build(options), 0, "levy.yaml:1:"));

  rulepack_pack* pack = pack_of(built);
  const char* save = rulepack_portable_stamp(pack);
  EXPECT(save == rulepack_portable_stamp(pack));
  EXPECT(ends(rulepack_reproduce(options, save, strlen(save)), 1, ""));
  EXPECT(ends(rulepack_dump(save, strlen(save), NULL), 0, "[bad-pack]"));
  rulepack_close(pack);
  rulepack_options_free(options);
}

static void try_null_in_the_compiler(void) {
  rulepack_options* options = rulepack_options_new();
  EXPECT(!rulepack_options_set(NULL, RULEPACK_OPTION_STRICT, "1"));
  EXPECT(!rulepack_options_set(options, RULEPACK_OPTION_MOD, NULL));
  EXPECT(!rulepack_options_set(options, RULEPACK_OPTION_GAME, NULL));
  EXPECT(!rulepack_options_add_file(NULL, "a", "", 0) &&
         !rulepack_options_add_file(options, NULL, "", 0));
  EXPECT(!rulepack_options_add_file(options, "a", NULL, 1) &&
         rulepack_options_add_file(options, "a", NULL, 0));
  EXPECT(!rulepack_build(NULL) && !rulepack_load_baseline(NULL) && !rulepack_dump(NULL, 1, NULL));
  EXPECT(!rulepack_reproduce(NULL, "", 0) && !rulepack_reproduce(options, NULL, 1));
  EXPECT(ends(rulepack_reproduce(options, NULL, 0), 0, "stamp") &&
         ends(rulepack_dump(NULL, 0, NULL), 0, "pack"));
  rulepack_outcome* outcome = rulepack_load_baseline(options);
  EXPECT(!rulepack_options_use_baseline(NULL, outcome) &&
         !rulepack_options_use_baseline(options, NULL));
  rulepack_outcome_free(outcome);
  outcome = rulepack_build(options);
  EXPECT(rulepack_outcome_pack(outcome, NULL) && !rulepack_outcome_dump(outcome));
  EXPECT(!rulepack_outcome_pack(NULL, NULL) && !rulepack_outcome_dump(NULL) &&
         !rulepack_outcome_watch_path(NULL, 0));
  EXPECT(!rulepack_outcome_text(NULL) && !rulepack_outcome_json(NULL));
  rulepack_outcome_free(outcome);
  rulepack_outcome_free(NULL);
  rulepack_options_free(options);
  rulepack_options_free(NULL);
}

static void try_null_in_the_runtime(void) {
  rulepack_pack* pack = pack_of(build("name: M"));
  rulepack_pack* other = pack;
  rulepack_listed_mods* mods = NULL;
  const void* rules = NULL;
  rulepack_match match = RULEPACK_EXACT;
  rulepack_error error = {""};
  const char* save = rulepack_stamp(pack);
  const size_t size = strlen(save);
  const rulepack_status statuses[] = {rulepack_open(NULL, &other, &error),
                                      rulepack_open("a", NULL, NULL),
                                      rulepack_open_bytes(NULL, 1, &other, NULL),
                                      rulepack_open_bytes("", 0, NULL, NULL),
                                      rulepack_open_for_save(NULL, save, size, &other, NULL),
                                      rulepack_open_for_save("a", NULL, 1, &other, NULL),
                                      rulepack_rules(NULL, "", 0, &rules, NULL, NULL),
                                      rulepack_rules(pack, NULL, 1, &rules, NULL, NULL),
                                      rulepack_rules(pack, "", 0, NULL, NULL, NULL),
                                      rulepack_in_language(NULL, "de", &other, NULL),
                                      rulepack_in_language(pack, NULL, &other, NULL),
                                      rulepack_match_save(NULL, save, size, &match, NULL),
                                      rulepack_match_save(pack, NULL, 1, &match, NULL),
                                      rulepack_match_save(pack, save, size, NULL, NULL),
                                      rulepack_ruleset_of_save(save, size, NULL, NULL),
                                      rulepack_find_mod_list(NULL, 1, &mods, NULL),
                                      rulepack_find_mod_list(save, size, NULL, NULL)};
  for (size_t i = 0; i < sizeof statuses / sizeof *statuses; ++i)
    EXPECT(statuses[i] == RULEPACK_NULL_ARGUMENT);
  EXPECT(!other && strstr(error.message, "NULL"));
  const void* const results[] = {rulepack_game(NULL),
                                 rulepack_ruleset_hash(NULL),
                                 rulepack_gameplay_hash(NULL),
                                 rulepack_baseline_hash(NULL),
                                 rulepack_mod(NULL, 0),
                                 rulepack_stamp(NULL),
                                 rulepack_portable_stamp(NULL),
                                 rulepack_mod_list(NULL),
                                 rulepack_current_id(NULL, "a", "b"),
                                 rulepack_current_id(pack, NULL, "b"),
                                 rulepack_current_id(pack, "a", NULL),
                                 rulepack_file(NULL, "a", NULL),
                                 rulepack_file(pack, NULL, NULL),
                                 rulepack_language(NULL, 0),
                                 rulepack_listed_mods_at(NULL, 0)};
  for (size_t i = 0; i < sizeof results / sizeof *results; ++i) EXPECT(!results[i]);
  EXPECT(rulepack_rules(pack, NULL, 0, &rules, NULL, NULL) == RULEPACK_SCHEMA_MISMATCH);
  rulepack_listed_mods_free(NULL);
  rulepack_close(NULL);
  rulepack_close(pack);
}

int main(int count, char** arguments) {
  static char schema[1 << 16];
  FILE* file = count == 2 ? fopen(arguments[1], "rb") : NULL;
  EXPECT(file);
  const size_t schema_size = fread(schema, 1, sizeof schema, file);
  EXPECT(fclose(file) == 0);

  size_t size = 1;
  rulepack_outcome* outcome = build("{name: Giants, units: {scout: {moves: 99}}}");
  EXPECT(!rulepack_outcome_pack(outcome, &size) && size == 0);
  EXPECT(strstr(rulepack_outcome_text(outcome), "mod.yaml:1:") &&
         strstr(rulepack_outcome_json(outcome), "out-of-range"));
  rulepack_outcome_free(outcome);

  outcome = build("{name: Giants, $version: 1.2, units: {scout: {moves: 3}}}");
  refuse_truncations(outcome);
  rulepack_pack* pack = pack_of(outcome);
  EXPECT(strcmp(rulepack_game(pack), "tessera4x") == 0 &&
         strcmp(rulepack_mod(pack, 0)->version, "1.2") == 0);
  EXPECT(!rulepack_mod(pack, 1) && strstr(rulepack_stamp(pack), rulepack_gameplay_hash(pack)));
  const void* rules = NULL;
  EXPECT(rulepack_rules(pack, schema, schema_size, &rules, &size, NULL) == RULEPACK_OK);
  EXPECT(memcmp((const char*)rules + 4, "T4XR", 4) == 0);
  EXPECT(rulepack_rules(pack, schema, schema_size / 2, &rules, &size, NULL) ==
             RULEPACK_SCHEMA_MISMATCH &&
         !rules);

  const char* save = rulepack_portable_stamp(pack);
  char hash[33];
  EXPECT(rulepack_ruleset_of_save(save, strlen(save), hash, NULL) == RULEPACK_OK &&
         strcmp(hash, rulepack_ruleset_hash(pack)) == 0);
  rulepack_pack* again = NULL;
  EXPECT(rulepack_open_for_save("no-store", save, strlen(save), &again, NULL) ==
         RULEPACK_NOT_IN_STORE);
  EXPECT(rulepack_open("no-pack", &again, NULL) == RULEPACK_CANNOT_READ);
  rulepack_options* options = rulepack_options_new();
  again = pack_of(rulepack_reproduce(options, save, strlen(save)));
  rulepack_options_free(options);
  rulepack_match match = RULEPACK_DIFFERENT_GAME;
  EXPECT(rulepack_match_save(again, save, strlen(save), &match, NULL) == RULEPACK_OK &&
         match == RULEPACK_EXACT);
  EXPECT(rulepack_match_save(again, NULL, 0, &match, NULL) == RULEPACK_NO_STAMP);
  EXPECT(strcmp(rulepack_baseline_hash(again), rulepack_baseline_hash(pack)) == 0);
  rulepack_close(again);
  rulepack_close(pack);

  try_strict_and_allow();
  try_game_baseline_and_store();
  try_uniques();
  try_files_and_languages();
  try_loaded_baseline_and_includes();
  try_null_in_the_compiler();
  try_null_in_the_runtime();
  puts("passed");
  return 0;
}
