/* The rulepack compiler for C, and for any language that can call C. Link with -lrulepack-compiler.
 *
 * It gives a pack's bytes, for rulepack_open_bytes. It prints and writes nothing. Texts and paths
 * are UTF-8, and end in a zero. Threads may share options that none of them changes. */
#ifndef RULEPACK_COMPILER_C_H
#define RULEPACK_COMPILER_C_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <rulepack/rulepack_c.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rulepack_options rulepack_options;
typedef struct rulepack_outcome rulepack_outcome;

/* These mean what the command's operands and flags of those names do. */
typedef enum rulepack_option {
  RULEPACK_OPTION_MOD = 0, /* Each adds one more. */
  RULEPACK_OPTION_GAME = 1,
  RULEPACK_OPTION_BASELINE = 2,
  RULEPACK_OPTION_UNIQUES = 3,
  RULEPACK_OPTION_STORE = 4,
  RULEPACK_OPTION_ALLOW = 5,  /* Each adds one more. */
  RULEPACK_OPTION_STRICT = 6, /* Its value is not read. */
  RULEPACK_OPTION_ASSETS = 7,
  /* This is no option. With it, the type can hold those of a later release, which are refused. */
  RULEPACK_OPTION_RESERVED = 0x7FFFFFFF
} rulepack_option;

/* If memory runs out, a function returns NULL, or 0 if its result is a number. */
RULEPACK_API rulepack_options* rulepack_options_new(void);
RULEPACK_API int rulepack_options_set(rulepack_options* options, rulepack_option option,
                                      const char* value);
/* Copies a file into memory. A path that was not added is looked for on the disk. */
RULEPACK_API int rulepack_options_add_file(rulepack_options* options, const char* path,
                                           const void* bytes, size_t size);
RULEPACK_API void rulepack_options_free(rulepack_options* options);

/* Checks the mods, and merges them into the baseline. */
RULEPACK_API rulepack_outcome* rulepack_build(const rulepack_options* options);
/* Brings back the rules of a save, which may be compressed: from the store, or by a portable stamp.
 */
RULEPACK_API rulepack_outcome* rulepack_reproduce(const rulepack_options* options, const void* save,
                                                  size_t size);

/* The results are valid until the outcome is freed. The pack is NULL if the work failed. */
RULEPACK_API const void* rulepack_outcome_pack(const rulepack_outcome* outcome, size_t* size);
/* The diagnostics as the command prints them, and as its JSON: {"diagnostics": [...]}. */
RULEPACK_API const char* rulepack_outcome_text(const rulepack_outcome* outcome);
RULEPACK_API const char* rulepack_outcome_json(const rulepack_outcome* outcome);
RULEPACK_API void rulepack_outcome_free(rulepack_outcome* outcome);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
