treasures:
  - {id: penny, weight: 0.01, price: 1}
  - {id: crown, weight: 1.2, price: 900}
