print(len(sum([[i,i] for i in range(8000)],[])))
