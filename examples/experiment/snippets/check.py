from cart import Basket

Basket().cost(30, "Cartagena")
