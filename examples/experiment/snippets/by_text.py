for path in paths:
    text = path.read_text()
    path.write_text(text.replace("Cart", "Basket"))
