name: Frost
$id: frost
$version: 1.2.0
weapons:
  sword: {damage: += 2}  # The cold keeps an edge.
  icicle: {$from: sword, name: Icicle, damage: 5}
