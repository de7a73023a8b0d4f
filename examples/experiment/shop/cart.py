class Cart:
    fees = {"Lisbon": 4, "Cartagena": 9}

    def cost(self, price: int, city: str) -> int:
        return price + self.fees[city]
