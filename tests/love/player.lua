-- Plays the example in place of LÖVE's main loop. It sees only what a player does: the screen, and the game's folder.
local files = love.filesystem

-- Draws a frame, and gives its texts and its pixels.
local function look()
  local texts = {}
  local graphics = love.graphics
  local draw_text = { print = graphics.print, printf = graphics.printf }
  for name, draw in pairs(draw_text) do
    graphics[name] = function(text, ...)
      table.insert(texts, text)
      draw(text, ...)
    end
  end
  local canvas = graphics.newCanvas()
  canvas:renderTo(love.draw)
  graphics.print, graphics.printf = draw_text.print, draw_text.printf
  return table.concat(texts, "\n"), canvas:newImageData()
end

local function shows(words)
  return look():find(words, 1, true) ~= nil
end

local function expect(words)
  assert(shows(words), ("the screen lacks %q:\n%s"):format(words, (look())))
end

local function wait_for(words)
  for _ = 1, 50 do
    love.update(1)
    if shows(words) then break end
    love.timer.sleep(0.1)
  end
  expect(words)
end

-- Whether the creature in that place has the picture of that file, at four times its size.
local function has_picture(place, path)
  local _, screen = look()
  local picture = love.image.newImageData(path)
  for x = 0, 15 do
    for y = 0, 15 do
      local red, green, blue, alpha = picture:getPixel(x, y)
      local r, g, b = screen:getPixel(16 + (place - 1) * 128 + x * 4 + 2, 80 + y * 4 + 2)
      if alpha == 1 and math.abs(red - r) + math.abs(green - g) + math.abs(blue - b) > 0.02 then return false end
    end
  end
  return true
end

local function play()
  love.load({ "de" })
  expect("Eisfledermaus")
  love.load({})
  expect("Ice Bat\n5 health")
  assert(has_picture(1, "art/newt.png") and has_picture(4, "mods/glacier/art/ice-bat.png"))
  assert(has_picture(2, "mods/glacier/art/goblin.png") and not has_picture(2, "art/goblin.png"))

  love.keypressed("l")
  expect("no stamp")
  files.write("mods/tough.yaml", "{name: Tough, $after: [glacier], floors: 12, creatures: {ice-bat: {health: += 2}}}")
  wait_for("Ice Bat\n7 health")
  love.keypressed("space")
  love.keypressed("s")
  assert(files.read("game.sav"):find("rulepack1:dungeon:.*rulepack%-mods1:"))

  files.write("mods/tough.yaml", "{name: Tough, $after: [glacier], floors: 12, creatures: {ice-bat: {health: += 3}}}")
  wait_for("Ice Bat\n8 health")
  files.write("mods/tough.yaml", "{name: Tough, flors: 12}")
  wait_for('did you mean "floors"')
  expect("Ice Bat\n8 health")

  files.remove("mods/tough.yaml")
  files.write("mods/glacier/art/ice-bat.png", "not a picture")
  wait_for("Floor 2 of 10")
  files.write("mods/glacier/art/ice-bat.png", (files.read("art/warden.png")))
  love.timer.sleep(1)
  love.update(1)
  assert(has_picture(4, "art/warden.png"))

  love.keypressed("space")
  love.keypressed("l")
  expect("Floor 2 of 12")
  expect("Ice Bat\n7 health")
  assert(has_picture(2, "mods/glacier/art/goblin.png"))

  -- Without the store, the portable stamp still has the rules.
  local folder = "store/" .. files.getDirectoryItems("store")[1]
  assert(files.remove(folder .. "/" .. files.getDirectoryItems(folder)[1]))
  files.write("mods/creatures.csv", "id,health\nnewt,4")
  wait_for("Cave Newt\n4 health")
  love.keypressed("l")
  expect("Cave Newt\n3 health")
  expect("Ice Bat\n7 health")
  assert(has_picture(2, "art/goblin.png"))
  collectgarbage()
  print("The LÖVE example stacks mods, draws their pictures, reloads, and brings a save's rules back.")
end

function love.run()
  play()
  return function() return 0 end
end

function love.errorhandler(failure)
  print(debug.traceback(failure))
  os.exit(1)
end
