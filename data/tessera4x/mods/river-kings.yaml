name: River Kings
description: Rivers feed great cities, and the spear rules their banks.

units:
  Spearman: {name: Levy, strength: += 1}
  settler, worker:
    cost: -= 20%

buildings:
  granary: {food: 3}
  water mill: {name: Noria, cost: 80}

techs:
  all: {cost: += 10%}
  pottery: {cost: 25}

features:
  floodplains: {food: 3, gold: 1}
