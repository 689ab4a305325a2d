/* The rulepack runtime for C, and for any language that can call C. Link with -lrulepack.
 *
 * Every function is memory-safe on any bytes. Texts and paths are UTF-8, and end in a zero. What a
 * pack hands out is valid until it is closed, and any number of threads may share one.
 *
 * No pointer argument crashes a function by being NULL. An `error` or a `size` that you do not want
 * may be NULL, and so may bytes of size 0. Any other NULL gives RULEPACK_NULL_ARGUMENT, or NULL
 * from a function that returns a pointer. Closing or freeing NULL does nothing. */
#ifndef RULEPACK_C_H
#define RULEPACK_C_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stddef.h>

#if defined(_WIN32) && defined(RULEPACK_EXPORTING)
#define RULEPACK_API __declspec(dllexport)
#else
#define RULEPACK_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rulepack_status {
  RULEPACK_OK = 0,
  RULEPACK_CANNOT_READ = 1,     /* The system would not open or read the file. */
  RULEPACK_NOT_A_PACK = 2,      /* The bytes are something else. */
  RULEPACK_DAMAGED = 3,         /* The checksum or the structure is wrong. */
  RULEPACK_NEWER_FORMAT = 4,    /* A later rulepack wrote this pack or stamp. */
  RULEPACK_SCHEMA_MISMATCH = 5, /* It is for another game, or a later version of this one. */
  RULEPACK_NO_STAMP = 6,
  RULEPACK_SEVERAL_STAMPS = 7,
  RULEPACK_NOT_IN_STORE = 8,
  RULEPACK_OUT_OF_MEMORY = 9,
  RULEPACK_NO_MOD_LIST = 10,
  RULEPACK_NULL_ARGUMENT = 11
} rulepack_status;

/* A function that fails puts the reason here, in English. */
typedef struct rulepack_error {
  char message[512];
} rulepack_error;

typedef enum rulepack_match {
  RULEPACK_EXACT = 0,
  RULEPACK_SAME_GAMEPLAY = 1, /* Only names and other wording differ. */
  RULEPACK_DIFFERENT_RULES = 2,
  RULEPACK_DIFFERENT_GAME = 3
} rulepack_match;

/* A mod's id and version are "" unless it wrote them. */
typedef struct rulepack_title {
  const char* name;
  const char* author;
  const char* description;
  const char* id;
  const char* version;
} rulepack_title;

typedef struct rulepack_pack rulepack_pack;

/* These check the checksum and the envelope. On failure, *pack is NULL. */

/* Maps the file. While it is open, replace that file only by renaming another over it. */
RULEPACK_API rulepack_status rulepack_open(const char* path, rulepack_pack** pack,
                                           rulepack_error* error);
/* Copies the bytes. */
RULEPACK_API rulepack_status rulepack_open_bytes(const void* bytes, size_t size,
                                                 rulepack_pack** pack, rulepack_error* error);
/* The pack that a save was stamped with, from the folder of a store. It applies no patch. */
RULEPACK_API rulepack_status rulepack_open_for_save(const char* store, const void* save,
                                                    size_t size, rulepack_pack** pack,
                                                    rulepack_error* error);
RULEPACK_API void rulepack_close(rulepack_pack* pack);

/* The game's FlatBuffer, in place and read-only. `schema` is what `flatc -b --schema` makes of the
 * .fbs file that your reading code came from. The pack's schema must be that one or an older one
 * that it extends, where a field may have a name from its `was` attribute. The buffer is verified
 * by your schema. */
RULEPACK_API rulepack_status rulepack_rules(const rulepack_pack* pack, const void* schema,
                                            size_t schema_size, const void** rules, size_t* size,
                                            rulepack_error* error);

RULEPACK_API const char* rulepack_game(const rulepack_pack* pack);
RULEPACK_API const char* rulepack_ruleset_hash(const rulepack_pack* pack);
RULEPACK_API const char* rulepack_gameplay_hash(const rulepack_pack* pack);
RULEPACK_API const char* rulepack_baseline_hash(const rulepack_pack* pack);
/* The mods in load order, from 0. Past the last, it gives NULL. */
RULEPACK_API const rulepack_title* rulepack_mod(const rulepack_pack* pack, size_t index);

/* ASCII to put anywhere in a save. The portable stamp also carries the rules' difference from the
 * baseline. It is encoded when it is first asked for, and is NULL if memory runs out then. */
RULEPACK_API const char* rulepack_stamp(const rulepack_pack* pack);
RULEPACK_API const char* rulepack_portable_stamp(const rulepack_pack* pack);
/* ASCII to put beside the stamp, which names the mods. It is "" if the pack does not know them. */
RULEPACK_API const char* rulepack_mod_list(const rulepack_pack* pack);

/* The id that an entry of an old save has in these rules. For an id that was never renamed, the
 * result is `id` itself. It does not say that the entry exists. */
RULEPACK_API const char* rulepack_current_id(const rulepack_pack* pack, const char* collection,
                                             const char* id);

/* The bytes of a file that a mod supplies, in place and aligned to 16. If no mod does, it gives
 * NULL, and the game loads its own file of that path. */
RULEPACK_API const void* rulepack_file(const rulepack_pack* pack, const char* path, size_t* size);

/* The tags of the languages that have translations, from 0. Past the last, it gives NULL. */
RULEPACK_API const char* rulepack_language(const rulepack_pack* pack, size_t index);
/* A second pack whose rules read in that language. A text with no translation for "de-AT" has that
 * for "de", or else stays as it is. Close both packs, in any order. */
RULEPACK_API rulepack_status rulepack_in_language(const rulepack_pack* pack, const char* tag,
                                                  rulepack_pack** translated,
                                                  rulepack_error* error);

/* These find the stamp anywhere in a save's bytes, which must not be compressed. */
RULEPACK_API rulepack_status rulepack_match_save(const rulepack_pack* pack, const void* save,
                                                 size_t size, rulepack_match* match,
                                                 rulepack_error* error);
/* For a store that is not a folder. Its entries are <first two digits>/<hash>.rulepack. */
RULEPACK_API rulepack_status rulepack_ruleset_of_save(const void* save, size_t size, char hash[33],
                                                      rulepack_error* error);

/* A mod as a save names it. Anyone can write a save, so escape these texts before you show them.
 * The id and the version are "" unless the mod wrote them. */
typedef struct rulepack_listed_mod {
  const char* id;
  const char* version;
  const char* name;
} rulepack_listed_mod;

typedef struct rulepack_listed_mods rulepack_listed_mods;

/* The mods of the list beside a save's stamp. It may fail with RULEPACK_NO_MOD_LIST or
 * RULEPACK_DAMAGED although the stamp is valid. On failure, *mods is NULL. */
RULEPACK_API rulepack_status rulepack_find_mod_list(const void* save, size_t size,
                                                    rulepack_listed_mods** mods,
                                                    rulepack_error* error);
/* The mods in load order, from 0. Past the last, it gives NULL. */
RULEPACK_API const rulepack_listed_mod* rulepack_listed_mods_at(const rulepack_listed_mods* mods,
                                                                size_t index);
RULEPACK_API void rulepack_listed_mods_free(rulepack_listed_mods* mods);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
