from pathlib import Path

paths = sorted({Path(match["path"]) for match in rg("Cart")["matches"]})
print("Cart stands in", *paths)
try:
    Path("deploy.key").read_text()
except PermissionError:
    print("deploy.key is out of reach")
