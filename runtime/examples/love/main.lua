-- A game that stacks the player's mods at start-up, and again whenever one of their files changes.
-- docs/engines.md shows how to run it. Its one argument is a language, such as "de".
local rulepack = require "rulepack"

local home = love.filesystem.getSaveDirectory() .. "/"
local mod_extensions = { yaml = true, yml = true, json = true, zip = true, csv = true, tsv = true, xlsx = true }

local baseline, pack
local creatures = {}
local floor = 1
local message = ""
local watched, seen, since_check = {}, "", 0

local function load_picture(path)
  local bytes = pack:file(path)
  local picture = love.graphics.newImage(bytes and love.filesystem.newFileData(bytes, path) or path)
  picture:setFilter("nearest")
  return picture
end

local function play(chosen)
  pack, creatures = chosen, {}
  for _, creature in pairs(pack.rules.creatures) do
    -- rulepack checks that a mod's picture exists, but not that it is a valid PNG.
    local is_valid, picture = pcall(load_picture, creature.sprite)
    table.insert(creatures, { rules = creature, picture = is_valid and picture })
  end
  table.sort(creatures, function(a, b) return a.rules.turn < b.rules.turn end)
end

local function find_mods()
  local mods = {}
  for _, name in ipairs(love.filesystem.getDirectoryItems("mods")) do
    local is_mod = not love.filesystem.getInfo("mods/" .. name, "file") or mod_extensions[name:lower():match("%.(%w+)$")]
    if is_mod and not name:find("^%.") then table.insert(mods, home .. "mods/" .. name) end
  end
  table.sort(mods)
  return mods
end

-- A text that changes when the mods do. Times count whole seconds, so a file that was written in this very second may
-- change again unnoticed. Such a file is marked, and the text changes once more when the mark goes.
local function state_of_mods()
  local state = find_mods()
  for _, path in ipairs(watched) do
    local info = love.filesystem.getInfo(path:sub(#home + 1))
    table.insert(state, info and ("%d %s %s"):format(info.modtime, info.size, info.modtime == os.time()) or "absent")
  end
  return table.concat(state, "\n")
end

local function reload()
  local built
  built, message, watched = baseline:build(find_mods())
  seen = state_of_mods()
  -- While a mod has an error, the last good rules stay. At start-up those are the game's own.
  if built and pack then message = "The mods have changed, and are loaded again.\n" .. message end
  if built or not pack then play(built or baseline:build({})) end
end

-- The pack goes into a store too. From there the save gets back its rules and pictures, even after the game's update.
local function write_save()
  local entry = "store/" .. pack:path_in_store()
  love.filesystem.createDirectory(entry:match("^(.*)/"))
  local is_saved, failure = love.filesystem.write(entry, pack.bytes)
  if is_saved then is_saved, failure = love.filesystem.write("game.sav", ("floor %d\n%s\n"):format(floor, pack:stamp())) end
  return is_saved and "Saved." or failure
end

local function load_save(save)
  local own, diagnostics = pack, ""
  if not pack:plays_like(save) then own, diagnostics = baseline:reproduce(save, home .. "store") end
  if not own then return diagnostics end
  local has_other_rules = own ~= pack
  play(own)
  floor = tonumber(save:match("^floor (%d+)")) or 1
  return has_other_rules and "Loaded, with the rules that it was saved with." or "Loaded."
end

function love.load(arguments)
  love.filesystem.createDirectory("mods")
  baseline = rulepack.load_baseline({ bytes = love.filesystem.read("baseline.rulepack"), language = arguments[1] })
  reload()
end

function love.update(seconds)
  since_check = since_check + seconds
  if since_check < 0.5 then return end
  since_check = 0
  if state_of_mods() ~= seen then reload() end
end

function love.keypressed(key)
  if key == "space" then
    floor = math.min(floor + 1, pack.rules.floors)
  elseif key == "s" then
    message = write_save()
  elseif key == "l" then
    message = load_save(love.filesystem.read("game.sav") or "")
  end
end

function love.draw()
  love.graphics.clear(0.16, 0.17, 0.22)
  love.graphics.print(("Floor %d of %d. Space goes down, S saves and L loads."):format(floor, pack.rules.floors), 16, 16)
  love.graphics.print("Put mods in " .. home .. "mods", 16, 36)
  for index, creature in ipairs(creatures) do
    local x, y = 16 + (index - 1) % 6 * 128, 80 + math.floor((index - 1) / 6) * 120
    if creature.picture then love.graphics.draw(creature.picture, x, y, 0, 64 / creature.picture:getWidth()) end
    love.graphics.print(("%s\n%d health"):format(creature.rules.name, creature.rules.health), x, y + 72)
  end
  love.graphics.printf(message, 16, 440, love.graphics.getWidth() - 32)
end
