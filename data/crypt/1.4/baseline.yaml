$version: 1.4.0
weapons:
  club: {name: Club, power: 3}
  longsword: {$was: [sword], name: Longsword, power: 7}
monsters:
  rat: {speed: 12}
  skeleton: {speed: 8, tags: [undead], drops: [longsword]}
