$version: 1.3.0
weapons:
  club: {name: Club, damage: 3}
  sword: {name: Sword, damage: 7}
monsters:
  rat: {speed: 12}
  skeleton: {speed: 8, tags: [undead], drops: [sword]}
