creatures:
  brute: {$template: true, health: 90, loot: [pelt]}
  yeti: {$from: brute, name: Yeti, health: += 10%}
  troll: {$from: brute, name: Ice Troll}
  goblin: {loot: {add: [pelt]}}
