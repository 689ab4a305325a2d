name: Tin Boom
resources:
  tin: {production: 4, quantity_range: [2, 5]}
  reeds:
    name: Reeds
    category: bonus
    terrains: [marsh]
    yields: {production: 1}
    quantity_range: [1, 5]
    quality_range: [1, 3]
