-- rulepack's two C libraries for LuaJIT. Nothing here is particular to this game, so copy the file into yours.
local ffi = require "ffi"
local json = require "dkjson"

-- From rulepack_c.h and compiler_c.h.
ffi.cdef [[
typedef struct rulepack_pack rulepack_pack;
typedef struct rulepack_options rulepack_options;
typedef struct rulepack_outcome rulepack_outcome;
typedef struct { char message[512]; } rulepack_error;
enum { RULEPACK_OPTION_MOD = 0, RULEPACK_OPTION_BASELINE = 2, RULEPACK_OPTION_STORE = 4 };

int rulepack_open_bytes(const void* bytes, size_t size, rulepack_pack** pack, rulepack_error* error);
void rulepack_close(rulepack_pack* pack);
const char* rulepack_ruleset_hash(const rulepack_pack* pack);
const char* rulepack_portable_stamp(const rulepack_pack* pack);
const char* rulepack_mod_list(const rulepack_pack* pack);
const void* rulepack_file(const rulepack_pack* pack, const char* path, size_t* size);
int rulepack_match_save(const rulepack_pack* pack, const void* save, size_t size, int* match, rulepack_error* error);

rulepack_options* rulepack_options_new(void);
int rulepack_options_set(rulepack_options* options, int option, const char* value);
int rulepack_options_add_file(rulepack_options* options, const char* path, const void* bytes, size_t size);
int rulepack_options_use_baseline(rulepack_options* options, const rulepack_outcome* loaded);
void rulepack_options_free(rulepack_options* options);
rulepack_outcome* rulepack_load_baseline(const rulepack_options* options);
rulepack_outcome* rulepack_build(const rulepack_options* options);
rulepack_outcome* rulepack_reproduce(const rulepack_options* options, const void* save, size_t size);
rulepack_outcome* rulepack_dump(const void* pack, size_t size, const char* language);
const void* rulepack_outcome_pack(const rulepack_outcome* outcome, size_t* size);
const char* rulepack_outcome_dump(const rulepack_outcome* outcome);
const char* rulepack_outcome_watch_path(const rulepack_outcome* outcome, size_t index);
const char* rulepack_outcome_text(const rulepack_outcome* outcome);
void rulepack_outcome_free(rulepack_outcome* outcome);
]]
local runtime = ffi.load("librulepack")
local compiler = ffi.load("librulepack-compiler")

local function check_memory(pointer)
  assert(pointer ~= nil, "there is not enough memory")
  return pointer
end

local function new_options()
  return ffi.gc(check_memory(compiler.rulepack_options_new()), compiler.rulepack_options_free)
end

-- Copies all that an outcome has into Lua, and frees the outcome.
local function take(outcome)
  local size = ffi.new("size_t[1]")
  local bytes = compiler.rulepack_outcome_pack(check_memory(outcome), size)
  local dump = compiler.rulepack_outcome_dump(outcome)
  local taken = {
    bytes = bytes ~= nil and ffi.string(bytes, size[0]),
    dump = dump ~= nil and ffi.string(dump),
    diagnostics = ffi.string(compiler.rulepack_outcome_text(outcome)),
    watch_paths = {},
  }
  while true do
    local path = compiler.rulepack_outcome_watch_path(outcome, #taken.watch_paths)
    if path == nil then break end
    table.insert(taken.watch_paths, ffi.string(path))
  end
  compiler.rulepack_outcome_free(outcome)
  return taken
end

local Pack = {}
Pack.__index = Pack

local function open_pack(bytes, language)
  local dumped = take(compiler.rulepack_dump(bytes, #bytes, language))
  local handle, failure = ffi.new("rulepack_pack*[1]"), ffi.new("rulepack_error")
  assert(dumped.dump, dumped.diagnostics)
  if runtime.rulepack_open_bytes(bytes, #bytes, handle, failure) ~= 0 then error(ffi.string(failure.message)) end
  return setmetatable({
    handle = ffi.gc(handle[0], runtime.rulepack_close),
    bytes = bytes,
    rules = json.decode(dumped.dump).rules,
  }, Pack)
end

-- The bytes of a file that a mod supplies, or nil if the game should load its own.
function Pack:file(path)
  local size = ffi.new("size_t[1]")
  local bytes = runtime.rulepack_file(self.handle, path, size)
  return bytes ~= nil and ffi.string(bytes, size[0]) or nil
end

-- Text to put anywhere in a save: the portable stamp, and the list of mods.
function Pack:stamp()
  local stamp = ffi.string(check_memory(runtime.rulepack_portable_stamp(self.handle)))
  return stamp .. "\n" .. ffi.string(runtime.rulepack_mod_list(self.handle))
end

-- Where this pack's bytes belong in a store.
function Pack:path_in_store()
  local hash = ffi.string(runtime.rulepack_ruleset_hash(self.handle))
  return ("%s/%s.rulepack"):format(hash:sub(1, 2), hash)
end

-- Whether the save, which must not be compressed, has a stamp of rules that play the same as these.
function Pack:plays_like(save)
  local match = ffi.new("int[1]")
  local RULEPACK_SAME_GAMEPLAY = 1
  return runtime.rulepack_match_save(self.handle, save, #save, match, nil) == 0 and match[0] <= RULEPACK_SAME_GAMEPLAY
end

local Baseline = {}
Baseline.__index = Baseline

function Baseline:options()
  local options = new_options()
  assert(compiler.rulepack_options_use_baseline(options, self.loaded) == 1)
  return options
end

-- Gives the pack or nil, the diagnostics as text, and the paths to watch for a change.
function Baseline:build(mods)
  local options = self:options()
  for _, path in ipairs(mods) do assert(compiler.rulepack_options_set(options, compiler.RULEPACK_OPTION_MOD, path) == 1) end
  local built = take(compiler.rulepack_build(options))
  return built.bytes and open_pack(built.bytes, self.language) or nil, built.diagnostics, built.watch_paths
end

-- Gives the pack of a save's own rules or nil, and the diagnostics as text. If the folder `store` lacks that pack, the
-- rules are rebuilt from the stamp, without the mods' files. That works only if the baseline has not changed since.
function Baseline:reproduce(save, store)
  local options = self:options()
  assert(compiler.rulepack_options_set(options, compiler.RULEPACK_OPTION_STORE, store or "") == 1)
  local found = take(compiler.rulepack_reproduce(options, save, #save))
  return found.bytes and open_pack(found.bytes, self.language) or nil, found.diagnostics
end

local rulepack = {}

-- `game.bytes` is the pack that the game ships. The rules will read in `game.language`, if that is given.
function rulepack.load_baseline(game)
  local options, bytes = new_options(), assert(game.bytes, "the baseline's bytes are missing")
  assert(compiler.rulepack_options_add_file(options, "baseline.rulepack", bytes, #bytes) == 1)
  assert(compiler.rulepack_options_set(options, compiler.RULEPACK_OPTION_BASELINE, "baseline.rulepack") == 1)
  local loaded = ffi.gc(check_memory(compiler.rulepack_load_baseline(options)), compiler.rulepack_outcome_free)
  if compiler.rulepack_options_use_baseline(options, loaded) == 0 then
    error(ffi.string(compiler.rulepack_outcome_text(loaded)))
  end
  return setmetatable({ loaded = loaded, language = game.language }, Baseline)
end

return rulepack
