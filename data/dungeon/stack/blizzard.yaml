# It builds on another mod, and waits for that one in whatever order they are given.
name: Blizzard
$requires: {winter: ">=1.1 <2"}
$after: [gems]
$conflicts: [endless-summer]
creatures:
  yeti: {health: 120}
  dragon: {$mode: optional, health: += 50}
