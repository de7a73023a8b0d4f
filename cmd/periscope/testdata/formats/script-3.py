# This script and recording-3.jsonl are in the first format with file calls.
# Every later release must run them to script-3.out, so add new files rather than editing these.
import os
print(os.getcwd(), sorted(os.listdir()), os.path.exists(".env"), os.path.exists("absent"))
print(open("logo.png", "rb").read(), open("manual/café.md").read())
open("cart.go", "a").write("// staged\n")

# %% /diff
# %% /apply
print(open("cart.go").read())
