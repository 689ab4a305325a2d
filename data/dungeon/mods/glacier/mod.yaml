# art/goblin.png has the path of the game's own picture, and so replaces it.
name: Glacier
creatures:
  ice-bat:
    name: Ice Bat
    health: 5
    attacks: [{damage: 3, element: frost}]
    sprite: art/ice-bat.png
