function love.conf(settings)
  settings.identity = "rulepack-dungeon" -- The name of the folder with the player's mods and save.
  settings.window.title = "Dungeon"
  settings.modules.audio = false
end
