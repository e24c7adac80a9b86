' For the Propeller, which starts at the first PUB.

PUB main
  repeat
