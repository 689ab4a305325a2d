game: dungeon
rules:
  creatures:
    newt:
      name: Cave Newt
      health: 3
      attacks: [{damage: 1}]
      sprite: art/newt.png
    goblin:
      name: Goblin
      reach: 3
      attacks: [{damage: 2}]
      loot: [penny]
      sprite: art/goblin.png
    warden:
      name: The Warden
      health: 120
      footprint: {width: 2, depth: 1.5}
      attacks: [{damage: 9}, {damage: 14, element: fire}]
      loot: [penny, crown]
      essential: true
      sprite: art/warden.png
  treasures:
    penny: {weight: 0.01, price: 1}
    crown: {weight: 1.2, price: 900}
