# A mod in several files, with a version for others to require.
name: Long Winter
$id: winter
$version: 1.2.0
$include: [creatures/]
treasures:
  pelt: {weight: 4.5, price: 75}
