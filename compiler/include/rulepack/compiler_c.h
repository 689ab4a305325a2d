/* The rulepack compiler for C, and for any language that can call C. Link with -lrulepack-compiler,
 * and with -lrulepack to open the packs.
 *
 * It gives a pack's bytes, for rulepack_open_bytes, and a pack's rules as JSON. It prints and
 * writes nothing. Texts and paths are UTF-8, and end in a zero. Threads may share an outcome, and
 * options that none of them changes.
 *
 * No pointer argument crashes a function by being NULL. If the function needs that argument, or if
 * memory runs out, it returns NULL, or 0 if its result is a number. A `size` that you do not want
 * may be NULL, and so may bytes of size 0. */
#ifndef RULEPACK_COMPILER_C_H
#define RULEPACK_COMPILER_C_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <rulepack/rulepack_c.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rulepack_options rulepack_options;
typedef struct rulepack_outcome rulepack_outcome;

/* These mean what the command's operands and flags of those names do. A switch is turned off by the
 * values "0" and "false", and on by any other, NULL included. */
typedef enum rulepack_option {
  RULEPACK_OPTION_MOD = 0, /* Each adds one more. */
  RULEPACK_OPTION_GAME = 1,
  RULEPACK_OPTION_BASELINE = 2,
  RULEPACK_OPTION_UNIQUES = 3,
  RULEPACK_OPTION_STORE = 4,
  RULEPACK_OPTION_ALLOW = 5,  /* Each adds one more. */
  RULEPACK_OPTION_STRICT = 6, /* A switch. */
  RULEPACK_OPTION_ASSETS = 7,
  RULEPACK_OPTION_INCLUDE = 8, /* The flag -I. Each adds one more folder of .fbs files. */
  /* A switch, which lets a mod that is a single file use the files beside it, as in the command.
   * Leave it off if untrusted mods share a folder with other files. */
  RULEPACK_OPTION_LOOSE_FILES_INCLUDE = 9,
  /* This value is not an option. It makes the enum wide enough for later releases' options, which
   * this library refuses. */
  RULEPACK_OPTION_RESERVED = 0x7FFFFFFF
} rulepack_option;

RULEPACK_API rulepack_options* rulepack_options_new(void);
RULEPACK_API int rulepack_options_set(rulepack_options* options, rulepack_option option,
                                      const char* value);
/* Copies a file into memory. A path that was not added is looked for on the disk. */
RULEPACK_API int rulepack_options_add_file(rulepack_options* options, const char* path,
                                           const void* bytes, size_t size);
/* Gives rulepack_build and rulepack_reproduce the baseline of rulepack_load_baseline. A build then
 * ignores the options GAME, BASELINE, UNIQUES, ASSETS and INCLUDE. It returns 0 if that baseline
 * had errors. The options keep the baseline, even if the outcome is freed. */
RULEPACK_API int rulepack_options_use_baseline(rulepack_options* options,
                                               const rulepack_outcome* loaded);
RULEPACK_API void rulepack_options_free(rulepack_options* options);

/* Each of these four gives an outcome, which you must free. Bad input gives one with diagnostics.
 */

/* Checks the mods, and merges them into the baseline. */
RULEPACK_API rulepack_outcome* rulepack_build(const rulepack_options* options);
/* Reads and checks the game and its baseline once, for any number of builds. */
RULEPACK_API rulepack_outcome* rulepack_load_baseline(const rulepack_options* options);
/* Brings back the rules of a save, which may be in gzip, zlib or zip: from the store, or by a
 * portable stamp. It uses the options STORE, GAME, BASELINE and INCLUDE, the files in memory and a
 * loaded baseline.
 */
RULEPACK_API rulepack_outcome* rulepack_reproduce(const rulepack_options* options, const void* save,
                                                  size_t size);
/* Writes a pack's rules as JSON, in the language that rulepack_in_language would give for that tag.
 * With NULL or "" for the tag, the texts are the original ones. */
RULEPACK_API rulepack_outcome* rulepack_dump(const void* pack, size_t size, const char* language);

/* The results are valid until the outcome is freed. */

/* What rulepack_build or rulepack_reproduce made, or NULL if the work failed. */
RULEPACK_API const void* rulepack_outcome_pack(const rulepack_outcome* outcome, size_t* size);
/* What rulepack_dump made, or NULL if the work failed: {"game": "...", "rules": {...}}. */
RULEPACK_API const char* rulepack_outcome_dump(const rulepack_outcome* outcome);
/* What rulepack_build or rulepack_load_baseline depended on, even if it failed: the files that it
 * read, the folders that it listed, and the paths that it looked for in vain. To reload, call it
 * again when one of these changes, appears or goes. A build does not list the paths of a loaded
 * baseline. The paths count from 0, and past the last it gives NULL. */
RULEPACK_API const char* rulepack_outcome_watch_path(const rulepack_outcome* outcome, size_t index);
/* The diagnostics as the command prints them, and as its JSON: {"diagnostics": [...]}. */
RULEPACK_API const char* rulepack_outcome_text(const rulepack_outcome* outcome);
RULEPACK_API const char* rulepack_outcome_json(const rulepack_outcome* outcome);
RULEPACK_API void rulepack_outcome_free(rulepack_outcome* outcome);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
