min-cases: 5
cases: [cases]
fuzz: 0
