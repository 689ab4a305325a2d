# It knows nothing of the others, and still shares a list with one of them.
name: Gems
treasures:
  ruby: {$mode: new, weight: 0.02, price: 300}
creatures:
  goblin: {loot: {add: [ruby], remove: [penny]}}
