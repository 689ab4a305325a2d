name: Rematch
fighters:
  10: {weapon: {Melee: {reach: 2}}, keys: {remove: [Up], add: [Down]}, far: 1}
  9: {weapon: {Melee: {reach: += 1}}, debt: -9223372036854775808, sound: -3}
  0x20: {grid: {corners: [{x: 1}, {on: Up Fire}]}}
cries: {7: 5}
