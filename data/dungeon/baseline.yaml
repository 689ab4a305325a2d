game: dungeon
rules:
  creatures:
    newt:
      name: Cave Newt
      health: 3
      attacks: [{damage: 1}]
    goblin:
      name: Goblin
      reach: 3
      attacks: [{damage: 2}]
      loot: [penny]
    warden:
      name: The Warden
      health: 120
      footprint: {width: 2, depth: 1.5}
      attacks: [{damage: 9}, {damage: 14, element: fire}]
      loot: [penny, crown]
      essential: true
  treasures:
    penny: {weight: 0.01, price: 1}
    crown: {weight: 1.2, price: 900}
