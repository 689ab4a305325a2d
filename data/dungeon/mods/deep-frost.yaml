name: Deep Frost
floors: += 4
creatures:
  newt: null
  goblin: {health: += 50%}
  yeti:
    name: Yeti
    health: 60
    attacks: [{damage: 7, element: frost}]
    loot: [pelt]
treasures:
  pelt: {weight: 4.5, price: 75}
