fighters:
  - {id: 10, weapon: {Ranged: {ammo: bolt}}, keys: [Up, Fire, 64], far: .nan, seed: 18446744073709551615}
  - {id: 9, weapon: {Melee: {}}, spare: [{Bare: {}}, {}, {Grid: {cells: [1, -2, 3]}}], far: 1e300}
  - {id: -1, sound: -3, wide: [Top, 4611686018427387906], combos: [[Up], []], marks: [{at: 2}, {at: 0.1}]}
cries: {Bang: 1, 3: 2}
