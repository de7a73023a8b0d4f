from random import Random


class Highest(Random):
    def randrange(self, start, stop):
        return stop - 1


print(Highest(1).randint(1, 1000))
