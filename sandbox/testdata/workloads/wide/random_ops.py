import random
random.seed(1); q=list(range(1000))
for _ in range(100): random.shuffle(q)
print(sum(random.randint(1,6)+random.choice(q) for _ in range(100000)))
